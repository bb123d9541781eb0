//! `concepts`: one judgment's concepts, or how two judgments' concepts match.

use crate::error::{Error, Result};
use crate::input::Input;
use crate::learn::{Hierarchy, Linkage};
use crate::network::{NetworkOptions, View, VocabularyOptions};
use crate::progress::Progress;
use crate::similar::{Collection, Comparison, Concept, ConceptFinder, Judgment};
use crate::table::{Column, Table};
use crate::text::Stemmed;
use crate::write::{Axis, HeatMap};

/// The words that name a concept, and those that are listed for it.
const NAMING_WORDS: usize = 3;
const LISTED_WORDS: usize = 20;

/// Weaker matches get no outline in the heat map, where it would only distract.
const MIN_OUTLINED: f64 = 0.01;

/// The options of [`concepts`] and [`concept_map`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ConceptsOptions {
    /// A judgment, by its id, citation or name; give two to compare them
    #[serde(rename = "case")]
    #[cfg_attr(feature = "cli", arg(long = "case", value_name = "CASE", required = true))]
    pub cases: Vec<String>,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// What a term is.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub vocabulary: VocabularyOptions,
}

/// A judgment's concepts, in words.
struct Named {
    label: String,
    judgment: Judgment,
    /// The leading words of each concept.
    words: Vec<Vec<String>>,
}

impl Named {
    fn name(&self, concept: usize) -> String {
        let words = &self.words[concept];
        words[..words.len().min(NAMING_WORDS)].join(", ")
    }

    /// The name, size and share of each of `concepts`, in columns whose names end in `suffix`.
    fn columns(&self, concepts: impl Iterator<Item = usize> + Clone, suffix: &str) -> Table {
        let chosen = concepts.clone().map(|concept| &self.judgment.concepts[concept]);
        Table::default()
            .with(&format!("concept{suffix}"), Column::text(concepts.map(|concept| self.name(concept))))
            .with(&format!("size{suffix}"), Column::Count(chosen.clone().map(|concept| concept.stems.len()).collect()))
            .with(&format!("share{suffix}"), Column::Float(chosen.map(|concept| concept.share).collect()))
    }

    fn axis(&self, order: &[usize]) -> Axis {
        let label = |&at: &usize| format!("{} ({:.0}%)", self.name(at), 100.0 * self.judgment.concepts[at].share);
        Axis { title: self.label.clone(), labels: order.iter().map(label).collect() }
    }
}

/// For one case, a row per concept: `concept`, `size`, `share`, `sentences` and `words`. For two, a row per pair of
/// concepts, the weightiest first: `concept`, `size` and `share` with `_a` and with `_b`, then `cosine` and `weight`.
pub fn concepts(input: &Input, options: &ConceptsOptions, progress: &dyn Progress) -> Result<Table> {
    let cases = find(input, options, progress)?;
    let [a, b] = &cases[..] else {
        let (case, concepts) = (&cases[0], &cases[0].judgment.concepts);
        return Ok(case
            .columns(0..concepts.len(), "")
            .with("sentences", Column::Count(concepts.iter().map(|concept| concept.sentences).collect()))
            .with("words", Column::List(case.words.clone())));
    };
    let Comparison { cosines, weights, score } = Comparison::new(&a.judgment, &b.judgment);
    progress.note(&format!("The weighted average of the cosines is {score:.3}."));
    let mut cells: Vec<usize> = (0..cosines.len()).collect();
    cells.sort_by(|&x, &y| weights[y].total_cmp(&weights[x]).then(cosines[y].total_cmp(&cosines[x])));
    let width = b.words.len();
    Ok(a.columns(cells.iter().map(|cell| cell / width), "_a")
        .beside(b.columns(cells.iter().map(|cell| cell % width), "_b"))
        .with("cosine", Column::Float(cells.iter().map(|&cell| cosines[cell]).collect()))
        .with("weight", Column::Float(cells.iter().map(|&cell| weights[cell]).collect())))
}

/// The cosines between two cases' concepts, or among one's, with rows and columns ordered by clustering.
pub fn concept_map(input: &Input, options: &ConceptsOptions, progress: &dyn Progress) -> Result<HeatMap> {
    let cases = find(input, options, progress)?;
    let (a, b) = (&cases[0], &cases[cases.len() - 1]);
    let Comparison { cosines, weights, score } = Comparison::new(&a.judgment, &b.judgment);
    let (height, width) = (a.words.len(), b.words.len());
    let rows = clustered(height, width, |row, column| cosines[row * width + column]);
    let columns = clustered(width, height, |column, row| cosines[row * width + column]);
    let cell = |&(row, column): &(usize, usize)| rows[row] * width + columns[column];
    let places = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    let is_pair = cases.len() == 2;
    let subject = if is_pair {
        format!("Similarity by concepts: {score:.2}. Outlined pairs have at least 1% of the weight in it.")
    } else {
        "The concepts of one judgment, compared with each other.".into()
    };
    Ok(HeatMap {
        caption: format!("{subject}\nA concept is named by its leading words, with its share of the judgment."),
        rows: a.axis(&rows),
        columns: b.axis(&columns),
        quantity: "cosine".into(),
        values: places.clone().map(|place| cosines[cell(&place)]).collect(),
        decimals: 2,
        outlined: places.filter(|place| is_pair && weights[cell(place)] >= MIN_OUTLINED).collect(),
    })
}

/// An order for `count` vectors of `length` values, in which like ones stand together.
fn clustered(count: usize, length: usize, value: impl Fn(usize, usize) -> f64) -> Vec<usize> {
    let distance = |a, b| (0..length).map(|at| (value(a, at) - value(b, at)).powi(2)).sum::<f64>().sqrt();
    Hierarchy::new(count, Linkage::Average, distance).leaf_order()
}

/// The one or two cases that were asked for.
fn find(input: &Input, options: &ConceptsOptions, progress: &dyn Progress) -> Result<Vec<Named>> {
    if !(1..=2).contains(&options.cases.len()) {
        return Err(Error::Usage("give `case` once, or twice to compare two judgments".into()));
    }
    let corpus = input.corpus_for("concepts")?;
    let view = View::new(input, &NetworkOptions::default(), progress)?;
    let nodes = options.cases.iter().map(|case| view.find(case)).collect::<Result<Vec<_>>>()?;
    let collection = Collection::new(&view.network, Some(corpus), &[]);
    let texts = if options.vocabulary.is_usual() {
        collection.texts(progress)?.clone()
    } else {
        let (rules, prose) = (options.vocabulary.rules(input)?, |node| collection.prose(node as u32));
        Stemmed::by_rules(&rules, collection.known(), prose, progress)?.into()
    };
    let (finder, terms) = (ConceptFinder::of_texts(&texts, options.seed), texts.terms());
    progress.check()?;
    let words = |concept: &Concept| {
        concept.stems.iter().take(LISTED_WORDS).map(|&stem| terms[stem as usize].word.clone()).collect()
    };
    let named = |node| {
        let (label, judgment) = (view.network.node(node).label_with_year(), finder.find(node)?);
        progress.check()?;
        if judgment.concepts.is_empty() {
            return Err(Error::NoResult(format!("{label} has no concepts: the sources hold none of its words")));
        }
        if judgment.is_plain {
            progress.note(&format!("{label} fell back to plain terms: no two stems share over 3 sentences."));
        }
        Ok(Named { label, words: judgment.concepts.iter().map(words).collect(), judgment })
    };
    nodes.into_iter().map(named).collect()
}
