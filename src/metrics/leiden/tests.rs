use super::*;
use crate::graph::Direction::Undirected;
use crate::metrics::families::*;
use crate::progress::Silent;

fn find(layers: &[&Graph], resolution: f64) -> Communities {
    Leiden { resolution, seed: 0 }.communities(layers, &Silent)
}

/// The definition: over all pairs in one community and all layers, the weight less what chance would give.
fn by_pairs(layers: &[&Graph], resolution: f64, membership: &[u32]) -> f64 {
    let (mut surplus, mut all) = (0.0, 0.0);
    for layer in layers.iter().filter(|layer| layer.edge_count() > 0) {
        let weights = weight_matrix(&layer.to_undirected());
        let strengths: Vec<f64> = weights.iter().map(|row| row.iter().sum()).collect();
        let total: f64 = strengths.iter().sum();
        for (a, row) in weights.iter().enumerate() {
            for b in (0..row.len()).filter(|&b| membership[a] == membership[b]) {
                surplus += row[b] - resolution * strengths[a] * strengths[b] / total;
            }
        }
        all += total;
    }
    if all == 0.0 { 0.0 } else { surplus / all }
}

/// The modularity is as stated, no one node can raise it by moving, and each community is connected.
fn assert_sound(layers: &[&Graph], resolution: f64) {
    let Communities { membership, sizes, modularity } = find(layers, resolution);
    assert!((modularity - by_pairs(layers, resolution, &membership)).abs() < 1e-12);
    assert!(sizes.iter().rev().is_sorted());
    let whole = stacked(layers.iter().map(|&layer| layer.clone())).flatten().into_owned();
    for (community, &size) in (0..).zip(&sizes) {
        let members: Vec<NodeId> = whole.nodes().filter(|&node| membership[node as usize] == community).collect();
        assert_eq!(whole.subgraph(&members).around(0, size).len(), size);
    }
    for node in 0..membership.len() {
        for community in 0..=sizes.len() as u32 {
            let mut moved = membership.clone();
            moved[node] = community;
            assert!(by_pairs(layers, resolution, &moved) < modularity + MIN_GAIN);
        }
    }
}

#[test]
fn partitions_are_sound() {
    for (graph, resolution) in assorted().zip([1.0, 0.3, 1.0, 2.5, 1.0].into_iter().cycle()) {
        assert_sound(&[&graph], resolution);
    }
    for network in assorted_layers() {
        assert_sound(&network.layers().iter().map(|layer| &layer.graph).collect::<Vec<_>>(), 1.0);
    }
}

#[test]
fn small_graphs_nearly_always_get_the_best_of_all_partitions() {
    let mut partitions = vec![vec![0]];
    for _ in 1..7 {
        let grown =
            |labels: Vec<u32>| (0..=labels.iter().max().unwrap() + 1).map(move |last| [&labels[..], &[last]].concat());
        partitions = partitions.into_iter().flat_map(grown).collect();
    }
    let is_best = |&seed: &u64| {
        let graph = random(seed, 7, 12, Undirected, Weights::Real);
        let best = partitions.iter().map(|partition| by_pairs(&[&graph], 1.0, partition)).fold(0.0, f64::max);
        find(&[&graph], 1.0).modularity > best - 1e-12
    };
    assert!((0..50).filter(is_best).count() >= 47);
}

fn ring_of_cliques(cliques: NodeId, weight: f64) -> Graph {
    let within = (0..5 * cliques).flat_map(|a| (a / 5 * 5..a).map(move |b| (a, b, weight)));
    let between = (0..cliques).map(|clique| (5 * clique, (5 * clique + 6) % (5 * cliques), weight));
    Graph::from_weighted_edges(5 * cliques as usize, Undirected, within.chain(between))
}

#[test]
fn resolution_sets_the_size_and_the_unit_of_weight_does_not() {
    for weight in [1e-300, 1.0, f64::MAX] {
        let ring = ring_of_cliques(10, weight);
        assert_eq!(find(&[&ring], 1.0).membership, (0..50).map(|node| node / 5).collect::<Vec<_>>());
        assert_eq!(find(&[&ring], 1e-3).sizes, [50]);
        assert_eq!(find(&[&ring], 100.0).sizes, [1; 50]);
    }
}

#[test]
fn a_layer_is_judged_against_its_own_chance() {
    // Within its own layer, a star is what chance would give; flattened, the two stars stand out.
    let star = |centre: NodeId| Graph::from_edges(8, Undirected, (1..4).map(|leaf| (centre, centre + leaf)));
    let (first, second) = (star(0), star(4));
    assert!(find(&[&first, &second], 1.0).modularity.abs() < 1e-12);
    assert!((find(&[&stacked([first, second]).flatten()], 1.0).modularity - 0.5).abs() < 1e-12);
}

#[test]
fn threads_do_not_change_a_bit() {
    let graph = random(1, 2000, 6000, Undirected, Weights::Real);
    assert_same_on_any_threads(|| find(&[&graph], 1.0));
}

#[test]
fn a_large_graph_gets_its_planted_communities() {
    let ring = ring_of_cliques(20_001, 1.0).to_unweighted();
    assert!(Level::of_layers(&[&ring], 1.0).is_large());
    assert_eq!(find(&[&ring], 5000.0).membership, ring.nodes().map(|node| node / 5).collect::<Vec<_>>());
}
