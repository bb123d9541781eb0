//! Reads one "volume reporter page", the core of every US citation.

use std::borrow::Cow;

use super::reporters::{self, Class};
use super::spelling;
use crate::cite::cursor::Cursor;
use crate::cite::{Citation, Standing};
use crate::document::{Date, Span};
use crate::text::one_line;

/// What follows the reporter.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Place<'t> {
    /// A first page, or a section of a code.
    Start(Cow<'t, str>),
    /// A first page that is not yet known.
    Blank,
    /// A later page: the citation is a short form, and its pin comes next.
    Later,
}

/// How much a reference proves on its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    /// It can be nothing but a citation.
    Sure,
    /// It could be a bearing, a date or an address, unless a name, a year or a parallel supports it.
    Doubtful,
    /// Its reporter is in no list, so only a name with two parties makes it a citation.
    Unlisted,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Reference<'t> {
    pub span: Span,
    pub volume: &'t str,
    pub series: Cow<'static, str>,
    pub class: Class,
    pub place: Place<'t>,
    pub certainty: Certainty,
}

impl<'t> Reference<'t> {
    /// The reference whose volume is at the cursor.
    pub fn read(mut cursor: Cursor<'t>) -> Option<Self> {
        let start = cursor.at;
        let volume = cursor.number(4)?;
        if cursor.eat("-") {
            return hyphenated(start, volume, cursor);
        }
        let has_stray_comma =
            [", U.S. ", ", U. S. "].iter().any(|slip| cursor.rest().starts_with(slip)) && cursor.eat(",");
        let (key, words) = spelling::words(*cursor.gap())?;
        let listed = words.iter().rev().find_map(|&(letters, end)| {
            let written = &cursor.text[cursor.at..end];
            let found = reporters::look_up(&key[..letters], written)?;
            let mut after = Cursor::new(cursor.text, end);
            let (series, class) = qualified(found.series.name, found.series.class, &mut after);
            let (place, after_comma) = place(&mut after, class)?;
            let is_sure = is_distinctive(written, letters, found.is_exact, &series, volume) && !after_comma;
            let is_sure = is_sure || (place == Place::Later && found.is_exact && letters > 1);
            let certainty = if is_sure && !has_stray_comma { Certainty::Sure } else { Certainty::Doubtful };
            Some(Self { span: start..after.at, volume, series, class, place, certainty })
        });
        let is_no_date = |reference: &Self| {
            let written = &cursor.text[reference.span.clone()];
            reference.volume.len() > 2
                || written.len() > 20
                || written.rsplit(' ').next().is_none_or(|page| page.len() != 4)
                || Date::last_in(written).is_none()
        };
        let unlisted = || {
            let mut after = Cursor::new(cursor.text, words.last()?.1);
            let series = one_line(&cursor.text[cursor.at..after.at]);
            let endings = ["lrev", "lawrev", "lawreview", "lj", "lawjournal", "lq"];
            let is_journal =
                endings.iter().any(|ending| key.len() > ending.len() + 1 && key.ends_with(ending.as_bytes()));
            let (class, certainty) =
                if is_journal { (Class::Secondary, Certainty::Sure) } else { (Class::Court, Certainty::Unlisted) };
            let (place, _) = place(&mut after, class).filter(|(place, _)| matches!(place, Place::Start(_)))?;
            let series: Cow<str> = Cow::Owned(series.replace(". ", ".").replace(".&", ". &"));
            (!series.ends_with("No.") && words.len() <= 6).then_some(Self {
                span: start..after.at,
                volume,
                series,
                class,
                place,
                certainty,
            })
        };
        listed.or_else(unlisted).filter(is_no_date)
    }

    /// The same series at another volume and page, as an old "74 id. 95" has it.
    pub fn moved(&self, span: Span, volume: Option<&'t str>, page: &'t str) -> Self {
        let place = Place::Start(Cow::Borrowed(page));
        Self { span, volume: volume.unwrap_or(self.volume), place, certainty: Certainty::Sure, ..self.clone() }
    }

    /// The canonical citation, with `place` as its page.
    pub fn citation(&self, place: Option<&str>) -> Citation {
        let volume = self.volume.trim_start_matches('0');
        let number = volume.parse().unwrap_or(0);
        if let Some((series, volume)) = reporters::official_volume(&self.series, number) {
            return Citation::new(&volume.to_string(), series, place, ' ', Standing::Official);
        }
        let standing = match self.class {
            Class::Neutral | Class::Official if is_year(volume) => Standing::Neutral,
            Class::Supreme | Class::Official => Standing::Official,
            _ => Standing::Unofficial,
        };
        let is_hyphenated = is_year(volume) && matches!(&*self.series, "Ohio" | "NMSC" | "NMCA" | "NMCERT");
        Citation::new(volume, &self.series, place, if is_hyphenated { '-' } else { ' ' }, standing)
    }

    /// The year, in a series that has one volume a year.
    pub fn year(&self) -> Option<i16> {
        self.volume.parse().ok().filter(|_| is_year(self.volume))
    }

    /// The canonical citation, unless this is a short form.
    pub fn full_citation(&self) -> Option<Citation> {
        match &self.place {
            Place::Start(place) => Some(self.citation(Some(place))),
            Place::Blank => Some(self.citation(None)),
            Place::Later => None,
        }
    }
}

fn is_year(volume: &str) -> bool {
    volume.len() == 4 && (volume.starts_with("19") || volume.starts_with("20"))
}

/// "2010-Ohio-1234", with the cursor after the first hyphen.
fn hyphenated<'t>(start: usize, volume: &'t str, mut cursor: Cursor<'t>) -> Option<Reference<'t>> {
    let written = cursor.eat_while(|byte| byte.is_ascii_alphabetic());
    let series = ["Ohio", "NMSC", "NMCA", "NMCERT"].into_iter().find(|name| name.eq_ignore_ascii_case(written))?;
    let number = cursor.eat("-").then(|| cursor.number(5))??;
    is_year(volume).then_some(Reference {
        span: start..cursor.at,
        volume,
        series: Cow::Borrowed(series),
        class: Class::Neutral,
        place: Place::Start(Cow::Borrowed(number)),
        certainty: Certainty::Sure,
    })
}

/// Consumes the "(1 Cranch)" or "(N.Y.)" after a reporter. A state's name there rules out the Supreme Court's reporter.
fn qualified(name: &'static str, class: Class, cursor: &mut Cursor<'_>) -> (Cow<'static, str>, Class) {
    let mut after = *cursor;
    let qualifier = after.gap().parenthetical(24).filter(|inside| inside.contains(char::is_uppercase));
    let Some(qualifier) = qualifier else { return (Cow::Borrowed(name), class) };
    *cursor = after;
    let qualifier = qualifier.replace(char::is_whitespace, "");
    if class == Class::Supreme && name != "U.S." && !qualifier.contains("U.S") {
        return (Cow::Owned(format!("{name} ({qualifier})")), Class::Official);
    }
    (Cow::Borrowed(name), class)
}

/// Whether these words, between two numbers, can be nothing but a reporter.
fn is_distinctive(written: &str, letters: usize, is_exact: bool, series: &str, volume: &str) -> bool {
    if volume.len() == 4 {
        return is_year(volume) && is_exact && (!written.contains('.') || letters > 2);
    }
    match letters {
        1 => written == series && matches!(series, "A." | "F." | "P."),
        _ if written.contains('.') => is_exact || letters > 3 || written.contains(|c: char| c.is_ascii_digit()),
        _ => {
            matches!(written, "US" | "USC" | "CFR" | "FR" | "Cranch" | "Iowa" | "Idaho" | "Utah" | "Ohio" | "Alaska")
                || written.contains(|c: char| c.is_ascii_digit())
                || (is_exact && written.contains(' '))
        }
    }
}

/// Consumes the page or section, and says whether a comma came before it.
fn place<'t>(cursor: &mut Cursor<'t>, class: Class) -> Option<(Place<'t>, bool)> {
    let before = *cursor;
    let after_comma = cursor.comma();
    if class == Class::Statute {
        return super::statutes::section(cursor).map(|section| (Place::Start(section), false));
    }
    if cursor.eat_word(&["at", "pp.", "p.", "pages", "page"]) {
        *cursor = before;
        return super::pins::pins(&mut { before }).map(|_| (Place::Later, after_comma));
    }
    if cursor.rest().starts_with(['_', '—', '–', '\u{97}']) || cursor.rest().starts_with("--") {
        while cursor.eat_any(&["_", "—", "–", "-", "\u{97}"]) {}
        return cursor.at_word_end().then_some((Place::Blank, after_comma));
    }
    if cursor.eat_any(&["¶", "P "]) {
        return grouped_number(cursor.space()).map(|number| (Place::Start(Cow::Owned(format!("¶ {number}"))), false));
    }
    let start = cursor.at;
    cursor.number(9)?;
    // In "261 U.S., 43 S. Ct. 20" the number after the comma is the next volume.
    if after_comma && Cursor::new(cursor.text, start).starts_reference() {
        return None;
    }
    if !cursor.eat_any(&["(U)", "(A)", "[U]", "[A]"]) && !cursor.eat_word(&["-U", "-B"]) {
        cursor.eat_word(&["a", "b", "A", "M"]);
    }
    let is_quantity = match cursor.bytes() {
        [b'.' | b'/' | b':', b'0'..=b'9', b'0'..=b'9', ..] | [b'/', b'0'..=b'9', ..] | [b'%', ..] => true,
        [b',', b'0', b'0'..=b'9', ..] => true,
        _ => cursor.rest().starts_with('°') || !cursor.at_word_end(),
    };
    (!is_quantity).then(|| (Place::Start(Cow::Borrowed(&cursor.text[start..cursor.at])), after_comma))
}

/// Consumes a number that may have a comma for thousands, and gives its digits.
pub(super) fn grouped_number(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut number = cursor.number(6)?.to_owned();
    let mut after = *cursor;
    if let Some(thousands) = after.eat(",").then(|| after.number(3)).flatten().filter(|digits| digits.len() == 3) {
        number.push_str(thousands);
        *cursor = after;
    }
    Some(number)
}

impl Cursor<'_> {
    /// Whether a listed reporter and a number follow the number here, which is then a volume and not a page.
    pub(super) fn starts_reference(mut self) -> bool {
        if self.number(4).is_none() {
            return false;
        }
        if self.gap().eat_word(&["id.", "ibid.", "Id."]) {
            return true;
        }
        let Some((key, words)) = spelling::words(self) else { return self.eat_any(&["-Ohio", "-NM"]) };
        words.iter().any(|&(letters, end)| reporters::look_up(&key[..letters], &self.text[self.at..end]).is_some())
            || words.last().is_some_and(|&(_, end)| Cursor::new(self.text, end).gap().number(5).is_some())
    }
}
