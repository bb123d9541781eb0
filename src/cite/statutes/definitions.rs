//! The short name that a document gives an act.

use super::act::ACT_TYPES;
use crate::cite::cursor::Cursor;

/// The words around a short name where it is defined.
#[rustfmt::skip]
const DEFINING: &[&str] = &[
    "hereinafter", "hereafter", "herein", "after", "referred", "to", "as", "called", "for", "short", "in", "the", "be",
    "brevity", "described", "which", "will", "shall", "is", "we", "i", "call", "refer", "or",
];

/// The short name in `(“the 1999 Act”)` or `hereinafter called the Act`, just after a title.
pub(super) fn definition(mut cursor: Cursor<'_>) -> Option<String> {
    const LONGEST: usize = 120;
    const MAX_WORDS: usize = 5;
    cursor.eat("]");
    cursor.comma();
    let mut aside = cursor;
    if aside.parenthetical(LONGEST).is_some_and(|inside| inside.contains(" of 1") || inside.starts_with("as amended")) {
        aside.comma();
        cursor = aside;
    }
    let clause = cursor.parenthetical(LONGEST).or_else(|| {
        let rest = Some(cursor.rest()).filter(|rest| rest.starts_with("herein"))?;
        let (end, _) = rest.char_indices().take(LONGEST).find(|&(_, c)| matches!(c, ',' | '.' | ')' | ';'))?;
        Some(&rest[..end])
    })?;
    let is_defining = |word: &&str| word.is_empty() || DEFINING.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    let words: Vec<&str> = clause.split(|c: char| !c.is_alphanumeric() && c != '.').collect();
    let from = words.iter().position(|word| word.len() == 1 && *word != "I" || !is_defining(word))?;
    let name: Vec<&str> = words[from..]
        .iter()
        .copied()
        .take_while(|word| !matches!(*word, "for" | "or" | "in"))
        .filter(|word| !word.is_empty())
        .collect();
    let has_sort = name.iter().any(|word| ACT_TYPES.contains(word));
    let is_acronym = name.first()?.bytes().filter(u8::is_ascii_uppercase).count() > 1 && name.len() <= 2;
    let is_announced = from > 0 || name.len() == 1;
    (name.len() <= MAX_WORDS && is_announced && (has_sort || is_acronym)).then(|| name.join(" "))
}
