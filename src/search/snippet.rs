//! The stretch of a text that best shows why it matches.

use std::cmp::Reverse;

use super::hits::{Hit, Sought};
use super::query::Query;
use crate::corpus::{DocumentId, Library};
use crate::document::Span;
use crate::error::Result;
use crate::text::{joined, paragraphs, sentences};

/// The tokens in a snippet, unless its paragraph has fewer or one hit has more.
const LENGTH: u32 = 36;

/// So many of each pattern's first hits are tried as the start of its snippet.
const MAX_TRIED: usize = 500;

#[derive(Debug, Default)]
pub(crate) struct Snippet {
    /// The number that the judgment gives it or, if it numbers none, its place from 1.
    pub paragraph: Option<u32>,
    pub page: Option<u32>,
    /// On one line.
    pub text: String,
    /// The hits in it, in order and not overlapping.
    pub marks: Vec<Span>,
}

pub(crate) fn snippet(query: &Query, library: &dyn Library, document: DocumentId) -> Result<Snippet> {
    let (entry, spans) = (library.entry(document)?, library.mentions_in(document)?.spans());
    let (text, sought) = (library.text_of(&entry)?, Sought::new(query, &library.totals().languages()));
    let paragraphs = paragraphs(&text, &spans);
    let (positions, tokens) = sought.scan(&text, entry.language, [&sentences(&text, &spans), &paragraphs]);
    let wanted = query.patterns.iter().zip(query.wanted()).filter(|pattern| pattern.1).enumerate();
    let mut hits: Vec<(Hit, usize)> =
        wanted.flat_map(|(at, (pattern, _))| pattern.hits(&positions).into_iter().map(move |hit| (hit, at))).collect();
    hits.sort_unstable_by_key(|(hit, pattern)| (hit.start, hit.end, *pattern));
    let paragraph_of = |token: u32| paragraphs.partition_point(|it| it.end <= tokens[token as usize].start);

    // Of the windows within a paragraph, the first that has most patterns, and then most hits.
    let window = |first: usize| {
        let start = hits[first].0.start;
        let is_inside =
            |(hit, _): &&(Hit, usize)| hit.end <= start + LENGTH && paragraph_of(hit.start) == paragraph_of(start);
        &hits[first..=first + hits[first + 1..].iter().take_while(is_inside).count()]
    };
    let patterns =
        |hits: &[(Hit, usize)]| crate::util::lists::distinct(&Vec::from_iter(hits.iter().map(|it| it.1))).len();
    let mut tried = vec![0; query.patterns.len()];
    let is_tried = |first: &usize| {
        tried[hits[*first].1] += 1;
        tried[hits[*first].1] <= MAX_TRIED
    };
    let windows = (0..hits.len()).filter(is_tried).map(window);
    let Some(best) = windows.min_by_key(|hits| Reverse((patterns(hits), hits.len()))) else {
        return Ok(Snippet::default());
    };
    let (start, end) = (best[0].0.start, best.iter().map(|it| it.0.end).max().unwrap_or_default());
    let is_in_paragraph = |of: u32| move |token: &u32| paragraph_of(*token) == paragraph_of(of);
    let room = LENGTH.saturating_sub(end - start) as usize;
    let before = (0..start).rev().take(room / 2).take_while(is_in_paragraph(start)).count();
    let after = (end..tokens.len() as u32).take(room - before).take_while(is_in_paragraph(end - 1)).count();
    let shown = start as usize - before..end as usize + after;

    let (pages, byte) = (entry.places(&text), tokens[start as usize].start);
    let mut snippet = Snippet { paragraph: pages.paragraph_at(byte), page: pages.page_at(byte), ..Snippet::default() };
    let mut places = Vec::new();
    for token in shown.clone() {
        let gap = if token == shown.start { "" } else { &text[tokens[token - 1].end..tokens[token].start] };
        for c in gap.chars().map(|c| if c.is_whitespace() { ' ' } else { c }) {
            snippet.text.extend((c != ' ' || !snippet.text.ends_with(' ')).then_some(c));
        }
        places.push(snippet.text.len()..snippet.text.len() + tokens[token].len());
        snippet.text += &text[tokens[token].clone()];
    }
    let inside = hits.iter().map(|(hit, _)| (hit.start as usize).max(shown.start)..(hit.end as usize).min(shown.end));
    let marks = inside
        .filter(|hit| !hit.is_empty())
        .map(|it| places[it.start - shown.start].start..places[it.end - 1 - shown.start].end);
    snippet.marks = joined(marks);
    Ok(snippet)
}
