//! Graphviz's DOT language.

use std::io::{self, Write};

use graphviz_rust::dot_structures::{
    Attribute, Edge, EdgeTy, Graph, GraphAttributes, Id, Node, NodeId, Stmt, Subgraph, Vertex,
};
use graphviz_rust::printer::{DotPrinter, PrinterContext};

use super::styles::LineStyle;
use super::{Picture, PictureEdge, PictureNode};

const FONT: &str = "Helvetica";
const INK: &str = "#27496d";

/// Writes a picture that `dot` draws well with no further options.
pub fn dot(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let layout: &[(&str, &str)] = if picture.is_by_year {
        &[("rankdir", "BT"), ("ranksep", "0.3"), ("nodesep", "0.2")]
    } else if picture.is_spread {
        &[("layout", "neato"), ("overlap", "false"), ("sep", "+10"), ("splines", "true"), ("pack", "true")]
    } else if picture.is_directed {
        &[("rankdir", "RL"), ("ranksep", "0.45"), ("nodesep", "0.16")]
    } else {
        &[("layout", "neato"), ("overlap", "false"), ("sep", "+5"), ("pack", "true")]
    };
    let page =
        [("fontname", FONT), ("fontsize", "18"), ("labelloc", "t"), ("outputorder", "edgesfirst"), ("pad", "0.3")];
    let mut page = attributes(&[layout, &page].concat());
    let styles = LineStyle::of_layers(&picture.layers);
    page.push(heading(picture, &styles));
    let node_style =
        [("shape", "box"), ("style", "rounded,filled"), ("fontname", FONT), ("color", INK), ("height", "0.3")];
    let mut stmts = vec![
        Stmt::GAttribute(GraphAttributes::Graph(page)),
        Stmt::GAttribute(GraphAttributes::Node(attributes(&node_style))),
        Stmt::GAttribute(GraphAttributes::Edge(attributes(&[("arrowsize", "0.7")]))),
    ];
    stmts.extend(picture.nodes.iter().map(node));
    stmts.extend(picture.edges.iter().map(|link| edge(link, picture, styles[link.layer])));
    if picture.is_by_year {
        stmts.extend(timeline(&picture.nodes));
    }
    let (id, strict) = (Id::Plain("lexgraph".into()), false);
    let graph =
        if picture.is_directed { Graph::DiGraph { id, strict, stmts } } else { Graph::Graph { id, strict, stmts } };
    writeln!(out, "{}", graph.print(&mut PrinterContext::default()))
}

fn node(node: &PictureNode) -> Stmt {
    let fill = match node {
        PictureNode { is_centre: true, .. } => "#ffd98a",
        PictureNode { is_hollow: true, .. } => "white",
        PictureNode { is_secondary: true, .. } => "#f3ead3",
        _ => "#cfe2f5",
    };
    let mut look = attributes(&[("fontsize", &format!("{:.1}", 13.0 + 11.0 * node.size)), ("fillcolor", fill)]);
    look.insert(0, label(node.label_lines().iter().map(String::as_str)));
    Stmt::Node(Node::new(node_id(node), look))
}

fn edge(edge: &PictureEdge, picture: &Picture, style: LineStyle) -> Stmt {
    let (source, target) = (&picture.nodes[edge.source], &picture.nodes[edge.target]);
    let width = format!("{:.2}", 1.0 + 3.5 * edge.width);
    let mut look = vec![("penwidth", width.as_str()), ("color", style.colour), ("style", style.line)];
    look.extend((picture.is_directed && !edge.is_directed).then_some(("dir", "none")));
    let runs_forwards = source.year.zip(target.year).is_some_and(|(citing, cited)| citing < cited);
    look.extend((picture.is_by_year && runs_forwards).then_some(("constraint", "false")));
    Stmt::Edge(Edge {
        ty: EdgeTy::Pair(Vertex::N(node_id(source)), Vertex::N(node_id(target))),
        attributes: attributes(&look),
    })
}

/// A column of years, each holding its nodes in one rank.
fn timeline(nodes: &[PictureNode]) -> Vec<Stmt> {
    let years: std::collections::BTreeSet<i16> = nodes.iter().filter_map(|node| node.year).collect();
    // No node's id has a single backslash in it, so none can be taken for a year's.
    let year_id = |year: i16| NodeId(Id::Escaped(format!("\"\\year {year}\"")), None);
    let rank = |&year: &i16| {
        let look =
            attributes(&[("label", &year.to_string()), ("shape", "plaintext"), ("style", "solid"), ("fontsize", "20")]);
        let mut stmts = vec![
            Stmt::GAttribute(GraphAttributes::Graph(attributes(&[("rank", "same")]))),
            Stmt::Node(Node::new(year_id(year), look)),
        ];
        stmts.extend(
            nodes
                .iter()
                .filter(|node| node.year == Some(year))
                .map(|node| Stmt::Node(Node::new(node_id(node), Vec::new()))),
        );
        Stmt::Subgraph(Subgraph { id: Id::Plain(format!("year{year}")), stmts })
    };
    let step = |(&earlier, &later): (&i16, &i16)| {
        let ty = EdgeTy::Pair(Vertex::N(year_id(later)), Vertex::N(year_id(earlier)));
        Stmt::Edge(Edge { ty, attributes: attributes(&[("style", "invis"), ("weight", "100")]) })
    };
    years.iter().map(rank).chain(years.iter().zip(years.iter().skip(1)).map(step)).collect()
}

/// The caption and, where lines have a meaning, a legend.
fn heading(picture: &Picture, styles: &[LineStyle]) -> Attribute {
    const KEYS_A_LINE: usize = 6;
    if !LineStyle::need_a_key(styles) {
        return label(picture.caption.lines());
    }
    let escaped = |text: &str| {
        super::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\\', "\\\\")
    };
    let key = |(name, style): (&String, &LineStyle)| {
        format!("<font color=\"{}\"><b>{}</b></font> {}", style.colour, style.sample(), escaped(name))
    };
    let keys: Vec<String> = picture.layers.iter().zip(styles).map(key).collect();
    let lines: Vec<String> =
        picture.caption.lines().map(escaped).chain(keys.chunks(KEYS_A_LINE).map(|keys| keys.join("     "))).collect();
    Attribute(Id::Plain("label".into()), Id::Html(format!("<{}>", lines.join("<br/>"))))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_names_stay_text() {
        let name = "node \"A\\N\" &lt;\u{7}";
        let node = PictureNode { id: name.into(), label: name.into(), ..PictureNode::default() };
        let mut bytes = Vec::new();
        dot(&Picture { nodes: vec![node], ..Picture::default() }, &mut bytes).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains(r#""node \"A\\N\" &lt;\\u{7}"[label="node \"A\\N\" &amp;lt;\\u{7}""#), "{text}");
        assert!(graphviz_rust::parse(&text).is_ok());
    }
}
