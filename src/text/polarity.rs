//! Whether words approve or disapprove, by a list.

use foldhash::HashMap;

/// One of these among the [`REACH`] words before a word turns its score round.
const NEGATIONS: [&str; 7] = ["not", "no", "never", "neither", "nor", "cannot", "without"];
const REACH: usize = 3;

/// A score for each of some words in lower case.
pub(crate) struct Polarity {
    words: HashMap<String, f64>,
    beginnings: HashMap<String, f64>,
}

impl Polarity {
    /// A word that ends in `*` stands for all that begin so.
    pub fn new(scored: impl IntoIterator<Item = (String, f64)>) -> Self {
        let (beginnings, words): (HashMap<_, _>, _) = scored.into_iter().partition(|entry| entry.0.ends_with('*'));
        let bare = |(word, score): (String, f64)| (word.trim_end_matches('*').to_owned(), score);
        Self { words, beginnings: beginnings.into_iter().map(bare).collect() }
    }

    /// The words in which courts approve and disapprove.
    pub fn english() -> Self {
        let rows = include_str!("polarity.txt").lines().filter_map(|line| line.split_once(' '));
        let scored = rows.filter_map(|(score, words)| Some((score.parse().ok()?, words)));
        Self::new(scored.flat_map(|(score, words)| words.split(' ').map(move |word| (word.to_owned(), score))))
    }

    /// The score of each word of a sentence that has one.
    pub fn scores(&self, words: &[String]) -> impl Iterator<Item = f64> {
        words.iter().enumerate().filter_map(move |(at, word)| {
            let by_beginning = || (1..=word.len()).rev().find_map(|end| self.beginnings.get(word.get(..end)?));
            let score = *self.words.get(word).or_else(by_beginning)?;
            let is_denied = words[at.saturating_sub(REACH)..at].iter().any(|word| NEGATIONS.contains(&&**word));
            Some(if is_denied { -score } else { score })
        })
    }
}
