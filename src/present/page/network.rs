//! The part of a network that a page shows, with what each node's card says.

use foldhash::HashMap;

use super::quotes::Quotes;
use super::{MAX_NODES, MAX_TERMS, groups, history, layers, warnings, wording};
use crate::error::Result;
use crate::graph::{Direction, Graph, NodeId};
use crate::network::View;
use crate::network::parts::CITES;
use crate::network::{Node, Subject};
use crate::present::cut::{choose, describe_cut, importance};
use crate::present::picture::uses;
use crate::progress::Progress;
use crate::table::{Table, Value};
use crate::text::one_line;
use crate::write::page::{PageLayer, PageNetwork, PageNode};

/// The similar nodes on a card.
const SIMILAR: f64 = 5.0;

/// The layer of the links that `links` finds.
const EXPLAINS: &str = "explains (predicted)";

pub(super) struct NetworkBuilder<'v> {
    /// The place on the page of each id.
    places: HashMap<&'v str, NodeId>,
    network: PageNetwork,
    quotes: Quotes,
}

impl<'v> NetworkBuilder<'v> {
    pub fn new(view: &'v View<'_>, max_nodes: Option<usize>, seed: u64, progress: &dyn Progress) -> Result<Self> {
        let (network, whole) = (&view.network, view.network.layers.flatten());
        let most =
            max_nodes.unwrap_or(if matches!(network.subject, Subject::Terms(..)) { MAX_TERMS } else { MAX_NODES });
        let measured = network.weighted_graph();
        let importance = importance(network, &measured);
        let mut kept = choose(&whole, &importance, &view.centres, most);
        // The page draws and labels in this order. The parts of an act stay in the act's order.
        if network.subject != Subject::Parts {
            kept.sort_by(|&a, &b| importance[b as usize].total_cmp(&importance[a as usize]));
        }
        let mut notes = cuts(view, kept.len());
        let (mut layers, mut quotes) = (layers::among(network, &kept, &mut notes), Quotes::default());
        quotes.add_to_edges(view, &kept, &mut layers)?;
        let (membership, groups) = groups::of(view, &kept, &layers, seed, progress)?;
        let history = history::of(network, &kept, progress);
        let cites =
            network.layers.layers().iter().find(|layer| network.subject == Subject::Parts && layer.name == CITES);
        let counts = uses(network, cites.map_or(&measured, |layer| &layer.graph));
        let mut warnings = warnings::of(view, &kept, &mut quotes, progress)?.into_iter();
        let node = |((&node, group), ranks): ((&NodeId, u32), Vec<u32>)| {
            Ok(PageNode {
                warning: warnings.next().flatten(),
                count: counts[node as usize] as u32,
                group,
                ranks,
                ..card(view, network.node(node))?
            })
        };
        let nodes = kept.iter().zip(membership).zip(history.ranks).map(node).collect::<Result<_>>()?;
        let (noun, years) = (wording::noun(network), history.years);
        Ok(Self {
            places: kept.iter().map(|&node| network.node(node).id.as_str()).zip(0..).collect(),
            network: PageNetwork { noun, notes, nodes, layers, groups, years, quotes: Vec::new() },
            quotes,
        })
    }

    fn place(&self, table: &Table, row: usize, column: &str) -> Option<NodeId> {
        self.places.get(table.cell(row, column).as_text()).copied()
    }

    /// Adds the table of `links` as a layer.
    pub fn add_links(&mut self, links: &Table) {
        let mut found = Vec::new();
        for row in 0..links.row_count() {
            let (Some(source), Some(target)) = (self.place(links, row, "source"), self.place(links, row, "target"))
            else {
                continue;
            };
            let why =
                if let Value::List(reasons) = links.cell(row, "why") { reasons.join("; ") } else { String::new() };
            found.push(((source, target, links.cell(row, "score").as_number()), self.quotes.add(why)));
        }
        found.sort_by_key(|&((source, target, _), _)| (source, target));
        let (edges, quotes): (Vec<_>, _) = found.into_iter().unzip();
        let graph = Graph::from_weighted_edges(self.places.len(), Direction::Directed, edges);
        self.network.layers.push(PageLayer {
            name: EXPLAINS.into(),
            graph,
            quotes,
            is_shown: true,
            affects_layout: true,
        });
    }

    /// Adds the first rows of each query in the table of `similar`.
    pub fn add_similar(&mut self, similar: &Table) {
        let first = (0..similar.row_count()).filter(|&row| similar.cell(row, "rank").as_number() <= SIMILAR);
        let ends = |row| Some((self.place(similar, row, "query")?, row, self.place(similar, row, "id")?));
        let mut rows: Vec<_> = first.filter_map(ends).collect();
        rows.sort_unstable();
        for (query, row, found) in rows {
            let why = self.quotes.add(similar.cell(row, "why").as_text().to_owned());
            self.network.nodes[query as usize].similar.push((found, rounded(similar.cell(row, "score"), 2), why));
        }
    }

    /// Each node's value in a column of a table that has `id`.
    pub fn values(&self, table: &Table, column: &str) -> Vec<f32> {
        let mut values = vec![0.0; self.places.len()];
        for row in 0..table.row_count() {
            self.place(table, row, "id").inspect(|&place| values[place as usize] = rounded(table.cell(row, column), 4));
        }
        values
    }

    pub fn finish(mut self, progress: &dyn Progress) -> PageNetwork {
        self.network.notes.extend(self.quotes.note());
        self.network.notes.iter().for_each(|note| progress.note(&format!("In the page: {note}")));
        PageNetwork { quotes: self.quotes.texts, ..self.network }
    }
}

/// What the options and the page's limit leave out.
fn cuts(view: &View<'_>, shown: usize) -> Vec<String> {
    let network = &view.network;
    let near = view.centre_names().map(|names| format!("Only what is near {names} is counted."));
    let names = Vec::from_iter(network.layers.layers().iter().map(|layer| &*layer.name)).join(", ");
    let layers = (!network.layers.unselected().is_empty()).then(|| format!("Only these layers are counted: {names}."));
    let first = describe_cut(network, shown, None).map(|cut| format!("Showing {cut}."));
    [near, layers, first].into_iter().flatten().collect()
}

/// Rounds a value, since further digits would be most of the page's size. A whole number is kept exactly.
fn rounded(value: Value<'_>, digits: usize) -> f32 {
    match value {
        Value::Float(value) => format!("{value:.*e}", digits - 1).parse().unwrap_or_default(),
        value => value.as_number() as f32,
    }
}

/// What a node's card says of it alone.
fn card(view: &View<'_>, node: &Node) -> Result<PageNode> {
    let corpus = view.input.corpus()?;
    let case = corpus.filter(|_| view.network.subject == Subject::Cases);
    let court = case.and_then(|corpus| corpus.authorities()[corpus.authority(&node.id)? as usize].court.clone());
    let prose = node.part.zip(corpus).map(|(place, corpus)| place.whole().prose(corpus)).transpose()?;
    let text = prose.map(|prose| {
        let runs = prose.sentences.chunk_by(|a, b| prose.text[a.end..b.start].trim().is_empty());
        let lines = runs.flat_map(|run| prose.text[run[0].start..run[run.len() - 1].end].lines());
        let is_heading = |line: &String| node.label().ends_with(&**line);
        Vec::from_iter(lines.map(one_line).filter(|line| !line.is_empty()).skip_while(is_heading)).join("\n")
    });
    Ok(PageNode {
        id: node.id.clone(),
        label: node.label().to_owned(),
        year: node.date.map(|date| date.year()),
        citations: node.citations.clone(),
        facts: court.into_iter().chain(node.date.map(|date| date.to_string())).collect(),
        kind: if view.network.subject.has_kinds() { node.kind.as_str() } else { "" },
        text: text.unwrap_or_default(),
        hollow: node.is_only_cited,
        ..PageNode::default()
    })
}
