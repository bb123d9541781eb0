//! Folds for cross-validation.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::Labels;
use crate::metrics::sampling::generator;

/// The examples to learn from, and those to predict, each in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    /// Those to learn from.
    pub train: Vec<usize>,
    /// Those to predict.
    pub test: Vec<usize>,
}

impl Fold {
    /// Up to `count` folds, among which each class is dealt evenly. Of an example's classes, the rarest counts.
    pub fn stratified(labels: &Labels, count: usize, seed: u64) -> Vec<Self> {
        let sizes = labels.sizes();
        let mut order: Vec<usize> = (0..labels.rows().len()).collect();
        order.shuffle(&mut generator(seed, "folds", 0));
        order.sort_by_key(|&row| labels.rows()[row].iter().map(|&class| (sizes[class as usize], class)).min());
        let mut fold_of = vec![0; order.len()];
        order.iter().enumerate().for_each(|(turn, &row)| fold_of[row] = turn % count);
        Self::numbered(&fold_of)
    }

    /// Up to `count` folds that split no group. Each group in turn, from the largest, joins the smallest fold.
    pub fn grouped(groups: &[impl Ord], count: usize) -> Vec<Self> {
        let mut order: Vec<usize> = (0..groups.len()).collect();
        order.sort_by_key(|&row| &groups[row]);
        let mut members: Vec<&[usize]> = order.chunk_by(|&a, &b| groups[a] == groups[b]).collect();
        members.sort_by_key(|group| Reverse(group.len()));
        let (mut fold_of, mut sizes) = (vec![0; groups.len()], vec![0; count.min(members.len())]);
        for group in members {
            let smallest = (0..sizes.len()).min_by_key(|&fold| sizes[fold]).expect("there is a fold");
            sizes[smallest] += group.len();
            group.iter().for_each(|&row| fold_of[row] = smallest);
        }
        Self::numbered(&fold_of)
    }

    fn numbered(fold_of: &[usize]) -> Vec<Self> {
        let fold = |fold| {
            let (test, train) = (0..fold_of.len()).partition(|&row| fold_of[row] == fold);
            Self { train, test }
        };
        (0..fold_of.iter().max().map_or(0, |last| last + 1)).map(fold).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_is_tested_once_and_each_class_is_spread() {
        let y: Vec<u32> = (0..30).map(|at| u32::from(at % 5 == 0)).collect();
        let folds = Fold::stratified(&Labels::single(&y, 2), 3, 0);
        for Fold { train, test } in &folds {
            assert_eq!((test.len(), test.iter().map(|&row| y[row]).sum::<u32>(), train.len()), (10, 2, 20));
        }
        assert!((0..30).all(|row| folds.iter().filter(|fold| !fold.train.contains(&row)).count() == 1));
    }

    #[test]
    fn groups_stay_whole() {
        let tests = |count| Fold::grouped(&["b", "a", "c", "a", "a"], count).into_iter().map(|fold| fold.test);
        assert_eq!(tests(2).collect::<Vec<_>>(), [vec![1, 3, 4], vec![0, 2]]);
        assert_eq!(tests(9).count(), 3);
    }
}
