//! The words that announce provisions: "section", "ss.", "u/s", "Rule", "Schedule".

use super::act::Unit;
use crate::cite::cursor::Cursor;

pub(super) const DASHES: [&str; 3] = ["-", "–", "‑"];

/// Each in the singular, and whether it is an abbreviation. Letter case does not matter.
#[rustfmt::skip]
const WORDS: &[(&str, Unit, bool)] = &[
    ("section", Unit::Section, false), ("sec", Unit::Section, true), ("s", Unit::Section, true),
    ("article", Unit::Article, false), ("art", Unit::Article, true),
    ("amendment", Unit::Amendment, false), ("amend", Unit::Amendment, true), ("amdt", Unit::Amendment, true),
    ("rule", Unit::Rule, false), ("r", Unit::Rule, true),
    ("regulation", Unit::Regulation, false), ("reg", Unit::Regulation, true),
    ("order", Unit::Order, false), ("ord", Unit::Order, true), ("o", Unit::Order, true),
    ("schedule", Unit::Schedule, false), ("sched", Unit::Schedule, true), ("sch", Unit::Schedule, true),
    ("part", Unit::Part, false), ("chapter", Unit::Chapter, false), ("clause", Unit::Clause, false),
];

#[derive(Debug, Clone, Copy)]
pub(super) struct Marker {
    pub unit: Unit,
    pub is_plural: bool,
    pub is_sign: bool,
    /// Whether it shows a provision even where no act is named. Judgments and contracts have parts and clauses too.
    pub stands_alone: bool,
}

/// Consumes a marker and the space after it.
pub(super) fn marker(cursor: &mut Cursor<'_>) -> Option<Marker> {
    let mut after = *cursor;
    after.eat_any(&["u/", "U/"]);
    if after.eat("§") {
        let is_plural = after.eat("§");
        after.eat(".");
        *cursor = *after.gap();
        return Some(Marker { unit: Unit::Section, is_plural, is_sign: true, stands_alone: true });
    }
    let written = after.eat_while(|byte| byte.is_ascii_alphabetic());
    let find = |word: &str| WORDS.iter().find(|known| known.0.eq_ignore_ascii_case(word));
    let singular = if written == "rr" { Some("r") } else { written.strip_suffix(['s', 'S']) };
    let &(word, unit, is_short) = find(written).or_else(|| find(singular?))?;
    // A dot after a whole word ends a sentence, and the number after it is a paragraph's.
    if is_short {
        after.eat(".");
    }
    // "Section - 273" is usual in India. After a lone letter the dash makes a label, such as "S-1".
    if written.len() > 1 && after.gap().eat_any(&DASHES) && after.text[cursor.at..after.at].contains('\n') {
        return None;
    }
    let is_on_one_line = !after.text[cursor.at..after.gap().at].contains('\n');
    let stands_alone = match unit {
        Unit::Section | Unit::Article => true,
        // A heading may end with the word, above a numbered paragraph.
        Unit::Rule | Unit::Regulation => !is_short && written.starts_with('R') && is_on_one_line,
        _ => false,
    };
    *cursor = after;
    Some(Marker { unit, is_plural: written.len() > word.len(), is_sign: false, stands_alone })
}
