//! A lawyer's loop: check a draft, read a case, and see what it is cited for.

use super::{Desk, ok};

const HOLT: &str = "HOLT v. MARSH\n\n5 U.S. 10 (1900)\n\nDecided May 1, 1900.\n\nA town laid a toll on every cart. *11 No town may \
    tax a stranger who only passes through its streets. *12 The carter had no notice.\n\nThe rule is old. *13 The bridge is another \
    matter. *14 The toll is void, and the town must repay it.";

fn citing(name: &str, volume: u32, words: &str) -> String {
    format!(
        "{name} v. KUDŁA & SONS RAILWAY COMPANY\n\n{volume} U.S. 1 (1910)\n\nDecided May 1, 1910.\n\nThe suit is under 42 U.S.C. § 1983. \
         {words} Holt v. Marsh, 5 U.S. 10, 11 (1900).\n\nWe affirm."
    )
}

fn desk() -> Desk {
    let quoting = "A local toll on passing carts is void, for \"no town may tax a stranger who only passes through.\"";
    Desk::with(&[
        ("in/holt.txt", HOLT),
        ("in/kent.txt", &citing("KENT", 8, quoting)),
        ("in/lowe.txt", &citing("LOWE", 9, &quoting.replace("local", "municipal"))),
    ])
}

#[test]
fn each_fault_of_a_draft_gets_its_name() {
    let desk = desk();
    desk.ok("add c.lexgraph in");
    for (draft, expected, detail) in [
        ("\"[N]o town may tax . . . through its streets.\" Holt v. Marsh, 5 U.S. 10, 11 (1900).", "ok ok", "at p. 11"),
        (
            "\"The toll is lawful, and the town must repay it.\" Holt v. Marsh, 5 U.S. 10.",
            "misquoted ok",
            "at p. 14, are: “The toll is void",
        ),
        ("\"A town laid a toll on every cart.\" Holt v. Marsh, 5 U.S. 10, 13.", "wrong_pin ok", "at p. 10"),
        ("It is void. Holt v. Marsh, 5 U.S. 10, 90 (1900).", "wrong_pin", "from page 10 to 15"),
        ("It is void. Holt v. Marsh, 5 U.S. 10 (1906).", "wrong_year", "in 1900, not 1906"),
        ("It is void. Quennell v. Abbury, 5 U.S. 10 (1900).", "wrong_name", "that of Holt v. Marsh"),
        (
            "It is void. Quennell v. Abbury, 5 U.S. 12 (1900).",
            "unknown",
            "hold 1 decision, and cite 0 others. That page lies within Holt",
        ),
    ] {
        desk.write("draft.txt", format!("We submit this brief.\n\n{draft}").as_bytes());
        let found = desk.ok("check in --draft draft.txt");
        assert_eq!(found.column("finding").join(" "), expected, "{draft}");
        assert!(found.column("detail")[0].contains(detail), "{}", found.out);
        assert_eq!(desk.ok("check c.lexgraph --draft draft.txt").out, found.out);
    }
}

#[test]
fn a_terminal_gets_the_worst_first_and_a_search_warns_too() {
    let list = ok("check fixtures --draft examples/brief.txt --format table").out;
    let places = ["Overruled (1)", "the Court overrules Betts", "Misquoted (1)", "Wrong year (1)", "Nothing found"];
    assert!(places.map(|words| list.find(words).expect(words)).is_sorted(), "{list}");
    assert!(ok("similar fixtures --query examples/brief.txt").err.contains("\"brief\" cites Betts v. Brady (1942)"));
}

#[test]
fn a_page_marks_the_draft_and_keeps_its_words_as_text() {
    let desk = Desk::with(&[(
        "d.txt",
        "A <script>poor</script> defendant needs counsel. Betts v. Brady, 316 U.S. 455 (1942).",
    )]);
    desk.ok("check fixtures --draft d.txt -o d.html");
    let page = desk.read("d.html");
    assert!(!page.contains("<script") && page.contains(r##"<a class="fault" href="#f0-0""##), "{page}");
    assert!(page.split("does not cite").nth(1).unwrap().contains("<li>Gideon v. Wainwright"));
    assert_eq!(desk.run("check fixtures --draft d.txt -o d.txt --format csv").code, 2);
}

#[test]
fn a_case_is_read_whole_or_by_page_or_paragraph() {
    let desk = desk();
    desk.ok("add c.lexgraph in");
    for source in ["in", "c.lexgraph"] {
        let read = |options: &str| desk.run(&format!("read {source} --case Holt {options}"));
        assert_eq!(read("").out, format!("{HOLT}\n"));
        assert_eq!(read("--at 13").out, "*13 The bridge is another matter.\n");
        assert_eq!(read("--at \"para 2\"").out, "5 U.S. 10 (1900)\n");
        assert!(read("--at 40").err.contains("it marks pages 10 to 14"));
    }
    assert!(Desk::with(&[]).run("read fixtures --case Palko").err.contains("lack its text"));
}

#[test]
fn a_card_says_what_a_case_is_cited_for() {
    let card = desk().ok("show in --case Holt");
    let rows = Vec::from_iter(card.column("relation").into_iter().zip(card.column("text")).zip(card.column("place")));
    let row =
        |relation: &str| rows.iter().find(|row| row.0.0 == relation).map(|row| (&*row.0.1, &*row.1)).expect(relation);
    assert!(row("cited_for").0.contains("toll on passing carts is void"), "{}", card.out);
    assert_eq!(row("quoted"), ("No town may tax a stranger who only passes through", "p. 11"));
    assert!(card.out.contains("2 cases: 2 cited"));
}

#[test]
fn a_provision_has_a_card_in_any_usual_spelling() {
    let desk = desk();
    for name in ["42 USC 1983", "42 U.S.C. § 1983", "42 u.s.c. sec. 1983", "section 1983 of title 42"] {
        let card = desk.ok(&format!("show in --case \"{name}\"")).column("id");
        assert!(card.ends_with(&["kent".into(), "lowe".into()]), "{name}: {card:?}");
    }
    assert!(desk.run("show in --case \"42 USC 1985\"").err.contains("no document cites the provision"));
}

#[test]
fn mentions_can_be_narrowed_to_a_case_or_a_document() {
    let desk = desk();
    assert_eq!(desk.ok("cites in --case Holt").column("document"), ["kent", "lowe"]);
    assert_eq!(desk.ok("cites in --document lowe --case \"42 USC 1983\"").column("document"), ["lowe"]);
}

#[test]
fn a_case_is_found_as_a_lawyer_would_name_it() {
    let desk = desk();
    for (name, first_words) in [
        ("5 U.S. at 12", "HOLT"),
        ("Holt v. Marsh, 5 U.S. 10, 12", "HOLT"),
        ("1 Cranch 10", "HOLT"),
        ("Kent v Kudla and Sons Ry. Co.", "KENT"),
    ] {
        assert!(desk.ok(&format!("read in --case \"{name}\"")).out.starts_with(first_words), "{name}");
    }
    assert!(desk.run("read in --case Kudla").err.contains("8 U.S. 1; cited by 0"));
}
