//! `report`: the main job, from judgments to a page, tables and pictures.

use std::path::PathBuf;

use super::draw::{DEFAULT_NODES, picture};
use super::input::Input;
use super::measure::{Measure, MeasureOptions};
use super::page::{self, Findings};
use super::rank::ranked;
use super::scores::{is_too_large_for_all_paths, scores};
use super::similar::{MethodOptions, SimilarOptions, nearest};
use super::view::{NetworkKind, NetworkOptions, TermUnit, View};
use super::{counted, export};
use crate::error::{Error, Result};
use crate::guard::{Fill, Guard};
use crate::network::Subject;
use crate::network::parts::CITES;
use crate::progress::Progress;
use crate::write::{self, Picture, TableFormat};

#[rustfmt::skip]
const MEASURES: [Measure; 10] = [
    Measure::Pagerank, Measure::InDegree, Measure::OutDegree, Measure::Degree, Measure::Strength, Measure::Betweenness,
    Measure::Closeness, Measure::Harmonic, Measure::Authority, Measure::Hub,
];

/// The sources from which the path measures of a large network are estimated.
const SAMPLES: usize = 1000;

/// The last is written only of documents.
const FILES: [&str; 6] = ["index.html", "nodes.csv", "edges.csv", "similar.csv", "citations.dot", "terms.dot"];

/// The options of [`report`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ReportOptions {
    /// The folder to write into
    #[arg(short = 'o', long = "output", value_name = "DIR")]
    pub folder: PathBuf,
    /// Draw at most so many nodes in each picture [default: 70]
    #[arg(long, value_name = "N", value_parser = crate::commands::at_least_one())]
    pub max_nodes: Option<usize>,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// Which part of the citation network. `--min-shared` and `--weight` are for the term picture.
    #[command(flatten)]
    pub network: NetworkOptions,
}

impl ReportOptions {
    /// Fails if the files that every report has may not be written. It needs nothing to have been read.
    pub fn check(&self, guard: &Guard) -> Result<()> {
        guard.check_report(&self.folder, &FILES[..FILES.len() - 1])
    }
}

fn files(input: &Input) -> &'static [&'static str] {
    &FILES[..FILES.len() - usize::from(input.corpus().is_none())]
}

/// Writes a page, tables and pictures in place of any older report, and gives a summary for people to read.
pub fn report(input: &Input, options: &ReportOptions, progress: &dyn Progress) -> Result<String> {
    let NetworkOptions { min_shared, weight, unit, level, .. } = options.network;
    if !matches!(options.network.kind_for(input), NetworkKind::Citations | NetworkKind::Parts) {
        return Err(Error::Usage(
            "a report covers citations or parts, and terms; for one network alone use rank or export".into(),
        ));
    }
    input.guard.check_report(&options.folder, files(input))?;
    let cuts = NetworkOptions { min_shared: None, weight: Default::default(), unit: None, ..options.network.clone() };
    let view = View::new(input, &cuts, progress)?;
    let max_nodes = options.max_nodes.unwrap_or(DEFAULT_NODES);
    let [_, nodes, edges, similar, citations, terms] = FILES;
    let samples = is_too_large_for_all_paths(&view.network.graph()).then_some(SAMPLES);
    let measuring = MeasureOptions { samples, alpha: None, seed: options.seed };
    let ranked = ranked(&view.network, &MEASURES, &scores(&view.network, &MEASURES, &measuring, progress)?, None);
    let every_case =
        SimilarOptions { methods: MethodOptions { seed: options.seed, ..Default::default() }, ..Default::default() };
    let likes = nearest(&view, &every_case, progress)?;
    let mut page =
        page::report(&view, Findings { ranked: &ranked, measures: &MEASURES, similar: &likes }, options.seed, progress);
    let (citation_picture, mut term_picture) = (picture(&view, max_nodes, progress), Picture::default());
    if input.corpus().is_some() {
        let level = level.filter(|_| unit == Some(TermUnit::Part) && input.links.is_none());
        let network = NetworkOptions {
            kind: Some(NetworkKind::Terms),
            min_shared,
            weight,
            unit,
            level,
            ..NetworkOptions::default()
        };
        term_picture = match View::new(input, &network, progress) {
            Ok(view) => {
                page.terms = Some(page::terms(&view, options.seed, progress));
                picture(&view, max_nodes, progress)
            }
            Err(Error::NoResult(reason)) => {
                progress.note(&format!("{}: {reason}", options.folder.join(terms).display()));
                Picture { caption: reason, ..Picture::default() }
            }
            Err(error) => return Err(error),
        };
    }
    let edge_table = export::edge_table(input, &view, input.corpus().is_some())?;
    let beside: [(&str, Fill<'_>); 5] = [
        (nodes, &|out| write::table(&ranked, TableFormat::Csv, out)),
        (edges, &|out| write::table(&edge_table, TableFormat::Csv, out)),
        (similar, &|out| write::table(&likes, TableFormat::Csv, out)),
        (citations, &|out| write::dot(&citation_picture, out)),
        (terms, &|out| write::dot(&term_picture, out)),
    ];
    let beside = Vec::from_iter(beside.into_iter().filter(|(name, _)| files(input).contains(name)));
    input.guard.write_report(&options.folder, &|out| write::page::html(&page, out), &beside)?;
    Ok(summary(input, &view, options))
}

fn summary(input: &Input, view: &View<'_>, options: &ReportOptions) -> String {
    const LEADERS: usize = 5;
    let (network, graph) = (&view.network, view.network.graph());
    let mut lines = Vec::new();
    if let Some(corpus) = input.corpus().filter(|_| network.subject == Subject::Parts) {
        let acts = corpus.entries().iter().filter(|entry| !entry.metadata.parts.is_empty());
        lines.push(format!("Read {}.", counted(acts.count(), "act")));
    } else if let Some(corpus) = input.corpus() {
        let tally = corpus.tally();
        lines.push(format!(
            "Read {} of {}.",
            counted(corpus.entries().len(), "document"),
            counted(corpus.held().len(), "case")
        ));
        let [held, not_held, ambiguous] =
            [tally.held, tally.not_held, tally.ambiguous].map(|count| counted(count, "mention"));
        lines.push(format!("Found {held} of those cases, {not_held} of others and {ambiguous} that fit several."));
    }
    let sizes =
        (counted(graph.node_count(), network.subject.noun()), counted(network.layers.flatten().edge_count(), "edge"));
    lines.push(format!("The network has {} and {}.", sizes.0, sizes.1));
    let cites = network.layers.layers().iter().find(|layer| network.subject == Subject::Parts && layer.name == CITES);
    let graph = cites.map_or(&*graph, |layer| &layer.graph);
    let mut cited: Vec<(usize, u32)> =
        graph.nodes().map(|node| (graph.incoming().degree(node), node)).filter(|node| node.0 > 0).collect();
    cited.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    lines.extend(
        (!cited.is_empty()).then(|| if graph.is_directed() { "\nMost cited:" } else { "\nMost linked:" }.to_owned()),
    );
    lines.extend(
        cited
            .iter()
            .take(LEADERS)
            .map(|&(count, node)| format!("{count:>6}  {}", network.node(node).label_with_year())),
    );
    lines.push(format!("\nWrote {} in {}", files(input).join(", "), options.folder.display()));
    lines.push(format!("To explore it, open {} in a browser.", options.folder.join(FILES[0]).display()));
    lines.join("\n")
}
