//! The numbered pieces of an act.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Span;

/// What sort of piece a part is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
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

impl Part {
    /// Moves it to another form of its act's text.
    pub(crate) fn move_by(&mut self, moved: impl Fn(&Span) -> Span) {
        let (span, body) = (moved(&self.span), moved(&(self.body..self.span.end)).start);
        (self.body, self.span) = (body.clamp(span.start, span.end), span);
    }
}

/// Finds the part of one act that a user names.
#[derive(Debug)]
pub struct PartFinder<'p> {
    parts: &'p [Part],
    by_id: HashMap<&'p str, usize>,
    by_lower_case: HashMap<String, usize>,
}

impl<'p> PartFinder<'p> {
    /// The finder among an act's parts.
    pub fn new(parts: &'p [Part]) -> Self {
        let ids = parts.iter().map(|part| &*part.id).enumerate().map(|(place, id)| (id, place));
        let by_lower_case = ids.clone().rev().map(|(id, place)| (id.to_lowercase(), place)).collect();
        Self { parts, by_id: ids.collect(), by_lower_case }
    }

    /// The position of the part with just this id.
    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    /// The position of the part that is written as `A6.1.f` or "Article 6(1)(f)", in any case.
    pub fn find(&self, written: &str) -> Option<usize> {
        let with_id = |id: &str| self.with_id(id).or_else(|| self.by_lower_case.get(&id.to_lowercase()).copied());
        let id = as_id(written);
        // Published mappings call the text of an article that has no numbered paragraphs its first.
        with_id(&id).or_else(|| with_id(id.strip_suffix(".1")?).filter(|&whole| self.is_undivided(whole)))
    }

    fn is_undivided(&self, whole: usize) -> bool {
        let mut inside = self.parts[whole + 1..].iter().take_while(|part| part.parent.is_some());
        matches!(self.parts[whole].kind, PartKind::Article | PartKind::Section)
            && inside.all(|part| part.kind != PartKind::Paragraph)
    }
}

/// `A6.1.f` for "Article 6(1)(f)". An id stays as it is.
fn as_id(written: &str) -> String {
    let written = written.trim();
    let (noun, number) = written.split_at(written.find(|c: char| !c.is_alphabetic()).unwrap_or(written.len()));
    let pieces = number.split(|c: char| c.is_whitespace() || "().".contains(c)).filter(|piece| !piece.is_empty());
    let number = Vec::from_iter(pieces).join(".");
    let prefix = match &*noun.to_lowercase() {
        "article" | "art" => "A",
        "recital" => "R",
        "section" => "S",
        "annex" | "schedule" if !number.is_empty() && !number.starts_with(['-', '_']) => "ANNEX-",
        _ => noun,
    };
    format!("{prefix}{number}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_undivided_article_is_its_own_first_paragraph() {
        let part = |id: &str, kind, parent| Part { id: id.into(), kind, heading: None, span: 0..0, body: 0, parent };
        let parts = [
            part("A1", PartKind::Article, None),
            part("A2", PartKind::Article, None),
            part("A2.2", PartKind::Paragraph, Some(1)),
            part("ANNEX-II", PartKind::Annex, None),
        ];
        let found = ["a1.1", "A2.1", "Art. 2 (2)", "Annex II", "annex-ii"].map(|id| PartFinder::new(&parts).find(id));
        assert_eq!(found, [Some(0), None, Some(2), Some(3), Some(3)]);
    }
}
