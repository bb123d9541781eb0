//! `Id.`, `supra`, `ante` and `post`, as they are written. What they lead to is worked out later.

use super::run::Parallels;
use super::{Scanner, pins};
use crate::cite::aside::CourtAndDate;
use crate::cite::cursor::Cursor;
use crate::cite::names::{Name, NameStyle, WordsBefore};
use crate::cite::reference::{Reference, THRESHOLD};
use crate::cite::reporters::Class;
use crate::cite::{Form, Kind, Mention};
use crate::document::Span;

/// The most bytes between two citations of one string citation.
const WIDEST_GAP_IN_A_ROW: usize = 160;

impl<'t> Scanner<'t> {
    /// The old "74 id. 95": another volume of the reporter just cited.
    pub(super) fn same_reporter(&self, mut cursor: Cursor<'t>) -> Option<Reference> {
        let start = cursor.at;
        let volume = cursor.number(3)?;
        cursor.gap().eat_word(&["id.", "Id.", "ibid."]).then(|| cursor.comma())?;
        let page = cursor.number(5)?;
        self.in_last_reporter(start..cursor.at, Some(volume), page)
    }

    /// The reference at `span`, to the reporter just cited and, unless it has its own, to the same volume.
    fn in_last_reporter(&self, span: Span, volume: Option<&str>, page: &str) -> Option<Reference> {
        let last = self
            .mentions
            .last()
            .filter(|last| last.form == Form::Full && span.start - self.floor < WIDEST_GAP_IN_A_ROW)?;
        let written = &self.text[self.last_reference.clone()];
        let series = written.trim_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let mut again = format!("{} {series} {page}", volume.or(Cursor::new(written, 0).number(4)).unwrap_or_default());
        if series.to_lowercase().contains("id.") {
            let citation = last.citations.first()?;
            again = format!(
                "{} {} {page}",
                volume.map(str::to_owned).or(citation.volume_number().map(|it| it.to_string()))?,
                citation.series()
            );
        }
        Some(Reference { span, shape: THRESHOLD, ..self.reader.read_from_start(Cursor::new(&again, 0))? })
    }

    pub(super) fn id(&mut self, start: usize, mut cursor: Cursor<'t>) {
        let is_set_off = self.text[self.floor..start].trim_end().ends_with([',', '(']);
        let name = is_set_off.then(|| Name::before(self.text, self.floor, start, self.reader.home)).flatten();
        // In "Penn v. Askew, id. 388" it is the volume that is the same, not the case.
        let mut old_style = cursor;
        old_style.comma();
        let page = old_style.number(5).filter(|_| name.as_ref().is_some_and(|name| name.style != NameStyle::Bare));
        if let Some(same) = page.and_then(|page| self.in_last_reporter(start..old_style.at, None, page)) {
            return self.take(same);
        }
        let mut mention = Mention::new(start..start, Kind::Other, Form::Id);
        mention.pin = pins(&mut cursor, self.reader).or_else(|| {
            let at_page = *{ cursor }.space();
            let page = { at_page }.number(5).filter(|_| !self.reader.starts_reference(at_page));
            page.map(|_| cursor.space().eat_while(|byte| byte.is_ascii_digit() || byte == b'-').to_owned())
        });
        mention.span.end = cursor.at;
        if let Some(name) = name.filter(|name| name.style == NameStyle::Versus) {
            mention.set_name(self.text, &name);
        }
        self.push(mention);
    }

    fn name_before_key_word(&self, start: usize) -> Option<Name> {
        Name::before(self.text, self.floor, start, self.reader.home)
            .filter(|name| self.text[name.span.clone()].contains(char::is_alphabetic))
    }

    pub(super) fn supra(&mut self, start: usize, mut cursor: Cursor<'t>) {
        let mut mention = Mention::new(start..start, Kind::Other, Form::Supra);
        let name = self.name_before_key_word(start);
        let aside = name.as_ref().map_or(start.saturating_sub(1), |name| name.span.end);
        if self.text.as_bytes()[aside..start].contains(&b'(') {
            cursor.eat(")");
        }
        footnote(&mut cursor);
        mention.pin = pins(&mut cursor, self.reader);
        mention.span.end = cursor.at;
        if let Some(name) = name {
            mention.set_name(self.text, &name);
            mention.kind = if name.style == NameStyle::Versus { Kind::Case } else { Kind::Other };
            // "Holt, supra, 164 U.S. 174" gives the volume again, with a page that may be the first or a pin.
            let again = cursor.comma().then(|| self.reader.read_from_start(cursor)).flatten();
            if let Some(again) = again.filter(|again| again.class < Class::Unlisted) {
                Parallels::read(self.text, again, self.reader).describe(&mut mention);
                mention.kind = Kind::Case;
            }
        }
        self.push(mention);
    }

    /// "ante, p. 49" and "post, at 301" point into the citing opinion's own volume.
    pub(super) fn same_volume(&mut self, start: usize, mut cursor: Cursor<'t>) {
        let mut mention = Mention::new(start..start, Kind::Other, Form::Short);
        mention.pin = pins(&mut cursor, self.reader);
        let Some(page) = mention.pin_page() else { return };
        mention.year = CourtAndDate::read(&mut cursor).and_then(|found| found.year);
        mention.span.end = cursor.at;
        mention.within = self.own.map(|citation| citation.at_page(page));
        if let Some(name) = self.name_before_key_word(self.before_decided_today(start)) {
            mention.set_name(self.text, &name);
            // "The Holt case, post, p. 358" points to a page in the case, and its full name to the first.
            if name.style != NameStyle::Bare && !self.text[name.span.clone()].ends_with("case") {
                mention.kind = Kind::Case;
                mention.citations.extend(mention.within.clone());
            }
        }
        self.push(mention);
    }

    /// Steps back over the "No. 41, decided this day," between a name and "ante".
    fn before_decided_today(&self, start: usize) -> usize {
        #[rustfmt::skip]
        const WORDS: &[&str] =
            &["decided", "this", "day", "date", "just", "today", "to-day", "announced", "herewith", "No.", "Nos.", "term"];
        let is_aside = |words: &str| {
            let mut words = words.split_whitespace().map(|word| word.trim_matches([',', '(', ')']));
            words.all(|word| WORDS.contains(&word) || word.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let aside = WordsBefore::new(self.text, self.floor, start).take(8).take_while(|word| is_aside(word.text));
        aside.last().map_or(start, |word| word.start)
    }
}

/// Consumes the " note 8" or " n 8" that says where a case was cited, and is no place in it.
pub(in crate::cite) fn footnote(cursor: &mut Cursor<'_>) -> bool {
    let mut after = *cursor;
    let is_here = after.space().eat_word(&["note", "n.", "n", "fn"]) && after.space().number(3).is_some();
    *cursor = if is_here { after } else { *cursor };
    is_here
}
