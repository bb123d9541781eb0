//! Graph files: GraphML, GEXF, node-link JSON and multinet's `.mpx`.

mod gexf;
mod graphml;
mod mpx;
mod node_link;
mod xml;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashSet;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::attributes::has_bad_date;
use super::edge_shape::{LAYER, Separator};
use super::edges::parse_weight;
use super::labelled::{GraphBuilder, LabelledGraph, Way};
use crate::error::ReadError;
use crate::graph::exchange::{ENCODED_COMMENT, GraphFormat, MENTIONS, Properties, UNDIRECTED, text_of};

/// Adds the nodes and edges in `text` to `graph`, and says what it had to leave out.
pub(super) fn read(
    path: &Path,
    text: &str,
    format: GraphFormat,
    graph: &mut GraphBuilder,
) -> Result<Vec<String>, ReadError> {
    let is_encoded = text.lines().take(2).any(|line| line == ENCODED_COMMENT);
    let mut file = GraphFileReader {
        graph,
        is_encoded,
        ids: HashSet::default(),
        unused: BTreeSet::new(),
        bad_dates: Vec::new(),
        multigraph_edges: None,
    };
    match format {
        GraphFormat::Graphml => graphml::read(path, text, &mut file),
        GraphFormat::Gexf => gexf::read(path, text, &mut file),
        GraphFormat::NodeLink => node_link::read(path, text, &mut file),
        GraphFormat::Mpx => mpx::read(path, text, &mut file),
    }?;
    let mut notes = Vec::new();
    if !file.unused.is_empty() {
        notes.push(format!("left out these attributes of edges: {}", Vec::from_iter(file.unused).join(", ")));
    }
    if let [example, ..] = &file.bad_dates[..] {
        notes.push(format!(
            "nodes whose date cannot be read count as undated: {}, such as \"{example}\"",
            file.bad_dates.len()
        ));
    }
    Ok(notes)
}

/// Takes the nodes and edges of one file, whatever its format.
struct GraphFileReader<'g> {
    graph: &'g mut GraphBuilder,
    is_encoded: bool,
    /// The nodes that the file has declared.
    ids: HashSet<String>,
    /// The attributes of edges that a network has no place for.
    unused: BTreeSet<String>,
    /// The ids of the nodes whose date is not one.
    bad_dates: Vec<String>,
    /// In a multigraph, the layer and the ends of each edge so far that has no weight.
    multigraph_edges: Option<HashSet<[String; 3]>>,
}

impl GraphFileReader<'_> {
    fn decoded<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.is_encoded { percent_decode_str(text).decode_utf8_lossy() } else { text.into() }
    }

    /// Declares a node, which a file may do once.
    fn add_node(&mut self, id: &str, properties: Properties) -> Result<(), String> {
        if id.is_empty() {
            return Err("a node's id is empty".into());
        }
        if !self.ids.insert(id.to_owned()) {
            return Err(format!("two nodes have the id \"{id}\""));
        }
        self.describe(id, properties);
        Ok(())
    }

    fn describe(&mut self, id: &str, properties: Properties) {
        let decode = |(name, value): (String, Value)| match value {
            // `.mpx` has no truth values.
            Value::String(text) if name == "held" && matches!(&*text, "true" | "false") => {
                (name, (text == "true").into())
            }
            Value::String(text) => (self.decoded(&name).into_owned(), self.decoded(&text).into()),
            value => (self.decoded(&name).into_owned(), value),
        };
        let properties: Properties = properties.into_iter().filter(|(_, value)| is_given(value)).map(decode).collect();
        let id = self.decoded(id);
        if has_bad_date(&properties) {
            self.bad_dates.push(id.to_string());
        }
        self.graph.add_node(&id, properties);
    }

    /// Adds an edge, whose weight and layer are among its `properties`.
    fn add_edge(&mut self, source: &str, target: &str, mut way: Way, mut properties: Properties) -> Result<(), String> {
        if source.is_empty() || target.is_empty() {
            return Err(format!("the {} is missing", if source.is_empty() { "source" } else { "target" }));
        }
        properties.retain(|_, value| is_given(value));
        let mut take = |wanted: &str| {
            let name = properties.keys().find(|name| name.eq_ignore_ascii_case(wanted))?.clone();
            properties.remove(&name)
        };
        let mut weight =
            take("weight").map(|value| parse_weight(&text_of(&value), Separator::WhiteSpace)).transpose()?;
        let mentions = take(MENTIONS).and_then(|value| text_of(&value).parse().ok());
        self.graph.count_mentions(mentions.is_some() && mentions == weight);
        let layer = LAYER.iter().find_map(|name| take(name)).map(|value| text_of(&value));
        if take(UNDIRECTED).is_some_and(|value| value == true) {
            way = Way::Mirrored;
        }
        properties.retain(|name, value| name != "label" || value.as_str() != layer.as_deref());
        self.unused.extend(properties.into_keys().filter(|name| !matches!(&**name, "id" | "key" | "networkx_key")));
        let layer = self.decoded(layer.as_deref().unwrap_or(LabelledGraph::DEFAULT_LAYER));
        if let Some(earlier) = self.multigraph_edges.as_mut().filter(|_| weight.is_none() && source != target) {
            let (a, b) = if way == Way::Directed || source < target { (source, target) } else { (target, source) };
            // One weight makes the layer weighted. Its other edges then weigh 1, and repeats are added.
            weight = (!earlier.insert([&*layer, a, b].map(str::to_owned))).then_some(1.0);
        }
        self.graph.add_edge(&layer, &self.decoded(source), &self.decoded(target), way, weight);
        Ok(())
    }
}

fn is_given(value: &Value) -> bool {
    !value.is_null() && value != ""
}

/// The value that `text` stands for under a declared type. Types that are not numbers or truth values are text.
fn typed(text: &str, kind: &str) -> Result<Value, String> {
    let word = text.trim().to_ascii_lowercase();
    let fault = |expected: &str| format!("\"{text}\" is not {expected}, though its attribute is declared as {kind}");
    match &*kind.to_ascii_lowercase() {
        "boolean" => match &*word {
            "true" | "1" => Ok(true.into()),
            "false" | "0" => Ok(false.into()),
            "" => Ok(Value::Null),
            _ => Err(fault("true or false")),
        },
        "int" | "integer" | "long" | "short" | "float" | "double" | "numeric" => {
            match (word.parse::<i64>(), word.parse::<f64>()) {
                (Ok(whole), _) => Ok(whole.into()),
                (_, Ok(number)) if number.is_infinite() => Ok(text.into()),
                // NaN becomes null: igraph and pandas mean by it that there is no value.
                (_, Ok(number)) => Ok(number.into()),
                _ if word.is_empty() => Ok(Value::Null),
                _ => Err(fault("a number")),
            }
        }
        _ => Ok(text.into()),
    }
}
