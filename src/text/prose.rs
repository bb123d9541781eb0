//! The sentences of a document, and what to skip in them.

use super::word_class::word_classes;
use super::words::for_each_word_at;
use super::{Language, WordClass, for_each_word};
use crate::document::{Span, Text};

/// Some sentences of one document.
#[derive(Debug, Clone)]
pub struct Prose<'t> {
    /// The caller's number for the document.
    pub document: usize,
    /// The whole text of the document.
    pub text: Text<'t>,
    /// It chooses the stemmer and the stop words.
    pub language: Language,
    /// The sentences, in order.
    pub sentences: Vec<Span>,
    /// Spans whose words are skipped, such as citations: in order, and not overlapping.
    pub masked: Vec<Span>,
    /// Whether each sentence ends with a term for each section or article that it names, such as `§302`.
    pub with_provisions: bool,
}

impl<'t> Prose<'t> {
    /// All of an English text, with nothing masked.
    pub fn plain(text: &'t str) -> Self {
        let sentences = super::sentences(text, &[]);
        Self {
            document: 0,
            text: text.into(),
            language: Language::ENGLISH,
            sentences,
            masked: Vec::new(),
            with_provisions: false,
        }
    }

    /// Calls `visit` with each word in lower case.
    pub fn for_each_word(&self, mut visit: impl FnMut(&str)) {
        self.sentences.iter().for_each(|sentence| self.words_in(sentence, &mut visit));
    }

    /// The words of a sentence, in lower case.
    pub(crate) fn words(&self, sentence: &Span) -> Vec<String> {
        let mut words = Vec::new();
        self.words_in(sentence, |word| words.push(word.to_owned()));
        words
    }

    /// The part of speech of each word of an English sentence.
    pub(crate) fn word_classes(&self, sentence: &Span) -> Vec<WordClass> {
        let mut starts = Vec::new();
        for_each_word_at(&self.text, sentence.clone(), &self.masked, |_, start| starts.push(start - sentence.start));
        word_classes(&self.text[sentence.clone()], &starts)
    }

    pub(crate) fn words_in(&self, sentence: &Span, mut visit: impl FnMut(&str)) {
        for_each_word(&self.text, sentence.clone(), &self.masked, |word| visit(self.language.without_elision(word)));
    }
}
