//! Opens the corpus that a file holds, and resolves it anew when its documents or this code have changed.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use super::catalogue::Catalogue;
use super::findings::{Findings, bytes};
use super::resolve::Resolver;
use super::unresolved::Unresolved;
use super::wordings::Wordings;
use super::{Corpus, Entry, UnresolvedDocuments, cases, tables};
use crate::cite::Lexicon;
use crate::document::Span;
use crate::error::{Error, ReadError, Result};
use crate::progress::Progress;
use crate::shelf::Shelf;
use crate::store::{Cache, Store, WhenBusy, Writer};

/// The name of the resolved corpus among the derived data.
const NAME: &str = "corpus";

/// The documents whose mentions are in memory at a time.
const BATCH: usize = 512;

impl Corpus {
    /// The corpus in a file, of which only what is asked for is read.
    pub(crate) fn stored(store: Store, progress: &dyn Progress) -> Result<Self> {
        let mut store = Arc::new(store);
        if !is_resolved(&store)? {
            match resolve(&store, WhenBusy::GiveUp, progress) {
                Err(error @ Error::Write { .. }) => {
                    progress.note(&format!("The citations are resolved for this question alone: {error}."));
                }
                outcome => {
                    outcome?;
                    store = Arc::new(store.reopen()?);
                }
            }
        }
        let (lexicon, mut papers) = (lexicon_of(&store)?, UnresolvedDocuments::default());
        let Some((entries, catalogue)) = store.derived(NAME, "")? else {
            papers.add_stored(store)?;
            return Ok(Self::of(papers, lexicon, progress));
        };
        papers.texts.stores.push(store.clone());
        let (texts, cache) = (Arc::new(papers.texts), Cache::of(store));
        Ok(Self { entries, catalogue, texts, lexicon, cache, statutes: Default::default() })
    }
}

/// The built-in reporters, and those that were added to a corpus file.
pub(crate) fn lexicon_of(store: &Store) -> Result<Lexicon> {
    if store.reporters.is_empty() {
        return Ok(Lexicon::default());
    }
    let fault = |(line, cause)| ReadError::new(store.path(), format!("line {line} of its own reporters: {cause}"));
    Ok(Lexicon::with(&store.reporters).map_err(fault)?)
}

pub(super) fn is_resolved(store: &Arc<Store>) -> Result<bool> {
    Ok(store.derived::<(Shelf<Entry>, Catalogue)>(NAME, "")?.is_some())
}

/// Resolves the documents of `store` and writes the result, unless another program changes them meanwhile.
///
/// Only texts that have no findings yet are read. Memory holds each document's header and each distinct wording of a
/// citation, but the mentions of one batch only, so there are two passes.
pub(super) fn resolve(store: &Arc<Store>, when_busy: WhenBusy<'_>, progress: &dyn Progress) -> Result<()> {
    let (writer, lexicon, mut papers) = (store.writer()?, lexicon_of(store)?, UnresolvedDocuments::default());
    papers.add_stored(store.clone())?;
    papers.make_ids_unique();
    let finder = EntryFinder { writer: &writer, papers: &papers, lexicon: &lexicon };
    let (mut outlines, mut wordings) = (Vec::with_capacity(papers.list.len()), Wordings::default());
    progress.start("Finding citations", papers.list.len() as u64);
    for batch in papers.list.chunks(BATCH) {
        if writer.begin(when_busy)? != store.generation {
            return Ok(());
        }
        let found = finder.entries(batch)?;
        wordings.add(&Vec::from_iter(found.iter().map(|(entry, _)| entry)), |mention| Cow::Owned(mention.clone()));
        for (mut entry, _) in found {
            (entry.mentions, entry.linked, entry.readings, entry.metadata.links) = Default::default();
            outlines.push(entry);
        }
        writer.commit()?;
        progress.advance(batch.len() as u64);
        progress.check()?;
    }
    let held = cases::group(&mut outlines, &papers.texts);
    let (resolver, authorities) = Resolver::new(&outlines, &held, &wordings);
    if writer.begin(when_busy)? != store.generation {
        return Ok(());
    }
    writer.drop_derived(&papers.list.par_iter().map(|paper| paper.stamp(&lexicon)).collect())?;
    let derived = writer.begin_derived(NAME, "", store.generation)?;
    progress.start("Resolving citations", papers.list.len() as u64);
    for (batch, outlines) in papers.list.chunks(BATCH).zip(outlines.chunks(BATCH)) {
        let mut entries = finder.entries(batch)?;
        let finish = |((entry, _), outline): (&mut (Entry, _), &Entry)| {
            entry.case = outline.case;
            entry.resolve(resolver.resolution(entry));
            entry.readings(|| papers.texts.get(entry.digest).into());
            bytes(entry)
        };
        let packed: Vec<Vec<u8>> = entries.par_iter_mut().zip(outlines).map(finish).collect();
        for ((paper, (entry, places)), packed) in batch.iter().zip(&entries).zip(packed) {
            derived.push(&packed)?;
            tables::put_document(&writer, paper, entry, places)?;
        }
        progress.advance(batch.len() as u64);
        progress.check()?;
    }
    tables::put_cases(&writer, &authorities)?;
    let entries = derived.pushed();
    derived.finish(&(entries, Catalogue::new(&outlines, authorities)))?;
    writer.commit()
}

struct EntryFinder<'f> {
    writer: &'f Writer,
    papers: &'f UnresolvedDocuments,
    lexicon: &'f Lexicon,
}

impl EntryFinder<'_> {
    /// The unresolved entries of some documents, with the places of their mentions. New findings are written.
    fn entries(&self, batch: &[Unresolved]) -> Result<Vec<(Entry, Vec<Span>)>> {
        let Self { writer, papers, lexicon } = *self;
        let stamps: Vec<_> = batch.iter().map(|paper| paper.stamp(lexicon)).collect();
        let kept: Vec<_> = stamps.iter().map(|&stamp| writer.findings(stamp)).collect::<Result<_>>()?;
        let find = |(paper, kept): (&Unresolved, Option<Vec<u8>>)| {
            let (findings, new) = match kept.and_then(|kept| Findings::from_bytes(&kept)) {
                Some(findings) => (findings, None),
                None => {
                    let text = papers.texts.get(paper.digest);
                    let findings = Findings::of(paper.metadata.clone(), paper.digest, &text, lexicon);
                    let new = bytes(&findings);
                    (findings, Some(new))
                }
            };
            (findings.into_entry(paper.metadata.clone()), new)
        };
        let (entries, new): (Vec<_>, Vec<_>) = batch.par_iter().zip(kept).map(find).unzip();
        for (stamp, new) in stamps.into_iter().zip(new) {
            new.map_or(Ok(()), |new| writer.put_findings(stamp, &new))?;
        }
        Ok(entries)
    }
}
