//! How good one ranking is, by the definitions of trec_eval.

/// Where a ranking put the relevant items. Every measure is 0 if none is relevant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RelevantRanks {
    /// From 1, ascending.
    ranks: Vec<usize>,
    relevant: usize,
}

impl RelevantRanks {
    /// From whether each result in turn is relevant, and the number of relevant items, found or not.
    pub fn new(results: impl IntoIterator<Item = bool>, relevant: usize) -> Self {
        Self { ranks: (1..).zip(results).filter_map(|(rank, is_hit)| is_hit.then_some(rank)).collect(), relevant }
    }

    /// The mean, over the relevant items, of the precision at each one's rank; 0 for one that was missed.
    pub fn average_precision(&self) -> f64 {
        let sum = (1..).zip(&self.ranks).fold(0.0, |sum, (ranks, &rank)| sum + f64::from(ranks) / rank as f64);
        sum / self.relevant.max(1) as f64
    }

    /// One over the rank of the first relevant result.
    pub fn reciprocal_rank(&self) -> f64 {
        self.ranks.first().map_or(0.0, |&rank| 1.0 / rank as f64)
    }

    /// The share of the first `k` places that hold a relevant item, even if there were fewer results.
    pub fn precision(&self, k: usize) -> f64 {
        self.within(k) / k.max(1) as f64
    }

    /// The share of the relevant items that are among the first `k`.
    pub fn recall(&self, k: usize) -> f64 {
        self.within(k) / self.relevant.max(1) as f64
    }

    fn within(&self, k: usize) -> f64 {
        self.ranks.partition_point(|&rank| rank <= k) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_are_those_worked_by_hand() {
        let all = |ranks: RelevantRanks| {
            [ranks.average_precision(), ranks.reciprocal_rank(), ranks.precision(5), ranks.recall(2)]
        };
        assert_eq!(all(RelevantRanks::new([false, true, false, true], 4)), [0.25, 0.5, 0.4, 0.25]);
        assert_eq!(all(RelevantRanks::new([], 2)), [0.0; 4]);
        assert_eq!(all(RelevantRanks::new([false], 0)), [0.0; 4]);
    }

    #[test]
    fn an_example_of_hits() {
        // Three items are relevant, and two of them were found: first and fourth.
        let ranks = RelevantRanks::new([true, false, false, true], 3);
        assert_eq!(ranks.average_precision(), (1.0 / 1.0 + 2.0 / 4.0) / 3.0);
    }
}
