//! US reporters, codes and journals, under every spelling.

use std::sync::LazyLock;

use foldhash::HashMap;
use reporters_db::CiteType;

/// What a series holds, which decides what can be parallel to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// U.S. Reports, and the reporters whose names its early volumes bear.
    Supreme,
    /// Other reports of the Supreme Court.
    SupremeUnofficial,
    /// West's federal reporters, of which a decision is in one at most.
    Federal,
    /// A state's own reports.
    Official,
    /// Citations that a court assigns.
    Neutral,
    /// Regional and annotated reports and databases, which repeat decisions reported elsewhere.
    Unofficial,
    /// The reports of any other court or agency.
    Court,
    Statute,
    Secondary,
}

/// A series of volumes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Series {
    pub name: &'static str,
    pub class: Class,
}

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
pub(super) fn official_volume(name: &str, volume: u32) -> Option<(&'static str, u32)> {
    let &(_, official, before, own) = NOMINATIVE.iter().find(|row| row.0 == name)?;
    (1..=own).contains(&volume).then_some((official, before + volume))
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

/// Where a spelling comes from. Of two series spelt alike, the lesser source wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Overlay,
    Edition,
    Variation,
    Journal,
    /// A state's full name, or a first series' spelling with a later series' number, as in "Fed. (2d)".
    Derived,
}

struct Spelling {
    written: &'static str,
    source: Source,
    series: Series,
}

/// What some words stand for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Found {
    pub series: Series,
    /// Whether they are a listed spelling, spaces aside, and not only its letters.
    pub is_exact: bool,
}

static SPELLINGS: LazyLock<HashMap<Vec<u8>, Vec<Spelling>>> = LazyLock::new(|| {
    let mut table: HashMap<Vec<u8>, Vec<Spelling>> = HashMap::default();
    let mut add = |key: Vec<u8>, written, source, series| {
        table.entry(key).or_default().push(Spelling { written, source, series })
    };
    for (family, reporter) in reporters_db::get_reporters().entries().flat_map(|(k, v)| v.iter().map(move |r| (k, r))) {
        let series = |name| Series { name, class: classify(family, reporter.cite_type) };
        let variations = reporter.variations.into_iter().flat_map(|map| map.entries());
        for &edition in reporter.editions.keys() {
            add(key(edition), edition, Source::Edition, series(edition));
            let ordinal = edition.strip_prefix(family).filter(|rest| rest.ends_with(['d', 'h']));
            for (first, _) in variations.clone().filter(|(_, target)| ordinal.is_some() && *target == family) {
                add([key(first), key(ordinal.unwrap_or_default())].concat(), "", Source::Derived, series(edition));
            }
        }
        variations.for_each(|(&written, &edition)| add(key(written), written, Source::Variation, series(edition)));
    }
    for &name in reporters_db::get_journals().keys() {
        add(key(name), name, Source::Journal, Series { name, class: Class::Secondary });
    }
    for (&abbreviation, &state) in reporters_db::get_state_abbreviations().entries() {
        if reporters_db::get_reporters().contains_key(abbreviation) {
            add(key(state), state, Source::Derived, Series { name: abbreviation, class: Class::Official });
        }
    }
    for (written, series) in overlay() {
        add(key(written), written, Source::Overlay, series);
    }
    for spellings in table.values_mut() {
        // "Wyo." is a variation of the neutral "WY" too, and "Ark." is listed twice: the printed reports come first.
        spellings.sort_by_key(|s| (s.source, s.series.class == Class::Neutral, s.series.name, s.series.class as u8));
    }
    table
});

fn overlay() -> impl Iterator<Item = (&'static str, Series)> {
    let rows = include_str!("overlay.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    rows.flat_map(|row| {
        let mut cells = row.split('|').map(str::trim);
        let name = cells.next().unwrap_or_default();
        let class = match cells.next() {
            Some("supreme") => Class::Supreme,
            Some("federal") => Class::Federal,
            Some("official") => Class::Official,
            Some("unofficial") => Class::Unofficial,
            Some("court") => Class::Court,
            Some("statute") => Class::Statute,
            Some("secondary") => Class::Secondary,
            other => unreachable!("overlay.txt gives {name} the class {other:?}"),
        };
        let spellings = cells.flat_map(|cell| cell.split(';')).map(str::trim);
        std::iter::once(name).chain(spellings).map(move |written| (written, Series { name, class }))
    })
}

/// Adds a spelling's letters, digits and ampersands to `key`, in lower case. "2nd" and "3rd" become "2d" and "3d".
pub(super) fn extend_key(key: &mut Vec<u8>, written: &str) {
    for byte in written.bytes().filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'&') {
        if byte == b'd' && (key.ends_with(b"2n") || key.ends_with(b"3r")) {
            key.pop();
        }
        key.push(byte.to_ascii_lowercase());
    }
}

/// Every spelling of a reporter in reporters-db.
pub(super) fn listed() -> impl Iterator<Item = &'static str> {
    let reporters = reporters_db::get_reporters().values().flat_map(|reporters| reporters.iter());
    reporters.flat_map(|own| own.editions.keys().chain(own.variations.into_iter().flat_map(|map| map.keys()))).copied()
}

pub(super) fn key(written: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(written.len());
    extend_key(&mut key, written);
    key
}

/// The series that is `written`, whose letters are `key`.
pub(super) fn look_up(key: &[u8], written: &str) -> Option<Found> {
    let spellings = SPELLINGS.get(key)?;
    let marks = |text: &'static str| text.bytes().filter(|byte| byte.is_ascii_graphic());
    let is_written = |spelling: &&Spelling| marks(spelling.written).eq(written.bytes().filter(u8::is_ascii_graphic));
    let exact = spellings.iter().find(is_written);
    let chosen = exact.unwrap_or(&spellings[0]);
    // A variation that stands for several reporters keeps its own spelling: to pick one would be a guess.
    let rivals = spellings.iter().filter(|other| other.source == Source::Variation && other.written == chosen.written);
    let is_shared =
        chosen.source == Source::Variation && rivals.clone().any(|other| other.series.name != chosen.series.name);
    let series = if is_shared { Series { name: chosen.written, class: Class::Court } } else { chosen.series };
    Some(Found { series, is_exact: exact.is_some() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(written: &str) -> &'static str {
        look_up(&key(written), written).unwrap().series.name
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
