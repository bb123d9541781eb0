//! The features of the cases, and a model on them. A `FeatureSpace` never sees a label; all that does is in `Fitted`.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cases::Cases;
use super::class_weights::ClassWeights;
use super::graph_features::{GraphFeatures, KnownClasses, Position};
use super::term_features::TermFeatures;
use super::vector_features::VectorFeatures;
use super::{Features, TrainOptions};
use crate::error::Result;
use crate::learn::text_features::{StemmedRows, TextFeatures, masked_stems};
use crate::learn::{ChiSquaredWeights, Classifier, Labels, Learner, Matrix, decide};
use crate::progress::Progress;
use crate::text::TermRules;

/// What the columns mean. Field names in this file are keys in saved models, and so cannot change.
#[derive(Serialize, Deserialize)]
pub(super) struct FeatureSpace {
    pub wording: Option<TextFeatures>,
    pub map: Option<GraphFeatures>,
    pub terms: Option<TermFeatures>,
    #[serde(default)]
    vectors: Option<VectorFeatures>,
    /// Whether its terms are stems of format 1, which merged some more words.
    #[serde(default = "of_format_1")]
    has_first_stems: bool,
}

fn of_format_1() -> bool {
    true
}

/// The features of every case in a [`FeatureSpace`].
pub(super) struct FeatureRows {
    text: Option<Matrix>,
    positions: Vec<Position>,
    terms: Option<Matrix>,
    vectors: Option<Matrix>,
}

impl FeatureSpace {
    /// Learns from the `known` rows, and describes all.
    pub fn new(
        cases: &Cases<'_>,
        known: &[usize],
        features: Features,
        options: &TrainOptions,
        progress: &dyn Progress,
    ) -> Result<(Self, FeatureRows)> {
        let has_terms = features != Features::Text && cases.has_text() && !cases.are_linked();
        let texts = (features != Features::Network || has_terms)
            .then(|| StemmedRows::new(&TermRules::default(), cases.count(), |row| cases.prose(row), progress))
            .transpose()?;
        progress.check()?;
        let (worded, lengths) = (texts.as_ref().filter(|_| features != Features::Network), options.lengths()?);
        let lengths = (!options.has_vectors()).then_some(lengths);
        let vectors = |texts| VectorFeatures::new(cases, texts, known, options, progress);
        let terms =
            |texts| TermFeatures::new(cases, texts, known, masked_stems(options.no_headings), options.seed, progress);
        let graph = (features != Features::Text && !has_terms)
            .then(|| GraphFeatures::new(cases, known, options.seed, progress));
        let (graph, known_index) = graph.transpose()?.unzip();
        let space = Self {
            wording: worded.map(|texts| TextFeatures::new(texts, known, lengths, options.no_headings)),
            vectors: worded.filter(|_| options.has_vectors()).map(vectors).transpose()?,
            terms: texts.as_ref().filter(|_| has_terms).map(terms).transpose()?,
            map: graph,
            has_first_stems: false,
        };
        let described = space.described(cases, texts.as_ref(), &known_index.unwrap_or_default());
        Ok((space, described))
    }

    /// Without the parts that `features` do not use.
    pub fn only(self, features: Features) -> Self {
        match features {
            Features::Text => Self { map: None, terms: None, ..self },
            Features::Network => Self { wording: None, vectors: None, ..self },
            Features::Both => self,
        }
    }

    pub fn needs_text(&self) -> bool {
        self.wording.is_some() || self.terms.is_some()
    }

    /// Describes cases from other sources.
    pub fn describe(&self, cases: &Cases<'_>, progress: &dyn Progress) -> Result<FeatureRows> {
        let rules = TermRules { has_first_stems: self.has_first_stems, ..TermRules::default() };
        let texts = self
            .needs_text()
            .then(|| StemmedRows::new(&rules, cases.count(), |row| cases.prose(row), progress))
            .transpose()?;
        let known = self.map.as_ref().map(|graph| graph.known_indices(cases)).unwrap_or_default();
        Ok(self.described(cases, texts.as_ref(), &known))
    }

    fn described(&self, cases: &Cases<'_>, texts: Option<&StemmedRows>, known_index: &[Option<u32>]) -> FeatureRows {
        FeatureRows {
            text: self.wording.as_ref().zip(texts).map(|(text, texts)| text.features(texts)),
            positions: self.map.as_ref().map(|graph| graph.positions(cases, known_index)).unwrap_or_default(),
            terms: self.terms.as_ref().zip(texts).map(|(terms, texts)| terms.features(texts)),
            vectors: self.vectors.as_ref().zip(texts).map(|(vectors, texts)| vectors.features(texts)),
        }
    }
}

impl FeatureRows {
    /// Whether a row has no known word and no known neighbour.
    pub fn is_blank(&self, row: usize) -> bool {
        self.terms.is_none()
            && self.text.iter().chain(&self.vectors).all(|text| text.row(row).is_empty())
            && self.positions.get(row).is_none_or(Position::is_alone)
    }
}

/// The classes given to a case, and the least of their scores.
#[derive(Clone)]
pub(super) struct Prediction {
    pub classes: Vec<u32>,
    pub score: f64,
    /// By class.
    pub scores: Vec<f64>,
}

/// The features that depend on the training labels.
#[derive(Serialize, Deserialize)]
struct LabelledFeatures {
    classes: usize,
    /// If the text is used.
    emphasis: Option<ChiSquaredWeights>,
    /// If the network is used.
    site_classes: Option<KnownClasses>,
}

impl LabelledFeatures {
    fn features(&self, space: &FeatureSpace, all: &FeatureRows, rows: &[usize]) -> Matrix {
        let text = self
            .emphasis
            .as_ref()
            .zip(all.text.as_ref())
            .map(|(weights, text)| Matrix::new(text.width(), rows.iter().map(|&row| weights.weigh(text.row(row)))));
        let graph = self.site_classes.as_ref().zip(space.map.as_ref()).map(|(known, graph)| {
            let positions: Vec<&Position> = rows.iter().map(|&row| &all.positions[row]).collect();
            Matrix::new(graph.width(self.classes), graph.features(&positions, known, self.classes))
        });
        let terms = self.site_classes.as_ref().and(all.terms.as_ref()).map(|terms| terms.select(rows));
        let vectors = self.emphasis.as_ref().and(all.vectors.as_ref()).map(|vectors| vectors.select(rows));
        let blocks = [text, vectors, graph, terms].into_iter().flatten();
        blocks.reduce(|left, right| left.beside(&right)).unwrap_or_else(|| Matrix::new(0, rows.iter().map(|_| [])))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Fitted {
    pub is_multiple: bool,
    lessons: LabelledFeatures,
    pub classifier: Classifier,
}

impl Fitted {
    /// Learns the `labels` of `rows`.
    pub fn fit(
        (space, all): &(FeatureSpace, FeatureRows),
        features: Features,
        rows: &[usize],
        (labels, weights): (&Labels, &ClassWeights),
        options: &TrainOptions,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let text = all.text.as_ref().filter(|_| features != Features::Network);
        let known_classes = || {
            let indices = rows.iter().map(|&row| all.positions.get(row)?.index);
            indices.zip(labels.rows()).filter_map(|(index, classes)| Some((index?, classes.clone()))).collect()
        };
        let labelled = LabelledFeatures {
            classes: labels.classes(),
            emphasis: text.map(|text| ChiSquaredWeights::fit(&text.select(rows), labels)),
            site_classes: (features != Features::Text).then(known_classes),
        };
        let x = labelled.features(space, all, rows);
        let labels = &labels.clone().weighted(weights.for_labels(labels));
        let classifier = Classifier::fit(options.model.unwrap_or(Learner::Svm), &x, labels, options.seed, progress)?;
        Ok(Self { is_multiple: labels.is_multiple(), lessons: labelled, classifier })
    }

    pub fn predict(&self, space: &FeatureSpace, all: &FeatureRows, rows: &[usize]) -> Vec<Prediction> {
        let x = self.lessons.features(space, all, rows);
        let predict = |row| {
            let scores = self.classifier.scores(x.row(row));
            let classes = decide(&scores, self.is_multiple);
            Prediction {
                score: classes.iter().map(|&class| scores[class as usize]).fold(1.0, f64::min),
                classes,
                scores,
            }
        };
        (0..rows.len()).into_par_iter().map(predict).collect()
    }

    /// The name of each column.
    pub fn names(&self, space: &FeatureSpace, classes: &[String]) -> Vec<String> {
        let mut names: Vec<String> =
            self.lessons.emphasis.iter().flat_map(|_| &space.wording).flat_map(TextFeatures::names).collect();
        names.extend(self.lessons.emphasis.iter().flat_map(|_| &space.vectors).flat_map(VectorFeatures::names));
        if self.lessons.site_classes.is_some() {
            names.extend(space.map.iter().flat_map(|graph| graph.names(classes)));
            names.extend(space.terms.iter().flat_map(|_| TermFeatures::names()));
        }
        names
    }
}
