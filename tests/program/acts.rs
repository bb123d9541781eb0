use super::{Desk, Outcome, PROJECT, ok};

const IDS: [&str; 9] = ["R1", "R2", "A1", "A1.1", "A1.1.a", "A1.1.b", "A1.2", "A2", "ANNEX-I"];

fn run(command: &str, file: &str) -> Outcome {
    ok(&format!("{command} \"{PROJECT}/tests/acts/{file}\""))
}

/// Each part's id, kind, heading, parent and words.
fn rows(parts: &Outcome) -> Vec<String> {
    let columns = ["id", "kind", "heading", "parent", "text"].map(|name| parts.column(name));
    let row = |row: usize| {
        columns.each_ref().map(|column| column[row].split_whitespace().collect::<Vec<_>>().join(" ")).join("|")
    };
    (0..columns[0].len()).map(row).collect()
}

#[test]
fn every_format_gives_the_same_parts() {
    let plain = run("split --into parts", "bees.txt");
    assert_eq!(plain.column("id"), IDS);
    let expected = rows(&plain);
    assert_eq!(
        expected[2],
        "A1|article|Duties||Article 1 Duties 1. A keeper shall: (a) mark each hive; (b) inspect it. 2. Wasps are exempt."
    );
    assert_eq!(expected[5], "A1.1.b|point||A1.1|(b) inspect it.");
    assert_eq!(plain.column("stems")[5], "inspect");
    for file in ["eli.xhtml", "formex", "bees.akn"] {
        assert_eq!(rows(&run("split --into parts", file)), expected, "{file}");
    }
    assert_eq!(rows(&run("split --into parts", "consolidated.html")), expected[2..]);

    // The oldest markup is a paragraph to a line and nothing else.
    let page = format!("<html lang=\"EN\"><p>{}", include_str!("../acts/bees.txt").replace('\n', "</p><p>"));
    assert_eq!(rows(&Desk::with(&[("old.html", &page)]).ok("split old.html --into parts")), expected);
}

#[test]
fn an_act_has_a_short_title_a_date_and_a_language() {
    for file in ["eli.xhtml", "consolidated.html", "formex", "bees.akn"] {
        assert!(run("info", file).out.contains(": Regulation (EU) 2099/2, 2099-05-01, en, 2 "), "{file}");
    }
    for file in ["clml.xml", "uslm.xml"] {
        assert!(run("info", file).out.contains(": Invented Bees Act 2099, 2099-05-01, en, 1 section"), "{file}");
    }
}

#[test]
fn british_and_american_acts_have_sections() {
    for (file, ids) in
        [("clml.xml", &["S1A", "S1A.1", "S1A.1.a", "ANNEX-1"][..]), ("uslm.xml", &["S2", "S2.a", "S2.a.1"])]
    {
        let parts = run("split --into parts", file);
        assert_eq!(parts.column("id"), ids);
        assert_eq!(parts.column("heading")[0], "Duties");
        assert!(parts.out.contains("Honey") && !parts.out.contains("beekeepers"), "{file}");
    }
}

#[test]
fn a_formex_file_on_its_own_gives_only_its_own_parts() {
    assert_eq!(run("split --into parts", "formex/act.xml").column("id"), IDS[..8]);
    assert_eq!(run("split --into parts", "formex/annex.xml").column("id"), IDS[8..]);
}

#[test]
fn what_is_not_an_act_is_named_for_what_it_is() {
    let desk = Desk::with(&[("notice.xml", "<NOTICE><WORK>Bees</WORK></NOTICE>"), ("case.txt", "The levy is void.")]);
    for (file, message) in [
        ("notice.xml", "notice.xml: it is a metadata notice about an act, not the act itself"),
        ("case.txt", "found no recitals, articles or sections in case.txt"),
    ] {
        let outcome = desk.run(&format!("split {file} --into parts"));
        assert!(outcome.code != 0 && outcome.err.contains(message), "{}", outcome.err);
    }
    assert!(desk.ok("split case.txt examples/act.txt --into parts").err.contains("Found no parts in case.txt."));
}

#[test]
fn akoma_ntoso_portions_collections_and_annexes_in_pieces() {
    let body = "<article><num>Art. 2</num><heading/><paragraph><p>Api</p></paragraph>\
        <paragraph><num>1.</num><p>Volano.</p></paragraph></article>";
    let piece = |n| format!("<attachment><doc name='Allegato A-art. {n}'><p>Art. {n} Miele</p></doc></attachment>");
    let language = "<meta><FRBRlanguage language='ita'/></meta>";
    for (inside, ids) in [
        (format!("<portion><portionBody>{body}</portionBody></portion>"), "A2 A2.1"),
        (format!("<documentCollection/><components><bill><body>{body}</body></bill></components>"), "A2 A2.1"),
        (format!("<act>{language}<body>{body}</body>{}{}</act>", piece(2), piece(3)), "A2 A2.1 ANNEX-A"),
    ] {
        let desk = Desk::with(&[("act.xml", &format!("<akomaNtoso>{inside}</akomaNtoso>"))]);
        let parts = desk.ok("split act.xml --into parts");
        assert_eq!((&*parts.column("id").join(" "), &*parts.column("heading")[0]), (ids, "Api"));
        assert!(!desk.ok("export act.xml --layer cites").out.contains("A2"));
    }
}
