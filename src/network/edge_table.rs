//! The edges of a network as a table.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Association, NetworkKind, Subject, View, columns, edge_origins};
use crate::cite::treatment::Treatment;
use crate::corpus::totals::Count;
use crate::error::Result;
use crate::graph::{Layer, NodeId};
use crate::metrics;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::options::refuse;

impl View<'_> {
    /// A row per edge and layer: `source`, `target`, `layer` and `weight`. Co-citation adds `support`, `confidence`,
    /// `reverse_confidence` and `lift`. With evidence there are also `document`, `start`, `end` and `sentence`.
    ///
    /// # Errors
    /// If evidence is asked for, and the edges have none.
    pub fn edge_table(&self, with_evidence: bool) -> Result<Table> {
        let is_counted =
            matches!(self.kind(), NetworkKind::Cocitation | NetworkKind::Costatutes | NetworkKind::Coupling);
        let problem = "needs `network=citations, statutes, terms, parts or acts`: no one sentence makes other edges";
        refuse([(with_evidence && is_counted, "evidence", problem)])?;
        let layers = self.network.layers.layers();
        let (mut sources, mut targets, mut in_layer, mut weights) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (number, layer) in (0..).zip(layers) {
            layer.graph.edges().for_each(|(source, target, weight)| {
                sources.push(source);
                targets.push(target);
                weights.push(weight);
            });
            in_layer.resize(sources.len(), number);
        }
        let evidence = if with_evidence { evidence(self, &sources, &targets, &in_layer)? } else { Table::default() };
        let origins = origins(self, &sources, &targets)?;
        let associations = associations(self, &sources, &targets, &weights);
        let ids: Arc<[String]> = self.network.nodes.iter().map(|node| node.id.clone()).collect();
        Ok(Table::default()
            .with("source", Column::Coded { values: ids.clone(), rows: sources })
            .with("target", Column::Coded { values: ids, rows: targets })
            .with(
                "layer",
                Column::Coded { values: layers.iter().map(|layer| layer.name.clone()).collect(), rows: in_layer },
            )
            .with("weight", Column::numbers(weights))
            .beside(associations)
            .beside(origins)
            .beside(evidence))
    }
}

impl View<'_> {
    /// The betweenness of each row of [`edge_table`](Self::edge_table), in the graph that measures see.
    pub(crate) fn edge_betweenness(&self, progress: &dyn Progress) -> Result<Column> {
        let graph = self.network.graph();
        let scores: Vec<_> =
            graph.edges().map(|(a, b, _)| (a, b)).zip(metrics::edge_betweenness(&graph, progress)).collect();
        progress.check()?;
        let score = |(a, b, _)| scores.binary_search_by_key(&(a, b), |it| it.0).map_or(f64::NAN, |at| scores[at].1);
        Ok(Column::Float(
            self.network.layers.layers().iter().flat_map(|layer| layer.graph.edges()).map(score).collect(),
        ))
    }
}

/// The figures of association rules, if the weights count co-citations.
fn associations(view: &View<'_>, sources: &[NodeId], targets: &[NodeId], weights: &[f64]) -> Table {
    let Some(baskets) = view.baskets.as_ref().filter(|_| view.network.measures_use_weights) else {
        return Table::default();
    };
    let association = baskets.associations(&view.network);
    let column = |figure: fn(Association) -> f64| {
        Column::Float(
            (0..weights.len()).map(|row| figure(association(sources[row], targets[row], weights[row]))).collect(),
        )
    };
    Table::default()
        .with("support", column(|rule| rule.support))
        .with("confidence", column(|rule| rule.confidence))
        .with("reverse_confidence", column(|rule| rule.reverse_confidence))
        .with("lift", column(|rule| rule.lift))
}

/// An `origin` column, if some of the edges may be a publisher's.
fn origins(view: &View<'_>, sources: &[NodeId], targets: &[NodeId]) -> Result<Table> {
    let is_cited = |layer: &Layer| Treatment::named(&layer.name).is_some();
    let is_of_citations = view.network.subject == Subject::Cases && view.network.layers.layers().iter().all(is_cited);
    let has_links = view.input.totals().is_some_and(|totals| totals.get(&Count::WithLinks) > 0);
    let corpus = if is_of_citations && has_links { view.input.corpus()? } else { None };
    let origins = corpus.map(edge_origins).transpose()?.filter(|origins| !origins.is_empty());
    let Some(origins) = origins else { return Ok(Table::default()) };
    let id = |&node: &NodeId| view.network.node(node).id.as_str();
    let origin = |(a, b)| origins.get(&(a, b)).or(origins.get(&(b, a))).copied().unwrap_or_default();
    Ok(Table::default().with("origin", Column::text(sources.iter().map(id).zip(targets.iter().map(id)).map(origin))))
}

fn evidence(view: &View<'_>, sources: &[NodeId], targets: &[NodeId], in_layer: &[u32]) -> Result<Table> {
    let (corpus, layers) = (view.input.corpus_for("`evidence`")?, view.network.layers.layers());
    let edges = (0..sources.len())
        .into_par_iter()
        .map(|row| (sources[row], targets[row], &*layers[in_layer[row] as usize].name));
    let find_evidence = view.evidence_finder(corpus)?;
    let rows = edges.clone().map(|(source, target, layer)| Ok(find_evidence(source, target, layer)?.map(|it| it.0)));
    let table = columns::evidence(corpus, &rows.collect::<Result<Vec<_>>>()?)?;
    if view.network.subject != Subject::Parts {
        return Ok(table);
    }
    let terms =
        edges.map(|(source, target, layer)| view.reason(source, target, layer).map(|reason| reason.terms.clone()));
    Ok(table.with("terms", Column::List(terms.map(Option::unwrap_or_default).collect())))
}
