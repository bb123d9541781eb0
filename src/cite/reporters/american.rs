//! US reporters, codes and journals, under every spelling.

use std::sync::LazyLock;

use foldhash::HashMap;
use reporters_db::CiteType;

use super::{Class, Letters, Series, Style, letters};
use crate::cite::court::Levels;
use crate::document::Jurisdiction;

/// Reporters whose volumes were later numbered into an official series: name, series, volumes before, own volumes.
const NOMINATIVE: &[(&str, &str, u32, u32)] = &[
    ("Dall.", "U.S.", 0, 4),
    ("Cranch", "U.S.", 4, 9),
    ("Wheat.", "U.S.", 13, 12),
    ("Pet.", "U.S.", 25, 16),
    ("How.", "U.S.", 41, 24),
    ("Black", "U.S.", 65, 2),
    ("Wall.", "U.S.", 67, 23),
    ("Otto", "U.S.", 90, 17),
    ("Pick.", "Mass.", 17, 24),
    ("Cush.", "Mass.", 54, 12),
    ("Gray", "Mass.", 66, 16),
    ("Allen", "Mass.", 82, 14),
    ("Kelly", "Ga.", 0, 3),
    ("Scam.", "Ill.", 1, 4),
    ("Munf.", "Va.", 14, 6),
    ("Rand.", "Va.", 21, 6),
    ("Leigh", "Va.", 27, 12),
    ("Gratt.", "Va.", 41, 33),
    ("Dana", "Ky.", 30, 9),
    ("B. Mon.", "Ky.", 39, 18),
    ("Bush", "Ky.", 63, 14),
];

/// The official series and volume of a nominative reporter's volume: 16 Pet. is 41 U.S.
pub(in crate::cite) fn official_volume(name: &str, volume: u32) -> Option<(&'static str, u32)> {
    let &(_, official, before, volumes) = NOMINATIVE.iter().find(|row| row.0 == name)?;
    (1..=volumes).contains(&volume).then_some((official, before + volume))
}

fn classify(family: &str, cite_type: CiteType) -> Class {
    match family {
        "U.S." | "Dall." | "Cranch" | "Wheat." | "Pet." | "How." | "Black" | "Wall." | "Otto" => Class::Supreme,
        "S. Ct." | "L. Ed." | "U.S. LEXIS" | "U.S.L.W." | "U.S.L.W. (BNA)" => Class::SupremeUnofficial,
        "F." | "F. Supp." | "F. App'x" | "F. Cas." | "F.R.D." => Class::Federal,
        "N.Y.S." | "Cal. Rptr." | "Ill. Dec." | "Am. Dec." | "Am. Rep." | "Am. St. Rep." | "Am. Ann. Cas." => {
            Class::Unofficial
        }
        _ if ["LEXIS", "A.L.R.", "L.R.A", "U.S.P.Q."].iter().any(|part| family.contains(part)) => Class::Unofficial,
        _ => match cite_type {
            CiteType::State => Class::Official,
            CiteType::Neutral => Class::Neutral,
            CiteType::StateRegional | CiteType::SpecialtyLexis | CiteType::SpecialtyWest => Class::Unofficial,
            CiteType::Federal | CiteType::Specialty | CiteType::ScotusEarly => Class::Court,
        },
    }
}

fn series(name: &'static str, class: Class) -> Series<'static> {
    let levels = match (class, name) {
        (Class::Supreme | Class::SupremeUnofficial, _) => Levels::HIGHEST,
        (_, "F.3d" | "F.4th" | "F. App'x") => Levels::CIRCUIT,
        (_, "F." | "F.2d" | "F. Cas." | "B.R.") => Levels::FEDERAL,
        (Class::Federal, _) => Levels::DISTRICT.or(Levels::SPECIAL),
        (Class::Official | Class::Neutral, _) if name.contains("D.C.") || name == "NY Slip Op" => Levels::LOWER,
        (Class::Official, _) => Levels::STATE,
        (Class::Unofficial, _) if is_regional(name) => Levels::STATE,
        (Class::Unofficial, _) => Levels::ANY,
        _ => Levels::LOWER,
    };
    Series { name, class, jurisdiction: Jurisdiction::Us, style: Style::Volume, levels }
}

fn is_regional(name: &str) -> bool {
    let family = name.trim_end_matches(|c| "2345dth ".contains(c));
    ["A.", "N.E.", "N.W.", "P.", "S.E.", "S.W.", "So.", "N.Y.S.", "Cal. Rptr.", "Ill. Dec."].contains(&family)
}

/// Where a spelling comes from. Of two series spelt alike, the one whose origin is listed first wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Overlay,
    Edition,
    Variation,
    Journal,
    /// A state's full name, or a first series' spelling with a later series' number, as in "Fed. (2d)".
    Derived,
}

struct ListedSpelling {
    written: &'static str,
    origin: Origin,
    series: Series<'static>,
}

static SPELLINGS: LazyLock<HashMap<Box<[u8]>, Vec<ListedSpelling>>> = LazyLock::new(|| {
    let mut table: HashMap<Box<[u8]>, Vec<ListedSpelling>> = HashMap::default();
    let mut add = |key: Letters, written, origin, series| {
        table.entry(key.as_slice().into()).or_default().push(ListedSpelling { written, origin, series })
    };
    for (family, reporter) in reporters_db::get_reporters().entries().flat_map(|(k, v)| v.iter().map(move |r| (k, r))) {
        let class = classify(family, reporter.cite_type);
        let series = |name| series(name, class);
        let variations = reporter.variations.into_iter().flat_map(|map| map.entries());
        for &edition in reporter.editions.keys() {
            add(letters(edition), edition, Origin::Edition, series(edition));
            let ordinal = edition.strip_prefix(family).filter(|rest| rest.ends_with(['d', 'h']));
            for (first, _) in variations.clone().filter(|(_, target)| ordinal.is_some() && *target == family) {
                add(letters(&[first, ordinal.unwrap_or_default()].concat()), "", Origin::Derived, series(edition));
            }
        }
        variations.for_each(|(&written, &edition)| add(letters(written), written, Origin::Variation, series(edition)));
    }
    for &name in reporters_db::get_journals().keys() {
        add(letters(name), name, Origin::Journal, series(name, Class::Secondary));
    }
    for (&abbreviation, &state) in reporters_db::get_state_abbreviations().entries() {
        if reporters_db::get_reporters().contains_key(abbreviation) {
            add(letters(state), state, Origin::Derived, series(abbreviation, Class::Official));
        }
    }
    for (written, series) in overlay() {
        add(letters(written), written, Origin::Overlay, series);
    }
    for spellings in table.values_mut() {
        // "Wyo." is a variation of the neutral "WY" too, and "Ark." is listed twice: the printed reports come first.
        spellings.sort_by_key(|s| (s.origin, s.series.class == Class::Neutral, s.series.name, s.series.class as u8));
    }
    table
});

fn overlay() -> impl Iterator<Item = (&'static str, Series<'static>)> {
    let rows = include_str!("american.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    rows.flat_map(|row| {
        let mut cells = row.split('|').map(str::trim);
        let name = cells.next().unwrap_or_default();
        let class = match cells.next() {
            Some("supreme") => Class::Supreme,
            Some("federal") => Class::Federal,
            Some("official") => Class::Official,
            Some("neutral") => Class::Neutral,
            Some("unofficial") => Class::Unofficial,
            Some("court") => Class::Court,
            Some("statute") => Class::Statute,
            Some("secondary") => Class::Secondary,
            other => unreachable!("american.txt gives {name} the class {other:?}"),
        };
        let spellings = cells.flat_map(|cell| cell.split(';')).map(str::trim);
        std::iter::once(name).chain(spellings).map(move |written| (written, series(name, class)))
    })
}

/// Every spelling of a reporter in reporters-db for which `is_regular` fails, the longest first.
pub(in crate::cite) fn irregular_spellings(is_regular: impl Fn(&str) -> bool) -> Vec<&'static str> {
    let reporters = reporters_db::get_reporters().values().flat_map(|reporters| reporters.iter());
    let spellings = reporters.flat_map(|reporter| {
        reporter.editions.keys().chain(reporter.variations.into_iter().flat_map(|map| map.keys()))
    });
    // "T.C. at" is listed too, but is a short form.
    let mut irregular: Vec<&str> =
        spellings.copied().filter(|written| !is_regular(written) && !written.ends_with(" at")).collect();
    irregular.sort_unstable_by_key(|written| std::cmp::Reverse(written.len()));
    irregular
}

/// The series that is `written` with these `letters`, and whether that is a listed spelling, spaces aside.
pub(in crate::cite) fn american(letters: &[u8], written: &str) -> Option<(Series<'static>, bool)> {
    let spellings = SPELLINGS.get(letters)?;
    let marks = |text: &'static str| text.bytes().filter(|byte| byte.is_ascii_graphic());
    let is_written =
        |spelling: &&ListedSpelling| marks(spelling.written).eq(written.bytes().filter(u8::is_ascii_graphic));
    let exact = spellings.iter().find(is_written);
    let chosen = exact.unwrap_or(&spellings[0]);
    // A variation that stands for several reporters keeps its own spelling: to pick one would be a guess.
    let rivals = spellings.iter().filter(|other| other.origin == Origin::Variation && other.written == chosen.written);
    let is_shared =
        chosen.origin == Origin::Variation && rivals.clone().any(|other| other.series.name != chosen.series.name);
    Some((if is_shared { series(chosen.written, Class::Court) } else { chosen.series }, exact.is_some()))
}

/// Corrections to the dates in reporters-db: name, first year, last year.
const REDATED: &[(&str, i16, Option<i16>)] =
    &[("U.S.", 1790, None), ("Mass.", 1804, None), ("F. Supp.", 1932, Some(1998)), ("F. Supp. 2d", 1998, Some(2014))];

static YEARS: LazyLock<HashMap<&str, (i16, Option<i16>)>> = LazyLock::new(|| {
    let year = |date: Option<&str>| date?.get(..4)?.parse().ok();
    let only = reporters_db::get_reporters().values().filter(|namesakes| namesakes.len() == 1);
    let editions = only.flat_map(|namesakes| namesakes[0].editions.entries());
    let dated = editions.filter_map(|(&name, edition)| Some((name, (year(edition.start)?, year(edition.end)))));
    // The database writes 1750 for a start that it does not know.
    let known = dated.filter(|(_, (first, _))| *first != 1750);
    known.chain(REDATED.iter().map(|&(name, first, last)| (name, (first, last)))).collect()
});

/// The first year that a series reports and, if it has ended, the last.
pub(in crate::cite) fn years_of(series: &str) -> Option<(i16, Option<i16>)> {
    YEARS.get(series).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(written: &str) -> &'static str {
        american(&letters(written), written).unwrap().0.name
    }

    #[test]
    fn spellings_lead_to_their_series() {
        assert_eq!(
            ["Fed. (2nd)", "Pac.", "Pa. C.", "Sup. Ct.", "Cranch C. C."].map(name),
            ["F.2d", "P.", "Pa. C.", "S. Ct.", "Cranch C.C."]
        );
    }

    #[test]
    fn a_spelling_of_several_reporters_stays_as_it_is() {
        assert_eq!(name("W.2d"), "W.2d");
    }

    #[test]
    fn the_early_volumes_of_us_reports_follow_one_another() {
        let early: Vec<_> = NOMINATIVE.iter().filter(|row| row.1 == "U.S.").collect();
        assert!(early.windows(2).all(|pair| pair[0].2 + pair[0].3 == pair[1].2));
        assert_eq!(official_volume("Pet.", 16), Some(("U.S.", 41)));
        assert_eq!(official_volume("How.", 40), None);
    }
}
