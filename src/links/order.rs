//! Recitals follow the order of the articles: a hidden Markov model whose state is the article being explained.

use super::normalised;

/// The chances that the next recital is on the same article, a later one, an earlier one, or any at all.
const STAY: f64 = 0.4;
const FORWARD: f64 = 0.4;
const BACK: f64 = 0.05;
const JUMP: f64 = 0.15;

/// A step's probability is multiplied by this for each article that it skips.
const DECAY: f64 = 0.6;

/// For each recital, the chance of each article given only the other recitals, by the forward–backward algorithm.
/// `fits` holds how well each recital fits each article, above 0. Time is linear in its size.
pub(super) fn expected(fits: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let times = |a: &[f64], b: &[f64]| normalised(a.iter().zip(b).map(|(a, b)| a * b).collect());
    let width = fits.first().map_or(0, Vec::len);
    let mut chances = Vec::with_capacity(fits.len());
    let mut before: Vec<f64> = (0..width).map(|article| f64::from(article == 0)).collect();
    for fit in fits {
        let here = step(&before, FORWARD, BACK);
        before = times(&here, fit);
        chances.push(here);
    }
    let mut after = vec![1.0; width];
    for (here, fit) in chances.iter_mut().zip(fits).rev() {
        *here = times(here, &after);
        after = step(&times(&after, fit), BACK, FORWARD);
    }
    chances
}

/// Moves the chances on by one recital. What would pass an end of the act is lost.
fn step(from: &[f64], forward: f64, back: f64) -> Vec<f64> {
    let anywhere = JUMP * from.iter().sum::<f64>() / from.len() as f64;
    let mut to: Vec<f64> = from.iter().map(|chance| STAY * chance + anywhere).collect();
    let carry = |moving: f64, (to, from): (&mut f64, &f64), share: f64| {
        *to += share * (1.0 - DECAY) * moving;
        DECAY * moving + from
    };
    to.iter_mut().zip(from).fold(0.0, |moving, cell| carry(moving, cell, forward));
    to.iter_mut().zip(from).rev().fold(0.0, |moving, cell| carry(moving, cell, back));
    to
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_are_those_of_listing_every_path() {
        let fits = [[1.0, 0.2, 0.1, 0.3], [0.1, 0.1, 0.9, 0.2], [0.5, 0.4, 0.1, 1.0]].map(Vec::from);
        let chance = |from: usize, to: usize| {
            let far = (1.0 - DECAY) * DECAY.powi(from.abs_diff(to) as i32 - 1);
            JUMP / 4.0 + [BACK * far, STAY, FORWARD * far][usize::from(to >= from) + usize::from(to > from)]
        };
        for (recital, found) in expected(&fits).iter().enumerate() {
            let mut sums = vec![0.0; 4];
            for path in (0..64).map(|number| [number / 16, number / 4 % 4, number % 4]) {
                let fit: f64 = (0..3).filter(|&at| at != recital).map(|at| fits[at][path[at]]).product();
                sums[path[recital]] += fit * chance(0, path[0]) * chance(path[0], path[1]) * chance(path[1], path[2]);
            }
            assert!(normalised(sums).iter().zip(found).all(|(plain, fast)| (plain - fast).abs() < 1e-12), "{found:?}");
        }
    }
}
