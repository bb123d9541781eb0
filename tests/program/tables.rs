//! Tables as pandas, R and spreadsheets write them.

use super::Desk;

const EDGES: (&str, &str) = ("edges.csv", "source,target\n1,2\n2,3\n");

#[test]
fn a_table_of_nodes_finds_its_ids() {
    for table in [
        "name,id,year\nHolt,1,1954\n",
        "id,name,year\n1.0,Holt,1954.0\n",
        "id,name,year\r1,Holt,1954\r",
        ",name,case_id\n0,Holt,1\n",
        "\"id\" \"name\"\n\"7\" 1 \"Holt\"\n",
    ] {
        let outcome = Desk::with(&[EDGES, ("nodes.csv", table)]).ok("rank edges.csv --nodes nodes.csv");
        assert_eq!(
            (outcome.column("label"), &*outcome.err),
            (["3", "2", "Holt"].map(String::from).into(), ""),
            "{table}"
        );
    }
}

#[test]
fn pairs_are_found_beside_row_numbers() {
    for table in [",a,b\n0,1,3\n", ",0,1\n0,1.0,3.0\n", "\"V1\",\"V2\"\n1,3\n", "\"a\" \"b\"\n\"2\" 1 3\n", "1,3\r"] {
        let outcome = Desk::with(&[EDGES, ("pairs.csv", table)]).ok("similar edges.csv --pairs pairs.csv");
        assert_eq!([outcome.column("a"), outcome.column("b")], [["1"], ["3"]], "{table}");
    }
}

#[test]
fn lines_may_end_in_a_bare_carriage_return() {
    let desk = Desk::with(&[("a.csv", "source,target\r1,2\r2,3\r"), ("a.txt", "1 2\r2 3\r")]);
    for source in ["a.csv", "a.txt"] {
        assert_eq!(desk.ok(&format!("export {source}")).column("target"), ["2", "3"]);
    }
}

#[test]
fn doubtful_tables_are_named_with_the_cause() {
    let many_layers: String = (0..60).map(|node| format!("{node} {} 1 7\n", node + 2)).collect();
    let desk = Desk::with(&[
        EDGES,
        ("others.csv", "id,name\nx9,Holt\n"),
        ("short.csv", "id,date\n1,5/17/54\n"),
        ("excel.csv", "id,date\n1,17-May-54\n"),
        ("layers.txt", &many_layers),
    ]);
    for (line, code, message) in [
        ("rank edges.csv --nodes others.csv", 0, "No id in others.csv, such as \"x9\""),
        ("rank edges.csv --nodes short.csv", 0, "short.csv: the year in \"5/17/54\" has two digits"),
        ("rank edges.csv --nodes excel.csv", 0, "has two digits"),
        ("rank layers.txt", 0, "which gives 60 layers"),
    ] {
        let outcome = desk.run(line);
        assert!(outcome.code == code && outcome.err.contains(message), "{line}: {}", outcome.err);
    }
}

#[test]
fn the_default_header_of_pandas_is_an_edge_only_among_numbers() {
    let desk = Desk::with(&[("named.csv", "0,1\nmapp,wolf\n"), ("numbered.csv", "0,1\n1,2\n")]);
    assert_eq!(desk.ok("export named.csv").column("source"), ["mapp"]);
    assert_eq!(desk.ok("export numbered.csv").column("source"), ["0", "1"]);
}
