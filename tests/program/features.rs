//! `features`: known values, and nothing of the future or of a pair's own edge.

use std::collections::BTreeSet;

use super::{Desk, Outcome, PROJECT, column, ok};

const EDGES: &str = "b a\nc a\nc b\nd b\nd c\ne d\n";
const NODES: &str =
    "id,year,area,votes\na,1900,tax,9\nb,1910,land,\nc,1920,tax,5\nd,1930,land,7\ne,1940,,6\nf,1940,tax,8\n";

fn small() -> Desk {
    Desk::with(&[("e.txt", EDGES), ("n.csv", NODES), ("p.csv", "first,second\nc,b\ne,d\na,e\n")])
}

fn pairs(outcome: &Outcome) -> Vec<String> {
    outcome.column("a").iter().zip(outcome.column("b")).map(|(a, b)| format!("{a}{b}")).collect()
}

#[test]
fn nodes_get_measures_age_and_only_the_named_columns() {
    let found = small().ok("features e.txt --nodes n.csv --with votes,year --as-of 1950");
    assert_eq!(found.column("in_degree"), ["2", "2", "1", "1", "0", "0"]);
    assert_eq!(found.column("age"), ["50", "40", "30", "20", "10", "10"]);
    assert_eq!(found.column("votes"), ["9", "", "5", "7", "6", "8"]);
    assert_eq!(found.column("given_year"), found.column("year"));
    assert!(!found.out.contains("area"));
}

#[test]
fn a_cut_network_gives_the_bytes_of_one_that_ended_then() {
    // Node 0 has only a later edge, which is in a layer of its own.
    let early: Vec<String> =
        (1..40).flat_map(|n| [1, 2].map(|k| format!("cites {n} {} 1\n", 1 + n * (k + 6) % 39))).collect();
    let dates: String = (0..40).map(|n| format!("{n},{}\n", 1900 + n)).collect();
    let desk = Desk::with(&[
        ("early.txt", &early.iter().rev().cloned().collect::<String>()),
        ("all.txt", &format!("later 99 0 1\n{}", early.concat())),
        ("early.csv", &format!("id,year\n{dates}")),
        ("all.csv", &format!("id,year\n99,1999\n{dates}")),
    ]);
    for options in ["--embedding --dimensions 4 --samples 10", "--at-decision", "--edges 9 --non-edges 9"] {
        let run = |name| desk.ok(&format!("features {name}.txt --nodes {name}.csv --as-of 1950 {options}")).out;
        assert_eq!(run("all"), run("early"), "{options}");
    }
}

#[test]
fn later_documents_shape_no_column() {
    let desk = Desk::with(&[]);
    let options = "--as-of 1915 --text tfidf --ngrams 2";
    let cut = desk.ok(&format!("features fixtures {options}"));
    for (id, _) in cut.column("id").iter().zip(cut.column("held")).filter(|(_, held)| held == "true") {
        desk.write(&format!("early/{id}.txt"), &std::fs::read(format!("{PROJECT}/fixtures/{id}.txt")).unwrap());
    }
    assert_eq!(desk.ok(&format!("features early {options}")).out, cut.out);
}

#[test]
fn at_decision_a_case_has_the_row_of_its_own_year() {
    let desk = small();
    let each = desk.ok("features e.txt --nodes n.csv --at-decision");
    assert_eq!(each.column("in_degree"), ["0"; 6]);
    let then = desk.ok("features e.txt --nodes n.csv --as-of 1920");
    for name in ["id", "out_degree", "pagerank", "hub", "clustering"] {
        assert_eq!(each.column(name)[2], then.column(name)[2], "{name}");
    }
    assert!(!each.out.contains(",,"), "{}", each.out);
}

#[test]
fn stems_are_measured_in_the_term_network() {
    // The network is the path search - warrant - probable.
    let (one, two) = ("The search had a warrant. ".repeat(4), "A warrant is probable. ".repeat(4) + "Void.");
    let desk = Desk::with(&[("texts/one.txt", &one), ("texts/two.txt", &two)]);
    let found = desk.ok("features texts --text tfidf --min-texts 1");
    assert_eq!(found.column("stems"), ["2", "3"]);
    assert_eq!(found.column("stem_degree_mean"), ["1.5", "1.5"]);
    assert_eq!(found.column("stem_betweenness_max"), ["1.0", "1.0"]);
    assert_eq!(found.column("text_search"), ["2.7725887", "0.0"]);
}

#[test]
fn a_pair_does_not_see_its_own_edge() {
    let desk = small();
    let found = desk.ok("features e.txt --pairs p.csv");
    assert_eq!(found.column("linked"), ["true", "true", "false"]);
    assert_eq!(found.column("distance"), ["2", "", "3"]);
    assert_eq!(found.column("jaccard"), ["1.0", "0.0", "0.0"]);
    assert_eq!([found.column("coupling"), found.column("cocitation")], [["1", "0", "0"]; 2]);

    desk.write("without.txt", EDGES.replace("c b\n", "").as_bytes());
    desk.write("one.csv", b"first,second\nc,b\n");
    let run = |edges| desk.ok(&format!("features {edges} --pairs one.csv --embedding --dimensions 8")).out;
    assert_eq!(run("e.txt").replace("true", "false"), run("without.txt"));
}

#[test]
fn pairs_of_documents_share_stems_and_statutes() {
    let desk = Desk::with(&[
        ("texts/x.txt", "The prisoner sued the warden under 42 U.S.C. § 1983."),
        ("texts/y.txt", "A prisoner has a remedy under 42 U.S.C. § 1983."),
        ("texts/z.txt", "Cargo was lost at sea, see 28 U.S.C. § 1333."),
        ("p.csv", "a,b\nx,y\nx,z\n"),
    ]);
    let found = desk.ok("features texts --pairs p.csv");
    assert_eq!([found.column("shared_stems"), found.column("shared_statutes")], [["1", "0"]; 2]);
    assert_eq!(found.column("text_cosine").iter().map(|own| own == "0.0").collect::<Vec<_>>(), [false, true]);
}

#[test]
fn non_edges_are_seeded_distinct_and_never_edges_or_forward_in_time() {
    let desk = small();
    let all = desk.ok("features e.txt --nodes n.csv --as-of 1939 --non-edges 50");
    assert_eq!(pairs(&all), ["da"]);
    assert!(all.err.contains("only 1 non-edge"), "{}", all.err);
    assert_eq!(desk.ok("features e.txt --nodes n.csv --non-edges 50").column("linked"), ["false"; 9]);

    let draw = |seed| ok(&format!("features fixtures --held-only --edges 20 --non-edges 20 --seed {seed}"));
    let first = draw(1);
    assert_eq!(first.column("linked"), [["true"; 20], ["false"; 20]].concat());
    assert_eq!(BTreeSet::from_iter(pairs(&first)).len(), 40);
    assert_eq!(first.out, draw(1).out);
    assert_ne!(first.out, draw(2).out);
}

#[test]
fn libsvm_comes_with_the_names_of_its_columns_and_rows() {
    let desk = small();
    desk.ok("features e.txt --nodes n.csv --by in_degree --without community --with area --target area -o x.libsvm");
    assert_eq!(desk.read("x.libsvm.columns"), "in_degree\nage\nyear\n");
    assert_eq!(column(&desk.read("x.libsvm.rows"), "id"), ["a", "b", "c", "d", "f"]);
    assert!(desk.read("x.libsvm").starts_with("1 1:2 2:40 3:1900\n0 1:2 2:30 3:1910\n"));
    desk.ok("rank e.txt -o x.parquet");
    assert!(std::fs::read(desk.path().join("x.parquet")).unwrap().ends_with(b"PAR1"));
}

#[test]
fn wrong_calls_say_what_to_do() {
    let desk = small();
    desk.write("self.csv", b"first,second\nc,c\n");
    for (line, code, advice) in [
        ("e.txt --at-decision", 2, "give dates with --nodes"),
        ("e.txt --at-decision --embedding", 2, "not comparable"),
        ("fixtures --at-decision --text tfidf", 2, "count or binary"),
        ("e.txt --text count", 2, "needs documents"),
        ("e.txt --pairs p.csv --by degree", 2, "--by describes nodes"),
        ("e.txt --pairs p.csv -o p.csv", 2, "would replace the input"),
        ("e.txt --pairs self.csv", 1, "line 2: \"c\" is paired with itself"),
        ("e.txt --nodes n.csv --with vote", 1, "the columns are year, area, votes"),
        ("e.txt --format libsvm", 2, "needs -o"),
        ("e.txt --target area -o x.libsvm", 2, "no column \"area\""),
        ("fixtures --without stems --text count --ngrams 7 --min-texts 1", 2, "use -o FILE.libsvm"),
    ] {
        let outcome = desk.run(&format!("features {line}"));
        assert!(outcome.code == code && outcome.err.contains(advice), "{line}: {}", outcome.err);
    }
}
