//! Reads one citation, such as `512 U.S. 201`, starting from its first number. Each file reads one format.

mod book;
pub(super) mod codes;
mod europe;
mod india;
mod page;
mod report;
mod spelling;
mod strasbourg;
mod unbound;

pub(super) use self::europe::name_after;
use self::spelling::Spelling;
pub(super) use self::strasbourg::year_after;
use super::Citation;
use super::cursor::Cursor;
use super::reporters::{Class, Reporters, american};
use crate::document::{Jurisdiction, Span};
use crate::text::marks::digits;

/// Evidence that some words are a citation.
pub(super) type Weight = i8;

/// The weight at which they are accepted as one.
pub(super) const THRESHOLD: Weight = 3;

/// One citation as it stands in the text.
#[derive(Debug, Clone)]
pub(super) struct Reference {
    pub span: Span,
    pub citation: Citation,
    /// Whether it points into a decision, so that its page is blank and its pin comes next.
    pub is_short: bool,
    pub class: Class,
    pub jurisdiction: Jurisdiction,
    pub year: Option<i16>,
    /// The weight of its format alone, before its context is considered.
    pub shape: Weight,
}

impl Reference {
    /// A reference whose format alone proves that it is a citation.
    fn unmistakable(span: Span, citation: Citation, class: Class, jurisdiction: Jurisdiction) -> Self {
        Self { span, citation, is_short: false, class, jurisdiction, year: None, shape: THRESHOLD }
    }
}

/// Reads references as the courts of `home` write them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reader<'r> {
    pub reporters: &'r Reporters,
    pub home: Jurisdiction,
}

impl Reader<'_> {
    /// The reference whose first digits are at the cursor, and which starts no earlier than `floor`.
    pub fn read(self, cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
        let (before, bytes) = (&cursor.text.as_bytes()[..cursor.at], cursor.bytes());
        let is_numbered = matches!(bytes.get(digits(bytes)), Some(b'/' | b':' | b'C' | b'T' | b'F'));
        let is_inner = match before {
            [.., b'0'..=b'9', b'.' | b',' | b'/'] | [.., b'$' | b'*' | b'#' | b'/'] => true,
            // Indian Kanoon leaves out the spaces: "AIR2004BOM321".
            [.., b'A', b'I', b'R'] if self.home == Jurisdiction::In => false,
            _ => cursor.previous().is_some_and(char::is_alphanumeric),
        };
        let coded = || europe::read(cursor, floor).or_else(|| india::coded(cursor, floor));
        let strasbourg = || strasbourg::read(cursor, floor);
        let reported = || report::read(cursor, floor, self).or_else(|| unbound::read(cursor, floor));
        (is_numbered.then(coded).flatten())
            .or_else(|| (self.home == Jurisdiction::In).then(|| india::docket(cursor, floor)).flatten())
            .or_else(|| (is_numbered || self.home != Jurisdiction::Us).then(strasbourg).flatten())
            .or_else(|| (!is_inner).then(reported).flatten())
            .filter(|reference| reference.span.start >= floor)
    }

    /// The reference that starts at the cursor, with a digit or with a few letters such as "AIR".
    pub fn read_from_start(self, cursor: Cursor<'_>) -> Option<Reference> {
        const LONGEST_PREFIX: usize = 40;
        let digit = cursor.at + cursor.bytes().iter().take(LONGEST_PREFIX).position(u8::is_ascii_digit)?;
        let opens = |reference: &Reference| {
            cursor.text[cursor.at..reference.span.start].trim_matches(['[', '(', ' ']).is_empty()
        };
        self.read(Cursor::new(cursor.text, digit), cursor.at).filter(opens)
    }

    /// The next number in "nos. 30562/04 and 30566/04" or "C-6/90 and C-9/90", with the cursor after `last`.
    pub fn joined(self, mut cursor: Cursor<'_>, last: &Reference) -> Option<Reference> {
        let (has_comma, has_and) = (cursor.comma(), cursor.eat_word(&["and", "to", "&"]));
        if last.class != Class::Docket || !(has_comma || has_and) {
            return None;
        }
        cursor.gap();
        match last.citation.series() {
            _ if last.jurisdiction == Jurisdiction::In => None,
            "no." => strasbourg::application(cursor.at, cursor),
            "Case" => europe::case_number(cursor, "", true),
            // A number with a "Case" of its own is another decision's.
            _ => self.read_from_start(cursor).filter(|next| next.class == Class::Docket && !cursor.eat("Case")),
        }
    }

    /// Whether the number at the cursor is a volume or a year, and so no page.
    pub fn starts_reference(self, mut cursor: Cursor<'_>) -> bool {
        let Some(number) = cursor.number(4) else { return false };
        if matches!(cursor.bytes(), [b'A'..=b'H', b' ' | b'-' | b',', ..]) {
            return false;
        }
        if report::with_year_between(cursor, number.parse().ok(), self).is_some() {
            return true;
        }
        let mut volume = *cursor.gap();
        let is_year = number.len() == 4 && ("1800".."2100").contains(&number);
        let is_bracketed = volume.eat("(");
        let has_volume = volume.number(3).is_some() && (!is_bracketed || volume.eat(")"));
        if is_year && (has_volume && volume.gap().rest().starts_with(char::is_uppercase) || cursor.eat_any(&["-", ":"]))
        {
            return cursor.peek().is_some_and(|byte| has_volume || byte.is_ascii_uppercase());
        }
        if cursor.eat_word(&["id.", "ibid.", "Id."]) {
            return true;
        }
        Spelling::read(cursor)
            .is_some_and(|words| self.listed_ends(cursor, &words).next().is_some() || is_paged(cursor, words.end()))
    }

    /// Whether a listed series and a page follow the number at the cursor.
    fn starts_listed_reference(self, mut cursor: Cursor<'_>) -> bool {
        let spelling = cursor.number(4).and_then(|_| Spelling::read(*cursor.gap()));
        spelling.is_some_and(|words| self.listed_ends(cursor, &words).any(|end| is_paged(cursor, end)))
    }

    /// The ends of the listed series that the words at the cursor begin with.
    fn listed_ends(self, cursor: Cursor<'_>, words: &Spelling) -> impl Iterator<Item = usize> {
        let is_listed = move |&(letters, end): &(&[u8], usize)| {
            american(letters, &cursor.text[cursor.at..end]).is_some() || self.reporters.spelt(letters).next().is_some()
        };
        words.prefixes().filter(is_listed).map(|(_, end)| end)
    }
}

fn is_paged(cursor: Cursor<'_>, end: usize) -> bool {
    Cursor::new(cursor.text, end).gap().number(9).is_some()
}
