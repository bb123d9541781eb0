//! Follows each reference to the parts and acts that it names.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::index::{Act, PartIndex};
use crate::cite::parts::{Address, Grammar, Reference};
use crate::error::Result;
use crate::network::Evidence;
use crate::progress::Progress;
use crate::text::Language;

/// The most parts that a range is followed for, nested ones included.
const WIDEST_RANGE: usize = 5000;

/// What a reference leads to. Acts are counted as in the index.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cited {
    /// An act, and one of its parts.
    Part(usize, usize),
    /// An act that the corpus holds, as a whole.
    Held(usize),
    /// Another act, by its name.
    Named(String),
}

/// One reference, from a part of an act.
pub(super) struct Citing {
    pub act: usize,
    pub part: usize,
    pub cited: Vec<Cited>,
    pub evidence: Evidence,
}

/// The references of some acts.
pub(super) struct References {
    /// What references call each act, if its title says.
    pub names: Vec<Option<String>>,
    pub all: Vec<Citing>,
    /// The grammar of each of the acts' languages that has one.
    pub grammars: Vec<Grammar>,
}

impl References {
    pub fn new(index: &PartIndex<'_>, progress: &dyn Progress) -> Result<Self> {
        let entry = |act: &Act<'_>| &index.corpus.entries()[act.document];
        let mut grammars = BTreeMap::new();
        for act in &index.acts {
            grammars.entry(entry(act).language).or_insert_with_key(|&language| Grammar::of(language));
        }
        for (language, _) in grammars.iter().filter(|grammar| grammar.1.is_none()) {
            progress.note(&format!(
                "References are not read in {language}, only in English, French, German, Italian and Spanish."
            ));
        }
        let grammar = |act: &Act<'_>| grammars[&entry(act).language].as_ref();
        let name = |act: &Act<'_>| grammar(act)?.name(entry(act).metadata.name.as_ref()?);
        let names: Vec<Option<String>> = index.acts.iter().map(name).collect();
        let mut by_name: BTreeMap<&str, Vec<(usize, Language)>> = BTreeMap::new();
        for (place, name) in names.iter().enumerate() {
            name.iter()
                .for_each(|name| by_name.entry(name).or_default().push((place, entry(&index.acts[place]).language)));
        }
        progress.start("Finding references", index.acts.len() as u64);
        let read = |(place, act): (usize, &Act<'_>)| {
            let found = grammar(act).map(|grammar| grammar.references(&act.text, act.parts));
            let sentences = super::ActSentences::new(index.corpus, act)?;
            progress.advance(1);
            let follow = |reference: Reference| {
                let holder = match &reference.act {
                    Some(name) if names[place].as_ref() != Some(name) => {
                        only_act_named(by_name.get(&**name), entry(act).language)
                    }
                    _ => Some(place),
                };
                let cited = cited(index, place, holder, &reference);
                Citing { act: place, part: reference.part, cited, evidence: sentences.around(reference.start) }
            };
            Ok(found.into_iter().flatten().map(follow).collect())
        };
        let all: Vec<Vec<Citing>> = index.acts.par_iter().enumerate().map(read).collect::<Result<_>>()?;
        let all = all.into_iter().flatten().collect();
        Ok(Self { names, all, grammars: grammars.into_values().flatten().collect() })
    }
}

/// The one act of that name, or else the one in the same language. Among several versions nothing is guessed.
fn only_act_named(acts: Option<&Vec<(usize, Language)>>, language: Language) -> Option<usize> {
    let acts = acts?;
    let mut fitting = acts.iter().filter(|act| acts.len() == 1 || act.1 == language);
    fitting.next().filter(|_| fitting.next().is_none()).map(|act| act.0)
}

fn cited(index: &PartIndex<'_>, citing: usize, holder: Option<usize>, reference: &Reference) -> Vec<Cited> {
    let Some(holder) = holder else { return reference.act.iter().cloned().map(Cited::Named).collect() };
    let parts = reference.addresses.iter().flat_map(|address| parts_at(&index.acts[holder], reference.part, address));
    let mut cited: Vec<Cited> = parts.map(|part| Cited::Part(holder, part)).collect();
    cited.extend((cited.is_empty() && holder != citing).then_some(Cited::Held(holder)));
    cited
}

/// The parts of `act` at an address. Where the act lacks the paragraph or the point, it is the part that would hold it.
fn parts_at(act: &Act<'_>, written_in: usize, address: &Address) -> Vec<usize> {
    let mut path = address.path.clone();
    if address.is_relative() {
        let outwards: Vec<usize> = std::iter::successors(Some(written_in), |&part| act.parts[part].parent).collect();
        let parents = &outwards[if address.is_of_point() { 0 } else { outwards.len() - 1 }..];
        let holds = |id: &&String| act.part(&format!("{id}.{}", path[0])).is_some();
        let Some(holder) = parents.iter().map(|&part| &act.parts[part].id).find(holds) else { return Vec::new() };
        path.insert(0, holder.clone());
    }
    let Some(first) = (1..=path.len()).rev().find_map(|depth| act.part(&path[..depth].join("."))) else {
        return Vec::new();
    };
    let last = address.last.clone().and_then(|last| {
        *path.last_mut()? = last;
        act.part(&path.join("."))
    });
    let is_beside = |&part: &usize| act.parts[part].parent == act.parts[first].parent;
    (first..=last.unwrap_or(first).max(first)).take(WIDEST_RANGE).filter(is_beside).collect()
}
