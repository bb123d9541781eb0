//! A small network, ready to draw.

/// What to draw. Sizes and widths are shares of the greatest, from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Picture {
    /// What the picture shows and how to read it, in one or more lines.
    pub caption: String,
    /// Whether edges have arrows.
    pub is_directed: bool,
    /// Whether to line the nodes up by year.
    pub is_by_year: bool,
    /// Whether to let the edges pull the nodes into place, though they have arrows.
    pub is_spread: bool,
    /// The names of the layers that its edges are in.
    pub layers: Vec<String>,
    /// The nodes.
    pub nodes: Vec<PictureNode>,
    /// The edges.
    pub edges: Vec<PictureEdge>,
}

/// A node of a picture.
#[derive(Debug, Clone, PartialEq)]
pub struct PictureNode {
    /// Its id in the network.
    pub id: String,
    /// The text to show.
    pub label: String,
    /// Its year.
    pub year: Option<i16>,
    /// Its importance.
    pub size: f64,
    /// Whether to draw its outline only.
    pub is_hollow: bool,
    /// Whether the picture is about it.
    pub is_centre: bool,
    /// Whether it is of a second kind, as a recital is among articles.
    pub is_secondary: bool,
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
