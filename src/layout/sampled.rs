//! Places a large connected graph in time that grows only with its nodes.
//!
//! As in LargeVis and UMAP, each node in turn is drawn to one neighbour and pushed from a few nodes, all picked at
//! random. The groups are placed first, so the work is all local.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::RngExt;

use super::apart::push_apart;
use super::{Point, between, moved, stress};
use crate::graph::Graph;
use crate::metrics::sampling::{Generator, draw_uniform, generator};
use crate::util::lists::counted;

const ROUNDS: usize = 400;
const NEGATIVE_SAMPLES: usize = 5;

/// An edge between two groups pulls with this share of the force.
const BETWEEN_GROUPS: f64 = 0.05;

/// The largest groups get a place of their own to start from, near those that they have most edges to.
const PLACED_GROUPS: usize = 100;
const NEAREST_GROUPS: usize = 3;

/// All nodes together start in about a circle of this radius. The forces act over a distance of about 1.
const RADIUS: f64 = 6.0;

pub(super) fn embed(graph: &Graph, groups: &[u32], seed: u64) -> Vec<Point> {
    let mut random = generator(seed, "layout", 0);
    let mut points = initial_points(graph, groups, seed, &mut random);
    for round in 0..ROUNDS {
        let step_size = 0.6 * (1.0 - round as f64 / ROUNDS as f64);
        for node in graph.nodes() {
            let (this, neighbours) = (node as usize, graph.outgoing().neighbours(node));
            let other = neighbours[draw_uniform(neighbours.len(), &mut random)] as usize;
            let (offset, square) = displacement(points[this], points[other]);
            let pull = step_size * if groups[this] == groups[other] { 1.0 } else { BETWEEN_GROUPS } / (1.0 + square);
            (points[this], points[other]) = (moved(points[this], offset, pull), moved(points[other], offset, -pull));
            for _ in 0..NEGATIVE_SAMPLES {
                let (offset, square) = displacement(points[this], points[draw_uniform(points.len(), &mut random)]);
                points[this] = moved(points[this], offset, -step_size / ((0.05 + square) * (1.0 + square)));
            }
        }
    }
    points
}

fn displacement(from: Point, to: Point) -> (Point, f64) {
    let offset = moved(to, from, -1.0);
    (offset, offset[0] * offset[0] + offset[1] * offset[1])
}

/// Each node somewhere in its group's circle.
fn initial_points(graph: &Graph, groups: &[u32], seed: u64, random: &mut Generator) -> Vec<Point> {
    let mut largest = counted(groups.to_vec());
    largest.sort_by_key(|&(_, size)| Reverse(size));
    largest.truncate(PLACED_GROUPS);
    let places: BTreeMap<u32, usize> = largest.iter().map(|group| group.0).zip(0..).collect();
    let radii: Vec<f64> =
        largest.iter().map(|group| RADIUS * (f64::from(group.1) / groups.len() as f64).sqrt()).collect();
    let mut shared = vec![vec![0.0_f64; radii.len()]; radii.len()];
    for (a, b, _) in graph.outgoing().arcs() {
        if let [Some(&a), Some(&b)] = [a, b].map(|node| places.get(&groups[node as usize])) {
            shared[a][b] += 1.0 / radii[b];
        }
    }
    let mut edges = Vec::new();
    for (a, row) in shared.iter().enumerate() {
        let mut others: Vec<usize> = (0..row.len()).filter(|&b| b != a && row[b] > 0.0).collect();
        others.sort_by(|&b, &c| row[c].total_cmp(&row[b]));
        edges.extend(others.into_iter().take(NEAREST_GROUPS).map(|b| (a, b, radii[a] + radii[b])));
    }
    let mut centres = stress::fit(radii.len(), edges.into_iter(), seed);
    push_apart(&mut centres, &radii);
    let scatter = |group: &u32| {
        let (centre, radius) = places.get(group).map_or(([0.0; 2], RADIUS), |&place| (centres[place], radii[place]));
        let squares = std::iter::repeat_with(|| [(); 2].map(|()| random.random_range(-1.0..1.0)));
        moved(centre, squares.into_iter().find(|&offset| between([0.0; 2], offset).1 < 1.0).unwrap_or_default(), radius)
    };
    groups.iter().map(scatter).collect()
}
