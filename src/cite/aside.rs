//! Asides: the docket numbers, courts, dates and phrases such as "reported in" that stand around a citation.

use super::Court;
use super::cursor::Cursor;
use crate::document::Date;

/// The most bytes in an aside between a name and its citation.
const LONGEST: usize = 150;

/// The lower-case words of asides.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "reported", "as", "in", "at", "of", "on", "the", "and", "case", "judgment", "decision", "decided", "dated", "filed", "slip",
    "op", "no", "nos", "application", "applications", "unreported", "p", "pp", "para", "paras", "dec", "merits", "report",
    "preliminary", "objection", "objections", "just", "satisfaction", "striking", "out", "which", "is", "now", "supra",
];

/// Words that announce a docket number.
#[rustfmt::skip]
const DOCKET_LABELS: &[&str] = &[
    "No", "Nos", "Civ", "Civil", "Crim", "Criminal", "Case", "Docket", "Dkt", "Action", "Appeal", "App", "Application",
    "Applications", "Writ", "Petition", "Bankruptcy", "Adv", "C.A", "Index", "Cause", "Commission",
];

pub(super) fn is_docket_label(word: &str) -> bool {
    DOCKET_LABELS.contains(&word.trim_matches(|c: char| !c.is_alphabetic()))
}

/// Whether `first` and the words `after` it give a court, its registry and a file, as New Zealand's "HC Auckland
/// CIV-2004-404-123" and "CA CA123/05" do.
pub(super) fn opens_court_file<'w>(first: &str, after: impl Iterator<Item = &'w str>) -> bool {
    let is_file = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && word.contains(['-', '/']);
    matches!(first, "HC" | "DC" | "FC" | "CA" | "SC")
        && after.take(3).take_while(|word| !word.starts_with(['(', '['])).any(is_file)
}

/// Whether a word can be part of an aside.
pub(super) fn is_aside_word(word: &str) -> bool {
    let core = word.trim_matches(|c: char| !c.is_alphanumeric());
    let core = core.strip_prefix('s').filter(|_| word.starts_with(['\'', '’'])).unwrap_or(core);
    !word.ends_with(';')
        && (!core.contains(char::is_lowercase)
            || core.bytes().filter(u8::is_ascii_uppercase).count() > 3
            || core.contains(|c: char| c.is_ascii_digit())
            || WORDS.contains(&core)
            || core.starts_with(char::is_uppercase) && word.contains('.') && core.len() <= 6
            || is_docket_label(core)
            || Date::is_month(core))
}

/// The length of the aside that `text` starts with. A short bracket may hold anything but another citation.
pub(super) fn length(text: &str) -> usize {
    let mut cursor = Cursor::new(text, 0);
    loop {
        let end = cursor.at;
        let start = cursor.space().at;
        if start == text.len() {
            return start;
        }
        let is_aside = cursor.parenthetical(64).map_or_else(
            || {
                let word = cursor.rest().split(char::is_whitespace).next().unwrap_or_default();
                cursor.at += word.len();
                !word.is_empty() && is_aside_word(word)
            },
            |inside| !inside.contains(';') && !inside.contains(" v"),
        );
        if !is_aside || cursor.at > LONGEST || text[end..start].matches('\n').count() > 1 {
            return end;
        }
    }
}

/// The court and the date that an aside gives.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct CourtAndDate {
    pub year: Option<i16>,
    pub day: Option<Date>,
    pub court: Court,
}

impl CourtAndDate {
    /// Reads the text between a name and its citation, or after a name that has none.
    pub fn in_aside(aside: &str) -> Self {
        if aside.len() < 6 {
            return Self::default();
        }
        let brackets = aside.split('(').skip(1).filter_map(|rest| Self::in_brackets(rest.split_once(')')?.0));
        let found = brackets.max_by_key(|found| found.year.is_some()).unwrap_or_default();
        Self { day: found.day.or_else(|| Date::last_in(aside).filter(|date| date.is_day())), ..found }
    }

    /// Reads brackets that name only a court, a date or both: "2d Cir. 2005", "Tex. App. 1996, no writ", "C.C.A.".
    pub fn in_brackets(inside: &str) -> Option<Self> {
        let inside = inside.trim();
        let as_year =
            |digits: &str| digits.parse().ok().filter(|year| digits.len() == 4 && (1600..2200).contains(year));
        if let Some(year) = as_year(inside) {
            return Some(Self { year: Some(year), ..Self::default() });
        }
        // A petition's history, such as "no writ", may follow the year.
        let ends_in_year = |text: &str| as_year(&text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]);
        let dated = inside
            .split_once(", ")
            .map(|parts| parts.0)
            .filter(|first| first.contains('.') && ends_in_year(first).is_some());
        let inside = dated.unwrap_or(inside);
        let is_part = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || "&*—–-[".contains(c))
                || matches!(word, "of" | "en" | "banc" | "decided" | "filed")
        };
        let (year, ends_in_digit) = (ends_in_year(inside), inside.ends_with(|c: char| c.is_ascii_digit()));
        let is_abbreviated = inside.contains('.')
            || inside.len() <= 6
                && inside.starts_with(|c: char| c.is_ascii_uppercase())
                && inside.ends_with(|c: char| c.is_ascii_uppercase())
                && !inside.contains(' ')
                && inside.len() > 1;
        let names_a_judge = [", J.", "C. J.", "C.J.", "J.,"].iter().any(|title| inside.contains(title));
        let names_a_court =
            inside.len() <= 30 && is_abbreviated && !names_a_judge && (!ends_in_digit || inside.contains('/'));
        (inside.split_whitespace().all(is_part) && (year.is_some() || names_a_court)).then(|| Self {
            year,
            day: inside.contains(',').then(|| Date::last_in(inside)).flatten().filter(|date| date.is_day()),
            court: Court::abbreviated(inside),
        })
    }

    /// Consumes such brackets. New York's style has square ones.
    pub fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let mut after = *cursor;
        let inside = after.gap().parenthetical(72).or_else(|| {
            let inside = after.rest().strip_prefix('[')?;
            let length = inside.bytes().take(32).position(|byte| byte == b']').filter(|&length| length >= 4)?;
            after.at += length + 2;
            Some(&inside[..length]).filter(|inside| {
                inside.ends_with(|c: char| c.is_ascii_digit()) && Cursor::new(inside, 0).number(3).is_none()
            })
        })?;
        let found = Self::in_brackets(inside)?;
        *cursor = after;
        Some(found)
    }
}
