//! Finds a case's name before its citation.

mod first_party;
mod second_party;
#[cfg(test)]
mod tests;
mod words;

pub(super) use self::first_party::LeadIn;
use self::first_party::party_start;
pub(super) use self::second_party::{FollowedBy, party_end};
pub(super) use self::words::{WordsBefore, is_lead_in, word_length};
use super::aside;
use super::cursor::Cursor;
use super::parties::is_versus;
use crate::document::{Jurisdiction, Span};
use crate::text::marks::star_page;
use crate::text::reach_back;

/// The most bytes in a second party and an aside together.
const REACH: usize = 320;

/// The form of a name, from the weakest sign of a case to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameStyle {
    /// Any capitalised words: a name only if something else says so.
    Bare,
    /// "The Marigold", "Civil Rights Cases", "Holt's case".
    Titled,
    /// "In re Holt", "Holt Ltd. (Re)".
    Matter,
    /// "Holt v. Acme".
    Versus,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Name {
    pub span: Span,
    pub style: NameStyle,
    pub lead: LeadIn,
    /// The "v." with any hyphens around it.
    versus: Option<Span>,
}

impl Name {
    pub fn bare(span: Span) -> Self {
        Self { span, style: NameStyle::Bare, lead: LeadIn::Prose, versus: None }
    }

    /// Leaves out the "Holt and" of "Holt and Vale v. Ames", if `is_cited` knows that for another case's name.
    pub fn without_earlier_case(mut self, text: &str, is_cited: impl Fn(&str) -> bool) -> Self {
        let first = &text[self.span.start..self.versus.as_ref().map_or(self.span.start, |versus| versus.start)];
        if let Some(joiner) = first.find(" and ").filter(|&joiner| is_cited(&first[..joiner])) {
            self.span.start += joiner + " and ".len();
        }
        self
    }

    /// The two parties around `versus`, of which the second ends within `text`.
    pub fn around(text: &str, floor: usize, versus: Span, before: FollowedBy) -> Option<Self> {
        let end = party_end(Cursor::new(text, versus.end), before)?;
        let (start, lead) = party_start(WordsBefore::new(text, floor, versus.start), true)?;
        Some(Self { span: start..end, style: NameStyle::Versus, lead, versus: Some(versus) })
    }

    /// The name before the citation that starts at `end`. It does not reach back past `floor`.
    pub fn before(text: &str, floor: usize, end: usize, home: Jurisdiction) -> Option<Self> {
        let text = &text[..end];
        let from = reach_back(text, end, REACH).max(floor);
        let is_no_initial = |versus: &Span| {
            home != Jurisdiction::Us
                || !matches!(&text[versus.clone()], "V." | "V")
                || text[..versus.start].trim_end().ends_with(char::is_uppercase)
        };
        let reaches_end = |name: &Self| {
            let gap = &text[name.span.end..];
            aside::length(gap) == gap.len() || home == Jurisdiction::In && gap.trim() == ";"
        };
        let two_parties = versus_in(text, from..end)
            .filter(is_no_initial)
            .and_then(|versus| Self::around(text, floor, versus, FollowedBy::Citation));
        two_parties.filter(reaches_end).or_else(|| Self::one_party(text, floor))
    }

    fn one_party(text: &str, floor: usize) -> Option<Self> {
        let is_gap = |word: &words::TextWord<'_>| match word.bracketed() {
            Some(inside) => {
                aside::CourtAndDate::in_brackets(inside)
                    .is_some_and(|_| inside.len() > 4 || inside.len() == 4 && !inside.ends_with('.'))
                    || inside.starts_with(['"', '“'])
            }
            None => {
                let is_number =
                    word.text.starts_with(|c: char| !c.is_alphabetic()) && !word.text.contains(char::is_lowercase);
                let is_marks = !word.text.contains(char::is_alphanumeric) && !word.text.ends_with([';', '.']);
                // Singapore points back to a paragraph: "Holt ([12] supra)".
                is_marks
                    || is_number && (word.text.contains('-') || word.text.starts_with("(["))
                    || matches!(word.text, "No." | "reported" | "in" | "at")
            }
        };
        let mut words = WordsBefore::new(text, floor, text.len());
        let skipped = words.clone().take(6).take_while(is_gap).count();
        let gap = words.by_ref().take(skipped).last().map_or("", |word| word.text);
        let last = words.clone().next().filter(|_| !matches!(gap, "in" | "at"))?;
        let mut end = last.start + last.text.trim_end_matches([',', '(', '[', '"', '”', '*', '_']).len();
        let is_case = matches!(&text[last.start..end], "case" | "cases");
        if is_case {
            words.next();
        } else if last.text.ends_with([';', ':']) || !last.text.contains(char::is_alphanumeric) {
            return None;
        }
        let (start, lead) = party_start(words, false).filter(|&(start, _)| start < end)?;
        if text[start..end].ends_with('.') && !crate::text::is_abbreviation(&text[last.start.max(start)..end - 1]) {
            end -= 1;
        }
        // A ship's name may be in quotation marks.
        let ship = ["The “", "The \""].iter().find_map(|title| text[floor..start].strip_suffix(title));
        let closer = text[end..].chars().next().filter(|c| matches!(c, '”' | '"'));
        let (start, end) =
            ship.zip(closer).map_or((start, end), |(before, closer)| (floor + before.len(), end + closer.len_utf8()));
        let name = &text[start..end];
        let is_titled = || {
            let titles = ["Case", "Cases", "Appeal", "Estate", "Will"];
            is_case || name.starts_with("The ") || titles.iter().any(|title| name.ends_with(title) && name != *title)
        };
        let style = match () {
            () if matter_title(name).is_some() || name.ends_with("(Re)") || name.ends_with(", Re") => NameStyle::Matter,
            () if name.split_whitespace().any(words::is_judicial) => return None,
            () if is_titled() && !super::Parties::of(name).is_empty() => NameStyle::Titled,
            () => NameStyle::Bare,
        };
        Some(Self { span: start..end, style, lead, versus: None })
    }

    /// As it is written, on one line.
    pub fn written(&self, text: &str) -> String {
        let is_plain =
            |versus: &Span| is_versus(&text[versus.clone()]) && text[versus.end..].starts_with(char::is_whitespace);
        match self.versus.as_ref().filter(|versus| !is_plain(versus)) {
            Some(versus) => {
                clean(&format!("{} v. {}", &text[self.span.start..versus.start], &text[versus.end..self.span.end]))
            }
            None => clean(&text[self.span.clone()]),
        }
    }
}

/// The length of the words that open a name such as "In re Holt".
pub(super) fn matter_title(name: &str) -> Option<usize> {
    #[rustfmt::skip]
    const TITLES: &[&str] = &[
        "In re", "Re", "Ex parte", "Ex p", "In the matter of", "Matter of", "Estate of", "Petition of", "Application of",
        "In the interest of", "Interest of", "Appeals of", "In the estate of", "Reference re", "Succession of", "Appeal of", "Adoption of",
    ];
    let opens = |title: &&&str| {
        name.get(..title.len()).is_some_and(|start| start.eq_ignore_ascii_case(title))
            && name[title.len()..].starts_with([' ', '\n', ':', '.'])
    };
    TITLES.iter().find(opens).map(|title| title.len())
}

/// The last word for "versus" in a stretch of `text`. "V." and "c." are also an initial and a chapter, so they count
/// only if there is no other.
pub(super) fn versus_in(text: &str, stretch: Span) -> Option<Span> {
    let bytes = &text.as_bytes()[stretch.clone()];
    let mut doubtful = None;
    for at in memchr::memrchr3_iter(b'v', b'V', b'c', bytes) {
        match versus_at(text, stretch.start + at)
            .filter(|(span, _)| span.start >= stretch.start && span.end <= stretch.end)
        {
            Some((span, true)) => return Some(span),
            Some((span, false)) => doubtful = doubtful.or(Some(span)),
            None => {}
        }
    }
    doubtful
}

/// The first "v." in a stretch of `text`: that of the first of several cases which were decided together.
pub(super) fn first_versus(text: &str, stretch: Span) -> Option<Span> {
    let is_sure = |versus: &Span| !matches!(&text[versus.clone()], "V." | "V" | "c.");
    let last = versus_in(text, stretch.clone())?;
    let earlier =
        std::iter::successors(Some(last), |later| versus_in(text, stretch.start..later.start).filter(is_sure));
    earlier.take(20).last()
}

/// The word for "versus" whose first letter is at `at`, and whether it can be nothing else.
pub(super) fn versus_at(text: &str, at: usize) -> Option<(Span, bool)> {
    let before = &text.as_bytes()[..at];
    let start = match before {
        [.., b'-'] => at - 1,
        [] | [.., b' ' | b'\n'] => at,
        // Text that was stripped of its markup has "HOLTv.MARSH".
        [.., b'A'..=b'Z', b'A'..=b'Z' | b'.'] | [.., b',' | b')'] | [.., b'a'..=b'z', b'.']
            if text[at..].starts_with("v.") =>
        {
            at
        }
        _ => return None,
    };
    let mut cursor = Cursor::new(text, at);
    let word = cursor.eat_while(|byte| byte.is_ascii_alphabetic() || byte == b'/');
    let is_dotted = cursor.eat_any(&[".,", ".", ","]);
    let is_closed = cursor.eat("-");
    let is_apart = is_closed || cursor.rest().starts_with(|c: char| c.is_whitespace() || is_dotted && c.is_uppercase());
    let follows_name = || {
        let previous =
            text[reach_back(text, start, 40)..start].split_ascii_whitespace().next_back().unwrap_or_default();
        previous.contains(char::is_alphabetic) && !previous.ends_with(',') && (previous.len() > 2 || word == "c")
    };
    let is_sure = match word {
        _ if !is_apart || start < at && !is_closed && !is_dotted => return None,
        "v" | "vs" | "Vs" | "VS" | "versus" | "Versus" | "VERSUS" | "v/s" | "V/s" | "V/S" => true,
        "V" | "c"
            if follows_name()
                && cursor.rest().trim_start().trim_start_matches("la ").starts_with(char::is_uppercase)
                && (is_dotted || word == "V") =>
        {
            false
        }
        _ => return None,
    };
    Some((start..cursor.at, is_sure))
}

/// A name on one line, without the star pages and emphasis marks in it.
pub(super) fn clean(written: &str) -> String {
    let mut name = String::with_capacity(written.len());
    for word in written.split_whitespace().filter(|word| star_page(word.as_bytes()) != Some(word.len())) {
        if name.ends_with('-') && word.starts_with(char::is_lowercase) && !words::is_connector(word) {
            name.pop();
        } else if !name.is_empty() {
            name.push(' ');
        }
        name.push_str(word.trim_matches(['*', '_']));
    }
    name
}
