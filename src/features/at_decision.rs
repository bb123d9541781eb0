//! Features at the time of decision: each case gets the row that `as_of` its own year would give it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::FeatureOptions;
use super::nodes::{self, Feature};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::Subject;
use crate::network::View;
use crate::progress::{Progress, Step};
use crate::similar::Collection;
use crate::util::words::counted;

/// The nodes that were read and have a date, and their features.
pub(super) fn measured(
    latest: &View<'_>,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<(Vec<NodeId>, Vec<Feature>)> {
    let all = &latest.network.nodes;
    let mut years: BTreeMap<i16, Vec<usize>> = BTreeMap::new();
    for (node, case) in all.iter().enumerate().filter(|(_, case)| !case.is_only_cited) {
        case.date.iter().for_each(|date| years.entry(date.year()).or_default().push(node));
    }
    if matches!(latest.network.subject, Subject::Terms(..)) {
        return Err(Error::option("at_decision", "needs a network of cases: a term has no date"));
    }
    if years.is_empty() {
        return Err(Error::option("at_decision", "needs dates, and no case has one; give dates with `nodes`"));
    }
    progress.start("Measuring each year", years.len() as u64);
    let (mut features, mut is_described) = (Vec::<Feature>::new(), vec![false; all.len()]);
    // The last year has the most layers, so it sets the order of the columns.
    for (&year, decided) in years.iter().rev() {
        let end = latest.input.as_of.filter(|date| date.year() == year).unwrap_or(Date::from_year(year));
        let input = latest.input.until(end, &Step(progress))?;
        let then = View::new(&input, &latest.options, &Step(progress))?.in_order_of_id();
        let cases = Collection::new(&then.network, input.corpus()?, &[]);
        let measured =
            nodes::measured(&then.network, &cases, None, options, &Step(progress)).map_err(|error| match error {
                Error::NoResult(problem) => Error::NoResult(format!("as of {end}, {problem}")),
                error => error,
            })?;
        let places: HashMap<&str, usize> = then.network.nodes.iter().map(|node| node.id.as_str()).zip(0..).collect();
        let found: Vec<_> = decided.iter().filter_map(|&node| Some((node, *places.get(&*all[node].id)?))).collect();
        for Feature { name, values, is_count } in measured {
            let column = features.iter().position(|feature| feature.name == name).unwrap_or_else(|| {
                features.push(Feature { name, values: vec![0.0; all.len()], is_count });
                features.len() - 1
            });
            found.iter().for_each(|&(node, place)| features[column].values[node] = values[place]);
        }
        found.iter().for_each(|&(node, _)| is_described[node] = true);
        progress.advance(1);
    }
    let rows: Vec<NodeId> = (0..all.len() as NodeId).filter(|&node| is_described[node as usize]).collect();
    if rows.len() < all.len() {
        let others = counted(all.len() - rows.len(), latest.network.subject.noun());
        progress.note(&format!("No row for {others}: undated, or only cited."));
    }
    for feature in &mut features {
        feature.values = rows.iter().map(|&node| feature.values[node as usize]).collect();
    }
    Ok((rows, features))
}
