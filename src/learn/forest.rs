//! A random forest: trees on bootstrap samples, whose splits each try a few columns.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::shares::{class_sizes, ranked, shares};
use super::splits::Examples;
use super::tree::TreeNodes;
use super::{Cell, Matrix};
use crate::metrics::sampling::{draw_uniform, generator};

const TREES: usize = 100;

/// A random forest of 100 trees. Each split tries the square root of the number of columns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SavedForest")]
pub struct Forest(SavedForest);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedForest {
    class_sizes: Vec<u32>,
    trees: Vec<TreeNodes>,
}

impl TryFrom<SavedForest> for Forest {
    type Error = &'static str;

    fn try_from(saved: SavedForest) -> Result<Self, Self::Error> {
        let is_whole = !saved.trees.is_empty() && saved.trees.iter().all(|tree| tree.is_whole(saved.class_sizes.len()));
        if is_whole { Ok(Self(saved)) } else { Err("the random forest is damaged") }
    }
}

impl Forest {
    /// Learns the class `y`, below `classes`, of each row of `x`.
    pub fn fit(x: &Matrix, y: &[u32], classes: usize, seed: u64) -> Self {
        let (class_sizes, examples) = (class_sizes(x, y, classes), Examples::new(x, y, classes));
        let tree = |number| {
            let mut random = generator(seed, "forest", number);
            let mut weights = vec![0; y.len()];
            (0..y.len()).for_each(|_| weights[draw_uniform(y.len(), &mut random)] += 1);
            TreeNodes::grow(&examples, &weights, Some(&mut random))
        };
        Self(SavedForest { class_sizes, trees: (0..TREES).into_par_iter().map(tree).collect() })
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.0.class_sizes.len()
    }

    /// Each class's share of the trees' votes.
    pub fn probabilities(&self, row: &[Cell]) -> Vec<f64> {
        let mut votes = vec![0.0; self.classes()];
        self.0.trees.iter().for_each(|tree| tree.vote(row, &mut votes));
        shares(votes, &self.0.class_sizes)
    }

    /// Each column's share of the fall in impurity over all trees, the greatest first.
    pub fn importances(&self) -> Vec<(u32, f64)> {
        ranked(self.0.trees.iter().flat_map(TreeNodes::gains))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_one_column_that_tells_the_class_and_follows_the_seed() {
        let random = &mut generator(0, "test", 0);
        let rows: Vec<[f32; 9]> = (0..120).map(|_| [0; 9].map(|_| draw_uniform(9, random) as f32 - 4.0)).collect();
        let y: Vec<u32> = rows.iter().map(|row| u32::from(row[5] > 0.0)).collect();
        let fit = |seed| Forest::fit(&Matrix::from_dense(9, &rows[..90]), &y[..90], 2, seed);
        let (forest, unseen) = (fit(0), Matrix::from_dense(9, &rows[90..]));
        assert!(unseen.rows().zip(&y[90..]).all(|(row, &class)| forest.probabilities(row)[class as usize] > 0.5));
        assert_eq!(forest.importances()[0].0, 5);
        assert!(forest == fit(0) && forest != fit(1));
    }
}
