//! Dates in fields. One that cannot be read costs no more than itself, and a warning.

use jiff::Timestamp;
use jiff::tz::Offset;

use crate::document::Date;

const MILLISECONDS_A_DAY: i64 = 86_400_000;

/// The dates of one file that could not be read.
#[derive(Debug, Default, Clone)]
pub(super) struct BadDates {
    count: usize,
    /// What is wrong with the first.
    first: Option<String>,
}

impl BadDates {
    /// As much of the date in `cell` as is certain.
    pub fn read(&mut self, cell: &str) -> Option<Date> {
        cell.parse().ok().or_else(|| from_pandas(cell)).or_else(|| {
            let kept = without_day(cell);
            self.count += 1;
            self.first.get_or_insert_with(|| match kept {
                Some(kept) => format!("\"{cell}\" is not a date, so only {kept} is kept"),
                None if has_short_year(cell) => {
                    format!("the year in \"{cell}\" has two digits, so the date is left out")
                }
                None => format!("\"{cell}\" is not a date such as 1954-05-17, and is left out"),
            });
            kept
        })
    }

    pub fn add(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }

    pub fn warning(&self) -> Option<String> {
        let first = self.first.as_ref()?;
        Some(if self.count > 1 {
            format!("{first}; {} dates in all cannot be read", self.count)
        } else {
            first.clone()
        })
    }
}

/// The day that is so many milliseconds after the start of 1970, as `1954-05-17`.
pub(super) fn day_of(milliseconds: i64) -> Option<String> {
    Some(Offset::UTC.to_datetime(Timestamp::from_millisecond(milliseconds).ok()?).date().to_string())
}

/// The day that is so many days after the start of 1970.
pub(super) fn day_numbered(days: i64) -> Option<String> {
    day_of(days.checked_mul(MILLISECONDS_A_DAY)?)
}

/// In JSON, pandas counts milliseconds. A small number could be seconds, unless it falls on a midnight.
fn from_pandas(cell: &str) -> Option<Date> {
    let is_certain =
        |count: &i64| count.unsigned_abs() >= 100_000_000_000 || (*count != 0 && count % MILLISECONDS_A_DAY == 0);
    day_of(cell.strip_suffix(".0").unwrap_or(cell).parse().ok().filter(is_certain)?)?.parse().ok()
}

/// The month of "1886-02-29", or else the only year in `cell`.
fn without_day(cell: &str) -> Option<Date> {
    let month = cell.get(..8).and_then(|start| start.strip_suffix('-')).filter(|month| month.find('-') == Some(4));
    month.and_then(|month| month.parse().ok()).or_else(|| {
        let mut years = cell.split(|c: char| !c.is_ascii_digit()).filter(|number| number.len() == 4);
        years.next().filter(|_| years.next().is_none())?.parse().ok()
    })
}

fn has_short_year(cell: &str) -> bool {
    let day = cell.split_once(':').and_then(|(start, _)| start.rsplit_once(' ')).map_or(cell, |(day, _)| day);
    let start = day.trim_end_matches(|c: char| c.is_ascii_digit());
    let year = &day[start.len()..];
    year.len() == 2 && format!("{start}20{year}").parse::<Date>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_certain_of_a_date_is_kept() {
        for (cell, kept, is_warned_of) in [
            ("1886-02-29", "1886-02", true),
            ("1886-00-00", "1886", true),
            ("February 30, 1886", "1886", true),
            ("between 1886 and 1887", "", true),
            ("5/17/54", "", true),
            ("unknown", "", true),
            ("767836800000", "1994-05-02", false),
            ("-493171200000.0", "1954-05-17", false),
            ("767836800", "", true),
        ] {
            let mut bad_dates = BadDates::default();
            let date = bad_dates.read(cell).map(|date| date.to_string()).unwrap_or_default();
            assert_eq!((&*date, bad_dates.warning().is_some()), (kept, is_warned_of), "{cell}");
        }
    }
}
