//! Finds the citations in a text, of whatever country.
//!
//! The scan stops only at digits and at a few key words, and reads outwards from there.

mod back_references;
mod evidence;
mod history;
mod pins;
mod run;

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

pub(super) use self::back_references::footnote;
pub(super) use self::pins::pins;
use self::run::Parallels;
use super::aside::CourtAndDate;
use super::cursor::{Cursor, find_in_range};
use super::names::{LeadIn, Name, NameStyle};
use super::reference::{Reader, Reference, THRESHOLD, Weight, codes};
use super::reporters::Class;
use super::{Citation, Form, Kind, Mention, Parties};
use crate::document::{Date, Jurisdiction, Span};
use crate::text::marks::digits;

static KEY_WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let words =
        ["supra", "Supra", "cited above", "ante", "Ante", "post", "Post", "infra", "id.", "Id.", "ibid", "Ibid"];
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(words).expect("a few short words")
});

/// Every citation, `Id.` and `supra` in `text` from byte `from` on, in order. Back references are not yet linked.
/// `own` is the document's first citation, and `decided` its date.
pub(super) fn scan(
    text: &str,
    from: usize,
    own: Option<&Citation>,
    decided: Option<Date>,
    reader: Reader<'_>,
) -> Vec<Mention> {
    let own = own.filter(|_| reader.home == Jurisdiction::Us);
    let mut scanner = Scanner { own, decided, ..Scanner::new(text, from, reader) };
    scanner.run();
    evidence::admit(&mut scanner.mentions, scanner.doubtful);
    history::mark(text, &mut scanner.mentions);
    scanner.mentions
}

/// The case citations in a stretch of `text` where citations are expected, such as a header's line or a field.
pub(super) fn listed(text: &str, stretch: Span, reader: Reader<'_>) -> Vec<Mention> {
    let mut scanner = Scanner { bonus: 2, ..Scanner::new(&text[..stretch.end], stretch.start, reader) };
    scanner.run();
    scanner.mentions.retain(|mention| mention.is_case_address() && mention.form == Form::Full);
    scanner.mentions
}

struct Scanner<'t> {
    text: &'t str,
    reader: Reader<'t>,
    /// The document's own citation, whose volume `ante` and `post` refer to.
    own: Option<&'t Citation>,
    decided: Option<Date>,
    /// Weight added to every reference, in a text where citations are expected.
    bonus: Weight,
    /// The end of the last mention: the next one starts no earlier.
    floor: usize,
    mentions: Vec<Mention>,
    /// Candidates that count only if the rest of the document supports them, with their weights so far.
    doubtful: Vec<(Mention, Weight)>,
    /// The reference that an old-style "id. 388" would repeat the reporter of.
    last_reference: Span,
}

impl<'t> Scanner<'t> {
    fn new(text: &'t str, floor: usize, reader: Reader<'t>) -> Self {
        let (mentions, doubtful) = Default::default();
        Self { text, reader, own: None, decided: None, bonus: 0, floor, mentions, doubtful, last_reference: 0..0 }
    }

    fn run(&mut self) {
        let (text, from) = (self.text, self.floor);
        let bytes = text.as_bytes();
        let mut key_words = KEY_WORDS.find_iter(&bytes[from..]).map(|found| from + found.start()).peekable();
        let mut digit = find_in_range(bytes, from, b'0', b'9');
        loop {
            if let Some(at) = key_words.next_if(|&at| digit.is_none_or(|digit| at < digit)) {
                self.at_key_word(Cursor::new(text, at));
            } else if let Some(at) = digit {
                self.at_number(Cursor::new(text, at));
                digit = find_in_range(bytes, (at + digits(&bytes[at..])).max(self.floor), b'0', b'9');
            } else {
                return;
            }
        }
    }

    fn push(&mut self, mention: Mention) {
        self.floor = mention.span.end;
        self.mentions.push(mention);
    }

    fn at_number(&mut self, cursor: Cursor<'t>) {
        let Some(before) = self.text.get(self.floor..cursor.at).map(str::trim_ascii_end) else { return };
        let sign = before.strip_suffix('§').map(|before| self.floor + before.trim_end_matches('§').len());
        if let Some(code) = sign.and_then(|sign| codes::named_code(Cursor::new(self.text, sign), self.floor)) {
            self.push(code);
        } else if let Some(reference) = self.reader.read(cursor, self.floor).or_else(|| self.same_reporter(cursor)) {
            self.take(reference);
        }
    }

    fn at_key_word(&mut self, mut cursor: Cursor<'t>) {
        let start = cursor.at;
        if start < self.floor || cursor.previous().is_some_and(|c| c.is_alphanumeric() || c == '-') {
            return;
        }
        if cursor.eat_word(&["supra", "Supra", "cited above"]) {
            self.supra(start, cursor);
        } else if cursor.eat_word(&["ante", "Ante", "post", "Post", "infra"]) {
            self.same_volume(start, cursor);
        } else if cursor.eat_word(&["id.", "Id.", "ibid.", "Ibid.", "ibid", "Ibid"]) {
            self.id(start, cursor);
        }
    }

    /// Makes a mention of a reference and all that goes with it, if it is a citation after all.
    fn take(&mut self, first: Reference) {
        let (text, span) = (self.text, first.span.clone());
        let before = &text[self.floor..span.start];
        let mut kind = match first.class {
            Class::Statute => Kind::Statute,
            Class::Secondary => Kind::Other,
            _ if is_legislative_report(before)
                || before.ends_with("reprinted in ") && first.class == Class::Unlisted =>
            {
                Kind::Other
            }
            _ => Kind::Case,
        };
        let mut run = Parallels::read(text, first, self.reader);
        if self.bonus == 0 && self.is_page_head(before, &run) {
            self.floor = run.end;
            return;
        }
        let name = (kind == Kind::Case).then(|| Name::before(text, self.floor, span.start, self.reader.home)).flatten();
        let name = name.map(|name| name.without_earlier_case(text, |words| self.has_cited(words)));
        if self.reader.home == Jurisdiction::In
            && kind == Kind::Case
            && name.as_ref().is_none_or(|name| name.style < NameStyle::Matter)
        {
            run.read_name_after(text);
        }
        let weight = self.bonus + evidence::weigh(text, self.floor, &run, name.as_ref(), self.decided);
        if weight + evidence::MAX_FROM_DOCUMENT < THRESHOLD {
            return;
        }
        if run.references[0].class == Class::Unlisted && follows_article_title(before, name.as_ref(), self.floor) {
            kind = Kind::Other;
        }
        let name = run.name.take().or(name.filter(|name| kind == Kind::Case && self.is_its_name(name, &run)));
        let mut mention = Mention::new(span.clone(), kind, if run.is_short() { Form::Short } else { Form::Full });
        let book = run.is_short().then(|| run.references[0].citation.clone());
        run.describe(&mut mention);
        mention.within = book.map(|book| mention.pin_page().map_or_else(|| book.clone(), |page| book.at_page(page)));
        if let Some(name) = name {
            mention.set_name(text, &name);
            self.read_aside(name.span.end.min(span.start)..span.start, &mut mention);
        }
        if weight >= THRESHOLD {
            self.last_reference = span;
            self.push(mention);
        } else {
            self.doubtful.push((mention, weight));
        }
    }

    /// Whether some words are the short name of a case that was cited lately, and not the start of this one's again.
    fn has_cited(&self, words: &str) -> bool {
        const LATELY: usize = 60;

        let calls =
            |name: &String| name.match_indices(words).any(|(at, _)| !name[at + words.len()..].starts_with(" and"));
        let is_it = |mention: &Mention| mention.name.as_ref().is_some_and(calls);
        !words.contains(' ')
            && Parties::of(words).is_distinctive()
            && self.mentions.iter().rev().take(LATELY).any(is_it)
    }

    /// Whether the words before a citation are the name of its case. Bare ones must stand where a name would.
    fn is_its_name(&self, name: &Name, run: &Parallels) -> bool {
        let (first, written) = (&run.references[0], &self.text[name.span.clone()]);
        let aside = &self.text[name.span.end..first.span.start];
        let is_plain = || !written.contains(|c: char| c.is_ascii_digit() || c == ']') && !aside.contains(['.', '\n']);
        match name.style {
            NameStyle::Versus | NameStyle::Matter => true,
            // "the Act (12 F.2d 3)" is no name.
            _ if first.jurisdiction == Jurisdiction::Us && aside.trim() == "(" => false,
            NameStyle::Titled => true,
            NameStyle::Bare if run.is_short() => true,
            NameStyle::Bare if first.jurisdiction == Jurisdiction::Eu && aside.contains(',') => is_plain(),
            NameStyle::Bare => {
                let is_set_off = first.jurisdiction != Jurisdiction::Us || aside.contains(',');
                name.lead >= LeadIn::Citing
                    && self.bonus == 0
                    && first.class != Class::Unofficial
                    && written.contains(char::is_lowercase) | (first.jurisdiction != Jurisdiction::Us)
                    && is_set_off
                    && is_plain()
                    && Parties::of(written).is_distinctive()
            }
        }
    }

    /// Reads the court, date and pin between the name and the citation, and closes a bracket that opens there.
    fn read_aside(&self, aside: Span, mention: &mut Mention) {
        let written = &self.text[aside.clone()];
        mention.set_particulars(CourtAndDate::in_aside(written));
        if let Some(sign) = written.find('§').filter(|_| mention.pin.is_none()) {
            mention.pin = pins(&mut Cursor::new(&self.text[..aside.end], aside.start + sign), self.reader);
        }
        let is_closed = |(opener, closer)| {
            written.trim_end().ends_with(opener) && self.text[mention.span.end..].starts_with(closer)
        };
        mention.span.end += usize::from([('(', ')'), ('[', ']')].into_iter().any(is_closed));
    }

    /// Whether a citation only heads a page of the document itself: "Cite as: 590 U. S. ____", "[804 F.3d 936]".
    fn is_page_head(&self, before: &str, run: &Parallels) -> bool {
        let is_enclosed = before.ends_with(['[', '<', '{']) && self.text[run.end..].starts_with([']', '>', '}']);
        let is_own_volume = || self.own.is_some_and(|cited| cited.volume() == run.references[0].citation.volume());
        before.ends_with("Cite as: ") || (is_enclosed && is_own_volume())
    }
}

/// Databases number committee reports as they do cases: "H.R. Rep. No. 106-412, 1999 WL 970519".
fn is_legislative_report(before: &str) -> bool {
    before.trim_end_matches(|c: char| c.is_ascii_digit() || " ,-–".contains(c)).ends_with("Rep. No.")
}

/// Whether quoted words stand before a citation that are more than a case's name. `before` starts at `floor`.
fn follows_article_title(before: &str, name: Option<&Name>, floor: usize) -> bool {
    let is_quoted = |name: &Name| before[..name.span.start - floor].ends_with(['"', '“', '\'', '‘']);
    let is_case = name.is_some_and(|name| name.style == NameStyle::Versus && is_quoted(name));
    before.trim_end_matches([' ', ',', '\n']).ends_with(['"', '”', '’']) && !is_case
}
