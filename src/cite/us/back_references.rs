//! `Id.`, `supra`, `ante` and `post`, as they are written. What they lead to is worked out later.

use super::parallel::Run;
use super::reference::Reference;
use super::reporters::Class;
use super::{Scanner, pins};
use crate::cite::cursor::Cursor;
use crate::cite::names::{Style, WordsBefore, name_before};
use crate::cite::{Form, Kind, Mention};
use crate::document::Span;

impl<'t> Scanner<'t> {
    /// The old "74 id. 95": another volume of the reporter just cited.
    pub(super) fn same_reporter(&self, mut cursor: Cursor<'t>) -> Option<Reference<'t>> {
        let start = cursor.at;
        let volume = cursor.number(3)?;
        cursor.gap().eat_word(&["id.", "Id.", "ibid."]).then(|| cursor.comma())?;
        let page = cursor.number(5)?;
        Some(self.reference_just_before(start)?.moved(start..cursor.at, Some(volume), page))
    }

    fn reference_just_before(&self, start: usize) -> Option<&Reference<'t>> {
        let is_in_one_row =
            start - self.floor < 160 && self.mentions.last().is_some_and(|last| last.form == Form::Full);
        self.last_reference.as_ref().filter(|_| is_in_one_row)
    }

    pub(super) fn id(&mut self, start: usize, mut cursor: Cursor<'t>) {
        let name = name_before(self.text, self.floor, start).filter(|name| self.is_set_off(&name.0, start));
        let is_versus = name.as_ref().is_some_and(|name| name.1 == Style::Versus);
        // In "Penn v. Askew, id. 388" it is the volume that is the same, not the case.
        let mut old_style = cursor;
        old_style.comma();
        let page = old_style.number(5).filter(|_| name.as_ref().is_some_and(|name| name.1 != Style::Bare));
        if let Some((page, same)) = page.zip(self.reference_just_before(start)) {
            return self.take(same.moved(start..old_style.at, None, page));
        }
        let mut mention = Mention::new(start..start, Kind::Other, Form::Id);
        mention.pin = pins::pins(&mut cursor).or_else(|| {
            let page = Cursor::new(self.text, cursor.at).space().number(5).filter(|_| !old_style.starts_reference());
            page.map(|_| cursor.space().eat_while(|byte| byte.is_ascii_digit() || byte == b'-').to_owned())
        });
        mention.span.end = cursor.at;
        if let Some((span, _)) = name.filter(|_| is_versus) {
            mention.set_name(self.text, span);
        }
        self.push(mention);
    }

    /// Whether a comma or a bracket parts a name from the word at `start`, as in "Holt, supra" and "Holt (supra)".
    fn is_set_off(&self, name: &Span, start: usize) -> bool {
        self.text[name.end..start].contains([',', '('])
    }

    fn name_before_key_word(&self, start: usize) -> Option<(Span, Style)> {
        let end = start - usize::from(self.text[self.floor..start].ends_with('('));
        name_before(self.text, self.floor, end).filter(|name| self.text[name.0.clone()].contains(char::is_alphabetic))
    }

    pub(super) fn supra(&mut self, start: usize, mut cursor: Cursor<'t>) {
        let mut mention = Mention::new(start..start, Kind::Other, Form::Supra);
        if self.text[..start].ends_with('(') {
            cursor.eat(")");
        }
        mention.pin = pins::pins(&mut cursor);
        if let Some((span, style)) = self.name_before_key_word(start) {
            mention.set_name(self.text, span);
            mention.kind = if style == Style::Versus { Kind::Case } else { Kind::Other };
            // "Holt, supra, 164 U.S. 174" gives the volume again, with a page that may be the first or a pin.
            let mut after = cursor;
            let again = after.comma().then(|| Reference::read(after)).flatten();
            if let Some(again) = again.filter(|again| !matches!(again.class, Class::Statute | Class::Secondary)) {
                let run = Run::read(self.text, again);
                mention.pin = run.pin.clone().or(mention.pin);
                mention.citations = if run.is_short() { Vec::new() } else { run.citations() };
                mention.kind = Kind::Case;
                cursor.at = run.end;
            }
        }
        mention.span.end = cursor.at;
        self.push(mention);
    }

    /// "ante, p. 49" and "post, at 301" point into the citing opinion's own volume.
    pub(super) fn same_volume(&mut self, start: usize, mut cursor: Cursor<'t>) {
        let mut mention = Mention::new(start..start, Kind::Other, Form::Short);
        mention.pin = pins::pins(&mut cursor);
        let Some(page) = mention.pin_page() else { return };
        mention.year = pins::court_and_year(&mut cursor).flatten();
        mention.span.end = cursor.at;
        mention.within = self.own.map(|own| own.at_page(page));
        let name_end = self.before_decided_today(start);
        if let Some((span, style)) = self.name_before_key_word(name_end) {
            mention.set_name(self.text, span);
            if style != Style::Bare {
                mention.kind = Kind::Case;
                mention.citations.extend(mention.within.clone());
            }
        }
        self.push(mention);
    }

    /// Steps back over the "No. 41, decided this day," between a name and "ante".
    fn before_decided_today(&self, start: usize) -> usize {
        let words = [
            "decided",
            "this",
            "day",
            "date",
            "just",
            "today",
            "to-day",
            "announced",
            "herewith",
            "No.",
            "Nos.",
            "term",
        ];
        let is_aside = |word: &str| {
            let word = word.trim_matches([',', '(', ')']);
            words.contains(&word) || word.bytes().all(|byte| byte.is_ascii_digit())
        };
        let aside = WordsBefore::new(self.text, self.floor, start).take(8).take_while(|word| is_aside(word.text));
        aside.last().map_or(start, |word| word.start)
    }
}
