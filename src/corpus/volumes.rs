//! Dates a case that is cited without a year by the volume that it is in.

use std::collections::BTreeMap;

use foldhash::HashMap;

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

/// By series and volume.
pub(super) struct Volumes(HashMap<String, BTreeMap<u32, Years>>);

impl Volumes {
    pub fn of<'c>(cases: impl Iterator<Item = &'c Authority>) -> Self {
        let mut dated: HashMap<(&str, u32), Vec<i16>> = HashMap::default();
        for (case, date) in cases.filter_map(|case| Some((case, case.date?))) {
            for (citation, volume) in case.citations.iter().filter_map(|it| Some((it, it.volume_number()?))) {
                dated.entry((citation.series(), volume)).or_default().push(date.year());
            }
        }
        let mut series: HashMap<String, BTreeMap<u32, Years>> = HashMap::default();
        for ((name, volume), mut years) in dated {
            years.sort_unstable();
            let middle = years[years.len() / 2];
            years.retain(|year| (year - middle).abs() <= WIDEST_SPREAD);
            let years = Years { first: years[0], last: years[years.len() - 1], cases: years.len() };
            match series.get_mut(name) {
                Some(volumes) => volumes.insert(volume, years),
                None => series.entry(name.to_owned()).or_default().insert(volume, years),
            };
        }
        Self(series)
    }

    /// The first and the last year in which a case with these citations can have been decided.
    pub fn years(&self, citations: &[Citation], first_cited: Option<Date>) -> Option<(i16, i16)> {
        let bounds = citations.iter().filter_map(|citation| self.bounds(citation));
        let ranges = bounds
            .filter_map(|(first, last)| Some((first?, last.into_iter().chain(first_cited.map(Date::year)).min()?)));
        ranges
            .filter(|(first, last)| (0..=LONGEST_RANGE).contains(&(last - first)))
            .min_by_key(|(first, last)| last - first)
    }

    /// The first and last year that a citation's volume can hold: those of its own dated cases, if it has enough, or
    /// else of the nearest volumes on each side, or else of its series.
    fn bounds(&self, citation: &Citation) -> Option<(Option<i16>, Option<i16>)> {
        let (volume, none) = (citation.volume_number()?, BTreeMap::new());
        let volumes = self.0.get(citation.series()).unwrap_or(&none);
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
