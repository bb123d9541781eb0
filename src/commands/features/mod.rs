//! `features`: numbers that describe each node or each pair, for a classifier. `docs/features.md` defines them.

mod at_decision;
mod draw;
mod given;
mod nodes;
mod options;
mod pairs;
pub(super) mod stems;
mod text;

use std::path::Path;

pub use self::options::{FeatureGroup, FeaturesOptions, PairOptions, TextOptions};
pub use self::text::check_dense;
use super::columns;
use super::embed::dimension_columns;
use super::input::Input;
use super::view::View;
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::similar::Collection;
use crate::table::{Column, Table};

/// A row per node, or per pair if the options ask for pairs. `nodes_table` is the file of `--nodes`.
pub fn features(
    input: &Input,
    nodes_table: Option<&Path>,
    options: &FeaturesOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    options.check()?;
    let view = View::new(input, &options.network, progress)?.in_order_of_id();
    let network = &view.network;
    let cases = Collection::new(network, input.corpus(), &[]);
    let node2vec = options.embedding.then(|| options.walks.checked(false, options.seed)).transpose()?;
    node2vec.iter().try_for_each(|node2vec| node2vec.check_for(cases.graph()))?;
    if options.pairs.are_wanted() {
        return pairs::table(&view, &cases, node2vec, options, progress);
    }
    options.text.check_for(&cases)?;
    let given = given::Given::read(nodes_table, &options.with)?;

    let (rows, measured) = if options.at_decision {
        at_decision::measured(&view, options, progress)?
    } else {
        (cases.graph().nodes().collect(), nodes::measured(network, &cases, options, progress)?)
    };
    let mut table = columns::identity(network, &rows);
    table = measured.into_iter().fold(table, nodes::Feature::appended);
    table = table.beside(details(&view, &rows, !options.at_decision));
    if let Some(node2vec) = node2vec {
        table = table.beside(dimension_columns(&node2vec.embed(cases.graph(), progress), &rows));
    }
    given.appended(table.beside(text::columns(&cases, &rows, &options.text, progress)), &view, &rows, progress)
}

/// `age` where it is wanted and known, and the usual last columns, but no `year` that is empty throughout.
fn details(view: &View<'_>, rows: &[NodeId], has_age: bool) -> Table {
    let network = &view.network;
    let latest = |is_only_cited: bool| {
        network.nodes.iter().filter(|node| node.is_only_cited == is_only_cited).filter_map(|node| node.date).max()
    };
    let has_dates = network.nodes.iter().any(|node| node.date.is_some());
    let mut table = Table::default();
    if let Some(now) = view.input.as_of.or(latest(false)).or(latest(true)).filter(|_| has_age && has_dates) {
        let age = |&node: &NodeId| Some(i64::from(now.year() - network.node(node).date?.year()));
        table = table.with("age", Column::Integer(rows.iter().map(age).collect()));
    }
    let usual = columns::details(network, rows);
    let kept = usual.columns().filter(|&(name, _)| has_dates || name != "year");
    kept.fold(table, |table, (name, column)| table.with(name, column.clone()))
}
