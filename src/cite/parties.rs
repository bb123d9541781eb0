//! Compares case names that are spelt, shortened and abbreviated differently.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// Words that say nothing about who a party is.
const NOISE: &str = "the of and for in re ex parte matter rel et al ux etc co cos company companies corp corporation inc \
    incorporated ltd limited llc llp lp case cases de la le on to mr mrs jr sr no same \
    plc pvt private pty ors anr anor others another smt shri sri messrs application ii iii iv ms";

/// Words that many unrelated parties share.
const COMMON: &str = "state people commonwealth city town village county borough district estate internal revenue railroad railway railways ry rr rd bank banking trust national natl nat \
    insurance ins life fire mutual mut american general first central western eastern northern southern north south \
    east west new union standard public service services utilities power light gas electric water oil coal steel \
    manufacturing mfg association assn society federal trade interstate commerce international telephone telegraph tel \
    steamship ss line lines land lumber mining education school university tax great st saint sons bros brothers \
    industries products group systems court \
    parliament home income workmen canadian australian british english royal criminal supreme high appeal appeals child children minor";

/// Common words that name an office. An office is a party to so many cases that it is never a short name.
const OFFICES: &str = "board bd commission commn comm commissioner commissioners commr comrs department dept secretary \
    collector director administrator receiver trustee trustees executor council minister ministry officer attorney government \
    authority agency office chief deputy assistant superintendent inspector registrar chairman manager";

/// Countries and their parts, which are parties to many cases. The US states' names come from reporters-db.
const GOVERNMENTS: &str = "united states us usa uk america india indian andhra assam bengal bihar bombay delhi gujarat haryana \
    karnataka kashmir kerala madhya madras maharashtra mysore orissa pradesh punjab rajasthan tamil nadu uttar queen king \
    regina rex crown kingdom canada ontario quebec australia zealand european communities republic albania armenia austria \
    azerbaijan belgium bulgaria croatia cyprus czech denmark estonia finland france germany greece hungary iceland ireland \
    italy latvia liechtenstein lithuania luxembourg malta moldova netherlands norway poland portugal romania russia serbia \
    slovakia slovenia spain sweden switzerland turkey ukraine";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Tier {
    Noise,
    Common,
    Office,
    Government,
    Distinctive,
}

static TIERS: LazyLock<HashMap<PartyKey, Tier>> = LazyLock::new(|| {
    let states = reporters_db::get_state_abbreviations().values().map(|name| (*name, Tier::Government));
    let lists = states.chain([
        (GOVERNMENTS, Tier::Government),
        (COMMON, Tier::Common),
        (OFFICES, Tier::Office),
        (NOISE, Tier::Noise),
    ]);
    lists.flat_map(|(words, tier)| words.split_whitespace().map(move |word| (PartyKey::of(word), tier))).collect()
});

pub(super) fn is_versus(word: &str) -> bool {
    matches!(word, "v." | "v" | "vs." | "vs" | "versus" | "v.," | "Vs." | "Vs" | "VS." | "v/s" | "c.")
}

/// Whether a word that follows a comma still belongs to the party before it.
pub(super) fn is_suffix(word: &str) -> bool {
    let word = word.trim_end_matches([',', '.']);
    [
        "Inc",
        "Ltd",
        "LLC",
        "L.L.C",
        "LLP",
        "L.P",
        "N.A",
        "S.A",
        "Jr",
        "Sr",
        "etc",
        "&c",
        "Co",
        "P.C",
        "Limited",
        "Incorporated",
    ]
    .iter()
    .any(|suffix| suffix.eq_ignore_ascii_case(word))
}

/// Whether a word names an office.
pub(super) fn is_office(word: &str) -> bool {
    TIERS.get(&PartyKey::of(word)) == Some(&Tier::Office)
}

/// Whether a word is one of those that name offices and bodies.
pub(super) fn is_institutional(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && matches!(TIERS.get(&PartyKey::of(word)), Some(Tier::Common | Tier::Office))
}

/// A word's first letters in lower case, which are enough to tell it from another party's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PartyKey([u8; PartyKey::LETTERS]);

impl PartyKey {
    const LETTERS: usize = 12;

    pub(super) fn of(word: &str) -> Self {
        let word = word.strip_suffix("'s").or_else(|| word.strip_suffix("’s")).unwrap_or(word);
        let mut key = [0; Self::LETTERS];
        if word.is_ascii() {
            let letters = word.bytes().filter(u8::is_ascii_alphanumeric);
            key.iter_mut().zip(letters).for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
            return Self(key);
        }
        // The low byte stands for a letter outside ASCII.
        let fold = |c: char| if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) };
        for (slot, letter) in key.iter_mut().zip(word.chars().filter(|c| c.is_alphanumeric())) {
            *slot = fold(letter) as u8;
        }
        Self(key)
    }

    /// A hash of its first letters, so that a plural or a late misprint has the same. It is alike on every machine.
    pub(crate) fn hashed(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.0[..6])
    }

    fn letters(&self) -> &[u8] {
        &self.0[..self.0.iter().position(|&byte| byte == 0).unwrap_or(Self::LETTERS)]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct NameWord {
    key: PartyKey,
    tier: Tier,
    abbreviated: bool,
}

impl NameWord {
    fn is(&self, tier: Tier) -> bool {
        self.tier == tier || self.tier == Tier::Office && tier == Tier::Common
    }

    /// Equal, one short for the other, or long and one misprint apart.
    fn matches(&self, other: &Self) -> bool {
        if self.key == other.key {
            return true;
        }
        let (a, b) = (self.key.letters(), other.key.letters());
        (self.abbreviated && a.len() >= 3 && b.starts_with(a))
            || (other.abbreviated && b.len() >= 3 && a.starts_with(b))
            || (a.len().min(b.len()) >= 5 && one_edit_apart(a, b))
    }
}

/// Whether one changed, added, dropped or swapped byte turns `a` into `b`.
pub fn one_edit_apart(a: &[u8], b: &[u8]) -> bool {
    let prefix = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let suffix = a.iter().rev().zip(b.iter().rev()).take_while(|(x, y)| x == y).count();
    match (&a[..a.len() - suffix], &b[..b.len() - suffix]) {
        ([_], [] | [_]) | ([], [_]) => true,
        ([w, x], [y, z]) => w == z && x == y,
        _ => false,
    }
}

/// How one party compares with another. The value is its share of [`Parties::fit`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    Different = -4,
    /// One of them has no significant word.
    Unknown = 0,
    /// They share only a government's name or common words, and neither has more.
    Generic = 1,
    /// They share a distinctive word.
    Partial = 2,
    /// Every distinctive word of one is in the other.
    Full = 3,
}

/// Whether both parties are the Crown, or both the United States or the United Kingdom, under whatever name.
fn is_one_government(a: &[NameWord], b: &[NameWord]) -> bool {
    const NAMES: [&[&str]; 3] =
        [&["queen", "king", "regina", "rex", "crown"], &["us", "usa", "states"], &["uk", "kingdom"]];
    let is_named = |side: &[NameWord], names: &[&str]| {
        side.iter().any(|word| names.iter().any(|name| name.as_bytes() == word.key.letters()))
    };
    NAMES.iter().any(|names| is_named(a, names) && is_named(b, names))
}

fn compare(a: &[NameWord], b: &[NameWord]) -> Agreement {
    let count = |side: &[NameWord], tier| side.iter().filter(|word| word.is(tier)).count();
    let shared = |tier| a.iter().filter(|x| b.iter().any(|y| (x.is(tier) || y.is(tier)) && x.matches(y))).count();
    let fewest = count(a, Tier::Distinctive).min(count(b, Tier::Distinctive));
    let is_vague = |side: &[NameWord]| count(side, Tier::Common) == side.len();
    match shared(Tier::Distinctive) {
        0 if fewest == 0 && (shared(Tier::Government) > 0 || is_one_government(a, b)) => Agreement::Generic,
        0 if !is_vague(a) && !is_vague(b) => Agreement::Different,
        0 if shared(Tier::Common) > 0 => Agreement::Generic,
        0 => Agreement::Unknown,
        words if words >= fewest => Agreement::Full,
        _ => Agreement::Partial,
    }
}

/// The words of a case's name, by side.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Parties {
    words: Vec<NameWord>,
    /// Where the second party's words begin, if there are two parties.
    versus: Option<usize>,
}

impl Parties {
    /// A caption may list hundreds of parties; citations use the first few.
    const WORDS_A_SIDE: usize = 24;

    /// Reads a name such as "Holt v. Acme Mfg. Co.", "In re Holt" or "Holt".
    pub fn of(name: &str) -> Self {
        let mut parties = Self::default();
        let mut tokens = name.split([' ', ',', '-', '(', ')', ';', '/']).filter(|token| !token.is_empty());
        let mut has_versus = false;
        parties.add_side(tokens.by_ref().take_while(|token| {
            has_versus = is_versus(token);
            !has_versus
        }));
        if has_versus {
            parties.versus = Some(parties.words.len());
            parties.add_side(tokens);
        }
        parties
    }

    /// Adds one party. Its initials count only if they are all that tells it from others, as in "K. and T. v. Finland".
    fn add_side<'t>(&mut self, tokens: impl Iterator<Item = &'t str>) {
        let (start, mut initials, mut is_firm) = (self.words.len(), SmallVec::<[NameWord; 4]>::new(), false);
        for token in tokens.flat_map(|token| token.split_inclusive(['&'])) {
            is_firm = is_firm || token.ends_with('&') || is_suffix(token);
            let key = PartyKey::of(token);
            let is_initials = key.letters().len() < 2 || token.trim_end_matches('.').contains('.');
            match TIERS.get(&key).copied() {
                None if is_initials && (1..=2).contains(&key.letters().len()) => {
                    initials.push(NameWord { key, tier: Tier::Distinctive, abbreviated: true });
                }
                None if is_initials => {}
                Some(Tier::Noise) => {}
                _ if self.words.len() - start == Self::WORDS_A_SIDE => break,
                tier => self.words.push(NameWord {
                    key,
                    tier: tier.unwrap_or(Tier::Distinctive),
                    abbreviated: token.ends_with('.'),
                }),
            }
        }
        let is_child = |word: &NameWord| word.key.letters().starts_with(b"child") || word.key.letters() == b"minor";
        if !is_firm && self.words[start..].iter().all(is_child) {
            let government =
                match initials.iter().flat_map(|word| word.key.letters()).copied().collect::<SmallVec<[u8; 8]>>()[..] {
                    [b'r'] => Some("Queen"),
                    [b'u', b's'] => Some("US"),
                    _ => None,
                };
            if let Some(government) = government {
                initials =
                    smallvec![NameWord { key: PartyKey::of(government), tier: Tier::Government, abbreviated: false }];
            }
            // The "A" of "(A Child)" is no initial.
            let kept = if self.words.len() > start { 1 } else { Self::WORDS_A_SIDE };
            self.words.splice(start..start, initials.into_iter().take(kept));
        }
    }

    /// Whether the name has no significant word.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether some word is a name, and not a government's or a common one.
    pub fn is_distinctive(&self) -> bool {
        self.words.iter().any(|word| word.is(Tier::Distinctive))
    }

    /// Whether the words are enough to name a case: a distinctive one, or two at least.
    pub(super) fn is_identifying(&self) -> bool {
        self.words.len() > 1 || self.is_distinctive()
    }

    /// Whether it names a country or a state.
    pub(super) fn is_government(&self) -> bool {
        self.words.iter().any(|word| word.is(Tier::Government))
    }

    /// Whether every word is one of `other`'s.
    pub fn is_within(&self, other: &Self) -> bool {
        self.words.iter().all(|word| other.words.iter().any(|theirs| theirs.matches(word)))
    }

    /// Whether the name has two parties.
    pub fn is_versus(&self) -> bool {
        self.versus.is_some()
    }

    fn sides(&self) -> (&[NameWord], &[NameWord]) {
        self.words.split_at(self.versus.unwrap_or(self.words.len()))
    }

    /// The words under which to index the name: its distinctive ones, or all if none of those is spelt out.
    pub fn keys(&self) -> impl Iterator<Item = PartyKey> + '_ {
        let is_key = |word: &NameWord| word.is(Tier::Distinctive) && !word.abbreviated;
        let has_key = self.words.iter().any(is_key);
        self.words.iter().filter(move |word| !has_key || word.is(Tier::Distinctive)).map(|word| word.key)
    }

    /// Hashes of a word of each party, of which names that agree nearly always share one. With `words` at 1 there is
    /// one; with more, each party's first so many are paired in every way.
    pub(crate) fn signatures(&self, words: usize) -> SmallVec<[u64; 4]> {
        // What a party without a name of its own is filed under: the Crown and "State of Ohio" alike.
        const GENERIC: u64 = 1;
        let tokens = |side: &[NameWord]| {
            let is_spelt_out = |word: &NameWord| word.is(Tier::Distinctive) && !word.abbreviated;
            let has_key = side.iter().any(is_spelt_out);
            let keys = side.iter().filter(|word| if has_key { is_spelt_out(word) } else { word.is(Tier::Distinctive) });
            let mut tokens: SmallVec<[u64; 4]> = keys.take(words).map(|word| word.key.hashed()).collect();
            if tokens.is_empty() || words > 1 && side.iter().any(|word| !word.is(Tier::Distinctive)) {
                tokens.push(GENERIC);
            }
            tokens
        };
        if words == 0 || self.is_empty() {
            return SmallVec::new();
        }
        let ((first, second), joined) = (self.sides(), |a: u64, b: u64| a ^ b.rotate_left(29));
        if !self.is_distinctive() {
            // Other words are then all that tells it from others, as in "Oklahoma v. Texas".
            let token = |side: &[NameWord]| {
                let government = side.iter().rfind(|word| word.is(Tier::Government));
                government.or(side.first()).map_or(0, |word| word.key.hashed())
            };
            return smallvec![joined(token(first), token(second))];
        }
        let (first, second) = (tokens(first), if self.is_versus() { tokens(second) } else { smallvec![0] });
        let pairs = first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b)));
        pairs.filter(|&(a, b)| a.max(b) > GENERIC).map(|(a, b)| joined(a, b)).collect()
    }

    /// The words by which later mentions may call the case: each party's first, unless that party is a government.
    pub(super) fn short_names(&self) -> impl Iterator<Item = PartyKey> + '_ {
        let (first, second) = self.sides();
        let is_usable = |side: &&[NameWord]| match side {
            [.., last] if matches!(last.key.letters(), b"act" | b"code") => false,
            [word, ..] if word.abbreviated || word.is(Tier::Office) => false,
            [word, _, ..] if word.is(Tier::Common) => side.iter().all(|word| !word.is(Tier::Government)),
            _ => side.first().is_some_and(|word| word.is(Tier::Distinctive)),
        };
        [first, second].into_iter().filter(is_usable).map(|side| side[0].key)
    }

    fn side_by_side(&self, other: &Self) -> [Agreement; 2] {
        let ((a, b), (c, d)) = (self.sides(), other.sides());
        match (self.versus, other.versus) {
            (Some(_), Some(_)) => [compare(a, c), compare(b, d)],
            _ => [compare(&self.words, &other.words); 2],
        }
    }

    /// How well the names agree: positive if they could name one case, and higher the more they share.
    pub fn fit(&self, other: &Self) -> i8 {
        self.side_by_side(other).into_iter().map(|agreement| agreement as i8).sum()
    }

    /// Whether each party of one name is, as far as it is spelt out, that of the other.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_same = |side| matches!(side, Agreement::Full | Agreement::Generic);
        !self.is_empty() && (self == other || self.side_by_side(other).into_iter().all(is_same))
    }

    /// Whether a party of one name could be a party of the other, on either side.
    pub fn shares_a_party(&self, other: &Self) -> bool {
        let ((a, b), (c, d)) = (self.sides(), other.sides());
        [(a, c), (b, d), (a, d), (b, c)].into_iter().any(|(one, other)| compare(one, other) >= Agreement::Generic)
    }

    /// Whether a party of one name is plainly not that of the other.
    pub(crate) fn has_another_party(&self, other: &Self) -> bool {
        self.side_by_side(other).contains(&Agreement::Different)
    }

    /// Whether these are plainly two cases: both name two parties, one differs, and no distinctive word is shared.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.is_versus()
            && other.is_versus()
            && self != other
            && self.side_by_side(other).contains(&Agreement::Different)
            && compare(&self.words, &other.words) < Agreement::Partial
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_agree_contradict_or_leave_it_open() {
        for (one, other, agree, contradict) in [
            ("HOLT v. SOUTHERN PACIFIC COMPANY ET AL.", "Holt v. Southern Pac. Co.", true, false),
            ("Lindheimer v. Ohio", "Lindhiemer v. State of Ohio", true, false),
            ("Oklahoma v. Texas", "State of Oklahoma v. State of Texas", true, false),
            ("Railroad Co. v. Husen", "Hannibal & St. J. R. Co. v. Husen", false, false),
            ("John Holt v. Helvering", "John Marsh v. Helvering", false, false),
            ("Holt v. United States", "Marsh v. United States", false, true),
            ("Oklahoma v. Texas", "Kansas v. Colorado", false, true),
            ("Minnesota Rate Cases", "Simpson v. Shepard", false, false),
        ] {
            let (a, b) = (Parties::of(one), Parties::of(other));
            assert_eq!((a.agrees_with(&b), a.contradicts(&b)), (agree, contradict), "{one} / {other}");
        }
    }

    #[test]
    fn one_edit_matches_an_independent_distance() {
        let words = ["", "1", "12", "21", "112", "121", "122", "1212", "2112"];
        for (a, b) in words.iter().flat_map(|a| words.iter().map(move |b| (a, b))) {
            assert_eq!(one_edit_apart(a.as_bytes(), b.as_bytes()), strsim::osa_distance(a, b) == 1, "{a} {b}");
        }
    }
}
