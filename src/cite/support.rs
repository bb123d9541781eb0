//! A sentence that is only a citation, and the sentence that it supports.

use crate::document::Span;
use crate::text::for_each_word_at;

/// The most bytes from the start of a supported sentence to its citation's.
const REACH: usize = 900;

/// Words that only introduce or join citations.
const SIGNALS: &str = "see also cf compare with accord but contra and generally the case cases cited there therein at pp supra \
    id ibid in per citing quoting affirmed affirming reversed reversing aff'd rev'd cert certiorari denied on other grounds para paras \
    et al seq ff infra ante post note of ex rel re parte curiam mem sub nom";

/// Whether a sentence has no words but its citations, which are among `citations`, their signals, and a name or two.
pub(crate) fn is_bare(text: &str, sentence: &Span, citations: &[Span]) -> bool {
    let first = citations.get(citations.partition_point(|it| it.end <= sentence.start));
    if first.is_none_or(|it| it.start >= sentence.end) {
        return false;
    }
    let (mut names, mut says_more) = (0, false);
    for_each_word_at(text, sentence.clone(), citations, |word, start| {
        if !says_more && !SIGNALS.split(' ').any(|signal| signal == word) {
            names += 1;
            says_more = names > 2 || !text[start..].starts_with(char::is_uppercase);
        }
    });
    !says_more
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
