//! One citation of an authority, in canonical form.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::court::{Court, Levels};

/// The order of preference among an authority's citations. The least is used as its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum CiteRank {
    /// Assigned by the court.
    Neutral,
    /// The official report.
    Official,
    /// Any other that is in a table.
    Unofficial,
    /// In no table, so perhaps misspelt.
    Unlisted,
}

/// A citation as its style guide writes it, such as `512 U.S. 201`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Citation {
    text: String,
    series_start: usize,
    series_end: usize,
    page: Option<u32>,
    standing: CiteRank,
    levels: Levels,
}

impl Citation {
    const BLANK_PAGE: &str = "___";

    /// Joins a volume, a series and a place with `separator`. The volume may be empty.
    /// Without a place, the page is one that is not yet known.
    pub(super) fn new(volume: &str, series: &str, place: Option<&str>, separator: char, standing: CiteRank) -> Self {
        let mut text = String::with_capacity(volume.len() + series.len() + 8);
        if !volume.is_empty() {
            text.push_str(volume);
            text.push(separator);
        }
        let series_start = text.len();
        text.push_str(series);
        let series_end = text.len();
        text.push(separator);
        text.push_str(place.unwrap_or(Self::BLANK_PAGE));
        let page = place.and_then(|place| place.parse().ok());
        Self { text, series_start, series_end, page, standing, levels: Levels::ANY }
    }

    /// The same, in a series that reports only these courts.
    pub(super) fn of_courts(self, levels: Levels) -> Self {
        Self { levels, ..self }
    }

    /// The whole citation.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The text that identifies the decision. A court numbers its judgments across divisions, so the division is left
    /// out. A tribunal's chambers number theirs separately, so the chamber is kept.
    pub fn key(&self) -> &str {
        let division = self.text.ends_with(')').then(|| self.text[self.series_end..].find(" (")).flatten();
        match division {
            Some(at) if !self.series().ends_with('T') => &self.text[..self.series_end + at],
            _ => &self.text,
        }
    }

    /// Whether it is the number of a case, which covers all that was decided in it.
    pub fn is_docket(&self) -> bool {
        self.series_start == 0
            && (matches!(self.series(), "C" | "T" | "F" | "Case" | "no.") || self.series().ends_with(" No."))
    }

    /// Whether its series is in a table.
    pub fn is_listed(&self) -> bool {
        self.standing != CiteRank::Unlisted
    }

    /// What its series shows of the deciding court.
    pub fn court(&self) -> Court {
        Court::reported_in(self.series(), self.levels)
    }

    /// The first year that its series reports and, if it has ended, the last.
    pub fn series_years(&self) -> Option<(i16, Option<i16>)> {
        super::reporters::years_of(self.series())
    }

    /// The volume, in a series whose volume numbers do not restart each year.
    pub fn volume_number(&self) -> Option<u32> {
        self.text[..self.series_start].trim_end().parse().ok().filter(|&number| number < 1500)
    }

    /// Whether the court itself gave it to one decision.
    pub fn is_neutral(&self) -> bool {
        self.standing == CiteRank::Neutral
    }

    /// Whether it is in a court's or a state's own reports.
    pub fn is_official(&self) -> bool {
        self.standing == CiteRank::Official
    }

    /// The series of reports, such as `U.S.`. A decision appears once in a series.
    pub fn series(&self) -> &str {
        &self.text[self.series_start..self.series_end]
    }

    /// The volume with its series, such as `512 U.S.`.
    pub fn volume(&self) -> &str {
        &self.text[..self.series_end]
    }

    /// The first page, if it is a plain number.
    pub fn page(&self) -> Option<u32> {
        self.page
    }

    /// Whether the page is not yet known, as in `600 U.S. ___`. Such a citation identifies nothing.
    pub fn is_blank(&self) -> bool {
        self.text.ends_with(Self::BLANK_PAGE)
    }

    /// A sort key that puts an authority's preferred citation first.
    pub fn precedence(&self) -> impl Ord + use<> {
        (self.is_blank(), self.standing)
    }

    /// Whether its series reports the highest court, and no other.
    pub fn is_of_highest_court(&self) -> bool {
        self.levels == Levels::HIGHEST
    }

    /// Whether `page` could lie in the decision that starts here.
    pub fn could_hold(&self, page: u32) -> bool {
        const LONGEST_DECISION: u32 = 350;
        self.page.is_some_and(|first| page >= first && page - first <= LONGEST_DECISION)
    }

    /// Another page of the same book.
    pub(super) fn at_page(&self, page: u32) -> Self {
        let text = format!("{} {page}", self.volume());
        Self { text, page: Some(page), ..*self }
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
