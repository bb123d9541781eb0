//! The numbers down the side of pleading paper and transcripts.
//!
//! Paragraphs, footnotes and rows are numbered in sequence too, but no sentence runs on through their numbers.

use foldhash::HashSet;

use super::line::{PageLine, is_blank, runs_on};
use crate::text::lines::WIDEST_WRAP;
use crate::text::marks::digits;

/// The fewest numbers in sequence that can be line numbers.
const SHORTEST_RUN: usize = 5;

/// This many numbers with no text beside or between them are line numbers that were extracted as a column.
const SHORTEST_COLUMN: usize = 15;

/// Every line is numbered, or every fifth.
const STEPS: [usize; 2] = [1, 5];

/// How many extra lines a single-spaced passage may put between two numbers.
const SLACK: usize = 3;

/// The positions of lines whose numbers count up.
type Run = Vec<usize>;

pub(super) fn remove(lines: &mut [PageLine<'_>]) {
    let (mut runs, mut at): (Vec<Run>, _) = (Vec::new(), 0);
    while at < lines.len() {
        let run = STEPS.iter().filter_map(|&step| run_from(lines, at, step)).find(|run| run.len() >= SHORTEST_RUN);
        at = run.as_ref().map_or(at, |run| run[run.len() - 1]) + 1;
        runs.extend(run);
    }
    let ends = |run: &Run| [run[0], run[run.len() - 1]].map(|at| value(lines, at));
    // A page with a caption or signatures has no running text, but it has the numbers of the others.
    let proven: HashSet<_> =
        runs.iter().filter(|run| is_column(lines, run) || is_in_running_text(lines, run)).map(ends).collect();
    runs.retain(|run| proven.contains(&ends(run)));
    let Some(last) = runs.last() else { return };
    runs.extend(last_page(lines, last));
    if !lines.iter().any(|line| line.starts_page) {
        for run in &runs[1..] {
            lines[run[0]].starts_page = value(lines, run[0]) == Some(1);
        }
    }
    for at in runs.into_iter().flatten() {
        lines[at].cut(after_number(&lines[at]).len());
    }
}

/// The numbers of a page that follows `run` and may be too short to show what they are.
fn last_page(lines: &[PageLine<'_>], run: &Run) -> Option<Run> {
    let (step, end) = (value(lines, run[0]).filter(|first| STEPS.contains(first))?, run[run.len() - 1]);
    let starts = (end + 1..end + 2 * (step + SLACK)).filter(|&at| value(lines, at) == Some(step));
    // After a column of numbers come the lines of its own page.
    let starts = starts.filter(|_| !is_column(lines, run));
    starts.filter_map(|at| run_from(lines, at, step)).max_by_key(Vec::len)
}

fn value(lines: &[PageLine<'_>], at: usize) -> Option<usize> {
    Some(number(lines.get(at)?)?.0)
}

/// The number that a line starts with, and the rest of it.
fn number<'t>(line: &PageLine<'t>) -> Option<(usize, &'t str)> {
    let (number, rest) =
        line.text.split_at(Some(digits(line.text.as_bytes())).filter(|count| (1..=4).contains(count))?);
    let text = rest.trim_start_matches(is_blank);
    (rest.is_empty() || text.len() < rest.len()).then_some((number.parse().ok()?, text))
}

fn after_number<'t>(line: &PageLine<'t>) -> &'t str {
    number(line).map_or(line.text, |(_, rest)| rest)
}

fn run_from(lines: &[PageLine<'_>], first: usize, step: usize) -> Option<Run> {
    let start = value(lines, first).filter(|start| start % step == 0)?;
    let next = |&(at, count): &(usize, usize)| {
        let mut near = at + step.div_ceil(2)..=at + step + SLACK;
        Some((near.find(|&at| value(lines, at) == Some(count + step))?, count + step))
    };
    let second = next(&(first, start)).map_or(first, |(at, _)| at);
    // A page number or a footnote may stand just above the real start.
    let is_start = (first + 1..second).filter_map(|at| value(lines, at)).all(|between| between > start);
    is_start.then(|| std::iter::successors(Some((first, start)), next).map(|(at, _)| at).collect())
}

fn is_in_running_text(lines: &[PageLine<'_>], run: &Run) -> bool {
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
    wrapped >= 2 && wrapped * 5 >= breaks.count()
}

fn is_column(lines: &[PageLine<'_>], run: &Run) -> bool {
    let written =
        run[run.len() - 1] - run[0] + 1 - run.iter().filter(|&&at| after_number(&lines[at]).is_empty()).count();
    lines[run[0]].text == "1" && run.len() >= SHORTEST_COLUMN && written * 8 <= run.len()
}
