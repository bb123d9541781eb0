//! Gives a page's network its places, sizes and colours.

use serde::Serialize;

use super::{PageLayer, PageNetwork};
use crate::graph::{Direction, Graph, NodeId};
use crate::layout::{self, Point, Rect, between, moved};
use crate::write::styles::{GROUP_COLOURS, LineStyle};
use crate::write::svg::cloud;

/// A layout is stretched towards the shape of a screen, but by no more than this factor.
const SCREEN: f64 = 1.4;
const MAX_STRETCH: f64 = 1.5;

#[derive(Serialize)]
pub(super) struct Drawing<'n> {
    #[serde(flatten)]
    network: &'n PageNetwork,
    /// Each node's centre and radius, in whole units.
    circles: Vec<[i32; 3]>,
    /// Each named group's colour.
    colours: Vec<&'static str>,
    layers: Vec<DrawnLayer<'n>>,
    /// Words: the node, its centre, its font size and its width.
    cloud: Vec<(usize, [i32; 4])>,
}

#[derive(Serialize)]
struct DrawnLayer<'n> {
    name: &'n str,
    directed: bool,
    shown: bool,
    colour: &'static str,
    dashes: &'static [f64],
    sources: Vec<NodeId>,
    targets: Vec<NodeId>,
    weights: Vec<f32>,
    quotes: &'n [Option<u32>],
}

impl<'n> Drawing<'n> {
    pub fn new(network: &'n PageNetwork, seed: u64) -> Self {
        let PageNetwork { nodes, layers, .. } = network;
        let most = nodes.iter().map(|node| node.count).max().unwrap_or(0).max(1);
        // The more nodes there are, the more the first must stand out.
        let root = (nodes.len() as f64).sqrt();
        let growth = (root.sqrt() - 1.6).clamp(1.6, 9.0);
        let radius = |count: u32| 10.0 * (1.0 + growth * (f64::from(count) / f64::from(most)).sqrt());
        let rooms: Vec<f64> = nodes.iter().map(|node| 1.15 * radius(node.count) + 200.0 / root).collect();
        let edges = layers.iter().filter(|layer| layer.affects_layout).flat_map(|layer| layer.graph.edges());
        let graph = Graph::from_edges(nodes.len(), Direction::Undirected, edges.map(|(a, b, _)| (a, b)));
        let groups: Vec<u32> = nodes.iter().map(|node| node.group).collect();
        let points = layout::force(&graph, &groups, &rooms, seed);
        let [width, height] = Rect::around(points.iter().map(|&point| Rect::of_circle(point, 1.0))).size();
        let [wide, high] = [SCREEN * height / width, width / height / SCREEN].map(|by| by.clamp(1.0, MAX_STRETCH));
        let circles = points
            .iter()
            .zip(nodes)
            .map(|(&[x, y], node)| [x * wide, y * high, radius(node.count)].map(|value| value as i32));
        let styles = LineStyle::of_layers(&Vec::from_iter(layers.iter().map(|layer| layer.name.clone())));
        Self {
            network,
            circles: circles.collect(),
            colours: colours(network.groups.len(), &groups, &points),
            layers: layers.iter().zip(styles).map(|(layer, style)| DrawnLayer::new(layer, style)).collect(),
            cloud: Vec::new(),
        }
    }

    pub fn with_cloud(self) -> Self {
        Self { cloud: cloud::words(&self.network.nodes), ..self }
    }
}

impl<'n> DrawnLayer<'n> {
    fn new(PageLayer { name, graph, quotes, is_shown, .. }: &'n PageLayer, style: LineStyle) -> Self {
        let (sources, targets) = graph.edges().map(|(source, target, _)| (source, target)).unzip();
        let weights = graph.edges().filter(|_| graph.is_weighted()).map(|edge| edge.2 as f32).collect();
        let (directed, colour, dashes) = (graph.is_directed(), style.colour, style.dashes());
        Self { name, directed, shown: *is_shown, colour, dashes, sources, targets, weights, quotes }
    }
}

/// Few colours can be told apart, so they are reused: each group takes the one whose nearest use is farthest away.
fn colours(count: usize, groups: &[u32], points: &[Point]) -> Vec<&'static str> {
    let centre = |group: usize| {
        let members = || points.iter().zip(groups).filter(|member| *member.1 as usize == group);
        let share = 1.0 / members().count().max(1) as f64;
        members().fold([0.0; 2], |sum, (&point, _)| moved(sum, point, share))
    };
    let (centres, mut chosen) = (Vec::from_iter((0..count).map(centre)), Vec::new());
    for &centre in &centres {
        let room = |colour: &str| {
            let same = centres.iter().zip(&chosen).filter(|other| *other.1 == colour);
            same.map(|(&other, _)| between(centre, other).1).fold(f64::INFINITY, f64::min)
        };
        let farthest = GROUP_COLOURS.into_iter().rev().max_by(|a, b| room(a).total_cmp(&room(b)));
        chosen.extend(farthest);
    }
    chosen
}
