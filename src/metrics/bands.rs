//! A graph's matrix laid out so that a product with it makes no far jump in memory.
//!
//! The targets are cut into bands that fit the cache. Within a band the edges go by source, so the sources' values
//! are met in order. Each sum has its terms in ascending order, as in [`multiply`](super::power::multiply).

use rayon::prelude::*;

use crate::graph::{Graph, NodeId};

pub(super) struct Bands {
    /// The targets in a band.
    width: usize,
    bands: Vec<Band>,
}

struct Band {
    sources: Vec<NodeId>,
    /// Counted from the band's first node.
    targets: Vec<u16>,
    /// Empty in an unweighted graph.
    weights: Vec<f64>,
}

impl Bands {
    pub fn new(graph: &Graph) -> Self {
        let width = (graph.node_count() / 16).next_power_of_two().clamp(1 << 12, 1 << u16::BITS);
        let (shift, arcs) = (width.ilog2(), graph.outgoing().arcs());
        let mut sizes = vec![0; graph.node_count().div_ceil(width)];
        arcs.clone().for_each(|(_, to, _)| sizes[to as usize >> shift] += 1);
        let band = |size| Band {
            sources: Vec::with_capacity(size),
            targets: Vec::with_capacity(size),
            weights: Vec::with_capacity(if graph.is_weighted() { size } else { 0 }),
        };
        let mut bands: Vec<Band> = sizes.into_iter().map(band).collect();
        arcs.for_each(|(from, to, weight)| {
            let band = &mut bands[to as usize >> shift];
            band.sources.push(from);
            band.targets.push((to as usize & (width - 1)) as u16);
            band.weights.extend(graph.is_weighted().then_some(weight));
        });
        Self { width, bands }
    }

    /// Sets `product[v]` to the sum over the edges u → v of weight × `vector[u]`.
    pub fn forward(&self, vector: &[f64], product: &mut [f64]) {
        product.par_chunks_mut(self.width).zip(&self.bands).with_max_len(1).for_each(|(sums, band)| {
            sums.fill(0.0);
            band.for_each(0..band.sources.len(), |source, target, weight| sums[target] += vector[source] * weight);
        });
    }

    /// Sets `product[u]` to the sum over the edges u → v of weight × `vector[v]`.
    pub fn backward(&self, vector: &[f64], product: &mut [f64]) {
        product.par_chunks_mut(self.width).enumerate().with_max_len(1).for_each(|(number, sums)| {
            sums.fill(0.0);
            let first = number * self.width;
            for (band, values) in self.bands.iter().zip(vector.chunks(self.width)) {
                let start = |node: usize| band.sources.partition_point(|&source| (source as usize) < node);
                let edges = start(first)..start(first + self.width);
                band.for_each(edges, |source, target, weight| sums[source - first] += values[target] * weight);
            }
        });
    }
}

impl Band {
    #[inline(always)]
    fn for_each(&self, edges: std::ops::Range<usize>, mut visit: impl FnMut(usize, usize, f64)) {
        let ends = self.sources[edges.clone()].iter().zip(&self.targets[edges.clone()]);
        match self.weights.get(edges) {
            Some(weights) => {
                ends.zip(weights).for_each(|((&from, &to), &weight)| visit(from as usize, to.into(), weight))
            }
            None => ends.for_each(|(&from, &to)| visit(from as usize, to.into(), 1.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::Directed;
    use crate::metrics::families::*;
    use crate::metrics::power::multiply;

    #[test]
    fn products_are_those_of_the_rows_to_the_bit() {
        for graph in
            assorted().chain([Weights::None, Weights::Real].map(|kind| random(1, 9000, 30_000, Directed, kind)))
        {
            let vector: Vec<f64> = graph.nodes().map(|node| f64::from(node).sqrt()).collect();
            let (bands, mut found, mut expected) = (Bands::new(&graph), vector.clone(), vector.clone());
            bands.forward(&vector, &mut found);
            multiply(graph.incoming(), &vector, &mut expected);
            assert_eq!(found, expected);
            bands.backward(&vector, &mut found);
            multiply(graph.outgoing(), &vector, &mut expected);
            assert_eq!(found, expected);
        }
    }
}
