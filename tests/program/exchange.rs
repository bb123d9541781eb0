//! GraphML, GEXF, node-link JSON and `.mpx`, in and out.

use serde_json::{Value, json};

use super::Desk;

const FORMATS: [&str; 4] = ["graphml", "gexf", "json", "mpx"];

fn as_json(desk: &Desk, source: &str) -> Value {
    serde_json::from_str(&desk.ok(&format!("export {source} --format json")).out).unwrap()
}

#[track_caller]
fn survives_every_format(desk: &Desk, source: &str) {
    let expected = as_json(desk, source);
    for format in FORMATS {
        desk.ok(&format!("export {source} -o copy.{format}"));
        assert_eq!(as_json(desk, &format!("copy.{format}")), expected, "{format}");
    }
}

#[test]
fn layers_weights_directions_and_attributes_survive() {
    let text = "#LAYERS\ncites,DIRECTED\n\n#ACTOR ATTRIBUTES\ncourt,STRING\nyear,NUMERIC\n\n#EDGE ATTRIBUTES\n\
                near,weight,NUMERIC\n\n#ACTORS\na,\"Ohio, N.D.\",1954\nalone,NA,1960\n\n\
                #EDGES\n-- \"a note\nb,a,cites\na,b,near,0.25\nb,a,near,0.25\n";
    let desk = Desk::with(&[("in.mpx", text)]);
    let graph = as_json(&desk, "in.mpx");
    let nodes = json!([{"id": "a", "court": "Ohio, N.D.", "year": 1954}, {"id": "alone", "year": 1960}, {"id": "b"}]);
    assert_eq!(graph["nodes"], nodes);
    assert_eq!(desk.ok("export in.mpx").out, "source,target,layer,weight\nb,a,cites,1.0\na,b,near,0.25\n");
    assert_eq!(
        graph["edges"][2],
        json!({"source": "b", "target": "a", "layer": "near", "weight": 0.25, "undirected": true})
    );
    survives_every_format(&desk, "in.mpx");
}

#[test]
fn awkward_names_stay_whole_and_apart() {
    let plain = [
        "a,b",
        "\"q\"",
        "Holt & <Sons>",
        "Łódź",
        "50%",
        "%01",
        "a b",
        "ab",
        " a",
        "a ",
        "a\tb",
        "a\r\nb",
        "NA",
        "#EDGES",
        "--x",
        "'=1",
        "1",
        "1.0",
    ];
    for names in [plain.to_vec(), [&plain[..], &["\u{1}", "\u{2}", "\0", "\u{ffff}"]].concat()] {
        let nodes: Vec<Value> =
            names.iter().map(|&name| json!({"id": name, "label": format!("{name} "), name: name})).collect();
        let edges: Vec<Value> =
            names.windows(2).map(|pair| json!({"source": pair[0], "target": pair[1], "layer": pair[0]})).collect();
        let desk = Desk::with(&[("in.json", &json!({"nodes": nodes, "links": edges}).to_string())]);
        assert_eq!(as_json(&desk, "in.json")["nodes"].as_array().unwrap().len(), names.len());
        survives_every_format(&desk, "in.json");
        for format in ["graphml", "gexf", "mpx"] {
            assert!(!desk.read(&format!("copy.{format}")).contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}

#[test]
fn cases_keep_their_names_dates_citations_and_whether_they_are_held() {
    let desk = Desk::with(&[]);
    let ranked = |source: &str| {
        let outcome = desk.ok(&format!("rank {source} --held-only --by in_degree"));
        let mut rows: Vec<String> = ["id", "label", "in_degree", "year", "citation"]
            .into_iter()
            .flat_map(|name| {
                outcome
                    .column("id")
                    .into_iter()
                    .zip(outcome.column(name))
                    .map(move |(id, value)| format!("{id} {name} {value}"))
            })
            .collect();
        rows.sort();
        rows
    };
    let expected = ranked("fixtures");
    desk.ok("export fixtures -o first.json");
    survives_every_format(&desk, "first.json");
    assert!(expected.contains(&"mapp-v-ohio citation 367 U.S. 643".to_owned()));
    for format in FORMATS {
        desk.ok(&format!("export fixtures -o cases.{format}"));
        assert_eq!(ranked(&format!("cases.{format}")), expected, "{format}");
    }
}

#[test]
fn the_ways_of_other_programs_are_understood() {
    for (name, text) in [
        (
            "defaults.graphml",
            r#"<graphml><key id="w" attr.name="Weight" attr.type="int" for="edge"><default>2</default></key>
            <graph edgedefault="undirected"><edge source="b" target="a" directed="true"/></graph></graphml>"#,
        ),
        (
            "igraph.graphml",
            r#"<graphml><!-- Created by igraph --><key id="v" for="node" attr.name="name"/>
            <key id="weight" for="edge"/><graph edgedefault="directed"><node id="n0"><data key="v">&#97;</data></node>
            <node id="n1"><data key="v"><![CDATA[b]]></data></node>
            <edge source="n1" target="n0"><data key="weight">2</data></edge></graph></graphml>"#,
        ),
        (
            "gephi.gexf",
            r#"<gexf><graph><nodes><node id="a"><viz:size value="3"/></node></nodes>
            <edges><edge source="b" target="a" type="directed" weight="2.0"/></edges></graph></gexf>"#,
        ),
        (
            "places.json",
            r#"{"directed": true, "nodes": [{"id": "a", "year": NaN}, {"id": "b"}],
            "links": [{"source": 1, "target": 0, "weight": 2}]}"#,
        ),
        (
            "old.mpx",
            "#TYPE multilayer\r#LAYERS\rcited,cited,DIRECTED\r#EDGE ATTRIBUTES\rweight,numeric\r#EDGES\rb,cited,a,cited,2",
        ),
    ] {
        let outcome = Desk::with(&[(name, text)]).ok(&format!("export {name}"));
        assert_eq!(outcome.out, "source,target,layer,weight\nb,a,cited,2\n", "{name}");
    }
}

#[test]
fn a_malformed_file_gets_the_position_and_the_cause() {
    for (name, text, message) in [
        ("a.graphml", "<graphml>\n<graph>\n<node id='a'/>", "line 3: the file ends inside <graph>"),
        ("a.graphml", "<graphml>\n <edge source='a'/></graphml>", "line 2: <edge> has no target (column 2)"),
        ("a.graphml", "<graphml><node id='a'/>\n<node id='a'/></graphml>", "line 2: two nodes have the id \"a\""),
        ("a.graphml", "<graphml><node id='a'><data key='k'/></node></graphml>", "\"k\" is not declared"),
        ("a.graphml", "<graphml><hyperedge/></graphml>", "does not read hyperedges"),
        ("a.gexf", "<graphml/>", "expected <gexf>, but found <graphml>"),
        ("a.gexf", "<gexf>\n<edge source='a' target='b' weight='-1'/></gexf>", "line 2: the weight -1 is negative"),
        ("a.json", "{\"nodes\": [{\"id\": 1},\n{\"id\"", "EOF while parsing an object at line 2"),
        ("a.json", r#"{"nodes": [{"id": 1}, {"id": "1"}], "edges": []}"#, "node 2: two nodes have the id"),
        ("a.json", r#"{"nodes": [{"id": 1}], "edges": [{"source": 1, "target": 0}]}"#, "edge 1: the target 0 is not"),
        ("a.mpx", "a,b,work\n\na,b", "line 3: expected two actors and a layer"),
        ("a.mpx", "#LAYERS\nwork,SIDEWAYS", "line 2: expected DIRECTED or UNDIRECTED"),
        ("a.mpx", "#EDGE\na,b,work", "line 1: there is no section #EDGE"),
        ("a.mpx", "a,b,work,3", "line 1: the value \"3\" belongs to no declared attribute"),
    ] {
        let outcome = Desk::with(&[(name, text)]).run(&format!("export {name}"));
        assert!(outcome.code == 1 && outcome.err.contains(message), "{text}: {}", outcome.err);
    }
}

#[test]
fn what_cannot_be_kept_is_named() {
    let text = r#"{"nodes": [{"id": 1, "date": "soon"}, {"id": 2}], "edges": [{"source": 1, "target": 2, "rank": 3}]}"#;
    let notes = Desk::with(&[("a.json", text)]).ok("export a.json").err;
    assert!(notes.contains("attributes of edges: rank") && notes.contains("undated: 1, such as \"1\""), "{notes}");
}

#[test]
fn graph_files_among_documents_are_passed_over() {
    let desk = Desk::with(&[("in/a.txt", "The tax is void. See Holt v. Marsh, 512 U.S. 201 (1994).")]);
    let before = desk.ok("export in").out;
    for format in FORMATS {
        desk.ok(&format!("export in -o in/network.{format}"));
    }
    let after = desk.ok("export in");
    assert_eq!(after.out, before);
    assert!(after.err.contains("Passed over 4 files"), "{}", after.err);
}

#[test]
fn only_export_writes_graph_files_and_only_whole_ones() {
    let desk = Desk::with(&[("e.txt", "a b")]);
    for line in ["rank e.txt -o a.json", "export e.txt -o a.gexf --max-nodes 1", "export e.txt -o a.mpx --evidence"] {
        assert_eq!(desk.run(line).code, 2, "{line}");
    }
}

#[test]
fn parallel_edges_of_a_multigraph_add_up() {
    let weights = |is_directed: bool, is_multigraph: bool, ends: &[(u8, u8)]| {
        let edges = Vec::from_iter(ends.iter().map(|(source, target)| json!({"source": source, "target": target})));
        let nodes = json!([{"id": 1}, {"id": 2}, {"id": 3}]);
        let graph = json!({"directed": is_directed, "multigraph": is_multigraph, "nodes": nodes, "edges": edges});
        let exported = as_json(&Desk::with(&[("g.json", &graph.to_string())]), "g.json");
        Vec::from_iter(exported["edges"].as_array().unwrap().iter().map(|edge| edge["weight"].as_f64()))
    };
    let ends = [(1, 2), (2, 1), (1, 2), (2, 3)];
    assert_eq!(weights(true, true, &ends), [2.0, 1.0, 1.0].map(Some));
    assert_eq!(weights(false, true, &ends), [3.0, 1.0].map(Some));
    assert_eq!(weights(true, false, &ends), [None; 3]);
    assert_eq!(weights(true, true, &[(1, 2), (2, 1), (3, 3), (3, 3)]), [None; 2]);
}
