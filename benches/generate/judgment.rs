//! The text of one judgment.

use std::fmt::Write;

use crate::cases::{self, Case, Report};
use crate::rng::{Purpose, SeededRng};
use crate::words::{name, push_sentence};

const MEDIAN_BYTES: f64 = 10_600.0;
const MAX_BYTES: f64 = 400_000.0;
const SHARE_OF_ORDERS: f64 = 0.03;

/// The shares of sentences that are followed by a citation of a case, and of a statute.
const CASE_SHARE: f64 = 0.27;
const STATUTE_SHARE: f64 = 0.05;

#[rustfmt::skip]
const MONTHS: [&str; 9] = ["January", "February", "March", "April", "May", "June", "October", "November", "December"];

/// What comes before and after a citation that treats a case.
const TREATMENTS: [(&str, &str); 6] = [
    ("", ", is distinguishable"),
    ("", ", is distinguishable"),
    ("", ", is not in point"),
    ("We follow ", ""),
    ("This case is controlled by ", ""),
    ("", ", is overruled"),
];

struct Judgment {
    number: u64,
    text: String,
    rng: SeededRng,
    /// The cases that it has cited in full.
    cited: Vec<Report>,
}

/// It holds no quotation mark and no backslash.
pub fn text(number: u64, seed: u64) -> String {
    let rng = SeededRng::new(Purpose::Judgment, [seed, number]);
    let mut judgment = Judgment { number, text: String::new(), rng, cited: Vec::new() };
    judgment.header().and_then(|()| judgment.opinion()).expect("a string takes any text");
    judgment.text
}

impl Judgment {
    fn header(&mut self) -> std::fmt::Result {
        let Report { parties, volume, reporter, page, year, .. } = Case::Held(self.number).report();
        let ([first, second], rng) = (parties.map(|party| party.to_uppercase()), &mut self.rng);
        writeln!(self.text, "{volume} {reporter} {page} ({year})\n{first}\nv.\n{second}")?;
        writeln!(self.text, "No. {}.\n{}.", 1 + rng.below(900), cases::court(self.number))?;
        writeln!(self.text, "Decided {} {}, {year}.", rng.pick(&MONTHS), 1 + rng.below(28))
    }

    fn opinion(&mut self) -> std::fmt::Result {
        let is_order = self.rng.chance(SHARE_OF_ORDERS);
        let bytes = (if is_order { 600.0 } else { MEDIAN_BYTES } * self.rng.spread(0.72)).min(MAX_BYTES);
        if is_order {
            writeln!(self.text, "PER CURIAM.")?;
        } else {
            let judge = name(self.number / 300 + self.rng.below(9)).to_uppercase();
            writeln!(self.text, "MR. JUSTICE {judge} delivered the opinion of the Court.")?;
        }
        let own_phrases = self.rng.below(1 << 40);
        while self.text.len() < bytes as usize {
            for _ in 0..2 + self.rng.below(6) {
                push_sentence(&mut self.text, cases::topic(self.number), own_phrases, &mut self.rng);
                if self.rng.chance(CASE_SHARE) {
                    self.cite_case()?;
                } else if self.rng.chance(STATUTE_SHARE) {
                    self.cite_statute()?;
                }
            }
            self.text.pop();
            self.text.push('\n');
        }
        writeln!(self.text, "{}", self.rng.pick(&["Affirmed.", "Reversed.", "Dismissed."]))
    }

    fn cite_case(&mut self) -> std::fmt::Result {
        if !self.cited.is_empty() && self.rng.chance(0.18) {
            return self.refer_back();
        }
        let usual = (self.rng.pick(&["", "", "See ", "Cf. "]), "");
        let (before, after) = if self.rng.chance(0.015) { self.rng.pick(&TREATMENTS) } else { usual };
        let report = cases::cited(self.number, self.cited.len() as u64).report();
        let Report { parties: [first, second], volume, reporter, parallel, page, year } = &report;
        write!(self.text, "{before}{first} v. {second}, {volume} {reporter} {page}")?;
        if self.rng.chance(0.5) {
            write!(self.text, ", {}", page + 1 + self.rng.below(3))?;
        }
        if let Some(parallel) = parallel.filter(|_| self.rng.chance(0.3)) {
            write!(self.text, ", {} {parallel} {}", volume - 60, page + 7)?;
        }
        write!(self.text, " ({year}){after}. ")?;
        if self.rng.chance(0.04) {
            let pin = page + 1;
            push_sentence(&mut self.text, cases::topic(self.number), 0, &mut self.rng);
            write!(self.text, "Id., at {pin}. ")?;
        }
        self.cited.push(report);
        Ok(())
    }

    fn refer_back(&mut self) -> std::fmt::Result {
        let report = &self.cited[self.rng.below(self.cited.len() as u64) as usize];
        let Report { parties: [first, second], volume, reporter, page, .. } = report;
        if self.rng.chance(0.7) {
            write!(self.text, "{first} v. {second}, supra. ")
        } else {
            write!(self.text, "{first}, {volume} {reporter}, at {}. ", page + 2)
        }
    }

    fn cite_statute(&mut self) -> std::fmt::Result {
        let title = 1 + cases::topic(self.number) % 50;
        write!(self.text, "See {title} U.S.C. § {}. ", 1 + self.rng.skewed(2000, 4))
    }
}
