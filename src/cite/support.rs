//! A sentence that is only a citation, and the sentence that it supports.

use crate::document::Span;
use crate::text::for_each_word;

/// The most bytes from the start of a supported sentence to its citation's.
const REACH: usize = 900;

/// Words that only introduce or join citations.
const SIGNALS: &str = "see also cf compare with accord but contra and generally the case cases cited there therein at pp supra \
    id ibid in per citing quoting affirmed affirming reversed reversing aff'd rev'd cert certiorari denied on other grounds para paras";

/// Whether a sentence has next to no words but those of its citations, which are among `citations`, and their signals.
pub(crate) fn is_bare(text: &str, sentence: &Span, citations: &[Span]) -> bool {
    let first = citations.get(citations.partition_point(|it| it.end <= sentence.start));
    let mut words = 0;
    if first.is_some_and(|it| it.start < sentence.end) {
        for_each_word(text, sentence.clone(), citations, |word| {
            words += usize::from(words < 3 && !SIGNALS.split(' ').any(|signal| signal == word));
        });
    }
    first.is_some_and(|it| it.start < sentence.end) && words < 3
}

/// Extends each passage that starts with a bare citation back over the sentence that it supports.
pub(crate) fn add_support<'p>(
    text: &str,
    sentences: &[Span],
    citations: &[Span],
    passages: impl Iterator<Item = &'p mut Span>,
) {
    let mut bare = foldhash::HashMap::default();
    let mut is_bare = |place: usize| *bare.entry(place).or_insert_with(|| is_bare(text, &sentences[place], citations));
    for passage in passages {
        let own = sentences.partition_point(|sentence| sentence.end <= passage.start);
        let mut near =
            (0..sentences.len().min(own + 1)).rev().take_while(|&it| sentences[it].start + REACH >= passage.start);
        // The number of a footnote is a sentence of its own, and what stands before it is another matter.
        let is_prose = |&place: &usize| text[sentences[place].clone()].split_whitespace().nth(3).is_some();
        if let Some(supported) = near.find(|&place| !is_bare(place)).filter(is_prose) {
            passage.start = passage.start.min(sentences[supported].start);
        }
    }
}
