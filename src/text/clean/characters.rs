//! Unicode normalisation: NFC, with ligatures, unusual spaces and invisible characters replaced.

use std::iter::once;

use unicode_normalization::char::{canonical_combining_class, decompose_compatible};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::find_byte;
use crate::document::{Editor, Span};

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// Normalises a span of the source, a letter with its accents at a time, so that offsets stay exact.
pub(super) fn normalise(editor: &mut Editor<'_>, span: Span) {
    let (text, mut at) = (&editor.source[..span.end], span.start);
    let (mut respelt, mut composed) = (String::new(), String::new());
    let is_unusual = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte > b'~');
    while let Some(found) = find_byte(&text.as_bytes()[at..], is_unusual).map(|found| at + found) {
        let Some((offset, first)) = text[found..].char_indices().find(|&(_, c)| c.is_ascii() || !is_plain(c)) else {
            return;
        };
        let start = found + offset;
        if is_plain(first) {
            at = start;
            continue;
        }
        let base = text[at..start].chars().next_back().filter(|_| is_combining(first));
        let start = start - base.map_or(0, char::len_utf8);
        let mut after = text[start..].char_indices().skip(1);
        at = after.find(|&(_, c)| !is_combining(c)).map_or(text.len(), |(length, _)| start + length);
        respelt.clear();
        for (offset, c) in text[start..at].char_indices() {
            respell(c, &text[start + offset + c.len_utf8()..], &mut respelt);
        }
        composed.clear();
        composed.extend(respelt.nfc());
        let kept = base.filter(|&base| composed.starts_with(base)).map_or(0, char::len_utf8);
        editor.replace(start + kept..at, &composed[kept..]);
    }
}

/// Writes what stands for `c`, which comes before `rest`.
fn respell(c: char, rest: &str, out: &mut String) {
    match c {
        '\r' if rest.starts_with('\n') => {}
        '\u{2029}' => out.push_str("\n\n"),
        _ if is_line_end(c) => out.push('\n'),
        // No number is hyphenated to fit a line: this is "Rule 12b-2".
        SOFT_HYPHEN if rest.starts_with(|next: char| next.is_ascii_digit()) => out.push('-'),
        _ if is_invisible(c) => {}
        _ if is_hyphen(c) => out.push('-'),
        // Windows-1252 that was once taken for Latin-1.
        '\u{80}'..='\u{9f}' => out
            .extend(encoding_rs::WINDOWS_1252.decode(&[c as u8]).0.chars().map(|c| if is_space(c) { ' ' } else { c })),
        _ if is_space(c) => out.push(' '),
        _ if is_letter_form(c) => decompose_compatible(c, |c| out.push(c)),
        _ => out.push(c),
    }
}

/// Whether it stays as it is, unless an accent follows.
fn is_plain(c: char) -> bool {
    match c {
        '\n' | ' '..='~' | '\u{2012}'..='\u{2027}' => true,
        _ => !(is_space(c) || is_hyphen(c) || is_letter_form(c) || is_combining(c)),
    }
}

/// Whether it is normalised together with the character before it.
pub(super) fn is_combining(c: char) -> bool {
    let may_compose = || canonical_combining_class(c) != 0 || is_nfc_quick(once(c)) != IsNormalized::Yes;
    is_invisible(c) || c >= '\u{300}' && !is_space(c) && may_compose()
}

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(super) fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{2011}')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Unicode's default ignorable code points.
#[rustfmt::skip]
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c,
        SOFT_HYPHEN | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0000}'..='\u{e0fff}')
}

/// Ligatures, the long s, and full-width and mathematical letters. The rest of NFKC would turn a footnote's "³" into a
/// digit of the page before it.
fn is_letter_form(c: char) -> bool {
    matches!(c, 'Ĳ' | 'ĳ' | 'ſ' | 'ﬀ'..='ﬆ' | '！'..='～' | '\u{1d400}'..='\u{1d7ff}')
}
