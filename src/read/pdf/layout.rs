//! Joins the lines of a PDF's pages into paragraphs.

use foldhash::{HashMap, HashSet};

use super::lines::Line;
use crate::acts;
use crate::read::paragraphs::from_lines;
use crate::text::marks::footnote_mark;

/// So many lines at either end of a page may be a running head or foot.
const MARGIN_LINES: usize = 3;

pub(super) fn text(mut pages: Vec<Vec<Line>>) -> String {
    remove_running_heads(&mut pages);
    let body_size = quantile(pages.iter().flatten().map(|line| line.size), 0.6);
    let (mut body, mut notes) = (Flow::default(), Flow::default());
    for page in &pages {
        let margin = quantile(page.iter().map(|line| line.right), 0.8);
        // Footnotes would part a sentence that runs on to the next page.
        let (above, below) = page.split_at(notes_start(page, body_size, notes.is_unfinished()));
        body.add(above, margin);
        notes.add(&below[below.iter().take_while(|line| is_rule(line)).count()..], margin);
    }
    from_lines(body.paragraphs.iter().chain(&notes.paragraphs))
}

/// Where a page's footnotes start. Small print at its foot may also be a quotation or a syllabus.
fn notes_start(page: &[Line], body_size: f64, has_open_note: bool) -> usize {
    let small = page.iter().rposition(|line| line.size > 0.92 * body_size).map_or(0, |last| last + 1);
    let first = (small..page.len()).find(|&place| is_rule(&page[place]) || has_label(&page[place]));
    if has_open_note && small > 0 { small } else { first.unwrap_or(page.len()) }
}

fn is_rule(line: &Line) -> bool {
    line.text.chars().all(|c| "—–-".contains(c))
}

fn has_label(line: &Line) -> bool {
    footnote_mark(line.text.as_bytes()).is_some()
}

fn ends_sentence(line: &Line) -> bool {
    line.text.ends_with(['.', ':', '?', '”', '"', ']'])
}

/// Removes page numbers, and lines that recur in the margins. A caption on the first page stays, and so does one
/// "Cite as", which is all that tells a slip opinion's citation.
fn remove_running_heads(pages: &mut [Vec<Line>]) {
    let key = |line: &Line| (line.text.replace(|c: char| c.is_numeric() || c == ' ', ""), line.baseline.round() as i64);
    let is_marginal = |place: usize, count: usize| place < MARGIN_LINES || place + MARGIN_LINES >= count;
    let mut counts: HashMap<(String, i64), usize> = HashMap::default();
    for page in pages.iter() {
        for (_, line) in page.iter().enumerate().filter(|(place, _)| is_marginal(*place, page.len())) {
            *counts.entry(key(line)).or_default() += 1;
        }
    }
    let mut seen = HashSet::default();
    for (number, page) in pages.iter_mut().enumerate() {
        let count = page.len();
        let mut places = 0..;
        page.retain(|line| {
            let (place, key) = (places.next().unwrap_or_default(), key(line));
            let repeats = if is_marginal(place, count) { counts[&key] } else { 0 };
            let is_number = key.0.trim_matches(['-', '–']).is_empty();
            let stays = number == 0 || line.text.contains("Cite as");
            if is_number { repeats < 2 } else { repeats < 3 || stays && seen.insert(key) }
        });
    }
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied().unwrap_or_default()
}

#[derive(Default)]
struct Flow<'l> {
    paragraphs: Vec<String>,
    /// The last line, and whether it reached the right margin.
    last: Option<(&'l Line, bool)>,
}

impl<'l> Flow<'l> {
    fn is_unfinished(&self) -> bool {
        self.last.is_some_and(|(last, is_full)| is_full && !ends_sentence(last))
    }

    /// Adds the lines of one page.
    fn add(&mut self, lines: &'l [Line], margin: f64) {
        let gaps = || lines.windows(2).map(|pair| pair[0].baseline - pair[1].baseline);
        let (spacing, tightest) = (quantile(gaps(), 0.5), quantile(gaps().filter(|&gap| gap > 0.0), 0.1));
        for (place, line) in lines.iter().enumerate() {
            let runs_on = self.last.is_some_and(|(last, is_full)| {
                let is_closed = ends_sentence(last);
                let is_indented = place > 0 && line.left > last.left + 0.7 * line.size;
                // A page may mix single and double spacing, so only a full stop makes a small gap count.
                let widest = (1.3 * spacing).max(if is_closed { 1.3 } else { 2.6 } * line.size);
                let is_apart = place > 0 && last.baseline - line.baseline > widest;
                let (before, after) = (last.left - line.left, margin - last.right);
                let is_centred = before.min(after) > line.size && (before - after).abs() < line.size;
                let is_prose = is_full && !is_centred && last.text.contains(char::is_lowercase);
                let goes_on = !is_closed && line.text.starts_with(char::is_lowercase);
                // An act's paragraphs are so short that the usual gap may be the one between them.
                let is_part = last.text.ends_with(['.', ':', ';'])
                    && (place == 0 || last.baseline - line.baseline > 1.3 * tightest)
                    && acts::starts_part(&line.text);
                let starts_anew = has_label(line) || is_part || is_apart || is_closed && is_indented;
                goes_on && !is_part || is_prose && !starts_anew
            });
            match self.paragraphs.last_mut().filter(|_| runs_on) {
                Some(paragraph) => join(paragraph, &line.text),
                None => self.paragraphs.push(line.text.clone()),
            }
            self.last =
                Some((line, line.right > margin - 5.0 * line.size && line.right - line.left > 15.0 * line.size));
        }
    }
}

/// A hyphen before a lower-case letter is taken to be the printer's.
fn join(paragraph: &mut String, line: &str) {
    let before_hyphen = paragraph.strip_suffix('-');
    if before_hyphen.is_some_and(|word| word.ends_with(char::is_alphabetic)) && line.starts_with(char::is_lowercase) {
        paragraph.pop();
    } else if !paragraph.ends_with(['-', '–', '—', '\u{ad}']) {
        paragraph.push(' ');
    }
    paragraph.push_str(line);
}
