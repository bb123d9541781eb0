//! What the readers and the writers of graph files agree on.

use std::collections::BTreeMap;

use serde_json::Value;

/// A format that other network tools read and write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GraphFormat {
    /// GraphML.
    Graphml,
    /// Gephi's GEXF.
    Gexf,
    /// NetworkX's node-link JSON.
    NodeLink,
    /// The multiplex format of multinet.
    Mpx,
}

/// A node's values by name, each with the type that its file gave it.
pub type Properties = BTreeMap<String, Value>;

/// Marks an XML file that has names which XML cannot hold.
pub(crate) const ENCODED_COMMENT: &str = "<!-- lexgraph: names and values are percent-encoded -->";

/// Does the same for `.mpx`. It declares an attribute without values, since multinet refuses comments.
pub(crate) const ENCODED_ATTRIBUTE: &str = "percent_encoded";

/// An edge attribute: the edge is one of two arcs that stand for an undirected edge in a directed file.
pub(crate) const UNDIRECTED: &str = "undirected";

/// A value as text; a list or an object is in JSON.
pub(crate) fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// An edge attribute: its weight is a number of mentions, which measures use only if they are asked to.
pub(crate) const MENTIONS: &str = "mentions";

/// A node attribute in GraphML: the id, if that has characters which the schema does not allow.
pub(crate) const ORIGINAL_ID: &str = "original_id";

/// Starts the description of a key in GraphML, before a name that the schema does not allow.
pub(crate) const ORIGINAL_NAME: &str = "original name: ";
