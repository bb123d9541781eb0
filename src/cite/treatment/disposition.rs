//! The decision under review. Opinions cite it early and without a name, and say what becomes of it at the end.

use super::{Reading, Treatment};
use crate::cite::{Citation, Mention, Opinions, Voice};
use crate::document::Span;

/// Courts whose decisions are reviewed, and the courts below them. A citation belongs to the last one named before it.
const APPELLATE_COURTS: &[&str] = &[
    "court of appeal",
    "th circuit",
    "d circuit",
    "first circuit",
    "federal circuit",
    "supreme court",
    "supreme judicial court",
    "court of claims",
];
const LOWER_COURTS: [&str; 7] =
    ["district court", "trial court", "superior court", "board", "commission", "this court", "appellate division"];

/// What a court did to a case on its way up.
const STEPS: [&str; 9] =
    ["affirm", "revers", "dismiss", "vacat", "sustain", "certiorari", "judgment", "decree", "denied"];

/// Labels the citations of the case's own history, and the decision under review if the disposition is clear. `lower`
/// is the text in lower case.
pub(super) fn label(
    lower: &str,
    sentences: &[Span],
    mentions: &[Mention],
    opinions: &Opinions,
    readings: &mut [Reading],
) {
    let mut reviewed: Vec<usize> = Vec::new();
    for (place, mention) in mentions.iter().enumerate() {
        let is_nameless = mention.is_case_address() && mention.name.is_none();
        if !is_nameless || !matches!(readings[place].treatment, Treatment::Cited | Treatment::History) {
            continue;
        }
        let number = sentences.partition_point(|sentence| sentence.end <= mention.span.start);
        let stands_alone = sentences.get(number).is_some_and(|sentence| sentence.start == mention.span.start);
        let Some(from) = sentences.get(number.saturating_sub(usize::from(stands_alone))) else { continue };
        // Words that belong to a case cited by name are about that case.
        let named = mentions[..place].iter().rev().take(4).find(|earlier| earlier.name.is_some());
        if named.is_some_and(|named| named.span.end > from.start) || mention.span.start - from.start > 1000 {
            continue;
        }
        let lead = crate::text::one_line(&lower[from.start..mention.span.start]);
        if STEPS.iter().any(|step| lead.contains(step)) {
            readings[place].treatment = Treatment::History;
            let last_of = |courts: &[&str]| courts.iter().filter_map(|court| lead.rfind(court)).max();
            let is_below = last_of(APPELLATE_COURTS) > last_of(&LOWER_COURTS)
                && !mention.citations.iter().any(Citation::is_of_highest_court);
            reviewed.extend((is_below && readings[place].voice == Voice::Majority).then_some(place));
        }
    }
    if let Some(&first) = reviewed.first()
        && reviewed.iter().all(|&other| mentions[other].citations == mentions[first].citations)
        && let Some((treatment, sentence)) = final_disposition(lower, sentences, opinions)
    {
        (readings[first].treatment, readings[first].passage) = (treatment, sentence);
    }
}

/// The court's "Affirmed." or "The judgment is reversed", unless it says both.
fn final_disposition(lower: &str, sentences: &[Span], opinions: &Opinions) -> Option<(Treatment, Span)> {
    let outcome = |sentence: &Span| {
        let line = Some(&lower[sentence.clone()])
            .filter(|line| line.len() < 300 && (line.contains("affirm") || line.contains("revers")))?;
        let words: Vec<&str> = line.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
        let said = |verb: &str, participle: &str| {
            let is_passive =
                |at: usize| words[at.saturating_sub(2)..at].iter().any(|word| matches!(*word, "is" | "are" | "be"));
            let is_about_judgment = |at: usize| {
                words[..at].iter().any(|word| ["judgment", "decree", "order"].iter().any(|noun| word.starts_with(noun)))
            };
            let is_formula = |at: usize| {
                at == 0 && (words.len() < 4 || words[1] == "with")
                    || is_about_judgment(at) && (at == 1 || is_passive(at))
            };
            words.first() == Some(&"we") && words.last() == Some(&verb)
                || (0..words.len()).any(|at| words[at] == participle && is_formula(at))
        };
        let is_unclear = words.iter().any(|word| {
            matches!(*word, "part" | "modified" | "not" | "cannot" | "if" | "whether" | "contends" | "urges" | "unless")
        });
        match (said("affirm", "affirmed"), said("reverse", "reversed")) {
            (false, false) => None,
            (true, false) if !is_unclear => Some(Some(Treatment::Affirmed)),
            (false, true) if !is_unclear => Some(Some(Treatment::Reversed)),
            _ => Some(None),
        }
    };
    let of_court = sentences.iter().filter(|sentence| opinions.voice_at(sentence.start) == Voice::Majority);
    let said: Vec<(Option<Treatment>, &Span)> =
        of_court.filter_map(|sentence| Some((outcome(sentence)?, sentence))).collect();
    let (last, _) = *said.last()?;
    let fullest = said.iter().max_by_key(|(_, sentence)| sentence.len())?.1;
    last.filter(|_| said.iter().all(|(other, _)| *other == last)).map(|treatment| (treatment, fullest.clone()))
}
