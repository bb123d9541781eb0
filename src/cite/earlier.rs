//! The cases that a document has cited in full, indexed for its back references.

use foldhash::HashMap;

use super::defined_names::{DefinedNames, without_numeral};
use super::parties::PartyKey;
use super::{Citation, Form, Mention, Parties};

/// The most citations that a back reference examines under one word or volume, which keeps the work linear.
const MAX_CANDIDATES: usize = 40;

/// Positions of mentions, in order, by the words of their names and by their volumes.
pub(super) struct CitedCases<'m> {
    text: &'m str,
    pub mentions: &'m [Mention],
    pub definitions: DefinedNames,
    by_word: HashMap<PartyKey, Vec<usize>>,
    by_volume: HashMap<&'m str, Vec<usize>>,
}

impl<'m> CitedCases<'m> {
    pub fn of(text: &'m str, mentions: &'m [Mention]) -> Self {
        let (definitions, (by_word, by_volume)) = (DefinedNames::of(text, mentions), Default::default());
        let mut cited = Self { text, mentions, definitions, by_word, by_volume };
        let wants_volumes = mentions.iter().any(|mention| mention.within.is_some());
        for (index, mention) in mentions.iter().enumerate().filter(|(_, mention)| mention.can_be_antecedent()) {
            // "cert. denied, 282 U.S. 902" only inherits its name, so a later use of the name means the main decision.
            let is_borrowed = mention.form == Form::History && (index == 0 || mention.name == mentions[index - 1].name);
            mention
                .parties
                .keys()
                .filter(|_| !is_borrowed)
                .for_each(|key| cited.by_word.entry(key).or_default().push(index));
            for citation in mention.citations.iter().filter(|_| wants_volumes) {
                cited.by_volume.entry(citation.volume()).or_default().push(index);
            }
        }
        cited
    }

    pub fn is_empty(&self) -> bool {
        self.by_word.is_empty() && self.definitions.is_empty()
    }

    /// The case that a mention names: the one for which its name was defined, or else the one that fits best. Of several
    /// citations that fit equally, the last before it is meant, else the first after it; but if they name different cases
    /// and its pin cannot choose, none is.
    pub fn named(&self, mention: &Mention) -> Option<usize> {
        let name = mention.name.as_deref()?;
        if let Some(source) = self.definitions.source_of(name) {
            return Some(source);
        }
        // "Holt and Vale, supra" may be one case or two, of which the last is meant.
        let last = name.rsplit_once(" and ").filter(|_| !mention.parties.is_versus()).map(|names| Parties::of(names.1));
        self.fitting(mention, name, &mention.parties).or_else(|| self.fitting(mention, name, &last?))
    }

    fn fitting(&self, mention: &Mention, name: &str, parties: &Parties) -> Option<usize> {
        let (mentions, pin, at) = (self.mentions, mention.pin_page(), mention.span.start);
        let lists = parties.keys().filter_map(|key| self.by_word.get(&key));
        let holds_pin =
            |index: usize| pin.is_some_and(|pin| mentions[index].citations.iter().any(|c| c.could_hold(pin)));
        let number = self.number(mention);
        let score = |index: usize| {
            let fit = parties.fit(&mentions[index].parties);
            (fit > 0 && number.is_some() && number == self.number(&mentions[index]), fit, holds_pin(index))
        };
        let scored: Vec<(usize, (bool, i8, bool))> = lists
            .flat_map(|list| near(list, mentions, at))
            .filter(|&index| mentions[index].span.start != at)
            .map(|index| (index, score(index)))
            .collect();
        let best = scored.iter().map(|candidate| candidate.1).max().filter(|best| best.1 > 0)?;
        let tied = || scored.iter().filter(move |candidate| candidate.1 == best).map(|candidate| candidate.0);
        if let Some(stage) = without_numeral(name).1.filter(|_| !parties.is_versus()) {
            return self.stage(tied(), stage);
        }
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

    /// The number in "Holt v. Marsh (No. 2)", or after "the Holt case".
    fn number(&self, mention: &Mention) -> Option<&'m str> {
        let (written, rest) = (&self.text[mention.span.clone()], &self.text[mention.span.end..]);
        let after = || rest.trim_start_matches(" case").trim_start().strip_prefix("(No");
        let number = written.split_once("(No").map(|parts| parts.1).or_else(after)?.trim_start_matches(['.', ' ']);
        Some(&number[..crate::text::marks::digits(number.as_bytes())]).filter(|digits| !digits.is_empty())
    }

    /// The decision that "Holt II" means if nothing defines it: the second of those that have the name.
    fn stage(&self, namesakes: impl Iterator<Item = usize>, stage: usize) -> Option<usize> {
        let mut stages: Vec<usize> = namesakes.collect();
        stages.sort_by_key(|&index| (self.mentions[index].year, &self.mentions[index].citations[0]));
        stages.dedup_by_key(|index| &self.mentions[*index].citations[0]);
        stages.get(stage).copied()
    }

    /// The case of `within`'s volume that holds its page: one that `parties` names, else the one that starts nearest.
    pub fn holding(&self, within: &Citation, parties: &Parties, at: usize) -> Option<usize> {
        let mentions = self.mentions;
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

/// The part of `list` around byte `at`, mostly before it.
fn near<'l>(list: &'l [usize], mentions: &[Mention], at: usize) -> impl Iterator<Item = usize> + 'l {
    let after = list.partition_point(|&index| mentions[index].span.start < at);
    list[after.saturating_sub(MAX_CANDIDATES)..list.len().min(after + MAX_CANDIDATES / 4)].iter().copied()
}
