//! Measures as of every few years: the rise and fall of each case.

use foldhash::HashSet;

use crate::document::Date;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::metrics::Measure;
use crate::metrics::scores;
use crate::metrics::{MeasureOptions, Scores};
use crate::network::Node;
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::progress::WithoutNotes;
use crate::util::words::counted;

/// One node at one date.
pub(crate) struct SeriesRow {
    pub as_of: Date,
    pub node: Node,
    /// Each measure's score and percentile.
    pub values: Vec<(f64, f64)>,
}

/// A row per date and node, or per date and one of `cases` if any are named. Each date's are what `as_of` would give.
pub(crate) fn series(
    input: &Input,
    network: &NetworkOptions,
    years: u16,
    cases: &[String],
    measures: &[Measure],
    measuring: &MeasureOptions,
    progress: &dyn Progress,
) -> Result<Vec<SeriesRow>> {
    let latest = View::new(input, network, &WithoutNotes(progress))?;
    let wanted: HashSet<&str> =
        cases.iter().map(|case| Ok(latest.network.node(latest.find(case)?).id.as_str())).collect::<Result<_>>()?;
    // A name that fits one case today may have fitted another alone at some earlier date.
    let network = NetworkOptions {
        around: latest.centre.map(|centre| latest.network.node(centre).id.clone()),
        ..network.clone()
    };
    let mut rows = Vec::new();
    for as_of in dates(input, years, progress)? {
        let then = input.until(as_of, &WithoutNotes(progress));
        let scored = then.and_then(|then| {
            let view = View::new(&then, &network, &WithoutNotes(progress))?;
            Ok((scores(&view.network, measures, measuring, progress)?, view.network.nodes))
        });
        match scored {
            Ok((scores, nodes)) => rows.extend(
                ranked_rows(as_of, nodes, &scores).filter(|row| wanted.is_empty() || wanted.contains(&*row.node.id)),
            ),
            // The case named by `around` had not been decided by this date.
            Err(Error::Lookup { .. }) => {}
            Err(error @ (Error::NoResult(_) | Error::NoTerms { .. })) => {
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
        return Err(Error::option("every", "needs dates, and no case has one; give dates with `nodes`"));
    };
    let undated = held().count() - dated().count();
    if undated > 0 {
        progress.note(&format!("Left out {} with no date.", counted(undated, network.subject.noun())));
    }
    let end = input.as_of.unwrap_or(Date::from_year(last));
    let steps = (first..end.year().min(last + 1)).filter(|&year| i32::from(year) % i32::from(years) == 0);
    Ok(steps.map(Date::from_year).chain([end]).collect())
}

fn ranked_rows(as_of: Date, nodes: Vec<Node>, scores: &Scores) -> impl Iterator<Item = SeriesRow> {
    let percentiles: Vec<Vec<f64>> = scores.iter().map(|(_, scores)| percentiles(scores)).collect();
    let values = |node: usize| {
        scores.iter().zip(&percentiles).map(|((_, scores), percentiles)| (scores[node], percentiles[node])).collect()
    };
    let mut rows: Vec<SeriesRow> =
        nodes.into_iter().enumerate().map(|(place, node)| SeriesRow { as_of, node, values: values(place) }).collect();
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

#[cfg(test)]
mod tests {
    #[test]
    fn ties_share_the_mean_of_their_ranks() {
        assert_eq!(super::percentiles(&[7.0, 0.0, 0.0, 3.0]), [100.0, 37.5, 37.5, 75.0]);
    }
}
