//! Nearest neighbours by cosine, found through inverted lists.

use serde::{Deserialize, Serialize};

use super::shares::{class_sizes, inverted, shares};
use super::{Cell, Matrix};

/// The k of k-NN. It is at most the square root of the number of examples, so that a small class can win.
const VOTERS: usize = 10;

/// A classifier in which the nearest examples vote, each with its cosine. Columns count by their scale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SavedNeighbours")]
pub struct Neighbours(SavedNeighbours);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedNeighbours {
    class_sizes: Vec<u32>,
    voters: usize,
    /// By example, its class.
    examples: Vec<u32>,
    /// In order of column, the examples that are not zero in it, each scaled to length 1.
    columns: Vec<(u32, Vec<(u32, f32)>)>,
}

impl TryFrom<SavedNeighbours> for Neighbours {
    type Error = &'static str;

    fn try_from(saved: SavedNeighbours) -> Result<Self, Self::Error> {
        let is_whole = !saved.class_sizes.is_empty()
            && saved.examples.iter().all(|&class| (class as usize) < saved.class_sizes.len())
            && saved.columns.is_sorted_by(|a, b| a.0 < b.0)
            && saved.columns.iter().flat_map(|column| &column.1).all(|cell| (cell.0 as usize) < saved.examples.len());
        if is_whole { Ok(Self(saved)) } else { Err("the nearest-neighbours model is damaged") }
    }
}

impl Neighbours {
    /// Keeps the rows of `x` with their classes `y`, which are below `classes`. Nothing is random.
    pub fn fit(x: &Matrix, y: &[u32], classes: usize) -> Self {
        let length = |row: &[Cell]| row.iter().map(|cell| f64::from(cell.1).powi(2)).sum::<f64>().sqrt();
        let lengths: Vec<f64> = x.rows().map(|row| length(row).max(f64::MIN_POSITIVE)).collect();
        let scaled = |&(row, value): &(u32, f32)| (row, (f64::from(value) / lengths[row as usize]) as f32);
        let inverted = inverted(x);
        let used = (0..).zip(inverted.iter()).filter(|column| !column.1.is_empty());
        Self(SavedNeighbours {
            class_sizes: class_sizes(x, y, classes),
            voters: VOTERS.min(y.len().isqrt()),
            examples: y.to_vec(),
            columns: used.map(|(column, cells)| (column, cells.iter().map(scaled).collect())).collect(),
        })
    }

    /// The number of classes.
    #[cfg(test)]
    pub fn classes(&self) -> usize {
        self.0.class_sizes.len()
    }

    /// Each class's share of the votes, or of all examples if none has a positive cosine. Of examples that are equally
    /// near, the earlier vote.
    pub fn probabilities(&self, row: &[Cell]) -> Vec<f64> {
        let SavedNeighbours { class_sizes, voters, examples, columns } = &self.0;
        // The row's own length scales all votes alike.
        let mut products = vec![0.0; examples.len()];
        for &(column, value) in row {
            let Ok(place) = columns.binary_search_by_key(&column, |entry| entry.0) else { continue };
            for &(example, other) in &columns[place].1 {
                products[example as usize] += f64::from(value) * f64::from(other);
            }
        }
        let mut near: Vec<(usize, f64)> = products.into_iter().enumerate().filter(|example| example.1 > 0.0).collect();
        if near.len() > *voters {
            near.select_nth_unstable_by(*voters, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            near.truncate(*voters);
            near.sort_unstable_by_key(|example| example.0);
        }
        let mut votes = vec![0.0; class_sizes.len()];
        near.into_iter().for_each(|(example, product)| votes[examples[example] as usize] += product);
        shares(votes, class_sizes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_vote_with_their_cosines_whatever_their_length() {
        let x = Matrix::from_dense(2, [[0.1, 0.0], [30.0, 40.0], [5.0, 12.0], [-1.0, 0.0]]);
        let model = Neighbours::fit(&x, &[0, 1, 1, 1], 2);
        // Two of four vote, with cosines 1 and 0.6.
        assert!((model.probabilities(&[(0, 2.0)])[0] - 1.0 / 1.6).abs() < 1e-6);
        assert_eq!(model.probabilities(&[(1, -1.0)]), [0.25, 0.75]);
    }
}
