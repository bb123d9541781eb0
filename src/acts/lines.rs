//! An act's text as lines, each with the number that starts it and whether it is quoted from another act.

use super::numbers;
use super::words::{self, LANGUAGES};
use crate::document::Span;

pub(super) const OPENING_QUOTES: [char; 10] = ['‘', '“', '«', '„', '"', '\'', '‚', '»', '”', '‹'];
pub(super) const CLOSING_QUOTES: [char; 9] = ['’', '”', '»', '“', '"', '\'', '‘', '«', '›'];
/// The line widths that show a hard-wrapped text.
const WIDTHS: std::ops::RangeInclusive<usize> = 50..=140;
/// How the Official Journal is cited in each language.
#[rustfmt::skip]
const JOURNAL: [&str; 24] = [
    "OJ", "JO", "GU", "ABl.", "DO", "PB", "Dz.U.", "ΕΕ", "EUT", "EFT", "EGT", "EUVL", "EYVL", "HL", "OL", "OV", "UL", "Úř.",
    "Ú.", "ELT", "SL", "ОВ", "ĠU", "IO",
];

pub(super) struct ActLine<'t> {
    pub text: &'t str,
    pub start: usize,
    pub label: Option<Label>,
    pub is_quoted: bool,
}

/// The number of a recital, a paragraph or a point.
pub(super) struct Label {
    pub number: String,
    pub brackets: Brackets,
    /// Where the words after it start in the line.
    pub length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Brackets {
    Both,
    Closing,
    None,
}

impl ActLine<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it ends as a sentence or a clause does, which a heading does not.
    pub fn is_punctuated(&self) -> bool {
        is_punctuated(self.text)
    }

    pub fn is_capitals(&self) -> bool {
        self.text.contains(char::is_uppercase) && !self.text.contains(char::is_lowercase)
    }

    /// "Done at Brussels, 27 April 2016."
    pub fn is_signature(&self) -> bool {
        if self.text.len() > 90 || self.is_quoted || !self.text.starts_with(char::is_uppercase) {
            return false;
        }
        let mut tokens = self.text.split(|c: char| !c.is_alphanumeric()).filter(|token| !token.is_empty());
        let first = tokens.next().unwrap_or_default().to_lowercase();
        // "V" only means "in", so the city must follow.
        let has_place = first != "v" || tokens.next().is_some_and(|place| place.starts_with(char::is_uppercase));
        has_place
            && LANGUAGES.iter().any(|words| words.signature.contains(&&*first))
            && tokens.any(|token| token.len() == 4 && token.parse::<u16>().is_ok())
    }

    /// The number that starts it if its full stop was left out, as in "4 The controller".
    pub fn label_without_stop(&self) -> Option<Label> {
        let (number, rest) = self.text.split_once(char::is_whitespace)?;
        let rest = rest.trim_start();
        let is_label = number.parse::<u8>().is_ok() && rest.starts_with(char::is_uppercase) && self.is_punctuated();
        is_label.then(|| Label {
            number: number.into(),
            brackets: Brackets::None,
            length: self.text.len() - rest.len(),
        })
    }

    /// Whether it is a footnote that cites the Official Journal.
    pub fn is_note(&self) -> bool {
        let is_cited = |label: &Label| {
            let first = self.text[label.length..].split_whitespace().next();
            label.brackets == Brackets::Both && first.is_some_and(|word| JOURNAL.contains(&word))
        };
        self.label.as_ref().is_some_and(is_cited) || self.text.starts_with("(*")
    }
}

pub(super) fn is_punctuated(text: &str) -> bool {
    text.trim_end_matches(CLOSING_QUOTES).trim_end_matches(')').ends_with(['.', ':', ';', ',', '·'])
}

pub(super) fn label(line: &str) -> Option<Label> {
    let mut ends = line.char_indices().take(20).filter(|(_, c)| matches!(c, ')' | '.'));
    let (end, mark) = ends.next()?;
    // Portuguese and Latvian put an inserted paragraph's letter after the stop: "1.a".
    let lettered = mark == '.' && matches!(line.as_bytes()[end + 1..], [b'a'..=b'z', b' ' | 0xc2, ..]);
    let (printed, rest) = line.split_at(end + 1 + usize::from(lettered));
    let brackets = match (printed.starts_with('('), mark) {
        (true, ')') => Brackets::Both,
        (false, ')') => Brackets::Closing,
        (false, _) if printed.starts_with(|c: char| c.is_ascii_digit() || c.is_lowercase()) => Brackets::None,
        _ => return None,
    };
    let is_set_off = rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || c.is_uppercase());
    let number = numbers::plain(printed).filter(|number| is_set_off && !number.contains('-'))?;
    // Neither a year nor "(EU)" is a label.
    let is_word =
        number.len() > 1 && number.bytes().all(|byte| byte.is_ascii_uppercase()) && numbers::roman(&number).is_none();
    (numbers::order(&number).0 < 1900 && !is_word && printed.rfind('(').is_none_or(|at| at == 0)).then(|| Label {
        number,
        brackets,
        length: line.len() - rest.trim_start().len(),
    })
}

/// Splits `text` into logical lines: a lone number is joined to its words, and wrapped lines to each other.
pub(super) fn of(text: &str) -> Vec<ActLine<'_>> {
    let mut spans: Vec<Span> = Vec::new();
    let (mut offset, mut previous, width) = (0, "", wrapping_width(text));
    for raw in text.split_inclusive('\n') {
        let (line, start) = (raw.trim(), offset + raw.len() - raw.trim_start().len());
        offset += raw.len();
        if let Some(last) = spans
            .last_mut()
            .filter(|last| !line.is_empty() && continues(&text[(**last).clone()], previous, line, width))
        {
            last.end = start + line.len();
        } else if !line.is_empty() {
            spans.push(start..start + line.len());
        }
        previous = line;
    }
    let mut lines = Vec::new();
    let mut add = |span: Span| {
        let (start, text) = (span.start, &text[span]);
        lines.push(ActLine { label: label(text), start, text, is_quoted: false });
    };
    for mut span in spans {
        // "1. (a) Words" starts a paragraph and its first point.
        let line = &text[span.clone()];
        let starts_list =
            |outer: &Label| label(&line[outer.length..]).is_some_and(|inner| matches!(&*inner.number, "a" | "i"));
        if let Some(outer) = label(line).filter(starts_list) {
            add(span.start..span.start + line[..outer.length].trim_end().len());
            span.start += outer.length;
        }
        if let Some((before, formula)) = split_formula(&text[span.clone()]) {
            add(span.start..span.start + before);
            span.start += formula;
        }
        add(span);
    }
    lines
}

/// Where the last recital ends and the enacting formula starts, if they were joined as one wrapped sentence.
fn split_formula(line: &str) -> Option<(usize, usize)> {
    let comma = line.strip_suffix(':')?.rfind(',')? + 1;
    let formula = line[comma..].trim_start();
    let is_formula = formula.split_whitespace().filter(|word| word.starts_with(char::is_uppercase)).count() > 2;
    (is_formula && !formula.contains(char::is_lowercase)).then_some((comma, line.len() - formula.len()))
}

/// The characters in a full line, if the text is wrapped to a width.
fn wrapping_width(text: &str) -> Option<usize> {
    let mut widths: Vec<usize> =
        text.lines().map(|line| line.trim().chars().count()).filter(|&width| width > 0).collect();
    widths.sort_unstable();
    widths.get(widths.len() * 19 / 20).copied().filter(|width| WIDTHS.contains(width))
}

/// Whether `line` continues the logical line `so_far`. `previous` is the line above it, which may be empty.
fn continues(so_far: &str, previous: &str, line: &str, width: Option<usize>) -> bool {
    let is_number_alone = |text: &str| text.len() < 20 && label(text).is_some_and(|label| label.length == text.len());
    let needed = previous.chars().count() + 1 + line.chars().take_while(|c| !c.is_whitespace()).count();
    // Letters differ in width, so a line that was full on the page may have fewer of them than another.
    let is_broken = !previous.is_empty()
        && width.is_some_and(|width| needed > if previous.ends_with(['.', ':', ';']) { width } else { width * 4 / 5 });
    if label(line).is_some() {
        // The last word of "…under Articles 4 to 6." may start a line.
        let ends_sentence = is_number_alone(line) && line.ends_with('.') && previous.ends_with(char::is_lowercase);
        return is_broken && (ends_sentence || previous.rsplit(' ').next().is_some_and(words::is_article));
    }
    let is_title = || {
        let is_short = line.len() < 20 && !is_punctuated(line);
        previous.ends_with('.') && is_short
            || numbers::article(line).is_some_and(|(_, end)| end == line.len() && is_short)
    };
    (is_number_alone(so_far) || is_broken) && !is_title()
}
