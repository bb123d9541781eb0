//! Lists of words and phrases, as people type them or save them from a spreadsheet.

use super::Source;
use super::format::Format;
use super::open_file::read_text;
use super::sheet::read_rows;
use crate::error::ReadError;
use crate::text::{clean, for_each_word};

/// The entries of one line, each as its words in lower case.
pub(crate) struct WordRow {
    pub line: usize,
    pub entries: Vec<Vec<String>>,
}

/// The lines that have a word. Commas, semicolons and tabs part entries, and `#` starts a comment.
pub(crate) fn read_word_list(source: &Source) -> Result<Vec<WordRow>, ReadError> {
    let is_table =
        matches!(source, Source::Table(..)) || matches!(Format::of(source.name()), Format::Workbook | Format::Parquet);
    let lines: Vec<(usize, String)> = match is_table {
        true => read_rows(source)?.into_iter().map(|row| (row.line, row.cells.join(","))).collect(),
        false => (1..).zip(super::cells::with_line_feeds(&read_text(source)?).lines().map(String::from)).collect(),
    };
    let words = |entry: &str| {
        let (entry, mut words) = (clean(entry), Vec::new());
        for_each_word(&entry, 0..entry.len(), &[], |word| words.push(word.to_owned()));
        (!words.is_empty()).then_some(words)
    };
    let row = |(line, text): (usize, String)| {
        let entries: Vec<_> = text.split('#').next()?.split([',', ';', '\t']).filter_map(words).collect();
        (!entries.is_empty()).then_some(WordRow { line, entries })
    };
    let rows: Vec<WordRow> = lines.into_iter().filter_map(row).collect();
    if rows.is_empty() { Err(source.error("it has no word; write one on each line")) } else { Ok(rows) }
}
