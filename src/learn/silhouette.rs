//! How much nearer each point is to its own cluster than to the next.

use rayon::prelude::*;

use super::kmeans::means;
use crate::metrics::linear::dot;

/// A distance below this is rounding in single precision.
const ROUNDING: f64 = 1e-5;

/// By point, its silhouette under cosine distance: 0 if it is alone in its cluster, or if there is no other.
///
/// The points have length 1, so the mean cosine with a cluster's points is one product with their mean. That makes it
/// exact in O(points × clusters).
pub(crate) fn silhouettes(points: &[&[f32]], membership: &[u32]) -> Vec<f64> {
    let Some(&last) = membership.iter().max() else { return Vec::new() };
    let means = means(points, membership, last as usize + 1);
    let silhouette = |(point, &own): (&&[f32], &u32)| {
        let distance = |mean: &[f32]| (1.0 - f64::from(dot(point, mean))).max(0.0);
        let others = (0..).zip(&means).filter(|(cluster, mean)| *cluster != own && mean.1 > 0);
        let (mean, size) = &means[own as usize];
        let next = others.map(|(_, mean)| distance(&mean.0)).reduce(f64::min).filter(|_| *size > 1)?;
        let within = distance(mean) * *size as f64 / (size - 1) as f64;
        (next.max(within) > ROUNDING).then(|| (next - within) / next.max(within))
    };
    points.par_iter().zip(membership).map(|member| silhouette(member).unwrap_or(0.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silhouettes_are_those_of_measuring_every_pair() {
        let (angles, membership) = ([0.0_f32, 0.3, 1.4, 1.0, 2.0, 1.7, 4.0], [0, 0, 0, 1, 1, 1, 3]);
        let points = angles.map(|angle| [angle.cos(), angle.sin()]);
        let points = points.each_ref().map(|point| &point[..]);
        let found = silhouettes(&points, &membership);
        for at in 0..6 {
            let distance = |cluster| {
                let others = (0..7).filter(|&other| other != at && membership[other] == cluster);
                let all: Vec<f64> = others.map(|other| 1.0 - f64::from(angles[at] - angles[other]).cos()).collect();
                crate::learn::mean(&all).unwrap()
            };
            let (within, next) = (distance(membership[at]), distance(1 - membership[at]).min(distance(3)));
            assert!((found[at] - (next - within) / next.max(within)).abs() < 1e-6);
        }
        assert_eq!((found[6], silhouettes(&points, &[0; 7])), (0.0, vec![0.0; 7]));
    }
}
