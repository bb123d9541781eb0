//! The reporters that citations are read with: the built-in ones, and a user's own.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;

use super::reference::Reader;
use super::reporters::Reporters;
use super::{Citation, scan};
use crate::document::Jurisdiction;

static STANDARD: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::with("").expect("the built-in tables are tested"));

/// Reporters, and citations that are known to name one decision. Copies share their tables.
#[derive(Debug, Clone)]
pub struct Lexicon {
    reporters: Arc<Reporters>,
    aliases: Arc<HashMap<Citation, Vec<Citation>>>,
    /// A hash of the user's rows.
    digest: u64,
}

impl Default for Lexicon {
    fn default() -> Self {
        STANDARD.clone()
    }
}

impl Lexicon {
    /// The built-in reporters, and the rows of `user_rows`: `name | jurisdiction | style | spellings` or `citation = citation`.
    ///
    /// # Errors
    /// The line of the first bad row, from 1, and what is wrong with it.
    pub fn with(user_rows: &str) -> Result<Self, (usize, String)> {
        let rows =
            (1..).zip(user_rows.lines().map(str::trim)).filter(|(_, row)| !row.is_empty() && !row.starts_with('#'));
        let (aliases, reporters): (Vec<_>, Vec<_>) = rows.partition(|(_, row)| row.contains('=') && !row.contains('|'));
        let table = Reporters::new(&Vec::from_iter(reporters.iter().map(|row| row.1)));
        let table = table.map_err(|(place, cause)| (reporters.get(place).map_or(0, |row| row.0), cause))?;
        let digest = xxhash_rust::xxh3::xxh3_64(user_rows.as_bytes());
        let lexicon = Self { reporters: Arc::new(table), aliases: Arc::default(), digest };
        let mut known: HashMap<Citation, Vec<Citation>> = HashMap::default();
        for (line, row) in aliases {
            let parse = |written: &str| {
                lexicon.parse(written, None).ok_or_else(|| (line, format!("\"{}\" is not a citation", written.trim())))
            };
            let citations = row.split('=').map(parse).collect::<Result<Vec<_>, _>>()?.concat();
            citations.iter().for_each(|citation| known.entry(citation.clone()).or_default().extend(citations.clone()));
        }
        Ok(Self { aliases: Arc::new(known), ..lexicon })
    }

    /// A hash that differs between lexicons that may read a text differently.
    pub(crate) fn digest(&self) -> u64 {
        self.digest
    }

    /// The citations of the case that `text` cites, if it is one run of parallel citations and nothing else.
    pub fn parse(&self, text: &str, home: Option<Jurisdiction>) -> Option<Vec<Citation>> {
        let text = text.trim();
        // An application number is written bare, or with any of several labels.
        let is_number =
            |last: &&str| last.contains('/') && last.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/');
        let number = text.rsplit(' ').next().filter(|last| is_number(last) && !text.contains('C'));
        let text = number.map_or(text.to_owned(), |number| format!("application no. {number}"));
        let read = |home| {
            let [mention] = <[_; 1]>::try_from(scan::listed(&text, 0..text.len(), self.reader(home))).ok()?;
            let is_all = mention.span.end == text.len() && (mention.span.start == 0 || number.is_some());
            (is_all && mention.name.is_none()).then_some(mention.citations)
        };
        let at_home = read(home.unwrap_or_default());
        if home.is_some() || at_home.as_ref().is_some_and(|citations| citations[0].is_listed()) {
            return at_home;
        }
        read(Jurisdiction::Uk).filter(|citations| citations[0].is_listed()).or(at_home)
    }

    /// A reader for citations as the courts of `home` write them.
    pub(super) fn reader(&self, home: Jurisdiction) -> Reader<'_> {
        Reader { reporters: &self.reporters, home }
    }

    /// Adds to `citations` those that the user has declared equal to one of them.
    pub(super) fn add_aliases(&self, citations: &mut Vec<Citation>) {
        if self.aliases.is_empty() {
            return;
        }
        let known: Vec<&Citation> =
            citations.iter().filter_map(|citation| self.aliases.get(citation)).flatten().collect();
        for alias in known {
            if !citations.contains(alias) {
                citations.push(alias.clone());
            }
        }
        citations.sort_by_key(Citation::precedence);
    }
}
