//! The networks of an act's parts, of acts, and of terms by part.

use crate::{Desk, Outcome, ok};

const ACT: &str = include_str!("../../examples/act.txt");

const LINKS: &str = "source,target,type\nR4,A3.1,aim\nR4,A3.2,aim\nR5,A3.3,aim\nR7,A5.1,detail\nR8,A6,\n";

const LATER: &str = "REGULATION (EU) 2099/7 OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL\n\nof 1 May 2099\n\n\
    Whereas:\n\n(1) Regulation (EU) 2099/1 does not cover drones.\n\nHAVE ADOPTED THIS REGULATION:\n\n\
    Article 1\n\nSpeed\n\nArticles 2 to 4 of Regulation (EU) 2099/1 apply to drones.\n\n\
    Article 2\n\nFines\n\nArticle 11 of that Regulation applies to a breach of Article 1.\n\n\
    Article 3\n\nEntry into force\n\nThis Regulation shall enter into force at once.\n";

fn edges(outcome: &Outcome) -> Vec<String> {
    outcome.column("source").iter().zip(outcome.column("target")).map(|(a, b)| format!("{a}>{b}")).collect()
}

fn leaving(outcome: &Outcome, source: &str) -> String {
    let prefix = format!("{source}>");
    Vec::from_iter(edges(outcome).iter().filter_map(|edge| edge.strip_prefix(&prefix))).join(" ")
}

#[test]
fn references_lead_to_parts_and_to_other_acts() {
    let cites = ok("export examples/act.txt --layer cites --evidence");
    assert_eq!(
        edges(&cites).join(" "),
        "R10>Regulation 2016/679 A3>ANNEX A6>A5 A7>A8 A7>Regulation 2016/679 A8>A3 A8>A6 A8>A10 A10>A3 A10>A4 A10>A5 A10>A6 \
         A11>A3 A11>A4 A11>A7 A11>A8 A11>A9 A12>A8 ANNEX>A9"
    );
    assert!(cites.column("sentence")[2].ends_with("in compliance with Article 5."));
    let finer = ok("export examples/act.txt --layer cites --level paragraph");
    assert_eq!([leaving(&finer, "A4.2"), leaving(&finer, "A11.2")], ["A4.1", "A4.1 A9.2"]);
}

#[test]
fn a_definition_leads_to_the_parts_that_use_its_term() {
    let defines = ok("export examples/act.txt --layer defines --level paragraph");
    assert_eq!(leaving(&defines, "A2.4"), "R11 A7.1 A8.1");
    let weights = edges(&defines).into_iter().zip(defines.column("weight")).filter(|own| own.0.starts_with("A2.4>"));
    assert!((weights.map(|own| own.1.parse::<f64>().unwrap()).sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn shared_terms_and_similar_tie_a_recital_to_its_article() {
    assert!(leaving(&ok("export examples/act.txt --layer shared-terms"), "R12").contains("A9"));
    assert_eq!(ok("similar examples/act.txt --to A9 --top 1 --method tfidf").column("id"), ["R12"]);
    let mut found = ok("similar examples/act.txt --text \"wheelchairs at a kerb\" --top 2").column("id");
    found.sort();
    assert_eq!(found, ["A5", "R7"]);
}

#[test]
fn each_label_is_a_layer_of_parts_or_of_stems() {
    let desk = Desk::with(&[("links.csv", LINKS)]);
    let layers = desk.ok("layers examples/act.txt --links links.csv");
    assert_eq!(layers.column("layer"), ["cites", "shared-terms", "defines", "aim", "detail", "link"]);
    let aim = desk.ok("export examples/act.txt --links links.csv --layer aim");
    assert_eq!(aim.out, "source,target,layer,weight\nR4,A3,aim,2\nR5,A3,aim,1\n");
    let stems = desk.ok("export examples/act.txt --links links.csv --network terms --min-shared 1 --layer aim");
    assert!(edges(&stems).contains(&"charg>free".into()) && !stems.out.contains("kerb"));
    // Recital 7 and Article 5 hold both, the first in two sentences.
    let by_part = desk.ok("export examples/act.txt --network terms --unit part --min-shared 2");
    assert!(by_part.out.contains("kerb,pedestrian,cooccurrence,2\n"));
}

#[test]
fn a_link_to_a_part_that_does_not_exist_is_named_with_its_line() {
    let desk = Desk::with(&[("links.csv", "source,target\nR1,A1\nR2,A13\n")]);
    let outcome = desk.run("layers examples/act.txt --links links.csv");
    assert_eq!(outcome.code, 1);
    assert!(outcome.err.contains("links.csv, line 3: the part A13 does not exist in act"), "{}", outcome.err);
    assert!(desk.run("rank fixtures --network parts").err.contains("no document has articles or sections"));
    for wrong in ["--network acts --links links.csv", "--unit part", "--network terms --level paragraph"] {
        assert_eq!(desk.run(&format!("rank examples/act.txt {wrong}")).code, 2, "{wrong}");
    }
}

#[test]
fn a_folder_of_acts_links_their_parts_and_the_acts() {
    let desk = Desk::with(&[("acts/robots.txt", ACT), ("acts/drones.txt", LATER)]);
    let cites = desk.ok("export acts --layer cites");
    assert_eq!(leaving(&cites, "drones#R1"), "robots");
    assert_eq!(leaving(&cites, "drones#A1"), "robots#A2 robots#A3 robots#A4");
    assert_eq!(leaving(&cites, "drones#A2"), "drones#A1 robots#A11");
    let acts = desk.ok("export acts --network acts").out;
    assert_eq!(acts, "source,target,layer,weight\ndrones,robots,cites,3\nrobots,Regulation 2016/679,cites,2\n");
    assert_eq!(desk.ok("export acts --threads 1 --evidence").out, desk.ok("export acts --threads 4 --evidence").out);
}

#[test]
fn every_command_names_the_parts() {
    let desk = Desk::with(&[("links.csv", LINKS)]);
    for command in [
        "rank",
        "communities --multilayer",
        "trace --from A11 --to A5",
        "show --case \"Article 5\"",
        "embed --dimensions 4",
        "features",
        "cluster",
        "export --format dot",
        "export --format graphml",
        "similar --all",
    ] {
        let outcome = desk.ok(&format!("{command} examples/act.txt --links links.csv"));
        assert!(outcome.out.contains("A5"), "{command}");
    }
    desk.write(
        "classes.csv",
        String::from_iter((1..=10).map(|number| format!("R{number},why\nA{number},what\n"))).as_bytes(),
    );
    assert!(desk.ok("classify examples/act.txt --labels classes.csv").column("id").contains(&"A12".into()));
    desk.ok("report examples/act.txt -o out");
    assert!(
        desk.read("out/citations.dot").contains("shared-terms") && desk.read("out/nodes.csv").contains("Recital 7")
    );
}

#[test]
fn each_document_is_stemmed_in_its_own_language() {
    let french =
        "L'autorité contrôle les ruches et les autorités ne sont pas tenues de le faire dans la nuit. ".repeat(4);
    let polish = "Organ kontroluje ule i nie jest do tego zobowiązany w nocy, ale może to zrobić po zmroku. ".repeat(4);
    let desk = Desk::with(&[("in/fr.txt", &french), ("in/pl.txt", &polish)]);
    let ranked = desk.ok("rank in --network terms");
    assert!(["autor", "ruch", "kontroluje"].iter().all(|stem| ranked.column("id").contains(&(*stem).into())));
    assert!(!ranked.column("id").contains(&"les".into()) && ranked.err.contains("no stemmer for Polish"));
    assert!(desk.ok("rank in --network terms --language en").column("id").contains(&"les".into()));
}

#[test]
fn only_the_pairs_that_a_sheet_calls_links_make_layers() {
    let desk = Desk::with(&[("sheet.csv", "source,target,label\nR1,A1,Yes\nR2,A1,no\nR3,A1,\nR4,A2,aim; Impact\n")]);
    let layers = desk.ok("layers examples/act.txt --links sheet.csv");
    assert_eq!(layers.column("layer")[3..], ["aim", "impact", "link"]);
    assert_eq!(layers.column("edges")[3..], ["1"; 3]);
}

#[test]
fn a_part_is_named_alike_everywhere() {
    let shown = |name: &str| ok(&format!("show examples/act.txt --case \"{name}\"")).out;
    assert_eq!(shown("Regulation (EU) 2016/679"), shown("Regulation 2016/679"));
    let points = Desk::with(&[("bees.txt", include_str!("../acts/bees.txt"))]);
    for name in ["A1.1.b", "Article 1(1)(b)"] {
        assert_eq!(
            points.ok(&format!("show bees.txt --case \"{name}\"")).out,
            points.ok("show bees.txt --case A1.1").out
        );
    }
    let desk = Desk::with(&[
        ("acts/a.txt", LATER),
        ("acts/copy.txt", LATER),
        ("links.csv", "source,target\nRecital 1,Article 2\nr1,a3.1\n"),
    ]);
    assert_eq!(edges(&desk.ok("export acts --links links.csv --layer link")), ["R1>A2", "R1>A3"]);
}

#[test]
fn acts_among_judgments_get_a_note() {
    let desk = Desk::with(&[("all/act.txt", ACT), ("all/case.txt", "Smith v. Jones\n\nWe follow 304 U.S. 64 (1938).")]);
    assert!(desk.ok("export all").err.contains("--network parts"));
    assert!(desk.ok("show all --case A8").out.contains("Article 8"));
}

#[test]
fn a_set_phrase_is_no_use_of_a_term() {
    let act = LATER
        .replace("Articles 2 to 4", "‘subject’ means a person in a test. Articles 2 to 4")
        .replace("Article 11 of", "Subject to a warning, Article 11 of")
        .replace("at once", "for each subject at once");
    assert_eq!(edges(&Desk::with(&[("act.txt", &act)]).ok("export act.txt --layer defines")), ["A1>A3"]);
}
