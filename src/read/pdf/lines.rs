//! Gathers the characters that a PDF places into pieces of lines, and those into lines.

use pdf_extract::{MediaBox, OutputDev, OutputError, Transform};

use crate::read::paragraphs::is_note_number;

/// A wider gap, in ems, is more than a space between words: it may be a margin or a gutter.
const WIDEST_SPACE: f64 = 0.8;

/// A line, or a piece of one. Distances are in points along the writing, and `baseline` grows up the page.
pub(super) struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// The way that it is written, in twelfths of a turn. A scan's text may be a little askew.
    pub direction: i8,
    /// The left edge of its second piece.
    pub second_left: Option<f64>,
    /// Where the small, raised text starts that the line ends in.
    raised: Option<usize>,
}

impl Line {
    fn is_level_with(&self, baseline: f64, size: f64) -> bool {
        (self.baseline - baseline).abs() < 0.6 * size.max(self.size)
    }

    /// Whether it is a raised number that text at `baseline` shows to be a footnote's label.
    fn is_label_of(&self, baseline: f64, size: f64) -> bool {
        is_above((self.baseline, self.size), (baseline, size)) && is_note_number(&self.text)
    }

    fn add(&mut self, text: &str, left: f64, baseline: f64, size: f64) {
        if self.is_label_of(baseline, size) {
            (self.raised, self.baseline, self.size) = (Some(0), baseline, size);
        }
        let is_raised = is_above((baseline, size), (self.baseline, self.size));
        if !is_raised {
            self.set_off_mark();
            self.size = self.size.max(size);
        }
        if left > self.right + 0.15 * size {
            self.text.push(' ');
        }
        if is_raised {
            self.raised.get_or_insert(self.text.len());
        }
        self.text.push_str(text);
    }

    fn set_off_mark(&mut self) {
        if let Some(start) = self.raised.take().filter(|&start| is_note_number(&self.text[start..])) {
            self.text.insert(start, '[');
            self.text.push_str(if start == 0 { "] " } else { "]" });
        }
    }
}

/// Whether the first baseline and size are those of a superscript to the second.
fn is_above(upper: (f64, f64), lower: (f64, f64)) -> bool {
    upper.0 > lower.0 + 0.15 * lower.1 && upper.1 < 0.9 * lower.1
}

/// Joins the pieces that follow one another on a baseline. A number in the right margin stays a line of its own.
pub(super) fn joined(pieces: Vec<Line>) -> Vec<Line> {
    let margin = quantile(pieces.iter().filter(|piece| !is_note_number(&piece.text)).map(|piece| piece.right), 0.95);
    let mut lines: Vec<Line> = Vec::new();
    for piece in pieces {
        let is_outside = piece.left > margin && is_note_number(&piece.text);
        let goes_on =
            |line: &&mut Line| line.direction == piece.direction && line.is_level_with(piece.baseline, piece.size);
        let Some(line) = lines.last_mut().filter(|line| !is_outside && goes_on(line)) else {
            lines.push(piece);
            continue;
        };
        let touches = (-0.5..0.15).contains(&((piece.left - line.right) / piece.size));
        line.text.extend([if touches { "" } else { " " }, &piece.text]);
        line.second_left.get_or_insert(piece.left);
        (line.left, line.right, line.size) =
            (line.left.min(piece.left), line.right.max(piece.right), line.size.max(piece.size));
    }
    lines
}

/// The value that this share of `values` is below.
pub(super) fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied().unwrap_or_default()
}

/// The usual distance from one of `lines` down to the next.
pub(super) fn spacing(lines: &[Line]) -> f64 {
    quantile(lines.windows(2).map(|pair| pair[0].baseline - pair[1].baseline), 0.5)
}

#[derive(Default)]
pub(super) struct Collector {
    /// The pieces of each page, in the order in which they are drawn.
    pub pages: Vec<Vec<Line>>,
    page: Vec<Line>,
    /// Whether a space was written since the last character.
    is_spaced: bool,
}

impl OutputDev for Collector {
    fn begin_page(&mut self, _: u32, _: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_page(&mut self) -> Result<(), OutputError> {
        self.page.iter_mut().for_each(Line::set_off_mark);
        self.pages.push(std::mem::take(&mut self.page));
        Ok(())
    }

    fn output_character(
        &mut self,
        place: &Transform,
        width: f64,
        _: f64,
        size: f64,
        text: &str,
    ) -> Result<(), OutputError> {
        if text.trim().is_empty() {
            self.is_spaced = true;
            return Ok(());
        }
        // Measured along the writing, so that a page that lies on its side has lines too.
        let scale = place.m11.hypot(place.m12).max(f64::MIN_POSITIVE);
        let (cos, sin) = (place.m11 / scale, place.m12 / scale);
        let (left, baseline) = (place.m31 * cos + place.m32 * sin, place.m32 * cos - place.m31 * sin);
        let (right, size) = (left + width * size * scale, size.abs() * place.m21.hypot(place.m22));
        let direction = (sin.atan2(cos).to_degrees() / 30.0).round().rem_euclid(12.0) as i8;
        let is_spaced = std::mem::take(&mut self.is_spaced);
        let goes_on = |line: &&mut Line| {
            let is_near = (-2.0 * line.size..WIDEST_SPACE * size.max(line.size)).contains(&(left - line.right));
            let fits = is_near && size < 2.5 * line.size || line.is_label_of(baseline, size);
            fits && line.direction == direction && line.is_level_with(baseline, size)
        };
        match self.page.last_mut().filter(goes_on) {
            Some(line) => {
                if is_spaced {
                    line.right = f64::MIN;
                }
                line.add(text, left, baseline, size);
                (line.left, line.right) = (line.left.min(left), right);
            }
            None => self.page.push(Line {
                text: text.to_owned(),
                left,
                right,
                baseline,
                size,
                direction,
                second_left: None,
                raised: None,
            }),
        }
        Ok(())
    }

    fn begin_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}
