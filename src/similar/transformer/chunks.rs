//! Cuts a text into pieces that fit a model.

use crate::text::{Prose, one_line};

/// Each sentence on one line, without what is masked. One with no letter left is dropped.
pub(super) fn sentences(prose: &Prose<'_>) -> impl Iterator<Item = String> {
    let unmasked = prose.sentences.iter().map(|sentence| {
        let (mut parts, mut start) = (Vec::new(), sentence.start);
        let first = prose.masked.partition_point(|mask| mask.end <= sentence.start);
        for mask in prose.masked[first..].iter().take_while(|mask| mask.start < sentence.end) {
            parts.push(&prose.text[start..mask.start.max(start)]);
            start = mask.end.clamp(start, sentence.end);
        }
        parts.push(&prose.text[start..sentence.end]);
        one_line(&parts.join(" "))
    });
    unmasked.filter(|sentence| sentence.contains(char::is_alphabetic))
}

/// Joins the tokens of whole sentences into chunks of at most `room`. Only a sentence longer than that is cut.
pub(super) fn pack(sentences: &[Vec<u32>], room: usize) -> Vec<Vec<u32>> {
    let mut chunks: Vec<Vec<u32>> = Vec::new();
    for piece in sentences.iter().flat_map(|sentence| sentence.chunks(room)) {
        match chunks.last_mut() {
            Some(chunk) if chunk.len() + piece.len() <= room => chunk.extend(piece),
            _ => chunks.push(piece.to_vec()),
        }
    }
    chunks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_hold_whole_sentences_and_lose_nothing() {
        let sentences = [vec![1, 2], vec![3, 4], vec![5], vec![], vec![6, 7, 8, 9, 10, 11], vec![12], vec![13, 14]];
        let expected = [vec![1, 2, 3, 4], vec![5], vec![6, 7, 8, 9], vec![10, 11, 12], vec![13, 14]];
        assert_eq!(pack(&sentences, 4), expected);
        assert!(pack(&[vec![]], 4).is_empty());
    }

    #[test]
    fn the_header_and_citations_are_left_out() {
        let text = "A v. B. Held in 1 U.S. 1 to be\nvoid. Id. 2. So ordered.";
        let (spans, masked) = (vec![0..7, 8..36, 37..43, 44..55], vec![0..8, 16..24, 37..40]);
        let prose = Prose { sentences: spans, masked, ..Prose::plain(text) };
        assert_eq!(sentences(&prose).collect::<Vec<_>>(), ["Held in to be void.", "So ordered."]);
    }
}
