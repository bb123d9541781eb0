//! Reads the drafts and the typed texts that are the queries of a search.

use crate::corpus::{self, Draft, Library};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::progress::Progress;
use crate::read::{self, Found, InputKind, Request, Source};
use crate::search::Query;
use crate::text::one_line;

/// The `documents`, then the `typed` texts, each of which is its own id; and the operators in each.
pub(in crate::similar) fn read_drafts(
    library: &dyn Library,
    documents: Vec<Document>,
    typed: &[String],
) -> Result<(Vec<Draft>, Vec<Option<Query>>)> {
    let (operators, words): (Vec<_>, Vec<_>) =
        typed.iter().map(|text| Query::within_prose(text)).collect::<Result<_>>()?;
    let mut drafts = corpus::drafts(library, documents, &words)?;
    let first_typed = drafts.len() - typed.len();
    drafts[first_typed..].iter_mut().zip(typed).for_each(|(draft, text)| draft.entry.metadata.id = one_line(text));
    Ok((drafts, std::iter::repeat_n(None, first_typed).chain(operators).collect()))
}

/// The documents that are to be queries.
pub(crate) fn read_queries(
    input: &Input,
    (option, paths): (&'static str, &[Source]),
    progress: &dyn Progress,
) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    if !paths.is_empty() {
        let request = Request { kind: Some(InputKind::Documents), encoding: input.encoding, ..Request::default() };
        let (Found::Documents(found), skipped) = read::read_as(paths, request, progress)? else {
            return Err(Error::option(option, "needs documents, and was given a network"));
        };
        skipped.unreadable.into_iter().for_each(|error| progress.skip(&error));
        skipped
            .passed_over
            .iter()
            .for_each(|(path, what)| progress.note(&format!("No text in {}: {what}.", path.display())));
        documents = found;
    }
    Ok(documents)
}
