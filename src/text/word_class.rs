//! Parts of speech, in English.

use std::sync::LazyLock;

use english_pos_tagger::Tagger;

/// A part of speech.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WordClass {
    Noun,
    ProperNoun,
    Verb,
    Modal,
    Adjective,
    Adverb,
    Pronoun,
    Other,
}

impl WordClass {
    /// From a tag of the Penn Treebank.
    fn of_tag(tag: &str) -> Self {
        match tag {
            "NN" | "NNS" => Self::Noun,
            "NNP" | "NNPS" => Self::ProperNoun,
            "MD" => Self::Modal,
            "PRP" | "PRP$" | "WP" | "WP$" => Self::Pronoun,
            _ if tag.starts_with("VB") => Self::Verb,
            _ if tag.starts_with("JJ") => Self::Adjective,
            _ if tag.starts_with("RB") => Self::Adverb,
            _ => Self::Other,
        }
    }
}

static TAGGER: LazyLock<Tagger> = LazyLock::new(Tagger::new);

/// The class of each word of a sentence that begins at one of `starts`, which are in order.
pub(super) fn word_classes(sentence: &str, starts: &[usize]) -> Vec<WordClass> {
    let (mut tokens, mut places) = (Vec::new(), Vec::new());
    for (place, &start) in starts.iter().enumerate() {
        let stretch = &sentence[start..starts.get(place + 1).map_or(sentence.len(), |&next| next)];
        let (word, gap) = stretch.split_at(stretch.find(|c: char| !c.is_alphabetic()).unwrap_or(stretch.len()));
        places.push(tokens.len());
        tokens.push(word);
        // What lies between words, such as "a" or a comma, is context for them.
        tokens.extend(gap.split_whitespace().take(3).map(|piece| if piece == "’s" { "'s" } else { piece }));
    }
    let tagged = if tokens.is_empty() { Vec::new() } else { TAGGER.tag_raw_tokens(&tokens) };
    places.iter().map(|&place| WordClass::of_tag(tagged[place].pos.as_deref().unwrap_or_default())).collect()
}
