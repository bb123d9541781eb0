//! What people say of pairs of parts: a list of links, or a sheet that they have labelled.

use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

use super::Source;
use super::card_sort::{CardGroup, card_groups};
use super::delimited::heading;
use super::links::{LinkRow, read_links};
use super::sheet::read_rows;
use crate::error::ReadError;
use crate::text::one_line;

/// What people type, and what a spreadsheet makes of a ticked box in its language.
const YES: &str = "yes y x 1 1.0 true link ✓ ✔ ja oui sì si sí wahr vrai vero verdadero";
const NO: &str = "no n 0 0.0 false none - – ✗ nein non falsch faux falso";

/// Whether a pair is linked.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    /// Nobody has said yet, or only with a question mark.
    #[default]
    Blank,
    /// It is not.
    No,
    /// It is, with these labels in lower case, of which there may be none.
    Yes(BTreeSet<String>),
}

impl Answer {
    /// The labels of a link, or nothing if this is no link.
    pub fn labels(&self) -> Option<&BTreeSet<String>> {
        if let Self::Yes(labels) = self { Some(labels) } else { None }
    }

    /// Takes in a second row on the same pair. Labels add up, a yes outweighs a no, and a no a blank.
    pub fn add(&mut self, other: &Self) {
        match (self, other) {
            (Self::Yes(labels), Self::Yes(more)) => labels.extend(more.iter().cloned()),
            (current, other) if *current < *other => *current = other.clone(),
            _ => {}
        }
    }

    /// The cell that reads back as this answer.
    pub fn cell(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::No => "no".into(),
            Self::Yes(labels) if labels.is_empty() => "yes".into(),
            Self::Yes(labels) => labels.iter().map(String::as_str).collect::<Vec<_>>().join("; "),
        }
    }

    fn read(cell: &str) -> Result<Self, String> {
        let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
        let plain = cell.nfkc().collect::<String>().to_lowercase();
        let words = plain.split([';', ',', '|', '\n']).map(|word| one_line(word.trim().trim_end_matches(['.', '!'])));
        let words: BTreeSet<String> = words.filter(|word| !word.is_empty()).collect();
        match words.iter().filter(|word| is_in(NO, word)).count() {
            _ if words.is_empty() || plain.contains('?') => Ok(Self::Blank),
            0 => Ok(Self::Yes(words.into_iter().filter(|word| !is_in(YES, word)).collect())),
            all if all == words.len() => Ok(Self::No),
            _ => Err(format!("the label \"{cell}\" says both no and something else")),
        }
    }
}

/// Each row of a table of links, with its answer. In a sheet, which has a column headed `label`, a row with no label
/// is still to be answered. In any other table it is a link.
///
/// # Errors
/// Those of [`read_links`], and a label that says both yes and no.
pub fn read_answers(source: &Source) -> Result<Vec<(LinkRow, Answer)>, ReadError> {
    let is_sheet = read_rows(source)?[0].cells.iter().any(|cell| heading(cell) == "label");
    let answered = |row: LinkRow| {
        let cell = row.label.as_deref().unwrap_or(if is_sheet { "" } else { "yes" });
        let answer = Answer::read(cell).map_err(|cause| source.error_at(row.line, cause))?;
        Ok((row, answer))
    };
    read_links(source)?.into_iter().map(answered).collect()
}

/// A table of links between parts, or a card sort.
#[derive(Debug, Clone)]
pub(crate) struct PartLinks {
    pub source: Source,
    pub rows: Vec<LinkRow>,
    pub groups: Vec<CardGroup>,
}

impl PartLinks {
    /// Reads the table. Of a sheet that people have labelled, only the pairs that they call links count.
    pub fn read(source: &Source) -> Result<Self, ReadError> {
        let mut rows = Vec::new();
        if let Some(groups) = card_groups(source, &read_rows(source)?)? {
            return Ok(Self { source: source.clone(), rows, groups });
        }
        for (row, answer) in read_answers(source)? {
            match answer {
                Answer::Yes(labels) if labels.is_empty() => rows.push(LinkRow { label: None, ..row }),
                Answer::Yes(labels) => {
                    rows.extend(labels.into_iter().map(|label| LinkRow { label: Some(label), ..row.clone() }));
                }
                Answer::No | Answer::Blank => {}
            }
        }
        if rows.is_empty() {
            return Err(source.error("no row is labelled as a link"));
        }
        Ok(Self { source: source.clone(), rows, groups: Vec::new() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_read_as_people_type_them() {
        let read = |cell| Answer::read(cell).unwrap().cell();
        assert_eq!(["Yes", "x", "1", "TRUE", "WAHR"].map(read), ["yes"; 5]);
        assert_eq!(["No.", "0", "FALSE", "-"].map(read), ["no"; 4]);
        assert_eq!(
            ["", "no?", "Via  other law, impact", "yes; Aim"].map(read),
            ["", "", "impact; via other law", "aim"]
        );
        assert!(Answer::read("no; impact").is_err());
    }
}
