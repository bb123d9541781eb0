//! Writes tables, pictures, pages and graph files.

mod card;
mod csv;
mod dot;
mod exchange;
mod jsonl;
mod libsvm;
pub mod page;
mod parquet;
mod picture;
mod styles;
mod svg;
mod terminal;

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use card::{Card, CardEntry, Relation};
pub use dot::dot;
pub use exchange::{GraphFile, graph};
pub use libsvm::Libsvm;
pub use picture::{Picture, PictureEdge, PictureNode};
pub(crate) use styles::GROUP_COLOURS;
pub use svg::{Axis, Chart, HeatMap, Panel, Series, chart, heat_map, svg};
pub use terminal::printable;

use crate::error::{Error, Result};
pub use crate::exchange::{GraphFormat, Properties};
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
        TableFormat::Aligned { rows, width } => terminal::write(table, rows, width, out),
    }
}

/// Creates or replaces the file at `path` with what `fill` writes. If that fails, an older file stays as it was.
pub fn file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let buffered = |file: &mut std::fs::File| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    let write = || {
        // A link stays a link, and a device or a named pipe cannot be replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return buffered(&mut std::fs::File::create(&target)?);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made this way, the file gets the permissions of any new file and not those of a private temporary one.
        let mut new =
            tempfile::Builder::new().prefix(".lexgraph").make_in(folder, |path| std::fs::File::create_new(path))?;
        old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
        buffered(new.as_file_mut())?;
        new.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().map_err(|source| Error::Write { path: path.to_owned(), source })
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

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        file(&path, |out| out.write_all(b"old")).unwrap();
        let failure = file(&path, |out| out.write_all(b"new").and(Err(io::Error::other("disk full"))));
        assert!(failure.unwrap_err().to_string().ends_with("out.csv: disk full"));
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
