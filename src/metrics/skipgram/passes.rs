//! Training sequences from texts: shuffled pieces, over several epochs, with common tokens subsampled.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Sequences;
use crate::metrics::sampling::{Generator, generator};

/// The most tokens in a piece. Whole long texts would each pull the vectors their own way in turn.
const PIECE: usize = 200;

/// Past this many tokens the passes fall in proportion, down to one, so that the work stays level.
const SMALL_CORPUS: usize = 1_500_000;

/// word2vec's `sample`: a token is thinned once it is a few times this share of all tokens.
const COMMON_SHARE: f32 = 1e-3;

/// In a tiny corpus every token has a large share, so the threshold is at least this many occurrences.
const COMMON_COUNT: f32 = 10.0;

/// Some passes over some texts.
pub(crate) struct Passes<'a> {
    /// Each with the number of its text.
    pieces: Vec<(u32, &'a [u32])>,
    passes: usize,
    texts: usize,
    /// The chance that each token is kept; it may be above 1.
    chances: Vec<f32>,
    seed: u64,
}

impl<'a> Passes<'a> {
    /// Up to `most` passes over `texts`, whose tokens are below `token_count`. Empty texts get no number.
    pub(crate) fn new(texts: impl Iterator<Item = &'a [u32]>, token_count: usize, most: usize, seed: u64) -> Self {
        let texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
        let mut counts = vec![0usize; token_count];
        texts.iter().copied().flatten().for_each(|&token| counts[token as usize] += 1);
        let total: usize = counts.iter().sum();
        let common = (COMMON_SHARE * total as f32).max(COMMON_COUNT);
        let chances = counts.iter().map(|&count| common / count as f32).map(|ratio| ratio.sqrt() + ratio).collect();

        let pieces = (0..).zip(&texts).flat_map(|(number, text)| text.chunks(PIECE).map(move |piece| (number, piece)));
        let mut pieces: Vec<_> = pieces.collect();
        pieces.shuffle(&mut generator(seed, "pieces", 0));
        Self {
            pieces,
            passes: (most * SMALL_CORPUS / total.max(SMALL_CORPUS)).max(1),
            texts: texts.len(),
            chances,
            seed,
        }
    }

    pub(super) fn text_count(&self) -> usize {
        self.texts
    }

    /// The text that a sequence is a piece of.
    pub(super) fn text_of(&self, sequence: usize) -> u32 {
        self.pieces[sequence % self.pieces.len()].0
    }

    /// Replaces `kept` with those of `tokens` that survive thinning.
    pub(super) fn thin(&self, tokens: &[u32], random: &mut Generator, kept: &mut Vec<u32>) {
        kept.clear();
        kept.resize(tokens.len(), 0);
        let mut count = 0;
        for &token in tokens {
            kept[count] = token;
            count += usize::from(random.random::<f32>() < self.chances[token as usize]);
        }
        kept.truncate(count);
    }
}

impl Sequences for Passes<'_> {
    fn token_count(&self) -> usize {
        self.chances.len()
    }

    fn sequence_count(&self) -> usize {
        self.passes * self.pieces.len()
    }

    fn write(&self, number: usize, tokens: &mut Vec<u32>) {
        self.thin(self.pieces[number % self.pieces.len()].1, &mut generator(self.seed, "thinning", number), tokens);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics::skipgram::frequencies;
    use crate::progress::Silent;

    #[test]
    fn only_common_tokens_are_thinned() {
        let (common, rare) = (vec![0; 1000], [1, 2, 2]);
        let passes = Passes::new([&common[..], &[], &rare].into_iter(), 3, 20, 1);
        let found = frequencies(&passes, &Silent);
        assert_eq!((passes.text_count(), &found[1..]), (2, &[20, 40][..]));
        // The chance is √0.01 + 0.01, in each of 20 passes.
        assert!(found[0].abs_diff(2200) < 150, "{found:?}");
    }
}
