//! Graphviz's DOT language.

use std::io::{self, Write};

use graphviz_rust::dot_structures::{Attribute, Edge, EdgeTy, Graph, GraphAttributes, Id, Node, NodeId, Stmt, Vertex};
use graphviz_rust::printer::{DotPrinter, PrinterContext};

use super::card::wrapped;
use super::legend::{Key, Legend, Mark};
use super::scene::{Label, Scene};
use super::styles::LineStyle;
use super::{Picture, PictureEdge, PictureNode};
use crate::layout::{Point, Rect};

const FONT: &str = "Arial";
const POINTS_AN_INCH: f64 = 72.0;
const MIN_WIDTH: f64 = 620.0;

/// Writes a picture that `dot` draws, with no further options, as [`svg`](super::svg) does.
///
/// Graphviz's own layouts make a ribbon of a citation network, so the file gives every node and name its place.
pub fn dot(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let (scene, styles) = (Scene::new(picture), LineStyle::of_layers(&picture.layers));
    let mut page = attributes(&[
        ("layout", "nop"),
        ("fontname", FONT),
        ("fontsize", "12"),
        ("outputorder", "edgesfirst"),
        ("pad", "0.3"),
    ]);
    page.extend(attributes(&[("labelloc", "t"), ("labeljust", "l")]));
    // Graphviz shrinks a picture to this many inches, which is about A3.
    page.extend(attributes(if picture.nodes.len() <= 100 { &[("size", "16,11")] } else { &[] }));
    page.push(heading(picture, &scene, &styles));
    let node_style =
        [("shape", "circle"), ("style", "filled"), ("fixedsize", "true"), ("label", ""), ("fontname", FONT)];
    let mut stmts = vec![
        Stmt::GAttribute(GraphAttributes::Graph(page)),
        Stmt::GAttribute(GraphAttributes::Node(attributes(&node_style))),
        Stmt::GAttribute(GraphAttributes::Edge(attributes(&[("arrowsize", "0.6")]))),
    ];
    stmts.extend(scene.years.iter().flat_map(|(x, year)| year_mark(*x, year, scene.bounds())));
    let mut labels = vec![None; picture.nodes.len()];
    scene.labels.iter().for_each(|label| labels[label.node] = Some(label));
    stmts.extend(
        picture.nodes.iter().zip(&scene.circles).zip(labels).map(|((it, circle), label)| node(it, circle, label)),
    );
    stmts.extend(picture.edges.iter().map(|link| edge(link, picture, styles[link.layer])));
    let (id, strict) = (Id::Plain("lexgraph".into()), false);
    let graph =
        if picture.is_directed { Graph::DiGraph { id, strict, stmts } } else { Graph::Graph { id, strict, stmts } };
    writeln!(out, "{}", graph.print(&mut PrinterContext::default()))
}

/// In DOT, y grows upwards.
fn position([x, y]: Point) -> String {
    format!("{x:.1},{:.1}", -y)
}

fn node(node: &PictureNode, circle: &Rect, name: Option<&Label>) -> Stmt {
    let (fill, rim, rim_width) = node.look();
    let (place, width) = (position(circle.centre()), format!("{:.3}", circle.size()[0] / POINTS_AN_INCH));
    let mut look = Vec::from_iter(name.map(|name| label("xlabel", name.lines.iter().map(String::as_str))));
    look.extend(attributes(&[
        ("pos", &place),
        ("width", &width),
        ("fillcolor", fill),
        ("color", rim),
        ("penwidth", &rim_width.to_string()),
    ]));
    look.extend(name.into_iter().flat_map(|name| {
        attributes(&[("xlp", &position(name.place.centre())), ("fontsize", &format!("{:.1}", name.font))])
    }));
    look.push(label("tooltip", [&*node.label].into_iter()));
    Stmt::Node(Node::new(node_id(node), look))
}

fn edge(edge: &PictureEdge, picture: &Picture, style: LineStyle) -> Stmt {
    let (source, target) = (&picture.nodes[edge.source], &picture.nodes[edge.target]);
    let width = format!("{:.2}", style.width(edge.width));
    let colour = format!("{}{:02x}", style.colour, (255.0 * style.opacity()) as u8);
    let mut look = vec![("penwidth", width.as_str()), ("color", &colour), ("tooltip", &picture.layers[edge.layer])];
    look.extend((!style.dashes().is_empty()).then_some(("style", style.line)));
    look.extend((picture.is_directed && !edge.is_directed).then_some(("dir", "none")));
    Stmt::Edge(Edge {
        ty: EdgeTy::Pair(Vertex::N(node_id(source)), Vertex::N(node_id(target))),
        attributes: attributes(&look),
    })
}

/// A rule across the picture, and its year below it.
fn year_mark(x: f64, year: &str, bounds: Rect) -> [Stmt; 2] {
    // No node's id has a single backslash in it, so none can be taken for these.
    let node = |kind: &str, look: &[(&str, &str)]| {
        Stmt::Node(Node::new(NodeId(Id::Escaped(format!("\"\\{kind} {year}\"")), None), attributes(look)))
    };
    let (middle, height) =
        (position([x, bounds.centre()[1] - 9.0]), format!("{:.2}", (bounds.size()[1] - 18.0) / POINTS_AN_INCH));
    let rule = [
        ("pos", &*middle),
        ("shape", "box"),
        ("width", "0.01"),
        ("height", &height),
        ("color", "#e2e5e9"),
        ("penwidth", "0.3"),
    ];
    let foot = position([x, bounds.bottom - 6.0]);
    [
        node("rule", &rule),
        node(
            "year",
            &[("pos", &foot), ("label", year), ("shape", "plain"), ("style", "solid"), ("fixedsize", "false")],
        ),
    ]
}

/// The title, the keys and the caption, as a table.
fn heading(picture: &Picture, scene: &Scene, styles: &[LineStyle]) -> Attribute {
    const TABLE: &str = r#"<table border="0" cellspacing="0" cellpadding="1" align="left">"#;
    let escaped = |text: &str| {
        super::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\\', "\\\\")
    };
    let key = |Key { mark, text, .. }: &Key| match (*mark, escaped(text)) {
        (Mark::Heading, text) => format!("<b>{text}</b>"),
        (Mark::Line(style), text) => {
            format!(r#"<font color="{}"><b>{}</b></font> {text}"#, style.colour, style.sample())
        }
        // This character is about half as wide as its font is high.
        (Mark::Dot(colour, radius), text) => {
            format!(r#"<font color="{colour}" point-size="{:.0}">●</font> {text}"#, 4.2 * radius)
        }
    };
    let width = scene.bounds().size()[0].max(MIN_WIDTH);
    let legend = Legend::new(picture, styles, &scene.caption(picture), width);
    let title = wrapped(&picture.title, (width / 12.0) as usize).into_iter().filter(|line| !line.is_empty());
    let rows = title
        .map(|line| format!(r#"<font point-size="20"><b>{}</b></font>"#, escaped(&line)))
        .chain(legend.rows.iter().map(|row| Vec::from_iter(row.iter().map(key)).join("     ")))
        .chain(
            legend
                .caption
                .iter()
                .filter(|line| !line.is_empty())
                .map(|line| format!(r##"<font color="#555555">{}</font>"##, escaped(line))),
        );
    let rows =
        String::from_iter(rows.chain([String::new()]).map(|row| format!("\n<tr><td align=\"left\">{row}</td></tr>")));
    Attribute(Id::Plain("label".into()), Id::Html(format!("<{TABLE}{rows}</table>>")))
}

fn node_id(node: &PictureNode) -> NodeId {
    NodeId(quoted([node.id.as_str()]), None)
}

fn attributes(pairs: &[(&str, &str)]) -> Vec<Attribute> {
    pairs.iter().map(|&(name, value)| Attribute(Id::Plain(name.into()), quoted([value]))).collect()
}

fn label<'l>(name: &str, lines: impl Iterator<Item = &'l str>) -> Attribute {
    // Graphviz reads "&amp;" and its kin in a label as HTML does.
    let lines: Vec<String> = lines.map(|line| line.replace('&', "&amp;").replace("&amp; ", "& ")).collect();
    Attribute(Id::Plain(name.into()), quoted(lines.iter().map(String::as_str)))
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
        assert!(text.contains(r#""node \"A\\N\" &lt;\\u{7}"[xlabel="node \"A\\N\" &amp;lt;\\u{7}""#), "{text}");
        assert!(graphviz_rust::parse(&text).is_ok());
    }
}
