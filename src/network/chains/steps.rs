//! Chains as a table, with a row for each step.

use super::Chain;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::network::View;
use crate::network::parts::CITES;
use crate::network::{Evidence, Subject};
use crate::network::{NetworkKind, columns};
use crate::table::{Column, Table};

struct Step {
    chain: &'static str,
    number: usize,
    node: NodeId,
    /// The source and target of the edge between this node and the one before.
    edge: Option<(NodeId, NodeId)>,
    share: Option<f64>,
}

impl Chain {
    fn steps(&self) -> impl Iterator<Item = Step> {
        (0..self.nodes.len()).map(|number| {
            let place = if self.is_reversed { self.nodes.len() - 1 - number } else { number };
            let edge = (number > 0).then(|| if self.is_reversed { place } else { place - 1 });
            Step {
                chain: self.name,
                number,
                node: self.nodes[place],
                edge: edge.map(|edge| (self.nodes[edge], self.nodes[edge + 1])),
                share: edge.zip(self.shares.as_ref()).map(|(edge, shares)| shares[edge]),
            }
        })
    }
}

/// A row for each step, with the sentence behind its edge if there is one.
pub(crate) fn chain_table(view: &View<'_>, graph: &Graph, chains: &[Chain]) -> Result<Table> {
    let corpus = if view.has_evidence() || view.kind() == NetworkKind::Citations { view.input.corpus()? } else { None };
    let network = &view.network;
    let steps: Vec<Step> = chains.iter().flat_map(Chain::steps).collect();
    let nodes: Vec<NodeId> = steps.iter().map(|step| step.node).collect();
    let year = |&node: &NodeId| Some(network.node(node).date?.year().into());
    let cites = |source, target| {
        network.layers.layers().iter().any(|layer| layer.name == CITES && layer.graph.has_edge(source, target))
    };
    let link = |step: &Step| match step.edge {
        None => "",
        Some(_) if !graph.is_directed() => "linked to previous",
        Some((source, target)) if network.subject == Subject::Parts && !cites(source, target) => "linked to previous",
        Some((source, _)) if source == step.node => "cites previous",
        Some(_) => "cited by previous",
    };
    let layers = |step: &Step| {
        let holds = |layer: &Graph| step.edge.is_some_and(|(source, target)| layer.has_edge(source, target));
        network.layers.layers().iter().filter(|layer| holds(&layer.graph)).map(|layer| layer.name.clone()).collect()
    };
    let weights = steps.iter().map(|step| step.edge.and_then(|(source, target)| graph.weight(source, target)));

    let mut table = Table::default()
        .with("chain", Column::text(steps.iter().map(|step| step.chain)))
        .with("step", Column::Count(steps.iter().map(|step| step.number).collect()))
        .beside(columns::identity(network, &nodes))
        .with("year", Column::Integer(nodes.iter().map(year).collect()))
        .with("link", Column::text(steps.iter().map(link)))
        .with("layers", Column::List(steps.iter().map(layers).collect()))
        .with("weight", whole_if_possible(weights.collect()));
    if chains.iter().any(|chain| chain.shares.is_some()) {
        table =
            table.with("path_share", Column::Float(steps.iter().map(|step| step.share.unwrap_or(f64::NAN)).collect()));
    }
    match corpus {
        Some(corpus) => Ok(table.beside(columns::evidence(corpus, &evidence(corpus, view, &steps)?)?)),
        None => Ok(table),
    }
}

fn whole_if_possible(values: Vec<Option<f64>>) -> Column {
    if values.iter().flatten().all(|&value| f64::from(value as u32) == value) {
        Column::Integer(values.iter().map(|value| value.map(|value| value as i64)).collect())
    } else {
        Column::Float(values.iter().map(|value| value.unwrap_or(f64::NAN)).collect())
    }
}

/// The sentence behind the edge of each step.
fn evidence(corpus: &Corpus, view: &View<'_>, steps: &[Step]) -> Result<Vec<Option<Evidence>>> {
    let find_evidence = view.evidence_finder(corpus)?;
    let find = |(a, b)| {
        let mut with_edge: Vec<_> =
            view.network.layers.layers().iter().filter(|layer| layer.graph.has_edge(a, b)).collect();
        // The layers of treatments are in order of strength, so the last is preferred.
        if !view.has_evidence() {
            with_edge.reverse();
        }
        let found = with_edge.into_iter().find_map(|layer| find_evidence(a, b, &layer.name).transpose());
        found.map(|found| Ok(found?.0))
    };
    steps.iter().map(|step| step.edge.and_then(find).transpose()).collect()
}
