//! The short title and the date of adoption, from the lines at the head of an EU act.

use super::words::{Keywords, LANGUAGES};
use crate::document::Date;

/// How many non-empty lines are searched for the title, and how many of its words for its kind and number.
const MAX_LINES: usize = 40;
const MAX_WORDS: usize = 20;

pub(super) struct Title {
    /// "Regulation (EU) 2016/679".
    pub name: String,
    pub date: Option<Date>,
    /// Where its line starts.
    pub start: usize,
}

/// The first line above the preamble that names a kind of act and its number.
pub(super) fn find(head: &str) -> Option<Title> {
    let lines = head.lines().map(str::trim).filter(|line| !line.is_empty()).take(MAX_LINES);
    let lines: Vec<&str> = lines.take_while(|line| !line.ends_with(',') || line.contains('/')).collect();
    let is_prose =
        |line: &str| line.starts_with(char::is_lowercase) || line.ends_with('.') && line.contains(char::is_lowercase);
    lines.iter().enumerate().filter(|(_, line)| !is_prose(line)).find_map(|(at, line)| {
        let words: Vec<&str> = line.split_whitespace().take(MAX_WORDS).map(|word| word.trim_end_matches(',')).collect();
        let (kind, languages) = words.iter().find_map(|word| kind(word))?;
        // Older decisions have their number in brackets under the title.
        let mut below = lines[at..].iter().take(8).filter_map(|line| line.strip_prefix('(')?.strip_suffix(')'));
        let number = below.find(|inside| is_number(inside)).map(str::to_owned).or_else(|| number(&words))?;
        let dated = lines[at..lines.len().min(at + 3)].join(" ").to_lowercase();
        let start = line.as_ptr().addr() - head.as_ptr().addr();
        Some(Title { name: format!("{kind} {number}"), date: date(&dated, &languages), start })
    })
}

/// If `word` is a kind of act, such as "REGULATION": the word capitalised, and the languages that have it.
fn kind(word: &str) -> Option<(String, Vec<&'static Keywords>)> {
    let word = word.to_lowercase();
    let has_kind = |language: &&Keywords| language.kinds.iter().any(|kind| word.contains(kind));
    let languages: Vec<&Keywords> = LANGUAGES.iter().filter(has_kind).collect();
    let mut letters = word.chars();
    let kind = letters.next()?.to_uppercase().chain(letters).collect();
    (!languages.is_empty()).then_some((kind, languages))
}

fn is_number(word: &str) -> bool {
    word.split('/').take(2).filter(|piece| piece.parse::<u16>().is_ok()).count() == 2
}

/// "(EU, Euratom) No 7/2031". "L 119/1" is a page of the Official Journal.
fn number(words: &[&str]) -> Option<String> {
    let number = (0..words.len()).find(|&at| is_number(words[at]) && !matches!(words[..at], [.., "L" | "C"]))?;
    let treaty = (number.saturating_sub(3)..number).find(|&at| words[at].starts_with('(')).unwrap_or(number);
    Some(words[treaty..=number].join(" ").replace(" Euratom)", ", Euratom)"))
}

/// The first date with its month in words. Some languages put the year first.
fn date(text: &str, languages: &[&Keywords]) -> Option<Date> {
    let tokens: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric() && c != '/').filter(|token| !token.is_empty()).collect();
    let value = |token: &str| Some(super::numbers::order(token).0).filter(|&number| number > 0 && !token.contains('/'));
    (0..tokens.len()).find_map(|at| {
        let month_in = |words: &&Keywords| words.months.iter().position(|month| tokens[at].starts_with(month));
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
            ("COUNCIL DECISION\nof 9 October 2031\namending Decision 2030/1/EC\n(2031/7/EC)", "Decision 2031/7/EC"),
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
