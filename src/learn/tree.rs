//! A decision tree (CART), grown until its leaves are pure.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::shares::{class_sizes, ranked, shares, value};
use super::splits::{Examples, Split, SplitSearch};
use super::{Cell, Matrix};
use crate::metrics::sampling::Generator;

/// A decision tree, split by Gini impurity. The scale of a column does not matter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SavedTree")]
pub struct Tree(SavedTree);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedTree {
    class_sizes: Vec<u32>,
    nodes: TreeNodes,
}

impl TryFrom<SavedTree> for Tree {
    type Error = &'static str;

    fn try_from(saved: SavedTree) -> Result<Self, Self::Error> {
        if saved.nodes.is_whole(saved.class_sizes.len()) {
            Ok(Self(saved))
        } else {
            Err("the decision tree is damaged")
        }
    }
}

impl Tree {
    /// Learns the class `y`, below `classes`, of each row of `x`. Of equally good columns, the first is taken.
    pub fn fit(x: &Matrix, y: &[u32], classes: usize) -> Self {
        let class_sizes = class_sizes(x, y, classes);
        Self(SavedTree { class_sizes, nodes: TreeNodes::grow(&Examples::new(x, y, classes), &vec![1; y.len()], None) })
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.0.class_sizes.len()
    }

    /// Each class's share of the examples in the row's leaf.
    pub fn probabilities(&self, row: &[Cell]) -> Vec<f64> {
        let mut votes = vec![0.0; self.classes()];
        self.0.nodes.vote(row, &mut votes);
        shares(votes, &self.0.class_sizes)
    }

    /// Each column's share of the fall in impurity, the greatest first.
    pub fn importances(&self) -> Vec<(u32, f64)> {
        ranked(self.0.nodes.gains())
    }
}

/// The nodes of one tree: the root first, and children after their parent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct TreeNodes(Vec<TreeNode>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum TreeNode {
    /// A value up to the threshold leads to the node `below`, and any other to the one after that.
    Split { column: u32, threshold: f64, below: u32, gain: f32 },
    /// Each class that it holds, with the number of examples.
    Leaf(Vec<(u32, u32)>),
}

impl TreeNodes {
    /// Counts each example as often as `weights` says. With a generator, each split tries only some columns.
    pub fn grow(examples: &Examples<'_>, weights: &[u32], mut random: Option<&mut Generator>) -> Self {
        let mut search = SplitSearch::new(examples, weights);
        let root: Vec<u32> = (0..).zip(weights).filter(|row| *row.1 > 0).map(|row| row.0).collect();
        let (mut nodes, mut pending) = (Vec::new(), VecDeque::from([root]));
        while let Some(rows) = pending.pop_front() {
            if let Some(Split { column, threshold, gain }) = search.best(&rows, random.as_deref_mut()) {
                let (low, high) = search.parted(&rows, column, threshold);
                // Only a value that is not finite can leave a side empty.
                if !low.is_empty() && !high.is_empty() {
                    let below = (nodes.len() + 1 + pending.len()) as u32;
                    nodes.push(TreeNode::Split { column, threshold, below, gain: gain as f32 });
                    pending.extend([low, high]);
                    continue;
                }
            }
            let mut sizes = BTreeMap::new();
            rows.iter().for_each(|&row| *sizes.entry(examples.y[row as usize]).or_insert(0) += weights[row as usize]);
            nodes.push(TreeNode::Leaf(sizes.into_iter().collect()));
        }
        Self(nodes)
    }

    /// Whether every path leads onwards to a leaf of known classes.
    pub fn is_whole(&self, classes: usize) -> bool {
        let is_sound = |(place, node): (usize, &TreeNode)| match node {
            TreeNode::Split { below, .. } => (place + 1..self.0.len() - 1).contains(&(*below as usize)),
            TreeNode::Leaf(sizes) => sizes.iter().all(|&(class, size)| (class as usize) < classes && size > 0),
        };
        classes > 0 && !self.0.is_empty() && self.0.iter().enumerate().all(is_sound)
    }

    /// Shares one vote among the classes of the row's leaf.
    pub fn vote(&self, row: &[Cell], votes: &mut [f64]) {
        let mut place = 0;
        let sizes = loop {
            match &self.0[place] {
                &TreeNode::Split { column, threshold, below, .. } => {
                    place = below as usize + usize::from(!is_below(row, column, threshold));
                }
                TreeNode::Leaf(sizes) => break sizes,
            }
        };
        let total: f64 = sizes.iter().map(|class| f64::from(class.1)).sum();
        sizes.iter().for_each(|&(class, size)| votes[class as usize] += f64::from(size) / total);
    }

    /// The column and the gain of each split.
    pub fn gains(&self) -> impl Iterator<Item = (u32, f64)> {
        self.0.iter().filter_map(|node| match *node {
            TreeNode::Split { column, gain, .. } => Some((column, f64::from(gain))),
            TreeNode::Leaf(_) => None,
        })
    }
}

fn is_below(row: &[Cell], column: u32, threshold: f64) -> bool {
    f64::from(value(row, column)) <= threshold
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_exclusive_or_though_the_first_split_gains_nothing() {
        let (x, y) = (Matrix::from_dense(2, [[0.0, 0.0], [0.0, -1.0], [1.0, 0.0], [1.0, -1.0]]), [0, 1, 1, 0]);
        let tree = Tree::fit(&x, &y, 2);
        assert_eq!(x.rows().map(|row| tree.probabilities(row)[1] as u32).collect::<Vec<_>>(), y);
    }

    #[test]
    fn the_saved_form_stays_and_equal_rows_share_a_leaf() {
        let tree =
            Tree::fit(&Matrix::from_dense(2, [[1.0, -1.0], [1.0, -1.0], [1.0, 4.0], [1.0, 4.0]]), &[0, 1, 1, 1], 2);
        let saved = r#"{"class_sizes":[1,3],"nodes":[{"split":{"column":1,"threshold":1.5,"below":1,"gain":0.5}},
            {"leaf":[[0,1],[1,1]]},{"leaf":[[1,2]]}]}"#;
        assert_eq!(serde_json::from_str::<Tree>(saved).unwrap(), tree);
        assert_eq!((tree.probabilities(&[]), tree.importances()), (vec![0.5, 0.5], vec![(1, 1.0)]));
        let looping = serde_json::from_str::<Tree>(&saved.replace(r#""below":1"#, r#""below":0"#));
        assert!(looping.unwrap_err().to_string().contains("damaged"));
    }
}
