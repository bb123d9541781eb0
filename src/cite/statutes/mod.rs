//! Finds the provisions that one document cites, and the act of each.
//!
//! This is a pass of its own, over the text outside other mentions, so that a job on cases does not pay for it.

mod act;
mod american;
mod context;
mod definitions;
mod european;
mod item;
mod known;
mod markers;
mod numbers;
mod scan;
mod surroundings;
#[cfg(test)]
mod tests;
mod titles;

use std::collections::BTreeMap;

pub use act::{Act, Editions, Provision, Unit};

use self::act::Unambiguous;
use self::scan::Scanner;
use super::{Header, Mention};
use crate::document::Jurisdiction;

/// A mention of one provision. A list gives one for each member.
#[derive(Debug, Clone, PartialEq)]
pub struct Reference {
    /// Where and how it is written. The members of a range share a span.
    pub mention: Mention,
    /// The provision, unless it cites a page of the session laws or the like.
    pub provision: Option<Provision>,
    /// Its act, if that can be told.
    pub act: Option<Act>,
    /// Whether it is written in the American way, with a section sign.
    pub has_sign: bool,
    /// Whether nothing is said of its act, as opposed to something that could not be understood.
    is_bare: bool,
}

/// The references in `text`, in order. They stand for the statutes among its `mentions` too.
///
/// ```
/// use lexgraph::cite::{Header, statutes};
///
/// let found = statutes::find("He was charged u/ss. 302 and 323 I.P.C.", &Header::default(), &[]);
/// assert_eq!(found[1].provision.as_ref().unwrap().number, "323");
/// assert_eq!(found[0].act.as_ref().unwrap().to_string(), "Indian Penal Code 1860");
/// ```
pub fn find(text: &str, header: &Header, mentions: &[Mention]) -> Vec<Reference> {
    let (mut references, editions) = Scanner::new(text, header.jurisdiction).run(header.end, mentions);
    // These courts read the law of many states, each of which has its "Civil Code".
    let is_international = matches!(header.jurisdiction, Jurisdiction::Eu | Jurisdiction::Echr);
    let is_national = |act: &Act| act.year.is_none() && matches!(act.sort(), Some("Act" | "Code"));
    for reference in &mut references {
        reference.act.iter_mut().for_each(|act| editions.complete(act, None));
        reference.act.take_if(|act| is_international && is_national(act));
    }
    resolve_bare(&mut references);
    references
}

/// Gives a bare "section 5" an act if two things agree: every section 5 whose act the document states is of that act,
/// and so is the last section whose act it stated.
fn resolve_bare(references: &mut [Reference]) {
    let mut acts = Unambiguous::default();
    for reference in references.iter().filter(|reference| !reference.is_bare) {
        acts.add(reference.provision.clone(), &reference.act);
    }
    let mut last: BTreeMap<Unit, Act> = BTreeMap::new();
    for reference in references {
        let Some(unit) = reference.provision.as_ref().map(|provision| provision.unit) else { continue };
        if reference.is_bare {
            reference.act = acts.get(&reference.provision).flatten().filter(|act| last.get(&unit) == Some(act));
        } else {
            last.extend(reference.act.clone().map(|act| (unit, act)));
        }
    }
}
