//! A position in a text, and the small steps that grammars take from it.

use crate::text::marks::{digits, star_page};

/// White space inside a citation never runs longer, even with a line break and an indent.
const WIDEST_GAP: usize = 80;

/// Each method consumes what it matches, or else nothing. To look ahead, use a copy.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn rest(self) -> &'t str {
        &self.text[self.at..]
    }

    pub fn bytes(self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub fn peek(self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// The character just behind.
    pub fn previous(self) -> Option<char> {
        self.text[..self.at].chars().next_back()
    }

    pub fn at_word_end(self) -> bool {
        !self.rest().starts_with(char::is_alphanumeric)
    }

    /// The first byte settles nearly every comparison, and saves a call.
    #[inline]
    fn is_at(self, literal: &str) -> bool {
        literal.as_bytes().first().is_none_or(|&first| self.peek() == Some(first))
            && self.bytes().starts_with(literal.as_bytes())
    }

    #[inline]
    pub fn eat(&mut self, literal: &str) -> bool {
        let found = self.is_at(literal);
        self.at += if found { literal.len() } else { 0 };
        found
    }

    /// Consumes the first of `literals` that is here.
    pub fn eat_any(&mut self, literals: &[&str]) -> bool {
        literals.iter().any(|literal| self.eat(literal))
    }

    /// Consumes the first of `words` that is here and is not the start of a longer word.
    pub fn eat_word(&mut self, words: &[&str]) -> bool {
        let is_here = |word: &&&str| {
            self.is_at(word) && (word.ends_with('.') || !self.rest()[word.len()..].starts_with(char::is_alphabetic))
        };
        words.iter().find(is_here).is_some_and(|word| self.eat(word))
    }

    pub fn eat_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'t str {
        let start = self.at;
        self.at += self.bytes().iter().take_while(|&&byte| byte.is_ascii() && wanted(byte)).count();
        &self.text[start..self.at]
    }

    /// Consumes a run of one to `longest` digits.
    pub fn number(&mut self, longest: usize) -> Option<&'t str> {
        let length = digits(&self.bytes()[..self.bytes().len().min(longest + 1)]);
        (1..=longest).contains(&length).then(|| self.eat_while(|byte| byte.is_ascii_digit()))
    }

    /// Consumes white space, line breaks included.
    pub fn space(&mut self) -> &mut Self {
        self.at += self.bytes().iter().take(WIDEST_GAP).take_while(|byte| byte.is_ascii_whitespace()).count();
        self
    }

    /// Consumes white space and the star pages in it.
    pub fn gap(&mut self) -> &mut Self {
        for _ in 0..3 {
            match star_page(self.space().bytes()) {
                Some(length) => self.at += length,
                None => return self,
            }
        }
        self.space()
    }

    /// Consumes a comma, if there is one, and the gaps around it.
    pub fn comma(&mut self) -> bool {
        let found = self.gap().eat(",");
        self.gap();
        found
    }

    /// Consumes a bracketed text of at most `longest` bytes that holds no other brackets, and gives what is inside.
    pub fn parenthetical(&mut self, longest: usize) -> Option<&'t str> {
        let inside = self.bytes().strip_prefix(b"(")?;
        let length = memchr::memchr2(b')', b'(', &inside[..inside.len().min(longest + 1)])?;
        let content = (inside[length] == b')').then(|| &self.text[self.at + 1..][..length])?;
        self.at += length + 2;
        Some(content)
    }
}

/// The first position from `from` on whose byte lies in `low..=high`.
pub(super) fn find_in_range(bytes: &[u8], from: usize, low: u8, high: u8) -> Option<usize> {
    const STRIDE: usize = 32;
    let wanted = |byte: &u8| byte.wrapping_sub(low) <= high - low;
    // Testing a whole chunk without an early exit compiles to a few vector instructions.
    let (chunks, _) = bytes[from..].as_chunks::<STRIDE>();
    let empty = chunks.iter().take_while(|chunk| !chunk.iter().fold(false, |any, byte| any | wanted(byte))).count();
    let start = from + empty * STRIDE;
    bytes[start..].iter().position(wanted).map(|offset| start + offset)
}
