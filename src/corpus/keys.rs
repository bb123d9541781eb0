//! The keys by which documents, citations and cases find each other.
//!
//! Resolving compares only what shares a key. So whatever is linked by keys is a group that can be resolved alone, and
//! adding a document touches only its own groups. A name is a key only together with a date, a volume or a page, and
//! does not link two documents by itself, or else common names would link everything.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::claim::Claim;
use super::{Authority, Entry};
use crate::cite::{Citation, Mention, Parties, PartyKey};
use crate::document::Date;

/// The words of each party by which a document is filed. A citation is filed by the first alone.
const WORDS_OF_A_CAPTION: usize = 4;

/// The words of each party, or of a short name, by which a mention without a first page looks for its case.
const WORDS_ASKED: usize = 2;

/// A hash. Two that are equal by chance only make more candidates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub u64);

pub(super) type Keys = SmallVec<[Key; 8]>;

#[derive(Clone, Copy)]
enum Kind {
    Citation,
    Decision,
    Text,
    Year,
    Day,
    Volume,
    Page,
    Docket,
    Held,
    Within,
    Party,
    Word,
    Id,
}

impl Key {
    /// The last bits of every key are 0, which makes an index smaller.
    const SHIFT: u32 = 16;

    fn new(kind: Kind, name: u64, with: impl AsRef<[u8]>) -> Self {
        let seed = name.wrapping_add((kind as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let links_documents = matches!(kind, Kind::Citation | Kind::Decision | Kind::Text);
        Self((xxh3_64_with_seed(with.as_ref(), seed) >> Self::SHIFT & !1 | u64::from(links_documents)) << Self::SHIFT)
    }

    /// Whether documents that share it may be one case. Any other key matters only if a citation has it too.
    pub(super) fn links_documents(self) -> bool {
        self.0 >> Self::SHIFT & 1 == 1
    }

    pub fn citation(text: &str) -> Self {
        Self::new(Kind::Citation, 0, text)
    }

    /// Of a case's id, or of a document's.
    pub fn id(id: &str) -> Self {
        Self::new(Kind::Id, 0, id)
    }

    /// Of one of the [words](crate::text::name_words) of a case's name.
    pub fn word(word: &str) -> Self {
        Self::new(Kind::Word, 0, word)
    }

    pub(super) fn party(word: PartyKey) -> Self {
        Self::new(Kind::Party, word.hashed(), "")
    }

    fn year(name: u64, year: i16) -> Self {
        Self::new(Kind::Year, name, year.to_le_bytes())
    }

    fn day(name: u64, day: Date) -> Self {
        Self::new(Kind::Day, name, postcard::to_slice(&day, &mut [0; 16]).expect("a date is a few bytes"))
    }
}

/// The keys under which a claim meets others with like parties and no citation in common.
pub(super) fn of_name(claim: Claim<'_>) -> Keys {
    let mut keys = Keys::new();
    for name in claim.parties.signatures(1) {
        keys.extend(claim.year().map(|year| Key::year(name, year)));
        keys.extend(claim.day().map(|day| Key::day(name, day)));
        for citation in claim.citations {
            if citation.is_docket() {
                keys.extend(claim.date.is_none().then(|| Key::new(Kind::Docket, name, "")));
            } else {
                keys.push(Key::new(Kind::Volume, name, citation.volume()));
                keys.extend(citation.page().map(|page| Key::new(Kind::Page, name, page.to_le_bytes())));
            }
        }
    }
    keys
}

/// The same for a document. Its caption may be longer than what is cited, so more of its words count.
fn of_held_name(claim: Claim<'_>) -> Keys {
    let is_known_by_year = claim.citations.is_empty() || claim.citations.iter().any(Citation::is_of_highest_court);
    let mut keys = of_name(claim);
    // "Holt v. Marsh" may also be cited as "In re Marsh".
    let alone = claim.parties.keys().take(2 * WORDS_OF_A_CAPTION).map(|word| word.hashed());
    for name in claim.parties.signatures(WORDS_OF_A_CAPTION).into_iter().chain(alone) {
        // A report may appear in the year after the decision.
        let years = claim.year().filter(|_| is_known_by_year).into_iter().flat_map(|year| [year, year + 1]);
        keys.extend(years.map(|year| Key::year(name, year)));
        keys.extend(claim.day().map(|day| Key::day(name, day)));
        keys.extend(claim.citations.is_empty().then(|| Key::new(Kind::Docket, name, "")));
        let unpaged = claim.citations.iter().filter(|citation| citation.is_blank());
        keys.extend(unpaged.map(|citation| Key::new(Kind::Volume, name, citation.volume())));
    }
    keys
}

fn of_citations(citations: &[Citation]) -> impl Iterator<Item = Key> {
    citations.iter().map(|citation| Key::citation(citation.key()))
}

/// All the keys of a mention that has a citation of its own.
pub(super) fn of_wording(mention: &Mention) -> Keys {
    let mut keys = of_name(Claim::of(mention, None));
    keys.extend(of_citations(&mention.citations));
    keys
}

/// All the keys of a document. The first is that of its id, which a cited case must not take.
pub(super) fn of_document(Entry { metadata, header, digest, .. }: &Entry) -> Keys {
    let (claim, name) = (Claim::of_header(header), header.name.as_deref().unwrap_or_default());
    let mut keys = Keys::from_iter([Key::citation(&metadata.id), Key::new(Kind::Text, digest.0 as u64, name)]);
    keys.extend(metadata.decision.iter().map(|decision| Key::new(Kind::Decision, 0, decision)));
    keys.extend(of_citations(&header.citations).chain(of_held_name(claim)));
    keys.extend(of_name(Claim { parties: &Parties::of(name), ..claim }));
    keys
}

/// The keys under which a mention finds a case that is already resolved. `parties` are the case's.
pub(super) fn of_case(case: &Authority, parties: &Parties) -> Keys {
    let claim = Claim::of_case(case, parties);
    let mut keys = if case.is_held() { of_held_name(claim) } else { of_name(claim) };
    keys.extend(of_citations(&case.citations).chain(parties.keys().map(Key::party)));
    keys.extend(of_documents_named(parties, if case.is_held() { WORDS_OF_A_CAPTION } else { 0 }));
    for citation in case.citations.iter().filter(|citation| citation.page().is_some()) {
        keys.extend(within(parties, citation, 2 * WORDS_OF_A_CAPTION));
    }
    keys
}

fn of_documents_named(parties: &Parties, words: usize) -> impl Iterator<Item = Key> {
    parties.signatures(words).into_iter().map(|name| Key::new(Kind::Held, name, ""))
}

fn within(parties: &Parties, book: &Citation, words: usize) -> impl Iterator<Item = Key> {
    parties.keys().take(words).map(|word| Key::new(Kind::Within, word.hashed(), book.volume()))
}

/// The keys of the cases that a mention without a first page may mean.
pub(super) fn asked_by(mention: &Mention) -> Keys {
    let parties = &mention.parties;
    match &mention.within {
        Some(page) if parties.is_empty() => Keys::from_iter([Key::citation(page.key())]),
        Some(page) => within(parties, page, WORDS_ASKED).collect(),
        None if mention.kind == crate::cite::Kind::Case => {
            let days = mention
                .day
                .into_iter()
                .flat_map(|day| parties.signatures(1).into_iter().map(move |name| Key::day(name, day)));
            of_documents_named(parties, if parties.is_versus() { WORDS_ASKED } else { 0 }).chain(days).collect()
        }
        None => Keys::new(),
    }
}
