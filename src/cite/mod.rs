//! Finds the mentions of authorities in one document. The corpus later resolves each to a case.

mod aside;
mod citation;
mod court;
mod cursor;
mod defined_names;
mod earlier;
mod header;
mod id;
mod lexicon;
mod mention;
mod names;
mod notes;
mod opinions;
mod parties;
pub mod parts;
mod quotations;
mod reference;
mod reporters;
mod scan;
mod short_names;
pub mod statutes;
mod support;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_abroad;
pub mod treatment;

pub use citation::Citation;
pub use court::Court;
pub use header::Header;
pub use header::jurisdiction::detect as detect_jurisdiction;
pub use lexicon::Lexicon;
pub use mention::{Form, Kind, Mention};
pub use opinions::{Opinions, Voice};
pub(crate) use parties::one_edit_apart;
pub use parties::{Parties, PartyKey};
pub(crate) use quotations::{Quotation, quotations};
pub(crate) use support::add_support;

use self::citation::CiteRank;
use self::earlier::CitedCases;

/// The mentions in `text`, in order and not overlapping.
///
/// It expects a text that has been through [`clean`](crate::text::clean), as those of a corpus have. In any other, an odd
/// space, a ligature or a line number can hide a citation.
///
/// ```
/// use lexgraph::cite::{self, Form, Header};
///
/// let text = "See Swift v. Tyson, 16 Pet. 1 (1842). It was long doubted. Id., at 18.";
/// let mentions = cite::find(text, &Header::default());
/// assert_eq!(mentions[0].citations[0].as_str(), "41 U.S. 1");
/// assert_eq!((mentions[1].form, mentions[1].antecedent), (Form::Id, Some(0)));
/// ```
pub fn find(text: &str, header: &Header) -> Vec<Mention> {
    find_with(text, header, &Lexicon::default())
}

/// As [`find`], with a user's own reporters.
pub fn find_with(text: &str, header: &Header, lexicon: &Lexicon) -> Vec<Mention> {
    find_all(text, header, lexicon, false)
}

/// As [`find_with`], where "Holt v. Marsh" is a mention even if no citation of it is given.
pub fn find_in_draft(text: &str, header: &Header, lexicon: &Lexicon) -> Vec<Mention> {
    find_all(text, header, lexicon, true)
}

fn find_all(text: &str, header: &Header, lexicon: &Lexicon, is_draft: bool) -> Vec<Mention> {
    let reader = lexicon.reader(header.jurisdiction);
    let mut mentions = header.below.clone();
    mentions.append(&mut scan::scan(text, header.end, header.citations.first(), header.date, reader));
    mentions.iter_mut().for_each(|mention| lexicon.add_aliases(&mut mention.citations));
    let cited = CitedCases::of(text, &mentions);
    let antecedents: Vec<Option<usize>> = mentions.iter().map(|mention| antecedent(mention, &cited, header)).collect();
    let by_name = short_names::find(text, header, &cited, reader, is_draft);
    for (mention, antecedent) in mentions.iter_mut().zip(antecedents).filter(|(_, antecedent)| antecedent.is_some()) {
        (mention.kind, mention.antecedent) = (Kind::Case, antecedent);
        mention.citations.clear();
    }
    let mut mentions = merge(mentions, by_name);
    id::link(text, &mut mentions);
    mentions
}

/// The citations of the case that `text` cites, if it is one run of parallel citations and nothing else.
pub fn parse(text: &str) -> Option<Vec<Citation>> {
    Lexicon::default().parse(text, None)
}

/// The full citation that a short form, a `supra` or a named `Id.` stands for.
fn antecedent(mention: &Mention, cited: &CitedCases<'_>, header: &Header) -> Option<usize> {
    let (mentions, parties, at) = (cited.mentions, &mention.parties, mention.span.start);
    let found = match (mention.form, &mention.within) {
        // "Holt v. Marsh, ante, p. 49" is itself what later references lead to.
        (Form::Short, _) if !mention.citations.is_empty() => None,
        (Form::Short, Some(within)) => cited.holding(within, parties, at).filter(|&found| {
            let page_in = |citations: &[Citation]| citations.iter().find(|c| c.volume() == within.volume())?.page();
            let own_page = page_in(&header.citations).filter(|&page| Some(page) <= within.page());
            own_page <= page_in(&mentions[found].citations) || parties.fit(&mentions[found].parties) > 0
        }),
        (Form::Supra | Form::Id, _) => cited.named(mention),
        _ => None,
    }?;
    let shares_a_volume = |again: &Citation| mentions[found].citations.iter().any(|c| c.volume() == again.volume());
    (mention.citations.is_empty() || mention.citations.iter().any(shares_a_volume)).then_some(found)
}

/// Joins two ordered lists whose antecedents are all positions in the first.
fn merge(first: Vec<Mention>, second: Vec<Mention>) -> Vec<Mention> {
    let inserted_before = |mention: &Mention| second.partition_point(|other| other.span.start < mention.span.start);
    let moved: Vec<usize> = first.iter().enumerate().map(|(index, mention)| index + inserted_before(mention)).collect();
    let mut all = first;
    all.extend(second);
    all.sort_by_key(|mention| mention.span.start);
    for mention in &mut all {
        mention.antecedent = mention.antecedent.map(|antecedent| moved[antecedent]);
    }
    all
}
