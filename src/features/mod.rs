//! Numbers that describe each node or each pair, for a classifier of your own.

mod at_decision;
mod newcomers;
mod nodes;
mod options;
mod pairs;
pub(crate) mod points;
mod random_pairs;
mod sampling;
pub(crate) mod stems;
mod style;
mod text;

use rayon::prelude::*;

use self::newcomers::{Newcomer, Newcomers, later_documents, mean_vector};
pub use self::options::{FeatureGroup, FeatureOptions, Negatives, PairOptions, TextOptions};
use crate::corpus::Draft;
use crate::document::{Date, Document};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::metrics::Embedding;
use crate::network::attributes::NodeAttributes;
use crate::network::{Network, NetworkKind, View, columns};
use crate::progress::Progress;
use crate::similar::Collection;
use crate::similar::search::read_queries;
use crate::table::{Column, Table, Value};
use crate::util::words::counted;

/// A row per node, or per pair if the options ask for pairs. `docs/features.md` defines the columns.
///
/// # Errors
/// If the options contradict each other, do not suit the network, or would describe a case by what came after
/// the date that they ask for.
pub fn table(view: View<'_>, options: &FeatureOptions, progress: &dyn Progress) -> Result<Table> {
    options.check(&view.options)?;
    let mut documents = read_queries(view.input, ("new", &options.new), progress)?;
    let is_of_citations = view.kind() == NetworkKind::Citations && view.network.graph().is_directed();
    if options.has_newcomers() && !(is_of_citations && view.options.layer_weights.is_empty()) {
        let problem =
            "place a case by what it cites, so they need citations with their direction, and no `layer_weights`";
        return Err(Error::Usage(format!("`new` and `train_until` {problem}")));
    }
    let Some(date) = options.train_until else {
        return described(view.input, view, documents, Vec::new(), options, progress);
    };
    let (early, corpus) = (view.input.until(date, progress)?, view.input.corpus()?);
    documents.extend(corpus.map(|it| later_documents(&view.network, it, date)).transpose()?.unwrap_or_default());
    let later = if corpus.is_none() { Newcomer::later_nodes(&view.network, date) } else { Vec::new() };
    described(view.input, View::new(&early, &view.options, progress)?, documents, later, options, progress)
}

/// The nodes of `view`, and the documents or the nodes that are new to it. `latest` is the input before any cut.
fn described(
    latest: &crate::Input,
    view: View<'_>,
    documents: Vec<Document>,
    mut later: Vec<Newcomer>,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let (view, mut drafts) = (view.in_order_of_id(), Vec::<Draft>::new());
    if !documents.is_empty() {
        let corpus = view.input.corpus_for("`new`")?;
        drafts = corpus.drafts(documents, &[])?;
        later = drafts.par_iter().map(|draft| Newcomer::of_draft(draft, corpus)).collect();
    }
    let newcomers = options.has_newcomers().then(|| Newcomers::new(&view, later));
    let (network, newcomers) = (&view.network, newcomers.as_ref());
    let cases = Collection::new(network, view.input.corpus()?, &drafts);
    let node2vec = options.embedding.then(|| options.walks.checked(false, options.seed)).transpose()?;
    node2vec.iter().try_for_each(|node2vec| node2vec.check_for(cases.graph()))?;
    if options.pairs.are_wanted() {
        return pairs::table(&view, &cases, newcomers, node2vec, options, progress);
    }
    options.text.check_for(&cases)?;
    let all = newcomers.map_or(network, |newcomers| &newcomers.all);
    let given = given_columns(NodeAttributes { input: latest, network: all }, &options.with)?;
    let measured = || nodes::measured(network, &cases, newcomers, options, progress);
    let (mut rows, mut features) = match options.at_decision {
        true => at_decision::measured(&view, options, progress)?,
        false => (cases.graph().nodes().collect(), measured()?),
    };
    let known_rows = rows.len();
    rows.extend(newcomers.into_iter().flat_map(|newcomers| newcomers.numbers.clone()));
    if options.at_decision && newcomers.is_some() {
        nodes::append_rows(&mut features, &measured()?, &rows[known_rows..]);
    }
    let mut table = features.into_iter().fold(columns::identity(all, &rows), nodes::Feature::appended);
    table = table.beside(details(network, all, &rows, view.input.as_of, !options.at_decision));
    if newcomers.is_some() {
        table =
            table.with("set", Column::text((0..rows.len()).map(|row| if row < known_rows { "known" } else { "new" })));
    }
    if let Some(node2vec) = node2vec {
        table = table.beside(vectors(&node2vec.embed(cases.graph(), progress)?, &rows[..known_rows], newcomers));
    }
    table = table.beside(style::columns(&cases, &rows, &options.text, progress)?);
    table = table.beside(text::columns(&cases, &rows, known_rows, &options.text, progress)?);
    progress.check()?;
    given.into_iter().try_fold(table, |table, (name, column)| with_given(table, name, column.select(&rows), progress))
}

fn vectors(embedding: &Embedding, known: &[NodeId], newcomers: Option<&Newcomers>) -> Table {
    let new = newcomers
        .into_iter()
        .flat_map(|it| it.numbers.clone().map(|node| mean_vector(embedding, it.cited(node).iter().copied())));
    let new = Vec::from_iter(new);
    columns::vector_columns(
        embedding.dimensions(),
        known.iter().map(|&node| embedding.vector(node)).chain(new.iter().map(Vec::as_slice)),
    )
}

/// The columns that `with` names, by node.
fn given_columns<'o>(nodes: NodeAttributes<'_>, names: &'o [String]) -> Result<Vec<(&'o str, Column)>> {
    let missing = |name: &str| match &nodes.input.nodes {
        Some(table) => table
            .source
            .error(format!("there is no column \"{name}\"; the columns are {}", nodes.given_names().join(", ")))
            .into(),
        None => Error::option("with", "names columns of `nodes`, so give that table"),
    };
    names.iter().map(|name| Ok((&**name, nodes.given(name)?.ok_or_else(|| missing(name))?))).collect()
}

/// A name that is taken gets `given_` in front.
fn with_given(table: Table, given: &str, column: Column, progress: &dyn Progress) -> Result<Table> {
    let empty = (0..table.row_count()).filter(|&row| column.get(row) == Value::Missing).count();
    if empty > 0 {
        progress.note(&format!("`with`: {given} is empty in {}.", counted(empty, "row")));
    }
    let name = [given.to_owned(), format!("given_{given}")].into_iter().find(|name| table.column(name).is_none());
    Ok(table.with(&name.ok_or_else(|| Error::Usage(format!("`with` names \"{given}\" more than once")))?, column))
}

/// `age` where it is wanted and known, and the usual last columns, but no `year` that the `network` never has.
fn details(network: &Network, all: &Network, rows: &[NodeId], as_of: Option<Date>, has_age: bool) -> Table {
    let latest = |is_only_cited: bool| {
        network.nodes.iter().filter(|node| node.is_only_cited == is_only_cited).filter_map(|node| node.date).max()
    };
    let has_dates = network.nodes.iter().any(|node| node.date.is_some());
    let mut table = Table::default();
    if let Some(now) = as_of.or(latest(false)).or(latest(true)).filter(|_| has_age && has_dates) {
        let age = |&node: &NodeId| Some(i64::from(now.year() - all.node(node).date?.year()));
        table = table.with("age", Column::Integer(rows.iter().map(age).collect()));
    }
    let usual = columns::details(all, rows);
    let kept = usual.columns().filter(|&(name, _)| has_dates || name != "year");
    kept.fold(table, |table, (name, column)| table.with(name, column.clone()))
}
