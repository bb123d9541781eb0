//! The dates in a header's lines, and how likely each is to be the date of decision.

use crate::document::{Date, Jurisdiction};
use crate::text::{reach_back, reach_forward};

/// What the words beside a date say of it, from the least likely day of decision to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DateKind {
    /// The hearing, or something that came after the decision.
    Other,
    Bare,
    Filed,
    Decided,
}

#[rustfmt::skip]
const LABELS: &[(DateKind, &[&str])] = &[
    (DateKind::Other, &[
        "argued", "reargued", "argument", "submitted", "heard", "hearing", "hearings", "rehearing", "reconsideration", "denied",
        "granted", "amended", "modified", "corrected", "revised", "rectified", "updated", "final", "reserved", "term", "session",
        "certiorari", "review", "audience", "considered", "withdrawn",
    ]),
    (DateKind::Decided, &["decided", "delivered", "judgment", "judgement", "decision", "pronounced", "rendered", "handed", "given", "jugement", "affirmed", "reversed", "remanded", "vacated"]),
    (DateKind::Filed, &["filed", "date", "dated", "entered", "issued", "released", "opinion", "announced", "promulgated"]),
    (DateKind::Bare, &["signed"]),
];

/// A line of dates, or the label of one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dated {
    pub date: Option<Date>,
    pub kind: DateKind,
}

/// The kind of date that some words label.
pub(super) fn label(words: &str) -> Option<DateKind> {
    let has = |wanted: &[&str]| {
        words.split(|c: char| !c.is_alphabetic()).any(|word| wanted.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    // "Argued and decided May 2".
    let is_also_decided = words.contains("and decided") || words.contains("and Decided")
 // Singapore notes, after the day of decision, that it was not given at the hearing.
 || words.starts_with(|c: char| c.is_ascii_digit()) && words.ends_with(" Judgment reserved.");
    LABELS.iter().find(|(_, wanted)| has(wanted)).map(|row| if is_also_decided { DateKind::Decided } else { row.0 })
}

/// The likeliest day of decision in a line that holds dates and little else.
pub(super) fn read(line: &str, home: Jurisdiction) -> Option<Dated> {
    const LONGEST: usize = 200;
    if !line.contains(|c: char| c.is_ascii_digit()) {
        let is_label = line.len() < 32 && (line.ends_with(':') || line.eq_ignore_ascii_case("final"));
        return label(line).filter(|_| is_label).map(|kind| Dated { date: None, kind });
    }
    let dates = clauses(line).filter(|_| line.len() < LONGEST).filter_map(|clause| {
        let date = Date::last_in(clause).or_else(|| year_first(clause)).or_else(|| in_digits(clause, home))?;
        // "Argued June 18, reversed December 29, 2004" has one year for both.
        let months = clause
            .split([' ', '.'])
            .filter(|word| word.starts_with(char::is_uppercase) && Date::is_month(word))
            .count();
        let clause = clause
            .split_once(", ")
            .filter(|(_, last)| months > 1 && last.starts_with(char::is_lowercase))
            .map_or(clause, |parts| parts.1);
        let words =
            || clause.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3 && !Date::is_month(word));
        let is_short = words().count() <= 7 && words().filter(|word| word.starts_with(char::is_lowercase)).count() <= 3;
        let opens_sentence =
            ["On ", "In ", "The ", "By "].iter().any(|word| clause.starts_with(word)) && words().count() > 2;
        let is_bare = words().filter(|word| !word.ends_with("day")).count() <= 1;
        let kind = label(clause).filter(|_| is_short && !opens_sentence).or(is_bare.then_some(DateKind::Bare))?;
        Some(Dated { date: Some(date), kind })
    });
    // Of two bare dates in a line, the first is the hearing's.
    dates.max_by_key(|dated| (dated.kind, dated.date.filter(|_| dated.kind == DateKind::Bare)))
}

/// The dates of decision that the `body` states: on a second cover sheet, or above the judge's signature.
pub(super) fn stated_later(body: &str, home: Jurisdiction) -> impl Iterator<Item = Date> + '_ {
    const COVER: usize = 8000;
    const CLOSING: usize = 400;
    let labelled = move |lines: &str, labels: &[&str]| {
        let opens = |line: &&str| {
            labels.iter().any(|label| line.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label)))
        };
        let dated = lines.lines().map(str::trim).filter(opens).find_map(|line| read(line, home))?;
        dated.date.filter(|date| date.is_day() && dated.kind >= DateKind::Filed)
    };
    let cover = labelled(&body[..reach_forward(body, 0, COVER)], &["date of order:", "date of judgment:"]);
    let closing = labelled(&body[reach_back(body, body.len(), CLOSING)..], &["dated", "order date"]);
    cover.into_iter().chain(closing)
}

/// The parts of a line that each end with a date, or with its label, as in "June 25, 2014, Decided".
fn clauses(line: &str) -> impl Iterator<Item = &str> {
    line.split([';', '—']).flat_map(|part| part.split(" - ")).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let ends_date = |&at: &usize| {
                let follows_year = matches!(
                    rest.as_bytes()[..at],
                    [.., b' ' | b',' | b'/', b'1' | b'2', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']
                );
                follows_year && rest[at..].contains(|c: char| c.is_ascii_digit())
            };
            let end = rest.match_indices(['.', ' ', ',']).map(|(at, _)| at).find(ends_date);
            let (clause, after) = rest.split_at(end.unwrap_or(rest.len()));
            rest = after.trim_start_matches(['.', ' ', ',']);
            (!clause.is_empty()).then(|| clause.trim_start())
        })
    })
}

/// Canada's "1999: June 17."
fn year_first(clause: &str) -> Option<Date> {
    let (year, day) = clause.split_once(": ").filter(|(year, _)| year.len() == 4)?;
    Date::last_in(&format!("{} {year}", day.split('.').next()?)).filter(|date| date.is_day())
}

/// "20151027", "2015-10-27" or "27/10/2015". In the United States the month comes first, and in Canada either may.
fn in_digits(clause: &str, home: Jurisdiction) -> Option<Date> {
    let numbers =
        clause.split(|c: char| !c.is_ascii_digit() && !"/.-".contains(c)).map(|word| word.trim_matches(['.', '-']));
    let read = |word: &str| match word.split(['/', '.', '-']).collect::<Vec<_>>()[..] {
        [all]
            if all.len() == 8 && home == Jurisdiction::Ca
                || all.len() == 8 && label(clause) == Some(DateKind::Filed) =>
        {
            format!("{}-{}-{}", &all[..4], &all[4..6], &all[6..]).parse().ok()
        }
        [month, day, year] if year.len() == 4 && home == Jurisdiction::Us => {
            format!("{year}-{month}-{day}").parse().ok().or_else(|| word.parse().ok())
        }
        // Courts have stamped dates in this way only since computers came.
        [month, day, year]
            if year.len() == 2 && home == Jurisdiction::Us && clause.contains("Filed ") && word.contains('/') =>
        {
            format!("{}{year}-{month}-{day}", if year < "70" { 20 } else { 19 }).parse().ok()
        }
        [day, month, year] if year.len() == 4 && home != Jurisdiction::Ca => {
            format!("{year}-{month}-{day}").parse().ok()
        }
        [first, _, last] if first.len() == 4 || last.len() == 4 => word.parse().ok(),
        _ => None,
    };
    numbers.filter_map(read).next_back()
}

/// A title without the "(19 May 2005)" or "on 24 April, 1973" that ends it, and that day.
pub(super) fn split_off(title: &str) -> (&str, Option<Date>) {
    let is_day = |at: &usize| title.len() - at < 28 && Date::last_in(&title[*at..]).is_some_and(Date::is_day);
    let start = [title.rfind(['(', '[']), title.rfind(" on ")].into_iter().flatten().find(is_day);
    start.map_or((title, None), |at| (title[..at].trim_end(), Date::last_in(&title[at..])))
}
