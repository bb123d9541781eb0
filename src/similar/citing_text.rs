//! Describes each case by what other courts say where they cite it.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::Collection;
use super::phrases::{Excerpts, Phrases};
use crate::corpus::Corpus;
use crate::graph::NodeId;
use crate::text::Stemmed;

/// A citation often has a sentence to itself, so the sentences around it are added until each side has so many stems.
const CONTEXT: usize = 20;

/// A sentence of more stems is a list, and no description. Nor is the context sought more sentences away.
const LONGEST_SENTENCE: usize = 250;
const REACH: usize = 8;

/// A draft is described by its own text.
pub(super) fn describe(collection: &Collection<'_>, corpus: &Corpus, texts: Arc<Stemmed>, longest: usize) -> Phrases {
    let said_by = |citing: NodeId| {
        let mut found = Vec::new();
        let own = texts.sentences_of(citing as usize);
        let sentences: Vec<usize> = own.collect();
        for in_document in sentences.chunk_by(|&a, &b| texts.place(a).0 == texts.place(b).0) {
            let entry = &corpus.entries()[texts.place(in_document[0]).0];
            for (mention, target) in entry.mentions.iter().zip(&entry.targets) {
                let cited = target.case().and_then(|case| collection.node_of(case));
                // An edge that was cut from the network says nothing.
                let Some(cited) = cited.filter(|&cited| collection.graph().has_edge(citing, cited)) else { continue };
                let place = in_document.partition_point(|&sentence| texts.place(sentence).1.end <= mention.span.start);
                found.extend(context(&texts, in_document, place).map(|context| (cited, context)));
            }
        }
        found
    };
    let mut found: Vec<_> = (0..texts.known() as NodeId).into_par_iter().flat_map_iter(said_by).collect();
    found.par_sort_unstable_by_key(|(cited, context)| (*cited, context.start, context.end));
    let mut excerpts: Vec<Excerpts> = vec![Vec::new(); texts.known()];
    for (cited, context) in found {
        let own = &mut excerpts[cited as usize];
        match own.last_mut() {
            Some(last) if context.start < last.end => last.end = last.end.max(context.end),
            _ => own.push(context),
        }
    }
    excerpts.extend((texts.known()..texts.count()).map(|draft| vec![texts.sentences_of(draft)]));
    Phrases::new(texts, excerpts, longest)
}

/// The sentences around the one at `place` among a document's.
fn context(texts: &Stemmed, sentences: &[usize], place: usize) -> Option<Range<usize>> {
    let length = |&sentence: &usize| Some(texts.sentence(sentence).len()).filter(|&len| len <= LONGEST_SENTENCE);
    let own = length(sentences.get(place)?)?;
    let taken = |side: &mut dyn Iterator<Item = &usize>| {
        let mut stems = own / 2;
        let is_wanted = |&length: &usize| {
            stems += length;
            stems - length < super::knob("CTX", 20.0) as usize
        };
        side.take(REACH).map_while(length).take_while(is_wanted).count()
    };
    let (before, after) = (taken(&mut sentences[..place].iter().rev()), taken(&mut sentences[place + 1..].iter()));
    Some(sentences[place] - before..sentences[place] + after + 1)
}
