//! Finds the hits of a pattern from the positions of its words, whether an index or a scan of the text gives those.

use std::ops::Range;

use super::query::{Pattern, Query, Reach};
use crate::corpus::indexing::{PARAGRAPH_KEY, SENTENCE_KEY, for_each_key};
use crate::document::Span;
use crate::index::FAMILY;
use crate::text::{Language, Prose, WordKeys, clean, paragraphs};

/// Some consecutive tokens.
pub(super) type Hit = Range<u32>;

/// What is looked up for a query: each of its words, and then the starts of sentences and of paragraphs.
pub(super) struct Sought {
    /// For each, its keys in the corpus's languages, and the bits of those that count. There are none if it is not needed.
    pub keys: Vec<(Vec<u64>, u64)>,
}

impl Sought {
    pub fn new(query: &Query, languages: &[Language]) -> Self {
        let of_word = |word: &super::query::Word| {
            let mask = if word.is_by_stem { FAMILY } else { u64::MAX };
            let mut keys =
                Vec::from_iter(languages.iter().map(|&it| WordKeys::with(it, |keys| keys.key(&word.text)) & mask));
            keys.sort_unstable();
            keys.dedup();
            (keys, mask)
        };
        let marks = [(SENTENCE_KEY, Reach::Sentence), (PARAGRAPH_KEY, Reach::Paragraph)];
        let marks = marks.map(|(key, reach)| (Vec::from_iter(query.has_reach(reach).then_some(key)), u64::MAX));
        Self { keys: query.words.iter().map(of_word).chain(marks).collect() }
    }

    /// The positions of each in a text, whose `units` are its sentences and its paragraphs; and the span of every token.
    pub fn scan(&self, text: &str, language: Language, units: [&[Span]; 2]) -> (Vec<Vec<u32>>, Vec<Span>) {
        let (mut positions, mut spans) = (vec![Vec::new(); self.keys.len()], Vec::new());
        // A bit for each family that is sought, so that most tokens are passed over at once.
        let filter = self.keys.iter().flat_map(|it| &it.0).fold(0_u64, |bits, key| bits | 1 << (key >> 58));
        for_each_key(text, language, units, |key, position, span| {
            spans.extend((spans.len() == position as usize).then_some(span));
            if filter & 1 << (key >> 58) != 0 {
                let fitting =
                    self.keys.iter().zip(&mut positions).filter(|((keys, mask), _)| keys.contains(&(key & mask)));
                fitting.for_each(|(_, positions)| positions.push(position));
            }
        });
        (positions, spans)
    }
}

impl Pattern {
    /// Its hits in order, given the positions of all that is [`Sought`].
    pub fn hits(&self, positions: &[Vec<u32>]) -> Vec<Hit> {
        let mut hits: Vec<Hit> = match self {
            Self::Phrase(words) => {
                let (rarest, &word) =
                    words.iter().enumerate().min_by_key(|it| positions[*it.1].len()).expect("it has words");
                let starts = positions[word].iter().filter_map(|position| position.checked_sub(rarest as u32));
                let is_whole =
                    |&start: &u32| (start..).zip(words).all(|(at, &word)| positions[word].binary_search(&at).is_ok());
                return starts.filter(is_whole).map(|start| start..start + words.len() as u32).collect();
            }
            Self::Any(patterns) => patterns.iter().flat_map(|pattern| pattern.hits(positions)).collect(),
            Self::Near(sides, reach) => {
                let [left, right] = sides.each_ref().map(|side| side.hits(positions));
                let unit = |back: usize, token: u32| {
                    positions[positions.len() - back].partition_point(|&start| start <= token)
                };
                let reaches = |last: u32, first: u32| match *reach {
                    Reach::Words(most) => first - last <= most,
                    Reach::Sentence => unit(2, last) == unit(2, first),
                    Reach::Paragraph => unit(1, last) == unit(1, first),
                };
                [partnered(&left, &right, reaches), partnered(&right, &left, reaches)].concat()
            }
        };
        hits.sort_unstable_by_key(|hit| (hit.start, hit.end));
        hits.dedup();
        hits
    }

    /// The positions among what is [`Sought`] of all that it needs, where there are `count` of those.
    pub fn needs(&self, count: usize, needed: &mut Vec<usize>) {
        match self {
            Self::Phrase(words) => needed.extend(words),
            Self::Any(patterns) => patterns.iter().for_each(|pattern| pattern.needs(count, needed)),
            Self::Near(sides, reach) => {
                sides.iter().for_each(|side| side.needs(count, needed));
                needed.extend((*reach == Reach::Sentence).then_some(count - 2));
                needed.extend((*reach == Reach::Paragraph).then_some(count - 1));
            }
        }
    }
}

/// Those of `hits` that reach one of the `others`, before or after. `reaches` is given the two tokens that face each other.
fn partnered(hits: &[Hit], others: &[Hit], reaches: impl Fn(u32, u32) -> bool) -> Vec<Hit> {
    let mut ends = Vec::from_iter(others.iter().map(|other| other.end));
    ends.sort_unstable();
    let has_partner = |hit: &&Hit| {
        let after = others.get(others.partition_point(|other| other.start < hit.end));
        let before = ends[..ends.partition_point(|&end| end <= hit.start)].last();
        after.is_some_and(|after| reaches(hit.end - 1, after.start))
            || before.is_some_and(|end| reaches(end - 1, hit.start))
    };
    hits.iter().filter(has_partner).cloned().collect()
}

/// Whether a query is true of the stretch of a text that some sentences cover.
pub(crate) fn holds(query: &Query, Prose { text, language, sentences, .. }: &Prose<'_>) -> bool {
    let (start, end) = sentences.first().zip(sentences.last()).map_or((0, 0), |(first, last)| (first.start, last.end));
    let (text, sentences) =
        (&text[start..end], Vec::from_iter(sentences.iter().map(|it| it.start - start..it.end - start)));
    let positions = Sought::new(query, &[*language]).scan(text, *language, [&sentences, &paragraphs(text, &[])]).0;
    query.root.holds(&Vec::from_iter(query.patterns.iter().map(|pattern| pattern.hits(&positions).len() as u32)))
}

impl Query {
    /// Whether it is true of an English text.
    pub fn matches(&self, text: &str) -> bool {
        holds(self, &Prose::plain(&clean(text)))
    }
}
