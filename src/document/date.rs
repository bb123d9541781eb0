//! Dates as courts give them: sometimes to the day, sometimes a year only.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// For the courts of Canada and Strasbourg.
#[rustfmt::skip]
const FRENCH_MONTHS: [&str; 12] =
    ["janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre", "octobre", "novembre", "décembre"];
const YEARS: std::ops::RangeInclusive<i16> = 1000..=2999;

/// A year, a month or a day.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Date {
    year: i16,
    month: Option<i8>,
    day: Option<i8>,
}

impl Date {
    /// A whole year.
    pub fn from_year(year: i16) -> Self {
        Self { year, month: None, day: None }
    }

    fn new(year: i16, month: i8, day: Option<i8>) -> Option<Self> {
        let exists = YEARS.contains(&year) && jiff::civil::Date::new(year, month, day.unwrap_or(1)).is_ok();
        exists.then_some(Self { year, month: Some(month), day })
    }

    /// The year.
    pub fn year(self) -> i16 {
        self.year
    }

    /// Whether it is known to the day.
    pub fn is_day(self) -> bool {
        self.day.is_some()
    }

    /// Whether it is on or before the last day of `limit`; nothing if it is too coarse to say.
    pub fn is_by(self, limit: Self) -> Option<bool> {
        let (is_over, has_begun) = (self.last_day() <= limit.last_day(), self.first_day() <= limit.last_day());
        (is_over == has_begun).then_some(is_over)
    }

    /// Whether it is before the first day of `limit`; nothing if it is too coarse to say.
    pub fn is_before(self, limit: Self) -> Option<bool> {
        let (is_over, has_begun) = (self.last_day() < limit.first_day(), self.first_day() < limit.first_day());
        (is_over == has_begun).then_some(is_over)
    }

    fn first_day(self) -> (i16, i8, i8) {
        (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    fn last_day(self) -> (i16, i8, i8) {
        let month = self.month.unwrap_or(12);
        let days = || jiff::civil::Date::new(self.year, month, 1).map_or(31, |first| first.days_in_month());
        (self.year, month, self.day.unwrap_or_else(days))
    }

    /// Whether a word names a month, in full or by its first letters.
    pub(crate) fn is_month(word: &str) -> bool {
        month_number(word).is_some()
    }

    /// The last date in `text` that names its month in words: "May 17th, 1954", "17 May 1954", "Jan. 19, 20, 1982".
    pub fn last_in(text: &str) -> Option<Self> {
        // "the 5th day of March, 2020"
        let is_token = |token: &&str| !["", "day", "of"].iter().any(|filler| filler.eq_ignore_ascii_case(token));
        let tokens: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(is_token).collect();
        (1..tokens.len()).rev().find_map(|end| {
            let year = tokens[end].parse().ok().filter(|_| tokens[end].len() == 4)?;
            let days = tokens[..end].iter().rev().take_while(|token| day_number(token).is_some()).count();
            let month_at = end.checked_sub(days + 1)?;
            let day_at = if days > 0 { Some(end - 1) } else { month_at.checked_sub(1) };
            Self::new(year, month_number(tokens[month_at])?, day_at.and_then(|at| day_number(tokens[at])))
        })
    }

    /// A date in digits. Where day and month could be swapped, only the year is certain.
    fn from_numbers(text: &str) -> Option<Self> {
        let date = text.split(['T', ' ']).next()?;
        let numbers: Vec<i16> = date.split(['-', '/', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let small = |number: i16| i8::try_from(number).ok();
        match numbers[..] {
            // Spreadsheets and pandas write a year as 1954.0.
            [year] | [year, 0] => YEARS.contains(&year).then(|| Self::from_year(year)),
            [year, month] => Self::new(year, small(month)?, None),
            [year, month, day] if YEARS.contains(&year) => Self::new(year, small(month)?, Some(small(day)?)),
            [a, b, year] => {
                match (Self::new(year, small(a)?, Some(small(b)?)), Self::new(year, small(b)?, Some(small(a)?))) {
                    (Some(one), Some(other)) if one != other => Some(Self::from_year(year)),
                    (one, other) => one.or(other),
                }
            }
            _ => None,
        }
    }
}

fn day_number(token: &str) -> Option<i8> {
    let digits = token.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let is_suffix = |suffix: &&str| suffix.eq_ignore_ascii_case(&token[digits.len()..]);
    ["", "st", "nd", "rd", "th", "d", "er"].into_iter().find(is_suffix)?;
    digits.parse().ok().filter(|day| (1..=31).contains(day))
}

fn month_number(token: &str) -> Option<i8> {
    let begins = |month: &str| month.get(..token.len()).is_some_and(|start| start.eq_ignore_ascii_case(token));
    let english = || (1..).zip(MONTHS).find(|(_, month)| begins(month));
    let french = || (1..).zip(FRENCH_MONTHS).find(|(_, month)| *month == token);
    (token.len() >= 3).then(|| english().or_else(french))?.map(|(number, _)| number)
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_numbers(text.trim())
            .or_else(|| Self::last_in(text))
            .ok_or_else(|| format!("\"{text}\" is not a date; write it as 1954-05-17, or as a year"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        self.month.into_iter().chain(self.day).try_for_each(|part| write!(f, "-{part:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_keep_the_precision_that_they_were_written_with() {
        for (written, expected) in [
            ("1954", "1954"),
            ("1954.0", "1954"),
            ("1954-05", "1954-05"),
            ("1954-05-17T00:00:00Z", "1954-05-17"),
            ("5/17/1954", "1954-05-17"),
            ("17.05.1954", "1954-05-17"),
            ("5/6/1954", "1954"),
            ("Filed: May 17th, 1954", "1954-05-17"),
            ("17 May 1954", "1954-05-17"),
            ("Argued Sept. 7, 8, 1934.", "1934-09-08"),
            ("May 1954", "1954-05"),
        ] {
            assert_eq!(written.parse::<Date>().unwrap().to_string(), expected, "{written}");
        }
    }

    #[test]
    fn a_limit_includes_its_last_day_and_a_coarse_date_may_straddle_it() {
        for (date, limit, expected) in [
            ("1930-12-31", "1930", Some(true)),
            ("1930", "1930-12-31", Some(true)),
            ("1930-02", "1930-02-28", Some(true)),
            ("1930-06-02", "1930-06-01", Some(false)),
            ("1930", "1930-06-01", None),
        ] {
            assert_eq!(date.parse::<Date>().unwrap().is_by(limit.parse().unwrap()), expected, "{date} {limit}");
        }
    }

    #[test]
    fn impossible_dates_are_refused() {
        for written in ["", "soon", "1954-02-30", "February 30, 1954", "54", "13/13/1954"] {
            assert!(written.parse::<Date>().is_err(), "{written}");
        }
    }
}
