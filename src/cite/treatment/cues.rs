//! The table of cue phrases, and how a phrase fits a sentence.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use foldhash::HashMap;

use super::Treatment;
use super::tokens::{DENIALS, Token};

#[derive(Debug)]
enum Element {
    OneOf(Vec<&'static str>),
    /// The court that is speaking.
    We,
    Gap,
    End,
}

/// Whether the case comes before or after the phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

/// What a phrase says of its case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The writer treats it so.
    Label(Treatment),
    /// Some other decision overruled it.
    Reported,
    /// In a separate opinion: the majority overrules it.
    Charged,
    /// It is the decision under review.
    Reviewed,
}

impl Meaning {
    /// Whether "it" or "that decision" can carry it to a case in an earlier sentence. With the other phrases, such words
    /// too often stand for something else.
    pub fn reaches_back(self) -> bool {
        matches!(self, Self::Label(Treatment::Overruled | Treatment::Distinguished | Treatment::Criticized))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Prerequisite {
    /// "To the extent that", "insofar as".
    Insofar,
    /// "We hold", "we now make clear".
    Holding,
}

#[derive(Debug)]
pub(super) struct Cue {
    pub meaning: Meaning,
    pub pattern: &'static str,
    /// What the sentence must have said before the phrase.
    pub lead: Option<Prerequisite>,
    pub side: Side,
    /// The most words between the phrase and its case.
    pub reach: usize,
    pieces: Vec<Element>,
}

struct CueTable {
    cues: Vec<Cue>,
    /// The rows by each word of their rarest piece, so that most sentences are tried against none.
    by_word: HashMap<&'static str, Vec<usize>>,
    /// Those words, of the rows that can reach back to an earlier sentence.
    reaching_back: AhoCorasick,
}

static TABLE: LazyLock<CueTable> = LazyLock::new(|| {
    let rows =
        include_str!("cues.txt").lines().filter(|row| !row.starts_with('#')).filter_map(|row| row.split_once('|'));
    let cues: Vec<Cue> = rows.map(|(label, pattern)| Cue::parse(label.trim(), pattern.trim())).collect();
    let mut by_word: HashMap<&str, Vec<usize>> = HashMap::default();
    for (row, cue) in cues.iter().enumerate() {
        let choices =
            cue.pieces.iter().filter_map(|piece| if let Element::OneOf(words) = piece { Some(words) } else { None });
        let rarest = choices.max_by_key(|words| words.iter().map(|word| word.len()).min());
        rarest.into_iter().flatten().for_each(|word| by_word.entry(word).or_default().push(row));
    }
    let reaching = by_word.iter().filter(|(_, rows)| rows.iter().any(|&row| cues[row].meaning.reaches_back()));
    let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(reaching.map(|(word, _)| word));
    CueTable { reaching_back: automaton.expect("a few short words"), cues, by_word }
});

/// A quick test of a lower-case sentence that names no case: if it fails, the sentence says nothing of one.
pub(super) fn may_reach_back(sentence: &str) -> bool {
    TABLE.reaching_back.is_match(sentence)
}

/// Each cue that matches in `tokens`, with where its phrase lies, in the order of the table.
pub(super) fn find(tokens: &[Token<'_>]) -> Vec<(&'static Cue, Range<usize>)> {
    let rows_of = |token: &Token<'_>| if let Token::Word(word) = token { TABLE.by_word.get(*word) } else { None };
    let mut rows: Vec<usize> = tokens.iter().filter_map(rows_of).flatten().copied().collect();
    rows.sort_unstable();
    rows.dedup();
    let fits = |cue: &'static Cue| {
        let phrases = (0..tokens.len()).filter_map(move |start| Some(start..phrase_end(&cue.pieces, tokens, start)?));
        phrases.map(move |phrase| (cue, phrase))
    };
    rows.into_iter().flat_map(|row| fits(&TABLE.cues[row])).collect()
}

impl Cue {
    fn parse(label: &str, pattern: &'static str) -> Self {
        let piece = |word: &'static str| match word {
            "@" | "…" | "INSOFAR" | "HOLDING" => None,
            "_" => Some(Element::Gap),
            "$" => Some(Element::End),
            "WE" => Some(Element::We),
            _ => Some(Element::OneOf(word.split('/').collect())),
        };
        let meaning = match Treatment::named(label) {
            Some(treatment) => Meaning::Label(treatment),
            None if label == "reported" => Meaning::Reported,
            None if label == "charged" => Meaning::Charged,
            None if label == "reviewed" => Meaning::Reviewed,
            None => unreachable!("cues.txt has the unknown label {label}"),
        };
        // The model can discount a phrase that reaches too far. The others are taken at their word.
        let is_weighed = !matches!(meaning, Meaning::Reviewed | Meaning::Label(Treatment::History));
        let leads = [("INSOFAR", Prerequisite::Insofar), ("HOLDING", Prerequisite::Holding)];
        Self {
            meaning,
            pattern,
            lead: leads.into_iter().find(|lead| pattern.starts_with(lead.0)).map(|lead| lead.1),
            side: if pattern.ends_with('@') { Side::After } else { Side::Before },
            reach: if pattern.contains('…') {
                60
            } else if pattern.ends_with('@') && is_weighed {
                10
            } else {
                5
            },
            pieces: pattern.split(' ').filter_map(piece).collect(),
        }
    }
}

/// Where the phrase ends if it starts at `at`.
fn phrase_end(pieces: &[Element], tokens: &[Token<'_>], at: usize) -> Option<usize> {
    let Some((piece, rest)) = pieces.split_first() else { return Some(at) };
    let fits = match piece {
        Element::End => return (at == tokens.len()).then_some(at),
        Element::Gap => {
            let is_filler = |token: &&Token<'_>| {
                matches!(token, Token::Word(_) | Token::Pause) && !token.is(DENIALS) && !token.is(&["that"])
            };
            let mut words = 0;
            let is_few = |token: &&Token<'_>| {
                words += usize::from(**token != Token::Pause);
                words <= 3
            };
            let longest = tokens[at..].iter().take(6).take_while(is_filler).take_while(is_few).count();
            return (at..=at + longest).find_map(|next| phrase_end(rest, tokens, next));
        }
        Element::OneOf(words) => tokens.get(at)?.is(words),
        Element::We => match tokens.get(at)? {
            Token::Word("court") => at > 0 && tokens[at - 1].is(&["the", "this"]),
            Token::Word("it") => at == 0 || tokens[at - 1] == Token::Pause,
            token => token.is(&["we", "i"]),
        },
    };
    fits.then(|| phrase_end(rest, tokens, at + 1))?
}
