//! Tells a new version of a document from a different document. In doubt, they are different.

use super::copies;
use crate::cite::{Citation, Header, Opinions, Voice};
use crate::document::Document;
use crate::text::{clean, sentences};

/// A correction leaves at least this share of a text as it was.
const CORRECTED: f64 = 0.9;

/// Courts repeat texts of fewer words verbatim, as in "Certiorari denied" and orders for a remand.
const LONGEST_FORMULA: usize = 150;

/// A text of fewer words is compared word by word.
const SHORT: usize = 20;

/// The bytes after the header that are expected to name the parties, if the header does not.
const OPENING: usize = 500;

/// Whether a document is the same opinion of the same decision as one that its file held under its id.
pub(super) fn is_same_opinion(old: &Document, new: &Document) -> bool {
    let [old, new] = &[old, new].map(cleaned);
    let pair = VersionPair::of(old, new);
    let is_same_text = || copies::overlap(pair.bodies[0], pair.bodies[1]);
    // A majority opinion and a dissent share their header.
    let is_same_speaker = || {
        old.metadata.extent == new.metadata.extent
            && has_majority(old, &pair.headers[0]) == has_majority(new, &pair.headers[1])
    };
    match pair.is_same_decision() {
        Some(true) => is_same_speaker() || is_same_text(),
        Some(false) => pair.is_header_corrected(),
        None => is_same_text() || is_short_and_alike(&old.text, &new.text),
    }
}

/// Whether `new` is `old` in another location. They share no file, so their texts must always agree.
pub(super) fn is_moved(old: &Document, new: &Document) -> bool {
    let [old, new] = &[old, new].map(cleaned);
    let pair = VersionPair::of(old, new);
    let [old_header, new_header] = &pair.headers;
    let is_same_header = old.text[..old_header.end] == new.text[..new_header.end];
    let is_same_opening =
        || old.text.bytes().take(old_header.end + OPENING).eq(new.text.bytes().take(new_header.end + OPENING));
    match pair.is_same_decision() {
        // Orders in companion suits share their page, their day, a party and most of their words.
        _ if pair.same_name == Some(false) && !pair.is_name_misspelt() => false,
        // Another publisher's copy without citations must not replace one that has them.
        _ if new_header.citations.is_empty() && !old_header.citations.is_empty() => false,
        Some(false) => pair.is_header_corrected() && pair.is_long_and_alike(),
        _ if old.text == new.text => true,
        Some(true) => is_same_header && pair.likeness().0 > 0.5 || pair.is_long_and_alike(),
        // Two contracts may be one form filled in twice.
        None => {
            (old.metadata.id == new.metadata.id || old_header.date.is_some() && is_same_opening())
                && pair.is_long_and_alike()
        }
    }
}

/// Whether most words stay in their order, in texts so short that one slip spoils most runs of words.
fn is_short_and_alike(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_whitespace().take(SHORT)));
    let longer = old.len().max(new.len());
    longer < SHORT && strsim::generic_levenshtein(&old, &new) * 3 <= longer
}

fn cleaned(Document { metadata, text }: &Document) -> Document {
    Document { metadata: metadata.clone(), text: clean(text).into() }
}

/// Two documents compared by header and publisher's key. A field is `None` if either lacks it.
struct VersionPair<'d> {
    headers: [Header; 2],
    bodies: [&'d str; 2],
    same_key: Option<bool>,
    same_citation: Option<bool>,
    same_day: Option<bool>,
    same_name: Option<bool>,
}

impl<'d> VersionPair<'d> {
    fn of(old: &'d Document, new: &'d Document) -> Self {
        let [a, b] = [old, new].map(|document| Header::read(&document.text, &document.metadata));
        let pairs = a.citations.iter().flat_map(|one| b.citations.iter().map(move |other| (one, other)));
        let comparable = pairs.filter(|(one, other): &(&Citation, &Citation)| {
            one.series() == other.series() && !one.is_blank() && !other.is_blank()
        });
        let same_citation = comparable.map(|(one, other)| one == other).max();
        let same_day = match a.date.zip(b.date) {
            Some((a, b)) if a.is_before(b) == Some(true) || b.is_before(a) == Some(true) => Some(false),
            dates => dates.filter(|(a, b)| a.is_day() && b.is_day()).map(|_| true),
        };
        let same_name = match a.parties.agrees_with(&b.parties) {
            true => Some(true),
            false => a.name.as_ref().zip(b.name.as_ref()).map(|(a, b)| a == b),
        };
        let same_key = old.metadata.decision.as_ref().zip(new.metadata.decision.as_ref()).map(|(a, b)| a == b);
        let bodies = [&old.text[a.end..], &new.text[b.end..]];
        Self { headers: [a, b], bodies, same_key, same_citation, same_day, same_name }
    }

    fn is_same_decision(&self) -> Option<bool> {
        let by_name_and_day = match (self.same_name, self.same_day) {
            // Two acts, or two orders in different suits, can be alike in all but a name.
            (Some(false), _) | (_, Some(false)) => Some(false),
            (name, day) => name.and(day),
        };
        let other_parties = self.headers[0].parties.contradicts(&self.headers[1].parties);
        self.same_key.or(other_parties.then_some(false)).or(self.same_citation).or(by_name_and_day)
    }

    /// Whether the headers differ in one field, and the other fields and the text show that to be a corrected typo.
    fn is_header_corrected(&self) -> bool {
        match (self.same_key, self.same_citation, self.same_name, self.same_day) {
            (Some(false), ..) => false,
            (_, Some(false), Some(true), Some(true)) => self.likeness().0 >= CORRECTED,
            (_, Some(false), None | Some(true), None | Some(true))
            | (_, None, Some(true), Some(false))
            | (_, Some(true), _, None | Some(true)) => self.is_long_and_alike(),
            (_, None, Some(false), None | Some(true)) => self.is_name_misspelt() && self.is_long_and_alike(),
            _ => false,
        }
    }

    /// Whether one word of the name differs, by one letter.
    fn is_name_misspelt(&self) -> bool {
        let [a, b] = self.headers.each_ref().map(|header| header.name.as_deref().unwrap_or_default());
        let is_word = |word: &str| word.len() > 2 && !word.contains(|c: char| c.is_numeric() || c == '.');
        let differing = a.split(' ').zip(b.split(' ')).find(|(a, b)| a != b);
        strsim::osa_distance(a, b) == 1 && differing.is_some_and(|(a, b)| is_word(a) && is_word(b))
    }

    fn is_long_and_alike(&self) -> bool {
        let (likeness, words) = self.likeness();
        likeness >= CORRECTED && words > LONGEST_FORMULA
    }

    /// The share of the two bodies that is the same, and about how many words the shorter has.
    fn likeness(&self) -> (f64, usize) {
        let [a, b] = self.bodies.map(copies::runs);
        (copies::likeness(&a, &b), a.len().min(b.len()))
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
        assert!(!is_same(&holt, &format!("{}The petition for a rehearing is denied.", HOLT.replace("201", "940"))));
        assert!(!is_same(&holt, &holt.replace("Holt v. Marsh", "Kent v. Lyle")));
    }

    #[test]
    fn one_slip_in_a_header_is_a_correction_unless_the_text_may_be_a_formula() {
        let long_body: String = ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| format!("w{a}{b} "))).collect();
        let uncited = HOLT.replace("512 U.S. 201\n", "");
        for (header, from, to, if_short, if_long) in [
            (HOLT, "201", "210", true, true),
            (HOLT, "Holt v. Marsh", "Kent v. Lyle", false, true),
            (&uncited, "1994", "1949", false, true),
            (&uncited, "Holt", "Hlot", false, true),
            (&uncited, "Holt", "Kent", false, false),
            (HOLT, "201\nHolt v. Marsh", "210\nKent v. Lyle", false, false),
            (HOLT, "201\nHolt v. Marsh\nDecided May", "940\nHolt v. Marsh\nDecided June", false, false),
        ] {
            let with = |body: &str| is_same(&format!("{header}{body}"), &(header.replace(from, to) + body));
            assert_eq!([with(BODY), with(&format!("{BODY}\n{long_body}"))], [if_short, if_long], "{to}");
        }
    }

    #[test]
    fn a_dissent_is_no_version_of_the_opinion() {
        let dissent = format!("{HOLT}JUSTICE GRAY, dissenting.\nI cannot agree that a package matters in the least.");
        assert!(!is_same(&format!("{HOLT}{BODY}"), &dissent));
    }

    #[test]
    fn without_a_header_the_words_decide() {
        assert!(is_same(BODY, &BODY.replace("stand.", "be upheld.")));
        assert!(is_same("The tax is viod, and must be repaid.", "The tax is void, and must be repaid."));
        assert!(!is_same("The tax is void.", "The search was lawful."));
        assert!(!is_same(BODY, "The search was made at night, and nobody had thought to ask for a warrant."));
    }
}
