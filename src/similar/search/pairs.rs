//! A user's table of pairs, matched to the nodes of a network.

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::{Network, View};
use crate::read::Source;
use crate::read::{self, Row};
use crate::table::{Column, Table};

/// The rows of a table whose first two columns name nodes.
#[derive(Default)]
pub(crate) struct Pairs {
    pub header: Option<Row>,
    pub rows: Vec<Row>,
    pub nodes: Vec<(NodeId, NodeId)>,
}

impl Pairs {
    pub fn read(source: &Source, view: &View<'_>) -> Result<Self> {
        Self::among(source, &view.network, |name| view.find(name))
    }

    /// `find` gives the node of a name that is no id.
    pub fn among(source: &Source, network: &Network, find: impl Fn(&str) -> Result<NodeId>) -> Result<Self> {
        let mut rows = read::read_pairs(source)?;
        let mut known: HashMap<&str, NodeId> = network.nodes.iter().map(|node| node.id.as_str()).zip(0..).collect();
        let is_header = source.has_header() && rows[0].line == 1
            || (0..2).all(|column| !known.contains_key(rows[0].cell(column)) && is_heading(rows[0].cell(column)));
        let header = is_header.then(|| rows.remove(0));
        let mut nodes = Vec::with_capacity(rows.len());
        for row in &rows {
            let [a, b] = [row.cell(0), row.cell(1)].map(|cell| {
                let fault = |cause: &dyn ToString| Error::from(source.error_at(row.line, cause.to_string()));
                let node = match known.get(cell) {
                    Some(&node) => node,
                    None if cell.is_empty() => return Err(fault(&"expected two cases")),
                    None => find(cell).map_err(|error| fault(&error))?,
                };
                Ok(*known.entry(cell).or_insert(node))
            });
            nodes.push((a?, b?));
        }
        Ok(Self { header, rows, nodes })
    }

    /// `a` and `b`, as the user wrote them.
    pub fn columns(&self) -> Table {
        let column = |place| Column::text(self.rows.iter().map(|row| row.cell(place)));
        Table::default().with("a", column(0)).with("b", column(1))
    }
}

/// Whether a cell that is no id reads as a column's name, such as "a", "doc_1" or "Cited case".
fn is_heading(cell: &str) -> bool {
    let words = [
        "a", "b", "x", "y", "id", "case", "doc", "document", "node", "source", "target", "from", "to", "first",
        "second", "left", "right", "query", "citing", "cited", "citation", "name", "file", "judgment",
    ];
    cell.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .any(|word| words.contains(&&*word.to_lowercase()))
        && !cell.contains(" v")
}
