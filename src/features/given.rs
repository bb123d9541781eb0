//! The columns of `nodes` that `with` names.

use std::collections::BTreeMap;

use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::View;
use crate::progress::Progress;
use crate::read;
use crate::table::{Column, Table};
use crate::util::words::counted;

pub(super) struct Given<'o> {
    names: &'o [String],
    /// By id, a cell for each name.
    cells: BTreeMap<String, Vec<String>>,
}

impl<'o> Given<'o> {
    pub fn read(nodes: Option<&read::Source>, names: &'o [String]) -> Result<Self> {
        let cells = match nodes {
            _ if names.is_empty() => BTreeMap::new(),
            Some(nodes) => read::read_named_columns(nodes, names)?,
            None => return Err(Error::option("with", "names columns of `nodes`, so give that table")),
        };
        Ok(Self { names, cells })
    }

    /// Adds the columns to `table`, whose rows are `rows`. A name that is taken gets `given_` in front.
    pub fn appended(
        &self,
        mut table: Table,
        view: &View<'_>,
        rows: &[NodeId],
        progress: &dyn Progress,
    ) -> Result<Table> {
        let corpus = view.input.corpus()?;
        let found: Vec<_> = rows.iter().map(|&node| self.row(corpus, &view.network.node(node).id)).collect();
        for (place, given) in self.names.iter().enumerate() {
            let cells: Vec<&str> = found.iter().map(|row| row.map_or("", |row| &row[place])).collect();
            let empty = cells.iter().filter(|cell| cell.is_empty()).count();
            if empty > 0 {
                progress.note(&format!("`with`: {given} is empty in {}.", counted(empty, "row")));
            }
            let name = [given.clone(), format!("given_{given}")].into_iter().find(|name| table.column(name).is_none());
            let name = name.ok_or_else(|| Error::Usage(format!("`with` names \"{given}\" more than once")))?;
            table = table.with(&name, typed(&cells));
        }
        Ok(table)
    }

    /// The row of a node, or else of another document of the same case.
    fn row(&self, corpus: Option<&Corpus>, id: &str) -> Option<&Vec<String>> {
        self.cells.get(id).or_else(|| {
            let corpus = corpus?;
            let case = &corpus.authorities()[corpus.entries()[corpus.document(id)?].case as usize];
            case.texts.iter().flatten().find_map(|&document| self.cells.get(&corpus.entries()[document].metadata.id))
        })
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
