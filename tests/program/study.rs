//! What a scholar does: subsets, figures, her own vocabulary, further measures, and features for new cases.

use super::{Desk, ok};

const EDGES: &str = "a b\nb c\nc d\nx y\n";
const NODES: &str =
    "id,name,date,Issue Area\na,A v. X,1990-03-01,3\nb,B v. X,1980,3\nc,C v. X,1970,8\nd,D v. X,1960,\n";

fn desk() -> Desk {
    Desk::with(&[("e.txt", EDGES), ("n.csv", NODES)])
}

fn numbers(cells: Vec<String>) -> Vec<f64> {
    cells.iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn conditions_keep_the_nodes_for_which_they_hold() {
    for (cut, expected) in [
        ("--where year>=1970 --where year<1990", "b c"),
        ("--where issue_area=3", "a b"),
        ("--where issue_area!=3", "c"),
        ("--where issue_area=", "d x y"),
        ("--where date>=1980-06", "a"),
        ("--where date=1990", "a"),
        ("--where \"label~c V.\"", "c"),
        ("--where cited_by=0", "a x"),
        ("--largest-component", "a b c d"),
        ("--around a --around y", "a b x y"),
        ("--citing-since 1980", "a b c"),
    ] {
        assert_eq!(desk().ok(&format!("cases e.txt --nodes n.csv {cut}")).column("id").join(" "), expected, "{cut}");
    }
    for (condition, cause) in [("year", "no condition"), ("area=3", "Issue Area"), ("year>old", "holds numbers")] {
        let refused = desk().run(&format!("rank e.txt --nodes n.csv --where {condition}"));
        assert!(refused.code == 2 && refused.err.contains(cause), "{}", refused.err);
    }
}

#[test]
fn a_table_is_joined_by_citation_and_its_columns_reach_graph_files() {
    let desk =
        Desk::with(&[("n.csv", "caseId,usCite,my area\n1960-1,367 U. S. 643,search\n1962-9,372 US 335,counsel\n")]);
    assert_eq!(desk.ok("cases fixtures --nodes n.csv --where \"my area=search\"").column("id"), ["mapp-v-ohio"]);
    assert_eq!(desk.ok("cases fixtures --nodes n.csv").column("id"), desk.ok("cases fixtures").column("id"));
    for file in ["copy.graphml", "copy.gexf", "copy.json", "copy.mpx"] {
        desk.ok(&format!("export fixtures --nodes n.csv -o {file}"));
        assert_eq!(desk.ok(&format!("cases {file} --where \"my area=counsel\"")).column("id"), ["gideon-v-wainwright"]);
        for options in ["--by authority --top 10", "--by in_degree --top 3 --weighted"] {
            let top = |source: &str| desk.ok(&format!("rank {source} {options}")).column("id");
            assert_eq!(top(file), top("fixtures"), "{file}");
        }
    }
    assert!(!desk.read("copy.gexf").contains(" kind=") && !desk.read("copy.graphml").contains(r#"id="1 "#));
}

#[test]
fn a_flat_edge_has_its_gravest_treatment_and_a_layer_may_weigh_nothing() {
    let flat = ok("export fixtures --flatten");
    let edges: Vec<_> =
        flat.column("source").into_iter().zip(flat.column("target")).zip(flat.column("layer")).collect();
    let labels = edges.iter().filter(|((a, b), _)| a == "mapp-v-ohio" && b == "wolf-v-colorado");
    assert_eq!(Vec::from_iter(labels.map(|edge| &edge.1)), ["overruled"]);
    let cited = |options: &str| {
        let table = ok(&format!("cases fixtures {options}"));
        numbers(table.column("cited_by"))[table.column("id").iter().position(|id| id == "wolf-v-colorado").unwrap()]
    };
    assert_eq!(cited("--layer-weights overruled=0"), cited("") - 1.0);
}

#[test]
fn other_tools_files_and_constant_weights_are_read_as_they_are_meant() {
    let yed = r#"<graphml xmlns:y="y"><key for="node" id="g"/><graph edgedefault="directed"><node id="n0"><data key="g">
        <y:ShapeNode><y:NodeLabel>Pell v. Orr<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node></graph></graphml>"#;
    let desk = Desk::with(&[
        ("gephi.csv", "Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,1\n"),
        ("yed.graphml", yed),
        ("ones.txt", "work a b 1\nlunch a b 1\nwork b c 1\nwork c d 1\nwork d a 1\n"),
    ]);
    assert_eq!(desk.ok("layers gephi.csv").column("directed"), ["false"]);
    let alone = desk.ok("rank yed.graphml --by authority");
    assert_eq!([alone.column("label"), alone.column("authority")], [["Pell v. Orr"], ["0.0"]]);
    assert_eq!(numbers(desk.ok("rank ones.txt --undirected --by betweenness").column("betweenness")), [1.0 / 6.0; 4]);
}

#[test]
fn further_measures_have_their_known_values() {
    let desk = desk();
    let personal = desk.ok("rank e.txt --personalize c --damping 0.5 --top 2");
    assert_eq!(personal.column("id"), ["c", "d"]);
    assert!((numbers(personal.column("pagerank"))[0] - 2.0 / 3.0).abs() < 1e-9);
    assert_eq!(
        numbers(desk.ok("export e.txt --by betweenness").column("betweenness")),
        [3.0, 4.0, 3.0, 1.0].map(|paths| paths / 30.0)
    );
    assert_eq!(numbers(desk.ok("stats e.txt").column("value")[..6].to_vec()), [6.0, 4.0, 4.0 / 30.0, 2.0, 4.0, 3.0]);
    let window = desk.ok("rank e.txt --nodes n.csv --by in_degree --every 10 --window 10 --top 1");
    assert_eq!(window.column("id"), ["d", "d", "c", "b"]);
    let each = ok("rank fixtures --by in_degree --per-layer --around Wolf --depth 9");
    let wolf = each.column("id").iter().position(|id| id == "wolf-v-colorado").unwrap();
    assert_eq!(each.column("in_degree_overruled")[wolf], "1");
    assert_ne!(ok("embed fixtures --dimensions 4 --multilayer").out, ok("embed fixtures --dimensions 4").out);
}

#[test]
fn a_picture_keeps_every_edge_while_it_can_and_then_one_into_each_cited_case() {
    let dense = |count| String::from_iter((1..count).flat_map(|a| (0..a).map(move |b| format!("c{a} c{b}\n"))));
    let desk = Desk::with(&[("few.txt", &dense(10)), ("many.txt", &dense(30)), ("e.txt", EDGES), ("n.csv", NODES)]);
    let drawn = |line: &str| desk.ok(&format!("export {line} --format dot")).out;
    assert_eq!([drawn("few.txt"), drawn("many.txt --all-edges")].map(|dot| dot.matches(" -> ").count()), [45, 435]);
    let thinned = drawn("many.txt");
    assert!((0..29).all(|case| thinned.contains(&format!("-> \"c{case}\""))) && thinned.contains("of the 435 edges"));
    let coloured = drawn("e.txt --nodes n.csv --color-by issue_area --size-by out_degree --title \"A & B\"");
    let fill = |id: &str| {
        coloured.split_once(&format!("\"{id}\"[")).unwrap().1.split_once("fillcolor=").unwrap().1[..9].to_owned()
    };
    assert!(fill("a") == fill("b") && fill("b") != fill("c") && fill("c") != fill("d"));
    assert!(
        ["A &amp; B", "Colour: issue_area", "Size: out_degree", "not known"].iter().all(|key| coloured.contains(key))
    );
    assert!(drawn("e.txt --around b").contains("counting only the 3 nodes near b"));
}

#[test]
fn the_vocabulary_is_the_users_own() {
    let text =
        "The mortgage covers the farm by due process. ".repeat(5) + &"The mortgagee paid the sheriffs. ".repeat(4);
    let desk = Desk::with(&[
        ("t.txt", &text),
        ("stop.txt", "\u{feff}Farms\r\n# a note\r\nsheriff, cover"),
        ("keep.txt", "by\nfarm"),
    ]);
    let terms = |options: &str| {
        let mut labels = desk.ok(&format!("rank t.txt --network terms {options}")).column("label");
        labels.sort();
        labels.join(",")
    };
    assert_eq!(terms("--around mortgage"), "covers,due,farm,mortgage,process");
    assert_eq!(terms("--around mortgage --stop-words stop.txt"), "due,mortgage,process");
    assert_eq!(terms("--keep-words keep.txt"), "by,farm");
    assert!(terms("--phrases --around \"due process\"").contains("due process"));
    assert_eq!(desk.run("export t.txt --network terms --stop-words stop.txt -o stop.txt --format csv").code, 2);
    assert!(!ok("concepts fixtures --case Mapp --nouns").out.contains("obtained"));
}

#[test]
fn two_subsets_are_told_apart_by_their_terms() {
    let found = ok("compare fixtures --matching counsel --top 3");
    let (labels, sides) = (found.column("label"), found.column("side"));
    assert_eq!((&*labels[0], &*sides[0], sides.len()), ("counsel", "a", 6));
    assert_eq!(found.column("cases_b")[0], "0");
    assert_eq!(ok("compare fixtures --where year<1950 --against year>1960 --edges --top 1").column("source").len(), 2);
}

#[test]
fn a_later_case_is_described_as_if_it_alone_were_added() {
    let measures = "--by out_degree,clustering,hub,layer_degree --text count";
    let (early, all) = (
        ok(&format!("features fixtures {measures} --as-of 1964")),
        ok(&format!("features fixtures {measures} --train-until 1964")),
    );
    let known = early.column("id").len();
    assert_eq!(all.column("hub")[..known], early.column("hub"));
    assert_eq!(all.out.lines().next().unwrap().replace(",set,", ","), early.out.lines().next().unwrap());
    let miranda = all.column("id").iter().position(|id| id == "miranda-v-arizona").unwrap();
    let then = ok(&format!("features fixtures {measures} --as-of 1966"));
    let added = then.column("id").iter().position(|id| id == "miranda-v-arizona").unwrap();
    for name in ["out_degree", "clustering", "text_counsel"] {
        assert_eq!(all.column(name)[miranda], then.column(name)[added], "{name}");
    }
    let new = ok(&format!("features fixtures {measures} --as-of 1964 --new fixtures/miranda-v-arizona.txt"));
    assert_eq!((&new.column("hub")[known], &*new.column("set")[known]), (&all.column("hub")[miranda], "new"));

    let pairs = ok("features fixtures --held-only --train-until 1960 --edges 10 --non-edges 10");
    let earlier = ok("cases fixtures --as-of 1960").column("id");
    assert!(
        pairs.column("a").iter().all(|id| !earlier.contains(id))
            && pairs.column("b").iter().all(|id| earlier.contains(id))
    );
    assert_eq!(pairs.column("linked").iter().filter(|linked| *linked == "false").count(), 10);
}

#[test]
fn class_weights_find_a_rare_class() {
    // One case in eight is rare, and a third of the cases that cite `hub` are.
    let edges =
        String::from_iter((0..64).map(|case| format!("c{case} {}\n", if case % 8 < 3 { "hub" } else { "other" })));
    let labels =
        String::from_iter((0..64).map(|case| format!("c{case},{}\n", if case % 8 == 0 { "rare" } else { "usual" })));
    let desk = Desk::with(&[("e.txt", &edges), ("l.csv", &format!("id,class\n{labels}"))]);
    for model in ["svm", "forest"] {
        let found = |weights: &str| {
            desk.ok(&format!("classify e.txt --labels l.csv --folds 4 --model {model} --scores s.csv {weights}"));
            numbers(super::column(&desk.read("s.csv"), "recall"))[0]
        };
        assert!(found("--class-weights balanced") > found("") + 0.2, "{model}");
        assert!(numbers(super::column(&desk.read("s.csv"), "auc"))[0] > 0.7);
    }
}
