//! The options that say what a term is.

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::read::{Source, read_word_list};
use crate::text::{Language, TermRules, WordChoice};

/// The most words in a listed phrase.
const LONGEST_PHRASE: usize = 8;

/// What a term is. By default it is the stem of any word but a stop word.
///
/// A list has a word or a phrase on each line. [`Source::bytes`] gives one from memory.
#[derive(Debug, Clone, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Vocabulary"))]
pub struct VocabularyOptions {
    /// Make one term of words that keep together, such as "due process"
    #[cfg_attr(feature = "cli", arg(long))]
    pub phrases: bool,
    /// Make one term of each phrase in this list
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub phrase_list: Option<Source>,
    /// Leave out the words in this list, as well as the usual stop words
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub stop_words: Option<Source>,
    /// Keep only the words and phrases in this list, even if they are stop words
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub keep_words: Option<Source>,
    /// Make one term of the words on each line of this file, whatever their stems
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub stems: Option<Source>,
    /// Keep each form of a word apart
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_stemming: bool,
    /// Keep only nouns, in English
    #[cfg_attr(feature = "cli", arg(long))]
    pub nouns: bool,
}

impl VocabularyOptions {
    pub(crate) fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn lists(&mut self) -> impl Iterator<Item = &mut Source> {
        [&mut self.phrase_list, &mut self.stop_words, &mut self.keep_words, &mut self.stems].into_iter().flatten()
    }

    /// Reads the lists.
    pub(crate) fn rules(&self, input: &Input) -> Result<TermRules> {
        let languages = input.totals().map(|totals| totals.languages()).unwrap_or_default();
        if let Some(other) = languages.iter().find(|&&language| self.nouns && language != Language::ENGLISH) {
            let problem = format!("is for English, and a document is in \"{other}\"; if it is not, pass `language=en`");
            return Err(Error::option("nouns", problem));
        }
        let has_phrases = self.phrases || self.phrase_list.is_some();
        Ok(TermRules {
            stop_words: entries(self.stop_words.as_ref(), has_phrases)?,
            keep_words: entries(self.keep_words.as_ref(), true)?,
            stem_rows: self.stems.as_ref().map(stem_rows).transpose()?.unwrap_or_default(),
            phrases: entries(self.phrase_list.as_ref(), true)?,
            finds_phrases: self.phrases,
            keeps_words_whole: self.no_stemming,
            words: if self.nouns { WordChoice::Nouns } else { WordChoice::All },
            has_first_stems: false,
        })
    }
}

/// Unless it `has_phrases`, each word is an entry.
fn entries(list: Option<&Source>, has_phrases: bool) -> Result<Vec<String>> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let mut entries = Vec::new();
    for row in read_word_list(list)? {
        for words in row.entries {
            if has_phrases && words.len() > LONGEST_PHRASE {
                let cause = format!("a phrase has at most {LONGEST_PHRASE} words; part entries by commas or lines");
                return Err(list.error_at(row.line, cause).into());
            }
            entries.extend(if has_phrases { vec![words.join(" ")] } else { words });
        }
    }
    Ok(entries)
}

fn stem_rows(list: &Source) -> Result<Vec<Vec<String>>> {
    let (mut rows, mut lines) = (Vec::new(), HashMap::default());
    for row in read_word_list(list)? {
        let words = row.entries.concat();
        for word in &words {
            if let Some(earlier) = lines.insert(word.clone(), row.line).filter(|&line| line != row.line) {
                let cause = format!("\"{word}\" is also on {}, and can have only one stem", list.place(earlier));
                return Err(list.error_at(row.line, cause).into());
            }
        }
        rows.push(words);
    }
    Ok(rows)
}
