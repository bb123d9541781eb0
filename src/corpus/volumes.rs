//! Dates a case that is cited without a year by the volume that it is in.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Deref;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Authority;
use crate::cite::Citation;
use crate::document::Date;

/// A volume with this many dated cases is taken to show all the years that it covers.
const ENOUGH_CASES: usize = 6;

/// A year further than this from the middle one of its volume is a misprint.
const WIDEST_SPREAD: i16 = 3;

/// A longer range says too little to be given.
const LONGEST_RANGE: i16 = 60;

/// The years of one volume's dated cases.
#[derive(Debug, Clone, Copy)]
struct Years {
    first: i16,
    last: i16,
    cases: usize,
}

/// The number of dated cases in one series, by volume and year.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SeriesCounts(pub BTreeMap<(u32, i16), i64>);

/// Counts a case under each series that has it, or with a `sign` of -1 takes it out.
pub(super) fn count(counts: &mut HashMap<String, SeriesCounts>, case: &Authority, sign: i64) {
    for citation in &case.citations {
        let Some(place) = citation.volume_number().zip(case.date.map(Date::year)) else { continue };
        let series = match counts.get_mut(citation.series()) {
            Some(series) => series,
            None => counts.entry(citation.series().to_owned()).or_default(),
        };
        *series.0.entry(place).or_default() += sign;
    }
}

/// The years of each volume of one series.
#[derive(Debug, Default)]
pub(super) struct Series(BTreeMap<u32, Years>);

/// Gives a case that is cited without a year the years of its volume. `series` finds one by its name.
pub(super) fn date<S: Deref<Target = Series>, E>(
    case: &mut Authority,
    series: impl Fn(&str) -> Result<S, E>,
) -> Result<(), E> {
    if case.is_held() || case.date.is_some() {
        return Ok(());
    }
    let mut ranges = Vec::new();
    for citation in case.citations.iter().filter(|citation| citation.volume_number().is_some()) {
        let Some((first, last)) = series(citation.series())?.bounds(citation) else { continue };
        ranges.extend(first.zip(last.into_iter().chain(case.first_cited).min()));
    }
    ranges.retain(|(first, last)| (0..=LONGEST_RANGE).contains(&(last - first)));
    match ranges.into_iter().min_by_key(|(first, last)| last - first) {
        Some((first, last)) if first == last => case.date = Some(Date::from_year(first)),
        years => case.years = years,
    }
    Ok(())
}

/// The same for all the cases of a corpus.
pub(super) fn date_all(cases: &mut [Authority]) {
    let mut counts = HashMap::default();
    cases.iter().for_each(|case| count(&mut counts, case, 1));
    let (all, none): (HashMap<&str, Series>, _) =
        (counts.iter().map(|(name, counts)| (&**name, Series::of(counts))).collect(), Series::default());
    cases.par_iter_mut().for_each(|case| {
        let Ok(()) = date(case, |name| Ok::<_, Infallible>(all.get(name).unwrap_or(&none)));
    });
}

impl Series {
    pub fn of(counts: &SeriesCounts) -> Self {
        let dated: Vec<(u32, i16, i64)> =
            counts.0.iter().map(|(&(volume, year), &cases)| (volume, year, cases)).collect();
        let years = |of_volume: &[(u32, i16, i64)]| {
            let mut before = of_volume.iter().map(|it| it.2).sum::<i64>() / 2;
            let is_middle = |it: &&(u32, i16, i64)| {
                before -= it.2;
                before < 0
            };
            let &(volume, middle, _) = of_volume.iter().find(is_middle)?;
            let near = || of_volume.iter().filter(|it| (it.1 - middle).abs() <= WIDEST_SPREAD);
            let cases = near().map(|it| it.2 as usize).sum();
            Some((volume, Years { first: near().next()?.1, last: near().next_back()?.1, cases }))
        };
        Self(dated.chunk_by(|a, b| a.0 == b.0).filter_map(years).collect())
    }

    /// The first and last year that a citation's volume can hold: those of its own dated cases, if it has enough, or
    /// else of the nearest volumes on each side, or else of its series.
    fn bounds(&self, citation: &Citation) -> Option<(Option<i16>, Option<i16>)> {
        let (volume, volumes) = (citation.volume_number()?, &self.0);
        let within = volumes.get(&volume);
        if let Some(years) = within.filter(|years| years.cases >= ENOUGH_CASES) {
            return Some((Some(years.first), Some(years.last)));
        }
        // The reporter tables have some wrong dates, so they are used only if no case of the corpus contradicts them.
        let is_borne_out = |&(first, last): &(i16, Option<i16>)| {
            let mut ends = volumes.values().next().into_iter().chain(volumes.values().next_back());
            ends.all(|years| years.first >= first && last.is_none_or(|last| years.last <= last))
        };
        let series = citation.series_years().filter(is_borne_out);
        // Volumes overlap, so the two nearest on each side are asked.
        let before =
            volumes.range(..volume).rev().take(2).map(|(_, years)| years.first).min().or(series.map(|years| years.0));
        let after =
            volumes.range(volume + 1..).take(2).map(|(_, years)| years.last).max().or(series.and_then(|years| years.1));
        let (first, last) = (within.map(|years| years.first), within.map(|years| years.last));
        Some((
            before.map(|before| first.map_or(before, |first| first.min(before))),
            after.map(|after| last.map_or(after, |last| last.max(after))),
        ))
    }
}
