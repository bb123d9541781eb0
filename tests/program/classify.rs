//! `classify`.

use crate::{Desk, PROJECT, column, ok};

const SUBJECTS: &str = "classify fixtures --labels examples/subjects.csv --folds 3";
const MODELS: [&str; 7] = ["svm", "logistic", "bayes", "neighbours", "tree", "forest", "stack"];

fn right(table: &str) -> usize {
    column(table, "class").iter().zip(column(table, "predicted")).filter(|(own, given)| *own == given).count()
}

/// Short texts of two kinds, and two that are new.
fn contracts() -> Desk {
    let desk = Desk::with(&[("new/a.txt", "The tenant pays rent."), ("new/b.txt", "The borrower pays interest.")]);
    let mut labels = String::from("id,class,firm,tags\n");
    for (number, party) in ["Holt", "Marsh", "Vane", "Quill", "Reed", "Stone"].iter().enumerate() {
        desk.write(&format!("old/l{number} .txt"), format!("LEASE\n\nThe tenant {party} pays the rent.").as_bytes());
        desk.write(
            &format!("old/n{number}.txt"),
            format!("LOAN\n\nThe borrower {party} pays the interest.").as_bytes(),
        );
        labels += &format!("l{number},lease,{},land; rent\nn{number}.txt,loan,{},money\n", number / 2, number / 2);
    }
    desk.write("labels.csv", labels.as_bytes());
    desk
}

/// Two chains of cases, each citing the three before it; case n is of the year 1900 + n.
fn chains() -> Desk {
    let cases = || ["a", "b"].into_iter().flat_map(|kind| (0..12).map(move |number: u32| (kind, number)));
    let cites =
        |(kind, n): (&'static str, u32)| (n.saturating_sub(3)..n).map(move |to| format!("{kind}{n} {kind}{to}\n"));
    let edges: String = cases().flat_map(cites).collect();
    let rows: String = cases().map(|(kind, number)| format!("{kind}{number},{kind},{}\n", 1900 + number)).collect();
    Desk::with(&[("edges.txt", &edges), ("labels.csv", &format!("id,class,year\n{rows}"))])
}

#[test]
fn subjects_are_learnt_reported_and_the_same_on_any_thread_count() {
    let desk = Desk::with(&[]);
    let found = desk.ok(&format!("{SUBJECTS} --ablate --confusion c.csv --scores s.csv"));
    assert!(found.out.starts_with("id,label,class,predicted,score") && right(&found.out) >= 23, "{}", found.out);
    // Each fold holds three cases of the class that leads among the rest, or ties for the lead: 9 of 26.
    for part in ["majority baseline     0.346", "text alone", "network alone", "class \\ predicted"] {
        assert!(found.err.contains(part), "{}", found.err);
    }
    assert_eq!(column(&desk.read("s.csv"), "cases"), ["9", "10", "7"]);
    assert_eq!(column(&desk.read("c.csv"), "equality")[1], "10");
    assert_eq!(ok(&format!("{SUBJECTS} --threads 1")).out, found.out);
}

#[test]
fn every_model_learns_single_and_multiple_labels_and_is_saved_and_applied() {
    let desk = contracts();
    for model in MODELS {
        for (class, expected) in [("class", ["lease", "loan"]), ("tags", ["land; rent", "money"])] {
            let line =
                format!("classify old --labels labels.csv --class {class} --group firm --model {model} --save m");
            assert_eq!(right(&desk.ok(&line).out), 12, "{line}");
            desk.write("new/a.txt", b"LEASE\n\nThe tenant pays the rent.");
            desk.write("new/b.txt", b"LOAN\n\nThe borrower pays the interest.");
            assert_eq!(desk.ok("classify new --apply m").column("predicted"), expected, "{line}");
        }
    }
}

#[test]
fn a_cases_own_label_does_not_change_its_prediction() {
    let desk = chains();
    let of_first = || {
        let found = desk.ok("classify edges.txt --labels labels.csv --group year --folds 3");
        (found.column("id").remove(0), found.column("score").remove(0), found.column("predicted").remove(0))
    };
    let before = of_first();
    let id = &before.0;
    desk.write("labels.csv", desk.read("labels.csv").replace(&format!("\n{id},a,"), &format!("\n{id},b,")).as_bytes());
    assert!(before.2 == "a" && of_first() == before);
}

#[test]
fn a_split_by_date_equals_a_model_of_the_past_applied_to_the_later_cases() {
    let desk = chains();
    let learn = "classify edges.txt --labels labels.csv --nodes labels.csv";
    let split = desk.ok(&format!("{learn} --train-until 1908 --confusion c.svg"));
    assert!(right(&split.out) == 6 && desk.read("c.svg").contains("<svg"), "{}", split.out);
    desk.ok(&format!("{learn} --as-of 1908 --save m"));
    let applied = desk.ok("classify edges.txt --apply m");
    let same = split.column("score").into_iter().zip(applied.column("score")).filter(|(a, b)| a == b);
    assert_eq!(same.count(), 6);
}

#[test]
fn a_saved_network_places_a_new_judgment_by_its_citations() {
    let desk =
        Desk::with(&[("new.txt", "We follow Mapp v. Ohio, 367 U.S. 643, and Weeks v. United States, 232 U.S. 383.")]);
    desk.ok(&format!("{SUBJECTS} --features network --save m"));
    assert_eq!(desk.ok("classify new.txt --apply m").column("predicted"), ["search"]);
}

#[test]
fn headings_can_be_left_out_and_texts_without_citations_have_a_term_network() {
    let desk = contracts();
    let learn = "classify old --labels labels.csv";
    assert!(desk.ok(learn).err.contains("heading:leas"));
    let masked = desk.ok(&format!("{learn} --no-headings --features both --save m")).err;
    assert!(!masked.contains("heading:") && desk.read("m").contains("of_stem"), "{masked}");
    assert_eq!(desk.ok("classify new --apply m").column("predicted"), ["lease", "loan"]);
}

#[test]
fn models_of_the_first_format_still_open_and_others_are_refused_by_name() {
    let desk = contracts();
    let saved = |name| std::fs::read_to_string(format!("{PROJECT}/tests/program/models/{name}-1.model")).unwrap();
    desk.write("m", saved("text").replace('\n', "\r\n").as_bytes());
    assert_eq!(desk.ok("classify new --apply m").column("predicted"), ["lease", "loan"]);
    desk.write("m", saved("network").as_bytes());
    desk.write("edges.txt", b"x a\ny d\n");
    assert_eq!(desk.ok("classify edges.txt --apply m").column("predicted"), ["first", "second", "first", "second"]);
    for (text, cause) in [
        (saved("text").replace("\"version\":1", "\"version\":99"), "m: its format is version 99"),
        (saved("text")[..400].to_owned(), "m: the model is damaged"),
        (saved("text").replace("rent", "rant"), "m: the model is damaged"),
        ("{}".to_owned(), "m: it is not a model"),
    ] {
        desk.write("m", text.as_bytes());
        let refused = desk.run("classify new --apply m");
        assert!(refused.code == 1 && refused.err.contains(cause), "{}", refused.err);
    }
}

#[test]
fn faults_in_the_labels_are_named() {
    let desk = contracts();
    for (labels, code, message) in [
        ("l0,lease\nn0,loan\nzz,loan\n", 0, "not among the cases: \"zz\" (line 3)"),
        ("Contract;Kind\r\nl0;lease\r\nn0;loan\r\nn1;\r\n", 0, "empty label: \"n1\" (line 4)"),
        ("l0,lease\nn0,loan\nn1,loan\n", 0, "10 folds, so their scores are unsure: \"lease\" (1), \"loan\" (2)"),
        ("l0,lease\nl1,lease\n", 1, "only one class, \"lease\""),
        ("id,class\nx,lease\n", 1, "no row gives a class"),
        ("id,class\n", 1, "no labels"),
    ] {
        desk.write("bad.csv", labels.as_bytes());
        let found = desk.run("classify old --labels bad.csv");
        assert!(found.code == code && found.err.contains(message), "{labels}: {}", found.err);
    }
    assert_eq!(desk.run("classify old --labels labels.csv --save labels.csv").code, 2);
    assert_eq!(chains().run("classify edges.txt --labels labels.csv --ablate").code, 2);
}

#[test]
fn a_model_keeps_its_layers_and_meets_new_cases_on_citations_only() {
    let desk = Desk::with(&[]);
    desk.ok(&format!("{SUBJECTS} --layer followed --save m"));
    assert!(desk.read("m").contains(r#""layers":["followed"]"#));
    for (line, message) in [
        ("classify fixtures --apply m --layer cited".to_owned(), "that the model was saved with"),
        (format!("{SUBJECTS} --network coupling --save m"), "need --network citations"),
        (format!("{SUBJECTS} --save same.csv -o ./same.csv"), "is named for two outputs"),
    ] {
        let refused = desk.run(&line);
        assert!(refused.code == 2 && refused.err.contains(message), "{line}: {}", refused.err);
    }
}
