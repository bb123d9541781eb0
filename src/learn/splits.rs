//! Finds the best split of a tree's examples, by Gini impurity. Zeros are never visited.

use rayon::prelude::*;

use super::Matrix;
use super::shares::{inverted, value};
use crate::metrics::sampling::{Generator, draw_uniform};

/// About how many cells can be passed over in the time that it takes to look one up and sort it.
const LOOK_UP_COST: usize = 16;

/// A row, and its value in some column.
type RowValue = (u32, f32);

/// The training set, by row and by column.
pub(super) struct Examples<'e> {
    pub x: &'e Matrix,
    pub y: &'e [u32],
    pub classes: usize,
    /// The columns that are not all zero, each in order of value.
    columns: Vec<(u32, Vec<RowValue>)>,
    cell_count: usize,
}

impl<'e> Examples<'e> {
    pub fn new(x: &'e Matrix, y: &'e [u32], classes: usize) -> Self {
        let inverted = inverted(x);
        let used = (0..).zip(inverted.iter()).filter(|column| !column.1.is_empty());
        let mut columns: Vec<_> = used.map(|(column, entries)| (column, entries.to_vec())).collect();
        columns.par_iter_mut().for_each(|column| column.1.sort_unstable_by(|a, b| a.1.total_cmp(&b.1)));
        Self { x, y, classes, columns, cell_count: x.rows().map(<[_]>::len).sum() }
    }
}

/// A test that parts some examples.
#[derive(Debug, Clone, Copy)]
pub(super) struct Split {
    pub column: u32,
    pub threshold: f64,
    /// The fall in impurity, times the number of examples.
    pub gain: f64,
}

/// The search for one tree's splits, a node at a time.
pub(super) struct SplitSearch<'s> {
    examples: &'s Examples<'s>,
    /// By row, how often it counts in the tree.
    weights: &'s [u32],
    /// The same for the rows of the node, and 0 for the others.
    present: Vec<u32>,
    /// By class, the node's examples.
    sizes: Vec<u64>,
    size: u64,
    squares: u64,
    /// By class, the examples that a sweep has passed; zeros between sweeps.
    passed: Vec<u64>,
    best: Option<Split>,
    /// By row, its value in the column that is being split; zeros between splits.
    values: Vec<f32>,
}

impl<'s> SplitSearch<'s> {
    pub fn new(examples: &'s Examples<'s>, weights: &'s [u32]) -> Self {
        let (present, zeros) = (vec![0; weights.len()], vec![0; examples.classes]);
        Self {
            examples,
            weights,
            present,
            sizes: zeros.clone(),
            size: 0,
            squares: 0,
            passed: zeros,
            best: None,
            values: vec![0.0; weights.len()],
        }
    }

    /// The best split of `rows` in any column, or with a generator in the square root of their number, drawn at random.
    /// There is none if the rows are of one class, or all alike.
    pub fn best(&mut self, rows: &[u32], random: Option<&mut Generator>) -> Option<Split> {
        self.sizes.fill(0);
        for &row in rows {
            self.present[row as usize] = self.weights[row as usize];
            self.sizes[self.examples.y[row as usize] as usize] += u64::from(self.weights[row as usize]);
        }
        (self.size, self.squares) = (self.sizes.iter().sum(), self.sizes.iter().map(|size| size * size).sum());
        match random {
            _ if self.squares == self.size * self.size => {}
            Some(random) => self.try_some(rows, random),
            None => self.try_all(rows),
        }
        rows.iter().for_each(|&row| self.present[row as usize] = 0);
        self.best.take()
    }

    /// The rows whose value in a column that was split is up to the threshold, and the others.
    pub fn parted(&mut self, rows: &[u32], column: u32, threshold: f64) -> (Vec<u32>, Vec<u32>) {
        let Examples { x, columns, .. } = self.examples;
        let all = &columns[columns.partition_point(|entry| entry.0 < column)].1;
        if all.len() >= rows.len() * LOOK_UP_COST {
            return rows.iter().partition(|&&row| f64::from(value(x.row(row as usize), column)) <= threshold);
        }
        all.iter().for_each(|&(row, value)| self.values[row as usize] = value);
        let parts = rows.iter().partition(|&&row| f64::from(self.values[row as usize]) <= threshold);
        all.iter().for_each(|&(row, _)| self.values[row as usize] = 0.0);
        parts
    }

    fn try_all(&mut self, rows: &[u32]) {
        let Examples { x, columns, cell_count, .. } = self.examples;
        let mut entries = Vec::new();
        if rows.iter().map(|&row| x.row(row as usize).len()).sum::<usize>() * LOOK_UP_COST > *cell_count {
            return columns.iter().for_each(|column| self.try_column(column, rows, &mut entries));
        }
        let cells_of = |&row: &u32| x.row(row as usize).iter().map(move |&(column, value)| (column, (row, value)));
        let mut cells: Vec<(u32, RowValue)> = rows.iter().flat_map(cells_of).collect();
        cells.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.1.total_cmp(&b.1.1)));
        for in_column in cells.chunk_by(|a, b| a.0 == b.0) {
            entries.clear();
            entries.extend(in_column.iter().map(|cell| cell.1));
            self.try_entries(in_column[0].0, &entries);
        }
    }

    fn try_some(&mut self, rows: &[u32], random: &mut Generator) {
        let Examples { x, columns, .. } = self.examples;
        let mut entries = Vec::new();
        let drawn = Vec::from_iter((0..columns.len().isqrt()).map(|_| &columns[draw_uniform(columns.len(), random)]));
        // In a loop of their own, the columns come from memory together.
        drawn.iter().for_each(|column| _ = std::hint::black_box(column.1[0]));
        drawn.into_iter().for_each(|column| self.try_column(column, rows, &mut entries));
        if self.best.is_some() {
            return;
        }
        // A few sparse rows may be zero in every column that was drawn. Then any column that splits them will do.
        let mut used: Vec<u32> = rows.iter().flat_map(|&row| x.row(row as usize)).map(|cell| cell.0).collect();
        used.sort_unstable();
        used.dedup();
        while self.best.is_none() && !used.is_empty() {
            let column = used.swap_remove(draw_uniform(used.len(), random));
            self.try_column(&columns[columns.partition_point(|entry| entry.0 < column)], rows, &mut entries);
        }
    }

    /// `entries` is scratch space.
    fn try_column(&mut self, (column, all): &(u32, Vec<RowValue>), rows: &[u32], entries: &mut Vec<RowValue>) {
        entries.clear();
        if all.len() < rows.len() * LOOK_UP_COST {
            entries.extend(all.iter().filter(|entry| self.present[entry.0 as usize] > 0));
        } else {
            let values = rows.iter().map(|&row| (row, value(self.examples.x.row(row as usize), *column)));
            entries.extend(values.filter(|entry| entry.1 != 0.0));
            entries.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        }
        self.try_entries(*column, entries);
    }

    /// Sweeps from each end of a column towards zero, given the node's entries in order of value.
    fn try_entries(&mut self, column: u32, entries: &[RowValue]) {
        if entries.is_empty() {
            return;
        }
        let (negative, positive) = entries.split_at(entries.partition_point(|entry| entry.1 < 0.0));
        let has_zeros = entries.iter().map(|entry| u64::from(self.present[entry.0 as usize])).sum::<u64>() < self.size;
        let zero = has_zeros.then_some(0.0);
        self.sweep(column, negative.iter(), zero.or(positive.first().map(|entry| entry.1)));
        self.sweep(column, positive.iter().rev(), zero);
    }

    /// Tries a threshold after each of `entries`. `beyond` is the value that follows the last, if any does.
    fn sweep<'e>(&mut self, column: u32, entries: impl Iterator<Item = &'e RowValue> + Clone, beyond: Option<f32>) {
        let (mut size, mut squares, mut other_squares) = (0, 0, self.squares);
        let nexts = entries.clone().skip(1).map(|entry| entry.1).chain(beyond);
        for (&(row, value), next) in entries.clone().zip(nexts) {
            let (class, weight) = (self.examples.y[row as usize] as usize, u64::from(self.present[row as usize]));
            let (passed, left) = (self.passed[class], self.sizes[class] - self.passed[class]);
            squares += weight * (2 * passed + weight);
            other_squares -= weight * (2 * left - weight);
            self.passed[class] += weight;
            size += weight;
            if value != next {
                let purity = squares as f64 / size as f64 + other_squares as f64 / (self.size - size) as f64;
                let gain = purity - self.squares as f64 / self.size as f64;
                if self.best.is_none_or(|best| gain > best.gain) {
                    self.best = Some(Split { column, threshold: f64::from(value).midpoint(f64::from(next)), gain });
                }
            }
        }
        entries.for_each(|entry| self.passed[self.examples.y[entry.0 as usize] as usize] = 0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::metrics::sampling::seeded_cases;

    proptest! {
        #![proptest_config(seeded_cases(128))]

        #[test]
        fn the_best_split_is_that_of_trying_every_threshold_on_dense_rows(
            rows in prop::collection::vec((prop::array::uniform3(-2..3_i8), 0..3_u32, 1..4_u32), 60),
            node_size in prop_oneof![2..4_u32, 4..60_u32],
        ) {
            let x = Matrix::from_dense(3, rows.iter().map(|row| row.0.map(f32::from)));
            let (y, weights): (Vec<u32>, Vec<u32>) = rows.iter().map(|row| (row.1, row.2)).unzip();
            let node = &rows[..node_size as usize];
            let impurity = |wanted: &dyn Fn([i8; 3]) -> bool| {
                let mut sizes = [0.0; 3];
                node.iter().filter(|row| wanted(row.0)).for_each(|row| sizes[row.1 as usize] += f64::from(row.2));
                let size: f64 = sizes.iter().sum();
                sizes.iter().map(|count| count * (1.0 - count / size.max(1.0))).sum::<f64>()
            };
            let gain = |column: usize, threshold: f64| {
                let is_below = |row: [i8; 3]| f64::from(row[column]) <= threshold;
                impurity(&|_| true) - impurity(&is_below) - impurity(&|row| !is_below(row))
            };
            let plain = (0..15).map(|at| gain(at / 5, (at % 5) as f64 - 2.0)).fold(0.0, f64::max);
            let found = SplitSearch::new(&Examples::new(&x, &y, 3), &weights).best(&Vec::from_iter(0..node_size), None);
            prop_assert!((found.map_or(0.0, |split| split.gain) - plain).abs() < 1e-9);
            prop_assert!(found.is_none_or(|split| (gain(split.column as usize, split.threshold) - plain).abs() < 1e-9));
        }
    }
}
