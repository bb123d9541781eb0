//! Finds the terms that an act defines.

use crate::document::{Part, Span};

const OPENING: [char; 7] = ['‘', '“', '"', '\'', '«', '„', '‚'];
const CLOSING: [char; 8] = ['’', '”', '"', '\'', '»', '“', '‘', '‟'];

/// What marks a definition in English, wherever it stands.
const VERBS: [&str; 5] = ["means", "shall mean", "includes", "has the meaning", "has the same meaning"];

/// The most bytes, and the most words, in a term.
const LONGEST: usize = 160;
const MAX_WORDS: usize = 9;

/// A term, and where it is defined.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Definition {
    /// The position of the innermost part that holds it.
    pub part: usize,
    /// The term, without its quotation marks.
    pub term: Span,
}

/// The quoted terms that open a paragraph or a point and are then explained, or that "means" follows, in order.
pub fn definitions(text: &str, parts: &[Part]) -> Vec<Definition> {
    let mut found = Vec::new();
    for (part, span) in super::stretches(parts) {
        let stretch = &text[span.clone()];
        let first = (span.start == parts[part].body).then(|| stretch.len() - stretch.trim_start().len());
        let mut done = 0;
        for (at, mark) in stretch.match_indices(OPENING) {
            if at < done || stretch[..at].ends_with(char::is_alphanumeric) {
                continue;
            }
            let start = at + mark.len();
            let Some((length, after)) = quoted(&stretch[start..]) else { continue };
            done = stretch.len() - after.len();
            let after = after.trim_start();
            let is_explained = after.split_whitespace().nth(2).is_some() || after.starts_with(':');
            if first == Some(at) && is_explained || VERBS.iter().any(|verb| after.starts_with(verb)) {
                found.push(Definition { part, term: span.start + start..span.start + start + length });
            }
        }
    }
    found
}

/// The length of the term that `text` starts with, and what follows its closing mark.
fn quoted(text: &str) -> Option<(usize, &str)> {
    let marks = text.char_indices().take_while(|&(at, _)| at < LONGEST).filter(|(_, c)| CLOSING.contains(c));
    // An apostrophe has a letter after it.
    let (end, after) = marks
        .map(|(at, mark)| (at, &text[at + mark.len_utf8()..]))
        .find(|(_, after)| !after.starts_with(char::is_alphanumeric))?;
    let term = &text[..end];
    let is_term = term.trim_start().starts_with(char::is_alphabetic) && !term.contains(['.', ';']);
    (is_term && term.split_whitespace().count() <= MAX_WORDS).then_some((end, after))
}
