//! Reads the drafts and the typed texts that are the queries of a search.

use crate::corpus::Draft;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::progress::Progress;
use crate::read::{self, Found, InputKind, Request, Source};

/// The documents at `paths`, then the `typed` texts, each of which is its own id.
pub(crate) fn read_drafts(
    input: &Input,
    paths: &[Source],
    typed: &[String],
    progress: &dyn Progress,
) -> Result<Vec<Draft>> {
    if paths.is_empty() && typed.is_empty() {
        return Ok(Vec::new());
    }
    let corpus = input.corpus_for(if paths.is_empty() { "`text`" } else { "`query`" })?;
    let mut documents = Vec::new();
    if !paths.is_empty() {
        let request = Request { kind: Some(InputKind::Documents), encoding: input.encoding, ..Request::default() };
        let (Found::Documents(found), skipped) = read::read_as(paths, request, progress)? else {
            return Err(Error::option("query", "needs documents, and was given a network"));
        };
        skipped.unreadable.into_iter().for_each(|error| progress.skip(&error));
        skipped
            .passed_over
            .iter()
            .for_each(|(path, what)| progress.note(&format!("No query in {}: {what}.", path.display())));
        documents = found;
    }
    if typed.iter().any(|text| text.trim().is_empty()) {
        return Err(Error::option("text", "is empty"));
    }
    Ok(corpus.drafts(documents, typed))
}
