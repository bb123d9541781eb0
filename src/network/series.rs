//! Measures as of every few years: the rise and fall of each case.

use foldhash::HashSet;

use crate::document::Date;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::metrics::Measure;
use crate::metrics::scores;
use crate::metrics::{MeasureOptions, Scores};
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::network::{Node, Subject};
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

/// The dates of a series, and which rows it has at each.
pub(crate) struct Steps<'a> {
    /// The years from one date to the next.
    pub every: u16,
    /// The years up to a date whose cases count as citing, if not all do.
    pub window: Option<u16>,
    /// The nodes that get rows, if not all do.
    pub cases: &'a [String],
    pub top: Option<usize>,
    /// Where PageRank's walk starts again.
    pub personalize: &'a [String],
}

/// A row per date and node. Each date's are what `as_of` would give.
pub(crate) fn series(
    input: &Input,
    network: &NetworkOptions,
    steps: &Steps<'_>,
    measures: &[Measure],
    measuring: &MeasureOptions,
    progress: &dyn Progress,
) -> Result<Vec<SeriesRow>> {
    let latest = View::new(input, network, &WithoutNotes(progress))?;
    let id = |name: &String| Ok(latest.network.node(latest.find(name)?).id.clone());
    let wanted: HashSet<String> = steps.cases.iter().map(id).collect::<Result<_>>()?;
    // A name that fits one case today may have fitted another alone at some earlier date.
    let is_of_terms = matches!(latest.network.subject, Subject::Terms(..));
    let fixed = |names: &[String]| if is_of_terms { Ok(names.to_vec()) } else { names.iter().map(id).collect() };
    let mut network = NetworkOptions { around: fixed(&network.around)?, ..network.clone() };
    let (personalize, since, mut rows) = (fixed(steps.personalize)?, network.citing_since, Vec::new());
    let has_labels = measures.iter().any(|measure| measure.is_across_layers());
    for as_of in dates(input, steps.every, progress)? {
        let first_year = |years: u16| as_of.year().saturating_sub_unsigned(years - 1);
        network.citing_since = steps.window.map(first_year).map(Date::from_year).max(since);
        let then = input.until(as_of, &WithoutNotes(progress));
        let scored = then.and_then(|then| {
            let view = View::labelled_if(has_labels, &then, &network, &WithoutNotes(progress))?;
            let measuring = view.personalized(measuring, &personalize)?;
            Ok((scores(&view.network, measures, &measuring, progress)?, view.network.nodes))
        });
        match scored {
            Ok((scores, nodes)) => rows.extend(
                ranked_rows(as_of, nodes, &scores)
                    .filter(|row| wanted.is_empty() || wanted.contains(&row.node.id))
                    .take(steps.top.unwrap_or(usize::MAX)),
            ),
            // A case that an option names had not been decided by this date.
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
    // Scores that are equal in theory may differ in their last digits.
    let scores =
        Vec::from_iter(scores.iter().map(|score| f64::from_bits(score.to_bits().saturating_add(1 << 17) >> 18 << 18)));
    let mut sorted = scores.clone();
    sorted.sort_by(f64::total_cmp);
    let percentile = |score: &f64| {
        let (below, up_to) =
            (sorted.partition_point(|other| other < score), sorted.partition_point(|other| other <= score));
        if score.is_nan() { f64::NAN } else { 50.0 * (below + 1 + up_to) as f64 / scores.len() as f64 }
    };
    scores.iter().map(percentile).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn ties_share_the_mean_of_their_ranks() {
        assert_eq!(super::percentiles(&[7.0, 0.0, 0.0, 3.0]), [100.0, 37.5, 37.5, 75.0]);
        assert_eq!(super::percentiles(&[0.1 + 0.2, 0.3]), [75.0, 75.0]);
    }
}
