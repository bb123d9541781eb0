//! Who speaks where in a decision: the court, or a judge who writes separately.

use std::collections::VecDeque;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::document::{Extent, Span};
use crate::text::marks::footnote_mark;
use crate::text::{reach_back, reach_forward};

/// Whose words some text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Voice {
    /// The court's.
    Majority,
    /// A concurring judge's.
    Concurrence,
    /// A dissenting judge's, even in part.
    Dissent,
    /// The reporter's, before the opinion: a syllabus, or the arguments of counsel.
    Reporter,
}

impl Voice {
    /// Its name in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Majority => "majority",
            Self::Concurrence => "concurrence",
            Self::Dissent => "dissent",
            Self::Reporter => "reporter",
        }
    }
}

/// The lower-case words of a line that names an opinion's author.
#[rustfmt::skip]
const BYLINE_WORDS: &[&str] = &[
    "with", "whom", "and", "join", "joins", "joined", "joining", "by", "as", "to", "in", "part", "parts", "the", "of",
    "judgment", "result", "except", "all", "but", "specially", "separate", "opinion", "court", "delivered", "announced",
    "dissenting", "dissents", "dissent", "concurring", "concurs", "concur", "from", "denial", "certiorari", "rehearing",
    "en", "banc", "filed", "a", "following", "which", "respecting", "for", "these", "reasons", "respectfully", "separately",
];

const TITLES: [&str; 6] = ["justice", "justices", "judge", "judges", "j", "jj"];

/// The stretches of a text by who speaks in them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Opinions {
    /// Where each voice takes over, in order. The first starts at 0.
    changes: Vec<(usize, Voice)>,
}

impl Opinions {
    /// Finds the bylines among the `sentences` of `text`. A footnote belongs to the opinion that has its mark.
    pub fn of(text: &str, sentences: &[Span], extent: Extent) -> Self {
        let first = match extent {
            Extent::Whole | Extent::Majority => Voice::Majority,
            Extent::Concurrence => return Self { changes: vec![(0, Voice::Concurrence)] },
            Extent::Dissent => return Self { changes: vec![(0, Voice::Dissent)] },
        };
        let mut changes = vec![(0, first)];
        let mut has_court_spoken = false;
        for sentence in sentences {
            let Some(Byline { voice, opens_opinion }) = byline(&text[sentence.clone()]) else { continue };
            // "Vale, J., filed a dissenting opinion" in a list of the judges' votes heads nothing.
            let has = |words| text[sentence.clone()].contains(words);
            let starts_line = text[..sentence.start].trim_end_matches(' ').ends_with('\n');
            if has(" filed ") && !starts_line || has(" delivered a ") {
                continue;
            }
            if voice == Voice::Majority && !std::mem::replace(&mut has_court_spoken, true) {
                changes = vec![(0, Voice::Reporter)];
            }
            changes.truncate(changes.partition_point(|change| change.0 < sentence.start));
            let before = changes.last().map_or(first, |change| change.1);
            changes.push((sentence.start, voice));
            // "Justice Holt dissents." may be all that is said, and footnotes of the court's may follow.
            if !opens_opinion && let Some(length) = paragraph_length(&text[sentence.end..]) {
                changes.push((sentence.end + length, before));
            }
        }
        let delivered = delivered(text);
        if let Some(&(start, _)) = delivered.first().filter(|_| !has_court_spoken) {
            // "Holt J. dissenting" in a headnote, or after the formula of the result, heads nothing.
            changes.retain(|change| delivered.len() == 1 && change.0 > start + 200);
            changes.extend([(0, Voice::Reporter)].into_iter().chain(delivered));
            changes.sort_by_key(|change| change.0);
        }
        let mut opinions = Self { changes };
        if opinions.changes.len() > 1 {
            opinions.changes.extend(opinions.footnotes(text));
            opinions.changes.sort_by_key(|change| change.0);
        }
        opinions
    }

    /// Who speaks at a byte of the text.
    pub fn voice_at(&self, position: usize) -> Voice {
        self.changes[self.changes.partition_point(|change| change.0 <= position) - 1].1
    }

    /// Where the first opinion starts.
    pub(crate) fn start(&self) -> usize {
        self.changes.iter().find(|change| change.1 != Voice::Reporter).map_or(0, |change| change.0)
    }

    /// Each stretch, in order, of a text that is `length` bytes long.
    pub fn stretches(&self, length: usize) -> impl Iterator<Item = (Span, Voice)> + '_ {
        let ends = self.changes.iter().skip(1).map(|change| change.0).chain([length]);
        self.changes.iter().zip(ends).map(|(&(start, voice), end)| (start..end, voice))
    }

    /// Where each footnote starts, with the voice at its mark. Every opinion may have a note 1: they come in order.
    fn footnotes(&self, text: &str) -> Vec<(usize, Voice)> {
        let notes_start = memchr::memmem::rfind(text.as_bytes(), b"NOTES")
            .filter(|&at| text[at + "NOTES".len()..].trim_start().starts_with('['));
        let mut unanswered: HashMap<&str, VecDeque<Voice>> = HashMap::default();
        let mut found = Vec::new();
        for at in memchr::memchr_iter(b'[', text.as_bytes()) {
            let Some(length) = footnote_mark(&text.as_bytes()[at..]) else { continue };
            let marks = unanswered.entry(&text[at..at + length]).or_default();
            if notes_start.is_some_and(|start| at > start) || text[..at].trim_end_matches(' ').ends_with('\n') {
                found.extend(marks.pop_front().map(|voice| (at, voice)));
            } else {
                marks.push_back(self.voice_at(at));
            }
        }
        found
    }
}

/// The opinions that start as in Canada and India: "The judgment of the Court was delivered by", or "The reasons of
/// Holt and Vale JJ. were delivered by Vale J. (dissenting)".
fn delivered(text: &str) -> Vec<(usize, Voice)> {
    const OPENINGS: [&str; 6] = [
        "The judgment ",
        "The Judgment ",
        "The reasons ",
        "The following ",
        "English version of ",
        "Judgment of the Court ",
    ];
    let opinion = |verb: usize| {
        let (from, after) = (reach_back(text, verb, 250), &text[verb..reach_forward(text, verb, 90)]);
        let start = from + OPENINGS.iter().filter_map(|words| text[from..verb].rfind(words)).max()?;
        let lead = &text[start..verb];
        let is_formula = lead.split(|c: char| !c.is_alphabetic()).all(|word| {
            !word.starts_with(char::is_lowercase)
                || BYLINE_WORDS.contains(&word)
                || ["was", "were", "are", "version"].contains(&word)
        });
        let is_named = lead.contains(" JJ")
            || lead.contains("the Court w")
            || lead.ends_with("the Court ")
            || lead.contains("following")
            || lead.len() < 20;
        let voice = match lead.contains("reasons") {
            _ if after.contains("(dissenting") => Voice::Dissent,
            true => Voice::Concurrence,
            false => Voice::Majority,
        };
        (is_formula
            && is_named
            && ["delivered by", "delivered orally", "delivered:"].iter().any(|it| after.starts_with(it)))
        .then_some((start, voice))
    };
    let mut found = Vec::from_iter(memchr::memmem::find_iter(text.as_bytes(), "delivered").filter_map(opinion));
    // Where every judge gives reasons and none the judgment, those who do not dissent are the court.
    if found.iter().all(|opinion| opinion.1 != Voice::Majority) {
        found
            .iter_mut()
            .filter(|opinion| opinion.1 == Voice::Concurrence)
            .for_each(|opinion| opinion.1 = Voice::Majority);
    }
    found
}

/// The bytes up to the next empty line, if one comes soon.
fn paragraph_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 4000;
    let bytes = &text.as_bytes()[..text.len().min(LONGEST)];
    memchr::memchr_iter(b'\n', bytes)
        .find(|&at| bytes[at + 1..].iter().find(|byte| !b" \r".contains(byte)) == Some(&b'\n'))
}

struct Byline {
    voice: Voice,
    opens_opinion: bool,
}

/// Reads "MR. JUSTICE HOLT, with whom JUSTICE VALE joins, dissenting." and "Holt, J., delivered the opinion of the Court."
fn byline(sentence: &str) -> Option<Byline> {
    let line = memchr::memchr(b':', sentence.as_bytes()).map_or(sentence, |colon| &sentence[..colon]);
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let fits = |word: &str| match word {
        "See" | "Id" | "Ibid" | "Cf" | "As" | "In" => false,
        _ => !word.starts_with(char::is_lowercase) || BYLINE_WORDS.contains(&word),
    };
    if line.len() > 400
        || line.starts_with(['"', '“'])
        || line.contains('(') && !line.contains("(dissenting") && !line.contains("(concurring")
        || !words().all(fits)
    {
        return None;
    }
    let has = |wanted: &[&str]| words().any(|word| wanted.iter().any(|listed| listed.eq_ignore_ascii_case(word)));
    // "DISSENT", "Concurring Opinion", "I respectfully dissent."
    let is_heading =
        words().count() <= 3 && (line.starts_with("I ") && has(&["dissent"]) || !line.contains(['.', ',']));
    let voice = match () {
        () if !has(&TITLES) && !is_heading => return None,
        () if has(&["delivered", "announced"]) && !has(&["dissenting", "concurring", "separate"]) => Voice::Majority,
        () if has(&["dissenting", "dissents", "dissent"]) => Voice::Dissent,
        () if has(&["concurring", "concurs", "concur", "concurrence", "separate", "respecting"]) => Voice::Concurrence,
        () => return None,
    };
    Some(Byline {
        voice,
        opens_opinion: is_heading
            || has(&["delivered", "announced", "dissenting", "concurring", "separate", "respecting", "reasons"]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::sentences;

    /// The voice at each `#`.
    fn voices(text: &str) -> Vec<&'static str> {
        let opinions = Opinions::of(text, &sentences(text, &[]), Extent::Whole);
        text.match_indices('#').map(|(at, _)| opinions.voice_at(at).as_str()).collect()
    }

    #[test]
    fn bylines_part_the_opinions() {
        let text = "Mr. Ames argued #.\nMR. JUSTICE HOLT delivered the opinion of the Court. So # (Vale, J., dissenting). \
            Justice Vale, dissenting, said # then. JUSTICE KENT, concurring in the judgment. I agree #.\n\
            LYLE, Circuit Judge, with whom VALE, J., joins, concurring in part and dissenting in part: I do not #.";
        assert_eq!(voices(text), ["reporter", "majority", "majority", "concurrence", "dissent"]);
    }

    #[test]
    fn a_canadian_dissent_may_come_first() {
        let text = "Held #. The reasons of Holt and Vale JJ. were delivered by Vale J. (dissenting) -- It is #. \
            The judgment of Kent and Lyle JJ. was delivered by Kent J. -- It is not #. \
            The following are the reasons delivered by Ames J. -- I agree #.";
        assert_eq!(voices(text), ["reporter", "dissent", "majority", "concurrence"]);
    }

    #[test]
    fn only_this_courts_formula_starts_the_opinion() {
        assert_eq!(voices("The judgment of the Court was delivered by Vale J. It is #."), ["majority"]);
        assert_eq!(voices("It is #. The judgment of the Court of Appeal was delivered by Holt LJ."), ["majority"]);
    }

    #[test]
    fn footnotes_go_with_their_marks() {
        let text =
            "It is so.[1] It is.[2] JUSTICE VALE, dissenting. It is not.[1] NOTES [1] See #. [2] See #. [1] See #.";
        assert_eq!(voices(text), ["majority", "majority", "dissent"]);
    }

    #[test]
    fn a_noted_dissent_lasts_for_its_paragraph() {
        assert_eq!(voices("It is so. Justice Vale dissents. He says #.\n\n1. See #."), ["dissent", "majority"]);
    }
}
