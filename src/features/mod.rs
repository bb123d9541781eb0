//! Numbers that describe each node or each pair, for a classifier of your own.

mod at_decision;
mod given;
mod nodes;
mod options;
mod pairs;
pub(crate) mod points;
mod random_pairs;
mod sampling;
pub(crate) mod stems;
mod text;

pub use self::options::{FeatureGroup, FeatureOptions, PairOptions, TextOptions};
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::View;
use crate::network::columns;
use crate::progress::Progress;
use crate::similar::Collection;
use crate::table::{Column, Table};

/// A row per node, or per pair if the options ask for pairs. `docs/features.md` defines the columns.
///
/// # Errors
/// If the options contradict each other, do not suit the network, or would describe a case by what came after
/// the date that they ask for.
pub fn table(view: View<'_>, options: &FeatureOptions, progress: &dyn Progress) -> Result<Table> {
    options.check(&view.options)?;
    let view = view.in_order_of_id();
    let network = &view.network;
    let cases = Collection::new(network, view.input.corpus()?, &[]);
    let node2vec = options.embedding.then(|| options.walks.checked(false, options.seed)).transpose()?;
    node2vec.iter().try_for_each(|node2vec| node2vec.check_for(cases.graph()))?;
    if options.pairs.are_wanted() {
        return pairs::table(&view, &cases, node2vec, options, progress);
    }
    options.text.check_for(&cases)?;
    let given = given::Given::read(view.input.nodes.as_ref(), &options.with)?;

    let (rows, measured) = if options.at_decision {
        at_decision::measured(&view, options, progress)?
    } else {
        (cases.graph().nodes().collect(), nodes::measured(network, &cases, options, progress)?)
    };
    let mut table = columns::identity(network, &rows);
    table = measured.into_iter().fold(table, nodes::Feature::appended);
    table = table.beside(details(&view, &rows, !options.at_decision));
    if let Some(node2vec) = node2vec {
        table = table.beside(columns::dimension_columns(&node2vec.embed(cases.graph(), progress)?, &rows));
    }
    table = table.beside(text::columns(&cases, &rows, &options.text, progress)?);
    progress.check()?;
    given.appended(table, &view, &rows, progress)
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
