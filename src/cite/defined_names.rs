//! The short names that a document gives to the cases that it cites: `(“HUG”)`, `(Norland II)`, `[Vavilov]`.

use foldhash::HashMap;

use super::cursor::Cursor;
use super::names::{clean, word_length};
use super::parties::{PartyKey, is_versus};
use super::{Form, Mention, Parties};

const LONGEST: usize = 80;

pub(super) struct DefinedName {
    pub name: String,
    /// The position of the mention that it stands for.
    pub source: usize,
    /// The end of the brackets that give it.
    pub from: usize,
}

/// By their first word, the longest first.
#[derive(Default)]
pub(super) struct DefinedNames(HashMap<PartyKey, Vec<DefinedName>>);

impl DefinedNames {
    /// The most definitions that start with one word, which keeps the work linear.
    const MAX_PER_WORD: usize = 20;

    pub fn of(text: &str, mentions: &[Mention]) -> Self {
        let mut definitions = Self::default();
        for (source, mention) in
            mentions.iter().enumerate().filter(|(_, it)| it.can_be_antecedent() && it.name.is_some())
        {
            let limit = mentions.get(source + 1).map_or(text.len(), |next| next.span.start);
            let Some((name, from)) = defined(&text[..limit], mention) else { continue };
            // A definition after a case's history names the case, not the last step of that history.
            let is_step = |&step: &usize| mentions[step].form == Form::History;
            let source = (1..=source).rev().take(8).take_while(is_step).last().map_or(source, |step| step - 1);
            let alike = definitions.0.entry(first_key(&name)).or_default();
            if alike.len() < Self::MAX_PER_WORD && alike.iter().all(|other| other.name != name) {
                alike.insert(
                    alike.partition_point(|other| other.name.len() > name.len()),
                    DefinedName { name, source, from },
                );
            }
        }
        definitions
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The defined name that `text` starts with. Its first word has `key`.
    pub fn at(&self, key: PartyKey, text: &str) -> Option<&DefinedName> {
        let is_here = |it: &&DefinedName| {
            let same = |(a, b): (u8, u8)| a == b || a == b' ' && b == b'\n';
            text.get(it.name.len()..).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
                && it.name.bytes().zip(text.bytes()).all(same)
        };
        self.0.get(&key)?.iter().find(is_here)
    }

    /// The position of the mention that `name` was defined to stand for.
    pub fn source_of(&self, name: &str) -> Option<usize> {
        self.at(first_key(name), name).filter(|it| it.name.len() == name.len()).map(|it| it.source)
    }
}

fn first_key(name: &str) -> PartyKey {
    PartyKey::of(&name[..word_length(name)])
}

/// The name in brackets that end a mention or follow it, and where they end.
fn defined(text: &str, mention: &Mention) -> Option<(String, usize)> {
    let written = &text[mention.span.clone()];
    // Initials in brackets may have been taken for a court's.
    let last = written.ends_with(')').then(|| written.rfind('(')).flatten();
    let before_citation = written.find("(“").or_else(|| written.find("(\""));
    let mut cursor = Cursor::new(text, before_citation.or(last).map_or(mention.span.end, |at| mention.span.start + at));
    (0..3).find_map(|_| {
        let is_square = cursor.space().peek()? == b'[';
        let length = cursor.bytes().iter().take(LONGEST).position(|&byte| byte == b']').filter(|_| is_square);
        let inside = match length {
            Some(length) => (&cursor.rest()[1..length], cursor.at += length + 1).0,
            None => cursor.parenthetical(LONGEST)?,
        };
        Some((short_name(inside, mention, cursor.at > mention.span.end)?, cursor.at))
    })
}

/// The name that some brackets give to a mention's case. Unless it is marked as one and follows the citation, it must
/// be made of the parties' words or of their initials.
fn short_name(inside: &str, mention: &Mention, is_after: bool) -> Option<String> {
    let mut name = inside.trim();
    for lead in ["hereinafter", "hereafter", "ci-après", ",", "referred to as", "cited as"] {
        name = name.strip_prefix(lead).unwrap_or(name).trim_start();
    }
    let is_quotation_mark = |c: char| "\"“”'‘’«» ".contains(c);
    let is_marked = name.len() < inside.trim().len() || name.trim_start_matches("the ").starts_with(is_quotation_mark);
    let name = name.trim_start_matches("the ").trim_matches(is_quotation_mark).trim_start_matches("the ");
    let name = [" case", " decision", " judgment"].iter().fold(name, |name, noun| name.trim_end_matches(noun));
    let is_word = |word: &str| {
        !word.starts_with(char::is_lowercase) || is_versus(word) || matches!(word, "of" | "and" | "re" | "de")
    };
    if !name.starts_with(char::is_uppercase)
        || name.len() < 2
        || name.split_whitespace().count() > 6
        || !name.split_whitespace().all(is_word)
    {
        return None;
    }
    let stem = without_numeral(name).0;
    let is_initials = || {
        let mut initials = mention.name.iter().flat_map(|name| name.chars()).filter(char::is_ascii_uppercase);
        stem.len() > 2 && stem.chars().all(|letter| initials.any(|initial| initial == letter))
    };
    let parties = Parties::of(stem);
    let is_of_parties = parties.is_identifying() && parties.is_within(&mention.parties) && !name.contains(',');
    (is_marked && is_after || is_of_parties || is_after && is_initials() || !is_marked && is_initials())
        .then(|| clean(name))
}

/// "Holt II" is "Holt" and the second of its stages.
pub(super) fn without_numeral(name: &str) -> (&str, Option<usize>) {
    let numbered = name.rsplit_once(' ').and_then(|(stem, last)| {
        let stage = ["I", "II", "III", "IV", "V", "VI"].iter().position(|numeral| *numeral == last)?;
        Some((stem, Some(stage)))
    });
    numbered.unwrap_or((name, None))
}
