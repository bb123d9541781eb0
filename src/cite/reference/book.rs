//! The year and the volume that tell one book of a series from another.

use crate::cite::cursor::Cursor;
use crate::cite::reporters::{Class, Series, Style};
use crate::document::Jurisdiction;

/// The most volumes a year in a series whose numbers restart each year.
const MAX_YEARLY_VOLUMES: u32 = 20;

/// A year with whatever brackets it has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Year {
    pub number: i16,
    /// Where it starts, bracket included.
    pub start: usize,
    pub is_square: bool,
    pub is_bracketed: bool,
    /// Whether its bracket is opened too. Otherwise that may end something else.
    pub is_opened: bool,
}

impl Year {
    /// Consumes the year whose digits are at the cursor, and its closing bracket.
    pub fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let (at, opener) = (cursor.at, cursor.previous());
        let mut after = *cursor;
        let digits = after.number(5).filter(|digits| digits.len() >= 4)?;
        // Scanners take a closing bracket for a 1 or a J.
        let is_misread =
            opener == Some('[') && (&digits[4..] == "1" || digits.len() == 4 && after.eat_any(&["J ", "l ", "}"]));
        let number = digits[..4].parse().ok().filter(|_| digits.len() == 4 || is_misread)?;
        let is_square = is_misread || after.eat_any(&["]", " ]"]);
        let is_bracketed = is_square || after.eat(")");
        let is_opened = is_bracketed && matches!(opener, Some('[' | '('));
        (if is_opened { 1500 } else { 1750 }..2100).contains(&number).then(|| {
            *cursor = after;
            Self { number, start: at - usize::from(is_opened), is_square, is_bracketed, is_opened }
        })
    }
}

/// All that tells one book of a series from another. The volume and "Supp" may stand on either side of the series.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Book {
    pub year: Option<Year>,
    pub volume: Option<u32>,
    pub is_volume_bracketed: bool,
    pub is_supplement: bool,
    /// Whether it is written as "2010-Ohio-1234".
    pub is_hyphenated: bool,
    /// Whether "LR" stands before the volume, as it does until 1875 in England.
    pub is_law_reports: bool,
}

impl Book {
    pub fn read_volume(&mut self, cursor: &mut Cursor<'_>, may_be_bare: bool) {
        for _ in 0..2 {
            let mut ahead = *cursor.gap();
            let is_bracketed = ahead.eat("(");
            let mut read = *self;
            if ahead.eat_word(&["Suppl.", "Supp.", "Supl.", "Suppl", "Supp", "Supl", "SUPP.", "SUPP"]) {
                read.is_supplement = true;
            } else if self.volume.is_none() && (is_bracketed || may_be_bare) {
                let roman =
                    |ahead: &mut Cursor<'_>| (1..).zip(["I ", "II "]).find(|(_, it)| ahead.eat(it)).map(|it| it.0);
                let Some(volume) = ahead.number(4).and_then(|it| it.parse().ok()).or_else(|| roman(&mut ahead)) else {
                    return;
                };
                ahead.eat(".");
                (read.volume, read.is_volume_bracketed) = (Some(volume), is_bracketed);
            } else {
                return;
            }
            if is_bracketed && !ahead.eat(")") {
                return;
            }
            (*self, *cursor) = (read, ahead);
        }
        cursor.gap();
    }

    pub fn is_square(self) -> bool {
        self.year.is_some_and(|year| year.is_square)
    }

    /// Whether a series could have such a book.
    pub fn fits(self, series: Series<'_>) -> bool {
        match series.style {
            Style::Volume if series.jurisdiction == Jurisdiction::Us => {
                if series.class == Class::Secondary && self.year.is_some() {
                    return true;
                }
                let is_numbered = matches!(series.class, Class::Supreme | Class::SupremeUnofficial | Class::Federal);
                let is_plain = !self.is_volume_bracketed
                    && !self.is_supplement
                    && (!self.is_square() || self.volume > Some(MAX_YEARLY_VOLUMES))
                    && !self.is_law_reports;
                let is_plain = is_plain && (self.volume.is_some() || !is_numbered);
                is_plain && self.volume.is_some() != self.year.is_some_and(|year| !year.is_bracketed)
            }
            Style::Volume => self.volume.is_some() || self.is_square(),
            _ if self.is_law_reports && self.volume.is_some() => series.jurisdiction == Jurisdiction::Uk,
            _ if series.class == Class::Neutral && (self.volume.is_some() || self.is_supplement) => false,
            // A single letter is a series only after a year in square brackets.
            _ => self.is_square() || self.year.is_some() && series.name.len() > 1,
        }
    }

    /// The style of a series that no table gives. One that `is_code` is written as a court's is.
    pub fn style(self, is_code: bool, home: Jurisdiction) -> Style {
        match self.year {
            Some(_) if self.volume > Some(MAX_YEARLY_VOLUMES) => Style::Volume,
            Some(year) if year.number < 1865 && self.volume.is_some() => Style::Volume,
            Some(year) if home == Jurisdiction::In && !(year.is_square && is_code) => Style::RoundYear,
            Some(year) if year.is_square => Style::SquareYear,
            // Elsewhere, round brackets say that the year is not needed to find the volume.
            Some(year) if year.is_bracketed && self.volume.is_some() => Style::Volume,
            Some(year) if year.is_bracketed => Style::RoundYear,
            Some(_) => Style::BareYear,
            None => Style::Volume,
        }
    }

    /// All that stands before the series in the canonical form.
    pub fn canonical(self, series: Series<'_>, home: Jurisdiction) -> String {
        let (year, volume) = (self.year.map_or(0, |year| year.number), self.volume);
        // Many series went from yearly volumes to running ones: "[1984] 2 NSWLR 1" is not "2 NSWLR 1". India puts any
        // year in square brackets.
        let is_yearly = self.is_square() && (volume.is_none() || volume < Some(5) && home != Jurisdiction::In);
        let style = if is_yearly && series.style == Style::Volume { Style::SquareYear } else { series.style };
        let supplement = if self.is_supplement { " Supp" } else { "" };
        match (style, volume) {
            (Style::Volume, volume) => volume.unwrap_or(year as u32).to_string(),
            (_, Some(volume)) if self.is_law_reports && year < 1891 => format!("LR {volume}"),
            (Style::SquareYear, Some(volume)) => format!("[{year}]{supplement} {volume}"),
            (Style::SquareYear, None) => format!("[{year}]{supplement}"),
            (Style::RoundYear, Some(volume)) => format!("({year}){supplement} {volume}"),
            (Style::RoundYear, None) => format!("({year}){supplement}"),
            (Style::BareYear, Some(volume)) => format!("{year}{supplement} ({volume})"),
            (Style::BareYear, None) => format!("{year}{supplement}"),
        }
    }
}
