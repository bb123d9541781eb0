//! Aligned columns for people to read.

use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::table::{Table, Value};
use crate::text::one_line;

const GAP: &str = "  ";

/// Text is not cut narrower than this to fit a screen.
const NARROWEST: usize = 14;

/// `text` with terminal control characters escaped: control codes other than the line feed, direction overrides, and
/// the two noncharacters that XML cannot hold.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if (c.is_control() && c != '\n')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
        {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `advice` follows the count of rows if any row or column is hidden.
pub(crate) fn aligned(
    table: &Table,
    most_rows: usize,
    screen: usize,
    advice: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let shown = table.row_count().min(most_rows);
    let mut rows: Vec<Vec<String>> = vec![table.names().map(printable).collect()];
    rows.extend((0..shown).map(|row| table.row(row).map(cell).collect()));
    let mut is_number = vec![false; rows[0].len()];
    for (column, value) in (0..shown).flat_map(|row| table.row(row).enumerate()) {
        is_number[column] |= matches!(value, Value::Integer(_) | Value::Float(_) | Value::Single(_));
    }
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = fitted((0..rows[0].len()).map(widest).collect(), screen);
    for row in &rows {
        let cells = row.iter().zip(&widths).zip(&is_number).map(|((text, &width), &is_number)| {
            let text = cut(text, width);
            let padding = " ".repeat(width - text.width().min(width));
            if is_number { padding + &text } else { text + &padding }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(GAP).trim_end())?;
    }
    let (rows_hidden, columns_hidden) = (shown < table.row_count(), widths.len() < is_number.len());
    let plural = if table.row_count() == 1 { "" } else { "s" };
    write!(
        out,
        "{}{} row{plural}",
        if rows_hidden { format!("{shown} of ") } else { String::new() },
        table.row_count()
    )?;
    if columns_hidden {
        write!(out, ", {} of {} columns", widths.len(), is_number.len())?;
    }
    writeln!(out, "{}", if rows_hidden || columns_hidden { advice } else { "" })
}

/// The widths of the columns that fit: the widest are narrowed first, and then the last are dropped.
fn fitted(mut widths: Vec<usize>, screen: usize) -> Vec<usize> {
    let total =
        |widths: &[usize], limit: usize| widths.iter().map(|width| limit.min(*width) + GAP.len()).sum::<usize>();
    let fits = |widths: &[usize], limit| total(widths, limit) <= screen.saturating_add(GAP.len());
    while widths.len() > 1 && !fits(&widths, NARROWEST) {
        widths.pop();
    }
    let widest = widths.iter().copied().max().unwrap_or(0).min(screen);
    let limit = (NARROWEST..=widest).rfind(|&limit| fits(&widths, limit)).unwrap_or(NARROWEST);
    widths.into_iter().map(|width| width.min(limit)).collect()
}

fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

fn cell(value: Value<'_>) -> String {
    match value {
        Value::Missing => String::new(),
        Value::Text(text) => printable(&one_line(text)),
        Value::List(texts) => printable(&texts.join("; ")),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => rounded(number),
        Value::Single(number) => rounded(number.into()),
        Value::Bool(yes) => if yes { "yes" } else { "no" }.to_owned(),
    }
}

fn rounded(number: f64) -> String {
    if number == 0.0 || (1e-3..1e9).contains(&number.abs()) { format!("{number:.4}") } else { format!("{number:.2e}") }
}
