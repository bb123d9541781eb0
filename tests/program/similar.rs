//! `similar` with drafts, typed words, filters and explanations.

use super::{Desk, Outcome, ok};

const DRAFT: &str = "Our client is indigent and was tried for a felony without a lawyer. He had a right to appointed \
    counsel under the Sixth Amendment. See Powell v. Alabama, 287 U.S. 45 (1932), and Johnson v. Zerbst.";

fn with_draft(options: &str) -> Outcome {
    Desk::with(&[("brief.txt", DRAFT)]).ok(&format!("similar fixtures --query brief.txt {options}"))
}

fn rows_where(outcome: &Outcome, column: &str) -> Vec<String> {
    let rows = outcome.column("id").into_iter().zip(outcome.column(column));
    let mut ids: Vec<String> = rows.filter(|row| row.1 == "true").map(|row| row.0).collect();
    ids.sort();
    ids
}

#[test]
fn a_draft_finds_its_line_of_precedent_and_what_it_cites_is_marked() {
    let found = with_draft("--top 6");
    assert_eq!(found.column("query")[0], "brief");
    assert_eq!(rows_where(&found, "already_cited"), ["johnson-v-zerbst", "powell-v-alabama"]);
    let new = with_draft("--top 4 --new-only");
    assert!(rows_where(&new, "already_cited").is_empty() && new.column("id").contains(&"gideon-v-wainwright".into()));
}

#[test]
fn an_overruled_result_is_flagged_and_the_reasons_quote_the_query() {
    let found = with_draft("--top 6");
    assert_eq!(rows_where(&found, "overruled"), ["betts-v-brady"]);
    let why = &found.column("why")[found.column("id").iter().position(|id| id == "betts-v-brady").unwrap()];
    assert!(why.starts_with("OVERRULED by Gideon v. Wainwright (1963) | both cite "), "{why}");
    assert!(why.contains("both invoke U.S. Const. amend. VI") && why.contains("both say “"), "{why}");
    for phrase in why.split('“').skip(1).map(|rest| rest.split('”').next().unwrap()) {
        assert!(DRAFT.to_lowercase().contains(&phrase.to_lowercase()), "{phrase}");
    }
}

#[test]
fn the_signals_add_up_to_the_score_and_the_passage_is_the_results_own() {
    let signals = ["passages", "phrases", "citing_text", "spreading", "citations", "named", "statutes"];
    let found = with_draft("--explain --held-only");
    let number = |column: &str, row: usize| found.column(column)[row].parse::<f64>().unwrap();
    for row in 0..10 {
        let sum: f64 = signals.iter().map(|signal| number(signal, row)).sum();
        assert!((sum - number("score", row)).abs() < 1e-12 && sum <= 1.0);
    }
    assert_eq!(found.column("document")[..5], found.column("id")[..5]);
    assert!(found.column("passage")[0].contains("counsel"));
    assert!(with_draft("--explain --without named").column("named").iter().all(|share| share == "0.0"));
}

#[test]
fn filters_keep_a_period_a_court_and_what_came_before() {
    let years = |line: &str| ok(line).column("year").iter().map(|year| year.parse().unwrap()).collect::<Vec<i32>>();
    let period = years("similar fixtures --text counsel --since 1938 --until 1963");
    assert_eq!((period.iter().min(), period.iter().max()), (Some(&1938), Some(&1963)));
    assert!(years("similar fixtures --to Betts").iter().any(|&year| year > 1942));
    assert!(years("similar fixtures --to Betts --before-query").iter().all(|&year| year <= 1942));

    let lower = "Doe v. Roe\n1 F.3d 1 (1993)\nUnited States Court of Appeals, Ninth Circuit\n\nHe asked for counsel.";
    let desk = Desk::with(&[("doe.txt", lower)]);
    assert_eq!(desk.ok("similar fixtures doe.txt --text counsel --court \"ninth circuit\"").column("id"), ["doe"]);
    let unknown = desk.run("similar fixtures --text counsel --court Chancery");
    assert!(unknown.code == 1 && unknown.err.contains("Supreme Court of the United States"), "{}", unknown.err);
}

#[test]
fn a_judgment_that_the_sources_hold_does_not_find_itself() {
    let found = ok("similar fixtures --query fixtures/mapp-v-ohio.txt --top 30");
    assert!(!found.column("id").contains(&"mapp-v-ohio".into()) && found.err.contains("is Mapp v. Ohio (1961)"));
}

#[test]
fn a_query_with_nothing_to_go_by_says_so_and_gets_no_ranking() {
    for method in ["hybrid", "bm25", "lsa", "coupling"] {
        let found = ok(&format!("similar fixtures --text \"zebra quasar\" --method {method}"));
        assert!(found.column("id").is_empty() && found.err.contains("shares nothing"), "{method}: {}", found.err);
    }
    let desk = Desk::with(&[("blank.txt", " \n"), ("edges.txt", "1 2\n")]);
    for (line, code, message) in [
        ("similar fixtures --text \" \"", 2, "--text is empty"),
        ("similar fixtures --query blank.txt", 1, "blank.txt: it is empty"),
        ("similar edges.txt --text tax", 2, "--text needs documents"),
        ("similar edges.txt --all --method bm25", 2, "--method bm25 needs documents"),
    ] {
        let outcome = desk.run(line);
        assert!(outcome.code == code && outcome.err.contains(message), "{line}: {}", outcome.err);
    }
}

#[test]
fn a_quoted_sentence_is_no_header_of_an_edge_list_and_an_empty_file_is_passed_over() {
    let desk = Desk::with(&[("in/a.txt", "He wrote:\n\"They went from Delhi to Agra.\"\n"), ("in/b.txt", "")]);
    let outcome = desk.ok("similar in --text Agra");
    assert!(outcome.column("id") == ["a"] && outcome.err.contains("b.txt"), "{}", outcome.err);
}

#[test]
fn a_typed_name_or_citation_finds_the_case() {
    for (text, id) in [
        ("Gideon v. Wainwright", "gideon-v-wainwright"),
        ("367 U.S. 643", "mapp-v-ohio"),
        ("Miranda", "miranda-v-arizona"),
        ("Palko v. Connecticut", "302 U.S. 319"),
    ] {
        let found = ok(&format!("similar fixtures --text \"{text}\" --top 3"));
        assert_eq!(rows_where(&found, "already_cited"), [id], "{}", found.out);
    }
}

#[test]
fn the_number_of_a_section_counts_even_without_its_act() {
    let desk = Desk::with(&[("in/a.txt", "See Article 14."), ("in/b.txt", "See Art. 21."), ("in/c.txt", "Article 5.")]);
    let found = desk.ok("similar in --text \"article 21\"");
    assert_eq!((&*found.column("id")[0], &*found.column("why")[0]), ("b", "both mention art.21"));
}

#[test]
fn what_is_already_cited_does_not_depend_on_the_network() {
    let cited = |options: &str| {
        rows_where(&ok(&format!("similar fixtures --to Mapp --top 99 --held-only {options}")), "already_cited")
    };
    for options in ["--network coupling", "--network statutes", "--layer followed", "--undirected"] {
        assert_eq!(cited(options), cited(""), "{options}");
    }
}

#[test]
fn every_file_after_query_is_a_query() {
    let desk = Desk::with(&[("a.txt", "A search without a warrant."), ("b.txt", "A trial without counsel.")]);
    assert_eq!(desk.ok("similar fixtures --query a.txt b.txt --top 1").column("query"), ["a", "b"]);
}
