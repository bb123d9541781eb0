//! The short title and the date of adoption, from the lines at the head of an EU act.

use super::words::{LANGUAGES, Words};
use crate::document::Date;

/// The title is among so many lines with words, and its kind and number among so many of its own words.
const LINES: usize = 40;
const WORDS: usize = 14;

pub(super) struct Title {
    /// "Regulation (EU) 2016/679".
    pub name: String,
    pub date: Option<Date>,
    /// Where its line starts.
    pub start: usize,
}

/// The first line of `head` that names a kind of act and its number.
pub(super) fn find(head: &str) -> Option<Title> {
    let lines: Vec<&str> = head.lines().map(str::trim).filter(|line| !line.is_empty()).take(LINES).collect();
    lines.iter().enumerate().find_map(|(at, line)| {
        let (name, languages) = name(line)?;
        let dated = lines[at..lines.len().min(at + 3)].join(" ").to_lowercase();
        Some(Title { name, date: date(&dated, &languages), start: line.as_ptr().addr() - head.as_ptr().addr() })
    })
}

/// The short title, and the languages that have its word for the kind of act.
fn name(line: &str) -> Option<(String, Vec<&'static Words>)> {
    let words: Vec<&str> = line.split_whitespace().take(WORDS).map(|word| word.trim_end_matches(',')).collect();
    let is_number = |word: &&str| {
        let mut numbers = word.split('/');
        numbers.next().is_some_and(|own| own.parse::<u16>().is_ok())
            && numbers.next().is_some_and(|own| own.parse::<u16>().is_ok())
    };
    let number = words.iter().position(is_number)?;
    let (kind, languages) = words.iter().map(|word| word.to_lowercase()).find_map(|word| {
        let has_kind = |language: &&Words| language.kinds.iter().any(|kind| word.contains(kind));
        let languages: Vec<&Words> = LANGUAGES.iter().filter(has_kind).collect();
        (!languages.is_empty()).then_some((word, languages))
    })?;
    // "(EU, Euratom) No" stands before the number.
    let treaty = (number.saturating_sub(3)..number).find(|&at| words[at].starts_with('(')).unwrap_or(number);
    let numbered: Vec<&str> = line.split_whitespace().take(number).skip(treaty).chain([words[number]]).collect();
    let mut letters = kind.chars();
    let kind: String = letters.next()?.to_uppercase().chain(letters).collect();
    Some((format!("{kind} {}", numbered.join(" ")), languages))
}

/// The first date with its month in words. Some languages put the year first.
fn date(text: &str, languages: &[&Words]) -> Option<Date> {
    let tokens: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric() && c != '/').filter(|own| !own.is_empty()).collect();
    let value = |token: &str| Some(super::numbers::order(token).0).filter(|&own| own > 0 && !token.contains('/'));
    (0..tokens.len()).find_map(|at| {
        let month_in = |words: &&Words| words.months.iter().position(|month| tokens[at].starts_with(month));
        let month = languages.iter().find_map(month_in)? + 1;
        let before = tokens[at.saturating_sub(3)..at].iter().rev().find_map(|token| value(token))?;
        let mut after = tokens[at + 1..].iter().take(2).filter_map(|token| value(token));
        let (year, day) = match (before, after.next()) {
            (year @ 1900.., day) => (year, day?),
            (day, Some(year @ 1900..)) => (year, day),
            (day, _) => (tokens[at.saturating_sub(3)..at].iter().find_map(|token| value(token))?, day),
        };
        format!("{year}-{month}-{day}").parse().ok().filter(|_| year >= 1900)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_give_a_short_name_and_a_date() {
        for (head, name) in [
            ("COUNCIL REGULATION (EC) No 7/2031\nof 9 October 2031\non bees", "Regulation (EC) No 7/2031"),
            ("DIRECTIVE 2031/7/UE DU CONSEIL\ndu 9 octobre 2031", "Directive 2031/7/UE"),
            ("A TANÁCS (EU) 2031/7 RENDELETE\n(2031. október 9.)", "Rendelete (EU) 2031/7"),
            ("PADOMES REGULA (ES) 2031/7\n(2031. gada 9. oktobris)", "Regula (ES) 2031/7"),
            ("UREDBA (EU) 2031/7 VIJEĆA\nod 9. listopada 2031.", "Uredba (EU) 2031/7"),
            ("REGLAMENTO (UE) 2031/7 DEL CONSEJO\nde 9 de octubre de 2031", "Reglamento (UE) 2031/7"),
        ] {
            let title = find(head).unwrap();
            assert_eq!((&*title.name, title.date), (name, "2031-10-09".parse().ok()));
        }
    }
}
