//! How far two raters agree.

use std::collections::BTreeMap;

/// Two raters' agreement on the items that both have put into a category.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Agreement {
    /// The number of items.
    pub items: usize,
    alike: usize,
    /// Of all the ways to pair an answer of one rater with an answer of the other, those that are alike.
    alike_by_chance: usize,
}

impl Agreement {
    /// From the category that each rater gave to each item.
    pub fn new<T: Ord>(answers: impl IntoIterator<Item = (T, T)>) -> Self {
        let (mut items, mut alike, mut uses) = (0, 0, BTreeMap::<T, [usize; 2]>::new());
        for (one, other) in answers {
            items += 1;
            alike += usize::from(one == other);
            uses.entry(one).or_default()[0] += 1;
            uses.entry(other).or_default()[1] += 1;
        }
        Self { items, alike, alike_by_chance: uses.values().map(|[one, other]| one * other).sum() }
    }

    /// The share of items on which they agree, if there are any items.
    pub fn observed(self) -> Option<f64> {
        (self.items > 0).then(|| self.alike as f64 / self.items as f64)
    }

    /// Cohen's kappa (1960): 1 for full agreement, 0 for that of chance. There is none if all the answers are the same.
    pub fn kappa(self) -> Option<f64> {
        let (all, chance) = ((self.items * self.items) as f64, self.alike_by_chance as f64);
        (all > chance).then(|| ((self.alike * self.items) as f64 - chance) / (all - chance))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_table<const N: usize>(table: [[usize; N]; N]) -> Agreement {
        let cells = (0..N).flat_map(|one| (0..N).map(move |other| (one, other)));
        Agreement::new(cells.flat_map(|(one, other)| vec![(one, other); table[one][other]]))
    }

    #[test]
    fn kappa_has_its_known_values() {
        let two = of_table([[54, 22], [6, 32]]);
        assert_eq!(format!("{:.3} {:.2}", two.observed().unwrap(), two.kappa().unwrap()), "0.754 0.50");
        // 140 of 200 are alike, and 82 would be by chance.
        let three = of_table([[88, 14, 18], [10, 40, 10], [2, 6, 12]]);
        assert!((three.kappa().unwrap() - 58.0 / 118.0).abs() < 1e-12);
        assert_eq!(of_table([[0, 5], [5, 0]]).kappa(), Some(-1.0));
    }

    #[test]
    fn there_is_no_kappa_without_two_categories() {
        assert_eq!((of_table([[7]]).observed(), of_table([[7]]).kappa()), (Some(1.0), None));
        assert_eq!((of_table([[0]]).observed(), of_table([[0]]).kappa()), (None, None));
    }

    #[test]
    fn an_example_of_agreement() {
        let items = [(true, true), (true, true), (true, false), (false, false)];
        let agreement = Agreement::new(items);
        assert_eq!((agreement.observed(), agreement.kappa()), (Some(0.75), Some(0.5)));
    }
}
