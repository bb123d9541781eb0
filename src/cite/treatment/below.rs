//! The steps of a case through the courts, and which of them is the decision under review.

use std::cell::LazyCell;

use super::cues::Meaning;
use super::decision::{Decision, Parsed};
use super::phrases::Statement;
use super::{Outcome, Reading, Readings, Treatment};
use crate::cite::{Citation, Form, Header, Mention, Voice};
use crate::document::Jurisdiction;
use crate::text::{one_line, reach_back};

/// Courts whose decisions are reviewed, and the courts below them. A citation belongs to the last one named before it.
#[rustfmt::skip]
const APPELLATE_COURTS: &[&str] = &[
    "court of appeal", "th circuit", "d circuit", "first circuit", "federal circuit", "supreme court", "supreme judicial court",
    "court of claims", "court of criminal appeals", "court of errors", "upper tribunal", "full court",
];
const LOWER_COURTS: [&str; 7] =
    ["district court", "trial court", "superior court", "board", "commission", "this court", "appellate division"];

/// What a court did to a case on its way up.
const STEPS: [&str; 9] =
    ["affirm", "revers", "dismiss", "vacat", "sustain", "certiorari", "judgment", "decree", "denied"];

/// Words that bring in the decision under review, in the same sentence.
#[rustfmt::skip]
const APPEALS: &[&str] = &[
    "appeal from", "appeals from", "appeal against", "appeals against", "appeal is from", "appeal is against", "under appeal",
    "opinion below", "judgment below", "decision below", "reported below",
];

/// Those words open a judgment: they are in so many first sentences of an opinion.
const OPENING: usize = 12;

/// Words that show an appeal straight from the trial court.
const DIRECT_APPEALS: [&str; 3] = ["probable jurisdiction", "three-judge", "three judges"];

/// Words that bring in another case, or an earlier round of this one.
#[rustfmt::skip]
const OTHER_CASES: &[&str] = &[
    "like decision", "contrast", "conflict with", "conflicts with", "here before", "former appeal", "earlier appeal", "prior appeal",
    "first appeal", "after remand", "in a suit brought by", "in another",
];

/// The most bytes between a citation and the name of its court.
const REACH: usize = 800;

/// A decision that is older than so many years is from an earlier round of the case.
const LONGEST_APPEAL: i16 = 8;

/// How strongly a mention is shown to be the decision under review. A later variant outweighs an earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// "A three-judge court dismissed the action. 12 F. Supp. 80."
    DirectAppeal,
    /// "The Court of Appeals thought otherwise, 12 F.2d 80."
    NamedCourt,
    /// "The Court of Appeals affirmed. 12 F.2d 80."
    LastStep,
    /// "This is an appeal from the order in Holt."
    Opening,
    /// "The judgment in Holt is reversed."
    Phrase,
    Header,
}

/// Labels the citations of the case's own history, and gives the decision under review the outcome.
pub(super) fn label(parsed: &Parsed<'_>, statements: &[Statement], readings: &mut Readings) {
    let (mentions, header) = (parsed.decision.mentions, parsed.decision.header);
    let mut signs: Vec<(Sign, usize)> = Vec::new();
    let is_highest = header.jurisdiction == Jurisdiction::Us && header.decided_by().is_highest();
    let is_direct = LazyCell::new(|| DIRECT_APPEALS.iter().any(|words| parsed.lower.contains(words)));
    for (place, mention) in mentions.iter().enumerate().filter(|(_, mention)| mention.is_case_address()) {
        let reading = &mut readings.mentions[place];
        let sign = if header.below.iter().any(|below| below.span == mention.span) {
            Some(Sign::Header)
        } else if is_appealed(parsed, place) {
            Some(Sign::Opening)
        } else if is_of_own_case(parsed, place) {
            let [sentence, passage] = leads(parsed, place);
            let is_step = sentence.split(' ').any(|word| STEPS.iter().any(|step| word.starts_with(step)));
            if is_step && mention.name.is_none() {
                reading.treatment = Treatment::History;
            }
            match (is_step, is_appellate(&sentence).or(is_appellate(&passage))) {
                _ if reading.voice != Voice::Majority || is_followed_by_step(parsed, place) => None,
                // Only one court reviews a supreme court. Any other cites it as a precedent.
                _ if !is_highest && !sentence.contains("court of appeal") && passage.contains("supreme court") => None,
                (true, Some(true)) => Some(Sign::LastStep),
                (false, Some(true)) if mention.name.is_none() && is_recent(mention, header) => Some(Sign::NamedCourt),
                (true, _) if *is_direct => Some(Sign::DirectAppeal),
                _ => None,
            }
        } else {
            None
        };
        let is_other = |_: &Sign| OTHER_CASES.iter().any(|words| leads(parsed, place)[0].contains(words));
        signs.extend(sign.filter(|sign| !is_other(sign)).map(|sign| (sign, place)));
    }
    for &Statement { mention, meaning, is_direct, .. } in statements {
        let reading = &mut readings.mentions[mention];
        match meaning {
            Meaning::Label(Treatment::History) => reading.treatment = Treatment::History,
            // The model does not weigh a step of history.
            Meaning::Reported if is_direct && reading.treatment == Treatment::History => {
                reading.reported = Some(Treatment::Overruled)
            }
            Meaning::Reviewed if reading.voice == Voice::Majority => signs.push((Sign::Phrase, mention)),
            _ => {}
        }
    }
    let is_old = |place: usize| {
        mentions[place].year.zip(header.date).is_some_and(|(year, date)| year + LONGEST_APPEAL < date.year())
    };
    signs.retain(|&(_, place)| parsed.is_reviewable(place) && !is_old(place));
    let strongest = signs.iter().map(|sign| sign.0).max();
    signs.retain(|sign| Some(sign.0) == strongest);
    let (Some(&(sign, first)), Some((outcome, sentence))) = (signs.first(), readings.outcome.clone()) else { return };
    let series = |place: usize| mentions[place].source(mentions).citations.first().map(Citation::series);
    let is_alone = signs.iter().all(|&(_, other)| parsed.cases[other] == parsed.cases[first]);
    // A later volume without a name is a later round of the case.
    let volume = |place: usize| mentions[place].citations.first().and_then(Citation::volume_number);
    let is_later = |&other: &usize| {
        let is_own = mentions[other].name.is_none() && readings.mentions[other].voice == Voice::Majority;
        is_own && series(other) == series(first) && volume(other) > volume(first)
    };
    let is_alone = is_alone && (sign > Sign::LastStep || !(0..mentions.len()).any(|other| is_later(&other)));
    // Appeals that are heard together share an outcome, unless it is mixed. Another series is another court.
    let treatment = match outcome {
        _ if !is_alone && (sign <= Sign::LastStep || outcome == Outcome::Mixed) => return,
        Outcome::Affirmed => Treatment::Affirmed,
        Outcome::Reversed | Outcome::Mixed => Treatment::Reversed,
        Outcome::Dismissed => return,
    };
    signs.dedup_by_key(|sign| parsed.cases[sign.1]);
    for (_, place) in signs.into_iter().filter(|&(_, place)| series(place) == series(first)) {
        (readings.mentions[place].treatment, readings.mentions[place].passage) = (treatment, sentence.clone());
    }
}

/// Whether a citation is the first after "appeal from", at the start of the reasons or in the reporter's note.
fn is_appealed(parsed: &Parsed<'_>, place: usize) -> bool {
    let (decision, start) = (parsed.decision, parsed.decision.mentions[place].span.start);
    let number = parsed.sentence_at(start);
    let Some(sentence) = decision.sentences.get(number).filter(|sentence| sentence.start <= start) else {
        return false;
    };
    let is_reporters = decision.opinions.voice_at(start) == Voice::Reporter;
    if !is_reporters && number > parsed.sentence_at(decision.header.end.max(decision.opinions.start())) + OPENING {
        return false;
    }
    let lead = one_line(&parsed.lower[sentence.start..start]);
    let Some(since) = APPEALS.iter().filter_map(|words| lead.find(words)).min().map(|at| &lead[at..]) else {
        return false;
    };
    let is_first =
        parsed.mentions_in(number).take_while(|&other| other < place).all(|other| parsed.cases[other].is_none());
    // After these, the citation is of what that court reviewed or relied on.
    let is_further = [
        "affirming",
        "revers",
        "upholding",
        "setting aside",
        "follow",
        "appli",
        "applying",
        " rel",
        " cit",
        " rest",
        " see ",
        "review",
        "standard",
    ];
    is_first && !is_further.iter().any(|word| since.contains(word))
}

fn is_recent(mention: &Mention, header: &Header) -> bool {
    mention.year.zip(header.date).is_some_and(|(year, date)| year + 2 >= date.year())
}

/// Whether another report comes straight after a citation, so that it is open which court each is of.
fn is_followed_by_step(parsed: &Parsed<'_>, place: usize) -> bool {
    let [mention, next, ..] = &parsed.decision.mentions[place..] else { return false };
    let is_nameless = next.name.is_none() || next.form == Form::History;
    next.is_case_address()
        && is_nameless
        && parsed.lower.get(mention.span.end..next.span.start).is_some_and(|gap| gap.trim() == ";")
}

/// Whether a citation may be of an earlier step of this case: it has no name or this case's, or it is a recent one
/// that stands as a sentence of its own, since a case may be renamed on appeal.
fn is_of_own_case(parsed: &Parsed<'_>, place: usize) -> bool {
    let Decision { mentions, sentences, header, .. } = parsed.decision;
    let mention = &mentions[place];
    let stands_alone =
        || sentences.get(parsed.sentence_at(mention.span.start)).is_some_and(|it| it.start == mention.span.start);
    matches!(mention.form, Form::Full | Form::History)
        && (mention.name.is_none()
            || is_recent(mention, header)
                && (stands_alone() && mention.parties.shares_a_party(&header.parties)
                    || mention.parties.agrees_with(&header.parties)))
}

/// The words before a citation: those of its sentence, or of the one that it supports; and those within reach.
fn leads(parsed: &Parsed<'_>, place: usize) -> [String; 2] {
    let Decision { mentions, sentences, .. } = parsed.decision;
    let (start, number) = (mentions[place].span.start, parsed.sentence_at(mentions[place].span.start));
    let stands_alone = sentences.get(number).is_some_and(|sentence| sentence.start == start);
    let sentence =
        sentences.get(number.saturating_sub(usize::from(stands_alone))).map_or(start, |it| it.start.min(start));
    // Words that belong to another case, which is cited by name, are about that case.
    let named =
        mentions[..place].iter().rev().take(4).find(|earlier| earlier.name.is_some()).map_or(0, |it| it.span.end);
    [sentence, reach_back(parsed.lower, start, REACH)].map(|from| match from {
        _ if named > sentence || start - sentence > REACH => String::new(),
        _ => one_line(&parsed.lower[from.max(named)..start]),
    })
}

/// Whether the last court that some words name is one of appeal.
fn is_appellate(lead: &str) -> Option<bool> {
    // In "affirmed the judgment of the District Court", that court is not the one that acts.
    let acts = |&(at, _): &(usize, &str)| {
        !["judgment of the ", "decree of the ", "decision of the ", "affirmed the ", "reversed the "]
            .iter()
            .any(|it| lead[..at].ends_with(it))
    };
    let last = |courts: &[&str], is_any: bool| {
        // Searching forwards uses vector instructions, and most leads name no court.
        let named = courts.iter().filter(|&court| lead.contains(court));
        named.filter_map(|court| lead.rmatch_indices(court).find(|it| is_any || acts(it))).max().map(|it| it.0)
    };
    let (above, below) = (last(APPELLATE_COURTS, true), last(&LOWER_COURTS, false));
    above.or(below).map(|_| above > below)
}

/// Notes the reversals that a citation's history reports: "Holt, rev'd, 300 U.S. 5" and "Holt, rev'g 12 F.2d 80".
pub(super) fn note_reversals(parsed: &Parsed<'_>, readings: &mut [Reading]) {
    let mentions = parsed.decision.mentions;
    for step in (1..mentions.len()).filter(|&step| mentions[step].form == Form::History) {
        let start = mentions[step].span.start;
        let gap =
            &parsed.lower[reach_back(parsed.lower, start, 200).max(mentions[step - 1].span.end.min(start))..start];
        let has =
            |words: &[&str]| gap.split([' ', ',', '(', '\n']).any(|word| words.contains(&&*word.replace('’', "'")));
        let reversed = match mentions[step - 1].span.end >= parsed.decision.header.end {
            true if has(&["rev'd", "revd", "reversed", "vacated"]) => step - 1,
            true if has(&["rev'g", "reversing", "vacating"]) => step,
            _ => continue,
        };
        readings[reversed].reported =
            readings[reversed].reported.or(parsed.is_reviewable(reversed).then_some(Treatment::Reversed));
    }
}
