//! A sentence as words, marks and cases.

use crate::cite::{Kind, Mention};
use crate::document::Span;
use crate::text::reach_back;

/// Words that deny or doubt what follows them.
#[rustfmt::skip]
pub(super) const DENIALS: &[&str] = &[
    "not", "never", "no", "nor", "neither", "cannot", "t", "decline", "declines", "refuse", "refuses", "would", "could", "might",
    "may", "need", "hardly", "unwilling", "reluctant", "asked", "urged", "invited", "to", "rarely", "seldom", "sometimes",
    "often", "lightly", "being", "if", "whether", "below",
];
/// Words with which a clause goes on after its subject.
const CONTINUATIONS: &[&str] =
    &["is", "are", "was", "were", "has", "have", "should", "must", "can", "cannot", "nor", "or", "no"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// In lower case.
    Word(&'t str),
    /// A mention of a case, by its position among the document's mentions.
    Case(usize),
    /// A comma or a dash.
    Pause,
    /// A semicolon or a colon.
    Break,
}

impl Token<'_> {
    pub fn is(&self, words: &[&str]) -> bool {
        matches!(self, Token::Word(word) if words.contains(word))
    }
}

/// A sentence's tokens, in two parts.
#[derive(Debug, Default)]
pub(super) struct Clauses<'t> {
    /// What the writer says.
    pub own: Vec<Token<'t>>,
    /// What stands in quotation marks or brackets, each passage closed by a [`Token::Break`].
    pub enclosed: Vec<Token<'t>>,
}

/// Splits `sentence` of `lower`, the text with its ASCII letters in lower case. `first` is the position of the
/// sentence's first mention among `mentions`, and `is_quoted` says that a quotation is open at its start.
pub(super) fn clauses<'t>(
    lower: &'t str,
    sentence: &Span,
    mentions: &[Mention],
    first: usize,
    mut is_quoted: bool,
) -> Clauses<'t> {
    let mut clauses = Clauses { own: Vec::with_capacity(sentence.len() / 4), ..Clauses::default() };
    let (mut at, mut next, mut depth) = (sentence.start, first, 0_usize);
    while at < sentence.end {
        let tokens = if is_quoted || depth > 0 { &mut clauses.enclosed } else { &mut clauses.own };
        if let Some(mention) = mentions.get(next).filter(|mention| mention.span.start <= at) {
            // A semicolon inside a list of cases ends no clause.
            if let [.., Token::Case(_), mark @ Token::Break]
            | [.., Token::Case(_), mark @ Token::Break, Token::Word("and")] = &mut tokens[..]
            {
                *mark = Token::Pause;
            }
            tokens.extend((mention.kind == Kind::Case).then_some(Token::Case(next)));
            (at, next) = (mention.span.end.max(at), next + 1);
            continue;
        }
        if lower.as_bytes()[at] == b' ' {
            at += 1;
            continue;
        }
        let rest = &lower[at..sentence.end];
        let letters = rest.bytes().take_while(u8::is_ascii_lowercase).count();
        let mark = rest.chars().next().unwrap_or(' ');
        match mark {
            _ if letters > 0 => {
                // The comma that closes a citation does not end a clause.
                if matches!(tokens[..], [.., Token::Case(_), Token::Pause]) && CONTINUATIONS.contains(&&rest[..letters])
                {
                    tokens.pop();
                }
                // Indian reports write "over-rule".
                match (tokens.last_mut(), &rest[..letters]) {
                    (Some(over @ Token::Word("over")), "rule") => *over = Token::Word("overrule"),
                    (Some(over @ Token::Word("over")), "ruled") => *over = Token::Word("overruled"),
                    (_, word) => tokens.push(Token::Word(word)),
                }
            }
            ',' | '—' => tokens.push(Token::Pause),
            ';' | ':' => tokens.push(Token::Break),
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '"' | '“' | '”' => is_quoted = opens_quotation(lower, at).unwrap_or(!is_quoted),
            _ => {}
        }
        if matches!(mark, ')' | '"' | '”') {
            clauses.enclosed.push(Token::Break);
        }
        at += letters.max(mark.len_utf8());
    }
    clauses
}

/// Whether the quotation mark at `at` opens or closes, if its shape or its neighbours say.
fn opens_quotation(text: &str, at: usize) -> Option<bool> {
    if !text[at..].starts_with('"') {
        return Some(text[at..].starts_with('“'));
    }
    let is_free = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "([—".contains(c));
    let (before, after) =
        (is_free(text[..at].chars().next_back()), text[at + 1..].chars().next().is_none_or(char::is_whitespace));
    (before != after).then_some(before)
}

/// Whether `position` lies in a quotation that began shortly before it, in the same paragraph.
pub(super) fn is_in_quotation(text: &str, position: usize) -> bool {
    const REACH: usize = 800;
    // A block quotation has no marks, only its introduction.
    if ["said:", "wrote:", "stated:", "held:", "explained:"]
        .iter()
        .any(|words| text[..position].trim_end().ends_with(words))
    {
        return true;
    }
    let start = reach_back(text, position, REACH);
    let last_mark = memchr::memrchr2_iter(b'"', 0xE2, &text.as_bytes()[start..position])
        .map(|at| start + at)
        .find(|&at| text[at..].starts_with(['"', '“', '”']));
    last_mark.is_some_and(|at| opens_quotation(text, at) == Some(true) && !text[at..position].contains("\n\n"))
}
