//! Cuts a query into words, phrases, operators and brackets.

use super::parser::{Fault, Mode};
use super::query::Reach;
use crate::document::Span;
use crate::text::{clean, for_each_token};

const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    /// In lower case. Outside quotation marks, several come from one such as "U.S." or "well-known".
    Words {
        words: Vec<String>,
        is_quoted: bool,
    },
    And,
    Or,
    Not,
    Near(Reach),
    Open,
    Close,
}

fn words_of(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for_each_token(&clean(text), |word, _| words.push(word.to_owned()));
    words
}

/// Whether some ordinary words have quotation marks or an operator among them.
pub(super) fn has_operators(text: &str) -> bool {
    let is_operator = |piece: &str| matches!(piece, "AND" | "OR" | "NOT") || reach(piece).is_some();
    text.matches(QUOTES).nth(1).is_some()
        || text.split(|c: char| c.is_whitespace() || c == '(' || c == ')').any(is_operator)
}

fn reach(piece: &str) -> Option<Reach> {
    match piece.strip_prefix('/')? {
        "s" | "S" => Some(Reach::Sentence),
        "p" | "P" => Some(Reach::Paragraph),
        number => number.parse().ok().filter(|&words| words > 0).map(Reach::Words),
    }
}

pub(super) fn tokens(text: &str, mode: Mode) -> Result<Vec<(Token, Span)>, Fault> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some((offset, first)) = text[at..].char_indices().find(|(_, c)| !c.is_whitespace()) {
        let (start, after) = (at + offset, at + offset + first.len_utf8());
        let token = if QUOTES.contains(&first) {
            let closing = text[after..].char_indices().find(|(_, c)| QUOTES.contains(c));
            if closing.is_none() && mode == Mode::Prose {
                at = after;
                continue;
            }
            let (length, mark) = closing.ok_or(Fault(start, "this quotation mark is never closed"))?;
            at = after + length + mark.len_utf8();
            let (phrase, words) = (&text[after..after + length], words_of(&text[after..after + length]));
            if words.is_empty() {
                return Err(Fault(start, "there are no words between these quotation marks"));
            }
            refuse_wildcard(phrase, after, mode)?;
            Some(Token::Words { words, is_quoted: true })
        } else if first == '(' || first == ')' {
            at = after;
            Some(if first == '(' { Token::Open } else { Token::Close })
        } else {
            at = start + piece_length(&text[start..]);
            piece(&text[start..at], start, mode)?
        };
        tokens.extend(token.map(|token| (token, start..at)));
    }
    Ok(tokens)
}

/// A piece ends at a space or a bracket. Those in "12(b)(6)" are part of it.
fn piece_length(text: &str) -> usize {
    let (mut depth, mut has_digit) = (0, false);
    let ends = |c: char| match c {
        '0'..='9' => {
            has_digit = true;
            false
        }
        '(' if has_digit => {
            depth += 1;
            false
        }
        ')' if depth > 0 => {
            depth -= 1;
            false
        }
        _ => c.is_whitespace() || c == '(' || c == ')' || QUOTES.contains(&c),
    };
    text.find(ends).unwrap_or(text.len())
}

fn piece(text: &str, start: usize, mode: Mode) -> Result<Option<Token>, Fault> {
    match (text, reach(text)) {
        ("AND", _) => return Ok(Some(Token::And)),
        ("OR", _) => return Ok(Some(Token::Or)),
        ("NOT", _) => return Ok(Some(Token::Not)),
        // Words side by side already mean both.
        ("and", _) if mode == Mode::Exact => return Ok(None),
        (_, Some(reach)) => return Ok(Some(Token::Near(reach))),
        _ => {}
    }
    // Other services' operators would be taken for words, or dropped, and give a wrong answer in silence.
    let upper = text.to_uppercase();
    let is_nearness = ["/", "W/", "NEAR/", "PRE/", "+"].iter().any(|start| upper.starts_with(start)) || text == "NEAR";
    let is_joined = text.rfind('/').is_some_and(|at| at > 1 && matches!(&text[at..], "/s" | "/p"));
    let problem = match text {
        _ if mode == Mode::Prose => None,
        _ if upper == "OR" || upper == "NOT" => Some("write an operator in capitals, and the word in quotation marks"),
        _ if is_nearness => Some("nearness is written /3, /s or /p"),
        _ if is_joined => Some("nearness has a space on each side"),
        _ if text.contains(['~', '^']) => Some("there are no fuzzy or boosted words; nearness is written /3, /s or /p"),
        "%" | "|" | "||" => Some("the operators are AND, OR and NOT"),
        _ if text.starts_with('-') && text.contains(char::is_alphabetic) => {
            Some("to leave a word out, write NOT before it")
        }
        _ => None,
    };
    problem.map_or_else(|| refuse_wildcard(text, start, mode), |problem| Err(Fault(start, problem)))?;
    let words = words_of(text);
    Ok((!words.is_empty()).then_some(Token::Words { words, is_quoted: false }))
}

fn refuse_wildcard(text: &str, start: usize, mode: Mode) -> Result<(), Fault> {
    let is_wildcard = |&(at, mark): &(usize, &str)| {
        let next = text[at + 1..].chars().next();
        // An exclamation mark may end a quoted sentence, and a star before a number is a page.
        text[..at].ends_with(char::is_alphabetic)
            && match mark {
                "*" => !next.is_some_and(|c| c.is_ascii_digit()),
                "?" => next.is_some_and(char::is_alphabetic),
                _ => !text.contains(' '),
            }
    };
    match text.match_indices(['*', '!', '?']).find(is_wildcard).filter(|_| mode == Mode::Exact) {
        Some((at, _)) => {
            Err(Fault(start + at, "there are no wildcards: a word without quotation marks finds all with its stem"))
        }
        None => Ok(()),
    }
}
