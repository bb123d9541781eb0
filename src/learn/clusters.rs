//! Groups vectors, into as many clusters as were asked for or as fit best.

use std::cmp::Reverse;

use crate::error::Result;
use crate::learn::{Hierarchy, Linkage};
use crate::learn::{bisecting, kmeans, sample, silhouettes};
use crate::metrics::linear::dot;
use crate::progress::Progress;
use crate::util::words::counted;

/// The numbers of clusters to choose from.
const CHOICES: [usize; 17] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 20, 25, 30, 40, 50];

/// Bounds the chosen number of clusters, since pairs of near copies have the best silhouette.
const MIN_MEAN_SIZE: usize = 4;

/// k-means tries the choices on at most so many points.
const POINTS_FOR_CHOOSING: usize = 2000;

/// How clusters are found.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ClusterMethod {
    /// Around centres
    #[default]
    #[serde(alias = "k-means")]
    #[cfg_attr(feature = "cli", value(alias = "k-means"))]
    Kmeans,
    /// By splitting one cluster in two with k-means, again and again
    Bisecting,
    /// By merging the nearest two, again and again; for up to 10,000 nodes
    Hierarchical,
}

/// A way to group points.
#[derive(Debug, Clone, Copy, Default)]
pub struct Clustering {
    /// How clusters are found.
    pub method: ClusterMethod,
    /// How many to make; by default, the number with the best silhouette.
    pub clusters: Option<usize>,
    /// How far apart two clusters of a hierarchy are; Ward's by default.
    pub linkage: Option<Linkage>,
    /// Decides every random choice.
    pub seed: u64,
}

/// Clusters, numbered from 0 by falling size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clusters {
    /// By point.
    pub membership: Vec<u32>,
    /// By cluster; none is empty.
    pub sizes: Vec<usize>,
}

impl Clustering {
    /// Groups points of length 1, of which there are at least as many as clusters.
    ///
    /// # Errors
    /// Only if it is cancelled.
    pub fn fit(&self, points: &[&[f32]], progress: &dyn Progress) -> Result<Clusters> {
        let seed = self.seed;
        let membership = match self.method {
            ClusterMethod::Kmeans | ClusterMethod::Bisecting => {
                let group = if self.method == ClusterMethod::Kmeans { kmeans } else { bisecting };
                let clusters = self.clusters.unwrap_or_else(|| {
                    let few = sample(points, POINTS_FOR_CHOOSING, seed);
                    choose(&few, |clusters| group(&few, clusters, seed), progress)
                });
                progress.start("Clustering", 1);
                group(points, clusters, seed)
            }
            ClusterMethod::Hierarchical => {
                progress.start("Clustering", 1);
                let tree = hierarchy(points, self.linkage.unwrap_or(Linkage::Ward));
                tree.cut(self.clusters.unwrap_or_else(|| choose(points, |clusters| tree.cut(clusters), progress)))
            }
        };
        progress.check().map(|()| Clusters::by_size(&membership))
    }
}

impl Clusters {
    fn by_size(membership: &[u32]) -> Self {
        let mut members = vec![Vec::new(); membership.iter().max().map_or(0, |&last| last as usize + 1)];
        membership.iter().enumerate().for_each(|(point, &cluster)| members[cluster as usize].push(point));
        members.retain(|points| !points.is_empty());
        members.sort_by_key(|points| (Reverse(points.len()), points[0]));
        let mut membership = membership.to_vec();
        (0..).zip(&members).for_each(|(cluster, points)| points.iter().for_each(|&point| membership[point] = cluster));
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
    let choices = &CHOICES[..CHOICES.partition_point(|&count| count * MIN_MEAN_SIZE <= points.len()).max(1)];
    progress.start("Choosing the number of clusters", choices.len() as u64);
    let score = |&clusters: &usize| {
        progress.advance(1);
        (silhouettes(points, &group(clusters)).iter().sum::<f64>(), clusters)
    };
    let best = choices
        .iter()
        .take_while(|_| !progress.is_cancelled())
        .map(score)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map_or(CHOICES[0], |best| best.1);
    let most = choices[choices.len() - 1];
    let reason = match best {
        _ if choices.len() == 1 => "since there is too little to try more".to_owned(),
        _ if best == most => "the most that were tried, by silhouette; more may fit better".to_owned(),
        _ => format!("which have the best silhouette from 2 to {most}"),
    };
    progress.note(&format!("Chose {}, {reason}. `clusters` sets the number.", counted(best, "cluster")));
    best
}
