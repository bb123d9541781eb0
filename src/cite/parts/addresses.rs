//! Reads which parts a reference names: "Articles 15 to 22 and 34", "point (a) of Article 6(1)".

use super::tokens::{Role, Token, Unit, is_letter};
use crate::text::latin_adverb;

/// The most parts in one reference, and the most levels in one part's id.
const MAX_ADDRESSES: usize = 64;
const MAX_DEPTH: usize = 6;

/// The most filler words between the pieces of a reference: "ainsi qu'à l'article".
const MAX_FILLERS: usize = 5;

/// The most tokens in a bracketed remark.
const LONGEST_REMARK: usize = 40;

/// A part, or a range of parts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    /// The pieces of its id: `A6`, `1`, `a`. For "paragraph 2" alone, only `2`.
    pub path: Vec<String>,
    /// In a range, the last piece of the last part's id.
    pub last: Option<String>,
    /// What the first piece numbers.
    pub(super) head: Unit,
}

impl Address {
    /// Whether it is within the part where it is written, as "paragraph 2" and "point (a)" are.
    pub fn is_relative(&self) -> bool {
        self.head.depth() > 0
    }

    /// Whether it starts from a point, and so does not say in which paragraph that is.
    pub fn is_of_point(&self) -> bool {
        self.head == Unit::Point
    }

    pub(super) fn with_inner(&self, inner: &Self) -> Self {
        let path = self.path.iter().chain(&inner.path).take(MAX_DEPTH).cloned().collect();
        Self { path, last: inner.last.clone(), head: self.head }
    }
}

/// A position in a list of tokens. A method that matches nothing does not move it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Parser<'r> {
    pub tokens: &'r [Token<'r>],
    pub at: usize,
}

impl<'r> Parser<'r> {
    pub fn peek(&self) -> Option<Token<'r>> {
        self.tokens.get(self.at).copied()
    }

    pub fn role(&self) -> Role {
        self.peek().map_or(Role::Stop, |token| token.role)
    }

    pub fn eat(&mut self, role: Role) -> bool {
        let is_next = self.role() == role;
        self.at += usize::from(is_next);
        is_next
    }

    pub fn skip(&mut self, roles: &[Role]) {
        self.at +=
            self.tokens[self.at..].iter().take(MAX_FILLERS).take_while(|token| roles.contains(&token.role)).count();
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Steps over "second subparagraph", "Unterabsatz 2" or "párrafo segundo".
    fn skip_subparagraph(&mut self) -> Option<()> {
        self.attempt(|parser| {
            parser.skip(&[Role::Comma, Role::Of, Role::Filler]);
            if parser.eat(Role::Ordinal) {
                parser.skip(&[Role::And, Role::Ordinal]);
                return (parser.eat(Role::Minor) || parser.eat(Role::Unit(Unit::Paragraph))).then_some(());
            }
            let is_minor = parser.eat(Role::Minor);
            let is_numbered = (is_minor || parser.eat(Role::Unit(Unit::Paragraph))) && parser.eat(Role::Ordinal);
            (is_numbered || is_minor && parser.eat(Role::Number)).then_some(())
        })
    }

    /// Steps over "of the", and any subparagraph before it.
    pub fn of(&mut self) -> Option<()> {
        while self.skip_subparagraph().is_some() {}
        self.attempt(|parser| {
            parser.eat(Role::Comma);
            parser.eat(Role::Of).then(|| parser.skip(&[Role::Filler, Role::Of]))
        })
    }

    /// Steps over a remark in brackets, as in "section 158 (consideration payable)", unless it names a part or an act.
    pub fn skip_remark(&mut self) {
        let mut depth = 0;
        for (place, token) in self.tokens[self.at..].iter().take(LONGEST_REMARK).enumerate() {
            match token.text {
                "(" => depth += 1,
                _ if depth == 0 || Self { at: self.at + place, ..*self }.starts_reference() => return,
                ")" if depth == 1 => return self.at += place + 1,
                ")" => depth -= 1,
                _ => {}
            }
        }
    }

    fn starts_reference(mut self) -> bool {
        let Role::Unit(unit) = self.role() else { return self.acts().is_some() };
        self.at += 1;
        self.path(unit).is_some()
    }

    /// Steps over a comma or a conjunction, and says whether there was a conjunction.
    fn separator(&mut self) -> Option<bool> {
        let (comma, mut and) = (self.eat(Role::Comma), self.eat(Role::And));
        and |= and && self.eat(Role::And);
        (comma || and).then_some(and)
    }

    /// All the parts that are listed together from here.
    pub fn list(&mut self) -> Option<Vec<Address>> {
        let mut all = self.inside_out()?;
        let next = |parser: &mut Self| {
            parser.skip_remark();
            let start = parser.at;
            parser.skip(&[Role::Comma, Role::And, Role::Filler, Role::Of, Role::To]);
            let between = &parser.tokens[start..parser.at];
            // After a comma alone, a preposition starts a new clause.
            let is_listed = between.iter().any(|token| token.role == Role::And || token.text == "well")
                || between.first().is_some_and(|first| first.role == Role::Comma);
            is_listed.then(|| parser.inside_out())?
        };
        while all.len() < MAX_ADDRESSES
            && let Some(more) = self.attempt(next)
        {
            all.extend(more);
        }
        Some(all)
    }

    /// From the inside out: "point (a) of paragraph 1 of Article 6".
    fn inside_out(&mut self) -> Option<Vec<Address>> {
        let mut inner = self.outside_in()?;
        while let Some(outer) = self.attempt(|parser| {
            parser.of()?;
            parser.outside_in().filter(|outer| outer[0].head.depth() < inner[0].head.depth())
        }) {
            let both = outer.iter().flat_map(|outer| inner.iter().map(|inner| outer.with_inner(inner)));
            inner = both.take(MAX_ADDRESSES).collect();
        }
        Some(inner)
    }

    /// From the outside in: "Artikel 70 Absatz 1 Buchstabe b und Absatz 2".
    fn outside_in(&mut self) -> Option<Vec<Address>> {
        let mut all = self.numbered()?;
        let head = all[0].head.depth();
        let finer = |parser: &mut Self| {
            let is_beside = parser.separator() == Some(true);
            let finer = parser.numbered().filter(|finer| finer[0].head.depth() > head)?;
            (!parser.has_own_parent(head)).then_some((finer, is_beside))
        };
        while all.len() < MAX_ADDRESSES {
            while self.skip_subparagraph().is_some() {}
            let mut ahead = *self;
            let (Some((finer, is_beside)), Some(mut outer)) = (finer(&mut ahead), all.last().cloned()) else { break };
            let is_paragraph = finer[0].head == Unit::Paragraph;
            if is_beside && outer.path.len() == 1 {
                break;
            } else if is_beside || is_paragraph && outer.path.len() > 1 {
                outer.path.truncate(if is_paragraph { 1 } else { outer.path.len() - 1 });
            } else {
                all.pop();
            }
            all.extend(finer.iter().map(|inner| outer.with_inner(inner)));
            *self = ahead;
        }
        Some(all)
    }

    /// Whether "of Article 9" or "of this Article" follows, so that what was read is not in the article before it.
    fn has_own_parent(mut self, depth: u8) -> bool {
        for _ in 0..MAX_DEPTH {
            if self.of().is_none() {
                break;
            }
            self.skip(&[Role::This, Role::That, Role::Either]);
            if matches!(self.role(), Role::Unit(unit) if unit.depth() <= depth) {
                return true;
            }
            self.numbered();
        }
        false
    }

    /// A unit and its numbers: "Articles 8, 25 to 39 and 42", "Article 58(1), (2) and (3)".
    fn numbered(&mut self) -> Option<Vec<Address>> {
        self.attempt(|parser| {
            let Role::Unit(head) = parser.role() else { return None };
            parser.at += 1;
            parser.eat(Role::Filler);
            // "The Annex" is an act's only one.
            let is_only = head == Unit::Annex && parser.at > 1 && parser.tokens[parser.at - 2].role == Role::Filler;
            let path = parser.path(head).or_else(|| is_only.then(|| vec!["ANNEX".into()]))?;
            let mut all = vec![Address { path, last: None, head }];
            while all.len() < MAX_ADDRESSES {
                let before = all.last_mut()?;
                if let Some(end) = parser.attempt(|parser| parser.eat(Role::To).then(|| parser.next_path(before))?) {
                    before.path.truncate(end.len().min(before.path.len()));
                    before.last = end.get(before.path.len() - 1).cloned();
                    continue;
                }
                let listed = parser.attempt(|parser| {
                    parser.skip_remark();
                    let has_conjunction = parser.separator()?;
                    parser.eat(Role::Filler);
                    let path = parser.next_path(before)?;
                    // "Article 33, 72 hours after" lists nothing.
                    (has_conjunction || parser.role() != Role::Word).then_some(path)
                });
                let Some(path) = listed else { break };
                all.push(Address { path, last: None, head });
            }
            Some(all)
        })
    }

    /// The next item of a list. In "Article 22(1) and (4)", it stands for the last piece that is numbered as it is.
    fn next_path(&mut self, before: &Address) -> Option<Vec<String>> {
        let token = self.peek()?;
        let is_alike = |piece: &String| piece.starts_with(|c: char| c.is_ascii_digit()) == (token.role == Role::Number);
        match before.path[1..].iter().rposition(is_alike).filter(|_| token.is_label) {
            Some(place) => Some([&before.path[..=place], &self.path(Unit::Point)?].concat()),
            None if before.is_relative() && !is_alike(&before.path[0]) => None,
            None => self.path(before.head),
        }
    }

    /// A number, with the labels that follow it: "6(1)(a)".
    fn path(&mut self, unit: Unit) -> Option<Vec<String>> {
        let Token { role, text, is_label, .. } = self.peek()?;
        let is_number = role == Role::Number && !text.contains('/');
        let is_roman = text.trim_end_matches(char::is_lowercase).bytes().all(|byte| b"IVXL".contains(&byte))
            && text.starts_with(char::is_uppercase)
            && text.matches(char::is_lowercase).count() < 2;
        let prefix = match unit {
            Unit::Article if is_number && !is_label => "A",
            Unit::Section if is_number && !is_label => "S",
            Unit::Recital if is_number => "R",
            Unit::Annex if (is_number || is_roman) && !is_label => "ANNEX-",
            Unit::Paragraph | Unit::Point if is_number || is_label => "",
            Unit::Point if is_letter(text) => "",
            _ => return None,
        };
        self.at += 1;
        let mut first = format!("{prefix}{}", text.strip_suffix("er").unwrap_or(text));
        let word = |at: usize| self.tokens.get(at).filter(|token| token.role == Role::Word).map(|token| token.text);
        if let Some((letter, has_second_half)) =
            word(self.at).and_then(|adverb| latin_adverb(adverb, word(self.at + 1)))
        {
            first.push(letter);
            self.at += 1 + usize::from(has_second_half);
        }
        // Old acts write "Article 7 A".
        if let Some(letter) =
            self.peek().filter(|token| prefix == "A" && matches!(token.text.as_bytes(), [b'A'..=b'F']))
        {
            first.push_str(&letter.text.to_lowercase());
            self.at += 1;
        }
        let mut path = vec![first];
        while let Some(label) = self.peek().filter(|token| token.is_label && path.len() < MAX_DEPTH) {
            if label.text.starts_with(char::is_uppercase) && label.text.len() > 1 {
                break;
            }
            path.push(label.text.to_owned());
            self.at += 1;
        }
        Some(path)
    }
}
