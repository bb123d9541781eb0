//! k-means: Lloyd's iterations from greedy k-means++ starts.

use rand::RngExt;
use rayon::prelude::*;

use crate::metrics::linear::{add_scaled, dot};
use crate::metrics::sampling::{Generator, draw_uniform, generator};

const STARTS: usize = 10;
const MAX_ROUNDS: usize = 100;

/// Starts are tried on at most this many points, and only the best is continued on all.
const POINTS_FOR_STARTS: usize = 5000;

/// It has converged when a round moves no more than one point in this many.
const CONVERGED: usize = 1000;

/// By point, its cluster below `clusters`. The points are of one length, and there is at least one. Some clusters stay
/// empty if too few points differ.
pub(crate) fn kmeans(points: &[&[f32]], clusters: usize, seed: u64) -> Vec<u32> {
    let few = sample(points, POINTS_FOR_STARTS, seed);
    let start = |number| lloyd(&few, initial_centres(&few, clusters, &mut generator(seed, "k-means", number)));
    let starts: Vec<Clustering> = (0..STARTS).into_par_iter().map(start).collect();
    let best = starts.into_iter().min_by(|a, b| a.inertia.total_cmp(&b.inertia)).expect("there are starts");
    if few.len() < points.len() { lloyd(points, best.centres).membership } else { best.membership }
}

/// As [`kmeans`], by splitting in two, again and again, the cluster whose split lowers the sum of squares most.
pub(crate) fn bisecting(points: &[&[f32]], clusters: usize, seed: u64) -> Vec<u32> {
    let split = |members: Vec<usize>| {
        let own = Vec::from_iter(members.iter().map(|&point| points[point]));
        let sides = kmeans(&own, 2, seed);
        let halves = means(&own, &sides, 2);
        let distance: f32 = halves[0].0.iter().zip(&halves[1].0).map(|(a, b)| (a - b).powi(2)).sum();
        let gain = f64::from(distance) * (halves[0].1 * halves[1].1) as f64 / own.len() as f64;
        let half = |side| Vec::from_iter(members.iter().zip(&sides).filter(|it| *it.1 == side).map(|it| *it.0));
        (gain, [half(0), half(1)])
    };
    let mut leaves = vec![split((0..points.len()).collect())];
    while leaves.len() < clusters
        && let Some(best) = (0..leaves.len()).max_by(|&a, &b| leaves[a].0.total_cmp(&leaves[b].0))
        && leaves[best].0 > 0.0
    {
        let halves = leaves.swap_remove(best).1;
        leaves.extend(halves.map(split));
    }
    let mut membership = vec![0; points.len()];
    for (cluster, (_, halves)) in (0..).zip(leaves) {
        halves.iter().flatten().for_each(|&point| membership[point] = cluster);
    }
    membership
}

/// All the points, or `most` of them drawn at random.
pub(crate) fn sample<'p>(points: &[&'p [f32]], most: usize, seed: u64) -> Vec<&'p [f32]> {
    let (mut points, random) = (points.to_vec(), &mut generator(seed, "sample of points", 0));
    if points.len() <= most {
        return points;
    }
    (0..most).map(|_| points.swap_remove(draw_uniform(points.len(), random))).collect()
}

/// By cluster, the mean of its points and their number.
pub(super) fn means(points: &[&[f32]], membership: &[u32], clusters: usize) -> Vec<(Vec<f32>, usize)> {
    let mut means = vec![(vec![0.0; points[0].len()], 0); clusters];
    for (point, &cluster) in points.iter().zip(membership) {
        let (sum, size) = &mut means[cluster as usize];
        add_scaled(sum, 1.0, point);
        *size += 1;
    }
    means.iter_mut().for_each(|(sum, size)| sum.iter_mut().for_each(|value| *value /= (*size).max(1) as f32));
    means
}

struct Clustering {
    centres: Vec<Vec<f32>>,
    membership: Vec<u32>,
    /// The sum of squared distances from the points to their centres.
    inertia: f64,
}

/// Greedy k-means++: each centre is the best of a few points, drawn by squared distance from the centres so far.
fn initial_centres(points: &[&[f32]], clusters: usize, random: &mut Generator) -> Vec<Vec<f32>> {
    let squares: Vec<f32> = points.iter().map(|point| dot(point, point)).collect();
    let gaps_with = |centre: usize, gaps: &[f64]| -> Vec<f64> {
        let gap = |at: usize| squares[at] + squares[centre] - 2.0 * dot(points[at], points[centre]);
        (0..points.len()).map(|at| gaps[at].min(f64::from(gap(at).max(0.0)))).collect()
    };
    let mut centres = vec![draw_uniform(points.len(), random)];
    let mut gaps = gaps_with(centres[0], &vec![f64::INFINITY; points.len()]);
    while centres.len() < clusters {
        let total: f64 = gaps.iter().sum();
        let draw = |_| {
            let mut left = total * random.random::<f64>();
            let is_reached = |gap: &f64| {
                left -= gap;
                left < 0.0
            };
            let centre = gaps.iter().position(is_reached)?;
            let gaps = gaps_with(centre, &gaps);
            Some((gaps.iter().sum::<f64>(), centre, gaps))
        };
        let tries = 2 + (clusters as f64).ln() as usize;
        let Some((_, centre, nearer)) = (0..tries).filter_map(draw).min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        centres.push(centre);
        gaps = nearer;
    }
    centres.into_iter().map(|centre| points[centre].to_vec()).collect()
}

fn lloyd(points: &[&[f32]], centres: Vec<Vec<f32>>) -> Clustering {
    let mut fit = Clustering { centres, membership: vec![u32::MAX; points.len()], inertia: 0.0 };
    for _ in 0..MAX_ROUNDS {
        let squares: Vec<f32> = fit.centres.iter().map(|centre| dot(centre, centre)).collect();
        let nearest = |point: &&[f32]| {
            let gaps = fit.centres.iter().zip(&squares).map(|(centre, square)| square - 2.0 * dot(point, centre));
            let (cluster, gap) = (0..).zip(gaps).min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a centre");
            (cluster, f64::from(gap + dot(point, point)))
        };
        let (membership, gaps): (Vec<u32>, Vec<f64>) = points.par_iter().with_min_len(256).map(nearest).unzip();
        let moved = membership.iter().zip(&fit.membership).filter(|(new, old)| new != old).count();
        (fit.membership, fit.inertia) = (membership, gaps.iter().sum());
        if moved <= points.len() / CONVERGED {
            break;
        }
        let means = means(points, &fit.membership, fit.centres.len());
        fit.centres.iter_mut().zip(means).filter(|(_, mean)| mean.1 > 0).for_each(|(centre, mean)| *centre = mean.0);
    }
    fit
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups(points: &[[f32; 1]], clusters: usize) -> Vec<usize> {
        let found = kmeans(&Vec::from_iter(points.iter().map(|point| &point[..])), clusters, 0);
        found.iter().map(|cluster| found.iter().position(|other| other == cluster).unwrap()).collect()
    }

    #[test]
    fn it_finds_the_least_sum_of_squares_on_a_line() {
        assert_eq!(groups(&[[0.0], [10.0], [1.0], [12.0], [30.0], [2.0]], 3), [0, 1, 0, 1, 4, 0]);
    }

    #[test]
    fn bisecting_splits_the_widest_group_next_and_stops_at_equal_points() {
        let points = [[0.0], [1.0], [100.0], [110.0], [110.0], [1.0]];
        for (clusters, expected) in [(3, [0, 0, 2, 3, 3, 0]), (6, [0, 1, 2, 3, 3, 1])] {
            let found = bisecting(&Vec::from_iter(points.iter().map(|point| &point[..])), clusters, 0);
            assert_eq!(Vec::from_iter(found.iter().filter_map(|a| found.iter().position(|b| a == b))), expected);
        }
    }

    #[test]
    fn equal_points_are_never_parted() {
        assert_eq!(groups(&[[0.3], [0.3], [0.7], [0.3]], 4), [0, 0, 2, 0]);
    }

    #[test]
    fn points_outside_the_sample_are_placed_too() {
        let count = POINTS_FOR_STARTS + 100;
        let points: Vec<_> = (0..count).map(|at| [(at % 2 * 10) as f32 + at as f32 / count as f32]).collect();
        assert_eq!(groups(&points, 2), Vec::from_iter((0..count).map(|at| at % 2)));
    }
}
