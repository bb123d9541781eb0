//! The cases that a network is made of: by their dates, their words and their attributes.

use foldhash::HashSet;

use super::NetworkOptions;
use crate::corpus::{Corpus, DocumentId};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::input::{Content, Input};
use crate::network::attributes::NodeAttributes;
use crate::network::condition::all_hold;
use crate::network::{self, Network, Node, Subject};
use crate::progress::Progress;
use crate::util::words::counted;

#[derive(Clone, Copy)]
pub(in crate::network) struct CaseChoice<'a> {
    pub input: &'a Input,
    pub options: &'a NetworkOptions,
    pub progress: &'a dyn Progress,
}

impl CaseChoice<'_> {
    /// The citations among the chosen cases.
    pub(super) fn citations(self, needs_labels: bool) -> Result<Network> {
        let (network, is_kept) = self.before_conditions(needs_labels)?;
        Ok(if self.options.conditions.is_empty() { network } else { network.filter(is_kept) })
    }

    /// The citations without the cut of `where`, and whether that keeps a node.
    pub(super) fn before_conditions(self, needs_labels: bool) -> Result<(Network, impl Fn(&Node) -> bool + use<>)> {
        let all = self.all_citations(needs_labels)?;
        let is_kept = self.test_of_conditions(&all)?;
        Ok((self.of_citing(all)?, is_kept))
    }

    /// The chosen cases, with the provisions that they cite.
    pub(super) fn statutes(self, job: &str) -> Result<Network> {
        let mut network = network::statutes(self.input.corpus_for(job)?, self.progress)?;
        self.annotate(&mut network);
        if !self.options.conditions.is_empty() {
            network = network.of_held(self.test_of_conditions(&self.all_citations(false)?)?);
        }
        self.of_citing(network)
    }

    /// One copy of each text of the chosen cases, unless all are chosen.
    pub fn documents(self, corpus: &Corpus) -> Result<Option<Vec<DocumentId>>> {
        let NetworkOptions { conditions, matching, citing_since, .. } = self.options;
        if conditions.is_empty() && matching.is_none() && citing_since.is_none() {
            return Ok(None);
        }
        let network = self.citations(false)?;
        let cases = network.nodes.iter().filter(|node| self.is_recent(node)).filter_map(|it| corpus.authority(&it.id));
        Ok(Some(cases.flat_map(|case| &corpus.authorities()[case as usize].texts).map(|copies| copies[0]).collect()))
    }

    pub(super) fn meeting_conditions(self, network: Network) -> Result<Network> {
        Ok(if self.options.conditions.is_empty() {
            network
        } else {
            network.filter(self.test_of_conditions(&network)?)
        })
    }

    pub(super) fn annotate(self, network: &mut Network) {
        let Some(table) = self.input.nodes.as_ref().filter(|_| !self.input.attributes.is_empty()) else { return };
        if network.annotate(&self.input.attributes) == 0 && self.input.attributes.len() == table.attributes.len() {
            let example = self.input.attributes.keys().next().map_or("", String::as_str);
            let what = "is the id or the citation of a document or of a node with an edge";
            self.progress.note(&format!("No id in {}, such as \"{example}\", {what}.", table.source));
        }
    }

    fn all_citations(self, needs_labels: bool) -> Result<Network> {
        let Self { input, progress, .. } = self;
        let mut network = match &input.content {
            Content::Corpus(corpus) if needs_labels => network::citations(corpus, progress)?,
            Content::Corpus(corpus) => network::of_cites(corpus, &corpus.plain_cites(progress)?),
            Content::Stored(stored, _) => network::citations_in_file(stored)?.0,
            Content::Graph(graph) => Network::listed(graph),
        };
        self.annotate(&mut network);
        input.as_of.iter().try_fold(network, |network, &date| until(&network, date, progress))
    }

    fn test_of_conditions(self, network: &Network) -> Result<impl Fn(&Node) -> bool + use<>> {
        let nodes = NodeAttributes { input: self.input, network };
        let holds = all_hold("where", &self.options.conditions, nodes, self.progress)?;
        let failing = network.nodes.iter().zip(holds).filter(|node| !node.1);
        let failing: HashSet<String> = failing.map(|(node, _)| node.id.clone()).collect();
        Ok(move |node: &Node| !failing.contains(&node.id))
    }

    fn is_recent(self, node: &Node) -> bool {
        self.options.citing_since.is_none_or(|since| node.date.and_then(|date| date.is_before(since)) == Some(false))
    }

    /// The cuts of `matching` and `citing_since`.
    fn of_citing(self, mut network: Network) -> Result<Network> {
        if let Some(query) = self.options.query()? {
            let ids = self.input.ids_matching("`matching`", &query, self.progress)?;
            if ids.is_empty() {
                return Err(Error::NoResult("no case matches the query of `matching`".into()));
            }
            network = network.of_held(|node| ids.contains(&node.id));
        }
        if let Some(since) = self.options.citing_since {
            network = network.cited_by(|node| !node.is_only_cited && self.is_recent(node));
            if network.nodes.is_empty() {
                return Err(Error::NoResult(format!("no case is dated {since} or later")));
            }
        }
        Ok(network)
    }
}

/// The network without what came after `date`.
fn until(network: &Network, date: Date, progress: &dyn Progress) -> Result<Network> {
    let is_early = |node: &Node| node.date?.is_by(date);
    let count = network
        .nodes
        .iter()
        .filter(|node| node.date.is_none() || !node.is_only_cited && is_early(node).is_none())
        .count();
    let (undated, has_undated) = (counted(count, network.subject.noun()), count > 0);
    if network.subject == Subject::Cases {
        // The later documents are gone, so whatever is still cited had been decided, unless its citation says otherwise.
        if has_undated {
            progress.note(&format!("Kept {undated} with no year, since a document of the time cites each."));
        }
        return Ok(network.filter(|node| is_early(node) != Some(false)));
    }
    if network.nodes.iter().all(|node| node.date.is_none()) {
        return Err(Error::Usage("no node has a date; give dates with `nodes`".into()));
    }
    if has_undated {
        progress.note(&format!("Left out {undated} with no date, or one too coarse to place."));
    }
    let early = network.filter(|node| is_early(node) == Some(true));
    if early.nodes.is_empty() { Err(Error::NoResult(format!("no node is dated {date} or earlier"))) } else { Ok(early) }
}
