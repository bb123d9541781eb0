//! Parses a query.
//!
//! ```text
//! query = chain+                          all of them
//! chain = near (OR near)* | near ((AND | NOT | AND NOT) near)*
//! near  = atom ((/N | /s | /p) atom)*
//! atom  = word | "phrase" | ( query )
//! ```
//!
//! Services differ on whether OR or AND comes first, and on whether words side by side are a phrase, so what depends
//! on that is refused.

use unicode_width::UnicodeWidthStr;

use super::lexer::{self, Token};
use super::query::{Clause, Pattern, Query, Word};
use crate::document::Span;
use crate::error::{self, Error};
use crate::text::{reach_back, reach_forward};

/// The most operators of nearness in a query. A chain of them is as deep as it is long.
const MAX_NEARNESS: usize = 50;

/// The bytes that are shown on each side of a fault.
const SHOWN: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Exact,
    /// Words that no operator binds are left out, since they only describe what is wanted.
    Prose,
}

/// Its place in bytes, and its cause.
pub(super) struct Fault(pub usize, pub &'static str);

/// What has been parsed, while it is open whether nearness will be asked of it.
enum Node {
    /// With whether it is bare words, bound by no operator.
    Pattern(Pattern, bool),
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
}

/// Nothing, if it is prose without operators.
pub(super) fn parse(text: &str, mode: Mode) -> error::Result<Option<Query>> {
    if mode == Mode::Prose && !lexer::has_operators(text) {
        return Ok(None);
    }
    parsed(text, mode).map_err(|Fault(at, problem)| {
        let printable = |part: &str| part.replace(|c: char| c.is_whitespace() || c.is_control(), " ");
        let (before, after) = (&text[reach_back(text, at, SHOWN)..at], &text[at..reach_forward(text, at, SHOWN)]);
        let shown = format!("{}{}\n  {}^", printable(before), printable(after), " ".repeat(printable(before).width()));
        Error::Query { position: text[..at].chars().count(), problem: problem.into(), shown }
    })
}

fn parsed(text: &str, mode: Mode) -> Result<Option<Query>, Fault> {
    if let Some((at, _)) = text.char_indices().nth(Query::MAX_LENGTH) {
        return Err(Fault(at, "a query has at most 2,000 characters"));
    }
    let tokens = lexer::tokens(text, mode)?;
    if let Some((_, span)) = tokens.iter().filter(|token| matches!(token.0, Token::Near(_))).nth(MAX_NEARNESS) {
        return Err(Fault(span.start, "a query has at most 50 operators of nearness"));
    }
    let query = Query { root: Clause::All(Vec::new()), patterns: Vec::new(), words: Vec::new(), unwanted: Vec::new() };
    let mut parser = Parser { tokens: &tokens, next: 0, end: text.len(), mode, query };
    let node = parser.sequence(0)?;
    if parser.peek().is_some() {
        return Err(Fault(parser.place(), "this bracket closes nothing"));
    }
    let node = if mode == Mode::Prose { node.without_bare_words() } else { Some(node) };
    let mut query = parser.query;
    Ok(node.map(|node| Query { root: node.into_clause(&mut query.patterns), ..query }))
}

struct Parser<'t> {
    tokens: &'t [(Token, Span)],
    next: usize,
    end: usize,
    mode: Mode,
    query: Query,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> Option<&'t Token> {
        self.tokens.get(self.next).map(|token| &token.0)
    }

    fn place(&self) -> usize {
        self.tokens.get(self.next).map_or(self.end, |token| token.1.start)
    }

    /// Takes the next token, if it is this operator.
    fn take(&mut self, operator: &Token) -> bool {
        let is_next = self.peek() == Some(operator);
        if is_next {
            self.query.unwanted.push(self.tokens[self.next].1.clone());
            self.next += 1;
        }
        is_next
    }

    fn sequence(&mut self, depth: usize) -> Result<Node, Fault> {
        let mut chains = Vec::new();
        loop {
            let (start, (chain, last)) = (self.place(), self.chain(depth)?);
            let has_next = self.peek().is_some_and(|token| *token != Token::Close);
            match last.filter(|_| self.mode == Mode::Exact) {
                Some(Token::Or) if has_next || !chains.is_empty() => {
                    let at = if chains.is_empty() { self.place() } else { start };
                    return Err(Fault(
                        at,
                        "OR beside other words can be read in two ways; add brackets or quotation marks",
                    ));
                }
                Some(Token::Not) if has_next => {
                    return Err(Fault(self.place(), "NOT takes one word; add quotation marks, brackets or AND"));
                }
                _ => chains.push(chain),
            }
            if !has_next {
                return Ok(if chains.len() == 1 { chains.remove(0) } else { Node::All(chains) });
            }
        }
    }

    /// With its last operator.
    fn chain(&mut self, depth: usize) -> Result<(Node, Option<&'t Token>), Fault> {
        let first = self.near(depth)?;
        let is_any = match self.peek() {
            Some(Token::Or) => true,
            Some(Token::And | Token::Not) => false,
            _ => return Ok((first, None)),
        };
        let (mut nodes, mut last) = (vec![first.bound()], None);
        while let Some(operator @ (Token::And | Token::Or | Token::Not)) = self.peek() {
            let start = self.place();
            if (*operator == Token::Or) != is_any {
                return Err(Fault(start, "OR beside AND or NOT can be read in two ways; add brackets"));
            }
            self.take(operator);
            let is_excluded = *operator == Token::Not || *operator == Token::And && self.take(&Token::Not);
            let node = self.near(depth)?.bound();
            self.query.unwanted.extend(is_excluded.then(|| start..self.place()));
            nodes.push(if is_excluded { Node::Not(node.into()) } else { node });
            last = Some(if is_excluded { &Token::Not } else { operator });
        }
        Ok((if is_any { Node::Any(nodes) } else { Node::All(nodes) }, last))
    }

    fn near(&mut self, depth: usize) -> Result<Node, Fault> {
        let mut node = self.atom(depth)?;
        while let Some(operator @ Token::Near(reach)) = self.peek() {
            let fault = Fault(self.place(), "only words, phrases and brackets with OR can be near each other");
            self.take(operator);
            let sides = node.into_pattern().zip(self.atom(depth)?.into_pattern()).ok_or(fault)?;
            node = Node::Pattern(Pattern::Near(Box::new(sides.into()), *reach), false);
        }
        Ok(node)
    }

    fn atom(&mut self, depth: usize) -> Result<Node, Fault> {
        let (start, token) = (self.place(), self.peek());
        self.next += 1;
        match token {
            Some(Token::Words { words, is_quoted }) => {
                let is_by_stem = !is_quoted && words.len() == 1;
                let positions = words.iter().map(|text| self.position(Word { text: text.clone(), is_by_stem }));
                Ok(Node::Pattern(Pattern::Phrase(positions.collect()), !is_quoted))
            }
            Some(Token::Open) if depth == Query::MAX_DEPTH => {
                Err(Fault(start, "at most 20 brackets may be open at once"))
            }
            Some(Token::Open) => {
                let inside = self.sequence(depth + 1)?;
                self.peek().ok_or(Fault(start, "this bracket is never closed"))?;
                self.next += 1;
                Ok(inside)
            }
            Some(Token::Not) => Err(Fault(start, "NOT needs something before it, as in: copyright NOT software")),
            _ => Err(Fault(start, "expected a word, a phrase or an opening bracket")),
        }
    }

    fn position(&mut self, word: Word) -> usize {
        let words = &mut self.query.words;
        words.iter().position(|known| *known == word).unwrap_or_else(|| {
            words.push(word);
            words.len() - 1
        })
    }
}

impl Node {
    /// The same as the operand of an operator.
    fn bound(self) -> Self {
        match self {
            Self::Pattern(pattern, _) => Self::Pattern(pattern, false),
            Self::All(nodes) => Self::All(nodes.into_iter().map(Self::bound).collect()),
            other => other,
        }
    }

    fn without_bare_words(self) -> Option<Self> {
        match self {
            Self::Pattern(_, true) => None,
            Self::All(nodes) => {
                let nodes = Vec::from_iter(nodes.into_iter().filter_map(Self::without_bare_words));
                (!nodes.is_empty()).then_some(Self::All(nodes))
            }
            other => Some(other),
        }
    }

    fn into_pattern(self) -> Option<Pattern> {
        match self {
            Self::Pattern(pattern, _) => Some(pattern),
            Self::Any(nodes) => nodes.into_iter().map(Self::into_pattern).collect::<Option<_>>().map(Pattern::Any),
            Self::All(_) | Self::Not(_) => None,
        }
    }

    fn into_clause(self, patterns: &mut Vec<Pattern>) -> Clause {
        match self {
            Self::Pattern(pattern, _) => {
                patterns.push(pattern);
                Clause::Has(patterns.len() - 1)
            }
            Self::All(nodes) => Clause::All(nodes.into_iter().map(|node| node.into_clause(patterns)).collect()),
            Self::Any(nodes) => Clause::Any(nodes.into_iter().map(|node| node.into_clause(patterns)).collect()),
            Self::Not(node) => Clause::Not(node.into_clause(patterns).into()),
        }
    }
}
