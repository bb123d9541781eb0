//! What counts as a term: a user's own stop words, stems and phrases.

use foldhash::{HashMap, HashSet};

use super::{Language, Stemmer};

/// Which uses of words count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum WordChoice {
    #[default]
    All,
    Nouns,
    /// Those without a capital, which leaves out proper names.
    LowerCase,
}

/// Words are in lower case, and those of a phrase are parted by one space.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct TermRules {
    pub stop_words: Vec<String>,
    /// If there are any, no other word or phrase is a term.
    pub keep_words: Vec<String>,
    /// The words of each row are one term, and no other word is.
    pub stem_rows: Vec<Vec<String>>,
    pub phrases: Vec<String>,
    pub finds_phrases: bool,
    pub keeps_words_whole: bool,
    pub words: WordChoice,
    /// Whether stems are those of saved models of format 1.
    pub has_first_stems: bool,
}

impl TermRules {
    /// The phrases that the lists name.
    pub(super) fn listed_phrases(&self) -> impl Iterator<Item = &String> {
        self.phrases.iter().chain(&self.keep_words).chain(&self.stop_words).filter(|entry| entry.contains(' '))
    }

    /// Whether a word's place in its sentence matters.
    pub(super) fn needs_usages(&self) -> bool {
        self.finds_phrases || self.words != WordChoice::All || self.listed_phrases().next().is_some()
    }

    pub fn stemmer(&self, language: Language) -> TermStemmer<'_> {
        let stemmer = if self.has_first_stems { Stemmer::of_first_models(language) } else { Stemmer::new(language) };
        let own_stems = self.stem_rows.iter().flat_map(|row| row.iter().map(|word| (&**word, &*row[0]))).collect();
        let (stopped, kept) = Default::default();
        let plain = TermStemmer { stemmer, keeps_words_whole: self.keeps_words_whole, own_stems, stopped, kept };
        let stems = |entries: &[String]| entries.iter().map(|entry| plain.stem(entry).0).collect();
        let (stopped, mut kept): (_, HashSet<String>) = (stems(&self.stop_words), stems(&self.keep_words));
        if !kept.is_empty() {
            kept.extend(stems(&self.phrases));
        }
        TermStemmer { stopped, kept, ..plain }
    }
}

/// Gives the words and phrases of one language their terms.
pub(crate) struct TermStemmer<'r> {
    stemmer: Stemmer,
    keeps_words_whole: bool,
    own_stems: HashMap<&'r str, &'r str>,
    stopped: HashSet<String>,
    kept: HashSet<String>,
}

impl TermStemmer<'_> {
    /// The term of a word or a phrase, unless the rules leave it out.
    pub fn term(&self, words: &str) -> Option<String> {
        let (stem, is_stop_word) = self.stem(words);
        let is_kept = if self.kept.is_empty() { !is_stop_word } else { self.kept.contains(&stem) };
        (is_kept && !self.stopped.contains(&stem)).then_some(stem)
    }

    /// Its stem, and whether it is one of the language's stop words, which is its own stem.
    pub(super) fn stem(&self, words: &str) -> (String, bool) {
        if words.contains(' ') {
            return (Vec::from_iter(words.split(' ').map(|word| self.stem(word).0)).join(" "), false);
        }
        match (self.own_stems.get(words), self.stemmer.stem(words)) {
            (Some(&own), _) => (own.to_owned(), false),
            (None, None) => (words.to_owned(), true),
            (None, Some(_)) if self.keeps_words_whole => (words.to_owned(), false),
            // A row "tax" must not take in "taxed", whose stem is that word.
            (None, Some(stem)) if self.own_stems.get(&*stem) == Some(&&*stem) => (stem + "-", false),
            (None, Some(stem)) => (stem, false),
        }
    }
}
