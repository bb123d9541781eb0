//! Finds the citations in two texts, and writes their network for Graphviz.

use lexgraph::present::{self, PictureOptions};
use lexgraph::{Input, NetworkOptions, Silent, Source, Sources, View, write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let texts = Source::texts([
        ("wolf", "338 U.S. 25 (1949)\nWolf v. Colorado\nWe reaffirm Weeks v. United States, 232 U.S. 383 (1914)."),
        ("mapp", "367 U.S. 643 (1961)\nMapp v. Ohio\nWe overrule Wolf v. Colorado, 338 U.S. 25 (1949)."),
    ]);
    let input = Input::open(&Sources::new([texts]), &Silent)?;
    let view = View::new(&input, &NetworkOptions::default(), &Silent)?;
    let picture = present::picture(&view, &PictureOptions::default(), &Silent)?;
    Ok(write::dot(&picture, &mut std::io::stdout())?)
}

// `cargo run --example citation_network` prints:
//
// digraph lexgraph {
//   graph[rankdir="RL" ranksep="0.45" nodesep="0.16" fontname="Helvetica" fontsize="18" labelloc="t" outputorder="edgesfirst" pad="0.3" label=<Arrows lead from citing to cited. Larger: cited by more. Wider: more mentions. Hollow: not among the documents.<br/><font color="#0072b2"><b>———</b></font> followed     <font color="#d55e00"><b>– – –</b></font> overruled>]
//   node[shape="box" style="rounded,filled" fontname="Helvetica" color="#27496d" height="0.3"]
//   edge[arrowsize="0.7"]
//   "mapp"[label="Mapp v. Ohio (1961)" fontsize="13.0" fillcolor="#cfe2f5"]
//   "wolf"[label="Wolf v. Colorado\n(1949)" fontsize="24.0" fillcolor="#cfe2f5"]
//   "232 U.S. 383"[label="Weeks v. United States\n(1914)" fontsize="24.0" fillcolor="white"]
//   "wolf" -> "232 U.S. 383" [penwidth="1.35" color="#0072b2" style="solid"]
//   "mapp" -> "wolf" [penwidth="1.35" color="#d55e00" style="dashed"]
// }
