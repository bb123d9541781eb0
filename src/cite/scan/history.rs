//! Marks the citations that are a case's prior or subsequent history.

use crate::cite::names::WordsBefore;
use crate::cite::{Form, Kind, Mention};

/// Words that announce a later or earlier step of the case just cited.
#[rustfmt::skip]
const STEPS: &[&str] = &[
    "aff'd", "affd", "affirmed", "aff'g", "affirming", "rev'd", "revd", "reversed", "rev'g", "reversing", "denied", "den",
    "granted", "dismissed", "dism'd", "vacated", "vacating", "modified", "modifying", "amended", "remanded", "refused",
    "enforced", "enforcing", "withdrawn", "superseded",
];

/// The most words, and the most bytes, between a case and a step of its history.
const MAX_WORDS: usize = 9;
const MAX_BYTES: usize = 200;

pub(super) fn is_step(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphabetic());
    let is_word =
        |step: &&str| step.chars().eq(word.chars().map(|c| if c == '’' { '\'' } else { c.to_ascii_lowercase() }));
    STEPS.iter().any(is_word)
}

/// Marks "cert. denied, 379 U.S. 851" and "aff'd sub nom. Holt v. Marsh, 379 U.S. 851" after another citation.
pub(super) fn mark(text: &str, mentions: &mut [Mention]) {
    for index in 1..mentions.len() {
        let [.., parent, mention] = &mut mentions[..=index] else { continue };
        if parent.kind != Kind::Case || mention.form != Form::Full || !mention.is_case_address() {
            continue;
        }
        let phrase = || WordsBefore::new(text, parent.span.end, mention.span.start).map(|word| word.text);
        let is_renamed = mention.name.is_some() && phrase().next().is_some_and(|word| word.starts_with("nom"));
        let is_close = || mention.span.start - parent.span.end < MAX_BYTES && phrase().nth(MAX_WORDS).is_none();
        if (mention.name.is_none() || is_renamed) && is_close() && phrase().flat_map(str::split_whitespace).any(is_step)
        {
            mention.form = Form::History;
            if !is_renamed {
                (mention.name, mention.parties) = (parent.name.clone(), parent.parties.clone());
            }
        }
    }
}
