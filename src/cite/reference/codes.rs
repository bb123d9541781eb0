//! Tells codes and session laws from cases.

use std::borrow::Cow;

use crate::cite::cursor::Cursor;
use crate::cite::names::{WordsBefore, clean};
use crate::cite::{Citation, CiteRank, Form, Kind, Mention};
use crate::text::is_abbreviation;

/// One of these is in every code's name.
const CODE_WORDS: [&str; 12] =
    ["Code", "Stat.", "Stats.", "St.", "Statutes", "Laws", "Ann.", "Const.", "R.S.", "U.S.C.", "U.S.C.A.", "Reg."];

/// Consumes "§ 794(a)" or a bare page, and gives it without its subsections.
pub(super) fn section<'t>(cursor: &mut Cursor<'t>) -> Option<Cow<'t, str>> {
    let is_one_section = cursor.rest().starts_with('§') && !cursor.rest().starts_with("§§");
    let has_sign = cursor.eat_any(&["§§", "§"]) || cursor.eat_word(&["Secs.", "Sec.", "sec.", "Section", "section"]);
    let start = cursor.gap().at;
    cursor.number(7)?;
    loop {
        cursor.eat_while(|byte| byte.is_ascii_alphanumeric());
        match cursor.bytes() {
            [b'.' | b'-' | b':', b'0'..=b'9', ..] => cursor.at += 1,
            // An en dash between plain numbers may make a range.
            [0xE2, 0x80, 0x93, b'0'..=b'9', ..]
                if is_one_section || cursor.previous().is_some_and(char::is_alphabetic) =>
            {
                cursor.at += '–'.len_utf8();
            }
            _ => break,
        }
    }
    let number = cursor.text[start..cursor.at].replace('–', "-");
    let mut after = *cursor;
    while after.space().parenthetical(3).is_some() {
        *cursor = after;
    }
    Some(Cow::Owned(if has_sign { format!("§ {number}") } else { number }))
}

/// A code that is cited by name, as in "Cal. Penal Code § 187", with the cursor at the section sign.
pub(in crate::cite) fn named_code(mut cursor: Cursor<'_>, floor: usize) -> Option<Mention> {
    let sign = cursor.at;
    let (mut start, mut is_code) = (sign, false);
    for word in WordsBefore::new(cursor.text, floor, sign).take(8) {
        let bare = word.text.trim_start_matches('(').trim_end_matches(',');
        let is_title = bare.starts_with(char::is_uppercase) && !matches!(bare, "See" | "The" | "Under" | "In" | "Cf.");
        let is_part = match bare.strip_suffix('.') {
            Some(stem) => is_abbreviation(stem) && (is_title || !is_code),
            None if is_code => is_title && !word.text.ends_with(','),
            None => is_title || bare.starts_with(|c: char| c.is_ascii_digit()),
        };
        if !is_part {
            break;
        }
        is_code |= CODE_WORDS.contains(&bare);
        start = word.start + usize::from(word.text.starts_with('('));
        if word.text.starts_with('(') {
            break;
        }
    }
    let section = section(&mut cursor).filter(|_| is_code)?;
    let code = clean(&cursor.text[start..sign]);
    let mut mention = Mention::new(start..cursor.at, Kind::Statute, Form::Full);
    mention.citations.push(Citation::new("", code.trim_end_matches(','), Some(&section), ' ', CiteRank::Official));
    Some(mention)
}
