//! Documents grouped into cases, and their mentions resolved to authorities.

mod authorities;
mod cases;
mod cites;
mod claim;
mod copies;
mod drafts;
mod duplicates;
mod entry;
mod finder;
pub(crate) mod indexing;
mod intake;
mod keys;
mod leads;
mod library;
mod mentions;
mod misprints;
mod moves;
mod offer;
pub mod provisions;
mod reading;
mod registry;
mod resolve;
mod scope;
mod stored;
#[cfg(test)]
mod tests;
mod texts;
pub(crate) mod totals;
mod unresolved;
mod update;
mod versions;
mod volumes;
mod whole;
mod wordings;

use std::borrow::Cow;
use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

pub(crate) use self::cites::{Cite, fullest_mentions};
pub use self::drafts::Draft;
pub(crate) use self::drafts::drafts;
pub use self::entry::Entry;
pub use self::intake::Changes;
pub(crate) use self::intake::Intake;
pub(crate) use self::library::Library;
pub use self::mentions::Mentions;
pub use self::reading::ReadOptions;
pub(crate) use self::reading::note_passed_over;
pub(crate) use self::stored::{Numbering, StoredCorpus, lexicon_of};
pub(crate) use self::unresolved::UnresolvedDocuments;
pub use self::update::Update;
pub(crate) use self::update::add;
pub use self::whole::{Corpus, Tally};
use crate::cite::{Citation, Court, Parties};
use crate::document::Date;
use crate::read::natural_order;

/// A document's position in the corpus.
pub type DocumentId = usize;

/// An authority's position in the corpus, which is also its node in a network of cases.
pub type AuthorityId = u32;

/// A case that the corpus holds or cites.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Authority {
    /// The least id of its documents or, if it has none, its canonical citation.
    pub id: String,
    /// The name in its header, or else the commonest among its mentions.
    pub name: Option<String>,
    /// The date in its header, or else the commonest year among its mentions, or else the year of its volume.
    pub date: Option<Date>,
    /// If it has no date, the first and the last year that its volume may cover.
    pub years: Option<(i16, i16)>,
    /// The deciding court, if a header names it.
    pub court: Option<String>,
    /// Its citations, the canonical one first.
    pub citations: Vec<Citation>,
    /// Its documents. Each inner list holds copies of one text, the longest first.
    pub texts: Vec<Vec<DocumentId>>,
    /// The deciding court, as far as its headers identify it.
    decided_by: Court,
    /// The parties in the header that names it.
    parties: Option<Parties>,
    /// Whether it is held, and so short as to leave room on its page for another decision.
    is_order: bool,
    /// Whether it is held, and no header gives it a citation.
    is_uncited: bool,
    /// If it is only cited, the day that mentions give it.
    day: Option<Date>,
    /// If it is cited without a year, that of the first document that cites it.
    first_cited: Option<i16>,
}

impl Authority {
    /// Whether the corpus has a document of it.
    pub fn is_held(&self) -> bool {
        !self.texts.is_empty()
    }

    fn parties(&self) -> Cow<'_, Parties> {
        let of_name = || Cow::Owned(Parties::of(self.name.as_deref().unwrap_or_default()));
        self.parties.as_ref().map_or_else(of_name, Cow::Borrowed)
    }

    pub(crate) fn order(&self, other: &Self) -> Ordering {
        case_order((self.is_held(), &self.id), (other.is_held(), &other.id))
    }
}

/// The order of a corpus's cases, each given by whether it is held and by its id.
pub(crate) fn case_order(a: (bool, &str), b: (bool, &str)) -> Ordering {
    b.0.cmp(&a.0).then_with(|| if a.0 { natural_order(a.1, b.1) } else { a.1.cmp(b.1) })
}

/// What a mention leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// One case.
    Case(AuthorityId),
    /// It fits several documents, and neither its name nor its year says which.
    Ambiguous,
    /// It is not a case, or nothing says which case it is.
    Unknown,
}

impl Target {
    /// The one case that it is.
    pub fn case(self) -> Option<AuthorityId> {
        if let Self::Case(case) = self { Some(case) } else { None }
    }
}
