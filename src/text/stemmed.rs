//! Texts as sequences of numbered stems: what every count and every model of text starts from.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::numbered::for_each_provision;
use super::{Language, Stemmer, for_each_word};
use crate::document::{Span, Text};
use crate::error::Result;
use crate::progress::Progress;
use crate::util::lists::Lists;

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

    fn words_in(&self, sentence: &Span, mut visit: impl FnMut(&str)) {
        for_each_word(&self.text, sentence.clone(), &self.masked, |word| visit(self.language.without_elision(word)));
    }
}

/// A stem of the vocabulary.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// The stem.
    pub stem: String,
    /// The commonest word that has it.
    pub word: String,
}

/// Numbered texts, each a sequence of sentences, each a sequence of stems. Stop words are left out.
///
/// The first [`known`](Self::known) texts make the vocabulary, and only they may shape a model. Any after them are
/// outsiders, such as queries.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stemmed {
    terms: Vec<Term>,
    sentences: Lists,
    places: Vec<SentencePlace>,
    /// Each text's first sentence, and then the number of sentences.
    starts: Vec<usize>,
    known: usize,
}

/// The document that a sentence is in, and its start and end there.
type SentencePlace = [u32; 3];

type LanguageWord<'w> = (Language, &'w str);

/// The words of some texts, numbered within them.
#[derive(Default)]
struct Batch {
    numbers: BTreeMap<Language, HashMap<Box<str>, u32>>,
    uses: Vec<usize>,
    places: Vec<SentencePlace>,
    words_of: Lists,
    sentence_counts: Vec<usize>,
}

impl Batch {
    fn read(&mut self, text: &[Prose<'_>]) {
        let mut words = Vec::new();
        for prose in text {
            let numbers = self.numbers.entry(prose.language).or_default();
            for sentence in &prose.sentences {
                words.clear();
                let mut add = |word: &str| {
                    let number = numbers.get(word).copied().unwrap_or_else(|| {
                        numbers.insert(word.into(), self.uses.len() as u32);
                        self.uses.push(0);
                        self.uses.len() as u32 - 1
                    });
                    self.uses[number as usize] += 1;
                    words.push(number);
                };
                prose.words_in(sentence, &mut add);
                if prose.with_provisions {
                    for_each_provision(&prose.text[sentence.clone()], add);
                }
                self.words_of.push(&words);
                self.places.push([prose.document, sentence.start, sentence.end].map(|value| value as u32));
            }
        }
        self.sentence_counts.push(text.iter().map(|prose| prose.sentences.len()).sum());
    }

    fn words(&self) -> impl Iterator<Item = (LanguageWord<'_>, usize)> {
        let languages = self.numbers.iter();
        languages.flat_map(|(&language, words)| {
            words.iter().map(move |(word, &number)| ((language, &**word), number as usize))
        })
    }

    /// The stem of each of its words, by number.
    fn stems(&self, stem_of: impl Fn(Language, &str) -> Option<u32>) -> Vec<Option<u32>> {
        let mut stems = vec![None; self.uses.len()];
        self.words().for_each(|((language, word), number)| stems[number] = stem_of(language, word));
        stems
    }

    /// Turns the words of its sentences into their stems.
    fn stem(&mut self, stems: &[Option<u32>]) {
        let words_of = std::mem::take(&mut self.words_of);
        words_of
            .iter()
            .for_each(|words| self.words_of.push_from(words.iter().filter_map(|&word| stems[word as usize])));
    }
}

fn stemmers(batches: &[Batch]) -> BTreeMap<Language, Stemmer> {
    let mut stemmers = BTreeMap::new();
    for &language in batches.iter().flat_map(|batch| batch.numbers.keys()) {
        stemmers.entry(language).or_insert_with(|| Stemmer::new(language));
    }
    stemmers
}

/// The terms in order, and the term of each word that is not a stop word.
fn vocabulary(batches: &[Batch]) -> (Vec<Term>, HashMap<LanguageWord<'_>, u32>) {
    let mut uses: HashMap<LanguageWord<'_>, usize> = HashMap::default();
    for batch in batches {
        batch.words().for_each(|(word, number)| *uses.entry(word).or_default() += batch.uses[number]);
    }
    let stemmers = stemmers(batches);
    let stemmed =
        uses.par_iter().filter_map(|(&word, &uses)| Some((stemmers[&word.0].stem(word.1)?, Reverse(uses), word)));
    let mut stemmed: Vec<_> = stemmed.collect();
    stemmed.par_sort_unstable();
    let (mut terms, mut stem_of) = (Vec::new(), HashMap::default());
    for (number, words) in (0..).zip(stemmed.chunk_by(|a, b| a.0 == b.0)) {
        terms.push(Term { stem: words[0].0.clone(), word: words[0].2.1.to_owned() });
        stem_of.extend(words.iter().map(|word| (word.2, number)));
    }
    (terms, stem_of)
}

impl Stemmed {
    /// Stems `count` texts, which `text` gives by number. Each distinct word is stemmed once.
    ///
    /// # Errors
    /// Those of `text`.
    pub fn new<'t>(
        count: usize,
        text: impl Fn(usize) -> Result<Vec<Prose<'t>>> + Sync,
        progress: &dyn Progress,
    ) -> Result<Self> {
        progress.start("Reading sentences", count as u64);
        let read = |mut batch: Batch, number| {
            batch.read(&if progress.is_cancelled() { Vec::new() } else { text(number)? });
            progress.advance(1);
            Ok(batch)
        };
        let mut batches: Vec<Batch> =
            (0..count).into_par_iter().try_fold(Batch::default, read).collect::<Result<_>>()?;
        let (terms, stem_of) = vocabulary(&batches);
        let stems = |batch: &Batch| batch.stems(|language, word| stem_of.get(&(language, word)).copied());
        let stems: Vec<_> = batches.par_iter().map(stems).collect();
        batches.par_iter_mut().zip(stems).for_each(|(batch, stems)| batch.stem(&stems));
        let (sentences, places) = Default::default();
        let mut all = Self { terms, sentences, places, starts: vec![0], known: count };
        all.sentences.reserve(batches.iter().map(|batch| &batch.words_of));
        batches.into_iter().for_each(|batch| all.append(batch));
        Ok(all)
    }

    /// Stems whole texts.
    pub fn plain(texts: &[impl AsRef<str> + Sync], progress: &dyn Progress) -> Self {
        let prose = |text: usize| Ok(vec![Prose { document: text, ..Prose::plain(texts[text].as_ref()) }]);
        Self::new(texts.len(), prose, progress).expect("texts in memory need no reading")
    }

    /// Adds a text that does not change the vocabulary. A word whose stem is not in it is left out.
    pub fn push_query(&mut self, text: &[Prose<'_>]) {
        let mut batch = Batch::default();
        batch.read(text);
        let stemmers = stemmers(std::slice::from_ref(&batch));
        let stems = batch.stems(|language, word| self.number(&stemmers[&language].stem(word)?));
        batch.stem(&stems);
        self.append(batch);
    }

    fn append(&mut self, batch: Batch) {
        self.sentences.append(&batch.words_of);
        self.places.extend(batch.places);
        for count in batch.sentence_counts {
            let end = self.starts[self.starts.len() - 1] + count;
            self.starts.push(end);
        }
    }

    /// The number of texts, outsiders included.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of texts that made the vocabulary.
    pub fn known(&self) -> usize {
        self.known
    }

    /// The vocabulary, in order of stem. A stem's number is its place here.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The number of a stem.
    pub fn number(&self, stem: &str) -> Option<u32> {
        self.terms.binary_search_by(|term| term.stem.as_str().cmp(stem)).ok().map(|at| at as u32)
    }

    /// Each stem's idf: ln((n + 1) / d), where d of the n known texts that have words contain it. It is never 0.
    pub fn idfs(&self) -> Vec<f64> {
        let (mut df, mut last_text) = (vec![0_u32; self.terms.len()], vec![usize::MAX; self.terms.len()]);
        for text in 0..self.known {
            for stem in self.stems(text).iter().map(|&stem| stem as usize) {
                df[stem] += u32::from(std::mem::replace(&mut last_text[stem], text) != text);
            }
        }
        let with_words = (0..self.known).filter(|&text| !self.stems(text).is_empty()).count() as f64;
        df.iter().map(|&df| ((with_words + 1.0) / f64::from(df)).ln()).collect()
    }

    /// All the stems of a text, in order.
    pub fn stems(&self, text: usize) -> &[u32] {
        self.run(self.sentences_of(text))
    }

    /// The stems of some consecutive sentences.
    pub fn run(&self, sentences: Range<usize>) -> &[u32] {
        self.sentences.joined(sentences)
    }

    /// The numbers of a text's sentences.
    pub fn sentences_of(&self, text: usize) -> Range<usize> {
        self.starts[text]..self.starts[text + 1]
    }

    /// The number of sentences in all the texts.
    pub fn sentence_count(&self) -> usize {
        self.places.len()
    }

    /// The stems of a sentence, in order.
    pub fn sentence(&self, sentence: usize) -> &[u32] {
        self.sentences.get(sentence)
    }

    /// The document that a sentence is in, and its span there.
    pub fn place(&self, sentence: usize) -> (usize, Span) {
        let [document, start, end] = self.places[sentence].map(|value| value as usize);
        (document, start..end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_of_stemmed() {
        use crate::progress::Silent;

        let mut texts = Stemmed::plain(&["The search was void. So are all searches.", "A warrant"], &Silent);
        texts.push_query(&[Prose::plain("Searching without a permit")]);
        assert_eq!([texts.stems(0), texts.stems(1), texts.stems(2)], [&[0, 1, 0][..], &[2], &[0]]);
        assert_eq!((texts.known(), texts.terms()[1].stem.as_str()), (2, "void"));
    }
}
