//! What is known of nodes, as columns by name: their own attributes, and those that a table or a graph file gives.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Network, Node};
use crate::error::{Error, Result};
use crate::graph::exchange::text_of;
use crate::input::{Content, Input};
use crate::metrics;
use crate::progress::Progress;
use crate::read;
use crate::table::Column;

/// The attributes that any node may have.
const OWN: [&str; 11] =
    ["id", "label", "held", "date", "year", "court", "citation", "aliases", "outcome", "cited_by", "kind"];

/// The nodes of a network, and the sources that it was made of.
#[derive(Clone, Copy)]
pub(crate) struct NodeAttributes<'a> {
    pub input: &'a Input,
    pub network: &'a Network,
}

impl NodeAttributes<'_> {
    /// The column of this name, by node. A user's own `outcome`, `cited_by` or `kind` goes before ours.
    pub fn column(self, option: &'static str, name: &str, progress: &dyn Progress) -> Result<Column> {
        let lower = name.to_lowercase();
        let is_merged = OWN[..7].contains(&&*lower);
        let given = if is_merged { None } else { self.given(name)? };
        let own = || self.own(if lower == "name" { "label" } else { &lower }, progress);
        given.map_or_else(own, |given| Ok(Some(given)))?.ok_or_else(|| {
            let others = self.given_names().into_iter().filter(|name| !OWN.contains(&&**name));
            let names = Vec::from_iter(OWN.map(String::from).into_iter().chain(others)).join(", ");
            Error::option(option, format!("names \"{name}\", and there is no such column; there are {names}"))
        })
    }

    /// One of the attributes that any node may have.
    pub fn own(self, name: &str, progress: &dyn Progress) -> Result<Option<Column>> {
        let nodes = || self.network.nodes.iter();
        Ok(Some(match name {
            "id" => Column::text(nodes().map(|node| &node.id)),
            "label" => Column::text(nodes().map(Node::label)),
            "held" => Column::Bool(nodes().map(|node| !node.is_only_cited).collect()),
            "date" => Column::text(nodes().map(|node| node.date.map(|date| date.to_string()).unwrap_or_default())),
            "year" => Column::Integer(nodes().map(|node| Some(node.date?.year().into())).collect()),
            "court" => Column::text(nodes().map(|node| node.court.as_deref().unwrap_or_default())),
            "citation" => Column::text(nodes().map(|node| node.citations.first().map_or("", String::as_str))),
            "aliases" => Column::List(nodes().map(|node| node.citations.iter().skip(1).cloned().collect()).collect()),
            "outcome" => Column::text(self.outcomes(progress)?),
            "cited_by" => Column::Count(metrics::in_degree(&self.network.graph())),
            "kind" => Column::text(nodes().map(|node| node.kind.as_str())),
            _ => return Ok(None),
        }))
    }

    fn outcomes(self, progress: &dyn Progress) -> Result<Vec<&'static str>> {
        let corpus = self.input.corpus()?;
        let outcome = |node: &Node| {
            progress.check()?;
            let Some((corpus, case)) = corpus.and_then(|corpus| Some((corpus, corpus.authority(&node.id)?))) else {
                return Ok("");
            };
            Ok(corpus.outcome(&corpus.authorities()[case as usize])?.map_or("", |found| found.0.as_str()))
        };
        self.network.nodes.par_iter().map(outcome).collect()
    }

    /// The headings of `nodes`, and the attributes of a graph file.
    pub fn given_names(self) -> Vec<String> {
        let mut names = Vec::from_iter(self.input.nodes.iter().flat_map(|it| &it.headings).map(|it| it.1.clone()));
        if let Content::Graph(graph) = &self.input.content {
            let in_file = BTreeSet::from_iter(graph.properties.values().flat_map(|properties| properties.keys()));
            names.extend(Vec::from_iter(in_file.into_iter().filter(|name| !names.contains(name)).cloned()));
        }
        names
    }

    /// A column of `nodes`, or else an attribute of a graph file.
    pub fn given(self, name: &str) -> Result<Option<Column>> {
        if let Some((table, column)) = self.input.nodes.as_ref().and_then(|table| Some((table, table.column(name)?))) {
            let cell = |row: Option<&str>| row.map_or(Ok(""), |id| table.cell(id, column));
            let cells: std::result::Result<Vec<_>, _> = self.rows()?.into_iter().map(cell).collect();
            return Ok(Some(typed(&cells?)));
        }
        let name = self.given_names().into_iter().find(|other| other.eq_ignore_ascii_case(name));
        let (Content::Graph(graph), Some(name)) = (&self.input.content, name) else { return Ok(None) };
        let cell = |node: &Node| graph.properties.get(&node.id)?.get(&name).map(text_of);
        let cells = Vec::from_iter(self.network.nodes.iter().map(|node| cell(node).unwrap_or_default()));
        Ok(Some(typed(&Vec::from_iter(cells.iter().map(String::as_str)))))
    }

    /// Every column of `nodes`. Where an id's rows differ, it has no value.
    pub fn of_table(self) -> Result<Vec<(String, Column)>> {
        let Some(table) = &self.input.nodes else { return Ok(Vec::new()) };
        let rows = self.rows()?;
        let column = |(column, heading): &(usize, String)| {
            let cells = rows.iter().map(|row| row.and_then(|id| table.cell(id, *column).ok()).unwrap_or_default());
            (heading.clone(), typed(&Vec::from_iter(cells)))
        };
        Ok(table.headings.par_iter().map(column).collect())
    }

    /// For each node, the id of its row in `nodes`, which may be that of any of its documents.
    fn rows(&self) -> Result<Vec<Option<&str>>> {
        let corpus = self.input.corpus()?;
        let of_document = |node: &Node| {
            let (corpus, table) = (corpus?, self.input.nodes.as_ref()?);
            let documents = corpus.authorities()[corpus.authority(&node.id)? as usize].texts.iter().flatten();
            documents.map(|&it| &corpus.entries()[it].metadata.id).find(|id| table.attributes.contains_key(*id))
        };
        let rows = self.network.nodes.iter().zip(self.network.rows_in(&self.input.attributes));
        Ok(rows.map(|(node, row)| of_document(node).or(row).map(String::as_str)).collect())
    }
}

/// Numbers, if each cell that is not empty holds one, and otherwise text.
fn typed(cells: &[&str]) -> Column {
    fn all<T>(cells: &[&str], parse: impl Fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
        cells.iter().map(|cell| if cell.is_empty() { Some(None) } else { parse(cell).map(Some) }).collect()
    }
    // The comma of 1,234 may part thousands or decimals, and only another cell can say which.
    let mut fractions = cells.iter().filter_map(|cell| cell.split_once(',')).peekable();
    let is_unclear = fractions.peek().is_some() && fractions.all(|(_, fraction)| fraction.len() == 3);
    let floats = || {
        all(cells, |cell| read::number(cell).filter(|_| !is_unclear))
            .map(|numbers| numbers.into_iter().map(|x| x.unwrap_or(f64::NAN)).collect())
    };
    // "007" is a code.
    if cells.iter().any(|cell| matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..])) {
        return Column::text(cells.iter().copied());
    }
    all(cells, |cell| cell.parse().ok())
        .map(Column::Integer)
        .or_else(|| floats().map(Column::Float))
        .unwrap_or_else(|| Column::text(cells.iter().copied()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_of_numbers_only_if_each_cell_is_clearly_one() {
        assert_eq!(typed(&["-1", ""]), Column::Integer(vec![Some(-1), None]));
        assert_eq!(typed(&["1,5", "1,234"]), Column::Float(vec![1.5, 1.234]));
        for cells in [["1,234", "7"], ["inf", "7"], ["tax", "7"]] {
            assert_eq!(typed(&cells), Column::text(cells));
        }
    }
}
