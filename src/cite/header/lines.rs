//! Says what each of a document's first lines is.

use crate::cite::names::{is_versus, name_before};
use crate::cite::{Citation, us};
use crate::document::{Date, Span};
use crate::text::sentences;

/// A header lies within this many bytes of the start.
const REACH: usize = 6000;

/// After so many short lines of unknown kind in a row, the text has begun.
const MOST_UNKNOWN: usize = 3;

/// Lower-case words that a caption may hold without being prose.
#[rustfmt::skip]
const CAPTION_WORDS: &[&str] = &[
    "v", "vs", "of", "the", "and", "for", "et", "al", "etc", "ex", "rel", "re", "parte", "in", "error", "as", "a", "an",
    "plaintiff", "plaintiffs", "defendant", "defendants", "appellant", "appellants", "appellee", "appellees", "others",
    "petitioner", "petitioners", "respondent", "respondents", "complainant", "complainants", "intervener", "original",
    "corporation", "by", "on", "de", "ux", "against",
];

/// How publishers open a paragraph that is theirs and not the court's.
const NOTICES: &[&str] = &["note:", "notice:", "keycite", "subsequent history:", "prior history:"];

/// Lines that say nothing of a document's identity.
#[rustfmt::skip]
const FURNITURE: &[&str] = &[
    "in the", "syllabus", "opinion", "order", "opinion and order", "memorandum opinion", "opinion of the court",
    "reporter", "published", "unpublished", "precedential", "for publication", "not for publication", "slip opinion", "x",
];

/// What one line of a header is.
pub(super) enum Line {
    /// Own citations, with the caption before them if there is one.
    Citations {
        caption: Option<Span>,
        citations: Vec<Citation>,
        year: Option<i16>,
    },
    /// Other words around citations. It is in the header only if they prove to be the document's own.
    Citing(Vec<Citation>),
    Docket,
    Court,
    /// A date, and whether it is said to be that of the decision.
    Date(Option<Date>, bool),
    /// A party, or something else that is short.
    Words,
    /// A label or a publisher's notice.
    Furniture,
    /// A short line that may be prose.
    Unknown,
}

/// The lines from the start of `text` to the first that is plainly prose.
pub(super) fn read(text: &str) -> Vec<(Span, Line)> {
    let spans: Vec<Span> = segments(text).filter(|span| text[span.clone()].contains(char::is_alphanumeric)).collect();
    let is_lone_versus = |place: Option<usize>| {
        place.and_then(|place| spans.get(place)).is_some_and(|span| is_versus(&text[span.clone()]))
    };
    let (mut lines, mut notice_end, mut unknown) = (Vec::new(), 0, 0);
    for (place, span) in spans.iter().enumerate() {
        let lower = text[span.clone()].to_lowercase();
        if NOTICES.iter().any(|opening| lower.starts_with(opening)) {
            notice_end = paragraph_end(text, span);
        }
        let line = match () {
            () if span.start < notice_end => Some(Line::Furniture),
            // A party may be described at any length.
            () if is_lone_versus(Some(place + 1)) || is_lone_versus(place.checked_sub(1)) => {
                classify(text, span.clone(), &lower)
                    .filter(|line| matches!(line, Line::Docket | Line::Furniture))
                    .or(Some(Line::Words))
            }
            () => classify(text, span.clone(), &lower),
        };
        unknown += usize::from(matches!(line, Some(Line::Unknown | Line::Citing(_))));
        let Some(line) = line.filter(|_| unknown <= MOST_UNKNOWN) else { break };
        unknown *= usize::from(matches!(line, Line::Unknown | Line::Citing(_) | Line::Words));
        lines.push((span.clone(), line));
    }
    lines
}

/// Where the empty line after `first` begins. If none comes soon, `first` is the whole paragraph.
fn paragraph_end(text: &str, first: &Span) -> usize {
    let mut end = first.start;
    let is_empty = |line: &str| {
        end += line.len();
        line.trim().is_empty()
    };
    if text[first.start..].split_inclusive('\n').take(10).any(is_empty) { end } else { first.end }
}

/// The first lines. One that runs a whole header together is cut after its citation and into sentences.
fn segments(text: &str) -> impl Iterator<Item = Span> + '_ {
    let reach = (0..=REACH.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let mut offset = 0;
    text[..reach].split_inclusive('\n').flat_map(move |raw| {
        let start = offset + raw.len() - raw.trim_start().len();
        let line = start..start + left_column(raw.trim()).len();
        offset += raw.len();
        let run_on = (line.len() > 200).then(|| us::citations_at(&text[..line.end], start)).flatten();
        match run_on.filter(|found| text[found.2..].starts_with(' ')) {
            _ if line.is_empty() => Vec::new(),
            None => vec![line],
            Some((_, _, end)) => {
                let docket = text[end..line.end].find(" No").map_or(end, |at| end + at);
                let rest =
                    sentences(&text[docket..line.end], &[]).into_iter().map(|s| docket + s.start..docket + s.end);
                [start..end, end + 1..docket].into_iter().filter(|span| !span.is_empty()).chain(rest).collect()
            }
        }
    })
}

/// A typed caption has the parties on the left, and docket numbers on the right.
fn left_column(line: &str) -> &str {
    let gap = line
        .find("   ")
        .filter(|&gap| line.len() < 120 && !line[..gap].ends_with(':') && !line[gap..].contains("Decided"));
    gap.map_or(line, |gap| &line[..gap])
}

/// What the line is, or nothing if it is the first of the text proper. `lower` is the line in lower case.
fn classify(text: &str, span: Span, lower: &str) -> Option<Line> {
    let line = &text[span.clone()];
    if let Some(citations) = citations_line(&text[..span.end], span.start) {
        return Some(citations);
    }
    let cited: Vec<Citation> = us::scan(line, &super::Header::default(), Vec::new())
        .into_iter()
        .filter(|mention| mention.is_case_address())
        .flat_map(|mention| mention.citations)
        .collect();
    if !cited.is_empty() {
        return (line.len() < 200).then_some(Line::Citing(cited));
    }
    let bare = lower.trim_matches(|c: char| !c.is_alphanumeric());
    let starts = |openings: &[&str]| openings.iter().any(|opening| bare.starts_with(opening));
    if starts(&["mr.", "messrs.", "per curiam", "table of"])
        || lower.contains("delivered the")
        || lower.starts_with('*') && !lower.starts_with("**")
    {
        return None;
    }
    if FURNITURE.contains(&bare) || line.contains('›') {
        return Some(Line::Furniture);
    }
    let has_versus = line.split([' ', ',']).any(|word| is_versus(word) || word.starts_with("v."));
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_docket = starts(&["no.", "nos.", "docket", "case no", "civil action", "d.c. no"]) || bare.contains("-cv-");
    if let Some((date, says_decided)) = date_line(line, bare).filter(|date| !has_versus && (date.1 || !is_docket)) {
        let is_bare = words().filter(|word| word.len() > 2).count() <= 1;
        return Some(Line::Date(Some(date).filter(|_| says_decided || is_bare), says_decided));
    }
    if is_docket {
        return Some(Line::Docket);
    }
    let prose = words().filter(|word| word.starts_with(char::is_lowercase) && !CAPTION_WORDS.contains(word)).count();
    if prose * 3 > words().count() || (prose > 0 && !has_versus && line.len() > 300) {
        return (line.len() < 100).then_some(Line::Unknown);
    }
    if starts(&["appeal", "cross-appeal", "certiorari", "error to", "on ", "certificate", "in error"]) && !has_versus {
        return Some(Line::Docket);
    }
    let names_a_court = words().any(|word| word.eq_ignore_ascii_case("court")) && !has_versus && line.len() < 120;
    let is_caption = line.ends_with("ET AL.") || lower.contains("judge");
    Some(match () {
        () if names_a_court && !is_caption && !line.contains(':') => Line::Court,
        () if is_venue(bare) || line.bytes().take(24).any(|byte| byte == b':') && !has_versus => Line::Furniture,
        () => Line::Words,
    })
}

/// "for the ninth circuit", "southern district of new york".
fn is_venue(bare: &str) -> bool {
    let words: Vec<&str> = bare.trim_start_matches("for the ").split(' ').collect();
    matches!(
        words[..],
        [_, "circuit"] | ["northern" | "southern" | "eastern" | "western" | "central" | "middle", "district", "of", ..]
    )
}

/// The date that a line ends with, and whether the line says that it is the decision's.
fn date_line(line: &str, bare: &str) -> Option<(Date, bool)> {
    let ends_with_date =
        bare.ends_with(|c: char| c.is_ascii_digit()) || bare.ends_with(", decided") || line.ends_with(']');
    if !ends_with_date || line.len() >= 160 || ["on ", "in ", "the "].iter().any(|opening| bare.starts_with(opening)) {
        return None;
    }
    let in_digits = || bare.rsplit(' ').next().filter(|word| word.matches(['-', '/']).count() == 2)?.parse().ok();
    let says_decided =
        ["decided", "filed", "opinion", "date", "entered", "signed"].iter().any(|word| bare.contains(word));
    Some((Date::last_in(line).or_else(in_digits)?, says_decided))
}

/// A line of citations, which a label or a caption may precede. `text` ends with the line.
fn citations_line(text: &str, line_start: usize) -> Option<Line> {
    let is_label =
        |label: &&str| text[line_start..].get(..label.len()).is_some_and(|own| own.eq_ignore_ascii_case(label));
    let label =
        ["citations:", "citation:", "cite as:", "[cite as", "cite as"].into_iter().find(is_label).unwrap_or_default();
    let line = text[line_start + label.len()..].trim_start();
    let start = text.len() - line.len();
    let is_volume = |&at: &usize| at == 0 || line.as_bytes()[at - 1] == b' ';
    let mut volumes = line.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).filter(is_volume).take(3);
    let (at, (mut citations, mut year, mut end)) =
        volumes.find_map(|at| Some((at, us::citations_at(text, start + at)?)))?;
    loop {
        // A citation that stops at a comma runs on in the next line.
        if &text[end..] == "," {
            return None;
        }
        let rest = text[end..].trim_start_matches([',', ';', ' ', '.', '*', ']']);
        match us::citations_at(text, text.len() - rest.len()) {
            Some((more, its_year, its_end)) => {
                citations.extend(more);
                (year, end) = (year.or(its_year), its_end);
            }
            // A header may add a series that no list knows.
            None if rest.is_empty() || at == 0 && rest.starts_with(|c: char| c.is_ascii_digit()) && rest.len() < 60 => {
                break;
            }
            None => return None,
        }
    }
    let caption = start..start + line[..at].trim_end_matches([',', ' ']).len();
    let is_titled = ["In re ", "In Re ", "Ex parte ", "Matter of "].iter().any(|title| line.starts_with(title));
    let is_caption = || {
        !label.is_empty()
            || is_titled
            || name_before(text, start, start + at).is_some_and(|(name, _)| name.start == start)
    };
    (at == 0 || is_caption()).then(|| Line::Citations { caption: (at > 0).then_some(caption), citations, year })
}
