//! What the page of a report or of a network holds.

mod examples;
mod groups;
mod history;
mod layers;
mod network;
mod overview;
mod quotes;
mod warnings;
mod wording;

use self::network::NetworkBuilder;
use crate::error::Result;
use crate::metrics::{Measure, is_too_large_for_all_paths};
use crate::network::View;
use crate::progress::Progress;
use crate::progress::WithoutNotes;
use crate::table::Table;
use crate::write::page::{Page, PageNetwork};

/// The most nodes on a page, and the most terms. The most important are kept.
const MAX_NODES: usize = 40_000;
const MAX_TERMS: usize = 300;

/// A page to explore the network in a browser, or its most important `max_nodes` if it has more.
///
/// [`write::page::html`](crate::write::page::html) writes it.
///
/// # Errors
/// If the corpus file is damaged, or the work is cancelled.
pub fn page(view: &View<'_>, max_nodes: Option<usize>, seed: u64, progress: &dyn Progress) -> Result<Page> {
    let network = NetworkBuilder::new(view, max_nodes, seed, progress)?.finish(progress);
    let title = wording::title(view)?;
    progress.check().map(|()| Page { title, network, seed, ..Page::default() })
}

/// What a report has worked out.
pub(crate) struct Findings<'f> {
    /// A row per node, with a column for each of `measures`.
    pub ranked: &'f Table,
    pub measures: &'f [Measure],
    pub similar: &'f Table,
    /// The articles that the recitals explain.
    pub links: Option<&'f Table>,
}

/// The page of a report, but for its terms.
pub(crate) fn report(view: &View<'_>, findings: Findings<'_>, seed: u64, progress: &dyn Progress) -> Result<Page> {
    let mut shown = NetworkBuilder::new(view, None, seed, progress)?;
    findings.links.inspect(|links| shown.add_links(links));
    shown.add_similar(findings.similar);
    let measures =
        findings.measures.iter().map(|measure| (measure.name(), shown.values(findings.ranked, &measure.name())));
    Ok(Page {
        title: wording::title(view)?,
        overview: Some(overview::of(view)?),
        measures: measures.collect(),
        paths_are_sampled: is_too_large_for_all_paths(&view.network.graph()),
        network: shown.finish(progress),
        terms: None,
        seed,
    })
}

/// The terms for the page of a report.
pub(crate) fn terms(view: &View<'_>, seed: u64, progress: &dyn Progress) -> Result<PageNetwork> {
    Ok(NetworkBuilder::new(view, None, seed, progress)?.finish(&WithoutNotes(progress)))
}
