//! Groups vectors, into as many clusters as were asked for or as fit best.

use std::cmp::Reverse;

use super::{ClusterMethod, ClusterOptions};
use crate::commands::counted;
use crate::learn::{Hierarchy, Linkage};
use crate::learn::{kmeans, sample, silhouettes};
use crate::metrics::linear::dot;
use crate::progress::Progress;

/// The numbers of clusters to choose from.
const CHOICES: [usize; 17] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 20, 25, 30, 40, 50];

/// A choice leaves at least so many points to the mean cluster, since pairs of near copies have the best silhouette.
const LEAST_MEAN_SIZE: usize = 4;

/// k-means tries the choices on at most so many points.
const POINTS_FOR_CHOOSING: usize = 2000;

/// Clusters, numbered from 0 by falling size.
pub(super) struct Groups {
    /// By point.
    pub membership: Vec<u32>,
    /// By cluster; none is empty.
    pub sizes: Vec<usize>,
}

impl Groups {
    /// The points have length 1.
    pub fn new(points: &[&[f32]], options: &ClusterOptions, progress: &dyn Progress) -> Self {
        let seed = options.seed;
        Self::by_size(&match options.method {
            ClusterMethod::Kmeans => {
                let clusters = options.clusters.unwrap_or_else(|| {
                    let few = sample(points, POINTS_FOR_CHOOSING, seed);
                    choose(&few, |clusters| kmeans(&few, clusters, seed), progress)
                });
                progress.start("Clustering", 1);
                kmeans(points, clusters, seed)
            }
            ClusterMethod::Hierarchical => {
                progress.start("Clustering", 1);
                let tree = hierarchy(points, options.linkage.unwrap_or(Linkage::Ward));
                tree.cut(options.clusters.unwrap_or_else(|| choose(points, |clusters| tree.cut(clusters), progress)))
            }
        })
    }

    fn by_size(membership: &[u32]) -> Self {
        let mut members = vec![Vec::new(); membership.iter().max().map_or(0, |&last| last as usize + 1)];
        membership.iter().enumerate().for_each(|(point, &cluster)| members[cluster as usize].push(point));
        members.retain(|own| !own.is_empty());
        members.sort_by_key(|own| (Reverse(own.len()), own[0]));
        let mut membership = membership.to_vec();
        (0..).zip(&members).for_each(|(cluster, own)| own.iter().for_each(|&point| membership[point] = cluster));
        Self { membership, sizes: members.iter().map(Vec::len).collect() }
    }
}

fn hierarchy(points: &[&[f32]], linkage: Linkage) -> Hierarchy {
    Hierarchy::new(points.len(), linkage, |a, b| {
        let distance = (1.0 - f64::from(dot(points[a], points[b]))).max(0.0);
        if linkage == Linkage::Ward { (2.0 * distance).sqrt() } else { distance }
    })
}

/// The number of clusters with the best mean silhouette; of equals, the least.
fn choose(points: &[&[f32]], group: impl Fn(usize) -> Vec<u32>, progress: &dyn Progress) -> usize {
    let choices = &CHOICES[..CHOICES.partition_point(|&own| own * LEAST_MEAN_SIZE <= points.len()).max(1)];
    progress.start("Choosing the number of clusters", choices.len() as u64);
    let score = |&clusters: &usize| {
        progress.advance(1);
        (silhouettes(points, &group(clusters)).iter().sum::<f64>(), clusters)
    };
    let best = choices.iter().map(score).min_by(|a, b| b.0.total_cmp(&a.0)).map_or(CHOICES[0], |own| own.1);
    let most = choices[choices.len() - 1];
    let reason = match best {
        _ if choices.len() == 1 => "since there is too little to try more".to_owned(),
        _ if best == most => "the most that were tried, by silhouette; more may fit better".to_owned(),
        _ => format!("which have the best silhouette from 2 to {most}"),
    };
    progress.note(&format!("Chose {}, {reason}. --clusters sets the number.", counted(best, "cluster")));
    best
}
