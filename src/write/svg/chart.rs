//! Lines over the years, as SVG.

use std::io::{self, Write};

use super::{open, stroke, text, ticks};
use crate::write::styles::LineStyle;
use crate::write::text_width::{FONT, fitted};

const LEFT: f64 = 70.0;
const PLOT_WIDTH: f64 = 560.0;
const MIN_PLOT_HEIGHT: f64 = 300.0;
/// The room for the names to the right of the lines, for each one's height, and above and below each plot.
const NAMES: f64 = 340.0;
const NAME_HEIGHT: f64 = 16.0;
const BAND: f64 = 44.0;

/// One or more plots over the same years.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Chart {
    /// What it shows, in one line.
    pub caption: String,
    /// From top to bottom.
    pub panels: Vec<Panel>,
}

/// One quantity of several things.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Panel {
    /// The name of the quantity, which is never negative.
    pub quantity: String,
    /// Whether its values are whole numbers.
    pub is_count: bool,
    /// The lines. Each keeps its colour from panel to panel.
    pub series: Vec<Series>,
}

/// One line.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Series {
    /// Its name.
    pub label: String,
    /// Its years in order, each with its value.
    pub points: Vec<(i16, f64)>,
}

/// Writes `chart` as SVG, with each line named at its end.
pub fn chart(chart: &Chart, out: &mut dyn Write) -> io::Result<()> {
    let series = || chart.panels.iter().flat_map(|panel| &panel.series);
    let mut years: Vec<i16> = series().flat_map(|line| &line.points).map(|point| point.0).collect();
    years.sort_unstable();
    years.dedup();
    let most_names = chart.panels.iter().map(|panel| panel.series.len()).max().unwrap_or(0);
    let height = MIN_PLOT_HEIGHT.max(NAME_HEIGHT * most_names as f64);
    let foot = (height + 2.0 * BAND) * chart.panels.len() as f64;
    open(out, [LEFT + PLOT_WIDTH + NAMES, foot + 2.0 * FONT], &chart.caption)?;
    for (place, panel) in (0..).zip(&chart.panels) {
        panel.write(&years, BAND + (height + 2.0 * BAND) * f64::from(place), height, out)?;
    }
    text(out, (LEFT, foot + FONT / 2.0), r##" fill="#555""##, &chart.caption)?;
    writeln!(out, "</svg>")
}

impl Panel {
    fn write(&self, years: &[i16], top: f64, height: f64, out: &mut dyn Write) -> io::Result<()> {
        let (Some(&first), Some(&last)) = (years.first(), years.last()) else { return Ok(()) };
        let values = self.series.iter().flat_map(|line| &line.points).map(|point| point.1);
        let most = Some(values.fold(0.0, f64::max)).filter(|&most| most > 0.0).unwrap_or(1.0);
        let ticks = ticks(most, if self.is_count { 0 } else { 12 });
        let decimals = (-ticks[1].log10() - 1e-9).ceil().max(0.0) as usize;
        let x = |year: i16| LEFT + PLOT_WIDTH * (1.0 - f64::from(last - year) / f64::from(last - first).max(1.0));
        let y = |value: f64| top + height * (1.0 - value / ticks[ticks.len() - 1]);
        text(out, (LEFT, top - 14.0), r#" font-weight="bold" font-size="14""#, &self.quantity)?;
        for &tick in &ticks {
            let ink = if tick == 0.0 { "#888" } else { "#e2e5e9" };
            writeln!(out, r#"<path d="M{LEFT} {:.1}h{PLOT_WIDTH}" stroke="{ink}"/>"#, y(tick))?;
            text(out, (LEFT - 8.0, y(tick) + FONT / 3.0), r#" text-anchor="end""#, &format!("{tick:.decimals$}"))?;
        }
        let mut shown: Vec<i16> = years.iter().copied().step_by(years.len().div_ceil(12)).collect();
        shown.dedup_by(|later, earlier| x(*later) - x(*earlier) < 3.0 * FONT);
        for year in shown {
            writeln!(out, r##"<path d="M{:.1} {:.1}v4" stroke="#888"/>"##, x(year), top + height)?;
            text(out, (x(year), top + height + 18.0), r#" text-anchor="middle""#, &year.to_string())?;
        }
        let ends: Vec<f64> = self.series.iter().map(|line| y(line.points.last().map_or(0.0, |end| end.1))).collect();
        for (place, (series, level)) in self.series.iter().zip(name_levels(&ends, top + height)).enumerate() {
            let (style, right) = (LineStyle::of_series(place), LEFT + PLOT_WIDTH);
            let points: Vec<String> =
                series.points.iter().map(|point| format!("{:.1} {:.1}", x(point.0), y(point.1))).collect();
            writeln!(out, r#"<path d="M{}" stroke-linejoin="round" {}/>"#, points.join(" "), stroke(style, 2.0))?;
            writeln!(out, r#"<circle cx="{right}" cy="{:.1}" r="3" fill="{}"/>"#, ends[place], style.colour)?;
            writeln!(
                out,
                r#"<path d="M{right} {:.1}L{} {level:.1}h6" {}/>"#,
                ends[place],
                right + 16.0,
                stroke(style, 0.8)
            )?;
            text(out, (right + 26.0, level + FONT / 3.0), "", &fitted(&series.label, NAMES - 30.0))?;
        }
        Ok(())
    }
}

/// Heights near those that are `wanted` and in their order, which leave each name its room above `bottom`.
fn name_levels(wanted: &[f64], bottom: f64) -> Vec<f64> {
    let (mut order, mut levels) = (Vec::from_iter(0..wanted.len()), wanted.to_vec());
    order.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));
    order.iter().fold(f64::MIN, |above, &name| {
        levels[name] = levels[name].max(above + NAME_HEIGHT);
        levels[name]
    });
    order.iter().rev().fold(bottom + NAME_HEIGHT, |below, &name| {
        levels[name] = levels[name].min(below - NAME_HEIGHT);
        levels[name]
    });
    levels
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_make_room_for_each_other_and_stay_above_the_axis() {
        assert_eq!(super::name_levels(&[100.0, 10.0, 12.0, 99.0], 100.0), [100.0, 10.0, 26.0, 84.0]);
    }
}
