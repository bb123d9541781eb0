//! Likeness in a tree of subjects: that of acts and their provisions, or a user's own.

use foldhash::HashMap;

use super::statutes::Provisions;
use super::sums::search_each;
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::util::lists::Lists;

/// How alike two subjects of one tree are. Those under different top subjects always score 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum TreeMeasure {
    /// By the steps between them
    Path,
    /// By the depth of their nearest common ancestor, as a share of their own
    WuPalmer,
    /// By the rarity of that ancestor
    Resnik,
    /// By its rarity, as a share of their own
    #[default]
    Lin,
}

/// A node or a draft, and one of its subjects with all above it, from the top.
pub type Subject = (NodeId, Vec<String>);

pub(super) struct Taxonomy {
    measure: TreeMeasure,
    /// For each node and draft, the path to each of its subjects, in order.
    paths: Vec<Vec<Vec<u32>>>,
    /// By subject: the nodes at or under it, and its information content as a share of the greatest possible.
    nodes: Lists,
    rarities: Vec<f64>,
    known: usize,
}

/// Each provision that a node or a draft cites, under its act.
pub(super) fn of_provisions(provisions: &Provisions) -> Vec<Subject> {
    let path = |provision| provisions.acts_of(provision).chain([provision]).map(|node| node.to_string()).collect();
    (0..).zip(&provisions.cited).flat_map(|(item, cited)| cited.iter().map(move |it| (item, path(it.0)))).collect()
}

impl Taxonomy {
    /// Of the `count` items, the first `known` are nodes.
    pub fn new(subjects: &[Subject], count: usize, known: usize, measure: TreeMeasure) -> Self {
        let (mut numbers, mut paths) = (HashMap::<&[String], u32>::default(), vec![Vec::new(); count]);
        let mut sorted = Vec::from_iter(subjects.iter().filter(|subject| !subject.1.is_empty()));
        sorted.sort_by_key(|subject| (&subject.1, subject.0));
        sorted.dedup();
        for (item, path) in sorted {
            let number = |depth| {
                let next = numbers.len() as u32;
                *numbers.entry(&path[..depth]).or_insert(next)
            };
            paths[*item as usize].push(Vec::from_iter((1..=path.len()).map(number)));
        }
        let under = |paths: &Vec<Vec<u32>>| Vec::from_iter(std::collections::BTreeSet::from_iter(paths.concat()));
        let nodes = Lists::of(paths[..known].iter().map(under).collect()).transposed(numbers.len());
        let all = paths[..known].iter().filter(|paths| !paths.is_empty()).count().max(1) as f64 + 1.0;
        let rarities = nodes.iter().map(|nodes| (all / nodes.len().max(1) as f64).ln() / all.ln()).collect();
        Self { measure, paths, nodes, rarities, known }
    }

    /// Two paths that start alike.
    fn between(&self, a: &[u32], b: &[u32]) -> f64 {
        let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let rarity = |path: &[u32]| self.rarities[path[path.len() - 1] as usize];
        match self.measure {
            TreeMeasure::Path => 1.0 / (1 + a.len() + b.len() - 2 * common) as f64,
            TreeMeasure::WuPalmer => (2 * common) as f64 / (a.len() + b.len()) as f64,
            TreeMeasure::Resnik => rarity(&a[..common]),
            TreeMeasure::Lin => 2.0 * rarity(&a[..common]) / (rarity(a) + rarity(b)),
        }
    }

    /// The mean, over the subjects of one item, of the best match among those of another.
    fn one_way(&self, item: NodeId, other: NodeId) -> f64 {
        let (own, others) = (&self.paths[item as usize], &self.paths[other as usize]);
        let best = |path: &Vec<u32>| {
            let related =
                others[others.partition_point(|it| it[0] < path[0])..].iter().take_while(|it| it[0] == path[0]);
            related.map(|other| self.between(path, other)).fold(0.0, f64::max)
        };
        own.iter().map(best).fold(0.0, |sum, best| sum + best) / own.len().max(1) as f64
    }
}

impl Similarity for Taxonomy {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        f64::midpoint(self.one_way(a, b), self.one_way(b, a))
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.known, progress, |query, sums| {
            for same in self.paths[query as usize].chunk_by(|a, b| a[0] == b[0]) {
                sums.add(1.0, self.nodes.get(same[0][0] as usize).iter().map(|&node| (node, 1.0)));
            }
            let mut scored = Vec::new();
            sums.drain(|node, _| scored.push((node, self.score(query, node))));
            sums.add(1.0, scored);
            sums.best(query, top, eligible, |score| score)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    #[test]
    fn each_measure_has_its_known_value() {
        let written =
            [(0, "tort care duty"), (1, "tort care breach"), (2, "tort libel"), (3, "tax care"), (3, "tort libel")];
        let subjects = written.map(|(node, path)| (node, path.split(' ').map(String::from).collect()));
        // Of four cases, two are under "care" and one under each subject below it.
        let rarity = (5.0_f64 / 2.0).ln() / 5.0_f64.ln();
        use TreeMeasure::*;
        for (measure, expected) in [(Path, 1.0 / 3.0), (WuPalmer, 2.0 / 3.0), (Resnik, rarity), (Lin, rarity)] {
            let tree = Taxonomy::new(&subjects, 5, 5, measure);
            assert!((tree.score(0, 1) - expected).abs() < 1e-12, "{measure:?}");
            assert_eq!(tree.score(0, 4), 0.0);
            let found = &tree.nearest(&[0], 9, &|_, _| true, &Silent)[0];
            assert_eq!(found, &[1, 2, 3].map(|node| Match { node, score: tree.score(0, node) }));
        }
        // Case 3 has the subject of case 2, and one that is unrelated.
        assert_eq!(Taxonomy::new(&subjects, 5, 5, Lin).score(2, 3), 0.75);
    }
}
