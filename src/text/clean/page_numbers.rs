//! Lines that count pages, and the page breaks that they show in a text without form feeds.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::line::PageLine;
use crate::text::lines::WIDEST_WRAP;
use crate::text::marks::digits;

/// The fewest and the most bytes of a page.
const PAGE: std::ops::RangeInclusive<usize> = 200..=12_000;

/// A line apart from its numbers and its spacing.
pub(super) struct LinePattern {
    pub words: String,
    pub numbers: SmallVec<[u64; 4]>,
}

impl LinePattern {
    pub fn of(line: &str) -> Self {
        let words = line.chars().filter(|c| !c.is_ascii_digit() && !c.is_whitespace()).collect();
        let numbers = line.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect();
        Self { words, numbers }
    }

    /// Whether `later` is this line again, `pages` pages later: each number is the same, or has risen by as much.
    pub fn recurs_as(&self, later: &Self, pages: usize) -> bool {
        let fits = |(&a, &b): (&u64, &u64)| a == b || b.checked_sub(a) == Some(pages as u64);
        self.words == later.words
            && self.numbers.len() == later.numbers.len()
            && self.numbers.iter().zip(&later.numbers).all(fits)
    }
}

/// The number in "7" or "- 7 -".
pub(super) fn bare(line: &str) -> Option<usize> {
    let number = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '-' | '–' | '—'));
    (number.len() <= 4 && digits(number.as_bytes()) == number.len()).then(|| number.parse().ok())?
}

/// The number after "Page" in a stamp, and whether " of 12" follows it.
pub(super) fn labelled(line: &str) -> Option<(usize, bool)> {
    memchr::memchr_iter(b'P', line.as_bytes()).find_map(|at| {
        let rest = line[at..].strip_prefix("Page").or(line[at..].strip_prefix("PAGE"))?;
        let rest = rest.trim_start_matches(':').trim_start();
        let (number, rest) = rest.split_at(digits(rest.as_bytes()));
        let total = rest.trim_start().strip_prefix("of").map(str::trim_start);
        Some((number.parse().ok()?, total.is_some_and(|total| digits(total.as_bytes()) > 0)))
    })
}

/// "Article 2" and "Schedule 3" count up as pages do.
pub(super) fn is_heading(line: &str) -> bool {
    let word = line.trim_matches(|c: char| !c.is_alphabetic());
    let is_numbered = word.len() < line.len() && !line.contains(['-', '–', '—', '|']);
    is_numbered && !word.is_empty() && word.chars().all(char::is_alphabetic) && labelled(line).is_none()
}

/// The number by which a line may count pages.
fn counter(line: &PageLine<'_>) -> Option<usize> {
    let text = Some(line.text).filter(|text| text.len() <= WIDEST_WRAP)?;
    let at_the_end = || text.rsplit_once(' ')?.1.parse().ok().filter(|_| !is_heading(text));
    let unlabelled = || line.is_apart.then(|| bare(text).or_else(at_the_end))?;
    labelled(text).map(|(number, _)| number).or_else(unlabelled)
}

/// The positions of the longest series of like lines that count up a page apart.
pub(super) fn series(lines: &[PageLine<'_>]) -> Vec<usize> {
    let mut latest: HashMap<(String, usize), usize> = HashMap::default();
    let mut steps: HashMap<String, Vec<[usize; 2]>> = HashMap::default();
    for (at, count) in lines.iter().enumerate().filter_map(|(at, line)| Some((at, counter(line)?))) {
        let mut key = (LinePattern::of(lines[at].text).words, count.wrapping_sub(1));
        if let Some(&before) =
            latest.get(&key).filter(|&&before| PAGE.contains(&(lines[at].start - lines[before].start)))
        {
            steps.entry(key.0.clone()).or_default().push([before, at]);
        }
        key.1 = count;
        latest.insert(key, at);
    }
    // Paragraphs and footnotes differ in length far more than pages do.
    let is_regular = |steps: &[[usize; 2]]| {
        let mut lengths: Vec<usize> = steps.iter().map(|&[from, to]| lines[to].start - lines[from].start).collect();
        lengths.sort_unstable();
        let usual = lengths[lengths.len() / 2];
        steps.len() >= 2
            && lengths.iter().filter(|length| length.abs_diff(usual) * 3 <= usual).count() * 5 >= steps.len() * 3
    };
    let counts_pages = |steps: &Vec<[usize; 2]>| labelled(lines[steps[0][0]].text).is_some() || is_regular(steps);
    let longest = steps.into_values().filter(counts_pages).max_by_key(|steps| (steps.len(), steps[0]));
    let mut series = longest.unwrap_or_default().concat();
    series.sort_unstable();
    series.dedup();
    series
}
