//! Texts as bags of weighted stems, for the methods that are trained on them.

use rayon::prelude::*;

use crate::metrics::linear::Sparse;
use crate::text::Stemmed;

/// For each text, its stems in order, each with its count times its rarity.
pub(super) struct Bags {
    bags: Vec<Vec<(u32, f32)>>,
    known: usize,
}

impl Bags {
    /// A stem in `d` of the `n` known texts that have words has the rarity ln((n + 1) / d), which is never 0.
    pub(super) fn new(texts: &Stemmed) -> Self {
        let count = |text| {
            let mut stems = texts.stems(text).to_vec();
            stems.sort_unstable();
            stems.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f32)).collect()
        };
        let mut all = Self { bags: (0..texts.count()).into_par_iter().map(count).collect(), known: texts.known() };
        let (training, mut holders) = (all.training(), vec![0u32; texts.terms().len()]);
        training.iter().copied().flatten().for_each(|&(stem, _)| holders[stem as usize] += 1);
        let rarity = |&holders: &u32| ((training.len() + 1) as f64 / f64::from(holders)).ln() as f32;
        let rarities: Vec<f32> = holders.iter().map(rarity).collect();
        all.bags.iter_mut().flatten().for_each(|(stem, weight)| *weight *= rarities[*stem as usize]);
        all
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
