//! `report`: the main job, from judgments to a page, tables and pictures.

use std::path::Path;

use super::links::{LinksOptions, links};
use crate::document::PartKind;
use crate::error::{Error, Result};
use crate::guard::{Fill, Guard};
use crate::input::Input;
use crate::links::Level;
use crate::metrics::{Measure, MeasureOptions, is_too_large_for_all_paths};
use crate::network::parts::CITES;
use crate::network::{NetworkKind, NetworkOptions, NodeKind, Subject, TermUnit, View};
use crate::present::page::{self, Findings};
use crate::present::{PictureOptions, picture};
use crate::progress::{Progress, WithoutNotes};
use crate::similar::search::{MethodOptions, SimilarOptions, in_view};
use crate::table::Table;
use crate::util::options::at_least_one;
use crate::util::words::counted;
use crate::write::page::Page;
use crate::write::{self, Picture, TableFormat};

#[rustfmt::skip]
const MEASURES: [Measure; 10] = [
    Measure::Pagerank, Measure::InDegree, Measure::OutDegree, Measure::Degree, Measure::Strength, Measure::Betweenness,
    Measure::Closeness, Measure::Harmonic, Measure::Authority, Measure::Hub,
];

/// The sources from which the path measures of a large network are estimated.
const SAMPLES: usize = 1000;

/// The last file is written only if the sources are documents.
const FILES: [&str; 6] = ["index.html", "nodes.csv", "edges.csv", "similar.csv", "citations.dot", "terms.dot"];

/// The options of [`report`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ReportOptions {
    /// Draw at most so many nodes in each picture [default: 70]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_nodes: Option<usize>,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// Which part of the citation network. `min_shared`, `weight` and the vocabulary are for the term picture.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl ReportOptions {
    pub(crate) fn check(&self) -> Result<()> {
        at_least_one("max_nodes", self.max_nodes).and(self.network.check())
    }
}

/// What [`report`] gives.
#[derive(Debug)]
pub struct Report {
    /// The page to explore.
    pub page: Page,
    /// A row per node, with its measures.
    pub nodes: Table,
    /// A row per edge, with its sentence.
    pub edges: Table,
    /// The cases most like each case.
    pub similar: Table,
    /// A picture of the citations.
    pub citations: Picture,
    /// A picture of the terms, if there are documents.
    pub terms: Option<Picture>,
    /// What was read and which cases lead, for people.
    pub summary: String,
}

impl Report {
    /// The names of its files. The first is the page.
    pub fn files(has_documents: bool) -> &'static [&'static str] {
        &FILES[..FILES.len() - usize::from(!has_documents)]
    }

    /// Writes it into `folder`, in place of any older report. `guard` is that of the [`Input`].
    ///
    /// # Errors
    /// If a file cannot be written, or would replace one that lexgraph did not write. Nothing has changed then.
    pub fn save(&self, folder: impl AsRef<Path>, guard: &Guard) -> Result<()> {
        let fills: [Fill<'_>; 5] = [
            &|out| write::table(&self.nodes, TableFormat::Csv, out),
            &|out| write::table(&self.edges, TableFormat::Csv, out),
            &|out| write::table(&self.similar, TableFormat::Csv, out),
            &|out| write::dot(&self.citations, out),
            &|out| self.terms.iter().try_for_each(|terms| write::dot(terms, out)),
        ];
        let beside = Vec::from_iter(Self::files(self.terms.is_some())[1..].iter().copied().zip(fills));
        guard.write_report(folder.as_ref(), &|out| write::page::html(&self.page, out), &beside)
    }
}

/// The main job: a page, tables and pictures of the citations and the terms.
pub fn report(input: &Input, options: &ReportOptions, progress: &dyn Progress) -> Result<Report> {
    options.check()?;
    if !matches!(options.network.kind_for(input), NetworkKind::Citations | NetworkKind::Parts) {
        return Err(Error::Usage(
            "a report covers citations or parts, and terms; for one network alone use rank or export".into(),
        ));
    }
    let cuts = NetworkOptions {
        min_shared: None,
        weight: Default::default(),
        unit: None,
        vocabulary: Default::default(),
        ..options.network.clone()
    };
    let (view, seed) = (View::new(input, &cuts, progress)?, options.seed);
    let drawing = PictureOptions { max_nodes: options.max_nodes, seed, ..PictureOptions::default() };
    let samples = is_too_large_for_all_paths(&view.network.graph()).then_some(SAMPLES);
    let scores = view.network.scores(&MEASURES, &MeasureOptions { samples, seed, ..Default::default() }, progress)?;
    let nodes = view.network.score_table(&scores, None);
    let every_case = SimilarOptions { methods: MethodOptions { seed, ..Default::default() }, ..Default::default() };
    let (similar, links) = (in_view(&view, Vec::new(), &every_case, progress)?, recital_links(&view, seed, progress)?);
    let findings = Findings { ranked: &nodes, measures: &MEASURES, similar: &similar, links: links.as_ref() };
    let (mut page, citations) = (page::report(&view, findings, seed, progress)?, picture(&view, &drawing, progress)?);
    let terms = match input.has_documents().then(|| term_view(input, &options.network, progress)) {
        None => None,
        Some(Ok(terms)) => {
            page.terms = Some(page::terms(&terms, seed, progress)?);
            Some(picture(&terms, &drawing, progress)?)
        }
        Some(Err(reason @ (Error::NoResult(_) | Error::NoTerms { .. }))) => {
            progress.note(&format!("{}: {reason}", FILES[FILES.len() - 1]));
            Some(Picture { caption: reason.to_string(), ..Picture::default() })
        }
        Some(Err(error)) => return Err(error),
    };
    progress.check()?;
    let edges = view.edge_table(input.has_documents())?;
    Ok(Report { page, nodes, edges, similar, citations, terms, summary: summary(input, &view)? })
}

/// The articles that the recitals explain, if the view is of acts that have recitals.
fn recital_links(view: &View<'_>, seed: u64, progress: &dyn Progress) -> Result<Option<Table>> {
    let has_paragraphs = view.network.nodes.iter().any(|node| node.kind == NodeKind::Part(PartKind::Paragraph));
    let level = if has_paragraphs { Level::Paragraph } else { Level::Article };
    let options = (view.network.subject == Subject::Parts).then(|| LinksOptions { level, seed, ..Default::default() });
    match options.map(|options| links(view.input, &options, &WithoutNotes(progress))) {
        Some(Err(Error::NoResult(_))) => Ok(None),
        found => found.transpose(),
    }
}

fn term_view<'i>(input: &'i Input, options: &NetworkOptions, progress: &dyn Progress) -> Result<View<'i>> {
    let NetworkOptions { min_shared, weight, unit, level, .. } = *options;
    let level = level.filter(|_| unit == Some(TermUnit::Part) && input.links.is_none());
    let vocabulary = options.vocabulary.clone();
    let terms =
        NetworkOptions { min_shared, weight, unit, level, vocabulary, ..NetworkOptions::of(NetworkKind::Terms) };
    if input.links.is_some() || unit == Some(TermUnit::Part) || options.kind_for(input) == NetworkKind::Parts {
        return View::new(input, &terms, progress);
    }
    let NetworkOptions { conditions, matching, citing_since, .. } = options.clone();
    View::new(input, &NetworkOptions { conditions, matching, citing_since, ..terms }, progress)
}

fn summary(input: &Input, view: &View<'_>) -> Result<String> {
    const LEADERS: usize = 5;
    let (network, graph) = (&view.network, view.network.graph());
    let mut lines = Vec::new();
    if let Some(corpus) = input.corpus()?.filter(|_| network.subject == Subject::Parts) {
        let acts = corpus.entries().iter().filter(|entry| !entry.metadata.parts.is_empty());
        lines.push(format!("Read {}.", counted(acts.count(), "act")));
    } else if let Some(corpus) = input.corpus()? {
        let tally = corpus.tally()?;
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
    Ok(lines.join("\n"))
}
