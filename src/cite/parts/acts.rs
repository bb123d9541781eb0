//! Reads the names of acts, and which act or article a reference's parts belong to.

use super::addresses::Parser;
use super::tokens::{Role, Token, Unit};

/// The most words in the name of an act.
const LONGEST_NAME: usize = 12;

/// The most bytes in a lower-case word inside a name: "Protection from Eviction Act".
const LONGEST_LINK: usize = 4;

/// The most words from "Treaty" to "Union", as in "Vertrags über die Europäische Union".
const WORDS_TO_UNION: usize = 4;

/// The act or article that a list of parts is said to belong to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Parent {
    /// "of this Regulation", "of this Article".
    This,
    /// "of that Article".
    ThatArticle,
    /// "of that Directive", with its sort; "thereof", without.
    That(Option<&'static str>),
    /// "dieser Verordnung", which is the act itself if it is of that sort.
    ThisOrThat(&'static str),
    /// An act by its name.
    Named(String),
    /// An act that has no name here: "of the Convention".
    Unnamed,
}

impl Parser<'_> {
    /// The acts that are named from here, by sort and number: "Regulations (EC) No 300/2008 and (EU) 2018/858".
    pub fn acts(&mut self) -> Option<Vec<String>> {
        self.attempt(|parser| {
            parser.skip(&[Role::Title, Role::Ordinal]);
            let Role::Sort(sort) = parser.role() else { return None };
            parser.at += 1;
            let mut numbers = vec![parser.act_number()?];
            let listed =
                |parser: &mut Self| (parser.eat(Role::Comma) | parser.eat(Role::And)).then(|| parser.act_number())?;
            numbers.extend(std::iter::from_fn(|| parser.attempt(listed)));
            Some(numbers.into_iter().map(|number| format!("{sort} {number}")).collect())
        })
    }

    /// "(EU, Euratom) No 966/2012" gives "966/2012".
    fn act_number(&mut self) -> Option<String> {
        for _ in 0..LONGEST_NAME {
            let token = self.peek()?;
            self.at += 1;
            if token.role == Role::Number && !token.is_label {
                let mut numbers = token.text.split('/').take_while(|piece| piece.parse::<u16>().is_ok());
                let number = format!("{}/{}", numbers.next()?, numbers.next()?);
                // Three numbers are a date.
                return numbers.next().is_none().then_some(number);
            }
            let is_short = token.is_label || matches!(token.text, "o" | "CE");
            if !is_short && !matches!(token.role, Role::Title | Role::Of | Role::Bracket | Role::Comma) {
                break;
            }
        }
        None
    }

    /// The act or article that the parts just read belong to, if the text says.
    pub fn parent_act(&mut self, is_of_annex: bool) -> Option<Parent> {
        // An annex is "to" its act.
        let of = |parser: &mut Self| {
            parser.of().or_else(|| (is_of_annex && parser.eat(Role::To)).then(|| parser.skip(&[Role::Filler])))
        };
        let direct = |parser: &mut Self| {
            parser.eat(Role::Comma);
            let token = parser.peek()?;
            let is_acronym = token.text.len() > 2 && token.text.bytes().all(|byte| byte.is_ascii_uppercase());
            parser.at += 1;
            match token.role {
                Role::Thereof => Some(Parent::That(None)),
                Role::Treaty(name) if is_acronym => Some(Parent::Named(name.into())),
                Role::Word if is_acronym && parser.tokens[parser.at - 2].role != Role::Comma => Some(Parent::Unnamed),
                _ => None,
            }
        };
        let demonstrative = |parser: &mut Self| {
            if of(parser).is_none() {
                parser.eat(Role::Comma);
            }
            parser.demonstrative()
        };
        self.attempt(|parser| {
            parser.skip_remark();
            parser
                .attempt(direct)
                .or_else(|| parser.attempt(demonstrative))
                .or_else(|| parser.attempt(|parser| of(parser).and_then(|()| parser.named())))
                // "Article 5 Directive 97/66/EC".
                .or_else(|| parser.acts()?.into_iter().next().map(Parent::Named))
        })
    }

    /// "of this Regulation", "dudit règlement".
    fn demonstrative(&mut self) -> Option<Parent> {
        let pointer = self.role();
        [Role::This, Role::That, Role::Either].contains(&pointer).then_some(())?;
        self.skip(&[pointer, Role::That, Role::Title]);
        if let Some(named) = self.acts() {
            return named.into_iter().next().map(Parent::Named);
        }
        let noun = self.role();
        self.at += 1;
        match (pointer, noun) {
            (Role::That, Role::Unit(unit)) if unit != Unit::Point => Some(Parent::ThatArticle),
            (Role::That, Role::Sort(sort)) => Some(Parent::That(Some(sort))),
            (Role::That, Role::Instrument | Role::AnyTreaty | Role::Treaty(_)) => Some(Parent::Unnamed),
            (Role::Either, Role::Sort(sort)) => Some(Parent::ThisOrThat(sort)),
            (_, Role::Unit(_) | Role::Sort(_) | Role::Instrument) => Some(Parent::This),
            _ => None,
        }
    }

    /// "Food, Drug, and Cosmetic Act", "Housing (Scotland) Act", "1985 Act".
    fn is_at_long_title(&self) -> bool {
        let is_capital = |token: &Token<'_>| token.text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
        let is_in_title = |token: &&Token<'_>| {
            !matches!(token.role, Role::Stop | Role::Unit(_) | Role::Treaty(_) | Role::AnyTreaty | Role::This)
                && (is_capital(token) || token.text.len() <= LONGEST_LINK)
        };
        let mut title = self.tokens[self.at..].iter().take(LONGEST_NAME).take_while(is_in_title).peekable();
        // "Protocol" may go on to name a treaty, so the noun that opens a name is left to the caller.
        title.next_if(|first| is_capital(first) && first.role != Role::Instrument).is_some()
            && title.any(|token| token.role == Role::Instrument && is_capital(token))
    }

    /// "of Directive 95/46/EC", "of the Charter", "of the Annex to Recommendation 2003/361/EC".
    fn named(&mut self) -> Option<Parent> {
        if self.eat(Role::Unit(Unit::Annex)) {
            return Some(Parent::Unnamed);
        }
        if let Some(named) = self.acts() {
            return named.into_iter().next().map(Parent::Named);
        }
        if self.is_at_long_title() {
            return Some(Parent::Unnamed);
        }
        let is_in_name = |role| !matches!(role, Role::Stop | Role::Comma | Role::Unit(_) | Role::Number);
        let name = self.tokens[self.at..].iter().take(LONGEST_NAME).take_while(|token| is_in_name(token.role));
        let is_act = |role| matches!(role, Role::Instrument | Role::AnyTreaty | Role::Treaty(_) | Role::Sort(_));
        let noun = name.clone().position(|token| is_act(token.role))?;
        // Only a proper name stands before the noun: "the Data Protection Act", not "the duty to act".
        let is_proper = |token: &Token<'_>| {
            token.text.starts_with(char::is_uppercase) || matches!(token.role, Role::And | Role::Of | Role::Filler)
        };
        (noun == 0 || name.clone().take(noun + 1).all(is_proper)).then_some(())?;
        let is_treaty = self.tokens[self.at + noun].role == Role::AnyTreaty;
        let treaty =
            name.skip(noun).take_while(|token| token.role != Role::And).enumerate().find_map(|(place, token)| {
                match token.role {
                    Role::Treaty(name) => Some(name),
                    Role::Union if is_treaty && place <= WORDS_TO_UNION => Some("TEU"),
                    _ => None,
                }
            });
        Some(treaty.map_or(Parent::Unnamed, |name| Parent::Named(name.into())))
    }
}
