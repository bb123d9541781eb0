//! The words that names are made of, and those that end them.

use crate::text::marks::star_page;
use crate::text::reach_back;

/// The most bytes in a bracket within a name.
pub(super) const LONGEST_BRACKET: usize = 130;

/// Words that are capitalised only because they open a sentence or a citation.
#[rustfmt::skip]
pub(in crate::cite) fn is_lead_in(word: &str) -> bool {
    matches!(word.trim_end_matches([',', '.']),
        "See" | "Cf" | "In" | "But" | "Compare" | "Accord" | "Also" | "And" | "Contra" | "Contrast" | "E.g" | "Thus" | "Under" | "Since"
        | "As" | "Although" | "Though" | "While" | "When" | "Where" | "Whether" | "After" | "Before" | "Until" | "If"
        | "Because" | "Both" | "Like" | "Unlike" | "Following" | "Citing" | "Quoting" | "Applying" | "On" | "Upon" | "To"
        | "From" | "With" | "By" | "Of" | "For" | "Nor" | "Neither" | "Or" | "So" | "Then" | "Yet" | "However"
        | "Moreover" | "Indeed" | "Finally" | "Similarly" | "Likewise" | "Accordingly" | "Therefore" | "Hence" | "Here"
        | "There" | "That" | "This" | "Even" | "Later" | "Again" | "Id" | "Ibid" | "Note" | "Distinguishing" | "Given"
        | "Despite" | "Today" | "Consequently" | "Further" | "Furthermore" | "Nevertheless" | "Vide" | "Overruling"
        | "Perhaps" | "Unless" | "Insofar" | "Whatever" | "Once" | "Only" | "Instead" | "Rather" | "Certainly" | "Arguably"
        | "At" | "Per" | "Voir" | "Dans" | "Selon" | "Unfortunately" | "Recently" | "Subsequently" | "Notably" | "Nonetheless")
}

/// Lower-case words inside a party's name.
#[rustfmt::skip]
pub(super) fn is_connector(word: &str) -> bool {
    let word = word.trim_end_matches([',', '.']);
    is_particle(word) || matches!(word,
        "of" | "the" | "&" | "and" | "for" | "del" | "der" | "den" | "di" | "da" | "van" | "von" | "und" | "gegen" | "für" | "voor" | "bin" | "y" | "ex" | "rel"
        | "al" | "ux" | "etc" | "&c" | "d/b/a" | "t/a" | "t/as" | "s/o" | "dem" | "parte" | "re" | "p" | "alias" | "@" | "-" | "–")
}

/// Lower-case words that can end a party's name.
#[rustfmt::skip]
pub(super) fn is_tail(word: &str) -> bool {
    matches!(word.trim_end_matches([',', '.']),
        "others" | "another" | "ors" | "anr" | "anor" | "al" | "ux" | "etc" | "&c" | "plc" | "inc" | "ltd" | "ltée")
}

/// The small words of French, beside which a name has nouns and adjectives in lower case.
pub(super) fn is_particle(word: &str) -> bool {
    matches!(word, "de" | "du" | "des" | "la" | "le" | "et" | "à" | "au" | "aux")
        || ["d'", "d’", "l'", "l’"].iter().any(|elided| word.starts_with(elided))
}

/// Whether a lower-case word can be part of a French name, as "scolaire" in "Commission scolaire de Chambly".
pub(super) fn may_be_french(word: &str, neighbour: &str) -> bool {
    let names_a_case = ["arrêt", "affaire", "décision", "jugement", "dans", "voir"].iter().any(|it| word.ends_with(it));
    let is_word = word.len() > 3 && word.chars().all(|c| c.is_lowercase() || "-'’".contains(c));
    let is_accented = |word: &str| word.chars().any(|c| c.is_lowercase() && !c.is_ascii());
    is_word
        && !names_a_case
        && (is_particle(word)
            || is_particle(neighbour) && neighbour != "et"
            || is_accented(word)
            || neighbour.starts_with(char::is_lowercase) && is_accented(neighbour))
}

/// Whether a word names a court or a judge, of whom a sentence speaks before it cites a case.
#[rustfmt::skip]
pub(super) fn is_judicial(word: &str) -> bool {
    matches!(word.trim_end_matches([',', '.']),
        "Court" | "Court's" | "Court’s" | "Courts" | "Lord" | "Lords" | "Lady" | "Justice" | "Judge" | "J" | "JJ" | "LJ" | "L.J"
        | "CJ" | "C.J" | "MR" | "Bench" | "Circuit" | "Tribunal" | "Division" | "Congress" | "Same")
}

pub(super) fn is_capitalised(word: &str) -> bool {
    let particles = ["d'", "d’", "l'", "l’", "al-", "el-", "e", "i", "&", "“", "\"", "‘"];
    word.starts_with(char::is_uppercase)
        || !word.bytes().all(|byte| byte.is_ascii_lowercase())
            && particles
                .iter()
                .any(|particle| word.strip_prefix(particle).is_some_and(|rest| rest.starts_with(char::is_uppercase)))
}

/// The length of the word that `text` starts with, without a possessive ending.
pub(in crate::cite) fn word_length(text: &str) -> usize {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if matches!(text.as_bytes().get(letters), None | Some(b' ' | b',' | b'.')) {
        return letters;
    }
    let is_inner = |at: usize, c: char| {
        let rest = &text[at + c.len_utf8()..];
        // "Comm'n" is one word, and "Holt's" a word and its ending.
        let is_contraction = c != '-' && rest.starts_with(|c: char| c.is_lowercase() && c != 's');
        matches!(c, '\'' | '’' | '-') && (rest.starts_with(char::is_uppercase) || is_contraction)
    };
    text.char_indices().find(|&(at, c)| !c.is_alphabetic() && !is_inner(at, c)).map_or(text.len(), |(at, _)| at)
}

/// A word with its punctuation, or a whole bracket, and where it starts.
#[derive(Clone, Copy)]
pub(in crate::cite) struct TextWord<'t> {
    pub text: &'t str,
    pub start: usize,
    /// Whether a line break follows it.
    pub(super) ends_line: bool,
}

impl TextWord<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// What is inside, if it is a bracket.
    pub(super) fn bracketed(&self) -> Option<&str> {
        self.text.trim_end_matches(',').strip_prefix('(')?.strip_suffix(')')
    }
}

/// The words before a position, last first, without star pages. They end at an empty line.
#[derive(Clone)]
pub(in crate::cite) struct WordsBefore<'t> {
    pub(super) text: &'t str,
    floor: usize,
    end: usize,
}

impl<'t> WordsBefore<'t> {
    /// No name reaches further back than this many bytes.
    const REACH: usize = 400;

    pub fn new(text: &'t str, floor: usize, end: usize) -> Self {
        let reach = reach_back(text, end, Self::REACH);
        Self { text, floor: floor.max(reach).min(end), end }
    }

    /// The start of "(on the application of Pell)", if the word from `start` to `end` closes that.
    fn bracket_start(&self, start: usize, end: usize) -> Option<usize> {
        let close = start + self.text[start..end].trim_end_matches(',').strip_suffix(')')?.len();
        let from = close.saturating_sub(LONGEST_BRACKET).max(self.floor);
        let (bytes, mut depth) = (&self.text.as_bytes()[from..close], 1);
        let open = memchr::memrchr2_iter(b'(', b')', bytes).find(|&at| {
            depth += if bytes[at] == b')' { 1 } else { -1 };
            depth == 0
        })?;
        Some(from + open).filter(|&open| open < start)
    }
}

impl<'t> Iterator for WordsBefore<'t> {
    type Item = TextWord<'t>;

    fn next(&mut self) -> Option<TextWord<'t>> {
        loop {
            let before = self.text[self.floor..self.end].trim_ascii_end();
            let end = self.floor + before.len();
            let line_breaks = self.text.as_bytes()[end..self.end].iter().filter(|&&byte| byte == b'\n').count();
            // Dashes separate words too.
            let ends_gap = |at: &usize| {
                matches!(before.as_bytes()[..*at], [.., b' ' | b'\n'] | [.., 0xE2, 0x80, 0x94] | [.., b'-', b'-'])
            };
            let start = self.floor + (1..before.len()).rfind(ends_gap).unwrap_or(0);
            if start == end || line_breaks > 1 || before.ends_with('—') {
                return None;
            }
            self.end = self.bracket_start(start, end).unwrap_or(start);
            let text = &self.text[self.end..end];
            if star_page(text.as_bytes()) != Some(text.len()) {
                return Some(TextWord { text, start: self.end, ends_line: line_breaks > 0 });
            }
        }
    }
}
