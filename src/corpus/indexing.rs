//! What the two text indexes hold of a document: its words with their positions, for exact search, and its stems,
//! pairs of stems and provisions, for similarity.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{AuthorityId, Entry, Mentions};
use crate::cite::Kind;
use crate::cite::statutes::{self, Act};
use crate::document::Span;
use crate::index::{ListWriter, PARTS, Posting, Segment, SegmentWriter, put_positions};
use crate::text::{Language, Prose, Terms, WordKeys, for_each_token, joined, paragraphs};

/// The keys under which the first token of each sentence, and of each paragraph, is indexed as if it were a word.
pub(crate) const SENTENCE_KEY: u64 = 0x5e47_e4ce_0000_0000;
pub(crate) const PARAGRAPH_KEY: u64 = 0xba2a_62af_0000_0000;

/// What ranking needs to know of every text at once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TextInfo {
    /// Its case, unless it is gone.
    pub case: Option<AuthorityId>,
    /// Its place among the texts of its case, unless it is a copy of one.
    pub place: Option<u16>,
    /// From its content alone. It orders texts that nothing else does.
    pub tag: u16,
    pub tokens: u32,
    pub terms: u32,
    /// The terms that stand near a citation.
    pub near: u32,
    /// The sums of the squared [weights](log_count) of its phrases, and of its provisions.
    pub squares: [f32; 2],
}

/// What so many uses of something weigh in a text's vector.
#[inline]
pub(crate) fn log_count(count: u32) -> f64 {
    static SMALL: std::sync::LazyLock<[f64; 64]> =
        std::sync::LazyLock::new(|| std::array::from_fn(|it| 1.0 + (it as f64).ln()));
    SMALL.get(count as usize).copied().unwrap_or_else(|| 1.0 + f64::from(count).ln())
}

/// A key of the index of similarity: 46 bits of a hash, 2 for its kind, and 16 that are 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GramKey(pub u64);

impl GramKey {
    const SHIFT: u32 = 16;
    const PHRASE: u64 = 0;
    const PROVISION: u64 = 1;
    const NEAR: u64 = 2;

    #[inline]
    fn new(kind: u64, value: u64) -> Self {
        let product = (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(
            ((product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> (Self::SHIFT + 2) << 2 | kind)
                << Self::SHIFT,
        )
    }

    #[inline]
    pub fn term(term: u32) -> Self {
        Self::new(Self::PHRASE, term.into())
    }

    #[inline]
    pub fn pair(first: u32, second: u32) -> Self {
        Self::new(Self::PHRASE, u64::from(first) << 32 | u64::from(second))
    }

    /// It counts the uses of a term near citations.
    #[inline]
    pub fn near(term: u32) -> Self {
        Self::new(Self::NEAR, term.into())
    }

    /// Each term of a run, and each pair of neighbours.
    #[inline]
    pub fn phrases(run: &[u32]) -> impl Iterator<Item = Self> {
        run.iter().map(|&term| Self::term(term)).chain(run.windows(2).map(|pair| Self::pair(pair[0], pair[1])))
    }
}

/// A provision that a document cites.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Invoked {
    /// As the document spells it.
    pub citation: String,
    /// Hashes of the act's name, and of the provision in it.
    act: u32,
    provision: u32,
    year: Option<i16>,
    place: Option<String>,
    pub mentions: u32,
}

impl Invoked {
    /// The provisions that a document cites, its mentions of statutes, and those of them whose act cannot be told.
    pub fn in_text(text: &str, entry: &Entry, mentions: &Mentions) -> (Vec<Self>, [u32; 2]) {
        let references = statutes::find(text, &entry.header, &mentions.as_found().list);
        let mut counts: BTreeMap<_, (u32, bool)> = BTreeMap::new();
        for reference in &references {
            let Some(cited) = reference.act.as_ref().zip(reference.provision.as_ref()) else { continue };
            let (count, has_sign) = counts.entry(cited).or_default();
            (*count, *has_sign) = (*count + 1, *has_sign || reference.has_sign);
        }
        let (all, known) = (references.len() as u32, counts.values().map(|count| count.0).sum::<u32>());
        let hash = |text: String| xxh3_64(text.as_bytes()) as u32;
        let invoked =
            counts.into_iter().map(|((act @ Act { year, place, .. }, provision), (mentions, has_sign))| Self {
                citation: provision.cited_in(&act.to_string(), has_sign),
                act: hash(act.key()),
                provision: hash(provision.cited_in("", false)),
                year: *year,
                place: place.clone(),
                mentions,
            });
        (invoked.collect(), [all, all - known])
    }

    /// Whether the two are one provision. A title without its year or legislature may be any of that name.
    pub fn is(&self, other: &Self) -> bool {
        (self.act, self.provision) == (other.act, other.provision)
            && self.year.zip(other.year).is_none_or(|(a, b)| a == b)
            && self.place.as_ref().zip(other.place.as_ref()).is_none_or(|(a, b)| a == b)
    }

    /// The keys of the provision and of its act, once for each mention.
    pub fn keys(&self) -> impl Iterator<Item = GramKey> {
        let keys =
            [0, self.provision].map(|it| GramKey::new(GramKey::PROVISION, u64::from(self.act) << 32 | u64::from(it)));
        std::iter::repeat_n(keys, self.mentions as usize).flatten()
    }
}

/// A text as similarity sees it.
#[derive(Debug, Default)]
pub(crate) struct Digested {
    pub terms: Terms,
    /// The sentences around each mention of a case, with that mention's position.
    pub contexts: Vec<(usize, Range<usize>)>,
    pub invoked: Vec<Invoked>,
}

impl Digested {
    pub fn new(prose: &Prose<'_>, mentions: &Mentions, invoked: Vec<Invoked>) -> Self {
        let (terms, found) = (Terms::of(prose), mentions.as_found());
        let cases = found.list.iter().enumerate().filter(|(_, mention)| mention.kind == Kind::Case);
        let contexts = cases.filter_map(|(place, mention)| Some((place, terms.context(mention.span.start)?))).collect();
        Self { terms, contexts, invoked }
    }
}

/// Indexes the stems and provisions of up to 65,536 texts, which come in order of number.
pub(crate) struct GramRun {
    /// By part, each use of a key, with the position of its text in the bits that the key leaves free.
    uses: Vec<Vec<u64>>,
    texts: Vec<(u32, TextInfo)>,
}

impl GramRun {
    pub const MAX_TEXTS: usize = 1 << GramKey::SHIFT;

    pub fn new() -> Self {
        Self { uses: vec![Vec::new(); PARTS], texts: Vec::new() }
    }

    pub fn add(&mut self, number: u32, Digested { terms, contexts, invoked }: &Digested) {
        let position = self.texts.len() as u64;
        let mut add = |key: GramKey| self.uses[(key.0 >> 56) as usize].push(key.0 | position);
        let tag = terms.all.iter().fold(0, |tag, &term| GramKey::pair(tag, term).0.rotate_left(32) as u32) as u16;
        let mut info = TextInfo { terms: terms.all.len() as u32, tag, ..TextInfo::default() };
        GramKey::phrases(&terms.all).chain(invoked.iter().flat_map(Invoked::keys)).for_each(&mut add);
        for run in joined(contexts.iter().map(|context| context.1.clone())).into_iter().map(|it| terms.run(it)) {
            info.near += run.len() as u32;
            run.iter().for_each(|&term| add(GramKey::near(term)));
        }
        self.texts.push((number, info));
    }

    /// The segment, and each text's number and figures.
    pub fn finish(mut self) -> (Segment, Vec<(u32, TextInfo)>) {
        let (mut segment, mut list) = (SegmentWriter::new(GramKey::SHIFT), ListWriter::default());
        let mut squares = vec![[0.0; 4]; self.texts.len()];
        for mut uses in self.uses {
            uses.sort_unstable();
            for of_key in uses.chunk_by(|a, b| a >> GramKey::SHIFT == b >> GramKey::SHIFT) {
                list.clear();
                for same in of_key.chunk_by(|a, b| a == b) {
                    let (position, count) = (usize::from(same[0] as u16), same.len() as u32);
                    squares[position][(same[0] >> GramKey::SHIFT) as usize & 3] += log_count(count).powi(2);
                    list.push(Posting { number: self.texts[position].0, count, positions: &[] });
                }
                segment.push(of_key[0] >> GramKey::SHIFT << GramKey::SHIFT, &list);
            }
        }
        self.texts.iter_mut().zip(squares).for_each(|(text, [a, b, ..])| text.1.squares = [a as f32, b as f32]);
        (segment.finish(), self.texts)
    }
}

/// Calls `visit` with the key and the position of each token of a text, and of each start of one of its `sentences`
/// or paragraphs. Gives the number of tokens.
pub(crate) fn for_each_key(
    text: &str,
    language: Language,
    [sentences, paragraphs]: [&[Span]; 2],
    mut visit: impl FnMut(u64, u32, Span),
) -> u32 {
    let (mut position, mut units) = (0, [(SENTENCE_KEY, sentences), (PARAGRAPH_KEY, paragraphs)]);
    WordKeys::with(language, |keys| {
        for_each_token(text, |token, span| {
            for (key, rest) in
                units.iter_mut().filter(|(_, rest)| rest.first().is_some_and(|it| it.start <= span.start))
            {
                *rest = &rest[rest.iter().take_while(|unit| unit.start <= span.start).count()..];
                visit(*key, position, span.clone());
            }
            visit(keys.key(token), position, span);
            position += 1;
        });
    });
    position
}

/// Indexes the words of some texts, which come in order of number.
#[derive(Default)]
pub(crate) struct WordRun {
    places: HashMap<u64, u32>,
    lists: Vec<(u64, ListWriter)>,
    keys: Vec<(u64, u32)>,
    /// The place of each token's list, and its position.
    tokens: Vec<u64>,
    positions: Vec<u8>,
}

impl WordRun {
    /// Gives the number of tokens.
    pub fn add(&mut self, number: u32, prose: &Prose<'_>, mentions: &Mentions) -> u32 {
        let Self { places, lists, keys, tokens, positions } = self;
        keys.clear();
        let units = [&prose.sentences[..], &paragraphs(&prose.text, &mentions.spans())];
        let token_count =
            for_each_key(&prose.text, prose.language, units, |key, position, _| keys.push((key, position)));
        // In a loop of their own, the look-ups wait for memory together.
        tokens.clear();
        tokens.extend(keys.iter().map(|&(key, position)| {
            let place = *places.entry(key).or_insert_with(|| {
                lists.push((key, ListWriter::default()));
                lists.len() as u32 - 1
            });
            u64::from(place) << 32 | u64::from(position)
        }));
        tokens.sort_unstable();
        for same in tokens.chunk_by(|a, b| a >> 32 == b >> 32) {
            positions.clear();
            put_positions(positions, same.iter().map(|&token| token as u32));
            lists[(same[0] >> 32) as usize].1.push(Posting { number, count: same.len() as u32, positions });
        }
        token_count
    }

    pub fn finish(mut self) -> Segment {
        self.lists.sort_unstable_by_key(|list| list.0);
        let mut segment = SegmentWriter::new(0);
        self.lists.iter().for_each(|(key, list)| segment.push(*key, list));
        segment.finish()
    }
}
