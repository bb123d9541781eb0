//! Agglomerative clustering: the two nearest clusters are merged until one is left.

/// How far apart two clusters are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Linkage {
    /// Their nearest two items.
    Single,
    /// Their farthest two items.
    Complete,
    /// The mean over their pairs of items.
    #[default]
    Average,
    /// By the variance that merging would add. The distances must be Euclidean.
    Ward,
}

/// A tree of merges over numbered items.
///
/// ```
/// use lexgraph::learn::{Hierarchy, Linkage};
///
/// let points: [f64; 4] = [0.0, 10.0, 1.0, 12.0];
/// let tree = Hierarchy::new(4, Linkage::Average, |a, b| (points[a] - points[b]).abs());
/// assert_eq!(tree.leaf_order(), [0, 2, 1, 3]);
/// assert_eq!(tree.cut(2), [0, 1, 0, 1]);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hierarchy {
    count: usize,
    /// In order of distance. As in SciPy, merge `i` makes the cluster `count + i`.
    merges: Vec<[usize; 2]>,
}

impl Hierarchy {
    /// Clusters `count` items, asking `distance` once for each pair. Time and memory are O(count²).
    ///
    /// # Panics
    /// If a distance is not finite.
    pub fn new(count: usize, linkage: Linkage, distance: impl Fn(usize, usize) -> f64) -> Self {
        if count < 2 {
            return Self { count, merges: Vec::new() };
        }
        let mut distances = Vec::with_capacity(count * (count - 1) / 2);
        (0..count).for_each(|a| distances.extend((a + 1..count).map(|b| distance(a, b))));
        assert!(distances.iter().all(|distance| distance.is_finite()), "a distance is not finite");
        let method = match linkage {
            Linkage::Single => kodama::Method::Single,
            Linkage::Complete => kodama::Method::Complete,
            Linkage::Average => kodama::Method::Average,
            Linkage::Ward => kodama::Method::Ward,
        };
        let tree = kodama::linkage(&mut distances, count, method);
        Self { count, merges: tree.steps().iter().map(|step| [step.cluster1, step.cluster2]).collect() }
    }

    /// The items as a dendrogram would list them: those of any cluster stand together.
    pub fn leaf_order(&self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.count);
        let mut pending = Vec::from_iter((self.count + self.merges.len()).checked_sub(1));
        while let Some(cluster) = pending.pop() {
            match cluster.checked_sub(self.count) {
                Some(merge) => pending.extend(self.merges[merge].iter().rev()),
                None => order.push(cluster),
            }
        }
        order
    }

    /// By item, its cluster when `clusters` are left: at least one, and at most one for each item. They are numbered
    /// from 0 in the order of their first items.
    pub fn cut(&self, clusters: usize) -> Vec<u32> {
        let made = &self.merges[..self.count.saturating_sub(clusters.max(1))];
        let mut top: Vec<usize> = (0..self.count + made.len()).collect();
        for (merge, parts) in made.iter().enumerate().rev() {
            parts.iter().for_each(|&part| top[part] = top[self.count + merge]);
        }
        let (mut numbers, mut unused) = (vec![None; top.len()], 0..);
        let number = |&cluster: &usize| *numbers[cluster].get_or_insert_with(|| unused.next().unwrap_or_default());
        top[..self.count].iter().map(number).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINTS: [f64; 7] = [7.5, 0.0, 13.9, 2.0, 10.5, 4.6, 25.0];

    fn tree(count: usize, linkage: Linkage) -> Hierarchy {
        Hierarchy::new(count, linkage, |a, b| (POINTS[a] - POINTS[b]).abs())
    }

    #[test]
    fn order_and_cuts_are_those_of_scipy() {
        let expected = [
            (Linkage::Single, [6, 2, 4, 0, 5, 1, 3], [0, 0, 1, 0, 0, 0, 2]),
            (Linkage::Complete, [6, 2, 4, 1, 3, 0, 5], [0, 0, 1, 0, 1, 0, 2]),
            (Linkage::Average, [6, 2, 4, 1, 3, 0, 5], [0, 0, 1, 0, 1, 0, 2]),
            (Linkage::Ward, [6, 2, 4, 1, 3, 0, 5], [0, 0, 1, 0, 1, 0, 2]),
        ];
        for (linkage, order, three) in expected {
            assert_eq!((tree(7, linkage).leaf_order(), tree(7, linkage).cut(3)), (order.into(), three.into()));
        }
    }

    #[test]
    fn any_number_of_items_can_be_cut_into_any_number_of_clusters() {
        assert_eq!((tree(0, Linkage::Ward).leaf_order(), tree(0, Linkage::Ward).cut(2)), (vec![], vec![]));
        assert_eq!((tree(1, Linkage::Ward).leaf_order(), tree(1, Linkage::Ward).cut(0)), (vec![0], vec![0]));
        assert_eq!([0, 1, 9].map(|clusters| tree(3, Linkage::Single).cut(clusters)), [[0; 3], [0; 3], [0, 1, 2]]);
    }
}
