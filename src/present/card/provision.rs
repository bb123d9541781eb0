//! The card of a provision that cases cite.

use rayon::prelude::*;

use crate::corpus::provisions::CitedProvision;
use crate::corpus::{Authority, Corpus};
use crate::error::Result;
use crate::network::{Evidence, case_node};
use crate::util::words::counted;
use crate::write::{Card, CardEntry, Relation};

/// The cases that cite it, those that do so most often first, each with its first sentence on it.
pub(super) fn card(corpus: &Corpus, provision: &CitedProvision) -> Result<Card> {
    let statutes = corpus.statutes()?;
    let number = statutes.provisions().iter().position(|other| other.id == provision.id);
    let entry = |case: &Authority| {
        let of_document = |document: usize| {
            let mentions = statutes.mentions(document).iter().enumerate();
            mentions
                .filter(|(_, it)| it.provision == number)
                .map(move |(place, it)| (document, place, &it.mention.span))
        };
        let mentions = Vec::from_iter(case.texts.iter().flat_map(|copies| of_document(copies[0])));
        let Some(&(document, place, span)) = mentions.first() else { return Ok(None) };
        let reading = corpus.statute_readings(document)?.swap_remove(place);
        let [sentence, place] =
            Evidence::within(&corpus.text(document)?, document, span, &reading.passage).quoted(corpus)?;
        let entry = CardEntry::new(
            Relation::CitedBy,
            &case.id,
            case_node(case).label_with_year(),
            &counted(mentions.len(), "mention"),
        );
        let document = corpus.entries()[document].metadata.id.clone();
        Ok(Some((mentions.len(), CardEntry { opinion: reading.voice.as_str(), document, sentence, place, ..entry })))
    };
    let entries: Vec<_> = corpus.held().par_iter().map(entry).collect::<Result<_>>()?;
    let mut entries = Vec::from_iter(entries.into_iter().flatten());
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.0));
    Ok(Card {
        id: provision.id.clone(),
        title: provision.id.clone(),
        facts: vec![("cited by", counted(entries.len(), "case")), ("act", provision.act.clone())],
        entries: entries.into_iter().map(|entry| entry.1).collect(),
        caveat: "This is only what the documents given show. The provision may have been amended or repealed.".into(),
    })
}
