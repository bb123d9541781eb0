//! The cases that match a query, and how well.

use std::borrow::Cow;

use rayon::prelude::*;

use super::hits::Sought;
use super::query::{Pattern, Query, Reach};
use crate::corpus::{AuthorityId, Corpus, DocumentId, Library, StoredCorpus};
use crate::error::Result;
use crate::index::{Found, Posting, postings};
use crate::progress::Progress;
use crate::store::IndexKind;
use crate::text::{paragraphs, sentences};

/// The usual values of BM25: k1 saturates the number of hits, and b normalises for length.
const K1: f64 = 1.2;
const B: f64 = 0.75;

/// Where the words are.
#[derive(Clone, Copy)]
pub(crate) enum Searchable<'s> {
    /// In the texts, which are read through. One question never repays making an index.
    Texts(&'s Corpus),
    Index(&'s StoredCorpus),
}

impl<'s> Searchable<'s> {
    /// What the numbers of the results refer to.
    pub fn library(self) -> &'s dyn Library {
        match self {
            Self::Texts(corpus) => corpus,
            Self::Index(stored) => stored,
        }
    }
}

/// A case that matches. Its separate opinions count together, and of copies of a text only one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Matched {
    pub case: AuthorityId,
    /// BM25, with each word, phrase or nearness as a term.
    pub score: f64,
    pub hits: u32,
    /// The first of its texts that has most hits.
    pub document: DocumentId,
}

/// One text of a held case.
#[derive(Clone, Copy)]
struct CaseText {
    case: AuthorityId,
    place: usize,
    document: DocumentId,
    tokens: u32,
}

/// In no particular order.
pub(crate) fn matching(query: &Query, source: Searchable<'_>, progress: &dyn Progress) -> Result<Vec<Matched>> {
    let sought = Sought::new(query, &source.library().totals().languages());
    let (texts, hits) = match source {
        Searchable::Texts(corpus) => scanned(query, &sought, corpus, progress)?,
        Searchable::Index(stored) => looked_up(query, &sought, stored)?,
    };
    progress.check()?;
    Ok(ranked(query, &texts, hits, source.library().totals().held()))
}

/// For each pattern and each text that has it: the position of the text, that of the pattern, and its hits there.
type Hits = Vec<(u32, u32, u32)>;

fn scanned(query: &Query, sought: &Sought, corpus: &Corpus, progress: &dyn Progress) -> Result<(Vec<CaseText>, Hits)> {
    let of_case = |(case, authority): (AuthorityId, &crate::corpus::Authority)| {
        let text =
            move |(place, copies): (usize, &Vec<DocumentId>)| CaseText { case, place, document: copies[0], tokens: 0 };
        Vec::from_iter(authority.texts.iter().enumerate().map(text))
    };
    let mut texts: Vec<CaseText> = (0..).zip(corpus.held()).flat_map(of_case).collect();
    progress.start("Searching", texts.len() as u64);
    let scan = |(position, CaseText { document, tokens, .. }): (usize, &mut CaseText)| {
        progress.check()?;
        progress.advance(1);
        let (text, spans) = (corpus.text(*document)?, corpus.mentions_in(*document)?.spans());
        let sentences = if query.has_reach(Reach::Sentence) { sentences(&text, &spans) } else { Vec::new() };
        let paragraphs = if query.has_reach(Reach::Paragraph) { paragraphs(&text, &spans) } else { Vec::new() };
        let (positions, all) = sought.scan(&text, corpus.entries()[*document].language, [&sentences, &paragraphs]);
        *tokens = all.len() as u32;
        let hits = (0..)
            .zip(&query.patterns)
            .map(|(at, pattern)| (position as u32, at, pattern.hits(&positions).len() as u32));
        Ok(Vec::from_iter(hits.filter(|hits| hits.2 > 0)))
    };
    let hits: Vec<Hits> = texts.par_iter_mut().enumerate().map(scan).collect::<Result<_>>()?;
    Ok((texts, hits.concat()))
}

fn looked_up(query: &Query, sought: &Sought, stored: &StoredCorpus) -> Result<(Vec<CaseText>, Hits)> {
    let index = stored.index(IndexKind::Words)?;
    let found: Vec<Found<'_>> =
        sought.keys.iter().map(|(keys, mask)| Found::new(&index, keys, *mask)).collect::<Result<_>>()?;
    let (mut texts, mut position_of, mut hits) = (Vec::new(), Vec::new(), Hits::new());
    for (document, info) in stored.text_infos()?.iter().enumerate() {
        let text = info.case.zip(info.place).map(|(case, place)| CaseText {
            case,
            place: place.into(),
            document,
            tokens: info.tokens,
        });
        position_of.push(text.map(|_| texts.len() as u32));
        texts.extend(text);
    }
    // A pattern at a time, so that only its own lists are in memory.
    for (at, pattern) in (0..).zip(&query.patterns) {
        let mut needed = Vec::new();
        pattern.needs(found.len(), &mut needed);
        let read = |(word, found): (usize, &'_ Found<'_>)| -> Result<Vec<Vec<u8>>> {
            let keys = if needed.contains(&word) { 0..found.sizes.len() } else { 0..0 };
            keys.flat_map(|key| found.lists(key)).map(|list| list.map(Cow::into_owned)).collect()
        };
        let lists: Vec<Vec<Vec<u8>>> = found.par_iter().enumerate().map(read).collect::<Result<_>>()?;
        let mut decoded: Vec<Vec<Posting<'_>>> =
            lists.par_iter().map(|lists| lists.iter().flat_map(|it| postings(it)).collect()).collect();
        decoded.par_iter_mut().for_each(|postings| postings.sort_by_key(|posting| posting.number));
        let found = counted(pattern, &decoded).into_iter();
        hits.extend(found.filter_map(|(document, count)| Some((position_of[document as usize]?, at, count))));
    }
    Ok((texts, hits))
}

/// The documents that have a pattern, each with its hits. `lists` has the postings of all that it needs.
fn counted(pattern: &Pattern, lists: &[Vec<Posting<'_>>]) -> Vec<(u32, u32)> {
    if let Pattern::Phrase(words) = pattern
        && let [word] = words[..]
    {
        let forms = lists[word].chunk_by(|a, b| a.number == b.number);
        return forms.map(|forms| (forms[0].number, forms.iter().map(|form| form.count).sum())).collect();
    }
    let in_chunk = |documents: &[u32]| {
        let first = |list: &Vec<Posting<'_>>| list.partition_point(|posting| posting.number < documents[0]);
        let (mut next, mut positions) = (Vec::from_iter(lists.iter().map(first)), vec![Vec::new(); lists.len()]);
        let in_document = |&document: &u32| {
            for ((list, next), positions) in lists.iter().zip(&mut next).zip(&mut positions) {
                *next += list[*next..].iter().take_while(|posting| posting.number < document).count();
                positions.clear();
                positions
                    .extend(list[*next..].iter().take_while(|it| it.number == document).flat_map(Posting::positions));
                positions.sort_unstable();
            }
            Some((document, pattern.hits(&positions).len() as u32)).filter(|found| found.1 > 0)
        };
        Vec::from_iter(documents.iter().filter_map(in_document))
    };
    candidates(pattern, lists).par_chunks(512).flat_map_iter(in_chunk).collect()
}

/// In order, the documents that have the words which a pattern needs.
fn candidates(pattern: &Pattern, lists: &[Vec<Posting<'_>>]) -> Vec<u32> {
    let both = |mut all: Vec<u32>, other: Vec<u32>| {
        let mut other = other.into_iter().peekable();
        all.retain(|document| {
            while other.next_if(|it| it < document).is_some() {}
            other.peek() == Some(document)
        });
        all
    };
    let mut documents = match pattern {
        Pattern::Phrase(words) => {
            words.iter().map(|&word| lists[word].iter().map(|it| it.number).collect()).reduce(both).unwrap_or_default()
        }
        Pattern::Any(patterns) => patterns.iter().flat_map(|pattern| candidates(pattern, lists)).collect(),
        Pattern::Near(sides, _) => both(candidates(&sides[0], lists), candidates(&sides[1], lists)),
    };
    documents.sort();
    documents.dedup();
    documents
}

fn ranked(query: &Query, texts: &[CaseText], mut hits: Hits, held: usize) -> Vec<Matched> {
    let mut lengths = vec![0; texts.iter().map(|text| text.case as usize + 1).max().unwrap_or(0)];
    texts.iter().for_each(|text| lengths[text.case as usize] += text.tokens);
    let mean_length = texts.iter().map(|text| u64::from(text.tokens)).sum::<u64>().max(1) as f64 / held.max(1) as f64;
    let text = |hits: &(u32, u32, u32)| texts[hits.0 as usize];
    hits.par_sort_by_cached_key(|hits| (text(hits).case, text(hits).place));
    let (wanted, mut counts, mut holders) =
        (query.wanted(), vec![0; query.patterns.len()], vec![0_u32; query.patterns.len()]);
    let count = |of_case: &[(u32, u32, u32)], counts: &mut Vec<u32>| {
        counts.fill(0);
        of_case.iter().for_each(|&(_, pattern, hits)| counts[pattern as usize] += hits);
    };
    let cases = || hits.chunk_by(|a, b| text(a).case == text(b).case);
    for of_case in cases() {
        count(of_case, &mut counts);
        holders.iter_mut().zip(&counts).for_each(|(holders, &hits)| *holders += u32::from(hits > 0));
    }
    let rarity = |(&holders, &is_wanted): (&u32, &bool)| {
        if is_wanted { ((held as f64 + 1.0) / (f64::from(holders) + 0.5)).ln() } else { 0.0 }
    };
    let rarities = Vec::from_iter(holders.iter().zip(&wanted).map(rarity));
    let sum = |hits: &[(u32, u32, u32)]| hits.iter().filter(|it| wanted[it.1 as usize]).map(|it| it.2).sum::<u32>();
    let matched = |of_case: &[(u32, u32, u32)]| {
        count(of_case, &mut counts);
        let fullest = of_case.chunk_by(|a, b| a.0 == b.0).min_by_key(|hits| std::cmp::Reverse(sum(hits)))?;
        let CaseText { case, document, .. } = Some(text(&fullest[0])).filter(|_| query.root.holds(&counts))?;
        let halfway = K1 * (1.0 - B + B * f64::from(lengths[case as usize]) / mean_length);
        let terms =
            counts.iter().zip(&rarities).map(|(&hits, rarity)| rarity * (K1 + 1.0) / (1.0 + halfway / f64::from(hits)));
        Some(Matched { case, score: terms.sum(), hits: sum(of_case), document })
    };
    cases().filter_map(matched).collect()
}
