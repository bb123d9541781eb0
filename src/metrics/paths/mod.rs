//! Shortest paths from many sources: what betweenness and closeness share.
//!
//! Sources are searched in batches, one to a bit or a vector lane, so that one pass over an edge serves them all.
//! [`BreadthFirst`] does this without weights and [`Sweeps`] with them. [`Dijkstra`] takes one source at a time,
//! and serves where those two give up.
//!
//! A function that handles vectors is `#[inline(always)]`: it gets the CPU's instructions only by being inlined
//! into a call of [`Simd::vectorize`](fearless_simd::Simd::vectorize).

mod batches;
mod breadth_first;
mod count;
mod dijkstra;
mod lanes;
mod order;
mod prune;
mod sweeps;
mod twins;

pub(super) use batches::{Batches, SECTIONS, joined};
pub(super) use breadth_first::{BreadthFirst, WideSet};
pub(super) use count::PathCount;
pub(super) use dijkstra::Dijkstra;
pub(super) use lanes::{LANES, LaneSet, Lanes};
pub(super) use order::{hubs_first, sources_by_neighbourhood};
pub(super) use prune::without_detoured_edges;
pub(super) use sweeps::{MAX_SWEEPS, Sweeps};
pub(super) use twins::twins;

/// In a graph of more nodes than this, a vector of lanes for each node costs too much memory.
pub(super) const MANY_NODES: usize = 1 << 20;

/// Path lengths within this share of each other are equal.
pub(super) const TIE: f64 = 1e-10;

/// The mass of each source, in its lane.
#[inline(always)]
pub(super) fn source_masses<S: fearless_simd::Simd>(
    simd: S,
    sources: &[crate::graph::NodeId],
    masses: &[f64],
) -> Lanes<S> {
    let mut lanes = Lanes::splat(simd, 0.0);
    for (lane, &source) in sources.iter().enumerate() {
        lanes.set(lane, masses[source as usize]);
    }
    lanes
}

/// A weight is a strength: the stronger the edge, the shorter.
#[inline(always)]
pub(super) fn length(weight: f64) -> f64 {
    1.0 / weight
}
