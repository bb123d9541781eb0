//! The columns that describe nodes and their evidence in any table.

use rayon::prelude::*;

use crate::corpus::{Corpus, Library};
use crate::error::Result;
use crate::graph::NodeId;
use crate::metrics::{self, Embedding, Measure, Scores};
use crate::network::{Evidence, Network, Node, Subject};
use crate::table::{Column, Table};
use crate::text::one_line;

impl Network {
    /// A row for each of the `top` nodes by the first measure, or for all: `id`, `label`, the measures, and what is
    /// known of the node.
    pub fn score_table(&self, scores: &Scores, top: Option<usize>) -> Table {
        let mut rows = scores.iter().next().map(|(first, _)| scores.ranking(first)).unwrap_or_default();
        rows.truncate(top.unwrap_or(usize::MAX));
        let mut table = identity(self, &rows);
        for (measure, values) in scores.iter() {
            table =
                table.with(&measure.name(), measure.column(rows.iter().map(|&node| values[node as usize]).collect()));
            if measure == Measure::LayerDegree {
                table = table.beside(degrees_by_layer(self, &rows));
            }
        }
        table.beside(details(self, &rows))
    }
}

fn degrees_by_layer(network: &Network, rows: &[NodeId]) -> Table {
    network.layers.layers().iter().fold(Table::default(), |table, layer| {
        let degrees = metrics::degree(&layer.graph);
        let column = Column::Count(rows.iter().map(|&node| degrees[node as usize]).collect());
        table.with(&format!("degree_{}", layer.name), column)
    })
}

/// A text about the node of each row.
pub(crate) fn node_text<'n>(network: &'n Network, rows: &[NodeId], text: impl Fn(&'n Node) -> &'n str) -> Column {
    if rows.len() < network.nodes.len() {
        return Column::text(rows.iter().map(|&node| text(network.node(node))));
    }
    Column::Coded { values: network.nodes.iter().map(|node| text(node).to_owned()).collect(), rows: rows.to_vec() }
}

/// `id` and `label`.
pub(crate) fn identity(network: &Network, rows: &[NodeId]) -> Table {
    let ids = node_text(network, rows, |node| &node.id);
    // A copy of a coded column shares its texts.
    let has_names = network.nodes.iter().any(|node| node.name.is_some());
    let labels = if has_names { node_text(network, rows, Node::label) } else { ids.clone() };
    Table::default().with("id", ids).with("label", labels)
}

/// `held`, `year`, `citation` and `court` for cases; for the nodes of an edge list, whichever of them are known.
pub(crate) fn details(network: &Network, rows: &[NodeId]) -> Table {
    let nodes = || rows.iter().map(|&node| network.node(node));
    let is_cases = network.subject == Subject::Cases;
    let mut table = Table::default();
    if network.subject.has_kinds() {
        table = table.with("kind", node_text(network, rows, |node| node.kind.as_str()));
    }
    if is_cases || network.subject == Subject::Acts {
        table = table.with("held", Column::Bool(nodes().map(|node| !node.is_only_cited).collect()));
    }
    if is_cases || network.nodes.iter().any(|node| node.date.is_some()) {
        table = table.with("year", Column::Integer(nodes().map(|node| Some(node.date?.year().into())).collect()));
    }
    if is_cases || network.nodes.iter().any(|node| !node.citations.is_empty()) {
        table =
            table.with("citation", node_text(network, rows, |node| node.citations.first().map_or("", String::as_str)));
    }
    if is_cases || network.nodes.iter().any(|node| node.court.is_some()) {
        table = table.with("court", node_text(network, rows, |node| node.court.as_deref().unwrap_or_default()));
    }
    table
}

/// `d0`, `d1` and so on.
pub(crate) fn dimension_columns(embedding: &Embedding, nodes: &[NodeId]) -> Table {
    vector_columns(embedding.dimensions(), nodes.iter().map(|&node| embedding.vector(node)))
}

pub(crate) fn vector_columns<'v>(dimensions: usize, vectors: impl Iterator<Item = &'v [f32]> + Clone) -> Table {
    (0..dimensions).fold(Table::default(), |table, dimension| {
        table.with(&format!("d{dimension}"), Column::Single(vectors.clone().map(|vector| vector[dimension]).collect()))
    })
}

/// `document`, `start`, `end`, `sentence` and `place`, with the offsets in characters.
pub(crate) fn evidence(corpus: &Corpus, rows: &[Option<Evidence>]) -> Result<Table> {
    evidence_as("sentence", corpus, rows)
}

/// As [`evidence`], with the text under another heading.
pub(crate) fn evidence_as(heading: &str, library: &dyn Library, rows: &[Option<Evidence>]) -> Result<Table> {
    let mut in_order: Vec<(usize, &Evidence)> =
        rows.iter().enumerate().filter_map(|(row, evidence)| Some((row, evidence.as_ref()?))).collect();
    in_order.sort_by_key(|(_, evidence)| (evidence.document, evidence.sentence.start));
    let quote = |in_document: &[(usize, &Evidence)]| {
        let entry = library.entry(in_document[0].1.document)?;
        let text = library.text_of(&entry)?;
        let (mut source, places) = (text.source(), entry.places(&text));
        let quote = |&(row, Evidence { sentence, .. }): &(usize, &Evidence)| {
            let texts = [entry.metadata.id.clone(), one_line(&text[sentence.clone()]), places.name_at(sentence.start)];
            (row, source.characters(sentence), texts)
        };
        Ok(Vec::from_iter(in_document.iter().map(quote)))
    };
    let quoted: Vec<_> =
        in_order.par_chunk_by(|a, b| a.1.document == b.1.document).map(quote).collect::<Result<_>>()?;
    let (mut starts, mut ends) = (vec![None; rows.len()], vec![None; rows.len()]);
    let [mut documents, mut texts, mut places] = [(); 3].map(|()| vec![String::new(); rows.len()]);
    for (row, characters, quote) in quoted.into_iter().flatten() {
        (starts[row], ends[row]) = (Some(characters.start as i64), Some(characters.end as i64));
        [documents[row], texts[row], places[row]] = quote;
    }
    Ok(Table::default()
        .with("document", Column::Text(documents))
        .with("start", Column::Integer(starts))
        .with("end", Column::Integer(ends))
        .with(heading, Column::Text(texts))
        .with("place", Column::Text(places)))
}
