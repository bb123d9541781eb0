//! Cuts the text of an act into the tokens that references are made of.

use foldhash::HashMap;

use crate::document::Span;
use crate::text::Language;

/// What a reference can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Article,
    Section,
    Recital,
    Annex,
    Paragraph,
    Point,
}

impl Unit {
    /// 0 for what stands directly in an act.
    pub fn depth(self) -> u8 {
        match self {
            Self::Paragraph => 1,
            Self::Point => 2,
            _ => 0,
        }
    }
}

/// What a token does in a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Unit(Unit),
    /// A piece that has no id, such as a subparagraph.
    Minor,
    Ordinal,
    And,
    To,
    Of,
    Filler,
    This,
    That,
    /// A demonstrative that may mean "this" or "that".
    Either,
    Its,
    Thereof,
    /// A sort of numbered act, by its English name.
    Sort(&'static str),
    /// A word around the sort in the name of an act.
    Title,
    /// A noun for an act that has no number.
    Instrument,
    /// "Treaty", which is the TEU if it is on the Union.
    AnyTreaty,
    Union,
    /// A word that names one treaty.
    Treaty(&'static str),
    Amendment,
    /// A verb by which an act changes the words of another.
    Amends,
    /// Any other word.
    Word,
    Number,
    Comma,
    Bracket,
    Stop,
}

#[rustfmt::skip]
const ROLES: [(&str, Role); 30] = [
    ("article", Role::Unit(Unit::Article)), ("section", Role::Unit(Unit::Section)),
    ("recital", Role::Unit(Unit::Recital)), ("annex", Role::Unit(Unit::Annex)),
    ("paragraph", Role::Unit(Unit::Paragraph)), ("point", Role::Unit(Unit::Point)),
    ("minor", Role::Minor), ("ordinal", Role::Ordinal), ("and", Role::And), ("to", Role::To), ("of", Role::Of),
    ("filler", Role::Filler), ("this", Role::This), ("that", Role::That), ("either", Role::Either), ("its", Role::Its),
    ("thereof", Role::Thereof), ("title", Role::Title), ("instrument", Role::Instrument),
    ("regulation", Role::Sort("Regulation")), ("directive", Role::Sort("Directive")),
    ("decision", Role::Sort("Decision")), ("recommendation", Role::Sort("Recommendation")),
    ("charter", Role::Treaty("Charter")), ("tfeu", Role::Treaty("TFEU")), ("teu", Role::Treaty("TEU")),
    ("treaty", Role::AnyTreaty), ("union", Role::Union), ("amendment", Role::Amendment),
    ("amends", Role::Amends),
];

/// A keyword of up to this many bytes may be an abbreviation, whose full stop ends no sentence: "Art.", "Nr.".
const LONGEST_ABBREVIATION: usize = 4;

/// The most bytes in a bracketed label: "(viii)".
const LONGEST_LABEL: usize = 5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'t> {
    pub role: Role,
    /// As written, without the brackets of a label.
    pub text: &'t str,
    pub start: usize,
    /// Whether it is written as "(a)" or "a)".
    pub is_label: bool,
}

/// The words of references in one language.
#[derive(Debug)]
pub(super) struct Vocabulary {
    roles: HashMap<&'static str, Role>,
    endings: Vec<(&'static str, Role)>,
}

impl Vocabulary {
    /// Nothing if references are not read in `language`.
    pub fn of(language: Language) -> Option<Self> {
        let (mut roles, mut endings) = (HashMap::default(), Vec::new());
        for mut row in include_str!("words.txt").lines().map(|row| row.split(' ')) {
            let name = (row.next() == Some(language.code())).then(|| row.next()).flatten();
            let Some(&(_, role)) = ROLES.iter().find(|entry| Some(entry.0) == name) else { continue };
            for word in row {
                match word.strip_prefix('-') {
                    Some(ending) => endings.push((ending, role)),
                    None => _ = roles.entry(word).or_insert(role),
                }
            }
        }
        (!roles.is_empty()).then_some(Self { roles, endings })
    }

    pub fn role(&self, word: &str) -> Role {
        let word = word.to_lowercase();
        let by_ending = || self.endings.iter().find(|ending| word.ends_with(ending.0)).map(|ending| ending.1);
        self.roles.get(&*word).copied().or_else(by_ending).unwrap_or(Role::Word)
    }

    pub fn tokens<'t>(&self, text: &'t str, span: Span) -> Vec<Token<'t>> {
        let (mut tokens, mut at, mut open_brackets) = (Vec::<Token<'t>>::new(), span.start, 0_usize);
        while let Some(c) = text[at..span.end].chars().next() {
            let (start, rest) = (at, &text[at..span.end]);
            let label = rest.strip_prefix('(').map(|inside| (run(inside), inside)).filter(|(label, inside)| {
                (1..=LONGEST_LABEL).contains(&label.len()) && inside[label.len()..].starts_with(')')
            });
            let piece =
                label.map_or(if c.is_alphanumeric() { run(rest) } else { &rest[..c.len_utf8()] }, |label| label.0);
            at += piece.len() + 2 * usize::from(label.is_some());
            let last = tokens.last_mut().filter(|last| last.start + last.text.len() == start);
            let role = match c {
                _ if piece.starts_with(|c: char| c.is_ascii_digit()) => Role::Number,
                _ if label.is_some() => Role::Word,
                _ if c.is_alphanumeric() => self.role(piece),
                ',' => Role::Comma,
                '-' | '–' if last.is_some() && rest[c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit()) => {
                    Role::To
                }
                '(' => {
                    open_brackets += 1;
                    Role::Bracket
                }
                ')' if open_brackets == 0 || last.as_ref().is_some_and(|last| is_letter(last.text)) => {
                    last.into_iter().for_each(Token::make_label);
                    continue;
                }
                ')' => {
                    open_brackets -= 1;
                    Role::Bracket
                }
                '.' if last.is_some_and(|last| last.is_abbreviation()) => continue,
                '\'' | '’' | '°' | '/' | '-' => continue,
                '\n' if rest[1..].trim_start_matches(' ').starts_with('\n') => Role::Stop,
                _ if c.is_whitespace() => continue,
                _ => Role::Stop,
            };
            tokens.push(Token { role, text: piece, start, is_label: label.is_some() });
        }
        tokens
    }
}

impl Token<'_> {
    fn is_abbreviation(&self) -> bool {
        self.text.len() <= LONGEST_ABBREVIATION && matches!(self.role, Role::Unit(_) | Role::Title)
    }

    fn make_label(&mut self) {
        self.is_label = self.text.len() <= LONGEST_LABEL;
        if self.role != Role::Number {
            self.role = Role::Word;
        }
    }
}

pub(super) fn is_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'z'])
}

/// The word or number that `text` starts with. A number keeps its slashes: "95/46/EC".
fn run(text: &str) -> &str {
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    &text[..text.find(|c: char| !(c.is_alphanumeric() || is_number && c == '/')).unwrap_or(text.len())]
}
