use super::{Desk, ok};

const OLD: &str = "100 U.S. 1\nHOLT v. MARSH\nDecided May 2, 1900\n\nA state may tax the goods that lie in its ports.";
const LEANS: &str =
    "200 U.S. 1\nVALE v. OHIO\nDecided May 2, 1920\n\nThe tax is sound. We follow Holt v. Marsh, 100 U.S. 1.";
const NEW: &str = "300 U.S. 1, 57 S. Ct. 9\nKENT v. LYLE\nDecided May 2, 1937\n\nThe tax was laid under Holt v. Marsh, 100 U.S. 1, 2 S. Ct. 5. \
    Vale v. Ohio, 200 U.S. 1, is distinguishable. Holt v. Marsh is overruled.\n\n\
    MR. JUSTICE AMES, dissenting.\n\nI would overrule Dunn v. Iowa, 250 U.S. 7 (1919), instead.";

fn desk() -> Desk {
    Desk::with(&[("in/holt.txt", OLD), ("in/vale.txt", LEANS), ("in/kent.txt", NEW)])
}

#[test]
fn each_treatment_is_a_layer_with_its_own_sentence() {
    let edges = desk().ok("export in --evidence --layer overruled,distinguished");
    assert_eq!([edges.column("target"), edges.column("layer")], [["vale", "holt"], ["distinguished", "overruled"]]);
    assert_eq!(edges.column("sentence")[1], "Holt v. Marsh is overruled.");
    assert_eq!(desk().ok("export in --layer reversed").out, "source,target,layer,weight\n");
}

#[test]
fn the_fixtures_have_their_known_overrulings_and_no_others() {
    let edges = ok("export fixtures --layer overruled");
    let pairs: Vec<String> =
        edges.column("source").iter().zip(edges.column("target")).map(|(a, b)| format!("{a} > {b}")).collect();
    let expected = [
        "brown-v-board-of-education > plessy-v-ferguson",
        "gideon-v-wainwright > betts-v-brady",
        "katz-v-united-states > olmstead-v-united-states",
        "katz-v-united-states > 316 U.S. 129",
        "mapp-v-ohio > wolf-v-colorado",
        "miranda-v-arizona > 357 U.S. 433",
    ];
    assert_eq!(pairs, expected);
}

#[test]
fn show_flags_an_overruled_case_and_one_that_leans_on_it() {
    let relations = |case: &str| {
        let card = desk().ok(&format!("show in --case {case}"));
        let rows = card.column("relation").into_iter().zip(card.column("id")).zip(card.column("treatment"));
        rows.filter(|row| !row.1.is_empty())
            .map(|((relation, id), treatment)| format!("{relation} {id} {treatment}"))
            .collect::<Vec<_>>()
    };
    assert_eq!(relations("holt"), ["overruled_by kent overruled", "cited_by kent overruled", "cited_by vale followed"]);
    assert_eq!(
        relations("vale"),
        ["leans_on_overruled holt followed", "cited_by kent distinguished", "cites holt followed"]
    );
    assert_eq!(relations("kent"), ["cites holt overruled", "cites 250 U.S. 7 criticized", "cites vale distinguished"]);
    let card = desk().ok("show in --case holt --format table").out;
    assert!(
        card.contains("WARNING: overruled") && card.contains("100 U.S. 1; 2 S. Ct. 5") && !card.contains("good law"),
        "{card}"
    );
}

#[test]
fn majority_only_drops_the_dissent_and_moves_no_offset() {
    let (all, majority) = (desk().ok("cites in"), desk().ok("cites in --majority-only"));
    let kept: Vec<&str> = all.out.lines().filter(|row| !row.contains(",dissent,")).collect();
    assert_eq!((kept.len() + 1, majority.out.lines().collect::<Vec<_>>()), (all.out.lines().count(), kept));
}

#[test]
fn as_of_equals_a_folder_without_the_later_files() {
    let desk = desk();
    desk.write("early/holt.txt", OLD.as_bytes());
    desk.write("early/vale.txt", LEANS.as_bytes());
    for job in [
        "cites",
        "export",
        "rank --by pagerank,degree",
        "similar --all",
        "embed",
        "export --network terms --min-shared 1",
        "communities",
    ] {
        let (command, options) = job.split_once(' ').unwrap_or((job, ""));
        assert_eq!(
            desk.ok(&format!("{command} in --as-of 1920-05-02 {options}")).out,
            desk.ok(&format!("{command} early {options}")).out,
            "{job}"
        );
    }
    assert!(!desk.ok("show in --case holt --as-of 1936").out.contains("overruled"));
    assert_eq!(desk.ok("rank in --as-of 1920-05-01").column("id"), ["holt"]);
}

#[test]
fn what_has_no_date_is_counted_and_not_guessed() {
    let desk = desk();
    desk.write("in/undated.txt", b"The rule is that of Holt v. Marsh, 100 U.S. 1.");
    let cut = desk.ok("rank in --as-of 1930");
    assert!(cut.err.contains("Left out 1 document with no date") && cut.column("id").len() == 2, "{}", cut.err);
    desk.write("e.txt", b"b a\nc a\nd a");
    desk.write("n.csv", b"id,year\na,1900\nb,1930\nc,1931\nd,");
    let cut = desk.ok("export e.txt --nodes n.csv --as-of 1930");
    assert!(cut.err.contains("Left out 1 node with no date") && cut.column("source") == ["b"], "{}", cut.err);
    assert!(desk.run("export e.txt --as-of 1930").err.contains("give dates with --nodes"));
}

#[test]
fn a_series_has_each_dates_score_and_percentile() {
    let series = desk().ok("rank in --every 20 --by in_degree --case \"Holt v. Marsh\"").out;
    let expected = "id,label,as_of,in_degree,in_degree_percentile,year\nholt,Holt v. Marsh,1900,0,100.0,1900\n\
        holt,Holt v. Marsh,1920,1,100.0,1900\nholt,Holt v. Marsh,1937,2,100.0,1900\n";
    assert_eq!(series, expected);
}

#[test]
fn a_picture_tells_layers_apart_and_can_line_cases_up_by_year() {
    let picture = desk().ok("export in --format dot --by-year").out;
    let edge = picture.lines().find(|line| line.contains("\"kent\" -> \"holt\"")).unwrap();
    assert!(edge.contains("#c1121f") && picture.matches("\"kent\" -> \"holt\"").count() == 1, "{edge}");
    assert!(picture.contains("</font> overruled") && picture.contains("\\year 1920"));
}

#[test]
fn a_page_of_denials_is_an_edge_but_no_authority() {
    let text =
        |name: &str| format!("{name} is bound by Holt v. Marsh, 5 F.2d 201 (1925), cert. denied, 269 U.S. 547 (1925).");
    let desk = Desk::with(&[("in/a.txt", &text("The bank")), ("in/b.txt", &text("The carrier"))]);
    assert_eq!(desk.ok("export in --layer history").column("target"), ["269 U.S. 547"; 2]);
    let ranked = desk.ok("rank in --by in_degree --top 2");
    assert_eq!((&*ranked.column("id")[0], ranked.column("in_degree")), ("5 F.2d 201", vec!["2".into(), "0".into()]));
    assert_eq!(desk.ok("rank in --by in_degree --layer history --top 1").column("id"), ["269 U.S. 547"]);
}

#[test]
fn what_is_cited_as_history_still_counts_as_cited_and_as_overruled() {
    let text =
        "We doubt Gamma v. Delta, 50 F.2d 10, aff'd, 284 U.S. 600, overruled by Holt v. Marsh, 300 U.S. 1 (1937).";
    let desk = Desk::with(&[("a.txt", text)]);
    assert!(desk.ok("show a.txt --case \"284 U.S. 600\"").out.contains("reported_overruled_in"));
    let found = desk.ok("similar a.txt --to a");
    assert!(
        found.column("id").contains(&"284 U.S. 600".into()) && !found.column("already_cited").contains(&"false".into())
    );
}

#[test]
fn a_dissent_does_not_hide_that_the_majority_leans_on_an_overruled_case() {
    let desk = desk();
    let dissent = "\n\nMR. JUSTICE AMES, dissenting.\n\nHolt v. Marsh, 100 U.S. 1, was wrongly decided.";
    desk.write("in/vale.txt", format!("{LEANS}{dissent}").as_bytes());
    let card = desk.ok("show in --case vale");
    assert!(card.column("relation").contains(&"leans_on_overruled".into()), "{}", card.out);
    assert!(card.out.contains(",criticized,dissent,") && card.out.contains(",followed,majority,"), "{}", card.out);
}

const APPEALS: [(&str, &str); 3] = [
    (
        "in/trial.txt",
        "Neutral Citation Number: [2019] EWHC 9001 (Ch)\nDate: 03/03/2019\n\n1. The rent is due, and must be paid.",
    ),
    (
        "in/appeal.txt",
        "Neutral Citation Number: [2020] EWCA Civ 9002\nON APPEAL FROM THE HIGH COURT\n[2019] EWHC 9001 (Ch)\nDate: 03/03/2020\n\n\
        1. The judge misread the lease. I would allow the appeal.",
    ),
    (
        "in/final.txt",
        "[2021] UKSC 93\nOn appeal from: [2020] EWCA Civ 9002\nDate: 03/03/2021\n\n1. The lease is plain. The appeal is dismissed.",
    ),
];

#[test]
fn a_card_has_the_history_up_and_down_and_warns_of_a_reversal() {
    let desk = Desk::with(&APPEALS);
    desk.ok("add c.lexgraph in");
    let history = |case: &str| {
        super::store::assert_same(&desk, &format!("show @ --case {case}"), "in");
        let card = desk.ok(&format!("show in --case {case}"));
        let rows = card.column("relation").into_iter().zip(card.column("id")).zip(card.column("treatment"));
        let rows = rows.filter(|row| !row.1.is_empty() && !row.0.0.starts_with("cite"));
        Vec::from_iter(rows.map(|((relation, id), treatment)| format!("{relation} {id} {treatment}")))
    };
    let above = ["reversed_by appeal reversed", "appealed_to appeal reversed", "appealed_to final affirmed"];
    assert_eq!(history("trial"), above);
    assert_eq!(history("final"), ["appeal_from appeal affirmed", "appeal_from trial reversed"]);
}

#[test]
fn cases_lists_each_outcome() {
    let desk = Desk::with(&APPEALS);
    let cases = desk.ok("cases in");
    assert!(cases.out.starts_with("id,label,held,date,court,citation,aliases,outcome,cited_by\n"), "{}", cases.out);
    assert_eq!(cases.column("id"), ["appeal", "final", "trial"]);
    assert_eq!([cases.column("outcome"), cases.column("cited_by")], [["reversed", "affirmed", ""], ["1", "0", "1"]]);
    desk.ok("add c.lexgraph in");
    super::store::assert_same(&desk, "cases @", "in");
}

#[test]
fn a_citator_line_warns_with_its_own_words() {
    let text = "RAO v. STATE OF BIHAR [1963] INSC 917; AIR 1963 SC 9637 (10 May 1963)\nCITATOR INFO :\n\
        D 1968 SC 912 (3) O 1971 SC1932 (83)\nThe levy fails, since the State had no power to lay it.";
    let card = Desk::with(&[("rao.txt", text)]).ok("show rao.txt --case rao").out;
    assert!(
        card.contains("overruled_by,AIR 1971 SC 1932,AIR 1971 SC 1932,overruled,reporter,rao,O 1971 SC1932"),
        "{card}"
    );
    assert!(card.contains("cited_by,AIR 1968 SC 912,AIR 1968 SC 912,distinguished"), "{card}");
}

#[test]
fn a_rank_without_labels_equals_that_of_all_the_layers() {
    let layers = ok("layers fixtures").column("layer").into_iter().filter(|layer| layer != "history");
    let all = format!("rank fixtures --by pagerank --weighted --layer {}", Vec::from_iter(layers).join(","));
    let sorted = |command: &str| {
        let ranked = ok(command);
        let mut scores = Vec::from_iter(ranked.column("id").into_iter().zip(ranked.column("pagerank")));
        scores.sort();
        scores
    };
    assert_eq!(sorted("rank fixtures --by pagerank --weighted"), sorted(&all));
}
