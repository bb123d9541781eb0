//! Brings the derived data of a corpus file up to date with its documents.
//!
//! It works in rounds. Each takes some of the changed documents through every stage in one transaction, so memory is
//! bounded, and whatever is committed is a whole corpus of some of the documents.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::arrivals::{self, Donor};
use super::records::{Ledger, OpenInfos, TextInfos, UsedWording};
use super::{changes, groups, lexicon_of, retarget, stages};
use crate::cite::Lexicon;
use crate::corpus::AuthorityId;
use crate::corpus::keys::Key;
use crate::corpus::totals::Count;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::store::{Digest, IndexKind, Store, WhenBusy, Writer};

/// The postings of removed documents are dropped once there is one of those for every so many others.
const LIVE_FOR_EACH_REMOVED: usize = 8;

/// What the steps of one round hand on to each other.
pub(super) struct Round<'r> {
    pub writer: &'r Writer,
    pub progress: &'r dyn Progress,
    pub lexicon: Lexicon,
    pub ledger: Ledger,
    pub infos: OpenInfos,
    /// The documents that are in no group yet, and those that must leave theirs.
    pub arrived: Vec<u32>,
    pub gone: HashSet<u32>,
    /// Keys that lead to the groups of those that are gone.
    pub left: Vec<Key>,
    /// The wordings of those that arrived, and the position of each.
    pub wordings: Vec<UsedWording>,
    pub wording_numbers: HashMap<Digest, usize>,
    /// The keys of the cases and documents that changed, for which some documents may be waiting.
    pub woken: Vec<Key>,
    /// The documents whose mentions may lead elsewhere now, and the cases that may cite others.
    pub stale_documents: BTreeSet<u32>,
    pub stale_cases: BTreeSet<AuthorityId>,
}

/// Whether the derived data is all there, and of these documents.
pub(in crate::corpus) fn is_settled(store: &Store) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM pending) OR EXISTS (SELECT 1 FROM pending_decisions)";
    Ok(stages::is_current(store)? && !store.value::<bool>(sql, [])?)
}

/// Does all that is pending. What `others` have derived from the same documents is copied, and not made again.
pub(in crate::corpus) fn settle(
    store: Store,
    others: &[Store],
    when_busy: WhenBusy<'_>,
    progress: &dyn Progress,
) -> Result<()> {
    let donors: Vec<Donor<'_>> = others.iter().filter_map(Donor::of).collect();
    // A snapshot that stayed open would keep the log from being emptied between rounds.
    let writer = store.writer()?;
    drop(store);
    match rounds(&writer, &donors, when_busy, progress) {
        // Merging is the way to save a corpus whose derived data is damaged.
        Err(Error::Read(_)) if !donors.is_empty() => {
            writer.roll_back()?;
            rounds(&writer, &[], when_busy, progress)
        }
        outcome => outcome,
    }
}

fn rounds(writer: &Writer, donors: &[Donor<'_>], when_busy: WhenBusy<'_>, progress: &dyn Progress) -> Result<()> {
    loop {
        writer.begin(when_busy)?;
        writer.note_change(true);
        stages::drop_stale(writer)?;
        mark_opinions_of_changed_decisions(writer)?;
        round(writer, donors, progress)?;
        if !is_settled(writer)? {
            writer.commit()?;
            continue;
        }
        changes::seek_duplicates(writer)?;
        // In the same transaction, the segments that are merged away never reach the file.
        let Ledger { totals, removed, .. } = Ledger::of(writer)?;
        if removed as usize * LIVE_FOR_EACH_REMOVED > totals.get(&Count::Documents) {
            purge(writer, progress)?;
        }
        for kind in [IndexKind::Words, IndexKind::Grams, IndexKind::RemovedGrams] {
            writer.merge_segments(kind, progress)?;
        }
        writer.shrink()?;
        return writer.commit();
    }
}

fn round(writer: &Writer, donors: &[Donor<'_>], progress: &dyn Progress) -> Result<()> {
    let (lexicon, ledger) = (lexicon_of(writer)?, Ledger::of(writer)?);
    let (infos, arrived, gone, left, wordings, wording_numbers, woken, stale_documents, stale_cases) =
        Default::default();
    #[rustfmt::skip]
    let mut round = Round {
        writer, progress, lexicon, ledger, infos, arrived, gone, left, wordings, wording_numbers, woken,
        stale_documents, stale_cases,
    };
    arrivals::take(&mut round, donors)?;
    let leads = groups::resolve(&mut round)?;
    retarget::documents(&mut round, &leads)?;
    retarget::cases(&mut round)?;
    for kind in [IndexKind::Groups, IndexKind::Cases, IndexKind::Waiting] {
        writer.merge_segments(kind, progress)?;
    }
    round.infos.write(writer)?;
    writer.put_record(0, &round.ledger)
}

/// A publisher's record describes the opinions of its decision, and through a docket or a court those of others.
fn mark_opinions_of_changed_decisions(writer: &Writer) -> Result<()> {
    let sql = "WITH RECURSIVE changed (decision) AS (SELECT decision FROM pending_decisions UNION \
               SELECT decisions.decision FROM changed CROSS JOIN decisions ON decisions.court = changed.decision) \
               INSERT OR IGNORE INTO pending (id) \
               SELECT id FROM changed CROSS JOIN documents ON documents.decision = changed.decision";
    writer.execute(sql, [])?;
    writer.execute("DELETE FROM pending_decisions", []).map(drop)
}

/// Drops the postings of the documents that are gone, which rewrites the indexes of text.
pub(in crate::corpus) fn purge(writer: &Writer, progress: &dyn Progress) -> Result<()> {
    let (ledger, infos) = (Ledger::of(writer)?, TextInfos::all(writer)?);
    if ledger.removed == 0 {
        return Ok(());
    }
    let kept = |document: u32| infos[document as usize].case.map(|_| document);
    [IndexKind::Words, IndexKind::Grams].into_iter().try_for_each(|kind| writer.purge_index(kind, &kept, progress))?;
    writer.drop_index(IndexKind::RemovedGrams)?;
    writer.put_record(0, &Ledger { removed: 0, ..ledger })
}
