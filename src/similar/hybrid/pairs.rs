//! The hybrid's score for a pair: a weighted mean of symmetric signals.

use super::{NO_TEXT_DISCOUNT, Shares, Signal};
use crate::error::Result;
use crate::graph::NodeId;
use crate::metrics::linear::dot;
use crate::progress::Progress;
use crate::similar::centre::centred;
use crate::similar::edges::Edges;
use crate::similar::profiles::Profiles;
use crate::similar::settings::USUAL_LENGTHS;
use crate::similar::tfidf::Tfidf;
use crate::similar::{Collection, Settings, Similarity, diffusion, lsa};

/// Enough dimensions to tell fields of law apart, such as tax and crime. Phrases cover the finer points.
const SUBJECT_DIMENSIONS: usize = 16;

pub(super) struct PairScorer {
    without: Vec<Signal>,
    phrases: Tfidf,
    citations: Option<Profiles>,
    statutes: Option<Profiles>,
    /// A vector for each node and draft, or none at all.
    subjects: Vec<Vec<f32>>,
}

impl PairScorer {
    pub fn new(
        collection: &Collection<'_>,
        Settings { without, walks, .. }: &Settings,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let uses = |signal| !without.contains(&signal);
        // It needs much memory for a while, so it comes before the texts are read.
        let citations = uses(Signal::Citations).then(|| diffusion::fit(&Edges::of_citations(collection), progress));
        let (phrases, texts) = (Tfidf::new(collection.phrases(USUAL_LENGTHS, progress)?), collection.texts(progress)?);
        let statutes =
            uses(Signal::Statutes).then(|| collection.provisions(progress).map(|it| it.profiles())).transpose()?;
        let subjects = || centred(lsa::vectors(texts, SUBJECT_DIMENSIONS, walks.seed, progress), texts.known());
        let subjects = if uses(Signal::Subject) { subjects() } else { Vec::new() };
        Ok(Self { without: without.clone(), phrases, citations, statutes, subjects })
    }

    pub fn shares(&self, a: NodeId, b: NodeId) -> Shares {
        let by = |profiles: &Option<Profiles>| profiles.as_ref().map_or(0.0, |profiles| profiles.score(a, b));
        let has_text = [a, b].iter().all(|&item| self.phrases.phrases.length(item) > 0);
        let phrases = self.phrases.score(a, b);
        let signals = [
            (Signal::Phrases, 1.0, phrases),
            (Signal::Subject, 1.0, if phrases > 0.0 { self.subject(a, b) } else { 0.0 }),
            (Signal::Citations, 0.1, by(&self.citations)),
            (Signal::Statutes, 0.1, by(&self.statutes)),
        ];
        // Of a case that is only cited, nothing is known but its citations.
        let counts = |signal| !self.without.contains(&signal) && (has_text || signal == Signal::Citations);
        let discount = if has_text { 1.0 } else { NO_TEXT_DISCOUNT };
        let total: f64 = signals.iter().filter(|entry| counts(entry.0)).map(|entry| entry.1).sum();
        let share =
            |(signal, weight, value)| (signal, if counts(signal) { discount * weight * value / total } else { 0.0 });
        Shares(signals.map(share).to_vec())
    }

    /// The cosine, moved from -1..1 to 0..1.
    fn subject(&self, a: NodeId, b: NodeId) -> f64 {
        let Some((a, b)) = self.subjects.get(a as usize).zip(self.subjects.get(b as usize)) else { return 0.0 };
        let norms = (f64::from(dot(a, a)) * f64::from(dot(b, b))).sqrt();
        if norms > 0.0 { f64::midpoint(1.0, f64::from(dot(a, b)) / norms).clamp(0.0, 1.0) } else { 0.0 }
    }
}
