//! The index of stems, phrases and provisions that the hybrid searches and that results are explained by.
//!
//! A corpus file keeps one up to date. For anything else the same is made in memory, and gives the same figures.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use crate::corpus::indexing::{Digested, GramKey, GramRun, Invoked, TextInfo};
use crate::corpus::{AuthorityId, DocumentId, Library, Mentions, Numbering, StoredCorpus};
use crate::error::Result;
use crate::graph::NodeId;
use crate::index::{Found, Segment};
use crate::progress::Progress;
use crate::store::{IndexKind, StoredIndex};
use crate::text::{Language, Prose};

/// The texts that one thread indexes at a time.
const RUN: usize = 192;

/// A document, a part of an act or a draft.
#[derive(Debug)]
pub(super) struct IndexedText {
    pub digested: Digested,
    /// For each of its contexts, the node that is cited there.
    pub cited: Vec<Option<NodeId>>,
    pub document: DocumentId,
    pub language: Language,
}

impl IndexedText {
    pub fn new(
        prose: &Prose<'_>,
        mentions: &Mentions,
        invoked: Vec<Invoked>,
        node_of: impl Fn(AuthorityId) -> Option<NodeId>,
    ) -> Self {
        let digested = Digested::new(prose, mentions, invoked);
        let cited = digested.contexts.iter().map(|(mention, _)| node_of(mentions.targets[*mention].case()?)).collect();
        Self { digested, cited, document: prose.document, language: prose.language }
    }
}

enum Storage<'a> {
    Memory(Segment, Vec<Arc<IndexedText>>),
    /// The postings of all documents, those of the removed ones, and the nodes if they are not the file's own numbers.
    File(&'a StoredCorpus, [StoredIndex<'a>; 2], Option<&'a Numbering>),
}

pub(super) struct TextIndex<'a> {
    /// It has the documents of the texts.
    pub library: &'a dyn Library,
    storage: Storage<'a>,
    /// By text. Its `case` is a node.
    pub infos: Cow<'a, [TextInfo]>,
    /// For each node, one more than the number of one of its texts, or 0; and for each text, the same for the next.
    first: Vec<u32>,
    next: Vec<u32>,
    /// The texts that have terms, copies included.
    pub count: usize,
    pub mean_length: f64,
    /// The share of all terms that stand near a citation.
    pub near_share: f64,
}

impl<'a> TextIndex<'a> {
    /// Whether so many queries are answered sooner from a file's index than by making one in memory.
    pub fn suits_a_file(queries: usize, documents: usize) -> bool {
        queries <= (documents / 50).max(20)
    }

    pub fn of_file(stored: &'a StoredCorpus, numbering: Option<&'a Numbering>) -> Result<Self> {
        let mut infos = Cow::Borrowed(stored.text_infos()?);
        if let Some(numbering) = numbering {
            infos.to_mut().iter_mut().for_each(|info| info.case = info.case.and_then(|case| numbering.position(case)));
        }
        let indexes = [stored.index(IndexKind::Grams)?, stored.index(IndexKind::RemovedGrams)?];
        Ok(Self::new(stored, Storage::File(stored, indexes, numbering), infos))
    }

    /// Each of `texts` is a node, its place among that node's texts unless it is a copy, and what `read` takes.
    pub fn in_memory<T: Sync>(
        library: &'a dyn Library,
        texts: &[(NodeId, Option<u16>, T)],
        read: impl Fn(&T) -> Result<IndexedText> + Sync,
        progress: &dyn Progress,
    ) -> Result<Self> {
        progress.start("Indexing", texts.len() as u64);
        let run = |(run, texts): (usize, &[(_, _, T)])| {
            progress.check()?;
            let read: Vec<Arc<IndexedText>> =
                texts.iter().map(|text| read(&text.2).map(Arc::new)).collect::<Result<_>>()?;
            let mut grams = GramRun::new();
            ((run * RUN) as u32..).zip(&read).for_each(|(number, text)| grams.add(number, &text.digested));
            let (segment, infos) = grams.finish();
            let infos = infos.into_iter().zip(texts).map(|((_, info), &(node, place, _))| TextInfo {
                case: Some(node),
                place,
                ..info
            });
            progress.advance(texts.len() as u64);
            Ok((segment, (Vec::from_iter(infos), read)))
        };
        let (runs, (infos, read)): (Vec<_>, (Vec<_>, Vec<_>)) =
            texts.par_chunks(RUN).enumerate().map(run).collect::<Result<_>>()?;
        Ok(Self::new(library, Storage::Memory(Segment::merged(runs), read.concat()), infos.concat().into()))
    }

    fn new(library: &'a dyn Library, storage: Storage<'a>, infos: Cow<'a, [TextInfo]>) -> Self {
        let nodes = infos.iter().filter_map(|info| info.case).max().map_or(0, |last| last as usize + 1);
        let (mut first, mut next, mut count, mut terms, mut near) =
            (vec![0; nodes], vec![0; infos.len()], 0, 0_u64, 0_u64);
        for (text, info) in infos.iter().enumerate() {
            let Some(node) = info.case.filter(|_| info.terms > 0) else { continue };
            (count, terms, near) = (count + 1, terms + u64::from(info.terms), near + u64::from(info.near));
            if info.place.is_some() {
                next[text] = std::mem::replace(&mut first[node as usize], text as u32 + 1);
            }
        }
        let (mean_length, near_share) =
            (terms.max(1) as f64 / count.max(1) as f64, (near + 1) as f64 / (terms + 1) as f64);
        Self { library, storage, infos, first, next, count, mean_length, near_share }
    }

    #[inline]
    pub fn has_text(&self, node: NodeId) -> bool {
        self.first.get(node as usize).is_some_and(|&text| text > 0)
    }

    fn unordered_texts(&self, node: NodeId) -> impl Iterator<Item = u32> {
        let first = self.first.get(node as usize).and_then(|text| text.checked_sub(1));
        std::iter::successors(first, |&text| self.next[text as usize].checked_sub(1))
    }

    /// A node's texts in order, without copies.
    pub fn texts_of(&self, node: NodeId) -> Vec<u32> {
        let mut texts = Vec::from_iter(self.unordered_texts(node));
        texts.sort_unstable_by_key(|&text| self.infos[text as usize].place);
        texts
    }

    /// A number that depends only on a node's words, and is 0 if it has none.
    pub fn tag(&self, node: NodeId) -> u32 {
        self.unordered_texts(node).map(|text| u32::from(self.infos[text as usize].tag) + 1).max().unwrap_or(0)
    }

    pub fn read(&self, texts: &[u32]) -> Result<Vec<Arc<IndexedText>>> {
        match &self.storage {
            Storage::Memory(_, all) => Ok(texts.iter().map(|&text| all[text as usize].clone()).collect()),
            Storage::File(stored, _, numbering) => {
                let node_of = |case| numbering.map_or(Some(case), |numbering| numbering.position(case));
                let read = |&text: &u32| {
                    let (entry, (mentions, invoked)) = (stored.entry(text as DocumentId)?, stored.findings(text)?);
                    let prose = entry.prose(&mentions, text as DocumentId, stored.text_of(&entry)?);
                    Ok(IndexedText::new(&prose, &mentions, invoked, node_of).into())
                };
                texts.par_iter().map(read).collect()
            }
        }
    }

    /// What it has under some keys, which are in order. The sizes leave out the documents that are gone; the lists may not.
    pub fn find(&self, keys: &[GramKey]) -> Result<Found<'_>> {
        let keys = Vec::from_iter(keys.iter().map(|key| key.0));
        match &self.storage {
            Storage::Memory(segment, _) => Found::new(segment, &keys, u64::MAX),
            Storage::File(_, [all, removed], _) => {
                let (mut found, removed) = (Found::new(all, &keys, u64::MAX)?, Found::new(removed, &keys, u64::MAX)?);
                found
                    .sizes
                    .iter_mut()
                    .zip(removed.sizes)
                    .for_each(|(size, gone)| *size = (size.0 - gone.0, size.1 - gone.1));
                Ok(found)
            }
        }
    }
}
