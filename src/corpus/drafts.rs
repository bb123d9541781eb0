//! Documents from outside a corpus, read against it without changing it.

use foldhash::HashMap;
use rayon::prelude::*;

use super::registry::{Claim, Registry};
use super::{AuthorityId, Corpus, Entry, Target, ids};
use crate::cite::{self, Header, Kind, Mention, Parties};
use crate::document::{Date, Document, Jurisdiction, Link, Metadata};
use crate::text::{Prose, one_line};

/// A text of fewer bytes may be a case's short name, such as "Miranda".
const LONGEST_NAME: usize = 60;

/// A draft, a judgment or some typed words, with its mentions resolved to a corpus's authorities.
#[derive(Debug, Clone)]
pub struct Draft {
    /// Its identity and its mentions. `case` means nothing.
    pub entry: Entry,
    /// Its text.
    pub text: String,
    /// The authority that it is itself, if the corpus holds or cites it.
    pub same_as: Option<AuthorityId>,
}

impl Draft {
    /// Its sentences, without its header and its mentions.
    pub fn prose(&self) -> Prose<'_> {
        self.entry.prose(0, &self.text)
    }

    /// The cases that it cites, once for each mention or publisher's link.
    pub fn cited(&self) -> impl Iterator<Item = AuthorityId> + '_ {
        let mentioned = self.entry.targets.iter().filter_map(|target| target.case());
        mentioned.chain(self.entry.links.iter().copied()).filter(|&case| Some(case) != self.same_as)
    }
}

impl Corpus {
    /// Reads `documents`, in order of id, and then `typed` words, which are their own id. None affects another.
    pub fn drafts(&self, documents: Vec<Document>, typed: &[String]) -> Vec<Draft> {
        let parties: Vec<Parties> = self.authorities.par_iter().map(|case| self.parties(case)).collect();
        let mut registry = Registry::default();
        for (case, parties) in self.authorities.iter().zip(&parties) {
            let (year, is_order) = (case.date.map(Date::year), super::resolve::is_order(case, &self.texts));
            registry.add(Claim { citations: &case.citations, parties, year, is_order, mentions: 0 }, case.is_held());
        }
        let (usual, usual_language) =
            (self.usual_jurisdiction(), self.languages().first().copied().unwrap_or_default());
        let read = |(Document { mut metadata, text }, is_typed): (Document, bool)| {
            metadata.jurisdiction =
                metadata.jurisdiction.or(cite::jurisdiction_shown(&text).is_none().then_some(usual));
            let mut header = Header::read_with(&text, &metadata, &self.lexicon);
            // "Holt v. Marsh" alone asks about a case, and is not the caption of one.
            if is_typed || !text[header.end..].contains(char::is_alphabetic) {
                header = Header { jurisdiction: header.jurisdiction, ..Header::default() };
            }
            let mentions = cite::find_in_draft(&text, &header, &self.lexicon);
            let language = super::language_of(&metadata, &text).unwrap_or(usual_language);
            let entry = Entry::new(metadata, header, language, mentions, &self.lexicon);
            self.resolved(Draft { entry, text, same_as: None }, &registry)
        };
        let typed = typed.iter().map(|text| {
            (Document { metadata: Metadata { id: one_line(text), ..Metadata::default() }, text: text.clone() }, true)
        });
        let documents = ids::made_unique(documents).into_iter().map(|document| (document, false));
        documents.chain(typed).collect::<Vec<_>>().into_par_iter().map(read).collect()
    }

    fn parties(&self, case: &super::Authority) -> Parties {
        let mut headers = case.texts.iter().flatten().map(|&document| &self.entries[document].header);
        let named = headers.find(|header| header.name.is_some() && header.name == case.name);
        named.map_or_else(|| Parties::of(case.name.as_deref().unwrap_or_default()), |header| header.parties.clone())
    }

    /// A few typed words do not show whose law they speak of, but they are put to this corpus.
    fn usual_jurisdiction(&self) -> Jurisdiction {
        let mut counts: HashMap<Jurisdiction, usize> = HashMap::default();
        self.entries.iter().for_each(|entry| *counts.entry(entry.header.jurisdiction).or_default() += 1);
        counts.into_iter().map(|(jurisdiction, count)| (count, jurisdiction)).max().unwrap_or_default().1
    }

    fn resolved(&self, mut draft: Draft, registry: &Registry<'_>) -> Draft {
        let Entry { header, mentions, linked, metadata, .. } = &draft.entry;
        let target = |mention: &Mention| {
            let slot = match mention.is_case_address() {
                true => registry.find(Claim::of(mention, 0)),
                false => {
                    registry.without_address(mention, header.date).or_else(|| registry.only_case(&mention.parties))
                }
            };
            slot.map_or(Target::Unknown, |slot| Target::Case(slot as AuthorityId))
        };
        let targets: Vec<Target> = mentions.iter().map(|own| target(own.source(mentions))).collect();
        let by_id = metadata.links.iter().filter_map(|link| match link {
            Link::Document(id) => Some(self.entries[self.document(id)?].case),
            Link::Citation(_) => None,
        });
        let is_name =
            mentions.is_empty() && draft.text.len() < LONGEST_NAME && draft.text.starts_with(char::is_uppercase);
        let named = is_name.then(|| registry.only_case(&Parties::of(&draft.text))).flatten();
        let links = linked.iter().filter_map(|link| target(link).case()).chain(by_id);
        let links = links.chain(named.map(|slot| slot as AuthorityId)).collect();
        let year = header.date.map(Date::year);
        let own = Claim { citations: &header.citations, parties: &header.parties, year, is_order: false, mentions: 0 };
        let by_citation = (!header.citations.is_empty()).then(|| registry.find(own)).flatten();
        let copy = || self.texts.iter().position(|text| *text == draft.text).map(|copy| self.entries[copy].case);
        draft.same_as = copy().or(by_citation.map(|slot| slot as AuthorityId));
        for (mention, _) in draft.entry.mentions.iter_mut().zip(&targets).filter(|own| own.1.case().is_some()) {
            mention.kind = Kind::Case;
        }
        (draft.entry.targets, draft.entry.links) = (targets, links);
        draft
    }
}
