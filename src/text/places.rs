//! The pages and the paragraphs of a text, by which lawyers point into it.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::fmt;
use std::ops::RangeInclusive;

use super::marks::{digits, star_page};
use super::{joined, paragraphs, sentences};
use crate::document::Span;

/// A text may skip so many numbers of paragraphs or of pages, or have had them misread.
const MAX_SKIPPED: u32 = 3;

/// The most pages between two runs of star pages that are of one series.
const MAX_LEFT_OUT: u32 = 150;

/// A text whose lines are longer than this on average has lost its paragraph breaks.
const LONGEST_PARAGRAPH: usize = 8000;

/// Where something stands in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Page(u32),
    Paragraph(u32),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Page(number) => write!(f, "p. {number}"),
            Self::Paragraph(number) => write!(f, "para. {number}"),
        }
    }
}

/// The pages or the paragraphs that a pin points to, such as "344-45", "p. 344", "[12]" or "paras. 12, 14".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Pin {
    /// Nothing, if it has bare numbers.
    pub is_of_paragraphs: Option<bool>,
    pub ranges: Vec<RangeInclusive<u32>>,
}

impl Pin {
    pub fn parse(written: &str) -> Option<Self> {
        let lower = written.trim().to_lowercase();
        let lower = lower.trim_start_matches("at").trim_start();
        let is_of_paragraphs = match lower {
            _ if ["[", "¶", "§", "par", "point"].iter().any(|start| lower.starts_with(start)) => Some(true),
            _ => lower.starts_with(['p', '*']).then_some(false),
        };
        // What follows "n." is the number of a note.
        let notes = ["n.", "note", "fn"].iter().filter_map(|mark| lower.find(mark)).min().unwrap_or(lower.len());
        let range = |item: &str| {
            let mut numbers = item.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
            let (first, last) = (numbers.next()?, numbers.next().unwrap_or_default());
            // "344-45" ends at 345.
            let last = format!("{}{last}", &first[..first.len().saturating_sub(last.len())]);
            let first: u32 = first.parse().ok()?;
            Some(first..=first.max(last.parse().ok()?))
        };
        let ranges = Vec::from_iter(lower[..notes].split(',').flat_map(|item| item.split("and")).filter_map(range));
        (!ranges.is_empty()).then_some(Self { is_of_paragraphs, ranges })
    }
}

/// Where a page or a paragraph starts, and its number.
type Start = (usize, u32);

pub(crate) struct Places<'t> {
    text: &'t str,
    /// Every star page, of whatever series.
    stars: Vec<Start>,
    /// Those of the decision's own series, after the start of the text.
    pages: Vec<Start>,
    paragraphs: OnceCell<(Vec<Start>, bool)>,
}

impl<'t> Places<'t> {
    /// `first_page` is that of the decision's citation.
    pub fn new(text: &'t str, first_page: Option<u32>) -> Self {
        let bytes = text.as_bytes();
        let star = |at: usize| {
            let length = star_page(&bytes[at..]).filter(|_| at == 0 || bytes[at - 1] != b'*')?;
            Some((at, text[at..at + length].trim_start_matches('*').parse().ok()?))
        };
        let stars = Vec::from_iter(memchr::memchr_iter(b'*', bytes).filter_map(star));
        let is_own =
            |run: &Vec<Start>| first_page.is_some_and(|first| (first..=first + 4 * MAX_SKIPPED).contains(&run[0].1));
        let mut runs = rising_runs(stars.iter().copied(), |_| true);
        runs.retain(|run| is_own(run) || run.len() > 2);
        let mut pages = runs.iter().min_by_key(|run| Reverse((is_own(run), run.len()))).cloned().unwrap_or_default();
        // A text may leave out many pages, such as those of counsel's arguments.
        for run in runs {
            let follows = |last: &Start| last.0 < run[0].0 && (last.1 + 1..last.1 + MAX_LEFT_OUT).contains(&run[0].1);
            if pages.last().is_some_and(follows) {
                pages.extend(run);
            }
        }
        if let Some(&(_, second)) = pages.first() {
            pages
                .insert(0, (0, second.saturating_sub(1).max(first_page.filter(|&first| first <= second).unwrap_or(0))));
        }
        Self { text, stars, pages, paragraphs: OnceCell::new() }
    }

    /// The page of a byte or, if the text marks none, its paragraph.
    pub fn at(&self, byte: usize) -> Option<Place> {
        self.page_at(byte).map(Place::Page).or_else(|| self.paragraph_at(byte).map(Place::Paragraph))
    }

    /// The same in words, which are empty if it has no place.
    pub fn name_at(&self, byte: usize) -> String {
        self.at(byte).map(|place| place.to_string()).unwrap_or_default()
    }

    pub fn page_at(&self, byte: usize) -> Option<u32> {
        number_at(&self.pages, byte)
    }

    /// The number that the judgment gives it or, if it numbers none, its place from 1.
    pub fn paragraph_at(&self, byte: usize) -> Option<u32> {
        number_at(&self.all_paragraphs().0, byte)
    }

    pub fn page_range(&self) -> Option<RangeInclusive<u32>> {
        range_of(&self.pages)
    }

    pub fn paragraph_range(&self) -> Option<RangeInclusive<u32>> {
        range_of(&self.all_paragraphs().0)
    }

    pub fn numbers_its_paragraphs(&self) -> bool {
        self.all_paragraphs().1
    }

    /// The last star page of any series that is among `pages`.
    pub fn last_star(&self, is_among: impl Fn(u32) -> bool) -> Option<u32> {
        self.stars.iter().map(|star| star.1).filter(|&page| is_among(page)).max()
    }

    /// The stretches of text that have these numbers. Each opinion may count its paragraphs from 1.
    pub fn spans(&self, numbers: &RangeInclusive<u32>, of_paragraphs: bool) -> Vec<Span> {
        let starts = if of_paragraphs { &self.all_paragraphs().0 } else { &self.pages };
        let mut spans: Vec<Span> = Vec::new();
        for (place, &(start, _)) in starts.iter().enumerate().filter(|(_, start)| numbers.contains(&start.1)) {
            let end = starts.get(place + 1).map_or(self.text.len(), |next| next.0);
            match spans.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => spans.push(start..end),
            }
        }
        spans
    }

    fn all_paragraphs(&self) -> &(Vec<Start>, bool) {
        self.paragraphs.get_or_init(|| {
            let all = paragraphs(self.text, &[]);
            let has_lost_breaks = self.text.len() > LONGEST_PARAGRAPH * all.len();
            let in_line = || has_lost_breaks.then(|| numbered(self.text, &sentences(self.text, &[]))).flatten();
            let own = numbered(self.text, &all).or_else(in_line);
            own.map_or_else(|| (all.iter().map(|it| it.start).zip(1..).collect(), false), |starts| (starts, true))
        })
    }
}

fn number_at(starts: &[Start], byte: usize) -> Option<u32> {
    Some(starts[starts.partition_point(|start| start.0 <= byte).checked_sub(1)?].1)
}

fn range_of(starts: &[Start]) -> Option<RangeInclusive<u32>> {
    let numbers = || starts.iter().map(|start| start.1);
    Some(numbers().min()?..=numbers().max()?)
}

/// Sorts numbers into runs that rise by small steps. A number that continues none starts one if it `may_start`.
fn rising_runs(numbers: impl Iterator<Item = Start>, may_start: impl Fn(u32) -> bool) -> Vec<Vec<Start>> {
    let mut runs: Vec<Vec<Start>> = Vec::new();
    for (at, number) in numbers {
        let gap =
            |run: &&mut Vec<Start>| number.checked_sub(run[run.len() - 1].1 + 1).filter(|&gap| gap <= MAX_SKIPPED);
        match runs.iter_mut().rev().take(8).filter(|run| gap(run).is_some()).min_by_key(gap) {
            Some(run) => run.push((at, number)),
            None if may_start(number) => runs.push(vec![(at, number)]),
            None => {}
        }
    }
    runs
}

/// A judgment numbers its paragraphs if long rising runs of numbers, such as "12." or "[12]", cover most of it. A
/// headnote's or the footnotes' cover little.
fn numbered(text: &str, pieces: &[Span]) -> Option<Vec<Start>> {
    let label = |piece: &Span| {
        let rest = text[piece.clone()].trim_start_matches(['[', '¶', ' ']);
        let (number, after) = rest.split_at(digits(rest.as_bytes()));
        let is_label = after.starts_with(|c: char| matches!(c, ']' | '.') || c.is_whitespace()) || after.is_empty();
        Some((piece.start, number.parse::<u32>().ok().filter(|&number| is_label && number < 100_000)?))
    };
    let mut runs = rising_runs(pieces.iter().filter_map(label), |number| number == 1);
    runs.retain(|run| run.len() > 4);
    let end_of = |start: usize| pieces[pieces.partition_point(|piece| piece.start < start)].end;
    let covered = joined(runs.iter().map(|run| run[0].0..end_of(run[run.len() - 1].0)));
    if 2 * covered.iter().map(Span::len).sum::<usize>() <= text.len() {
        return None;
    }
    // Each opinion may start again from 1, and a run inside another is quoted.
    let mut starts: Vec<Start> = Vec::new();
    for run in runs {
        let end = starts.last().map(|last| last.0);
        starts.extend(run.into_iter().filter(|start| end.is_none_or(|end| start.0 > end)));
    }
    Some(starts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judgment_that_numbers_its_paragraphs_gives_those_numbers() {
        let numbers = |text: &str| {
            let places = Places::new(text, None);
            Vec::from_iter(paragraphs(text, &[]).iter().map(|it| places.paragraph_at(it.start).unwrap_or(0)))
        };
        let numbered =
            "Holt v Marsh.\n\n[1] One.\n\n[2] Two:\n\n1. A quoted rule.\n\n[3] Three.\n\n[4] Four.\n\n[6] Six.";
        assert_eq!(numbers(numbered), [0, 1, 2, 2, 3, 4, 6]);
        let twice = "[1] A.\n\n[2] B.\n\n[3] C.\n\n[4] D.\n\n[5] E.\n\n".repeat(2);
        assert_eq!(numbers(&twice), [1, 2, 3, 4, 5, 1, 2, 3, 4, 5]);
        assert_eq!(numbers("1. A headnote.\n\n2. Another.\n\nThe opinion."), [1, 2, 3]);
    }

    #[test]
    fn pages_are_those_of_the_decisions_own_series() {
        let text = "One **90 more *11 two **91 **92 *12 three";
        let places = Places::new(text, Some(10));
        assert_eq!([0, 19, 38].map(|byte| places.name_at(byte)), ["p. 10", "p. 11", "p. 12"]);
        assert_eq!(&text[places.spans(&(11..=11), false)[0].clone()], "*11 two **91 **92 ");
        assert_eq!(Places::new("One *11 two *40 three *41 four *42 five", Some(10)).page_range(), Some(10..=42));
    }

    #[test]
    fn a_pin_is_read_as_lawyers_write_it() {
        let read = |written| Pin::parse(written).map(|pin| (pin.is_of_paragraphs, pin.ranges));
        assert_eq!(read("344-45, 350, and n. 7"), Some((None, vec![344..=345, 350..=350])));
        assert_eq!(read("at [12]-[14]"), Some((Some(true), vec![12..=14])));
        assert_eq!([read("p. 98-101"), read("___")], [Some((Some(false), vec![98..=101])), None]);
    }
}
