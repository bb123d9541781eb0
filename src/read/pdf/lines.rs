//! Gathers the characters that a PDF places into lines.

use pdf_extract::{MediaBox, OutputDev, OutputError, Transform};

use crate::read::paragraphs::is_note_number;

/// Distances are in points, and `baseline` grows up the page.
pub(super) struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Where the small, raised text starts that the line ends in.
    raised: Option<usize>,
}

impl Line {
    fn add(&mut self, text: &str, left: f64, baseline: f64, size: f64) {
        let is_above =
            |upper: (f64, f64), lower: (f64, f64)| upper.0 > lower.0 + 0.15 * lower.1 && upper.1 < 0.9 * lower.1;
        // A footnote's label comes first, and only what follows shows that it was raised.
        if is_above((self.baseline, self.size), (baseline, size)) && is_note_number(&self.text) {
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

#[derive(Default)]
pub(super) struct Collector {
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
        let text = without_ligature(text);
        let is_spaced = std::mem::take(&mut self.is_spaced);
        match self.page.last_mut().filter(|line| (line.baseline - baseline).abs() < 0.6 * size.max(line.size)) {
            Some(line) => {
                if is_spaced || left < line.right - 2.0 * line.size {
                    line.right = f64::MIN;
                }
                line.add(text, left, baseline, size);
                (line.left, line.right) = (line.left.min(left), right);
            }
            None => self.page.push(Line { text: text.to_owned(), left, right, baseline, size, raised: None }),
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

fn without_ligature(character: &str) -> &str {
    match character {
        "ﬀ" => "ff",
        "ﬁ" => "fi",
        "ﬂ" => "fl",
        "ﬃ" => "ffi",
        "ﬄ" => "ffl",
        other => other,
    }
}
