//! What the networks of an act's parts and of its stems say about a pair.

use foldhash::HashSet;

use super::words::ActTerms;
use super::{RecitalAct, greatest, ratio};
use crate::cite::parts::definitions;
use crate::graph::{Direction, Graph, NodeId};
use crate::metrics::pagerank;

/// The references among an act's parts, and the stems that stand side by side in it.
pub(super) struct ActGraphs {
    /// Each recital with an article that it names, in order.
    named: Vec<(usize, usize)>,
    /// Between articles.
    cites: Graph,
    /// PageRank, as a multiple of the mean.
    article_ranks: Vec<f64>,
    stem_ranks: Vec<f64>,
    definitions: Vec<bool>,
}

impl ActGraphs {
    pub fn new(act: &RecitalAct<'_>, words: &ActTerms, named: Vec<(usize, usize)>, cites: &[(usize, usize)]) -> Self {
        let cites = cites.iter().map(|&(from, to)| (from as NodeId, to as NodeId));
        let cites = Graph::from_edges(act.articles.len(), Direction::Directed, cites);
        let runs = (0..act.recitals.len() + act.articles.len()).flat_map(|text| words.texts.stems(text).windows(2));
        let neighbours: Vec<(NodeId, NodeId)> =
            runs.filter(|run| run[0] != run[1]).map(|run| (run[0], run[1])).collect();
        let stems = Graph::from_edges(words.texts.terms().len(), Direction::Undirected, neighbours);
        let ranks = |graph: &Graph| pagerank(graph).iter().map(|rank| rank * graph.node_count() as f64).collect();
        let defining: HashSet<usize> = definitions(&act.text, act.parts).iter().map(|term| term.part).collect();
        let is_definition = |at: &&usize| defining.contains(*at);
        let definitions = act.passages.iter().map(|parts| 2 * parts.iter().filter(is_definition).count() > parts.len());
        Self {
            named,
            article_ranks: ranks(&cites),
            stem_ranks: ranks(&stems),
            cites,
            definitions: definitions.collect(),
        }
    }

    /// Whether a recital refers to an article.
    pub fn names(&self, recital: usize, article: usize) -> bool {
        self.named.binary_search(&(recital, article)).is_ok()
    }

    /// Whether an article is mostly a list of definitions.
    pub fn defines(&self, article: usize) -> bool {
        self.definitions[article]
    }

    /// An article's PageRank, and the recital's best share among the articles that it cites or that cite it.
    pub fn of_article(&self, article: usize, shares: &[f64]) -> [f64; 2] {
        let adjacent = self.cites.adjacent(article as NodeId).map(|other| shares[other as usize]);
        [self.article_ranks[article].ln() / 3.0, greatest(adjacent)]
    }

    /// The mean log PageRank of some shared stems, each by its weight.
    pub fn of_stems(&self, shared: &[(&[u32], f64)]) -> [f64; 1] {
        let sum = shared.iter().map(|(stem, weight)| weight * self.stem_ranks[stem[0] as usize].ln()).sum();
        [ratio(sum, shared.iter().map(|stem| stem.1).sum())]
    }
}
