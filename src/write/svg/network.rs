//! A picture of a network as SVG.

use std::io::{self, Write};

use super::legend::{Legend, Mark};
use super::scene::{LEADING, Label, Scene};
use super::{escaped, open, rectangle, stroke, text};
use crate::layout::{Rect, between, moved};
use crate::write::styles::{GROUP_COLOURS, LineStyle, PLAIN, UNGROUPED};
use crate::write::{Picture, PictureEdge, PictureNode};

const MARGIN: f64 = 24.0;
const MIN_WIDTH: f64 = 620.0;
const ARROW: f64 = 8.0;

/// Draws a picture by force or, if it is by year, along a time axis. No label touches another, or a node.
pub fn svg(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let (scene, styles) = (Scene::new(picture), LineStyle::of_layers(&picture.layers));
    let mut bounds = Rect::around(scene.circles.iter().copied().chain(scene.labels.iter().map(|label| label.place)));
    let mut caption = picture.caption.clone();
    if !scene.years.is_empty() {
        (bounds.top, bounds.bottom) = (bounds.top - 10.0, bounds.bottom + 34.0);
        caption += " The time axis is stretched where nodes are many.";
    }
    if !picture.groups.is_empty() {
        caption += " Colours: communities among the nodes drawn.";
    }
    if scene.labels.len() < picture.nodes.len() {
        caption += " Only the largest nodes are named.";
    }
    let lines =
        styles.iter().map(|&style| Mark::Line(style)).zip(&picture.layers).filter(|_| LineStyle::need_a_key(&styles));
    let width = bounds.size()[0].max(MIN_WIDTH);
    let legend =
        Legend::new(lines.chain(GROUP_COLOURS.map(Mark::Dot).into_iter().zip(&picture.groups)), &caption, width);
    let foot = 1.5 * MARGIN + bounds.size()[1];
    open(out, [width + 2.0 * MARGIN, foot + legend.height + MARGIN], &picture.caption)?;
    let (x, y) = (MARGIN + width / 2.0 - bounds.centre()[0], MARGIN - bounds.top);
    writeln!(out, r#"<g transform="translate({x:.1} {y:.1})" text-anchor="middle">"#)?;
    for (x, year) in &scene.years {
        writeln!(out, r##"<path d="M{x:.1} {:.1}V{:.1}" stroke="#e2e5e9"/>"##, bounds.top, bounds.bottom - 18.0)?;
        text(out, (*x, bounds.bottom - 3.0), r##" fill="#555" font-size="13""##, year)?;
    }
    for edge in &picture.edges {
        write_edge(edge, &scene, styles[edge.layer], out)?;
    }
    for (node, circle) in picture.nodes.iter().zip(&scene.circles) {
        write_node(node, circle, picture.groups.len(), out)?;
    }
    scene.labels.iter().try_for_each(|label| write_label(label, &picture.nodes[label.node], out))?;
    writeln!(out, "</g>")?;
    legend.write([MARGIN, foot], out)?;
    writeln!(out, "</svg>")
}

/// An arc from rim to rim. Each layer bends by its own amount, so that two edges of one pair both show.
fn write_edge(edge: &PictureEdge, scene: &Scene, style: LineStyle, out: &mut dyn Write) -> io::Result<()> {
    let [from, to] = [edge.source, edge.target].map(|node| scene.circles[node]);
    let (way, length) = between(from.centre(), to.centre());
    let bend = (0.08 + 0.025 * (edge.layer % 8) as f64).min(60.0 / length);
    let pull = moved(moved(from.centre(), way, 0.5), [way[1], -way[0]], bend);
    let short_of = |circle: Rect, gap: f64| {
        let (way, length) = between(circle.centre(), pull);
        moved(circle.centre(), way, (circle.size()[0] / 2.0 + gap) / length.max(1.0))
    };
    let (start, end) = (short_of(from, 0.0), short_of(to, if edge.is_directed { ARROW } else { 0.0 }));
    let [start_at, pull_at, end_at] = [start, pull, end].map(|[x, y]| format!("{x:.1} {y:.1}"));
    let (width, opacity) = (0.9 + 2.4 * edge.width, if style == PLAIN { 0.55 } else { 0.9 });
    write!(out, r#"<g opacity="{opacity}"><path d="M{start_at}Q{pull_at} {end_at}" {}/>"#, stroke(style, width))?;
    if edge.is_directed {
        let (tip, (way, _)) = (short_of(to, 1.0), between(end, short_of(to, 1.0)));
        let [left, right] = [1.0, -1.0].map(|side| moved(end, [way[1], -way[0]], side * (0.35 + 0.06 * width)));
        let corners = [tip, left, right].map(|[x, y]| format!("{x:.1} {y:.1}")).join(" ");
        write!(out, r#"<path d="M{corners}z" fill="{}"/>"#, style.colour)?;
    }
    writeln!(out, "</g>")
}

fn write_node(node: &PictureNode, circle: &Rect, groups: usize, out: &mut dyn Write) -> io::Result<()> {
    let colour = match node {
        PictureNode { is_centre: true, .. } => "#f2b705",
        PictureNode { is_secondary: true, .. } => "#d9c58b",
        _ if groups == 0 => "#3b6ea5",
        _ => GROUP_COLOURS.iter().take(groups).nth(node.group as usize).unwrap_or(&UNGROUPED),
    };
    let (fill, rim) = if node.is_hollow { ("white", colour) } else { (colour, "white") };
    let ([x, y], radius, title) = (circle.centre(), circle.size()[0] / 2.0, escaped(&node.label));
    writeln!(
        out,
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{rim}" stroke-width="1.4"><title>{title}</title></circle>"#
    )
}

fn write_label(Label { lines, font, place, .. }: &Label, node: &PictureNode, out: &mut dyn Write) -> io::Result<()> {
    rectangle(out, (place.left, place.top), place.size().into(), r#"rx="4" fill="white" opacity="0.6""#)?;
    let style = format!(r#" font-size="{font:.1}"{}"#, if node.is_centre { r#" font-weight="bold""# } else { "" });
    (0..).zip(lines).try_for_each(|(row, line)| {
        text(out, (place.centre()[0], place.top + font * (0.9 + LEADING * f64::from(row))), &style, line)
    })
}
