//! The small words that stand before a provision, after it, and between it and its act.

use super::item;
use crate::cite::cursor::Cursor;
use crate::text::one_line;

/// The "(b)(1)" of "15 U.S.C. § 78j(b)(1) (1994)".
pub(super) fn subsections(citation: &str) -> Option<String> {
    let section = citation.rfind('§').unwrap_or(0);
    let start = section + citation[section..].find('(')?;
    let mut cursor = Cursor::new(citation, start);
    item::subdivisions(&mut cursor);
    let pin = one_line(&citation[start..cursor.at]);
    (!pin.is_empty()).then_some(pin)
}

/// Whether an "s" or a "section" here is only the end of "Court's", "U. S.", "P.W.s" or "sub-section".
pub(super) fn continues_a_word(cursor: Cursor<'_>) -> bool {
    let before = &cursor.text[..cursor.at];
    let is_initial = |text: &str| matches!(text.as_bytes(), [.., b' ' | b'.' | b'(', b'A'..=b'Z', b'.']);
    let close = before.strip_suffix(' ').unwrap_or(before);
    let is_letter = cursor.bytes().get(1).is_none_or(|byte| !byte.is_ascii_alphabetic());
    is_letter && cursor.peek() == Some(b's') && before.ends_with(['\'', '’', '/'])
        || is_letter && cursor.peek() == Some(b's') && is_initial(before)
        || is_letter && matches!(cursor.peek(), Some(b'S' | b'R' | b'O')) && is_initial(close)
        || ["sub-", "Sub-", "sub", "Sub"].iter().any(|sub| close.ends_with(sub))
}

/// Steps over what may stand between an act and its provision: ", c. 541," or ", RSC 1985, c C-46,".
pub(super) fn lead_to_provision(mut cursor: Cursor<'_>) -> Cursor<'_> {
    cursor.comma();
    if cursor.eat_word(&["R.S.C.", "RSC", "S.C.", "SC", "R.S.O.", "RSO"]) {
        cursor.gap().number(4);
        cursor.comma();
    }
    if cursor.eat_word(&["c.", "ch.", "c"]) {
        cursor.gap().eat_while(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        cursor.comma();
    }
    cursor.eat_any(&["(", "-"]);
    cursor
}

/// Steps over a comma, or over ", fourth paragraph," and ", sub-paragraph (b),".
pub(super) fn past_paragraph(mut cursor: Cursor<'_>) -> Cursor<'_> {
    cursor.comma();
    let mut after = cursor;
    item::ordinal(&mut after);
    if !after.gap().eat_word(&["paragraph", "sub-paragraph", "subparagraph", "sentence", "indent", "clause", "para."]) {
        return cursor;
    }
    after.gap().number(2);
    after.gap().parenthetical(4);
    after.comma();
    after
}
