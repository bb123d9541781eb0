//! Pictures as SVG, with their words as text.

mod chart;
pub(super) mod cloud;
mod heat_map;
mod network;

use std::io::{self, Write};

pub use chart::{Chart, Panel, Series, chart};
pub use heat_map::{Axis, HeatMap, heat_map};
pub use network::svg;

use super::printable;
use super::styles::LineStyle;
use super::text_width::FONT;
use crate::layout::Size;

/// Starts a white page.
fn open(out: &mut dyn Write, size: Size, title: &str) -> io::Result<()> {
    let [width, height] = size.map(f64::ceil);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="{FONT}" fill="#222">"##
    )?;
    writeln!(out, "<title>{}</title>", escaped(&title.replace('\n', " ")))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)
}

pub(super) fn escaped(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}

fn text(out: &mut dyn Write, (x, y): (f64, f64), style: &str, words: &str) -> io::Result<()> {
    writeln!(out, r#"<text x="{x:.1}" y="{y:.1}"{style}>{}</text>"#, escaped(words))
}

fn rectangle(out: &mut dyn Write, (x, y): (f64, f64), (width, height): (f64, f64), style: &str) -> io::Result<()> {
    writeln!(out, r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#)
}

/// The attributes of a line.
fn stroke(style: LineStyle, width: f64) -> String {
    let dashes = match style.dashes() {
        [dash, gap] => format!(r#" stroke-dasharray="{:.1} {:.1}""#, dash * width.sqrt(), gap * width.sqrt()),
        _ => String::new(),
    };
    format!(r#"fill="none" stroke="{}" stroke-width="{width:.1}"{dashes}"#, style.colour)
}

/// Round numbers from 0 that reach `most` in at most five steps, and that `decimals` places show in full.
fn ticks(most: f64, decimals: usize) -> Vec<f64> {
    let steps = (-(decimals as i32)..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| most <= 5.0 * step).unwrap_or(most);
    (0..=((most / step).ceil() as u32).max(1)).map(|tick| f64::from(tick) * step).collect()
}
