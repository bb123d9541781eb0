//! Reads the words between a volume and a page that may spell a reporter.

use std::sync::LazyLock;

use super::reporters;
use crate::cite::cursor::Cursor;

/// No reporter's name has more words.
const LONGEST_NAME: usize = 12;

/// The words' letters, and after each word the number of letters so far and the position in the text.
type Words = (Vec<u8>, Vec<(usize, usize)>);

/// The few listed spellings, such as "P2.d", that do not part into words like the rest.
static IRREGULAR: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let is_regular = |written: &str| {
        written.starts_with(|c: char| c.is_ascii_uppercase())
            && regular_words(Cursor::new(written, 0)).1.last().is_some_and(|&(_, end)| end == written.len())
    };
    // "T.C. at" is listed too, but is a short form.
    let mut irregular: Vec<&str> =
        reporters::listed().filter(|written| !is_regular(written) && !written.ends_with(" at")).collect();
    irregular.sort_unstable_by_key(|written| std::cmp::Reverse(written.len()));
    irregular
});

/// The words at the cursor, if a reporter's name could start there.
pub(super) fn words(cursor: Cursor<'_>) -> Option<Words> {
    let first = cursor.peek().filter(|&byte| byte.is_ascii_alphabetic() || byte == b'(')?;
    let is_here = |written: &&&str| {
        written.as_bytes()[0] == first
            && matches!(cursor.bytes().strip_prefix(written.as_bytes()), Some([b' ', b'0'..=b'9', ..]))
    };
    if let Some(written) = IRREGULAR.iter().find(is_here) {
        let key = reporters::key(written);
        let word = (key.len(), cursor.at + written.len());
        return Some((key, vec![word]));
    }
    first.is_ascii_uppercase().then(|| regular_words(cursor))
}

fn regular_words(mut cursor: Cursor<'_>) -> Words {
    let (mut key, mut words) = (Vec::with_capacity(32), Vec::with_capacity(LONGEST_NAME));
    while words.len() < LONGEST_NAME {
        let start = cursor.at;
        let is_attached = cursor.eat_any(&["(", "["]) || matches!(cursor.previous(), Some('.' | '-'));
        let is_word = match cursor.peek() {
            Some(b'0'..=b'9') => cursor.number(1).is_some() && cursor.eat_word(&["d", "nd", "rd", "th", "st"]),
            Some(b'&') => cursor.eat("&"),
            Some(b'a'..=b'z') if !is_attached => cursor.eat_word(&["of", "the", "and", "at Large"]),
            _ => {
                let is_word = !cursor.eat_while(|byte| byte.is_ascii_alphabetic()).is_empty();
                while is_word && cursor.eat_any(&["'", "’"]) {
                    cursor.eat_while(|byte| byte.is_ascii_alphabetic());
                }
                is_word
            }
        };
        if !is_word {
            break;
        }
        reporters::extend_key(&mut key, &cursor.text[start..cursor.at]);
        cursor.eat(".");
        cursor.eat_any(&[")", "]"]);
        words.push((key.len(), cursor.at));
        cursor.eat_any(&[",", "-"]);
        cursor.gap();
    }
    (key, words)
}
