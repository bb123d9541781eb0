//! The sentences that stand for a judgment.

use std::ops::RangeInclusive;

use super::themes::{Theme, themes_of};
use crate::cite::{Opinions, Voice};
use crate::corpus::{Authority, Library};
use crate::document::Extent;
use crate::error::Result;
use crate::text::marks::notes_start;
use crate::text::{Prose, Terms, central_sentences, one_line};

/// A sentence with fewer stems says too little, and one with more is a list or a quoted statute.
const STEMS: RangeInclusive<usize> = 5..=50;

/// A summary of n sentences has a third of them, but at least so many, and at most so many times √n.
const SHORTEST: usize = 3;
const LONGEST: usize = 4;

/// The opinions of a case, each with what part of the decision it is.
pub(crate) type OpinionTexts<'t> = [(Prose<'t>, Extent)];

/// One copy of each opinion of a case.
pub(crate) fn opinions_of(library: &dyn Library, case: &Authority) -> Result<Vec<(Prose<'static>, Extent)>> {
    let read = |copies: &Vec<_>| Ok((library.prose_of(copies[0])?, library.entry(copies[0])?.metadata.extent));
    case.texts.iter().map(read).collect()
}

/// The summary, the most central first: each sentence's opinion, and its number there. A dissent, a party's argument or
/// a footnote does not speak for a case.
fn central(opinions: &OpinionTexts<'_>) -> Vec<(usize, usize)> {
    let terms = Vec::from_iter(opinions.iter().map(|opinion| Terms::of(&opinion.0)));
    let stems = |&(opinion, sentence): &(usize, usize)| terms[opinion].run(sentence..sentence + 1);
    let mut candidates = Vec::new();
    for (opinion, (prose, extent)) in opinions.iter().enumerate() {
        let voices = Opinions::of(&prose.text, &prose.sentences, *extent);
        let (themes, notes) = (themes_of(prose), notes_start(&prose.text));
        let is_of_court = |&sentence: &usize| {
            let start = prose.sentences[sentence].start;
            let names_a_judge = ["MR. JUSTICE ", "Mr. Justice "].iter().any(|it| prose.text[start..].starts_with(it));
            voices.voice_at(start) == Voice::Majority
                && start < notes
                && themes[sentence] != Theme::Arguments
                && !names_a_judge
        };
        candidates.extend((0..prose.sentences.len()).filter(is_of_court).map(|sentence| (opinion, sentence)));
    }
    // A few typed words are their own summary.
    let has_usual = candidates.iter().any(|it| STEMS.contains(&stems(it).len()));
    candidates.retain(|it| if has_usual { STEMS.contains(&stems(it).len()) } else { !stems(it).is_empty() });
    let count = (candidates.len() / 3).min(LONGEST * candidates.len().isqrt()).max(SHORTEST);
    let central = central_sentences(&Vec::from_iter(candidates.iter().map(stems)), count);
    central.into_iter().map(|place| candidates[place]).collect()
}

/// Up to `most` sentences of the summary, in the order of the text.
pub(crate) fn summary(opinions: &OpinionTexts<'_>, most: usize) -> Vec<String> {
    let mut chosen = central(opinions);
    chosen.truncate(most);
    chosen.sort_unstable();
    let words = |prose: &Prose<'_>, sentence: usize| one_line(&prose.text[prose.sentences[sentence].clone()]);
    chosen.into_iter().map(|(opinion, sentence)| words(&opinions[opinion].0, sentence)).collect()
}

/// For each sentence of the opinions, whether it is in the summary.
pub(super) fn membership(opinions: &OpinionTexts<'_>) -> Vec<bool> {
    let mut chosen = Vec::from_iter(opinions.iter().map(|opinion| vec![false; opinion.0.sentences.len()]));
    central(opinions).into_iter().for_each(|(opinion, sentence)| chosen[opinion][sentence] = true);
    chosen.concat()
}
