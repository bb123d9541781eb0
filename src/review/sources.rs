//! The cases that a draft is checked against, by their citations.

use foldhash::HashMap;

use crate::cite::Citation;
use crate::corpus::{Authority, AuthorityId, Corpus};
use crate::network::{CitationEvidence, Network};
use crate::util::words::counted;

pub(crate) struct Sources<'s> {
    pub(super) corpus: &'s Corpus,
    /// Its citations. A case's node has the case's number.
    pub(super) network: &'s Network,
    pub(super) evidence: CitationEvidence<'s>,
    by_volume: HashMap<&'s str, Vec<(&'s Citation, AuthorityId)>>,
}

impl<'s> Sources<'s> {
    pub fn new(corpus: &'s Corpus, network: &'s Network) -> Self {
        let mut by_volume: HashMap<_, Vec<_>> = HashMap::default();
        for (number, case) in (0..).zip(corpus.authorities()) {
            case.citations.iter().for_each(|it| by_volume.entry(it.volume()).or_default().push((it, number)));
        }
        Self { corpus, network, evidence: CitationEvidence::new(corpus), by_volume }
    }

    pub(super) fn case(&self, case: AuthorityId) -> &'s Authority {
        &self.corpus.authorities()[case as usize]
    }

    /// The citations in the same volume, each with its case.
    pub(super) fn in_volume(&self, citation: &Citation) -> &[(&'s Citation, AuthorityId)] {
        self.by_volume.get(citation.volume()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn citing(&self, case: AuthorityId) -> Vec<AuthorityId> {
        let all = self.network.layers.layers().iter().flat_map(|layer| layer.graph.incoming().neighbours(case));
        Vec::from_iter(std::collections::BTreeSet::from_iter(all.copied()))
    }

    /// "Mapp v. Ohio, 367 U.S. 643 (1961)"
    pub(super) fn name(&self, case: AuthorityId) -> String {
        let Authority { id, name, citations, date, .. } = self.case(case);
        let parts = Vec::from_iter(name.as_deref().into_iter().chain(citations.first().map(Citation::as_str)));
        let name = if parts.is_empty() { id.clone() } else { parts.join(", ") };
        date.map_or(name.clone(), |date| format!("{name} ({})", date.year()))
    }

    /// The same, and whose word that is if the sources lack its text.
    pub(super) fn as_cited(&self, case: AuthorityId) -> String {
        match self.case(case).is_held() {
            true => self.name(case),
            false => format!("{}, as cited in {}", self.name(case), counted(self.citing(case).len(), "case")),
        }
    }
}
