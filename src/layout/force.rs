//! A force-directed layout. Each connected component is laid out alone, and the components are packed in rows.

use std::cmp::Reverse;

use super::apart::push_apart;
use super::{Point, Rect, between, moved, sampled, stress};
use crate::graph::{Graph, NodeId};

/// Up to this size, stress minimisation is used. It spaces nodes evenly, which would hide a larger graph's groups.
const MAX_STRESS_NODES: usize = 150;

/// The length of an edge between two groups, where one within a group is 1.
const BETWEEN_GROUPS: f64 = 2.2;

/// A place for each node, which keeps linked nodes near, each of the `groups` together, and circles of these `radii`
/// apart. In a piece of thousands of nodes, the densest spots may keep some overlap.
pub fn force(graph: &Graph, groups: &[u32], radii: &[f64], seed: u64) -> Vec<Point> {
    let (graph, components) = (graph.to_unweighted().to_undirected(), graph.components());
    let mut nodes: Vec<NodeId> = graph.nodes().collect();
    nodes.sort_by_key(|&node| components[node as usize]);
    let mut pieces: Vec<&[NodeId]> =
        nodes.chunk_by(|&a, &b| components[a as usize] == components[b as usize]).collect();
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    let lay_out = |piece: &&[NodeId]| {
        let group_and_radius = |node: &NodeId| (groups[*node as usize], radii[*node as usize]);
        let (groups, radii): (Vec<u32>, Vec<f64>) = piece.iter().map(group_and_radius).unzip();
        let points = connected(&component_graph(&graph, piece), &groups, &radii, seed);
        let bounds = Rect::around(points.iter().zip(radii).map(|(&point, radius)| Rect::of_circle(point, radius)));
        (points, bounds)
    };
    let (drawn, bounds): (Vec<_>, Vec<_>) = pieces.iter().map(lay_out).unzip();
    let mut points = vec![[0.0; 2]; nodes.len()];
    for ((piece, drawn), shift) in pieces.iter().zip(drawn).zip(pack_in_rows(&bounds)) {
        piece.iter().zip(drawn).for_each(|(&node, point)| points[node as usize] = moved(point, shift, 1.0));
    }
    points
}

/// The subgraph of one component, whose nodes are sorted. Unlike `Graph::subgraph`, it does not visit other nodes.
fn component_graph(graph: &Graph, piece: &[NodeId]) -> Graph {
    let place = |node: &NodeId| piece.partition_point(|other| other < node) as NodeId;
    let edges = piece.iter().flat_map(|node| graph.outgoing().neighbours(*node).iter().map(move |other| (node, other)));
    Graph::from_edges(piece.len(), graph.direction(), edges.map(|(a, b)| (place(a), place(b))))
}

fn connected(graph: &Graph, groups: &[u32], radii: &[f64], seed: u64) -> Vec<Point> {
    let is_small = graph.node_count() <= MAX_STRESS_NODES;
    let mut points = if is_small {
        let length = |a: NodeId, b: NodeId| if groups[a as usize] == groups[b as usize] { 1.0 } else { BETWEEN_GROUPS };
        stress::fit(graph.node_count(), graph.edges().map(|(a, b, _)| (a as usize, b as usize, length(a, b))), seed)
    } else {
        sampled::embed(graph, groups, seed)
    };
    let (count, spread) = (points.len() as f64, align_principal_axis(&mut points));
    // The root-mean-square distance from the centre if the circles exactly filled a disc.
    let packed = (radii.iter().map(|radius| radius * radius).sum::<f64>() / 2.0).sqrt();
    let by_room = if spread > 0.0 { packed / spread } else { 0.0 };
    let scale = if is_small { (1.3 * by_room).max(2.1 * radii.iter().sum::<f64>() / count) } else { 2.0 * by_room };
    points.iter_mut().for_each(|point| *point = point.map(|value| value * scale));
    push_apart(&mut points, radii);
    points
}

/// Centres the points and rotates their principal axis to the horizontal. Returns their root-mean-square radius.
fn align_principal_axis(points: &mut [Point]) -> f64 {
    let count = points.len() as f64;
    let centre = points.iter().fold([0.0; 2], |sum, &point| moved(sum, point, 1.0 / count));
    points.iter_mut().for_each(|point| *point = moved(*point, centre, -1.0));
    let [xx, xy, yy] =
        [(0, 0), (0, 1), (1, 1)].map(|(a, b)| points.iter().map(|point| point[a] * point[b]).sum::<f64>());
    let largest = (xx + yy) / 2.0 + between([0.0; 2], [(xx - yy) / 2.0, xy]).1;
    let (axis, length) = between([0.0; 2], [largest - yy, xy]);
    if length > 0.0 {
        let [cos, sin] = axis.map(|value| value / length);
        points.iter_mut().for_each(|p| *p = [p[0] * cos + p[1] * sin, p[1] * cos - p[0] * sin]);
    }
    ((xx + yy) / count).sqrt()
}

/// How far to move each rectangle, so that they fill rows from the top left.
fn pack_in_rows(pieces: &[Rect]) -> Vec<Point> {
    let area: f64 = pieces.iter().map(|piece| piece.size()[0] * piece.size()[1]).sum();
    let width = pieces.iter().map(|piece| piece.size()[0]).fold(area.sqrt(), f64::max);
    let (mut x, mut y, mut bottom) = (0.0, 0.0, 0.0_f64);
    let place = |piece: &Rect| {
        if x + piece.size()[0] > width {
            // The first row, which holds the main piece, stands apart.
            (x, y) = (0.0, bottom + if y == 0.0 { 0.02 * width } else { 0.0 });
        }
        let shift = [x - piece.left, y - piece.top];
        (x, bottom) = (x + piece.size()[0], bottom.max(y + piece.size()[1]));
        shift
    };
    pieces.iter().map(place).collect()
}
