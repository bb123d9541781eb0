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
//   graph[layout="nop" fontname="Arial" fontsize="12" outputorder="edgesfirst" pad="0.3" labelloc="t" labeljust="l" size="16,11" label=<<table border="0" cellspacing="0" cellpadding="1" align="left">
// <tr><td align="left"><b>Size: times cited</b>     <font color="#b4bac2" point-size="21">●</font> 0     <font color="#b4bac2" point-size="71">●</font> 1</td></tr>
// <tr><td align="left"><b>Lines:</b>     <font color="#0072b2"><b>——</b></font> followed     <font color="#c1121f"><b>▬▬</b></font> overruled</td></tr>
// <tr><td align="left"><font color="#555555">Arrows lead from citing to cited. Hollow: not among the documents.</font></td></tr>
// <tr><td align="left"></td></tr></table>>]
//   node[shape="circle" style="filled" fixedsize="true" label="" fontname="Arial"]
//   edge[arrowsize="0.6"]
//   "mapp"[xlabel="Mapp v. Ohio (1961)" pos="41.5,-63.8" width="0.139" fillcolor="#3b6ea5" color="white" penwidth="1.2" xlp="41.5,-77.1" fontsize="11.0" tooltip="Mapp v. Ohio (1961)"]
//   "wolf"[xlabel="Wolf v. Colorado\n(1949)" pos="159.4,-45.6" width="0.472" fillcolor="#3b6ea5" color="white" penwidth="1.2" xlp="159.4,-10.5" fontsize="14.0" tooltip="Wolf v. Colorado (1949)"]
//   "232 U.S. 383"[xlabel="Weeks v. United States\n(1914)" pos="305.9,-64.9" width="0.472" fillcolor="white" color="#3b6ea5" penwidth="2.2" xlp="305.9,-29.8" fontsize="14.0" tooltip="Weeks v. United States (1914)"]
//   "wolf" -> "232 U.S. 383" [penwidth="1.52" color="#0072b2e5" tooltip="followed"]
//   "mapp" -> "wolf" [penwidth="3.22" color="#c1121fe5" tooltip="overruled"]
// }
