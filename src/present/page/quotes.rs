//! The sentences and reasons that a page has room for.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::examples;
use crate::cite::Voice;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::Evidence;
use crate::network::View;
use crate::text::one_line;
use crate::util::words::in_digits;
use crate::write::page::PageLayer;

/// The byte budgets for sentences and for reasons. Compressed, they take a third of that.
const SENTENCE_BYTES: usize = 14_000_000;
const REASON_BYTES: usize = 10_000_000;

#[derive(Default)]
pub(super) struct Quotes {
    pub texts: Vec<(String, &'static str)>,
    reason_bytes: usize,
    left_out: usize,
}

impl Quotes {
    /// The number of a reason, if it says anything and there is room.
    pub fn add(&mut self, reason: String) -> Option<u32> {
        self.reason_bytes += reason.len();
        let (is_wanted, has_room) = (!reason.is_empty(), self.reason_bytes <= REASON_BYTES);
        self.left_out += usize::from(is_wanted && !has_room);
        (is_wanted && has_room).then(|| {
            self.texts.push((reason, ""));
            self.texts.len() as u32 - 1
        })
    }

    /// The number of a sentence, which is kept whether or not there is room.
    pub fn add_sentence(&mut self, corpus: &Corpus, evidence: Evidence, voice: Option<Voice>) -> Result<u32> {
        let opinion = voice.filter(|&voice| voice != Voice::Majority).map_or("", Voice::as_str);
        self.texts.push((one_line(&corpus.text(evidence.document)?[evidence.sentence]), opinion));
        Ok(self.texts.len() as u32 - 1)
    }

    /// Gives each edge its shared terms or its sentence. If room is short, treatments come first, and then the edges
    /// from the most important nodes.
    pub fn add_to_edges(&mut self, view: &View<'_>, kept: &[NodeId], layers: &mut [PageLayer]) -> Result<()> {
        let Some(corpus) = view.input.corpus()? else { return Ok(()) };
        let (find_evidence, mut found) = (view.evidence_finder(corpus)?, Vec::new());
        for (number, PageLayer { name, graph, quotes, .. }) in layers.iter_mut().enumerate() {
            let edges: Vec<_> = graph.edges().map(|(a, b, _)| (kept[a as usize], kept[b as usize])).collect();
            let sentences: Vec<_> = if let Some((_, index)) = view.terms.iter().find(|terms| terms.0 == *name) {
                let stem = |node| view.network.node(node).id.as_str();
                let pairs = Vec::from_iter(edges.iter().map(|&(a, b)| (stem(a), stem(b))));
                examples::varied(index, &pairs).into_iter().map(|example| Some((example?, None))).collect()
            } else {
                edges.par_iter().map(|&(source, target)| find_evidence(source, target, name)).collect::<Result<_>>()?
            };
            for (edge, (&(source, target), sentence)) in edges.iter().zip(sentences).enumerate() {
                match view.reason(source, target, name).filter(|reason| !reason.terms.is_empty()) {
                    Some(reason) => quotes[edge] = self.add(reason.terms.join("; ")),
                    None => found.extend(sentence.map(|(evidence, voice)| (number, edge, evidence, voice))),
                }
            }
        }
        found.sort_by_key(|quote| Reverse(quote.0));
        let (mut numbers, mut bytes) = (HashMap::default(), 0);
        for (layer, edge, Evidence { document, sentence }, voice) in found {
            let key = (document, sentence.clone());
            if !numbers.contains_key(&key) && bytes + sentence.len() <= SENTENCE_BYTES {
                bytes += sentence.len();
                numbers.insert(key.clone(), self.add_sentence(corpus, Evidence { document, sentence }, voice)?);
            }
            layers[layer].quotes[edge] = numbers.get(&key).copied();
            self.left_out += usize::from(!numbers.contains_key(&key));
        }
        Ok(())
    }

    /// Says so if any was left out.
    pub fn note(&self) -> Option<String> {
        let count = in_digits(self.left_out);
        (self.left_out > 0)
            .then(|| format!("To keep the file small, {count} sentences and reasons are left to the tables."))
    }
}
