//! Conditions on the attributes of nodes, such as `year>=1953`.

use std::cmp::Ordering;

use super::attributes::NodeAttributes;
use crate::document::Date;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::read;
use crate::table::{Column, Value};
use crate::util::words::counted;

/// Whether a value passes, if that can be told.
type Predicate = Box<dyn Fn(Value<'_>) -> Option<bool>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Test {
    Contains,
    /// Which of less, equal and greater it allows.
    Compares([bool; 3]),
}

const EQUAL: Test = Test::Compares([false, true, false]);
const UNEQUAL: Test = Test::Compares([true, false, true]);

/// Longer signs come first.
const SIGNS: [(&str, Test); 9] = [
    ("<=", Test::Compares([true, true, false])),
    (">=", Test::Compares([false, true, true])),
    ("!=", UNEQUAL),
    ("<>", UNEQUAL),
    ("==", EQUAL),
    ("=", EQUAL),
    ("<", Test::Compares([true, false, false])),
    (">", Test::Compares([false, false, true])),
    ("~", Test::Contains),
];

#[derive(Debug)]
pub(super) struct Condition<'t> {
    /// The option that gave it.
    option: &'static str,
    written: &'t str,
    column: &'t str,
    test: Test,
    value: &'t str,
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    ['"', '\''].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark)).unwrap_or(text)
}

impl<'t> Condition<'t> {
    pub fn parse(option: &'static str, written: &'t str) -> Result<Self> {
        let parsed = written.find(['<', '>', '=', '!', '~']).filter(|&at| at > 0).and_then(|at| {
            let (value, test) =
                SIGNS.iter().find_map(|&(sign, test)| Some((written[at..].strip_prefix(sign)?, test)))?;
            let (column, value) = (unquoted(&written[..at]), unquoted(value));
            let is_whole =
                !value.starts_with(['<', '>', '=', '~']) && (!value.is_empty() || [EQUAL, UNEQUAL].contains(&test));
            is_whole.then_some(Self { option, written, column, test, value })
        });
        parsed.ok_or_else(|| {
            let form = "a column, one of = != < <= > >= ~ and a value, in quotation marks in a shell: 'year>=1953'";
            Error::option(option, format!("\"{written}\" is no condition; write {form}"))
        })
    }

    /// Whether it holds for each node. It does not where a node has no value, unless it asks for none.
    pub fn holds(&self, nodes: NodeAttributes<'_>, progress: &dyn Progress) -> Result<Vec<bool>> {
        let column = nodes.column(self.option, self.column, progress)?;
        let test = self.test_of(&column)?;
        let holds = |node| match column.get(node) {
            Value::Missing | Value::List([]) if self.value.is_empty() => Some(self.test == EQUAL),
            _ if self.value.is_empty() => Some(self.test == UNEQUAL),
            Value::Missing => None,
            Value::List(items) if self.test == UNEQUAL => {
                Some(items.iter().all(|it| test(Value::Text(it)) == Some(true)))
            }
            Value::List(items) => Some(items.iter().any(|item| test(Value::Text(item)) == Some(true))),
            value => test(value),
        };
        let answers = Vec::from_iter((0..nodes.network.nodes.len()).map(holds));
        let unknown = answers.iter().filter(|answer| answer.is_none()).count();
        if unknown > 0 {
            let (nodes, Self { option, column, .. }) = (counted(unknown, nodes.network.subject.noun()), self);
            progress.note(&format!("`{option}` leaves out {nodes} whose {column} is not known well enough to tell."));
        }
        Ok(answers.into_iter().map(|answer| answer == Some(true)).collect())
    }

    /// The test of one cell, which gives nothing for a date that is too coarse to tell.
    fn test_of(&self, column: &Column) -> Result<Predicate> {
        let wanted = self.value.to_lowercase();
        let (Test::Compares(allowed), false) = (self.test, wanted.is_empty()) else {
            return Ok(Box::new(move |cell| Some(cell.to_string().to_lowercase().contains(&wanted))));
        };
        let allows = move |order: Ordering| allowed[(order as i8 + 1) as usize];
        let fault = |kind: &str| {
            let Self { written, column, value, .. } = self;
            let advice = "to join conditions, give the option once for each";
            Error::option(
                self.option,
                format!("\"{written}\": {column} holds {kind}, and \"{value}\" is none; {advice}"),
            )
        };
        Ok(if self.column.eq_ignore_ascii_case("date") {
            let limit: Date =
                self.value.parse().ok().filter(|_| !wanted.contains(['<', '>', '='])).ok_or_else(|| fault("dates"))?;
            Box::new(move |cell| {
                let date: Date = cell.as_text().parse().ok()?;
                let (is_before, is_by) = (date.is_before(limit), date.is_by(limit));
                let possible =
                    [is_before != Some(false), is_before != Some(true) && is_by != Some(false), is_by != Some(true)];
                let may_be = |answer: bool| (0..3).any(|order| possible[order] && allowed[order] == answer);
                (may_be(true) != may_be(false)).then(|| may_be(true))
            })
        } else if column.is_numeric() {
            let limit = match &*wanted {
                "true" | "yes" => 1.0,
                "false" | "no" => 0.0,
                number => read::number(number).ok_or_else(|| fault("numbers"))?,
            };
            Box::new(move |cell| cell.as_number().partial_cmp(&limit).map(allows))
        } else {
            // A column of numbers may have a stray word in it.
            let number = read::number(&wanted).filter(|_| allowed[0] != allowed[2]);
            Box::new(move |cell| match number {
                Some(limit) => read::number(cell.as_text())?.partial_cmp(&limit).map(allows),
                None => Some(allows(cell.as_text().to_lowercase().cmp(&wanted))),
            })
        })
    }
}

/// Whether all the conditions of `option` hold for each node.
pub(super) fn all_hold(
    option: &'static str,
    conditions: &[String],
    nodes: NodeAttributes<'_>,
    progress: &dyn Progress,
) -> Result<Vec<bool>> {
    let mut all = vec![true; nodes.network.nodes.len()];
    for written in conditions {
        all.iter_mut()
            .zip(Condition::parse(option, written)?.holds(nodes, progress)?)
            .for_each(|(all, one)| *all &= one);
    }
    if !conditions.is_empty() && !all.contains(&true) {
        let (noun, conditions) = (nodes.network.subject.noun(), conditions.join("\" and \""));
        return Err(Error::NoResult(format!("`{option}` leaves no {noun}: none has \"{conditions}\"")));
    }
    Ok(all)
}
