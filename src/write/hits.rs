//! The results of a search, for people to read.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::document::Span;
use crate::table::Table;
use crate::util::words::counted;

const INDENT: &str = "    ";

/// The cases that match a query, the best first.
#[derive(Debug, Clone, PartialEq)]
pub struct Hits {
    /// A row per case: `id`, `label`, `score`, `hits`, `paragraph`, `snippet`, `document`, `year` and `citation`.
    pub table: Table,
    /// For each row, the bytes of its snippet that match, in order.
    pub marks: Vec<Vec<Span>>,
    /// The number of cases that match, which may be more than the rows.
    pub total: usize,
}

impl Hits {
    /// Lists the first `rows` on a screen so wide. `advice` follows the count if any case is left out.
    pub fn write(&self, rows: usize, width: usize, is_bold: bool, advice: &str, out: &mut dyn Write) -> io::Result<()> {
        for (row, marks) in self.marks.iter().enumerate().take(rows) {
            let cells: Vec<_> = self.table.names().zip(self.table.row(row)).collect();
            let cell = |name: &str| {
                cells.iter().find(|cell| cell.0 == name).map(|cell| cell.1.to_string()).unwrap_or_default()
            };
            let (year, paragraph) = (cell("year"), cell("paragraph"));
            let heading = [
                if year.is_empty() { cell("label") } else { format!("{} ({year})", cell("label")) },
                Some(cell("citation")).filter(|citation| !citation.is_empty()).unwrap_or_else(|| cell("id")),
                counted(cell("hits").parse().unwrap_or(0), "hit"),
                if paragraph.is_empty() { paragraph } else { format!("paragraph {paragraph}") },
            ];
            writeln!(out, "{}", printable(&crate::text::one_line(heading.join(", ").trim_end_matches([',', ' ']))))?;
            writeln!(out, "{}\n", wrapped(&cell("snippet"), marks, width, is_bold))?;
        }
        match self.marks.len().min(rows) {
            shown if shown < self.total => writeln!(out, "{shown} of {}{advice}", counted(self.total, "case")),
            _ => writeln!(out, "{}", counted(self.total, "case")),
        }
    }
}

fn wrapped(text: &str, marks: &[Span], width: usize, is_bold: bool) -> String {
    let (mut lines, mut used, mut start) = (String::new(), 0, 0);
    for word in text.split(' ') {
        if used > 0 && used + 1 + word.width() > width {
            lines.push('\n');
            used = 0;
        }
        let gap = if used == 0 { INDENT } else { " " };
        lines += gap;
        let (end, mut at) = (start + word.len(), start);
        for mark in marks.iter().filter(|mark| is_bold && mark.start < end && mark.end > start) {
            let marked = mark.start.max(start)..mark.end.min(end);
            lines +=
                &format!("{}\x1b[1;33m{}\x1b[0m", printable(&text[at..marked.start]), printable(&text[marked.clone()]));
            at = marked.end;
        }
        lines += &printable(&text[at..end]);
        (used, start) = (used + gap.len() + word.width(), end + 1);
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn hits_are_marked_across_lines_and_the_text_sets_no_colour() {
        let lines = super::wrapped("(due process) \x1b[2J", &[1..12, 15..15], 12, true);
        assert!(
            lines.starts_with("    (\x1b[1;33mdue\x1b[0m\n    \x1b[1;33mprocess\x1b[0m)\n    \\u{1b}"),
            "{lines:?}"
        );
    }
}
