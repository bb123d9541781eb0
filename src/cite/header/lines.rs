//! Cuts the top of a document into the lines that its printer meant.

use super::offers::is_prose;
use crate::cite::reference::Reader;
use crate::cite::scan;
use crate::document::Span;
use crate::text::{reach_forward, sentences};

/// A header lies within this many bytes of the start.
const REACH: usize = 8000;

/// A longer line may be several that were run together.
const LONGEST_LINE: usize = 200;

/// A line or a column of one, without the white space around it.
pub(super) struct Segment {
    pub span: Span,
    /// Whether it stands to the right of another: a typed caption has docket numbers and roles there.
    pub is_in_margin: bool,
}

/// The first lines that hold a letter or a digit.
pub(super) fn segments<'t>(text: &'t str, reader: Reader<'t>) -> impl Iterator<Item = Segment> + 't {
    let reach = reach_forward(text, 0, REACH);
    let mut offset = 0;
    let lines = text[..reach].split_inclusive('\n').flat_map(move |raw| {
        let line = trimmed(text, offset..offset + raw.len());
        offset += raw.len();
        if line.len() > LONGEST_LINE {
            let parts = run_together(text, line, reader).into_iter();
            return parts.map(|span| Segment { span: trimmed(text, span), is_in_margin: false }).collect();
        }
        columns(text, line)
    });
    lines.filter(move |segment| text[segment.span.clone()].contains(char::is_alphanumeric))
}

fn trimmed(text: &str, span: Span) -> Span {
    let written = &text[span.clone()];
    let start = span.start + written.len() - written.trim_start().len();
    start..start + written.trim().len()
}

fn columns(text: &str, line: Span) -> Vec<Segment> {
    let written = &text[line.clone()];
    let gap = written.find("   ");
    let whole = |span| Segment { span: trimmed(text, span), is_in_margin: false };
    match gap {
        // A label, a number or a "v." is set apart from what it belongs to.
        Some(gap) if gap > 3 && !written[..gap].ends_with(':') && !written[..gap].eq_ignore_ascii_case("between") => {
            let margin = Segment { is_in_margin: true, ..whole(line.start + gap..line.end) };
            vec![whole(line.start..line.start + gap), margin]
        }
        _ => vec![whole(line)],
    }
}

/// The parts of a line that starts like a header: it is cut after its first citation, before labels, and into sentences.
fn run_together(text: &str, line: Span, reader: Reader<'_>) -> Vec<Span> {
    const OPENING: usize = 260;
    let opening = line.start..reach_forward(&text[..line.end], line.start, OPENING);
    let mut cuts: Vec<usize> = labels(&text[line.clone()]).map(|at| line.start + at).collect();
    let is_labelled = cuts.first().is_some_and(|&first| first < opening.end) && cuts.len() > 1;
    let cited = scan::listed(text, opening.clone(), reader).into_iter().next();
    let cited = cited.filter(|mention| {
        let opens =
            !is_prose(&text[line.start..mention.span.start]) && mention.span.start - line.start < 100 || is_labelled;
        opens && text[mention.span.end..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_uppercase))
    });
    if cited.is_none() && (!is_labelled || is_prose(&text[line.start..cuts[0]])) {
        return vec![line];
    }
    cuts.extend(cited.iter().map(|mention| mention.span.end));
    // Sentences would cut a caption at its initials, so they start with the docket number.
    let after = cited.map_or(line.start, |mention| mention.span.end);
    if let Some(docket) =
        [" No. ", " Nos. ", " No.:", " Nos.:"].iter().filter_map(|label| text[after..line.end].find(label)).min()
    {
        let from = after + docket;
        cuts.extend(text[from..line.end].find(". on appeal ").map(|at| from + at + 1));
        cuts.extend(sentences(&text[from..line.end], &[]).into_iter().map(|sentence| from + sentence.start));
    }
    cuts.extend([line.start, line.end]);
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Where each label such as "Date:" or "Indexed as:" starts.
fn labels(line: &str) -> impl Iterator<Item = usize> + '_ {
    memchr::memchr_iter(b':', line.as_bytes()).filter_map(|colon| {
        let mut words = line[..colon].trim_end().rsplit(' ').take(3);
        let first = words
            .find(|word| !word.starts_with(char::is_lowercase))
            .filter(|word| word.starts_with(char::is_uppercase))?;
        Some(first.as_ptr() as usize - line.as_ptr() as usize)
    })
}
