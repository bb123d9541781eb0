//! Finds the lines that start an act's recitals, articles and annexes, by the numbers that run in sequence.

use std::ops::Range;

use super::lines::{ActLine, Brackets};
use super::numbers::{self, order};
use super::words::LANGUAGES;

/// The most bytes in a heading.
pub(super) const MAX_HEADING: usize = 400;
/// How many earlier candidates are tried as a number's predecessor, which keeps the work linear.
const LOOK_BACK: usize = 200;

/// A recital, an article or an annex.
#[derive(Clone)]
pub(super) struct PartLines {
    pub number: String,
    /// Where its number ends in its first line.
    pub label: usize,
    pub lines: Range<usize>,
}

pub(super) struct ActLayout {
    pub recitals: Vec<PartLines>,
    /// Whether an enacting formula stands before the first article.
    pub has_formula: bool,
    pub articles: Vec<PartLines>,
    pub annexes: Vec<PartLines>,
}

impl ActLayout {
    /// Nothing if there is no article.
    pub fn of(lines: &[ActLine<'_>]) -> Option<Self> {
        let mut found = numbered_headings(lines, 0, numbers::article);
        extend_to_next(&mut found, lines.len());
        let is_own = |block: &&PartLines| {
            let has_words = lines[block.lines.clone()].iter().skip(1).any(ActLine::is_punctuated);
            has_words && !lines[block.lines.start].is_quoted
        };
        let first = found.iter().find(is_own)?.lines.start;
        let signature = (first..lines.len()).find(|&at| lines[at].is_signature());
        let annexes = annexes(lines, first, signature);
        let end = signature.into_iter().chain(annexes.first().map(|annex| annex.lines.start)).min();
        let end = end.unwrap_or(lines.len());
        found.retain(|block| block.lines.start < end);
        let mut articles = with_gaps_filled(in_sequence(found.iter().filter(is_own).cloned().collect()), &found);
        extend_to_next(&mut articles, end);
        articles.iter_mut().for_each(|article| article.lines.end = before_headings(lines, &article.lines));
        trim_last_article(lines, &mut articles.last_mut()?.lines);
        let preamble = &lines[..articles[0].lines.start];
        let formula = formula(preamble);
        let recitals = recitals(&preamble[..formula.unwrap_or(preamble.len())]);
        Some(Self { recitals, has_formula: formula.is_some(), articles, annexes })
    }
}

/// The lines from `first` on that hold a number that `read` finds, and at most a heading beside it.
fn numbered_headings(lines: &[ActLine<'_>], first: usize, read: fn(&str) -> Option<(String, usize)>) -> Vec<PartLines> {
    let block = |at: usize| {
        let line = Some(&lines[at]).filter(|line| line.text.len() <= MAX_HEADING)?;
        let (number, label) = read(line.text)?;
        let rest = heading_in(&line.text[label..]);
        let is_heading = rest.trim_start_matches('(').starts_with(char::is_uppercase) && !line.is_punctuated();
        let is_title = (rest.is_empty() || is_heading) && !line.text.starts_with(char::is_lowercase);
        is_title.then_some(PartLines { number, label, lines: at..at + 1 })
    };
    (first..lines.len()).filter_map(block).collect()
}

/// What follows a number on its line, without the dash between.
pub(super) fn heading_in(rest: &str) -> &str {
    rest.trim_start_matches(|c: char| c.is_whitespace() || "-–—:.".contains(c))
}

/// Extends each block to the start of the next, and the last to `end`.
fn extend_to_next(blocks: &mut [PartLines], mut end: usize) {
    for block in blocks.iter_mut().rev() {
        block.lines.end = end;
        end = block.lines.start;
    }
}

/// The longest run of rising numbers, where a step of one counts for more than a leap.
fn in_sequence(blocks: Vec<PartLines>) -> Vec<PartLines> {
    let mut best: Vec<(u32, Option<usize>)> = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let number = order(&block.number);
        let after = |before: usize| {
            let other = order(&blocks[before].number);
            (other < number).then(|| (best[before].0 + if number.0 - other.0 <= 1 { 4 } else { 1 }, Some(before)))
        };
        let alone = (if number.0 == 1 { 4 } else { 1 }, None);
        best.push((at.saturating_sub(LOOK_BACK)..at).filter_map(after).fold(alone, Ord::max));
    }
    let last = (0..best.len()).rev().max_by_key(|&at| best[at].0);
    let mut run: Vec<PartLines> = std::iter::successors(last, |&at| best[at].1).map(|at| blocks[at].clone()).collect();
    run.reverse();
    run
}

/// Restores the articles that were left out as empty or quoted, where they fill a gap in the numbering.
fn with_gaps_filled(sequence: Vec<PartLines>, found: &[PartLines]) -> Vec<PartLines> {
    let mut articles: Vec<PartLines> = Vec::new();
    let mut others = found.iter().peekable();
    for article in sequence {
        while let Some(other) = others.next_if(|other| other.lines.start < article.lines.start) {
            let number = order(&other.number).0;
            if articles.last().is_some_and(|last| order(&last.number).0 == number - 1)
                && number < order(&article.number).0
            {
                articles.push(other.clone());
            }
        }
        articles.push(article);
    }
    articles
}

/// Where a block ends without the headings of the chapter or the section that follows it.
fn before_headings(lines: &[ActLine<'_>], block: &Range<usize>) -> usize {
    let is_numeral = |word: &str| {
        let word = word.trim_end_matches(['.', ':', 'a']).replace(['Ι', 'І'], "I").replace(['Χ', 'Х'], "X");
        word.parse::<u8>().is_ok() || numbers::roman(&word).is_some()
    };
    let is_division = |&at: &usize| {
        let is_numbered = lines[at].text.split_whitespace().take(2).any(is_numeral);
        lines[at].is_capitals() || is_numbered && (lines[at].label.is_none() || lines[at].text.len() < 20)
    };
    let is_heading = |&at: &usize| {
        let line = &lines[at];
        // Some languages put a stop after the number: "Odjeljak 1."
        let is_number_alone = line.text.len() < 16 && line.label.is_none() && is_division(&at);
        !line.is_quoted && (!line.is_punctuated() || line.is_capitals() || is_number_alone)
    };
    (block.start + 2..block.end).rev().take_while(is_heading).filter(is_division).last().unwrap_or(block.end)
}

fn before_notes(lines: &[ActLine<'_>], block: &Range<usize>) -> usize {
    let is_bracketed = |&at: &usize| lines[at].label.as_ref().is_some_and(|label| label.brackets == Brackets::Both);
    let last = (block.start + 1..block.end).rev().take_while(|at| is_bracketed(at) || lines[*at].is_note());
    last.filter(|&at| lines[at].is_note()).last().unwrap_or(block.end)
}

/// Cuts footnotes, and the closing "This Regulation shall be binding in its entirety", off the last article.
fn trim_last_article(lines: &[ActLine<'_>], block: &mut Range<usize>) {
    block.end = before_notes(lines, block);
    let is_binding = |&at: &usize| {
        let has_word = |word: &str| LANGUAGES.iter().any(|words| words.binding == word);
        lines[at].label.is_none()
            && lines[at].text.len() < MAX_HEADING
            && lines[at].text.split([' ', ',']).any(has_word)
    };
    block.end = (block.start + 2..block.end).rev().take(1).find(is_binding).unwrap_or(block.end);
}

fn annexes(lines: &[ActLine<'_>], first: usize, signature: Option<usize>) -> Vec<PartLines> {
    let mut annexes = numbered_headings(lines, signature.unwrap_or(first), numbers::annex);
    annexes.retain(|annex| !lines[annex.lines.start].is_quoted);
    // A table of correlations names annexes too, but not in capitals.
    let is_capitals = |annex: &PartLines| {
        let mut words = lines[annex.lines.start].text[..annex.label].split_whitespace();
        words.any(|word| super::words::is_annex(word) && !word.contains(char::is_lowercase))
    };
    if annexes.iter().any(is_capitals) {
        annexes.retain(is_capitals);
    }
    // A list of the annexes may stand before them.
    let mut last = foldhash::HashMap::default();
    last.extend(annexes.iter().map(|annex| (annex.number.clone(), annex.lines.start)));
    annexes.retain(|annex| last[&annex.number] == annex.lines.start);
    extend_to_next(&mut annexes, lines.len());
    annexes.iter_mut().for_each(|annex| annex.lines.end = before_notes(lines, &annex.lines));
    annexes
}

/// The enacting formula: the last sentence of the preamble, in capitals or before a colon.
fn formula(preamble: &[ActLine<'_>]) -> Option<usize> {
    let is_formula = |line: &ActLine<'_>| {
        let is_sentence = line.text.ends_with('.') && line.is_capitals() && line.text.split(' ').count() > 2;
        line.label.is_none() && (line.text.ends_with(':') || is_sentence)
    };
    // A table of contents may stand between it and the first article.
    let mut after_prose = (0..preamble.len()).rev().take_while(|&at| {
        let line = &preamble[at];
        is_formula(line) || line.is_note() || !line.is_punctuated() || line.is_capitals() || line.text.len() < 20
    });
    after_prose.find(|&at| is_formula(&preamble[at]))
}

fn recitals(preamble: &[ActLine<'_>]) -> Vec<PartLines> {
    let run = |brackets| {
        let block = |(at, line): (usize, &ActLine<'_>)| {
            let label = line.label.as_ref().filter(|label| label.brackets == brackets && order(&label.number).0 > 0)?;
            let block = PartLines { number: label.number.clone(), label: label.length, lines: at..at + 1 };
            (!line.is_note()).then_some(block)
        };
        in_sequence(preamble.iter().enumerate().filter_map(block).collect())
    };
    let mut runs = [Brackets::Both, Brackets::Closing, Brackets::None].into_iter().map(run);
    let mut recitals = runs.find(|run| run.first().is_some_and(|first| first.number == "1")).unwrap_or_default();
    extend_to_next(&mut recitals, preamble.len());
    recitals.iter_mut().for_each(|recital| recital.lines.end = before_notes(preamble, &recital.lines));
    recitals
}
