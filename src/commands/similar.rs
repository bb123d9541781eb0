//! `similar`: the cases most like a case, or the likeness of given pairs.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;

use super::columns;
use super::embed::WalkOptions;
use super::input::Input;
use super::view::{NetworkOptions, View};
use crate::error::{Error, ReadError, Result};
use crate::graph::{Graph, NodeId};
use crate::network::{Network, why};
use crate::progress::Progress;
use crate::read;
use crate::similar::{Match, Method};
use crate::table::{Column, Table};

const DEFAULT_TOP: usize = 10;

/// The options of [`similar`]. Without `to` or `pairs`, every case is a query.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(group = clap::ArgGroup::new("queries").required(true).args(["to", "all", "pairs"]))]
pub struct SimilarOptions {
    /// Find the cases most like this one, given by its id, citation or name; may be repeated
    #[arg(long, value_name = "CASE")]
    pub to: Vec<String>,
    /// Find the cases most like each one that the sources hold
    #[arg(long)]
    pub all: bool,
    /// Score the pairs of cases in the first two columns of a table
    #[arg(long, value_name = "CSV", conflicts_with_all = ["top", "new_only"])]
    pub pairs: Option<PathBuf>,
    /// How many to find for each [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    pub top: Option<usize>,
    /// Leave out what the query already cites
    #[arg(long)]
    pub new_only: bool,
    /// How to measure likeness
    #[arg(long, value_enum, default_value_t)]
    pub method: Method,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// The walks of the methods that take any.
    #[command(flatten)]
    pub walks: WalkOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// A row per result: `query`, `rank`, `id`, `label`, `score`, `already_cited` and `why`. For pairs: `a`, `b`, `score`.
pub fn similar(input: &Input, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    // Cases that are only cited are the best evidence of likeness, so `--held-only` hides them from the results alone.
    let view = View::new(input, &NetworkOptions { held_only: false, ..options.network.clone() }, progress)?;
    match &options.pairs {
        Some(path) => score_pairs(&view, path, options, progress),
        None => nearest(&view, options, progress),
    }
}

pub(super) fn nearest(view: &View<'_>, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    let (network, graph) = (&view.network, view.network.graph());
    let walks = options.walks.checked(options.method == Method::Deepwalk, options.seed)?;
    let queries: Vec<NodeId> = if options.to.is_empty() {
        graph.nodes().filter(|&node| !network.node(node).is_only_cited).collect()
    } else {
        options.to.iter().map(|query| view.find(query)).collect::<Result<_>>()?
    };
    let is_eligible = |query, node| {
        !(options.new_only && graph.has_edge(query, node)
            || options.network.held_only && network.node(node).is_only_cited)
    };
    let similarity = options.method.fit(&graph, &walks, progress)?;
    let found = similarity.nearest(&queries, options.top.unwrap_or(DEFAULT_TOP), &is_eligible, progress);
    for (&query, _) in queries.iter().zip(&found).filter(|(_, matches)| matches.is_empty() && !options.to.is_empty()) {
        progress
            .note(&format!("By this method, no edge relates {} to anything.", network.node(query).label_with_year()));
    }
    Ok(results(network, &graph, &queries, &found))
}

fn results(network: &Network, graph: &Graph, queries: &[NodeId], found: &[Vec<Match>]) -> Table {
    let rows =
        || queries.iter().zip(found).flat_map(|(&query, matches)| matches.iter().map(move |found| (query, found)));
    let (askers, nodes): (Vec<NodeId>, Vec<NodeId>) = rows().map(|(query, found)| (query, found.node)).unzip();
    let reasons = queries.par_iter().zip(found).flat_map_iter(|(&query, matches)| {
        let mut reasons = why::Reasons::new(network, graph, query);
        matches.iter().map(move |found| reasons.for_result(found.node))
    });
    Table::default()
        .with("query", columns::node_text(network, &askers, |node| &node.id))
        .with("rank", Column::Count(found.iter().flat_map(|matches| 1..=matches.len()).collect()))
        .beside(columns::identity(network, &nodes))
        .with("score", Column::Float(rows().map(|(_, found)| found.score).collect()))
        .with("already_cited", Column::Bool(rows().map(|(query, found)| graph.has_edge(query, found.node)).collect()))
        .with("why", Column::Text(reasons.collect()))
        .beside(columns::details(network, &nodes))
}

fn score_pairs(view: &View<'_>, path: &Path, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    let walks = options.walks.checked(options.method == Method::Deepwalk, options.seed)?;
    let rows = read::read_pairs(path)?;
    let mut known: HashMap<&str, NodeId> = view.network.nodes.iter().map(|node| node.id.as_str()).zip(0..).collect();
    let is_header =
        |row: &read::Row| (0..2).all(|column| !known.contains_key(row.cell(column)) && is_heading(row.cell(column)));
    let rows = &rows[usize::from(is_header(&rows[0]))..];
    let mut pairs = Vec::with_capacity(rows.len());
    for row in rows {
        let [a, b] = [row.cell(0), row.cell(1)].map(|cell| {
            let fault = |cause: &dyn ToString| Error::from(ReadError::at(path, row.line, cause.to_string()));
            let node = match known.get(cell) {
                Some(&node) => node,
                None if cell.is_empty() => return Err(fault(&"expected two cases")),
                None => view.find(cell).map_err(|error| fault(&error))?,
            };
            Ok(*known.entry(cell).or_insert(node))
        });
        pairs.push((a?, b?));
    }
    let graph = view.network.graph();
    let similarity = options.method.fit(&graph, &walks, progress)?;
    Ok(Table::default()
        .with("a", Column::text(rows.iter().map(|row| row.cell(0))))
        .with("b", Column::text(rows.iter().map(|row| row.cell(1))))
        .with("score", Column::Float(pairs.par_iter().map(|&(a, b)| similarity.score(a, b)).collect())))
}

/// Whether a cell that is no id reads as a column's name, such as "a", "doc_1" or "Cited case".
fn is_heading(cell: &str) -> bool {
    let words = [
        "a", "b", "x", "y", "id", "case", "doc", "document", "node", "source", "target", "from", "to", "first",
        "second", "left", "right", "query", "citing", "cited", "citation", "name", "file", "judgment",
    ];
    cell.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .any(|word| words.contains(&&*word.to_lowercase()))
        && !cell.contains(" v")
}
