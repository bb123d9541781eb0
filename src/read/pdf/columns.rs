//! Pages that are set in columns.

use super::lines::{Line, quantile};

/// A column of prose is at least so many ems wide.
const NARROWEST: f64 = 9.0;

/// Fewer rows than this show no columns.
const MIN_ROWS: usize = 3;

/// Puts columns that were drawn row by row one after the other.
pub(super) fn put_in_order(pieces: &mut [Line]) {
    part(pieces, 3);
}

/// Parts the pieces at their leftmost gutter, and those to its right at up to so many `gutters` in all.
fn part(pieces: &mut [Line], gutters: usize) {
    let is_across = |pair: &&[Line]| {
        pair.iter().all(is_wide)
            && pair[1].left > pair[0].right
            && (pair[0].baseline - pair[1].baseline).abs() < 1.5 * pair[0].size
    };
    let edges: Vec<f64> = pieces.windows(2).filter(is_across).map(|pair| pair[1].left - 0.5 * pair[1].size).collect();
    if gutters == 0 || edges.len() < MIN_ROWS {
        return;
    }
    let gutter = quantile(edges.into_iter(), 0.25);
    let (is_right, crosses) =
        (|piece: &Line| piece.left > gutter, |piece: &Line| (piece.left..piece.right).contains(&gutter));
    // A heading across the page ends the columns, and so does the space above a page number.
    let is_same_band =
        |a: &Line, b: &Line| !crosses(a) && !crosses(b) && (a.baseline - b.baseline).abs() < 3.0 * a.size;
    for band in pieces.chunk_by_mut(is_same_band) {
        let rows = band.windows(2).filter(|pair| !is_right(&pair[0]) && is_right(&pair[1])).count();
        let is_column = |side: bool| is_prose(band.iter().filter(|piece| is_right(piece) == side));
        if rows >= MIN_ROWS && is_column(false) && is_column(true) && runs_on(band) {
            band.sort_by_key(is_right);
            let right = band.partition_point(|piece| !is_right(piece));
            part(&mut band[right..], gutters - 1);
        }
    }
}

fn is_wide(piece: &Line) -> bool {
    piece.right - piece.left > NARROWEST * piece.size
}

/// Whether the lines are of much the same length and have ordinary words, unlike those of a caption or a table.
fn is_prose<'l>(pieces: impl Iterator<Item = &'l Line> + Clone) -> bool {
    let widths = pieces.clone().filter(|piece| is_wide(piece)).map(|piece| piece.right - piece.left);
    let words = pieces.flat_map(|piece| piece.text.split(' '));
    let in_lower_case = words.clone().filter(|word| word.starts_with(char::is_lowercase));
    quantile(widths.clone(), 0.5) > 0.7 * quantile(widths, 0.9) && in_lower_case.count() * 4 > words.count()
}

/// Whether sentences go on from line to line.
fn runs_on(pieces: &[Line]) -> bool {
    let wide = pieces.iter().filter(|piece| is_wide(piece));
    wide.clone().filter(|piece| piece.text.starts_with(char::is_lowercase)).count() * 6 > wide.count()
}

/// Where the lines of a column end.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    pub right: f64,
    /// Where they start, if the column is one of several.
    left: Option<f64>,
}

impl Margin {
    fn of(lines: &[Line], is_one_of_several: bool) -> Self {
        let left = is_one_of_several.then(|| quantile(lines.iter().map(|line| line.left), 0.5));
        let text = lines.iter().filter(|line| left.is_none_or(|left| starts_at(line, left)));
        Self { right: quantile(text.map(|line| line.right), 0.8), left }
    }

    /// A short line is a heading or a label, wherever it ends.
    pub fn is_reached_by(self, line: &Line) -> bool {
        let is_text = self.left.map_or(line.right - line.left > 15.0 * line.size, |left| starts_at(line, left));
        is_text && line.right > self.right - 5.0 * line.size
    }
}

/// A heading over several columns starts further in than an indented line does.
fn starts_at(line: &Line, left: f64) -> bool {
    line.left < left + 4.0 * line.size
}

/// The columns of a page whose lines are in reading order. Most pages are one.
pub(super) fn split(page: &[Line]) -> Vec<(&[Line], Margin)> {
    let is_same_column = |a: &Line, b: &Line| !(b.baseline > a.baseline + a.size && b.left > a.right);
    let stretches: Vec<&[Line]> = page.chunk_by(is_same_column).collect();
    let is_column = |lines: &&[Line]| lines.len() >= MIN_ROWS && is_prose(lines.iter());
    let are_columns = stretches.len() > 1 && stretches.iter().all(is_column) && runs_on(page);
    let columns = if are_columns { stretches } else { vec![page] };
    columns.into_iter().map(|column| (column, Margin::of(column, are_columns))).collect()
}
