//! What the model sees of a mention: its sentence, its neighbours, and the later sentences that point back to it.
//!
//! A feature is the hash of a role and of one, two or three words, stems or kinds of word. After any change here, in
//! `words.txt` or in `cues.txt`, the model must be trained again.

use std::cell::OnceCell;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashMap;

use super::cues::Meaning;
use super::decision::Parsed;
use super::phrases::Statement;
use super::tokens::Token;

/// The most tokens that are read on one side of a mention, and in another sentence.
const SIDE: usize = 30;
const SENTENCE: usize = 60;

/// How many sentences on "that case" may point back to a mention, and "these cases" past other mentions.
const DISCUSSION: usize = 14;
const SUMMING_UP: usize = 20;

/// The most later sentences that are read for one mention, but for those that sum up.
const MOST_LATER: usize = 4;

/// Room for the features of most sentences.
const USUAL_FEATURES: usize = 250;

/// What some words are to a mention.
#[derive(Debug, Clone, Copy)]
enum Role {
    Left,
    Right,
    /// Past another case.
    FarLeft,
    FarRight,
    /// Next to it, or to the list that it is in.
    Before,
    After,
    /// In quotation marks or brackets, where the mention is not; or the other way about.
    Aside,
    Previous,
    /// The sentence that a bare citation supports.
    Supported,
    Next,
    Later,
    SummingUp,
    /// Any of the roles in which a court passes judgment on a case, so that they learn from each other.
    Verdict,
    Shape,
    Phrase,
    Pair,
}

/// A token, as it is hashed. The `kind` is 0 for a word that `words.txt` does not have.
#[derive(Debug, Clone, Copy)]
struct Item {
    word: u64,
    stem: u64,
    kind: u64,
    mention: Option<usize>,
}

/// The first eight bytes, as a number.
const fn packed(word: &str) -> u64 {
    let (bytes, mut number, mut at) = (word.as_bytes(), 0, 0);
    while at < 8 && at < bytes.len() {
        number |= (bytes[at] as u64) << (8 * at);
        at += 1;
    }
    number
}

const CASE: u64 = packed("@");
const PAUSE: u64 = packed(",");
const STEM: u64 = (1 << 40) - 1;

/// The rows of `words.txt` by the first four letters of their words, each with its kind.
static KINDS: LazyLock<HashMap<u32, Vec<(&str, u64)>>> = LazyLock::new(|| {
    let mut kinds: HashMap<u32, Vec<_>> = HashMap::default();
    for mut words in include_str!("words.txt").lines().filter(|row| !row.starts_with('#')).map(str::split_whitespace) {
        let kind = words.next().map_or(0, whole);
        words.for_each(|word| kinds.entry(packed(word.trim_end_matches('-')) as u32).or_default().push((word, kind)));
    }
    kinds
});

/// A word of up to eight letters is its own number. In a longer one, the ending counts too.
const fn whole(word: &str) -> u64 {
    match word.len().checked_sub(8) {
        Some(more @ 1..) => packed(word) ^ packed(word.split_at(more).1).rotate_left(13),
        _ => packed(word),
    }
}

fn item(token: &Token<'_>) -> Item {
    let mark = |word, mention| Item { word, stem: word, kind: 0, mention };
    match *token {
        Token::Word(word) => {
            let fits =
                |row: &&(&str, u64)| row.0.strip_suffix('-').map_or(row.0 == word, |start| word.starts_with(start));
            let kind = KINDS.get(&(packed(word) as u32)).and_then(|rows| rows.iter().find(fits)).map_or(0, |row| row.1);
            Item { word: whole(word), stem: packed(word) & STEM, kind, mention: None }
        }
        Token::Case(mention) => Item { kind: CASE, ..mark(CASE, Some(mention)) },
        Token::Pause => mark(PAUSE, None),
        Token::Break => mark(packed(";"), None),
    }
}

/// The next words of a kind after "not" or "decline" are of the opposite kind.
fn items(tokens: &[Token<'_>]) -> Vec<Item> {
    const DENIED: u64 = 1 << 63;
    let mut reach = 0_u8;
    let denied = |mut item: Item| {
        let is_denial = item.kind == whole("not") || item.kind == whole("declines");
        if reach > 0 && item.kind != 0 && item.kind != CASE {
            (item.kind, item.word) = (item.kind ^ DENIED, item.word ^ DENIED);
        }
        reach = if is_denial {
            4
        } else if item.word == PAUSE {
            0
        } else {
            reach.saturating_sub(1)
        };
        item
    };
    tokens.iter().map(item).map(denied).collect()
}

/// Each two of the first kinds in a run, however far apart.
fn pairs_of_kinds<'i>(role: Role, items: impl Iterator<Item = &'i Item>, out: &mut Vec<u32>) {
    let is_telling = |kind: &u64| ![0, whole("that"), whole("case"), whole("rule"), whole("held")].contains(kind);
    let kinds = Vec::from_iter(items.map(|item| item.kind).filter(is_telling).take(5));
    for (at, &kind) in kinds.iter().enumerate() {
        out.push(feature(role, 0, [kind, at.min(2) as u64]));
        out.extend(kinds[..at].iter().map(|&nearer| feature(role, 0, [nearer, kind, 0])));
    }
}

fn is_in_list(item: &&Item) -> bool {
    [CASE, PAUSE, packed("and")].contains(&item.word)
}

/// The role is in the first four bits and the template in the next three, so that training can tell them apart.
fn feature(role: Role, template: u64, parts: impl IntoIterator<Item = u64>) -> u32 {
    let mix = |hash: u64, part: u64| (hash.rotate_left(29) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = mix(parts.into_iter().fold(mix(1, template << 56), mix), 0);
    (role as u32) << 28 | (template as u32 & 7) << 25 | (hash >> 39) as u32
}

/// The kinds in a run of items, alone and with the one or two before.
fn kinds<'i>(role: Role, items: impl Iterator<Item = &'i Item>, out: &mut Vec<u32>) {
    let (mut second, mut last) = (0, 0);
    for kind in items.map(|item| item.kind).filter(|&kind| kind != 0) {
        out.extend([feature(role, 1, [kind]), feature(role, 2, [last, kind])]);
        out.extend(
            if second == 0 {
                None
            } else {
                Some([feature(role, 3, [second, kind]), feature(role, 4, [second, last, kind])])
            }
            .into_iter()
            .flatten(),
        );
        (second, last) = (last, kind);
    }
}

/// The words of a run, and its pairs of stems.
fn words(role: Role, items: &[Item], out: &mut Vec<u32>) {
    out.extend(items.iter().map(|item| feature(role, 5, [item.word])));
    out.extend(items.windows(2).map(|pair| feature(role, 6, [pair[0].stem, pair[1].stem])));
}

/// The features that one sentence gives to a mention.
#[derive(Debug, Clone)]
pub struct Block {
    /// The sentence's position.
    pub sentence: usize,
    /// The hashes, some of which may repeat.
    pub features: Vec<u32>,
}

pub(super) struct Extractor<'p, 'd> {
    parsed: &'p Parsed<'d>,
    statements: &'p [Statement],
    /// Each sentence's own words, and those in quotation marks or brackets.
    items: Vec<OnceCell<[Vec<Item>; 2]>>,
    /// Whether each has words of each list of `POINTERS`.
    pointers: Vec<[OnceCell<bool>; 2]>,
}

impl<'p, 'd> Extractor<'p, 'd> {
    pub fn new(parsed: &'p Parsed<'d>, statements: &'p [Statement]) -> Self {
        let count = parsed.decision.sentences.len();
        Self { parsed, statements, items: vec![OnceCell::new(); count], pointers: vec![Default::default(); count] }
    }

    fn points_back(&self, sentence: usize, list: usize) -> bool {
        let span = self.parsed.decision.sentences[sentence].clone();
        *self.pointers[sentence][list].get_or_init(|| {
            let words = &self.parsed.lower[span];
            (list == 0 || POINTERS[2].is_match(words)) && POINTERS[list].is_match(words)
        })
    }

    fn items(&self, sentence: usize) -> &[Vec<Item>; 2] {
        self.items[sentence].get_or_init(|| {
            let clauses = self.parsed.clauses(sentence);
            [&clauses.own, &clauses.enclosed].map(|tokens| items(tokens))
        })
    }

    pub fn said_of(&self, mention: usize) -> &[Statement] {
        let later = &self.statements[self.statements.partition_point(|it| it.mention < mention)..];
        &later[..later.partition_point(|it| it.mention == mention)]
    }

    /// A mention's blocks, that of its own sentence first. `shared` gets what it shows of the case as a whole.
    pub fn of_mention(&self, mention: usize, shared: &mut Vec<u32>) -> Option<Vec<Block>> {
        let decision = self.parsed.decision;
        let number = self.parsed.sentence_at(decision.mentions[mention].span.start);
        let (own, is_bare) = (self.in_sentence(mention, number, shared)?, self.is_bare(number));
        let mut blocks = vec![Block { sentence: number, features: own }];
        let has = |kind: &str| self.items(number)[0].iter().any(|item| item.kind == whole(kind));
        // What the next sentences mean depends on how the case came up.
        let setting = if is_bare {
            0
        } else if has("relies") || has("party") && has("urges") {
            1
        } else {
            2
        };
        let mut add = |sentence: usize, role: Role| {
            let (items, mut features) = (&self.items(sentence)[0], Vec::with_capacity(USUAL_FEATURES));
            let items = &items[..items.len().min(SENTENCE)];
            kinds(role, items.iter(), &mut features);
            let known = items.iter().filter(|item| item.kind != 0);
            features.extend(known.map(|item| feature(role, 0, [setting, item.kind])));
            features.push(feature(role, 0, items.iter().take(2).map(|item| item.word)));
            if !matches!(role, Role::Previous) {
                words(role, items, &mut features);
            }
            if !matches!(role, Role::Previous | Role::Supported) {
                kinds(Role::Verdict, items.iter(), &mut features);
            }
            blocks.push(Block { sentence, features });
        };
        number
            .checked_sub(1)
            .into_iter()
            .for_each(|it| add(it, if is_bare { Role::Supported } else { Role::Previous }));
        let voice_at = |sentence: usize| decision.opinions.voice_at(decision.sentences[sentence].start);
        let (mut is_discussed, mut added, case) = (true, 0, self.parsed.cases[mention]);
        for later in number + 1..decision.sentences.len().min(number + SUMMING_UP) {
            let mut cases = self.parsed.mentions_in(later).filter_map(|other| self.parsed.cases[other]);
            let has_case = cases.clone().next().is_some();
            if cases.any(|other| Some(other) == case) || voice_at(later) != voice_at(number) {
                break;
            }
            // A bare citation of another case does not change the subject.
            is_discussed &= later - number <= DISCUSSION && (!has_case || self.is_bare(later));
            let role = match () {
                () if has_case || decision.sentences[later].len() < 10 => continue,
                () if self.points_back(later, 1) => Role::SummingUp,
                () if is_discussed && added == 0 => Role::Next,
                () if is_discussed && added < MOST_LATER && self.points_back(later, 0) => Role::Later,
                () => continue,
            };
            add(later, role);
            added += 1;
        }
        for statement in self.said_of(mention) {
            let (meaning, pattern) = (
                meaning_number(statement.meaning),
                statement.pattern.split(' ').filter(|it| it.is_ascii()).map(packed),
            );
            let is_here = u64::from(statement.sentence == number);
            let features = vec![
                feature(Role::Phrase, 1, [meaning]),
                feature(Role::Phrase, 2, [meaning, is_here]),
                feature(Role::Phrase, 4, [meaning, statement.is_direct.into()]),
                feature(Role::Phrase, 3, pattern),
            ];
            blocks.push(Block { sentence: statement.sentence, features });
        }
        Some(blocks)
    }

    /// Whether a sentence is hardly more than citations.
    fn is_bare(&self, sentence: usize) -> bool {
        self.items(sentence)[0].iter().filter(|item| !is_in_list(item)).nth(3).is_none()
    }

    fn in_sentence(&self, mention: usize, number: usize, shared: &mut Vec<u32>) -> Option<Vec<u32>> {
        let parts = self.items.get(number).map(|_| self.items(number))?;
        let place = |part: usize| Some((part, parts[part].iter().position(|item| item.mention == Some(mention))?));
        let (part, at) = place(0).or_else(|| place(1))?;
        let (items, mut out) = (&parts[part], Vec::with_capacity(USUAL_FEATURES));
        // A list of cases is read as one, so that a verb reaches all of them.
        let listed = |side: &mut dyn Iterator<Item = &Item>| {
            side.take_while(is_in_list).enumerate().filter(|it| it.1.word == CASE).last().map_or(0, |it| it.0 + 1)
        };
        let (first, last) = (at - listed(&mut items[..at].iter().rev()), at + listed(&mut items[at + 1..].iter()));
        let (left, right) =
            (&items[first.saturating_sub(SIDE)..first], &items[last + 1..items.len().min(last + 1 + SIDE)]);
        let is_end = |item: &Item| item.word == CASE || part == 1 && item.word == packed(";");
        let (far_left, left) = left.split_at(left.iter().rposition(is_end).unwrap_or(0));
        let (right, far_right) = right.split_at(right.iter().position(is_end).map_or(right.len(), |at| at + 1));
        let aside = &parts[1 - part][..parts[1 - part].len().min(SIDE)];
        for (role, run) in [(Role::Left, left), (Role::Right, right)] {
            words(role, run, &mut out);
            kinds(role, run.iter(), &mut out);
        }
        for (role, run) in [(Role::FarLeft, far_left), (Role::FarRight, far_right), (Role::Aside, aside)] {
            kinds(role, run.iter(), &mut out);
        }
        pairs_of_kinds(Role::Before, left.iter().rev(), &mut out);
        pairs_of_kinds(Role::After, right.iter(), &mut out);
        let around = || left.iter().chain([&items[at]]).chain(right);
        if part == 0 {
            kinds(Role::Verdict, around(), &mut out);
            kinds(Role::Pair, around(), shared);
        }
        let before = Vec::from_iter(left.iter().rev().filter(|item| item.word != PAUSE).take(4));
        let after = Vec::from_iter(right.iter().filter(|item| item.word != PAUSE).take(4));
        for (role, near, is_next) in [(Role::Before, before, at == first), (Role::After, after, at == last)] {
            for run in (1..=near.len()).map(|length| &near[..length]) {
                let general = || run.iter().map(|item| if item.kind == 0 { item.stem } else { !item.kind });
                out.extend([feature(role, 1, run.iter().map(|item| item.word)), feature(role, 2, general())]);
                out.push(feature(role, 3 + u64::from(is_next), general()));
            }
        }
        let (form, size) = (self.parsed.decision.mentions[mention].form, (last - first + 1).ilog2().min(3));
        let shape = [part as u64, form as u64, size.into(), self.is_bare(number).into(), left.is_empty().into()];
        out.extend(shape.into_iter().zip(1..).map(|(value, template)| feature(Role::Shape, template, [value])));
        Some(out)
    }

    /// What is true of all of one opinion's `mentions` of a case.
    pub fn of_pair(&self, mentions: &[usize], shared: &mut Vec<u32>) {
        let decision = self.parsed.decision;
        let start = decision.mentions[mentions[mentions.len() - 1]].span.start;
        let facts = [(mentions.len() * mentions.len()).ilog2().min(9) as u64, decision.opinions.voice_at(start) as u64];
        shared.extend(facts.into_iter().zip(10..).map(|(value, template)| feature(Role::Pair, template, [value])));
        shared.sort_unstable();
        shared.dedup();
    }
}

/// Words with which a sentence points back to one case, and to several; and a quick first test for the second.
static POINTERS: LazyLock<[AhoCorasick; 3]> = LazyLock::new(|| {
    #[rustfmt::skip]
    let one = [
        "that case", "that decision", "this decision", "that judgment", "that authority", "that holding", "that opinion", "said decision",
        "said case", "said judgment", "above decision", "aforesaid", "present case", "instant case", "this case", "before us", "at bar",
        "at hand", " here", "here,", "agree", "distinguish", "unlike", "contrast", "overrul", "adopt", "applying", "that reasoning",
    ];
    let nouns = ["cases", "decisions", "authorities", "judgments", "opinions", "precedents", "holdings", "rulings"];
    let leads = ["these", "those", "these two", "both", "above", "aforesaid", "foregoing", "cited"];
    let several = leads.into_iter().flat_map(|lead| nouns.map(|noun| format!("{lead} {noun}")));
    let several = several.chain(
        ["cases relied", "cases cited", "decisions relied", "decisions cited", "neither case"].map(String::from),
    );
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostFirst);
    [builder.build(one), builder.build(several), builder.build(nouns.iter().chain(&["neither case"]))]
        .map(|it| it.expect("short words"))
});

fn meaning_number(meaning: Meaning) -> u64 {
    match meaning {
        Meaning::Label(treatment) => treatment as u64,
        Meaning::Reported => 20,
        Meaning::Charged => 21,
        Meaning::Reviewed => 22,
    }
}
