//! A row for each pair of nodes, which says nothing of the pair's own edge but in `linked`.

use foldhash::HashSet;
use rayon::prelude::*;

use super::FeatureOptions;
use super::random_pairs::{Pair, drawn, is_linked, unordered};
use super::text::distinct_stems;
use crate::error::Result;
use crate::graph::Graph;
use crate::metrics::{Node2Vec, PairMeasures, pair_measures};
use crate::network::View;
use crate::progress::Progress;
use crate::similar::search::Pairs;
use crate::similar::{Collection, Method, Purpose, Settings};
use crate::table::{Column, Table};

/// The listed pairs in their order, then the drawn edges, then the drawn non-edges.
pub(super) fn table(
    view: &View<'_>,
    cases: &Collection<'_>,
    node2vec: Option<Node2Vec>,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let mut listed = Pairs::default();
    if let Some(source) = &options.pairs.file {
        listed = Pairs::read(source, view)?;
        if let Some(row) = listed.nodes.iter().position(|(a, b)| a == b).map(|place| &listed.rows[place]) {
            return Err(source.error_at(row.line, format!("\"{}\" is paired with itself", row.cell(0))).into());
        }
    }
    let graph = cases.graph();
    let drawn = drawn(&view.network, graph, &listed.nodes, &options.pairs, options.seed, progress);
    if !drawn.is_empty() && view.network.nodes.iter().any(|node| node.is_only_cited) {
        progress
            .note("A case that is only cited is a node because of an edge, which a model can learn; add `held_only`.");
    }
    let names = |side: usize| {
        let ids = drawn.iter().map(|&(a, b)| view.network.node([a, b][side]).id.as_str());
        Column::text(listed.rows.iter().map(|row| row.cell(side)).chain(ids))
    };
    let pairs = [&listed.nodes[..], &drawn].concat();
    let mut table = Table::default()
        .with("a", names(0))
        .with("b", names(1))
        .with("linked", Column::Bool(pairs.iter().map(|&pair| is_linked(graph, pair)).collect()))
        .beside(of_edges(graph, &pairs, progress)?);
    if cases.corpus().is_some() {
        table = table.beside(of_texts(cases, &pairs, progress)?);
    }
    if let Some(node2vec) = node2vec {
        table = table.with("embedding_cosine", Column::Float(embedding_cosines(graph, &pairs, node2vec, progress)?));
    }
    progress.check().map(|()| table)
}

fn of_edges(graph: &Graph, pairs: &[Pair], progress: &dyn Progress) -> Result<Table> {
    let measures = pair_measures(graph, pairs, progress);
    progress.check()?;
    let counts = |count: fn(&PairMeasures) -> usize| Column::Count(measures.iter().map(count).collect());
    let floats = |value: fn(&PairMeasures) -> f64| Column::Float(measures.iter().map(value).collect());
    let mut table = Table::default()
        .with("neighbours_a", counts(|pair| pair.neighbours[0]))
        .with("neighbours_b", counts(|pair| pair.neighbours[1]))
        .with("common_neighbours", counts(|pair| pair.common))
        .with("jaccard", floats(|pair| pair.jaccard))
        .with("adamic_adar", floats(|pair| pair.adamic_adar));
    if graph.is_directed() {
        table = table.with("coupling", counts(|pair| pair.coupling)).with("cocitation", counts(|pair| pair.cocitation));
    }
    Ok(table
        .with("distance", Column::Integer(measures.iter().map(|pair| Some(pair.distance? as i64)).collect()))
        .with("inverse_distance", floats(|pair| pair.distance.map_or(0.0, |edges| 1.0 / edges as f64))))
}

fn of_texts(cases: &Collection<'_>, pairs: &[Pair], progress: &dyn Progress) -> Result<Table> {
    let stems = distinct_stems(cases.texts(progress)?);
    let provisions: Vec<_> =
        cases.graph().nodes().map(|node| cases.provisions_of(node, progress)).collect::<Result<_>>()?;
    let shared = |sets: &[Vec<u32>]| {
        let count = |&(a, b): &Pair| {
            sets[a as usize].iter().filter(|item| sets[b as usize].binary_search(item).is_ok()).count()
        };
        Column::Count(pairs.par_iter().map(count).collect())
    };
    // The method scores a pair by the root of its cosine.
    let roots = Method::Tfidf.fit_for(Purpose::Pairs, cases, &Settings::default(), progress)?.scores(pairs, progress);
    Ok(Table::default()
        .with("shared_stems", shared(&stems))
        .with("shared_statutes", shared(&provisions))
        .with("text_cosine", Column::Float(roots.into_iter().map(|root| root * root).collect())))
}

/// One embedding serves all the pairs, so the edges of all are held out of it.
fn embedding_cosines(graph: &Graph, pairs: &[Pair], node2vec: Node2Vec, progress: &dyn Progress) -> Result<Vec<f64>> {
    let held_out: HashSet<Pair> = pairs.iter().copied().map(unordered).collect();
    let rest = graph.filter_edges(|a, b| !held_out.contains(&unordered((a, b))));
    if 2 * rest.edge_count() < graph.edge_count() {
        progress.note("Over half of the edges are among the pairs, and the embedding learns from the rest only.");
    }
    let embedding = node2vec.embed(&rest, progress)?;
    Ok(pairs.par_iter().map(|&(a, b)| embedding.cosine(a, b)).collect())
}
