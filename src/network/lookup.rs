//! Finds the node that a user means.

use rayon::prelude::*;

use super::{Network, Node, NodeKind, Subject};
use crate::cite::parts::Grammar;
use crate::cite::{self, Citation, Header, Mention, Parties};
use crate::corpus::{AuthorityId, Library, StoredCorpus};
use crate::document::Jurisdiction;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::text::{Language, Stemmer, clean, name_words as words};

const MAX_CANDIDATES: usize = 8;

/// A page further than this from a case's first is more likely in one that the sources lack.
const USUAL_PAGES: u32 = 80;

impl Network {
    /// The node with this id, citation or name. A name may be partial, and may end with a year in brackets.
    ///
    /// # Errors
    /// If it fits several nodes or none, with the nearest candidates.
    pub fn find(&self, query: &str) -> Result<NodeId> {
        Lookup { network: self, is_whole: true }.find(query.trim())
    }

    /// The last case that starts shortly before the page that a query cites, that page, and whether the query says
    /// that it is a pin, as "372 U.S. at 344" does.
    pub(super) fn before_page(&self, query: &str) -> Option<(NodeId, u32, bool)> {
        let query = clean(query);
        let as_first_page = [", at ", " at "].iter().fold(query.to_string(), |query, at| query.replace(at, " "));
        let (citations, parties) = address_in(&as_first_page);
        let (volume, page) = (format!("{} ", citations.first()?.volume()), citations[0].page()?);
        let starts = (0..).zip(&self.nodes).flat_map(|(number, node)| {
            node.citations
                .iter()
                .filter_map(|it| it.strip_prefix(&volume)?.parse::<u32>().ok())
                .map(move |first| (first, number))
        });
        let (_, node) = starts.filter(|&(first, _)| first <= page && page - first <= USUAL_PAGES).max()?;
        let is_another =
            parties.has_another_party(&Parties::of(self.node(node).label())) && self.node(node).name.is_some();
        (!is_another).then_some((node, page, as_first_page != *query))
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

/// The words of a provision or an act in sorted order, without those that only introduce its number.
pub(super) fn provision_words(name: &str) -> Vec<String> {
    const FILLERS: [&str; 11] = ["s", "sec", "section", "of", "title", "tit", "code", "art", "article", "act", "c"];
    let mut words = words(name);
    words.retain(|word| !FILLERS.contains(&&**word));
    words.iter_mut().filter(|word| matches!(&***word, "usc" | "usca" | "uscs")).for_each(|word| *word = "us".into());
    words.sort();
    words
}

struct Lookup<'n> {
    network: &'n Network,
    /// If not, it has only the nodes with the query's id, with its citations, or with all its words.
    is_whole: bool,
}

impl Lookup<'_> {
    fn find(&self, query: &str) -> Result<NodeId> {
        let noun = self.network.subject.noun();
        let nodes = self.fitting(query);
        if let [node] = nodes[..] {
            return Ok(node);
        }
        let graph = self.network.graph();
        let cited_by = |&node: &NodeId| graph.incoming().degree(node);
        let (problem, candidates) = match nodes {
            nodes if nodes.is_empty() => (format!("no {noun} is called \"{query}\""), self.nearest(query)),
            mut nodes => {
                nodes.sort_by_key(|node| std::cmp::Reverse(cited_by(node)));
                (format!("\"{query}\" fits {} {noun}s; give one's id", nodes.len()), nodes)
            }
        };
        let problem = format!("{problem}{}", if candidates.is_empty() { "" } else { ". The nearest are:" });
        let line = |number: &NodeId| {
            let node = self.network.node(*number);
            let name = node.name.as_ref().map(|_| format!("  {}", node.label_with_year()));
            let citation = node.citations.first().filter(|it| **it != node.id).map(|citation| format!(", {citation}"));
            let count = graph.is_directed().then(|| format!("; cited by {}", cited_by(number)));
            String::from_iter([Some(node.id.clone()), name, citation, count].into_iter().flatten())
        };
        Err(Error::Lookup { problem, candidates: candidates.iter().take(MAX_CANDIDATES).map(line).collect() })
    }

    fn those(&self, fits: &(dyn Fn(&Node) -> bool + Sync)) -> Option<Vec<NodeId>> {
        let nodes: Vec<_> =
            (0..self.network.nodes.len() as NodeId).into_par_iter().filter(|&it| fits(self.network.node(it))).collect();
        (!nodes.is_empty()).then_some(nodes)
    }

    /// The nodes that pass the strictest test that any node passes.
    fn fitting(&self, query: &str) -> Vec<NodeId> {
        let exact = self.those(&|node| node.id == query);
        let query = &*clean(query);
        if matches!(self.network.subject, Subject::Terms(..)) {
            // One word may be the stem of another, so words go before ids.
            let word = query.to_lowercase();
            let by_stem = || Stemmer::english().stem(&word).and_then(|stem| self.those(&|node| node.id == stem));
            return self.those(&|node| node.label() == word).or_else(by_stem).or(exact).unwrap_or_default();
        }
        let loose = || match self.network.subject {
            Subject::Parts => {
                let is_id = |node: &Node| node.id.rsplit('#').next().is_some_and(|id| id.eq_ignore_ascii_case(query));
                let is_number = |node: &Node| {
                    node.label().split(": ").next().is_some_and(|number| number.eq_ignore_ascii_case(query))
                };
                self.those(&|node| is_id(node) || is_number(node))
                    .or_else(|| self.act_called(query))
                    .or_else(|| self.named(query))
            }
            Subject::Acts => self.act_called(query).or_else(|| self.named(query)),
            _ => self.cited_as(query).or_else(|| self.named(query)).or_else(|| self.provision_called(query)),
        };
        exact.or_else(loose).unwrap_or_default()
    }

    /// "Directive 95/46/EC" is the act `Directive 95/46`, and not an article that has it in its heading.
    fn act_called(&self, query: &str) -> Option<Vec<NodeId>> {
        let name = Grammar::of(Language::ENGLISH)?.leading_name(query)?;
        self.those(&|node| node.kind == NodeKind::Act && node.label() == name)
    }

    fn provision_called(&self, query: &str) -> Option<Vec<NodeId>> {
        let wanted = (self.network.subject == Subject::Statutes).then(|| provision_words(query))?;
        self.those(&|node| node.kind != NodeKind::Case && provision_words(&node.id) == wanted)
    }

    fn cited_as(&self, query: &str) -> Option<Vec<NodeId>> {
        let ((citations, parties), has_digits) = (address_in(query), query.ends_with(|c: char| c.is_ascii_digit()));
        let typed = || query.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
        let is_typed = |key: &str| {
            has_digits
                && key.split(' ').next() == query.split(' ').next()
                && key.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).eq(typed())
        };
        let is_cited =
            |key: &String| key == query || is_typed(key) || citations.iter().any(|citation| citation.as_str() == key);
        let is_cited = |node: &Node| node.citations.iter().chain([&node.id]).any(is_cited);
        let those = |fits: &(dyn Fn(&Node) -> bool + Sync)| self.those(&|node| is_cited(node) && fits(node));
        those(&|node| parties.fit(&Parties::of(node.label())) > 0)
            // A miscitation elsewhere should not hide the document that has the citation.
            .or_else(|| those(&|node| !node.is_only_cited))
            .or_else(|| those(&|_| true))
    }

    fn named(&self, query: &str) -> Option<Vec<NodeId>> {
        let (name, year) = without_year(query);
        let (wanted, parties) = (words(name), Parties::of(name));
        let those_named = |fits: &(dyn Fn(&str) -> bool + Sync)| {
            self.those(&|node| {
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
        let (at_page, query) = (self.network.before_page(query).map(|found| found.0), query.to_lowercase());
        let likeness = |node: &Node| {
            let names = [node.id.as_str(), node.label()].into_iter().chain(node.citations.first().map(String::as_str));
            names.map(|name| strsim::jaro_winkler(&query, &name.to_lowercase())).fold(0.0, f64::max)
        };
        let mut scored: Vec<(NodeId, f64)> =
            (0..).zip(self.network.nodes.iter().map(likeness)).filter(|node| node.1 > FAIRLY_ALIKE).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        at_page
            .into_iter()
            .chain(scored.into_iter().map(|(node, _)| node).filter(|&node| Some(node) != at_page))
            .collect()
    }
}
