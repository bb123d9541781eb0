//! Which act a name means at one point of a document, given those named and defined before it.

use foldhash::HashMap;

use super::act::{ACT_TYPES, Act, Editions, letters};
use super::definitions::definition;
use super::known::{NameTable, well_known};
use super::titles::{self, Title};
use super::{american, european};
use crate::cite::cursor::Cursor;
use crate::document::Jurisdiction;
use crate::text::sentences;

/// "The Amending Act" and "the Bombay Act" describe an act without naming it.
#[rustfmt::skip]
const DESCRIPTIONS: &[&str] = &[
    "Amending", "Amendment", "Amended", "Principal", "Parent", "Impugned", "Repealed", "Repealing", "Validation",
    "Validating", "New", "Old", "Central", "State", "Provincial", "Federal", "Local", "Special", "General", "Union",
    "Indian", "English", "British", "Australian", "American", "Canadian", "Commonwealth", "Bombay", "Madras", "Bengal",
    "West", "East", "Punjab", "Bihar", "Orissa", "Assam", "Mysore", "Kerala", "Delhi", "Gujarat", "Maharashtra",
    "Rajasthan", "Karnataka", "Haryana", "Hyderabad", "Andhra", "Madhya", "Uttar", "Pradesh", "Tamil", "Nadu",
    "Travancore", "Calcutta", "Public", "Tax", "Procedure", "Acquisition", "International", "Court's", "Court’s",
    "Municipal", "Abolition", "Compensation", "Organic", "District",
];

/// Words that point to the act last named.
const DEMONSTRATIVES: [&str; 7] = ["that", "those", "said", "aforesaid", "same", "above", "aforementioned"];

/// A name that was read, and where it ends. It has no act if it could mean several.
pub(super) struct ActRef<'t> {
    pub act: Option<Act>,
    pub end: Cursor<'t>,
}

/// What a document has said of acts so far.
#[derive(Debug, Default)]
pub(super) struct Context {
    jurisdiction: Jurisdiction,
    /// The document's short names. A name for an act that could not be identified maps to `None`.
    defined: NameTable<Option<Act>>,
    /// The act last named under each way to point back at it: "act", "1968act", "bombayact", "sspa1975".
    last: HashMap<String, Act>,
    /// The act that was named last, and where its name ended.
    latest: Option<(Option<Act>, usize)>,
    /// Whether it has cited a "Title" of anything but the United States Code.
    has_other_titles: bool,
    pub editions: Editions,
}

impl Context {
    pub fn new(jurisdiction: Jurisdiction) -> Self {
        Self { jurisdiction, ..Self::default() }
    }

    /// Reads the name at `cursor` and any short name that it is given, and remembers both.
    pub fn read<'t>(&mut self, cursor: Cursor<'t>, follows_provision: bool) -> Option<ActRef<'t>> {
        let naming = self.name(cursor, follows_provision)?;
        let is_numbered = naming.act.as_ref().is_some_and(|act| act.name.contains('/'));
        let after_title = if is_numbered { european::past_long_title(naming.end) } else { naming.end };
        if let Some(short_name) = definition(after_title) {
            self.defined.insert(&short_name, naming.act.clone());
        }
        self.latest = Some((naming.act.clone(), naming.end.at));
        Some(naming)
    }

    /// What a "thereof" at `cursor` points to: the act named last, if that was in the same sentence.
    pub fn thereof(&self, cursor: Cursor<'_>) -> Option<Act> {
        const FARTHEST: usize = 400;
        let (act, end) = self.latest.as_ref()?;
        let between = cursor.text.get(*end..cursor.at).filter(|between| between.len() <= FARTHEST)?;
        // "Statute" stands in for the name, so that the splitter sees a full stop straight after it.
        act.clone().filter(|_| sentences(&format!("Statute{between}"), &[]).len() == 1)
    }

    /// Reads what follows "section 5 of", where "the", "that" and "the said" may come first.
    pub fn read_after_of<'t>(&mut self, cursor: Cursor<'t>) -> Option<ActRef<'t>> {
        let naming = self.named_or_pointed_at(cursor);
        self.latest = naming.as_ref().map(|naming| (naming.act.clone(), naming.end.at));
        naming
    }

    /// Reads a bare "title 42". Some states' codes have titles too, and their courts may say so only once.
    pub fn title_alone<'t>(&mut self, cursor: Cursor<'t>) -> Option<ActRef<'t>> {
        let (act, end) = american::title_alone(cursor).filter(|_| self.jurisdiction == Jurisdiction::Us)?;
        self.has_other_titles |= act.is_none();
        (!self.has_other_titles).then_some(ActRef { act, end })
    }

    fn named_or_pointed_at<'t>(&mut self, mut cursor: Cursor<'t>) -> Option<ActRef<'t>> {
        cursor.eat_word(&["the", "The", "THE", "our"]);
        cursor.gap().eat_any(&["[", "‘", "'", "“", "\""]);
        let mut pointed = cursor;
        if !pointed.eat_word(&DEMONSTRATIVES) {
            let named = self.read(cursor, true).or_else(|| self.year_first(cursor));
            return named.or_else(|| sort_alone(cursor).map(|(sort, end)| ActRef { act: self.the(sort), end }));
        }
        pointed.gap();
        let last = sort_alone(pointed).map(|(sort, end)| ActRef { act: self.last.get(&letters(sort)).cloned(), end });
        self.short_name(cursor).or(last).or_else(|| self.read(pointed, true))
    }

    /// What "the Constitution" or "the Act" means: the court's own, or else the one last named.
    fn the(&self, sort: &str) -> Option<Act> {
        match (sort, self.jurisdiction) {
            ("Constitution", Jurisdiction::Us) => Some(Act::named(american::CONSTITUTION)),
            ("Constitution", Jurisdiction::In) => Some(Act::named("Constitution of India")),
            ("Constitution", Jurisdiction::Au) => Some(Act::named("Australian Constitution")),
            ("Convention", Jurisdiction::Echr) => Some(Act::named("ECHR")),
            _ => self.last.get(&letters(sort)).cloned(),
        }
    }

    fn name<'t>(&mut self, cursor: Cursor<'t>, follows_provision: bool) -> Option<ActRef<'t>> {
        let numbered = european::numbered_act(cursor)
            .or_else(|| european::protocol(cursor).filter(|_| self.jurisdiction != Jurisdiction::Eu))
            .or_else(|| american::title_of_code(cursor));
        let title = titles::read(cursor);
        let title_end = title.as_ref().map_or(0, |title| title.end.at);
        // A title that is longer than a known name wins, unless it is the next in a list: "IPC and Arms Act".
        let is_whole = |mut end: Cursor<'_>| end.at >= title_end || end.gap().eat_word(&["and"]);
        let known = || {
            let (mut act, mut end) = well_known(cursor, follows_provision)?;
            let year = act.year;
            titles::edition(&mut end, &mut act);
            // "ECHR 2007" is a volume of reports, and treaties need no year.
            act.year = if matches!(act.sort(), Some("Act" | "Code")) { act.year } else { year };
            let is_constitution =
                act.sort() == Some("Constitution") && title.as_ref().is_none_or(|title| title.act.sort() == act.sort());
            (is_whole(end) || is_constitution).then_some((act, end))
        };
        let short = self.short_name(cursor).filter(|short| is_whole(short.end));
        let (act, end) = match (numbered, short) {
            (Some(named), _) => named,
            (None, Some(short)) => return Some(short),
            (None, None) => match (known(), title) {
                (Some(named), _) => named,
                (None, Some(title)) if is_description(&title) => return Some(self.described(&title)),
                (None, Some(title)) => {
                    let in_full = self.last.get(&letters(&title.act.to_string())).filter(|_| is_initials(&title));
                    (in_full.cloned().unwrap_or(title.act), title.end)
                }
                (None, None) => return self.by_year(cursor).or_else(|| self.by_initials(cursor)),
            },
        };
        self.remember(&act);
        Some(ActRef { act: Some(act), end })
    }

    fn short_name<'t>(&mut self, cursor: Cursor<'t>) -> Option<ActRef<'t>> {
        let (act, end) = self.defined.longest(cursor)?;
        let act = act.clone();
        // "PSA 1993" is the "PSA" that was defined, but "FA 2004" is not the "FA" of 2003.
        let mut dated = end;
        let year = titles::year(dated.gap());
        if year.is_some() && year != act.as_ref()?.year {
            return None;
        }
        act.iter().for_each(|act| self.remember(act));
        Some(ActRef { act, end: if year.is_some() { dated } else { end } })
    }

    fn remember(&mut self, act: &Act) {
        self.editions.add(act);
        let Some(sort) = act.sort() else { return };
        let words: Vec<&str> =
            act.name.split([' ', '-', '(']).filter(|word| word.starts_with(char::is_uppercase)).collect();
        let initials: String =
            words.iter().filter(|&&word| word != sort).filter_map(|word| word.chars().next()).collect();
        let mut keys = vec![sort.to_owned(), format!("{initials}{sort}")];
        let described = words.iter().take_while(|word| DESCRIPTIONS.contains(word) || word.ends_with('.'));
        keys.push(described.copied().chain([sort]).collect());
        if let Some(year) = act.year {
            keys.extend([
                format!("{year}{sort}"),
                format!("{initials}{sort}{year}"),
                format!("{initials}{}{year}", &sort[..1]),
            ]);
        }
        self.last.extend(keys.iter().map(|key| (letters(key), act.clone())));
    }

    /// "The Act", "the Act of 1968", "the Constitution" or "the Bombay Act".
    fn described<'t>(&mut self, title: &Title<'t>) -> ActRef<'t> {
        let (name, sort) = (title.act.name.as_str(), title.act.sort().unwrap_or_default());
        let last = |key: &str| self.last.get(&letters(key)).cloned();
        let act = match (name, title.act.year) {
            ("Constitution" | "Convention", None) => self.the(sort),
            ("Constitution", Some(1949 | 1950)) if self.jurisdiction == Jurisdiction::In => self.the(sort),
            ("Federal Constitution", _) if self.jurisdiction == Jurisdiction::Us => self.the(sort),
            ("Const.", _) => None,
            _ if title.is_numbered => None,
            (_, Some(year)) if title.words.is_empty() => last(&format!("{year}{sort}")),
            (_, year) => last(name).filter(|act| year.is_none() || year == act.year),
        };
        if act.is_none() {
            // "That Act" would now mean this one, whichever it is.
            self.last.remove(&letters(sort));
        }
        ActRef { act, end: title.end }
    }

    /// "The 1951 Geneva Convention".
    fn year_first<'t>(&mut self, mut cursor: Cursor<'t>) -> Option<ActRef<'t>> {
        let year = titles::year(&mut cursor)?;
        let Title { act, end, .. } = titles::read(*cursor.gap()).filter(|title| !is_description(title))?;
        let act = Act { year: Some(year), ..act };
        self.remember(&act);
        Some(ActRef { act: Some(act), end })
    }

    /// "The 1968 Act".
    fn by_year<'t>(&mut self, mut cursor: Cursor<'t>) -> Option<ActRef<'t>> {
        let year = titles::year(&mut cursor)?;
        cursor.gap();
        let sort = ACT_TYPES.into_iter().find(|sort| cursor.eat_word(&[sort]))?;
        let act = self.last.get(&letters(&format!("{year}{sort}"))).cloned();
        act.iter().for_each(|act| self.remember(act));
        Some(ActRef { act, end: cursor })
    }

    /// "SSPA 1975", after the Social Security Pensions Act 1975.
    fn by_initials<'t>(&self, mut cursor: Cursor<'t>) -> Option<ActRef<'t>> {
        let initials =
            Some(cursor.eat_while(|byte| byte.is_ascii_uppercase())).filter(|initials| initials.len() > 1)?;
        let year = titles::year(cursor.gap())?;
        let act = self.last.get(&letters(&format!("{initials}{year}")))?;
        Some(ActRef { act: Some(act.clone()), end: cursor })
    }
}

/// The "Act" of "that Act" or the "directive" of "the directive", if no title goes on from it.
fn sort_alone(mut cursor: Cursor<'_>) -> Option<(&'static str, Cursor<'_>)> {
    let is_title = titles::read(cursor).is_some_and(|title| !title.words.is_empty() || title.act.year.is_some());
    let word = cursor.eat_while(|byte| byte.is_ascii_alphabetic());
    let sort = ACT_TYPES.into_iter().find(|sort| sort.eq_ignore_ascii_case(word))?;
    (!is_title && !{ cursor }.gap().eat_word(&["of", "OF"])).then_some((sort, cursor))
}

/// Whether all that the title gives are initials, as "R.P. Act" does.
fn is_initials(title: &Title<'_>) -> bool {
    title.words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_uppercase()))
}

fn is_description(title: &Title<'_>) -> bool {
    let is_state = title.act.sort() != Some("Act") && title.act.name.contains("Const") && title.words.len() > 1;
    let is_undated_initials = title.act.year.is_none() && !title.act.name.ends_with("Const.");
    let describes = |word: &&str| DESCRIPTIONS.contains(word) || word.len() == 1 && is_undated_initials;
    title.words.iter().all(describes) && !is_state
}
