//! A card sort: the groups into which each of several people has put the parts of an act.

use std::collections::BTreeMap;

use super::delimited::Row;
use super::{Source, cells};
use crate::error::ReadError;

const PERSON: &[&str] = &["person", "participant", "participantid", "sorter", "respondent", "annotator", "user"];
const GROUP: &[&str] = &["group", "groupname", "category", "categorylabel", "pile"];
const CARD: &[&str] = &["card", "cards", "cardlabel", "part", "parts", "item"];

/// The pairs of a group grow with the square of its cards.
const MAX_CARDS: usize = 1000;

/// One person's group.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CardGroup {
    pub person: String,
    pub name: String,
    /// Each with its line.
    pub cards: Vec<(usize, String)>,
}

/// The groups in order of person, if the header is that of a card sort. A row may have several cards.
pub(super) fn card_groups(source: &Source, rows: &[Row]) -> Result<Option<Vec<CardGroup>>, ReadError> {
    let (person, group, card) = match [PERSON, GROUP, CARD].map(|names| rows[0].column_headed(names)) {
        [Some(person), Some(group), Some(card)] => (person, group, card),
        [None, Some(_), Some(_)] => return Err(source.error("a card sort needs a column headed person")),
        _ => return Ok(None),
    };
    let mut groups: BTreeMap<[String; 2], Vec<(usize, String)>> = BTreeMap::new();
    let mut above = ["", ""];
    for row in rows.iter().filter(|row| row.cells != rows[0].cells) {
        // A spreadsheet saves merged cells with only the first one filled.
        above = match [row.cell(person), row.cell(group)] {
            ["", ""] => above,
            ["", name] => [above[0], name],
            own => own,
        };
        match above {
            ["", _] => return Err(source.error_at(row.line, "the row does not say whose group this is")),
            // The card was left unsorted.
            [_, "" | "NA"] => continue,
            _ => {}
        }
        let cards = groups.entry(above.map(|cell| cells::id(cell).to_lowercase())).or_default();
        let further = row.cells.iter().skip(rows[0].cells.len()).map(String::as_str);
        let written = [row.cell(card)].into_iter().chain(further).flat_map(|cell| cell.split([';', ',']));
        let written = written.map(str::trim).filter(|id| !id.is_empty());
        cards.extend(written.map(|id| (row.line, cells::id(id).into_owned())));
        if cards.len() > MAX_CARDS {
            return Err(source.error_at(row.line, format!("a group may have at most {MAX_CARDS} cards")));
        }
    }
    if groups.values().all(|cards| cards.len() < 2) {
        return Err(source.error("no group in it has two cards"));
    }
    Ok(Some(groups.into_iter().map(|([person, name], cards)| CardGroup { person, name, cards }).collect()))
}
