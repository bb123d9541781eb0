//! Each node is one real case, under its right name, on files of many publishers.

use serde_json::Value;

use super::{Desk, Outcome, PROJECT, ok};

/// Runs a command on one of the files or folders in `tests/identity`.
fn on(command: &str, sample: &str) -> Outcome {
    ok(&format!("{command} \"{PROJECT}/tests/identity/{sample}\""))
}

/// The nodes in a graph file, each as the values of `fields` with bars between them.
fn described(graph: &Outcome, fields: &[&str]) -> Vec<String> {
    let graph: Value = serde_json::from_str(&graph.out).unwrap();
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string().replace("null", ""), str::to_owned);
    let describe = |node: &Value| fields.iter().map(|field| text(&node[field])).collect::<Vec<_>>().join(" | ");
    graph["nodes"].as_array().unwrap().iter().map(describe).collect()
}

fn nodes(sample: &str, fields: &[&str]) -> Vec<String> {
    described(&on("export --format json", sample), fields)
}

fn edges(edges: &Outcome) -> Vec<String> {
    edges.column("source").iter().zip(edges.column("target")).map(|(from, to)| format!("{from} > {to}")).collect()
}

#[test]
fn the_judgment_below_is_a_case_of_its_own() {
    let found = on("export", "judgment-below");
    assert_eq!(edges(&found), ["later > [2020] EWHC 9002 (Admin)", "appeal > [2020] EWHC 9002 (Admin)"]);
    assert_eq!(found.column("layer"), ["cited", "reversed"]);
}

#[test]
fn the_same_parties_in_another_court_or_before_the_decision_are_another_case() {
    assert_eq!(edges(&on("export", "other-court")), ["later > 520 U.S. 901"]);
    let circuit = std::fs::read_to_string(format!("{PROJECT}/tests/identity/other-court/circuit.txt")).unwrap();
    for (date, brackets, target) in [
        ("May 3, 1999", "(5th Cir. 1996)", "circuit"),
        ("May 3, 1999", "(9th Cir. 1996)", "90 F.3d 10"),
        ("May 3, 1999", "(5th Cir. June 2, 1996)", "90 F.3d 10"),
        ("May 3, 1996", "(5th Cir. 1996)", "90 F.3d 10"),
    ] {
        let later = format!(
            "United States District Court, D. Oregon.\nTRENHOLM v. BASKET CREEK BANK.\n{date}.\n\n\
            The truck is valued as it was in Quillon Finance Corp. v. Marrowby, 90 F.3d 10 {brackets}."
        );
        let desk = Desk::with(&[("in/circuit.txt", &circuit), ("in/later.txt", &later)]);
        assert_eq!(desk.ok("export in").column("target"), [target], "{date} {brackets}");
    }
}

#[test]
fn a_strasbourg_judgment_joins_its_series_a_citation_by_name_and_day() {
    let found = on("cites", "series-a");
    let of_cases = |column| {
        let rows = found.column("kind").into_iter().zip(found.column(column));
        rows.filter(|row| row.0 == "case").map(|row| row.1).collect::<Vec<_>>()
    };
    assert_eq!([of_cases("target"), of_cases("pin")], [["old", "old"], ["§ 55", "§ 58"]]);
}

#[test]
fn a_chambers_judgment_and_the_grand_chambers_are_two_cases() {
    let judgment = |day: &str| {
        format!(
            "CASE OF AMES v. POLAND\n(Application no. 160/90)\nSTRASBOURG\n{day}\n\n1. The Court has deliberated on {day} and finds a violation of the right to a fair trial."
        )
    };
    let citing = "STRASBOURG\n\nThe Court has said so before (see Ames v. Poland [GC], no. 160/90, § 4, ECHR 2010).";
    let desk = Desk::with(&[
        ("in/a.txt", &judgment("2 May 2008")),
        ("in/b.txt", &judgment("3 June 2010")),
        ("in/c.txt", citing),
    ]);
    assert_eq!(edges(&desk.ok("export in")), ["c > b"]);
}

#[test]
fn names_are_whole() {
    assert_eq!(
        nodes("long-names", &["label"])[1..],
        [
            "Brannock and Others v. the United Kingdom",
            "Minister for Immigration and Ethnic Affairs v Tao Lin Brask",
            "Australian Competition and Consumer Commission v Zellwick Pty Ltd",
            "Re Harbour News and Media Ltd",
            "Q. and Y. v. Finland",
        ]
    );
    let indian = nodes("indian-names", &["citation", "label"]);
    assert!(indian.contains(&"(1979) 3 SCC 966 | Tilak Munda vs. Harbans Gill and others".into()), "{indian:?}");
    assert!(indian.contains(&"(1997) 7 SCC 990 | State of Goa v. Zellwick Corporation, Bombay".into()), "{indian:?}");
}

#[test]
fn a_short_name_is_a_mention_and_a_partys_name_is_not() {
    assert_eq!(on("cites", "common-words").column("form"), ["full"; 3]);
    let later = on("cites", "in-re.txt");
    assert_eq!(later.column("target")[2..], ["[2004] UKHL 97", "[2007] UKHL 96"]);
    assert_eq!(later.column("pin")[2..], ["paragraph 17", "paragraph 22"]);
}

#[test]
fn series_and_courts_need_be_in_no_table() {
    assert_eq!(
        on("cites", "unlisted-reporters.txt").column("authority"),
        ["[1980] VR 913", "(1995) ATPR 41-934", "1 ACLR 901", "71 SR (NSW) 926", "7 FCR 909"]
    );
    assert_eq!(
        on("cites", "courts-au.txt").column("authority"),
        ["[2019] NSWDC 12", "[2019] NSWLEC 100", "[2020] NSWCATAD 5", "[2022] FedCFamC1F 7", "[2019] NSWCA 3"]
    );
}

#[test]
fn headers_give_the_name_date_and_citation_and_never_a_docket_number() {
    let fields = ["label", "date", "citation"];
    assert_eq!(
        nodes("us-headers", &fields),
        ["In re Tellam | 1999-06-21 | ", "United States v. Braskin | 1991-03-28 | "]
    );
    assert_eq!(
        nodes("nz-header.txt", &fields)[0],
        "Harbour Forge Ltd v Tallow Mills Ltd | 2030-09-17 | [2030] NZHC 2440"
    );
    assert_eq!(nodes("fca-canada.txt", &fields)[0], "Anne Holt v. Peter Marsh | 2015-10-27 | 2015 FCA 999");
    assert_eq!(
        nodes("uk-headers", &["citation"]),
        ["[2023] UKFTT 999 (TC)", "[2022] UKUT 996 (AAC)", "[2023] EWFC 995", "[2022] UKUT 926 (LC)"]
    );
    assert_eq!(nodes("akn-suffix", &["citation"]).len(), 3);
    assert!(nodes("akn-suffix", &["citation"]).contains(&"[2024] EWFC 974 (B)".into()));
}

#[test]
fn a_name_in_a_table_stays_as_given() {
    assert_eq!(
        nodes("names.csv", &["label"])[..4],
        [
            "Smith [No 2] v. Jones; Brown v. Green",
            "In re Gault, 1967 Trust",
            "R (Miller) v Secretary of State",
            "Contract 12, 2019 renewal"
        ]
    );
}

#[test]
fn american_brackets_and_numbers_are_read_in_their_local_forms() {
    assert_eq!(on("cites", "texas-year.txt").column("year"), ["1996", "2009"]);
    assert_eq!(on("export", "fedcas.txt").column("target"), ["F. Cas. No. 4346", "F. Cas. No. 4352"]);
    assert_eq!(on("cites", "docket-id.txt").column("target"), ["700 F.3d 10", "", ""]);
}

#[test]
fn a_case_cited_without_a_year_gets_one_or_a_range_from_its_volume() {
    let dated =
        |volume: u32, year: u32| (1..=6).map(move |page| format!("Holt v. Marsh, {volume} U.S. {page}00 ({year}). "));
    let text: String = dated(300, 1937).chain(dated(310, 1940)).collect();
    let text = format!(
        "The rule is old. {text} See Vale v. Ames, 300 U.S. 7; Kent v. Lyle, 305 U.S. 7; Pell v. Orr, 12 Wall. 7."
    );
    let found = described(&Desk::with(&[("a.txt", &text)]).ok("export a.txt --format json"), &["id", "year", "years"]);
    for expected in ["300 U.S. 7 | 1937 | ", "305 U.S. 7 |  | 1937/1940", "79 U.S. 7 |  | "] {
        assert!(found.contains(&expected.into()), "{expected} in {found:?}");
    }
}

#[test]
fn a_series_that_a_scanner_misread_is_the_same_case() {
    let text = "Rollin v. Ames, 54 Vt. 212, is the rule. It was so held in Rollin v. Ames, 54 Yt. 212, and Pell v. Orr, 54 Yt. 300.";
    assert_eq!(
        Desk::with(&[("a.txt", text)]).ok("cites a.txt").column("target"),
        ["54 Vt. 212", "54 Vt. 212", "54 Yt 300"]
    );
}
