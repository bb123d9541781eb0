//! The learned reader: a logistic regression whose outcomes are `Cited`, and each other class at each mention of a pair.
//!
//! `training/train.py` writes `weights.bin`. Its rows are a feature's hash in four bytes and its weight for each
//! class in two, the least byte first. Sums are of integers, so every machine gives the same labels.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::Treatment::{self, Applied, Criticized, Distinguished, Followed, Overruled};
use super::cues::Meaning::{self, Charged, Label, Reported};
use super::pairs::Pair;
use crate::cite::Voice;

/// Applied, followed, distinguished, criticized, overruled, and reported as overruled. `Cited` scores 0.
const CLASSES: usize = 6;

/// How much likelier an overruling is where a separate opinion says that the court has made one. The model cannot learn
/// it, since each opinion was labelled by its own words.
const CHARGED_ODDS: f64 = 100.0;

/// A weight of 1 in the regression is stored as this.
const UNIT: f64 = 256.0;

type Scores = [i32; CLASSES];

static WEIGHTS: LazyLock<HashMap<u32, [i16; CLASSES]>> = LazyLock::new(|| {
    let row = |&[a, b, c, d, ref weights @ ..]: &[u8; 16]| {
        (
            u32::from_le_bytes([a, b, c, d]),
            std::array::from_fn(|class| i16::from_le_bytes(weights.as_chunks().0[class])),
        )
    };
    include_bytes!("weights.bin").as_chunks().0.iter().map(row).collect()
});

/// What the model makes of a pair.
#[derive(Debug, Clone, Copy)]
pub(super) struct Verdict {
    /// None if the case is only reported as overruled.
    pub treatment: Option<Treatment>,
    pub confidence: f64,
    /// The mention and the sentence that count most for it.
    pub mention: usize,
    pub sentence: usize,
}

fn scores(features: &[u32]) -> Scores {
    let (weights, mut sums) = (&*WEIGHTS, Scores::default());
    for row in features.iter().filter_map(|feature| weights.get(feature)) {
        sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += i32::from(weight));
    }
    sums
}

/// e to the power of a score, by arithmetic alone: systems' `exp` may differ in the last bit.
fn odds(score: i32) -> f64 {
    (0..20).fold(1.0 + (f64::from(score) / UNIT).clamp(-200.0, 200.0) / f64::from(1 << 20), |power, _| power * power)
}

pub(super) fn judge(pair: &Pair) -> Option<Verdict> {
    let (shared, mut sums) = (scores(&pair.shared), [0.0; CLASSES]);
    // For each class: the best score, its mention and its sentence.
    let mut best = [(i32::MIN, 0, 0); CLASSES];
    for (mention, blocks) in &pair.mentions {
        let scored = Vec::from_iter(blocks.iter().map(|block| (scores(&block.features), block.sentence)));
        for class in 0..CLASSES {
            let score = shared[class] + scored.iter().map(|block| block.0[class]).sum::<i32>();
            sums[class] += odds(score);
            if score > best[class].0 {
                best[class] = (score, *mention, scored.iter().max_by_key(|block| block.0[class])?.1);
            }
        }
    }
    let support = |meaning| {
        let phrases = pair.phrases.iter().filter(|phrase| phrase.meaning == meaning);
        phrases
            .map(|it| if it.is_direct && meaning != Charged { Support::Direct } else { Support::Phrase })
            .max()
            .unwrap_or(Support::None)
    };
    sums[4] *= if support(Charged) > Support::None { CHARGED_ODDS } else { 1.0 };
    let total = 1.0 + sums.iter().sum::<f64>();
    let [applied, followed, distinguished, criticized, overruled, reported] = sums.map(|sum| sum / total);
    // A court that follows a case mostly applies it too, and one that overrules a case also criticises it. So where two
    // such classes share the odds, their chances are added.
    let positive = if (support(Label(Followed)), followed) > (support(Label(Applied)), applied) {
        (Label(Followed), 1)
    } else {
        (Label(Applied), 0)
    };
    let candidates = [
        ((Label(Overruled), 4), if pair.voice == Voice::Majority { overruled } else { 0.0 }),
        ((Reported, 5), reported),
        ((Label(Criticized), if overruled > criticized { 4 } else { 3 }), criticized + overruled),
        ((Label(Distinguished), 2), distinguished),
        (positive, applied + followed),
    ];
    let is_given = |&((meaning, _), chance): &((Meaning, usize), f64)| {
        let is_negative = matches!(meaning, Label(Overruled | Criticized));
        let of_fall = if is_negative { support(Label(Overruled)).max(support(Charged)) } else { Support::None };
        chance >= thresholds(meaning)[support(meaning).max(of_fall) as usize]
    };
    let ((meaning, class), confidence) = candidates.into_iter().find(is_given)?;
    let (_, mention, sentence) = best[class];
    Some(Verdict {
        treatment: if let Label(treatment) = meaning { Some(treatment) } else { None },
        confidence,
        mention,
        sentence,
    })
}

/// What the phrases say for a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    None,
    Phrase,
    /// One stands right next to the case.
    Direct,
}

/// The least chance at which a class is given, for each degree of support. They were chosen on labelled pairs that
/// training had not seen, aiming at 19 right in 20 for an overruling, and 4 in 5 for the others. Editors' labels
/// then moved those of `Distinguished` a little.
fn thresholds(meaning: Meaning) -> [f64; 3] {
    match meaning {
        Label(Overruled) => [0.85, 0.35, 0.15],
        Label(Criticized) => [0.92, 0.6, 0.05],
        Label(Distinguished) => [0.58, 0.45, 0.2],
        Label(Followed) => [0.76, 0.6, 0.2],
        Reported => [0.95, 0.4, 0.2],
        _ => [0.76, 0.6, 0.5],
    }
}
