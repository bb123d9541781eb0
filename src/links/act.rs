//! The recitals and articles of one act.

use crate::corpus::{Corpus, DocumentId};
use crate::document::{Part, PartKind, Text};
use crate::error::{Error, Result};

/// Every recital is compared with every article. Real acts have a few hundred of either at most.
const MAX_PARTS: usize = 2000;

/// What a recital is linked to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Level {
    /// Whole articles
    #[default]
    Article,
    /// Numbered paragraphs, and the articles that have none
    Paragraph,
}

/// A recital and an article, each by its place among the act's own, and perhaps a paragraph of the article.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecitalPair {
    pub(super) recital: usize,
    pub(super) article: usize,
    /// A position among the act's parts.
    pub(super) paragraph: Option<usize>,
}

/// A document that has both recitals and articles.
#[derive(Debug)]
pub struct RecitalAct<'c> {
    pub(super) corpus: &'c Corpus,
    pub(super) document: DocumentId,
    pub(super) text: Text<'static>,
    pub(super) parts: &'c [Part],
    /// Positions among the parts, in order.
    pub(super) recitals: Vec<usize>,
    pub(super) articles: Vec<usize>,
    /// For each article, the parts directly inside it: its paragraphs, or its points.
    pub(super) passages: Vec<Vec<usize>>,
}

impl<'c> RecitalAct<'c> {
    /// Takes a document as an act.
    ///
    /// # Errors
    /// If it lacks recitals or articles, or has over 2,000 of either, or the corpus file is damaged.
    pub fn new(corpus: &'c Corpus, document: DocumentId) -> Result<Self> {
        let metadata = &corpus.entries()[document].metadata;
        let parts = &metadata.parts[..];
        let of_kind = |kind| (0..parts.len()).filter(|&at| parts[at].kind == kind).collect::<Vec<_>>();
        let (recitals, articles) = (of_kind(PartKind::Recital), of_kind(PartKind::Article));
        let problem = match (recitals.len(), articles.len()) {
            (0, 0) => "has no recitals and no articles: links needs the text of an EU act".into(),
            (0, _) => "has articles but no recitals, as a consolidated text has none: use the act as it was first \
                       published in the Official Journal"
                .into(),
            (_, 0) => "has recitals but no articles: it may be cut short".into(),
            (a, b) if a.max(b) > MAX_PARTS => format!("has {a} recitals and {b} articles: the limit is {MAX_PARTS}"),
            _ => String::new(),
        };
        if !problem.is_empty() {
            return Err(Error::NoResult(format!("{} {problem}", metadata.id)));
        }
        let mut passages = vec![Vec::new(); articles.len()];
        for (at, part) in parts.iter().enumerate() {
            if let Some(article) = part.parent.and_then(|parent| articles.binary_search(&parent).ok()) {
                passages[article].push(at);
            }
        }
        Ok(Self { corpus, document, text: corpus.text(document)?, parts, recitals, articles, passages })
    }

    /// The id of its document.
    pub fn id(&self) -> &'c str {
        &self.corpus.entries()[self.document].metadata.id
    }

    /// The number of its recitals.
    pub fn recital_count(&self) -> usize {
        self.recitals.len()
    }

    /// The id and the text of each end of a pair, the recital first.
    pub fn ends(&self, pair: RecitalPair) -> [(&'c str, String); 2] {
        [self.recitals[pair.recital], pair.paragraph.unwrap_or(self.articles[pair.article])].map(|at| {
            let part = &self.parts[at];
            (part.id.as_str(), self.text[part.span.clone()].to_owned())
        })
    }

    /// The numbered paragraphs of an article.
    pub(super) fn paragraphs(&self, article: usize) -> impl Iterator<Item = usize> {
        self.passages[article].iter().copied().filter(|&at| self.parts[at].kind == PartKind::Paragraph)
    }

    /// The article that a part is, or is in, and the paragraph of it.
    pub(super) fn place(&self, part: usize) -> Option<(usize, Option<usize>)> {
        let mut inner = None;
        for at in std::iter::successors(Some(part), |&at| self.parts[at].parent) {
            if let Ok(article) = self.articles.binary_search(&at) {
                return Some((article, inner.filter(|&inner: &usize| self.parts[inner].kind == PartKind::Paragraph)));
            }
            inner = Some(at);
        }
        None
    }
}
