//! Finds where a case's name begins, reading backwards from its citation.

use crate::document::Span;
use crate::text::marks::star_page;
use crate::text::{is_abbreviation, reach_back};

/// A party's name is no longer than this, in words.
const LONGEST_PARTY: usize = 16;

/// Words that are capitalised only because they open a sentence or a citation.
#[rustfmt::skip]
fn is_lead_in(word: &str) -> bool {
    matches!(word.trim_end_matches([',', '.']),
        "See" | "Cf" | "In" | "But" | "Compare" | "Accord" | "Also" | "And" | "Contra" | "E.g" | "Thus" | "Under" | "Since"
        | "As" | "Although" | "Though" | "While" | "When" | "Where" | "Whether" | "After" | "Before" | "Until" | "If"
        | "Because" | "Both" | "Like" | "Unlike" | "Following" | "Citing" | "Quoting" | "Applying" | "On" | "Upon" | "To"
        | "From" | "With" | "By" | "Of" | "For" | "Nor" | "Neither" | "Or" | "So" | "Then" | "Yet" | "However"
        | "Moreover" | "Indeed" | "Finally" | "Similarly" | "Likewise" | "Accordingly" | "Therefore" | "Hence" | "Here"
        | "There" | "That" | "This" | "Even" | "Later" | "Again" | "Id" | "Ibid" | "Note" | "Distinguishing" | "Given"
        | "Despite" | "Today" | "Consequently" | "Further" | "Furthermore" | "Nevertheless" | "Vide" | "Overruling"
        | "Perhaps" | "Unless" | "Insofar" | "Whatever" | "Once" | "Only" | "Instead" | "Rather" | "Certainly" | "Arguably")
}

/// Lower-case words inside a party's name.
#[rustfmt::skip]
fn is_connector(word: &str) -> bool {
    matches!(word.trim_end_matches(','),
        "of" | "the" | "&" | "and" | "for" | "de" | "del" | "der" | "di" | "du" | "la" | "le" | "van" | "von" | "y" | "ex"
        | "rel." | "et" | "al." | "ux." | "etc." | "&c." | "&c" | "d/b/a" | "dem." | "parte" | "re"
        | "plc" | "p" | "others" | "another" | "ors" | "ors." | "anr" | "anr." | "anor")
}

pub(super) fn is_versus(word: &str) -> bool {
    matches!(word, "v." | "v" | "vs." | "vs" | "versus" | "v.," | "Vs." | "Vs" | "VS." | "v/s")
}

/// Whether a word that follows a comma still belongs to the party before it.
pub(super) fn is_suffix(word: &str) -> bool {
    let word = word.trim_end_matches([',', '.']);
    ["Inc", "Ltd", "LLC", "L.L.C", "LLP", "L.P", "N.A", "S.A", "Jr", "Sr", "etc", "&c", "Co", "P.C", "Limited"]
        .iter()
        .any(|suffix| suffix.eq_ignore_ascii_case(word))
}

fn is_capitalised(word: &str) -> bool {
    // A bracket of several words goes by its last.
    let word = word.rsplit(' ').next().filter(|_| word.ends_with(')')).unwrap_or(word).trim_start_matches('(');
    let after_particle = word.strip_prefix("d'").or_else(|| word.strip_prefix(['e', 'i', '&'])).unwrap_or(word);
    after_particle.starts_with(char::is_uppercase) || word == "others)"
}

/// The words before a position, last first, without star pages. They end at an empty line.
#[derive(Clone)]
pub(super) struct WordsBefore<'t> {
    text: &'t str,
    floor: usize,
    end: usize,
}

/// A word with its punctuation, and where it starts.
#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    pub text: &'t str,
    pub start: usize,
    /// Whether a line break follows it.
    ends_line: bool,
}

impl Word<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

impl<'t> WordsBefore<'t> {
    /// No name reaches further back than this many bytes.
    const REACH: usize = 400;

    pub fn new(text: &'t str, floor: usize, end: usize) -> Self {
        let reach = reach_back(text, end, Self::REACH);
        Self { text, floor: floor.max(reach).min(end), end }
    }

    /// The start of "(on the application of Pell)" or "(A Child)", if the word from `start` to `end` closes that.
    fn before_bracket(&self, start: usize, end: usize) -> usize {
        let word = &self.text[start..end];
        let opening =
            (word.ends_with(')') && !word.starts_with('(')).then(|| self.text[self.floor..start].rfind('(')).flatten();
        let is_in_name = |&at: &usize| {
            let inside = &self.text[self.floor + at + 1..end];
            let is_title = inside.len() < 60
                && inside.starts_with(char::is_uppercase)
                && !inside.contains(|c: char| c.is_ascii_digit() || c == '.');
            let is_closed_here = inside.find(')') == Some(inside.len() - 1);
            is_closed_here && (is_title || inside.len() < 120 && self.text[end..].starts_with(" v"))
        };
        opening.filter(is_in_name).map_or(start, |at| self.floor + at)
    }

    /// The start of a word's first half, if the word at `start` was broken at the end of a line.
    fn before_hyphenation(&self, start: usize) -> usize {
        let before = &self.text[self.floor..start];
        let half = before.trim_end().strip_suffix('-').filter(|half| before[half.len()..].contains('\n'));
        let half = half.filter(|_| self.text[start..].starts_with(char::is_lowercase));
        half.map_or(start, |half| self.floor + half.trim_end_matches(|c: char| !c.is_whitespace()).len())
    }
}

impl<'t> Iterator for WordsBefore<'t> {
    type Item = Word<'t>;

    fn next(&mut self) -> Option<Word<'t>> {
        loop {
            let before = self.text[self.floor..self.end].trim_end();
            let end = self.floor + before.len();
            let line_breaks = self.text.as_bytes()[end..self.end].iter().filter(|&&byte| byte == b'\n').count();
            if before.is_empty() || line_breaks > 1 {
                return None;
            }
            let is_dash = |c: char| matches!(c, '—' | '\u{97}');
            let start = self.floor + before.trim_end_matches(|c: char| !c.is_whitespace() && !is_dash(c)).len();
            if start == end {
                return None;
            }
            let start = self.before_bracket(self.before_hyphenation(start), end);
            self.end = start;
            let text = &self.text[start..end];
            if star_page(text.as_bytes()) != Some(text.len()) {
                return Some(Word { text, start, ends_line: line_breaks > 0 });
            }
        }
    }
}

/// How sure it is that some words are a case's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// "Holt v. Acme".
    Versus,
    /// "In re Holt", "The Marigold", "Civil Rights Cases".
    Titled,
    /// Any capitalised words: a name only if an earlier citation says so.
    Bare,
}

/// The name that ends at `end`, or at a comma there, and does not reach back past `floor`.
pub(super) fn name_before(text: &str, floor: usize, end: usize) -> Option<(Span, Style)> {
    let mut words = WordsBefore::new(text, floor, end);
    let mut last = words.clone().next()?;
    if last.text == "," {
        words.next();
        last = words.clone().next()?;
    }
    let name_end = last.start + last.text.trim_end_matches(',').len();
    if let Some(start) = second_party(words.clone()).and_then(party_start) {
        return Some((start..name_end, Style::Versus));
    }
    if matches!(last.text.trim_end_matches(','), "case" | "cases") {
        words.next();
    }
    let start = party_start(words).filter(|&start| start < name_end)?;
    let name = &text[start..name_end];
    let is_titled = ["In re ", "Ex parte ", "Ex Parte ", "Re ", "Matter of ", "Estate of ", "Petition of ", "The "]
        .iter()
        .any(|title| name.starts_with(title))
        || ["Case", "Cases", "Appeal", "Estate", "Will"].iter().any(|title| name.ends_with(title) && name != *title);
    Some((start..name_end, if is_titled { Style::Titled } else { Style::Bare }))
}

/// Reads back over a second party and its "v.", and gives the words before that.
fn second_party(mut words: WordsBefore<'_>) -> Option<WordsBefore<'_>> {
    for count in 0..=LONGEST_PARTY {
        let word = words.next()?.text;
        if is_versus(word) {
            return (count > 0).then_some(words);
        }
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '$' || c == '#');
        let is_part =
            is_capitalised(word) || is_connector(word) || is_number || matches!(word, "in" | "to" | "on" | "at");
        if !is_part || word.ends_with([';', ':', '"', '”']) || matches!(word, "See" | "Cf." | "In" | "Compare") {
            return None;
        }
    }
    None
}

/// Where the party that `words` ends with begins.
pub(super) fn party_start(words: WordsBefore<'_>) -> Option<usize> {
    let text = words.text;
    let precedes_versus = text[words.end..].starts_with('v');
    let mut start = None;
    let mut after: Option<Word<'_>> = None;
    // A comma parts a name from the sentence before it, except in a list such as "Chicago, B. & Q. R. Co.".
    let mut since_ampersand = usize::MAX;
    // In "Holt, Receiver, v. Marsh" a pair of commas sets off a role.
    let mut in_role = false;
    for word in words.take(LONGEST_PARTY) {
        let bare = word.text.trim_start_matches(['(', '[', '"', '“', '\'', '‘', '`', '*', '_']);
        let next = after.map_or("", |next| next.text);
        if is_lead_in(bare) && !(bare == "In" && next == "re") && after.is_some() {
            break;
        }
        let opens_role =
            word.text.ends_with(',') && std::mem::replace(&mut in_role, after.is_none() && precedes_versus);
        if after.is_some() && !opens_role && ends_clause(word, next, since_ampersand) {
            break;
        }
        if is_capitalised(bare) || (after.is_none() && bare.starts_with(|c: char| c.is_ascii_digit())) {
            start = Some(word.end() - bare.len());
        } else if matches!(bare, "ex" | "in") && matches!(next, "parte" | "re") {
            return Some(word.end() - bare.len());
        } else if !is_connector(bare)
            || (next == "the" && bare != "of")
            || (bare == "and"
                && since_ampersand > 3
                && !is_company(text, word)
                && !joins_parties(next, &text[..word.start]))
        {
            break;
        }
        if bare.len() < word.text.len() && !word.text.ends_with(')') {
            break;
        }
        since_ampersand =
            if matches!(bare, "&" | "&c." | "etc.," | "etc.") { 0 } else { since_ampersand.saturating_add(1) };
        after = Some(word);
    }
    start
}

/// Whether an "and" before `next` joins two parties: "Ames and Others", or "in Ames and Vale v. Poland".
fn joins_parties(next: &str, before: &str) -> bool {
    let mut words = before.split_whitespace().rev();
    let is_one_name = words.next().is_some_and(|word| word.chars().all(char::is_alphabetic) && is_capitalised(word));
    let follows_signal =
        words.next().is_some_and(|word| matches!(word.trim_start_matches('('), "in" | "In" | "see" | "See"));
    ["others", "another", "ors", "anr"].contains(&&*next.trim_end_matches(['.', ',']).to_lowercase())
        || is_one_name && follows_signal
}

/// Whether the words after an "and" read as the end of a firm's name, as in "Farmers Loan and Trust Co.".
fn is_company(text: &str, and: Word<'_>) -> bool {
    let party = text[and.end()..].split_whitespace().take(4).take_while(|word| !is_versus(word));
    party
        .skip(1)
        .any(|word| matches!(word.trim_end_matches(','), "Co." | "Company" | "Railroad" | "Railway" | "R." | "Ry."))
}

/// Whether `word` ends a sentence, a clause or a heading, so that a name cannot run back over it.
fn ends_clause(word: Word<'_>, next: &str, since_ampersand: usize) -> bool {
    if let Some(stem) = word.text.strip_suffix('.') {
        return !is_abbreviation(stem) && !is_connector(word.text);
    }
    if word.text.ends_with(',') {
        return !is_suffix(next) && since_ampersand > 4;
    }
    let is_heading = word.ends_line && word.text.len() > 3 && !word.text.contains(char::is_lowercase);
    let is_possessive = matches!(word.text, "Court's" | "Court’s");
    is_heading || is_possessive || word.text.ends_with([';', ':', '"', '”', '?', '!', ']']) || word.text.ends_with(".)")
}

/// A name on one line, without the star pages and emphasis marks in it.
pub(super) fn clean(written: &str) -> String {
    let mut name = String::with_capacity(written.len());
    for word in written.split_whitespace().filter(|word| star_page(word.as_bytes()) != Some(word.len())) {
        if name.ends_with('-') && word.starts_with(char::is_lowercase) {
            name.pop();
        } else if !name.is_empty() {
            name.push(' ');
        }
        name.push_str(word.trim_matches(['*', '_']));
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_starts_where_the_sentence_around_it_stops() {
        for (before, name) in [
            ("It is settled. See ", "Holt v. Marsh"),
            ("It binds the United States. ", "Holt v. Marsh"),
            ("the doctrine of ", "Bank of the United States v. Marsh"),
            ("So held Justice Vale, ", "Holt v. Board of Education"),
            ("as in ", "Chicago, B. & Q. R. Co. v. Marsh, Inc."),
            ("Vale, supra, and ", "Holt Loan and Trust Co. v. Marsh"),
            ("by Congress and ", "Holt v. Marsh"),
            ("(quoting ", "Missouri ex rel. Holt v. Marsh"),
            ("In ", "Acme, Inc. v. One 1936 Ford Coach"),
            ("ARGUMENT\n", "Holt *12 v.\nMarsh"),
            ("under the Sherman Act. ", "Holt, Receiver, v. Marsh"),
            ("See ", "In re T.W."),
            ("Compare ", "Ex parte Holt"),
            ("as in the ", "Civil Rights Cases"),
            ("at sea; ", "The Marigold"),
        ] {
            let text = format!("{before}{name}, ");
            let (span, style) = name_before(&text, 0, text.len()).unwrap();
            assert_eq!(&text[span], name);
            assert_ne!(style, Style::Bare, "{name}");
        }
    }
}
