//! Groups documents into cases.

use std::sync::Arc;

use foldhash::HashMap;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::{Authority, AuthorityId, DocumentId, Entry, copies};
use crate::cite::{Citation, Court, Header};
use crate::document::CleanText;
use crate::error::Result;
use crate::store::Digest;

/// A page of orders lists a few dozen decisions at most; the limit keeps the comparisons from being quadratic.
const MAX_ON_A_PAGE: usize = 100;

/// A document of fewer bytes than this leaves room on its page for another decision.
const LONGEST_ORDER: usize = 2500;

/// The cases, in order of id. Sets each entry's `case`.
///
/// Documents are one case if their publisher says so, if a citation and the parties agree, or if they are the same
/// text under the same header. `known` may say which of a case's documents are copies, so that they need not be read.
pub(super) fn group(
    entries: &mut [Entry],
    text: impl Fn(Digest) -> Result<Arc<CleanText>> + Sync,
    known: impl Fn(&[DocumentId]) -> Option<Vec<Vec<DocumentId>>> + Sync,
) -> Result<Vec<Authority>> {
    let mut sets = UnionFind::<usize>::new(entries.len());
    let mut by_decision: HashMap<&str, DocumentId> = HashMap::default();
    let mut by_text: HashMap<(Digest, &Option<String>, &[Citation]), DocumentId> = HashMap::default();
    let mut by_citation: HashMap<&Citation, Vec<DocumentId>> = HashMap::default();
    for (document, Entry { metadata, header, digest, .. }) in entries.iter().enumerate() {
        if let Some(decision) = &metadata.decision {
            sets.union(document, *by_decision.entry(decision).or_insert(document));
        }
        // Many orders read "Petition denied." and no more: without a header, nothing says that two are one.
        if header.name.is_some() || !header.citations.is_empty() {
            sets.union(document, *by_text.entry((*digest, &header.name, &header.citations)).or_insert(document));
        }
        for citation in header.citations.iter().filter(|citation| !citation.is_blank()) {
            let on_page = by_citation.entry(citation).or_default();
            if let Some(&same) = on_page.iter().find(|&&other| are_one_case(citation, header, &entries[other].header)) {
                sets.union(document, same);
            } else if on_page.len() < MAX_ON_A_PAGE {
                on_page.push(document);
            }
        }
    }
    let mut case_of_set: HashMap<usize, usize> = HashMap::default();
    let mut members: Vec<Vec<DocumentId>> = Vec::new();
    for (document, set) in sets.into_labeling().into_iter().enumerate() {
        let case = *case_of_set.entry(set).or_insert(members.len());
        members.resize(members.len().max(case + 1), Vec::new());
        members[case].push(document);
        entries[document].case = case as AuthorityId;
    }
    let entries = &*entries;
    let body =
        |document: DocumentId| Ok(copies::runs(&text(entries[document].digest)?[entries[document].header.end..]));
    let length = |document: DocumentId| entries[document].length - entries[document].header.end;
    let case = |documents: Vec<DocumentId>| {
        let texts = known(&documents).map_or_else(|| copies::group(documents.clone(), length, body), Ok);
        texts.map(|texts| describe(&documents, texts, entries))
    };
    members.into_par_iter().map(case).collect()
}

/// Whether two headers that share a citation are of one decision. The number of a case covers several: a chamber's
/// judgment and the Grand Chamber's.
fn are_one_case(shared: &Citation, a: &Header, b: &Header) -> bool {
    let is_of_another_day = a.date.zip(b.date).is_some_and(|(a, b)| a.is_day() && b.is_day() && a != b);
    a.parties.agrees_with(&b.parties) && !(shared.is_docket() && is_of_another_day)
}

fn describe(documents: &[DocumentId], texts: Vec<Vec<DocumentId>>, entries: &[Entry]) -> Authority {
    let headers = || documents.iter().map(|&document| &entries[document].header);
    let mut citations: Vec<Citation> = Vec::new();
    for citation in headers().flat_map(|header| &header.citations) {
        if !citations.contains(citation) {
            citations.push(citation.clone());
        }
    }
    citations.sort_by_key(Citation::precedence);
    let named = headers().find(|header| header.name.is_some());
    Authority {
        id: entries[documents[0]].metadata.id.clone(),
        name: named.and_then(|header| header.name.clone()),
        date: headers().filter_map(|header| header.date).min_by_key(|date| !date.is_day()),
        years: None,
        court: headers().find_map(|header| header.court.clone()),
        decided_by: headers().map(Header::decided_by).fold(Court::default(), Court::and),
        is_uncited: citations.is_empty(),
        day: None,
        first_cited: None,
        citations,
        parties: named.map(|header| header.parties.clone()),
        is_order: texts.iter().all(|copies| entries[copies[0]].length < LONGEST_ORDER),
        texts,
    }
}
