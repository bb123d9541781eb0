//! What the models that count examples have in common.

use std::collections::BTreeMap;

use super::{Cell, Matrix};
use crate::util::lists::Lists;

/// The number of examples of each class.
pub(super) fn class_sizes(x: &Matrix, y: &[u32], classes: usize) -> Vec<u32> {
    assert_eq!(x.height(), y.len(), "each row has one class");
    let mut sizes = vec![0; classes];
    y.iter().for_each(|&class| sizes[class as usize] += 1);
    sizes
}

/// The votes as shares of their sum. If they have none, the shares of the class `sizes`, or failing that equal ones.
pub(super) fn shares(mut votes: Vec<f64>, sizes: &[u32]) -> Vec<f64> {
    let has_sum = |votes: &[f64]| votes.iter().sum::<f64>().is_normal();
    if !has_sum(&votes) {
        votes = sizes.iter().map(|&size| f64::from(size)).collect();
    }
    if !has_sum(&votes) {
        votes.fill(1.0);
    }
    let sum: f64 = votes.iter().sum();
    votes.into_iter().map(|vote| vote / sum).collect()
}

/// Each column's share of all the weight, the greatest first, without those that have none.
pub(super) fn ranked(weights: impl Iterator<Item = (u32, f64)>) -> Vec<(u32, f64)> {
    let mut sums = BTreeMap::new();
    weights.filter(|entry| entry.1 > 0.0).for_each(|(column, weight)| *sums.entry(column).or_insert(0.0) += weight);
    let total: f64 = sums.values().sum();
    let mut ranked: Vec<(u32, f64)> = sums.into_iter().map(|(column, sum)| (column, sum / total)).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

/// By column, the rows that are not zero in it, in order, with their values.
pub(super) fn inverted(x: &Matrix) -> Lists<(u32, f32)> {
    x.rows().collect::<Lists<Cell>>().bucketed(x.width(), |row, (column, value)| (column as usize, (row, value)))
}

/// A row's value in one column.
pub(super) fn value(row: &[Cell], column: u32) -> f32 {
    row.binary_search_by_key(&column, |cell| cell.0).map_or(0.0, |place| row[place].1)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::learn::{Bayes, Forest, Matrix, Neighbours, Tree};

    /// Every way to put something else in one place of a saved model.
    fn damaged(saved: &Value) -> Vec<Value> {
        let mut all = vec![json!(0), json!(1), json!(u32::MAX), json!(-1e300), json!(1e300), json!([])];
        let places: Vec<String> = match saved {
            Value::Array(items) => (0..items.len().min(3)).map(|place| format!("/{place}")).collect(),
            Value::Object(fields) => fields.keys().map(|key| format!("/{key}")).collect(),
            _ => Vec::new(),
        };
        for place in places {
            all.extend(damaged(saved.pointer(&place).unwrap()).into_iter().map(|part| {
                let mut copy = saved.clone();
                *copy.pointer_mut(&place).unwrap() = part;
                copy
            }));
        }
        all
    }

    macro_rules! contract {
        ($name:ident, $model:ty $(, $seed:expr)?) => {
            #[test]
            fn $name() {
                let rows = [[2.0, 0.0, -1.0], [1.0, 0.0, -2.0], [0.0, 3.0, 1.0], [0.0, 1.0, 2.0], [0.0; 3]];
                let (x, y) = (Matrix::from_dense(3, rows), [0, 0, 2, 2, 0]);
                let gives_shares = |model: &$model| {
                    for row in x.rows().chain([&[(1, f32::MAX), (2, f32::MIN), (9, 1.0)][..]]) {
                        let found = model.probabilities(row);
                        assert!(found.len() == model.classes() && found.iter().all(|&share| share >= 0.0));
                        assert!((found.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{found:?}");
                    }
                };
                let model = <$model>::fit(&x, &y, 3 $(, $seed)?);
                assert!(model.probabilities(x.row(0))[0] > 0.5 && model.probabilities(x.row(2))[2] > 0.5);
                assert!(x.rows().all(|row| model.probabilities(row)[1] == 0.0), "a class with no example");
                for (x, y) in [(&x, &y[..]), (&x.select(&[]), &[]), (&x.select(&[0, 0]), &[0, 1])] {
                    let model = <$model>::fit(x, y, 3 $(, $seed)?);
                    gives_shares(&model);
                    let saved = serde_json::to_string(&model).unwrap();
                    assert_eq!(serde_json::from_str::<$model>(&saved).unwrap(), model);
                }
                let opened = damaged(&json!(model)).into_iter().map(serde_json::from_value::<$model>);
                opened.flatten().for_each(|model| gives_shares(&model));
            }
        };
    }

    contract!(bayes_gives_shares_whatever_is_fitted_or_opened, Bayes);
    contract!(neighbours_give_shares_whatever_is_fitted_or_opened, Neighbours);
    contract!(a_tree_gives_shares_whatever_is_fitted_or_opened, Tree);
    contract!(a_forest_gives_shares_whatever_is_fitted_or_opened, Forest, 0);
}
