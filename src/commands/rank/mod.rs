//! `rank`: measures of every node.

mod per_layer;
mod series;
mod sums;

pub use self::series::rank_chart;
pub use self::sums::rank_shard;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::metrics::{Measure, MeasureOptions, scores_given};
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::read::Source;
use crate::table::Table;
use crate::util::lists::distinct;
use crate::util::options::{at_least_one, exclude, refuse};
use crate::util::shard::Shard;

/// The options of [`rank`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct RankOptions {
    /// The measures; the first sorts the rows [default: pagerank]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M,…", value_delimiter = ','))]
    pub by: Vec<Measure>,
    /// Give only so many rows, or so many for each date of a series [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub top: Option<usize>,
    /// Give a series: the measures and their percentiles as of every N years
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub every: Option<u16>,
    /// In a series, count only the citations or the words of the last N years [default: of all the years so far]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub window: Option<u16>,
    /// Add each measure as each layer alone gives it, in columns such as pagerank_followed
    #[cfg_attr(feature = "cli", arg(long))]
    pub per_layer: bool,
    /// Let PageRank's walk start again from this node only; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub personalize: Vec<String>,
    /// In a series, give the rows of this case only; may be repeated
    #[serde(rename = "case")]
    #[cfg_attr(feature = "cli", arg(long = "case", value_name = "CASE"))]
    pub cases: Vec<String>,
    /// Search from only the Kth of N shares of the nodes, and write the sums to `output=FILE.sums`
    #[cfg_attr(feature = "cli", arg(long, value_name = "K/N"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub shard: Option<Shard>,
    /// Take betweenness, closeness and harmonic from the files of all the shards
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", num_args = 1..))]
    pub sums: Vec<Source>,
    /// How they are worked out.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub measuring: MeasureOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl RankOptions {
    /// The measures that were asked for, without repeats.
    fn measures(&self) -> Vec<Measure> {
        if self.by.is_empty() { vec![Measure::Pagerank] } else { distinct(&self.by) }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (every, samples) = (("every", self.every.is_some()), ("samples", self.measuring.samples.is_some()));
        let sums = ("sums", !self.sums.is_empty());
        at_least_one("top", self.top)?;
        at_least_one("every", self.every.map(usize::from))?;
        refuse([(!self.cases.is_empty() && self.every.is_none(), "case", "needs `every`")])?;
        at_least_one("window", self.window.map(usize::from))?;
        refuse([(self.window.is_some() && self.every.is_none(), "window", "needs `every`")])?;
        exclude(("top", self.top.is_some()), &[("case", !self.cases.is_empty())])?;
        exclude(("per_layer", self.per_layer), &[every, sums, ("shard", self.shard.is_some())])?;
        exclude(("shard", self.shard.is_some()), &[every, samples, sums])?;
        exclude(sums, &[every, samples])?;
        self.network.check()
    }
}

/// A row per node: `id`, `label` and the measures, sorted by the first. In a series, a row per date and node.
pub fn rank(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    if options.shard.is_some() {
        return Err(Error::option("shard", "gives no table; write it with `output=FILE.sums`"));
    }
    let measures = options.measures();
    if let Some(years) = options.every {
        return Ok(series::table(&series::rows(input, options, years, progress)?, &measures));
    }
    let has_labels = options.per_layer || measures.iter().any(|it| it.is_across_layers());
    let view = View::labelled_if(has_labels, input, &options.network, progress)?;
    let (network, measuring) = (&view.network, view.personalized(&options.measuring, &options.personalize)?);
    let sums = (!options.sums.is_empty()).then(|| sums::read(&options.sums, &network.graph())).transpose()?;
    let scores = scores_given(sums.as_ref(), network, &measures, &measuring, progress)?;
    let table = network.score_table(&scores, options.top);
    if !options.per_layer {
        return Ok(table);
    }
    let rows = &scores.ranking(measures[0])[..table.row_count()];
    per_layer::appended(table, network, rows, &measures, &measuring, progress)
}
