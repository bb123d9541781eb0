//! Law reports and neutral citations of any common-law country: a year, a volume, a series and a page, in the many
//! orders that courts write them. The series need not be in a table.

use std::cmp::Reverse;

use super::book::{Book, Year};
use super::page::{self, Page};
use super::spelling::{self, Spelling, prefix};
use super::{Reader, Reference, THRESHOLD, Weight, india};
use crate::cite::citation::{Citation, CiteRank};
use crate::cite::court::{Court, Levels};
use crate::cite::cursor::Cursor;
use crate::cite::reporters::{self, Class, Series, Style};
use crate::document::{Date, Jurisdiction};
use crate::text::reach_back;

/// Words that stand between numbers in prose, and in no series' name.
#[rustfmt::skip]
const NO_SERIES: &[&str] = &[
    "act", "art", "article", "articles", "chapter", "civ", "clause", "cv", "ed", "edn", "exhibit", "form", "ibid", "id", "no", "nos", "order",
    "page", "para", "paragraph", "part", "regulation", "regulations", "rs", "rule", "rules", "schedule", "sec", "section",
    "sections", "the", "to", "vol", "volume",
];

/// How the names of journals end.
const JOURNALS: [&str; 9] = ["lrev", "lawrev", "barrev", "review", "lj", "journal", "lq", "lqr", "quarterly"];

/// The citation whose year, or else whose volume, is at the cursor.
pub(super) fn read(mut cursor: Cursor<'_>, floor: usize, reader: Reader<'_>) -> Option<Reference> {
    let (at, is_abroad) = (cursor.at, reader.home != Jurisdiction::Us);
    let mut book = Book { year: Year::read(&mut cursor), ..Book::default() };
    let (mut start, mut doubt) = (at, 0);
    if let Some(year) = book.year {
        if let Some(reference) = india::read(cursor, floor, year, reader.home) {
            return Some(reference);
        }
        if year.is_bracketed && !year.is_opened && !is_abroad {
            return None;
        }
        start = year.start;
        book.is_hyphenated = !year.is_bracketed && cursor.eat("-");
        let _ = year.is_bracketed && cursor.eat_any(&[",", "-"]);
        book.is_law_reports = cursor.gap().eat_word(&["L.R.", "L. R.", "LR"]);
        let bare = (book, *cursor.gap());
        book.read_volume(&mut cursor, true);
        // The "I" of "I T R" is no volume.
        if bare.1.peek() == Some(b'I')
            && let Some(found) = SeriesName::at(bare.1, bare.0, reader).filter(|found| found.class != Class::Unlisted)
        {
            return Some(Reference { span: start..found.span.end, ..found });
        }
    } else {
        if let Some(reference) = is_abroad.then(|| india::undated(cursor, floor, reader.home)).flatten() {
            return Some(reference);
        }
        book.volume = Some(cursor.number(4)?.parse().ok()?);
        if let Some(found) = with_year_between(cursor, book.volume, reader) {
            return Some(Reference { span: at..found.span.end, ..found });
        }
        let has_stray_comma =
            [", U.S. ", ", U. S. "].iter().any(|slip| cursor.rest().starts_with(slip)) && cursor.eat(",");
        let is_clause_number = matches!(cursor.bytes(), [b'A'..=b'Z', next, ..] if !next.is_ascii_alphabetic());
        doubt = Weight::from(has_stray_comma) + Weight::from(is_clause_number);
        if let Some(letters) = prefix(cursor.text, floor, at, "LR") {
            (start, book.is_law_reports) = (letters, true);
        }
        cursor.gap();
    }
    let found = SeriesName::at(cursor, book, reader)?;
    let is_broken = cursor.text[at..found.span.end].contains("\n\n");
    // In a table, the year of one cell's date stands before the letters and digits of the next.
    let is_dated = || {
        book.year.is_some_and(|year| !year.is_bracketed)
            && Date::last_in(&cursor.text[reach_back(cursor.text, at, 16)..at + 4]).is_some()
    };
    doubt += 2 * Weight::from(found.shape < THRESHOLD && is_dated());
    let shape = found.shape - doubt - Weight::from(is_broken);
    Some(Reference { span: start..found.span.end, shape, ..found })
}

/// Delhi's "174 (2010) DLT 279", with the cursor after the volume. Before a yearly series, the number is a footnote's.
pub(super) fn with_year_between(mut cursor: Cursor<'_>, volume: Option<u32>, reader: Reader<'_>) -> Option<Reference> {
    let year = (reader.home == Jurisdiction::In && cursor.gap().eat("(")).then(|| Year::read(&mut cursor))??;
    let found = SeriesName::at(*cursor.gap(), Book { year: Some(year), volume, ..Book::default() }, reader)?;
    (found.class != Class::Unlisted && found.citation.volume_number() == volume).then_some(found)
}

/// Some words that may spell a series, with the book before them.
#[derive(Clone, Copy)]
struct SeriesName<'a> {
    book: Book,
    written: &'a str,
    letters: &'a [u8],
    /// Just after the words.
    after: Cursor<'a>,
    /// Whether the page starts with a letter, as in "43 Fla. L. Weekly S412" and "44 EHRR SE4".
    is_page_lettered: bool,
    reader: Reader<'a>,
}

impl<'a> SeriesName<'a> {
    /// The reference whose series is at the cursor: the longest listed one that a page follows, or else all the words.
    fn at(cursor: Cursor<'_>, book: Book, reader: Reader<'_>) -> Option<Reference> {
        let spelling = Spelling::read(cursor)?;
        let candidate = |(letters, end): (_, usize)| {
            let (written, after) = (&cursor.text[cursor.at..end], Cursor::new(cursor.text, end));
            SeriesName { book, written, letters, after, is_page_lettered: false, reader }
        };
        let mut candidates = spelling.prefixes().rev().map(candidate).peekable();
        let all = candidates.next()?;
        let last_word = all.written.rsplit_once(' ').map_or("", |words| words.1);
        let is_page_letter = (1..=2).contains(&last_word.len())
            && last_word != "I"
            && last_word.bytes().all(|byte| byte.is_ascii_uppercase());
        let lettered =
            candidates.peek().filter(|_| is_page_letter && all.after.peek().is_some_and(|byte| byte.is_ascii_digit()));
        if let Some(lettered) = lettered.map(|&shorter| SeriesName { is_page_lettered: true, ..shorter }) {
            // "1 All ER5" has only lost a space.
            let unspaced = || (last_word.len() > 1).then(|| all.listed()).flatten();
            return unspaced().or_else(|| lettered.listed()).or_else(|| all.listed()).or_else(|| lettered.unlisted());
        }
        all.listed().or_else(|| candidates.find_map(SeriesName::listed)).or_else(|| all.unlisted())
    }

    fn listed(mut self) -> Option<Reference> {
        let Self { written, letters, reader: Reader { reporters, home }, .. } = self;
        let american = reporters::american(letters, written).filter(|found| self.book.fits(found.0));
        if reporters.spelt(letters).next().is_none() {
            return self.american(american?);
        }
        let plain = self;
        self.book.read_volume(&mut self.after, false);
        let book = self.book;
        // "1995 (6) BCLR 665" is not from British Columbia.
        let is_yearly = book.is_volume_bracketed && book.year.is_some() && home != Jurisdiction::In;
        let is_south_african =
            |series: Series<'_>| is_yearly && series.style == Style::Volume && series.jurisdiction != Jurisdiction::In;
        let likelihood = |series: &Series<'_>| {
            let has_its_brackets = book.is_square() == (series.style == Style::SquareYear);
            Reverse((series.jurisdiction == home, has_its_brackets))
        };
        let series = reporters
            .spelt(letters)
            .filter(|&series| book.fits(series) && !is_south_african(series))
            .min_by_key(likelihood);
        // "12 A.L.R. 345" and "(1950) 12 P. 34" in a US opinion are US reports.
        let is_american = american.is_some() && home == Jurisdiction::Us;
        let Some(series) = series.filter(|series| !is_american || series.jurisdiction == home) else {
            return plain.american(american?);
        };
        let name = self.later_series().map(|number| format!("{} ({number})", series.name));
        let is_at_home = series.jurisdiction == home
            || home != Jurisdiction::Us && (book.year.is_some() || series.jurisdiction == Jurisdiction::Uk);
        let shape = 1 + Weight::from(is_at_home) + Weight::from(letters.len() > 2) + self.year_weight();
        self.paged(Series { name: name.as_deref().unwrap_or(series.name), ..series }, shape)
    }

    /// Consumes the "(4th)" of "70 DLR (4th) 385".
    fn later_series(&mut self) -> Option<&'static str> {
        let mut ahead = self.after;
        let letters = reporters::letters(ahead.gap().parenthetical(4)?);
        let number =
            ["2d", "3d", "4th", "5th", "6th", "7th"].into_iter().find(|number| number.as_bytes() == &*letters)?;
        self.after = ahead;
        Some(number)
    }

    fn american(mut self, (mut series, is_exact): (Series<'static>, bool)) -> Option<Reference> {
        // "(1 Cranch)" adds nothing, but a state's name there rules out the Supreme Court's reporter.
        let mut ahead = self.after;
        let qualifier = ahead.gap().parenthetical(24).filter(|inside| inside.contains(char::is_uppercase));
        self.after = if qualifier.is_some() { ahead } else { self.after };
        let qualifier = qualifier.map(|inside| inside.replace(char::is_whitespace, ""));
        let qualifier =
            qualifier.filter(|it| series.class == Class::Supreme && series.name != "U.S." && !it.contains("U.S"));
        let name = qualifier.map(|qualifier| format!("{} ({qualifier})", series.name));
        if let Some(name) = &name {
            series = Series { name, class: Class::Official, levels: Levels::STATE, ..series };
        }
        let has_ordinal = self.letters.iter().any(u8::is_ascii_digit);
        let (is_dotted, length) = (self.written.contains('.'), self.letters.len());
        let shape = match () {
            () if series.class == Class::Statute && (length > 2 || self.written == "FR") => THRESHOLD,
            () if self.book.volume.is_none() && length == 1 => -THRESHOLD,
            () if self.book.volume.is_none() => {
                1 + Weight::from(is_exact) + Weight::from(is_exact && length > 2 || series.name == "WL")
            }
            () if self.book.volume > Some(1500) || self.book.volume == Some(0) => 0,
            () if has_ordinal
                || is_exact && (series.name == "U.S." || length > 2 && self.written.contains(['.', ' '])) =>
            {
                THRESHOLD
            }
            () if length == 1 => {
                if self.written == series.name && matches!(series.name, "A." | "F." | "P.") {
                    2
                } else {
                    Weight::from(is_dotted)
                }
            }
            () if is_dotted && (is_exact || length > 3) => 2,
            () => 1 + Weight::from(matches!(self.written, "Cranch" | "Iowa" | "Idaho" | "Utah" | "Ohio" | "Alaska")),
        };
        let found = self.paged(series, shape)?;
        (self.reader.home == Jurisdiction::Us
            || has_ordinal
            || (is_exact || series.name == "U.S." || length > 2 && series.class <= Class::Federal)
                && is_plainly_american(&found, self))
        .then_some(found)
    }

    fn unlisted(mut self) -> Option<Reference> {
        let mut page = self.after;
        page.comma();
        let is_paged =
            page.rest().starts_with(|c: char| c.is_ascii_digit() || "(-¶".contains(c)) || self.is_page_lettered;
        let words = || self.written.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let is_prose = |word: &str| {
            NO_SERIES.iter().any(|other| other.eq_ignore_ascii_case(word)) || word.eq_ignore_ascii_case("binder")
        };
        // "[2008] O.J. No. 528" is a database's number.
        let counted = words().count() - usize::from(self.book.is_square() && self.written.ends_with(". No."));
        if !is_paged
            || self.reader.starts_listed_reference(page)
            || self.letters.len() > 30
            || counted > 7
            || words().take(counted).any(is_prose)
            || [&b"and"[..], b"of"].contains(&self.letters)
            || Date::is_month(self.written.trim_end_matches('.'))
            || self.reader.home == Jurisdiction::In && [&b"air"[..], b"ilr"].contains(&self.letters)
        {
            return None;
        }
        if self.book.year.is_some() {
            self.book.read_volume(&mut self.after, false);
        }
        let (book, home, name) = (self.book, self.reader.home, spelling::plain(self.written));
        if book.year.is_some_and(|year| !year.is_bracketed)
            && book.volume.is_some()
            && !book.is_volume_bracketed
            && home == Jurisdiction::Us
        {
            return None;
        }
        let is_coded =
            name.split(' ').next().is_some_and(|word| word.bytes().filter(u8::is_ascii_uppercase).count() > 2);
        let is_numbered = book.volume.is_none() && is_coded && name.matches(' ').count() < 2;
        let court = book
            .year
            .filter(|_| is_numbered)
            .and_then(|year| self.reader.reporters.court_coded(&name, year.is_bracketed, self.written.contains('.')));
        if let Some(series) = court {
            return self.paged(series, 1 + Weight::from(series.jurisdiction == home) + self.year_weight());
        }
        let jurisdiction = if home == Jurisdiction::Us && book.is_square() { Jurisdiction::Uk } else { home };
        let series = Series {
            name: &name,
            class: Class::Unlisted,
            jurisdiction,
            style: book.style(is_numbered && !self.written.contains('.'), home),
            levels: Levels::ANY,
        };
        let is_worded = book.volume.is_none() && !is_coded && !self.written.contains('.') && home == Jurisdiction::Us;
        let shape = self.year_weight() + Weight::from(is_coded && book.year.is_some()) - Weight::from(is_worded);
        let mut found = self.paged(series, shape)?;
        // "S.C. 1990, c. 5" is a statute, and the last number of "2007 VALE J 19 JUNE 2008" a day.
        let rest = &self.after.text[found.span.end..];
        let next_word = rest.strip_prefix(' ').and_then(|rest| rest.split([' ', ',']).next());
        if rest.starts_with(", c. ") || found.citation.page() <= Some(31) && next_word.is_some_and(Date::is_month) {
            return None;
        }
        // India's law journals are its reports.
        let is_journal = |ending: &&str| self.letters.len() > ending.len() && self.letters.ends_with(ending.as_bytes());
        if JOURNALS.into_iter().find(is_journal).is_some_and(|ending| home != Jurisdiction::In || ending != "lj") {
            (found.class, found.shape) = (Class::Secondary, THRESHOLD);
        }
        (!found.is_short && !found.citation.is_blank()).then_some(found)
    }

    /// The weight that a year before the series adds.
    fn year_weight(self) -> Weight {
        let Some(year) = self.book.year else { return 0 };
        Weight::from(year.is_square && year.is_opened) + Weight::from(year.is_opened || self.book.is_volume_bracketed)
    }

    /// Reads the page, and makes the reference. The caller sets the start of its span.
    fn paged(mut self, series: Series<'_>, shape: Weight) -> Option<Reference> {
        if self.book.is_hyphenated && (self.book.volume.is_some() || !self.after.eat("-")) {
            return None;
        }
        let (page, after_comma) = page::read(&mut self.after, series, self.is_page_lettered, self.reader)?;
        let place = match &page {
            Page::First(place) => Some(&**place),
            Page::Blank | Page::Later => None,
        };
        // A loose-leaf's paragraph is cited with a year in either kind of bracket.
        let is_loose_leaf = series.style == Style::SquareYear
            && series.class == Class::Unlisted
            && place.is_some_and(|it| it.contains('-'));
        let series = Series { style: if is_loose_leaf { Style::RoundYear } else { series.style }, ..series };
        let citation = citation(self.book, series, place, self.reader.home);
        let is_short = page == Page::Later;
        if page == Page::Blank && shape < 2 {
            return None;
        }
        // "12 Mar. 2019" is a date, and "17 US 15564161" a patent.
        let is_unlikely = self.book.volume.is_some()
            && !matches!(series.class, Class::Statute | Class::Secondary)
            && (citation.page() > Some(20_000) && !matches!(series.jurisdiction, Jurisdiction::Au | Jurisdiction::Nz)
                || citation.page() > Some(1700) && Date::is_month(self.written.trim_end_matches('.')));
        let doubt =
            Weight::from(after_comma && !is_short && series.class != Class::Unlisted) + 3 * Weight::from(is_unlikely);
        Some(Reference {
            span: 0..self.after.at,
            citation,
            is_short,
            class: series.class,
            jurisdiction: series.jurisdiction,
            year: self.book.year.map(|year| year.number),
            shape: shape + Weight::from(is_short && self.letters.len() > 1) - doubt,
        })
    }
}

/// Abroad, "12 Cal. 45" may be from Calcutta. A national reporter, or a year after the page, is American.
fn is_plainly_american(found: &Reference, candidate: SeriesName<'_>) -> bool {
    let mut after = Cursor::new(candidate.after.text, found.span.end);
    let has_year = after
        .gap()
        .parenthetical(30)
        .is_some_and(|inside| inside.ends_with(|c: char| c.is_ascii_digit()) && inside.len() > 3);
    let is_of_a_state =
        found.citation.court() != Court::reported_in("", Levels::STATE) && found.class == Class::Official;
    match found.class {
        Class::Statute | Class::Secondary => candidate.letters.len() > 2,
        Class::Supreme | Class::SupremeUnofficial | Class::Federal => candidate.book.volume.is_some(),
        _ => {
            candidate.reader.home != Jurisdiction::In && candidate.book.volume.is_some() && (has_year || is_of_a_state)
        }
    }
}

fn citation(book: Book, series: Series<'_>, place: Option<&str>, home: Jurisdiction) -> Citation {
    let is_american = series.jurisdiction == Jurisdiction::Us;
    let is_yearly = book.volume.is_none();
    let renumbered =
        book.volume.filter(|_| is_american).and_then(|volume| reporters::official_volume(series.name, volume));
    if let Some((official, volume)) = renumbered {
        return Citation::new(&volume.to_string(), official, place, ' ', CiteRank::Official).of_courts(series.levels);
    }
    let volume = book.canonical(series, home);
    let standing = match series.class {
        Class::Official if is_american && is_yearly => CiteRank::Neutral,
        Class::Neutral if is_yearly => CiteRank::Neutral,
        Class::Supreme | Class::Official => CiteRank::Official,
        Class::Unlisted => CiteRank::Unlisted,
        _ => CiteRank::Unofficial,
    };
    match place {
        Some(number)
            if is_american && is_yearly && series.name.starts_with("T.C.") && series.class == Class::Neutral =>
        {
            Citation::new("", series.name, Some(&format!("{volume}-{number}")), ' ', CiteRank::Unofficial)
                .of_courts(Levels::FEDERAL)
        }
        _ => {
            let is_hyphenated =
                is_yearly && matches!(series.name, "Ohio" | "NMSC" | "NMCA" | "NMCERT" | "NCSC" | "NCCOA");
            Citation::new(&volume, series.name, place, if is_hyphenated { '-' } else { ' ' }, standing)
                .of_courts(series.levels)
        }
    }
}
