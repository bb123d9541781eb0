//! The page that `report` and `export` write.

mod groups;
mod history;
mod layers;
mod network;
mod overview;
mod quotes;

use self::network::Shown;
use super::export::ExportOptions;
use super::input::Input;
use super::links::{LinksOptions, links};
use super::measure::Measure;
use super::series::Quiet;
use super::view::View;
use crate::document::PartKind;
use crate::error::{Error, Result};
use crate::links::Level;
use crate::network::{NodeKind, Subject};
use crate::progress::Progress;
use crate::table::Table;
use crate::write::page::{self, Page};

/// A page shows so many nodes, the most important; of terms, so many.
const MOST_NODES: usize = 40_000;
const MOST_TERMS: usize = 300;

/// A page with the network alone, or with its most important part if it is too large.
pub fn explore(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Page> {
    if options.by_year {
        return Err(Error::Usage("--by-year is for pictures; a page has a slider for the years".into()));
    }
    if options.flatten || options.evidence {
        return Err(Error::Usage("a page has its layers and sentences; leave out --flatten and --evidence".into()));
    }
    let view = options.view(input, progress)?;
    let network = Shown::new(&view, options.max_nodes, options.seed, progress).finish(progress);
    Ok(Page { title: input.title.clone(), network, seed: options.seed, ..Page::default() })
}

/// What a report has worked out.
pub(super) struct Findings<'f> {
    /// A row per node, with a column for each of `measures`.
    pub ranked: &'f Table,
    pub measures: &'f [Measure],
    pub similar: &'f Table,
}

/// The page of a report, but for its terms.
pub(super) fn report(view: &View<'_>, findings: Findings<'_>, seed: u64, progress: &dyn Progress) -> Page {
    let mut shown = Shown::new(view, None, seed, progress);
    let has_paragraphs = view.network.nodes.iter().any(|node| node.kind == NodeKind::Part(PartKind::Paragraph));
    let level = if has_paragraphs { Level::Paragraph } else { Level::Article };
    // Acts that have no recitals give an error, and so no links.
    if view.network.subject == Subject::Parts
        && let Ok(found) = links(view.input, &LinksOptions { level, seed, ..LinksOptions::default() }, &Quiet(progress))
    {
        shown.add_links(&found);
    }
    shown.add_similar(findings.similar);
    let measures = findings.measures.iter().map(|own| (own.name(), shown.values(findings.ranked, &own.name())));
    Page {
        title: view.input.title.clone(),
        overview: Some(overview::of(view)),
        measures: measures.collect(),
        network: shown.finish(progress),
        terms: None,
        seed,
    }
}

/// The terms for the page of a report.
pub(super) fn terms(view: &View<'_>, seed: u64, progress: &dyn Progress) -> page::Network {
    Shown::new(view, None, seed, progress).finish(&Quiet(progress))
}
