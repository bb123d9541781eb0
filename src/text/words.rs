//! Cuts text into lower-case words.

use unicode_normalization::char::is_combining_mark;

use crate::document::Span;

/// The most bytes in a word. A longer run of letters is noise.
const LONGEST_WORD: usize = 64;

/// Calls `visit` with each word of `text[span]` in lower case, leaving out what the spans in `masked` cover.
/// Those are in order and do not overlap.
///
/// A word is two or more letters. A run that holds a digit ("2d", "14th") is none, but a footnote's number after a
/// word is dropped.
pub fn for_each_word(text: &str, span: Span, masked: &[Span], mut visit: impl FnMut(&str)) {
    for_each_word_at(text, span, masked, |word, _| visit(word));
}

/// As [`for_each_word`], with the byte at which each starts.
pub(crate) fn for_each_word_at(text: &str, span: Span, masked: &[Span], mut visit: impl FnMut(&str, usize)) {
    let mut buffer = String::new();
    let mut start = span.start;
    let first = masked.partition_point(|mask| mask.end <= span.start);
    for mask in masked[first..].iter().take_while(|mask| mask.start < span.end) {
        if mask.start > start {
            scan(&text[..mask.start], start, &mut buffer, &mut visit);
        }
        start = mask.end;
    }
    if start < span.end {
        scan(&text[..span.end], start, &mut buffer, &mut visit);
    }
}

fn scan(text: &str, mut at: usize, buffer: &mut String, visit: &mut impl FnMut(&str, usize)) {
    let bytes = text.as_bytes();
    while at < bytes.len() {
        if bytes[at].is_ascii() && !bytes[at].is_ascii_alphanumeric() {
            at += 1;
            continue;
        }
        // Most words are lower-case ASCII before a space or a comma, and need no copy.
        let start = at;
        let end = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let word = if matches!(bytes.get(end), None | Some(b' ' | b',' | b'.')) {
            &text[std::mem::replace(&mut at, end)..end]
        } else {
            at += read_word(&text[at..], buffer);
            buffer.as_str()
        };
        if word.len() <= LONGEST_WORD && (word.len() > 4 || word.chars().nth(1).is_some()) {
            visit(word, start);
        }
    }
}

/// Puts the word that `text` starts with into `word`, if it starts with one, and returns the bytes consumed.
fn read_word(text: &str, word: &mut String) -> usize {
    word.clear();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        rest = match c {
            'a'..='z' | 'A'..='Z' => {
                word.push(c.to_ascii_lowercase());
                after
            }
            '0'..='9' => {
                let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
                let after_run = after_number.trim_start_matches(char::is_alphanumeric);
                if after_run.len() < after_number.len() || word.len() < 4 {
                    word.clear();
                }
                return text.len() - after_run.len();
            }
            '\'' | '’' if !word.is_empty() && after.starts_with(char::is_alphabetic) => {
                word.push('\'');
                after
            }
            _ if c.is_alphabetic() || (!word.is_empty() && is_combining_mark(c)) => {
                word.extend(c.to_lowercase());
                after
            }
            _ => {
                rest = after;
                break;
            }
        };
    }
    if word.ends_with("'s") {
        word.truncate(word.len() - 2);
    }
    text.len() - rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str, masked: &[Span]) -> String {
        let mut found = Vec::new();
        for_each_word(text, 0..text.len(), masked, |word| found.push(word.to_owned()));
        found.join(" ")
    }

    #[test]
    fn numbers_marks_and_single_letters_are_not_words() {
        assert_eq!(words("The 14th *65 Amendment,[2] § 1(a), U.S. 2d", &[]), "the amendment");
    }

    #[test]
    fn possessives_and_footnote_numbers_are_dropped() {
        assert_eq!(words("Carrier’s duty4 well-known Émile—déjà", &[]), "carrier duty well known émile déjà");
    }

    #[test]
    fn masked_spans_are_left_out() {
        assert_eq!(words("one two three four", &[0..3, 8..13]), "two four");
    }
}
