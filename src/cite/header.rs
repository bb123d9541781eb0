//! Reads who a document is from the lines above its text.

use super::names::{clean, is_versus};
use super::{Citation, Parties, caption, us};
use crate::document::{Date, Metadata, Span};
use crate::text::sentences;

/// A header lies within this many bytes of the start.
const REACH: usize = 6000;

/// Lower-case words that a caption may hold without being prose.
#[rustfmt::skip]
const CAPTION_WORDS: &[&str] = &[
    "v", "vs", "of", "the", "and", "for", "et", "al", "etc", "ex", "rel", "re", "parte", "in", "error", "as", "a", "an",
    "plaintiff", "plaintiffs", "defendant", "defendants", "appellant", "appellants", "appellee", "appellees", "others",
    "petitioner", "petitioners", "respondent", "respondents", "complainant", "complainants", "intervener", "original",
    "corporation", "by", "on", "de", "ux",
];

/// A document's identity.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Header {
    /// The case's name as lawyers shorten it.
    pub name: Option<String>,
    /// Every party in the caption.
    pub parties: Parties,
    /// The deciding court.
    pub court: Option<String>,
    /// The date of decision.
    pub date: Option<Date>,
    /// The case's own citations, the one that names it first.
    pub citations: Vec<Citation>,
    /// Where the header ends, in bytes.
    pub end: usize,
}

/// What one line of a header is.
enum Line {
    /// Own citations, with the caption before them if there is one.
    Citations {
        caption: Option<Span>,
        citations: Vec<Citation>,
        year: Option<i16>,
    },
    Docket,
    Court,
    /// A date, and whether it is said to be that of the decision.
    Date(Option<Date>, bool),
    /// A party, or something else that is short.
    Words,
}

impl Header {
    /// Reads the header of `text`. What the file's own `fields` say takes precedence.
    pub fn read(text: &str, fields: &Metadata) -> Self {
        let (mut header, caption) = read_lines(text);
        let title = fields.title.clone().filter(|title| title.split_whitespace().any(is_versus));
        if let Some(caption) = fields.name.clone().or(caption).or(title) {
            header.parties = Parties::of(&caption);
            header.name = Some(caption::short_name(&caption)).filter(|name| !name.is_empty());
        }
        header.court = fields.court.clone().or(header.court);
        header.date = fields.date.or(header.date);
        let mut citations: Vec<Citation> =
            fields.citations.iter().filter_map(|own| super::parse(own)).flatten().collect();
        add_own(&mut citations, header.citations);
        if citations.is_empty() {
            // Files are often named for the citation.
            citations = super::parse(&fields.id).unwrap_or_default();
        }
        citations.sort_by_key(Citation::precedence);
        Self { citations, ..header }
    }
}

/// A decision appears once in a series, so a second citation in one is another decision's.
fn add_own(own: &mut Vec<Citation>, more: Vec<Citation>) {
    for citation in more {
        if own.iter().all(|known| known.series() != citation.series()) {
            own.push(citation);
        }
    }
}

fn read_lines(text: &str) -> (Header, Option<String>) {
    let mut header = Header::default();
    let (mut year, mut is_decided) = (None, false);
    let mut captions: Vec<Span> = Vec::new();
    let mut in_caption = false;
    let lines: Vec<(Span, Line)> =
        segments(text).map_while(|span| Some((span.clone(), classify(text, span)?))).collect();
    let has_formal_line = lines.iter().any(|(_, line)| matches!(line, Line::Docket | Line::Court | Line::Date(..)));
    let is_title = |line: &Line| matches!(line, Line::Citations { caption: Some(_), .. });
    // Several lines of "name, citation" are a list of authorities, and one that ends in a full stop is a sentence.
    let has_title = lines.iter().filter(|(_, line)| is_title(line)).count() == 1;
    for (place, (span, line)) in lines.into_iter().enumerate() {
        let was_in_caption = std::mem::replace(&mut in_caption, matches!(line, Line::Words));
        match line {
            Line::Words => {
                match captions.last_mut() {
                    Some(open) if was_in_caption => open.end = span.end,
                    _ => captions.push(span),
                }
                continue;
            }
            Line::Citations { caption: Some(_), .. } if place > 2 || !has_title => break,
            Line::Citations { .. } if text[span.clone()].ends_with('.') && !has_formal_line => break,
            Line::Citations { caption, citations, year: cited_year } => {
                captions.extend(caption);
                add_own(&mut header.citations, citations);
                year = year.or(cited_year);
            }
            Line::Court if header.court.is_none() => {
                header.court = Some(clean(&text[span.clone()]).trim_end_matches(['.', ',']).to_owned());
            }
            Line::Date(Some(date), says_decided) if !is_decided && (says_decided || header.date.is_none()) => {
                (header.date, is_decided) = (Some(date), says_decided);
            }
            Line::Court | Line::Docket | Line::Date(..) => {}
        }
        header.end = span.end;
    }
    // The year in a citation is the decision's; a bare date of another year is the argument's or the term's.
    header.date = header.date.filter(|date| is_decided || year.is_none_or(|year| year == date.year()));
    header.date = header.date.or(year.map(Date::from_year));
    let written = |span: &Span| clean(&text[span.clone()].replace(",v.", ", v. ").replace(".v.", ". v. "));
    let versus = captions.iter().find(|span| written(span).split(' ').any(is_versus));
    let untitled =
        captions.first().filter(|span| !header.citations.is_empty() && (span.end < header.end || span.len() < 80));
    let caption = versus.filter(|span| header.end > 0 || span.len() < 200).or(untitled);
    header.end = header.end.max(caption.filter(|span| span.start <= header.end + 2).map_or(0, |span| span.end));
    (header, caption.map(written))
}

/// The first lines. One that runs a whole header together is cut after its citation and into sentences.
fn segments(text: &str) -> impl Iterator<Item = Span> + '_ {
    let reach = (0..=REACH.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let mut offset = 0;
    text[..reach].split_inclusive('\n').flat_map(move |raw| {
        let start = offset + raw.len() - raw.trim_start().len();
        let line = start..start + raw.trim().len();
        offset += raw.len();
        let run_on = us::citations_at(&text[..line.end], start)
            .filter(|found| line.len() > 200 && text[found.2..].starts_with(' '));
        match run_on {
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

/// What the line is, or nothing if it is the first of the text proper.
fn classify(text: &str, span: Span) -> Option<Line> {
    let line = &text[span.clone()];
    if let Some(citations) = citations_line(&text[..span.end], span.start) {
        return Some(citations);
    }
    if us::scan(line, 0, None).iter().any(|mention| !mention.citations.is_empty()) {
        return None;
    }
    let lower = line.to_lowercase();
    let starts = |openings: &[&str]| openings.iter().any(|opening| lower.starts_with(opening));
    if starts(&["mr.", "messrs.", "*", "per curiam", "table of"]) && !starts(&["**"]) {
        return None;
    }
    if starts(&["no.", "nos.", "docket", "case no", "civil action"]) {
        return Some(Line::Docket);
    }
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let prose = words().filter(|word| word.starts_with(char::is_lowercase) && !CAPTION_WORDS.contains(word)).count();
    let has_versus = line.split([' ', ',']).any(|word| is_versus(word) || word.starts_with("v."));
    let ends_with_year =
        line.trim_end_matches(['.', '[', ']', '*']).ends_with(|c: char| c.is_ascii_digit()) || line.ends_with(']');
    let date = Date::last_in(line).or_else(|| line.rsplit(' ').next().filter(|word| word.contains('-'))?.parse().ok());
    if date.is_some() && ends_with_year && line.len() < 160 && !has_versus && !starts(&["on ", "in ", "the "]) {
        let says_decided = ["decided", "filed", "opinion", "date", "entered"].iter().any(|word| lower.contains(word));
        let is_bare = words().filter(|word| word.len() > 2).count() <= 1;
        return Some(Line::Date(date.filter(|_| says_decided || is_bare), says_decided));
    }
    if prose * 3 > words().count() || (prose > 0 && !has_versus && line.len() > 300) {
        return None;
    }
    let names_a_court = words().any(|word| word.eq_ignore_ascii_case("court")) && !has_versus && line.len() < 120;
    let is_caption = line.ends_with("ET AL.") || lower.contains("judge");
    if starts(&["appeal", "cross-appeal", "certiorari", "error to", "on ", "certificate", "in error"]) && !has_versus {
        return Some(Line::Docket);
    }
    Some(if names_a_court && !is_caption && !line.contains(':') { Line::Court } else { Line::Words })
}

/// A line of citations, which a label or a caption may precede. `text` ends with the line.
fn citations_line(text: &str, start: usize) -> Option<Line> {
    let line = &text[start..];
    let is_volume = |&at: &usize| at == 0 || line.as_bytes()[at - 1] == b' ' || line.as_bytes()[at - 1] == b':';
    let mut volumes = line.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).filter(is_volume).take(3);
    let (at, (mut citations, mut year, mut end)) =
        volumes.find_map(|at| Some((at, us::citations_at(text, start + at)?)))?;
    loop {
        let next = text.len() - text[end..].trim_start_matches([',', ';', ' ', '.']).len();
        match us::citations_at(text, next) {
            Some(more) => (year, end, ()) = (year.or(more.1), more.2, citations.extend(more.0)),
            // A header may add a series that no list knows.
            None if next == text.len()
                || at == 0 && text[next..].starts_with(|c: char| c.is_ascii_digit()) && text.len() - next < 60 =>
            {
                break;
            }
            None => return None,
        }
    }
    let before = line[..at].trim_end_matches([',', ' ']);
    let is_label =
        before.is_empty() || ["citation", "cite as"].iter().any(|label| before.to_lowercase().starts_with(label));
    let is_caption = || super::names::name_before(text, start, start + at).is_some_and(|(name, _)| name.start == start);
    (is_label || is_caption()).then(|| Line::Citations {
        caption: (!is_label).then(|| start..start + before.len()),
        citations,
        year,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(text: &str) -> String {
        let header = Header::read(text, &Metadata::default());
        let citations: Vec<&str> = header.citations.iter().map(Citation::as_str).collect();
        let date = header.date.map(|date| date.to_string());
        let cells = [header.name, Some(citations.join("; ")), header.court, date].map(Option::unwrap_or_default);
        format!("{} | {}", cells.join(" | "), text[header.end..].trim_start().split(' ').next().unwrap())
    }

    #[test]
    fn publishers_headers_give_name_citations_court_and_date() {
        let lawbox = "\n512 U.S. 201 (1994)\nHOLT ET AL.\nv.\nMARSH IRON CO.\nNo. 5.\nSupreme Court of United States.\n\
            Argued December 1, 2, 1993.\nDecided May 2, 1994.\nMr. Vale argued that the tax was void and so could not be laid.";
        let expected = "Holt v. Marsh Iron Co. | 512 U.S. 201 | Supreme Court of United States | 1994-05-02 | Mr.";
        assert_eq!(summary(lawbox), expected);
        assert_eq!(summary(&lawbox.replace('\n', "\r\n")), expected);
        assert_eq!(summary(&lawbox.trim().replace('\n', " ")), expected);
        assert_eq!(
            summary(
                "114 S. Ct. 9\n  512 U.S. 201\n  Ann HOLT, plaintiff in error,v.Bo MARSH.\n  May 2, 1994\n  Dismissed for want of a question."
            ),
            "Holt v. Marsh | 512 U.S. 201; 114 S. Ct. 9 |  | 1994-05-02 | Dismissed"
        );
        assert_eq!(
            summary(
                "In re Holt, 12 F.4th 88 (8th Cir. 2021)\nCourt of Appeals\nFiled: May 3rd, 2021\n\nWe affirm the order."
            ),
            "In re Holt | 12 F.4th 88 | Court of Appeals | 2021-05-03 | We"
        );
    }

    #[test]
    fn prose_and_lists_of_authorities_are_no_header() {
        assert_eq!(summary("Holt v. Marsh, 512 U.S. 201 (1994), held the tax void."), " |  |  |  | Holt");
        assert_eq!(summary("Holt v. Marsh, 512 U.S. 201 (1994)."), " |  |  |  | Holt");
        assert_eq!(summary("Holt v. Marsh, 512 U.S. 201\nVale v. Ohio, 513 U.S. 9\n"), " |  |  |  | Holt");
    }
}
