//! Seeks a quotation in a text, allowing for what a careful writer may change.

use foldhash::HashMap;
use memchr::memmem;

use super::for_each_token;
use super::marks::footnote_mark;
use crate::document::Span;

/// The most letters that square brackets, and that an ellipsis, may stand for.
const IN_BRACKETS: usize = 80;
const IN_ELLIPSIS: usize = 6000;

/// So many places of a quotation's first words are tried.
const MAX_STARTS: usize = 2000;

/// Words that match may lie so much further apart, or nearer, than in the quotation.
const DRIFT: usize = 14;

/// The letters and digits of some words, in lower case and without anything between them. So case, punctuation,
/// hyphens and star pages make no difference.
#[derive(Default)]
struct Letters {
    all: String,
    /// Where each word starts in `all`, and its span in the text.
    words: Vec<(usize, Span)>,
}

impl Letters {
    fn of(text: &str, is_kept: impl Fn(&Span) -> bool) -> Self {
        let mut letters = Self::default();
        for_each_token(text, |token, span| {
            if is_kept(&span) {
                letters.words.push((letters.all.len(), span));
                letters.all += token;
            }
        });
        letters
    }

    fn word(&self, place: usize) -> &str {
        &self.all[self.words[place].0..self.words.get(place + 1).map_or(self.all.len(), |next| next.0)]
    }

    fn is_boundary(&self, at: usize) -> bool {
        at == self.all.len() || self.words.binary_search_by_key(&at, |word| word.0).is_ok()
    }

    /// Each place from `from` on, and up to `reach` further, at which a piece stands.
    fn places<'a>(&'a self, piece: &'a Piece, from: usize, reach: usize) -> impl Iterator<Item = Span> + 'a {
        let end = self.all.len().min(from.saturating_add(reach).saturating_add(piece.letters.len()));
        let found = memmem::find_iter(&self.all.as_bytes()[from..end], piece.letters.as_bytes());
        let found = found.map(move |at| from + at..from + at + piece.letters.len());
        found.filter(|it| {
            (piece.is_cut[0] || self.is_boundary(it.start)) && (piece.is_cut[1] || self.is_boundary(it.end))
        })
    }

    /// The spans in the text that have all the pieces in order.
    fn find(&self, pieces: &[Piece]) -> Vec<Span> {
        let whole = |first: Span| {
            // Every place of a piece is followed up, since the nearest may leave the next out of reach.
            let mut ends = vec![first.end];
            for piece in &pieces[1..] {
                let reach = ends[ends.len() - 1] - ends[0] + piece.gap;
                let is_near = |it: &Span| ends.iter().any(|&end| (end..=end + piece.gap).contains(&it.start));
                ends = self.places(piece, ends[0], reach).filter(is_near).take(50).map(|it| it.end).collect();
                ends.first()?;
            }
            let word_at = |at: usize| &self.words[self.words.partition_point(|word| word.0 <= at) - 1].1;
            Some(word_at(first.start).start..word_at(ends[0] - 1).end)
        };
        pieces
            .first()
            .into_iter()
            .flat_map(|it| self.places(it, 0, usize::MAX))
            .take(MAX_STARTS)
            .filter_map(whole)
            .collect()
    }
}

/// A stretch of a quotation between ellipses and square brackets.
struct Piece {
    letters: String,
    /// The most letters between the piece before and this.
    gap: usize,
    /// Whether it may start, and whether it may end, within a word, as in "[T]he" and "tax[]".
    is_cut: [bool; 2],
}

fn pieces(quotation: &str) -> Vec<Piece> {
    let (mut pieces, mut gap, mut rest, mut follows_bracket) = (Vec::new(), 0, quotation, false);
    loop {
        let next = rest.match_indices(['[', '.', '…', '*']).find_map(|(at, _)| Some((at, omission(&rest[at..])?)));
        let (before, is_bracket) =
            (&rest[..next.map_or(rest.len(), |next| next.0)], next.is_some_and(|it| it.1.1 == IN_BRACKETS));
        let letters = Letters::of(before, |_| true).all;
        if !letters.is_empty() {
            let is_cut = [
                follows_bracket && before.starts_with(char::is_alphanumeric),
                is_bracket && before.ends_with(char::is_alphanumeric),
            ];
            pieces.push(Piece { letters, gap: std::mem::take(&mut gap), is_cut });
        }
        let Some((at, (length, stands_for))) = next else { return pieces };
        (rest, gap, follows_bracket) = (&rest[at + length..], gap + stands_for, is_bracket);
    }
}

/// The length of the ellipsis or the brackets that `text` starts with, and the most letters that it stands for.
fn omission(text: &str) -> Option<(usize, usize)> {
    let mark = text.chars().next()?;
    if mark == '[' {
        let length = text.bytes().take(400).position(|byte| byte == b']')? + 1;
        let omits = ["omitted", "..", ". .", "…"].iter().any(|sign| text[..length].contains(sign));
        return Some((length, if omits { IN_ELLIPSIS } else { IN_BRACKETS }));
    }
    let length = text.len() - text.trim_start_matches([mark, ' ']).len();
    (mark == '…' || text[..length].matches(mark).count() >= 3).then_some((length, IN_ELLIPSIS))
}

/// A text in which quotations are sought.
pub(crate) struct Verbatim {
    whole: Letters,
    /// Without its citations and the marks of its notes, which a quotation may leave out.
    bare: Letters,
}

impl Verbatim {
    /// `citations` are in order.
    pub fn new(text: &str, citations: &[Span]) -> Self {
        let is_mark = |word: &Span| {
            let before = &text[..word.start];
            let follows_a_stop = before.trim_end_matches(['.', ',', ';', ':', '"', '”', '\'', ')']);
            let is_raised = follows_a_stop.len() < before.len() && follows_a_stop.ends_with(char::is_alphabetic);
            let is_bracketed = before.ends_with('[') && footnote_mark(&text.as_bytes()[word.start - 1..]).is_some();
            is_bracketed || is_raised && word.len() <= 3 && text[word.clone()].bytes().all(|byte| byte.is_ascii_digit())
        };
        let is_cited = |word: &Span| {
            citations.get(citations.partition_point(|it| it.end <= word.start)).is_some_and(|it| it.start <= word.start)
        };
        Self {
            whole: Letters::of(text, |word| !is_mark(word)),
            bare: Letters::of(text, |word| !is_mark(word) && !is_cited(word)),
        }
    }

    /// Each place where the text has the quotation.
    pub fn find(&self, quotation: &str) -> Vec<Span> {
        let pieces = pieces(quotation);
        Some(self.whole.find(&pieces)).filter(|found| !found.is_empty()).unwrap_or_else(|| self.bare.find(&pieces))
    }

    /// The words most like a quotation, and the share of its pairs of words that they have.
    pub fn nearest(&self, quotation: &str) -> Option<(Span, f64)> {
        let (wanted, text) = (Letters::of(quotation, |_| true), &self.whole);
        let mut pairs: HashMap<[&str; 2], Vec<usize>> = HashMap::default();
        (1..wanted.words.len())
            .for_each(|at| pairs.entry([wanted.word(at - 1), wanted.word(at)]).or_default().push(at));
        let places_of =
            |at: usize| pairs.get(&[text.word(at - 1), text.word(at)]).into_iter().flat_map(|it| it.iter().take(4));
        // Each hit has the place at which the quotation would end, its own place in the text, and that in the quotation.
        let hits = (1..text.words.len()).flat_map(|at| places_of(at).map(move |&place| (at, place)));
        let mut hits = Vec::from_iter(hits.map(|(at, place)| (at + wanted.words.len() - place, at, place)));
        hits.sort_unstable();
        let window = |first: usize| &hits[first..hits.partition_point(|hit| hit.0 <= hits[first].0 + DRIFT)];
        let best = (0..hits.len()).rev().map(window).max_by_key(|window| window.len())?;
        let shared = foldhash::HashSet::from_iter(best.iter().map(|hit| hit.2)).len();
        let (first, last) = (best.iter().min_by_key(|hit| hit.1)?, best.iter().max_by_key(|hit| hit.1)?);
        let span =
            text.words[first.1.saturating_sub(first.2)].1.start..text.words[last.0.min(text.words.len()) - 1].1.end;
        Some((span, shared as f64 / (wanted.words.len() - 1) as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "It is plain. The toll was un-lawful,[3] and *12 void from the start, Holt v. Marsh, 5 U.S. 1, for \
        no town may tax a stranger within 30 days.";

    #[test]
    fn a_careful_quotation_is_found_and_a_changed_one_is_not() {
        let citation = TEXT.find("Holt").unwrap()..TEXT.find(", for").unwrap();
        let text = Verbatim::new(TEXT, &[citation]);
        for (quotation, is_found) in [
            ("the toll was unlawful and void", true),
            ("[t]he toll [is] unlawful . . . from the start", true),
            ("void from the start, for no town may tax[] a stranger", true),
            ("The toll … * * * within 30 days", true),
            ("within 60 days", false),
            ("from the start . . . the toll", false),
            ("own may tax a stranger", false),
            ("The toll was void", false),
        ] {
            assert_eq!(!text.find(quotation).is_empty(), is_found, "{quotation}");
        }
        let (nearest, share) = text.nearest("any town may tax a stranger").unwrap();
        assert_eq!((&TEXT[nearest], share), ("no town may tax a stranger", 0.8));
    }
}
