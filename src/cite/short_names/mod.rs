//! Finds the mentions that call a case by its name alone.

mod cues;

use foldhash::HashMap;

use self::cues::Cue;
use super::aside::{self, CourtAndDate};
use super::cursor::{Cursor, find_in_range};
use super::earlier::CitedCases;
use super::names::{FollowedBy, Name, WordsBefore, party_end, versus_at, word_length};
use super::parties::PartyKey;
use super::reference::Reader;
use super::scan::{footnote, pins};
use super::{Form, Header, Kind, Mention};
use crate::document::{Jurisdiction, Span};
use crate::text::reach_forward;

/// No name and no cue reaches further than this many bytes past its first word, which keeps the work linear.
const REACH: usize = 500;

/// The mentions by name in the gaps between the `cited` mentions, with their antecedents among those. The names of the
/// citing case's own parties are skipped, since they mean the parties.
pub(super) fn find(
    text: &str,
    header: &Header,
    cited: &CitedCases<'_>,
    reader: Reader<'_>,
    is_draft: bool,
) -> Vec<Mention> {
    let mentions = cited.mentions;
    let mut words: HashMap<PartyKey, PartyWord> = HashMap::default();
    let sources = || mentions.iter().enumerate().filter(|(_, mention)| mention.can_be_antecedent());
    let mut add = |key: PartyKey, source: usize, is_second: bool, usage: Usage| {
        if header.parties.keys().all(|party| party != key) {
            words.entry(key).or_insert(PartyWord { source, from: mentions[source].span.end, is_second, usage });
        }
    };
    for (source, mention) in sources() {
        mention.parties.short_names().enumerate().for_each(|(place, key)| add(key, source, place > 0, Usage::Seen(0)));
    }
    // Abroad, any word may serve, as in "Ex parte Lam" and "The State (Keegan)", but only where it can mean nothing else.
    for (source, mention) in sources().filter(|_| header.jurisdiction != Jurisdiction::Us) {
        mention.parties.keys().for_each(|key| add(key, source, true, Usage::Other));
    }
    // Indian reports put citations in footnotes that copies lose, Strasbourg gives only a date, and a draft may
    // lack them as yet.
    let keeps_uncited = is_draft || header.jurisdiction != Jurisdiction::Us;
    let mut finder = NameFinder { text, cited, reader, words, keeps_uncited, found: Vec::new() };
    let starts = std::iter::once(header.end).chain(mentions.iter().map(|mention| mention.span.end));
    let ends = mentions.iter().map(|mention| mention.span.start).chain([text.len()]);
    starts.zip(ends).for_each(|(start, end)| finder.search(start.max(header.end).min(end)..end));
    finder.found
}

/// A word that is used more often than this before its case is cited has another meaning too.
const MAX_BEFORE_CITATION: u8 = 2;

/// The first word of a party to a cited case.
struct PartyWord {
    /// The position of the first mention that gives it, and where that ends.
    source: usize,
    from: usize,
    /// Whether it is the second party's, where the first has a name to go by.
    is_second: bool,
    usage: Usage,
}

/// What the document has used a party's word for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    /// Used this many times before the case is cited, with no sign of meaning the case.
    Seen(u8),
    /// Plainly for the case, after which it needs no more proof.
    Case,
    /// For somebody or something else too, so that it needs proof each time.
    Other,
}

struct NameFinder<'a> {
    text: &'a str,
    cited: &'a CitedCases<'a>,
    reader: Reader<'a>,
    words: HashMap<PartyKey, PartyWord>,
    /// Whether "Holt v. Marsh" is a mention even if the document never cites it.
    keeps_uncited: bool,
    found: Vec<Mention>,
}

impl NameFinder<'_> {
    /// Looks at each capitalised word of `gap`, and at the "v." or "case" that may stand beside it.
    fn search(&mut self, gap: Span) {
        let (text, mentions) = (&self.text[..gap.end], self.cited.mentions);
        let next = mentions.get(mentions.partition_point(|mention| mention.span.start < gap.end));
        let is_next_nameless = next.is_some_and(|next| next.is_case_address() && next.name.is_none());
        let (mut floor, mut at) = (gap.start, gap.start);
        while let Some(start) = find_in_range(text.as_bytes(), at, b'A', b'Z') {
            at = start + word_length(&text[start..]);
            if Cursor::new(text, start).previous().is_some_and(char::is_alphanumeric) {
                continue;
            }
            let near = &text[..reach_forward(text, at, REACH)];
            let Some(mut mention) = self.at_word(near, floor, start..at) else { continue };
            // Just before a citation, the name is part of that.
            if !is_next_nameless
                || !text[mention.span.end..].trim_start_matches([' ', ',', '(', '[', '\'', '’', 's']).is_empty()
            {
                self.read_after(text, &mut mention);
                (floor, at) = (mention.span.end, mention.span.end.max(at));
                self.found.push(mention);
            }
        }
    }

    fn at_word(&mut self, text: &str, floor: usize, word: Span) -> Option<Mention> {
        if let Some(versus) = versus_before(text, floor, word.start) {
            let name = Name::around(text, floor, versus, FollowedBy::Prose)?;
            return self.two_parties(text, name);
        }
        if self.words.is_empty() && self.cited.is_empty() {
            return None;
        }
        let (key, rest) = (PartyKey::of(&text[word.clone()]), &text[word.start..]);
        if let Some(defined) = self.cited.definitions.at(key, rest).filter(|defined| defined.from <= word.start) {
            let span = word.start..word.start + defined.name.len();
            let mention = Mention { antecedent: Some(defined.source), ..self.named(&Name::bare(span.clone())) };
            return (!cues::is_in_longer_name(text, floor, &span, true)).then_some(mention);
        }
        if let Some(title) =
            ["In re ", "In Re ", "Re "].into_iter().find(|title| word.len() == 2 && rest.starts_with(title))
        {
            let end = party_end(Cursor::new(text, word.start + title.len()), FollowedBy::Prose)?;
            let is_matter = |mention: &Mention| {
                !mention.source(self.cited.mentions).parties.is_versus() || mention.parties.short_names().count() > 0
            };
            return self
                .link(&Name::bare(word.start..end))
                .filter(|mention| self.is_within_source(mention) && is_matter(mention));
        }
        let mut after = Cursor::new(text, word.end);
        after.eat_any(&["'s", "’s"]);
        if after.peek() == Some(b' ') && after.space().eat_word(&["case", "Case", "cases", "Cases"]) {
            let name = Name::before(text, floor, after.at, self.reader.home)
                .filter(|name| !text[name.span.clone()].contains(" v"))?;
            return self
                .link(&name)
                .filter(|mention| mention.parties.is_identifying() || mention.parties.is_government());
        }
        let first_half = text[word.clone()].split_once('-').map(|halves| PartyKey::of(halves.0));
        self.one_word(text, floor, word, first_half.unwrap_or(key))
    }

    fn named(&self, name: &Name) -> Mention {
        let mut mention = Mention::new(name.span.clone(), Kind::Case, Form::Name);
        mention.set_name(self.text, name);
        mention
    }

    /// A mention of the cited case that has this name.
    fn link(&self, name: &Name) -> Option<Mention> {
        let mut mention = self.named(name);
        let mut after = Cursor::new(self.text, name.span.end);
        mention.pin = cues::is_pinned(after, self.reader).then(|| pins(&mut after, self.reader)).flatten();
        Some(Mention { antecedent: Some(self.cited.named(&mention)?), ..mention })
    }

    fn is_within_source(&self, mention: &Mention) -> bool {
        mention.parties.is_within(&mention.source(self.cited.mentions).parties)
    }

    /// "Holt v. Marsh", which a docket number or a date may follow.
    fn two_parties(&self, text: &str, name: Name) -> Option<Mention> {
        let mut mention = self.named(&name);
        let aside = &text[name.span.end..][..aside::length(&text[name.span.end..])];
        // The aside ends with its date.
        let end = aside.rfind(')').map(|at| at + 1).max(aside.rfind(|c: char| c.is_ascii_digit()).map(|at| at + 1));
        let aside = aside.find(").").map_or(&aside[..end.unwrap_or(0)], |at| &aside[..=at]);
        let particulars = CourtAndDate::in_aside(aside);
        let is_docketed = aside.contains("No.") && particulars.year.is_some();
        if is_docketed || particulars.day.is_some() {
            (mention.form, mention.span.end) = (Form::Full, name.span.end + aside.len());
        }
        mention.set_particulars(particulars);
        let is_it = |&source: &usize| {
            let source = &self.cited.mentions[source];
            let is_of_its_year =
                mention.year.zip(source.year).is_none_or(|(a, b)| (a - b).abs() <= i16::from(!is_docketed));
            is_of_its_year && !mention.court.contradicts(source.court)
        };
        mention.antecedent = self.cited.named(&mention).filter(is_it);
        if mention.antecedent.is_some() {
            mention.form = Form::Name;
        }
        (mention.antecedent.is_some() || self.keeps_uncited || is_docketed).then_some(mention)
    }

    fn one_word(&mut self, text: &str, floor: usize, word: Span, key: PartyKey) -> Option<Mention> {
        let party = self.words.get_mut(&key)?;
        let mut span = word.start..party_end(Cursor::new(text, word.start), FollowedBy::Prose)?.max(word.end);
        // "Chevron-type deference"
        span.end = if text[word.end..].starts_with('-') { word.end } else { span.end };
        let (written, source) =
            (&text[span.clone()], self.cited.mentions[party.source].name.as_deref().unwrap_or_default());
        // "Neulinger and Shuruk" is one party.
        if let Some(fellow) =
            source.strip_prefix(written).and_then(|rest| rest.strip_prefix(" and ")?.split(' ').next())
            && text[span.end..].strip_prefix(" and ").is_some_and(|rest| rest.starts_with(fellow))
        {
            span.end += " and ".len() + fellow.len();
        }
        if cues::is_in_longer_name(text, floor, &span, false) {
            return None;
        }
        let cue = cues::around(text, floor, &span, self.reader);
        if cue == Cue::Person || word.start < party.from {
            party.usage = match (party.usage, cue) {
                (Usage::Seen(times), Cue::None) if times < MAX_BEFORE_CITATION => Usage::Seen(times + 1),
                (_, Cue::Person | Cue::None) => Usage::Other,
                (usage, _) => usage,
            };
            return None;
        }
        // A second party is often a body that is discussed for itself, as by its initials, so it needs a strong cue.
        let is_body = party.is_second && (party.usage == Usage::Other || !text[word].contains(char::is_lowercase));
        let needed = match party.usage {
            _ if is_body => Cue::Strong,
            Usage::Case => Cue::None,
            Usage::Seen(_) | Usage::Other => Cue::Weak,
        };
        if cue < needed {
            return None;
        }
        let mention = self
            .link(&Name::bare(span))
            .filter(|mention| mention.parties.is_identifying() && self.is_within_source(mention))?;
        let party = self.words.get_mut(&key)?;
        party.usage = if party.usage != Usage::Other || cue == Cue::Strong { Usage::Case } else { party.usage };
        Some(mention)
    }

    /// Extends a mention over the ", above n 8" and the pin that may follow its name.
    fn read_after(&self, text: &str, mention: &mut Mention) {
        let mut cursor = Cursor::new(text, mention.span.end);
        if eat_back_reference(&mut cursor) {
            mention.form = Form::Supra;
        }
        if mention.form == Form::Supra || cues::is_pinned(cursor, self.reader) {
            mention.pin = pins(&mut cursor, self.reader);
        }
        mention.span.end = cursor.at;
    }
}

/// Consumes words that point back to a citation: ", above n 8", "(n 1)", "(above)", ", précité".
fn eat_back_reference(cursor: &mut Cursor<'_>) -> bool {
    let mut after = *cursor;
    let has_comma = after.comma();
    let is_bracketed = after.eat("(");
    let is_above = after.eat_word(&["above", "précitée", "précité", "op cit", "op. cit."]);
    let has_note = (is_above || is_bracketed) && footnote(&mut after);
    let is_pointer =
        if is_bracketed { (is_above || has_note) && after.eat(")") } else { is_above && (has_comma || has_note) };
    *cursor = if is_pointer { after } else { *cursor };
    is_pointer
}

/// The "v." that stands just before the word at `start`, or before its "the".
fn versus_before(text: &str, floor: usize, start: usize) -> Option<Span> {
    let before = text[floor..start].trim_ascii_end();
    let before = before.strip_suffix(" the").unwrap_or(before);
    if !matches!(before.as_bytes(), [.., b'v' | b's' | b'-'] | [.., b'v' | b's' | b'c', b'.']) {
        return None;
    }
    let word = WordsBefore::new(text, floor, floor + before.len()).next()?;
    let letter = word.start + word.text.rfind(['v', 'V', 'c'])?;
    versus_at(text, letter)
        .map(|found| found.0)
        .filter(|versus| versus.start >= floor && versus.end == floor + before.len())
}
