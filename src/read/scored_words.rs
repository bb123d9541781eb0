//! A list of words with scores, as AFINN and VADER have them, or with "positive" and "negative".

use super::delimited::Row;
use super::sheet::read_rows;
use super::{Source, number};
use crate::error::ReadError;
use crate::text::{clean, for_each_word};

const WORD: &[&str] = &["word", "words", "term", "token", "phrase"];
const SCORE: &[&str] = &["score", "polarity", "sentiment", "value", "valence", "weight"];

/// No list has greater scores, and sums of them stay finite.
const GREATEST: f64 = 1e6;

/// Each entry as its words in lower case, parted by spaces and with any `*` at its end, and its score.
pub(crate) fn read_scored_words(source: &Source) -> Result<Vec<(String, f64)>, ReadError> {
    let rows = read_rows(source)?;
    let (word, score) = (rows[0].column_headed(WORD), rows[0].column_headed(SCORE));
    let has_header = source.has_header() || word.or(score).is_some() && value(rows[0].cell(1)).is_none();
    let (word, score) = match (word.filter(|_| has_header), score.filter(|_| has_header)) {
        (word, Some(score)) => (word.unwrap_or(usize::from(score == 0)), score),
        _ if has_header && rows[0].cells.len() > 2 => {
            return Err(source.error_at(rows[0].line, "several columns could be the score; head one \"score\""));
        }
        _ => (0, 1),
    };
    let scored = |row: &Row| {
        let fault = || {
            let expected = "a word, a comma or a tab, and then a number of up to a million, positive or negative";
            source.error_at(row.line, format!("expected {expected}, not \"{}\"", row.cells.join(",")))
        };
        let (written, mut words) = (clean(row.cell(word)), Vec::new());
        for_each_word(&written, 0..written.len(), &[], |word| words.push(word.to_owned()));
        let entry = words.join(" ") + if written.ends_with('*') { "*" } else { "" };
        Ok((entry, value(row.cell(score)).filter(|_| !written.is_empty()).ok_or_else(fault)?))
    };
    let mut all = rows[has_header.into()..].iter().map(scored).collect::<Result<Vec<_>, _>>()?;
    // Emoticons have no words.
    all.retain(|entry| !["", "*"].contains(&&*entry.0));
    if all.is_empty() { Err(source.error("it has no word with a score")) } else { Ok(all) }
}

fn value(cell: &str) -> Option<f64> {
    match &*cell.to_lowercase() {
        "positive" | "pos" | "+" => Some(1.0),
        "negative" | "neg" | "-" => Some(-1.0),
        "neutral" => Some(0.0),
        cell => number(&cell.replace('−', "-")).filter(|score| score.abs() <= GREATEST),
    }
}
