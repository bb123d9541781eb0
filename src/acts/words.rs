//! The keywords that mark an act's structure, in the 24 languages of the European Union.

use std::sync::LazyLock;

/// One language's words, in lower case.
pub(super) struct Keywords {
    pub language: &'static str,
    pub article: Vec<&'static str>,
    pub annex: Vec<&'static str>,
    /// "regulation" and the like, which may stand within a longer word.
    pub kinds: Vec<&'static str>,
    /// The first word of "Done at Brussels".
    pub signature: Vec<&'static str>,
    /// The "binding" of the closing sentence after a regulation's last article.
    pub binding: &'static str,
    /// How each month's name starts.
    pub months: Vec<&'static str>,
}

pub(super) static LANGUAGES: LazyLock<Vec<Keywords>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut cells = line.split('|').map(str::trim);
        let mut next = || cells.next().unwrap_or_default();
        let list = |cell: &'static str| cell.split(' ').collect();
        Keywords {
            language: next(),
            article: list(next()),
            annex: list(next()),
            kinds: list(next()),
            signature: list(next()),
            binding: next(),
            months: list(next()),
        }
    };
    include_str!("words.txt").lines().filter(|line| !line.starts_with('#')).map(row).collect()
});

pub(super) fn is_article(word: &str) -> bool {
    let word = word.trim_end_matches('.').to_lowercase();
    LANGUAGES.iter().any(|words| words.article.contains(&&*word))
}

pub(super) fn is_annex(word: &str) -> bool {
    let word = word.to_lowercase();
    LANGUAGES.iter().any(|words| words.annex.contains(&&*word))
}

/// Whether `code` is that of a language of the European Union, in either case.
pub fn is_language(code: &str) -> bool {
    LANGUAGES.iter().any(|words| words.language.eq_ignore_ascii_case(code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_word() {
        assert_eq!(LANGUAGES.len(), 24);
        assert!(LANGUAGES.iter().all(|words| words.months.len() == 12 && !words.binding.is_empty()));
    }
}
