//! A labelled matrix as an SVG picture.

use std::io::{self, Write};

use super::{open, rectangle, text, ticks};
use crate::write::text_width::{FONT, fitted, width_of};

const CELL: f64 = 34.0;
const MARGIN: f64 = 14.0;
const GAP: f64 = 7.0;
/// The room for a line of a title.
const LINE: f64 = 20.0;
const LEGEND_WIDTH: f64 = 12.0;
const MIN_LEGEND_HEIGHT: f64 = 3.0 * CELL;
/// Longer labels and titles are cut.
const WIDEST_LABEL: f64 = 260.0;
const WIDEST_TITLE: f64 = 560.0;

/// ColorBrewer's Blues, which darken steadily and so survive colour blindness and grey print.
const SCALE: [u32; 9] = [0xf7fbff, 0xdeebf7, 0xc6dbef, 0x9ecae1, 0x6baed6, 0x4292c6, 0x2171b5, 0x08519c, 0x08306b];

/// The rows or the columns of a heat map.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Axis {
    /// What they are.
    pub title: String,
    /// A name for each.
    pub labels: Vec<String>,
}

/// A matrix of values from 0 up, ready to draw.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct HeatMap {
    /// What the picture shows and how to read it, in one or more lines.
    pub caption: String,
    /// From top to bottom.
    pub rows: Axis,
    /// From left to right.
    pub columns: Axis,
    /// What the values are: the legend's title.
    pub quantity: String,
    /// Row after row.
    pub values: Vec<f64>,
    /// The decimal places that are shown.
    pub decimals: usize,
    /// The cells to outline, each as its row and column.
    pub outlined: Vec<(usize, usize)>,
}

/// Where the cells are.
struct Grid {
    left: f64,
    top: f64,
    /// The width of a cell, which grows to hold its number.
    step: f64,
    right: f64,
    bottom: f64,
}

/// Writes `map` as SVG, with its labels as text.
///
/// # Panics
/// If it does not have a value for each row and column.
pub fn heat_map(map: &HeatMap, out: &mut dyn Write) -> io::Result<()> {
    assert_eq!(map.values.len(), map.rows.labels.len() * map.columns.labels.len(), "a value for each cell");
    let ticks = ticks(map.values.iter().copied().filter(|value| value.is_finite()).fold(0.0, f64::max), map.decimals);
    let most = ticks[ticks.len() - 1];
    let number_width = width_of(&map.number(most));
    let slant = |label: &String| (width_of(label).min(WIDEST_LABEL) + FONT) * std::f64::consts::FRAC_1_SQRT_2;
    let step = CELL.max(number_width + GAP);
    let title_width = |title: &str| 1.1 * width_of(title).min(WIDEST_TITLE);

    let beside = map.rows.labels.iter().map(|label| width_of(label).min(WIDEST_LABEL)).fold(0.0, f64::max) + GAP;
    let overhangs = (0..).zip(&map.columns.labels).map(|(at, label)| slant(label) - step * (f64::from(at) + 0.5));
    let left = MARGIN + overhangs.fold(beside, f64::max).ceil();
    let top = MARGIN + LINE * (map.caption.lines().count() as f64 + 1.5);
    let (right, bottom) = (left + step * map.columns.labels.len() as f64, top + CELL * map.rows.labels.len() as f64);
    let grid = Grid { left, top, step, right, bottom };
    let legend_bottom = bottom.clamp(top + MIN_LEGEND_HEIGHT, top + 3.0 * MIN_LEGEND_HEIGHT);
    let foot =
        (legend_bottom + FONT).max(bottom + GAP + map.columns.labels.iter().map(slant).fold(0.0, f64::max)) + GAP;
    let legend_right = right + LINE + LEGEND_WIDTH + GAP + number_width + LINE;
    let titles = map.caption.lines().chain([&*map.rows.title, &*map.columns.title]).map(title_width);
    let (width, height) =
        ((titles.fold(legend_right - MARGIN, f64::max) + 2.0 * MARGIN).ceil(), (foot + MARGIN).ceil());

    open(out, [width, height], &map.caption)?;
    for (at, line) in (0..).zip(map.caption.lines()) {
        text(out, (MARGIN, MARGIN + FONT + LINE * f64::from(at)), "", &fitted(line, WIDEST_TITLE))?;
    }
    // Each title stands as near to its own labels as the picture's edges allow.
    let (rows_title, columns_title) = (title_width(&map.rows.title), title_width(&map.columns.title) / 2.0);
    let titles = [
        (&map.rows.title, "end", ((left - GAP).max(MARGIN + rows_title), top - GAP)),
        (&map.columns.title, "middle", (((left + right) / 2.0).min(width - columns_title).max(columns_title), foot)),
    ];
    for (title, anchor, place) in titles {
        text(out, place, &format!(r#" font-weight="bold" text-anchor="{anchor}""#), &fitted(title, WIDEST_TITLE))?;
    }
    map.write_labels(&grid, out)?;
    map.write_cells(&grid, most, out)?;
    map.write_legend((right + LINE, top), legend_bottom - top, &ticks, out)?;
    writeln!(out, "</svg>")
}

impl HeatMap {
    fn number(&self, value: f64) -> String {
        if value.is_finite() { format!("{value:.*}", self.decimals) } else { String::new() }
    }

    fn write_labels(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        for (row, label) in (0..).zip(&self.rows.labels) {
            let y = grid.top + CELL * (f64::from(row) + 0.5) + FONT / 3.0;
            text(out, (grid.left - GAP, y), r#" text-anchor="end""#, &fitted(label, WIDEST_LABEL))?;
        }
        for (column, label) in (0..).zip(&self.columns.labels) {
            let (x, y) = (grid.left + grid.step * (f64::from(column) + 0.5) + FONT / 4.0, grid.bottom + FONT);
            let style = format!(r#" text-anchor="end" transform="rotate(-45 {x:.1} {y:.1})""#);
            text(out, (x, y), &style, &fitted(label, WIDEST_LABEL))?;
        }
        Ok(())
    }

    fn write_cells(&self, grid: &Grid, most: f64, out: &mut dyn Write) -> io::Result<()> {
        let corner = |row: usize, column: usize| (grid.left + grid.step * column as f64, grid.top + CELL * row as f64);
        for (at, &value) in self.values.iter().enumerate() {
            let (x, y) = corner(at / self.columns.labels.len(), at % self.columns.labels.len());
            rectangle(out, (x, y), (grid.step, CELL), &format!(r#"fill="{}" stroke="white""#, colour(value / most)))?;
            let ink = if value / most > 0.65 { "white" } else { "black" };
            let style = format!(r#" text-anchor="middle" font-size="10" fill="{ink}""#);
            text(out, (x + grid.step / 2.0, y + CELL / 2.0 + 3.5), &style, &self.number(value))?;
        }
        let size = (grid.right - grid.left, grid.bottom - grid.top);
        rectangle(out, (grid.left, grid.top), size, r##"fill="none" stroke="#999" stroke-width="0.6""##)?;
        self.outlined.iter().map(|&(row, column)| corner(row, column)).try_for_each(|(x, y)| {
            let style = r##"fill="none" stroke="#e66100" stroke-width="1.5""##;
            rectangle(out, (x + 1.5, y + 1.5), (grid.step - 3.0, CELL - 3.0), style)
        })
    }

    fn write_legend(&self, (x, y): (f64, f64), height: f64, ticks: &[f64], out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"<defs><linearGradient id="scale" x1="0" y1="1" x2="0" y2="0">"#)?;
        for share in (0..SCALE.len()).map(|stop| stop as f64 / (SCALE.len() - 1) as f64) {
            writeln!(out, r#"<stop offset="{share}" stop-color="{}"/>"#, colour(share))?;
        }
        writeln!(out, "</linearGradient></defs>")?;
        rectangle(out, (x, y), (LEGEND_WIDTH, height), r##"fill="url(#scale)" stroke="#999" stroke-width="0.6""##)?;
        let (edge, most) = (x + LEGEND_WIDTH, ticks[ticks.len() - 1]);
        for &tick in ticks {
            let level = y + height * (1.0 - tick / most);
            writeln!(out, r##"<path d="M{edge:.1} {level:.1}h3" stroke="#555" stroke-width="0.6"/>"##)?;
            text(out, (edge + GAP, level + 3.5), r#" font-size="10""#, &self.number(tick))?;
        }
        let (x, y) = (edge + GAP + width_of(&self.number(most)) + FONT, y + height / 2.0);
        let style = format!(r#" text-anchor="middle" transform="rotate(-90 {x:.1} {y:.1})""#);
        text(out, (x, y), &style, &fitted(&self.quantity, height))
    }
}

fn colour(share: f64) -> String {
    let place = if share > 0.0 { share.min(1.0) } else { 0.0 } * (SCALE.len() - 1) as f64;
    let [below, above] = [place.floor(), place.ceil()].map(|stop| SCALE[stop as usize].to_be_bytes().map(f64::from));
    let [red, green, blue] = [1, 2, 3].map(|at| (below[at] + (above[at] - below[at]) * place.fract()).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_ends_at_a_round_number_and_in_its_darkest_colour() {
        assert_eq!(ticks(73.0, 0), [0.0, 20.0, 40.0, 60.0, 80.0]);
        assert_eq!((ticks(0.0, 0), ticks(1.0, 2).len()), (vec![0.0, 1.0], 6));
        assert_eq!([0.0, 0.5, 1.0, f64::NAN].map(colour), ["#f7fbff", "#6baed6", "#08306b", "#f7fbff"]);
    }

    #[test]
    fn labels_stay_text_and_long_ones_are_cut() {
        let rows = Axis { title: "<script>&\u{1}".into(), labels: vec!["</text>".into(), "long ".repeat(99)] };
        let map = HeatMap { columns: rows.clone(), rows, values: vec![3.0, 0.0, 1.0, 12.0], ..HeatMap::default() };
        let mut bytes = Vec::new();
        heat_map(&map, &mut bytes).unwrap();
        let svg = String::from_utf8(bytes).unwrap();
        assert!(svg.contains(">&lt;script&gt;&amp;\\u{1}<") && svg.contains(">&lt;/text&gt;<"), "{svg}");
        assert!(svg.contains("…<") && svg.contains(">12<") && !svg.contains(&"long ".repeat(20)));
    }
}
