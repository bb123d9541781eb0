//! Graphviz's DOT language.

use std::io::{self, Write};

use graphviz_rust::dot_structures::{Attribute, Edge, EdgeTy, Graph, GraphAttributes, Id, Node, NodeId, Stmt, Vertex};
use graphviz_rust::printer::{DotPrinter, PrinterContext};
use unicode_width::UnicodeWidthStr;

use super::{Picture, PictureEdge, PictureNode};

const FONT: &str = "Helvetica";
const INK: &str = "#27496d";

/// A label is wrapped at this many characters, and cut after this many lines.
const LINE: usize = 22;
const LINES: usize = 4;

/// Writes a picture that `dot` draws well with no further options.
pub fn dot(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let layout: &[(&str, &str)] = if picture.is_directed {
        &[("rankdir", "RL"), ("ranksep", "0.45"), ("nodesep", "0.16")]
    } else {
        &[("layout", "neato"), ("overlap", "false"), ("sep", "+5"), ("pack", "true")]
    };
    let page =
        [("fontname", FONT), ("fontsize", "18"), ("labelloc", "t"), ("outputorder", "edgesfirst"), ("pad", "0.3")];
    let mut page = attributes(&[layout, &page].concat());
    page.push(label(picture.caption.lines()));
    let node_style =
        [("shape", "box"), ("style", "rounded,filled"), ("fontname", FONT), ("color", INK), ("height", "0.3")];
    let mut stmts = vec![
        Stmt::GAttribute(GraphAttributes::Graph(page)),
        Stmt::GAttribute(GraphAttributes::Node(attributes(&node_style))),
        Stmt::GAttribute(GraphAttributes::Edge(attributes(&[("color", "#5b6b7ccc"), ("arrowsize", "0.7")]))),
    ];
    stmts.extend(picture.nodes.iter().map(node));
    stmts.extend(picture.edges.iter().map(|own| edge(own, &picture.nodes)));
    let (id, strict) = (Id::Plain("lexgraph".into()), false);
    let graph =
        if picture.is_directed { Graph::DiGraph { id, strict, stmts } } else { Graph::Graph { id, strict, stmts } };
    writeln!(out, "{}", graph.print(&mut PrinterContext::default()))
}

fn node(node: &PictureNode) -> Stmt {
    let fill = match node {
        PictureNode { is_centre: true, .. } => "#ffd98a",
        PictureNode { is_hollow: true, .. } => "white",
        _ => "#cfe2f5",
    };
    let mut own = attributes(&[("fontsize", &format!("{:.1}", 13.0 + 11.0 * node.size)), ("fillcolor", fill)]);
    own.insert(0, label(wrapped(&node.label).iter().map(String::as_str)));
    Stmt::Node(Node::new(node_id(node), own))
}

fn edge(edge: &PictureEdge, nodes: &[PictureNode]) -> Stmt {
    let end = |place: usize| Vertex::N(node_id(&nodes[place]));
    let attributes = attributes(&[("penwidth", &format!("{:.2}", 1.0 + 3.5 * edge.width))]);
    Stmt::Edge(Edge { ty: EdgeTy::Pair(end(edge.source), end(edge.target)), attributes })
}

fn node_id(node: &PictureNode) -> NodeId {
    NodeId(quoted([node.id.as_str()]), None)
}

fn attributes(pairs: &[(&str, &str)]) -> Vec<Attribute> {
    pairs.iter().map(|&(name, value)| Attribute(Id::Plain(name.into()), quoted([value]))).collect()
}

fn label<'l>(lines: impl Iterator<Item = &'l str>) -> Attribute {
    // Graphviz reads "&amp;" and its kin in a label as HTML does.
    let lines: Vec<String> = lines.map(|line| line.replace('&', "&amp;").replace("&amp; ", "& ")).collect();
    Attribute(Id::Plain("label".into()), quoted(lines.iter().map(String::as_str)))
}

/// The one way in which text enters a DOT file: quoted, with no escape sequence or control code left in force.
fn quoted<'l>(lines: impl IntoIterator<Item = &'l str>) -> Id {
    let escaped = |line: &str| super::printable(line).replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    Id::Escaped(format!("\"{}\"", lines.into_iter().map(escaped).collect::<Vec<_>>().join("\\n")))
}

/// Lines of whole words. A long name loses its middle, so that a year at its end stays.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < LINE => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    if lines.len() > LINES {
        lines.drain(LINES - 1..lines.len() - 1);
        lines[LINES - 2].push('…');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_names_stay_text() {
        let name = "node \"A\\N\" &lt;\u{7}";
        let node = PictureNode { id: name.into(), label: name.into(), size: 1.0, is_hollow: false, is_centre: false };
        let mut bytes = Vec::new();
        dot(&Picture { nodes: vec![node], ..Picture::default() }, &mut bytes).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains(r#""node \"A\\N\" &lt;\\u{7}"[label="node \"A\\N\" &amp;lt;\\u{7}""#), "{text}");
        assert!(graphviz_rust::parse(&text).is_ok());
    }

    #[test]
    fn a_long_label_keeps_its_year() {
        let lines = wrapped(&format!("{} (1931)", "Consolidated Railway ".repeat(9)));
        assert_eq!((lines.len(), &*lines[3]), (4, "(1931)"));
    }
}
