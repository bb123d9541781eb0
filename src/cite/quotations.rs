//! The quotations in a text, and the citations that they belong to.

use std::ops::Range;

use super::notes::Notes;
use super::support::is_bare;
use super::{Form, Kind, Mention};
use crate::document::Span;
use crate::text::{for_each_token, paragraphs, sentences};

/// Fewer words in quotation marks are a term or a name.
const MIN_WORDS: usize = 4;

/// A mark that is not closed within so many bytes is a stray one.
const LONGEST: usize = 6000;

/// Words that a text puts in quotation marks, or sets apart after a colon.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Quotation {
    /// Without its marks.
    pub span: Span,
    /// The mentions of which it may quote any, the likeliest first in the text.
    pub mentions: Range<usize>,
    /// Whether the text plainly gives those as its source. If not, the words may be a party's or a statute's.
    pub is_attributed: bool,
}

/// The quotations that have a case near them, in order.
pub(crate) fn quotations(text: &str, mentions: &[Mention]) -> Vec<Quotation> {
    let spans = Vec::from_iter(mentions.iter().map(|mention| mention.span.clone()));
    let (paragraphs, sentences) = (paragraphs(text, &spans), sentences(text, &spans));
    let context = Context { text, mentions, spans: &spans, sentences: &sentences, notes: Notes::of(text) };
    let mut found = Vec::new();
    for (place, paragraph) in paragraphs.iter().enumerate() {
        let marked = in_marks(text, paragraph);
        let is_introduced = place > 0 && text[paragraphs[place - 1].clone()].ends_with(':');
        if is_introduced && marked.first().is_none_or(|first| first.start > paragraph.start + 3) {
            let cited =
                sentences[context.sentence_at(paragraph.start)..].iter().take_while(|it| it.start < paragraph.end);
            let end = cited.filter(|it| !is_bare(text, it, &spans)).last().map_or(paragraph.start, |last| last.end);
            let block = context.attributed(paragraph.start..end.max(paragraph.start));
            found.extend(block.map(|block| Quotation { is_attributed: false, ..block }));
        }
        found.extend(marked.into_iter().filter_map(|span| context.attributed(span)));
    }
    found
}

/// What stands between quotation marks in a paragraph. Those inside others are part of them.
fn in_marks(text: &str, paragraph: &Span) -> Vec<Span> {
    let (mut found, mut open) = (Vec::new(), None::<(usize, bool)>);
    for (at, mark) in text[paragraph.clone()].match_indices(['"', '“', '”', '\'', '‘', '’', '`']) {
        let (at, is_double) = (paragraph.start + at, matches!(mark, "\"" | "“" | "”"));
        let (before, after) = (text[..at].chars().next_back(), text[at + mark.len()..].chars().next());
        let starts_word = before.is_none_or(|c| c.is_whitespace() || "([—–-".contains(c))
            && after.is_some_and(|c| !c.is_whitespace());
        let is_apostrophe = !is_double && after.is_some_and(char::is_alphanumeric);
        let may_close = !matches!(mark, "“" | "‘" | "`") && (mark == "”" || !starts_word) && !is_apostrophe;
        open = open.filter(|&(start, _)| at - start < LONGEST);
        match open {
            Some((start, is)) if is == is_double && may_close => {
                found.push(start..at);
                open = None;
            }
            Some((_, true)) if !is_double => {}
            Some((_, false)) if is_double => {}
            _ if mark == "“" || starts_word && !matches!(mark, "”" | "’") => {
                open = Some((at + mark.len(), is_double))
            }
            _ => {}
        }
    }
    found
}

struct Context<'c> {
    text: &'c str,
    mentions: &'c [Mention],
    spans: &'c [Span],
    sentences: &'c [Span],
    notes: Notes,
}

impl Context<'_> {
    fn sentence_at(&self, byte: usize) -> usize {
        self.sentences.partition_point(|sentence| sentence.end <= byte).min(self.sentences.len().saturating_sub(1))
    }

    fn mentions_in(&self, span: Span) -> Range<usize> {
        let first = self.spans.partition_point(|it| it.start < span.start);
        first..self.spans.partition_point(|it| it.start < span.end).max(first)
    }

    /// The first citations in a footnote, and whether it begins with them.
    fn in_note(&self, note: &Span) -> Option<(Range<usize>, bool)> {
        let first = self.spans.get(self.mentions_in(note.clone()).next()?)?.start;
        let is_first = !self.text[note.start..first].contains(char::is_alphanumeric);
        Some((self.mentions_in(first..self.sentences[self.sentence_at(first)].end.min(note.end)), is_first))
    }

    fn attributed(&self, span: Span) -> Option<Quotation> {
        let mut words = 0;
        for_each_token(&self.text[span.clone()], |_, _| words += 1);
        let (first, last) =
            (self.sentences.get(self.sentence_at(span.start))?, self.sentence_at(span.end.saturating_sub(1)));
        let (before, after) = (self.mentions_in(first.start..span.start), self.mentions_in(span.end..usize::MAX));
        let is_case =
            |place: usize| self.mentions[place].kind == Kind::Case && self.mentions[place].form != Form::History;
        let between = |from: usize, to: usize| &self.text[from..to.max(from)];
        // In a parenthesis after a citation.
        let enclosing = before.clone().next_back().filter(|&it| {
            let gap = between(self.spans[it].end, span.start);
            gap.trim_start().starts_with('(') && gap.matches('(').count() > gap.matches(')').count()
        });
        let next = after.clone().next().filter(|&it| self.sentence_at(self.spans[it].start) <= last + 1);
        let gap = next.map(|it| between(span.end, self.spans[it].start));
        // With a note's mark, the next citation in the text is not its source.
        let noted = self.notes.after(self.text, span.end);
        let noted = noted.map(|note| note.and_then(|note| self.in_note(note)).unwrap_or((before.clone(), false)));
        let through =
            |it: usize| it..self.mentions_in(span.end..self.sentences[self.sentence_at(self.spans[it].start)].end).end;
        let (mentions, is_attributed) = match (enclosing.map(|it| (it..it + 1, true)).or(noted), next.zip(gap)) {
            (Some(source), _) => source,
            (_, Some((it, gap))) if !gap.contains(char::is_alphabetic) => (through(it), true),
            // A signal such as "See" makes it support, and not the source.
            (_, Some((it, _)))
                if before.is_empty()
                    && is_bare(self.text, &self.sentences[self.sentence_at(self.spans[it].start)], self.spans) =>
            {
                (through(it), self.sentences[self.sentence_at(self.spans[it].start)].start == self.spans[it].start)
            }
            _ if before.is_empty() && between(0, first.start).trim_end().ends_with(':') => {
                (self.mentions_in(self.sentences[self.sentence_at(span.start).checked_sub(1)?].clone()), false)
            }
            _ => (before, false),
        };
        let is_of_cases = mentions.clone().all(|it| self.mentions[it].kind == Kind::Case);
        let is_attributed = is_attributed && is_of_cases;
        (words >= MIN_WORDS && mentions.clone().any(is_case)).then_some(Quotation { span, mentions, is_attributed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cite::{Header, find};

    #[test]
    fn a_quotation_belongs_to_the_citation_that_the_text_gives_for_it() {
        for (text, expected) in [
            ("It is “void from the start.” Holt v. Marsh, 5 U.S. 1, 3 (1801).", "void from the start. 0..1 true"),
            (
                "See Holt v. Marsh, 5 U.S. 1 (1801) (\"no town's toll is good\"); 6 U.S. 2.",
                "no town's toll is good 0..1 true",
            ),
            ("A toll is 'void from the start' in towns. Holt v. Marsh, 5 U.S. 1.", "void from the start 0..1 true"),
            ("It is \"void from the start.\" See Holt v. Marsh, 5 U.S. 1.", "void from the start. 0..1 false"),
            (
                "Holt v. Marsh, 5 U.S. 1, said:\n\nNo toll is ever good.\n\nWe agree.",
                "No toll is ever good. 0..1 false",
            ),
            ("He said \"I never paid it\" and left. The town sued him. Holt v. Marsh, 5 U.S. 1.", ""),
            (
                "It is “void from the start.”[2] So we say.\n\n[1] 6 U.S. 2.\n\n[2] Holt v. Marsh, 5 U.S. 1, 3.",
                "void from the start. 1..2 true",
            ),
            ("It is “void from the start”.[1]\n\n[1] See Holt v. Marsh, 5 U.S. 1.", "void from the start 0..1 false"),
            ("It is “void from the start.”²\n\n¹ 6 U.S. 2.\n\n² 5 U.S. 1.", "void from the start. 1..2 true"),
            ("It is “void from the start.”2\n\n1. 6 U.S. 2.\n\n2. 5 U.S. 1.", "void from the start. 1..2 true"),
            ("It is “void from the start.”[2]\n\nHolt v. Marsh, 5 U.S. 1.", ""),
            ("It is a \"toll.\" Holt v. Marsh, 5 U.S. 1.", ""),
        ] {
            let found = quotations(text, &find(text, &Header::default()));
            let found =
                found.iter().map(|it| format!("{} {:?} {}", &text[it.span.clone()], it.mentions, it.is_attributed));
            assert_eq!(String::from_iter(found), expected, "{text}");
        }
    }
}
