//! Joins the lines of a PDF's pages into paragraphs.

use super::columns::{self, Margin};
use super::furniture::{self, LONGEST_STAMP};
use super::lines::{Line, joined, quantile, spacing};
use crate::acts;
use crate::read::paragraphs::Paragraphs;
use crate::text::clean;
use crate::text::marks::footnote_mark;

/// The clean text of the pieces on some pages.
pub(super) fn text(mut pages: Vec<Vec<Line>>) -> String {
    furniture::remove_watermarks(&mut pages);
    pages.iter_mut().for_each(|pieces| columns::put_in_order(pieces));
    let mut pages: Vec<Vec<Line>> = pages.into_iter().map(joined).collect();
    furniture::remove_from_margins(&mut pages);
    let body_size = quantile(pages.iter().flatten().map(|line| line.size), 0.6);
    let (mut body, mut notes) = (Flow::default(), Flow::default());
    for (column, margin) in pages.iter().flat_map(|page| columns::split(page)) {
        // Footnotes and stamps would part a sentence that runs on to the next page.
        let (column, stamps) = column.split_at(stamps_start(column, margin));
        let (above, below) = column.split_at(notes_start(column, body_size, notes.is_unfinished()));
        body.add(above, margin);
        notes.add(&below[below.iter().take_while(|line| is_rule(line)).count()..], margin);
        notes.add(stamps, margin);
    }
    let mut text = Paragraphs::default();
    for paragraph in body.paragraphs.iter().chain(&notes.paragraphs) {
        for line in paragraph.lines() {
            text.write(line);
            text.break_line();
        }
        text.end();
    }
    clean(text.finish()).into()
}

/// Where a page's last few lines start, if the text before them stops at the margin and does not go on there.
fn stamps_start(page: &[Line], margin: Margin) -> usize {
    let length = |lines: &[Line]| lines.iter().map(|line| line.text.len()).sum::<usize>();
    let (spacing, longest) = (spacing(page), LONGEST_STAMP.min(length(page) / 3));
    let is_displaced = |&at: &usize| {
        let (last, drop) = (&page[at - 1], page[at - 1].baseline - page[at].baseline);
        margin.is_reached_by(last)
            && (drop < -0.5 * last.size || drop > 2.2 * spacing.max(last.size) && !ends_sentence(last))
    };
    let mut rest = 0;
    let last_few = (1..page.len()).rev().take_while(|&at| {
        rest += page[at].text.len();
        rest <= longest
    });
    last_few
        .filter(|&at| !page[at].text.starts_with(char::is_lowercase))
        .filter(is_displaced)
        .last()
        .unwrap_or(page.len())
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
    fn add(&mut self, lines: &'l [Line], margin: Margin) {
        let gaps = lines.windows(2).map(|pair| pair[0].baseline - pair[1].baseline);
        let (spacing, tightest) = (spacing(lines), quantile(gaps.filter(|&gap| gap > 0.0), 0.1));
        for (place, line) in lines.iter().enumerate() {
            let runs_on = self.last.is_some_and(|(last, is_full)| {
                let is_closed = ends_sentence(last);
                let is_indented = place > 0 && line.left > last.left + 0.7 * line.size;
                // A page may mix single and double spacing, so only a full stop makes a small gap count.
                let widest = (1.3 * spacing).max(if is_closed { 1.3 } else { 2.6 } * line.size);
                let is_apart = place > 0 && last.baseline - line.baseline > widest;
                let (before, after) = (last.left - line.left, margin.right - last.right);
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
            self.last = Some((line, margin.is_reached_by(line)));
        }
    }
}

/// A broken word keeps its line break, for the cleaner to mend.
fn join(paragraph: &mut String, line: &str) {
    let is_broken = paragraph.ends_with(['-', '\u{2010}', '\u{ad}']) && line.starts_with(char::is_lowercase);
    let touches = paragraph.ends_with(['-', '\u{2010}', '\u{ad}', '–', '—']);
    paragraph.extend([
        if is_broken {
            "\n"
        } else if touches {
            ""
        } else {
            " "
        },
        line,
    ]);
}
