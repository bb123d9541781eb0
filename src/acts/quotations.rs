//! The lines that an amendment quotes: it announces new text with a colon, and prints it between quotation marks.

use foldhash::HashMap;

use super::lines::{ActLine, Brackets, CLOSING_QUOTES, OPENING_QUOTES, is_punctuated, label};
use super::numbers;

/// What numbers count together: articles (`None`), or labels with the same brackets, of digits (`true`) or letters.
type LabelKind = Option<(Brackets, bool)>;

pub(super) fn mark(lines: &mut [ActLine<'_>]) {
    let mut own_numbers = HashMap::default();
    let mut at = 0;
    while at < lines.len() {
        let length = opening(lines, at).map_or(0, |mark| length(lines, at, mark, &own_numbers));
        lines[at..at + length].iter_mut().for_each(|line| line.is_quoted = true);
        if let Some((kind, place)) = place(lines[at].text).filter(|_| length == 0) {
            if kind.is_none() {
                own_numbers.clear();
            }
            own_numbers.insert(kind, place);
        }
        at += length.max(1);
    }
}

/// The mark with which this line opens a quotation. A quoted term, as in a definition, opens none.
fn opening(lines: &[ActLine<'_>], at: usize) -> Option<char> {
    let mut letters = lines[at].text.chars();
    let mark = letters.next().filter(|mark| OPENING_QUOTES.contains(mark))?;
    let rest = letters.as_str().trim_start();
    let is_term = rest
        .char_indices()
        .take(80)
        .any(|(at, c)| CLOSING_QUOTES.contains(&c) && !rest[at + c.len_utf8()..].starts_with(char::is_alphabetic));
    let is_announced = lines[..at].last()?.text.ends_with([':', '.']);
    (is_announced && (!is_term || place(rest).is_some())).then_some(mark)
}

/// Whether a line closes a quotation. Without punctuation beside the mark, it may only end with a quoted word.
fn is_closing(line: &str) -> bool {
    let inside = line.trim_end_matches(|c: char| c.is_whitespace() || ".;,·".contains(c));
    let words = inside.trim_end_matches(CLOSING_QUOTES).trim_end();
    words.len() < inside.len() && (inside.len() < line.len() || is_punctuated(words))
}

/// How many lines the quotation that opens at `start` has. `own_numbers` holds the act's own latest numbers.
fn length(lines: &[ActLine<'_>], start: usize, mark: char, own_numbers: &HashMap<LabelKind, u32>) -> usize {
    if lines[start].text.ends_with(CLOSING_QUOTES) {
        return 1;
    }
    let is_beyond = |at: usize| at > start && (opening(lines, at) == Some(mark) || lines[at].is_signature());
    let stop = (start..lines.len()).find(|&at| is_beyond(at) || is_closing(lines[at].text)).unwrap_or(lines.len());
    if stop < lines.len() && !is_beyond(stop) {
        return stop + 1 - start;
    }
    // The closing mark was lost with a footnote, so the quotation ends where the act's own numbering resumes.
    let mut quoted = HashMap::default();
    let resumes = |line: &ActLine<'_>| {
        place(line.text.trim_start_matches(OPENING_QUOTES).trim_start()).is_some_and(|(kind, place)| {
            let is_next = |last: u32| place.checked_sub(1) == Some(last);
            let continues = quoted.insert(kind, place).is_some_and(is_next) || line.start == lines[start].start;
            !continues && own_numbers.get(&kind).copied().is_some_and(is_next)
        })
    };
    let length = lines[start..stop].iter().position(resumes).unwrap_or(stop - start);
    lines[start..start + length].iter().rposition(ActLine::is_punctuated).map_or(1, |last| last + 1)
}

/// The kind of the number that starts `line`, and its value.
fn place(line: &str) -> Option<(LabelKind, u32)> {
    if let Some((number, _)) = numbers::article(line).filter(|&(_, end)| end == line.len()) {
        return Some((None, numbers::order(&number).0));
    }
    let label = label(line)?;
    Some(match numbers::order(&label.number).0 {
        0 => (Some((label.brackets, false)), label.number.bytes().next()?.into()),
        value => (Some((label.brackets, true)), value),
    })
}
