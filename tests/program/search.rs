//! Exact search, and its operators in other commands.

use super::store::assert_same;
use super::{Desk, ok};

const FILES: [(&str, &str); 4] = [
    (
        "in/holt.txt",
        "1 U.S. 1\nHolt v. Marsh\n\nThe copyright in the software is void. Fair *2 use is no defence. Kent v. Lyle, 2 U.S. 2.",
    ),
    (
        "in/kent.txt",
        "2 U.S. 2\nKent v. Lyle\n\nA map has copyrights.\n\nIts use was fair, and fair use it is. Ames v. Bell, 9 U.S. 9.",
    ),
    ("in/kent-dissent.txt", "2 U.S. 2\nKent v. Lyle\n\nI dissent, since a chart is no work of an author at all."),
    (
        "in/vale.txt",
        "3 U.S. 3\nVale v. Ohio\n\nNo toll may be laid on a map. Dunn v. Iowa, 8 U.S. 8. Holt v. Marsh, 1 U.S. 1.",
    ),
];

fn sorted(mut ids: Vec<String>) -> String {
    ids.sort();
    ids.join(" ")
}

#[test]
fn a_folder_and_its_corpus_file_find_the_same_cases() {
    let desk = Desk::with(&FILES);
    desk.ok("add c.lexgraph in");
    for (query, ids) in [
        ("copyright", "holt kent"),
        ("copyright NOT software", "kent"),
        ("“copyright”", "holt"),
        ("“fair use” OR toll", "holt kent vale"),
        ("map AND chart", "kent"),
        ("map NOT chart", "vale"),
        ("map /p fair", ""),
        ("copyright /p defence", "holt"),
        ("“9 U.S. 9”", "kent"),
    ] {
        let command = format!("search @ --for \"{query}\"");
        assert_eq!(sorted(desk.ok(&command.replace('@', "in")).column("id")), ids, "{query}");
        assert_same(&desk, &command, "in");
    }
}

#[test]
fn a_row_has_its_paragraph_and_a_snippet_and_a_terminal_gets_a_list() {
    let desk = Desk::with(&FILES);
    let found = desk.ok("search in --for \"fair /1 use\" --top 1");
    assert!(found.out.starts_with("id,label,score,hits,paragraph,snippet,"), "{}", found.out);
    assert_eq!(
        found.column("snippet"),
        ["The copyright in the software is void. Fair *2 use is no defence. Kent v. Lyle, 2 U.S. 2"]
    );
    let listed = desk.ok("search in --for toll --format table").out;
    assert!(
        listed.starts_with("Vale v. Ohio, 3 U.S. 3, 1 hit, paragraph 3\n    No toll may")
            && listed.ends_with("\n1 case\n"),
        "{listed}"
    );
}

#[test]
fn a_malformed_query_is_refused_before_anything_is_read() {
    for command in ["search nowhere --for", "rank nowhere --matching", "similar nowhere --text"] {
        let refused = Desk::with(&[]).run(&format!("{command} \"fair AND (use\""));
        assert!(refused.code == 2 && refused.err.ends_with("\n  fair AND (use\n           ^\n"), "{}", refused.err);
    }
}

#[test]
fn matching_keeps_the_cases_that_match_and_what_only_they_lead_to() {
    let desk = Desk::with(&FILES);
    assert_eq!(sorted(desk.ok("rank in --matching copyright").column("id")), "9 U.S. 9 holt kent");
    assert_eq!(sorted(desk.ok("rank in --matching toll").column("id")), "8 U.S. 8 vale");
    let terms = desk.ok("rank in --matching toll --network terms --min-shared 1").column("id");
    assert!(terms.contains(&"toll".into()) && !terms.contains(&"copyright".into()));
    assert!(desk.run("rank in --matching zebra").err.contains("no case matches"));
    let statutes = ok("rank fixtures --network statutes --matching Gideon").column("kind");
    assert!(
        statutes.contains(&"provision".into())
            && statutes.len() < ok("rank fixtures --network statutes").column("id").len()
    );
}

#[test]
fn operators_filter_a_search_by_similarity() {
    let desk = Desk::with(&FILES);
    for method in ["hybrid", "bm25"] {
        let ids = |text: &str| {
            sorted(desk.ok(&format!("similar in --method {method} --held-only --text \"{text}\"")).column("id"))
        };
        assert_eq!((ids("copyright software"), ids("copyright NOT software")), ("holt kent".into(), "kent".into()));
    }
}

#[test]
fn what_both_are_said_to_say_stands_in_both() {
    let found = ok("similar fixtures --all --held-only");
    let text = |id: &str| std::fs::read_to_string(format!("{}/fixtures/{id}.txt", super::PROJECT)).ok();
    let plain = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase();
    let mut checked = 0;
    for ((query, id), why) in found.column("query").iter().zip(found.column("id")).zip(found.column("why")) {
        for (text, quoted) in
            [text(query), text(&id)].iter().flatten().flat_map(|text| why.split('“').skip(1).map(move |it| (text, it)))
        {
            assert!(plain(text).contains(&plain(quoted.split('”').next().unwrap())), "{query}, {id}: {quoted}");
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
}
