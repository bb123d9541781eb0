//! `rank --every`: the rise and fall of each case.

use foldhash::HashSet;

use super::counted;
use super::input::Input;
use super::measure::Measure;
use super::rank::RankOptions;
use super::scores::scores;
use super::view::{NetworkKind, NetworkOptions, View};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::network::Node;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::write::{Chart, Panel, Series};

/// One node at one date.
struct Row {
    as_of: Date,
    node: Node,
    /// Each measure's score and percentile.
    values: Vec<(f64, f64)>,
}

/// A row per date and node. Each date's rows are what `--as-of` that date would give.
pub(super) fn series(input: &Input, options: &RankOptions, years: u16, progress: &dyn Progress) -> Result<Table> {
    Ok(table(&rows(input, options, years, progress)?, options.measures()))
}

/// The series as lines, with a panel for each measure: of the cases that were asked for, or else of the last leaders.
pub fn rank_chart(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Chart> {
    const LEADERS: usize = 7;
    let years = options.every.ok_or_else(|| Error::Usage("rank draws only a series; add --every 10".into()))?;
    let rows = rows(input, options, years, progress)?;
    let (end, count) = (rows[rows.len() - 1].as_of, if options.cases.is_empty() { LEADERS } else { usize::MAX });
    let drawn: Vec<&Node> = rows.iter().filter(|row| row.as_of == end).map(|row| &row.node).take(count).collect();
    let panel = |(place, measure): (usize, &Measure)| {
        let series = |node: &&Node| {
            let own = rows.iter().filter(|row| row.node.id == node.id);
            Series {
                label: node.label_with_year(),
                points: own.map(|row| (row.as_of.year(), row.values[place].0)).collect(),
            }
        };
        Panel { quantity: measure.name(), is_count: measure.is_count(), series: drawn.iter().map(series).collect() }
    };
    let mut caption = "Each year's scores use only what had been decided by its end.".to_owned();
    if options.cases.is_empty() {
        caption += &format!(" Shown: the leaders by {} in {}.", options.measures()[0].name(), end.year());
    }
    Ok(Chart { caption, panels: options.measures().iter().enumerate().map(panel).collect() })
}

fn rows(input: &Input, options: &RankOptions, years: u16, progress: &dyn Progress) -> Result<Vec<Row>> {
    let (measures, years) = (options.measures(), years.max(1));
    let latest = View::new(input, &options.network, &Quiet(progress))?;
    let wanted: HashSet<&str> = options
        .cases
        .iter()
        .map(|case| Ok(latest.network.node(latest.find(case)?).id.as_str()))
        .collect::<Result<_>>()?;
    // A name that fits one case today may have fitted another alone at some earlier date.
    let network = NetworkOptions {
        around: latest.centre.map(|centre| latest.network.node(centre).id.clone()),
        ..options.network.clone()
    };
    let mut rows = Vec::new();
    for as_of in dates(input, years, progress)? {
        let then = input.until(as_of, &Quiet(progress));
        let scored = then.and_then(|then| {
            let view = View::new(&then, &network, &Quiet(progress))?;
            Ok((scores(&view.network, measures, &options.measuring, progress)?, view.network.nodes))
        });
        match scored {
            Ok((scores, nodes)) => rows.extend(
                ranked_rows(as_of, nodes.into_vec(), &scores)
                    .filter(|row| wanted.is_empty() || wanted.contains(&*row.node.id)),
            ),
            // The case of --around is yet to come.
            Err(Error::Lookup { .. }) => {}
            Err(error @ Error::NoResult(_)) => {
                progress.note(&format!("No rows for {as_of}: {error}"));
            }
            Err(error) => return Err(error),
        }
    }
    if rows.is_empty() { Err(Error::NoResult("the series is empty at every date".into())) } else { Ok(rows) }
}

/// The ends of the years that are multiples of `years`, and last the end of the sources.
fn dates(input: &Input, years: u16, progress: &dyn Progress) -> Result<Vec<Date>> {
    // Parts have no dates, but their acts are among the documents.
    let kind = input.links.is_none().then_some(NetworkKind::Citations);
    let network = View::new(input, &NetworkOptions { kind, ..NetworkOptions::default() }, progress)?.network;
    let held = || network.nodes.iter().filter(|node| !node.is_only_cited);
    let dated = || held().filter_map(|node| node.date).map(Date::year);
    let (Some(first), Some(last)) = (dated().min(), dated().max()) else {
        return Err(Error::Usage("--every needs dates, and no case has one; give dates with --nodes".into()));
    };
    let undated = held().count() - dated().count();
    if undated > 0 {
        progress.note(&format!("Left out {} with no date.", counted(undated, network.subject.noun())));
    }
    let end = input.as_of.unwrap_or(Date::from_year(last));
    let steps = (first..end.year().min(last + 1)).filter(|&year| i32::from(year) % i32::from(years) == 0);
    Ok(steps.map(Date::from_year).chain([end]).collect())
}

fn ranked_rows(as_of: Date, nodes: Vec<Node>, scores: &[Vec<f64>]) -> impl Iterator<Item = Row> {
    let percentiles: Vec<Vec<f64>> = scores.iter().map(|scores| percentiles(scores)).collect();
    let values = |node: usize| {
        scores.iter().zip(&percentiles).map(|(scores, percentiles)| (scores[node], percentiles[node])).collect()
    };
    let mut rows: Vec<Row> =
        nodes.into_iter().enumerate().map(|(place, node)| Row { as_of, node, values: values(place) }).collect();
    rows.sort_by(|a, b| b.values[0].0.total_cmp(&a.values[0].0));
    rows.into_iter()
}

/// Each score's rank from the lowest, as a percentage of all. Equal scores share the mean of their ranks.
fn percentiles(scores: &[f64]) -> Vec<f64> {
    let mut sorted = scores.to_vec();
    sorted.sort_by(f64::total_cmp);
    let percentile = |score: &f64| {
        let (below, up_to) =
            (sorted.partition_point(|other| other < score), sorted.partition_point(|other| other <= score));
        50.0 * (below + 1 + up_to) as f64 / scores.len() as f64
    };
    scores.iter().map(percentile).collect()
}

fn table(rows: &[Row], measures: &[Measure]) -> Table {
    let mut table = Table::default()
        .with("id", Column::text(rows.iter().map(|row| &row.node.id)))
        .with("label", Column::text(rows.iter().map(|row| row.node.label())))
        .with("as_of", Column::Integer(rows.iter().map(|row| Some(row.as_of.year().into())).collect()));
    for (place, measure) in measures.iter().enumerate().filter(|(place, measure)| !measures[..*place].contains(measure))
    {
        let (scores, percentiles) = rows.iter().map(|row| row.values[place]).unzip();
        table = table
            .with(&measure.name(), measure.column(scores))
            .with(&format!("{}_percentile", measure.name()), Column::Float(percentiles));
    }
    table.with("year", Column::Integer(rows.iter().map(|row| Some(row.node.date?.year().into())).collect()))
}

/// Shows progress, but does not repeat at every date what has been said once.
pub(super) struct Quiet<'p>(pub &'p dyn Progress);

impl Progress for Quiet<'_> {
    fn start(&self, task: &str, steps: u64) {
        self.0.start(task, steps);
    }

    fn advance(&self, steps: u64) {
        self.0.advance(steps);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ties_share_the_mean_of_their_ranks() {
        assert_eq!(super::percentiles(&[7.0, 0.0, 0.0, 3.0]), [100.0, 37.5, 37.5, 75.0]);
    }
}
