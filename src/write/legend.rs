//! The keys and the caption of a picture, set in rows.

use super::card::wrapped;
use super::styles::LineStyle;
use super::text_width::{FONT, fitted, width_of};
use super::{Picture, scene};

/// The room for a mark.
pub(super) const SAMPLE: f64 = 34.0;
const WIDEST_NAME: f64 = 330.0;

/// What a key explains.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// The words head the keys after them.
    Heading,
    Line(LineStyle),
    /// A colour and a radius.
    Dot(&'static str, f64),
}

pub(super) struct Key {
    pub left: f64,
    pub mark: Mark,
    pub text: String,
}

pub(super) struct Legend {
    pub rows: Vec<Vec<Key>>,
    pub caption: Vec<String>,
}

impl Legend {
    /// Each kind of key starts a row, and no row is wider than `width`.
    pub fn new(picture: &Picture, styles: &[LineStyle], caption: &str, width: f64) -> Self {
        let mut legend = Self { rows: Vec::new(), caption: Vec::new() };
        if let Some(key) = &picture.colour_key {
            let dots = key.entries.iter().map(|(colour, name)| (Mark::Dot(colour, 6.0), name));
            legend.add(&format!("Colour: {}", key.title), dots, width);
        }
        if let Some(key) = &picture.size_key {
            let dots = key.samples.iter().map(|(size, value)| (Mark::Dot("#b4bac2", scene::radius(*size)), value));
            legend.add(&format!("Size: {}", key.title), dots, width);
        }
        if LineStyle::need_a_key(styles) {
            legend.add("Lines:", styles.iter().copied().map(Mark::Line).zip(&picture.layers), width);
        }
        legend.caption = caption.lines().flat_map(|line| wrapped(line, (width / (0.52 * FONT)) as usize)).collect();
        legend
    }

    fn add<'n>(&mut self, heading: &str, marks: impl Iterator<Item = (Mark, &'n String)>, width: f64) {
        let text = fitted(heading, width / 1.1);
        let (mut left, mut row) = (1.1 * width_of(&text), vec![Key { left: 0.0, mark: Mark::Heading, text }]);
        for (mark, name) in marks {
            let text = fitted(name, WIDEST_NAME);
            let room = SAMPLE + width_of(&text) + FONT;
            if left + room > width {
                self.rows.push(std::mem::take(&mut row));
                left = 0.0;
            }
            row.push(Key { left, mark, text });
            left += room;
        }
        self.rows.push(row);
    }
}
