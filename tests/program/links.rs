use super::samples::zip;
use super::{Desk, Outcome, column};

const TITLE: &str = "REGULATION (EU) 2031/77 OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL\n\non river ferries\n\n";

const RECITALS: &str = "Whereas:

(1) Uniform rules on river crossings strengthen the internal market.

(2) Hulls rust quickly, so a yearly inspection of each hull is needed.

(3) Passengers need life jackets, and children need smaller life jackets.

(4) The crew should hold a fire drill every month.

(5) Penalties should be effective, and fines should deter.

HAVE ADOPTED THIS REGULATION:

";

const ARTICLES: &str = "Article 1

Subject matter

This Regulation lays down uniform rules on river crossings in the internal market.

Article 2

Inspection

1. Engines shall be overhauled by a mechanic.

2. Each hull shall have a yearly inspection for rust.

Article 3

Safety

1. There shall be life jackets for all passengers and children.

2. The crew shall hold a fire drill every month.

Article 4

Penalties

Member States shall lay down effective penalties, including fines.
";

const LINKS: &str = "source,target,layer\nR1,A1.1,aim\nR2,A2.2,duty\nR3,A3.1,duty\nR4,A3.2,duty\nR5,A4,duty\n";

fn desk() -> Desk {
    Desk::with(&[("act.txt", &[TITLE, RECITALS, ARTICLES].concat()), ("links.csv", LINKS)])
}

/// Some columns of each row, parted by spaces.
fn rows(table: &str, names: &[&str]) -> Vec<String> {
    let columns: Vec<Vec<String>> = names.iter().map(|name| column(table, name)).collect();
    (0..columns[0].len()).map(|row| columns.iter().map(|own| &*own[row]).collect::<Vec<_>>().join(" ")).collect()
}

fn pairs(found: &Outcome) -> String {
    rows(&found.out, &["source", "target"]).join(", ")
}

/// A workbook of one sheet, from rows whose cells are parted by spaces.
fn workbook(rows: &[&str]) -> Vec<u8> {
    let cell = |text: &str| format!("<c t=\"str\"><v>{text}</v></c>");
    let rows: String =
        rows.iter().map(|row| format!("<row>{}</row>", row.split(' ').map(cell).collect::<String>())).collect();
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="one" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml").as_bytes()),
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="A" sheetId="1" r:id="one"/></sheets></workbook>"#),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

#[test]
fn recitals_are_linked_to_articles_or_paragraphs_with_a_reason() {
    let found = desk().ok("links act.txt");
    assert_eq!(pairs(&found), "R1 A1, R2 A2, R3 A3, R4 A3, R5 A4");
    assert!(found.column("why")[2].starts_with("life jackets"), "{}", found.out);
    assert_eq!(pairs(&desk().ok("links act.txt --level paragraph")), "R1 A1, R2 A2.2, R3 A3.1, R4 A3.2, R5 A4");
}

#[test]
fn order_decides_between_two_articles_with_the_same_words() {
    let topics = ["anchors chains", "ticket prices", "cabins bunks", "decks railings", "ticket prices", "flags lamps"];
    let each = |line: fn(usize, &str) -> String| (1..).zip(topics).map(|(n, own)| line(n, own)).collect::<String>();
    let recitals = each(|n, topic| format!("({n}) The {topic} matter.\n\n"));
    let articles = each(|n, topic| format!("Article {n}\n\nThe {topic} shall be listed.\n\n"));
    let act = format!("{TITLE}Whereas:\n\n{recitals}HAVE ADOPTED THIS REGULATION:\n\n{articles}");
    let found = Desk::with(&[("act.txt", &act)]).ok("links act.txt");
    assert_eq!(pairs(&found), "R1 A1, R2 A2, R3 A3, R4 A4, R5 A5, R6 A6");
}

#[test]
fn an_annex_counts_for_the_article_that_its_heading_names_or_else_that_refers_to_it_most() {
    let links = |heading: &str, level: &str| {
        let recitals =
            RECITALS.replace("Penalties should be effective, and fines should deter", "Flares and whistles help");
        let articles = ARTICLES.replace("mechanic.", "mechanic, see Annex I.");
        let articles = articles.replace("month.", "month with what Annex I lists, as Annex I says.");
        let annex = format!("\nANNEX I\n\n{heading}\n\nFlares and whistles.\n\nRopes, as in Article 1.\n");
        let desk = Desk::with(&[("act.txt", &[TITLE, &recitals, &articles, &annex].concat())]);
        rows(&desk.ok(&format!("links act.txt --level {level}")).out, &["source", "target", "why"]).pop().unwrap()
    };
    assert_eq!(links("Equipment", "article"), "R5 A3 flares whistles");
    assert_eq!(links("Equipment", "paragraph"), "R5 A3.2 flares whistles");
    assert_eq!(links("Equipment referred to in Article 2(1)", "paragraph"), "R5 A2.1 flares whistles");
}

#[test]
fn order_does_not_make_a_weak_match_certain() {
    let recitals = RECITALS.replace("The crew should hold a fire drill every month", "Each month brings tourists");
    let found = Desk::with(&[("act.txt", &[TITLE, &recitals, ARTICLES].concat())]).ok("links act.txt --min-score 0.9");
    assert_eq!(pairs(&found), "R1 A1, R2 A2, R3 A3, R5 A4");
}

#[test]
fn a_recital_needs_a_shared_term_or_a_reference() {
    let links = |recital: &str| {
        let articles = "Article 1\n\nIt is so.\n\nArticle 2\n\nAs above.\n";
        let act = format!("{TITLE}Whereas:\n\n(1) {recital}\n\nHAVE ADOPTED THIS REGULATION:\n\n{articles}");
        pairs(&Desk::with(&[("act.txt", &act)]).ok("links act.txt"))
    };
    assert_eq!(links("So it is."), "");
    assert_eq!(links("It is as in Article 2 of this Regulation."), "R1 A2");
    assert_eq!(links("It is as in Article 2 of Directive 95/46/EC."), "");
}

#[test]
fn training_gives_labels_and_the_same_bytes_at_any_thread_count() {
    let desk = desk();
    let found = desk.ok("links act.txt --train act.txt links.csv --threads 1");
    assert_eq!(pairs(&found), "R1 A1, R2 A2, R3 A3, R4 A3, R5 A4");
    assert_eq!(found.column("layer")[1..], ["duty"; 4]);
    assert_eq!(desk.ok("links act.txt --train act.txt links.csv --threads 3").out, found.out);
}

#[test]
fn folds_hold_a_recitals_own_links_out() {
    let desk = desk();
    desk.write("more.csv", format!("{LINKS}R5,A2.1,duty\nA2,A3,duty\n").as_bytes());
    let report = desk.ok("links act.txt --labels more.csv --level paragraph");
    assert!(report.err.contains("Passed over 1 row") && report.err.contains("5 folds"), "{}", report.err);
    let counts = rows(&report.out, &["label", "features", "known", "found", "right"]);
    assert_eq!(counts[..3], ["any link all 6 5 5", "any link no graph 6 5 5", "any link untrained 6 5 5"]);
    // Only R1 has this label, so the model for R1 has never seen it.
    assert_eq!(counts[3], "aim all 1 0 0");
}

#[test]
fn a_sheet_reads_back_as_a_spreadsheet_saves_it() {
    let desk = desk();
    desk.ok("links act.txt --sheet sheet.csv --level paragraph");
    let sheet = desk.read("sheet.csv");
    assert!(sheet.starts_with("\u{feff}source,target,label,source_text,target_text\n"));
    assert!(sheet.contains("R4,A3.2,,(4) The crew should hold a fire drill every month.,2. The crew shall"), "{sheet}");
    assert!(desk.run("links act.txt --labels sheet.csv").err.contains("no pair in it is labelled yet"));
    desk.write("sheet.csv", sheet.replace("R4,A3.2,,", "R4,A3.2,x,").replace("R2,A2.2,,", "R2,A2.2,x,").as_bytes());
    assert!(desk.run("links act.txt --sheet sheet.csv").err.contains("already holds labels"));

    desk.write("saved.csv", b"Label;Target;Source\r\nYes;A3.2;R4\r\n;A4;R5\r\n1;A2.2;R2\r\n");
    desk.write("saved.xlsx", &workbook(&["source target label", "R5 A4", "R4 A3.2 TRUE", "R2 A2.2 yes"]));
    for file in ["sheet.csv", "saved.csv", "saved.xlsx"] {
        let report = desk.ok(&format!("links act.txt --labels {file}"));
        assert_eq!(rows(&report.out, &["known", "found", "right"]), ["2 2 2"; 3], "{file}");
    }
    assert_eq!(desk.ok("agreement sheet.csv saved.csv saved.xlsx").column("both"), ["2"; 3]);
}

#[test]
fn agreement_has_its_known_answer() {
    let answers = [("yes", "x", 54), ("no", "0", 32), ("Yes", "No", 22), ("n", "1", 6), ("yes", "", 3)];
    let all: Vec<_> = (1..).zip(answers.iter().flat_map(|&(a, b, count)| vec![(a, b); count])).collect();
    let a: String = all.iter().map(|(n, own)| format!("R{n},A1,{}\n", own.0)).collect();
    let b: String = all.iter().rev().map(|(n, own)| format!("R{n};A1;{}\n", own.1)).collect();
    let (a, b) = (format!("source,target,label\n{a}"), format!("source;target;label\n{b}"));
    let found = Desk::with(&[("a.csv", &a), ("b.csv", &b)]).ok("agreement a.csv b.csv");
    assert_eq!(rows(&found.out, &["pairs", "both", "only_a", "only_b", "neither"]), ["114 54 22 6 32"]);
    let number = |name| found.column(name)[0].parse::<f64>().unwrap();
    assert_eq!(format!("{:.1} {:.2}", number("percent"), number("kappa")), "75.4 0.50");
}

#[test]
fn labels_are_compared_one_by_one_and_the_gold_file_lists_disagreements_first() {
    let desk = desk();
    desk.write("a.csv", b"source,target,label\nR1,A1,aim\nR2,A2,duty\nR2,A3,no\nR3,A3,duty\nR5,A4,duty\n");
    desk.write("b.csv", b"source,target,label\nR1,A1,Aim\nR2,A2,aim\nR2,A3,no\nR3,A3,no\nR5,A4,\n");
    let found = desk.ok("agreement a.csv b.csv --gold gold.csv");
    assert_eq!(rows(&found.out, &["label", "percent"]), ["any link 75.0", "all labels 50.0", "aim 75.0", "duty 50.0"]);
    assert_eq!(
        desk.read("gold.csv"),
        "\u{feff}source,target,label,status,a.csv,b.csv\nR2,A2,yes,disputed,duty,aim\nR3,A3,,disputed,duty,no\n\
         R1,A1,aim,agreed,aim,aim\nR2,A3,no,agreed,no,no\nR5,A4,duty,single,duty,\n"
    );
    assert_eq!(desk.ok("links act.txt --labels gold.csv").column("known")[0], "3");
    for settled in ["source,target,label\nR3,A3,duty\n", "source,target,label\nR3,A3,no; duty\n"] {
        desk.write("gold.csv", settled.as_bytes());
        assert!(desk.run("agreement a.csv b.csv --gold gold.csv").err.contains("labels; choose another --gold"));
        assert_eq!(desk.read("gold.csv"), settled);
    }
}

#[test]
fn bad_input_is_named_for_what_it_is() {
    let desk = desk();
    desk.write("consolidated.txt", [TITLE, ARTICLES].concat().as_bytes());
    desk.write("wrong.csv", b"source,target\nR1,A1\nR2,A2.7\n");
    desk.write("whole.csv", b"source,target\nR1,A1\nR2,A2\n");
    desk.write("twice.csv", b"source,target,label\nR1,A1,yes\nR1,A1,no\n");
    desk.write("other.csv", b"source,target,label\nR9,A9,yes\n");
    for (line, code, message) in [
        ("links consolidated.txt", 1, "consolidated has articles but no recitals, as a consolidated text"),
        ("links fixtures/mapp-v-ohio.txt", 1, "has no recitals and no articles"),
        ("links act.txt --train act.txt wrong.csv", 1, "wrong.csv, line 3: the part A2.7 does not exist in act"),
        ("links act.txt --train links.csv act.txt", 1, "--train takes the act first"),
        ("links act.txt --labels whole.csv --level paragraph", 2, "R2 is linked to all of A2"),
        ("links act.txt --labels links.csv -o links.csv", 2, "would replace the input"),
        ("links act.txt --min-score 2", 2, "from 0 to 1"),
        ("links act.txt --sheet pairs.xlsx", 2, "written as .csv"),
        ("agreement links.csv twice.csv", 1, "twice.csv, line 3: R1 and A1 are listed twice"),
        ("agreement links.csv other.csv", 1, "no pair is labelled in more than one"),
        ("agreement links.csv whole.csv --gold whole.csv", 2, "would replace the input"),
    ] {
        let outcome = desk.run(line);
        assert!(outcome.code == code && outcome.err.contains(message), "{line}: {} {}", outcome.code, outcome.err);
    }
}

#[test]
fn links_never_replace_a_sheet_that_has_labels() {
    let sheet = "source,target,label,source_text,target_text\nR1,A1,yes,Bees matter.,Bees are kept.\n";
    let desk = Desk::with(&[("sheet.csv", sheet)]);
    assert!(desk.run("links examples/act.txt -o sheet.csv").err.contains("already holds labels"));
    assert_eq!(desk.read("sheet.csv"), sheet);
}
