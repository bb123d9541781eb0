//! A query, as a tree.

use std::str::FromStr;

use super::parser::{self, Mode};
use crate::document::Span;
use crate::error::{Error, Result};

/// What to look for. It is parsed from text, and [matches](Self::matches) other text.
///
/// | written | finds |
/// | --- | --- |
/// | `search` | any word with that stem |
/// | `"due process"` | these very words, whatever their case, punctuation or star pages |
/// | `a b`, `a AND b` | both |
/// | `a OR b` | either |
/// | `a NOT b` | the first without the second |
/// | `a /3 b` | the two at most three words apart, in either order |
/// | `a /s b`, `a /p b` | the two in one sentence, or in one paragraph |
#[derive(Debug, Clone, PartialEq)]
pub struct Query {
    pub(super) root: Clause,
    pub(super) patterns: Vec<Pattern>,
    /// Each once.
    pub(super) words: Vec<Word>,
    /// Where the operators and what they exclude are written.
    pub(super) unwanted: Vec<Span>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Word {
    pub text: String,
    pub is_by_stem: bool,
}

/// What is true or false of a case.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Clause {
    /// The pattern at this position has a hit.
    Has(usize),
    All(Vec<Clause>),
    Any(Vec<Clause>),
    Not(Box<Clause>),
}

/// What has hits at places in a text.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Pattern {
    /// The words at these positions, one after the other.
    Phrase(Vec<usize>),
    Any(Vec<Pattern>),
    /// The hits of either that are within reach of one of the other.
    Near(Box<[Pattern; 2]>, Reach),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Words(u32),
    Sentence,
    Paragraph,
}

impl FromStr for Query {
    type Err = Error;

    /// # Errors
    /// If it is malformed or ambiguous, with the place of the fault; or past the limits.
    fn from_str(text: &str) -> Result<Self> {
        parser::parse(text, Mode::Exact).map(|query| query.expect("every word of an exact query counts"))
    }
}

impl Query {
    /// The most characters in a query.
    pub const MAX_LENGTH: usize = 2000;
    /// The most brackets that may be open at once.
    pub const MAX_DEPTH: usize = 20;

    /// The operators and phrases among some ordinary words, if there are any; and the words that are wanted.
    pub(crate) fn within_prose(text: &str) -> Result<(Option<Self>, String)> {
        let query = if text.chars().count() > Self::MAX_LENGTH { None } else { parser::parse(text, Mode::Prose)? };
        let is_wanted = |at: usize| query.iter().flat_map(|query| &query.unwanted).all(|span| !span.contains(&at));
        let wanted = text.char_indices().map(|(at, c)| if is_wanted(at) { c } else { ' ' }).collect();
        Ok((query, wanted))
    }

    /// For each pattern, whether it is looked for, and not only excluded.
    pub(super) fn wanted(&self) -> Vec<bool> {
        let mut wanted = vec![false; self.patterns.len()];
        self.root.mark(true, &mut wanted);
        wanted
    }

    pub(super) fn has_reach(&self, reach: Reach) -> bool {
        self.patterns.iter().any(|pattern| pattern.has_reach(reach))
    }
}

impl Clause {
    /// Whether it is true of a case that has so many hits of each pattern.
    pub fn holds(&self, hits: &[u32]) -> bool {
        match self {
            Self::Has(pattern) => hits[*pattern] > 0,
            Self::All(clauses) => clauses.iter().all(|clause| clause.holds(hits)),
            Self::Any(clauses) => clauses.iter().any(|clause| clause.holds(hits)),
            Self::Not(clause) => !clause.holds(hits),
        }
    }

    fn mark(&self, is_wanted: bool, wanted: &mut [bool]) {
        match self {
            Self::Has(pattern) => wanted[*pattern] = is_wanted,
            Self::All(clauses) | Self::Any(clauses) => clauses.iter().for_each(|clause| clause.mark(is_wanted, wanted)),
            Self::Not(clause) => clause.mark(!is_wanted, wanted),
        }
    }
}

impl Pattern {
    fn has_reach(&self, wanted: Reach) -> bool {
        match self {
            Self::Phrase(_) => false,
            Self::Any(patterns) => patterns.iter().any(|pattern| pattern.has_reach(wanted)),
            Self::Near(sides, reach) => *reach == wanted || sides.iter().any(|side| side.has_reach(wanted)),
        }
    }
}
