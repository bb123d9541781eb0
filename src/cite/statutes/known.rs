//! Names that are looked up: the well-known acts, and a document's own short names.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::LazyLock;

use super::act::{Act, letters};
use crate::cite::cursor::Cursor;

/// Values by names that match however they are dotted, spaced and capitalised.
#[derive(Debug)]
pub(super) struct NameTable<T>(BTreeMap<String, T>);

impl<T> Default for NameTable<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> NameTable<T> {
    pub fn insert(&mut self, name: &str, value: T) {
        self.0.insert(letters(name), value);
    }

    /// The value of the longest name at `cursor`, and where that name ends.
    pub fn longest<'t>(&self, mut cursor: Cursor<'t>) -> Option<(&T, Cursor<'t>)> {
        let (mut key, mut found, mut is_dotted) = (String::new(), None, false);
        loop {
            let word = cursor.eat_while(|byte| byte.is_ascii_alphanumeric());
            key.extend(word.chars().map(|c| c.to_ascii_lowercase()));
            let next = self.0.range::<str, _>((Bound::Included(key.as_str()), Bound::Unbounded)).next();
            let Some((name, value)) = next.filter(|(name, _)| !word.is_empty() && name.starts_with(&key)) else {
                return found;
            };
            let undotted = cursor;
            let has_dot = (word.len() <= 5 && word != "Act" && word != "Code") && cursor.eat(".");
            if *name == key {
                // The last dot of "I.P.C." is its own; the one after "IPC" ends the sentence.
                found = Some((value, if is_dotted { cursor } else { undotted }));
            }
            is_dotted = has_dot;
            cursor.eat_any(&["-", ","]);
            cursor.gap();
        }
    }
}

struct KnownAct {
    act: Act,
    needs_provision: bool,
}

static KNOWN: LazyLock<NameTable<KnownAct>> = LazyLock::new(|| {
    let mut names = NameTable::default();
    for line in include_str!("known.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let act = Act { year: cells[1].parse().ok(), ..Act::named(cells[0]) };
        for spelling in cells[2].split(';').map(str::trim).chain([cells[0]]) {
            names.insert(spelling, KnownAct { act: act.clone(), needs_provision: spelling.starts_with('+') });
        }
    }
    names
});

/// The well-known act that is named at `cursor`, and the end of its name.
pub(super) fn well_known(cursor: Cursor<'_>, follows_provision: bool) -> Option<(Act, Cursor<'_>)> {
    let (known, end) = KNOWN.longest(cursor)?;
    (follows_provision || !known.needs_provision).then(|| (known.act.clone(), end))
}
