//! What the colour of a node stands for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sizes::{self, rounded};
use crate::error::Result;
use crate::graph::NodeId;
use crate::metrics::{Leiden, Measure};
use crate::network::communities::leaders_first;
use crate::network::{Subject, View};
use crate::progress::Progress;
use crate::read::natural_order;
use crate::table::{Column, Value};
use crate::util::options::named;
use crate::util::words::counted;
use crate::write::{ColourKey, GROUP_COLOURS, ORDERED_COLOURS, Picture, UNGROUPED, UNKNOWN};

/// Whole numbers with no more values than this are codes, and have no order.
const MOST_CODES: usize = 20;

/// The colour of each node that is drawn, and their key.
pub(super) type Colouring = (Vec<&'static str>, ColourKey);

/// Colours the `kept` nodes by a column, a measure or `community`.
pub(super) fn by(
    name: &str,
    view: &View<'_>,
    kept: &[NodeId],
    seed: u64,
    progress: &dyn Progress,
) -> Result<Colouring> {
    if name == "community" && view.attributes().given(name)?.is_none() {
        return Ok(by_category(name, &communities(view, kept, seed, progress)?));
    }
    let name = if name.eq_ignore_ascii_case("date") { "year" } else { name };
    let column = sizes::column(view, "color_by", name, seed, progress)?;
    let cells = || kept.iter().map(|&node| column.get(node as usize));
    let texts = Vec::from_iter(cells().map(|cell| cell.to_string()));
    let is_amount = named::<Measure>(name).is_some() || ["year", "cited_by"].contains(&&*name.to_lowercase());
    let are_many = || std::collections::BTreeSet::from_iter(&texts).len() > MOST_CODES;
    Ok(match column {
        Column::Float(_) => by_range(name, &Vec::from_iter(cells().map(Value::as_number))),
        Column::Count(_) | Column::Integer(_) if is_amount || are_many() => {
            by_range(name, &Vec::from_iter(cells().map(Value::as_number)))
        }
        _ => by_category(name, &texts),
    })
}

/// The number and the name of each one's community in the whole network, as `communities` gives them.
fn communities(view: &View<'_>, kept: &[NodeId], seed: u64, progress: &dyn Progress) -> Result<Vec<String>> {
    let (network, graph) = (&view.network, view.network.graph());
    let found = Leiden { seed, ..Leiden::default() }.communities(&[&graph], progress);
    let terms = view.terms_of_groups(network, &found.membership, found.sizes.len(), progress)?.unwrap_or_default();
    let order = leaders_first(&graph, &found.membership);
    let name = |&node: &NodeId| {
        let community = found.membership[node as usize];
        let leader = order[order.partition_point(|&other| found.membership[other as usize] < community)];
        let words = terms.get(community as usize).filter(|terms| !terms.is_empty());
        let words = words.map(|terms| Vec::from_iter(terms.split("; ").take(3)).join(", "));
        format!("{}: {}", community + 1, words.as_deref().unwrap_or(network.node(leader).label()))
    };
    Ok(kept.iter().map(name).collect())
}

/// The commonest values get colours. An empty text is a missing value.
fn by_category(title: &str, values: &[String]) -> Colouring {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    values.iter().filter(|value| !value.is_empty()).for_each(|value| *counts.entry(value).or_default() += 1);
    let mut shown = Vec::from_iter(counts.keys().copied());
    shown.sort_by_key(|value| Reverse(counts[value]));
    let others = shown.split_off(shown.len().min(GROUP_COLOURS.len())).len();
    let colours: BTreeMap<&str, &str> = shown.iter().copied().zip(GROUP_COLOURS).collect();
    shown.sort_by(|a, b| natural_order(a.split(':').next().unwrap_or(a), b.split(':').next().unwrap_or(b)));
    let mut entries = Vec::from_iter(shown.into_iter().map(|value| (colours[value], value.to_owned())));
    entries.extend((others > 0).then(|| (UNGROUPED, counted(others, "other"))));
    entries.extend(values.iter().any(String::is_empty).then(|| (UNKNOWN, "not known".into())));
    let colour = |value: &String| if value.is_empty() { UNKNOWN } else { colours.get(&**value).unwrap_or(&UNGROUPED) };
    (values.iter().map(colour).collect(), ColourKey { title: title.into(), entries })
}

/// Ranges that hold about equally many nodes, from light to dark.
fn by_range(title: &str, values: &[f64]) -> Colouring {
    let mut sorted = Vec::from_iter(values.iter().copied().filter(|value| !value.is_nan()));
    sorted.sort_by(f64::total_cmp);
    let range = |value: f64| sorted.partition_point(|&other| other < value) * ORDERED_COLOURS.len() / sorted.len();
    let entry = |same: &[f64]| {
        let (least, most) = (rounded(same[0]), rounded(same[same.len() - 1]));
        (ORDERED_COLOURS[range(same[0])], if least == most { least } else { format!("{least} to {most}") })
    };
    let mut entries = Vec::from_iter(sorted.chunk_by(|&a, &b| range(a) == range(b)).map(entry));
    entries.extend((sorted.len() < values.len()).then(|| (UNKNOWN, "not known".into())));
    let colour = |&value: &f64| if value.is_nan() { UNKNOWN } else { ORDERED_COLOURS[range(value)] };
    (values.iter().map(colour).collect(), ColourKey { title: title.into(), entries })
}

/// Colours the groups that the layout keeps together, if there are several, and names each by its largest nodes.
pub(super) fn by_group(picture: &Picture, subject: Subject) -> Option<Colouring> {
    const SMALLEST: usize = 3;
    let mut largest = Vec::from_iter(&picture.nodes);
    largest.sort_by(|a, b| b.size.total_cmp(&a.size));
    let naming = if matches!(subject, Subject::Terms(..)) { 3 } else { 1 };
    let entry = |(group, colour): (u32, &'static str)| {
        let members = Vec::from_iter(largest.iter().filter(|node| node.group == group).map(|node| &*node.label));
        (members.len() >= SMALLEST).then(|| (colour, members[..naming].join(", ")))
    };
    let entries = Vec::from_iter((0..).zip(GROUP_COLOURS).map_while(entry));
    let colours = picture.nodes.iter().map(|node| entries.get(node.group as usize).map_or(UNGROUPED, |entry| entry.0));
    let (colours, title) = (colours.collect(), "groups among those drawn".into());
    (entries.len() > 1).then_some((colours, ColourKey { title, entries }))
}
