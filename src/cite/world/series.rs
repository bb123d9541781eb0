//! Series of reports and courts that number their own judgments, from tables.

use clap::ValueEnum;
use foldhash::HashMap;

use crate::cite::citation::Standing;
use crate::cite::cursor::Cursor;
use crate::document::Jurisdiction;

/// No series' name has more words.
const LONGEST_NAME: usize = 6;

/// What besides the page tells a series' decisions apart, and how it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// `[1978] 1 WLR 520`.
    SquareYear,
    /// `(1997) 6 SCC 241`.
    RoundYear,
    /// `2016 SCC 21`.
    BareYear,
    /// `175 CLR 1`: volumes run on from year to year.
    Volume,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Series {
    pub name: String,
    pub jurisdiction: Jurisdiction,
    pub style: Style,
    pub standing: Standing,
}

/// Things by their letters alone, so that "All E.R." and "All ER" are one.
#[derive(Debug, Clone)]
pub(super) struct Spellings<T>(HashMap<Vec<u8>, Vec<T>>);

impl<T> Default for Spellings<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

fn letters(written: &str) -> impl Iterator<Item = u8> + '_ {
    written.bytes().filter(|byte| byte.is_ascii_alphanumeric() || *byte == b'&').map(|byte| byte.to_ascii_lowercase())
}

impl<T> Spellings<T> {
    /// Of several things that are spelt alike, the first added is preferred.
    pub fn add(&mut self, written: &str, thing: T) {
        self.0.entry(letters(written).collect()).or_default().push(thing);
    }

    /// Consumes the longest spelling at the cursor, and gives what it may stand for.
    pub fn read(&self, cursor: &mut Cursor<'_>) -> Option<&[T]> {
        cursor.peek().filter(u8::is_ascii_uppercase)?;
        let (mut ahead, mut key, mut found) = (*cursor, Vec::with_capacity(24), None);
        for _ in 0..LONGEST_NAME {
            let start = ahead.at;
            let is_bracketed = ahead.eat("(");
            let is_word = !ahead
                .eat_while(|byte| byte.is_ascii_alphabetic() || byte == b'&' || is_bracketed && byte.is_ascii_digit())
                .is_empty();
            ahead.eat_any(&["'s", "’s"]);
            ahead.eat(".");
            if !is_word || is_bracketed && !ahead.eat(")") {
                break;
            }
            key.extend(letters(&ahead.text[start..ahead.at]));
            found = self.0.get(&key).map(|things| (things.as_slice(), ahead.at)).or(found);
            ahead.space();
        }
        found.map(|(things, end)| (cursor.at = end, things).1)
    }
}

impl Spellings<Series> {
    /// Adds a row: `name | jurisdiction | style | other spellings`.
    pub fn add_row(&mut self, row: &str) -> Result<(), String> {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let (&[names, jurisdiction, style], others) =
            cells.split_first_chunk().ok_or("expected name | jurisdiction | style")?;
        let jurisdiction = Jurisdiction::from_str(jurisdiction, true)
            .map_err(|_| format!("\"{jurisdiction}\" is no jurisdiction; use us, uk, in, au, ca, nz, eu or echr"))?;
        let (shape, standing) = style.split_once(' ').unwrap_or((style, ""));
        let shapes = [
            ("[year]", Style::SquareYear),
            ("(year)", Style::RoundYear),
            ("year", Style::BareYear),
            ("volume", Style::Volume),
        ];
        let standings = [("", Standing::Unofficial), ("official", Standing::Official), ("neutral", Standing::Neutral)];
        let (Some((_, style)), Some((_, standing))) =
            (shapes.iter().find(|own| own.0 == shape), standings.iter().find(|own| own.0 == standing.trim()))
        else {
            return Err(format!(
                "\"{style}\" is no style; use [year], (year), year or volume, and then perhaps official or neutral"
            ));
        };
        for name in names.split(',').map(str::trim) {
            if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
                return Err(format!("the name \"{name}\" must start with a capital letter"));
            }
            let series = Series { name: name.to_owned(), jurisdiction, style: *style, standing: *standing };
            let spellings = others.iter().flat_map(|cell| cell.split(';')).chain([name]);
            spellings.for_each(|written| self.add(written, series.clone()));
        }
        Ok(())
    }

    /// Whether a US document may cite one of these by volume alone.
    pub fn has_us_volumes(&self) -> bool {
        self.0.values().flatten().any(|series| series.jurisdiction == Jurisdiction::Us)
    }
}
