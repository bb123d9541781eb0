//! Finds where a header ends, and chooses its caption, court, date and citations from its classified lines.

use super::dates::{self, DateKind, Dated};
use super::line_kind::{HeaderLine, LineKind, Topic, is_heading};
use super::names::citation_start;
use super::{caption, lines};
use crate::cite::aside::is_aside_word;
use crate::cite::names::{clean, first_versus};
use crate::cite::reference::Reader;
use crate::cite::{Citation, Mention};
use crate::document::{Date, Jurisdiction};

/// The most lines in a header.
const MAX_LINES: usize = 80;

/// More short lines of possible prose than this, in a row, end the header.
const MAX_DOUBTFUL: usize = 3;

/// How many lines past the first prose are searched for a labelled citation.
const MAX_LINES_ABOVE: usize = 12;

#[derive(Default)]
pub(super) struct Chosen {
    pub caption: Option<String>,
    /// The captions of other cases that were decided with it.
    pub companions: Option<String>,
    pub court: Option<String>,
    pub date: Option<Date>,
    pub citations: Vec<Citation>,
    pub below: Vec<Mention>,
    pub end: usize,
}

/// Reads the header of a text whose fields give these `citations`.
pub(super) fn choose(text: &str, citations: Vec<Citation>, reader: Reader<'_>) -> Chosen {
    let mut lines = header_lines(text, reader);
    let mut chooser =
        Chooser { text, home: reader.home, chosen: Chosen { citations, ..Chosen::default() }, ..Chooser::default() };
    chooser.is_formal = lines.iter().any(|line| {
        matches!(line.kind, LineKind::Docket | LineKind::Court | LineKind::Date(_))
            || line.topic == Some(Topic::Identity)
    });
    // Several lines of "name, citation" are a list of authorities.
    let is_title =
        |line: &&HeaderLine| matches!(&line.kind, LineKind::Citations(mentions) if mentions[0].name.is_some());
    if !chooser.is_formal && lines.iter().filter(is_title).count() > 1 {
        return chooser.chosen;
    }
    let length = (0..lines.len()).find(|&place| !chooser.take(&lines, place));
    lines.truncate(length.unwrap_or(lines.len()));
    chooser.finish(&lines)
}

/// The lines from the start to the first that is plainly prose. Notices are read past, and so is any prose above a line
/// that says it gives the citation.
fn header_lines(text: &str, reader: Reader<'_>) -> Vec<HeaderLine> {
    let mut all = lines::segments(text, reader).take(MAX_LINES).map(|segment| HeaderLine::read(text, segment, reader));
    let (mut lines, mut doubtful, mut notice_end, mut wrapped_end) = (Vec::<HeaderLine>::new(), 0, 0, 0);
    while let Some(mut line) = all.next() {
        if line.topic == Some(Topic::Notice)
            && !matches!(line.kind, LineKind::Date(Dated { kind: DateKind::Decided, .. }))
        {
            wrapped_end = sentence_end(text, line.span.start);
            notice_end = paragraph_end(text, line.span.start).max(line.span.end);
        }
        if line.span.start < wrapped_end && line.topic != Some(Topic::Identity) {
            line.kind = LineKind::Furniture;
        }
        if line.span.start < notice_end
            && (line.topic.is_some()
                || matches!(
                    line.kind,
                    LineKind::Prose | LineKind::Doubtful | LineKind::Citing(_) | LineKind::Citations(_)
                ))
            && line.topic != Some(Topic::Identity)
        {
            line.kind = LineKind::Furniture;
        }
        // A citator lists the later cases that cite this one, in codes that may run over several lines.
        let written = &text[line.span.clone()];
        let is_coded = written.bytes().filter(u8::is_ascii_lowercase).count() * 10 < written.len()
            && written.contains(|c: char| c.is_ascii_digit());
        if lines.last().is_some_and(|above| above.topic == Some(Topic::Related))
            && is_coded
            && !matches!(line.kind, LineKind::Date(_) | LineKind::Words if !written.contains(['(', '[']))
        {
            line.topic = Some(Topic::Related);
        }
        if line.topic == Some(Topic::Related) {
            line.kind = LineKind::Furniture;
        }
        doubtful = match line.kind {
            LineKind::Doubtful | LineKind::Citing(_) if line.topic.is_none() => doubtful + 1,
            LineKind::Words | LineKind::Furniture => doubtful,
            _ => 0,
        };
        if matches!(line.kind, LineKind::Prose) || doubtful > MAX_DOUBTFUL {
            let is_cited = |line: &HeaderLine| matches!(line.kind, LineKind::Citations(_));
            let may_be_above =
                !lines.iter().any(|line| is_cited(line) || matches!(line.kind, LineKind::Date(_) | LineKind::Court));
            let mut later = all.by_ref().take(if may_be_above { MAX_LINES_ABOVE } else { 0 });
            let Some(labelled) = later.find(|line| line.topic == Some(Topic::Identity) && is_cited(line)) else {
                break;
            };
            (line, doubtful) = (labelled, 0);
        }
        lines.push(line);
    }
    lines
}

/// The end of a sentence that opens at `start` and is wrapped over full lines, or else `start`.
fn sentence_end(text: &str, start: usize) -> usize {
    const SHORTEST_FULL: usize = 55;
    let mut end = start;
    for line in text[start..].split_inclusive('\n').take(10) {
        end += line.len();
        if line.trim_end().ends_with('.') {
            return end;
        }
        if line.len() < SHORTEST_FULL {
            break;
        }
    }
    start
}

/// Where the empty line after `start` begins, if one comes soon.
fn paragraph_end(text: &str, start: usize) -> usize {
    let mut end = start;
    let is_empty = |line: &str| {
        end += line.len();
        line.trim().is_empty()
    };
    if text[start..].split_inclusive('\n').take(10).any(is_empty) { end } else { start }
}

#[derive(Default)]
struct Chooser<'t> {
    text: &'t str,
    home: Jurisdiction,
    chosen: Chosen,
    /// Whether the header has a line that no list of authorities would have.
    is_formal: bool,
    /// The topic of the last line that had one.
    topic: Option<Topic>,
    /// Whether a line that may be prose came after the last that was plainly the header's.
    follows_prose: bool,
    dates: Vec<(DateKind, Date)>,
    /// The year of its own citations.
    year: Option<i16>,
    /// Whether a line so far names two parties.
    has_caption: bool,
    /// The name that stands with its own citations.
    title: Option<String>,
}

impl Chooser<'_> {
    /// Records what the line at `place` gives, and says whether the header continues.
    fn take(&mut self, lines: &[HeaderLine], place: usize) -> bool {
        let line = &lines[place];
        let written = &self.text[line.value.clone()];
        self.topic = line.topic.or(self.topic);
        self.has_caption |= match line.kind {
            LineKind::Words => first_versus(self.text, line.value.clone()).is_some(),
            _ => matches!(line.kind, LineKind::Versus(true)),
        };
        let is_known = match &line.kind {
            _ if line.topic == Some(Topic::Related) => true,
            LineKind::Citations(mentions) | LineKind::Citing(mentions) if self.is_below(line, mentions) => {
                self.chosen.below.extend(mentions.iter().cloned());
                true
            }
            LineKind::Citations(mentions) if self.is_own(line, mentions, place) => {
                self.take_own(line, mentions);
                true
            }
            LineKind::Citations(mentions) | LineKind::Citing(mentions) => {
                let is_repeated = mentions.iter().all(|mention| self.has_any(&mention.citations));
                // What is left of a title that was cut, or a line of citations with some that no one could read.
                let is_damaged =
                    line.topic == Some(Topic::Identity) || place == 0 && dates::split_off(written).1.is_some();
                if !is_repeated && !is_damaged {
                    // Above the parties' names, it is an editor's note.
                    return self.chosen.end > 0
                        && !self.has_caption
                        && self.title.is_none()
                        && line.topic.is_none()
                        && line.value == line.span;
                }
                self.take_own(line, mentions);
                true
            }
            LineKind::Date(dated) => self.take_date(*dated, place.checked_sub(1).map(|above| &lines[above].kind)),
            LineKind::Court
                if self.chosen.court.is_none() && self.topic != Some(Topic::Below) && !self.follows_prose =>
            {
                self.chosen.court = Some(self.court(lines, place));
                true
            }
            LineKind::Doubtful if line.topic.is_none() => {
                self.follows_prose = true;
                false
            }
            LineKind::Docket => !self.follows_prose,
            _ => line.topic == Some(Topic::Below) && !self.follows_prose && !matches!(line.kind, LineKind::Furniture),
        };
        if is_known {
            (self.chosen.end, self.follows_prose) = (line.span.end, false);
        }
        true
    }

    fn has_any(&self, citations: &[Citation]) -> bool {
        citations.iter().any(|citation| self.chosen.citations.iter().any(|known| known.key() == citation.key()))
    }

    /// Whether a line cites the decision under appeal: its topic says so, or it gives a second neutral citation.
    fn is_below(&self, line: &HeaderLine, mentions: &[Mention]) -> bool {
        let cited = &mentions[0].citations;
        let is_rival =
            |known: &Citation| known.is_neutral() && cited[0].is_neutral() && known.series() != cited[0].series();
        let is_second = matches!(line.kind, LineKind::Citations(_))
            && (mentions[0].name.is_none() || line.topic == Some(Topic::Identity))
            && self.chosen.citations.iter().any(is_rival);
        !self.has_any(cited) && (self.topic == Some(Topic::Below) || is_second && self.home != Jurisdiction::Eu)
    }

    fn is_own(&self, line: &HeaderLine, mentions: &[Mention], place: usize) -> bool {
        const LAST_PLACE_OF_A_TITLE: usize = 12;
        let is_sentence = self.text[line.span.clone()].ends_with('.') && !self.is_formal;
        let is_title = self.title_in(line, mentions).is_some();
        match is_title {
            _ if line.topic == Some(Topic::Identity) || self.has_any(&mentions[0].citations) => true,
            true => {
                !is_sentence
                    && !self.has_caption
                    && !self.follows_prose
                    && self.chosen.citations.is_empty()
                    && place <= LAST_PLACE_OF_A_TITLE
            }
            false => !is_sentence && (!self.follows_prose || self.is_formal && self.chosen.citations.is_empty()),
        }
    }

    fn take_own(&mut self, line: &HeaderLine, mentions: &[Mention]) {
        for mention in mentions {
            add_own(&mut self.chosen.citations, &mention.citations);
            self.year = self.year.into_iter().chain(mention.year).min();
            self.dates.extend(mention.day.map(|day| (DateKind::Filed, day)));
        }
        let written = &self.text[line.value.clone()];
        self.dates.extend(dates::split_off(written).1.map(|day| (DateKind::Filed, day)));
        self.title = self.title.take().or_else(|| self.title_in(line, mentions));
    }

    /// The name that stands before the citations in a line.
    fn title_in(&self, line: &HeaderLine, mentions: &[Mention]) -> Option<String> {
        let end = citation_start(&self.text[..line.value.end], &mentions[0]).max(line.value.start);
        let title = self.text[line.value.start..end].trim_end_matches([',', ' ']);
        let is_name = mentions[0].name.is_some() && title.contains(' ')
            || first_versus(title, 0..title.len()).is_some()
            || title.contains(' ') && !title.split([' ', ';']).all(is_aside_word);
        (is_name && line.topic.is_none() | (line.value != line.span)).then(|| {
            mentions[0]
                .name
                .clone()
                .filter(|_| mentions[0].span.start <= line.value.start)
                .unwrap_or_else(|| clean(title))
        })
    }

    /// Records a date. A bare one takes its kind from a label on the line above.
    fn take_date(&mut self, Dated { date, kind }: Dated, above: Option<&LineKind>) -> bool {
        let kind = match above {
            Some(LineKind::Date(Dated { date: None, kind: labelled })) if kind == DateKind::Bare => *labelled,
            _ => kind,
        };
        if self.topic == Some(Topic::Below) && kind > DateKind::Bare {
            self.topic = None;
        }
        // Singapore lists the days of the hearing, and then that of the decision.
        let is_bare = |line: &LineKind| matches!(line, LineKind::Date(Dated { date: Some(_), kind: DateKind::Bare }));
        if self.home != Jurisdiction::Us && kind == DateKind::Bare && above.is_some_and(is_bare) {
            self.dates.pop_if(|earlier| earlier.0 == DateKind::Bare && Some(earlier.1) < date);
        }
        let is_trusted = !self.follows_prose || kind != DateKind::Bare || self.is_formal && self.chosen.end > 0;
        self.dates.extend(date.filter(|_| is_trusted).map(|date| (kind, date)));
        is_trusted && date.is_some()
    }

    /// The court's name, with the circuit or district that the next line may give.
    fn court(&self, lines: &[HeaderLine], place: usize) -> String {
        let mut name = clean(&self.text[lines[place].value.clone()]);
        let venue = lines.get(place + 1).map(|next| &self.text[next.span.clone()]).filter(|next| {
            let lower = next.to_lowercase();
            self.home == Jurisdiction::Us
                && is_heading(next)
                && (lower.contains("circuit") || lower.contains("district"))
        });
        name.extend(venue.map(|venue| format!(" {}", clean(venue))));
        let name =
            ["IN THE ", "In the ", "In The ", "("].iter().fold(&*name, |name, lead| name.trim_start_matches(lead));
        let name = name.trim_end_matches(" Decisions").trim_end_matches(',');
        super::names::without_full_stop(name).to_owned()
    }

    fn finish(mut self, lines: &[HeaderLine]) -> Chosen {
        // The year in a citation is the decision's, or its report's. A bare date of another year is the hearing's.
        let lag = if self.home == Jurisdiction::Us { 0 } else { 2 };
        let year = self.year;
        let is_of_its_year = |date: Date| year.is_none_or(|year| (year - lag..=year).contains(&date.year()));
        let possible = self
            .dates
            .iter()
            .filter(|&&(kind, date)| kind > DateKind::Bare || kind == DateKind::Bare && is_of_its_year(date));
        let best = possible.min_by_key(|&&(kind, date)| (!date.is_day(), std::cmp::Reverse(kind)));
        let mut date = best.map(|dated| dated.1);
        let is_cited = self.home == Jurisdiction::Us && !self.chosen.citations.is_empty();
        if let Some((caption, span)) = caption::find(self.text, lines, is_cited, self.home) {
            let is_next = lines.iter().all(|line| {
                line.span.end <= self.chosen.end
                    || line.span.start >= span.start
                    || !matches!(line.kind, LineKind::Doubtful)
            });
            if is_next && (self.chosen.end > 0 || span.len() < 600) {
                self.chosen.end = self.chosen.end.max(span.end);
                let (caption, day) = dates::split_off(&caption);
                (self.chosen.caption, date) =
                    (Some(caption.to_owned()), date.filter(|date| date.is_day()).or(day).or(date));
                let later = lines.iter().skip_while(|line| line.span.start < span.end);
                let joined = later.take_while(|line| {
                    matches!(line.kind, LineKind::Words | LineKind::Versus(_) | LineKind::Role) && line.topic.is_none()
                });
                let joined: Vec<&str> = joined.map(|line| &self.text[line.span.clone()]).collect();
                self.chosen.companions =
                    Some(joined.join(" ")).filter(|joined| first_versus(joined, 0..joined.len()).is_some());
            }
        }
        if self.chosen.end > 0 && self.is_formal && !date.is_some_and(Date::is_day) {
            let is_possible = |day: &Date| is_of_its_year(*day) && date.is_none_or(|known| known.year() == day.year());
            date = dates::stated_later(&self.text[self.chosen.end..], self.home).find(is_possible).or(date);
        }
        self.chosen.date = date.or(self.year.map(Date::from_year));
        // A running head repeats the caption in capitals, but a publisher's title is the name that lawyers use.
        Chosen { caption: self.title.or(self.chosen.caption.take()), ..self.chosen }
    }
}

/// A decision appears once in a series, so a second citation in one is another decision's. Joined cases have several
/// numbers, which are written together.
pub(super) fn add_own(citations: &mut Vec<Citation>, more: &[Citation]) {
    let known = citations.len();
    for citation in more {
        let is_rival =
            |earlier: &Citation| earlier.series() == citation.series() || earlier.is_neutral() && citation.is_neutral();
        if !citations[..known].iter().any(is_rival) && !citations.contains(citation) {
            citations.push(citation.clone());
        }
    }
}
