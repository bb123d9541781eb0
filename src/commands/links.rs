//! `links`: the articles that each recital explains, how well they are found, and a sheet of pairs for people to label.

use std::path::{Path, PathBuf};

use super::counted;
use super::input::{Input, Sources};
use crate::error::{Error, ReadError, Result};
use crate::learn::Counts;
use crate::links::{Act, Evidence, FOLDS, Features, Known, Level, Link, Model, Pair, validate};
use crate::progress::Progress;
use crate::read::{Answer, read_answers};
use crate::table::{Column, Table};
use crate::text::one_line;
use crate::write::{self, TableFormat};

const MIN_SCORE: f64 = 0.25;
const CANDIDATES: u16 = 3;

/// A cell of Excel holds 32,767 characters.
const LONGEST_CELL: usize = 32_000;

/// The options of [`links`] and [`link_sheet`].
#[derive(Debug, Clone, clap::Args)]
pub struct LinksOptions {
    /// Link recitals to articles, or to their paragraphs
    #[arg(long, value_enum, default_value_t)]
    pub level: Level,
    /// Learn from an act and its known links, which are a table or a labelled sheet; may be repeated
    #[arg(long, num_args = 2, value_names = ["ACT", "LINKS"])]
    pub train: Vec<PathBuf>,
    /// The least score of a link; lower it to find more
    #[arg(long, value_name = "SCORE", default_value_t = MIN_SCORE)]
    pub min_score: f64,
    /// Measure against known links of this act: precision, recall and F1 over ten folds of recitals
    #[arg(long, value_name = "LINKS")]
    pub labels: Option<PathBuf>,
    /// Write candidate pairs with both texts to this CSV file, for people to label
    #[arg(long, value_name = "FILE", conflicts_with_all = ["labels", "min_score"])]
    pub sheet: Option<PathBuf>,
    /// The number of pairs in the sheet for each recital
    #[arg(long, value_name = "N", default_value_t = CANDIDATES, requires = "sheet", value_parser = clap::value_parser!(u16).range(1..=20))]
    pub candidates: u16,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
}

impl Default for LinksOptions {
    fn default() -> Self {
        let (level, train) = Default::default();
        Self { level, train, min_score: MIN_SCORE, labels: None, sheet: None, candidates: CANDIDATES, seed: 0 }
    }
}

impl LinksOptions {
    /// The files that it reads, besides the sources.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.train.iter().chain(&self.labels).cloned().collect()
    }
}

/// A row per link and label: `source`, `target`, `layer`, `score`, `why` and `label_score`. With `labels`, a row per
/// task and set of features: `label`, `features`, `precision`, `recall`, `f1`, `known`, `found` and `right`.
pub fn links(input: &Input, options: &LinksOptions, progress: &dyn Progress) -> Result<Table> {
    if !(0.0..=1.0).contains(&options.min_score) {
        return Err(Error::Usage("--min-score must be from 0 to 1".into()));
    }
    let acts = acts(input, progress)?;
    with_training(options, progress, |training| {
        if let Some(path) = &options.labels {
            return measure(&only(acts, "--labels")?, path, training, options, progress);
        }
        let model = Model::fit(training, Features::All, options.seed);
        let mut rows = Vec::new();
        for evidence in &acts {
            for link in model.score(evidence, options.level).iter().filter(|link| link.score >= options.min_score) {
                let labels = if link.labels.is_empty() { &[("link", f64::NAN)] } else { &link.labels[..] };
                rows.extend(labels.iter().map(|&label| ((evidence, link.pair), link.score, label)));
            }
        }
        let pairs: Vec<_> = rows.iter().map(|row| row.0).collect();
        Ok(ends(input, &pairs)
            .with("layer", Column::text(rows.iter().map(|row| row.2.0)))
            .with("score", Column::Float(rows.iter().map(|row| row.1).collect()))
            .with("why", Column::List(pairs.iter().map(|(evidence, pair)| evidence.reasons(*pair)).collect()))
            .with("label_score", Column::Float(rows.iter().map(|row| row.2.1).collect())))
    })
}

/// Writes each recital's likeliest pairs to `path`: `source`, `target`, an empty `label`, `source_text` and
/// `target_text`. They are in the order of the act and have no scores, so as not to lead those who label them.
pub fn link_sheet(input: &Input, path: &Path, options: &LinksOptions, progress: &dyn Progress) -> Result<()> {
    let is_answered = |path| read_answers(path).is_ok_and(|rows| rows.iter().any(|row| row.1 != Answer::Blank));
    if path.is_file() && is_answered(path) {
        return Err(Error::Usage(format!("{} already holds labels; choose another --sheet", path.display())));
    }
    let acts = acts(input, progress)?;
    let model = with_training(options, progress, |training| Ok(Model::fit(training, Features::All, options.seed)))?;
    let mut pairs = Vec::new();
    for evidence in &acts {
        let best = Link::best_of_each(&model.score(evidence, options.level), options.candidates.into());
        pairs.extend(best.into_iter().map(|pair| (evidence, pair)));
    }
    let texts = |end: usize| {
        let cell = |text: &str| one_line(text).chars().take(LONGEST_CELL).collect::<String>();
        Column::text(pairs.iter().map(|(evidence, pair)| cell(evidence.act.ends(*pair)[end].1)))
    };
    let sheet = ends(input, &pairs).with("label", Column::text(vec![""; pairs.len()]));
    save_sheet(path, &sheet.with("source_text", texts(0)).with("target_text", texts(1)))?;
    let (pairs, path) = (counted(pairs.len(), "pair"), path.display());
    progress.note(&format!("Wrote {pairs} to {path}. Under label, put yes, no, or your own labels."));
    Ok(())
}

/// Writes a CSV file with the byte order mark without which Excel does not read UTF-8.
pub(super) fn save_sheet(path: &Path, sheet: &Table) -> Result<()> {
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("csv")) {
        let path = path.display();
        return Err(Error::Usage(format!(
            "{path}: a sheet is written as .csv; a spreadsheet may then save it as .xlsx"
        )));
    }
    write::file(path, |out| out.write_all("\u{feff}".as_bytes()).and(write::table(sheet, TableFormat::Csv, out)))
}

/// The columns `source` and `target`.
fn ends(input: &Input, pairs: &[(&Evidence<'_>, Pair)]) -> Table {
    let is_one_of_several = input.corpus().is_some_and(|corpus| {
        corpus.distinct_documents().iter().filter(|&&at| !corpus.entries()[at].metadata.parts.is_empty()).count() > 1
    });
    let ids = |end: usize| {
        Column::text(pairs.iter().map(|(Evidence { act, .. }, pair)| match act.ends(*pair)[end].0 {
            id if is_one_of_several => format!("{}#{id}", act.id()),
            id => id.to_owned(),
        }))
    };
    Table::default().with("source", ids(0)).with("target", ids(1))
}

/// The documents that have recitals and articles. The others are named, or are the error if there is none.
fn acts<'i>(input: &'i Input, progress: &dyn Progress) -> Result<Vec<Evidence<'i>>> {
    let corpus = input.corpus_for("links")?;
    let (mut acts, mut others) = (Vec::new(), Vec::new());
    for document in corpus.distinct_documents() {
        match Act::new(corpus, document) {
            Ok(act) => acts.push(Evidence::new(act)),
            Err(error) => others.push(error),
        }
    }
    if let Some(first) = others.first().filter(|_| !acts.is_empty()) {
        progress.note(&format!("Passed over {}; {first}.", counted(others.len(), "document")));
    }
    others.into_iter().next().filter(|_| acts.is_empty()).map_or(Ok(acts), Err)
}

fn only<'i>(acts: Vec<Evidence<'i>>, option: &str) -> Result<Evidence<'i>> {
    let several = |acts: Vec<_>| Error::Usage(format!("{option} takes one act, and was given {}", acts.len()));
    <[_; 1]>::try_from(acts).map(|[act]| act).map_err(several)
}

fn read_known(path: &Path, act: &Act<'_>, progress: &dyn Progress) -> Result<Known> {
    let known = Known::read(path, act)?;
    if known.passed_over > 0 {
        let (rows, path, act) = (counted(known.passed_over, "row"), path.display(), act.id());
        progress.note(&format!("Passed over {rows} of {path}, not between a recital and an article of {act}."));
    }
    Ok(known)
}

/// Runs `job` on the acts of `--train`, each with its links.
fn with_training<T>(
    options: &LinksOptions,
    progress: &dyn Progress,
    job: impl FnOnce(&[(&Evidence<'_>, &Known)]) -> Result<T>,
) -> Result<T> {
    let (files, []) = options.train.as_chunks::<2>() else {
        return Err(Error::Usage("--train takes an act and its links".into()));
    };
    let open = |[act, _]: &[PathBuf; 2]| {
        let input = Input::open(&Sources::new([act]), progress)?;
        input.skipped.unreadable.iter().for_each(|error| progress.skip(error));
        match input.corpus() {
            Some(_) => Ok(input),
            None => Err(ReadError::new(act, "it is a list of links; --train takes the act first").into()),
        }
    };
    let inputs = files.iter().map(open).collect::<Result<Vec<Input>>>()?;
    let mut training = Vec::new();
    for (input, [_, links]) in inputs.iter().zip(files) {
        let evidence = only(acts(input, progress)?, "each --train")?;
        training.push((read_known(links, &evidence.act, progress)?, evidence));
    }
    job(&training.iter().map(|(known, evidence)| (evidence, known)).collect::<Vec<_>>())
}

fn measure(
    evidence: &Evidence<'_>,
    path: &Path,
    others: &[(&Evidence<'_>, &Known)],
    options: &LinksOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    if others.iter().any(|other| other.0.act.id() == evidence.act.id()) {
        progress.note("An act of --train has the same id. If it is the same act, these figures are too high.");
    }
    let known = read_known(path, &evidence.act, progress)?;
    let mut rows = Vec::new();
    let sets = [("all", Some(Features::All)), ("no graph", Some(Features::WithoutGraphs)), ("untrained", None)];
    for (name, features) in sets {
        let train = |own: &Known| {
            let fit = |features| Model::fit(&[others, &[(evidence, own)]].concat(), features, options.seed);
            features.map(fit).unwrap_or_default()
        };
        let tasks = validate(evidence, &known, options.level, options.min_score, train)?.into_iter();
        rows.extend(tasks.filter(|task| features.is_some() || task.0.is_none()).map(|task| (task.0, name, task.1)));
    }
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    let (answered, all) = (known.recital_count(), counted(evidence.act.recital_count(), "recital"));
    progress.note(&format!("{} folds, over the {answered} of {all} that have an answer.", answered.min(FOLDS)));
    let ratios = |of: fn(Counts) -> f64| Column::Float(rows.iter().map(|row| of(row.2)).collect());
    let counts = |of: fn(Counts) -> usize| Column::Count(rows.iter().map(|row| of(row.2)).collect());
    Ok(Table::default()
        .with("label", Column::text(rows.iter().map(|row| row.0.as_deref().unwrap_or("any link"))))
        .with("features", Column::text(rows.iter().map(|row| row.1)))
        .with("precision", ratios(Counts::precision))
        .with("recall", ratios(Counts::recall))
        .with("f1", ratios(Counts::f1))
        .with("known", counts(|own| own.actual))
        .with("found", counts(|own| own.predicted))
        .with("right", counts(|own| own.right)))
}
