//! The kinds of evidence that the hybrid fuses.

use crate::table::{Column, Table};
use crate::util::options::name_of;

/// One kind of evidence that two cases are alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Signal {
    /// The case matches a few passages of the query
    Passages,
    /// The two have the same words and phrases
    Phrases,
    /// The two are in the same field of law; for pairs only
    Subject,
    /// Other courts cite the case in the query's words
    CitingText,
    /// The best matches by text cite the case
    Spreading,
    /// The two are close in the citation network
    Citations,
    /// The query names or cites the case
    Named,
    /// The two cite the same provisions
    Statutes,
}

impl Signal {
    /// Its name in tables.
    pub fn column(self) -> String {
        name_of(&self).replace('-', "_")
    }
}

/// What each signal adds to a score.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Shares(pub Vec<(Signal, f64)>);

impl Shares {
    /// The score.
    pub fn total(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, share| sum + share.1).min(1.0)
    }

    /// A column for each signal. Every row has the same signals.
    pub fn columns(rows: &[Self]) -> Table {
        let signals = rows.first().into_iter().flat_map(|first| &first.0).enumerate();
        signals.fold(Table::default(), |table, (place, (signal, _))| {
            table.with(&signal.column(), Column::Float(rows.iter().map(|row| row.0[place].1).collect()))
        })
    }
}
