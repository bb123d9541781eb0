//! Where the texts of a corpus are: in memory, or in corpus files.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::document::CleanText;
use crate::error::{Result, abandon};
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
    /// The clean text of the source with this digest.
    pub fn get(&self, digest: Digest) -> Arc<CleanText> {
        if let Some(text) = self.in_memory.get(&digest) {
            return text.clone();
        }
        let slot = || self.recent[digest.0 as usize % RECENT].lock().unwrap_or_else(PoisonError::into_inner);
        let recent = slot().clone().filter(|recent| recent.0 == digest);
        let (_, text) = recent.unwrap_or_else(|| {
            let unpacked = (digest, Arc::new(clean(self.stored(digest).unwrap_or_else(|error| abandon(error)))));
            slot().insert(unpacked).clone()
        });
        text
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

    /// The bytes of the findings with this stamp, if a corpus file has them.
    pub fn findings(&self, stamp: impl FnOnce() -> Digest) -> Option<Vec<u8>> {
        let stamp = (!self.stores.is_empty()).then(stamp)?;
        self.stores.iter().find_map(|store| store.findings(stamp).unwrap_or_else(|error| abandon(error)))
    }
}
