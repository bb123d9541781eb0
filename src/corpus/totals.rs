//! A corpus in figures. Each is a sum over documents or cases, so a corpus file keeps it as they come and go.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Authority, AuthorityId, Entry, Mentions, Target};
use crate::cite::treatment::Treatment;
use crate::cite::{Kind, Mention};
use crate::document::{Jurisdiction, Metadata, PartKind};
use crate::text::Language;
use crate::util::words::counted;

/// What is counted.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Count {
    Documents,
    Acts,
    /// Documents for which a publisher lists what they cite.
    WithLinks,
    Language(Language),
    Jurisdiction(Jurisdiction),
    Held,
    Undated,
    WithoutCitation,
    OnlyCited,
    Court(String),
    /// Mentions that lead to another case which is held.
    Resolved,
    ByName,
    NotHeld,
    Ambiguous,
    Unresolved,
    Own,
    Statutes,
    UnknownActs,
    /// Mentions of neither a case nor a statute.
    Other,
    /// Pairs of a citing and a cited case.
    Edges,
    Layer(Treatment),
}

/// Only what is not 0 is listed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals(BTreeMap<Count, i64>);

impl Totals {
    pub fn get(&self, count: &Count) -> usize {
        self.0.get(count).map_or(0, |&sum| sum as usize)
    }

    pub fn held(&self) -> usize {
        self.get(&Count::Held)
    }

    pub fn counts(&self) -> impl Iterator<Item = (&Count, usize)> {
        self.0.iter().map(|(count, &sum)| (count, sum as usize))
    }

    pub(super) fn add(&mut self, count: Count, amount: i64) {
        match self.0.remove(&count).unwrap_or(0) + amount {
            0 => {}
            sum => _ = self.0.insert(count, sum),
        }
    }

    /// Adds another's, or with a `sign` of -1 takes them away.
    pub(super) fn add_all(&mut self, other: &Self, sign: i64) {
        other.0.iter().for_each(|(count, amount)| self.add(count.clone(), sign * amount));
    }

    pub(super) fn add_entry(&mut self, entry: &Entry, sign: i64) {
        self.add(Count::Documents, sign);
        self.add(Count::Acts, sign * i64::from(entry.is_act()));
        self.add(Count::WithLinks, sign * i64::from(!entry.metadata.links.is_empty()));
        self.add(Count::Language(entry.language), sign);
        self.add(Count::Jurisdiction(entry.header.jurisdiction), sign);
    }

    pub(super) fn add_case(&mut self, case: &Authority, sign: i64) {
        if !case.is_held() {
            return self.add(Count::OnlyCited, sign);
        }
        self.add(Count::Held, sign);
        self.add(Count::Undated, sign * i64::from(case.date.is_none()));
        self.add(Count::WithoutCitation, sign * i64::from(case.citations.is_empty()));
        case.court.iter().for_each(|court| self.add(Count::Court(court.clone()), sign));
    }

    /// The mentions of a document of the case `own`, by what became of them. `kind_of` says of the case that a mention
    /// leads to whether it is held, and whether it is held without a citation.
    pub(super) fn of_mentions(own: AuthorityId, mentions: &Mentions, kind_of: impl Fn(usize) -> (bool, bool)) -> Self {
        let mut totals = Self::default();
        for (place, (mention, target)) in mentions.list.iter().zip(&mentions.targets).enumerate() {
            let count = match (*target, mention.kind) {
                (Target::Case(case), _) if case == own => Count::Own,
                (Target::Case(_), _) => {
                    let (is_held, is_uncited) = kind_of(place);
                    totals.add(Count::ByName, (is_uncited || is_name_alone(mention.source(&mentions.list))).into());
                    if is_held { Count::Resolved } else { Count::NotHeld }
                }
                (Target::Ambiguous, _) => Count::Ambiguous,
                (Target::Unknown, Kind::Case) => Count::Unresolved,
                (Target::Unknown, Kind::Statute) => continue,
                (Target::Unknown, Kind::Other) => Count::Other,
            };
            *totals.0.entry(count).or_default() += 1;
        }
        totals
    }

    /// The commonest first.
    pub fn languages(&self) -> Vec<Language> {
        let all = self
            .counts()
            .filter_map(|(count, sum)| if let Count::Language(it) = count { Some((*it, sum)) } else { None });
        let mut languages: Vec<_> = all.collect();
        languages.sort_by_key(|&(_, count)| Reverse(count));
        languages.into_iter().map(|counted| counted.0).collect()
    }

    pub fn jurisdictions(&self) -> impl Iterator<Item = (Jurisdiction, usize)> {
        self.counts()
            .filter_map(|(count, sum)| if let Count::Jurisdiction(it) = count { Some((*it, sum)) } else { None })
    }

    /// The documents, cases and mentions, each count under its name.
    pub fn rows(&self) -> Vec<(&'static str, usize)> {
        let rows = [
            ("documents", Count::Documents),
            ("cases held", Count::Held),
            ("cases held, undated", Count::Undated),
            ("cases held, without a citation", Count::WithoutCitation),
            ("cases cited, not held", Count::OnlyCited),
            ("mentions resolved", Count::Resolved),
            ("mentions resolved, by name alone", Count::ByName),
            ("mentions not held", Count::NotHeld),
            ("mentions ambiguous", Count::Ambiguous),
            ("mentions unresolved", Count::Unresolved),
            ("mentions of the citing case", Count::Own),
            ("mentions of statutes", Count::Statutes),
            ("mentions of statutes, act unknown", Count::UnknownActs),
            ("mentions of other sources", Count::Other),
        ];
        rows.map(|(name, count)| (name, self.get(&count))).to_vec()
    }
}

pub(super) fn is_name_alone(source: &Mention) -> bool {
    source.citations.is_empty() && source.within.is_none()
}

/// An act's name, date and language as far as they are known, and how many parts of each kind it has.
pub(crate) fn act_summary(Metadata { id, name, date, language, parts, .. }: &Metadata) -> Option<String> {
    let mut kinds: Vec<PartKind> = parts.iter().map(|part| part.kind).collect();
    kinds.sort_unstable();
    let counts = kinds.chunk_by(|a, b| a == b).map(|same| match same {
        [PartKind::Annex, _, ..] => format!("{} annexes", same.len()),
        _ => counted(same.len(), same[0].as_str()),
    });
    let known = [name.clone(), date.map(|date| date.to_string()), language.clone()].into_iter().flatten();
    (!parts.is_empty()).then(|| format!("{id}: {}", known.chain(counts).collect::<Vec<_>>().join(", ")))
}
