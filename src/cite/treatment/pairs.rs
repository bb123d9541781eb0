//! The unit of treatment: one opinion's mentions of one case.

use super::cues::Meaning;
use super::decision::Parsed;
use super::features::{Block, Extractor};
use super::lists::Listed;
use super::phrases::Statement;
use super::{Reading, Treatment};
use crate::cite::Voice;

/// All that one opinion says of one case, as the model sees it.
#[derive(Debug, Clone)]
pub struct Pair {
    /// Whose opinion it is.
    pub voice: Voice,
    /// The label that the report prints for the case. The features leave that list out.
    pub printed: Option<Treatment>,
    /// What this opinion's phrases say of the case; for the court's, also that another charges it with an overruling.
    pub(super) phrases: Vec<Statement>,
    /// The features of the pair as a whole.
    pub shared: Vec<u32>,
    /// Each mention's position, with its features.
    pub mentions: Vec<(usize, Vec<Block>)>,
}

/// Calls `visit` with each pair. Steps of history, and the entries of lists, are in none.
pub(super) fn for_each(
    parsed: &Parsed<'_>,
    statements: &[Statement],
    listed: &[Listed],
    readings: &[Reading],
    mut visit: impl FnMut(Pair),
) {
    let (mut is_listed, mut printed) = (vec![false; readings.len()], vec![None; readings.len()]);
    for entry in listed {
        is_listed[entry.mention] = true;
        let case = parsed.cases[entry.mention].filter(|_| !entry.is_of_dissent);
        case.into_iter().for_each(|case| printed[case] = printed[case].max(Some(entry.treatment)));
    }
    let is_open = |&place: &usize| !is_listed[place] && readings[place].treatment == Treatment::Cited;
    let open = (0..readings.len()).filter(is_open);
    let mut open = Vec::from_iter(open.filter_map(|place| Some((parsed.cases[place]?, readings[place].voice, place))));
    open.sort_unstable();
    let extractor = Extractor::new(parsed, statements);
    for of_case in open.chunk_by(|a, b| a.0 == b.0) {
        for own in of_case.chunk_by(|a, b| a.1 == b.1) {
            let ((case, voice, _), mut shared) = (own[0], Vec::new());
            let places = Vec::from_iter(own.iter().map(|it| it.2));
            let mentions = places.iter().filter_map(|&place| Some((place, extractor.of_mention(place, &mut shared)?)));
            let mentions = Vec::from_iter(mentions);
            if mentions.is_empty() {
                continue;
            }
            let said_in = |&(_, by, place): &(usize, Voice, usize)| {
                let counts = move |it: &&Statement| {
                    if it.meaning == Meaning::Charged { voice == Voice::Majority } else { by == voice }
                };
                extractor.said_of(place).iter().filter(counts)
            };
            let phrases = of_case.iter().flat_map(said_in).copied().collect();
            extractor.of_pair(&places, &mut shared);
            visit(Pair {
                voice,
                printed: printed[case].filter(|_| voice != Voice::Dissent),
                phrases,
                shared,
                mentions,
            });
        }
    }
}
