//! A row for each pair of nodes, which says nothing of the pair's own edge but in `linked`.

use foldhash::HashSet;
use rayon::prelude::*;

use super::FeatureOptions;
use super::newcomers::{Newcomers, mean_vector};
use super::random_pairs::{Pair, drawn, is_linked, unordered};
use super::text::distinct_stems;
use crate::error::Result;
use crate::graph::Graph;
use crate::metrics::{Node2Vec, PairMeasures, newcomer_measures, pair_measures};
use crate::network::{Network, View};
use crate::progress::Progress;
use crate::similar::search::Pairs;
use crate::similar::{Collection, Method, Purpose, Settings};
use crate::table::{Column, Table};

/// The listed pairs in their order, then the drawn edges, then the drawn non-edges.
pub(super) fn table(
    view: &View<'_>,
    cases: &Collection<'_>,
    newcomers: Option<&Newcomers>,
    node2vec: Option<Node2Vec>,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let all = newcomers.map_or(&view.network, |newcomers| &newcomers.all);
    let mut listed = Pairs::default();
    if let Some(source) = &options.pairs.file {
        listed = Pairs::among(source, all, |name| if newcomers.is_some() { all.find(name) } else { view.find(name) })?;
        for (&(a, b), row) in listed.nodes.iter().zip(&listed.rows) {
            let fault = match newcomers {
                _ if a == b => "is paired with itself",
                Some(it) if !it.numbers.contains(&a) || b >= it.numbers.start => {
                    "must be a new case, and the other a known one"
                }
                _ => continue,
            };
            return Err(source.error_at(row.line, format!("\"{}\" {fault}", row.cell(0))).into());
        }
    }
    let (graph, with_newcomers) = (cases.graph(), all.graph());
    let drawn = drawn((all, &with_newcomers), cases, newcomers, &listed.nodes, options, progress)?;
    if drawn.iter().any(|&(_, b)| all.node(b).is_only_cited) {
        progress
            .note("A case that is only cited is a node because of an edge, which a model can learn; add `held_only`.");
    }
    let names = |side: usize| {
        let ids = drawn.iter().map(|&(a, b)| all.node([a, b][side]).id.as_str());
        Column::text(listed.rows.iter().map(|row| row.cell(side)).chain(ids))
    };
    let pairs = [&listed.nodes[..], &drawn].concat();
    let measures = match newcomers {
        Some(it) => newcomer_measures(graph, &Vec::from_iter(pairs.iter().map(|&(a, b)| (it.cited(a), b)))),
        None => pair_measures(graph, &pairs, progress),
    };
    progress.check()?;
    let mut table = Table::default()
        .with("a", names(0))
        .with("b", names(1))
        .with("linked", Column::Bool(pairs.iter().map(|&pair| is_linked(&with_newcomers, pair)).collect()))
        .beside(of_edges(graph, &measures));
    if newcomers.is_some() {
        table = table.beside(of_precedents(all, graph, &pairs));
    }
    if cases.corpus().is_some() {
        table = table.beside(of_texts(cases, &pairs, progress)?);
    }
    if let Some(node2vec) = node2vec {
        let cosines = match newcomers {
            Some(newcomers) => newcomer_cosines(graph, newcomers, &pairs, node2vec, progress)?,
            None => embedding_cosines(graph, &pairs, node2vec, progress)?,
        };
        table = table.with("embedding_cosine", Column::Float(cosines));
    }
    progress.check().map(|()| table)
}

/// How much each known case had been cited, and how long before the new one it was decided.
fn of_precedents(all: &Network, known: &Graph, pairs: &[Pair]) -> Table {
    let years = |&(a, b): &Pair| Some(i64::from(all.node(a).date?.year() - all.node(b).date?.year()));
    Table::default()
        .with("cited_b", Column::Count(pairs.iter().map(|&(_, b)| known.incoming().degree(b)).collect()))
        .with("years_apart", Column::Integer(pairs.iter().map(years).collect()))
}

fn of_edges(graph: &Graph, measures: &[PairMeasures]) -> Table {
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
    table
        .with("distance", Column::Integer(measures.iter().map(|pair| Some(pair.distance? as i64)).collect()))
        .with("inverse_distance", floats(|pair| pair.distance.map_or(0.0, |edges| 1.0 / edges as f64)))
}

fn of_texts(cases: &Collection<'_>, pairs: &[Pair], progress: &dyn Progress) -> Result<Table> {
    let stems = distinct_stems(cases.texts(progress)?);
    let provisions: Vec<_> =
        (0..cases.count() as u32).map(|node| cases.provisions_of(node, progress)).collect::<Result<_>>()?;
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

/// A newcomer stands at the mean of the other cases that it cites.
fn newcomer_cosines(
    graph: &Graph,
    newcomers: &Newcomers,
    pairs: &[Pair],
    node2vec: Node2Vec,
    progress: &dyn Progress,
) -> Result<Vec<f64>> {
    let embedding = node2vec.embed(graph, progress)?;
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).fold(0.0, |sum, (&a, &b)| sum + f64::from(a) * f64::from(b));
    let cosine = |&(a, b): &Pair| {
        let (a, b) =
            (&mean_vector(&embedding, newcomers.cited(a).iter().copied().filter(|&it| it != b)), embedding.vector(b));
        dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f64::MIN_POSITIVE)
    };
    Ok(pairs.par_iter().map(cosine).collect())
}
