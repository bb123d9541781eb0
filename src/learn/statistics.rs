//! Correlations, and bootstrap intervals for any statistic.

use rayon::prelude::*;

use crate::metrics::sampling::{draw_uniform, generator};

const RESAMPLES: usize = 2000;

/// The mean, unless there are no values.
pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Pearson's r for pairs of finite numbers, unless either side is constant.
pub fn pearson(pairs: &[(f64, f64)]) -> Option<f64> {
    let (x, y): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let (x, y) = (centred(x)?, centred(y)?);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    Some((dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt()).clamp(-1.0, 1.0))
}

/// Spearman's ρ: Pearson's r of the ranks, where ties share their mean rank.
pub fn spearman(pairs: &[(f64, f64)]) -> Option<f64> {
    let (x, y): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    pearson(&ranks(&x).into_iter().zip(ranks(&y)).collect::<Vec<_>>())
}

/// The values less their mean, on a scale at which no square overflows; none if they are all the same.
fn centred(mut values: Vec<f64>) -> Option<Vec<f64>> {
    values.iter().find(|&&value| value != values[0])?;
    let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
    values.iter_mut().for_each(|value| *value /= largest);
    let mean = mean(&values)?;
    values.iter_mut().for_each(|value| *value -= mean);
    Some(values)
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        tied.iter().for_each(|&at| ranks[at] = below as f64 + (tied.len() + 1) as f64 / 2.0);
        below += tied.len();
    }
    ranks
}

/// A statistic, with its 95% interval. What is not defined is NaN.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    /// Its value on the sample itself.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// The percentile bootstrap over 2,000 resamples, less those on which `statistic` is not defined.
///
/// Samples of one size are resampled alike under one seed. A single observation gives no interval.
pub fn bootstrap<T: Copy + Sync>(sample: &[T], statistic: impl Fn(&[T]) -> Option<f64> + Sync, seed: u64) -> Interval {
    let resampled = |number| {
        let random = &mut generator(seed, "bootstrap", number);
        statistic(&sample.iter().map(|_| sample[draw_uniform(sample.len(), random)]).collect::<Vec<_>>())
    };
    let value = statistic(sample);
    let resamples = if value.is_some() && sample.len() > 1 { RESAMPLES } else { 0 };
    let mut values: Vec<f64> = (0..resamples).into_par_iter().filter_map(resampled).collect();
    values.sort_unstable_by(f64::total_cmp);
    Interval { value: value.unwrap_or(f64::NAN), low: quantile(&values, 0.025), high: quantile(&values, 0.975) }
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let place = share * last as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Vec<(f64, f64)> {
        (0..40).map(|at| (f64::from(at / 3), f64::from(at * 7 % 11 + at / 4))).collect()
    }

    #[test]
    fn correlations_with_ties_are_those_of_scipy_at_any_scale() {
        assert!((pearson(&sample()).unwrap() - 0.68883101152985).abs() < 1e-12);
        assert!((spearman(&sample()).unwrap() - 0.65032067999085).abs() < 1e-12);
        let extreme: Vec<_> = sample().iter().map(|(x, y)| (x * 1e300, y * -1e-300)).collect();
        assert!((pearson(&extreme).unwrap() + pearson(&sample()).unwrap()).abs() < 1e-12);
    }

    #[test]
    fn constants_have_no_correlation_and_one_value_no_interval() {
        assert_eq!([pearson(&[]), pearson(&[(0.1, 1.0), (0.1, 2.0)]), spearman(&[(1.0, 0.0), (2.0, -0.0)])], [None; 3]);
        assert!(bootstrap(&[1.0], mean, 0).low.is_nan());
    }

    #[test]
    fn the_interval_is_near_scipys_from_200_000_resamples_and_follows_the_seed() {
        let found = bootstrap(&sample(), pearson, 0);
        assert!((found.low - 0.508).abs() < 0.02 && (found.high - 0.817).abs() < 0.01, "{found:?}");
        assert_eq!(found, bootstrap(&sample(), pearson, 0));
        assert_ne!(found, bootstrap(&sample(), pearson, 1));
    }

    #[test]
    fn an_example_of_bootstrap() {
        let found = bootstrap(&[1.0, 2.0, 3.0, 6.0], mean, 0);
        assert!(found.low < 3.0 && found.value == 3.0 && found.high > 3.0);
    }
}
