//! What a question about a few cases needs of a corpus, whether that is in memory or in a file.

use std::borrow::Cow;

use super::keys::Key;
use super::totals::Totals;
use super::{Authority, AuthorityId, DocumentId, Entry, Mentions};
use crate::cite::Lexicon;
use crate::document::Text;
use crate::error::Result;
use crate::store::Digest;
use crate::text::Prose;

/// Documents and cases, one at a time. Their numbers mean nothing outside it, and imply no order.
pub(crate) trait Library: Sync {
    fn lexicon(&self) -> &Lexicon;

    /// It has at least the counts of documents and of cases.
    fn totals(&self) -> &Totals;

    fn entry(&self, document: DocumentId) -> Result<Cow<'_, Entry>>;

    fn mentions_in(&self, document: DocumentId) -> Result<Cow<'_, Mentions>>;

    fn text_of(&self, entry: &Entry) -> Result<Text<'static>>;

    fn case(&self, case: AuthorityId) -> Result<Cow<'_, Authority>>;

    fn case_with_id(&self, id: &str) -> Result<Option<AuthorityId>>;

    fn case_of_document(&self, id: &str) -> Result<Option<AuthorityId>>;

    /// The case of the first document that has this text.
    fn case_of_text(&self, digest: Digest) -> Result<Option<AuthorityId>>;

    /// In order, the cases that have one of the [keys](super::keys::of_case), and perhaps others.
    fn filed_under(&self, keys: &[Key]) -> Result<Vec<(AuthorityId, Cow<'_, Authority>)>>;

    /// A document's sentences, without its header and its mentions.
    fn prose_of(&self, document: DocumentId) -> Result<Prose<'static>> {
        let entry = self.entry(document)?;
        Ok(entry.prose(&*self.mentions_in(document)?, document, self.text_of(&entry)?))
    }
}
