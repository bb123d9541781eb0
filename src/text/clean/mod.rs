//! Turns a document's text into the one that every grammar, the sentence splitter and the stemmer read.

mod characters;
mod columns;
mod hyphens;
mod line;
mod line_numbers;
mod margins;
mod page_numbers;
#[cfg(test)]
mod tests;
mod watermarks;

use self::hyphens::Join;
pub use self::line::PageLine;
pub use self::margins::citation_in;
use crate::document::{CleanText, Editor};

/// The text without typesetting artefacts, and with a map back to `source`.
///
/// - It is in Unicode's form NFC, without ligatures, full-width letters, and invisible or control characters.
/// - Its only white space is the space and the line feed, and its only hyphen is `-`. Dashes and quotation marks stay.
/// - Columns of prose that stood side by side come one after the other.
/// - A word that was hyphenated at the end of a line is whole again.
/// - Line numbers, page numbers, filing stamps, running heads and watermarks are gone. A page break is one line feed.
///
/// A text that needs none of this is not copied.
///
/// ```
/// let text = lexgraph::text::clean("We reaﬃrm it and over-\r\nrule Wolf.");
/// assert_eq!(text.as_str(), "We reaffirm it and overrule Wolf.");
/// assert_eq!(text.source().get(&(19..27)), "over-\r\nrule");
/// assert_eq!(text.source().characters(&(19..27)), 17..28);
/// ```
pub fn clean(source: impl Into<String>) -> CleanText {
    let (source, mut columns) = (source.into(), None);
    let text = CleanText::edited(source, |editor| {
        let lines = line::split(editor.source);
        columns = columns::order(editor.source, &lines);
        if columns.is_none() {
            edit(editor, lines);
        }
    });
    let Some(order) = columns else { return text };
    let ordered = CleanText::edited(order.apply(&text), |editor| edit(editor, line::split(editor.source)));
    ordered.ordered_from(text.into(), order)
}

fn edit(editor: &mut Editor<'_>, mut lines: Vec<PageLine<'_>>) {
    let source = editor.source;
    remove_furniture(&mut lines);
    let (mut done, mut end, mut is_cut) = (0, 0, false);
    let mut joins = hyphens::joins(source, &lines).into_iter().peekable();
    for line in &lines {
        is_cut |= line.is_cut || line.starts_page && end > 0;
        if line.text.is_empty() {
            continue;
        }
        let gap = match joins.next_if(|join| join.gap.end == line.start) {
            Some(Join { gap, keeps_hyphen }) => Some((gap, if keeps_hyphen { "-" } else { "" })),
            None => is_cut.then_some((end..line.start, if end > 0 { "\n" } else { "" })),
        };
        if let Some((gap, text)) = gap {
            characters::normalise(editor, done..gap.start);
            done = gap.end;
            editor.replace(gap, text);
        }
        (end, is_cut) = (line.end(), false);
    }
    characters::normalise(editor, done..if is_cut { end } else { source.len() });
    if is_cut {
        editor.replace(end..source.len(), "");
    }
}

/// Takes line numbers off the `lines`, and empties those that are page numbers, stamps or running heads.
pub fn remove_furniture(lines: &mut [PageLine<'_>]) {
    line_numbers::remove(lines);
    margins::remove(lines);
}

/// The position of the first byte that `is_wanted`. Whole blocks are tested without a branch, which is vectorised.
#[inline]
fn find_byte(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    const BLOCK: usize = 32;
    let has_none = |block: &&[u8; BLOCK]| block.iter().fold(0, |any, &byte| any | u8::from(is_wanted(byte))) == 0;
    let skipped = BLOCK * bytes.as_chunks().0.iter().take_while(has_none).count();
    bytes[skipped..].iter().position(|&byte| is_wanted(byte)).map(|at| skipped + at)
}
