//! The numbers down the side of pleading paper and transcripts.
//!
//! Paragraphs, footnotes and rows are numbered in sequence too, but no sentence runs on through their numbers.

use super::line::{Line, is_blank, runs_on};
use crate::text::lines::WIDEST_WRAP;
use crate::text::marks::digits;

/// A shorter run of numbers shows nothing.
const SHORTEST_RUN: usize = 5;

/// So many numbers with nothing beside or between them are a margin that was read as a column of its own.
const SHORTEST_COLUMN: usize = 15;

/// Every line is numbered, or every fifth.
const STEPS: [usize; 2] = [1, 5];

/// Single-spaced passages put up to so many more lines between two numbers.
const SLACK: usize = 3;

/// The positions of lines whose numbers count up.
type Run = Vec<usize>;

pub(super) fn remove(lines: &mut [Line<'_>]) {
    let (mut runs, mut at): (Vec<Run>, _) = (Vec::new(), 0);
    while at < lines.len() {
        let run = STEPS.iter().find_map(|&step| run_from(lines, at, step));
        at = run.as_ref().map_or(at, |run| run[run.len() - 1]) + 1;
        runs.extend(run);
    }
    let ends = |run: &Run| [run[0], run[run.len() - 1]].map(|at| number(&lines[at]).map_or(0, |(number, _)| number));
    // A page with a caption or signatures has no running text, but it has the numbers of the others.
    let proven: foldhash::HashSet<_> = runs.iter().filter(|run| is_margin(lines, run)).map(ends).collect();
    runs.retain(|run| proven.contains(&ends(run)));
    let has_page_breaks = !runs.is_empty() && lines.iter().any(|line| line.starts_page);
    let tops: Vec<usize> = runs.iter().skip(1).filter(|run| ends(run)[0] == 1).map(|run| run[0]).collect();
    for top in tops.into_iter().filter(|_| !has_page_breaks) {
        lines[top].starts_page = true;
    }
    for at in runs.into_iter().flatten() {
        lines[at].cut(after_number(&lines[at]).len());
    }
}

/// The number that a line starts with, and the rest of it.
fn number<'t>(line: &Line<'t>) -> Option<(usize, &'t str)> {
    let (number, rest) =
        line.text.split_at(Some(digits(line.text.as_bytes())).filter(|count| (1..=4).contains(count))?);
    let text = rest.trim_start_matches(is_blank);
    (rest.is_empty() || text.len() < rest.len()).then_some((number.parse().ok()?, text))
}

fn after_number<'t>(line: &Line<'t>) -> &'t str {
    number(line).map_or(line.text, |(_, rest)| rest)
}

fn run_from(lines: &[Line<'_>], first: usize, step: usize) -> Option<Run> {
    let value = |at: usize| Some(number(lines.get(at)?)?.0);
    let start = value(first).filter(|start| start % step == 0)?;
    let next = |&(at, count): &(usize, usize)| {
        let mut near = at + step.div_ceil(2)..=at + step + SLACK;
        Some((near.find(|&at| value(at) == Some(count + step))?, count + step))
    };
    let second = next(&(first, start))?.0;
    // This is a page number or a footnote just above the real start.
    if (first + 1..second).filter_map(value).any(|between| between <= start) {
        return None;
    }
    let run: Run = std::iter::successors(Some((first, start)), next).map(|(at, _)| at).collect();
    (run.len() >= SHORTEST_RUN).then_some(run)
}

fn is_margin(lines: &[Line<'_>], run: &Run) -> bool {
    let (first, last) = (run[0], run[run.len() - 1]);
    let text = |at: usize| if run.binary_search(&at).is_ok() { after_number(&lines[at]) } else { lines[at].text };
    let written: Vec<usize> = (first..=last).filter(|&at| !text(at).is_empty()).collect();
    let across_a_number = |pair: &&[usize]| pair[1] > pair[0] + 1 || run.binary_search(&pair[1]).is_ok();
    let breaks = written.windows(2).filter(across_a_number);
    let mut widths: Vec<usize> = written.iter().map(|&at| text(at).len()).collect();
    widths.sort_unstable();
    let width = widths.get(widths.len() * 9 / 10).copied().unwrap_or_default();
    // A footnote's mark ends a line anywhere, and a row of a table ends in a figure.
    let is_full = |line: &str| line.len() * 4 >= width * 3 && !line.ends_with(|c: char| c.is_ascii_digit());
    let is_wrapped = |pair: &&[usize]| is_full(text(pair[0])) && runs_on(text(pair[0]), text(pair[1]));
    let wrapped = if width <= WIDEST_WRAP { breaks.clone().filter(is_wrapped).count() } else { 0 };
    let is_column = written.len() * 8 <= run.len() && run.len() >= SHORTEST_COLUMN && lines[first].text == "1";
    is_column || wrapped >= 2 && wrapped * 5 >= breaks.count()
}
