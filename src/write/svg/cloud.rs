//! A word cloud.

use std::io::{self, Write};

use super::{open, text};
use crate::layout::{self, Rect};
use crate::write::page::{Page, PageNode};
use crate::write::styles::{GROUP_COLOURS, UNGROUPED};
use crate::write::text_width::{FONT, width_of};

const WORDS: usize = 120;
const MARGIN: f64 = 16.0;

/// The nodes of the greatest counts, whose areas go by those: each with its centre, its font size and its width.
pub(in crate::write) fn words(nodes: &[PageNode]) -> Vec<(usize, [i32; 4])> {
    let mut words: Vec<usize> = (0..nodes.len()).collect();
    words.sort_by_key(|&word| std::cmp::Reverse(nodes[word].count));
    words.truncate(WORDS);
    let font =
        |word: usize| (64.0 * (f64::from(nodes[word].count) / f64::from(nodes[words[0]].count)).sqrt()).max(11.0);
    let width = |word: usize| 0.92 * width_of(&nodes[word].label) * font(word) / FONT;
    let places = layout::cloud(&Vec::from_iter(words.iter().map(|&word| [width(word) + 7.0, font(word) + 2.0])));
    let placed = |(&word, place): (&usize, Rect)| {
        (word, [place.centre()[0], place.centre()[1], font(word), width(word)].map(|value| value.round() as i32))
    };
    words.iter().zip(places).map(placed).collect()
}

/// Writes the network of a page as a word cloud, coloured by community.
pub fn cloud(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    let nodes = &page.network.nodes;
    let words = Vec::from_iter(words(nodes).into_iter().map(|(node, place)| (&nodes[node], place.map(f64::from))));
    let bounds = Rect::around(words.iter().map(|&(_, [x, y, font, width])| Rect::centred([x, y], [width, font])));
    let (size, centre) = (bounds.size().map(|side| side.max(0.0) + 2.0 * MARGIN), bounds.centre());
    open(out, size, &page.title)?;
    for (node, [x, y, font, width]) in words {
        let is_named = (node.group as usize) < page.network.groups.len();
        let colour = GROUP_COLOURS.get(node.group as usize).filter(|_| is_named).unwrap_or(&UNGROUPED);
        // The length is fixed, so that words stay apart in any font.
        let style = format!(
            r#" font-size="{font}" fill="{colour}" text-anchor="middle" textLength="{width}" lengthAdjust="spacingAndGlyphs""#
        );
        text(out, (x - centre[0] + size[0] / 2.0, y - centre[1] + size[1] / 2.0 + 0.3 * font), &style, &node.label)?;
    }
    writeln!(out, "</svg>")
}
