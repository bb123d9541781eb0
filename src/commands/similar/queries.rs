//! Reads the drafts and the typed words that are put to a corpus.

use std::path::PathBuf;

use crate::commands::input::Input;
use crate::corpus::Draft;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::read::{self, Found, InputKind, Request, Source};

/// The documents at `paths`, then the `typed` texts, each of which is its own id.
pub(in crate::commands) fn read_drafts(
    input: &Input,
    paths: &[PathBuf],
    typed: &[String],
    progress: &dyn Progress,
) -> Result<Vec<Draft>> {
    if paths.is_empty() && typed.is_empty() {
        return Ok(Vec::new());
    }
    let corpus = input.corpus_for(if paths.is_empty() { "--text" } else { "--query" })?;
    let mut documents = Vec::new();
    if !paths.is_empty() {
        let request = Request { kind: Some(InputKind::Documents), encoding: input.encoding, ..Request::default() };
        let (Found::Documents(found), skipped) =
            read::read_as(&Vec::from_iter(paths.iter().map(Source::from)), request, progress)?
        else {
            return Err(Error::Usage("--query needs documents, and was given a network".into()));
        };
        skipped.unreadable.into_iter().for_each(|error| progress.skip(&error));
        skipped
            .passed_over
            .iter()
            .for_each(|(path, what)| progress.note(&format!("No query in {}: {what}.", path.display())));
        documents = found;
    }
    if typed.iter().any(|text| text.trim().is_empty()) {
        return Err(Error::Usage("--text is empty".into()));
    }
    Ok(corpus.drafts(documents, typed))
}
