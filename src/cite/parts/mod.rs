//! Finds what the parts of one act refer to, and the terms that they define. `words.txt` holds each language's words.

mod acts;
mod addresses;
mod definitions;
#[cfg(test)]
mod tests;
mod tokens;

pub use addresses::Address;
pub use definitions::{Definition, definitions};

use self::acts::Parent;
use self::addresses::Parser;
use self::tokens::{Role, Token, Unit, Vocabulary};
use crate::document::{Part, PartKind, Span};
use crate::text::Language;

/// How many recently named acts are searched for what "that Directive" means.
const RECENT_ACTS: usize = 20;

/// What opens a list of changes to another act.
const AS_FOLLOWS: [&str; 5] = [
    "amended as follows",
    "modifié comme suit",
    "wie folgt geändert",
    "seguenti modificazioni",
    "modificado como sigue",
];

/// A reference to an act, or to some of its parts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    /// The position of the innermost part that makes it.
    pub part: usize,
    /// Where it starts in the text.
    pub start: usize,
    /// The name of the act, such as `Directive 95/46` or `TFEU`, unless that is the act that makes it.
    pub act: Option<String>,
    /// The parts, unless it is to the whole act.
    pub addresses: Vec<Address>,
}

/// The grammar of references in one language.
#[derive(Debug)]
pub struct Grammar(Vocabulary);

impl Grammar {
    /// The grammar of English, French, German, Italian or Spanish.
    pub fn of(language: Language) -> Option<Self> {
        Vocabulary::of(language).map(Self)
    }

    /// What references call the act that has this title: `Regulation 2016/679`.
    pub fn name(&self, title: &str) -> Option<String> {
        first_act(&self.0.tokens(title, 0..title.len()))
    }

    /// The same for the act whose name `text` starts with.
    pub fn leading_name(&self, text: &str) -> Option<String> {
        Parser { tokens: &self.0.tokens(text, 0..text.len()), at: 0 }.acts()?.into_iter().next()
    }

    /// Whether a word only says what sort of part is meant, as "paragraph" does.
    pub fn is_unit(&self, word: &str) -> bool {
        matches!(self.0.role(word), Role::Unit(_) | Role::Minor)
    }

    /// The references in an act, in order. Those to an act that has no name here are left out.
    pub fn references(&self, text: &str, parts: &[Part]) -> Vec<Reference> {
        let stretches: Vec<_> =
            stretches(parts).into_iter().map(|(part, span)| (part, self.0.tokens(text, span.clone()), span)).collect();
        let own_sort = own_sort(stretches.iter().map(|stretch| &stretch.1[..]));
        let mut scan = ActScan { own_sort, ..ActScan::default() };
        let mut present = None;
        for (part, tokens, span) in &stretches {
            let outermost = std::iter::successors(Some(*part), |&at| parts[at].parent).last();
            if std::mem::replace(&mut present, outermost) != outermost {
                let Part { parent, heading, kind, .. } = &parts[*part];
                let is_amendment = parent.is_none()
                    && heading.is_some()
                    && tokens.first().is_some_and(|token| token.role == Role::Amendment);
                scan.amended = is_amendment.then(|| first_act(tokens)).flatten();
                let mut in_heading = heading.iter().flat_map(|heading| heading.split_whitespace());
                scan.means_others = *kind == PartKind::Annex
                    && (in_heading.any(|word| self.0.role(word) == Role::Amendment) || has_articles(text, tokens));
                scan.first_in_article = scan.found.len();
            }
            scan.means_others |= AS_FOLLOWS.iter().any(|phrase| text[span.clone()].contains(phrase));
            scan.read(*part, tokens);
        }
        scan.found
    }
}

fn first_act(tokens: &[Token<'_>]) -> Option<String> {
    (0..tokens.len()).find_map(|at| Parser { tokens, at }.acts()?.into_iter().next())
}

/// Whether lines start with "Article 2" and "Article 3", as in a code that is annexed whole. Its first may have no line.
fn has_articles(text: &str, tokens: &[Token<'_>]) -> bool {
    ["2", "3"].iter().all(|&number| {
        tokens.windows(2).any(|pair| {
            pair[0].role == Role::Unit(Unit::Article)
                && pair[1].text == number
                && text[..pair[0].start].trim_end_matches([' ', '(']).ends_with('\n')
        })
    })
}

/// The sort of act that the text most often calls "this".
fn own_sort<'t>(stretches: impl Iterator<Item = &'t [Token<'t>]>) -> Option<&'static str> {
    let demonstrative = |pair: &[Token<'_>]| match (pair[0].role, pair[1].role) {
        (Role::This | Role::Either, Role::Sort(sort)) => Some(sort),
        _ => None,
    };
    let mut sorts: Vec<_> = stretches.flat_map(|tokens| tokens.windows(2).filter_map(demonstrative)).collect();
    sorts.sort_unstable();
    sorts.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
}

/// What has been read of an act so far.
#[derive(Default)]
struct ActScan {
    found: Vec<Reference>,
    /// The acts that were named, in order.
    named: Vec<String>,
    own_sort: Option<&'static str>,
    /// The act that the present article amends, and whose articles it means unless it says otherwise.
    amended: Option<String>,
    /// Whether the present article or annex lists amendments or has articles of its own, so that a bare number is unclear.
    means_others: bool,
    /// The first reference of the present article.
    first_in_article: usize,
}

impl ActScan {
    fn read(&mut self, part: usize, tokens: &[Token<'_>]) {
        let mut parser = Parser { tokens, at: 0 };
        let amends = self.means_others || tokens.iter().any(|token| token.role == Role::Amends);
        let usual = (amends && self.amended.is_none()).then_some(Parent::Unnamed);
        while let Some(Token { start, .. }) = parser.peek() {
            let is_owned = parser.at > 0 && tokens[parser.at - 1].role == Role::Its;
            if let Some(addresses) = parser.list() {
                let is_of_annex = addresses.last().is_some_and(|last| last.head == Unit::Annex);
                let parent_act =
                    parser.parent_act(is_of_annex).or(is_owned.then_some(Parent::That(None))).or(usual.clone());
                self.add(Reference { part, start, act: None, addresses }, parent_act);
            } else if let Some(acts) = parser.acts() {
                self.named.extend(acts.iter().cloned());
                self.found.extend(acts.into_iter().map(|act| Reference {
                    part,
                    start,
                    act: Some(act),
                    addresses: vec![],
                }));
            } else {
                parser.at += 1;
            }
        }
    }

    /// Adds a reference for each act that `listed` leads to. In "paragraph 1 and Article 5 TFEU" there are two.
    fn add(&mut self, listed: Reference, parent_act: Option<Parent>) {
        let has_article = listed.addresses.iter().any(|address| !address.is_relative());
        let recent = |sort: Option<&str>| {
            self.named.iter().rev().take(RECENT_ACTS).find(|name| name.starts_with(sort.unwrap_or_default())).cloned()
        };
        let act = match parent_act {
            Some(Parent::ThatArticle | Parent::That(None)) if !has_article => return self.add_within_last(listed),

            None | Some(Parent::This | Parent::ThatArticle) => Some(self.amended.clone()),
            Some(Parent::ThisOrThat(sort)) if self.own_sort == Some(sort) => Some(self.amended.clone()),
            Some(Parent::ThisOrThat(sort)) => recent(Some(sort)).map(Some),
            Some(Parent::That(sort)) => recent(sort).map(Some),
            Some(Parent::Named(name)) => {
                self.named.push(name.clone());
                Some(Some(name))
            }
            Some(Parent::Unnamed) => None,
        };
        let is_own = |address: &Address| address.is_relative() && (has_article || act == Some(None));
        let (own, mut others): (Vec<_>, Vec<_>) = listed.addresses.iter().cloned().partition(is_own);
        if !own.is_empty() && self.amended.is_none() {
            self.found.push(Reference { addresses: own, ..listed.clone() });
        }
        if let Some(act) = act.filter(|_| !others.is_empty()) {
            others.retain(|address| !address.is_relative());
            self.found.push(Reference { act, addresses: others, ..listed });
        }
    }

    /// "Paragraph 2 of that Article" is in the article that was named last.
    fn add_within_last(&mut self, listed: Reference) {
        let with_article = |earlier: &Reference| {
            let last = earlier.addresses.last().filter(|last| !last.is_relative())?;
            Some((earlier.act.clone(), Address { path: last.path[..1].to_vec(), ..last.clone() }))
        };
        let earlier = self.found[self.first_in_article..].iter().rev().take(RECENT_ACTS).find_map(with_article);
        if let Some((act, article)) = earlier {
            let addresses = listed.addresses.iter().map(|inner| article.with_inner(inner)).collect();
            self.found.push(Reference { act, addresses, ..listed });
        }
    }
}

/// The text of an act in order, without the parts' numbers, each stretch with the innermost part that holds it.
fn stretches(parts: &[Part]) -> Vec<(usize, Span)> {
    let (mut all, mut read): (Vec<(usize, Span)>, Vec<usize>) =
        (Vec::new(), parts.iter().map(|part| part.body).collect());
    for part in parts {
        if let Some(parent) = part.parent {
            all.push((parent, std::mem::replace(&mut read[parent], part.span.end)..part.span.start));
        }
    }
    all.extend(parts.iter().enumerate().map(|(place, part)| (place, read[place]..part.span.end)));
    all.retain(|(_, span)| span.start < span.end);
    all.sort_by_key(|(_, span)| span.start);
    all
}
