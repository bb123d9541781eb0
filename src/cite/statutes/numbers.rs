//! Reads "section 5(1)", "u/ss. 302 and 323" and "Articles 2 to 4": provisions, before their act is known.

use super::act::{Provision, Unit};
use crate::cite::cursor::Cursor;
use crate::document::Span;
use crate::text::one_line;

/// A longer range stands for its two ends only.
const WIDEST_RANGE: u32 = 20;
const LONGEST_LIST: usize = 40;
const DEEPEST_PIN: usize = 8;

/// The words that announce provisions, and whether each is plural. Letter case does not matter.
#[rustfmt::skip]
const MARKERS: &[(&str, Unit, bool)] = &[
    ("sections", Unit::Section, true), ("section", Unit::Section, false), ("secs", Unit::Section, true),
    ("sec", Unit::Section, false), ("ss", Unit::Section, true), ("s", Unit::Section, false),
    ("§§", Unit::Section, true), ("§", Unit::Section, false),
    ("articles", Unit::Article, true), ("article", Unit::Article, false), ("arts", Unit::Article, true),
    ("art", Unit::Article, false),
    ("amendments", Unit::Amendment, true), ("amendment", Unit::Amendment, false), ("amends", Unit::Amendment, true),
    ("amend", Unit::Amendment, false), ("amdts", Unit::Amendment, true), ("amdt", Unit::Amendment, false),
];

const CONJUNCTIONS: [&str; 5] = ["and/or", "and", "AND", "or", "&"];
const READ_WITH: [&str; 3] = ["with", "r/w.", "r/w"];
const DASHES: [&str; 3] = ["-", "–", "‑"];

#[rustfmt::skip]
pub(super) const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
];

/// One provision of a list.
#[derive(Debug, Clone)]
pub(super) struct Item {
    pub span: Span,
    pub provision: Provision,
    /// Its subdivisions, as written.
    pub pin: Option<String>,
    /// The section of an article: the 8 of "Art. I, § 8".
    pub section: Option<String>,
}

/// Provisions that share an act.
#[derive(Debug)]
pub(super) struct List {
    pub items: Vec<Item>,
    /// So many are provisions even if no act follows. In "section 5, 12 men", the 12 is none.
    pub sure: usize,
    /// The first item with a marker of its own, as in "s. 5 and s. 6".
    pub marked_again: Option<usize>,
    pub has_sign: bool,
}

/// Consumes a marker, and gives its unit and whether it is plural.
fn marker(cursor: &mut Cursor<'_>) -> Option<(Unit, bool)> {
    let mut after = *cursor;
    after.eat_any(&["u/", "U/"]);
    let is_here =
        |word: &str| after.bytes().get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word.as_bytes()));
    let &(word, unit, is_plural) = MARKERS.iter().find(|marker| is_here(marker.0))?;
    after.at += word.len();
    if after.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    // A dot after a whole word ends a sentence, and the number after it is a paragraph's.
    if word.len() <= "amends".len() {
        after.eat(".");
    }
    *cursor = *after.gap();
    Some((unit, is_plural))
}

/// Consumes the list that starts here.
pub(super) fn list(cursor: &mut Cursor<'_>) -> Option<List> {
    let (mut next, has_sign) = (*cursor, cursor.rest().starts_with('§'));
    let (unit, mut is_plural) = marker(&mut next)?;
    let mut items = vec![item(&mut next, unit, has_sign)?];
    items[0].span.start = cursor.at;
    let (mut sure, mut marked_again) = (1, None);
    while items.len() < LONGEST_LIST {
        let mut after = next;
        let is_slash = after.eat("/");
        let is_range = !is_slash && (after.eat_any(&DASHES) || after.gap().eat_word(&["to", "through"]));
        let has_comma = !is_range && after.comma();
        after.eat_word(&["read"]);
        let shares_act = after.gap().eat_word(&READ_WITH) || after.rest().starts_with("and ");
        if !(after.eat_word(&CONJUNCTIONS) || is_slash || is_range || has_comma || shares_act) {
            break;
        }
        let start = after.gap().at;
        let again = marker(&mut after);
        if again.is_some_and(|again| again.0 != unit || !(shares_act || is_range) || has_comma) {
            break;
        }
        let Some(mut item) = item(&mut after, unit, has_sign) else { break };
        if again.is_none() && is_other_number(&item, after, has_sign) {
            break;
        }
        item.span.start = start;
        marked_again = marked_again.or(again.map(|_| items.len()).filter(|_| !is_range));
        is_plural |= again.is_some_and(|again| again.1);
        let is_sure = sure == items.len() && (is_plural || is_slash || again.is_some());
        items.push(item);
        if is_range {
            fill_range(&mut items);
        }
        sure = if is_sure { items.len() } else { sure };
        next = after;
    }
    // One number such as "3-1" shows that this code's numbers have hyphens.
    let is_range_or_plain = |item: &Item| !item.provision.number.contains('-') || range_ends(item).is_some();
    if has_sign && is_plural && items.iter().all(is_range_or_plain) {
        items = items.into_iter().flat_map(split_range).collect();
        (sure, marked_again) = (items.len(), None);
    }
    *cursor = next;
    Some(List { items, sure, marked_again, has_sign })
}

/// Whether what looks like one more provision is a year, a day, or the volume or title of another citation.
fn is_other_number(item: &Item, mut after: Cursor<'_>, has_sign: bool) -> bool {
    let number = &item.provision.number;
    let is_year = !has_sign && number.parse().is_ok_and(|year: u32| (1800..2100).contains(&year));
    is_year || number == "I" || after.gap().eat_word(&MONTHS) || after.eat_word(&["Stat", "Am", "L. ", "U. ", "U.S"])
}

/// Adds what lies between the last two items. All of them take the range's span.
fn fill_range(items: &mut Vec<Item>) {
    let [.., first, last] = &mut items[..] else { return };
    let (Ok(from), Ok(mut to)) = (first.provision.number.parse::<u32>(), last.provision.number.parse::<u32>()) else {
        return;
    };
    if to < from {
        // "101-05" leaves out the digits that the two ends share.
        let scale = 10_u32.saturating_pow(last.provision.number.len() as u32);
        to = to.saturating_add(from / scale * scale);
        last.provision.number = to.to_string();
    }
    let span = first.span.start..last.span.end;
    (first.span, last.span) = (span.clone(), span.clone());
    let unit = first.provision.unit;
    if to > from && to - from <= WIDEST_RANGE {
        let between = (from + 1..to).map(|number| Item {
            span: span.clone(),
            provision: Provision { unit, number: number.to_string() },
            pin: None,
            section: None,
        });
        items.splice(items.len() - 1..items.len() - 1, between);
    }
}

/// After "§§", "101-105" is a range, but "15-618, 15-612" and "2000e-2" are numbers of sections.
fn range_ends(item: &Item) -> Option<(&str, &str)> {
    let is_range = |(from, to): &(&str, &str)| match (from.parse::<u32>(), to.parse::<u32>()) {
        (Ok(low), Ok(high)) if from.len() == to.len() => low < high,
        (Ok(low), Ok(high)) => from.len() > 2 && to.len() == 2 && low % 100 < high || low < high && high - low < 10,
        _ => false,
    };
    item.provision.number.split_once('-').filter(is_range)
}

fn split_range(item: Item) -> Vec<Item> {
    let Some((from, to)) = range_ends(&item) else { return vec![item] };
    let end = |number: &str| Item { provision: Provision { number: number.into(), ..item.provision }, ..item.clone() };
    let mut items = vec![end(from), end(to)];
    fill_range(&mut items);
    items
}

fn item(cursor: &mut Cursor<'_>, unit: Unit, has_sign: bool) -> Option<Item> {
    let start = cursor.at;
    let number = arabic(cursor, has_sign).or_else(|| roman(cursor).filter(|_| unit != Unit::Section))?;
    let pin_start = cursor.at;
    subdivisions(cursor);
    let section = if unit == Unit::Section { None } else { inner_section(cursor) };
    let pin = one_line(cursor.text[pin_start..cursor.at].trim_start_matches(',').trim());
    let pin = (!pin.is_empty()).then_some(pin);
    Some(Item { span: start..cursor.at, provision: Provision { unit, number }, pin, section })
}

/// Consumes "5", "498-A" or, after a sign, "2000e-2" and "404.1520".
fn arabic(cursor: &mut Cursor<'_>, has_sign: bool) -> Option<String> {
    const LONGEST: usize = 24;
    let mut after = *cursor;
    let mut number = after.number(6)?.to_owned();
    let mut lettered = after;
    let has_dash = lettered.eat_any(&DASHES);
    let has_space = !has_dash && lettered.eat(" ");
    let letters = lettered.eat_while(|byte| byte.is_ascii_alphabetic());
    let is_capital = letters.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_suffix = match letters {
        "" | "th" | "st" | "nd" | "rd" | "of" | "and" | "IPC" => false,
        _ if has_space => {
            is_capital && letters.len() == 1 && [" of ", "(", " ("].iter().any(|next| lettered.rest().starts_with(next))
        }
        _ if has_dash => is_capital && letters.len() <= 2,
        _ => letters.len() <= 3,
    };
    if is_suffix {
        number.push_str(&if has_sign { letters.to_owned() } else { letters.to_uppercase() });
        after = lettered;
    } else if matches!(letters, "th" | "st" | "nd" | "rd") && !has_space {
        return None;
    }
    while has_sign && number.len() < LONGEST && matches!(after.bytes(), [b'.' | b'-' | b':', b'0'..=b'9', ..]) {
        let start = after.at;
        after.at += 1;
        after.eat_while(|byte| byte.is_ascii_alphanumeric());
        number.push_str(&after.text[start..after.at]);
    }
    *cursor = after;
    Some(number)
}

fn roman(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut after = *cursor;
    let numeral = after.eat_while(|byte| matches!(byte, b'I' | b'V' | b'X'));
    (!numeral.is_empty() && numeral.len() < 8 && after.at_word_end()).then(|| {
        *cursor = after;
        numeral.to_owned()
    })
}

/// Consumes "(1)(a) and (b)".
fn subdivisions(cursor: &mut Cursor<'_>) {
    for depth in 0..DEEPEST_PIN {
        let mut after = *cursor;
        if depth > 0 {
            after.comma();
            let _ = after.eat_word(&CONJUNCTIONS) || after.eat_word(&["to"]) || after.eat_any(&DASHES);
        }
        let is_label = |label: &str| label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        match after.gap().parenthetical(4) {
            Some(label) if is_label(label) && !label.parse().is_ok_and(|year: u32| year > 999) => *cursor = after,
            _ => return,
        }
    }
}

/// Consumes the ", § 8, cl. 3" or "§§ 1 and 3 (c)" after an article, and gives its first number.
pub(super) fn inner_section(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut after = *cursor;
    let has_comma = after.comma();
    let has_sign = after.rest().starts_with('§');
    let (_, is_plural) = marker(&mut after).filter(|marker| marker.0 == Unit::Section && (has_sign || has_comma))?;
    let number = after.number(2)?;
    subdivisions(&mut after);
    *cursor = after;
    for _ in 0..DEEPEST_PIN {
        let is_joined = after.comma() | after.eat_word(&CONJUNCTIONS);
        let is_clause = after.gap().eat_word(&["cl.", "clause", "Clause", "Cl."]);
        if !(is_clause || is_plural && is_joined) || after.gap().number(2).is_none() {
            break;
        }
        subdivisions(&mut after);
        *cursor = after;
    }
    Some(number.to_owned())
}
