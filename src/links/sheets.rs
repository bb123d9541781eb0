//! Several people's answers on the same pairs, and what most of them say.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Result;
use crate::read::{Answer, Source, read_answers};

/// How the sheets stand on a pair. Those that need a second look come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// No majority says whether it is a link, or which label it has.
    Disputed,
    /// The answers differ, and a majority settles it.
    Majority,
    /// Only one sheet answers.
    Single,
    /// All the answers are the same.
    Agreed,
}

impl Status {
    /// Its name in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Disputed => "disputed",
            Self::Majority => "majority",
            Self::Single => "single",
            Self::Agreed => "agreed",
        }
    }

    /// What more than half of the answers say, blanks apart: first whether it is a link, and then each label.
    pub fn merge(answers: &[Answer]) -> (Answer, Self) {
        let given: Vec<&Answer> = answers.iter().filter(|answer| **answer != Answer::Blank).collect();
        let links: Vec<&BTreeSet<String>> = given.iter().filter_map(|answer| answer.labels()).collect();
        match given[..] {
            [only] => return (only.clone(), Self::Single),
            [first, ..] if given.iter().all(|answer| *answer == first) => return (first.clone(), Self::Agreed),
            _ if 2 * links.len() == given.len() => return (Answer::Blank, Self::Disputed),
            _ if 2 * links.len() < given.len() => return (Answer::No, Self::Majority),
            _ => {}
        }
        let votes = |label: &String| 2 * links.iter().filter(|labels| labels.contains(label)).count();
        let named = || links.iter().copied().flatten();
        let labels: BTreeSet<String> = named().filter(|label| votes(label) > links.len()).cloned().collect();
        let is_open = named().any(|label| labels.is_empty() || votes(label) == links.len());
        (Answer::Yes(labels), if is_open { Self::Disputed } else { Self::Majority })
    }
}

/// The pairs that any of some sheets answers.
#[derive(Debug)]
pub struct Sheets {
    /// In the order of the act: each pair's ids, and each sheet's answer.
    pub pairs: Vec<([String; 2], Vec<Answer>)>,
}

impl Sheets {
    /// Reads the sheets. Their rows may be in any order.
    ///
    /// # Errors
    /// If one cannot be read, has no answer at all, or says both yes and no of one pair.
    pub fn read(sources: &[Source]) -> Result<Self> {
        let mut pairs: BTreeMap<[String; 2], Vec<Answer>> = BTreeMap::new();
        for (sheet, source) in sources.iter().enumerate() {
            let mut rows = read_answers(source)?;
            rows.retain(|row| row.1 != Answer::Blank);
            if rows.is_empty() {
                return Err(source.error("no pair in it is labelled yet").into());
            }
            for (row, answer) in rows {
                let ids = [row.source.clone(), row.target.clone()];
                let merged = &mut pairs.entry(ids).or_insert_with(|| vec![Answer::Blank; sources.len()])[sheet];
                if *merged != Answer::Blank && (*merged == Answer::No) != (answer == Answer::No) {
                    let cause = format!("{} and {} are listed twice, with yes and with no", row.source, row.target);
                    return Err(source.error_at(row.line, cause).into());
                }
                merged.add(&answer);
            }
        }
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        pairs.sort_by_cached_key(|pair| pair.0.each_ref().map(|id| by_numbers(id)));
        Ok(Self { pairs })
    }

    /// The answers of two sheets on each pair that both answer.
    pub fn common(&self, a: usize, b: usize) -> Vec<(&Answer, &Answer)> {
        let both = self.pairs.iter().map(|(_, answers)| (&answers[a], &answers[b]));
        both.filter(|(a, b)| **a != Answer::Blank && **b != Answer::Blank).collect()
    }

    /// The labels that any sheet uses, in order.
    pub fn labels(&self) -> BTreeSet<&String> {
        self.pairs.iter().flat_map(|pair| &pair.1).filter_map(Answer::labels).flatten().collect()
    }
}

/// A key that puts R9 before R10.
fn by_numbers(id: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = id.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_majority_settles_a_pair_and_a_tie_leaves_it_open() {
        let answer = |cell: &str| match cell {
            "" => Answer::Blank,
            "no" => Answer::No,
            labels => Answer::Yes(labels.split('+').map(Into::into).collect()),
        };
        for (cells, expected) in [
            ("aim,aim,", "aim agreed"),
            (",no,", "no single"),
            ("aim,no,", " disputed"),
            ("aim,no,no", "no majority"),
            ("aim,no,aim", "aim majority"),
            ("aim,limit,aim", "aim majority"),
            ("aim,limit", "yes disputed"),
            ("aim+limit,aim", "aim disputed"),
        ] {
            let (merged, status) = Status::merge(&cells.split(',').map(answer).collect::<Vec<_>>());
            assert_eq!(format!("{} {}", merged.cell(), status.as_str()), expected, "{cells}");
        }
    }
}
