//! Stop words and stems.

use foldhash::{HashMap, HashSet};

use super::language::{Language, stop_list_form};
use super::words::for_each_word;
use crate::util::catch_panic::catch_panic;

/// Roman numerals, which number list items and are stop words in every language.
const NUMERALS: &str = "ii iii iv vi vii viii ix xi xii xiii xiv xv";

const EXCEPTIONS: &str = include_str!("stem_exceptions.txt");

/// Reduces lower-case words to the stems that the term network counts.
pub struct Stemmer {
    language: Language,
    snowball: Option<rust_stemmers::Stemmer>,
    stop_words: HashSet<&'static str>,
    exceptions: HashMap<&'static str, &'static str>,
}

impl Stemmer {
    /// Snowball's stemmer with NLTK's stop list, both amended for law. Where there is no stemmer, words stay whole.
    pub fn new(language: Language) -> Self {
        Self::with_exceptions(language, EXCEPTIONS)
    }

    /// The stemmer that saved models of format 1 were trained with.
    pub(super) fn of_first_models(language: Language) -> Self {
        Self::with_exceptions(language, EXCEPTIONS.split("# Saved models").next().unwrap_or_default())
    }

    fn with_exceptions(language: Language, table: &'static str) -> Self {
        let rows = table.lines().filter(|row| language == Language::ENGLISH && !row.starts_with('#'));
        let rows = rows.filter_map(|row| Some((row.split([' ', ':']).next()?, row.split(':').next()?)));
        Self {
            language,
            snowball: language.algorithm().map(rust_stemmers::Stemmer::create),
            stop_words: language.stop_words().chain(NUMERALS.split(' ')).collect(),
            exceptions: rows.flat_map(|(stem, row)| row.split(' ').map(move |word| (word, stem))).collect(),
        }
    }

    /// The stemmer of English.
    pub fn english() -> Self {
        Self::new(Language::ENGLISH)
    }

    /// The stems of the words of `text`, in order and without stop words.
    pub fn stems(&self, text: &str) -> Vec<String> {
        let mut stems = Vec::new();
        for_each_word(text, 0..text.len(), &[], |word| stems.extend(self.stem(word)));
        stems
    }

    /// The stem of a word in any case, or nothing for a stop word.
    pub fn stem(&self, word: &str) -> Option<String> {
        // The words of a text are in lower case already, and need no copy.
        let lower = word.contains(char::is_uppercase).then(|| word.to_lowercase());
        let word = self.language.without_elision(lower.as_deref().unwrap_or(word));
        if self.stop_words.contains(&*stop_list_form(word)) {
            return None;
        }
        let stem = match (self.exceptions.get(word), &self.snowball) {
            (Some(&stem), _) => stem.to_owned(),
            // The Greek stemmer cuts some words in the middle of a letter, and panics.
            (None, Some(snowball)) if self.language.code() == "el" => {
                catch_panic(|| Ok(snowball.stem(word).into_owned())).unwrap_or_default()
            }
            (None, Some(snowball)) => snowball.stem(word).into_owned(),
            (None, None) => word.to_owned(),
        };
        Some(if stem.is_empty() { stop_list_form(word).into_owned() } else { stem })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_law_keeps_apart_get_different_stems() {
        let stemmer = Stemmer::english();
        for (one, other) in [("international", "internal"), ("organization", "organ"), ("execution", "executive")] {
            assert_ne!(stemmer.stem(one), stemmer.stem(other));
        }
        assert_eq!(stemmer.stem("organizations"), stemmer.stem("organization"));
        for (words, others) in EXCEPTIONS.lines().filter_map(|row| row.split_once(": ")) {
            let stem = stemmer.stem(words.split(' ').next().unwrap());
            assert!(others.split(", ").all(|other| stemmer.stem(other) != stem), "{words}");
        }
        assert_eq!(
            Stemmer::of_first_models(Language::ENGLISH).stems("constitution officers"),
            ["constitut", "officer"]
        );
    }

    #[test]
    fn each_language_has_its_own_stems_and_stop_words() {
        let rows = [
            ("en", "authorities", "authority", "shall"),
            ("fr", "l'autorité", "autorités", "qu'elle"),
            ("it", "dell'interessato", "interessati", "nella"),
            ("de", "behörden", "behörde", "gemäß"),
            ("es", "tratamientos", "tratamiento", "los"),
            ("nl", "autoriteiten", "autoriteit", "het"),
            ("el", "δεδομένων", "δεδομένα", "της"),
        ];
        for (code, one, other, stop_word) in rows {
            let stemmer = Stemmer::new(code.parse().unwrap());
            assert!(stemmer.stem(one).is_some() && stemmer.stem(one) == stemmer.stem(other), "{code}");
            assert_eq!(stemmer.stem(stop_word), None);
        }
        let polish = Stemmer::new("pl".parse().unwrap());
        assert_eq!([polish.stem("danych"), polish.stem("oraz")], [Some("danych".into()), None]);
    }

    #[test]
    fn every_greek_word_has_a_stem() {
        let stemmer = Stemmer::new("el".parse().unwrap());
        for word in ["αντιθετε", "διαθέτετε", "ετε", "ίζω", "ώντας", "αγαμε"] {
            assert!(stemmer.stem(word).is_some_and(|stem| !stem.is_empty()), "{word}");
        }
    }

    #[test]
    fn legal_nouns_are_not_stop_words() {
        let stemmer = Stemmer::english();
        assert!(["case", "state", "right", "act", "order"].iter().all(|word| stemmer.stem(word).is_some()));
    }

    #[test]
    fn an_example_of_stemmer() {
        let stemmer = Stemmer::english();
        assert_eq!(stemmer.stem("searches").as_deref(), Some("search"));
        assert_eq!(stemmer.stem("the"), None);
    }
}
