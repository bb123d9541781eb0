//! Walks through a text once, joining each list of provisions to the act that is named beside it.

use super::act::{Act, Editions, Provision, Unit};
use super::context::{ActRef, Context};
use super::item::Item;
use super::numbers::{self, List};
use super::surroundings::{continues_a_word, lead_to_provision, past_paragraph, subsections};
use super::{Reference, american};
use crate::cite::cursor::Cursor;
use crate::cite::{Form, Kind, Mention};
use crate::document::Jurisdiction;

/// What the text says of a list's act.
enum Owner {
    Named(Act),
    /// It names an act that cannot be identified.
    Unclear,
    /// It is "of" something that is not known for an act.
    Other,
    Unstated,
}

impl From<Option<Act>> for Owner {
    fn from(act: Option<Act>) -> Self {
        act.map_or(Self::Unclear, Self::Named)
    }
}

pub(super) struct Scanner<'t> {
    text: &'t str,
    jurisdiction: Jurisdiction,
    context: Context,
    references: Vec<Reference>,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, jurisdiction: Jurisdiction) -> Self {
        Self { text, jurisdiction, context: Context::new(jurisdiction), references: Vec::new() }
    }

    /// The references from `from` on, and the editions of all the acts that are named.
    pub fn run(mut self, from: usize, mentions: &[Mention]) -> (Vec<Reference>, Editions) {
        // The scan for cases takes "Const. Art. I" for the name of a code, so such mentions are read anew.
        let is_constitution = |mention: &Mention| {
            mention.kind == Kind::Statute
                && mention.citations.iter().any(|citation| citation.series().contains("Const."))
        };
        let mut known = mentions.iter().filter(|mention| !is_constitution(mention)).peekable();
        let mut cursor = Cursor::new(self.text, from);
        loop {
            let end = known.peek().map_or(self.text.len(), |next| next.span.start);
            self.stretch(Cursor::new(&self.text[..end], cursor.at.min(end)));
            let Some(mention) = known.next() else { return (self.references, self.context.editions) };
            let end = known.peek().map_or(self.text.len(), |next| next.span.start);
            cursor = Cursor::new(&self.text[..end.max(mention.span.end)], mention.span.end);
            if mention.kind == Kind::Statute {
                self.scanned(mention, mentions, &mut cursor);
            }
        }
    }

    /// Reads from each start of a word, up to the end of the cursor's text.
    fn stretch(&mut self, mut cursor: Cursor<'t>) {
        while let Some(byte) = cursor.peek() {
            let start = cursor.at;
            if byte.is_ascii_alphanumeric() || byte == 0xC2 && cursor.rest().starts_with('§') {
                self.at_word(&mut cursor);
            }
            if cursor.at == start && cursor.eat_while(|byte| byte.is_ascii_alphanumeric()).is_empty() {
                cursor.at += cursor.rest().chars().next().map_or(1, char::len_utf8);
            }
        }
    }

    fn at_word(&mut self, cursor: &mut Cursor<'t>) {
        let start = *cursor;
        let may_be_name = start.peek().is_some_and(|byte| !byte.is_ascii_lowercase());
        let may_be_marker = may_be_name || matches!(start.peek(), Some(b's' | b'a' | b'u' | b'r' | b'c'));
        if may_be_marker
            && !continues_a_word(start)
            && let Some(list) = numbers::list(cursor)
        {
            self.provisions(list, None, start, cursor);
        } else if may_be_name {
            self.at_name(cursor);
        }
    }

    fn at_name(&mut self, cursor: &mut Cursor<'t>) {
        let start = *cursor;
        if let Some(items) = american::named_amendments(cursor) {
            self.amendments(items, start, cursor);
        } else if let Some(naming) = self.context.read(start, false) {
            *cursor = naming.end;
            let mut after = lead_to_provision(naming.end);
            if let Some(list) = numbers::list(&mut after) {
                *cursor = after;
                self.provisions(list, Some(naming), start, cursor);
            }
        }
    }

    /// Takes a list that ends at `cursor`. With the act that is named `before` it, if any, it starts at `start`.
    fn provisions(&mut self, mut list: List, before: Option<ActRef<'t>>, start: Cursor<'t>, cursor: &mut Cursor<'t>) {
        if self.section_of_larger_part(&mut list, cursor) {
            return;
        }
        // In "Theft Act 1968, s 1 and s 5 of the Fraud Act 2006", each has its own act.
        if let Some(again) = list.marked_again.filter(|_| before.is_some() && { *cursor }.gap().eat_word(&["of"])) {
            list.items.truncate(again);
            cursor.at = list.items[again - 1].span.end;
        }
        let (end, unit) = (cursor.at, list.items[0].provision.unit);
        let owner = match (self.act_after_of(cursor, unit), before) {
            (Some(owner), _) => owner,
            // In "Act of 1898, chapter 541" and "the Act, Part II", the number may be anything's.
            (None, _) if matches!(unit, Unit::Part | Unit::Chapter | Unit::Clause) => return,
            (None, Some(naming)) => {
                widen(&mut list.items, start.at, end);
                naming.act.into()
            }
            (None, None) => self.act_straight_after(cursor),
        };
        if cursor.at == end {
            list.items.truncate(list.sure);
            cursor.at = list.items.last().map_or(end, |item| item.span.end);
        }
        let first = list.items[0].span.start;
        widen(&mut list.items, first, cursor.at);
        let is_supported = match &owner {
            Owner::Named(act) => list.stands_alone || act.may_have(unit),
            Owner::Unclear => list.stands_alone || matches!(unit, Unit::Schedule | Unit::Part | Unit::Chapter),
            Owner::Other | Owner::Unstated => list.stands_alone,
        };
        let is_something_else = match (&owner, self.jurisdiction) {
            (Owner::Named(_), Jurisdiction::Us) => false,
            // A bill in the Senate.
            (_, Jurisdiction::Us) => start.rest().starts_with("S. "),
            // Elsewhere the sign is mostly for a paragraph of a judgment or a rule.
            (Owner::Named(act), _) => list.has_sign && !matches!(act.sort(), Some("Act" | "Code")),
            _ => list.has_sign,
        };
        if !is_something_else && is_supported {
            self.push(list, &owner);
        }
    }

    /// Reads on in "§ 8 of Article I" and "§ 5 of the Fourteenth Amendment". Says whether the reference is done.
    fn section_of_larger_part(&mut self, list: &mut List, cursor: &mut Cursor<'t>) -> bool {
        let mut after = *cursor;
        let [section] = &list.items[..] else { return false };
        if section.provision.unit != Unit::Section || !after.gap().eat_word(&["of"]) {
            return false;
        }
        after.gap().eat_word(&["the"]);
        let (start, part) = (section.span.start, *after.gap());
        let narrow = |item: &mut Item| {
            item.span.start = start;
            item.section = Some(section.provision.number.clone());
            item.pin = Some(format!("§ {}", section.provision.number));
        };
        if let Some(mut items) = american::named_amendments(&mut after) {
            narrow(&mut items[0]);
            *cursor = after;
            self.amendments(items, part, cursor);
            return true;
        }
        if let Some(mut article) =
            numbers::list(&mut after).filter(|next| next.items[0].provision.unit == Unit::Article)
        {
            narrow(&mut article.items[0]);
            (*list, *cursor) = (article, after);
        }
        false
    }

    /// Amendments by name are those of the US Constitution in its own courts, and elsewhere only if the text says so.
    fn amendments(&mut self, mut items: Vec<Item>, start: Cursor<'t>, cursor: &mut Cursor<'t>) {
        let mut title = *cursor;
        title.eat(")");
        let is_title = title.gap().eat_word(&["Act"]);
        let mut after = *cursor;
        let stated = after.gap().eat_word(&["to", "of"]).then(|| self.context.read_after_of(*after.gap())).flatten();
        let is_american = match &stated {
            Some(naming) => naming.act.as_ref().is_some_and(|act| act.name == american::CONSTITUTION),
            None => self.jurisdiction == Jurisdiction::Us,
        };
        let is_compound = start.text[..start.at].ends_with("ty-");
        if is_american && !is_title && !is_compound {
            cursor.at = stated.map_or(cursor.at, |naming| naming.end.at);
            let first = items[0].span.start;
            widen(&mut items, first, cursor.at);
            self.push(
                List { items, sure: 0, marked_again: None, has_sign: false, stands_alone: true },
                &Owner::Named(Act::named(american::CONSTITUTION)),
            );
        }
    }

    /// Consumes "of the Theft Act 1968". Nothing is given if no "of" follows.
    fn act_after_of(&mut self, cursor: &mut Cursor<'t>, unit: Unit) -> Option<Owner> {
        let mut after = past_paragraph(*cursor);
        if after.eat_word(&["thereof"]) {
            return Some(self.context.thereof(*cursor).map_or(Owner::Other, Owner::Named));
        }
        (after.eat_word(&["of", "OF"]) || unit == Unit::Schedule && after.eat_word(&["to"])).then_some(())?;
        let named = self.context.read_after_of(*after.gap());
        let naming = named.or_else(|| (unit == Unit::Section).then(|| self.context.title_alone(after))?);
        let Some(naming) = naming else { return Some(Owner::Other) };
        *cursor = naming.end;
        Some(naming.act.into())
    }

    /// Consumes the act in "s. 302 I.P.C." or "Article 107(1) TFEU".
    fn act_straight_after(&mut self, cursor: &mut Cursor<'t>) -> Owner {
        let after = past_paragraph(*cursor);
        let is_near = !cursor.text[cursor.at..after.at].contains("\n\n");
        let is_name = is_near && after.peek().is_some_and(|byte| byte.is_ascii_uppercase());
        let Some(naming) = is_name.then(|| self.context.read(after, true)).flatten() else { return Owner::Unstated };
        // In "s. 5, Limitation Act, s. 12", the act goes with what follows it.
        let has_comma = cursor.text[cursor.at..after.at].contains(',');
        if has_comma
            && naming.act.as_ref().is_none_or(|act| act.year.is_some() && act.sort() == Some("Act"))
            && numbers::list(&mut lead_to_provision(naming.end)).is_some()
        {
            return Owner::Unstated;
        }
        *cursor = naming.end;
        naming.act.into()
    }

    fn push(&mut self, list: List, owner: &Owner) {
        for item in list.items {
            let mut act = if let Owner::Named(act) = owner { Some(act.clone()) } else { None };
            let is_american = act.as_ref().is_some_and(|act| act.name == american::CONSTITUTION);
            // "Art. I, § 8" is kept in this form even when bare, so that it matches the mentions that name the act.
            let may_be_american = is_american
                || act.is_none()
                    && self.jurisdiction == Jurisdiction::Us
                    && item.provision.number.starts_with(['I', 'V']);
            let renumbered = may_be_american.then(|| american::in_constitution(&item)).flatten();
            act.take_if(|act| is_american && renumbered.is_none() || !act.may_have(item.provision.unit));
            let is_bare = matches!(owner, Owner::Unstated);
            let mut mention = Mention::new(item.span, Kind::Statute, if is_bare { Form::Short } else { Form::Full });
            mention.pin = item.pin;
            let provision = renumbered.or(Some(item.provision));
            self.references.push(Reference { mention, provision, act, has_sign: list.has_sign, is_bare });
        }
    }

    /// Takes over a mention that the scan for cases found, with any further sections that follow it at `cursor`.
    fn scanned(&mut self, mention: &Mention, mentions: &[Mention], cursor: &mut Cursor<'t>) {
        let source = mention.source(mentions);
        let (mut act, mut provision): (Option<Act>, Option<Provision>) =
            source.citations.first().and_then(american::code_section).unzip();
        let mut mention = Mention { antecedent: None, citations: source.citations.clone(), ..mention.clone() };
        if let Some((appendix, start)) = american::appendix(self.text, &source.span) {
            let floor = self.references.last().map_or(0, |last| last.mention.span.end);
            (act, provision) = (Some(appendix), source.citations.first().and_then(american::section));
            if mention.span == source.span && start >= floor {
                mention.span.start = start;
            }
        }
        let mut sections = match self.text[mention.span.clone()].find("§§") {
            Some(sign) => Cursor::new(cursor.text, mention.span.start + sign),
            None => *cursor,
        };
        if mention.form == Form::Id {
            // That scan does not see the provisions found here, and one of them may be what is repeated.
            let last = self.references.last().and_then(|last| last.act.as_ref());
            act.take_if(|act| last != Some(act));
            sections.comma();
            sections.eat_word(&["at"]);
            sections.gap();
        }
        let is_listed = sections.rest().starts_with('§') && (mention.form == Form::Id || sections.at < cursor.at);
        let (Some(owner), Some(mut list)) = (&act, is_listed.then(|| numbers::list(&mut sections)).flatten()) else {
            mention.pin = mention.pin.take().or_else(|| subsections(&self.text[mention.span.clone()]));
            self.references.push(Reference { mention, provision, act, has_sign: true, is_bare: false });
            return;
        };
        list.items.truncate(list.sure);
        cursor.at = cursor.at.max(list.items.last().map_or(0, |item| item.span.end));
        widen(&mut list.items, mention.span.start, cursor.at);
        let first = self.references.len();
        self.push(list, &Owner::Named(owner.clone()));
        self.references[first..].iter_mut().for_each(|reference| reference.mention.form = mention.form);
    }
}

/// Stretches the first item back to `start` and the last on to `end`, each with the rest of its range.
fn widen(items: &mut [Item], start: usize, end: usize) {
    let Some((first, last)) = items.first().zip(items.last()) else { return };
    let (first, last) = (first.span.start, last.span.end);
    for Item { span, .. } in items {
        *span = if span.start == first { start } else { span.start }..if span.end == last { end } else { span.end };
    }
}
