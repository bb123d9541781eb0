//! What a search found, as a table with the reasons.

use rayon::prelude::*;

use super::{Filters, SimilarOptions};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::columns;
use crate::network::{self, Network};
use crate::progress::Progress;
use crate::similar::{Collection, Explainer, Match, Shares, Similarity};
use crate::store::Cache;
use crate::table::{Column, Table};

pub(super) struct Results<'r> {
    pub network: &'r Network,
    /// It keeps what follows from the network.
    pub cache: &'r Cache,
    pub collection: &'r Collection<'r>,
    pub queries: &'r [NodeId],
    /// The matches of each query.
    pub found: &'r [Vec<Match>],
}

impl Results<'_> {
    fn id(&self, query: NodeId) -> &str {
        self.collection.draft(query).map_or_else(|| &self.network.node(query).id, |draft| &draft.entry.metadata.id)
    }

    /// The values that `rows` gives for each query's matches, end to end.
    fn per_query<T: Send>(&self, rows: impl Fn(NodeId, &[Match]) -> Vec<T> + Sync) -> Vec<T> {
        let searches = self.queries.par_iter().zip(self.found).filter(|(_, found)| !found.is_empty());
        searches.flat_map_iter(|(&query, found)| rows(query, found)).collect()
    }

    /// Says which queries found nothing, and which drafts are cases of the sources.
    ///
    /// # Errors
    /// If the only query is a draft without words.
    pub fn note_gaps(&self, options: &SimilarOptions, progress: &dyn Progress) -> Result<()> {
        for (&query, found) in self.queries.iter().zip(self.found) {
            let draft = self.collection.draft(query);
            let name =
                draft.map_or_else(|| self.network.node(query).label_with_year(), |_| format!("\"{}\"", self.id(query)));
            if let Some(same_case) = draft.and(self.collection.own_node(query)) {
                let case = self.network.node(same_case).label_with_year();
                progress.note(&format!("The query {name} is {case}, which is left out of its results."));
            }
            if !found.is_empty() {
                continue;
            }
            if self.queries.len() == 1 && draft.is_some_and(|draft| !draft.text.contains(char::is_alphanumeric)) {
                return Err(Error::NoResult(format!("the query {name} has no words")));
            }
            let method = options.method;
            if draft.is_none() && self.network.node(query).is_only_cited && method.needs_own_text() {
                progress.note(&format!("`method={}` needs the text of {name}, which is only cited.", method.name()));
                continue;
            }
            let is_filtered = options.filters != Filters::default() || options.network.held_only;
            let others = if is_filtered { "any case that the filters keep" } else { "the sources" };
            progress.note(&format!("By `method={}`, {name} shares nothing with {others}.", options.method.name()));
        }
        Ok(())
    }

    /// With `explained`, the method that found them, there are also its signals and the best-matching passages.
    pub fn table(&self, explained: Option<&dyn Similarity>, progress: &dyn Progress) -> Table {
        let Self { network, collection, found, .. } = *self;
        let nodes: Vec<NodeId> = found.iter().flatten().map(|found| found.node).collect();
        let overrulings =
            self.cache.get_or_make("overrulings", progress, || network::overrulings(network, collection.corpus()));
        let explainer = Explainer::new(network, collection, progress);
        let why = self.per_query(|query, found| {
            let mut reasons = explainer.reasons(query);
            let why = |&Match { node, .. }: &Match| match (overrulings[node as usize], reasons.why(node)) {
                (None, why) => why,
                (Some(overruling), why) if why.is_empty() => overruling.warning(network),
                (Some(overruling), why) => format!("{} | {why}", overruling.warning(network)),
            };
            found.iter().map(why).collect()
        });
        let is_cited = self.per_query(|query, found| {
            let cited = collection.cited(query);
            found.iter().map(|found| cited.binary_search(&found.node).is_ok()).collect()
        });
        let rows = (0..).zip(found).flat_map(|(place, found)| std::iter::repeat_n(place, found.len())).collect();
        let values = self.queries.iter().map(|&query| self.id(query).to_owned()).collect();
        let table = Table::default()
            .with("query", Column::Coded { values, rows })
            .with("rank", Column::Count(found.iter().flat_map(|matches| 1..=matches.len()).collect()))
            .beside(columns::identity(network, &nodes))
            .with("score", Column::Float(found.iter().flatten().map(|found| found.score).collect()))
            .with("already_cited", Column::Bool(is_cited))
            .with("why", Column::Text(why))
            .with("overruled", Column::Bool(nodes.iter().map(|&node| overrulings[node as usize].is_some()).collect()))
            .beside(columns::details(network, &nodes));
        match explained {
            Some(similarity) => table.beside(self.explanations(similarity, &explainer, progress)),
            None => table,
        }
    }

    fn explanations(&self, similarity: &dyn Similarity, explainer: &Explainer<'_>, progress: &dyn Progress) -> Table {
        let shares = self.per_query(|query, found| similarity.search_shares(query, found).unwrap_or_default());
        let Some(corpus) = self.collection.corpus() else { return share_columns(&shares) };
        let passages = explainer.passages(self.queries, self.found, progress);
        share_columns(&shares).beside(columns::evidence_as("passage", corpus, &passages))
    }
}

/// A column for each signal, with its part of the score. Every row has the same signals.
pub(super) fn share_columns(rows: &[Shares]) -> Table {
    let signals = rows.first().into_iter().flat_map(|first| &first.0).enumerate();
    signals.fold(Table::default(), |table, (place, (signal, _))| {
        table.with(&signal.column(), Column::Float(rows.iter().map(|row| row.0[place].1).collect()))
    })
}
