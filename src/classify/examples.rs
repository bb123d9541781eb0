//! The user's labels, matched to the cases and checked.

use std::collections::{BTreeMap, BTreeSet};

use super::TrainOptions;
use super::cases::Cases;
use super::class_weights::ClassWeights;
use crate::error::Result;
use crate::learn::Labels;
use crate::network::Subject;
use crate::progress::Progress;
use crate::read::{Classed, Source};
use crate::text::first_few;

/// A model holds a weight for every class and feature.
const MAX_CLASSES: usize = 1000;

/// The cases that have a class.
pub(super) struct Examples {
    /// The names of the classes, in order.
    pub classes: Vec<String>,
    /// The row of each example, in order.
    pub rows: Vec<usize>,
    pub labels: Labels,
    pub weights: ClassWeights,
    pub groups: Vec<String>,
}

impl Examples {
    pub fn read(source: &Source, cases: &Cases<'_>, options: &TrainOptions, progress: &dyn Progress) -> Result<Self> {
        let lines = cases.names().classed(source, options.class.as_deref(), options.group.as_deref(), progress)?;
        let mut found: BTreeMap<usize, (BTreeSet<&String>, &Classed)> = BTreeMap::new();
        for (row, line) in &lines {
            if options.group.is_some() && line.group.is_empty() {
                return Err(source.error_at(line.line, format!("\"{}\" has no group", line.id)).into());
            }
            found.entry(*row).or_insert((BTreeSet::new(), line)).0.extend(&line.classes);
        }
        if found.is_empty() && !cases.has_text() && cases.network.subject != Subject::Listed {
            return Err(source.error("none of its ids is a node of this `network`").into());
        }
        let classes = Vec::from_iter(found.values().flat_map(|example| &example.0).copied().collect::<BTreeSet<_>>());
        check_count(&classes).map_err(|cause| source.error(cause))?;
        if let Some((_, line)) = found.values().find(|example| example.0.len() > 1) {
            progress.note(&format!("\"{}\" has several classes, so any case may be given several.", line.id));
        }
        let number = |name: &&String| classes.partition_point(|class| class < name) as u32;
        let names = Vec::from_iter(classes.iter().copied().cloned());
        Ok(Self {
            weights: ClassWeights::parse(&options.class_weights, &names)?,
            labels: Labels::new(
                found.values().map(|case| case.0.iter().map(number).collect()).collect(),
                classes.len(),
            ),
            rows: found.keys().copied().collect(),
            groups: found.values().map(|example| example.1.group.clone()).collect(),
            classes: names,
        })
    }

    /// The rows of some examples.
    pub fn rows_of(&self, examples: &[usize]) -> Vec<usize> {
        examples.iter().map(|&example| self.rows[example]).collect()
    }
}

fn check_count(classes: &[&String]) -> std::result::Result<(), String> {
    match classes {
        [] => Err("no row gives a class to any of the cases".into()),
        [only] => Err(format!("there is only one class, \"{only}\"; a classifier needs two or more")),
        _ if classes.len() > MAX_CLASSES => {
            Err(format!("it has {} classes, and the limit is {MAX_CLASSES}; `class` names the column", classes.len()))
        }
        _ => Ok(()),
    }
}

/// The first few of a list, for a message.
pub(super) fn some_of(items: impl ExactSizeIterator<Item = String>) -> String {
    first_few(items, 5, ", ")
}
