//! A sentence splitter for legal text.
//!
//! Headings, citation sentences, paragraph numbers and footnote labels are sentences of their own.

use super::abbreviations::{is_abbreviation, is_leading};
use super::lines::{self, Wrapping};
use super::marks::{digits, footnote_mark, star_page};
use super::windows::push_bounded;
use crate::document::Span;

/// Words that begin a sentence far more often than they continue a name, so they end one even after "Inc." or "U.S.".
#[rustfmt::skip]
const OPENERS: &[&str] = &[
    "A", "Accordingly", "After", "Also", "Although", "An", "And", "As", "At", "Because", "Both", "But", "By", "Cf",
    "Compare", "Each", "Even", "Finally", "For", "From", "Further", "Furthermore", "He", "Hence", "Her", "Here", "His",
    "However", "Ibid", "Id", "If", "In", "Indeed", "Instead", "It", "Its", "Moreover", "Neither", "Nevertheless", "Nor",
    "Nothing", "On", "Our", "Petitioner", "Petitioners", "Plaintiff", "Plaintiffs", "Defendant", "Defendants",
    "Rather", "Respondent", "Respondents", "See", "She", "Since", "Such", "That", "The", "Their", "There", "Therefore",
    "These", "They", "This", "Those", "Though", "Thus", "To", "Under", "Unlike", "Upon", "We", "What", "When", "Where",
    "Whether", "While", "With", "Yet",
];

/// The sentences of `text`, without the white space around them. None ends inside a span of `citations`, which are
/// in order and do not overlap.
pub fn sentences(text: &str, citations: &[Span]) -> Vec<Span> {
    let mut splitter = Splitter { text, citations, found: Vec::new() };
    for paragraph in paragraphs(text, citations) {
        splitter.split(paragraph);
    }
    splitter.found
}

fn is_inside(citations: &[Span], position: usize) -> bool {
    let next = citations.partition_point(|span| span.end <= position);
    citations.get(next).is_some_and(|span| span.start < position)
}

/// Runs of lines that belong together.
pub(crate) fn paragraphs(text: &str, citations: &[Span]) -> Vec<Span> {
    let wrapping = Wrapping::of(text);
    let mut found: Vec<Span> = Vec::new();
    let (mut offset, mut previous, mut blank) = (0, "", false);
    for raw in lines::split(text) {
        let line = raw.trim();
        let start = offset + raw.len() - raw.trim_start().len();
        offset += raw.len();
        if line.is_empty() {
            blank = true;
            continue;
        }
        match found.last_mut() {
            Some(open) if wrapping.runs_on(previous, line, blank) || is_inside(citations, start) => {
                open.end = start + line.len();
            }
            _ => found.push(start..start + line.len()),
        }
        (previous, blank) = (line, false);
    }
    found
}

struct Splitter<'t> {
    text: &'t str,
    citations: &'t [Span],
    found: Vec<Span>,
}

impl Splitter<'_> {
    fn split(&mut self, paragraph: Span) {
        let text = &self.text[..paragraph.end];
        let mut start = self.take_labels(text, paragraph.start, true);
        let mut brackets = Brackets::new(start);
        for stop in memchr::memchr3_iter(b'.', b'?', b'!', &text.as_bytes()[paragraph.start..]) {
            let stop = paragraph.start + stop;
            if stop < start {
                continue;
            }
            let end = after_closers(text, stop + 1);
            let next = after_space(text, end);
            if (next > end || is_run_together(text, stop, end))
                && next < text.len()
                && self.ends_sentence(text, start, stop..end, next)
                && !is_inside(self.citations, end)
                && !brackets.are_open(text, end)
            {
                self.push(start..end);
                start = self.take_labels(text, next, false);
                brackets = Brackets::new(start);
            }
        }
        if start < text.len() {
            self.push(start..text.len());
        }
    }

    fn push(&mut self, sentence: Span) {
        push_bounded(&mut self.found, self.text, sentence, |at| !is_inside(self.citations, at));
    }

    /// Splits off the star pages, footnote labels and paragraph numbers at `start`, and says where the prose begins.
    fn take_labels(&mut self, text: &str, mut start: usize, opens_paragraph: bool) -> usize {
        loop {
            let rest = &text.as_bytes()[start..];
            let label = || footnote_mark(rest).or_else(|| list_label(rest)).filter(|_| opens_paragraph);
            let Some(end) = star_page(rest).or_else(label).map(|length| start + length) else { return start };
            let next = after_space(text, end);
            if next == end && end < text.len() || is_inside(self.citations, end) {
                return start;
            }
            self.found.push(start..end);
            start = next;
        }
    }

    /// Whether the sentence from `start` ends with `stop`, a mark and its closers, given the text at `next`.
    fn ends_sentence(&self, text: &str, start: usize, stop: Span, next: usize) -> bool {
        let next = star_page(&text.as_bytes()[next..]).map_or(next, |length| after_space(text, next + length));
        let following = text[next..].trim_start_matches(['"', '\'', '`', '“', '‘', '[', '(', '{']);
        let Some(first) = following.chars().next() else { return true };
        if !(first.is_uppercase() || first.is_ascii_digit() || first == '§' || first == '¶') {
            return false;
        }
        if text.as_bytes()[stop.start] != b'.' {
            return true;
        }
        let before = &text[start..stop.start];
        let word = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || ".&'’-".contains(c)).len()..];
        let is_closed = stop.len() > 1;
        if word.is_empty() || word.ends_with('.') {
            return is_closed || !is_three_dots(before) && first.is_uppercase();
        }
        let opens_parenthesis = text.as_bytes()[next] == b'(';
        if matches!(word, "Id" | "Ibid" | "id" | "ibid") {
            return first.is_uppercase() && !opens_parenthesis;
        }
        if !is_abbreviation(word) {
            return true;
        }
        if is_closed && text[stop.start + 1..].starts_with(['"', '”', '\'', '[']) {
            return true;
        }
        let ends_citation = is_inside(self.citations, stop.start) && !is_inside(self.citations, next + 1);
        !is_leading(word) && !opens_parenthesis && (starts_with_opener(following) || ends_citation)
    }
}

/// Whether a sentence starts at `end` with no space before it, as where a publisher's paragraph breaks were lost.
fn is_run_together(text: &str, stop: usize, end: usize) -> bool {
    let (before, rest) = (&text.as_bytes()[..stop], &text.as_bytes()[end..]);
    let starts = match rest {
        [b'{', b'0'..=b'9', ..] => true,
        [b'A'..=b'Z', b'A'..=b'Z', ..] => rest.iter().take_while(|byte| byte.is_ascii_uppercase()).nth(4).is_some(),
        [b'A'..=b'Z', b'a'..=b'z', ..] => starts_with_opener(&text[end..]),
        _ => false,
    };
    starts && before.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b')').nth(1).is_some()
}

/// Three dots leave words out; a fourth is the sentence's own full stop. `before` ends just before the last dot.
fn is_three_dots(before: &str) -> bool {
    before.bytes().rev().take(8).take_while(|byte| b". ".contains(byte)).filter(|&byte| byte == b'.').count() == 2
}

fn starts_with_opener(text: &str) -> bool {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_initial = word == "A" && !rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase));
    OPENERS.contains(&word) && !is_initial
}

/// The length of the "12.", "IV.", "B." or "(a)" that `bytes` starts with.
fn list_label(bytes: &[u8]) -> Option<usize> {
    let open = usize::from(bytes.first() == Some(&b'('));
    let length = bytes[open..].iter().take(5).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let label = &bytes[open..open + length];
    let is_roman = label.iter().all(|letter| b"IVX".contains(letter)) || label.iter().all(|l| b"ivx".contains(l));
    let is_label = (1..=3).contains(&digits(label)) && digits(label) == length || length == 1 || is_roman;
    let rest = bytes[open + length..].strip_prefix(if open == 1 { b")" } else { b"." })?;
    // "U. S. v. Holt" and "J. P. Holt" start with initials, and "v. Holt" continues a caption.
    let is_initial = open == 0 && (matches!(rest, [b' ', b'A'..=b'Z', b'.', ..]) || label == b"v");
    (length > 0 && is_label && !is_initial).then_some(open + length + 1)
}

/// The position after the quotation marks, brackets and footnote marks that stick to a full stop.
fn after_closers(text: &str, from: usize) -> usize {
    let mut end = text.len() - text[from..].trim_start_matches(['"', '\'', '”', '’', ')', ']']).len();
    let rest = &text.as_bytes()[end..];
    let follows_digit = end == from && from >= 2 && text.as_bytes()[from - 2].is_ascii_digit();
    if let Some(length) = footnote_mark(rest) {
        end += length;
    } else if (1..=3).contains(&digits(rest)) && !follows_digit {
        end += digits(rest);
    }
    end
}

fn after_space(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start().len()
}

/// Tracks a sentence's round brackets: a quotation inside them may hold full stops of its own.
struct Brackets {
    scanned: usize,
    depth: usize,
}

impl Brackets {
    /// A bracket that stays open for longer than this was never meant to close.
    const REACH: usize = 600;

    fn new(start: usize) -> Self {
        Self { scanned: start, depth: 0 }
    }

    fn are_open(&mut self, text: &str, position: usize) -> bool {
        let bytes = text.as_bytes();
        let passed = &bytes[self.scanned..position];
        for at in memchr::memchr2_iter(b'(', b')', passed) {
            self.depth = if passed[at] == b'(' { self.depth + 1 } else { self.depth.saturating_sub(1) };
        }
        self.scanned = position;
        let ahead = &bytes[position..bytes.len().min(position + Self::REACH)];
        let mut inner = 0_i32;
        self.depth > 0
            && memchr::memchr2_iter(b'(', b')', ahead).any(|at| {
                inner += if ahead[at] == b'(' { 1 } else { -1 };
                inner < 0
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_that_have_lost_the_space_between_them_are_parted() {
        assert_splits(&[
            "It was error.|CONCLUSION{31} We affirm.|{32} So ordered.|The U.S.The end is at St.Paul or holt.Com.",
        ]);
    }

    /// Each case is written with `|` where one sentence ends and the next begins.
    fn assert_splits(cases: &[&str]) {
        for case in cases {
            let text = case.replace('|', "");
            let found: Vec<&str> = sentences(&text, &[]).into_iter().map(|span| &text[span]).collect();
            assert_eq!(found, case.split('|').map(str::trim).collect::<Vec<_>>());
        }
    }

    #[test]
    fn abbreviations_end_a_sentence_only_before_an_opener() {
        assert_splits(&[
            "Mr. J. R. Holt sued the Acme Mfg. Co. in St. Louis.| He lost.",
            "The goods came from Acme, Inc.| The buyer refused them.",
            "It is barred.| Id. at 5.| Id.| Nothing remains.",
            "See, e.g., Holt v. The Marigold.| Is that so?| No one knows.",
        ]);
    }

    #[test]
    fn closers_and_footnote_marks_stay_with_their_sentence() {
        assert_splits(&[
            "He called it \"unfair.\"| We agree.[3]| The fee was $3.50 a day.4| It was paid.",
            "It held \"that the tax . . . Congress laid\" was void.| So it is.",
            "See Holt (\"The rule is old. It is also wise.\").| We follow it.",
        ]);
    }

    #[test]
    fn headings_labels_and_star_pages_stand_alone() {
        assert_splits(&[
            "II\n|The Statute\n\n|1.| The act is short.| *65| It has two *66 parts.\n|[2]| See above.",
            "HOLT ET AL.\nv.\nACME CO.\n|No. 5.",
        ]);
    }

    #[test]
    fn hard_wrapped_lines_are_joined() {
        assert_splits(&["The carrier took the goods at the wharf in\nBoston and promised to deliver them to the\n\
            buyer within a week.| It did not, and so the\nbuyer sued.\n|DAMAGES\n|None were proved."]);
    }

    #[test]
    fn no_sentence_ends_inside_a_citation() {
        let text = "See Holt v. Acme Fdry. Works, 5 Wend. 10. It is old.";
        assert_eq!(sentences(text, std::slice::from_ref(&(4..40))), [0..41, 42..52]);
    }

    #[test]
    fn an_example_of_sentences() {
        let text = "Mr. Holt sued Acme, Inc. in 1950. See Fed. R. Civ. P. 8. He lost.";
        let found: Vec<&str> = sentences(text, &[]).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found, ["Mr. Holt sued Acme, Inc. in 1950.", "See Fed. R. Civ. P. 8.", "He lost."]);
    }
}
