//! Whether words approve or disapprove, by a list.

use foldhash::HashMap;

/// One of these among the [`REACH`] words before a word turns its score round.
const NEGATIONS: [&str; 7] = ["not", "no", "never", "neither", "nor", "cannot", "without"];
const REACH: usize = 3;

/// A score for each of some words and phrases in lower case.
pub(crate) struct Polarity {
    words: HashMap<String, f64>,
    beginnings: HashMap<String, f64>,
    /// The most words in a phrase.
    longest: usize,
}

impl Polarity {
    /// A word that ends in `*` stands for all that begin so.
    pub fn new(scored: impl IntoIterator<Item = (String, f64)>) -> Self {
        let (beginnings, words): (HashMap<_, _>, _) = scored.into_iter().partition(|entry| entry.0.ends_with('*'));
        let bare = |(word, score): (String, f64)| (word.trim_end_matches('*').to_owned(), score);
        let longest = words.keys().chain(beginnings.keys()).map(|it| it.split(' ').count()).max().unwrap_or(1);
        Self { words, beginnings: beginnings.into_iter().map(bare).collect(), longest }
    }

    /// The words in which courts approve and disapprove.
    pub fn english() -> Self {
        let rows = include_str!("polarity.txt").lines().filter_map(|line| line.split_once(' '));
        let scored = rows.filter_map(|(score, words)| Some((score.parse().ok()?, words)));
        Self::new(scored.flat_map(|(score, words)| words.split(' ').map(move |word| (word.to_owned(), score))))
    }

    fn score(&self, words: &[String]) -> Option<f64> {
        let (phrase, last) = (words.join(" "), words.last()?.len());
        let by_beginning = || (0..last).find_map(|cut| self.beginnings.get(phrase.get(..phrase.len() - cut)?));
        self.words.get(&phrase).or_else(by_beginning).copied()
    }

    /// The scores in a sentence. Of entries that start at one word, the longest counts.
    pub fn scores(&self, words: &[String]) -> Vec<f64> {
        let (mut scores, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let mut lengths = (1..=self.longest.min(words.len() - at)).rev();
            let found = lengths.find_map(|length| Some((length, self.score(&words[at..at + length])?)));
            let is_denied = || words[at.saturating_sub(REACH)..at].iter().any(|word| NEGATIONS.contains(&&**word));
            scores.extend(found.map(|(_, score)| if is_denied() { -score } else { score }));
            at += found.map_or(1, |found| found.0);
        }
        scores
    }
}
