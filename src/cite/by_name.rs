//! Finds the later mentions that call a cited case by its name alone.

use foldhash::HashMap;

use super::cursor::{Cursor, find_in_range};
use super::earlier::{Cited, is_source};
use super::names::{WordsBefore, name_before, party_start};
use super::parties::Key;
use super::{Form, Header, Kind, Mention};
use crate::document::{Jurisdiction, Span};

/// Words before a single name that show it to be a case, and not a person or a firm.
#[rustfmt::skip]
const BEFORE_A_CASE: &[&str] = &[
    "in", "under", "see", "cf.", "since", "after", "before", "unlike", "like", "following", "follow", "follows", "followed",
    "overrule", "overruled", "overrules", "overruling", "distinguish", "distinguishes", "distinguished", "distinguishing",
    "applying", "apply", "applies", "applied", "reaffirm", "reaffirms", "reaffirmed", "citing", "quoting", "read",
    "reads", "extend", "extends", "extending", "until", "compare",
];

/// Words after a single name that show the same.
#[rustfmt::skip]
const AFTER_A_CASE: &[&str] = &[
    "case", "cases", "court", "decision", "decisions", "opinion", "rule", "test", "doctrine", "standard", "holding", "held", "holds",
    "majority", "plurality", "dissent", "analysis", "principle", "factors", "framework", "rationale", "line", "teaches",
    "requires", "controls", "involved", "itself", "reasoning", "inquiry", "overruled", "established", "stands",
];

/// The mentions by name in the text between `mentions`, with their antecedents among those.
/// The citing case's own parties are spoken of as people.
pub(super) fn find(text: &str, header: &Header, mentions: &[Mention], cited: &Cited, is_draft: bool) -> Vec<Mention> {
    let (from, own) = (header.end, &header.parties);
    // Indian reports put citations in footnotes that copies lose, Strasbourg gives only a date, and a draft may
    // lack them as yet.
    let keeps_uncited = is_draft || header.jurisdiction != Jurisdiction::Us;
    let mut short_names: HashMap<Key, ShortName> = HashMap::default();
    for mention in mentions.iter().filter(|mention| is_source(mention)) {
        for key in mention.parties.short_names().filter(|key| own.keys().all(|own| own != *key)) {
            short_names.entry(key).or_insert(ShortName { from: mention.span.end, is_used: false });
        }
    }
    let mut finder = Finder { text, mentions, cited, short_names, keeps_uncited, found: Vec::new() };
    let starts = std::iter::once(from).chain(mentions.iter().map(|mention| mention.span.end));
    let ends = mentions.iter().map(|mention| mention.span.start).chain([text.len()]);
    if keeps_uncited || mentions.iter().any(is_source) {
        starts.zip(ends).for_each(|(start, end)| finder.search(start..end));
    }
    finder.found
}

struct ShortName {
    /// The end of the first citation that gives it.
    from: usize,
    /// Whether the document has plainly used it for the case, after which it needs no more proof.
    is_used: bool,
}

struct Finder<'a> {
    text: &'a str,
    mentions: &'a [Mention],
    cited: &'a Cited,
    short_names: HashMap<Key, ShortName>,
    /// Whether "Holt v. Marsh" is a mention even if the document never cites it.
    keeps_uncited: bool,
    found: Vec<Mention>,
}

impl Finder<'_> {
    /// Looks at each capitalised word of `gap`, and at the "v." or "case" that may stand beside it.
    fn search(&mut self, gap: Span) {
        let text = &self.text[..gap.end];
        let next = self.mentions.get(self.mentions.partition_point(|mention| mention.span.start < gap.end));
        let is_next_nameless = next.is_some_and(|next| next.is_case_address() && next.name.is_none());
        let (mut floor, mut at) = (gap.start, gap.start);
        while let Some(start) = find_in_range(text.as_bytes(), at, b'A', b'Z') {
            let mut cursor = Cursor::new(text, start);
            at = start + word_length(cursor.rest());
            if cursor.previous().is_some_and(char::is_alphanumeric) {
                continue;
            }
            cursor.at = at;
            let mention =
                if [" v.", " v", " vs.", " Vs."].iter().any(|versus| text[floor..start].trim_end().ends_with(versus)) {
                    self.two_parties(floor, start, text)
                } else if cursor.space().eat_word(&["case", "Case", "cases", "Cases"]) {
                    name_before(text, floor, cursor.at).and_then(|(span, _)| self.link(span))
                } else {
                    self.one_word(floor, start..at, text)
                };
            // In "Holt's case [1951] SCR 228" the name and the citation are one mention.
            let is_cited_next = |mention: &Mention| {
                let rest = text[mention.span.end..]
                    .trim_start_matches(['\'', '’', 's'])
                    .trim_start()
                    .trim_start_matches("case");
                is_next_nameless && rest.trim_start_matches([' ', ',', '(', '[']).is_empty()
            };
            if let Some(mention) = mention.filter(|mention| !is_cited_next(mention)) {
                (floor, at) = (mention.span.end, mention.span.end);
                self.found.push(mention);
            }
        }
    }

    fn link(&self, span: Span) -> Option<Mention> {
        let mut mention = Mention::new(span.clone(), Kind::Case, Form::Name);
        mention.set_name(self.text, span);
        mention.antecedent = self.cited.named(self.mentions, &mention.parties, None, mention.span.start);
        (mention.antecedent.is_some() || self.keeps_uncited && mention.parties.is_versus()).then_some(mention)
    }

    /// "Holt v. Marsh", with `second` at the second party.
    fn two_parties(&self, floor: usize, second: usize, text: &str) -> Option<Mention> {
        let mut before = WordsBefore::new(text, floor, second);
        before.next();
        let start = party_start(before)?;
        self.link(start..second + capitalised_run(&text[second..]))
    }

    fn one_word(&mut self, floor: usize, word: Span, text: &str) -> Option<Mention> {
        let key = Key::of(&text[word.clone()]);
        let short_name = self.short_names.get(&key).filter(|name| name.from <= word.start)?;
        let before = WordsBefore::new(text, floor, word.start).next().map_or("", |word| word.text);
        let end = word.start + capitalised_run(&text[word.start..]);
        let rest = text[end..].trim_start_matches(' ').strip_prefix(['\'', '’', '`']).unwrap_or(&text[end..]);
        let rest = if rest.len() < text.len() - end { rest.trim_start_matches('s') } else { rest }.trim_start();
        let after = &rest[..word_length(rest)];
        let is_cue = |cues: &[&str], word: &str| cues.iter().any(|cue| cue.eq_ignore_ascii_case(word));
        let gap = text[floor..word.start].trim_end();
        let is_listed = floor > 0 && matches!(gap.trim_start_matches([',', ' ']), "and" | "or");
        let is_limited = ["extent", "extent that", "far as"].iter().any(|lead| gap.ends_with(lead));
        let is_cued = is_cue(BEFORE_A_CASE, before.trim_start_matches('(')) || is_listed || is_limited;
        let is_in_longer_name =
            !is_cued && before != "The" && before.starts_with(char::is_uppercase) && !before.ends_with([',', '.', ';'])
                || matches!(before, "Mr." | "Mrs." | "Ms." | "Dr." | "MR.");
        if is_in_longer_name || after == "v" || rest.starts_with(", J.") {
            return None;
        }
        // It names a party to this case as well, and that is what it will mean.
        if matches!(after, "submits" | "argues" | "contends" | "maintains" | "claims") {
            self.short_names.remove(&key);
            return None;
        }
        let is_proved = is_cued
            || is_cue(AFTER_A_CASE, after)
            || opens_list_of_cases(rest)
            || ["is overruled", "are overruled", "must be overruled"].iter().any(|cue| rest.starts_with(cue));
        if !is_proved && !short_name.is_used {
            return None;
        }
        let mention = self.link(word.start..end).filter(|mention| mention.parties.is_telling())?;
        mention.parties.is_within(&self.mentions[mention.antecedent?].parties).then_some(())?;
        self.short_names.get_mut(&key)?.is_used = true;
        Some(mention)
    }
}

/// Whether `rest` follows the first name in "the Holt, Vale and Kent cases".
fn opens_list_of_cases(rest: &str) -> bool {
    let is_listed = |word: &&str| word.starts_with(char::is_uppercase) || matches!(*word, "and" | "," | "&");
    let mut words = rest.split_whitespace().take(10);
    (rest.starts_with(',') || rest.starts_with("and "))
        && words
            .find(|word| !is_listed(word))
            .is_some_and(|word| word.starts_with("cases") || word.starts_with("decisions"))
}

fn word_length(text: &str) -> usize {
    let is_inner = |at: usize, c: char| {
        let rest = &text[at + c.len_utf8()..];
        // "Comm'n" is one word, and "Holt's" a word and its ending.
        let is_contraction = c != '-' && rest.starts_with(|c: char| c.is_lowercase() && c != 's');
        matches!(c, '\'' | '’' | '-') && (rest.starts_with(char::is_uppercase) || is_contraction)
    };
    text.char_indices().find(|&(at, c)| !c.is_alphabetic() && !is_inner(at, c)).map_or(text.len(), |(at, _)| at)
}

/// The length of the run of capitalised words that `text` starts with, short of any "Court" that follows a name.
fn capitalised_run(text: &str) -> usize {
    let mut end = word_length(text);
    for _ in 0..8 {
        let word_start = text[..end].trim_end_matches(char::is_alphabetic).len();
        if text[end..].starts_with('.') && crate::text::is_abbreviation(&text[word_start..end]) {
            end += 1;
        }
        let mut next = Cursor::new(text, end);
        if next.space().eat_word(&["of", "&"]) {
            next.space();
        }
        let word = &next.rest()[..word_length(next.rest())];
        let is_new_line = text[end..next.at].matches('\n').count() > 1;
        if !word.starts_with(char::is_uppercase)
            || is_new_line
            || matches!(word, "Court" | "The" | "In" | "It" | "We" | "Lord" | "Lady" | "Sir")
        {
            break;
        }
        end = next.at + word.len();
    }
    end
}
