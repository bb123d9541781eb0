//! Writes tables, pictures, pages and graph files.

mod card;
mod csv;
mod dot;
mod exchange;
mod hits;
mod jsonl;
mod legend;
mod libsvm;
pub mod page;
mod parquet;
mod picture;
mod review;
mod scene;
mod styles;
mod svg;
mod terminal;
mod text_width;

use std::io::{self, Write};

pub use card::{Card, CardEntry, Relation};
pub use dot::dot;
pub use exchange::{GraphFile, graph};
pub use hits::Hits;
pub use libsvm::Libsvm;
pub use picture::{ColourKey, Picture, PictureEdge, PictureNode, SizeKey};
pub use review::{CheckedDraft, Finding, Review, Verdict};
pub(crate) use styles::{GROUP_COLOURS, ORDERED_COLOURS, UNGROUPED, UNKNOWN};
pub use svg::cloud::cloud;
pub use svg::{Axis, Chart, HeatMap, Panel, Series, chart, heat_map, svg};
pub(crate) use terminal::aligned;
pub(crate) use terminal::printable;

pub use crate::graph::exchange::{GraphFormat, Properties};
use crate::table::Table;

/// A way to write a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    /// Comma-separated values, with a header.
    Csv,
    /// Tab-separated values, with a header.
    Tsv,
    /// One JSON object a line.
    Jsonl,
    /// Apache Parquet, compressed with Snappy.
    Parquet,
    /// Aligned columns for people to read: at most so many rows, within so many character cells.
    Aligned {
        /// The most rows to show.
        rows: usize,
        /// The width of the screen.
        width: usize,
    },
}

/// Writes `table` in `format`.
pub fn table(table: &Table, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        TableFormat::Csv => csv::write(table, b',', out),
        TableFormat::Tsv => csv::write(table, b'\t', out),
        TableFormat::Jsonl => jsonl::write(table, out),
        TableFormat::Parquet => parquet::write(table, out),
        TableFormat::Aligned { rows, width } => aligned(table, rows, width, "", out),
    }
}

/// Formats the rows in parallel, and writes them in order.
fn rows_in_order(table: &Table, out: &mut dyn Write, format: impl Fn(usize, &mut Vec<u8>) + Sync) -> io::Result<()> {
    use rayon::prelude::*;
    const CELLS_A_BLOCK: usize = 1 << 15;
    let block = CELLS_A_BLOCK.div_ceil(table.names().count().max(1));
    let starts: Vec<usize> = (0..table.row_count()).step_by(block).collect();
    let mut buffers = vec![Vec::new(); 8 * rayon::current_num_threads()];
    for starts in starts.chunks(buffers.len()) {
        buffers.par_iter_mut().zip(starts).for_each(|(bytes, &start)| {
            bytes.clear();
            (start..table.row_count().min(start + block)).for_each(|row| format(row, bytes));
        });
        buffers[..starts.len()].iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Column;

    fn written(format: TableFormat) -> String {
        let sample = Table::default()
            .with("id", Column::text(["a,\"b\"", "=1+1", "\u{1b}[2J"]))
            .with("names", Column::List(vec![vec!["x".into(), "y".into()], Vec::new(), Vec::new()]))
            .with("score", Column::Float(vec![0.1 + 0.2, f64::NAN, 2e-7]));
        let mut bytes = Vec::new();
        table(&sample, format, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn csv_quotes_text_disarms_formulas_and_keeps_every_digit() {
        let expected = "id,names,score\n\"a,\"\"b\"\"\",x; y,0.30000000000000004\n'=1+1,,\n\u{1b}[2J,,2e-7\n";
        assert_eq!(written(TableFormat::Csv), expected);
    }

    #[test]
    fn json_lines_have_arrays_and_nulls() {
        let text = written(TableFormat::Jsonl);
        assert_eq!(text.lines().nth(1), Some(r#"{"id":"=1+1","names":[],"score":null}"#));
    }

    #[test]
    fn a_terminal_gets_no_control_codes_and_is_told_of_hidden_rows() {
        assert!(written(TableFormat::Aligned { rows: 3, width: 80 }).contains("\\u{1b}[2J"));
        assert!(written(TableFormat::Aligned { rows: 2, width: 80 }).contains("2 of 3 rows"));
    }
}
