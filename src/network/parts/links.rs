//! A user's links between parts, as layers of parts or of stems.

use std::collections::{BTreeMap, BTreeSet};

use super::index::{PartIndex, PartLevel};
use super::{CARD_SORT, CITES, DEFINES, PART_OF, SHARED_TERMS};
use crate::corpus::Corpus;
use crate::document::PartKind;
use crate::error::Result;
use crate::network::TermIndex;
use crate::progress::Progress;
use crate::read::PartLinks;
use crate::text::{Stemmed, TermRules};

/// The layer of links that have no label.
const UNLABELLED: &str = "link";

/// Each layer costs memory for every node, and a column with more distinct values is probably not one of labels.
const MAX_LABELS: usize = 200;

/// An act of the index, and one of its parts.
type End = (usize, usize);

/// The most names of groups that an edge keeps.
const NAMED_GROUPS: usize = 5;

/// What a card sort says of two cards.
#[derive(Default)]
pub(super) struct Together<'l> {
    pub people: usize,
    pub names: BTreeSet<&'l str>,
    /// Someone who has them in two groups counts once.
    last_person: Option<&'l str>,
}

impl PartLinks {
    /// The distinct links of each layer.
    pub(super) fn by_layer(&self, index: &PartIndex<'_>) -> Result<BTreeMap<String, BTreeSet<(End, End)>>> {
        let mut layers: BTreeMap<String, BTreeSet<_>> = BTreeMap::new();
        for row in &self.rows {
            let fault = |cause| self.source.error_at(row.line, cause);
            let ends = (find(index, &row.source).map_err(fault)?, find(index, &row.target).map_err(fault)?);
            let name = match row.label.as_deref() {
                Some(taken @ (CARD_SORT | CITES | SHARED_TERMS | DEFINES | PART_OF)) => format!("{UNLABELLED}-{taken}"),
                label => label.unwrap_or(UNLABELLED).to_owned(),
            };
            layers.entry(name).or_default().insert(ends);
            if layers.len() > MAX_LABELS {
                return Err(fault(format!("there are over {MAX_LABELS} labels, and each would be a layer")).into());
            }
        }
        Ok(layers)
    }

    /// For each two cards that anyone grouped: how many people did, and what they called the group. Cards that have
    /// the same `key` are one.
    pub(super) fn sorted_together<K: Copy + Ord>(
        &self,
        index: &PartIndex<'_>,
        key: impl Fn(End) -> K,
    ) -> Result<BTreeMap<(K, K), Together<'_>>> {
        let mut pairs: BTreeMap<(K, K), Together<'_>> = BTreeMap::new();
        for group in &self.groups {
            let card = |(line, id): &(usize, String)| {
                find(index, id).map(&key).map_err(|cause| self.source.error_at(*line, cause).into())
            };
            let cards = Vec::from_iter(group.cards.iter().map(card).collect::<Result<BTreeSet<K>>>()?);
            for (a, b) in (0..cards.len()).flat_map(|a| (a + 1..cards.len()).map(move |b| (a, b))) {
                let pair = pairs.entry((cards[a], cards[b])).or_default();
                pair.people += usize::from(pair.last_person.replace(&group.person) != Some(&group.person));
                pair.names.extend(Some(&*group.name).filter(|_| pair.names.len() < NAMED_GROUPS));
            }
        }
        Ok(pairs)
    }

    /// For each label, an index of its links, each as the stems that both of its ends hold.
    ///
    /// # Errors
    /// If a link names a part that does not exist.
    pub(crate) fn terms(
        &self,
        corpus: &Corpus,
        rules: &TermRules,
        progress: &dyn Progress,
    ) -> Result<Vec<(String, TermIndex)>> {
        let index = PartIndex::new(corpus, PartLevel::Article)?;
        let mut layers = self.by_layer(&index)?;
        if !self.groups.is_empty() {
            layers.insert(CARD_SORT.into(), self.sorted_together(&index, |end| end)?.into_keys().collect());
        }
        let ends = Vec::from_iter(layers.values().flatten().flat_map(|&(a, b)| [a, b]).collect::<BTreeSet<End>>());
        let prose = |text: usize| Ok(vec![corpus.part_prose(index.acts[ends[text].0].document, ends[text].1)?]);
        let texts = Stemmed::by_rules(rules, ends.len(), prose, progress)?;
        let text = |end: &End| ends.partition_point(|other| other < end);
        let of_layer = |(name, links): (String, BTreeSet<(End, End)>)| {
            (name, TermIndex::of_pairs(&texts, links.iter().map(|(a, b)| (text(a), text(b))), "link"))
        };
        Ok(layers.into_iter().map(of_layer).collect())
    }
}

fn find(index: &PartIndex<'_>, written: &str) -> std::result::Result<End, String> {
    let (act, id) = match written.rsplit_once('#') {
        Some((document, id)) => {
            let act = index.acts.binary_search_by(|act| act.id.cmp(document));
            (act.map_err(|_| format!("{written} does not exist: no act has the id \"{document}\""))?, id)
        }
        None if index.acts.len() == 1 => (0, written),
        None => {
            let example = index.acts.first().map_or("document", |act| act.id);
            return Err(format!("the sources hold several acts, so say whose {written} is, as in {example}#{written}"));
        }
    };
    let named = &index.acts[act];
    named.finder.find(id).map(|part| (act, part)).ok_or_else(|| {
        let has_recitals = named.parts.iter().any(|part| part.kind == PartKind::Recital);
        let reason = if id.starts_with('R') && !has_recitals { ", which has no recitals" } else { "" };
        format!("the part {id} does not exist in {}{reason}", named.id)
    })
}
