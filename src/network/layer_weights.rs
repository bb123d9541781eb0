//! Merges layers into the edges that measures see, and lets some count for more than others.

use super::Network;
use crate::cite::treatment::Treatment;
use crate::error::{Error, Result};
use crate::graph::{Graph, Layer, Multilayer};

impl Network {
    /// The edges of [`graph`](Self::graph), one for each pair. A citation is in the layer of its gravest treatment,
    /// and other layers are merged into one, `all`.
    pub fn flattened(self) -> Self {
        let (graph, layers) = (self.graph(), self.layers.layers());
        let flat = if self.is_by_treatment() {
            let gravest =
                |a, b| layers.iter().filter(|it| it.graph.has_edge(a, b)).max_by_key(|it| Treatment::named(&it.name));
            let own_edges = |Layer { name, .. }: &Layer| Layer {
                name: name.clone(),
                graph: graph.filter_edges(|a, b| gravest(a, b).is_some_and(|layer| layer.name == *name)),
            };
            Multilayer::new(self.nodes.len(), layers.iter().map(own_edges).collect())
        } else {
            Multilayer::single(if let [only] = layers { &only.name } else { "all" }, graph.clone().into_owned())
        };
        drop(graph);
        Self { layers: flat, ..self }
    }

    /// Multiplies the weights that measures see in the layers of these names; a factor of 0 removes the edges.
    /// A citation counts once, by its gravest treatment.
    ///
    /// # Errors
    /// If there is no layer of a name.
    pub fn with_layer_weights(self, factors: &[(&str, f64)]) -> Result<Self> {
        let names = Vec::from_iter(self.layers.layers().iter().map(|layer| &*layer.name));
        let is_known = |name: &str| names.contains(&name) || self.is_by_treatment() && Treatment::named(name).is_some();
        if let Some((unknown, _)) = factors.iter().find(|factor| !is_known(factor.0)) {
            let problem = format!("names no layer \"{unknown}\"; the layers are {}", names.join(", "));
            return Err(Error::option("layer_weights", problem));
        }
        let network = if self.is_by_treatment() { self.flattened() } else { self };
        let weighed = |Layer { name, graph }: &Layer| {
            let factor = factors.iter().rfind(|factor| factor.0 == name).map_or(1.0, |factor| factor.1);
            let edges = graph.edges().filter(|_| factor > 0.0).map(|(a, b, weight)| (a, b, factor * weight));
            Layer {
                name: name.clone(),
                graph: Graph::from_weighted_edges(graph.node_count(), graph.direction(), edges),
            }
        };
        let layers =
            Multilayer::new(network.nodes.len(), network.measured_layers().layers().iter().map(weighed).collect());
        Ok(Self { layers, measures_use_weights: true, ..network })
    }
}

/// Reads `NAME=X`.
pub(super) fn layer_weight(written: &str) -> Result<(&str, f64)> {
    let parsed = written.rsplit_once('=').and_then(|(name, factor)| Some((name.trim(), factor.trim().parse().ok()?)));
    parsed.filter(|(_, factor)| *factor == 0.0 || (1e-9..=1e9).contains(factor)).ok_or_else(|| {
        let problem = "is not a layer with 0 or a number from 1e-9 to 1e9, as in overruled=0";
        Error::option("layer_weights", format!("\"{written}\" {problem}"))
    })
}
