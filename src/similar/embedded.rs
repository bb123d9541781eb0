//! node2vec and DeepWalk: the cosine between two nodes' vectors.

use super::dense::Dense;
use super::edges::Edges;
use crate::error::Result;
use crate::graph::NodeId;
use crate::metrics::Node2Vec;
use crate::progress::Progress;

/// A draft lies at the mean of what it cites.
pub(super) fn fit(edges: &Edges<'_>, options: &Node2Vec, progress: &dyn Progress) -> Result<Dense> {
    let graph = &*edges.graph;
    let embedding =
        edges.cache.keyed_by(options).try_get_or_make("embedding", progress, || options.embed(graph, progress))?;
    let drafts: Vec<Vec<f32>> = edges.drafts.iter().map(|cited| embedding.mean(cited)).collect();
    let nodes = graph.nodes().map(|node| embedding.vector(node));
    let vectors: Vec<&[f32]> = nodes.chain(drafts.iter().map(Vec::as_slice)).collect();

    // No walk joins two components, so the angle between their vectors is chance.
    let mut components = graph.components();
    for cited in &edges.drafts {
        let best_linked = cited.iter().max_by_key(|&&(node, _)| graph.adjacent(node).count());
        components.push(best_linked.map_or(NodeId::MAX, |&(node, _)| components[node as usize]));
    }
    Ok(Dense::new(&vectors, edges.cases).within(components))
}
