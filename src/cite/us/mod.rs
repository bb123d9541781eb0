//! The grammar of US citations.
//!
//! The scan stops only at digits and at a few key words, and reads outwards from there.

mod back_references;
mod lead_in;
mod parallel;
mod pins;
mod reference;
mod reporters;
mod spelling;
mod statutes;

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use self::parallel::Run;
use self::reference::{Certainty, Place, Reference};
use self::reporters::Class;
use super::cursor::{Cursor, find_in_range};
use super::names::{Style, WordsBefore, name_before};
use super::{Citation, Form, Header, Kind, Mention};
use crate::document::Jurisdiction;

static KEY_WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let words = [
        "supra",
        "Supra",
        "ante",
        "Ante",
        "post",
        "Post",
        "infra",
        "id.",
        "Id.",
        "ibid",
        "Ibid",
        "§",
        "Fed. Cas",
        "T.C. Memo",
        "cited above",
    ];
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(words).expect("a few short words")
});

/// The series that report the Supreme Court and no other.
pub(super) const SUPREME_COURT_SERIES: [&str; 4] = ["U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d"];

/// Words that announce a later or earlier step of the case just cited.
#[rustfmt::skip]
const HISTORY: &[&str] = &[
    "aff'd", "affd", "affirmed", "aff'g", "affirming", "rev'd", "revd", "reversed", "rev'g", "reversing", "denied", "den",
    "granted", "dismissed", "dism'd", "vacated", "vacating", "modified", "modifying", "amended", "remanded", "refused",
    "enforced", "enforcing", "withdrawn", "superseded",
];

/// Whether a US reporter is spelt like this.
pub(super) fn knows(written: &str) -> bool {
    reporters::look_up(&reporters::key(written), written).is_some()
}

/// Every US citation, `Id.` and `supra` after the header, in order among the mentions that other grammars have `found`.
/// Back references are not yet linked.
pub(super) fn scan(text: &str, header: &Header, found: Vec<Mention>) -> Vec<Mention> {
    let is_home = header.jurisdiction == Jurisdiction::Us;
    let own = header.citations.first().filter(|_| is_home);
    let mut scanner = Scanner { text, own, is_home, floor: header.end, mentions: Vec::new(), last_reference: None };
    for mention in found {
        scanner.text = &text[..mention.span.start];
        scan_to_end(&mut scanner);
        scanner.push(mention);
    }
    scanner.text = text;
    scan_to_end(&mut scanner);
    scanner.mentions
}

fn scan_to_end(scanner: &mut Scanner<'_>) {
    let (text, from) = (scanner.text, scanner.floor);
    let bytes = text.as_bytes();
    let mut key_words = KEY_WORDS.find_iter(&bytes[from..]).map(|found| from + found.start()).peekable();
    let mut digit = find_in_range(bytes, from, b'0', b'9');
    loop {
        if let Some(at) = key_words.next_if(|&at| digit.is_none_or(|digit| at < digit)) {
            scanner.at_key_word(Cursor::new(text, at));
        } else if let Some(at) = digit {
            scanner.at_number(Cursor::new(text, at));
            let past = at + crate::text::marks::digits(&bytes[at..]);
            digit = find_in_range(bytes, past.max(scanner.floor), b'0', b'9');
        } else {
            return;
        }
    }
}

struct Scanner<'t> {
    text: &'t str,
    /// The document's own citation, whose volume `ante` and `post` refer to.
    own: Option<&'t Citation>,
    /// Whether a US court wrote the text.
    is_home: bool,
    /// The end of the last mention: the next one starts no earlier.
    floor: usize,
    mentions: Vec<Mention>,
    /// The reference that an old-style "id. 388" would repeat the reporter of.
    last_reference: Option<Reference<'t>>,
}

impl<'t> Scanner<'t> {
    fn push(&mut self, mention: Mention) {
        self.floor = mention.span.end;
        self.mentions.push(mention);
    }

    fn at_number(&mut self, cursor: Cursor<'t>) {
        let continues_something = match self.text.as_bytes()[..cursor.at] {
            [.., b'0'..=b'9', b'.' | b',' | b'/'] | [.., b'$' | b'*' | b'#'] => true,
            _ => cursor.previous().is_some_and(char::is_alphanumeric),
        };
        if cursor.at < self.floor || continues_something {
            return;
        }
        if let Some(reference) = Reference::read(cursor).or_else(|| self.same_reporter(cursor)) {
            self.take(reference);
        }
    }

    fn at_key_word(&mut self, mut cursor: Cursor<'t>) {
        let start = cursor.at;
        if start < self.floor || cursor.previous().is_some_and(|c| c.is_alphanumeric() || c == '-') {
            return;
        }
        if cursor.rest().starts_with('§') {
            statutes::named_code(cursor, self.floor).into_iter().for_each(|mention| self.push(mention));
        } else if cursor.eat_word(&["supra", "Supra", "cited above"]) {
            self.supra(start, cursor);
        } else if cursor.eat_word(&["ante", "Ante", "post", "Post", "infra"]) {
            self.same_volume(start, cursor);
        } else if cursor.eat_word(&["id.", "Id.", "ibid.", "Ibid.", "ibid", "Ibid"]) {
            self.id(start, cursor);
        } else if let Some(reference) = numbered(cursor) {
            self.take(reference);
        }
    }

    /// Makes a mention of a reference and all that goes with it, if it is a citation after all.
    fn take(&mut self, first: Reference<'t>) {
        let (start, certainty) = (first.span.start, first.certainty);
        let before = &self.text[self.floor..start];
        let kind = match first.class {
            Class::Statute => Kind::Statute,
            Class::Secondary => Kind::Other,
            _ if lead_in::is_legislative_report(before) => Kind::Other,
            _ => Kind::Case,
        };
        let run = Run::read(self.text, first);
        if self.is_page_head(before, &run) {
            self.floor = run.end;
            return;
        }
        let (name_end, year_before) = lead_in::name_end(before);
        let name_end = self.floor + name_end;
        let is_bracketed = self.text[name_end..start].trim() == "(";
        let name = name_before(self.text, self.floor, name_end)
            .filter(|name| kind == Kind::Case && (!is_bracketed || name.1 == Style::Versus));
        let style = name.as_ref().map(|name| name.1);
        let is_named = matches!(style, Some(Style::Versus | Style::Titled));
        // Abroad, "12 Cal. 45" is from Calcutta. Only the national reporters are plainly American.
        let is_national = matches!(run.references[0].class, Class::Supreme | Class::SupremeUnofficial | Class::Federal);
        let is_numbered =
            run.references[0].series.ends_with(['d', 'h']) && run.references[0].series.contains(['2', '3', '4']);
        let is_supported = match certainty {
            Certainty::Sure | Certainty::Doubtful if !self.is_home && kind == Kind::Case => {
                is_numbered || is_national && (is_named || run.references[0].series.len() > 2)
            }
            Certainty::Sure => true,
            Certainty::Doubtful => is_named || run.year.is_some() || run.references.len() > 1,
            Certainty::Unlisted => style == Some(Style::Versus) && name_end == start && !before.ends_with("No. "),
        };
        if !is_supported {
            return;
        }
        let mut mention = Mention::new(start..run.end, kind, Form::Full);
        mention.year = run.year.or(year_before.filter(|_| is_named));
        mention.pin = run.pin.clone();
        if let Some((span, _)) = name.filter(|_| is_named || run.is_short()) {
            mention.set_name(self.text, span);
        }
        if run.is_short() {
            mention.form = Form::Short;
            mention.within =
                Some(run.references[0].citation(mention.pin_page().map(|page| page.to_string()).as_deref()));
        } else {
            mention.citations = run.citations();
            mention.year = mention.year.or_else(|| run.references.iter().find_map(Reference::year));
            if kind == Kind::Case {
                self.mark_history(&mut mention);
            }
        }
        self.last_reference = run.references.into_iter().next();
        self.push(mention);
    }

    /// Whether a citation only heads a page of the document itself: "Cite as: 590 U. S. ____", "[804 F.3d 936]".
    fn is_page_head(&self, before: &str, run: &Run<'_>) -> bool {
        let is_enclosed = before.ends_with(['[', '<', '{']) && self.text[run.end..].starts_with([']', '>', '}']);
        let is_own_volume = || self.own.is_some_and(|own| own.volume() == run.references[0].citation(None).volume());
        before.ends_with("Cite as: ") || (is_enclosed && is_own_volume())
    }

    /// Marks "cert. denied, 379 U.S. 851" and "aff'd sub nom. Holt v. Marsh, 379 U.S. 851" after another citation.
    fn mark_history(&self, mention: &mut Mention) {
        const LONGEST_PHRASE: usize = 9;
        let Some(parent) = self.mentions.last().filter(|parent| parent.kind == Kind::Case) else { return };
        let phrase: Vec<String> = WordsBefore::new(self.text, self.floor, mention.span.start)
            .take(LONGEST_PHRASE + 1)
            .map(|word| word.text.trim_matches(|c: char| !c.is_alphabetic()).replace('’', "'").to_lowercase())
            .collect();
        let is_renamed = phrase.first().is_some_and(|word| word == "nom");
        let is_close = phrase.len() <= LONGEST_PHRASE && mention.span.start - self.floor < 200;
        if is_close && (mention.name.is_none() || is_renamed) && phrase.iter().any(|word| HISTORY.contains(&&**word)) {
            mention.form = Form::History;
            if !is_renamed {
                (mention.name, mention.parties) = (parent.name.clone(), parent.parties.clone());
            }
        }
    }
}

/// "Fed. Cas. No. 16,103" and "T.C. Memo. 2019-233" have a number and no volume.
fn numbered(mut cursor: Cursor<'_>) -> Option<Reference<'_>> {
    let start = cursor.at;
    let (series, class, place) = if cursor.eat_word(&["T.C. Memo.", "T.C. Memo"]) {
        let number = cursor.gap().eat_while(|byte| byte.is_ascii_digit() || byte == b'-');
        ("T.C. Memo.", Class::Court, number.contains('-').then(|| number.to_owned())?)
    } else {
        cursor.eat_word(&["Fed. Cas.", "Fed. Cases", "Fed. Case"]).then(|| cursor.comma())?;
        cursor.eat_word(&["No."]);
        ("F. Cas.", Class::Federal, format!("No. {}", reference::grouped_number(cursor.gap())?))
    };
    Some(Reference {
        span: start..cursor.at,
        volume: "",
        series: Cow::Borrowed(series),
        class,
        place: Place::Start(Cow::Owned(place)),
        certainty: Certainty::Sure,
    })
}

/// The parallel citations of a case that start at `from`, their year and their end.
pub(super) fn citations_at(text: &str, from: usize) -> Option<(Vec<Citation>, Option<i16>, usize)> {
    let first = Reference::read(Cursor::new(text, from))?;
    let is_case = first.certainty != Certainty::Unlisted && !matches!(first.class, Class::Statute | Class::Secondary);
    let run = Run::read(text, first);
    (is_case && !run.is_short()).then(|| (run.citations(), run.year, run.end))
}
