//! An act's internal references: which articles are named, and which articles cite each annex.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::RecitalAct;
use crate::cite::parts::{Grammar, Reference};
use crate::document::PartKind;

/// An article, and perhaps a paragraph of it.
type ArticlePlace = (usize, Option<usize>);

/// An annex, with an article that cites it.
#[derive(Debug, Clone, Copy)]
pub(super) struct AnnexLink {
    pub article: usize,
    /// Positions among the act's parts.
    pub paragraph: Option<usize>,
    pub annex: usize,
}

/// The references of an act to itself.
pub(super) struct References {
    /// Each recital with an article that it names, once and in order.
    pub named: Vec<(usize, usize)>,
    /// Each article with another that it names, once and in order.
    pub cites: Vec<(usize, usize)>,
    /// In order of annex.
    pub annexed: Vec<AnnexLink>,
}

impl References {
    pub fn new(act: &RecitalAct<'_>) -> Self {
        let grammar = Grammar::of(act.corpus.entries()[act.document].language);
        let found = grammar.map(|grammar| grammar.references(&act.text, act.parts));
        let by_id: HashMap<&str, usize> = act.parts.iter().map(|part| &*part.id).zip(0..).collect();
        let article = |id: &str| act.articles.binary_search(by_id.get(id)?).ok();
        let (mut named, mut cites) = (Vec::new(), Vec::new());
        let (mut headings, mut mentions) =
            (BTreeMap::<_, Vec<ArticlePlace>>::new(), BTreeMap::<_, Vec<ArticlePlace>>::new());
        for reference in found.iter().flatten().filter(|reference| reference.act.is_none()) {
            let (recital, place) = (act.recitals.binary_search(&reference.part).ok(), act.place(reference.part));
            let is_heading = is_in_heading_of_annex(act, reference);
            for address in &reference.addresses {
                let Some(&part) = by_id.get(&*address.path[0]) else { continue };
                if act.parts[part].kind == PartKind::Annex {
                    mentions.entry(part).or_default().extend(place);
                }
                let Some(first) = article(&address.path[0]) else { continue };
                let last = address.last.as_deref().and_then(article).unwrap_or(first);
                named.extend(recital.map(|recital| (recital, first, last)));
                cites.extend(place.map(|place| (place.0, first, last)));
                if is_heading {
                    let inner = address.path.get(..2).and_then(|path| by_id.get(&*path.join(".")));
                    headings.entry(reference.part).or_default().extend(act.place(*inner.unwrap_or(&part)));
                }
            }
        }
        mentions.extend(headings);
        let annexed = mentions.into_iter().flat_map(|(annex, places)| citing_articles(annex, &places)).collect();
        Self { named: expand(named), cites: expand(cites), annexed }
    }
}

fn is_in_heading_of_annex(act: &RecitalAct<'_>, reference: &Reference) -> bool {
    let part = &act.parts[reference.part];
    let Some(heading) = part.heading.as_ref().filter(|_| part.kind == PartKind::Annex) else { return false };
    let before = act.text.get(part.body..reference.start).unwrap_or_default();
    let mut words = heading.split_whitespace();
    before.split_whitespace().all(|_| words.next().is_some()) && words.next().is_some()
}

/// The articles that are most often among `places`, each with its paragraph if that is always the same.
fn citing_articles(annex: usize, places: &[ArticlePlace]) -> Vec<AnnexLink> {
    let mut counts: BTreeMap<usize, (usize, Option<usize>)> = BTreeMap::new();
    for &(article, paragraph) in places {
        let tally = counts.entry(article).or_insert((0, paragraph));
        *tally = (tally.0 + 1, tally.1.filter(|_| tally.1 == paragraph));
    }
    let most = counts.values().map(|tally| tally.0).max();
    let leading = counts.into_iter().filter(|entry| Some(entry.1.0) == most);
    leading.map(|(article, (_, paragraph))| AnnexLink { article, paragraph, annex }).collect()
}

/// The pairs in some ranges, each a source with its first and last article. No pair is visited twice, so however
/// often a wide range is repeated, the work is bounded by the act's pairs.
fn expand(mut ranges: Vec<(usize, usize, usize)>) -> Vec<(usize, usize)> {
    ranges.sort_unstable();
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for (source, first, last) in ranges {
        let unseen = pairs.last().filter(|pair| pair.0 == source).map_or(0, |pair| pair.1 + 1);
        pairs.extend((first.max(unseen)..=last).map(|article| (source, article)));
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_that_repeat_or_overlap_give_each_pair_once() {
        let ranges = vec![(1, 2, 3), (0, 4, 6), (0, 1, 5), (0, 1, 5), (0, 2, 2), (0, 9, 9), (1, 7, 5), (2, 0, 0)];
        let plain = ranges.iter().flat_map(|&(source, first, last)| (first..=last).map(move |at| (source, at)));
        assert_eq!(expand(ranges.clone()), Vec::from_iter(plain.collect::<std::collections::BTreeSet<_>>()));
    }
}
