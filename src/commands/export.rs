//! `export`: a network as a table of edges, a picture, a page or a graph file.

use crate::error::Result;
use crate::input::Input;
use crate::network::{NetworkKind, NetworkOptions, Subject, View};
use crate::present::{self, PictureOptions};
use crate::progress::{Progress, WithoutNotes};
use crate::table::Table;
use crate::util::options::{at_least_one, exclude, refuse};
use crate::write::page::Page;
use crate::write::{GraphFile, Picture};

/// A number for each edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum EdgeMeasure {
    /// The share of shortest paths that run along it
    Betweenness,
}

/// The options of [`export`], [`draw`], [`explore`] and [`exchange`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ExportOptions {
    /// In a table, add the first sentence behind each edge
    #[cfg_attr(feature = "cli", arg(long))]
    pub evidence: bool,
    /// Give the one edge for each pair that measures see, in the layer of its gravest treatment
    #[cfg_attr(feature = "cli", arg(long))]
    pub flatten: bool,
    /// In a table, add this measure of each edge
    #[cfg_attr(feature = "cli", arg(long, value_name = "MEASURE"))]
    pub by: Option<EdgeMeasure>,
    /// In place of a network, draw its terms as a word cloud, in .svg
    #[cfg_attr(feature = "cli", arg(long))]
    pub cloud: bool,
    /// What a picture shows.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub picture: PictureOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl ExportOptions {
    pub(crate) fn check(&self) -> Result<()> {
        at_least_one("max_nodes", self.picture.max_nodes)?;
        exclude(("flatten", self.flatten), &[("evidence", self.evidence)])?;
        self.network.check()
    }

    /// Refuses the options that are only for tables.
    fn check_not_a_table(&self) -> Result<()> {
        let problem = "is for tables; write .csv or .jsonl";
        refuse([(self.evidence, "evidence", problem), (self.by.is_some(), "by", problem)])
    }

    /// Refuses the options that are only for pictures, but for those that are `allowed`.
    fn check_not_a_picture(&self, allowed: &[&str]) -> Result<()> {
        let problem =
            "is for pictures, in .svg or .dot; other formats keep every edge, unless `around` or `where` cuts them";
        refuse(self.picture.given().map(|(option, is_given)| (is_given && !allowed.contains(&option), option, problem)))
    }

    fn view<'i>(&self, input: &'i Input, progress: &dyn Progress) -> Result<View<'i>> {
        self.check()?;
        refuse([(self.cloud && self.network.kind != Some(NetworkKind::Terms), "cloud", "needs `network=terms`")])?;
        let view = View::new(input, &self.network, progress)?;
        Ok(if self.flatten { view.flattened() } else { view })
    }
}

/// A row per edge and layer, as [`View::edge_table`] gives them.
pub fn export(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Table> {
    options.check_not_a_picture(&[])?;
    let view = options.view(input, progress)?;
    let is_from_file = view.network.subject == Subject::Listed && view.kind() == NetworkKind::Citations;
    let has_undirected = view.network.layers.layers().iter().any(|layer| !layer.graph.is_directed());
    if is_from_file && has_undirected && !options.network.undirected {
        progress.note(
            "A table does not record that edges are undirected: read it with `undirected`, or export a graph file.",
        );
    }
    let table = view.edge_table(options.evidence)?;
    Ok(match options.by {
        Some(EdgeMeasure::Betweenness) => table.with("betweenness", view.edge_betweenness(progress)?),
        None => table,
    })
}

/// A [picture](present::picture) of the network.
pub fn draw(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Picture> {
    options.check_not_a_table()?;
    present::picture(&options.view(input, progress)?, &options.picture, progress)
}

/// A [page](present::page) with the network alone, which can also be written as a [word cloud](crate::write::cloud).
pub fn explore(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Page> {
    options.check_not_a_table().and(options.check_not_a_picture(&["max_nodes", "title"]))?;
    refuse([(options.flatten, "flatten", "is not for a page, which has a switch for each layer")])?;
    let PictureOptions { max_nodes, seed, ref title, .. } = options.picture;
    // A page's notes on its edges say nothing of a cloud.
    let told = if options.cloud { &WithoutNotes(progress) } else { progress };
    let page = present::page(&options.view(input, progress)?, max_nodes, seed, told)?;
    Ok(Page { title: title.clone().unwrap_or(page.title), ..page })
}

/// The whole network as a [graph file](present::graph_file).
pub fn exchange(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<GraphFile> {
    options.check_not_a_table().and(options.check_not_a_picture(&[]))?;
    Ok(GraphFile { is_flat: options.flatten, ..present::graph_file(&options.view(input, progress)?)? })
}
