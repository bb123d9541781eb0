//! `similar` and `evaluate`: the cases most like a query, and how well each method finds them.

use crate::error::Result;
use crate::input::Input;
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::similar::evaluate::{EvaluateOptions, against_pairs, against_queries};
use crate::similar::search::{SimilarOptions, nearest, score_pairs};
use crate::table::Table;

/// A row per result: `query`, `rank`, `id`, `label`, `score`, `already_cited` and `why`. For pairs: `a`, `b`, `score`.
pub fn similar(input: &Input, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let view = with_cited_cases(input, &options.network, progress)?;
    match &options.pairs {
        Some(pairs) => score_pairs(&view, pairs, options, progress),
        None => nearest(&view, options, progress),
    }
}

/// A row per method. For pairs: `method`, `pearson`, `spearman` and `pairs`. For queries: `method`, `map`, `mrr`,
/// `precision`, `recall`, `k` and `queries`. Each measure is followed by its 95% interval, as `_low` and `_high`.
pub fn evaluate(input: &Input, options: &EvaluateOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let view = with_cited_cases(input, &options.network, progress)?;
    match (&options.pairs, &options.relevant) {
        (Some(pairs), _) => against_pairs(&view, pairs, options, progress),
        (None, relevant) => against_queries(&view, relevant.as_ref().expect("it was checked"), options, progress),
    }
}

/// Cases that are only cited are the best evidence of similarity, so `held_only` filters the results, not the network.
fn with_cited_cases<'i>(input: &'i Input, options: &NetworkOptions, progress: &dyn Progress) -> Result<View<'i>> {
    View::new(input, &NetworkOptions { held_only: false, ..options.clone() }, progress)
}
