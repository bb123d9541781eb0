//! US series that have a number and no volume: "Fed. Cas. No. 16,103", "T.C. Memo. 2019-233", "Trade Cas. ¶ 98,211".

use super::page::grouped_number;
use super::{Reference, THRESHOLD};
use crate::cite::citation::{Citation, CiteRank};
use crate::cite::court::Levels;
use crate::cite::cursor::Cursor;
use crate::cite::names::WordsBefore;
use crate::cite::reporters::{Class, american, letters};
use crate::document::Jurisdiction;

/// The reference whose number is at the cursor. Its series is read backwards from there.
pub(super) fn read(mut cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
    let (text, at) = (cursor.text, cursor.at);
    let before = text[floor..at].trim_ascii_end();
    let label = ["¶", "No."].into_iter().find(|label| before.ends_with(label));
    let is_yearly = matches!(cursor.bytes(), [b'1' | b'2', _, _, b'0'..=b'9', b'-', b'0'..=b'9', ..]);
    let name = before[..before.len() - label.map_or(0, str::len)].trim_ascii_end().trim_end_matches(',');
    if label.is_none() && !is_yearly && !before.ends_with("Cas.") || !name.ends_with(['.', ')', 'o', 'n', 'e', 's']) {
        return None;
    }
    let end = floor + name.len();
    let spelt = |start: usize| Some((start, american(&letters(&text[start..end]), &text[start..end])?.0));
    let (start, series) = WordsBefore::new(text, floor, end).take(6).filter_map(|word| spelt(word.start)).last()?;
    let mut year = None;
    let number = match label {
        Some("No.") | None if series.name == "F. Cas." => format!("No. {}", federal_case(&mut cursor)?),
        Some("¶") if series.class == Class::Court && series.name.len() > 8 => {
            format!("¶ {}", grouped_number(&mut cursor)?)
        }
        None if series.class == Class::Neutral && series.name.starts_with("T.C.") => {
            year = text[at..at + 4].parse().ok();
            cursor.eat_while(|byte| byte.is_ascii_digit() || byte == b'-').to_owned()
        }
        _ => return None,
    };
    let citation = Citation::new("", series.name, Some(&number), ' ', CiteRank::Unofficial).of_courts(Levels::FEDERAL);
    let class = if series.class == Class::Federal { Class::Federal } else { Class::Court };
    Some(Reference {
        span: start..cursor.at,
        citation,
        is_short: false,
        class,
        jurisdiction: Jurisdiction::Us,
        year,
        shape: THRESHOLD,
    })
}

/// Printers also put a space after the comma of "4,352".
fn federal_case(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut number = grouped_number(cursor)?;
    let mut after = *cursor;
    let thousands = (number.len() <= 2 && after.eat(", ")).then(|| after.number(3)).flatten();
    if let Some(thousands) = thousands.filter(|digits| digits.len() == 3)
        && !{ after }.gap().rest().starts_with(char::is_uppercase)
    {
        number.push_str(thousands);
        *cursor = after;
    }
    Some(number)
}
