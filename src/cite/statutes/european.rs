//! The numbered acts of the EU, and the Protocols to the Human Rights Convention.

use super::act::Act;
use crate::cite::cursor::Cursor;

const AUTHORS: [&str; 7] = ["Council", "Commission", "Implementing", "Delegated", "Framework", "EU", "EC"];
const COMMUNITIES: [&str; 8] = ["/EEC", "/EC", "/EU", "/ECSC", "/JHA", "/CFSP", "/Euratom", "/CE"];

/// "Council Regulation (EC) No 659/1999" or "Directive 95/46/EC", named by its sort and number alone.
pub(super) fn numbered_act(mut cursor: Cursor<'_>) -> Option<(Act, Cursor<'_>)> {
    for _ in 0..3 {
        if cursor.eat_word(&AUTHORS) {
            cursor.gap();
        }
    }
    let sort = ["Regulation", "Directive", "Decision"].into_iter().find(|sort| cursor.eat_word(&[sort]))?;
    let has_community = cursor.gap().parenthetical(20).is_some() || cursor.eat_word(&["EC", "EU", "EEC"]);
    cursor.gap().eat_word(&["No.", "No", "no.", "no"]);
    let first = cursor.gap().number(4)?;
    let second = cursor.eat("/").then(|| cursor.number(4))??;
    let has_community = cursor.eat_word(&COMMUNITIES) || has_community;
    // Any authority numbers its decisions so.
    (sort != "Decision" || has_community).then(|| (Act::named(format!("{sort} {first}/{second}")), cursor))
}

/// Steps over "of 24 October 1995 on the protection of…" to a short name in quotes, unless another act comes between.
pub(super) fn past_long_title(cursor: Cursor<'_>) -> Cursor<'_> {
    const LONGEST: usize = 300;
    for (offset, _) in cursor.rest().char_indices().take(LONGEST) {
        let mut here = Cursor::new(cursor.text, cursor.at + offset);
        let bracket = here;
        if here.eat_any(&["(“", "(‘", "(\"", "('", "(the ", "(herein"]) {
            let is_of_act = |inside: &str| inside.contains("Regulation") || inside.contains("Directive");
            return if { bracket }.parenthetical(LONGEST).is_some_and(is_of_act) { bracket } else { cursor };
        }
        if here.eat_any(&["Regulation", "Directive", "Decision", ";", "\n\n"]) {
            break;
        }
    }
    cursor
}

/// "Protocol No. 1" or "First Protocol", unless it is said to belong to something else than the Convention.
pub(super) fn protocol(mut cursor: Cursor<'_>) -> Option<(Act, Cursor<'_>)> {
    let ordinal = super::item::ordinal(&mut cursor);
    cursor.gap().eat_word(&["Protocol"]).then_some(())?;
    let number = match ordinal {
        Some(number) => number,
        None => {
            cursor.gap().eat_word(&["No.", "No", "no."]);
            cursor.gap().number(2)?.parse().ok()?
        }
    };
    let mut after = cursor;
    if after.gap().eat_word(&["to", "on", "of", "annexed"]) {
        after.gap().eat_word(&["the"]);
        let is_convention = after.gap().eat_word(&["Convention", "ECHR", "European Convention"]);
        if !is_convention && after.rest().starts_with(char::is_uppercase) {
            return None;
        }
    }
    Some((Act::named(format!("ECHR Protocol {number}")), cursor))
}
