//! How predicted classes compare with the true ones.

/// The counts for one class. A ratio with a denominator of 0 is 0, as in scikit-learn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    /// The examples that have it.
    pub actual: usize,
    /// Those that were given it.
    pub predicted: usize,
    /// Those that have it and were given it.
    pub right: usize,
}

impl Counts {
    /// The share of those given it that have it.
    pub fn precision(self) -> f64 {
        self.right as f64 / self.predicted.max(1) as f64
    }

    /// The share of those that have it that were given it.
    pub fn recall(self) -> f64 {
        self.right as f64 / self.actual.max(1) as f64
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(self) -> f64 {
        2.0 * self.right as f64 / (self.actual + self.predicted).max(1) as f64
    }
}

/// The tally of some predictions.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcomes {
    /// The number of examples.
    pub examples: usize,
    /// By class.
    pub counts: Vec<Counts>,
    /// For single labels: by true class, and within that by predicted class.
    pub confusion: Vec<usize>,
    /// By class, the area under its ROC curve, if there are scores and examples both with it and without.
    pub areas: Vec<Option<f64>>,
    exact: usize,
}

impl Outcomes {
    /// From each example's true and predicted classes, which are in order and below `classes`.
    pub fn new<'a>(pairs: impl IntoIterator<Item = (&'a [u32], &'a [u32])>, classes: usize) -> Self {
        let (counts, confusion) = (vec![Counts::default(); classes], vec![0; classes * classes]);
        let mut all = Self { examples: 0, counts, confusion, areas: vec![None; classes], exact: 0 };
        for (actual, predicted) in pairs {
            all.examples += 1;
            all.exact += usize::from(actual == predicted);
            predicted.iter().for_each(|&class| all.counts[class as usize].predicted += 1);
            for class in actual {
                all.counts[*class as usize].actual += 1;
                all.counts[*class as usize].right += usize::from(predicted.contains(class));
            }
            if let (&[actual], &[predicted]) = (actual, predicted) {
                all.confusion[actual as usize * classes + predicted as usize] += 1;
            }
        }
        all
    }

    /// Adds the areas, from each example's true classes and its score for every class.
    pub fn with_areas(self, scored: &[(&[u32], &[f64])]) -> Self {
        let area = |class: usize| {
            area_under_curve(scored.iter().map(|it| (it.1[class], it.0.contains(&(class as u32)))).collect())
        };
        Self { areas: (0..self.counts.len()).map(area).collect(), ..self }
    }

    /// The mean of the areas: the chance that an example of a class scores higher for it than another does.
    pub fn auc(&self) -> f64 {
        super::mean(&Vec::from_iter(self.areas.iter().flatten().copied())).unwrap_or(f64::NAN)
    }

    /// The mean recall of the classes that occur.
    pub fn balanced_accuracy(&self) -> f64 {
        let occurring = self.counts.iter().filter(|class| class.actual > 0);
        super::mean(&Vec::from_iter(occurring.map(|class| class.recall()))).unwrap_or(0.0)
    }

    /// The share of examples that were given exactly their classes.
    pub fn accuracy(&self) -> f64 {
        self.exact as f64 / self.examples.max(1) as f64
    }

    /// The mean F1 of the classes that occur or were predicted.
    pub fn macro_f1(&self) -> f64 {
        let seen = self.counts.iter().filter(|class| class.actual + class.predicted > 0);
        super::mean(&seen.map(|class| class.f1()).collect::<Vec<_>>()).unwrap_or(0.0)
    }

    /// The F1 of all classes' counts together. For single labels it is the accuracy.
    pub fn micro_f1(&self) -> f64 {
        let sum = |count: fn(&Counts) -> usize| self.counts.iter().map(count).sum();
        let (actual, predicted) = (sum(|class| class.actual), sum(|class| class.predicted));
        Counts { actual, predicted, right: sum(|class| class.right) }.f1()
    }
}

/// The share of the pairs of a positive and a negative example in which the positive scores higher. A tie is a half.
fn area_under_curve(mut scored: Vec<(f64, bool)>) -> Option<f64> {
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut positives, mut negatives, mut won) = (0.0, 0.0, 0.0);
    for tied in scored.chunk_by(|a, b| a.0 == b.0) {
        let with = tied.iter().filter(|example| example.1).count() as f64;
        let without = tied.len() as f64 - with;
        (won, positives, negatives) = (won + with * (negatives + without / 2.0), positives + with, negatives + without);
    }
    (positives * negatives > 0.0).then(|| won / (positives * negatives))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_those_worked_by_hand() {
        let pairs: [(&[u32], &[u32]); 4] = [(&[0], &[0]), (&[0], &[1]), (&[1], &[1]), (&[0, 1], &[1])];
        let found = Outcomes::new(pairs, 3);
        assert_eq!(
            [found.counts[0].precision(), found.counts[0].recall(), found.counts[1].f1()],
            [1.0, 1.0 / 3.0, 0.8]
        );
        assert_eq!([found.accuracy(), found.macro_f1(), found.micro_f1()], [0.5, 0.65, 6.0 / 9.0]);
        assert_eq!(area_under_curve(vec![(0.1, false), (0.4, true), (0.4, false), (0.8, true)]), Some(0.875));
        assert_eq!(found.confusion, [1, 1, 0, 0, 1, 0, 0, 0, 0]);
    }
}
