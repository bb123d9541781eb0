//! One address of an authority, in canonical form.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Which of an authority's citations names it: the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Standing {
    /// Assigned by the court.
    Neutral,
    /// The official report.
    Official,
    /// Any other.
    Unofficial,
}

/// A citation as its style guide writes it, such as `512 U.S. 201`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Citation {
    text: String,
    series_start: usize,
    series_end: usize,
    page: Option<u32>,
    standing: Standing,
}

impl Citation {
    const BLANK_PAGE: &str = "___";

    /// Joins a volume, a series and a place with `separator`. The volume may be empty.
    /// Without a place, the page is one that is not yet known.
    pub(super) fn new(volume: &str, series: &str, place: Option<&str>, separator: char, standing: Standing) -> Self {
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
        Self { text, series_start, series_end, page: place.and_then(|place| place.parse().ok()), standing }
    }

    /// The whole citation.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What identifies it. The High Court numbers its judgments in one run, so its division may be left out.
    pub fn key(&self) -> &str {
        if self.series() == "EWHC" { self.text.split(" (").next().unwrap_or(&self.text) } else { &self.text }
    }

    /// Whether the court itself gave it to one decision.
    pub fn is_neutral(&self) -> bool {
        self.standing == Standing::Neutral
    }

    /// The series of reports, such as `U.S.`. A decision appears once in a series.
    pub fn series(&self) -> &str {
        &self.text[self.series_start..self.series_end]
    }

    /// The book, such as `512 U.S.`.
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

    /// Of an authority's citations, the first with the least precedence names it.
    pub fn precedence(&self) -> impl Ord + use<> {
        (self.is_blank(), self.standing)
    }

    /// Whether its series reports the highest court, and no other.
    pub fn is_of_highest_court(&self) -> bool {
        super::us::SUPREME_COURT_SERIES.contains(&self.series())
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
