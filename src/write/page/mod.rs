//! One HTML file that holds a network, and the script to explore it with.
//!
//! The script is in `web/`, where `types.js` describes the JSON that these types become.

mod drawing;

use std::io::{self, Write};

use base64::Engine;
use serde::Serialize;

use self::drawing::Drawing;
use super::svg::escaped;
use crate::graph::{Graph, NodeId};

macro_rules! web {
    ($($name:literal),*) => { [$(include_str!(concat!("../../../web/", $name))),*] };
}

/// What to put on a page.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Page {
    /// What was read, in a few words.
    pub title: String,
    /// The first thing that a report shows. Without it, the page is the network alone.
    pub overview: Option<Overview>,
    /// The network that was asked for.
    #[serde(skip)]
    pub network: PageNetwork,
    /// The network of terms, whose nodes also make a word cloud.
    #[serde(skip)]
    pub terms: Option<PageNetwork>,
    /// For the table: each measure's name, and its value for each node of `network`.
    pub measures: Vec<(String, Vec<f32>)>,
    /// Whether the measures of paths are estimated from a sample.
    pub paths_are_sampled: bool,
    /// Decides the layout.
    #[serde(skip)]
    pub seed: u64,
}

/// What was read, and what could not be.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Overview {
    /// The main figures, each with what it counts.
    pub figures: Vec<(usize, String)>,
    /// Further facts, each with its value.
    pub facts: Vec<(String, String)>,
    /// Each file that could not be read, with the cause.
    pub unreadable: Vec<String>,
    /// Each file that holds no document, with what it is.
    pub passed_over: Vec<String>,
}

/// A network to explore.
#[derive(Debug, Clone, Default, Serialize)]
pub struct PageNetwork {
    /// What a node is called.
    pub noun: &'static str,
    /// What has been left out, in whole sentences.
    pub notes: Vec<String>,
    /// The nodes.
    pub nodes: Vec<PageNode>,
    /// The edges.
    #[serde(skip)]
    pub layers: Vec<PageLayer>,
    /// The communities that have a name, the largest first.
    pub groups: Vec<PageGroup>,
    /// The dates of each node's [`ranks`](PageNode::ranks).
    pub years: Vec<i16>,
    /// The texts that edges and similar nodes refer to, each with the opinion that it is from unless that is the court's.
    pub quotes: Vec<(String, &'static str)>,
}

/// A node, with what its card says.
#[derive(Debug, Clone, Default, Serialize)]
pub struct PageNode {
    /// Its id in tables.
    pub id: String,
    /// Its name, or else its id.
    pub label: String,
    /// Its year.
    pub year: Option<i16>,
    /// Its own citations.
    pub citations: Vec<String>,
    /// Its court and its date, as far as they are known.
    pub facts: Vec<String>,
    /// What sort of part it is, if it is one.
    pub kind: &'static str,
    /// The words of a part.
    pub text: String,
    /// That it was overruled, if it was.
    pub warning: Option<PageWarning>,
    /// Whether it is only cited.
    pub hollow: bool,
    /// Its number of edges that lead to it, or of sentences that use it. It decides its size.
    pub count: u32,
    /// Its community, from 0.
    pub group: u32,
    /// Its place by authority in each of the [years](PageNetwork::years), from 1, or 0 where it had none.
    pub ranks: Vec<u32>,
    /// The nodes most like it, each with its score and the quote that says why.
    pub similar: Vec<(NodeId, f32, Option<u32>)>,
}

/// How the sources show that a case was overruled.
#[derive(Debug, Clone, Default, Serialize)]
pub struct PageWarning {
    /// Whether the source only says that another decision overruled it.
    pub reported: bool,
    /// The source's place among the nodes, if the page has it.
    pub source: Option<usize>,
    /// The source's name with its year, or nothing if it is not in the network.
    pub name: String,
    /// The source's year.
    pub year: Option<i16>,
    /// The quote that says so.
    pub quote: Option<u32>,
}

/// The edges of one relation.
#[derive(Debug, Clone)]
pub struct PageLayer {
    /// The relation.
    pub name: String,
    /// Its edges.
    pub graph: Graph,
    /// The quote behind each edge, in the order of [`Graph::edges`].
    pub quotes: Vec<Option<u32>>,
    /// Whether it is drawn at first.
    pub is_shown: bool,
    /// Whether its edges affect the layout.
    pub affects_layout: bool,
}

/// A community.
#[derive(Debug, Clone, Default, Serialize)]
pub struct PageGroup {
    /// Its terms, or else the name of its first member.
    pub name: Vec<String>,
    /// Its members in the whole network.
    pub size: usize,
    /// Its first members that the page has.
    pub leaders: Vec<NodeId>,
}

/// Writes a page that loads nothing. All of the user's text but the title is in packed JSON, so it cannot become markup.
pub fn html(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Data<'p> {
        #[serde(flatten)]
        page: &'p Page,
        network: Drawing<'p>,
        terms: Option<Drawing<'p>>,
        short_forms: &'p std::collections::BTreeMap<String, String>,
    }
    let draw = |network| Drawing::new(network, page.seed);
    let (network, terms) =
        rayon::join(|| draw(&page.network), || page.terms.as_ref().map(|terms| draw(terms).with_cloud()));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(&serde_json::to_vec(&Data { page, network, terms, short_forms: crate::text::short_forms() })?)?;
    let data = base64::engine::general_purpose::STANDARD.encode(packed.finish()?);
    let ([template, style], title, script) = (web!["page.html", "page.css"], escaped(&page.title), script());
    template.split("@@").try_for_each(|piece| {
        let filled = match piece {
            "title" => &title,
            "style" => style,
            "data" => &data,
            "script" => &script,
            markup => markup,
        };
        out.write_all(filled.as_bytes())
    })
}

/// The modules as one, each after those that it imports. So an import must fit on a line, and no two may share a name.
fn script() -> String {
    #[rustfmt::skip]
    let modules = web![
        "dom.js", "address.js", "graph.js", "camera.js", "gestures.js", "paint.js", "labels.js", "stage.js", "key.js",
        "picture.js", "charts.js", "card.js", "matching.js", "search.js", "controls.js", "explorer.js", "overview.js",
        "measures.js", "table.js", "cloud.js", "reader.js", "main.js"
    ];
    let lines = modules.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("import "));
    lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
