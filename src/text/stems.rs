//! Stop words and English stems.

use foldhash::{HashMap, HashSet};

/// Function words and citation furniture that NLTK's stop list lacks.
const MORE_STOP_WORDS: &str = "also although among amongst cannot could either else even ever every hence however may might must \
    neither never often onto per rather shall since though thus toward towards unless unto upon via whatever whenever \
    whereas wherever whether whose within without would yet hereafter hereby herein hereinafter hereof hereto hereunder \
    thereafter thereby therefor therefore therefrom therein thereof thereon thereto thereunder thereupon therewith \
    whereby wherein whereof whereupon said aforesaid see cf id ibid supra infra ante et al seq etc viz eg ie pp vs \
    mr mrs ms messrs jr ii iii iv vi vii viii ix xi xii xiii xiv xv";

/// Words that Snowball would merge with a word of another legal meaning. Each row is one stem, named by its first word.
const KEPT_APART: &[&str] = &[
    "international internationally",                                // internal
    "organization organizations organisation organisations",        // organ
    "executive executives",                                         // execution
    "university universities",                                      // universal
    "appellant appellants",                                         // appellate
    "authority authorities",                                        // author, authorize
    "committee committees",                                         // commit
    "consideration",                                                // considerable
    "customs",                                                      // custom
    "defendant defendants",                                         // defend
    "department departments",                                       // depart
    "government governments",                                       // govern
    "officer officers",                                             // office
    "respondent respondents",                                       // respond
    "securities",                                                   // secure
    "importation importations importer importers imports imported", // important
    "probate",                                                      // probation, probative
    "liberal liberally",                                            // liberate
];

/// Reduces lower-case English words to the stems that the term network counts.
///
/// ```
/// let stemmer = lexgraph::text::Stemmer::english();
/// assert_eq!(stemmer.stem("searches").as_deref(), Some("search"));
/// assert_eq!(stemmer.stem("the"), None);
/// ```
pub struct Stemmer {
    snowball: rust_stemmers::Stemmer,
    stop_words: HashSet<&'static str>,
    exceptions: HashMap<&'static str, &'static str>,
}

impl Stemmer {
    /// Snowball's English stemmer with NLTK's stop list, both amended for law.
    pub fn english() -> Self {
        let rows = KEPT_APART.iter().map(|row| (row.split(' ').next().unwrap_or(row), row));
        Self {
            snowball: rust_stemmers::Stemmer::create(rust_stemmers::Algorithm::English),
            stop_words: stop_words::get("en").iter().copied().chain(MORE_STOP_WORDS.split_whitespace()).collect(),
            exceptions: rows.flat_map(|(stem, row)| row.split(' ').map(move |word| (word, stem))).collect(),
        }
    }

    /// The stem of `word`, or nothing for a stop word.
    pub fn stem(&self, word: &str) -> Option<String> {
        if self.stop_words.contains(word) {
            return None;
        }
        Some(self.exceptions.get(word).map_or_else(|| self.snowball.stem(word).into_owned(), |&stem| stem.to_owned()))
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
    }

    #[test]
    fn legal_nouns_are_not_stop_words() {
        let stemmer = Stemmer::english();
        assert!(["case", "state", "right", "act", "order"].iter().all(|word| stemmer.stem(word).is_some()));
    }
}
