//! Reads who a document is from the lines above its text.

mod abroad;
mod caption;
pub(super) mod jurisdiction;
mod lines;

use serde::{Deserialize, Serialize};

use self::lines::Line;
use super::names::{clean, is_versus};
use super::{Citation, Lexicon, Parties, us};
use crate::document::{Date, Jurisdiction, Metadata, Span};

/// A document's identity.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
    /// Whose courts it comes from.
    pub jurisdiction: Jurisdiction,
    /// Where the header ends, in bytes.
    pub end: usize,
}

impl Header {
    /// Whether its citations or its court show that the highest court did not decide it.
    pub fn is_of_lower_court(&self) -> bool {
        let is_highest = |court: &String| {
            let court = court.to_lowercase();
            court == "scotus"
                || court.contains("supreme") && ["united states", "u.s."].iter().any(|name| court.contains(name))
        };
        let is_named =
            self.court.as_ref().is_some_and(|court| court.split(' ').count() > 2) || !self.citations.is_empty();
        is_named
            && !self.court.as_ref().is_some_and(is_highest)
            && !self.citations.iter().any(Citation::is_of_highest_court)
    }

    /// Reads the header of `text`. What the file's own `fields` say takes precedence.
    pub fn read(text: &str, fields: &Metadata) -> Self {
        Self::read_with(text, fields, &Lexicon::default())
    }

    /// As [`read`](Self::read), with a user's own reporters.
    pub fn read_with(text: &str, fields: &Metadata, lexicon: &Lexicon) -> Self {
        if !fields.parts.is_empty() {
            // An act has no parties, court or reporter.
            let jurisdiction = fields.jurisdiction.unwrap_or(Jurisdiction::Eu);
            return Self { name: fields.name.clone(), date: fields.date, jurisdiction, ..Self::default() };
        }
        let (mut header, mut caption) = read_lines(text);
        let is_plainly_us = header
            .citations
            .iter()
            .any(|own| own.is_of_highest_court() || own.series().contains('.') && own.series().len() > 4);
        let jurisdiction = fields
            .jurisdiction
            .or_else(|| if is_plainly_us { None } else { jurisdiction::shown(text) })
            .unwrap_or(Jurisdiction::Us);
        if jurisdiction != Jurisdiction::Us {
            (header, caption) = abroad::read(text, jurisdiction, lexicon);
        }
        let titles = [fields.title.clone(), Some(fields.id.replace('_', " "))].into_iter().flatten();
        let title = titles.into_iter().find(|title| title.split_whitespace().any(is_versus));
        if let Some(caption) = fields.name.clone().or(caption).or(title) {
            header.parties = Parties::of(&caption);
            header.name = Some(caption::short_name(&caption)).filter(|name| !name.is_empty());
        }
        header.jurisdiction = jurisdiction;
        header.court = fields.court.clone().or(header.court);
        header.date = fields.date.or(header.date);
        let mut citations: Vec<Citation> =
            fields.citations.iter().filter_map(|own| lexicon.parse(own, Some(jurisdiction))).flatten().collect();
        if citations.is_empty() {
            // Joined cases have several numbers in one series.
            citations = header.citations;
        } else {
            add_own(&mut citations, header.citations);
        }
        if citations.is_empty() {
            // Files are often named for the citation.
            citations =
                lexicon.parse(&fields.id, Some(jurisdiction)).or_else(|| in_running_head(text)).unwrap_or_default();
        }
        lexicon.add_aliases(&mut citations);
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

/// How many of the lines are the header's: it ends before a line that cites another case.
fn header_length(text: &str, lines: &[(Span, Line)]) -> usize {
    let has_formal_line = lines.iter().any(|(_, line)| matches!(line, Line::Docket | Line::Court | Line::Date(..)));
    let cited = |with_caption: bool| {
        lines.iter().filter_map(move |(_, line)| match line {
            Line::Citations { caption, citations, .. } if caption.is_some() == with_caption => Some(citations),
            _ => None,
        })
    };
    let is_own = |citations: &[Citation]| cited(false).flatten().any(|own| citations.contains(own));
    // Several lines of "name, citation" are a list of authorities, and one that ends in a full stop is a sentence.
    let has_title = cited(true).count() == 1 || has_formal_line && cited(false).count() == 0;
    let mut titles = 0;
    let ends_header = |(place, (span, line)): (usize, &(Span, Line))| match line {
        Line::Citations { .. } if text[span.clone()].ends_with('.') && !has_formal_line => true,
        Line::Citations { caption: Some(_), citations, .. } => {
            titles += 1;
            let follows_prose = lines[..place].iter().any(|(_, line)| matches!(line, Line::Unknown));
            !is_own(citations) && (follows_prose || place > 2 || titles > 1 || !has_title)
        }
        Line::Citing(citations) => {
            // A database prints more of its own citations under the title.
            let is_under_title = place == 1 && titles == 1 && has_formal_line;
            !is_own(citations) && !is_under_title
        }
        _ => false,
    };
    lines.iter().enumerate().position(ends_header).unwrap_or(lines.len())
}

/// Lines of words that follow one another.
struct Caption {
    span: Span,
    words: String,
}

impl Caption {
    fn of(text: &str, span: Span) -> Self {
        let mut written = text[span.clone()].replace("-against-", "v.");
        // Text that was stripped of its markup has "HOLTv.MARSH".
        let is_run_on = |&at: &usize| {
            written[..at].ends_with(|c: char| c.is_uppercase() || c.is_ascii_digit() || ",.)".contains(c))
        };
        if let Some(at) = written.match_indices("v.").map(|(at, _)| at).find(is_run_on) {
            written.replace_range(at..at + 2, " v. ");
        }
        Self { span, words: clean(&written) }
    }

    fn is_versus(&self) -> bool {
        self.words.split(' ').any(is_versus)
    }

    /// Whether only a "v." could part it from `next`, so that they belong together whatever stands between them.
    fn leads_to(&self, next: &Self) -> bool {
        [self.words.rsplit(' ').next(), next.words.split(' ').next()].into_iter().flatten().any(is_versus)
    }
}

fn read_lines(text: &str) -> (Header, Option<String>) {
    let mut lines = lines::read(text);
    lines.truncate(header_length(text, &lines));
    let mut header = Header::default();
    let (mut year, mut is_decided) = (None, false);
    let mut captions: Vec<Caption> = Vec::new();
    let (mut in_caption, mut may_be_prose) = (false, false);
    for (span, line) in lines {
        let was_in_caption = std::mem::replace(&mut in_caption, matches!(line, Line::Words));
        match line {
            Line::Words => {
                let next = Caption::of(text, span);
                match captions.last_mut() {
                    Some(open) if was_in_caption || open.leads_to(&next) => {
                        (open.span.end, open.words) = (next.span.end, format!("{} {}", open.words, next.words));
                    }
                    _ => captions.push(next),
                }
                continue;
            }
            Line::Unknown | Line::Citing(_) | Line::Furniture => {
                may_be_prose |= matches!(line, Line::Unknown);
                continue;
            }
            Line::Citations { caption, citations, year: cited_year }
                if !may_be_prose || header.citations.is_empty() =>
            {
                captions.extend(caption.map(|span| Caption::of(text, span)));
                add_own(&mut header.citations, citations);
                year = year.or(cited_year);
            }
            Line::Court if header.court.is_none() => {
                header.court = Some(clean(&text[span.clone()]).trim_end_matches(['.', ',']).to_owned());
            }
            Line::Date(Some(date), says_decided)
                if (!is_decided || text[span.clone()].starts_with("Decided"))
                    && (says_decided || header.date.is_none() && !may_be_prose) =>
            {
                (header.date, is_decided) = (Some(date), says_decided);
            }
            _ if may_be_prose => continue,
            _ => {}
        }
        (header.end, may_be_prose) = (span.end, false);
    }
    // The year in a citation is the decision's; a bare date of another year is the argument's or the term's.
    header.date = header.date.filter(|date| is_decided || year.is_none_or(|year| year == date.year()));
    header.date = header.date.or(year.map(Date::from_year));
    let versus = captions
        .iter()
        .find(|caption| caption.is_versus())
        .filter(|caption| header.end > 0 || caption.words.len() < 600);
    let untitled = captions
        .first()
        .filter(|first| !header.citations.is_empty() && (first.span.end < header.end || first.span.len() < 80));
    let caption = versus.or(untitled);
    let is_next =
        |caption: &&Caption| text.get(header.end..caption.span.start).is_some_and(|gap| gap.trim().is_empty());
    header.end = caption.filter(is_next).map_or(header.end, |caption| caption.span.end);
    (header, caption.map(|caption| caption.words.clone()))
}

/// A slip opinion gives its volume only at the head of its later pages.
fn in_running_head(text: &str) -> Option<Vec<Citation>> {
    const LABEL: &str = "Cite as: ";
    const FIRST_PAGES: usize = 12_000;
    let at = memchr::memmem::find(&text.as_bytes()[..text.len().min(FIRST_PAGES)], LABEL.as_bytes())?;
    us::citations_at(text, at + LABEL.len()).map(|found| found.0)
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
    fn courts_own_layouts_are_read_past_notices_rules_and_columns() {
        let slip = "(Slip Opinion)     OCTOBER TERM, 2019     1\n\nNOTE: The syllabus is not\nthe opinion. See Kent v. Lyle, 200 U. S. 321.\n\n\
            SUPREME COURT OF THE UNITED STATES\n____\nSyllabus\nHOLT v. OHIO\nNo. 18–5. Argued October 7, 2019—Decided April 20, 2020\n\
            We hold that a jury in a state court must be of one mind before it may convict anybody of a serious offence.\nCite as: 590 U. S. ____ (2020)";
        assert_eq!(summary(slip), "Holt v. Ohio | 590 U.S. ___ | SUPREME COURT OF THE UNITED STATES | 2020-04-20 | We");
        let typed = "FOR PUBLICATION\nUNITED STATES COURT OF APPEALS\nFOR THE NINTH CIRCUIT\nHOLT LABS, INC.,    )   No. 17-1\n\
            Plaintiff,    )\n   D.C. No. 5\n-against-    )\nMARSH CORPORATION,    )\nDefendant.\nFiled September 9, 2019\nWe affirm it.";
        assert_eq!(
            summary(typed),
            "Holt Labs, Inc. v. Marsh Corporation |  | UNITED STATES COURT OF APPEALS | 2019-09-09 | We"
        );
        let database = "Holt v. Ohio\nApril 29, 2014, Argued; June 25, 2014, Decided\nReporter\n573 U.S. 373 *; 134 S. Ct. 2473 **\nWe affirm it.";
        assert_eq!(summary(database), "Holt v. Ohio | 573 U.S. 373; 134 S. Ct. 2473 |  | 2014-06-25 | We");
    }

    #[test]
    fn other_countries_headers_are_known_by_their_words() {
        let indian = "RAO v. STATE OF BIHAR [1963] INSC 17; AIR 1963 SC 637 (10 May 1963)\nCITATOR INFO :\nR 1971 SC1132 (83)\nThe levy fails.";
        assert_eq!(summary(indian), "Rao v. State of Bihar | [1963] INSC 17; AIR 1963 SC 637 |  | 1963-05-10 | The");
        let english = "Neutral Citation Number: [2020] EWCA Civ 16\nIN THE COURT OF APPEAL\nDate: 04/02/2020\nPELL Appellant\n- and -\nORME Respondent";
        assert_eq!(summary(english), "Pell v. Orme | [2020] EWCA Civ 16 | COURT OF APPEAL | 2020-02-04 | ORME");
        let european =
            "CASE OF AMES v. POLAND\n(Application no. 160/90)\nSTRASBOURG\n22 September 2009\nFINAL text\n01/03/2010";
        assert_eq!(
            summary(european),
            "Ames v. Poland | no. 160/90 | European Court of Human Rights | 2009-09-22 | FINAL"
        );
    }

    #[test]
    fn prose_and_lists_of_authorities_are_no_header() {
        assert_eq!(summary("Holt v. Marsh, 512 U.S. 201 (1994), held the tax void."), " |  |  |  | Holt");
        assert_eq!(summary("They rely on this.\n\nHolt v. Marsh, 512 U.S. 201\n(1994)."), " |  |  |  | They");
        assert_eq!(summary("Holt v. Marsh, 512 U.S. 201,\n209 (1994)."), " |  |  |  | Holt");
        assert_eq!(summary("Holt v. Marsh, 512 U.S. 201 (1994)."), " |  |  |  | Holt");
        assert_eq!(summary("Holt v. Marsh, 512 U.S. 201\nVale v. Ohio, 513 U.S. 9\n"), " |  |  |  | Holt");
    }
}
