//! `export`: the edges of a network.

use std::sync::Arc;

use rayon::prelude::*;

use super::columns;
use super::input::Input;
use super::view::{NetworkKind, NetworkOptions, View};
use crate::cite::treatment::Treatment;
use crate::error::{Error, Result};
use crate::graph::{Layer, Multilayer, NodeId};
use crate::network::{Association, Subject, edge_origins};
use crate::progress::Progress;
use crate::table::{Column, Table};

/// The options of [`export`], [`draw`](super::draw) and [`explore`](super::explore).
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ExportOptions {
    /// In a table, add the first sentence behind each edge
    #[arg(long)]
    pub evidence: bool,
    /// Give the one edge for each pair that measures see, in place of the layers
    #[arg(long, conflicts_with = "evidence")]
    pub flatten: bool,
    /// In a picture or a page, draw at most so many nodes [default: 70 in a picture, 40,000 in a page]
    #[arg(long, value_name = "N", value_parser = crate::commands::at_least_one())]
    pub max_nodes: Option<usize>,
    /// In a picture, line the cases up by year
    #[arg(long)]
    pub by_year: bool,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

impl ExportOptions {
    pub(super) fn view<'i>(&self, input: &'i Input, progress: &dyn Progress) -> Result<View<'i>> {
        let mut view = View::new(input, &self.network, progress)?;
        if self.flatten {
            let name = match view.network.layers.layers() {
                [only] => &only.name,
                _ if view.network.subject == Subject::Cases => Treatment::Cited.as_str(),
                _ => "all",
            };
            view.network.layers = Multilayer::single(name, view.network.graph().into_owned());
        }
        Ok(view)
    }
}

/// A row per edge and layer: `source`, `target`, `layer` and `weight`. Co-citation adds `support`,
/// `confidence`, `reverse_confidence` and `lift`.
pub fn export(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Table> {
    if options.max_nodes.is_some() || options.by_year {
        return Err(Error::Usage(
            "--max-nodes and --by-year are for pictures; a table keeps every edge, unless --around cuts it".into(),
        ));
    }
    let kind = options.network.kind_for(input);
    let is_counted = matches!(kind, NetworkKind::Cocitation | NetworkKind::Costatutes | NetworkKind::Coupling);
    if options.evidence && is_counted {
        return Err(Error::Usage(
            "--evidence needs --network citations, statutes, terms, parts or acts: no one sentence makes other edges"
                .into(),
        ));
    }
    let view = options.view(input, progress)?;
    let is_from_file = view.network.subject == Subject::Listed && kind == NetworkKind::Citations;
    if is_from_file
        && !options.network.undirected
        && view.network.layers.layers().iter().any(|layer| !layer.graph.is_directed())
    {
        progress.note(
            "A table does not record that edges are undirected: read it with --undirected, or export a graph file.",
        );
    }
    edge_table(input, &view, options.evidence)
}

pub(super) fn edge_table(input: &Input, view: &View<'_>, with_evidence: bool) -> Result<Table> {
    let layers = view.network.layers.layers();
    let (mut sources, mut targets, mut in_layer, mut weights) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (number, layer) in (0..).zip(layers) {
        layer.graph.edges().for_each(|(source, target, weight)| {
            sources.push(source);
            targets.push(target);
            weights.push(weight);
        });
        in_layer.resize(sources.len(), number);
    }
    let evidence = if with_evidence { evidence(input, view, &sources, &targets, &in_layer)? } else { Table::default() };
    let origins = origins(input, view, &sources, &targets);
    let associations = associations(view, &sources, &targets, &weights);
    let ids: Arc<[String]> = view.network.nodes.iter().map(|node| node.id.clone()).collect();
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
        .with("support", column(|own| own.support))
        .with("confidence", column(|own| own.confidence))
        .with("reverse_confidence", column(|own| own.reverse_confidence))
        .with("lift", column(|own| own.lift))
}

/// An `origin` column, if some of the edges may be a publisher's.
fn origins(input: &Input, view: &View<'_>, sources: &[NodeId], targets: &[NodeId]) -> Table {
    let is_cited = |layer: &Layer| Treatment::named(&layer.name).is_some();
    let is_of_citations = view.network.subject == Subject::Cases && view.network.layers.layers().iter().all(is_cited);
    let origins = input.corpus().filter(|_| is_of_citations).map(edge_origins).filter(|origins| !origins.is_empty());
    let Some(origins) = origins else { return Table::default() };
    let id = |&node: &NodeId| view.network.node(node).id.as_str();
    let origin = |(a, b)| origins.get(&(a, b)).or(origins.get(&(b, a))).copied().unwrap_or_default();
    Table::default().with("origin", Column::text(sources.iter().map(id).zip(targets.iter().map(id)).map(origin)))
}

fn evidence(input: &Input, view: &View<'_>, sources: &[NodeId], targets: &[NodeId], in_layer: &[u32]) -> Result<Table> {
    let (corpus, layers) = (input.corpus_for("--evidence")?, view.network.layers.layers());
    let edges = (0..sources.len())
        .into_par_iter()
        .map(|row| (sources[row], targets[row], &*layers[in_layer[row] as usize].name));
    let witness = view.witness(corpus);
    let rows: Vec<_> = edges.clone().map(|(source, target, layer)| Some(witness(source, target, layer)?.0)).collect();
    let table = columns::evidence(corpus, &rows);
    if view.network.subject != Subject::Parts {
        return Ok(table);
    }
    let terms = edges.map(|(source, target, layer)| view.reason(source, target, layer).map(|own| own.terms.clone()));
    Ok(table.with("terms", Column::List(terms.map(Option::unwrap_or_default).collect())))
}
