//! Gives every document an id of its own.

use xxhash_rust::xxh3::xxh3_64;

use crate::document::Document;
use crate::read::natural_order;

/// The documents in order of id. One that is given twice is kept once, and different ones that share an id each get
/// a suffix that depends on their text alone.
pub(super) fn made_unique(mut documents: Vec<Document>) -> Vec<Document> {
    let by_id = |a: &Document, b: &Document| natural_order(&a.metadata.id, &b.metadata.id);
    documents
        .sort_by(|a, b| by_id(a, b).then_with(|| (&a.text, &a.metadata.origin).cmp(&(&b.text, &b.metadata.origin))));
    documents.dedup_by(|a, b| a.metadata.id == b.metadata.id && a.text == b.text);
    for namesakes in documents.chunk_by_mut(|a, b| a.metadata.id == b.metadata.id).filter(|group| group.len() > 1) {
        for Document { metadata, text } in namesakes {
            metadata.id = format!("{}-{:012x}", metadata.id, xxh3_64(text.as_bytes()) >> 16);
        }
    }
    documents.sort_by(by_id);
    documents
}
