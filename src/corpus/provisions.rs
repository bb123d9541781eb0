//! The provisions that a corpus cites, with the spellings of each act made one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Corpus, DocumentId, Draft, Entry, Library};
use crate::cite::statutes::{self, Act, Editions, Reference};
use crate::cite::treatment::Reading;
use crate::cite::{Kind, Mention, Opinions};
use crate::document::{Date, Jurisdiction, Span};
use crate::error::Result;
use crate::progress::Silent;
use crate::util::once::try_made_once;

/// A section, an article or another provision that the corpus cites.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CitedProvision {
    /// Its citation, such as `Theft Act 1968, s. 1`.
    pub id: String,
    /// The id of its act, such as `Theft Act 1968`.
    pub act: String,
}

/// A mention of a statute, and what it leads to.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StatuteMention {
    /// Where and how it is written.
    pub mention: Mention,
    /// Its position in [`Statutes::provisions`], if its act can be told.
    pub provision: Option<usize>,
}

/// Every mention of a statute in a corpus, resolved.
#[derive(Debug, Serialize, Deserialize)]
pub struct Statutes {
    provisions: Vec<CitedProvision>,
    mentions: Vec<Vec<StatuteMention>>,
    editions: BTreeMap<Jurisdiction, Editions>,
    acts: ActIds,
}

/// What the spellings of one act share.
type ActKey = (String, Option<i16>, Option<String>);

/// For each spelling, the commonest spelling of that act, and whether any mention of the act has a section sign.
type ActIds = HashMap<Act, (String, bool)>;

fn key(act: &Act) -> ActKey {
    (act.key(), act.year, act.place.clone())
}

impl Statutes {
    fn of(corpus: &Corpus) -> Result<Self> {
        let find = |(document, entry): (DocumentId, &Entry)| {
            Ok(statutes::find(&corpus.text(document)?, &entry.header, &corpus.mentions_in(document)?.as_found().list))
        };
        let mut references: Vec<Vec<Reference>> =
            corpus.entries.par_iter().enumerate().map(find).collect::<Result<_>>()?;
        let editions = complete_titles(corpus, &mut references);
        let acts = act_ids(&references);
        let cited = |reference: &Reference| {
            let (act, has_sign) = &acts[reference.act.as_ref()?];
            Some(CitedProvision { id: reference.provision.as_ref()?.cited_in(act, *has_sign), act: act.clone() })
        };
        let distinct: BTreeSet<CitedProvision> = references.par_iter().flatten().filter_map(cited).collect();
        let mut provisions = Vec::from_iter(distinct);
        provisions.dedup_by(|a, b| a.id == b.id);
        let resolve = |reference: Reference| StatuteMention {
            provision: cited(&reference).map(|provision| provisions.partition_point(|other| other.id < provision.id)),
            mention: reference.mention,
        };
        let mentions: Vec<_> =
            references.into_par_iter().map(|found| found.into_iter().map(resolve).collect()).collect();
        Ok(Self { provisions, mentions, editions, acts })
    }

    /// The provisions that each draft cites, once for each mention. One that the corpus never cites is left out.
    pub fn in_drafts(&self, drafts: &[Draft]) -> Vec<Vec<usize>> {
        if drafts.is_empty() {
            return Vec::new();
        }
        let ids: HashMap<ActKey, &(String, bool)> = self.acts.iter().map(|(act, id)| (key(act), id)).collect();
        let cited = |Draft { entry: Entry { header, .. }, mentions, text, .. }: &Draft| {
            let provision = |reference: Reference| {
                let mut act = reference.act?;
                if let Some(editions) = self.editions.get(&header.jurisdiction) {
                    editions.complete(&mut act, header.date.map(Date::year));
                }
                let (act, has_sign) = ids.get(&key(&act))?;
                let id = reference.provision?.cited_in(act, *has_sign);
                self.provisions.binary_search_by(|other| other.id.cmp(&id)).ok()
            };
            statutes::find(text, header, &mentions.list).into_iter().filter_map(provision).collect()
        };
        drafts.par_iter().map(cited).collect()
    }

    /// The provisions, in order of id.
    pub fn provisions(&self) -> &[CitedProvision] {
        &self.provisions
    }

    /// A document's mentions of statutes, in order. They include those among its entry's mentions.
    pub fn mentions(&self, document: DocumentId) -> &[StatuteMention] {
        &self.mentions[document]
    }

    /// The number of mentions.
    pub fn count(&self) -> usize {
        self.mentions.iter().map(Vec::len).sum()
    }

    /// The number of mentions whose act cannot be told.
    pub fn count_unresolved(&self) -> usize {
        self.mentions.iter().flatten().filter(|mention| mention.provision.is_none()).count()
    }
}

/// Gives a title its year if the documents of that jurisdiction know it with one year only.
fn complete_titles(corpus: &Corpus, references: &mut [Vec<Reference>]) -> BTreeMap<Jurisdiction, Editions> {
    let mut editions: BTreeMap<Jurisdiction, Editions> = BTreeMap::new();
    for (entry, found) in corpus.entries().iter().zip(&*references) {
        let editions = editions.entry(entry.header.jurisdiction).or_default();
        found.iter().flat_map(|reference| &reference.act).for_each(|act| editions.add(act));
    }
    references.par_iter_mut().enumerate().for_each(|(document, found)| {
        let entry = &corpus.entries[document];
        for act in found.iter_mut().flat_map(|reference| &mut reference.act) {
            editions[&entry.header.jurisdiction].complete(act, entry.header.date.map(Date::year));
        }
    });
    editions
}

fn act_ids(references: &[Vec<Reference>]) -> ActIds {
    let mut uses: HashMap<&Act, (usize, bool)> = HashMap::default();
    for reference in references.iter().flatten() {
        if let Some(act) = &reference.act {
            let (count, has_sign) = uses.entry(act).or_default();
            *count += 1;
            *has_sign |= reference.has_sign;
        }
    }
    let mut spellings: Vec<_> =
        uses.into_iter().map(|(act, (count, has_sign))| (key(act), Reverse(count), act, has_sign)).collect();
    spellings.sort_unstable();
    let mut ids = HashMap::default();
    for same in spellings.chunk_by(|a, b| a.0 == b.0) {
        let id = (same[0].2.to_string(), same.iter().any(|spelling| spelling.3));
        ids.extend(same.iter().map(|spelling| (spelling.2.clone(), id.clone())));
    }
    ids
}

impl Corpus {
    /// The mentions of statutes. They are found on first use, in parallel, so ask before starting parallel work.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn statutes(&self) -> Result<&Statutes> {
        try_made_once(&self.statutes, || self.cache.try_get_or_make("statutes", &Silent, || Statutes::of(self)))
    }

    /// The sentence and the speaker of each of a document's mentions of statutes.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn statute_readings(&self, document: DocumentId) -> Result<Vec<Reading>> {
        let mentions = self.statutes()?.mentions(document);
        if mentions.is_empty() {
            return Ok(Vec::new());
        }
        let all = self.mentions_in(document)?;
        let others = all.list.iter().filter(|mention| mention.kind != Kind::Statute);
        let mut spans: Vec<Span> =
            others.chain(mentions.iter().map(|statute| &statute.mention)).map(|mention| mention.span.clone()).collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup();
        let text = self.text(document)?;
        let sentences = crate::text::sentences(&text, &spans);
        let opinions = Opinions::of(&text, &sentences, self.entries[document].metadata.extent);
        let mut readings = Vec::from_iter(mentions.iter().map(|it| Reading::plain(&it.mention, &sentences, &opinions)));
        crate::cite::add_support(&text, &sentences, &spans, readings.iter_mut().map(|it| &mut it.passage));
        Ok(readings)
    }
}
