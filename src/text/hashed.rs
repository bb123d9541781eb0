//! Words and stems as hashes, which need no vocabulary and so mean the same in every text and every corpus.

use std::cell::RefCell;
use std::ops::Range;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::numbered::for_each_provision;
use super::{Language, Prose, Stemmer, for_each_word};
use crate::document::Span;
use crate::index::FAMILY;

/// A thread forgets its words when it knows so many.
const MAX_REMEMBERED: usize = 1 << 19;

/// So many words are also kept in a table that fits the processor's cache. Most tokens are among them.
const RECENT: usize = 1 << 13;

/// The last bit of a word's key marks a stop word, and that of a term marks a provision such as `§302`.
const MARK: u32 = 1;

/// Gives the words of one language their keys, and stems each only once.
pub(crate) struct WordKeys {
    stemmer: Stemmer,
    known: HashMap<u64, u64>,
    recent: Vec<(u64, u64)>,
}

thread_local! {
    static WORD_KEYS: RefCell<HashMap<Language, WordKeys>> = RefCell::default();
}

impl WordKeys {
    /// Lends the thread's own to `work`, which must start no parallel work.
    pub fn with<T>(language: Language, work: impl FnOnce(&mut Self) -> T) -> T {
        WORD_KEYS.with_borrow_mut(|all| {
            let keys = all.entry(language).or_insert_with(|| Self {
                stemmer: Stemmer::new(language),
                known: HashMap::default(),
                recent: vec![(0, 0); RECENT],
            });
            if keys.known.len() > MAX_REMEMBERED {
                keys.known.clear();
            }
            work(keys)
        })
    }

    /// The key of a word in lower case. The words of one stem are a [`FAMILY`].
    #[inline]
    pub fn key(&mut self, word: &str) -> u64 {
        let own = xxh3_64(word.as_bytes());
        let slot = &mut self.recent[own as usize % RECENT];
        if slot.0 == own {
            return slot.1;
        }
        let key = *self.known.entry(own).or_insert_with(|| {
            let stem = self.stemmer.stem(word);
            let family = stem.as_ref().map_or(own, |stem| xxh3_64(stem.as_bytes())) & FAMILY;
            family | own & !FAMILY & !u64::from(MARK) | u64::from(stem.is_none())
        });
        *slot = (own, key);
        key
    }

    /// The term of a word's stem, unless it is a stop word.
    #[inline]
    pub fn term(&mut self, word: &str) -> Option<u32> {
        let key = self.key(word);
        (key as u32 & MARK == 0).then_some((key >> 32) as u32 & !MARK)
    }
}

fn provision_term(provision: &str) -> u32 {
    xxh3_64(provision.as_bytes()) as u32 | MARK
}

/// The section or article in a sentence that has this term, such as `§302`.
pub(crate) fn provision_in(sentence: &str, term: u32) -> Option<String> {
    let mut found = None;
    for_each_provision(sentence, |it| found = (provision_term(it) == term).then(|| it.to_owned()).or(found.take()));
    found
}

pub(crate) fn is_provision_term(term: u32) -> bool {
    term & MARK != 0
}

/// The stems of a text, sentence by sentence. Each sentence ends with the sections and articles that it names.
#[derive(Debug, Default)]
pub(crate) struct Terms {
    pub all: Vec<u32>,
    /// Where each sentence ends among the terms, and its start and end in the text.
    sentences: Vec<[u32; 3]>,
}

impl Terms {
    pub fn of(prose: &Prose<'_>) -> Self {
        let (mut all, mut sentences) = (Vec::new(), Vec::with_capacity(prose.sentences.len()));
        WordKeys::with(prose.language, |keys| {
            for span in &prose.sentences {
                for_each_word(&prose.text, span.clone(), &prose.masked, |word| all.extend(keys.term(word)));
                for_each_provision(&prose.text[span.clone()], |term| all.push(provision_term(term)));
                sentences.push([all.len(), span.start, span.end].map(|value| value as u32));
            }
        });
        all.shrink_to_fit();
        Self { all, sentences }
    }

    pub fn sentence_count(&self) -> usize {
        self.sentences.len()
    }

    /// The terms of some consecutive sentences.
    pub fn run(&self, sentences: Range<usize>) -> &[u32] {
        let start = |sentence: usize| sentence.checked_sub(1).map_or(0, |before| self.sentences[before][0] as usize);
        &self.all[start(sentences.start)..start(sentences.end)]
    }

    pub fn span(&self, sentence: usize) -> Span {
        self.sentences[sentence][1] as usize..self.sentences[sentence][2] as usize
    }

    /// The sentence that has the term at this position.
    pub fn sentence_of(&self, position: usize) -> usize {
        self.sentences.partition_point(|sentence| sentence[0] as usize <= position)
    }

    /// The [context](super::context) of a citation that starts at this byte.
    pub fn context(&self, start: usize) -> Option<Range<usize>> {
        let place = self.sentences.partition_point(|sentence| sentence[2] as usize <= start);
        super::context(0..self.sentences.len(), place, |sentence| self.run(sentence..sentence + 1).len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;
    use crate::text::Stemmed;

    #[test]
    fn terms_are_equal_just_where_numbered_stems_are() {
        let text =
            "The searches were void under section 12. A search of the officer's office is no seizure. Section 12.";
        let prose = || Prose { with_provisions: true, ..Prose::plain(text) };
        let (terms, stemmed) = (Terms::of(&prose()), Stemmed::new(1, |_| Ok(vec![prose()]), &Silent).unwrap());
        let firsts = |all: &[u32]| Vec::from_iter(all.iter().map(|term| all.iter().position(|it| it == term)));
        assert_eq!(firsts(&terms.all), firsts(stemmed.stems(0)));
        assert_eq!(terms.all.iter().filter(|&&term| is_provision_term(term)).count(), 2);
    }
}
