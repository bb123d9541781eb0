//! The stretch of a text that best shows why it matches.

use std::cmp::Reverse;

use super::hits::{Hit, Sought};
use super::query::Query;
use crate::corpus::{DocumentId, Library};
use crate::document::Span;
use crate::error::Result;
use crate::text::marks::digits;
use crate::text::{joined, paragraphs, sentences};

/// The tokens in a snippet, unless its paragraph has fewer or one hit has more.
const LENGTH: u32 = 36;

/// So many of each pattern's first hits are tried as the start of its snippet.
const MAX_TRIED: usize = 500;

/// A judgment may skip so many numbers, or have had them misread.
const MAX_SKIPPED: u32 = 3;

#[derive(Debug, Default)]
pub(crate) struct Snippet {
    /// The number that the judgment gives it or, if it numbers none, its place from 1.
    pub paragraph: usize,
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

    let mut snippet = Snippet { paragraph: number(&text, &paragraphs, paragraph_of(start)), ..Snippet::default() };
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

/// The number of the paragraph at `place`, or 0 if it has none. A judgment numbers its paragraphs if long rising runs
/// of numbers, such as "12." or "[12]", cover most of it. A headnote's or the footnotes' cover little.
fn number(text: &str, paragraphs: &[Span], place: usize) -> usize {
    let label = |paragraph: &Span| {
        let rest = text[paragraph.clone()].trim_start_matches(['[', '¶', ' ']);
        let (number, after) = rest.split_at(digits(rest.as_bytes()));
        number.parse::<u32>().ok().filter(|_| after.starts_with([']', '.', ' ', '\t']) || after.is_empty())
    };
    let mut runs: Vec<Vec<(usize, u32)>> = Vec::new();
    for (at, number) in paragraphs.iter().enumerate().filter_map(|(at, paragraph)| Some((at, label(paragraph)?))) {
        let gap = |run: &&mut Vec<(usize, u32)>| {
            number.checked_sub(run[run.len() - 1].1 + 1).filter(|&gap| gap <= MAX_SKIPPED)
        };
        match runs.iter_mut().rev().take(8).filter(|run| gap(run).is_some()).min_by_key(gap) {
            Some(run) => run.push((at, number)),
            None if number == 1 => runs.push(vec![(at, number)]),
            None => {}
        }
    }
    runs.retain(|run| run.len() > 4);
    let covered = joined(runs.iter().map(|run| paragraphs[run[0].0].start..paragraphs[run[run.len() - 1].0].end));
    if 2 * covered.iter().map(Span::len).sum::<usize>() <= text.len() {
        return place + 1;
    }
    // Each opinion may start again from 1, and a run inside another is quoted.
    let around = runs.iter().filter(|run| run[0].0 <= place).min_by_key(|run| Reverse(run[run.len() - 1].0.min(place)));
    around.and_then(|run| run.iter().rfind(|label| label.0 <= place)).map_or(0, |label| label.1 as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judgment_that_numbers_its_paragraphs_gives_those_numbers() {
        let numbers = |text: &str| {
            let paragraphs = paragraphs(text, &[]);
            Vec::from_iter((0..paragraphs.len()).map(|place| number(text, &paragraphs, place)))
        };
        let numbered =
            "Holt v Marsh.\n\n[1] One.\n\n[2] Two:\n\n1. A quoted rule.\n\n[3] Three.\n\n[4] Four.\n\n[6] Six.";
        assert_eq!(numbers(numbered), [0, 1, 2, 2, 3, 4, 6]);
        let twice = "[1] A.\n\n[2] B.\n\n[3] C.\n\n[4] D.\n\n[5] E.\n\n".repeat(2);
        assert_eq!(numbers(&twice), [1, 2, 3, 4, 5, 1, 2, 3, 4, 5]);
        assert_eq!(numbers("1. A headnote.\n\n2. Another.\n\nThe opinion."), [1, 2, 3]);
    }
}
