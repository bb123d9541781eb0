//! The statute network, on documents whose answers are known.

use super::{Desk, Outcome};

const FIRST: &str = "The accused was tried u/ss. 302 and 323 I.P.C. at Pune. He relies on section 10 of the Indian \
    Income-tax Act, 1922. Section 10 of the Act is clear. Section 77 is not.";
const SECOND: &str =
    "The charge is under Section 302 of the Indian Penal Code. Nothing turns on s. 10 of the Income Tax Act.";

fn desk() -> Desk {
    Desk::with(&[("cases/a.txt", FIRST), ("cases/b.txt", SECOND)])
}

fn rows(outcome: &Outcome, names: &[&str]) -> Vec<String> {
    let columns: Vec<Vec<String>> = names.iter().map(|name| outcome.column(name)).collect();
    (0..columns[0].len()).map(|row| Vec::from_iter(columns.iter().map(|own| own[row].as_str())).join(" | ")).collect()
}

#[test]
fn cases_cite_provisions_which_are_part_of_acts() {
    let edges = desk().ok("export cases --network statutes --jurisdiction in --evidence");
    assert_eq!(
        rows(&edges, &["source", "target", "layer", "weight"]),
        [
            "a | Indian Income-tax Act 1922, s. 10 | cites | 2",
            "a | Indian Penal Code 1860, s. 302 | cites | 1",
            "a | Indian Penal Code 1860, s. 323 | cites | 1",
            "b | Indian Income-tax Act 1922, s. 10 | cites | 1",
            "b | Indian Penal Code 1860, s. 302 | cites | 1",
            "Indian Income-tax Act 1922, s. 10 | Indian Income-tax Act 1922 | part-of | 1",
            "Indian Penal Code 1860, s. 302 | Indian Penal Code 1860 | part-of | 1",
            "Indian Penal Code 1860, s. 323 | Indian Penal Code 1860 | part-of | 1",
        ]
    );
    let sentences = edges.column("sentence");
    assert_eq!(sentences[3], "Nothing turns on s. 10 of the Income Tax Act.");
    assert_eq!(sentences[7], "The accused was tried u/ss. 302 and 323 I.P.C. at Pune.");
}

#[test]
fn node_tables_and_pictures_tell_the_kinds_apart() {
    let mut kinds = desk().ok("rank cases --network statutes").column("kind");
    kinds.sort();
    assert_eq!(kinds, ["act", "act", "case", "case", "provision", "provision", "provision"]);
    let picture = desk().ok("export cases --network statutes --format dot").out;
    assert_eq!(picture.matches(" -> ").count(), 8, "{picture}");
}

#[test]
fn a_provision_without_an_act_is_counted() {
    let counts = rows(&desk().ok("info cases"), &["item", "value"]);
    for count in ["mentions of statutes | 7", "mentions of statutes, act unknown | 1"] {
        assert!(counts.iter().any(|own| own == count), "{counts:?}");
    }
}

#[test]
fn cites_shows_each_mention_once_in_order() {
    let text =
        "The Fourth Amendment binds them, Holt v. Marsh, 5 U.S. 1, and 42 U.S.C. § 1983 gives a remedy. So does § 9.";
    assert_eq!(
        rows(&Desk::with(&[("a.txt", text)]).ok("cites a.txt"), &["text", "kind", "authority", "target"]),
        [
            "Fourth Amendment | statute | U.S. Const. amend. IV | U.S. Const. amend. IV",
            "Holt v. Marsh, 5 U.S. 1 | case | 5 U.S. 1 | 5 U.S. 1",
            "42 U.S.C. § 1983 | statute | 42 U.S.C. § 1983 | 42 U.S.C. § 1983",
            "§ 9 | statute |  | ",
        ]
    );
}

#[test]
fn copies_of_one_text_count_once() {
    let text =
        "512 U.S. 201\nHolt v. Marsh\nThe claim arises under 42 U.S.C. § 1983, and for the reasons given it must fail.";
    let desk = Desk::with(&[("cases/a.txt", text), ("cases/b.txt", &text.replace("fail", "fall"))]);
    let edges = desk.ok("export cases --network statutes --layer cites");
    assert_eq!(rows(&edges, &["source", "target", "weight"]), ["a | 42 U.S.C. § 1983 | 1"]);
}
