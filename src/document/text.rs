//! A document's text, wherever it is kept.

use std::ops::Deref;
use std::sync::Arc;

/// A text that is in memory anyway, or that was unpacked for its readers and goes with the last of them.
#[derive(Debug, Clone)]
pub struct Text<'t>(Held<'t>);

#[derive(Debug, Clone)]
enum Held<'t> {
    Borrowed(&'t str),
    Shared(Arc<String>),
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0 {
            Held::Borrowed(text) => text,
            Held::Shared(text) => text,
        }
    }
}

impl<'t> From<&'t str> for Text<'t> {
    fn from(text: &'t str) -> Self {
        Self(Held::Borrowed(text))
    }
}

impl From<Arc<String>> for Text<'_> {
    fn from(text: Arc<String>) -> Self {
        Self(Held::Shared(text))
    }
}
