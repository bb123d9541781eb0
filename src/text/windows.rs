//! Cuts text that has no full stops into pieces of a sentence's size.
//!
//! Pairs of terms, and the sentence quoted with each mention, grow with the square of a sentence's length.

use crate::document::Span;

/// Anything longer is a table, an index or text that has lost its punctuation.
const MAX_WORDS: usize = 500;
const WINDOW: usize = 100;

/// Adds `sentence` to `found`, whole or in windows. `may_cut` says whether one may start at a place.
pub(super) fn push_bounded(found: &mut Vec<Span>, text: &str, sentence: Span, may_cut: impl Fn(usize) -> bool) {
    let mut start = sentence.start;
    if sentence.len() > 2 * MAX_WORDS && word_starts(text, &sentence).nth(MAX_WORDS).is_some() {
        let mut words = 0;
        for at in word_starts(text, &sentence) {
            let end = start + text[start..at].trim_end().len();
            // A space is the better place, but there may be none.
            if (words >= WINDOW && end < at || words >= 2 * WINDOW) && may_cut(at) {
                found.push(start..end);
                (start, words) = (at, 0);
            }
            words += 1;
        }
    }
    found.push(start..sentence.end);
}

fn word_starts(text: &str, span: &Span) -> impl Iterator<Item = usize> {
    let mut is_in_word = false;
    text[span.clone()].char_indices().filter_map(move |(offset, c)| {
        let was_in_word = std::mem::replace(&mut is_in_word, c.is_alphanumeric());
        (is_in_word && !was_in_word).then_some(span.start + offset)
    })
}

#[cfg(test)]
mod tests {
    use crate::text::sentences;

    fn lengths(text: &str, citations: &[std::ops::Range<usize>]) -> Vec<usize> {
        sentences(text, citations).into_iter().map(|span| text[span].matches("né").count()).collect()
    }

    #[test]
    fn only_an_overlong_sentence_is_cut_and_no_word_is_lost() {
        assert_eq!(lengths(&"né ".repeat(500), &[]), [500]);
        assert_eq!(lengths(&"né ".repeat(520), &[]), [100, 100, 100, 100, 100, 20]);
        assert_eq!(lengths(&"né,".repeat(520), &[]), [200, 200, 120]);
    }

    #[test]
    fn no_window_ends_inside_a_citation() {
        let words = "né ".len();
        assert_eq!(lengths(&"né ".repeat(520), std::slice::from_ref(&(98 * words..103 * words - 1)))[..2], [103, 100]);
    }
}
