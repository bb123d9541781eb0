//! Reads "section 5(1)", "u/ss. 302 and 323" and "Articles 2 to 4": provisions, before their act is known.

use super::act::{Provision, Unit};
use super::item::{CONJUNCTIONS, Item, item, ordinal};
use super::markers::{DASHES, Marker, marker};
use crate::cite::cursor::Cursor;

/// A longer range stands for its two ends only.
const WIDEST_RANGE: u32 = 20;
const LONGEST_LIST: usize = 40;

const READ_WITH: [&str; 3] = ["with", "r/w.", "r/w"];

#[rustfmt::skip]
pub(super) const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
];

/// Provisions that share an act.
#[derive(Debug)]
pub(super) struct List {
    pub items: Vec<Item>,
    /// How many of the items are provisions even if no act follows. In "section 5, 12 men", the 12 is not.
    pub sure: usize,
    /// The first item with a marker of its own, as in "s. 5 and s. 6".
    pub marked_again: Option<usize>,
    pub has_sign: bool,
    /// Whether it is a list of provisions even if no act is named with it.
    pub stands_alone: bool,
}

/// Consumes the list that starts here.
pub(super) fn list(cursor: &mut Cursor<'_>) -> Option<List> {
    let mut next = *cursor;
    let Some(first) = marker(&mut next) else { return schedule_by_ordinal(cursor) };
    let Marker { unit, mut is_plural, is_sign: has_sign, stands_alone } = first;
    let mut items = vec![item(&mut next, first)?];
    let stands_alone = stands_alone || items[0].section.is_some() && unit == Unit::Order;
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
        if again.is_some_and(|again| again.unit != unit || !(shares_act || is_range) || has_comma) {
            break;
        }
        let Some(mut item) = item(&mut after, first) else { break };
        if again.is_none() && is_other_number(&item, after, has_sign) {
            break;
        }
        item.span.start = start;
        // In "Order 39 Rules 1 and 2", the 2 is a rule of the same order.
        let order = items.last().and_then(|last| last.provision.number.split_once(", r. "));
        if let (Some((order, _)), None) = (order, again) {
            item.provision.number = format!("{order}, r. {}", item.provision.number);
        }
        marked_again = marked_again.or(again.map(|_| items.len()).filter(|_| !is_range));
        is_plural |= again.is_some_and(|again| again.is_plural);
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
    Some(List { items, sure, marked_again, has_sign, stands_alone })
}

/// Consumes "Fifth Schedule" or "11th Schedule".
fn schedule_by_ordinal(cursor: &mut Cursor<'_>) -> Option<List> {
    let mut after = *cursor;
    let provision = Provision { unit: Unit::Schedule, number: ordinal(&mut after)?.to_string() };
    after.gap().eat_word(&["Schedule"]).then_some(())?;
    let items = vec![Item { span: cursor.at..after.at, provision, pin: None, section: None }];
    *cursor = after;
    Some(List { items, sure: 1, marked_again: None, has_sign: false, stands_alone: true })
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
