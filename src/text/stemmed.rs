//! Texts as sequences of numbered stems: what every count and every model of text starts from.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::batch::{Batch, LanguageWord, SentencePlace};
use super::term_rules::{TermRules, TermStemmer};
use super::{Language, Prose, phrases};
use crate::document::Span;
use crate::error::Result;
use crate::progress::Progress;
use crate::util::lists::Lists;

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

fn stemmers<'r>(batches: &[Batch], rules: &'r TermRules) -> BTreeMap<Language, TermStemmer<'r>> {
    let mut stemmers = BTreeMap::new();
    for &language in batches.iter().flat_map(|batch| batch.numbers.keys()) {
        stemmers.entry(language).or_insert_with(|| rules.stemmer(language));
    }
    stemmers
}

/// The terms in order, and the term of each word that is not a stop word.
fn vocabulary<'b>(
    batches: &'b [Batch],
    stemmers: &BTreeMap<Language, TermStemmer<'_>>,
) -> (Vec<Term>, HashMap<LanguageWord<'b>, u32>) {
    let mut uses: HashMap<LanguageWord<'_>, usize> = HashMap::default();
    for batch in batches {
        batch.words().for_each(|(word, number)| *uses.entry(word).or_default() += batch.uses[number]);
    }
    uses.retain(|_, uses| *uses > 0);
    let stemmed =
        uses.par_iter().filter_map(|(&word, &uses)| Some((stemmers[&word.0].term(word.1)?, Reverse(uses), word)));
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
        Self::by_rules(&TermRules::default(), count, text, progress)
    }

    /// As [`new`](Self::new), with other rules for what a term is.
    pub(crate) fn by_rules<'t>(
        rules: &TermRules,
        count: usize,
        text: impl Fn(usize) -> Result<Vec<Prose<'t>>> + Sync,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Self::read(rules, count, &text, progress)
    }

    /// It is not generic, so that it is compiled once.
    fn read<'t>(
        rules: &TermRules,
        count: usize,
        text: &(dyn Fn(usize) -> Result<Vec<Prose<'t>>> + Sync),
        progress: &dyn Progress,
    ) -> Result<Self> {
        progress.start("Reading sentences", count as u64);
        let read = |mut batch: Batch, number| {
            batch.read(&if progress.is_cancelled() { Vec::new() } else { text(number)? }, rules);
            progress.advance(1);
            Ok(batch)
        };
        let mut batches: Vec<Batch> =
            (0..count).into_par_iter().try_fold(Batch::default, read).collect::<Result<_>>()?;
        let stemmers = stemmers(&batches, rules);
        if rules.needs_usages() {
            phrases::join(&mut batches, rules, &stemmers);
        }
        let (terms, stem_of) = vocabulary(&batches, &stemmers);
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
        let (mut batch, rules) = (Batch::default(), TermRules::default());
        batch.read(text, &rules);
        let stemmers = stemmers(std::slice::from_ref(&batch), &rules);
        let stems = batch.stems(|language, word| self.number(&stemmers[&language].term(word)?));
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
