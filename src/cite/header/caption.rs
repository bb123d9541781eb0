//! Finds the lines that name the parties.

use super::line_kind::{HeaderLine, LineKind, Topic};
use super::names::is_role;
use crate::cite::names::{clean, first_versus, matter_title};
use crate::document::{Jurisdiction, Span};

/// The most lines that are read for one party.
const MAX_LINES_A_SIDE: usize = 8;

/// The caption among a header's lines, on one line, and where it stands. If the header `is_cited`, its first words are
/// taken for a name such as "The Marigold" even though they do not look like one.
pub(super) fn find(text: &str, lines: &[HeaderLine], is_cited: bool, home: Jurisdiction) -> Option<(String, Span)> {
    let is_of_caption = |line: &&HeaderLine| {
        !line.is_in_margin && !matches!(line.kind, LineKind::Docket) && line.topic != Some(Topic::Advocate)
    };
    let lines: Vec<&HeaderLine> = lines.iter().filter(is_of_caption).collect();
    let captions = Captions { text, lines: &lines };
    let first = |is_it: &dyn Fn(&HeaderLine) -> bool| {
        let line = lines.iter().find(|line| matches!(line.kind, LineKind::Words) && is_it(line))?;
        Some((clean(captions.written(line)), line.span.clone()))
    };
    let is_of_an_act =
        |line: &HeaderLine| captions.written(line).split(' ').any(|word| word.eq_ignore_ascii_case("act"));
    let has_words =
        |line: &HeaderLine| captions.written(line).split(' ').any(|word| word.chars().all(char::is_alphabetic));
    first(&|line| line.topic == Some(Topic::Identity) && line.value != line.span && has_words(line))
        .or_else(|| (0..lines.len()).find_map(|place| captions.around(place)))
        .or_else(|| captions.under_roles())
        .or_else(|| {
            first(&|line| {
                matter_title(captions.written(line).trim_start_matches("AND ")).is_some() && !is_of_an_act(line)
            })
        })
        .or_else(|| {
            first(&|line| {
                home == Jurisdiction::Us
                    && line.topic.is_none()
                    && captions.has_role(line)
                    && line.span.len() < 200
                    && !captions.written(line).contains(" for ")
            })
        })
        .or_else(|| first(&|line| is_cited && line.topic.is_none() && line.span.len() < 200))
}

struct Captions<'c> {
    text: &'c str,
    lines: &'c [&'c HeaderLine],
}

impl Captions<'_> {
    fn written(&self, line: &HeaderLine) -> &str {
        &self.text[line.value.clone()]
    }

    fn has_role(&self, line: &HeaderLine) -> bool {
        matches!(line.kind, LineKind::Role) || self.written(line).split(|c: char| !c.is_alphabetic()).any(is_role)
    }

    /// Whether a line can be one of a party's.
    fn is_party(&self, line: &HeaderLine) -> bool {
        matches!(line.kind, LineKind::Words | LineKind::Role | LineKind::Doubtful)
            && line.topic.is_none_or(|topic| topic == Topic::Parties)
    }

    /// The caption whose "v." is in the line at `place`.
    fn around(&self, place: usize) -> Option<(String, Span)> {
        let line = self.lines[place];
        let above = &self.lines[..place];
        let (before, after) = match line.kind {
            LineKind::Versus(true) => ("", ""),
            // Judges are listed with an "and" too.
            LineKind::Versus(false) => {
                let topic = above.iter().rev().find_map(|line| line.topic);
                (topic == Some(Topic::Parties) || self.has_role(above.last()?)).then_some(("", ""))?
            }
            LineKind::Words if self.is_party(line) => {
                let versus = first_versus(self.text, line.value.clone())?;
                // In a list of counsel, "V." is an initial.
                let is_initial = &self.text[versus.clone()] == "V."
                    && self.written(line).matches(',').count() > 2
                    && !self.has_role(line) | self.written(line).to_lowercase().contains("for ");
                (!is_initial).then_some(())?;
                (self.text[line.value.start..versus.start].trim(), self.text[versus.end..line.value.end].trim())
            }
            _ => return None,
        };
        let first = self.block_start(place, before);
        let is_whole = |side: &str| side.ends_with('.') || side.contains(',');
        let more = self.lines[place + 1..].iter().take(MAX_LINES_A_SIDE).scan(after.is_empty(), |is_open, line| {
            // Where the "v." has a line of its own, what follows it is a party whatever it seems to be.
            let is_party =
                self.is_party(line) || *is_open && matches!(line.kind, LineKind::Court | LineKind::Furniture);
            let was_open = std::mem::replace(is_open, matches!(line.kind, LineKind::Role) && *is_open);
            (is_party && (was_open || !is_whole(after))).then_some(line)
        });
        let below: Vec<&HeaderLine> = more.copied().collect();
        let below = &below[..self.block_length(line, &below, after.is_empty())];
        let side = |lines: &[&HeaderLine]| lines.iter().map(|line| self.written(line)).collect::<Vec<_>>().join(" ");
        let (first_party, second_party) =
            (format!("{} {before}", side(&self.lines[first..place])), format!("{after} {}", side(below)));
        let span = self.lines[first].span.start..below.last().unwrap_or(&line).span.end;
        let is_named =
            |party: &str| party.split(|c: char| !c.is_alphabetic()).any(|word| !word.is_empty() && !is_role(word));
        (is_named(&first_party) && is_named(&second_party))
            .then(|| (clean(&format!("{first_party} v. {second_party}")), span))
    }

    /// A caption with no "v.", whose parties are labelled: "Petitioner :- Ram Rao".
    fn under_roles(&self) -> Option<(String, Span)> {
        let mut parties = self.lines.iter().enumerate().filter_map(|(place, line)| {
            let role = self.text[line.span.start..line.value.start].trim_end_matches([':', ' ']);
            let is_beside = self.written(line).contains(char::is_alphabetic);
            let party = if is_beside { line } else { self.lines.get(place + 1)? };
            is_role(role)
                .then(|| (role, self.written(party).trim_start_matches(['-', ' ']), line.span.start..party.span.end))
        });
        let first = parties.next()?;
        let second = parties.find(|party| party.0 != first.0)?;
        let second_party = second.1.strip_prefix("1 ").unwrap_or(second.1);
        Some((clean(&format!("{} v. {second_party}", first.1)), first.2.start..second.2.end))
    }

    /// The first line of the party that ends with the words `before` the "v." in the line at `place`.
    fn block_start(&self, place: usize, before: &str) -> usize {
        let mut is_named = before.split(|c: char| !c.is_alphabetic()).any(|word| !word.is_empty() && !is_role(word));
        let reach = place.saturating_sub(MAX_LINES_A_SIDE);
        let block = (reach..place).rev().take_while(|&above| self.is_party(self.lines[above])).last().unwrap_or(place);
        let is_labelled =
            self.lines[block.saturating_sub(1)..=block].iter().any(|line| line.topic == Some(Topic::Parties));
        let mut first = place;
        while first > 0 && self.lines[first].topic.is_none() {
            let above = self.lines[first - 1];
            let is_forced =
                !is_named && matches!(above.kind, LineKind::Court | LineKind::Furniture) && above.topic.is_none();
            if !is_forced && (first <= block || is_named && !is_labelled && !self.runs_on(above, self.lines[first])) {
                break;
            }
            is_named |= !matches!(above.kind, LineKind::Role);
            first -= 1;
        }
        first
    }

    /// How many of the lines `below` belong to the second party.
    fn block_length<'l>(&self, mut above: &'l HeaderLine, below: &[&'l HeaderLine], mut is_unnamed: bool) -> usize {
        let belongs = |line: &&&'l HeaderLine| {
            let is_role = matches!(line.kind, LineKind::Role);
            let belongs = is_unnamed || is_role || !self.has_role(above) && self.runs_on(above, line);
            (above, is_unnamed) = (line, is_unnamed && is_role);
            belongs
        };
        below.iter().take_while(belongs).count()
    }

    /// Whether a name goes on from one line to the next.
    fn runs_on(&self, line: &HeaderLine, next: &HeaderLine) -> bool {
        let (written, following) = (self.written(line), self.written(next));
        let last = written.rsplit(' ').next().unwrap_or_default().to_lowercase();
        let is_open = written.ends_with([',', ';', '&', '('])
            || matches!(&*last, "and" | "of" | "the" | "for")
            || written.matches('(').count() > written.matches(')').count();
        let is_one_paragraph = self.text[line.span.end..next.span.start].matches('\n').count() < 2;
        let is_in_capitals = |text: &str| !text.split(',').next().unwrap_or(text).contains(char::is_lowercase);
        let is_wrapped =
            is_one_paragraph && !written.ends_with('.') && is_in_capitals(written) && is_in_capitals(following);
        is_open || is_wrapped || following.starts_with(char::is_lowercase) || following.starts_with("(2)")
    }
}
