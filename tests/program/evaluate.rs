//! `evaluate`, on networks small enough to work by hand.

use super::{Desk, Outcome};

/// By coupling, `a` is most like `b`, then `c`, and not at all like `d`.
const EDGES: &str = "a x\na y\nb x\nb y\nc y\nc z\nd w";

fn run(option: &str, answers: &str) -> Outcome {
    Desk::with(&[("e.txt", EDGES), ("t.csv", answers)]).run(&format!("evaluate e.txt {option} t.csv"))
}

#[track_caller]
fn number(outcome: &Outcome, name: &str) -> f64 {
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    outcome.column(name)[0].parse().unwrap()
}

#[test]
fn scored_pairs_give_correlations_however_the_table_was_saved() {
    let found = run("--method coupling --pairs", "a,b,4.5\na,c,1.5\na,d,0.5");
    assert!((number(&found, "pearson") - 2.0 / (0.5_f64 * 26.0 / 3.0).sqrt()).abs() < 1e-12);
    assert_eq!(number(&found, "spearman"), 1.0);
    let saved = "\u{feff}first;second;expert\r\na;b;4,5\r\na;c;1,5\r\na;d;0,5\r\n";
    assert_eq!(run("--method coupling --pairs", saved).out, found.out);
}

#[test]
fn an_edge_list_gets_the_networks_methods_and_a_constant_one_is_named() {
    let found = run("--pairs", "a,b,3\na,c,2\na,d,1");
    assert_eq!(found.column("method"), ["hybrid", "diffusion", "coupling", "cocitation"]);
    assert_eq!(found.column("pearson")[3], "");
    assert!(found.err.contains("cocitation gives every pair 0"), "{}", found.err);
}

#[test]
fn judgements_in_any_form_give_the_measures_and_a_lacking_case_is_missed() {
    let options = "--method coupling --k 2 --relevant";
    let found = run(options, "a,c\na,gone\nb,a");
    assert_eq!(["map", "mrr", "precision", "recall"].map(|name| number(&found, name)), [0.625, 0.75, 0.5, 0.75]);
    assert_eq!(["map_low", "map_high", "queries"].map(|name| number(&found, name)), [0.25, 1.0, 2.0]);
    assert!(found.err.contains("line 2: \"gone\" names no one case"), "{}", found.err);
    for form in [
        "a 0 b 0\na 0 c 2\na 0 gone 1\nb 0 a 1\nb 0 a 1",
        "a\tQ0\tc\t1\na\tQ0\tgone\t1\nb\tQ0\ta\t1\nb\tQ0\tc\t-1",
        "query-id\tcorpus-id\tscore\na\tc\t1\na\tgone\t1\nb\ta\t1\nd\ta\t0",
        ",id,query,useful\n0,a,b,True\n1,c,a,True\n2,gone,a,True\n3,b,a,False",
    ] {
        assert_eq!(run(options, form).out, found.out, "{form}");
    }
}

#[test]
fn bad_answers_are_named_with_their_line() {
    for (option, answers, message) in [
        ("--pairs", "a,b,1\na,nobody,2\na,c,3", "line 2: "),
        ("--pairs", "a,b,1\na,c,high\na,d,3", "line 2: the score \"high\" is not a number"),
        ("--pairs", "a,b,1\na,c,2\na,d,NaN", "line 3: the score \"NaN\""),
        ("--pairs", "a,b\na,c", "line 1: expected a score"),
        ("--pairs", "a,b,2\na,c,2\na,d,2", "every score is 2"),
        ("--relevant", "a,b\nnobody,c", "line 2: "),
        ("--relevant", "a,b,1\na,c,much", "line 2: the relevance \"much\" is not a number"),
        ("--relevant", "query,id", "no judgements"),
        ("--relevant", "a,gone", "no query has a relevant case"),
    ] {
        let found = run(option, answers);
        assert!(found.code == 1 && found.err.contains(message), "{answers}: {}", found.err);
    }
}

#[test]
fn drafts_are_queries_and_those_on_one_side_only_are_named() {
    let desk = Desk::with(&[
        ("in/search.txt", "The police searched the house."),
        ("in/school.txt", "The school excluded a pupil."),
        ("q/first.txt", "A search by the police."),
        ("q/spare.txt", "A pupil."),
        ("r.csv", "query,id\nfirst,search\nlost,school"),
    ]);
    let found = desk.ok("evaluate in --query q --relevant r.csv --method concepts");
    assert_eq!([number(&found, "map"), number(&found, "queries")], [1.0, 1.0]);
    assert!(found.err.contains("line 3: the query \"lost\"") && found.err.contains("\"spare\" has no judgements"));
}
