//! The class labels of the examples.

use std::collections::BTreeSet;

/// The classes of each example.
#[derive(Debug, Clone, PartialEq)]
pub struct Labels {
    of: Vec<Vec<u32>>,
    classes: usize,
    is_multiple: bool,
    weights: Vec<f64>,
}

impl Labels {
    /// Takes one or more distinct classes, below `classes`, for each example.
    pub fn new(of: Vec<Vec<u32>>, classes: usize) -> Self {
        Self { is_multiple: of.iter().any(|row| row.len() > 1), of, classes, weights: vec![1.0; classes] }
    }

    /// The same with a positive weight for each class: what it costs to miss an example of it.
    ///
    /// # Panics
    /// If there is not one for each class.
    pub fn weighted(self, weights: Vec<f64>) -> Self {
        assert_eq!(weights.len(), self.classes, "a weight for each class");
        Self { weights, ..self }
    }

    /// The weight of each class.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// What a mistake on an example costs the model that tells `class` from the rest.
    pub(super) fn cost(&self, example: usize, class: u32) -> f64 {
        match &self.of[example] {
            own if own.contains(&class) => self.weights[class as usize],
            own if !self.is_multiple => self.weights[own[0] as usize],
            _ => 1.0,
        }
    }

    /// Takes one class, below `classes`, for each example.
    pub fn single(y: &[u32], classes: usize) -> Self {
        Self::new(y.iter().map(|&class| vec![class]).collect(), classes)
    }

    /// Takes the name of a class for each example. It also gives the name of each class, which are in sorted order.
    pub fn from_names(names: &[impl AsRef<str>]) -> (Self, Vec<&str>) {
        let classes = Vec::from_iter(BTreeSet::from_iter(names.iter().map(AsRef::as_ref)));
        let of = names.iter().map(|name| vec![classes.partition_point(|&class| class < name.as_ref()) as u32]);
        (Self::new(of.collect(), classes.len()), classes)
    }

    /// The classes of each example.
    pub fn rows(&self) -> &[Vec<u32>] {
        &self.of
    }

    /// The number of classes, with any that no example has.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// Whether an example may have several classes.
    pub fn is_multiple(&self) -> bool {
        self.is_multiple
    }

    /// The number of examples in each class.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.classes];
        self.of.iter().flatten().for_each(|&class| sizes[class as usize] += 1);
        sizes
    }

    /// These examples, in this order.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self { of: rows.iter().map(|&row| self.of[row].clone()).collect(), weights: self.weights.clone(), ..*self }
    }
}

/// The class that scores most, the first of equals; with `is_multiple`, also any other that scores above a half.
pub fn decide(scores: &[f64], is_multiple: bool) -> Vec<u32> {
    let best = (1..scores.len()).fold(0, |best, class| if scores[class] > scores[best] { class } else { best });
    let chosen = (0..scores.len()).filter(|&class| class == best || (is_multiple && scores[class] > 0.5));
    chosen.map(|class| class as u32).collect()
}
