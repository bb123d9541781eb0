//! What stands beside a page break and is no part of the text: page numbers, filing stamps and running heads.

use foldhash::{HashMap, HashSet};

use super::line::{PageLine, runs_on};
use super::page_numbers::{self, LinePattern, bare, is_heading, labelled};
use super::watermarks;
use crate::text::marks::digits;

/// How many lines on either side of a page break may be furniture.
const MARGIN_LINES: usize = 5;

/// The most bytes in a stamp or a running head, which may be padded to the width of the page.
const LONGEST_HEAD: usize = 300;

/// A head repeats within this many pages, since left and right pages may have different ones.
const PERIOD: usize = 2;

/// With more page breaks than this, they are not real pages, and nothing is removed.
const MAX_PAGES: usize = 20_000;

/// How many bytes at the start of a document are searched for its own citation.
const FIRST_PAGES: usize = 20_000;

pub(super) fn remove(all: &mut [PageLine<'_>]) {
    let has_breaks = all.iter().any(|line| line.starts_page);
    let series = if has_breaks { Vec::new() } else { page_numbers::series(all) };
    if !has_breaks && series.is_empty() {
        return;
    }
    // Lines that held only a line number are out of the way.
    let places: Vec<usize> = (0..all.len()).filter(|&at| !all[at].text.is_empty()).collect();
    let lines: Vec<&PageLine<'_>> = places.iter().map(|&at| &all[at]).collect();
    let tops = (0..all.len()).filter(|&at| all[at].starts_page).chain(series.iter().copied());
    let tops = tops.map(|top| places.partition_point(|&at| at < top));
    let mut breaks: Vec<usize> = [0].into_iter().chain(tops).chain([lines.len()]).collect();
    breaks.dedup();
    if breaks.len() > MAX_PAGES {
        return;
    }
    let pages = Pages::new(&lines, &breaks);
    let furniture: Vec<_> = (0..breaks.len()).map(|page| pages.furniture(page)).collect();
    // Numbers alone may be those of paragraphs, unless they come in the middle of sentences.
    let interrupts = |span: &&std::ops::Range<usize>| {
        !span.is_empty()
            && span.start > 0
            && lines.get(span.end).is_some_and(|next| runs_on(lines[span.start - 1].text, next.text))
    };
    let is_unproven = series.first().is_some_and(|&at| labelled(all[at].text).is_none() && !all[at].text.contains('-'));
    if is_unproven && furniture.iter().filter(interrupts).count() * 10 < series.len() {
        return;
    }
    let (mut removed, mut seen) = (Vec::new(), HashSet::default());
    let header_end = furniture[0].end;
    for span in furniture {
        for at in span {
            let is_first = seen.insert(&pages.margins[&at].pattern.words);
            let is_header = at < header_end && !pages.counts_pages(at);
            if !(is_header || is_first && gives_new_citation(&lines[..=at])) {
                removed.push(places[at]);
            }
        }
    }
    let watermarks = watermarks::find(&lines, breaks.len() - 1).into_iter();
    removed.extend(watermarks.filter(|&at| at >= MARGIN_LINES).map(|at| places[at]));
    removed.into_iter().for_each(|at| all[at].cut(0));
}

struct Pages<'l> {
    lines: &'l [&'l PageLine<'l>],
    /// The position of each page's first line, and then the number of lines.
    breaks: &'l [usize],
    /// The lines near a break, by position.
    margins: HashMap<usize, MarginLine>,
}

struct MarginLine {
    pattern: LinePattern,
    /// The number of pages in a row, or of left or right pages, that have it in the same margin.
    repeats: usize,
    /// Whether a number in it changes from page to page.
    varies: bool,
}

impl<'l> Pages<'l> {
    fn new(lines: &'l [&'l PageLine<'l>], breaks: &'l [usize]) -> Self {
        let mut pages = Self { lines, breaks, margins: HashMap::default() };
        for side in [0, 1] {
            // Each chain is one head, on page after page.
            let mut chains: Vec<Vec<(usize, usize, LinePattern)>> = Vec::new();
            let mut open: Vec<usize> = Vec::new();
            for page in 0..breaks.len() {
                open.retain(|&chain| chains[chain].last().is_some_and(|last| last.0 + PERIOD >= page));
                for at in pages.sides(page)[side].clone().filter(|&at| lines[at].text.len() <= LONGEST_HEAD) {
                    let pattern = LinePattern::of(lines[at].text);
                    let continues = |(earlier, _, last): &(usize, usize, LinePattern)| {
                        *earlier < page && last.recurs_as(&pattern, page - earlier)
                    };
                    match open.iter().find(|&&chain| chains[chain].last().is_some_and(continues)) {
                        Some(&chain) => chains[chain].push((page, at, pattern)),
                        None => {
                            open.push(chains.len());
                            chains.push(vec![(page, at, pattern)]);
                        }
                    }
                }
            }
            for chain in chains {
                let (repeats, varies) = (chain.len(), chain.iter().any(|link| link.2.numbers != chain[0].2.numbers));
                for (_, at, pattern) in chain {
                    if pages.margins.get(&at).is_none_or(|other| other.repeats < repeats) {
                        pages.margins.insert(at, MarginLine { pattern, repeats, varies });
                    }
                }
            }
        }
        // A head that repeats on some pages also counts where the page numbers restart.
        let mut most: HashMap<String, usize> = HashMap::default();
        for MarginLine { pattern, repeats, .. } in pages.margins.values() {
            let most = most.entry(pattern.words.clone()).or_default();
            *most = (*most).max(*repeats);
        }
        pages.margins.values_mut().for_each(|marginal| marginal.repeats = most[&marginal.pattern.words]);
        pages
    }

    /// The last lines before a page, and its own first lines.
    fn sides(&self, page: usize) -> [std::ops::Range<usize>; 2] {
        let top = self.breaks[page];
        let (before, after) = (self.breaks[page.saturating_sub(1)], *self.breaks.get(page + 1).unwrap_or(&top));
        [before.max(top.saturating_sub(MARGIN_LINES))..top, top..after.min(top + MARGIN_LINES)]
    }

    /// The furniture around the top of a page. It ends at the first line of text, either way.
    fn furniture(&self, page: usize) -> std::ops::Range<usize> {
        let ([foot, head], is_furniture) = (self.sides(page), |at: &usize| self.is_furniture(*at));
        let top = head.start;
        top - foot.rev().take_while(is_furniture).count()..top + head.take_while(is_furniture).count()
    }

    fn is_furniture(&self, at: usize) -> bool {
        let (Some(marginal), text) = (self.margins.get(&at), self.lines[at].text) else { return false };
        let page_count = self.breaks.len() - 1;
        let is_apart = |at: usize| self.lines.get(at).is_none_or(|line| at == 0 || line.is_apart || line.starts_page);
        let stands_alone = is_apart(at) && is_apart(at + 1);
        if let Some(number) = bare(text) {
            return marginal.varies || number <= page_count && (stands_alone || self.breaks.binary_search(&at).is_ok());
        }
        let is_repeated = marginal.repeats >= if page_count <= 4 { 2 } else { 3 } && text.contains(char::is_alphabetic);
        let is_stamp = labelled(text).is_some_and(|(_, has_total)| has_total || marginal.varies || stands_alone);
        // "Id. at 5." may end page after page.
        let is_note = text.ends_with('.') && marginal.pattern.words.len() < 12;
        let is_part = marginal.varies && is_heading(text);
        (is_stamp || is_repeated && !is_note && !is_part) && (!is_prose(text) || stands_alone && is_repeated)
    }

    fn counts_pages(&self, at: usize) -> bool {
        let text = self.lines[at].text;
        bare(text).is_some() || labelled(text).is_some()
    }
}

/// Whether it reads as part of a sentence.
fn is_prose(line: &str) -> bool {
    let words = line.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    line.starts_with(char::is_lowercase)
        || words.clone().filter(|word| word.starts_with(char::is_lowercase)).count() * 2 > words.count().max(7)
}

/// Whether the last of `lines` gives a citation first. It is kept, as a decision's own may be only in a running head.
fn gives_new_citation(lines: &[&PageLine<'_>]) -> bool {
    let Some((line, earlier)) = lines.split_last().filter(|(line, _)| line.start < FIRST_PAGES) else { return false };
    citation_in(line.text).is_some_and(|citation| !earlier.iter().any(|line| line.text.contains(&citation)))
}

/// A year in brackets and the word that goes with it: "[2030] NZHC", or the "___ (2009)" of "556 U. S. ___ (2009)".
pub fn citation_in(line: &str) -> Option<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let year = words.iter().position(|word| word.starts_with(['[', '(']) && digits(&word.as_bytes()[1..]) == 4)?;
    let first = if words[year].starts_with('[') { year } else { year.saturating_sub(1) };
    Some(words[first..words.len().min(first + 2)].join(" "))
}
