//! Where the texts of a corpus are: in memory, or in corpus files.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::document::CleanText;
use crate::error::Result;
use crate::store::{Digest, Store};
use crate::text::clean;

/// The stored texts that stay decompressed, since work on a document asks for its text again and again.
const RECENT: usize = 32;

type Unpacked = Option<(Digest, Arc<CleanText>)>;

#[derive(Debug, Default)]
pub(super) struct CorpusTexts {
    pub in_memory: HashMap<Digest, Arc<CleanText>>,
    pub stores: Vec<Arc<Store>>,
    recent: [Mutex<Unpacked>; RECENT],
}

impl CorpusTexts {
    pub fn of(store: Arc<Store>) -> Self {
        Self { stores: vec![store], ..Self::default() }
    }

    /// The clean text of the source with this digest.
    pub fn get(&self, digest: Digest) -> Result<Arc<CleanText>> {
        if let Some(text) = self.in_memory.get(&digest) {
            return Ok(text.clone());
        }
        let slot = || self.recent[digest.0 as usize % RECENT].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, text)) = slot().as_ref().filter(|recent| recent.0 == digest) {
            return Ok(text.clone());
        }
        let text = Arc::new(clean(self.stored(digest)?));
        *slot() = Some((digest, text.clone()));
        Ok(text)
    }

    fn stored(&self, digest: Digest) -> Result<String> {
        let (last, others) = self.stores.split_last().expect("a text that is not in memory came from a corpus file");
        for store in others {
            if store.has_text(digest)? {
                return Ok(store.text(digest)?.0);
            }
        }
        Ok(last.text(digest)?.0)
    }
}
