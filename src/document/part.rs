//! The numbered pieces of an act.

use super::Span;

/// What sort of piece a part is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PartKind {
    /// A numbered reason in the preamble.
    Recital,
    /// An article.
    Article,
    /// A section of a UK or US act.
    Section,
    /// A numbered paragraph of an article, or a subsection.
    Paragraph,
    /// An item of a list, at any depth.
    Point,
    /// An annex or a schedule.
    Annex,
}

impl PartKind {
    /// Its name in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Recital => "recital",
            Self::Article => "article",
            Self::Section => "section",
            Self::Paragraph => "paragraph",
            Self::Point => "point",
            Self::Annex => "annex",
        }
    }
}

/// A recital, an article or another piece of an act.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// Made of the printed numbers, and unique in its act: `R12`, `A6`, `A6.1`, `A6.1.a`, `A4.7`, `A10a`, `S3`, `ANNEX-II`.
    pub id: String,
    /// What sort of piece it is.
    pub kind: PartKind,
    /// Its title, without its number.
    pub heading: Option<String>,
    /// All of it: its number, its heading and the parts inside it.
    pub span: Span,
    /// Where its words start, after its number. Its heading is among them.
    pub body: usize,
    /// The position among the act's parts of the one that holds it.
    pub parent: Option<usize>,
}
