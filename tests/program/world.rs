use super::Desk;

const RAO: &str =
    "Anil Rao and Others v State of Kerala\nSupreme Court of India\n\n17 April 1995\n1.  The levy is void.";

#[test]
fn a_judgment_with_no_citation_is_found_by_its_parties_and_year() {
    let citing = "Supreme Court of India\n\n2 May 2001\n1.  See Anil Rao v. State of Kerala, (1996) 2 SCC 51. So (1996) 2 SCC 51 held. \
        Contrast Anil Rao v. State of Kerala, (1981) 1 SCC 5.";
    let undated = "Supreme Court of India\n\n3 May 2001\n1.  We have read Anil Rao v. State of Kerala(1) again.";
    let desk = Desk::with(&[("in/rao.txt", RAO), ("in/x.txt", citing), ("in/y.txt", undated)]);
    let found = desk.ok("cites in");
    assert_eq!(found.column("target"), ["rao", "rao", "(1981) 1 SCC 5", "rao"]);
    assert_eq!(found.column("resolved_by"), ["name", "name", "citation", "name"]);

    desk.write("in/again.txt", RAO.replace("void", "bad in law").as_bytes());
    assert!(desk.ok("info in").out.contains("probable duplicates,again; rao\n"));
    assert_eq!(desk.ok("cites in").column("target"), ["(1996) 2 SCC 51", "(1996) 2 SCC 51", "(1981) 1 SCC 5", ""]);
}

#[test]
fn each_document_has_its_own_jurisdiction() {
    let desk = Desk::with(&[
        ("in/ca.txt", "SUPREME COURT OF CANADA\n\nThe rule is that of R. v. Roy, 2012 SCC 26."),
        ("in/in.txt", "SUPREME COURT OF INDIA\n\nThe rule is that of Rao v. Das, 2012 SCC 26."),
    ]);
    assert_eq!(desk.ok("export in").column("target"), ["2012 SCC 26", "(2012) SCC 26"]);
    assert_eq!(desk.ok("export in --jurisdiction ca").column("source"), ["ca", "in"]);
    assert!(desk.ok("info in").out.contains("\"in 1, ca 1\""));
}

#[test]
fn a_division_may_be_left_out_and_an_opinion_is_not_its_judgment() {
    let text = "See Pell v Orme [2021] EWHC 41 (Ch), and again [2021] EWHC 41. See Rossi, C-41/10, EU:C:2012:18, \
        and the Opinion in Rossi, C-41/10, EU:C:2011:7.";
    let targets = Desk::with(&[("a.txt", text)]).ok("cites a.txt").column("target");
    assert_eq!(targets, ["[2021] EWHC 41 (Ch)", "[2021] EWHC 41 (Ch)", "ECLI:EU:C:2012:18", "ECLI:EU:C:2011:7"]);
}

#[test]
fn a_user_adds_reporters_and_aliases_in_a_file() {
    let desk = Desk::with(&[
        ("a.txt", "The House of Lords has read Pell v Orme [2001] 2 I.R. 40, and also [2001] IESC 7."),
        (
            "own.txt",
            "# Ireland\nIESC | uk | [year] neutral\nIR | uk | [year] | Irish Reports\n[2001] IESC 7 = [2001] 2 IR 40\n",
        ),
        ("bad.txt", "\nIR | uk | yearly\n"),
    ]);
    assert_eq!(
        desk.ok("export a.txt --reporters own.txt").out,
        "source,target,layer,weight\na,[2001] IESC 7,cited,2\n"
    );
    assert!(desk.run("export a.txt --reporters bad.txt").err.contains("bad.txt, line 2: \"yearly\" is no style"));
}

#[test]
fn a_publishers_links_join_those_in_the_text_and_say_so() {
    let record = |id: u32, text: &str, cited: &str| {
        format!(r#"{{"id": {id}, "plain_text": "{text}", "opinions_cited": [{cited}]}}"#)
    };
    let desk = Desk::with(&[
        ("in/1.json", &record(1, "1 U.S. 1\\nHOLT v. MARSH\\nThe tax is void for want of notice.", "")),
        ("in/2.json", &record(2, "The tax is void for want of a hearing.", "")),
        ("in/3.json", &record(3, "The tax is void. See 1 U.S. 1; 4 U.S. 4.", "1, 2, 99")),
    ]);
    let edges = desk.ok("export in");
    assert_eq!(
        [edges.column("target"), edges.column("origin")],
        [["1", "2", "4 U.S. 4"], ["both", "publisher", "text"]]
    );
    assert_eq!(edges.column("weight"), ["1"; 3]);
}
