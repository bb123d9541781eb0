//! The cases that a document has cited in full, indexed for its back references.

use foldhash::HashMap;

use super::parties::Key;
use super::{Citation, Form, Mention, Parties};

/// A back reference looks at no more citations than this under one word or volume, which keeps the work linear.
const MOST_CANDIDATES: usize = 40;

/// Positions of mentions, in order, by the words of their names and by their volumes.
pub(super) struct Cited {
    by_word: HashMap<Key, Vec<usize>>,
    by_volume: HashMap<String, Vec<usize>>,
}

impl Cited {
    pub fn of(mentions: &[Mention]) -> Self {
        let mut cited = Self { by_word: HashMap::default(), by_volume: HashMap::default() };
        let wants_volumes = mentions.iter().any(|mention| mention.within.is_some());
        for (index, mention) in mentions.iter().enumerate().filter(|(_, mention)| is_source(mention)) {
            // "cert. denied, 282 U.S. 902" borrows its name from the decision that the name will mean later.
            let is_borrowed = mention.form == Form::History && mention.name == mentions[index - 1].name;
            mention
                .parties
                .keys()
                .filter(|_| !is_borrowed)
                .for_each(|key| cited.by_word.entry(key).or_default().push(index));
            for citation in mention.citations.iter().filter(|_| wants_volumes) {
                cited.by_volume.entry(citation.volume().to_owned()).or_default().push(index);
            }
        }
        cited
    }

    /// The case that `parties` names at byte `at`. Of several citations that fit equally, the last before `at` is meant,
    /// else the first after it; but if they name different cases and `pin` cannot choose, none is.
    pub fn named(&self, mentions: &[Mention], parties: &Parties, pin: Option<u32>, at: usize) -> Option<usize> {
        let lists = parties.keys().filter_map(|key| self.by_word.get(&key));
        let holds_pin =
            |index: usize| pin.is_some_and(|pin| mentions[index].citations.iter().any(|c| c.could_hold(pin)));
        let scored: Vec<(usize, (i8, bool))> = lists
            .flat_map(|list| near(list, mentions, at))
            .filter(|&index| mentions[index].span.start != at)
            .map(|index| (index, (parties.fit(&mentions[index].parties), holds_pin(index))))
            .collect();
        let best = scored.iter().map(|candidate| candidate.1).max().filter(|best| best.0 > 0)?;
        let tied = || scored.iter().filter(move |candidate| candidate.1 == best).map(|candidate| candidate.0);
        let is_before = |index: &usize| mentions[*index].span.start < at;
        // Of one case's decisions in several courts, the name means the highest.
        let standing = |&index: &usize| (mentions[index].citations[0].is_of_highest_court(), index);
        let chosen = tied().filter(is_before).max_by_key(standing).or_else(|| tied().min())?;
        let is_rival = |index: usize| {
            is_before(&index) == is_before(&chosen)
                && mentions[index].citations[0] != mentions[chosen].citations[0]
                && !mentions[index].parties.agrees_with(&mentions[chosen].parties)
        };
        (!tied().any(is_rival)).then_some(chosen)
    }

    /// The case of `within`'s volume that holds its page: one that `parties` names, else the one that starts nearest.
    pub fn holding(&self, mentions: &[Mention], within: &Citation, parties: &Parties, at: usize) -> Option<usize> {
        let candidates = near(self.by_volume.get(within.volume())?, mentions, at).filter_map(|index| {
            let source = &mentions[index];
            let citation = source.citations.iter().find(|citation| citation.volume() == within.volume())?;
            let is_named = parties.fit(&source.parties) > 0;
            // A database's number says nothing of its pages, and a slip opinion has none yet.
            let has_pages = citation.page().is_some_and(|page| page < 10_000);
            let holds = within.page().filter(|_| has_pages).is_none_or(|page| citation.could_hold(page));
            let is_possible = source.span.start != at && (holds || is_named) && !parties.contradicts(&source.parties);
            let is_before = source.span.start < at;
            is_possible.then_some(((holds, is_named, citation.page().filter(|_| has_pages), is_before), index))
        });
        candidates.max().map(|(_, index)| index)
    }
}

/// Whether back references may lead to this mention.
pub(super) fn is_source(mention: &Mention) -> bool {
    mention.is_case_address() && mention.form != Form::Supra
}

/// The part of `list` around byte `at`, mostly before it.
fn near<'l>(list: &'l [usize], mentions: &[Mention], at: usize) -> impl Iterator<Item = usize> + 'l {
    let after = list.partition_point(|&index| mentions[index].span.start < at);
    list[after.saturating_sub(MOST_CANDIDATES)..list.len().min(after + MOST_CANDIDATES / 4)].iter().copied()
}
