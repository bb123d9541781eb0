//! Whether the page or the paragraph that a citation points to lies in the case.

use super::Sources;
use crate::cite::{Citation, Mention};
use crate::corpus::{AuthorityId, Draft};
use crate::error::Result;
use crate::text::Pin;

/// The next case may start so many pages after a case's last star page, if the sources lack one of its opinions.
const MISSING_PAGES: u32 = 30;

/// The last star page of a held case that can be of this citation's series.
pub(super) fn last_page(sources: &Sources<'_>, case: AuthorityId, citation: &Citation) -> Result<Option<u32>> {
    let mut last = None;
    for document in sources.case(case).texts.concat() {
        let text = sources.corpus.text(document)?;
        last = last.max(sources.corpus.entries()[document].places(&text).last_star(|page| citation.could_hold(page)));
    }
    Ok(last)
}

/// What is wrong with the pin, if the sources can tell.
pub(super) fn wrong_pin(
    sources: &Sources<'_>,
    draft: &Draft,
    mention: &Mention,
    case: AuthorityId,
) -> Result<Option<String>> {
    let Some((written, pin)) = mention.pin.as_ref().and_then(|it| Some((it, Pin::parse(it)?))) else { return Ok(None) };
    let cited = &mention.source(&draft.mentions.list).citations;
    let cited = if cited.is_empty() { &sources.case(case).citations } else { cited };
    let is_in_book = |it: &&Citation| mention.within.as_ref().is_none_or(|within| within.volume() == it.volume());
    let paged = Vec::from_iter(cited.iter().filter(|it| !it.is_neutral() && it.page().is_some()).filter(is_in_book));
    let name = sources.name(case);
    if pin.is_of_paragraphs == Some(true) {
        let last = pin.ranges.iter().map(|range| *range.end()).max();
        let known = last_paragraph(sources, case)?.filter(|&known| last > Some(known + 1));
        return Ok(known.map(|known| format!("{name} has {known} paragraphs, and the draft points to {written}.")));
    }
    // "*3" is a page of a database's printout.
    let (Some(first), false) = (paged.first(), written.starts_with('*')) else { return Ok(None) };
    // With parallel citations, the pin may be to any of them.
    for citation in &paged {
        let pages = pages(sources, case, citation)?;
        let lies_in = |page: &u32| citation.could_hold(*page) && pages.is_none_or(|last| *page <= last);
        if pin.ranges.iter().all(|range| lies_in(range.start())) {
            return Ok(None);
        }
    }
    let start = first.page().unwrap_or_default();
    Ok(Some(match pages(sources, case, first)? {
        Some(last) => format!("{name} runs from page {start} to {last} at most, and the draft points to {written}."),
        None => format!("{name} starts at page {start}, and the draft points to {written}."),
    }))
}

/// The last page that the case may have: by its star pages, or by where the next held case starts.
fn pages(sources: &Sources<'_>, case: AuthorityId, citation: &Citation) -> Result<Option<u32>> {
    let held = sources.in_volume(citation).iter().filter(|it| it.1 != case && sources.case(it.1).is_held());
    let next = held.filter_map(|it| it.0.page()).filter(|&page| Some(page) > citation.page()).min();
    let starred = last_page(sources, case, citation)?;
    Ok(match (starred, next) {
        (Some(last), Some(next)) if next > last + MISSING_PAGES => Some(last + 1),
        (Some(last), next) => Some(next.unwrap_or(0).max(last + 1)),
        (None, next) => next,
    })
}

fn last_paragraph(sources: &Sources<'_>, case: AuthorityId) -> Result<Option<u32>> {
    let mut last = None;
    for document in sources.case(case).texts.concat() {
        let text = sources.corpus.text(document)?;
        let places = sources.corpus.entries()[document].places(&text);
        last = last.max(places.paragraph_range().filter(|_| places.numbers_its_paragraphs()).map(|all| *all.end()));
    }
    Ok(last)
}
