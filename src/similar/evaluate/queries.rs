//! Matches a user's relevance judgements to the queries and the cases, and says what does not match.

use foldhash::HashMap;
use std::collections::{BTreeMap, BTreeSet};

use super::can_be_found;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::View;
use crate::progress::Progress;
use crate::read::Relevance;
use crate::read::Source;
use crate::similar::Collection;

/// The most faults of one kind that are named.
const MAX_NAMED: usize = 10;

/// A query, and what it should find.
pub(super) struct Judged<'j> {
    pub query: NodeId,
    pub relevant: BTreeSet<NodeId>,
    /// The relevant cases that no search can return.
    out_of_reach: BTreeSet<&'j str>,
    first: &'j Relevance,
}

impl Judged<'_> {
    pub fn relevant_count(&self) -> usize {
        self.relevant.len() + self.out_of_reach.len()
    }
}

/// The queries that have a relevant case, in order. They are the collection's drafts if it has any, or else nodes.
pub(super) fn judged<'j>(
    view: &View<'_>,
    collection: &Collection<'_>,
    source: &Source,
    judgements: &'j [Relevance],
    progress: &dyn Progress,
) -> Result<Vec<Judged<'j>>> {
    let draft_ids =
        || collection.drafts().iter().map(|draft| &*draft.entry.metadata.id).zip(collection.known() as NodeId..);
    let drafts: HashMap<&str, NodeId> = draft_ids().collect();
    // A name is looked up once, since one that fits nothing is compared with every case.
    let mut nodes: HashMap<&str, std::result::Result<NodeId, String>> =
        view.network.nodes.iter().map(|node| &*node.id).zip((0..).map(Ok)).collect();
    let mut find =
        |name: &'j str| nodes.entry(name).or_insert_with(|| view.find(name).map_err(|error| error.to_string())).clone();
    let at = |row: &Relevance, cause: String| source.error_at(row.line, cause).to_string();

    let (mut queries, mut absent) = (BTreeMap::new(), BTreeSet::new());
    let (mut not_given, mut missed) = (Vec::new(), Vec::new());
    for row in judgements {
        let query = if drafts.is_empty() {
            find(&row.query).map_err(|cause| source.error_at(row.line, cause))?
        } else if let Some(&draft) = drafts.get(&*row.query) {
            draft
        } else {
            if absent.insert(&row.query) {
                not_given.push(at(row, format!("the query \"{}\" is not in `query`, and is left out", row.query)));
            }
            continue;
        };
        let new = || Judged { query, relevant: BTreeSet::new(), out_of_reach: BTreeSet::new(), first: row };
        let judged = queries.entry(query).or_insert_with(new);
        if !row.is_relevant {
            continue;
        }
        let problem = match find(&row.case) {
            Ok(node) if node == query => "is the query itself",
            Ok(node) if can_be_found(view, node) => {
                judged.relevant.insert(node);
                continue;
            }
            Ok(_) => "is cited but not held by the sources",
            Err(_) => "names no one case of the sources",
        };
        if judged.out_of_reach.insert(&row.case) {
            missed.push(at(row, format!("\"{}\" {problem}, and counts as missed", row.case)));
        }
    }

    let unjudged = draft_ids().filter(|(_, draft)| !queries.contains_key(draft));
    let unjudged: Vec<String> =
        unjudged.map(|(id, _)| format!("The query \"{id}\" has no judgements, and is left out.")).collect();
    let (kept, empty): (Vec<_>, Vec<_>) = queries.into_values().partition(|judged| judged.relevant_count() > 0);
    let no_answer = |row: &Relevance| format!("the query \"{}\" has no relevant case, and is left out", row.query);
    let empty: Vec<String> = empty.iter().map(|judged| at(judged.first, no_answer(judged.first))).collect();
    [not_given, unjudged, empty, missed].iter().for_each(|faults| name(faults, progress));
    if kept.iter().all(|judged| judged.relevant.is_empty()) {
        return Err(Error::NoResult(format!("{source}: no query has a relevant case among the sources")));
    }
    Ok(kept)
}

fn name(faults: &[String], progress: &dyn Progress) {
    faults.iter().take(MAX_NAMED).for_each(|fault| progress.note(fault));
    if faults.len() > MAX_NAMED {
        progress.note(&format!("And {} more of that kind.", faults.len() - MAX_NAMED));
    }
}
