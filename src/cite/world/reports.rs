//! Law reports and neutral citations: a year, a volume, a series and a page, in the many orders that courts write them.

use super::series::{Series, Spellings, Style};
use super::{Reference, india};
use crate::cite::citation::{Citation, Standing};
use crate::cite::cursor::Cursor;
use crate::document::Jurisdiction;

/// Tribunals whose chamber is part of a citation, and courts whose division is.
const WITH_DIVISIONS: [&str; 3] = ["EWHC", "UKUT", "UKFTT"];

#[rustfmt::skip]
const DIVISIONS: &[&str] = &[
    "Admin", "Admlty", "Ch", "Comm", "Costs", "Fam", "IPEC", "KB", "Mercantile", "Pat", "QB", "SCCO", "TCC", "AAC", "IAC", "LC",
    "TC", "GRC",
];

/// A year with whatever brackets it has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Year {
    pub number: i16,
    /// Where it starts, bracket included.
    pub start: usize,
    pub is_square: bool,
    pub is_bracketed: bool,
}

impl Year {
    /// Consumes the year whose digits are at the cursor, and its closing bracket.
    pub fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let (at, opener) = (cursor.at, cursor.previous());
        let mut after = *cursor;
        let number = after.number(4)?.parse().ok().filter(|year| (1750..2100).contains(year))?;
        let is_square = after.eat("]");
        let is_bracketed = is_square || after.eat(")");
        *cursor = after;
        Some(Self {
            number,
            start: at - usize::from(is_bracketed && matches!(opener, Some('[' | '('))),
            is_square,
            is_bracketed,
        })
    }
}

/// Where `letters`, with any dots and spaces among them, stand just before `end`.
pub(super) fn prefix(text: &str, floor: usize, end: usize, letters: &str) -> Option<usize> {
    let mut before = text[floor.min(end)..end].strip_suffix(['[', '(']).unwrap_or(&text[floor.min(end)..end]);
    for letter in letters.chars().rev() {
        let trimmed = before.trim_end_matches(['.', ' ', '\n', '\r', ',']);
        before = trimmed.strip_suffix(letter).filter(|_| before.len() - trimmed.len() <= 3)?;
    }
    (!before.ends_with(char::is_alphabetic)).then_some(floor.min(end) + before.len())
}

/// The volume and the word "Supp", which may stand on either side of the series.
#[derive(Debug, Clone, Copy, Default)]
struct Book<'t> {
    volume: Option<&'t str>,
    is_supplement: bool,
}

impl<'t> Book<'t> {
    fn read(&mut self, cursor: &mut Cursor<'t>, may_be_bare: bool) {
        for _ in 0..2 {
            let mut ahead = *cursor.gap();
            let is_bracketed = ahead.eat("(");
            if ahead.eat_word(&["Suppl.", "Supp.", "Supl.", "Suppl", "Supp", "Supl", "SUPP.", "SUPP"]) {
                self.is_supplement = true;
            } else if self.volume.is_some() || !(is_bracketed || may_be_bare) {
                return;
            } else if let Some(volume) = ahead.number(3).or_else(|| ahead.eat("I ").then_some("1")) {
                ahead.eat(".");
                self.volume = Some(volume);
            } else {
                return;
            }
            if is_bracketed && !ahead.eat(")") {
                self.volume = None;
                return;
            }
            *cursor = ahead;
        }
        cursor.gap();
    }
}

/// The citation whose year, or else whose volume, is at the cursor.
pub(super) fn read(
    mut cursor: Cursor<'_>,
    floor: usize,
    table: &Spellings<Series>,
    home: Jurisdiction,
) -> Option<Reference> {
    let start = cursor.at;
    let year = Year::read(&mut cursor);
    if let Some(reference) =
        year.map_or_else(|| india::undated(cursor, floor), |year| india::read(cursor, floor, year, home))
    {
        return Some(reference);
    }
    if year.is_some_and(|year| year.is_bracketed) {
        cursor.eat(",");
    }
    // Until 1875 the Law Reports are cited as "LR 1 QB 123", and some write the letters before later volumes too.
    let law_reports = match year {
        Some(year) => cursor.gap().eat_word(&["L.R.", "L. R.", "LR"]).then_some(year.start),
        None => prefix(cursor.text, floor, start, "LR"),
    };
    let mut book = Book::default();
    let mut bare = *cursor.gap();
    book.read(&mut cursor, true);
    // The "I" of "I T R" is no volume.
    let candidates = table.read(&mut cursor).or_else(|| {
        book = Book::default();
        let candidates = table.read(&mut bare)?;
        cursor = bare;
        Some(candidates)
    })?;
    book.read(&mut cursor, false);
    let fits = |series: &&Series| match series.style {
        Style::Volume => book.volume.is_some(),
        _ if law_reports.is_some() && book.volume.is_some() => series.jurisdiction == Jurisdiction::Uk,
        _ if series.standing == Standing::Neutral && (book.volume.is_some() || book.is_supplement) => false,
        // A single letter is a series only after a year in square brackets.
        _ => year.is_some_and(|year| year.is_square || series.name.len() > 1),
    };
    let likelihood = |series: &&Series| {
        let has_its_brackets = year.is_some_and(|year| year.is_square) == (series.style == Style::SquareYear);
        std::cmp::Reverse((series.jurisdiction == home, has_its_brackets))
    };
    let series = candidates.iter().filter(fits).min_by_key(likelihood)?;
    // "12 A.L.R. 345" and "(1950) 12 P. 34" in a US opinion are US reports.
    let is_plainly_foreign = || year.is_some_and(|year| year.is_square || !crate::cite::us::knows(&series.name));
    if home == Jurisdiction::Us && series.jurisdiction != home && !is_plainly_foreign() {
        return None;
    }
    let page = page(&mut cursor, series)?;
    let is_first_series =
        law_reports.is_some() && series.style != Style::Volume && year.is_none_or(|year| year.number < 1891);
    let volume = book
        .volume
        .filter(|_| is_first_series)
        .map_or_else(|| volume(series, year, book), |number| format!("LR {number}"));
    let citation = Citation::new(&volume, &series.name, Some(&page), ' ', series.standing);
    Some(Reference::new(
        year.map(|year| year.start).or(law_reports).unwrap_or(start)..cursor.at,
        citation,
        year.map(|year| year.number),
        series.jurisdiction,
    ))
}

/// All that stands before the series in the canonical form.
fn volume(series: &Series, year: Option<Year>, book: Book<'_>) -> String {
    let year = year.and_then(|Year { number, .. }| match series.style {
        Style::SquareYear => Some(format!("[{number}]")),
        Style::RoundYear => Some(format!("({number})")),
        Style::BareYear => Some(number.to_string()),
        Style::Volume => None,
    });
    let parts = [year.as_deref(), book.is_supplement.then_some("Supp"), book.volume];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Consumes the page or number, with a part such as the `I-` of the European Court Reports, and any division.
fn page(cursor: &mut Cursor<'_>, series: &Series) -> Option<String> {
    cursor.gap().eat_word(&["p.", "page", "SC"]);
    let part = ["II", "I"].into_iter().find(|part| {
        let mut ahead = *cursor.gap();
        let is_here = series.name == "ECR" && ahead.eat(part) && ahead.space().eat_any(&["-", "‑", "–"]);
        is_here.then(|| *cursor = *ahead.space()).is_some()
    });
    let number = cursor.number(6).filter(|_| cursor.at_word_end())?.trim_start_matches('0');
    if number.is_empty() || matches!(cursor.bytes(), [b'/' | b'%', ..]) {
        return None;
    }
    let mut ahead = *cursor;
    let written = ahead.space().parenthetical(12).filter(|_| WITH_DIVISIONS.contains(&&*series.name));
    let division = written
        .and_then(|written| DIVISIONS.iter().find(|own| own.eq_ignore_ascii_case(written.trim_end_matches('.'))));
    Some(match (part, division) {
        (Some(part), _) => format!("{part}-{number}"),
        (_, Some(division)) => (*cursor = ahead, format!("{number} ({division})")).1,
        _ => number.to_owned(),
    })
}
