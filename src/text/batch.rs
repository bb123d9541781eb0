//! The words of some texts, numbered, before they are stemmed.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::marks::star_page;
use super::numbered::for_each_provision;
use super::term_rules::{TermRules, WordChoice};
use super::word_class::WordClass;
use super::words::for_each_word_at;
use super::{Language, Prose};
use crate::document::Span;
use crate::util::lists::Lists;

/// The document that a sentence is in, and its start and end there.
pub(super) type SentencePlace = [u32; 3];

pub(super) type LanguageWord<'w> = (Language, &'w str);

/// What the text shows of one use of a word.
#[derive(Debug, Clone, Copy)]
pub(super) struct Usage {
    /// Whether only a space or a hyphen parts it from the word before.
    pub is_joined: bool,
    /// Whether it is of the [`WordChoice`].
    pub is_chosen: bool,
}

#[derive(Default)]
pub(super) struct Batch {
    pub numbers: BTreeMap<Language, HashMap<Box<str>, u32>>,
    /// By word.
    pub uses: Vec<usize>,
    pub places: Vec<SentencePlace>,
    /// By sentence.
    pub words_of: Lists,
    /// For each word of each sentence, if the rules need it.
    pub usages: Vec<Usage>,
    /// By text.
    pub sentence_counts: Vec<usize>,
}

/// The number of a word, which is used once more.
pub(super) fn used(word: &str, numbers: &mut HashMap<Box<str>, u32>, uses: &mut Vec<usize>) -> u32 {
    let number = numbers.get(word).copied().unwrap_or_else(|| {
        numbers.insert(word.into(), uses.len() as u32);
        uses.push(0);
        uses.len() as u32 - 1
    });
    uses[number as usize] += 1;
    number
}

impl Batch {
    pub fn read(&mut self, text: &[Prose<'_>], rules: &TermRules) {
        let (mut words, needs_usages) = (Vec::new(), rules.needs_usages());
        for prose in text {
            let numbers = self.numbers.entry(prose.language).or_default();
            for sentence in &prose.sentences {
                words.clear();
                let mut add = |word: &str| words.push(used(word, numbers, &mut self.uses));
                prose.words_in(sentence, &mut add);
                if prose.with_provisions {
                    for_each_provision(&prose.text[sentence.clone()], add);
                }
                if needs_usages {
                    let end = self.usages.len() + words.len();
                    add_usages(prose, sentence, rules.words, &mut self.usages);
                    self.usages.resize(end, Usage { is_joined: false, is_chosen: true });
                }
                self.words_of.push(&words);
                self.places.push([prose.document, sentence.start, sentence.end].map(|value| value as u32));
            }
        }
        self.sentence_counts.push(text.iter().map(|prose| prose.sentences.len()).sum());
    }

    /// Each word, with its number.
    pub fn words(&self) -> impl Iterator<Item = (LanguageWord<'_>, usize)> {
        let languages = self.numbers.iter();
        languages.flat_map(|(&language, words)| {
            words.iter().map(move |(word, &number)| ((language, &**word), number as usize))
        })
    }

    /// The stem of each of its words, by number.
    pub fn stems(&self, stem_of: impl Fn(Language, &str) -> Option<u32>) -> Vec<Option<u32>> {
        let mut stems = vec![None; self.uses.len()];
        self.words().for_each(|((language, word), number)| stems[number] = stem_of(language, word));
        stems
    }

    /// Turns the words of its sentences into their stems.
    pub fn stem(&mut self, stems: &[Option<u32>]) {
        let words_of = std::mem::take(&mut self.words_of);
        words_of
            .iter()
            .for_each(|words| self.words_of.push_from(words.iter().filter_map(|&word| stems[word as usize])));
    }
}

fn add_usages(prose: &Prose<'_>, sentence: &Span, choice: WordChoice, usages: &mut Vec<Usage>) {
    let (text, first) = (&*prose.text, usages.len());
    // German gives every noun a capital.
    let skips_capitals = choice == WordChoice::LowerCase && prose.language.code() != "de";
    let mut previous = None;
    for_each_word_at(text, sentence.clone(), &prose.masked, |_, start| {
        usages.push(Usage {
            is_joined: previous.replace(start).is_some_and(|previous| is_one_word(&text[previous..start])),
            is_chosen: !(skips_capitals && text[start..].starts_with(char::is_uppercase)),
        });
    });
    let classes = if choice == WordChoice::Nouns { prose.word_classes(sentence) } else { Vec::new() };
    for (usage, class) in usages[first..].iter_mut().zip(classes) {
        usage.is_chosen = matches!(class, WordClass::Noun | WordClass::ProperNoun);
    }
}

/// Whether `text` is a word and then only spaces, a hyphen or a star page.
fn is_one_word(text: &str) -> bool {
    let gap = text.trim_start_matches(|c: char| c.is_alphabetic() || matches!(c, '\'' | '’')).trim();
    matches!(gap, "" | "-") || star_page(gap.as_bytes()) == Some(gap.len())
}
