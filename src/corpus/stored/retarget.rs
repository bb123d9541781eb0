//! The last steps of a round: the mentions of the documents that it touched get their cases, and the cases their edges.

use rayon::prelude::*;

use super::groups::WordingLeads;
use super::records::{Cites, Findings, Outline, Resolution};
use super::settle::Round;
use super::{case_of_document, filed_under, numbers_under, tables};
use crate::cite::Mention;
use crate::cite::treatment::{Readings, Treatment};
use crate::corpus::cites::{self, Cite, Said};
use crate::corpus::finder::Finder;
use crate::corpus::keys::Key;
use crate::corpus::leads::{self, Leads, Outcome};
use crate::corpus::totals::{Count, Totals};
use crate::corpus::wordings::fingerprint;
use crate::corpus::{Authority, AuthorityId};
use crate::error::Result;
use crate::index::Segment;
use crate::store::{IndexKind, Record, Store};
use crate::text::clean;

/// The documents, or the cases, that are in memory at a time.
const BATCH: usize = 1024;

struct Opened {
    number: u32,
    outline: Outline,
    findings: Findings,
    earlier: Option<Resolution>,
}

pub(super) fn documents(round: &mut Round<'_>, of_wordings: &WordingLeads) -> Result<()> {
    let (writer, mut waiting) = (round.writer, Vec::new());
    round.stale_documents.extend(numbers_under(writer, IndexKind::Waiting, || std::mem::take(&mut round.woken))?);
    let stale = Vec::from_iter(std::mem::take(&mut round.stale_documents));
    round.progress.start("Linking documents", stale.len() as u64);
    for batch in stale.chunks(BATCH) {
        let outlines = writer.find_all::<Outline>(batch)?;
        let open = |(number, outline)| {
            Ok(Opened { number, outline, findings: writer.get(number)?, earlier: writer.find(number)? })
        };
        let mut opened: Vec<Opened> = outlines.into_par_iter().map(open).collect::<Result<_>>()?;
        let asked: Vec<Vec<Key>> =
            opened.par_iter().map(|it| leads::asked_by(&it.findings.mentions).collect()).collect();
        for (document, asked) in opened.iter_mut().zip(&asked) {
            document.outline.entry.case = round.infos.get(writer, document.number)?.case.expect("it was just resolved");
            if document.earlier.is_none() {
                let ids = leads::linked_ids(&document.outline.entry).map(Key::id);
                waiting.extend(asked.iter().copied().chain(ids).map(|key| (key.0, document.number)));
            }
        }
        let resolutions: Vec<Resolution> = Finder::with(&filed_under(writer, &asked.concat())?, |finder| {
            opened
                .par_iter_mut()
                .map(|document| resolution(document, of_wordings, finder, writer))
                .collect::<Result<_>>()
        })?;
        for (document, new) in opened.iter().zip(&resolutions) {
            if document.earlier.as_ref() != Some(new) {
                put(round, document, new)?;
                writer.put_record(document.number, new)?;
            }
        }
        round.progress.advance(batch.len() as u64);
        round.progress.check()?;
    }
    writer.add_segment(IndexKind::Waiting, vec![Segment::of_pairs(waiting)], &[], round.progress)
}

/// Resolves a document's mentions, and gives them their readings.
fn resolution(
    document: &mut Opened,
    of_wordings: &WordingLeads,
    finder: &Finder<'_>,
    store: &Store,
) -> Result<Resolution> {
    let Opened { number, outline: Outline { entry, .. }, findings: Findings { mentions, .. }, earlier } = document;
    let of_ids =
        leads::linked_ids(entry).filter_map(|id| case_of_document(store, id).transpose()).collect::<Result<_>>()?;
    let of_wording = |mention: &Mention| of_wordings.get(&fingerprint(mention)).copied();
    let none = Leads::default();
    let leads =
        Leads::new((entry, mentions), of_wording, earlier.as_ref().map_or(&none, |it| &it.leads), finder, of_ids);
    mentions.readings = store.get::<Readings>(*number)?.into();
    mentions.follow(&leads);
    let readings = match mentions.readings.get() {
        Some(_) => None,
        None => Some(mentions.read(entry, &clean(store.text(entry.digest)?.0)).clone()),
    };
    let kind_of = |place: usize| match leads.of_text[place] {
        Outcome::Case(lead) => (lead.is_held, lead.is_uncited),
        Outcome::Ambiguous | Outcome::Unknown => (false, false),
    };
    let said = Said::of(mentions, mentions.readings.get().map_or(&[], |all| &all.mentions));
    let totals = Totals::of_mentions(entry.case, mentions, kind_of);
    Ok(Resolution { case: entry.case, leads, readings, said, totals })
}

fn put(round: &mut Round<'_>, document: &Opened, new: &Resolution) -> Result<()> {
    round.ledger.totals.add_all(&new.totals, 1);
    round.stale_cases.insert(new.case);
    if let Some(old) = &document.earlier {
        round.ledger.totals.add_all(&old.totals, -1);
        if old.leads.targets().eq(new.leads.targets()) {
            return Ok(());
        }
        tables::delete_mentions(round.writer, document.outline.row)?;
    }
    tables::put_mentions(round.writer, document.outline.row, &document.findings)
}

pub(super) fn cases(round: &mut Round<'_>) -> Result<()> {
    let (writer, mut changed) = (round.writer, Vec::new());
    for batch in Vec::from_iter(std::mem::take(&mut round.stale_cases)).chunks(BATCH) {
        let both =
            |&case: &AuthorityId| Ok((case, writer.find::<Cites>(case)?.unwrap_or_default(), cites_of(writer, case)?));
        for (case, old, new) in batch.par_iter().map(both).collect::<Result<Vec<_>>>()? {
            if old == new {
                continue;
            }
            for (cites, sign) in [(&old, -1), (&new, 1)] {
                round.ledger.totals.add(Count::Edges, sign * cites.edges.len() as i64);
                cites.all.iter().for_each(|cite| round.ledger.totals.add(Count::Layer(cite.treatment), sign));
            }
            let is_gone = |edge: &&(AuthorityId, u8)| new.edges.binary_search_by_key(&edge.0, |it| it.0).is_err();
            changed.extend(old.edges.iter().filter(is_gone).map(|edge| (edge.0, case, None)));
            let is_new = |edge: &&(AuthorityId, u8)| old.edges.binary_search(edge).is_err();
            changed.extend(new.edges.iter().filter(is_new).map(|edge| (edge.0, case, Some(edge.1))));
            if new.all.is_empty() {
                writer.delete_record::<Cites>(case)?
            } else {
                writer.put_packed(&new.packed(case))?
            }
        }
        round.progress.check()?;
    }
    changed.par_sort_unstable();
    for (cited, citing, flags) in changed {
        match flags {
            Some(flags) => writer.execute("INSERT OR REPLACE INTO edges VALUES (?, ?, ?)", (cited, citing, flags))?,
            None => writer.execute("DELETE FROM edges WHERE cited = ? AND citing = ?", (cited, citing))?,
        };
    }
    Ok(())
}

fn cites_of(store: &Store, case: AuthorityId) -> Result<Cites> {
    let texts = store.find::<Authority>(case)?.map(|case| case.texts).unwrap_or_default();
    let mut held = Vec::new();
    let mut said = |&document: &usize| {
        let Resolution { said, leads, .. } = store.get(document as u32)?;
        held.extend(
            leads
                .of_text
                .iter()
                .filter_map(|it| if let Outcome::Case(lead) = it { lead.is_held.then_some(lead.case) } else { None }),
        );
        Ok(said)
    };
    let texts: Vec<Vec<Said>> =
        texts.iter().map(|copies| copies.iter().map(&mut said).collect()).collect::<Result<_>>()?;
    held.sort_unstable();
    let all = cites::of_case(case, &texts);
    let flags = |cite: &Cite| {
        let is_counted = cite.treatment != Treatment::History || held.binary_search(&cite.case).is_ok();
        (u8::from(is_counted) * Cites::COUNTED)
            | (u8::from(cite.treatment == Treatment::Overruled) * Cites::OVERRULES)
            | (u8::from(matches!(cite.treatment, Treatment::Affirmed | Treatment::Reversed)) * Cites::REVIEWS)
            | (u8::from(cite.is_said_overruled) * Cites::SAYS_OVERRULED)
    };
    let edges = all
        .chunk_by(|a, b| a.case == b.case)
        .map(|same| (same[0].case, same.iter().fold(0, |all, it| all | flags(it))));
    Ok(Cites { edges: edges.collect(), all })
}
