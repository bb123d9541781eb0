//! `similar` and `evaluate`: the cases most like a query, and how well each method finds them.

use crate::error::Result;
use crate::input::Input;
use crate::progress::Progress;
use crate::similar::evaluate::{EvaluateOptions, against_pairs, against_queries};
use crate::similar::search::{SimilarOptions, nearest, score_pairs, with_cited_cases};
use crate::table::Table;

/// A row per result: `query`, `rank`, `id`, `label`, `score`, `already_cited` and `why`. For pairs: `a`, `b`, `score`.
pub fn similar(input: &Input, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    match &options.pairs {
        Some(pairs) => score_pairs(&with_cited_cases(input, &options.network, progress)?, pairs, options, progress),
        None => nearest(input, options, progress),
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
