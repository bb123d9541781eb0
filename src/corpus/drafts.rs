//! Documents from outside a corpus, read against it without changing it.

use std::borrow::Cow;

use rayon::prelude::*;

use super::claim::Claim;
use super::entry::{Resolution, language_of};
use super::registry::Registry;
use super::unresolved::Unresolved;
use super::{Authority, AuthorityId, Corpus, Entry, Target, UnresolvedDocuments};
use crate::cite::{self, Header, Mention, Parties};
use crate::document::{CleanText, Document, Metadata, PublisherLink};
use crate::store::Digest;
use crate::text::{Prose, clean, one_line};

/// A text of fewer bytes may be a case's short name, such as "Miranda".
const LONGEST_NAME: usize = 60;

/// A draft, a judgment or some typed words, with its mentions resolved to a corpus's authorities.
#[derive(Debug, Clone)]
pub struct Draft {
    /// Its header and its mentions. `case` is unused.
    pub entry: Entry,
    /// Its clean text.
    pub text: CleanText,
    /// The authority that it is itself, if the corpus holds or cites it.
    pub same_as: Option<AuthorityId>,
}

impl Draft {
    /// Its sentences, without its header and its mentions.
    pub fn prose(&self) -> Prose<'_> {
        self.entry.prose(0, self.text.as_str().into())
    }

    fn may_be_a_name(&self) -> bool {
        self.entry.mentions.is_empty() && self.text.len() < LONGEST_NAME && self.text.starts_with(char::is_uppercase)
    }

    fn may_name_a_case(&self) -> bool {
        let Entry { header, mentions, linked, .. } = &self.entry;
        !(mentions.is_empty() && linked.is_empty() && header.citations.is_empty()) || self.may_be_a_name()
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
        // A few typed words do not show their jurisdiction or language, so the corpus's are assumed.
        let (usual, usual_language) =
            (self.catalogue.jurisdiction, self.languages().first().copied().unwrap_or_default());
        let read = |(Unresolved { mut metadata, digest, .. }, text, is_typed): (Unresolved, CleanText, bool)| {
            crate::acts::move_to_clean(&mut metadata.parts, &text);
            metadata.jurisdiction =
                metadata.jurisdiction.or(cite::detect_jurisdiction(&text).is_none().then_some(usual));
            let mut header = Header::read_with(&text, &metadata, &self.lexicon);
            // "Holt v. Marsh" alone asks about a case, and is not the caption of one.
            if is_typed || !text[header.end..].contains(char::is_alphabetic) {
                header = Header { jurisdiction: header.jurisdiction, ..Header::default() };
            }
            let mentions = cite::find_in_draft(&text, &header, &self.lexicon);
            let language = language_of(&metadata, &text).unwrap_or(usual_language);
            let mut entry = Entry::new(metadata, header, language, mentions, &self.lexicon);
            entry.digest = digest;
            Draft { entry, text, same_as: None }
        };
        let typed = typed.iter().map(|text| {
            let metadata = Metadata { id: one_line(text), ..Metadata::default() };
            (Unresolved { metadata, digest: Digest::of(text), row: None }, clean(text), true)
        });
        let mut papers = UnresolvedDocuments::default();
        papers.add(documents);
        papers.make_ids_unique();
        let documents =
            papers.list.iter().map(|paper| (paper.clone(), CleanText::clone(&papers.texts.get(paper.digest)), false));
        let drafts: Vec<Draft> = documents.chain(typed).collect::<Vec<_>>().into_par_iter().map(read).collect();
        // A search for plain words need not read the name of every case.
        let cases: &[Authority] = if drafts.iter().any(Draft::may_name_a_case) { self.authorities() } else { &[] };
        let parties: Vec<Cow<'_, Parties>> = cases.par_iter().map(parties).collect();
        let mut registry = Registry::default();
        for (case, parties) in cases.iter().zip(&parties) {
            registry.add(Claim::of_case(case, parties), case.is_held());
        }
        drafts.into_par_iter().map(|draft| self.resolve_draft(draft, &registry)).collect()
    }

    fn resolve_draft(&self, mut draft: Draft, registry: &Registry<'_>) -> Draft {
        let Entry { header, mentions, linked, metadata, .. } = &draft.entry;
        let target = |mention: &Mention| {
            let slot = match mention.is_case_address() {
                true => registry.find(Claim::of(mention, None)),
                false => {
                    registry.without_address(mention, header.date).or_else(|| registry.only_case(&mention.parties))
                }
            };
            slot.map_or(Target::Unknown, |slot| Target::Case(slot as AuthorityId))
        };
        let targets: Vec<Target> = mentions.iter().map(|mention| target(mention.source(mentions))).collect();
        let by_id = metadata.links.iter().filter_map(|link| match link {
            PublisherLink::Document(id) => Some(self.entries[self.document(id)?].case),
            PublisherLink::Citation(_) => None,
        });
        let named = draft.may_be_a_name().then(|| registry.only_case(&Parties::of(&draft.text))).flatten();
        let links = linked.iter().filter_map(|link| target(link).case()).chain(by_id);
        let links = links.chain(named.map(|slot| slot as AuthorityId)).collect();
        let itself = Authority { citations: header.citations.clone(), date: header.date, ..Authority::default() };
        let claim = Claim::of_case(&itself, &header.parties);
        let by_citation = (!header.citations.is_empty()).then(|| registry.find(claim)).flatten();
        let (texts, digest) = (&self.catalogue.case_of_text, draft.entry.digest);
        let copy = texts.search(|text| text.0.cmp(&digest)).map(|copy| texts[copy].1);
        draft.same_as = copy.or(by_citation.map(|slot| slot as AuthorityId));
        draft.entry.resolve(Resolution { targets, links });
        draft
    }
}

fn parties(case: &Authority) -> Cow<'_, Parties> {
    let of_name = || Cow::Owned(Parties::of(case.name.as_deref().unwrap_or_default()));
    case.parties.as_ref().map_or_else(of_name, Cow::Borrowed)
}
