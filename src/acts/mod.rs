//! Finds the parts of an act in its text, and numbers parts alike whatever format they come from.

mod layout;
mod lines;
mod lists;
mod numbers;
mod outline;
mod quotations;
#[cfg(test)]
mod tests;
mod title;
mod words;

pub use outline::Outline;
pub use words::is_language;

use self::layout::{ActLayout, MAX_HEADING, PartLines};
use self::lines::ActLine;
use crate::document::{CleanText, Document, Jurisdiction, Part, PartKind};
use crate::text::clean;

/// Words that head a judgment and not an act.
#[rustfmt::skip]
const JUDGMENT_WORDS: [&str; 22] = [
    "v", "vs", "versus", "judgment", "judgement", "court", "tribunal", "appellant", "applicant", "arrêt", "cour", "urteil",
    "sentenza", "corte", "sentencia", "arrest", "wyrok", "acórdão", "advocate", "conclusions", "schlussanträge", "conclusioni",
];

/// Whether a line reads "Article 1". This quick test rejects nearly every judgment before any parsing.
pub fn may_be_act(text: &str) -> bool {
    let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
    starts.map(|start| text[start..].trim_start_matches(|c: char| c != '\n' && c.is_whitespace())).any(|rest| {
        let is_likely = match rest.as_bytes() {
            [b'A', b'r' | b'R' | b'i' | b'I', b't' | b'T' | b'r' | b'R', ..]
            | [0xc4 | 0xce | 0xd0, ..]
            | [b'C', 0xcc, ..] => true,
            [b'1', b'.', b' ' | 0xc2, second, ..] => !second.is_ascii_uppercase(),
            [b'1', b' ' | 0xc2, ..] => true,
            _ => ["Sole A", "Einziger A", "Enig a"].iter().any(|start| rest.starts_with(start)),
        };
        let line = || rest.lines().next().unwrap_or_default();
        is_likely && numbers::article(clean(line()).trim_end()).is_some_and(|(number, _)| number == "1")
    })
}

/// Whether `line` is an article's number, or starts with that of a recital, a paragraph or a point.
pub fn starts_part(line: &str) -> bool {
    lines::label(line)
        .is_some_and(|label| label.brackets != lines::Brackets::None || numbers::order(&label.number).0 > 0)
        || numbers::article(line).is_some_and(|(_, end)| end == line.len())
}

/// If the text is that of an act, fills in its parts, and its name and date where they are missing.
pub fn recognise(document: &mut Document) {
    let Document { metadata, text } = document;
    if metadata.parts.is_empty() && metadata.court.is_none() && metadata.citations.is_empty() && may_be_act(text) {
        split_if(document, is_act);
    }
}

/// As [`recognise`], for a text that is known to be an act's.
pub fn split(document: &mut Document) {
    split_if(document, |_, _, _| true);
}

/// The lines of a clean text, with those that an amendment quotes marked.
fn read_lines(text: &str) -> Vec<ActLine<'_>> {
    let mut lines = lines::of(text);
    quotations::mark(&mut lines);
    lines
}

fn split_if(document: &mut Document, is_act: fn(&str, &[ActLine<'_>], &ActLayout) -> bool) {
    let text = clean(&document.text);
    let lines = read_lines(&text);
    if let Some(layout) = ActLayout::of(&lines).filter(|layout| is_act(&text, &lines, layout)) {
        document.metadata.parts = parts(&lines, &layout);
        document.metadata.parts.iter_mut().for_each(|part| part.move_by(|span| text.to_source(span)));
        read_title(document);
    }
}

/// Converts the spans of an act's parts from offsets in its source to offsets in its clean `text`.
pub(crate) fn move_to_clean(found: &mut Vec<Part>, text: &CleanText) {
    if text.has_columns() && !found.is_empty() {
        // Side-by-side columns make the source spans overlap, so the parts are found again in the clean text.
        let lines = read_lines(text);
        *found = ActLayout::of(&lines).map(|layout| parts(&lines, &layout)).unwrap_or_default();
    } else {
        found.iter_mut().for_each(|part| part.move_by(|span| text.to_clean(span)));
    }
}

/// Fills in the name and the date of an EU act from its title, where they are missing.
pub fn read_title(Document { metadata, text }: &mut Document) {
    if let Some(title) = metadata.parts.first().and_then(|first| title::find(&clean(&text[..first.span.start]))) {
        metadata.name.get_or_insert(title.name);
        metadata.date = metadata.date.or(title.date);
        metadata.jurisdiction.get_or_insert(Jurisdiction::Eu);
    }
}

/// Tells an act from a judgment or a contract, which may have articles too but has other prose before them.
fn is_act(text: &str, lines: &[ActLine<'_>], layout: &ActLayout) -> bool {
    let first = &layout.articles[0];
    let last = layout.articles.last().map_or(0, |last| numbers::order(&last.number).0);
    let head = &lines[..layout.recitals.first().unwrap_or(first).lines.start];
    let title = title::find(&text[..lines[head.len()].start]);
    let above_title = head.iter().take_while(|line| title.as_ref().is_none_or(|title| line.end() < title.start));
    if first.number != "1" || last as usize > 2 * layout.articles.len() || above_title.take(12).any(is_of_judgment) {
        return false;
    }
    let front = &lines[..first.lines.start];
    let prose = front.iter().filter(|line| line.text.len() > 120 && line.is_punctuated()).count();
    let has_preamble = head.iter().any(|line| line.text.ends_with(','));
    let is_enacted = layout.has_formula && has_preamble;
    let is_legislator = |line: &ActLine<'_>| line.text.ends_with(',') && line.is_capitals();
    match title {
        // A consolidated text has a notice or two in place of a preamble.
        Some(_) => is_enacted || prose <= 3,
        None => is_enacted && head.iter().any(is_legislator) || prose == 0 && last > 1 && front.len() < 12,
    }
}

fn is_of_judgment(line: &ActLine<'_>) -> bool {
    // A capital V is a numeral, or "in".
    let is_sign = |word: &str| word != "V" && JUDGMENT_WORDS.contains(&&*word.to_lowercase());
    line.text.len() < 200 && line.text.split([' ', '.', ',', ':']).any(is_sign)
}

fn parts(lines: &[ActLine<'_>], layout: &ActLayout) -> Vec<Part> {
    let mut outline = Outline::default();
    let kinds = [
        (PartKind::Recital, &layout.recitals),
        (PartKind::Article, &layout.articles),
        (PartKind::Annex, &layout.annexes),
    ];
    for (kind, blocks) in kinds {
        blocks.iter().for_each(|block| add(kind, block, &lines[block.lines.clone()], &mut outline));
    }
    outline.finish()
}

fn add(kind: PartKind, block: &PartLines, lines: &[ActLine<'_>], outline: &mut Outline) {
    let (first, mut rest) = (&lines[0], &lines[1..]);
    let beside = &first.text[block.label..];
    let beside = if kind == PartKind::Recital { beside } else { layout::heading_in(beside) };
    let body = rest.first().filter(|_| beside.is_empty()).map_or(first.end() - beside.len(), |next| next.start);
    outline.open(kind, &block.number, first.start, body);
    match rest {
        _ if kind == PartKind::Recital => {}
        _ if !beside.is_empty() => outline.head(beside),
        [next, _, ..] if next.label.is_none() && is_heading(next) => {
            outline.head(next.text);
            rest = &rest[1..];
        }
        _ => {}
    }
    if kind == PartKind::Article {
        lists::split(rest, outline);
    }
    outline.close(lines[lines.len() - 1].end());
}

fn is_heading(line: &ActLine<'_>) -> bool {
    line.text.len() <= MAX_HEADING && !line.is_punctuated() && !line.is_quoted
}
