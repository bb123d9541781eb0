//! Says what words and provisions a result shares with the query, and where it says them.

use std::sync::Arc;

use foldhash::HashMap;

use super::question::{Precedents, Question, Subject, citing_texts, text_of};
use super::text_index::IndexedText;
use crate::corpus::indexing::{GramKey, Invoked};
use crate::document::Span;
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::Evidence;
use crate::network::why::{NAMED, naming};
use crate::text::{Language, WordKeys, for_each_token, is_provision_term, one_line, provision_in};

/// Of the query's key phrases that a result has, the first so many are compared word for word.
const COMPARED: usize = 12;
const MAX_KEY_GRAMS: usize = 400;

/// So many uses of a phrase are compared on each side.
const USES_COMPARED: usize = 3;

/// Two words with more stop words between them are no phrase.
const WIDEST_GAP: usize = 2;

/// A shorter sentence is scored as if it had this many stems, so that brevity is no advantage.
const SHORT_SENTENCE: usize = 25;

const SIEVE_BITS: u32 = 14;

fn hole(key: GramKey) -> usize {
    (key.0 >> (u64::BITS - SIEVE_BITS)) as usize
}

/// One term or two that mark the query out.
struct KeyGram {
    position: u32,
    count: u32,
    terms: Vec<u32>,
    /// As the query writes it, once that has been looked up.
    written: Option<Vec<String>>,
}

/// The words of one query, to be compared with its results.
pub(super) struct SharedWords<'q> {
    question: &'q Question<'q>,
    /// Its pairs and then its single terms, each by falling tf × idf; and the place of each among those.
    key_grams: Vec<KeyGram>,
    places: HashMap<GramKey, usize>,
    /// By [`hole`], whether any of them has it.
    sieve: Vec<bool>,
}

impl<'q> SharedWords<'q> {
    pub fn new(question: &'q Question<'q>) -> Self {
        let least_texts = if matches!(question.subject, Subject::Node(_)) { 2 } else { 1 };
        let mut counts = vec![0; question.key_count()];
        question
            .phrases
            .iter()
            .filter(|key| question.frequency(key.0) >= least_texts)
            .for_each(|key| counts[key.0 as usize] = key.1);
        let mut key_grams = Vec::new();
        for length in [2, 1] {
            let uses = question.texts.iter().flat_map(|text| text.digested.terms.all.windows(length));
            let weighed = uses.filter(|terms| !terms.iter().any(|&term| is_provision_term(term))).filter_map(|terms| {
                let position = question.position(key_of(terms))?;
                let count = Some(std::mem::take(&mut counts[position as usize])).filter(|&count| count > 0)?;
                Some((f64::from(count) * question.rarity(position), position, count, terms))
            });
            let mut weighed = Vec::from_iter(weighed);
            weighed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            let best = weighed.into_iter().take(MAX_KEY_GRAMS);
            key_grams.extend(best.map(|(_, position, count, terms)| KeyGram {
                position,
                count,
                terms: terms.into(),
                written: None,
            }));
        }
        let places: HashMap<GramKey, usize> = key_grams.iter().map(|gram| key_of(&gram.terms)).zip(0..).collect();
        let mut sieve = vec![false; 1 << SIEVE_BITS];
        places.keys().for_each(|&key| sieve[hole(key)] = true);
        Self { question, key_grams, places, sieve }
    }

    /// The provisions that both invoke, and the phrases that both say.
    pub fn reasons(&mut self, result: NodeId) -> Result<Vec<String>> {
        let texts = self.question.index.read(&self.question.index.texts_of(result))?;
        let said = self.phrases(&texts)?;
        let said = (!said.is_empty()).then(|| format!("both say “{}”", said.join("”, “")));
        let reasons = Vec::from_iter(self.provisions(&texts).into_iter().chain(said));
        if reasons.is_empty() { self.section_number(&texts).map(Vec::from_iter) } else { Ok(reasons) }
    }

    /// A number of a section or an article that both have, of whatever act.
    fn section_number(&self, texts: &[Arc<IndexedText>]) -> Result<Option<String>> {
        let is_shared =
            |&term: &u32| is_provision_term(term) && texts.iter().any(|it| it.digested.terms.all.contains(&term));
        let mut own = self.question.texts.iter();
        let Some((text, at)) = own.find_map(|it| Some((it, it.digested.terms.all.iter().position(is_shared)?))) else {
            return Ok(None);
        };
        let terms = &text.digested.terms;
        let number = provision_in(&self.question.text(text)?[terms.span(terms.sentence_of(at))], terms.all[at]);
        Ok(number.map(|number| format!("both mention {number}")))
    }

    fn provisions(&self, texts: &[Arc<IndexedText>]) -> Option<String> {
        fn invoked(texts: &[Arc<IndexedText>]) -> impl Iterator<Item = &Invoked> {
            texts.iter().flat_map(|text| &text.digested.invoked)
        }
        let mut shared: Vec<(&Invoked, u32)> = Vec::new();
        for own in invoked(&self.question.texts) {
            let mentions = |texts| invoked(texts).filter(|other| own.is(other)).map(|it| it.mentions).sum::<u32>();
            if mentions(texts) > 0 && !shared.iter().any(|known| known.0.is(own)) {
                shared.push((own, mentions(texts).min(mentions(&self.question.texts))));
            }
        }
        shared.sort_by_key(|shared| std::cmp::Reverse(shared.1));
        naming("both invoke", &Vec::from_iter(shared.iter().take(NAMED).map(|it| it.0.citation.clone())), shared.len())
    }

    /// Some phrases that stand in both, letter for letter but for capitals.
    fn phrases(&mut self, texts: &[Arc<IndexedText>]) -> Result<Vec<String>> {
        let (question, mut counts) = (self.question, vec![0; self.key_grams.len()]);
        for terms in texts.iter().map(|text| &text.digested.terms.all) {
            // Most keys are not wanted, and at random, so each is written, and overwritten unless it passes the sieve.
            let (mut keys, mut count) = (vec![GramKey(0); 2 * terms.len()], 0);
            GramKey::phrases(terms).for_each(|key| {
                keys[count] = key;
                count += usize::from(self.sieve[hole(key)]);
            });
            keys[..count].iter().filter_map(|key| self.places.get(key)).for_each(|&place| counts[place] += 1);
        }
        let weigh = |(place, gram): (usize, &KeyGram)| {
            (counts[place] > 0)
                .then(|| (place, f64::from(gram.count.min(counts[place])) * question.rarity(gram.position)))
        };
        let of_length = |length| self.key_grams.iter().enumerate().filter(move |(_, gram)| gram.terms.len() == length);
        let [pairs, words] = [2, 1].map(|length| {
            let mut shared = Vec::from_iter(of_length(length).filter_map(weigh).take(COMPARED));
            shared.sort_by(|a, b| b.1.total_cmp(&a.1));
            shared
        });
        let (mut named, mut used) = (Vec::new(), Vec::<u32>::new());
        for (place, _) in pairs.into_iter().chain(words) {
            let gram = &mut self.key_grams[place];
            if named.len() == NAMED || gram.terms.iter().any(|term| used.contains(term)) {
                continue;
            }
            let all_own = || written(&question.texts, &gram.terms, |it| question.text(it), |_| false);
            let own = gram.written.take().map_or_else(all_own, Ok)?;
            let others = written(
                texts,
                &gram.terms,
                |it| text_of(question.index.library, it),
                |it| own.first().is_none_or(|own| it.contains(own)),
            )?;
            let same = own.iter().find(|own| others.contains(own)).cloned();
            let but_for_case = || {
                own.iter().map(|own| own.to_lowercase()).find(|own| others.iter().any(|it| it.to_lowercase() == *own))
            };
            if let Some(words) = same.or_else(but_for_case) {
                named.push(words);
                used.extend(&gram.terms);
            }
            gram.written = Some(own);
        }
        Ok(named)
    }

    /// A result's sentence that has most of the query's words and phrases. For a case that is only cited, it is among
    /// those that cite it.
    pub fn passage(&self, precedents: &dyn Precedents, result: NodeId) -> Result<Option<Evidence>> {
        let (question, index) = (self.question, self.question.index);
        let is_held = index.has_text(result);
        let texts =
            if is_held { index.read(&index.texts_of(result))? } else { citing_texts(index, precedents, result)? };
        let is_own = |position: &u32| question.phrases.binary_search_by_key(position, |key| key.0).is_ok();
        let sentences = texts.iter().flat_map(|text| {
            let runs = if is_held {
                Vec::from_iter(Some(0..text.digested.terms.sentence_count()))
            } else {
                text.said_of(result)
            };
            runs.into_iter().flatten().map(move |sentence| (text, sentence))
        });
        let scored = sentences.map(|(text, sentence)| {
            let terms = text.digested.terms.run(sentence..sentence + 1);
            let shared = GramKey::phrases(terms).filter_map(|key| question.position(key)).filter(is_own);
            let sum: f64 =
                std::collections::BTreeSet::from_iter(shared).into_iter().map(|key| question.rarity(key)).sum();
            (sum / (terms.len().max(SHORT_SENTENCE) as f64).sqrt(), text, sentence)
        });
        let best = scored.filter(|scored| scored.0 > 0.0).min_by(|a, b| b.0.total_cmp(&a.0));
        Ok(best.map(|(_, text, sentence)| Evidence {
            document: text.document,
            sentence: text.digested.terms.span(sentence),
        }))
    }
}

fn key_of(terms: &[u32]) -> GramKey {
    terms.get(1).map_or_else(|| GramKey::term(terms[0]), |&second| GramKey::pair(terms[0], second))
}

/// The first few ways in which some texts write one term or two, until they `are_enough`.
fn written<'t>(
    texts: &[Arc<IndexedText>],
    terms: &[u32],
    words_of: impl Fn(&IndexedText) -> Result<crate::document::Text<'t>>,
    are_enough: impl Fn(&[String]) -> bool,
) -> Result<Vec<String>> {
    let uses = texts.iter().flat_map(|text| {
        let all = &text.digested.terms.all;
        // Without a branch, a run of terms is tested at once.
        let runs =
            all.chunks(32).enumerate().filter(|(_, run)| run.iter().fold(false, |any, &term| any | (term == terms[0])));
        let starts = runs.flat_map(|(number, run)| 32 * number..32 * number + run.len());
        let starts = starts.filter(|&start| all[start] == terms[0] && all[start..].starts_with(terms));
        starts.map(move |start| (text, text.digested.terms.sentence_of(start)))
    });
    let (mut ways, mut uses) = (Vec::new(), uses.take(USES_COMPARED));
    while !are_enough(&ways)
        && let Some((text, sentence)) = uses.next()
    {
        ways.extend(in_sentence(&words_of(text)?[text.digested.terms.span(sentence)], text.language, terms));
    }
    Ok(ways)
}

/// The stretches of a sentence that have these terms, with only stop words, spaces and hyphens between them.
fn in_sentence(sentence: &str, language: Language, terms: &[u32]) -> Vec<String> {
    let mut tokens: Vec<(Option<u32>, Span)> = Vec::new();
    WordKeys::with(language, |keys| for_each_token(sentence, |token, span| tokens.push((keys.term(token), span))));
    let stretch = |first: usize| {
        let last = match terms {
            [_, second] => (first + 1..tokens.len())
                .take(WIDEST_GAP + 1)
                .find(|&at| tokens[at].0.is_some())
                .filter(|&at| tokens[at].0 == Some(*second))?,
            _ => first,
        };
        let words = &sentence[tokens[first].1.start..tokens[last].1.end];
        words.chars().all(|c| c.is_alphabetic() || c.is_whitespace() || c == '-').then(|| one_line(words))
    };
    (0..tokens.len()).filter(|&first| tokens[first].0 == Some(terms[0])).filter_map(stretch).collect()
}
