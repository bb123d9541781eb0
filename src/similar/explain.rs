//! Says why a case was found: what it shares with the query, and where it says so.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::phrases::{Excerpts, Phrases};
use super::statutes::Provisions;
use super::{Collection, Match};
use crate::graph::NodeId;
use crate::network::why::{QueryLinks, naming};
use crate::network::{Evidence, Network};
use crate::progress::Progress;
use crate::text::{Gram, Language, Stemmer, for_each_word, is_provision};

/// The phrases that are named, out of the first `COMPARED` that a result shares with the query's key grams.
const NAMED: usize = 3;
const COMPARED: usize = 12;
const MAX_KEY_GRAMS: usize = 400;

/// Two words with more stop words between them are no phrase.
const WIDEST_GAP: usize = 2;

/// A shorter sentence is scored as if it had this many stems, so that brevity is no advantage.
const SHORT_SENTENCE: usize = 25;

/// Explains results. It describes the cases, and is the same for every method.
pub struct Explainer<'c> {
    network: &'c Network,
    collection: &'c Collection<'c>,
    documents: Option<(Arc<Phrases>, &'c Provisions)>,
    stemmers: HashMap<Language, Stemmer>,
}

/// The explanations for one query's results.
pub struct Explanations<'e> {
    explainer: &'e Explainer<'e>,
    query: NodeId,
    links: QueryLinks<'e>,
    /// The query's phrases and then its words, each by falling tf × idf.
    key_grams: Vec<KeyGram>,
}

struct KeyGram {
    gram: u32,
    count: u32,
    /// Where it first stands: the sentence, and its stems there.
    sentence: usize,
    stems: std::ops::Range<usize>,
    /// As written, once that has been looked up.
    words: Option<Option<String>>,
}

impl<'c> Explainer<'c> {
    /// For a collection that was made of `network`.
    pub fn new(network: &'c Network, collection: &'c Collection<'c>, progress: &dyn Progress) -> Self {
        let documents =
            collection.corpus().map(|_| (collection.phrases(None, progress), collection.provisions(progress)));
        let of_drafts = collection.drafts().iter().map(|draft| draft.entry.language);
        let languages: HashSet<Language> =
            collection.corpus().into_iter().flat_map(|corpus| corpus.languages()).chain(of_drafts).collect();
        let stemmers = languages.into_iter().map(|language| (language, Stemmer::new(language))).collect();
        Self { network, collection, documents, stemmers }
    }

    /// Prepares to explain the results of `query`.
    pub fn reasons(&self, query: NodeId) -> Explanations<'_> {
        let Self { network, collection, documents, .. } = self;
        let links =
            QueryLinks::new(network, collection.explained(), collection.own_node(query), collection.linked(query));
        let key_grams = documents.as_ref().map_or_else(Vec::new, |(phrases, _)| key_grams(phrases, query));
        Explanations { explainer: self, query, links, key_grams }
    }

    /// For each match of each query, its sentence that has most of the query's words and phrases. For a case that is
    /// only cited, it is among those that cite it.
    pub fn passages(&self, queries: &[NodeId], found: &[Vec<Match>], progress: &dyn Progress) -> Vec<Option<Evidence>> {
        let Some((phrases, _)) = &self.documents else { return found.iter().flatten().map(|_| None).collect() };
        let descriptions = self.collection.descriptions(None, progress);
        let source = |item| if phrases.length(item) > 0 { phrases } else { &descriptions };
        let of_query = |(&query, found): (&NodeId, &Vec<Match>)| {
            let wanted = phrases.counts_in(source(query).runs(query)).into_iter().map(|count| count.0).collect();
            let best = |result: &Match| best_sentence(phrases, source(result.node).excerpts(result.node), &wanted);
            found.iter().map(best).collect::<Vec<_>>()
        };
        queries.par_iter().zip(found).flat_map_iter(of_query).collect()
    }
}

fn best_sentence(phrases: &Phrases, excerpts: &Excerpts, wanted: &HashSet<u32>) -> Option<Evidence> {
    let score = |sentence: usize| {
        let stems = phrases.texts.sentence(sentence);
        let shared = phrases.counts_in([stems]).into_iter().filter(|count| wanted.contains(&count.0));
        shared.map(|(gram, _)| phrases.idf(gram)).sum::<f64>() / (stems.len().max(SHORT_SENTENCE) as f64).sqrt()
    };
    let scored = excerpts.iter().cloned().flatten().map(|sentence| (sentence, score(sentence)));
    let (best, _) = scored.filter(|entry| entry.1 > 0.0).min_by(|a, b| b.1.total_cmp(&a.1))?;
    let (document, sentence) = phrases.texts.place(best);
    Some(Evidence { document, sentence })
}

fn key_grams(phrases: &Phrases, query: NodeId) -> Vec<KeyGram> {
    let mut found: HashMap<Gram, KeyGram> = HashMap::default();
    for sentence in phrases.texts.sentences_of(query as usize) {
        let words = phrases.texts.sentence(sentence);
        for stems in (0..words.len()).flat_map(|at| [at..at + 1, at..at + 2]).filter(|stems| stems.end <= words.len()) {
            let first = KeyGram { gram: 0, count: 0, sentence, stems: stems.clone(), words: None };
            found.entry(Gram::of(&words[stems])).or_insert(first).count += 1;
        }
    }
    let least_texts = if (query as usize) < phrases.known() { 2 } else { 1 };
    let weighed = found.into_iter().filter_map(|(gram, key)| {
        let gram = phrases.index.number(gram).filter(|&gram| phrases.index.document_frequency(gram) >= least_texts)?;
        Some((f64::from(key.count) * phrases.idf(gram), KeyGram { gram, ..key }))
    });
    let (mut long, mut short): (Vec<_>, Vec<_>) = weighed.partition(|weighed| weighed.1.stems.len() > 1);
    for kind in [&mut long, &mut short] {
        kind.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.gram.cmp(&b.1.gram)));
        kind.truncate(MAX_KEY_GRAMS);
    }
    long.into_iter().chain(short).map(|weighed| weighed.1).collect()
}

impl Explanations<'_> {
    /// The authorities, provisions and phrases that the query shares with `result`; else a path between them.
    pub fn why(&mut self, result: NodeId) -> String {
        let mut reasons = self.links.direct(result);
        if let Some((phrases, provisions)) = &self.explainer.documents {
            let [of_query, other] = [self.query, result].map(|item| &provisions.cited[item as usize]);
            let fewer_mentions = |&(provision, count): &(NodeId, f64)| {
                Some((provision, count.min(other[other.binary_search_by_key(&provision, |cited| cited.0).ok()?].1)))
            };
            let mut shared: Vec<(NodeId, f64)> = of_query.iter().filter_map(fewer_mentions).collect();
            shared.sort_by(|a, b| b.1.total_cmp(&a.1));
            reasons.extend(naming("both invoke", shared.iter().map(|entry| provisions.network.node(entry.0).label())));
            let said = self.shared_phrases(phrases, result);
            reasons.extend((!said.is_empty()).then(|| format!("both say “{}”", said.join("”, “"))));
        }
        if reasons.is_empty() { self.links.indirect(result) } else { reasons.join(" | ") }
    }

    fn shared_phrases(&mut self, phrases: &Phrases, result: NodeId) -> Vec<String> {
        if phrases.length(result) == 0 {
            return Vec::new();
        }
        let weigh = |(place, key): (usize, &KeyGram)| {
            let count = phrases.index.count(key.gram, result).min(key.count);
            (count > 0).then(|| (place, key.stems.len(), f64::from(count) * phrases.idf(key.gram)))
        };
        let mut shared: Vec<_> = self.key_grams.iter().enumerate().filter_map(weigh).take(COMPARED).collect();
        shared.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
        let (mut named, mut used) = (Vec::new(), Vec::<u32>::new());
        for (place, ..) in shared {
            let key = &mut self.key_grams[place];
            let stems = &phrases.texts.sentence(key.sentence)[key.stems.clone()];
            if named.len() == NAMED || stems.iter().any(|stem| used.contains(stem)) {
                continue;
            }
            let look_up = || self.explainer.written(phrases, self.query, key.sentence, stems);
            if let Some(words) = key.words.get_or_insert_with(look_up) {
                named.push(words.clone());
                used.extend(stems);
            }
        }
        named
    }
}

impl Explainer<'_> {
    /// The words of a sentence that have these consecutive stems, with the stop words between them.
    fn written(&self, phrases: &Phrases, item: NodeId, sentence: usize, stems: &[u32]) -> Option<String> {
        let term = |stem: &u32| &phrases.texts.terms()[*stem as usize].stem;
        if stems.iter().map(term).any(|term| is_provision(term)) {
            return (stems.len() == 1).then(|| term(&stems[0]).clone());
        }
        let (document, span) = phrases.texts.place(sentence);
        let (text, language) = match self.collection.draft(item) {
            Some(draft) => (draft.text.as_str().into(), draft.entry.language),
            None => {
                self.collection.corpus().map(|corpus| (corpus.text(document), corpus.entries()[document].language))?
            }
        };
        let mut words = Vec::new();
        for_each_word(&text, span, &[], |word| words.push(word.to_owned()));
        let stem = |place: usize| self.stemmers[&language].stem(&words[place]);
        let is = |place: usize, number: u32| {
            let wanted = term(&number);
            (language != Language::ENGLISH || words[place].as_bytes()[0] == wanted.as_bytes()[0])
                && stem(place).as_ref() == Some(wanted)
        };
        (0..words.len()).filter(|&first| is(first, stems[0])).find_map(|first| {
            let Some(&second) = stems.get(1) else { return Some(words[first].clone()) };
            let last = (first + 1..words.len()).take(WIDEST_GAP + 1).find(|&place| stem(place).is_some())?;
            is(last, second).then(|| words[first..=last].join(" "))
        })
    }
}
