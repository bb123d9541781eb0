//! A series of ranks as a table, or as a chart.

use super::RankOptions;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::metrics::Measure;
use crate::network::Node;
use crate::network::series::{SeriesRow, Steps, series};
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::write::{Chart, Panel, Series};

pub(super) fn rows(
    input: &Input,
    options: &RankOptions,
    years: u16,
    progress: &dyn Progress,
) -> Result<Vec<SeriesRow>> {
    let RankOptions { window, top, ref cases, ref personalize, .. } = *options;
    series(
        input,
        &options.network,
        &Steps { every: years, window, cases, top, personalize },
        &options.measures(),
        &options.measuring,
        progress,
    )
}

pub(super) fn table(rows: &[SeriesRow], measures: &[Measure]) -> Table {
    let mut table = Table::default()
        .with("id", Column::text(rows.iter().map(|row| &row.node.id)))
        .with("label", Column::text(rows.iter().map(|row| row.node.label())))
        .with("as_of", Column::Integer(rows.iter().map(|row| Some(row.as_of.year().into())).collect()));
    for (place, measure) in measures.iter().enumerate() {
        let (scores, percentiles) = rows.iter().map(|row| row.values[place]).unzip();
        table = table
            .with(&measure.name(), measure.column(scores))
            .with(&format!("{}_percentile", measure.name()), Column::Float(percentiles));
    }
    table.with("year", Column::Integer(rows.iter().map(|row| Some(row.node.date?.year().into())).collect()))
}

/// The series as lines, with a panel for each measure: of the cases that were asked for, or else of the last leaders.
pub fn rank_chart(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Chart> {
    const LEADERS: usize = 7;
    let years = options.every.ok_or_else(|| Error::Usage("rank draws only a series; add `every=10`".into()))?;
    options.check()?;
    let rows = rows(input, &RankOptions { top: None, ..options.clone() }, years, progress)?;
    let (end, count) = (
        rows[rows.len() - 1].as_of,
        if options.cases.is_empty() { options.top.unwrap_or(LEADERS) } else { usize::MAX },
    );
    let drawn: Vec<&Node> = rows.iter().filter(|row| row.as_of == end).map(|row| &row.node).take(count).collect();
    let panel = |(place, measure): (usize, &Measure)| {
        let series = |node: &&Node| {
            let rows = rows.iter().filter(|row| row.node.id == node.id);
            Series {
                label: node.label_with_year(),
                points: rows.map(|row| (row.as_of.year(), row.values[place].0)).collect(),
            }
        };
        Panel { quantity: measure.name(), is_count: measure.is_count(), series: drawn.iter().map(series).collect() }
    };
    let mut caption = "Each year's scores use only what had been decided by its end.".to_owned();
    caption.extend(
        options.window.map(|years| format!(" Only what cases said in the {years} years up to then is counted.")),
    );
    if options.cases.is_empty() {
        caption += &format!(" Shown: the leaders by {} in {}.", options.measures()[0].name(), end.year());
    }
    Ok(Chart { caption, panels: options.measures().iter().enumerate().map(panel).collect() })
}
