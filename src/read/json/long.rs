//! A long JSON file, some records at a time.

use super::{RecordPosition, add_values, bad_json, may_be_graph, read, without_documents};
use crate::error::ReadError;
use crate::read::content::{FileContent, Request};
use crate::read::window::Window;
use crate::read::{InputKind, limits};

/// A reader that gives the next piece at each call. Of a file without documents it gives at last what that holds.
pub(in crate::read) fn pieces(
    mut window: Window,
    request: Request<'_>,
) -> impl FnMut() -> Result<Option<FileContent>, ReadError> {
    let (mut place, mut has_found, mut is_graph, mut first) = (RecordPosition::default(), false, false, Vec::new());
    move || {
        // The first value may be a list of all the records.
        let limit = if place.records_before == 0 { limits::COLLECTION } else { limits::DOCUMENT };
        if !window.grow(limit)? {
            return Ok((!has_found).then(|| without_documents(&first, String::new(), is_graph, request)));
        }
        let (path, text) = (window.path(), &window.text);
        is_graph |= !has_found && may_be_graph(text, request);
        // No word, number or string goes on past the end of a line.
        let lines = if window.is_last { text.len() } else { text.rfind('\n').unwrap_or(0) };
        let mut records = Vec::new();
        let (length, outcome) = add_values(&text[..lines], &mut records, request);
        match outcome {
            Err(error) if error.is_eof() && !window.is_last => {}
            Err(_) if is_graph && !has_found => return Ok(Some(without_documents(&[], String::new(), true, request))),
            outcome => outcome.map_err(|error| bad_json(path, &error, window.lines_before))?,
        }
        let wanted = if request.kind == Some(InputKind::Edges) { &[][..] } else { &records };
        let found = read(path, wanted, &mut place, request)?;
        has_found |= place.follows_document || !found.clusters.is_empty();
        if first.is_empty() && !has_found {
            first = records;
        }
        window.pass(length);
        Ok(Some(FileContent::Records(found)))
    }
}
