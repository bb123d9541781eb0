//! A corpus file's documents and cases as a [`Corpus`], which numbers them in order of id.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::StoredCorpus;
use super::records::{Cites, Outline};
use crate::corpus::{Authority, AuthorityId, Cite, Corpus, DocumentId, Entry, Library, Mentions, Target};
use crate::error::Result;
use crate::read::natural_order;

/// The numbers that the documents and cases of a [`Corpus`] have in its file.
#[derive(Debug)]
pub(crate) struct Numbering {
    pub stored: Arc<StoredCorpus>,
    documents: Vec<u32>,
    cases: Vec<AuthorityId>,
    /// By a case's number in the file, one more than its position, or 0.
    positions: Vec<AuthorityId>,
}

impl StoredCorpus {
    /// All of it.
    pub fn load(self: &Arc<Self>) -> Result<Corpus> {
        let entries = self.store.scan(|number, outline: Outline| Ok((number, outline.entry)))?;
        Ok(self.numbered(self.all_cases(|number, case| (number, case))?, entries, self.cache.clone()))
    }

    /// Only some distinct cases. A mention of any other leads nowhere.
    pub fn load_only(self: &Arc<Self>, cases: &[AuthorityId]) -> Result<Corpus> {
        let cases: Vec<_> = cases.par_iter().map(|&it| Ok((it, self.case(it)?.into_owned()))).collect::<Result<_>>()?;
        let documents = cases.par_iter().flat_map_iter(|case| case.1.texts.iter().flatten().map(|&it| it as u32));
        let entries = documents.map(|it| Ok((it, self.store.get::<Outline>(it)?.entry))).collect::<Result<_>>()?;
        Ok(self.numbered(cases, entries, Default::default()))
    }

    fn numbered(
        self: &Arc<Self>,
        mut cases: Vec<(AuthorityId, Authority)>,
        mut entries: Vec<(u32, Entry)>,
        cache: crate::store::Cache,
    ) -> Corpus {
        cases.par_sort_unstable_by(|a, b| a.1.order(&b.1));
        entries.par_sort_unstable_by(|a, b| natural_order(&a.1.metadata.id, &b.1.metadata.id));
        let (numbers, documents) =
            (Vec::from_iter(cases.iter().map(|it| it.0)), Vec::from_iter(entries.iter().map(|it| it.0)));
        // In place, so that they are never in memory twice.
        let mut cases: Vec<Authority> = cases.into_iter().map(|case| case.1).collect();
        let mut entries: Vec<Entry> = entries.into_iter().map(|entry| entry.1).collect();
        let position: HashMap<u32, DocumentId> = documents.iter().copied().zip(0..).collect();
        let mut positions = vec![0; self.case_limit()];
        for ((place, case), &number) in (0..).zip(&mut cases).zip(&numbers) {
            positions[number as usize] = place + 1;
            for document in case.texts.iter_mut().flatten() {
                *document = position[&(*document as u32)];
                entries[*document].case = place;
            }
        }
        let numbering = Numbering { stored: self.clone(), documents, cases: numbers, positions };
        Corpus::assembled(entries, cases, self.texts.clone(), self.lexicon.clone(), Some(numbering), cache)
    }
}

impl Numbering {
    /// The position of the case that has this number in the file.
    pub fn position(&self, case: AuthorityId) -> Option<AuthorityId> {
        self.positions[case as usize].checked_sub(1)
    }

    pub(in crate::corpus) fn mentions(&self, document: DocumentId) -> Result<Mentions> {
        let mut mentions = self.stored.findings(self.documents[document])?.0;
        for target in &mut mentions.targets {
            if let Target::Case(case) = *target {
                *target = self.position(case).map_or(Target::Unknown, Target::Case);
            }
        }
        mentions.links = mentions.links.iter().filter_map(|&case| self.position(case)).collect();
        mentions.links.sort_unstable();
        Ok(mentions)
    }

    pub(in crate::corpus) fn cites(&self, case: usize) -> Result<Vec<Cite>> {
        let all = self.stored.store.find::<Cites>(self.cases[case])?.unwrap_or_default().all;
        Ok(all.into_iter().filter_map(|cite| Some(Cite { case: self.position(cite.case)?, ..cite })).collect())
    }
}
