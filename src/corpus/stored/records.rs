//! What a corpus file keeps of each document, group and case. In all of them, documents and cases have the numbers
//! that they keep for as long as they are in the file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::cite::Mention;
use crate::cite::treatment::Readings;
use crate::corpus::cites::{Cite, Said};
use crate::corpus::indexing::{Invoked, TextInfo};
use crate::corpus::leads::{Lead, Leads};
use crate::corpus::totals::Totals;
use crate::corpus::volumes::SeriesCounts;
use crate::corpus::{Authority, AuthorityId, Entry, Mentions};
use crate::document::{Date, Span};
use crate::error::Result;
use crate::store::{Digest, Record, Store, Writer};

/// A document's entry, without its case.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Outline {
    pub entry: Entry,
    /// Its row in `documents`.
    pub row: i64,
}

/// What else is found in a document's text.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Findings {
    pub mentions: Mentions,
    /// Where each mention is, in characters of the source.
    pub places: Vec<Span>,
    pub invoked: Vec<Invoked>,
    /// Its mentions of statutes, and those whose act cannot be told.
    pub statutes: [u32; 2],
}

/// What resolving made of a document.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Resolution {
    pub case: AuthorityId,
    pub leads: Leads,
    /// Its readings, if resolving changed them.
    pub readings: Option<Readings>,
    pub said: Said,
    pub totals: Totals,
}

/// Documents and wordings that are linked by their [keys](crate::corpus::keys), and the cases that they make.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Group {
    pub documents: Vec<u32>,
    pub wordings: Vec<UsedWording>,
    pub cases: Vec<AuthorityId>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct UsedWording {
    pub mention: Mention,
    /// The document of each mention, and its date.
    pub uses: Vec<(u32, Option<Date>)>,
    pub lead: Option<Lead>,
}

/// What a held case cites.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cites {
    pub all: Vec<Cite>,
    /// Its rows of `edges`: each cited case in order, with the flags below.
    pub edges: Vec<(AuthorityId, u8)>,
}

impl Cites {
    /// Measures count the edge: it is not just a step in the history of a case without a document.
    pub const COUNTED: u8 = 1;
    pub const OVERRULES: u8 = 2;
    pub const SAYS_OVERRULED: u8 = 4;
    /// It affirms or reverses the cited case.
    pub const REVIEWS: u8 = 8;
}

/// The one record about the whole corpus.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub totals: Totals,
    /// The first numbers that have not been given.
    pub next_case: AuthorityId,
    pub next_group: u32,
    /// The documents that are gone, and still have postings.
    pub removed: u32,
}

impl Ledger {
    pub fn of(store: &Store) -> Result<Self> {
        Ok(store.find(0)?.unwrap_or_default())
    }
}

/// The figures of so many consecutive documents.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct TextInfos(pub Vec<TextInfo>);

impl TextInfos {
    pub const LEN: u32 = 512;

    /// Those of all documents, by number.
    pub fn all(store: &Store) -> Result<Vec<TextInfo>> {
        let chunks = store.scan(|number, chunk: Self| Ok((number, chunk.0)))?;
        let mut all = Vec::with_capacity(chunks.len() * Self::LEN as usize);
        for (number, chunk) in chunks {
            all.resize((number * Self::LEN) as usize, TextInfo::default());
            all.extend(chunk);
        }
        Ok(all)
    }
}

/// The chunks of [`TextInfos`] that a transaction has read, each with whether it may have changed.
#[derive(Default)]
pub(super) struct OpenInfos(BTreeMap<u32, (TextInfos, bool)>);

impl OpenInfos {
    fn chunk(&mut self, store: &Store, document: u32) -> Result<&mut (TextInfos, bool)> {
        use std::collections::btree_map::Entry::{Occupied, Vacant};
        let empty = || TextInfos(vec![TextInfo::default(); TextInfos::LEN as usize]);
        Ok(match self.0.entry(document / TextInfos::LEN) {
            Occupied(open) => open.into_mut(),
            Vacant(place) => place.insert((store.find(document / TextInfos::LEN)?.unwrap_or_else(empty), false)),
        })
    }

    pub fn get(&mut self, store: &Store, document: u32) -> Result<TextInfo> {
        Ok(self.chunk(store, document)?.0.0[(document % TextInfos::LEN) as usize])
    }

    pub fn change(&mut self, store: &Store, document: u32, change: impl FnOnce(TextInfo) -> TextInfo) -> Result<()> {
        let (chunk, has_changed) = self.chunk(store, document)?;
        let info = &mut chunk.0[(document % TextInfos::LEN) as usize];
        let old = std::mem::replace(info, change(*info));
        *has_changed |= old != *info;
        Ok(())
    }

    pub fn write(self, writer: &Writer) -> Result<()> {
        self.0.iter().filter(|chunk| chunk.1.1).try_for_each(|(&number, (chunk, _))| writer.put_record(number, chunk))
    }
}

/// The number of the record of a series of reports.
pub(super) fn series_number(series: &str) -> i64 {
    Digest::of(series).0 as i64
}

macro_rules! tables {
    ($($record:ty: $table:literal $($compressed:ident)?,)*) => {$(
        impl Record for $record {
            const TABLE: &str = $table;
            $(const $compressed: bool = true;)?
        }
    )*};
}

tables! {
    Outline: "outlines",
    Findings: "findings" IS_COMPRESSED,
    Readings: "readings",
    Resolution: "leads",
    Group: "citation_groups" IS_COMPRESSED,
    Authority: "authorities",
    Cites: "cites",
    SeriesCounts: "volumes",
    TextInfos: "text_infos",
    Ledger: "ledger",
}

impl UsedWording {
    /// Without what belongs to one use alone.
    pub fn of(mention: Mention) -> Self {
        let mention = Mention { span: 0..0, pin: None, within: None, antecedent: None, ..mention };
        Self { mention, uses: Vec::new(), lead: None }
    }
}
