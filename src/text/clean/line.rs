//! The lines of a text, in which page furniture (line numbers, page numbers and running heads) is looked for.

use super::characters::{SOFT_HYPHEN, is_invisible, is_line_end};
use super::find_byte;
use crate::text::lines::starts_lower_case_word;

/// A line that is not blank.
#[derive(Debug, Clone, Default)]
pub struct PageLine<'t> {
    /// What is left of it, without the white space around it.
    pub text: &'t str,
    /// Where that starts in the source.
    pub start: usize,
    /// Whether there is a blank line above it.
    pub is_apart: bool,
    /// Whether it is the first of a page other than the first.
    pub starts_page: bool,
    /// Whether furniture was taken off it.
    pub is_cut: bool,
}

impl PageLine<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Takes off all but the last `kept` bytes.
    pub(super) fn cut(&mut self, kept: usize) {
        let cut = self.text.len() - kept;
        (self.text, self.start, self.is_cut) = (&self.text[cut..], self.start + cut, true);
    }
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c != SOFT_HYPHEN && !c.is_ascii() && is_invisible(c)
}

pub(super) fn split(source: &str) -> Vec<PageLine<'_>> {
    let (mut lines, mut next, mut at) = (Vec::new(), PageLine::default(), 0);
    while at < source.len() {
        let (length, line_end) = first_line(&source[at..]);
        let indented = source[at..at + length].trim_end_matches(is_blank);
        let text = indented.trim_start_matches(is_blank);
        if text.is_empty() {
            next.is_apart = true;
        } else {
            let starts_page = next.starts_page && !lines.is_empty();
            lines.push(PageLine {
                text,
                start: at + indented.len() - text.len(),
                starts_page,
                ..std::mem::take(&mut next)
            });
        }
        next.starts_page |= line_end == "\x0c";
        at += length + line_end.len();
    }
    lines
}

/// The length of the first line, and what ends it.
fn first_line(text: &str) -> (usize, &str) {
    let may_end = |byte: u8| (byte.wrapping_sub(b'\n') < 4) | (byte == 0x85) | (byte | 1 == 0xa9);
    let mut from = 0;
    while let Some(last) = find_byte(&text.as_bytes()[from..], may_end) {
        from += last + 1;
        if let Some(line) = text.get(..from).and_then(|line| line.strip_suffix(is_line_end)) {
            let is_pair = text[line.len()..].starts_with("\r\n");
            return (line.len(), &text[line.len()..from + usize::from(is_pair)]);
        }
    }
    (text.len(), "")
}

/// Whether a sentence plainly runs on from one line to the next, as it does not between paragraphs or list items.
pub(super) fn runs_on(line: &str, next: &str) -> bool {
    /// A line of fewer bytes was not wrapped.
    const FULL: usize = 30;
    let ends_item = [";", "; and", "; or", ".", ":"].iter().any(|end| line.ends_with(end));
    line.len() >= FULL && !ends_item && starts_lower_case_word(next)
}
