//! Turns sequences into training pairs, filed by the classes of their two tokens.

use std::ops::Range;

use rayon::prelude::*;

use super::classes::Classes;
use super::{Sequences, SkipGram};
use crate::metrics::sampling::{draw_uniform, generator};

/// Two tokens that stood near each other, each as its row within its class.
#[derive(Debug, Clone, Copy)]
pub(super) struct TokenPair {
    pub(super) centre: u32,
    pub(super) context: u32,
}

/// The pairs of a run of sequences. Its memory serves one run after another.
pub(super) struct Batch<'a> {
    classes: &'a Classes,
    /// For each stretch of the run, a list for each ordered pair of classes.
    stretches: Vec<Vec<Vec<TokenPair>>>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(classes: &'a Classes) -> Self {
        // The lists are read in order, so where the stretches are cut makes no difference to the result.
        let lists = vec![Vec::new(); classes.count().pow(2)];
        Self { classes, stretches: vec![lists; 2 * rayon::current_num_threads()] }
    }

    /// Replaces the pairs with those of the sequences in `numbers`.
    pub(super) fn fill(&mut self, sequences: &impl Sequences, numbers: Range<usize>, options: &SkipGram) {
        let classes = self.classes;
        let stretch_len = numbers.len().div_ceil(self.stretches.len());
        self.stretches.par_iter_mut().enumerate().for_each(|(stretch, lists)| {
            lists.iter_mut().for_each(Vec::clear);
            let (mut tokens, mut places) = (Vec::new(), Vec::new());
            for number in numbers.clone().skip(stretch * stretch_len).take(stretch_len) {
                sequences.write(number, &mut tokens);
                places.clear();
                places.extend(tokens.iter().map(|&token| classes.place(token)));
                let random = &mut generator(options.seed, "windows", number);
                for (i, centre) in places.iter().enumerate() {
                    let reach = 1 + draw_uniform(options.window, random);
                    let lists = &mut lists[centre.class as usize * classes.count()..];
                    for side in [&places[i.saturating_sub(reach)..i], &places[i + 1..places.len().min(i + 1 + reach)]] {
                        for context in side {
                            lists[context.class as usize].push(TokenPair { centre: centre.row, context: context.row });
                        }
                    }
                }
            }
        });
    }

    /// The pairs with a centre in one class and a context in another, in the order of the sequences.
    pub(super) fn lists(
        &self,
        centre_class: usize,
        context_class: usize,
    ) -> impl Iterator<Item = &[TokenPair]> + Clone {
        let list = centre_class * self.classes.count() + context_class;
        self.stretches.iter().map(move |lists| lists[list].as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKENS: u32 = 1200;

    /// Every sequence counts up through all tokens.
    struct Counting;

    impl Sequences for Counting {
        fn token_count(&self) -> usize {
            TOKENS as usize
        }

        fn sequence_count(&self) -> usize {
            20
        }

        fn write(&self, _number: usize, tokens: &mut Vec<u32>) {
            *tokens = (0..TOKENS).collect();
        }
    }

    #[test]
    fn the_chance_of_a_pair_falls_in_a_line_with_its_distance() {
        let classes = Classes::new(&[1; TOKENS as usize]);
        let mut batch = Batch::new(&classes);
        batch.fill(&Counting, 0..20, &SkipGram { dimensions: 1, window: 4, seed: 0 });
        let mut by_distance = [0.0; 6];
        for (centre_class, centres) in classes.members().iter().enumerate() {
            for (context_class, contexts) in classes.members().iter().enumerate() {
                for pair in batch.lists(centre_class, context_class).flatten() {
                    let distance = centres[pair.centre as usize].abs_diff(contexts[pair.context as usize]);
                    by_distance[distance as usize] += 1.0 / f64::from(2 * 20 * (TOKENS - distance));
                }
            }
        }
        for (found, chance) in by_distance.into_iter().zip([0.0, 1.0, 0.75, 0.5, 0.25, 0.0]) {
            assert!((found - chance).abs() < 0.02, "{by_distance:?}");
        }
    }
}
