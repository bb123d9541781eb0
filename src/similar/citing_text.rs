//! Describes each case by what other courts say where they cite it.

use rayon::prelude::*;

use super::phrases::Excerpts;
use crate::corpus::{AuthorityId, Corpus, Library};
use crate::error::Result;
use crate::graph::NodeId;
use crate::text::{Stemmed, context, joined};

/// For each node, the sentences around its citations.
pub(super) fn describe(
    corpus: &Corpus,
    texts: &Stemmed,
    node_of: impl Fn(AuthorityId) -> Option<NodeId> + Sync,
) -> Result<Vec<Excerpts>> {
    let said_by = |citing: NodeId| {
        let mut found = Vec::new();
        let sentences: Vec<usize> = texts.sentences_of(citing as usize).collect();
        for in_document in sentences.chunk_by(|&a, &b| texts.place(a).0 == texts.place(b).0) {
            let (first, mentions) = (in_document[0], corpus.mentions_in(texts.place(in_document[0]).0)?);
            for (mention, target) in mentions.list.iter().zip(&mentions.targets) {
                let cited = target.case().and_then(&node_of);
                let Some(cited) = cited.filter(|&cited| cited != citing) else { continue };
                let place = in_document.partition_point(|&sentence| texts.place(sentence).1.end <= mention.span.start);
                let around = context(first..first + in_document.len(), first + place, |it| texts.sentence(it).len());
                found.extend(around.map(|context| (cited, context)));
            }
        }
        Ok(found)
    };
    let found: Vec<Vec<_>> = (0..texts.known() as NodeId).into_par_iter().map(said_by).collect::<Result<_>>()?;
    let mut excerpts: Vec<Excerpts> = vec![Vec::new(); texts.known()];
    found.into_iter().flatten().for_each(|(cited, context)| excerpts[cited as usize].push(context));
    Ok(excerpts.into_par_iter().map(joined).collect())
}
