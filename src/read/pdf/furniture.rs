//! What is printed on a page and is no part of its text. Geometry finds watermarks, and shows the cleaner the rest.

use foldhash::HashMap;

use super::lines::{Line, quantile, spacing};
use crate::text::{self, citation_in, remove_furniture};

/// More bytes than this are text, even if they are written another way than the page, as a wide table is.
pub(super) const LONGEST_STAMP: usize = 200;

/// A watermark's letters are at least so many times the size of the text's.
const LARGE: f64 = 1.8;

/// A page with more large pieces than this is simply set large.
const MAX_LARGE: usize = 20;

/// Removes what is written across the page or up its side, and large letters that lie over the text.
pub(super) fn remove_watermarks(pages: &mut [Vec<Line>]) {
    let body_size = quantile(pages.iter().flatten().map(|piece| piece.size), 0.5);
    let is_large = |piece: &&Line| piece.size > LARGE * body_size;
    let place = |piece: &Line| (piece.text.clone(), piece.baseline.round() as i64);
    let mut repeats: HashMap<_, usize> = HashMap::default();
    pages.iter().flatten().filter(is_large).for_each(|piece| *repeats.entry(place(piece)).or_default() += 1);
    for page in pages {
        let mut written = [0; 12];
        page.iter().for_each(|piece| written[piece.direction as usize] += piece.text.len());
        let fewest = written.into_iter().max().unwrap_or_default().min(LONGEST_STAMP);
        page.retain(|piece| written[piece.direction as usize] >= fewest);
        // A title is large too, but it is at the top.
        let top = quantile(page.iter().filter(|piece| !is_large(piece)).map(|piece| piece.baseline), 0.8);
        let is_watermark = |large: &Line| {
            large.baseline < top && repeats[&place(large)] > 1
                || page.iter().any(|piece| !is_large(&piece) && covers(large, piece))
        };
        let large: Vec<usize> = (0..page.len()).filter(|&at| is_large(&&page[at])).collect();
        let marks: Vec<usize> =
            large.iter().copied().filter(|&at| large.len() <= MAX_LARGE && is_watermark(&page[at])).collect();
        for at in marks.into_iter().rev() {
            page.remove(at);
        }
    }
}

fn covers(large: &Line, piece: &Line) -> bool {
    let shared_width = large.right.min(piece.right) - large.left.max(piece.left);
    shared_width > large.size && (-0.5 * piece.size..0.65 * large.size).contains(&(piece.baseline - large.baseline))
}

/// Removes line numbers, page numbers, stamps and running heads.
pub(super) fn remove_from_margins(pages: &mut [Vec<Line>]) {
    pages.iter_mut().for_each(|page| lift_stamps(page));
    let (mut lines, mut start) = (Vec::new(), 0);
    for page in pages.iter() {
        let usual = spacing(page);
        for (at, line) in page.iter().enumerate() {
            let is_apart = at == 0 || !(0.0..1.4 * usual).contains(&(page[at - 1].baseline - line.baseline));
            lines.push(text::PageLine {
                text: &line.text,
                start,
                is_apart,
                starts_page: at == 0 && start > 0,
                is_cut: false,
            });
            start += line.text.len() + 1;
        }
    }
    remove_furniture(&mut lines);
    let kept: Vec<usize> = lines.iter().map(|line| line.text.len()).collect();
    for (line, kept) in pages.iter_mut().flatten().zip(kept).filter(|(line, kept)| *kept < line.text.len()) {
        line.text.drain(..line.text.len() - kept);
        line.left = line.second_left.unwrap_or(line.left);
    }
    pages.iter_mut().for_each(|page| page.retain(|line| !line.text.is_empty()));
    pages.iter_mut().take(1).for_each(|page| lift_citation(page));
}

/// Some courts print a judgment's name and citation only at the foot of its first page.
fn lift_citation(page: &mut [Line]) {
    if let [.., above, foot] = &*page
        && above.baseline - foot.baseline > 1.4 * spacing(page)
        && citation_in(&foot.text).is_some()
        && foot.text.starts_with(char::is_uppercase)
        && !foot.text.ends_with('.')
    {
        page.rotate_right(1);
    }
}

/// What was stamped on a finished page is drawn last. If it stands above all else, it is read first.
fn lift_stamps(page: &mut [Line]) {
    let Some(jump) = (1..page.len()).rev().find(|&at| page[at].baseline > page[at - 1].baseline) else { return };
    let top = page[..jump].iter().map(|line| line.baseline + 0.5 * line.size).fold(f64::MIN, f64::max);
    let count = page[jump..].iter().take_while(|line| line.baseline > top).count();
    page[..jump + count].rotate_right(count);
}
