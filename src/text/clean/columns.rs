//! Columns of prose that stand side by side, with a gutter of spaces between them.

use super::line::PageLine;
use crate::document::{ReadingOrder, Span};
use crate::text::lines::starts_lower_case_word;

/// The fewest rows with text on both sides of a gutter that count as columns.
const MIN_ROWS: usize = 6;

/// A gutter is first detected where this many consecutive rows share its exact edge.
const SEED_ROWS: usize = 3;

/// The fewest spaces in a gutter. Fewer may only follow a full stop, or pad a justified line.
const GUTTER: usize = 3;

/// The fewest characters in a full line of a column.
const NARROWEST: usize = 24;

/// The most bytes in a row of a page.
const WIDEST_ROW: usize = 400;

/// How many characters a column's edge may drift, since proportional type does not fit a grid.
const SLACK: usize = 8;

/// Either side of a gutter may have columns of its own, down to this depth.
const DEPTH: usize = 3;

/// A line, or its part in some of the columns.
#[derive(Clone, Copy)]
struct TextRow<'t> {
    text: &'t str,
    /// Where it starts in the source.
    start: usize,
    /// How many characters stand to its left.
    indent: usize,
    /// How many lines below the previous row it is: `usize::MAX` after a page break.
    drop: usize,
}

/// A row's parts to the left and to the right of a gutter.
type Sides<'t> = [Option<TextRow<'t>>; 2];

/// The order in which to read `source`, if it has columns.
pub(super) fn order(source: &str, lines: &[PageLine<'_>]) -> Option<ReadingOrder> {
    let has_gap = |line: &PageLine<'_>| {
        let middle = NARROWEST..line.text.len().saturating_sub(NARROWEST);
        let middle = line.text.as_bytes().get(middle).filter(|_| line.text.len() <= WIDEST_ROW).unwrap_or_default();
        middle.windows(2).fold(false, |any, pair| any | (pair[0] == b' ') & (pair[1] == b' '))
    };
    if !lines.iter().step_by(SEED_ROWS).any(has_gap) {
        return None;
    }
    let row = |(at, line): (usize, &PageLine<'_>)| {
        let before = &source[at.checked_sub(1).map_or(0, |at| lines[at].end())..line.start];
        let drop = if line.starts_page { usize::MAX } else { before.matches('\n').count() };
        let indent = before.len() - before.trim_end_matches(' ').len();
        TextRow { text: &source[line.start..line.end()], start: line.start, indent, drop }
    };
    let rows = Vec::from_iter(lines.iter().enumerate().map(row));
    let (mut order, mut done) = (ReadingOrder::default(), 0);
    for (band, columns) in bands(&rows, DEPTH) {
        order.push(done..rows[band.start].start, "");
        for (at, row) in columns.iter().enumerate() {
            order.push(row.span(), columns.get(at + 1).map_or("", |next| line_end(row, next)));
        }
        done = rows[band.end - 1].span().end;
    }
    order.push(done..source.len(), "");
    (done > 0).then_some(order)
}

/// The break between two lines. A skipped row alone ends no paragraph, since the columns' lines may not be level.
fn line_end(line: &TextRow<'_>, next: &TextRow<'_>) -> &'static str {
    let has_shape = line.width() * 10 < next.width() * 8 || next.indent > line.indent + 1;
    let runs_on = line.text.ends_with(is_inside_sentence) || starts_lower_case_word(next.text);
    if next.drop > 1 && has_shape && !runs_on { "\n\n" } else { "\n" }
}

fn is_inside_sentence(c: char) -> bool {
    c.is_lowercase() || c.is_ascii_digit() || matches!(c, ',' | '-')
}

/// Each stretch of `rows` that is in columns, and its lines as they are read.
fn bands<'t>(rows: &[TextRow<'t>], depth: usize) -> Vec<(Span, Vec<TextRow<'t>>)> {
    let (mut found, mut at, mut done) = (Vec::new(), 0, 0);
    while let Some(seed) = rows.get(at..at + SEED_ROWS).filter(|_| depth > 0) {
        let is_shared = |edge: &usize| seed[1..].iter().all(|row| row.edges().any(|other| other == *edge));
        let Some(edge) = seed[0].edges().find(is_shared) else {
            at += 1;
            continue;
        };
        // A line across the page ends the columns, and so does the space around a running head.
        let joins = |at: &usize| rows[*at].drop <= 2 && rows[at - 1..=*at].iter().all(|row| row.part(edge).is_some());
        let first = at - (done + 1..=at).rev().take_while(joins).count();
        let last = at + (at + 1..rows.len()).take_while(joins).count();
        let band = trimmed(rows, first..last + 1, edge);
        let sides = Vec::from_iter(rows[band.clone()].iter().filter_map(|row| row.part(edge)));
        let [left, right] = [0, 1].map(|side| column(&sides, side));
        if has_gutter(&sides) {
            let columns = [&left, &right].map(|side| in_order(side, depth - 1));
            if columns.iter().all(|lines| is_prose(lines)) && !is_table(&left, &right) {
                found.push((band, columns.concat()));
            }
        }
        (at, done) = (last + 1, last + 1);
    }
    found
}

fn in_order<'t>(rows: &[TextRow<'t>], depth: usize) -> Vec<TextRow<'t>> {
    let (mut lines, mut done) = (Vec::new(), 0);
    for (band, columns) in bands(rows, depth) {
        lines.extend(rows[done..band.start].iter().chain(&columns));
        done = band.end;
    }
    lines.extend(&rows[done..]);
    lines
}

/// The `band` without end rows that stand apart, as a page number does, or that have a space at `edge` by chance.
fn trimmed(rows: &[TextRow<'_>], mut band: Span, edge: usize) -> Span {
    let is_chance = |row: &TextRow<'_>| row.part(edge).and_then(|sides| gap(&sides)) == Some(1);
    band.start += rows[band.clone()].iter().take_while(|row| is_chance(row)).count();
    band.end -= rows[band.clone()].iter().rev().take_while(|row| is_chance(row)).count();
    if band.len() > MIN_ROWS {
        let stands_apart = |at: usize, inner: usize| rows[at].drop > rows[inner].drop;
        let (head, foot) = (stands_apart(band.start + 1, band.start + 2), stands_apart(band.end - 1, band.end - 2));
        return band.start + usize::from(head)..band.end - usize::from(foot);
    }
    band
}

/// The lines on one side. The first goes on from the column before.
fn column<'t>(rows: &[Sides<'t>], side: usize) -> Vec<TextRow<'t>> {
    let (mut lines, mut drop) = (Vec::new(), 0usize);
    for sides in rows {
        drop = drop.saturating_add(sides[0].or(sides[1]).map_or(0, |row| row.drop));
        if let Some(line) = sides[side] {
            lines.push(TextRow { drop: if lines.is_empty() { 1 } else { drop }, ..line });
            drop = 0;
        }
    }
    lines
}

/// The number of spaces between the two sides, if both have text.
fn gap([left, right]: &Sides<'_>) -> Option<usize> {
    left.zip(*right).map(|(left, right)| right.start - left.span().end)
}

/// Whether the gaps are too many and too wide to be those between words.
fn has_gutter(rows: &[Sides<'_>]) -> bool {
    let wide = rows.iter().filter_map(gap).filter(|&gap| gap >= GUTTER).count();
    wide >= MIN_ROWS && wide * 2 > rows.iter().filter_map(gap).count()
}

/// A decile of the lines' widths: the 9th is the width that nine tenths of them do not exceed.
fn width_decile(lines: &[TextRow<'_>], tenths: usize) -> usize {
    let mut widths = Vec::from_iter(lines.iter().map(TextRow::width));
    widths.sort_unstable();
    widths.get(widths.len() * tenths / 10).copied().unwrap_or_default()
}

/// Whether the lines are of much the same length, have ordinary words and go on one from another.
fn is_prose(lines: &[TextRow<'_>]) -> bool {
    let words = lines.iter().flat_map(|line| line.text.split_whitespace());
    let in_lower_case = words.clone().filter(|word| word.starts_with(char::is_lowercase));
    let goes_on = lines.iter().filter(|line| line.text.ends_with(is_inside_sentence)).count();
    let is_continued = lines.iter().filter(|line| starts_lower_case_word(line.text)).count();
    width_decile(lines, 6) >= NARROWEST.max(width_decile(lines, 9) * 7 / 10)
        && in_lower_case.count() * 5 > words.count() * 2
        && goes_on * 3 > lines.len()
        && is_continued * 6 >= lines.len()
}

/// Whether paragraphs mostly start level with each other, as the cells of a row do, or a text and its translation.
fn is_table(left: &[TextRow<'_>], right: &[TextRow<'_>]) -> bool {
    let starts = |lines: &[TextRow<'_>]| {
        let full = width_decile(lines, 9);
        let is_start = |&at: &usize| {
            let (before, line) = (lines[at - 1], lines[at]);
            let has_ended = before.text.ends_with(['.', ';', ':']) || !before.text.ends_with(is_inside_sentence);
            let is_short = before.width() * 4 < full * 3;
            (line.drop > 1 || is_short) && (has_ended || !starts_lower_case_word(line.text))
                || line.drop > 1 && is_short
        };
        Vec::from_iter((1..lines.len()).filter(is_start))
    };
    let (on_left, on_right) = (starts(left), starts(right));
    // A line to the right is level with the last one to the left that comes before it, if no other comes between.
    let level_with = |at: usize| {
        let beside = left.partition_point(|line| line.start < right[at].start).checked_sub(1)?;
        (right[at - 1].start < left[beside].start).then_some(beside)
    };
    let level = on_right.iter().filter_map(|&at| level_with(at)).filter(|at| on_left.binary_search(at).is_ok()).count();
    level * 2 > on_left.len().max(on_right.len())
}

impl<'t> TextRow<'t> {
    fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// Each run of spaces: its bytes in the text, and how many characters from the margin it ends.
    fn gaps(&self) -> impl Iterator<Item = (Span, usize)> {
        let text = if self.text.len() <= WIDEST_ROW { self.text } else { "" };
        let mut start = None;
        text.char_indices().zip(self.indent..).filter_map(move |((at, c), place)| match c {
            ' ' => {
                start.get_or_insert(at);
                None
            }
            _ => start.take().map(|start| (start..at, place)),
        })
    }

    /// The places where text starts after a wide gap, with room for a column on either side.
    fn edges(&self) -> impl Iterator<Item = usize> {
        let is_gutter =
            |gap: &Span| gap.len() >= GUTTER && gap.end >= NARROWEST + GUTTER && gap.end + NARROWEST <= self.text.len();
        self.gaps().filter(move |(gap, _)| is_gutter(gap)).map(|(_, edge)| edge)
    }

    /// Its two sides, if a column starts at `edge`, unless it runs across.
    fn part(&self, edge: usize) -> Option<Sides<'t>> {
        let is_near = |(gap, end): &(Span, usize)| match gap.len() {
            1 => *end == edge,
            spaces => end + SLACK >= edge && end - spaces <= edge + SLACK,
        };
        let distance = |(gap, end): &(Span, usize)| edge.abs_diff(edge.clamp(end - gap.len(), *end));
        match self.gaps().filter(is_near).min_by_key(|gap| (gap.0.len() < GUTTER, distance(gap))) {
            _ if self.indent + SLACK >= edge => Some([None, Some(*self)]),
            _ if self.indent + self.width() < edge => Some([Some(*self), None]),
            Some((gap, indent)) => Some([
                Some(Self { text: &self.text[..gap.start], ..*self }),
                Some(Self { text: &self.text[gap.end..], start: self.start + gap.end, indent, ..*self }),
            ]),
            None => None,
        }
    }
}
