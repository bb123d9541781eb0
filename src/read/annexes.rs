//! Joins the files of a Formex act: each annex is a separate file.

use std::path::PathBuf;

use foldhash::HashMap;

use crate::document::{Document, Part, PartKind};

/// Appends each annex to the act with the same folder and publication name. An annex without its act stays a document.
pub(super) fn join(pieces: Vec<(String, Document)>) -> Vec<Document> {
    let is_annex =
        |document: &Document| document.metadata.parts.first().is_some_and(|part| part.kind == PartKind::Annex);
    let key = |publication, document: &Document| (publication, document.metadata.origin.parent().map(PathBuf::from));
    let (annexes, acts): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|(_, document)| is_annex(document));
    let (mut documents, mut places) = (Vec::new(), HashMap::default());
    for (publication, act) in acts {
        places.entry(key(publication, &act)).or_insert(documents.len());
        documents.push(act);
    }
    for (publication, annex) in annexes {
        match places.get(&key(publication, &annex)) {
            Some(&act) => append(&mut documents[act], annex),
            None => documents.push(annex),
        }
    }
    documents
}

fn append(act: &mut Document, annex: Document) {
    act.text.push_str("\n\n");
    let (shift, parts) = (act.text.len(), &mut act.metadata.parts);
    for part in annex.metadata.parts {
        let uses = parts.iter().filter(|earlier| earlier.id.split('_').next() == Some(&part.id)).count();
        let id = if uses == 0 { part.id } else { format!("{}_{}", part.id, uses + 1) };
        parts.push(Part { id, span: part.span.start + shift..part.span.end + shift, body: part.body + shift, ..part });
    }
    act.text.push_str(&annex.text);
}
