//! Stores the cases that resolving has changed, with all that is counted or looked up by them.

use std::collections::BTreeSet;

use foldhash::HashMap;
use rayon::prelude::*;

use super::records::series_number;
use super::settle::Round;
use super::tables;
use crate::corpus::indexing::TextInfo;
use crate::corpus::keys::{self, Key, Keys};
use crate::corpus::volumes::{self, SeriesCounts};
use crate::corpus::{Authority, AuthorityId, duplicates};
use crate::error::Result;
use crate::index::Segment;
use crate::store::{IndexKind, Record, Writer};

/// The cases whose bytes and keys are made at a time.
const BATCH: usize = 16_384;

/// All the keys under which mentions and users find a case.
fn keys_of(case: &Authority) -> Keys {
    let mut keys = keys::of_case(case, &case.parties());
    keys.push(Key::id(&case.id));
    keys.extend(crate::text::name_words(case.name.as_deref().unwrap_or_default()).iter().map(|word| Key::word(word)));
    keys.extend(case.citations.iter().filter(|it| it.as_str() != it.key()).map(|it| Key::citation(it.as_str())));
    keys
}

/// Puts the `new` cases of some groups in place of the `old` ones.
pub(super) fn put_cases(
    round: &mut Round<'_>,
    mut new: Vec<(AuthorityId, Authority)>,
    mut old: HashMap<AuthorityId, Authority>,
) -> Result<()> {
    let (writer, mut series, mut dates) = (round.writer, HashMap::default(), BTreeSet::new());
    let is_any_waiting = crate::index::Segments::count(&writer.index(IndexKind::Waiting)?) > 0;
    new.retain(|(number, case)| old.get(number) != Some(case) || old.remove(number).is_none());
    new.par_sort_unstable_by_key(|case| case.0);
    let mut count = |round: &mut Round<'_>, number: AuthorityId, case: &Authority, sign: i64| {
        round.ledger.totals.add_case(case, sign);
        volumes::count(&mut series, case, sign);
        if case.is_held() {
            dates.extend(case.date);
            round.stale_cases.insert(number);
        }
    };
    let old_keys: HashMap<AuthorityId, Keys> = old.iter().map(|(&number, case)| (number, keys_of(case))).collect();
    for (&number, case) in &old {
        count(round, number, case, -1);
        round.woken.extend_from_slice(&old_keys[&number]);
        writer.delete_record::<Authority>(number)?;
        tables::delete_case(writer, number)?;
    }
    let mut filed = Vec::new();
    for batch in new.chunks(BATCH) {
        let made: Vec<_> = batch.par_iter().map(|(number, case)| (case.packed(*number), keys_of(case))).collect();
        for ((number, case), (packed, keys)) in batch.iter().zip(made) {
            count(round, *number, case, 1);
            writer.put_packed(&packed)?;
            tables::put_case(writer, *number, case)?;
            let is_new = |key: &&Key| old_keys.get(number).is_none_or(|old| !old.contains(key));
            filed.extend(keys.iter().filter(is_new).map(|key| (key.0, *number)));
            round.woken.extend_from_slice(if is_any_waiting { &keys } else { &[] });
            for (place, copies) in case.texts.iter().enumerate() {
                for (copy, &document) in copies.iter().enumerate() {
                    let (case, place) = (Some(*number), (copy == 0).then_some(place as u16));
                    round.infos.change(writer, document as u32, |info| TextInfo { case, place, ..info })?;
                }
            }
        }
        round.progress.check()?;
    }
    drop(new);
    series.into_iter().try_for_each(|(name, change)| add_to_series(writer, &name, change))?;
    for date in dates {
        writer.execute("INSERT OR REPLACE INTO duplicates VALUES (?, NULL)", [date.to_string()])?;
    }
    writer.add_segment(IndexKind::Cases, vec![Segment::of_pairs(filed)], &[], round.progress)
}

fn add_to_series(writer: &Writer, series: &str, mut change: SeriesCounts) -> Result<()> {
    change.0.retain(|_, cases| *cases != 0);
    if change.0.is_empty() {
        return Ok(());
    }
    let mut counts: SeriesCounts = writer.find(series_number(series))?.unwrap_or_default();
    change.0.into_iter().for_each(|(place, cases)| *counts.0.entry(place).or_default() += cases);
    counts.0.retain(|_, cases| *cases != 0);
    writer.put_record(series_number(series), &counts)
}

/// Seeks the probable duplicates of each date whose cases have changed.
pub(super) fn seek_duplicates(writer: &Writer) -> Result<()> {
    let seek = |date: String| {
        let numbers: Vec<u32> = writer.column("SELECT number FROM cases WHERE held AND date = ?", [&date])?;
        let mut cases: Vec<(u32, Authority)> = writer.find_all(&numbers)?;
        cases.sort_unstable_by(|a, b| a.1.order(&b.1));
        let pairs = duplicates::among(&Vec::from_iter(cases.iter().map(|case| &case.1)));
        let ids = Vec::from_iter(pairs.iter().map(|(a, b)| (&a.id, &b.id)));
        Ok((date, (!ids.is_empty()).then(|| serde_json::to_string(&ids).expect("ids are text"))))
    };
    let dates: Vec<String> = writer.column("SELECT date FROM duplicates WHERE pairs IS NULL", [])?;
    for (date, pairs) in dates.into_par_iter().map(seek).collect::<Result<Vec<_>>>()? {
        match pairs {
            Some(pairs) => writer.execute("UPDATE duplicates SET pairs = ? WHERE date = ?", [pairs, date])?,
            None => writer.execute("DELETE FROM duplicates WHERE date = ?", [date])?,
        };
    }
    Ok(())
}
