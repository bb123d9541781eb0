//! What the size of a node stands for.

use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::metrics::{self, Measure, MeasureOptions};
use crate::network::{Network, Subject, View};
use crate::progress::Progress;
use crate::table::Column;
use crate::util::options::named;
use crate::write::SizeKey;

/// A number for each node of a view, and what it counts.
pub(super) struct Sizes {
    pub values: Vec<f64>,
    pub title: String,
}

/// A measure or an attribute of every node.
pub(super) fn column(
    view: &View<'_>,
    option: &'static str,
    name: &str,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Column> {
    let Some(measure) = named::<Measure>(name) else { return view.attributes().column(option, name, progress) };
    let scores = view.network.scores(&[measure], &MeasureOptions { seed, ..MeasureOptions::default() }, progress)?;
    Ok(measure.column(scores[measure].to_vec()))
}

/// The sentences that use each stem, or the edges that lead to each other node.
pub(in crate::present) fn uses(network: &Network, graph: &Graph) -> Vec<f64> {
    match network.subject {
        Subject::Terms(..) => network.nodes.iter().map(|node| node.usage.sentences.into()).collect(),
        _ => metrics::in_degree(graph).into_iter().map(|count| count as f64).collect(),
    }
}

impl Sizes {
    /// By [`uses`].
    pub fn usual(view: &View<'_>) -> Self {
        let graph = view.network.graph();
        let values = uses(&view.network, &graph);
        match view.terms.first() {
            Some((_, terms)) => Self { values, title: format!("{}s with the term", terms.unit()) },
            None => {
                Self { values, title: if graph.is_directed() { "times cited" } else { "edges" }.into() }.in_view(view)
            }
        }
    }

    pub fn by(name: &str, view: &View<'_>, seed: u64, progress: &dyn Progress) -> Result<Self> {
        let column = column(view, "size_by", name, seed, progress)?;
        let values = Vec::from_iter((0..view.network.nodes.len()).map(|node| column.get(node).as_number()));
        if !column.is_numeric() || values.iter().any(|&value| value < 0.0) {
            return Err(Error::option(
                "size_by",
                format!("needs a measure or numbers from 0 up, and \"{name}\" is neither"),
            ));
        }
        let sizes = Self { values: values.into_iter().map(|value| value.max(0.0)).collect(), title: name.to_owned() };
        Ok(if named::<Measure>(name).is_some() { sizes.in_view(view) } else { sizes })
    }

    /// Around a node, measures count only what is near it.
    fn in_view(mut self, view: &View<'_>) -> Self {
        let near = crate::util::words::counted(view.network.nodes.len(), view.network.subject.noun());
        self.title.extend(view.centre_names().map(|names| format!(", counting only the {near} near {names}")));
        self
    }

    /// The size of each of the `kept` nodes, and a key with the least and the greatest.
    pub fn of(&self, kept: &[NodeId]) -> (Vec<f64>, SizeKey) {
        let values = || kept.iter().map(|&node| self.values[node as usize]);
        let (size, mut ends) = (scale(values()), vec![values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max)]);
        ends.dedup();
        let samples = ends.into_iter().map(|value| (size(value), rounded(value))).collect();
        (values().map(&size).collect(), SizeKey { title: self.title.clone(), samples })
    }
}

/// A whole number in full, and any other to three digits.
pub(super) fn rounded(value: f64) -> String {
    match value.abs() {
        size if value.fract() == 0.0 || size >= 100.0 => format!("{value:.0}"),
        size if size < 1e-6 => format!("{value:.1e}"),
        size => format!("{value:.*}", (2.0 - size.log10().floor()) as usize),
    }
}

/// Maps the range of `values` onto 0 to 1, by their square roots, so that one giant does not dwarf the rest.
pub(super) fn scale<I: Iterator<Item = f64>>(values: I) -> impl Fn(f64) -> f64 + use<I> {
    let (least, most) = values
        .map(f64::sqrt)
        .fold((f64::INFINITY, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)));
    move |value| if most > least { (value.sqrt() - least) / (most - least) } else { 0.1 }
}
