//! Several graphs over one set of nodes, one for each relation label.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Direction, Graph};

/// The edges that carry one relation label.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layer {
    /// The relation label.
    pub name: String,
    /// Its edges, over all the nodes of the network.
    pub graph: Graph,
}

/// A network with one layer per relation label.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Multilayer {
    node_count: usize,
    layers: Vec<Layer>,
    unselected: Vec<Layer>,
}

impl Multilayer {
    /// Joins layers that all have `node_count` nodes.
    ///
    /// # Panics
    /// If a layer has another number of nodes.
    pub fn new(node_count: usize, layers: Vec<Layer>) -> Self {
        assert!(layers.iter().all(|layer| layer.graph.node_count() == node_count), "layers share one set of nodes");
        Self { node_count, layers, unselected: Vec::new() }
    }

    /// A network of one layer.
    pub fn single(name: &str, graph: Graph) -> Self {
        Self::new(graph.node_count(), vec![Layer { name: name.to_owned(), graph }])
    }

    /// The number of nodes, which every layer shares.
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// The layers, in the order given.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layers that [`select`](Self::select) set aside, for measures that weigh a selection against the rest.
    pub fn unselected(&self) -> &[Layer] {
        &self.unselected
    }

    /// Keeps the layers whose name is wanted, and sets the others aside.
    pub fn select(mut self, wanted: impl Fn(&str) -> bool) -> Self {
        self.unselected.extend(self.layers.extract_if(.., |layer| !wanted(&layer.name)));
        self
    }

    /// Replaces each layer's graph, selected or not, by one of `node_count` nodes.
    pub fn map(&self, node_count: usize, change: impl Fn(&Graph) -> Graph) -> Self {
        let changed = |layers: &[Layer]| {
            layers.iter().map(|layer| Layer { name: layer.name.clone(), graph: change(&layer.graph) }).collect()
        };
        Self { unselected: changed(&self.unselected), ..Self::new(node_count, changed(&self.layers)) }
    }

    /// One edge per pair, however many layers hold it, with the sum of their weights if any layer has weights.
    ///
    /// The result is directed if any layer is; an undirected edge then runs both ways.
    pub fn flatten(&self) -> Cow<'_, Graph> {
        if let [only] = &self.layers[..] {
            return Cow::Borrowed(&only.graph);
        }
        let graphs = self.layers.iter().map(|layer| &layer.graph);
        let weighted = graphs.clone().any(Graph::is_weighted);
        Cow::Owned(if graphs.clone().any(Graph::is_directed) {
            Graph::build(self.node_count, Direction::Directed, graphs.flat_map(|g| g.outgoing().arcs()), weighted)
        } else {
            Graph::build(self.node_count, Direction::Undirected, graphs.flat_map(Graph::edges), weighted)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn network(first: Direction, second: Direction) -> Multilayer {
        let layer = |name: &str, graph| Layer { name: name.into(), graph };
        let followed = Graph::from_weighted_edges(3, first, [(0, 1, 2.0)]);
        let cited = Graph::from_weighted_edges(3, second, [(0, 1, 3.0), (1, 2, 1.0)]);
        Multilayer::new(3, vec![layer("followed", followed), layer("cited", cited)])
    }

    #[test]
    fn flattening_keeps_one_edge_per_pair_and_adds_weights() {
        let layers = network(Direction::Directed, Direction::Directed);
        assert_eq!(layers.flatten().edges().collect::<Vec<_>>(), [(0, 1, 5.0), (1, 2, 1.0)]);
    }

    #[test]
    fn an_undirected_layer_runs_both_ways_beside_a_directed_one() {
        let layers = network(Direction::Undirected, Direction::Directed);
        assert_eq!(layers.flatten().edges().collect::<Vec<_>>(), [(0, 1, 5.0), (1, 0, 2.0), (1, 2, 1.0)]);
    }

    #[test]
    fn selecting_drops_the_other_layers_edges() {
        let layers = network(Direction::Directed, Direction::Directed).select(|name| name == "followed");
        assert_eq!(layers.flatten().edges().collect::<Vec<_>>(), [(0, 1, 2.0)]);
        let cut = layers.map(2, |graph| graph.subgraph(&[1, 2]));
        assert_eq!(cut.unselected()[0].graph.edges().collect::<Vec<_>>(), [(0, 1, 1.0)]);
    }
}
