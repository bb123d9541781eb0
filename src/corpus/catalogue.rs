//! A summary of the whole corpus, so that a query need not read every entry.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Authority, AuthorityId, Entry};
use crate::document::Jurisdiction;
use crate::shelf::Shelf;
use crate::store::Digest;
use crate::text::Language;
use crate::util::lists::counted;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Catalogue {
    pub authorities: Shelf<Authority>,
    /// The number of authorities that have a document.
    pub held: usize,
    /// The number of documents that are acts.
    pub acts: usize,
    /// The commonest first.
    pub languages: Vec<Language>,
    /// The jurisdiction of most documents.
    pub jurisdiction: Jurisdiction,
    /// Each text's digest, sorted, with the case of the first document that has that text.
    pub case_of_text: Shelf<(Digest, AuthorityId)>,
}

impl Catalogue {
    pub fn new(entries: &[Entry], authorities: Vec<Authority>) -> Self {
        let mut languages = counted(entries.iter().map(|entry| entry.language).collect());
        languages.sort_by_key(|&(_, count)| Reverse(count));
        let jurisdictions = counted(entries.iter().map(|entry| entry.header.jurisdiction).collect());
        let mut case_of_text: Vec<_> = entries.iter().map(|entry| (entry.digest, entry.case)).collect();
        case_of_text.sort_by_key(|text| text.0);
        case_of_text.dedup_by_key(|text| text.0);
        Self {
            held: authorities.partition_point(Authority::is_held),
            authorities: authorities.into(),
            acts: entries.iter().filter(|entry| !entry.metadata.parts.is_empty()).count(),
            languages: languages.into_iter().map(|counted| counted.0).collect(),
            jurisdiction: jurisdictions.into_iter().max_by_key(|counted| counted.1).unwrap_or_default().0,
            case_of_text: case_of_text.into(),
        }
    }
}
