//! Finds the node that a user means.

use super::{Network, Node, NodeKind, Subject};
use crate::cite::parts::Grammar;
use crate::cite::{self, Citation, Header, Mention, Parties};
use crate::corpus::{AuthorityId, Library, StoredCorpus, name_words as words};
use crate::document::Jurisdiction;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::text::{Language, Stemmer, clean};

const MAX_CANDIDATES: usize = 8;

impl Network {
    /// The node with this id, citation or name. A name may be partial, and may end with a year in brackets.
    ///
    /// # Errors
    /// If it fits several nodes or none, with the nearest candidates.
    pub fn find(&self, query: &str) -> Result<NodeId> {
        Lookup { network: self, is_whole: true }.find(query.trim())
    }
}

/// The case of a corpus file that [`Network::find`] would give, if its index shows that without reading every case.
pub(crate) fn find_in_file(stored: &StoredCorpus, query: &str) -> Result<Option<AuthorityId>> {
    if let Some(case) = stored.case_of_document(query)? {
        return Ok(Some(case));
    }
    let (query, cleaned) = (query.trim(), clean(query.trim()));
    let citations = address_in(&cleaned).0;
    let texts = Vec::from_iter(citations.iter().map(Citation::as_str).chain([query, &cleaned]));
    let cases = stored.candidates(&texts, &words(without_year(&cleaned).0))?;
    let network = &super::of_cases(cases.iter().map(super::case_node).collect(), &[]);
    match (Lookup { network, is_whole: false }).fitting(query)[..] {
        [node] => stored.case_with_id(&network.node(node).id),
        _ => Ok(None),
    }
}

/// The citations and the parties of the case that a query cites.
fn address_in(query: &str) -> (Vec<Citation>, Parties) {
    let found = |jurisdiction| {
        cite::find(query, &Header { jurisdiction, ..Header::default() }).into_iter().find(Mention::is_case_address)
    };
    let mention = cite::parse(query)
        .map(Mention::outside_text)
        .or_else(|| found(Jurisdiction::Us))
        .or_else(|| found(Jurisdiction::Uk));
    mention.map(|mention| (mention.citations, mention.parties)).unwrap_or_default()
}

/// A name, and any year in brackets after it.
fn without_year(query: &str) -> (&str, Option<i16>) {
    let dated = query.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    dated.and_then(|(name, year)| Some((name, Some(year.parse().ok()?)))).unwrap_or((query, None))
}

struct Lookup<'n> {
    network: &'n Network,
    /// If not, it has only the nodes with the query's id, with its citations, or with all its words.
    is_whole: bool,
}

impl Lookup<'_> {
    fn find(&self, query: &str) -> Result<NodeId> {
        let noun = self.network.subject.noun();
        let (problem, candidates) = match self.fitting(query) {
            nodes if nodes.len() == 1 => return Ok(nodes[0]),
            nodes if nodes.is_empty() => (format!("no {noun} is called \"{query}\""), self.nearest(query)),
            nodes => (format!("\"{query}\" fits {} {noun}s; give one's id", nodes.len()), nodes),
        };
        let problem = format!("{problem}{}", if candidates.is_empty() { "" } else { ". The nearest are:" });
        let line = |&node: &NodeId| match self.network.node(node) {
            node if node.name.is_some() => format!("{}  {}", node.id, node.label_with_year()),
            node => node.id.clone(),
        };
        Err(Error::Lookup { problem, candidates: candidates.iter().take(MAX_CANDIDATES).map(line).collect() })
    }

    fn those(&self, fits: impl Fn(&Node) -> bool) -> Option<Vec<NodeId>> {
        let nodes = Vec::from_iter((0..).zip(&self.network.nodes).filter(|node| fits(node.1)).map(|node| node.0));
        (!nodes.is_empty()).then_some(nodes)
    }

    /// The nodes that pass the strictest test that any node passes.
    fn fitting(&self, query: &str) -> Vec<NodeId> {
        let exact = self.those(|node| node.id == query);
        let query = &*clean(query);
        if matches!(self.network.subject, Subject::Terms(..)) {
            // One word may be the stem of another, so words go before ids.
            let word = query.to_lowercase();
            let by_stem = || Stemmer::english().stem(&word).and_then(|stem| self.those(|node| node.id == stem));
            return self.those(|node| node.label() == word).or_else(by_stem).or(exact).unwrap_or_default();
        }
        let loose = || match self.network.subject {
            Subject::Parts => {
                let is_id = |node: &Node| node.id.rsplit('#').next().is_some_and(|id| id.eq_ignore_ascii_case(query));
                let is_number = |node: &Node| {
                    node.label().split(": ").next().is_some_and(|number| number.eq_ignore_ascii_case(query))
                };
                self.those(|node| is_id(node) || is_number(node))
                    .or_else(|| self.act_called(query))
                    .or_else(|| self.named(query))
            }
            Subject::Acts => self.act_called(query).or_else(|| self.named(query)),
            _ => self.cited_as(query).or_else(|| self.named(query)),
        };
        exact.or_else(loose).unwrap_or_default()
    }

    /// "Directive 95/46/EC" is the act `Directive 95/46`, and not an article that has it in its heading.
    fn act_called(&self, query: &str) -> Option<Vec<NodeId>> {
        let name = Grammar::of(Language::ENGLISH)?.leading_name(query)?;
        self.those(|node| node.kind == NodeKind::Act && node.label() == name)
    }

    fn cited_as(&self, query: &str) -> Option<Vec<NodeId>> {
        let (citations, parties) = address_in(query);
        let is_cited = |key: &String| key == query || citations.iter().any(|citation| citation.as_str() == key);
        let is_cited = |node: &Node| node.citations.iter().chain([&node.id]).any(is_cited);
        let those = |fits: &dyn Fn(&Node) -> bool| self.those(|node| is_cited(node) && fits(node));
        those(&|node| parties.fit(&Parties::of(node.label())) > 0)
            // A miscitation elsewhere should not hide the document that has the citation.
            .or_else(|| those(&|node| !node.is_only_cited))
            .or_else(|| those(&|_| true))
    }

    fn named(&self, query: &str) -> Option<Vec<NodeId>> {
        let (name, year) = without_year(query);
        let (wanted, parties) = (words(name), Parties::of(name));
        let those_named = |fits: &dyn Fn(&str) -> bool| {
            self.those(|node| {
                year.is_none_or(|year| node.date.is_some_and(|date| date.year() == year))
                    && node.name.as_deref().is_some_and(fits)
            })
        };
        let holds_all = |in_name: Vec<String>| !wanted.is_empty() && wanted.iter().all(|word| in_name.contains(word));
        let agrees = |name: &str| parties.agrees_with(&Parties::of(name));
        let mut nodes = match those_named(&|name| words(name) == wanted) {
            // Parties may agree without having the same words.
            None if parties.is_versus() && !self.is_whole => None,
            same => same
                .or_else(|| parties.is_versus().then(|| those_named(&agrees))?)
                .or_else(|| those_named(&|name| holds_all(words(name)))),
        }?;
        nodes.sort_by_key(|&node| self.network.node(node).is_only_cited);
        Some(nodes)
    }

    fn nearest(&self, query: &str) -> Vec<NodeId> {
        const FAIRLY_ALIKE: f64 = 0.7;
        let query = query.to_lowercase();
        let likeness = |node: &Node| {
            let names = [node.id.as_str(), node.label()].into_iter().chain(node.citations.first().map(String::as_str));
            names.map(|name| strsim::jaro_winkler(&query, &name.to_lowercase())).fold(0.0, f64::max)
        };
        let mut scored: Vec<(NodeId, f64)> =
            (0..).zip(self.network.nodes.iter().map(likeness)).filter(|node| node.1 > FAIRLY_ALIKE).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.into_iter().map(|(node, _)| node).collect()
    }
}
