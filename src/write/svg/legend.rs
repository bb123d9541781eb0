//! The key and the caption below a picture of a network.

use std::io::{self, Write};

use super::text::{FONT, fitted, width_of};
use super::{stroke, text};
use crate::layout::Point;
use crate::write::card::wrapped;
use crate::write::styles::LineStyle;

const LINE: f64 = 19.0;
const SAMPLE: f64 = 26.0;
const WIDEST_NAME: f64 = 330.0;

/// What a key explains.
pub(super) enum Mark {
    Line(LineStyle),
    Dot(&'static str),
}

pub(super) struct Legend {
    /// Each with its place from the top left.
    keys: Vec<(Point, Mark, String)>,
    caption: Vec<(f64, String)>,
    pub height: f64,
}

impl Legend {
    /// Sets the keys and then the caption in lines of this width.
    pub fn new<'n>(marks: impl Iterator<Item = (Mark, &'n String)>, caption: &str, width: f64) -> Self {
        let (mut keys, mut x, mut y) = (Vec::new(), width, 0.0);
        for (mark, name) in marks {
            let name = fitted(name, WIDEST_NAME);
            let room = SAMPLE + width_of(&name) + 2.0 * FONT;
            if x + room > width {
                (x, y) = (0.0, y + LINE);
            }
            keys.push(([x, y], mark, name));
            x += room;
        }
        let lines = caption.lines().flat_map(|line| wrapped(line, (width / (0.52 * FONT)) as usize));
        let caption: Vec<_> = (1..).map(|line| y + 4.0 + LINE * f64::from(line)).zip(lines).collect();
        Self { keys, height: caption.last().map_or(y, |last| last.0), caption }
    }

    pub fn write(&self, [left, top]: Point, out: &mut dyn Write) -> io::Result<()> {
        for (place, mark, name) in &self.keys {
            let (x, y) = (left + place[0], top + place[1] - FONT / 3.0);
            match mark {
                Mark::Line(style) => writeln!(out, r#"<path d="M{x:.1} {y:.1}h{SAMPLE}" {}/>"#, stroke(*style, 2.0))?,
                Mark::Dot(fill) => writeln!(out, r#"<circle cx="{:.1}" cy="{y:.1}" r="6" fill="{fill}"/>"#, x + 20.0)?,
            }
            text(out, (x + SAMPLE + 6.0, top + place[1]), "", name)?;
        }
        self.caption.iter().try_for_each(|(y, line)| text(out, (left, top + y), r##" fill="#555""##, line))
    }
}
