//! Series of reports, and courts that number their own judgments.
//!
//! The tables give canonical spellings and dates. A series need not be in them to be found.

mod american;

use foldhash::HashMap;
use smallvec::SmallVec;

pub(super) use self::american::{american, irregular_spellings, official_volume, years_of};
use super::court::Levels;
use crate::document::Jurisdiction;

/// What a series holds, which decides what can be parallel to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    /// U.S. Reports, and the reporters whose names its early volumes bear.
    Supreme,
    /// Other reports of the US Supreme Court.
    SupremeUnofficial,
    /// West's federal reporters, of which a decision is in one at most.
    Federal,
    /// A state's or a court's own reports.
    Official,
    /// Citations that a court assigns.
    Neutral,
    /// Regional and annotated reports and databases, which repeat decisions reported elsewhere.
    Unofficial,
    /// The reports of any other court or agency.
    Court,
    /// The number of a case, which covers all that was decided in it.
    Docket,
    /// It is in no table.
    Unlisted,
    Statute,
    Secondary,
}

/// What besides the page tells a series' decisions apart, and how it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// `[1978] 1 WLR 520`.
    SquareYear,
    /// `(1997) 6 SCC 241`.
    RoundYear,
    /// `2016 SCC 21`, `1995 (3) SA 391`.
    BareYear,
    /// `175 CLR 1`: volumes run on from year to year.
    Volume,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Series<'n> {
    pub name: &'n str,
    pub class: Class,
    pub jurisdiction: Jurisdiction,
    pub style: Style,
    /// The courts that it reports.
    pub levels: Levels,
}

/// A spelling's letters, digits and ampersands in lower case, so that "All E.R." and "All ER" are one.
pub(super) type Letters = SmallVec<[u8; 32]>;

/// Adds a word to `letters`. "2nd" and "3rd" become "2d" and "3d".
pub(super) fn extend_letters(letters: &mut Letters, written: &str) {
    for byte in written.bytes().filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'&') {
        if byte == b'd' && (letters.ends_with(b"2n") || letters.ends_with(b"3r")) {
            letters.pop();
        }
        letters.push(byte.to_ascii_lowercase());
    }
}

pub(super) fn letters(written: &str) -> Letters {
    let mut letters = Letters::new();
    extend_letters(&mut letters, written);
    letters
}

#[derive(Debug, Clone)]
struct SeriesRow {
    name: String,
    /// All but the name.
    series: Series<'static>,
}

/// The series outside reporters-db: a user's own, then the Commonwealth's and India's.
#[derive(Debug, Clone, Default)]
pub(super) struct Reporters {
    by_letters: HashMap<Box<[u8]>, Vec<SeriesRow>>,
    /// Rows such as `NSW*`, which stand for every court whose code starts so.
    prefixes: Vec<SeriesRow>,
}

impl Reporters {
    /// The built-in tables, after the rows in `user_rows`. A bad row is given by its position, with the cause.
    pub fn new(user_rows: &[&str]) -> Result<Self, (usize, String)> {
        let mut reporters = Self::default();
        let built_in = [include_str!("commonwealth.txt"), include_str!("india.txt")].into_iter().flat_map(str::lines);
        let rows = user_rows.iter().copied().chain(built_in.filter(|row| row.contains('|') && !row.starts_with('#')));
        rows.enumerate().try_for_each(|(place, row)| reporters.add_row(row).map_err(|cause| (place, cause)))?;
        Ok(reporters)
    }

    /// Adds `name | jurisdiction | style | other spellings`.
    fn add_row(&mut self, row: &str) -> Result<(), String> {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let (&[names, jurisdiction, style], spellings) =
            cells.split_first_chunk().ok_or("expected name | jurisdiction | style")?;
        let jurisdiction = crate::util::options::named::<Jurisdiction>(jurisdiction)
            .ok_or_else(|| format!("\"{jurisdiction}\" is no jurisdiction; use us, uk, in, au, ca, nz, eu or echr"))?;
        let series = styled(style, jurisdiction).ok_or_else(|| {
            format!(
                "\"{style}\" is no style; use [year], (year), year or volume, and then perhaps official or neutral, \
                and highest"
            )
        })?;
        for name in names.split(',').map(str::trim) {
            if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
                return Err(format!("the name \"{name}\" must start with a capital letter"));
            }
            if let Some(prefix) = name.strip_suffix('*') {
                self.prefixes.push(SeriesRow { name: prefix.to_owned(), series });
                continue;
            }
            for written in spellings.iter().flat_map(|cell| cell.split(';')).chain([name]) {
                let rows = self.by_letters.entry(letters(written).as_slice().into()).or_default();
                rows.push(SeriesRow { name: name.to_owned(), series });
            }
        }
        Ok(())
    }

    /// The series that are spelt with these letters, the first added first.
    pub fn spelt(&self, letters: &[u8]) -> impl Iterator<Item = Series<'_>> {
        self.by_letters.get(letters).into_iter().flatten().map(|row| Series { name: &row.name, ..row.series })
    }

    /// The court that `code` stands for in a neutral citation, if it starts as those of some country do.
    pub fn court_coded<'c>(&self, code: &'c str, is_bracketed: bool, is_dotted: bool) -> Option<Series<'c>> {
        let word = code.split([' ', '(']).next().unwrap_or(code);
        // "NSWLR" and "NZLJ" are reports and journals.
        let is_code = word.len() > 2 && !word.ends_with("LR") && !word.ends_with("LJ");
        // Dots and the wrong brackets are a report's, unless the code ends as a court's does.
        let is_plain = ["CA", "SC", "HC", "FC", "QB", "KB"].iter().any(|court| word.ends_with(court));
        let has_its_brackets = |row: &&SeriesRow| is_bracketed == (row.series.style != Style::BareYear);
        let rows = self.prefixes.iter().filter(|row| is_code && word.starts_with(&row.name));
        let row = rows.clone().find(has_its_brackets).filter(|_| is_plain || !is_dotted);
        row.or_else(|| rows.clone().next().filter(|_| is_plain)).map(|row| Series { name: code, ..row.series })
    }
}

/// A nameless series as the third cell of a row describes it.
fn styled(cell: &str, jurisdiction: Jurisdiction) -> Option<Series<'static>> {
    let mut words = cell.split_whitespace();
    let style = match words.next()? {
        "[year]" => Style::SquareYear,
        "(year)" => Style::RoundYear,
        "year" => Style::BareYear,
        "volume" => Style::Volume,
        _ => return None,
    };
    let mut series = Series { name: "", class: Class::Court, jurisdiction, style, levels: Levels::ANY };
    for word in words {
        match word {
            "official" => series.class = Class::Official,
            "neutral" => (series.class, series.levels) = (Class::Neutral, Levels::LOWER),
            "highest" => series.levels = Levels::HIGHEST,
            _ => return None,
        }
    }
    Some(series)
}
