//! A small network, ready to draw.

use unicode_width::UnicodeWidthStr;

/// A label is wrapped at this many characters, and cut after this many lines.
const LINE: usize = 22;
const LINES: usize = 4;

/// What to draw. Sizes and widths are shares of the greatest, from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Picture {
    /// Its heading, which may be empty.
    pub title: String,
    /// What the picture shows and how to read it, in one or more lines.
    pub caption: String,
    /// Whether edges have arrows.
    pub is_directed: bool,
    /// Whether to line the nodes up by year.
    pub is_by_year: bool,
    /// The names of the layers that its edges are in.
    pub layers: Vec<String>,
    /// What the colours of nodes stand for.
    pub colour_key: Option<ColourKey>,
    /// What their sizes stand for.
    pub size_key: Option<SizeKey>,
    /// Decides the layout.
    pub seed: u64,
    /// The nodes.
    pub nodes: Vec<PictureNode>,
    /// The edges.
    pub edges: Vec<PictureEdge>,
}

/// The legend of colours.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ColourKey {
    /// What they show.
    pub title: String,
    /// Each colour, as `#rrggbb`, and its meaning.
    pub entries: Vec<(&'static str, String)>,
}

/// The legend of sizes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SizeKey {
    /// What they count.
    pub title: String,
    /// Some sizes, and the number that each stands for.
    pub samples: Vec<(f64, String)>,
}

/// A node of a picture.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PictureNode {
    /// Its id in the network.
    pub id: String,
    /// The text to show.
    pub label: String,
    /// Its year.
    pub year: Option<i16>,
    /// Its importance.
    pub size: f64,
    /// Its colour, as `#rrggbb`, unless it is plain.
    pub colour: Option<&'static str>,
    /// Whether to draw its outline only.
    pub is_hollow: bool,
    /// Whether the picture is about it.
    pub is_centre: bool,
    /// The number of the group that it is drawn with.
    pub group: u32,
}

impl PictureNode {
    /// The colours of its inside and of its rim, and the width of that.
    pub(super) fn look(&self) -> (&'static str, &'static str, f64) {
        let colour = self.colour.unwrap_or("#3b6ea5");
        match (self.is_hollow, self.is_centre) {
            (true, _) => ("white", colour, 2.2),
            (false, true) => (colour, "#222222", 2.6),
            (false, false) => (colour, "white", 1.2),
        }
    }

    /// Lines of whole words. A long name loses its middle, so that a year at its end stays.
    pub(super) fn label_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = super::card::wrapped(&self.label, LINE).into_iter().flat_map(broken).collect();
        if lines.len() > LINES {
            lines.drain(LINES - 1..lines.len() - 1);
            lines[LINES - 2].push('…');
        }
        lines
    }
}

/// A word far longer than a line, as in a script without spaces, is broken anywhere.
fn broken(line: String) -> Vec<String> {
    if line.width() <= 2 * LINE {
        return vec![line];
    }
    line.chars().fold(Vec::new(), |mut lines: Vec<String>, character| {
        match lines.last_mut() {
            Some(last) if last.width() < LINE => last.push(character),
            _ => lines.push(character.into()),
        }
        lines
    })
}

/// An edge of a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PictureEdge {
    /// The position of its source among the nodes.
    pub source: usize,
    /// The position of its target.
    pub target: usize,
    /// The position of its layer.
    pub layer: usize,
    /// Whether it has a direction.
    pub is_directed: bool,
    /// Its strength.
    pub width: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_label_keeps_its_year() {
        let label = format!("{} (1931)", "Consolidated Railway ".repeat(9));
        let lines = PictureNode { label, ..PictureNode::default() }.label_lines();
        assert_eq!((lines.len(), &*lines[3]), (4, "(1931)"));
        let unspaced = PictureNode { label: "法".repeat(30), ..PictureNode::default() }.label_lines();
        assert_eq!(Vec::from_iter(unspaced.iter().map(|line| line.chars().count())), [11, 11, 8]);
    }
}
