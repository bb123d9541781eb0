//! How a decision treats each case that it mentions, and how it disposes of the appeal.
//!
//! The list that a report prints decides first. Otherwise a small model weighs all that one opinion says of one case,
//! with the phrases of `cues.txt` among its features.
//!
//! ```
//! use lexgraph::cite::treatment::{Decision, Outcome, Treatment};
//! use lexgraph::cite::{self, Header, Opinions};
//!
//! let text = "The State relies on Holt v. Marsh, 300 U.S. 10 (1937). That case is distinguishable. We reverse.";
//! let header = Header::default();
//! let mentions = cite::find(text, &header);
//! let sentences = lexgraph::text::sentences(text, &[mentions[0].span.clone()]);
//! let opinions = Opinions::of(text, &sentences, Default::default());
//! let read = Decision { text, sentences: &sentences, mentions: &mentions, opinions: &opinions, header: &header }.read();
//! assert_eq!(read.mentions[0].treatment, Treatment::Distinguished);
//! assert_eq!(read.outcome.unwrap().0, Outcome::Reversed);
//! ```

mod below;
mod citator;
mod cues;
mod decision;
mod features;
mod lists;
mod model;
mod outcome;
mod pairs;
mod phrases;
mod reading;
mod stance;
mod subjects;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use self::citator::citator;
pub use self::decision::Decision;
use self::decision::Parsed;
pub use self::features::Block;
use self::lists::Listed;
use self::model::Verdict;
pub use self::pairs::Pair;
use self::phrases::Statement;
pub use self::reading::{Outcome, Reading, Readings, Treatment};
use super::Voice;

/// The most bytes of a passage that joins a mention to the sentence that gave its label.
const LONGEST_PASSAGE: usize = 900;

impl Decision<'_> {
    /// A reading of each mention, and the outcome.
    pub fn read(self) -> Readings {
        let lower = self.text.to_ascii_lowercase();
        let parsed = Parsed::new(self, &lower);
        let (statements, listed, mut readings) = by_rule(&parsed);
        let mut verdicts = Vec::new();
        pairs::for_each(&parsed, &statements, &listed, &readings.mentions, |pair| {
            // A list that only says "referred to" hides no overruling.
            let is_open = |it: &Verdict| {
                pair.printed.is_none()
                    || it.treatment.is_none_or(|it| Some(it) > pair.printed && it == Treatment::Overruled)
            };
            verdicts.extend(model::judge(&pair).filter(is_open));
        });
        verdicts.into_iter().for_each(|verdict| take(&parsed, verdict, &mut readings.mentions[verdict.mention]));
        let citations = Vec::from_iter(self.mentions.iter().map(|mention| mention.span.clone()));
        let passages = readings.mentions.iter_mut().filter(|it| it.voice != Voice::Reporter).map(|it| &mut it.passage);
        super::add_support(self.text, self.sentences, &citations, passages);
        readings
    }

    /// The same without the model, which is enough to tell the steps of history from the other mentions.
    pub(crate) fn read_by_rule(self) -> Readings {
        by_rule(&Parsed::new(self, &self.text.to_ascii_lowercase())).2
    }

    /// The pairs that the model weighs, from which it is also trained.
    pub fn pairs(self) -> Vec<Pair> {
        let (lower, mut all) = (self.text.to_ascii_lowercase(), Vec::new());
        let parsed = Parsed::new(self, &lower);
        let (statements, listed, readings) = by_rule(&parsed);
        pairs::for_each(&parsed, &statements, &listed, &readings.mentions, |pair| all.push(pair));
        all
    }
}

/// All that needs no model: history, the appeal, and the printed lists.
fn by_rule(parsed: &Parsed<'_>) -> (Vec<Statement>, Vec<Listed>, Readings) {
    let Decision { sentences, mentions, opinions, .. } = parsed.decision;
    let plain = mentions.iter().map(|mention| Reading::plain(mention, sentences, opinions));
    let mut readings = Readings { mentions: plain.collect(), outcome: outcome::find(parsed) };
    let (statements, listed) = (phrases::find(parsed), lists::find(parsed));
    below::label(parsed, &statements, &mut readings);
    below::note_reversals(parsed, &mut readings.mentions);
    for Listed { mention, treatment, passage, is_of_dissent } in &listed {
        let reading = &mut readings.mentions[*mention];
        reading.voice = if *is_of_dissent { Voice::Dissent } else { reading.voice };
        // The reporter's list speaks for the court.
        let voice = if reading.voice == Voice::Reporter { Voice::Majority } else { reading.voice };
        if give(parsed, *mention, Some(treatment.spoken_by(voice)), 100, reading) {
            reading.passage = passage.clone();
        }
    }
    (statements, listed, readings)
}

/// Gives a mention a label, or without one the report of an overruling. Says whether that changed anything.
fn give(parsed: &Parsed<'_>, mention: usize, label: Option<Treatment>, confidence: u8, reading: &mut Reading) -> bool {
    // A lower court cannot overrule the highest court. It can only report that a case was overruled.
    let is_above = || parsed.decision.header.is_of_lower_court() && !parsed.is_reviewable(mention);
    match label.filter(|&it| it != Treatment::Overruled || !is_above()) {
        Some(Treatment::Cited) => return false,
        Some(treatment) => (reading.treatment, reading.confidence) = (treatment, Some(confidence)),
        None => reading.reported = Some(Treatment::Overruled),
    }
    true
}

fn take(parsed: &Parsed<'_>, Verdict { treatment, confidence, mention, sentence }: Verdict, reading: &mut Reading) {
    let label = treatment.map(|it| it.spoken_by(reading.voice));
    if !give(parsed, mention, label, ((100.0 * confidence) as u8).min(99), reading) {
        return;
    }
    let sentence = &parsed.decision.sentences[sentence];
    let both = reading.passage.start.min(sentence.start)..reading.passage.end.max(sentence.end);
    reading.passage = if both.len() <= LONGEST_PASSAGE || both == reading.passage { both } else { sentence.clone() };
}
