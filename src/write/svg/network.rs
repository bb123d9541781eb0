//! A picture of a network as SVG.

use std::io::{self, Write};

use super::{escaped, open, rectangle, stroke, text};
use crate::layout::{Rect, between, moved};
use crate::write::card::wrapped;
use crate::write::legend::{Key, Legend, Mark, SAMPLE};
use crate::write::scene::{LEADING, Label, Scene};
use crate::write::styles::LineStyle;
use crate::write::text_width::FONT;
use crate::write::{Picture, PictureEdge, PictureNode};

const TITLE_FONT: f64 = 20.0;
const LINE: f64 = 19.0;
const MARGIN: f64 = 24.0;
const MIN_WIDTH: f64 = 620.0;
const ARROW: f64 = 8.0;

/// Draws a picture by force or, if it is by year, along a time axis. No label touches another, or a node.
pub fn svg(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let (scene, styles) = (Scene::new(picture), LineStyle::of_layers(&picture.layers));
    let bounds = scene.bounds();
    let width = bounds.size()[0].max(MIN_WIDTH);
    let title = wrapped(&picture.title, (width / (0.58 * TITLE_FONT)) as usize);
    let legend = Legend::new(picture, &styles, &scene.caption(picture), width);
    let head = MARGIN + 1.4 * TITLE_FONT * title.iter().filter(|line| !line.is_empty()).count() as f64;
    let foot = head + bounds.size()[1] + MARGIN / 2.0;
    let height = legend.rows.iter().map(|row| row_height(row)).sum::<f64>() + LINE * legend.caption.len() as f64;
    let name = if picture.title.is_empty() { &picture.caption } else { &picture.title };
    open(out, [width + 2.0 * MARGIN, foot + height + MARGIN], name)?;
    for (row, line) in (0..).zip(&title).filter(|line| !line.1.is_empty()) {
        let style = format!(r#" font-size="{TITLE_FONT}" font-weight="bold""#);
        text(out, (MARGIN, MARGIN + TITLE_FONT * (0.6 + 1.4 * f64::from(row))), &style, line)?;
    }
    let (x, y) = (MARGIN + width / 2.0 - bounds.centre()[0], head - bounds.top);
    writeln!(out, r#"<g transform="translate({x:.1} {y:.1})" text-anchor="middle">"#)?;
    for (x, year) in &scene.years {
        writeln!(out, r##"<path d="M{x:.1} {:.1}V{:.1}" stroke="#e2e5e9"/>"##, bounds.top, bounds.bottom - 18.0)?;
        text(out, (*x, bounds.bottom - 3.0), r##" fill="#555" font-size="13""##, year)?;
    }
    for edge in &picture.edges {
        write_edge(edge, &scene, styles[edge.layer], out)?;
    }
    for (node, circle) in picture.nodes.iter().zip(&scene.circles) {
        write_node(node, circle, out)?;
    }
    scene.labels.iter().try_for_each(|label| write_label(label, &picture.nodes[label.node], out))?;
    writeln!(out, "</g>")?;
    write_legend(&legend, foot, out)?;
    writeln!(out, "</svg>")
}

fn row_height(row: &[Key]) -> f64 {
    row.iter()
        .map(|key| if let Mark::Dot(_, radius) = key.mark { 2.0 * radius + 4.0 } else { 0.0 })
        .fold(LINE, f64::max)
}

fn write_legend(legend: &Legend, mut top: f64, out: &mut dyn Write) -> io::Result<()> {
    for row in &legend.rows {
        let y = top + row_height(row) / 2.0;
        for Key { left, mark, text: name } in row {
            let (x, end) = (MARGIN + left, MARGIN + left + SAMPLE);
            match *mark {
                Mark::Heading => text(out, (x, y + FONT / 3.0), r#" font-weight="bold""#, name)?,
                Mark::Line(style) => {
                    writeln!(out, r#"<path d="M{x:.1} {y:.1}H{end:.1}" {}/>"#, stroke(style, style.width(0.3)))?
                }
                Mark::Dot(fill, r) => {
                    writeln!(out, r#"<circle cx="{:.1}" cy="{y:.1}" r="{r:.1}" fill="{fill}"/>"#, end - r)?
                }
            }
            if !matches!(mark, Mark::Heading) {
                text(out, (end + 5.0, y + FONT / 3.0), "", name)?;
            }
        }
        top += row_height(row);
    }
    let mut lines = (1..).zip(&legend.caption);
    lines.try_for_each(|(row, line)| text(out, (MARGIN, top + LINE * f64::from(row)), r##" fill="#555""##, line))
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
    let (width, opacity) = (style.width(edge.width), style.opacity());
    write!(out, r#"<g opacity="{opacity}"><path d="M{start_at}Q{pull_at} {end_at}" {}/>"#, stroke(style, width))?;
    if edge.is_directed {
        let (tip, (way, _)) = (short_of(to, 1.0), between(end, short_of(to, 1.0)));
        let [left, right] = [1.0, -1.0].map(|side| moved(end, [way[1], -way[0]], side * (0.35 + 0.06 * width)));
        let corners = [tip, left, right].map(|[x, y]| format!("{x:.1} {y:.1}")).join(" ");
        write!(out, r#"<path d="M{corners}z" fill="{}"/>"#, style.colour)?;
    }
    writeln!(out, "</g>")
}

fn write_node(node: &PictureNode, circle: &Rect, out: &mut dyn Write) -> io::Result<()> {
    let (fill, rim, width) = node.look();
    let ([x, y], radius, title) = (circle.centre(), circle.size()[0] / 2.0, escaped(&node.label));
    writeln!(
        out,
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{rim}" stroke-width="{width}"><title>{title}</title></circle>"#
    )
}

fn write_label(Label { lines, font, place, .. }: &Label, node: &PictureNode, out: &mut dyn Write) -> io::Result<()> {
    rectangle(out, (place.left, place.top), place.size().into(), r#"rx="4" fill="white" opacity="0.6""#)?;
    let style = format!(r#" font-size="{font:.1}"{}"#, if node.is_centre { r#" font-weight="bold""# } else { "" });
    (0..).zip(lines).try_for_each(|(row, line)| {
        text(out, (place.centre()[0], place.top + font * (0.9 + LEADING * f64::from(row))), &style, line)
    })
}
