//! Texts as bags of weighted stems, for the methods that are trained on them.

use rayon::prelude::*;

use crate::metrics::linear::Sparse;
use crate::text::Stemmed;
use crate::util::lists::counted;

/// For each text, its stems in order, each with its tf × idf.
pub(super) struct Bags {
    bags: Vec<Vec<(u32, f32)>>,
    known: usize,
}

impl Bags {
    pub(super) fn new(texts: &Stemmed) -> Self {
        let idfs = texts.idfs();
        let weighed = |(stem, count): (u32, u32)| (stem, count as f32 * idfs[stem as usize] as f32);
        let bag = |text| counted(texts.stems(text).to_vec()).into_iter().map(weighed).collect();
        Self { bags: (0..texts.count()).into_par_iter().map(bag).collect(), known: texts.known() }
    }

    /// Gives each bag the length 1.
    pub(super) fn normalised(mut self) -> Self {
        for bag in &mut self.bags {
            let norm = bag.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            bag.iter_mut().for_each(|(_, weight)| *weight /= norm);
        }
        self
    }

    /// The bags that may shape a model: those of the known texts that have words.
    pub(super) fn training(&self) -> Vec<&Sparse> {
        filled(&self.bags[..self.known])
    }

    /// A vector for each text. `embed` is given the bags that are not empty, and the others get empty vectors.
    pub(super) fn vectors(&self, embed: impl FnOnce(&[&Sparse]) -> Vec<Vec<f32>>) -> Vec<Vec<f32>> {
        let mut vectors = embed(&filled(&self.bags)).into_iter();
        self.bags.iter().map(|bag| bag.first().and_then(|_| vectors.next()).unwrap_or_default()).collect()
    }
}

fn filled(bags: &[Vec<(u32, f32)>]) -> Vec<&Sparse> {
    bags.iter().filter(|bag| !bag.is_empty()).map(Vec::as_slice).collect()
}
