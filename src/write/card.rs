//! One case's card: as prose for people, or as a table.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::table::{Column, Table};

/// How another case stands to the card's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// It overruled the card's case.
    OverruledBy,
    /// It says that some decision overruled the card's case.
    ReportedOverruledIn,
    /// It reversed the card's case.
    ReversedBy,
    /// It says that some decision reversed the card's case.
    ReportedReversedIn,
    /// The card's case follows or applies it, and it was overruled.
    LeansOnOverruled,
    /// The card's case cites it without more, and it was overruled.
    CitesOverruled,
    /// It makes a point for which several cases cite the card's.
    CitedFor,
    /// It has a passage of the card's case that several cases quote.
    Quoted,
    /// It decided an appeal from the card's case, or a further appeal.
    AppealedTo,
    /// The card's case decided an appeal from it, or a further appeal.
    AppealFrom,
    /// It cites the card's case.
    CitedBy,
    /// The card's case cites it.
    Cites,
    /// An edge of another layer leads from it to the card's part.
    LinkedFrom,
    /// An edge of another layer leads to it.
    LinksTo,
    /// It uses the same words as the card's part.
    SharesTerms,
}

impl Relation {
    /// Its name in tables, and its heading on a card.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::OverruledBy => ("overruled_by", "WARNING: overruled, in whole or in part, by"),
            Self::ReportedOverruledIn => ("reported_overruled_in", "WARNING: said to have been overruled, in"),
            Self::ReversedBy => ("reversed_by", "WARNING: reversed, in whole or in part, by"),
            Self::ReportedReversedIn => ("reported_reversed_in", "WARNING: said to have been reversed, in"),
            Self::AppealedTo => ("appealed_to", "History: on appeal"),
            Self::AppealFrom => ("appeal_from", "History: below"),
            Self::LeansOnOverruled => {
                ("leans_on_overruled", "WARNING: leans on what was overruled, in whole or in part")
            }
            Self::CitesOverruled => ("cites_overruled", "WARNING: cites, and may lean on, what was overruled"),
            Self::CitedFor => ("cited_for", "Most cited for"),
            Self::Quoted => ("quoted", "Most quoted"),
            Self::CitedBy => ("cited_by", "Cited by"),
            Self::Cites => ("cites", "Cites"),
            Self::LinkedFrom => ("linked_from", "Linked from"),
            Self::LinksTo => ("links_to", "Links to"),
            Self::SharesTerms => ("shares_terms", "Shares terms with"),
        }
    }
}

/// Another case on a card. The last four fields are empty where the source is an edge list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CardEntry {
    /// How it stands to the card's case.
    pub relation: Relation,
    /// Its id.
    pub id: String,
    /// Its name and year.
    pub label: String,
    /// The layer of the edge, or how many cases or mentions the entry stands for.
    pub treatment: String,
    /// Whose opinion the sentence is in.
    pub opinion: &'static str,
    /// The id of the document that has the sentence.
    pub document: String,
    /// The sentence behind the edge.
    pub sentence: String,
    /// Its page or paragraph.
    pub place: String,
}

impl CardEntry {
    /// One without a sentence.
    pub(crate) fn new(relation: Relation, id: &str, label: String, treatment: &str) -> Self {
        let (opinion, document, sentence, place) = Default::default();
        Self { relation, id: id.into(), label, treatment: treatment.into(), opinion, document, sentence, place }
    }
}

/// What the sources say of one case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Card {
    /// Its id.
    pub id: String,
    /// Its name and year.
    pub title: String,
    /// Its citations, court, rank and so on, each under a name.
    pub facts: Vec<(&'static str, String)>,
    /// The cases that it is linked to, grouped by relation.
    pub entries: Vec<CardEntry>,
    /// How far the card can be trusted.
    pub caveat: String,
}

impl Card {
    /// A row for the case, one for each fact with its value under `text`, and one for each entry with its sentence there.
    pub fn to_table(&self) -> Table {
        let of_case = |name: &'static str, text| [name, &self.id, &self.title, "", "", "", text, ""];
        let facts = self.facts.iter().map(|(name, value)| of_case(name, value.as_str()));
        let entries = self.entries.iter().map(
            |CardEntry { relation, id, label, treatment, opinion, document, sentence, place }| {
                [relation.names().0, id, label, treatment, opinion, document, sentence, place]
            },
        );
        let rows: Vec<[&str; 8]> = [of_case("case", &self.caveat)].into_iter().chain(facts).chain(entries).collect();
        let names =
            ["relation", "id", "label", "treatment", "opinion", "document", "text", "place"].into_iter().enumerate();
        names.fold(Table::default(), |table, (column, name)| {
            table.with(name, Column::text(rows.iter().map(|row| row[column])))
        })
    }

    /// Writes the card for a screen `width` cells wide, with at most `most` entries under each heading.
    pub fn write(&self, most: usize, width: usize, out: &mut dyn Write) -> io::Result<()> {
        self.write_with(most, width, "", out)
    }

    /// `advice` follows each count of hidden entries.
    pub(crate) fn write_with(&self, most: usize, width: usize, advice: &str, out: &mut dyn Write) -> io::Result<()> {
        const WIDEST_PROSE: usize = 110;
        let mut lines = vec![self.title.clone(), format!("  {:<10} {}", "id", self.id)];
        for (name, value) in &self.facts {
            let names = [*name].into_iter().chain(std::iter::repeat(""));
            let value = wrapped(value, width.min(WIDEST_PROSE).saturating_sub(13));
            lines.extend(names.zip(value).map(|(name, line)| format!("  {name:<10} {line}")));
        }
        for group in self.entries.chunk_by(|a, b| a.relation == b.relation) {
            lines.push(format!("\n{}", group[0].relation.names().1));
            for CardEntry { treatment, label, opinion, sentence, place, .. } in group.iter().take(most) {
                let voice = if ["", "majority"].contains(opinion) { String::new() } else { format!(" [{opinion}]") };
                let comma = if place.is_empty() { "" } else { ", " };
                lines.push(format!("  {treatment}: {label}{voice}{comma}{place}"));
                lines.extend(
                    wrapped(sentence, width.min(WIDEST_PROSE).saturating_sub(7))
                        .iter()
                        .map(|line| format!("      {line}")),
                );
            }
            lines.extend((group.len() > most).then(|| format!("  and {} more{advice}", group.len() - most)));
        }
        writeln!(out, "{}\n\n{}", printable(&lines.join("\n")), self.caveat)
    }
}

/// Lines of whole words, narrower than `width` cells unless one word is not.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
