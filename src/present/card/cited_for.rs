//! What a case is cited for: the propositions that most citing cases share, and the passages that most quote.

use std::collections::BTreeSet;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::cite::{Form, Voice, quotations};
use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::{CaseMention, CitationEvidence, Evidence, Network};
use crate::text::{Stemmer, Verbatim, for_each_token, for_each_word};
use crate::util::words::counted;
use crate::write::{CardEntry, Relation};

/// The entries of each kind.
const SHOWN: usize = 3;

/// So many citing cases are read, the latest, and of each so many mentions.
const MAX_CITING: usize = 300;
const MENTIONS_A_CASE: usize = 3;

/// Two sentences make one point if the cosine of their stems, weighted by rarity among all of them, is this much.
const ALIKE: f64 = 0.25;

/// A sentence that makes a point has so many stems.
const STEMS: std::ops::RangeInclusive<usize> = 5..=60;

/// Two quotations are of one passage if they share so many words in a row.
const SHARED_WORDS: usize = 5;

/// Some words of a citing case.
struct Passage {
    citing: NodeId,
    evidence: Evidence,
    voice: Voice,
    /// Its stems, or the runs of its words.
    keys: BTreeSet<String>,
}

pub(super) fn entries(
    corpus: &Corpus,
    network: &Network,
    evidence: &CitationEvidence<'_>,
    case: NodeId,
) -> Result<Vec<CardEntry>> {
    let id = |node: NodeId| network.node(node).id.as_str();
    let layers = network.layers.layers().iter();
    let mut citing =
        Vec::from_iter(BTreeSet::from_iter(layers.flat_map(|it| it.graph.incoming().neighbours(case)).copied()));
    citing.sort_by_key(|&node| std::cmp::Reverse(network.node(node).date));
    let read = |&citing: &NodeId| passages(corpus, citing, evidence.all(id(citing), id(case))?);
    let (points, quotes): (Vec<_>, Vec<_>) = citing.par_iter().take(MAX_CITING).map(read).collect::<Result<_>>()?;
    let [points, quotes] = [points, quotes].map(|all| Vec::from_iter(all.into_iter().flatten()));
    let entry = |relation, passage: &Passage, count: usize| {
        let ([sentence, place], document) =
            (passage.evidence.quoted(corpus)?, &corpus.entries()[passage.evidence.document]);
        let label = network.node(passage.citing).label_with_year();
        let entry = CardEntry::new(relation, id(passage.citing), label, &counted(count, "case"));
        Ok(CardEntry {
            opinion: passage.voice.as_str(),
            document: document.metadata.id.clone(),
            sentence,
            place,
            ..entry
        })
    };
    let likeness = cosines(&points);
    let made = leading(&points, |a, b| Some(likeness(a, b)).filter(|&cosine| cosine >= ALIKE));
    let mut entries: Vec<_> =
        made.into_iter().map(|(it, count)| entry(Relation::CitedFor, it, count)).collect::<Result<_>>()?;
    let own = corpus.authority(id(case)).map_or(&[][..], |case| &corpus.authorities()[case as usize].texts);
    let searched = |copies: &Vec<usize>| {
        Ok((copies[0], Verbatim::new(&corpus.text(copies[0])?, &corpus.mentions(copies[0])?.spans())))
    };
    let own: Vec<_> = own.iter().filter(|_| !quotes.is_empty()).map(searched).collect::<Result<_>>()?;
    // Where the case is held, only what it really says counts, and in its own words.
    let mut real = Vec::new();
    for quote in quotes {
        let words = &corpus.text(quote.evidence.document)?[quote.evidence.sentence.clone()];
        let found = own.iter().find_map(|(document, text)| {
            Some(Evidence { document: *document, sentence: text.find(words).first()?.clone() })
        });
        real.extend((own.is_empty() || found.is_some()).then_some((quote, found)));
    }
    let (quotes, found): (Vec<_>, Vec<_>) = real.into_iter().unzip();
    let share =
        |a: usize, b: usize| quotes[a].keys.intersection(&quotes[b].keys).count() as f64 / quotes[a].keys.len() as f64;
    for (quote, count) in leading(&quotes, |a, b| Some(share(a, b)).filter(|&share| share > 0.0)) {
        let place = quotes.iter().position(|other| std::ptr::eq(other, quote)).and_then(|it| found[it].clone());
        let own =
            place.map(|evidence| Passage { citing: case, evidence, voice: Voice::Majority, keys: BTreeSet::new() });
        entries.push(CardEntry { opinion: "", ..entry(Relation::Quoted, own.as_ref().unwrap_or(quote), count)? });
    }
    Ok(entries)
}

/// The sentences in which a case cites another, and its quotations of that.
fn passages(corpus: &Corpus, citing: NodeId, mentions: &[CaseMention<'_>]) -> Result<(Vec<Passage>, Vec<Passage>)> {
    let (mut points, mut quotes) = (Vec::new(), Vec::new());
    for mentions in mentions.chunk_by(|a, b| a.document == b.document) {
        let document = mentions[0].document;
        let (text, all) = (corpus.text(document)?, corpus.mentions(document)?);
        let (stemmer, spans) = (Stemmer::new(corpus.entries()[document].language), all.spans());
        let of_judges = mentions
            .iter()
            .filter(|it| it.reading.voice != Voice::Reporter && all.list[it.position].form != Form::History);
        for mention in of_judges.take(MENTIONS_A_CASE) {
            let (evidence, mut keys) = (mention.evidence(corpus)?, BTreeSet::new());
            for_each_word(&text, evidence.sentence.clone(), &spans, |word| keys.extend(stemmer.stem(word)));
            points.extend(STEMS.contains(&keys.len()).then_some(Passage {
                citing,
                evidence,
                voice: mention.reading.voice,
                keys,
            }));
        }
        for quotation in quotations(&text, &all.list) {
            let Some(mention) = mentions.iter().find(|it| quotation.mentions.contains(&it.position)) else { continue };
            let mut words = Vec::new();
            for_each_token(&text[quotation.span.clone()], |word, _| words.push(word.to_owned()));
            let keys = BTreeSet::from_iter(words.windows(SHARED_WORDS).map(|run| run.join(" ")));
            let evidence = Evidence { document, sentence: quotation.span };
            quotes.extend((!keys.is_empty()).then_some(Passage {
                citing,
                evidence,
                voice: mention.reading.voice,
                keys,
            }));
        }
    }
    Ok((points, quotes))
}

fn cosines(passages: &[Passage]) -> impl Fn(usize, usize) -> f64 + Sync {
    let mut counts: HashMap<&str, f64> = HashMap::default();
    passages.iter().flat_map(|it| &it.keys).for_each(|key| *counts.entry(key).or_default() += 1.0);
    // The words of the commonest point are in many of these sentences, so rarity counts for little.
    let square = move |key: &String| (1.0 + passages.len() as f64 / counts[&**key]).ln().sqrt();
    let lengths = Vec::from_iter(passages.iter().map(|it| it.keys.iter().map(&square).sum::<f64>().sqrt()));
    move |a, b| passages[a].keys.intersection(&passages[b].keys).map(&square).sum::<f64>() / (lengths[a] * lengths[b])
}

/// The passages that those of most citing cases are like, each with the number of those cases, which is at least two.
fn leading(passages: &[Passage], likeness: impl Fn(usize, usize) -> Option<f64> + Sync) -> Vec<(&Passage, usize)> {
    let like = |a: usize| Vec::from_iter((0..passages.len()).filter_map(|b| Some((b, likeness(a, b)?))));
    let like: Vec<_> = (0..passages.len()).into_par_iter().map(like).collect();
    let (mut is_used, mut found) = (vec![false; passages.len()], Vec::new());
    while found.len() < SHOWN {
        let support = |a: usize| {
            let others = || like[a].iter().filter(|other| !is_used[other.0]);
            let cases = BTreeSet::from_iter(others().map(|other| passages[other.0].citing)).len();
            (a, cases, others().map(|other| other.1).sum::<f64>())
        };
        let open = (0..passages.len()).filter(|&a| !is_used[a]).map(support).filter(|it| it.1 > 1);
        let Some((best, cases, _)) = open.min_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2))) else { break };
        like[best].iter().for_each(|other| is_used[other.0] = true);
        found.push((&passages[best], cases));
    }
    found
}
