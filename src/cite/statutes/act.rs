//! An act and a provision of it, and what makes two spellings one.

use std::fmt;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// Words that one writer puts in a title and the next leaves out.
const OPTIONAL_WORDS: [&str; 5] = ["the", "of", "and", "indian", "ann"];

/// The words that say what sort of act a title names.
#[rustfmt::skip]
pub(super) const ACT_TYPES: [&str; 12] = [
    "Act", "Code", "Ordinance", "Constitution", "Const", "Convention", "Treaty", "Charter", "Rules", "Regulations",
    "Regulation", "Directive",
];

/// A statute, a code, a constitution, a treaty or an act of the EU.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Act {
    /// Its title, without the year.
    pub name: String,
    /// The year in its title.
    pub year: Option<i16>,
    /// The legislature, where titles give it: `Cth`, `NSW`.
    pub place: Option<String>,
}

impl Act {
    pub(super) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), year: None, place: None }
    }

    /// What the spellings of its name share: "Code of Civil Procedure" and "Civil Procedure Code" have one key.
    pub fn key(&self) -> String {
        if self.name.contains('/') {
            // The numbers of an EU act are already in one form.
            return self.name.clone();
        }
        let (mut key, sort) = (String::new(), self.sort());
        for word in self.name.split([' ', '-']).filter(|&word| Some(word) != sort) {
            let word = letters(word);
            if !OPTIONAL_WORDS.contains(&word.as_str()) {
                key.push_str(word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(&word));
            }
        }
        key + sort.unwrap_or_default()
    }

    /// Whether it can have this unit. "Section 2 of the Convention" is a heading, or belongs to something else.
    pub(super) fn may_have(&self, unit: Unit) -> bool {
        match unit {
            Unit::Section => !matches!(self.sort(), Some("Convention" | "Treaty" | "Directive")),
            Unit::Rule => self.sort() == Some("Rules"),
            Unit::Regulation => self.sort() == Some("Regulations"),
            Unit::Order => matches!(self.sort(), Some("Code" | "Rules")),
            // A chapter of a statute book is a whole act.
            Unit::Chapter => self.sort().is_some(),
            _ => true,
        }
    }

    /// Which of [`ACT_TYPES`] it is.
    pub(super) fn sort(&self) -> Option<&'static str> {
        match self.name.as_str() {
            "ECHR" => Some("Convention"),
            "TFEU" | "TEU" => Some("Treaty"),
            name => name.rsplit(' ').find_map(|word| ACT_TYPES.into_iter().find(|&sort| sort == word)),
        }
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.year.iter().try_for_each(|year| write!(f, " {year}"))?;
        self.place.iter().try_for_each(|place| write!(f, " ({place})"))
    }
}

/// The letters and digits of `text`, in lower case.
pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What an act is divided into.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unit {
    /// A section.
    Section,
    /// An article.
    Article,
    /// An amendment to the US Constitution.
    Amendment,
    /// A rule of court, or of rules made under an act.
    Rule,
    /// One of a set of regulations.
    Regulation,
    /// An order of a code of procedure, with or without one of its rules.
    Order,
    /// A schedule.
    Schedule,
    /// A part.
    Part,
    /// A chapter.
    Chapter,
    /// A clause.
    Clause,
}

/// A numbered division of an act, without its subdivisions.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Provision {
    /// What sort of division it is.
    pub unit: Unit,
    /// Its number, such as `498A`.
    pub number: String,
}

impl Provision {
    /// Its citation in the act with this id. With `has_sign`, a section is written in the American way.
    pub fn cited_in(&self, act: &str, has_sign: bool) -> String {
        let comma = if act.ends_with('.') { "" } else { "," };
        let label = match self.unit {
            Unit::Section if has_sign || comma.is_empty() => return format!("{act} § {}", self.number),
            Unit::Section => "s.",
            Unit::Article => "art.",
            Unit::Amendment => "amend.",
            Unit::Rule => "r.",
            Unit::Regulation => "reg.",
            Unit::Order => "O.",
            Unit::Schedule => "sch.",
            Unit::Part => "pt.",
            Unit::Chapter => "ch.",
            Unit::Clause => "cl.",
        };
        format!("{act}{comma} {label} {}", self.number)
    }
}

/// The value that has been seen under each key, if only one has.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "K: Deserialize<'de> + Eq + std::hash::Hash, V: Deserialize<'de>"))]
pub(super) struct Unambiguous<K, V>(HashMap<K, Option<V>>);

impl<K, V> Default for Unambiguous<K, V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<K: Eq + std::hash::Hash, V: PartialEq + Clone> Unambiguous<K, V> {
    pub fn add(&mut self, key: K, value: &V) {
        self.0.entry(key).or_insert_with(|| Some(value.clone())).take_if(|known| known != value);
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.0.get(key)?.clone()
    }
}

/// The years and legislatures that titles have been given with.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Editions {
    years: Unambiguous<String, i16>,
    places: Unambiguous<(String, Option<i16>), String>,
}

impl Editions {
    /// Records the year and the legislature of `act`.
    pub fn add(&mut self, act: &Act) {
        act.year.iter().for_each(|year| self.years.add(act.key(), year));
        act.place.iter().for_each(|place| self.places.add((act.key(), act.year), place));
    }

    /// Fills in a missing year or legislature, if only one was seen with this title. A year after `latest` is not used.
    pub fn complete(&self, act: &mut Act, latest: Option<i16>) {
        let key = act.key();
        act.year = act.year.or_else(|| self.years.get(&key).filter(|&year| latest.is_none_or(|last| year <= last)));
        act.place = act.place.take().or_else(|| self.places.get(&(key, act.year)));
    }
}
