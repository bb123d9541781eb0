//! A document's clean text, wherever it is kept.

use std::ops::Deref;
use std::sync::Arc;

use super::{CleanText, SourceText};

/// A text that is borrowed, or unpacked and shared until its last reader drops it.
#[derive(Debug, Clone)]
pub struct Text<'t>(Storage<'t>);

#[derive(Debug, Clone)]
enum Storage<'t> {
    /// It is its own source.
    Plain(&'t str),
    Shared(Arc<CleanText>),
}

impl Text<'_> {
    /// The text as it was before it was cleaned, in which the offsets of results count.
    pub fn source(&self) -> SourceText<'_> {
        match &self.0 {
            Storage::Plain(text) => (*text).into(),
            Storage::Shared(text) => text.source(),
        }
    }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0 {
            Storage::Plain(text) => text,
            Storage::Shared(text) => text,
        }
    }
}

impl<'t> From<&'t str> for Text<'t> {
    fn from(text: &'t str) -> Self {
        Self(Storage::Plain(text))
    }
}

impl From<Arc<CleanText>> for Text<'_> {
    fn from(text: Arc<CleanText>) -> Self {
        Self(Storage::Shared(text))
    }
}
