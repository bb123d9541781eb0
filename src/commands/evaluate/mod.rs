//! `evaluate`: how well each similarity method agrees with a user's own answers.

mod queries;

use std::path::{Path, PathBuf};

use self::queries::Judged;
use super::input::Input;
use super::similar::{Filters, MethodOptions, Pairs, read_drafts, searched};
use super::view::{NetworkOptions, View};
use crate::error::{Error, ReadError, Result};
use crate::graph::NodeId;
use crate::learn::{Hits, Interval, bootstrap, mean, pearson, spearman};
use crate::progress::Progress;
use crate::read::{self, Row};
use crate::similar::{Collection, Match, Method, Settings, Similarity};
use crate::table::{Column, Table};

/// The results of each query that are judged, as at TREC.
const DEPTH: usize = 1000;
const DEFAULT_K: usize = 10;

/// The methods that are quick, and need no file.
const QUICK: [Method; 10] = {
    use Method::{Bm25, CitingText, Cocitation, Coupling, Diffusion, Hybrid, Lsa, Passages, Statutes, Tfidf};
    [Hybrid, Tfidf, Bm25, Passages, Lsa, CitingText, Diffusion, Coupling, Cocitation, Statutes]
};

/// The options of [`evaluate`]. It needs `pairs` or `relevant`.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(group = clap::ArgGroup::new("answers").required(true).args(["pairs", "relevant"]))]
pub struct EvaluateOptions {
    /// A table with two cases and your score for them in each row
    #[arg(long, value_name = "CSV", conflicts_with_all = ["query", "k", "Filters"])]
    pub pairs: Option<PathBuf>,
    /// The cases that each query should find: a table of query, id and optionally relevance, or TREC qrels
    #[arg(long, value_name = "FILE")]
    pub relevant: Option<PathBuf>,
    /// The queries, as a document or a folder; may be repeated [default: the queries are cases of the sources]
    #[arg(long, value_name = "PATH")]
    pub query: Vec<PathBuf>,
    /// The results that precision and recall look at [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=DEPTH as u64))]
    pub k: Option<usize>,
    /// The methods to compare [default: the quick ones that the sources allow]
    #[arg(long, value_name = "M,…", value_enum, value_delimiter = ',')]
    pub method: Vec<Method>,
    /// Which cases may be found. A relevant case that they leave out does not count.
    #[command(flatten)]
    pub filters: Filters,
    /// What the methods may be told.
    #[command(flatten)]
    pub methods: MethodOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

impl EvaluateOptions {
    /// The files that it reads besides the sources.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.query.iter().chain(&self.pairs).chain(&self.relevant).cloned().chain(self.methods.inputs()).collect()
    }
}

/// A row per method. For pairs: `method`, `pearson`, `spearman` and `pairs`. For queries: `method`, `map`, `mrr`,
/// `precision`, `recall`, `k` and `queries`. Each measure is followed by its 95% interval, as `_low` and `_high`.
pub fn evaluate(input: &Input, options: &EvaluateOptions, progress: &dyn Progress) -> Result<Table> {
    // As in `similar`, cases that are only cited stay as evidence.
    let view = View::new(input, &NetworkOptions { held_only: false, ..options.network.clone() }, progress)?;
    match (&options.pairs, &options.relevant) {
        (Some(path), None) => against_pairs(&view, path, options, progress),
        (None, Some(path)) => against_queries(&view, path, options, progress),
        _ => Err(Error::Usage("give either --pairs or --relevant".into())),
    }
}

fn against_pairs(view: &View<'_>, path: &Path, options: &EvaluateOptions, progress: &dyn Progress) -> Result<Table> {
    let pairs = Pairs::read(path, view)?;
    let expected = expected_scores(path, &pairs.rows, score_column(path, pairs.header.as_ref())?)?;
    let collection = view.collection(&[], progress);
    let table = measure(&collection, options, ["pearson", "spearman"], progress, |method, similarity| {
        let both: Vec<(f64, f64)> =
            similarity.scores(&pairs.nodes, progress).into_iter().zip(expected.clone()).collect();
        if pearson(&both).is_none() {
            progress.note(&format!("{} gives every pair {}, so it has no correlation.", method.name(), both[0].0));
        }
        [pearson, spearman].map(|statistic| bootstrap(&both, statistic, options.methods.seed))
    })?;
    Ok(with_count(table, "pairs", expected.len()))
}

/// The column after the two cases or, of several, the one whose heading says that it is the score.
fn score_column(path: &Path, header: Option<&Row>) -> Result<usize> {
    let Some(header) = header.filter(|header| header.cells.iter().skip(2).filter(|cell| !cell.is_empty()).count() > 1)
    else {
        return Ok(2);
    };
    let is_score = |column: &usize| {
        let heading = header.cell(*column).to_lowercase();
        ["score", "similarity", "expert", "rating"].iter().any(|word| heading.contains(word))
    };
    match (2..header.cells.len()).filter(is_score).collect::<Vec<_>>()[..] {
        [column] => Ok(column),
        _ => {
            Err(ReadError::at(path, header.line, "several columns could be the score; head just one \"score\"").into())
        }
    }
}

fn expected_scores(path: &Path, rows: &[Row], column: usize) -> Result<Vec<f64>> {
    let score = |row: &Row| match row.cell(column) {
        "" => Err(ReadError::at(path, row.line, "expected a score after the two cases")),
        cell => read::number(cell)
            .ok_or_else(|| ReadError::at(path, row.line, format!("the score \"{cell}\" is not a number"))),
    };
    let scores = rows.iter().map(score).collect::<std::result::Result<Vec<f64>, _>>()?;
    let problem = match scores[..] {
        [] | [_] | [_, _] => "a correlation needs at least 3 pairs".into(),
        [first, ..] if scores.iter().all(|&score| score == first) => {
            format!("every score is {first}, and a correlation needs scores that differ")
        }
        _ => return Ok(scores),
    };
    Err(ReadError::new(path, problem).into())
}

fn against_queries(view: &View<'_>, path: &Path, options: &EvaluateOptions, progress: &dyn Progress) -> Result<Table> {
    let judgements = read::read_relevance(path)?;
    let drafts = read_drafts(view.input, &options.query, &[], progress)?;
    if drafts.is_empty() && !options.query.is_empty() {
        return Err(Error::NoResult("--query holds no document that can be read".into()));
    }
    let collection = searched(view, &options.network, &drafts, progress)?;
    let mut judged = queries::judged(view, &collection, path, &judgements, progress)?;
    let queries_of = |judged: &[Judged]| judged.iter().map(|judged| judged.query).collect::<Vec<NodeId>>();
    let passes = options.filters.eligible(&view.network, &collection, &queries_of(&judged), false, progress)?;
    judged.iter_mut().for_each(|Judged { query, relevant, .. }| relevant.retain(|&node| passes(*query, node)));
    judged.retain(|judged| judged.relevant_count() > 0);
    if judged.is_empty() {
        return Err(Error::NoResult("the filters leave no query a relevant case".into()));
    }
    let (queries, eligible) = (queries_of(&judged), |query, node| can_be_found(view, node) && passes(query, node));
    let k = options.k.unwrap_or(DEFAULT_K);
    let table = measure(&collection, options, ["map", "mrr", "precision", "recall"], progress, |_, similarity| {
        let hits = |(judged, found): (&Judged, Vec<Match>)| {
            Hits::new(found.iter().map(|found| judged.relevant.contains(&found.node)), judged.relevant_count())
        };
        let hits: Vec<Hits> =
            judged.iter().zip(similarity.nearest(&queries, DEPTH, &eligible, progress)).map(hits).collect();
        let measures: [&dyn Fn(&Hits) -> f64; 4] =
            [&Hits::average_precision, &Hits::reciprocal_rank, &|hits| hits.precision(k), &|hits| hits.recall(k)];
        measures.map(|measure| bootstrap(&hits.iter().map(measure).collect::<Vec<_>>(), mean, options.methods.seed))
    })?;
    Ok(with_count(with_count(table, "k", k), "queries", queries.len()))
}

/// Among documents, only the cases that they hold are results.
fn can_be_found(view: &View<'_>, node: NodeId) -> bool {
    view.input.corpus().is_none() || !view.network.node(node).is_only_cited
}

/// The methods that were asked for, each once, or else the default ones; and their settings.
fn chosen(collection: &Collection<'_>, options: &EvaluateOptions) -> Result<(Vec<Method>, Settings)> {
    let asked = &options.method;
    let methods: Vec<Method> = if asked.is_empty() {
        QUICK.into_iter().filter(|method| collection.corpus().is_some() || !method.needs_documents()).collect()
    } else {
        (0..asked.len()).filter(|&at| !asked[..at].contains(&asked[at])).map(|at| asked[at]).collect()
    };
    let settings = options.methods.checked(&methods)?;
    Ok((methods, settings))
}

/// Fits one method at a time, and tabulates the measures that `judge` gives it.
fn measure<const N: usize>(
    collection: &Collection<'_>,
    options: &EvaluateOptions,
    names: [&str; N],
    progress: &dyn Progress,
    judge: impl Fn(Method, &dyn Similarity) -> [Interval; N],
) -> Result<Table> {
    let (methods, settings) = chosen(collection, options)?;
    let row = |&method: &Method| Ok(judge(method, &*method.fit(collection, &settings, progress)?));
    let rows: Vec<[Interval; N]> = methods.iter().map(row).collect::<Result<_>>()?;
    let table = Table::default().with("method", Column::text(methods.iter().map(|method| method.name())));
    Ok(names.iter().enumerate().fold(table, |table, (at, name)| {
        let column = |part: fn(&Interval) -> f64| Column::Float(rows.iter().map(|row| part(&row[at])).collect());
        table
            .with(name, column(|interval| interval.value))
            .with(&format!("{name}_low"), column(|interval| interval.low))
            .with(&format!("{name}_high"), column(|interval| interval.high))
    }))
}

fn with_count(table: Table, name: &str, count: usize) -> Table {
    let column = Column::Count(vec![count; table.row_count()]);
    table.with(name, column)
}
