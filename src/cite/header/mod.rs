//! Reads a document's name, court, date and citations from its fields and from the lines above its text.
//!
//! Each line near the top is a candidate for one of these. Its label and its neighbours show whether it is about this
//! decision or another, and the best supported candidate wins.

mod caption;
mod casing;
mod choice;
mod dates;
pub(super) mod jurisdiction;
mod line_kind;
mod lines;
mod names;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::choice::Chosen;
use super::names::versus_in;
use super::reference::Reader;
use super::{Citation, Court, Form, Lexicon, Mention, Parties, scan};
use crate::document::{Date, Jurisdiction, Metadata};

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
    /// The decisions under appeal that it cites. Each is a case of its own.
    pub below: Vec<Mention>,
    /// Whose courts it comes from.
    pub jurisdiction: Jurisdiction,
    /// Where the header ends, in bytes.
    pub end: usize,
}

impl Header {
    /// What its citations and its court's name show of who decided it.
    pub fn decided_by(&self) -> Court {
        let named = self.court.iter().map(|name| Court::named(name, self.jurisdiction));
        self.citations.iter().map(Citation::court).chain(named).fold(Court::default(), Court::and)
    }

    /// Whether its citations or its court show that the highest court did not decide it.
    pub fn is_of_lower_court(&self) -> bool {
        self.decided_by().is_lower()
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
        let read = |home| Self::read_as(text, fields, lexicon.reader(home));
        let mut header = read(fields.jurisdiction.unwrap_or_default());
        // Detecting the jurisdiction costs more than reading a header twice, so it is skipped for a US citation.
        let is_american = |citation: &Citation| {
            let series = citation.series();
            citation.volume_number().is_some() && (series == "U.S." || series.contains('.') && series.ends_with("d"))
        };
        if fields.jurisdiction.is_none() && !header.citations.iter().any(is_american) {
            let said: Vec<&str> =
                fields.citations.iter().chain(&fields.court).chain(&fields.title).map(String::as_str).collect();
            let home = jurisdiction::detect_with(&said.join(" "), text).filter(|&home| home != header.jurisdiction);
            header = home.map_or(header, read);
        }
        if header.citations.is_empty() {
            // Files are often named for the citation.
            let named = lexicon.parse(&fields.id.replace('_', " "), Some(header.jurisdiction));
            let named = named.filter(|citations| citations[0].is_listed());
            header.citations = named.or_else(|| in_running_head(text, lexicon)).unwrap_or_default();
        }
        lexicon.add_aliases(&mut header.citations);
        header.citations.sort_by_key(Citation::precedence);
        header
    }

    fn read_as(text: &str, fields: &Metadata, reader: Reader<'_>) -> Self {
        let given = FromFields::of(fields, reader);
        let Chosen { caption, companions, court, date, citations, mut below, end } =
            choice::choose(text, given.citations, reader);
        let file_name = fields.id.replace('_', " ");
        let from_file = given.title.or(versus_in(&file_name, 0..file_name.len()).map(|_| file_name));
        let (body, home) = (&text[end..], reader.home);
        let (name, parties) = match (given.name, caption.or(from_file)) {
            (Some(name), _) => (names::as_given(&name, body, home), Parties::of(&name)),
            (None, Some(caption)) => (
                names::shortened(&caption, body, home),
                Parties::of(&format!("{} {}", names::with_plain_versus(&caption), companions.unwrap_or_default())),
            ),
            (None, None) => Default::default(),
        };
        let name = Some(name).filter(|name| !name.is_empty());
        for mention in &mut below {
            mention.form = Form::History;
            if mention.name.is_none() {
                (mention.name, mention.parties) = (name.clone(), name.as_deref().map(Parties::of).unwrap_or_default());
            }
        }
        let strasbourg = (home == Jurisdiction::Echr).then(|| "European Court of Human Rights".to_owned());
        let court = fields.court.clone().or(strasbourg).or_else(|| Some(casing::recased(&court?, "")));
        let dates = [date, given.date].into_iter().flatten();
        let date = fields.date.or(dates.min_by_key(|date| !date.is_day()));
        Self { name, parties, court, date, citations, below, jurisdiction: home, end }
    }
}

/// What a file's fields give, once each is parted into the name, citations and date that it may hold.
#[derive(Default)]
struct FromFields {
    name: Option<String>,
    /// A name from a page's title, which counts for less than a caption.
    title: Option<String>,
    citations: Vec<Citation>,
    date: Option<Date>,
}

impl FromFields {
    fn of(fields: &Metadata, reader: Reader<'_>) -> Self {
        let mut given = Self::default();
        for written in &fields.citations {
            let name = given.take(written, reader).filter(|name| name != written);
            given.name = given.name.take().or(name);
        }
        if let Some(written) = &fields.name {
            given.name = given.take(written, reader).or_else(|| Some(written.clone()));
        }
        let title = fields.title.as_ref().and_then(|written| Some((given.take(written, reader)?, written)));
        match title {
            // A title that gives the citation or the day too is the publisher's name for the case.
            Some((name, written)) if name != *written && given.name.is_none() => given.name = Some(name),
            title => given.title = title.map(|title| title.0),
        }
        given
    }

    /// Takes the citations and the date in "Holt v Marsh [2005] EWCA Civ 1 (19 May 2005)" or "Rao vs Das on 24 April,
    /// 1973", and gives the name if there is one.
    fn take(&mut self, written: &str, reader: Reader<'_>) -> Option<String> {
        let mentions = scan::listed(written, 0..written.len(), reader);
        let is_bare =
            |mention: &&Mention| mention.name.is_none() && written[..mention.span.start].split_whitespace().count() < 2;
        let first =
            mentions.first().filter(|first| is_bare(first) || first.citations[0].is_listed() || first.name.is_some());
        if first.is_some() {
            let cited = mentions.iter().take(1).chain(mentions[1..].iter().take_while(|more| more.name.is_none()));
            cited.for_each(|mention| choice::add_own(&mut self.citations, &mention.citations));
        }
        let (dated, day) = dates::split_off(written);
        let name = match first {
            Some(first) if is_bare(&first) => "",
            Some(first) => &written[..names::citation_start(written, first)],
            None => dated,
        };
        let name = name.trim_end_matches([' ', ',', '-', ':']);
        let is_name = first.is_some() || versus_in(name, 0..name.len()).is_some();
        self.date = self.date.or(day.filter(|_| is_name)).or(first.and_then(|first| first.year).map(Date::from_year));
        (is_name && !name.is_empty()).then(|| name.to_owned())
    }
}

/// A slip opinion gives its volume only at the head of its later pages, and Ohio's reports after the names of counsel.
fn in_running_head(text: &str, lexicon: &Lexicon) -> Option<Vec<Citation>> {
    const LABEL: &str = "Cite as";
    const FIRST_PAGES: usize = 12_000;
    let at = memchr::memmem::find(&text.as_bytes()[..text.len().min(FIRST_PAGES)], LABEL.as_bytes())? + LABEL.len();
    let line = at..at + text[at..].find('\n').unwrap_or(text.len() - at);
    let first = scan::listed(text, line, lexicon.reader(Jurisdiction::Us)).into_iter().next();
    first.filter(|mention| mention.span.start <= at + ": ".len()).map(|mention| mention.citations)
}
