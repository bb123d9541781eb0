//! Weighs whether a reference is a citation.
//!
//! Its format counts first, then the words beside it, and last the rest of the document. So an unlisted series is
//! accepted after "Holt v. Marsh", and `8 A. 24` in a contract is not.

use foldhash::HashSet;

use super::history;
use super::run::Parallels;
use crate::cite::Mention;
use crate::cite::names::{Name, NameStyle, WordsBefore};
use crate::cite::reference::{THRESHOLD, Weight};
use crate::cite::reporters::Class;
use crate::document::{Date, Jurisdiction};

/// The most that the rest of a document can add.
pub(super) const MAX_FROM_DOCUMENT: Weight = 3;

/// The weight of a run where it stands. `floor` is the end of the mention before it, and `decided` the document's date.
pub(super) fn weigh(text: &str, floor: usize, run: &Parallels, name: Option<&Name>, decided: Option<Date>) -> Weight {
    let first = &run.references[0];
    if first.shape >= THRESHOLD {
        return first.shape;
    }
    if run.name.is_some() {
        return THRESHOLD;
    }
    if first.class == Class::Docket && first.jurisdiction == Jurisdiction::In {
        return if name.is_some_and(|name| name.style == NameStyle::Versus) { THRESHOLD } else { -THRESHOLD };
    }
    let is_listed = first.class != Class::Unlisted;
    let by_name = name.map_or(0, |name| {
        let aside = &text[name.span.end..first.span.start];
        // An American name is set off from its citation, and a docket number is often like one.
        let is_run_on = first.jurisdiction == Jurisdiction::Us
            && aside.trim().is_empty()
            && !text[first.span.clone()].contains('.')
            || aside.contains("No.");
        match name.style {
            NameStyle::Versus | NameStyle::Matter => THRESHOLD - Weight::from(!is_listed && is_run_on),
            NameStyle::Titled => 1 + Weight::from(is_listed || first.year.is_some() || aside.contains('(')),
            NameStyle::Bare => Weight::from(first.year.is_some() && first.shape > 0),
        }
    });
    // Treatises have a volume, a page and a year too.
    let worth = if is_listed { 2 } else { 1 };
    let by_brackets = run.particulars.map_or(0, |found| if found.year.is_some() { worth } else { 1 });
    let by_parallels = if run.references.len() > 1 { worth } else { 0 };
    let by_pin = Weight::from(run.pin.is_some() && first.shape > 1);
    let by_lead = WordsBefore::new(text, floor, first.span.start).take(2).map(|word| lead(word.text)).max();
    let is_too_late = run.year().zip(decided).is_some_and(|(year, decided)| year > decided.year() + 1);
    first.shape + by_name + by_brackets + by_parallels + by_pin + by_lead.unwrap_or(0) - 2 * Weight::from(is_too_late)
}

/// What one of the two words before a reference shows.
fn lead(word: &str) -> Weight {
    match word.trim_matches(|c: char| !c.is_alphabetic()) {
        "reported" => 2,
        "See" | "see" | "Cf" | "cf" | "Compare" | "Accord" => 1,
        _ => Weight::from(history::is_step(word)),
    }
}

/// Adds to `mentions` those `doubtful` ones that the rest of the document supports: it cites their series or, if that
/// is a listed one, any case at all.
pub(super) fn admit(mentions: &mut Vec<Mention>, doubtful: Vec<(Mention, Weight)>) {
    if doubtful.is_empty() {
        return;
    }
    let citations =
        || mentions.iter().filter(|mention| mention.is_case_address()).flat_map(|mention| &mention.citations);
    let cited: HashSet<&str> = citations().map(|citation| citation.series()).collect();
    let mut admitted: Vec<Mention> = Vec::new();
    for (mention, weight) in doubtful {
        let Some(citation) = mention.citations.first().or(mention.within.as_ref()) else { continue };
        // A listed series gains less: its listing was already weighed, and a loose spelling may match it by mistake.
        let is_attested = cited.contains(citation.series()) && citation.series().len() > 2;
        let by_document = if is_attested {
            MAX_FROM_DOCUMENT - Weight::from(citation.is_listed())
        } else {
            Weight::from(citation.is_listed() && !cited.is_empty())
        };
        let next = mentions.partition_point(|other| other.span.end <= mention.span.start);
        let is_free = mentions.get(next).is_none_or(|next| next.span.start >= mention.span.end)
            && admitted.last().is_none_or(|last| last.span.end <= mention.span.start);
        if is_free && weight + by_document >= THRESHOLD {
            admitted.push(mention);
        }
    }
    mentions.append(&mut admitted);
    mentions.sort_by_key(|mention| mention.span.start);
}
