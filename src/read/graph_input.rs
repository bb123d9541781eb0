//! An edge list or a graph file that has been recognised, and whose edges are yet to be read.

use std::path::Path;
use std::sync::Arc;

use super::edge_shape::{EdgeColumns, Shape};
use super::labelled::GraphBuilder;
use super::open_file::OpenFile;
use super::{ColumnName, edge_stream, edge_table, edges, exchange};
use crate::error::ReadError;
use crate::graph::exchange::GraphFormat;
use crate::table::Table;

pub(crate) enum GraphInput {
    Edges { text: String, shape: Shape },
    LongEdges { source: OpenFile, shape: Shape },
    Table { table: Arc<Table>, columns: EdgeColumns },
    Exchange { text: String, format: GraphFormat },
}

impl GraphInput {
    /// What messages call it.
    pub fn description(&self) -> &'static str {
        if let Self::Exchange { .. } = self { "a graph file" } else { "an edge list" }
    }

    /// Adds its nodes and edges to `graph`, and gives any warnings.
    pub(super) fn read(
        self,
        path: &Path,
        given: &[ColumnName],
        graph: &mut GraphBuilder,
    ) -> Result<Vec<String>, ReadError> {
        match self {
            Self::Edges { text, shape } => edges::read(path, &text, shape, given, graph).map(Vec::from_iter),
            Self::LongEdges { source, shape } => edge_stream::read(source, shape, given, graph).map(Vec::from_iter),
            Self::Table { table, columns } => edge_table::read(path, table, columns, graph).map(|()| Vec::new()),
            Self::Exchange { text, format } => exchange::read(path, &text, format, graph),
        }
    }
}
