//! How well each similarity method agrees with a user's own answers.

mod queries;

use self::queries::Judged;
use super::method::Purpose;
use super::search::{Filters, InNetwork, MethodOptions, Pairs, Sieve, read_drafts, read_queries, searched};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::learn::{Interval, RelevantRanks, bootstrap, mean, pearson, spearman};
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::read::{self, Row, Source};
use crate::similar::{Collection, Match, Method, Similarity};
use crate::table::{Column, Table};
use crate::util::lists::distinct;
use crate::util::options::{exclude, within};

/// The results of each query that are judged, as at TREC.
const DEPTH: usize = 1000;
const DEFAULT_K: usize = 10;

/// The methods that are quick, and need no file.
const QUICK: [Method; 10] = {
    use Method::{Bm25, CitingText, Cocitation, Coupling, Diffusion, Hybrid, Lsa, Passages, Statutes, Tfidf};
    [Hybrid, Tfidf, Bm25, Passages, Lsa, CitingText, Diffusion, Coupling, Cocitation, Statutes]
};

/// The options of [`evaluate`](crate::commands::evaluate). It needs `pairs` or `relevant`.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct EvaluateOptions {
    /// A table with two cases and your score for them in each row
    #[cfg_attr(feature = "cli", arg(long, value_name = "CSV"))]
    pub pairs: Option<Source>,
    /// The cases that each query should find: a table of query, id and optionally relevance, or TREC qrels
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub relevant: Option<Source>,
    /// The queries, as a document or a folder; may be repeated [default: the queries are cases of the sources]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH"))]
    pub query: Vec<Source>,
    /// The results that precision and recall look at [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub k: Option<usize>,
    /// The methods to compare [default: the quick ones that the sources allow]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M,…", value_enum, value_delimiter = ','))]
    pub method: Vec<Method>,
    /// Which cases may be found. A relevant case that they leave out does not count.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub filters: Filters,
    /// What the methods may be told.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub methods: MethodOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl EvaluateOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let pairs = ("pairs", self.pairs.is_some());
        if pairs.1 == self.relevant.is_some() {
            return Err(Error::Usage("give either `pairs` or `relevant`".into()));
        }
        within("k", self.k, 1..=DEPTH)?;
        self.methods.check_lengths()?;
        exclude(pairs, &[("query", !self.query.is_empty()), ("k", self.k.is_some())])?;
        exclude(pairs, &self.filters.given())?;
        self.network.check_walks(&self.methods.walks)
    }
}

pub(crate) fn against_pairs(
    view: &View<'_>,
    source: &Source,
    options: &EvaluateOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let pairs = Pairs::read(source, view)?;
    let expected = expected_scores(source, &pairs.rows, score_column(source, pairs.header.as_ref())?)?;
    let collection = Collection::of_view(view, &[])?;
    let table = measure(view, &collection, options, ["pearson", "spearman"], progress, |method, similarity| {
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
fn score_column(source: &Source, header: Option<&Row>) -> Result<usize> {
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
        _ => Err(source.error_at(header.line, "several columns could be the score; head just one \"score\"").into()),
    }
}

fn expected_scores(source: &Source, rows: &[Row], column: usize) -> Result<Vec<f64>> {
    let score = |row: &Row| match row.cell(column) {
        "" => Err(source.error_at(row.line, "expected a score after the two cases")),
        cell => {
            read::number(cell).ok_or_else(|| source.error_at(row.line, format!("the score \"{cell}\" is not a number")))
        }
    };
    let scores = rows.iter().map(score).collect::<std::result::Result<Vec<f64>, _>>()?;
    let problem = match scores[..] {
        [] | [_] | [_, _] => "a correlation needs at least 3 pairs".into(),
        [first, ..] if scores.iter().all(|&score| score == first) => {
            format!("every score is {first}, and a correlation needs scores that differ")
        }
        _ => return Ok(scores),
    };
    Err(source.error(problem).into())
}

pub(crate) fn against_queries(
    view: &View<'_>,
    source: &Source,
    options: &EvaluateOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let judgements = read::read_relevance(source)?;
    let drafts = match &options.query[..] {
        [] => Vec::new(),
        paths => {
            read_drafts(view.input.corpus_for("`query`")?, read_queries(view.input, ("query", paths), progress)?, &[])?
                .0
        }
    };
    if drafts.is_empty() && !options.query.is_empty() {
        return Err(Error::NoResult("`query` holds no document that can be read".into()));
    }
    let collection = searched(view, &drafts, progress)?;
    let mut judged = queries::judged(view, &collection, source, &judgements, progress)?;
    let queries_of = |judged: &[Judged]| judged.iter().map(|judged| judged.query).collect::<Vec<NodeId>>();
    let names = InNetwork(&view.network, Vec::new());
    let sieve = Sieve::new(&options.filters, &collection, &names, false)?;
    let passes = sieve.eligible(judged.iter().map(|it| (it.query, collection.subject(it.query))).collect())?;
    judged.iter_mut().for_each(|Judged { query, relevant, .. }| relevant.retain(|&node| passes(*query, node)));
    judged.retain(|judged| judged.relevant_count() > 0);
    if judged.is_empty() {
        return Err(Error::NoResult("the filters leave no query a relevant case".into()));
    }
    let (queries, eligible) = (queries_of(&judged), |query, node| can_be_found(view, node) && passes(query, node));
    let k = options.k.unwrap_or(DEFAULT_K);
    let table =
        measure(view, &collection, options, ["map", "mrr", "precision", "recall"], progress, |_, similarity| {
            let ranks = |(judged, found): (&Judged, Vec<Match>)| {
                RelevantRanks::new(
                    found.iter().map(|found| judged.relevant.contains(&found.node)),
                    judged.relevant_count(),
                )
            };
            let ranks: Vec<RelevantRanks> =
                judged.iter().zip(similarity.nearest(&queries, DEPTH, &eligible, progress)).map(ranks).collect();
            let measures: [&dyn Fn(&RelevantRanks) -> f64; 4] = [
                &RelevantRanks::average_precision,
                &RelevantRanks::reciprocal_rank,
                &|ranks| ranks.precision(k),
                &|ranks| ranks.recall(k),
            ];
            measures
                .map(|measure| bootstrap(&ranks.iter().map(measure).collect::<Vec<_>>(), mean, options.methods.seed))
        })?;
    sieve.note_gaps(queries.iter().map(|&query| collection.subject(query)), progress)?;
    Ok(with_count(with_count(table, "k", k), "queries", queries.len()))
}

/// Among documents, only the cases that they hold are results.
fn can_be_found(view: &View<'_>, node: NodeId) -> bool {
    !view.input.has_documents() || !view.network.node(node).is_only_cited
}

/// The methods that were asked for, each once, or else the default ones.
fn chosen(collection: &Collection<'_>, asked: &[Method]) -> Vec<Method> {
    let suits = |method: &Method| collection.corpus().is_some() || !method.needs_documents();
    if asked.is_empty() { QUICK.into_iter().filter(suits).collect() } else { distinct(asked) }
}

/// Fits one method at a time, and tabulates the measures that `judge` gives it.
fn measure<const N: usize>(
    view: &View<'_>,
    collection: &Collection<'_>,
    options: &EvaluateOptions,
    names: [&str; N],
    progress: &dyn Progress,
    judge: impl Fn(Method, &dyn Similarity) -> [Interval; N],
) -> Result<Table> {
    let methods = chosen(collection, &options.method);
    let settings = options.methods.for_view(view, &methods, progress)?;
    let purpose = if options.pairs.is_some() { Purpose::Pairs } else { Purpose::Searches };
    let row = |&method: &Method| Ok(judge(method, &*method.fit_for(purpose, collection, &settings, progress)?));
    let rows: Vec<[Interval; N]> = methods.iter().map(row).collect::<Result<_>>()?;
    progress.check()?;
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
