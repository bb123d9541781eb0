//! What pandas, R and NetworkX make of the cells that they write.

use std::borrow::Cow;

use crate::table::Value;

/// A cell of a table in memory as text, unless it is missing. A whole float has no decimals.
pub(super) fn text(value: Value<'_>) -> Option<Cow<'_, str>> {
    match value {
        Value::Missing => None,
        Value::Text(text) => Some(text.into()),
        other => Some(other.to_string().into()),
    }
}

/// The id in a cell. A whole number that went through a column of floats, as `7.0` or `1e+05`, is that number.
pub(super) fn id(cell: &str) -> Cow<'_, str> {
    /// From here on, floats skip whole numbers.
    const INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(whole) = cell.strip_suffix(".0").filter(|whole| is_digits(whole)) {
        return whole.into();
    }
    if !cell.is_ascii() {
        return with_plain_spaces(cell);
    }
    let has_exponent = cell.len() > 4 && cell.as_bytes()[..cell.len() - 2].ends_with(b"e+");
    let number = has_exponent.then(|| cell.parse::<f64>().ok()).flatten();
    number
        .filter(|number| number.fract() == 0.0 && number.abs() < INEXACT)
        .map_or(cell.into(), |n| n.to_string().into())
}

/// An id as it looks: what is copied from a page brings no-break spaces, and spaces without width.
pub(super) fn with_plain_spaces(id: &str) -> Cow<'_, str> {
    let is_unseen = |c: char| matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}');
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    if !id.contains(|c| is_unseen(c) || is_odd_space(c)) {
        return id.into();
    }
    id.replace(is_unseen, "").replace(is_odd_space, " ").trim().to_owned().into()
}

/// The fields of a line that white space parts. A text in quotation marks is one, and so is a `{…}` at the end.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line.trim();
    let mut taken = 0;
    std::iter::from_fn(move || {
        let (field, after) = match rest.as_bytes().first()? {
            b'{' if taken == 2 && is_dictionary(rest) => (rest, ""),
            b'"' => quoted(rest).unwrap_or_else(|| word(rest)),
            _ => word(rest),
        };
        (rest, taken) = (after.trim_start(), taken + 1);
        Some(field)
    })
}

fn word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

fn quoted(text: &str) -> Option<(&str, &str)> {
    let inner = &text[1..];
    let is_end = |&at: &usize| inner[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let ends = || inner.match_indices('"').map(|(at, _)| at).filter(is_end);
    let end = ends().find(|&at| !inner[..at].ends_with('\\'))?;
    Some((&inner[..end], &inner[end + 1..]))
}

/// Whether `cell` is a Python dictionary, in which NetworkX writes an edge's attributes.
pub(super) fn is_dictionary(cell: &str) -> bool {
    cell == "{}" || ((cell.starts_with("{'") || cell.starts_with("{\"")) && cell.ends_with('}'))
}

/// The number or text under `key` in a Python dictionary.
pub(super) fn dictionary_value<'d>(dictionary: &'d str, key: &str) -> Option<&'d str> {
    let after_key = |quote| dictionary.split_once(&format!("{quote}{key}{quote}:"));
    let value = after_key('\'').or_else(|| after_key('"'))?.1.trim_start();
    if let Some(quote) = value.chars().next().filter(|first| matches!(first, '\'' | '"')) {
        return value[1..].split(quote).next();
    }
    // NumPy writes 2.5 as np.float64(2.5).
    value.split([',', '}', ')']).next()?.rsplit('(').next()
}

/// Whether a heading is that of the row numbers which pandas and R put first.
pub(super) fn heads_row_numbers(heading: &str) -> bool {
    matches!(heading, "" | "Unnamed: 0" | "...1")
}

/// Whether the headings are those that R, pandas or a spreadsheet give to columns that have no names.
/// pandas' `0,1` could be an edge, and counts only if it `may_be_digits`.
pub(super) fn are_default_headings(headings: &[&str], may_be_digits: bool) -> bool {
    let count_from = |first: usize, prefix: &str| {
        (first..).zip(headings).all(|(number, heading)| heading.strip_prefix(prefix) == Some(&number.to_string()))
    };
    ["V", "X", "Column"].iter().any(|prefix| count_from(1, prefix)) || (may_be_digits && count_from(0, ""))
}

/// `text` with line feeds, if its lines end in a bare carriage return.
pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let first_break = text.find(['\r', '\n']).map_or("", |at| text[at..].trim_start_matches('\r'));
    if first_break.starts_with('\n') || !text.contains('\r') { text.into() } else { text.replace('\r', "\n").into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_written_as_floats_are_rewritten() {
        assert_eq!(["7.0", "1e+05", "1.200000e+01"].map(id), ["7", "100000", "12"]);
        for kept in ["007", "1.10", "1.5", "A6.0", ".0", "1e5", "1e+30", "été+é"] {
            assert_eq!(id(kept), kept);
        }
    }

    #[test]
    fn quotation_marks_and_dictionaries_hold_a_field_together() {
        assert_eq!(fields(r#" "a b"  "c \" d" 2"#).collect::<Vec<_>>(), ["a b", r#"c \" d"#, "2"]);
        assert_eq!(fields("\"a b {'x': 1, 'y': 2}").collect::<Vec<_>>(), ["\"a", "b", "{'x': 1, 'y': 2}"]);
    }
}
