//! Each similarity method against a dense twin, and on graphs with known answers.

mod planted;

use lexgraph::graph::{Direction, Graph, NodeId};
use lexgraph::metrics::Node2Vec;
use lexgraph::progress::Silent;
use lexgraph::similar::{Collection, Match, Method, Settings, Similarity};
use petgraph::unionfind::UnionFind;
use planted::planted;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const METHODS: [Method; 6] =
    [Method::Hybrid, Method::Diffusion, Method::Coupling, Method::Cocitation, Method::Node2vec, Method::Deepwalk];

type Rows = Vec<Vec<f64>>;

fn options() -> Node2Vec {
    Node2Vec { dimensions: 24, walks: 10, length: 20, window: 4, q: 0.5, ..Node2Vec::default() }
}

fn fit<'c>(method: Method, cases: &'c Collection) -> Box<dyn Similarity + 'c> {
    fit_with(method, cases, options())
}

fn fit_with<'c>(method: Method, cases: &'c Collection, walks: Node2Vec) -> Box<dyn Similarity + 'c> {
    method.fit(cases, &Settings { walks, ..Settings::default() }, &Silent).unwrap()
}

fn nearest_to_all(similarity: &dyn Similarity, graph: &Graph, top: usize) -> Vec<Vec<Match>> {
    similarity.nearest(&graph.nodes().collect::<Vec<_>>(), top, &|_, _| true, &Silent)
}

fn square(size: usize, cell: impl Fn(usize, usize) -> f64) -> Rows {
    (0..size).map(|row| (0..size).map(|column| cell(row, column)).collect()).collect()
}

fn weights(graph: &Graph) -> Rows {
    let mut rows = square(graph.node_count(), |_, _| 0.0);
    graph.outgoing().arcs().for_each(|(from, to, weight)| rows[from as usize][to as usize] = weight);
    rows
}

/// Negative cosines, and those with a zero row, are 0.
fn cosines(rows: &Rows) -> Rows {
    let dot = |a: usize, b: usize| rows[a].iter().zip(&rows[b]).map(|(x, y)| x * y).sum::<f64>();
    square(rows.len(), |a, b| if dot(a, b) > 0.0 { dot(a, b) / (dot(a, a) * dot(b, b)).sqrt() } else { 0.0 })
}

/// Powers of the whole transition matrix.
fn plain_diffusion(graph: &Graph) -> Rows {
    let (size, weights) = (graph.node_count(), weights(&graph.to_undirected()));
    let degree = |node: usize| weights[node].iter().filter(|&&weight| weight > 0.0).count() as f64;
    let step = square(size, |from, to| {
        let strength: f64 = weights[from].iter().sum();
        let loop_weight = strength / degree(from);
        let weight = if from == to { loop_weight } else { weights[from][to] };
        if strength > 0.0 { weight / (strength + loop_weight) } else { 0.0 }
    });
    let mut ends = square(size, |from, to| f64::from(from == to) / (degree(to) + 1.0));
    for _ in 0..4 {
        ends = square(size, |from, to| (0..size).map(|via| step[from][via] * ends[via][to]).sum());
        for row in &mut ends {
            let mut order: Vec<_> = (0..size).collect();
            order.sort_by(|&a, &b| row[b].total_cmp(&row[a]));
            order.iter().skip(64).for_each(|&end| row[end] = 0.0);
            let total = row.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            row.iter_mut().for_each(|chance| *chance /= total);
        }
    }
    cosines(&square(size, |from, to| ends[from][to].sqrt()))
}

fn plain_embedded(graph: &Graph, options: Node2Vec) -> Rows {
    let embedding = options.embed(graph, &Silent).unwrap();
    let vector = |node| embedding.vector(node).iter().map(|&value| f64::from(value)).collect();
    let cosines = cosines(&graph.nodes().map(vector).collect());
    let mut components = UnionFind::new(graph.node_count());
    for (from, to, _) in graph.edges() {
        components.union(from as usize, to as usize);
    }
    square(graph.node_count(), |a, b| if components.equiv(a, b) { cosines[a][b] } else { 0.0 })
}

fn plain_scores(method: Method, graph: &Graph) -> Rows {
    let (size, weights) = (graph.node_count(), weights(graph));
    match method {
        Method::Coupling => cosines(&weights),
        Method::Cocitation => cosines(&square(size, |to, from| weights[from][to])),
        Method::Diffusion => plain_diffusion(graph),
        Method::Node2vec => plain_embedded(graph, options()),
        Method::Deepwalk => plain_embedded(graph, Node2Vec { q: 1.0, ..options() }),
        Method::Hybrid => {
            let small = Node2Vec { dimensions: 64, length: 20, window: 5, ..Node2Vec::default() };
            let (diffusion, embedded) = (plain_diffusion(graph), plain_embedded(graph, small));
            square(size, |a, b| (diffusion[a][b] * embedded[a][b]).sqrt())
        }
        _ => unreachable!("{method:?} needs text"),
    }
}

fn assert_scores_match_the_twin(method: Method, graph: &Graph) {
    let cases = Collection::of_graph(graph);
    let similarity = fit(method, &cases);
    for (a, row) in (0..).zip(plain_scores(method, graph)) {
        for (b, plain) in (0..).zip(row) {
            let score = similarity.score(a, b);
            assert!((score - plain).abs() < 1e-5, "{method:?}, {a} and {b}: {score} against {plain}");
            assert!((0.0..=1.0).contains(&score) && score == similarity.score(b, a), "{method:?}, {a} and {b}");
        }
    }
}

/// Scores every candidate, and sorts.
fn plain_nearest(
    similarity: &dyn Similarity,
    query: NodeId,
    candidates: impl Iterator<Item = NodeId>,
    top: usize,
) -> Vec<Match> {
    let scored = candidates.map(|node| Match { node, score: similarity.score(query, node) });
    let mut all: Vec<_> = scored.filter(|found| found.node != query && found.score > 0.0).collect();
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    all.truncate(top);
    all
}

fn graphs() -> impl Strategy<Value = Graph> {
    let edges = prop::collection::vec((0..20u32, 0..20u32, 0.1..10.0), 0..50);
    let direction = prop::sample::select(&[Direction::Directed, Direction::Undirected]);
    (edges, direction, any::<bool>()).prop_map(|(edges, direction, weighted)| {
        let graph = Graph::from_weighted_edges(20, direction, edges);
        if weighted { graph } else { graph.to_unweighted() }
    })
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn scores_match_the_dense_twins(graph in graphs()) {
        METHODS.iter().for_each(|&method| assert_scores_match_the_twin(method, &graph));
    }

    #[test]
    fn a_search_equals_scoring_every_eligible_node(graph in graphs(), top in prop::sample::select(&[0, 1, 3, usize::MAX])) {
        let eligible = |query: NodeId, node: NodeId| !(query + node).is_multiple_of(3);
        let queries: Vec<_> = graph.nodes().rev().collect();
        for &method in &METHODS {
            let cases = Collection::of_graph(&graph);
            let similarity = fit(method, &cases);
            let candidates = |query| graph.nodes().filter(move |&node| eligible(query, node));
            let plain = queries.iter().map(|&query| plain_nearest(&*similarity, query, candidates(query), top));
            prop_assert_eq!(similarity.nearest(&queries, top, &eligible, &Silent), plain.collect::<Vec<_>>());
        }
    }
}

#[test]
fn diffusion_matches_its_twin_where_profiles_are_cut() {
    // Unequal weights, so that no tie falls at the cut.
    let graph = planted(120, 2);
    let edges = graph.edges().map(|(from, to, _)| (from, to, f64::from(1 + from + 120 * to).sqrt()));
    assert_scores_match_the_twin(Method::Diffusion, &Graph::from_weighted_edges(120, Direction::Directed, edges));
}

#[test]
fn coupling_and_cocitation_are_cosines_of_shared_neighbours() {
    let graph = Graph::from_edges(6, Direction::Directed, [(0, 2), (0, 3), (0, 4), (0, 5), (1, 2)]);
    let cases = Collection::of_graph(&graph);
    let (coupling, cocitation) = (fit(Method::Coupling, &cases), fit(Method::Cocitation, &cases));
    assert_eq!([coupling.score(0, 1), coupling.score(3, 4)], [0.5, 0.0]);
    assert_eq!([cocitation.score(0, 1), cocitation.score(3, 4)], [0.0, 1.0]);
}

#[test]
fn a_search_through_a_hub_finds_the_best_match_and_gives_full_scores() {
    // All cite node 0, and each pair of nodes cites one more.
    let edges = (2..3000).flat_map(|node| [(node, 0), (node, 3000 + node / 2)]);
    let graph = Graph::from_edges(4500, Direction::Directed, edges);
    for method in [Method::Coupling, Method::Diffusion, Method::Hybrid] {
        let cases = Collection::of_graph(&graph);
        let similarity = fit(method, &cases);
        let found = similarity.nearest(&[2998], 5, &|_, _| true, &Silent).concat();
        assert_eq!(found.len(), 5);
        assert_eq!(found[..1], plain_nearest(&*similarity, 2998, graph.nodes(), 1), "{method:?}");
        assert!(found.iter().all(|found| found.score == similarity.score(2998, found.node)), "{method:?}");
    }
}

#[test]
fn nothing_is_similar_across_components_or_to_a_lone_node() {
    let graph = Graph::from_edges(7, Direction::Directed, [(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5)]);
    for &method in &METHODS {
        let cases = Collection::of_graph(&graph);
        let similarity = fit(method, &cases);
        for (query, matches) in graph.nodes().zip(nearest_to_all(&*similarity, &graph, 10)) {
            assert!(matches.iter().all(|found| found.node / 3 == query / 3), "{method:?}: {query} has {matches:?}");
        }
        assert_eq!([similarity.score(0, 3), similarity.score(0, 6), similarity.score(6, 6)], [0.0; 3]);
    }
}

#[test]
fn planted_groups_are_found_in_small_and_large_graphs() {
    for (nodes, groups, options) in [(60, 3, Node2Vec::default()), (1200, 12, options())] {
        let graph = planted(nodes, groups);
        for method in [Method::Hybrid, Method::Diffusion, Method::Node2vec, Method::Deepwalk] {
            let found = nearest_to_all(&*fit_with(method, &Collection::of_graph(&graph), options), &graph, 5);
            let in_group = |(query, matches): (NodeId, Vec<Match>)| {
                matches.iter().filter(|found| found.node % groups == query % groups).count()
            };
            let precision = graph.nodes().zip(found).map(in_group).sum::<usize>() as f64 / f64::from(5 * nodes);
            assert!(precision > 0.9, "{method:?} on {nodes} nodes: {precision}");
        }
    }
}

#[test]
fn the_threads_do_not_change_the_matches() {
    let graph = planted(300, 6);
    for &method in &METHODS {
        let search = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| nearest_to_all(&*fit(method, &Collection::of_graph(&graph)), &graph, 10))
        };
        assert!(search(1) == search(3), "{method:?}");
    }
}
