//! The features of the cases, and a model on them. A `Space` never sees a label; all that does is in `Model`.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cases::Cases;
use super::places::{Map, Place, SiteClasses};
use super::terms::TermMeasures;
use super::{ClassifyOptions, Features};
use crate::commands::wording::{Texts, Wording, masked_stems};
use crate::error::Result;
use crate::learn::{Classifier, Emphasis, Labels, Learner, Matrix, decide};
use crate::progress::Progress;

/// What the columns mean.
#[derive(Serialize, Deserialize)]
pub(super) struct Space {
    pub wording: Option<Wording>,
    pub map: Option<Map>,
    pub terms: Option<TermMeasures>,
}

/// Every row, as a space has it.
pub(super) struct Described {
    text: Option<Matrix>,
    places: Vec<Place>,
    terms: Option<Matrix>,
}

impl Space {
    /// Learns from the `known` rows, and describes all.
    pub fn new(
        cases: &Cases<'_>,
        known: &[usize],
        features: Features,
        options: &ClassifyOptions,
        progress: &dyn Progress,
    ) -> Result<(Self, Described)> {
        let has_terms = features != Features::Text && cases.has_text() && !cases.are_linked();
        let texts = (features != Features::Network || has_terms)
            .then(|| Texts::new(cases.count(), |row| cases.prose(row), progress));
        let wording = |texts| Wording::new(texts, known, options.ngrams.unwrap_or(1), options.no_headings);
        let terms =
            |texts| TermMeasures::new(cases, texts, known, masked_stems(options.no_headings), options.seed, progress);
        let map = (features != Features::Text && !has_terms).then(|| Map::new(cases, known, options.seed, progress));
        let (map, site_of) = map.transpose()?.unzip();
        let space = Self {
            wording: texts.as_ref().filter(|_| features != Features::Network).map(wording),
            terms: texts.as_ref().filter(|_| has_terms).map(terms).transpose()?,
            map,
        };
        let described = space.described(cases, texts.as_ref(), &site_of.unwrap_or_default());
        Ok((space, described))
    }

    /// Without the parts that `features` do not use.
    pub fn only(self, features: Features) -> Self {
        match features {
            Features::Text => Self { map: None, terms: None, ..self },
            Features::Network => Self { wording: None, ..self },
            Features::Both => self,
        }
    }

    pub fn needs_text(&self) -> bool {
        self.wording.is_some() || self.terms.is_some()
    }

    /// Describes cases from other sources.
    pub fn describe(&self, cases: &Cases<'_>, progress: &dyn Progress) -> Described {
        let texts = self.needs_text().then(|| Texts::new(cases.count(), |row| cases.prose(row), progress));
        self.described(cases, texts.as_ref(), &self.map.as_ref().map(|map| map.sites_of(cases)).unwrap_or_default())
    }

    fn described(&self, cases: &Cases<'_>, texts: Option<&Texts>, site_of: &[Option<u32>]) -> Described {
        Described {
            text: self.wording.as_ref().zip(texts).map(|(wording, texts)| wording.features(texts)),
            places: self.map.as_ref().map(|map| map.places(cases, site_of)).unwrap_or_default(),
            terms: self.terms.as_ref().zip(texts).map(|(terms, texts)| terms.features(texts)),
        }
    }
}

impl Described {
    /// Whether a row has no known word and no known neighbour.
    pub fn is_blank(&self, row: usize) -> bool {
        self.terms.is_none()
            && self.text.as_ref().is_none_or(|text| text.row(row).is_empty())
            && self.places.get(row).is_none_or(Place::is_alone)
    }
}

/// The classes given to a case, and the least of their scores.
#[derive(Clone)]
pub(super) struct Prediction {
    pub classes: Vec<u32>,
    pub score: f64,
}

/// What the labels teach about the features.
#[derive(Serialize, Deserialize)]
struct Lessons {
    classes: usize,
    /// If the text is used.
    emphasis: Option<Emphasis>,
    /// If the network is used.
    site_classes: Option<SiteClasses>,
}

impl Lessons {
    fn features(&self, space: &Space, all: &Described, rows: &[usize]) -> Matrix {
        let text =
            self.emphasis.as_ref().zip(all.text.as_ref()).map(|(emphasis, text)| {
                Matrix::new(text.width(), rows.iter().map(|&row| emphasis.weigh(text.row(row))))
            });
        let map = self.site_classes.as_ref().zip(space.map.as_ref()).map(|(known, map)| {
            let places: Vec<&Place> = rows.iter().map(|&row| &all.places[row]).collect();
            Matrix::new(map.width(self.classes), map.features(&places, known, self.classes))
        });
        let terms = self.site_classes.as_ref().and(all.terms.as_ref()).map(|terms| terms.select(rows));
        let blocks = [text, map, terms].into_iter().flatten();
        blocks.reduce(|left, right| left.beside(&right)).unwrap_or_else(|| Matrix::new(0, rows.iter().map(|_| [])))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Model {
    pub is_multiple: bool,
    lessons: Lessons,
    pub classifier: Classifier,
}

impl Model {
    /// Learns the `labels` of `rows`.
    pub fn fit(
        (space, all): &(Space, Described),
        features: Features,
        rows: &[usize],
        labels: &Labels,
        options: &ClassifyOptions,
    ) -> Self {
        let text = all.text.as_ref().filter(|_| features != Features::Network);
        let site_classes = || {
            let sites = rows.iter().map(|&row| all.places.get(row)?.site);
            sites.zip(labels.rows()).filter_map(|(site, own)| Some((site?, own.clone()))).collect()
        };
        let lessons = Lessons {
            classes: labels.classes(),
            emphasis: text.map(|text| Emphasis::fit(&text.select(rows), labels)),
            site_classes: (features != Features::Text).then(site_classes),
        };
        let x = lessons.features(space, all, rows);
        let classifier = Classifier::fit(options.model.unwrap_or(Learner::Svm), &x, labels, options.seed);
        Self { is_multiple: labels.is_multiple(), lessons, classifier }
    }

    pub fn predict(&self, space: &Space, all: &Described, rows: &[usize]) -> Vec<Prediction> {
        let x = self.lessons.features(space, all, rows);
        let predict = |row| {
            let scores = self.classifier.scores(x.row(row));
            let classes = decide(&scores, self.is_multiple);
            Prediction { score: classes.iter().map(|&class| scores[class as usize]).fold(1.0, f64::min), classes }
        };
        (0..rows.len()).into_par_iter().map(predict).collect()
    }

    /// The name of each column.
    pub fn names(&self, space: &Space, classes: &[String]) -> Vec<String> {
        let mut names: Vec<String> =
            self.lessons.emphasis.iter().flat_map(|_| &space.wording).flat_map(Wording::names).collect();
        if self.lessons.site_classes.is_some() {
            names.extend(space.map.iter().flat_map(|map| map.names(classes)));
            names.extend(space.terms.iter().flat_map(|_| TermMeasures::names()));
        }
        names
    }
}
