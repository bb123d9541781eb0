//! The cases, and who cites whom. Each follows from its number alone, so a small corpus is the start of a large one.

use crate::rng::{Purpose, SeededRng};
use crate::words::name;

const TOPICS: u64 = 97;

/// Reporters of held cases, each with its parallel reporter and its court.
const HELD: [(&str, Option<&str>, &str); 10] = [
    ("U.S.", Some("S. Ct."), "Supreme Court of United States"),
    ("F.2d", None, "United States Court of Appeals, Second Circuit"),
    ("F.3d", None, "United States Court of Appeals, Ninth Circuit"),
    ("N.E.2d", Some("Ill. 2d"), "Supreme Court of Illinois"),
    ("N.W.2d", Some("Wis. 2d"), "Supreme Court of Wisconsin"),
    ("P.2d", Some("Kan."), "Supreme Court of Kansas"),
    ("A.2d", Some("N.J."), "Supreme Court of New Jersey"),
    ("So. 2d", None, "Supreme Court of Florida"),
    ("S.W.2d", None, "Supreme Court of Texas"),
    ("S.E.2d", Some("Ga."), "Supreme Court of Georgia"),
];
const NOT_HELD: [&str; 12] =
    ["F.", "N.E.", "N.W.", "P.", "A.", "So.", "S.W.", "S.E.", "N.Y.", "Mass.", "Pa.", "F. Supp."];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Held(u64),
    NotHeld(u64),
}

/// What a citation says of a case.
pub struct Report {
    pub parties: [String; 2],
    pub volume: u64,
    pub reporter: &'static str,
    pub parallel: Option<&'static str>,
    pub page: u64,
    pub year: u64,
}

impl Case {
    pub fn report(self) -> Report {
        let (Self::Held(number) | Self::NotHeld(number)) = self;
        let rng = &mut SeededRng::new(Purpose::Case, [u64::from(self == Self::Held(number)), number]);
        let mut party = || name(rng.rank(1000.0)) + rng.pick(&["", "", "", " Co.", " Railway Co.", " Bank"]);
        let parties = [party(), party()];
        let (reporters, cases_a_volume) =
            if self == Self::Held(number) { (HELD.len(), 70) } else { (NOT_HELD.len(), 350) };
        let (series, place) = (number as usize % reporters, number / reporters as u64);
        let (volume, page) = (1 + place / cases_a_volume, 1 + place % cases_a_volume * (1400 / cases_a_volume));
        let (reporter, parallel, year) = match self {
            // More cases are decided each year: 2,743 take 16 years, and 274,300 take 157.
            Self::Held(_) => (HELD[series].0, HELD[series].1, (1860 + (0.3 * (number as f64).sqrt()) as u64).min(2025)),
            Self::NotHeld(_) => (NOT_HELD[series], None, 1800 + rng.below(60)),
        };
        // The first 90 volumes of the United States Reports go by other names too.
        Report { parties, volume: volume + 100, reporter, parallel, page, year }
    }
}

pub fn court(document: u64) -> &'static str {
    HELD[document as usize % HELD.len()].2
}

/// From 1.
pub fn topic(document: u64) -> u64 {
    1 + document % TOPICS
}

/// The case in this place of a document's list of authorities.
///
/// It is often taken from the list of an earlier document, so a case is cited in proportion to how much it has been.
pub fn cited(document: u64, place: u64) -> Case {
    let rng = &mut SeededRng::new(Purpose::Citation, [document, place]);
    // The first topic is procedure, which cases on any topic cite.
    let first = if rng.chance(0.8) { document % TOPICS } else { rng.skewed(TOPICS, 8) };
    let earlier = document.saturating_sub(first).div_ceil(TOPICS);
    let held_share = 0.6 * (document as f64 / 274_300.0).powf(0.15).min(1.0);
    if earlier > 0 && rng.chance(0.2) {
        cited(first + TOPICS * rng.below(earlier), rng.below(16))
    } else if earlier > 0 && rng.chance(held_share) {
        Case::Held(first + TOPICS * (earlier - 1 - rng.skewed(earlier, 2)))
    } else {
        let known = 300 + (10.0 * (document as f64).powf(0.6)) as u64;
        Case::NotHeld(first + TOPICS * rng.skewed(known, 2))
    }
}
