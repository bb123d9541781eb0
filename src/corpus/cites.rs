//! What a held case says of each case that it cites, over all its documents.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{AuthorityId, DocumentId, Mentions};
use crate::cite::treatment::{Reading, Treatment};

/// The mentions of one case by another that have one label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cite {
    pub case: AuthorityId,
    pub treatment: Treatment,
    pub mentions: u32,
    /// Whether any document of the citing case says that the cited one is overruled.
    pub is_said_overruled: bool,
}

/// The same for one document.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Said {
    /// For each mention of a case: that case, its label, and whether it says that it is overruled.
    mentions: Vec<(AuthorityId, Treatment, bool)>,
    links: Vec<AuthorityId>,
}

impl Said {
    pub fn of(mentions: &Mentions, readings: &[Reading]) -> Self {
        let said = mentions.targets.iter().zip(readings).filter_map(|(target, reading)| {
            let is_fallen = reading.reported.unwrap_or(reading.treatment) == Treatment::Overruled;
            Some((target.case()?, reading.treatment, is_fallen))
        });
        Self { mentions: said.collect(), links: mentions.links.clone() }
    }
}

/// What the case `own` cites, by case and label. Each inner list of `texts` holds copies of one text.
pub(super) fn of_case(own: AuthorityId, texts: &[Vec<Said>]) -> Vec<Cite> {
    let mut counts: BTreeMap<(AuthorityId, Treatment), u32> = BTreeMap::new();
    for copies in texts {
        let labelled = |copy: usize| copies[copy].mentions.iter().map(|&(case, label, _)| (case, label));
        for (case, labels) in fullest_mentions(&Vec::from_iter(0..copies.len()), labelled) {
            labels.into_iter().for_each(|label| *counts.entry((case, label)).or_insert(0) += 1);
        }
    }
    // A publisher's link that the text does not repeat counts as one plain mention.
    for &case in texts.iter().flatten().flat_map(|said| &said.links) {
        if counts.range((case, Treatment::Cited)..).next().is_none_or(|((other, _), _)| *other != case) {
            counts.insert((case, Treatment::Cited), 1);
        }
    }
    let fallen: BTreeSet<AuthorityId> =
        texts.iter().flatten().flat_map(|said| &said.mentions).filter(|said| said.2).map(|said| said.0).collect();
    let cite =
        |((case, treatment), mentions)| Cite { case, treatment, mentions, is_said_overruled: fallen.contains(&case) };
    counts.into_iter().map(cite).filter(|cite| cite.case != own).collect()
}

/// A text's mentions by target. For each target, the copy of the text that mentions it most is used.
pub(crate) fn fullest_mentions<T: Ord, M, I: Iterator<Item = (T, M)>>(
    copies: &[DocumentId],
    mentions: impl Fn(DocumentId) -> I,
) -> BTreeMap<T, Vec<M>> {
    let mut most: BTreeMap<T, Vec<M>> = BTreeMap::new();
    for &copy in copies {
        let mut of_copy: BTreeMap<T, Vec<M>> = BTreeMap::new();
        mentions(copy).for_each(|(target, mention)| of_copy.entry(target).or_default().push(mention));
        of_copy.retain(|target, mentions| most.get(target).is_none_or(|known| known.len() < mentions.len()));
        most.extend(of_copy);
    }
    most
}
