//! The headers of Indian, Commonwealth and European judgments.

use super::Header;
use crate::cite::names::{clean, is_versus};
use crate::cite::{Citation, Lexicon, Mention};
use crate::document::{Date, Jurisdiction, Span};

/// A header has no more lines that hold anything, and a longer line than this is prose.
const MOST_LINES: usize = 45;
const LONGEST_LINE: usize = 320;

/// How lines begin that give the document's own citations.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "citation", "neutral citation", "medium neutral citation", "equivalent citation", "(application", "in case", "in joined cases",
    "référence",
];

const ROLES: &[&str] =
    &["appellant", "respondent", "claimant", "defendant", "applicant", "petitioner", "plaintiff", "between"];

/// The header, and its caption.
pub(super) fn read(text: &str, jurisdiction: Jurisdiction, lexicon: &Lexicon) -> (Header, Option<String>) {
    let (mut header, mut caption) = (Header::default(), None);
    let lines: Vec<Span> = first_lines(text).collect();
    let (mut in_citator, mut is_decided, mut neutral_year) = (false, false, None);
    for (place, span) in lines.iter().enumerate() {
        let (line, lower) = (&text[span.clone()], text[span.clone()].to_lowercase());
        // The citator lists the later cases that cite this one.
        in_citator =
            lower.starts_with("citator info") || in_citator && line.bytes().filter(u8::is_ascii_lowercase).count() < 4;
        // The Court of Justice lists its key words in brackets, at any length.
        let is_prose = line.len() > LONGEST_LINE && !line.starts_with(['(', '‛', '‘'])
            || lower.starts_with("1. ")
            || lower.starts_with("in the case of");
        if in_citator {
            header.end = span.end;
            continue;
        } else if is_prose {
            break;
        }
        let mentions = lexicon.grammars.scan(line, 0, jurisdiction);
        let is_title = place == 0 && line.ends_with(')') && Date::last_in(line).is_some();
        let is_own =
            LABELS.iter().any(|label| lower.starts_with(label)) || is_title || is_all_citations(line, &mentions, place);
        // Strasbourg's notice of finality cites an article that the judgment itself may never mention.
        let mut is_known = is_own || lower.starts_with("this judgment") && lower.contains("become final");
        if is_own {
            let citations: Vec<Citation> = mentions.iter().flat_map(|mention| mention.citations.clone()).collect();
            header.citations.extend(citations.into_iter().filter(|citation| !citation.is_blank()));
            neutral_year =
                neutral_year.or(mentions.iter().find(|own| own.citations[0].is_neutral()).and_then(|own| own.year));
            caption = caption.or_else(|| mentions.first()?.name.clone());
        } else if !mentions.is_empty() {
            if header.citations.is_empty() && place > 8 || lower.contains("appeal") { continue } else { break }
        }
        let says_decided = is_title
            || ["date:", "date of judgment", "decided", "judgment given", "delivered", "pronounced"]
                .iter()
                .any(|word| lower.contains(word));
        let is_date = says_decided && line.len() < 200 || line.len() < 32 && !lower.contains("hear");
        if let Some(date) = is_date
            .then(|| date_in(line, jurisdiction))
            .flatten()
            .filter(|_| header.date.is_none() || says_decided && !is_decided)
        {
            (header.date, is_decided, is_known) = (Some(date), says_decided, true);
        }
        let words = line.split_whitespace().count();
        if header.court.is_none()
            && lower.contains("court")
            && words <= 9
            && !lower.contains("judgment")
            && !line.split(' ').any(is_versus)
        {
            (header.court, is_known) = (Some(clean(line).trim_start_matches("IN THE ").to_owned()), true);
        }
        if caption.is_none()
            && let Some(found) = caption_at(text, &lines, place)
        {
            (caption, is_known) = (Some(found), true);
        }
        header.end = if is_known { span.end } else { header.end };
    }
    let mut seen = foldhash::HashSet::default();
    header.citations.retain(|citation| seen.insert(citation.clone()));
    let court = match jurisdiction {
        Jurisdiction::Echr => Some("European Court of Human Rights".to_owned()),
        _ => header.court.take(),
    };
    (Header { court, date: header.date.or(neutral_year.map(Date::from_year)), ..header }, caption)
}

fn first_lines(text: &str) -> impl Iterator<Item = Span> + '_ {
    let mut offset = 0;
    let spans = text.split_inclusive('\n').map(move |raw| {
        let start = offset + raw.len() - raw.trim_start().len();
        offset += raw.len();
        start..start + raw.trim().len()
    });
    spans
        .filter(|span| text.get(span.clone()).is_some_and(|line| line.contains(char::is_alphanumeric)))
        .take(MOST_LINES)
}

/// Whether a line is citations and little else. One with a name must open the document, and be no sentence.
fn is_all_citations(line: &str, mentions: &[Mention], place: usize) -> bool {
    let covered: usize = mentions.iter().map(|mention| mention.span.len()).sum();
    let is_named = mentions.iter().any(|mention| mention.name.is_some());
    covered * 10 >= line.len() * 9 && !line.ends_with('.') && place < if is_named { 1 } else { 8 }
}

/// Outside the United States the day comes first.
fn date_in(line: &str, jurisdiction: Jurisdiction) -> Option<Date> {
    let in_digits = |word: &str| match word
        .trim_matches(|c: char| !c.is_ascii_digit())
        .split(['/', '.', '-'])
        .collect::<Vec<_>>()[..]
    {
        [day, month, year] if year.len() == 4 && jurisdiction != Jurisdiction::Ca => {
            format!("{year}-{month}-{day}").parse().ok()
        }
        [_, _, _] => word.parse().ok(),
        _ => None,
    };
    Date::last_in(line).or_else(|| line.split_whitespace().find_map(in_digits))
}

/// "CASE OF A v. B", or the parties around a line that says only "v" or "- and -".
fn caption_at(text: &str, lines: &[Span], place: usize) -> Option<String> {
    let line = &text[lines[place].clone()];
    let bare = line.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    if matches!(&*bare, "v" | "vs" | "versus") || bare == "and" && line.len() > 3 {
        let party = |span: &Span| {
            let is_name = |word: &&str| {
                !ROLES.iter().any(|role| word.trim_start_matches(['.', '…', '(']).to_lowercase().starts_with(role))
            };
            // Lines that a PDF ran together put the appeal's number and year before the appellant.
            let line = &text[span.clone()];
            let line = line.split_once(" OF 20").or(line.split_once(" OF 19")).map_or(line, |(_, party)| party);
            let words = line.split_whitespace().filter(|word| word.contains(char::is_alphabetic) || *word == "&");
            Some(words.take_while(is_name).collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
        };
        return Some(format!(
            "{} v. {}",
            lines[..place].iter().rev().take(3).find_map(party)?,
            lines[place + 1..].iter().take(3).find_map(party)?
        ));
    }
    let is_prose = line.split(' ').filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase)).count() > 2;
    let is_early = place < 6 && line.len() < 220 && !is_prose;
    (is_early && line.split_whitespace().any(is_versus))
        .then(|| clean(line.trim_start_matches("CASE OF ").split(" on ").next().unwrap_or(line)))
}
