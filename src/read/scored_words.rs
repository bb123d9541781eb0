//! A list of words with scores, as AFINN and VADER have them, or with "positive" and "negative".

use super::delimited::Row;
use super::sheet::read_rows;
use super::{Source, number};
use crate::error::ReadError;
use crate::text::clean;

/// Each word in lower case, with its score. A header is optional.
pub(crate) fn read_scored_words(source: &Source) -> Result<Vec<(String, f64)>, ReadError> {
    let score = |row: &Row| match &*row.cell(1).to_lowercase() {
        "positive" | "pos" | "+" => Some(1.0),
        "negative" | "neg" | "-" => Some(-1.0),
        "neutral" => Some(0.0),
        cell => number(&cell.replace('−', "-")),
    };
    let rows = read_rows(source)?;
    let scored = |row: &Row| {
        let cause = || format!("expected a word and then a number, positive or negative, not \"{}\"", row.cell(1));
        Ok((clean(row.cell(0)).to_lowercase(), score(row).ok_or_else(|| source.error_at(row.line, cause()))?))
    };
    let has_header = source.has_header() || rows.len() > 1 && score(&rows[0]).is_none();
    rows[has_header.into()..].iter().map(scored).collect()
}
