//! Pages that are set in columns.

use super::lines::{Line, quantile};

/// A column of prose is at least so many ems wide.
const NARROWEST: f64 = 9.0;

/// Fewer rows than this show no columns.
const FEWEST_ROWS: usize = 3;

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
    if gutters == 0 || edges.len() < FEWEST_ROWS {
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
        if rows >= FEWEST_ROWS
            && [false, true].iter().all(|&side| is_prose(band.iter().filter(|piece| is_right(piece) == side)))
        {
            band.sort_by_key(is_right);
            let right = band.partition_point(|piece| !is_right(piece));
            part(&mut band[right..], gutters - 1);
        }
    }
}

fn is_wide(piece: &Line) -> bool {
    piece.right - piece.left > NARROWEST * piece.size
}

/// Sentences run on from line to line, as they do not in a caption or a table.
fn is_prose<'l>(pieces: impl Iterator<Item = &'l Line> + Clone) -> bool {
    let wide = pieces.filter(|piece| is_wide(piece));
    wide.clone().filter(|piece| piece.text.starts_with(char::is_lowercase)).count() * 4 > wide.count()
}

/// The columns of a page whose lines are in reading order. Most pages are one.
pub(super) fn split(page: &[Line]) -> Vec<&[Line]> {
    let is_same_column = |a: &Line, b: &Line| !(b.baseline > a.baseline + a.size && b.left > a.right);
    let stretches: Vec<&[Line]> = page.chunk_by(is_same_column).collect();
    let is_column = |lines: &&[Line]| lines.len() >= FEWEST_ROWS && is_prose(lines.iter());
    if stretches.iter().all(is_column) { stretches } else { vec![page] }
}
