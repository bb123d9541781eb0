//! What is known of the court that decided a case: enough to say that two courts cannot be one.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use serde::{Deserialize, Serialize};

use crate::document::Jurisdiction;

/// A set of kinds of court. Outside the US, only the highest is told from the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Levels(u8);

impl Levels {
    pub const HIGHEST: Self = Self(1);
    pub const CIRCUIT: Self = Self(2);
    pub const DISTRICT: Self = Self(4);
    const BANKRUPTCY: Self = Self(8);
    /// Courts of claims, tax, trade and the like.
    pub const SPECIAL: Self = Self(16);
    const STATE_HIGHEST: Self = Self(32);
    const STATE_LOWER: Self = Self(64);
    pub const FEDERAL: Self = Self::CIRCUIT.or(Self::DISTRICT).or(Self::BANKRUPTCY).or(Self::SPECIAL);
    pub const STATE: Self = Self::STATE_HIGHEST.or(Self::STATE_LOWER);
    pub const LOWER: Self = Self::FEDERAL.or(Self::STATE);
    pub const ANY: Self = Self::LOWER.or(Self::HIGHEST);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Where a US court sits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Seat {
    /// By its position among the states.
    State(u8),
    Circuit(u8),
}

/// The courts that could have decided a case. The default is any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Court {
    levels: Levels,
    seat: Option<Seat>,
}

impl Default for Court {
    fn default() -> Self {
        Self { levels: Levels::ANY, seat: None }
    }
}

/// Finds each state's abbreviation, and then its name, in a text without spaces.
static STATES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let mut states: Vec<_> = reporters_db::get_state_abbreviations().entries().collect();
    states.sort_unstable();
    let spellings = states.into_iter().flat_map(|(short, name)| [short, name]).map(|written| written.replace(' ', ""));
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostLongest).ascii_case_insensitive(true).build(spellings).expect("short words")
});

/// The last state that `text` names: "N.D. Ill." is in Illinois.
fn state_in(text: &str) -> Option<Seat> {
    let squeezed: String = text.split_whitespace().collect();
    let found = STATES.find_iter(&squeezed).filter(|found| squeezed.as_bytes()[found.start()].is_ascii_uppercase());
    found.last().map(|found| Seat::State(found.pattern().as_usize() as u8 / 2))
}

const ORDINALS: [&str; 11] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"];

/// The words of a court's name, in lower case. Digits that run into letters, as in "9th" and "ca9", stand apart.
struct CourtWords(Vec<String>);

impl CourtWords {
    fn of(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(|word| {
            let runs = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            runs.map(|run| String::from_utf8_lossy(run).to_ascii_lowercase())
        });
        Self(words.collect())
    }

    fn has(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|word| wanted.contains(&word.as_str()))
    }

    fn circuit(&self) -> Option<Seat> {
        let number =
            |word: &String| word.parse().ok().or_else(|| (1..).zip(ORDINALS).find(|o| o.1 == word).map(|o| o.0));
        self.0.iter().filter_map(number).find(|number| (1..=11).contains(number)).map(Seat::Circuit)
    }
}

impl Court {
    /// The court that a header or a publisher's field names.
    pub fn named(name: &str, jurisdiction: Jurisdiction) -> Self {
        let words = CourtWords::of(name);
        let is_highest = match jurisdiction {
            Jurisdiction::Us => return Self::american(name, &words),
            Jurisdiction::Eu | Jurisdiction::Echr => return Self::default(),
            // The highest courts of the countries that cite as England does have too many names to rule any out.
            Jurisdiction::Uk if !words.has(&["high", "tribunal", "family", "division"]) => return Self::default(),
            Jurisdiction::Uk => false,
            Jurisdiction::Au => words.has(&["high", "hca"]),
            Jurisdiction::Ca => words.has(&["scc"]) || words.has(&["supreme", "supr"]) && words.has(&["canada"]),
            Jurisdiction::In | Jurisdiction::Nz => words.has(&["supreme", "sc", "nzsc"]),
        };
        Self { levels: if is_highest { Levels::HIGHEST } else { Levels::LOWER }, seat: None }
    }

    fn american(name: &str, words: &CourtWords) -> Self {
        let state = state_in(name);
        let is_federal = words.has(&["united", "federal"]) || name.contains("U.S.") || name.contains("U. S.");
        let is_appellate = words.has(&["appeal", "appeals", "appellate"]);
        let (levels, seat) = match () {
            () if words.has(&["scotus"]) || is_federal && words.has(&["supreme"]) => (Levels::HIGHEST, None),
            () if words.has(&["bankruptcy"]) => (Levels::BANKRUPTCY, state),
            () if is_appellate && words.has(&["circuit"]) && (is_federal || state.is_none()) || words.has(&["ca"]) => {
                (Levels::CIRCUIT, words.circuit())
            }
            () if is_federal && words.has(&["district"]) && !is_appellate => (Levels::DISTRICT, state),
            () if is_federal => (Levels::FEDERAL, None),
            () if state.is_none() && words.has(&["court"]) && words.0.len() > 2 => (Levels::LOWER, None),
            () if state.is_none() => (Levels::ANY, None),
            // There the Court of Appeals is the highest.
            () if words.has(&["york", "maryland", "virginia", "kentucky", "criminal"]) => (Levels::STATE, state),
            () if words.has(&["supreme"]) => (Levels::STATE_HIGHEST, state),
            () if is_appellate => (Levels::STATE_LOWER, state),
            () => (Levels::LOWER, state),
        };
        Self { levels, seat }
    }

    /// The court in the brackets after a US citation, such as "9th Cir. 1999" or "Tex. App. 1996".
    pub(super) fn abbreviated(text: &str) -> Self {
        if !text.contains('.') {
            return Self::default();
        }
        let (words, state) = (CourtWords::of(text), state_in(text));
        let (levels, seat) = match state {
            None if words.has(&["bap"]) || text.contains("B.A.P") => (Levels::FEDERAL, None),
            None if words.has(&["cir"]) => {
                (Levels::CIRCUIT, CourtWords::of(text.split("Cir").next().unwrap_or(text)).circuit())
            }
            None => (Levels::ANY, None),
            Some(_) if words.has(&["bankr"]) => (Levels::BANKRUPTCY, state),
            Some(_) if words.has(&["app", "super"]) && !words.has(&["crim"]) => (Levels::STATE_LOWER, state),
            // "(Tex. 1996)" names the highest court of the state.
            Some(_) if words.0.len() == 2 => (Levels::STATE_HIGHEST, state),
            Some(_) => (Levels::LOWER, state),
        };
        Self { levels, seat }
    }

    /// The courts that a series reports. A state's own reports bear its name.
    pub(super) fn reported_in(series: &str, levels: Levels) -> Self {
        let seat = (levels == Levels::STATE).then(|| state_in(series)).flatten();
        let is_lower = seat.is_some() && (series.contains("App.") || series.contains("Super."));
        Self { levels: if is_lower { Levels::STATE_LOWER } else { levels }, seat }
    }

    /// Combines two descriptions of one court. If they contradict each other, `self` wins.
    pub fn and(self, other: Self) -> Self {
        let levels = Levels(self.levels.0 & other.levels.0);
        if self.contradicts(other) { self } else { Self { levels, seat: self.seat.or(other.seat) } }
    }

    /// Whether the two cannot be one court.
    pub fn contradicts(self, other: Self) -> bool {
        let is_elsewhere = match (self.seat, other.seat) {
            (Some(Seat::State(a)), Some(Seat::State(b))) | (Some(Seat::Circuit(a)), Some(Seat::Circuit(b))) => a != b,
            _ => false,
        };
        is_elsewhere || self.levels.0 & other.levels.0 == 0
    }

    /// Whether its state or its circuit is known.
    pub fn has_seat(self) -> bool {
        self.seat.is_some()
    }

    /// Whether it cannot be a country's highest court.
    pub fn is_lower(self) -> bool {
        self.levels.0 & Levels::HIGHEST.0 == 0
    }

    /// Whether it can only be the highest court.
    pub fn is_highest(self) -> bool {
        self.levels == Levels::HIGHEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_and_a_citations_brackets_agree_or_contradict() {
        for (header, brackets, contradict) in [
            ("United States Court of Appeals, Fifth Circuit", "5th Cir. 1996", false),
            ("United States Court of Appeals for the Fifth Circuit", "9th Cir.1996", true),
            ("ca5", "9th Cir. 1996", true),
            ("United States District Court, N.D. Illinois, E.D.", "N.D.Ill.1991", false),
            ("United States District Court for the Southern District of New York", "S.D.N.Y. 1985", false),
            ("United States District Court, S.D. West Virginia", "E.D. Va. 1985", true),
            ("United States District Court, D. Oregon", "9th Cir. 2000", true),
            ("United States Bankruptcy Court, D. Delaware", "Bankr. D. Del. 1980", false),
            ("Court of Appeals of Texas, Amarillo", "Tex. App.—Amarillo 2007", false),
            ("Court of Appeals of Texas, Amarillo", "Tex. 2008", true),
            ("Court of Appeal of Louisiana, Third Circuit", "La. App. 3 Cir. 11/7/07", false),
            ("Court of Appeals of New York", "N.Y. 1928", false),
            ("Supreme Court of United States", "2d Cir. 1930", true),
            ("Supreme Court of Indiana", "1988", false),
        ] {
            let (named, cited) = (Court::named(header, Jurisdiction::Us), Court::abbreviated(brackets));
            assert_eq!(named.contradicts(cited), contradict, "{header} / {brackets}");
        }
    }
}
