//! Tells a new version of a document from another document that has taken its file name.

use super::copies;
use crate::cite::{Citation, Header, Opinions, Voice};
use crate::document::{Document, Metadata};
use crate::text::{clean, sentences};

/// Whether two documents are the same opinion of the same decision. Where nothing shows it, they are not.
pub(super) fn is_same_opinion(a: &Document, b: &Document) -> bool {
    let [a, b] =
        &[a, b].map(|Document { metadata, text }| Document { metadata: metadata.clone(), text: clean(text).into() });
    let [of_a, of_b] = [a, b].map(|own| Header::read(&own.text, &own.metadata));
    let is_same_text = || copies::overlap(&a.text[of_a.end..], &b.text[of_b.end..]);
    // A majority opinion and a dissent share their header.
    let is_same_speaker = || a.metadata.extent == b.metadata.extent && has_majority(a, &of_a) == has_majority(b, &of_b);
    match is_same_decision([&a.metadata, &b.metadata], [&of_a, &of_b]) {
        Some(true) => is_same_speaker() || is_same_text(),
        Some(false) => false,
        None => is_same_text(),
    }
}

/// What the publisher's keys or the headers say, if anything.
fn is_same_decision(fields: [&Metadata; 2], [a, b]: [&Header; 2]) -> Option<bool> {
    if let [Some(a), Some(b)] = fields.map(|own| &own.decision) {
        return Some(a == b);
    }
    if a.parties.contradicts(&b.parties) {
        return Some(false);
    }
    let pairs = a.citations.iter().flat_map(|own| b.citations.iter().map(move |other| (own, other)));
    let mut comparable = pairs.filter(|(own, other): &(&Citation, &Citation)| {
        own.series() == other.series() && !own.is_blank() && !other.is_blank()
    });
    if comparable.clone().next().is_some() {
        return Some(comparable.any(|(own, other)| own == other));
    }
    let is_named_alike = a.parties.agrees_with(&b.parties) || a.name.is_some() && a.name == b.name;
    match a.date.zip(b.date) {
        Some((a, b)) if a.is_before(b) == Some(true) || b.is_before(a) == Some(true) => Some(false),
        Some((a, b)) if a.is_day() && b.is_day() && is_named_alike => Some(true),
        // Two acts, or two orders in different suits, can be alike in all but a name.
        _ => (a.name.is_some() && b.name.is_some() && !is_named_alike).then_some(false),
    }
}

/// Whether any of it is the court's own opinion.
fn has_majority(Document { metadata, text }: &Document, header: &Header) -> bool {
    let opinions = Opinions::of(text, &sentences(text, &[]), metadata.extent);
    let mut stretches = opinions.stretches(text.len());
    stretches.any(|(span, voice)| {
        voice == Voice::Majority
            && span.end > header.end
            && text[span.start.max(header.end)..span.end].contains(char::is_alphabetic)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(a: &str, b: &str) -> bool {
        let [a, b] = [a, b].map(|text| Document { text: text.into(), ..Document::default() });
        assert_eq!(is_same_opinion(&a, &b), is_same_opinion(&b, &a));
        is_same_opinion(&a, &b)
    }

    const HOLT: &str = "512 U.S. 201\nHolt v. Marsh\nDecided May 2, 1994\n";
    const BODY: &str = "The tax falls on goods that are still in their first package, and so it cannot stand.";

    #[test]
    fn a_header_decides_where_there_is_one() {
        let holt = format!("{HOLT}{BODY}");
        assert!(is_same(&holt, &format!("{HOLT}It was all set in type again, and reads quite differently now.")));
        assert!(is_same(&holt, &holt.replace("201", "___")));
        assert!(!is_same(&holt, &holt.replace("201", "940")));
        assert!(!is_same(&holt, &holt.replace("Holt v. Marsh", "Kent v. Lyle")));
    }

    #[test]
    fn a_dissent_is_no_version_of_the_opinion() {
        let dissent = format!("{HOLT}JUSTICE GRAY, dissenting.\nI cannot agree that a package matters in the least.");
        assert!(!is_same(&format!("{HOLT}{BODY}"), &dissent));
    }

    #[test]
    fn without_a_header_the_words_decide() {
        assert!(is_same(BODY, &BODY.replace("stand.", "be upheld.")));
        assert!(!is_same(BODY, "The search was made at night, and nobody had thought to ask for a warrant."));
    }
}
