//! The weights of a blend, by greedy selection with replacement (Caruana et al., 2004).

use super::Labels;

/// The weights are multiples of one over this.
const ROUNDS: usize = 20;

/// The weights, which sum to 1, of the mean of some models that has the least squared error. `scores` are by model,
/// by held-out row and by class.
pub(super) fn weights(scores: &[Vec<Vec<f64>>], labels: &Labels) -> Vec<f64> {
    let truth = |row: &Vec<u32>| Vec::from_iter((0..labels.classes() as u32).map(|it| f64::from(row.contains(&it))));
    let (truth, scores) =
        (Vec::from_iter(labels.rows().iter().flat_map(truth)), Vec::from_iter(scores.iter().map(|it| it.concat())));
    let (mut sums, mut weights) = (vec![0.0; truth.len()], vec![0.0; scores.len()]);
    for round in 1..=ROUNDS {
        let error = |model: usize| {
            let cells = sums.iter().zip(&scores[model]).zip(&truth);
            cells.map(|((sum, score), truth)| ((sum + score) / round as f64 - truth).powi(2)).sum::<f64>()
        };
        let errors = (0..scores.len()).map(|model| (error(model), model));
        let best = errors.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1);
        sums.iter_mut().zip(&scores[best]).for_each(|(sum, score)| *sum += score);
        weights[best] += 1.0 / ROUNDS as f64;
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_models_that_err_apart_share_the_weight_and_a_wrong_one_has_none() {
        let model = |rows: [f64; 2]| Vec::from_iter(rows.map(|score| vec![score, 1.0 - score]));
        let found = weights(&[model([1.0, 0.4]), model([0.1, 0.1]), model([0.4, 1.0])], &Labels::single(&[0, 0], 2));
        assert!(found.iter().zip([0.5, 0.0, 0.5]).all(|(found, best)| (found - best).abs() < 1e-9), "{found:?}");
    }
}
