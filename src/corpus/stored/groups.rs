//! The second step of a round: the groups that its documents touch are resolved again.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::records::{Group, Outline, UsedWording};
use super::settle::Round;
use super::{changes, numbers_under, tables};
use crate::corpus::keys::{self, Key};
use crate::corpus::leads::Lead;
use crate::corpus::wordings::{Wording, fingerprint};
use crate::corpus::{Authority, AuthorityId, DocumentId, Entry, cases};
use crate::error::Result;
use crate::index::Segment;
use crate::read::natural_order;
use crate::store::{Digest, IndexKind, Record};
use crate::text::clean;

/// The case of each wording that was resolved again, by its fingerprint.
pub(super) type WordingLeads = HashMap<Digest, Option<Lead>>;

/// The documents and wordings of the groups that are touched, old and new.
struct Members {
    /// In order of id.
    entries: Vec<Entry>,
    /// The number of each of those, and its row in `documents`.
    documents: Vec<u32>,
    rows: Vec<i64>,
    wordings: Vec<UsedWording>,
    /// The group that each document, and then each wording, was in.
    groups: Vec<Option<u32>>,
    old_groups: Vec<u32>,
    old_cases: HashMap<AuthorityId, Authority>,
}

pub(super) fn resolve(round: &mut Round<'_>) -> Result<WordingLeads> {
    round.progress.start("Resolving citations", 1);
    let (writer, mut members) = (round.writer, Members::gather(round)?);
    let Members { entries, documents, rows, wordings, old_cases, .. } = &mut members;
    let old_case: HashMap<u32, AuthorityId> = old_cases
        .iter()
        .flat_map(|(&number, case)| case.texts.iter().flatten().map(move |&it| (it as u32, number)))
        .collect();
    let position: HashMap<u32, DocumentId> = documents.iter().copied().zip(0..).collect();
    let known_copies = |of_case: &[DocumentId]| {
        let texts = &old_cases[old_case.get(&documents[of_case[0]])?].texts;
        let kept =
            |it: &DocumentId| position.get(&(*it as u32)).copied().filter(|it| of_case.binary_search(it).is_ok());
        let texts: Vec<Vec<DocumentId>> =
            texts.iter().map(|copies| copies.iter().map(kept).collect()).collect::<Option<_>>()?;
        (texts.iter().map(Vec::len).sum::<usize>() == of_case.len()).then_some(texts)
    };
    let held = cases::group(entries, |digest| Ok(clean(writer.text(digest)?.0).into()), known_copies)?;
    let counted: Vec<Wording<'_>> = wordings.iter().map(UsedWording::counted).collect();
    let (mut cases, of_wording) = crate::corpus::resolve::resolve(entries, &held, &counted);
    drop((counted, held));

    // A case keeps the number that its documents had, or else most of its mentions, so that few documents change.
    let of_documents =
        entries.iter().zip(&*documents).filter_map(|(entry, it)| Some((usize::MAX, entry.case, *old_case.get(it)?)));
    let of_mentions =
        wordings.iter().zip(&of_wording).filter_map(|(it, case)| Some((it.uses.len(), (*case)?, it.lead?.case)));
    let numbers = numbered(cases.len(), of_documents.chain(of_mentions).collect(), &mut round.ledger.next_case);
    for ((entry, &document), &row) in entries.iter().zip(&*documents).zip(&*rows) {
        let (old, case) = (old_case.get(&document), numbers[entry.case as usize]);
        if old != Some(&case) {
            match old {
                Some(_) => tables::set_case(writer, row, case)?,
                None => tables::put_document(writer, row, &entry.metadata.id, case)?,
            }
            round.stale_documents.insert(document);
            round.woken.push(Key::id(&entry.metadata.id));
        }
    }
    for (wording, case) in wordings.iter_mut().zip(&of_wording) {
        let lead = case.map(|case| Lead::to(numbers[case as usize], &cases[case as usize]));
        if std::mem::replace(&mut wording.lead, lead) != lead {
            let earlier = wording.uses.iter().map(|used| used.0).filter(|it| round.arrived.binary_search(it).is_err());
            round.stale_documents.extend(earlier);
        }
    }
    cases.iter_mut().flat_map(|case| &mut case.texts).flatten().for_each(|it| *it = documents[*it] as DocumentId);
    changes::put_cases(round, numbers.iter().copied().zip(cases).collect(), std::mem::take(old_cases))?;
    let leads = wordings.par_iter().map(|wording| (fingerprint(&wording.mention), wording.lead)).collect::<Vec<_>>();
    members.write(round, &numbers)?;
    Ok(leads.into_iter().collect())
}

/// A number for each of `count` things. Each claim is a weight, a thing, and a number that it had; the heaviest prevail.
fn numbered(count: usize, mut claims: Vec<(usize, u32, u32)>, next: &mut u32) -> Vec<u32> {
    claims.sort_unstable_by_key(|&claim| Reverse(claim));
    let (mut numbers, mut taken) = (vec![None; count], HashSet::default());
    for (_, thing, number) in claims {
        if numbers[thing as usize].is_none() && taken.insert(number) {
            numbers[thing as usize] = Some(number);
        }
    }
    numbers.into_iter().map(|number| number.unwrap_or_else(|| std::mem::replace(next, *next + 1))).collect()
}

impl UsedWording {
    fn counted(&self) -> Wording<'_> {
        let first_used = self.uses.iter().filter_map(|used| used.1).min();
        Wording { mention: &self.mention, count: self.uses.len(), first_used }
    }
}

impl Members {
    fn gather(round: &mut Round<'_>) -> Result<Self> {
        round.arrived.sort_unstable();
        let (writer, mut wordings) = (round.writer, std::mem::take(&mut round.wordings));
        let mut outlines: Vec<(u32, Outline)> = writer.find_all(&round.arrived)?;
        let groups = numbers_under(writer, IndexKind::Groups, || {
            let of_documents = outlines.par_iter().flat_map_iter(|(_, outline)| keys::of_document(&outline.entry));
            let of_wordings = wordings.par_iter().flat_map_iter(|wording| keys::of_wording(&wording.mention));
            of_documents.chain(of_wordings).chain(std::mem::take(&mut round.left)).collect()
        })?;
        let places = std::mem::take(&mut round.wording_numbers);
        let (mut of_wording, mut of_document) = (vec![None; wordings.len()], HashMap::default());
        let (mut old_groups, mut old_cases) = (Vec::new(), Vec::new());
        for (number, group) in writer.find_all::<Group>(&groups)? {
            old_groups.push(number);
            old_cases.extend(group.cases);
            of_document.extend(group.documents.into_iter().map(|document| (document, number)));
            for mut old in group.wordings {
                old.uses.retain(|used| !round.gone.contains(&used.0));
                if let Some(&place) = places.get(&fingerprint(&old.mention)) {
                    old.uses.append(&mut wordings[place].uses);
                    (wordings[place], of_wording[place]) = (old, Some(number));
                } else if !old.uses.is_empty() {
                    wordings.push(old);
                    of_wording.push(Some(number));
                }
            }
        }
        // Those that are gone have no outline any more.
        outlines.extend(writer.find_all(&Vec::from_iter(of_document.keys().copied()))?);
        outlines.par_sort_unstable_by(|a, b| natural_order(&a.1.entry.metadata.id, &b.1.entry.metadata.id));
        let (documents, rows, entries): (Vec<u32>, _, _) =
            outlines.into_iter().map(|(at, it)| (at, it.row, it.entry)).collect();
        let groups = documents.iter().map(|document| of_document.get(document).copied()).chain(of_wording).collect();
        let old_cases = writer.find_all(&old_cases)?.into_iter().collect();
        Ok(Self { entries, documents, rows, wordings, groups, old_groups, old_cases })
    }

    /// Stores them as the groups that their keys now make. `numbers` are those of the entries' cases.
    fn write(self, round: &mut Round<'_>, numbers: &[AuthorityId]) -> Result<()> {
        let Self { entries, documents, wordings, groups: were_in, old_groups, .. } = self;
        let keys = entries
            .par_iter()
            .map(keys::of_document)
            .chain(wordings.par_iter().map(|it| keys::of_wording(&it.mention)));
        let keyed =
            keys.enumerate().flat_map_iter(|(member, keys)| keys.into_iter().map(move |key| (key.0, member as u32)));
        let mut keyed: Vec<(u64, u32)> = keyed.collect();
        keyed.par_sort_unstable();
        let mut sets = UnionFind::<u32>::new(were_in.len());
        for same in keyed.chunk_by(|a, b| a.0 == b.0) {
            let (key, last) = same[same.len() - 1];
            if Key(key).links_documents() || last as usize >= documents.len() {
                same.iter().for_each(|&(_, member)| _ = sets.union(member, last));
            }
        }
        let (mut places, mut of_member) = (HashMap::default(), sets.into_labeling());
        for set in &mut of_member {
            let next = places.len() as u32;
            *set = *places.entry(*set).or_insert(next);
        }
        let claims = of_member.iter().zip(&were_in).filter_map(|(&group, old)| Some((0, group, (*old)?)));
        let group_numbers = numbered(places.len(), claims.collect(), &mut round.ledger.next_group);

        let mut groups = Vec::from_iter(group_numbers.iter().map(|&number| (number, Group::default())));
        for ((entry, document), &group) in entries.into_iter().zip(documents.iter().copied()).zip(&of_member) {
            groups[group as usize].1.documents.push(document);
            groups[group as usize].1.cases.push(numbers[entry.case as usize]);
        }
        for (wording, &group) in wordings.into_iter().zip(&of_member[documents.len()..]) {
            let group = &mut groups[group as usize].1;
            group.cases.extend(wording.lead.map(|lead| lead.case));
            group.wordings.reserve_exact(usize::from(group.wordings.is_empty()));
            group.wordings.push(wording);
        }
        let pack = |(number, mut group): (u32, Group)| {
            group.cases.sort_unstable();
            group.cases.dedup();
            group.packed(number)
        };
        groups.par_sort_unstable_by_key(|group| group.0);
        let (writer, kept) = (round.writer, HashSet::from_iter(&group_numbers));
        groups.into_par_iter().map(pack).collect::<Vec<_>>().iter().try_for_each(|group| writer.put_packed(group))?;
        old_groups.iter().filter(|old| !kept.contains(old)).try_for_each(|&old| writer.delete_record::<Group>(old))?;
        // A key that leads to a group which has since changed costs only a needless read, so none is deleted.
        keyed.retain_mut(|(_, member)| {
            let (was_in, number) = (were_in[*member as usize], group_numbers[of_member[*member as usize] as usize]);
            *member = number;
            was_in != Some(number)
        });
        writer.add_segment(IndexKind::Groups, vec![Segment::of_pairs(keyed)], &[], round.progress)
    }
}
