//! `concepts`, and the similarity method of that name.

use super::{Desk, Outcome};

fn desk() -> Desk {
    let search = "The police searched the house. ".repeat(6);
    Desk::with(&[
        ("in/one.txt", &(search.clone() + &"The prisoner wanted a lawyer. ".repeat(4))),
        ("in/two.txt", &(search + &"The school excluded a pupil. ".repeat(5))),
        ("in/short.txt", "A lawyer came late. See Roe v. Doe, 12 U.S. 34 (1814)."),
        ("pairs.csv", "two,one"),
    ])
}

fn numbers(outcome: &Outcome, name: &str) -> Vec<f64> {
    outcome.column(name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn the_pairs_of_concepts_add_up_to_the_similarity() {
    let desk = desk();
    let pairs = desk.ok("concepts in --case one --case two");
    assert_eq!(pairs.column("concept_a")[0], "house, police, searched");
    assert_eq!(pairs.column("size_b"), ["3"; 4]);
    let sum: f64 = numbers(&pairs, "cosine").iter().zip(numbers(&pairs, "weight")).map(|(a, b)| a * b).sum();
    let similar = desk.ok("similar in --pairs pairs.csv --method concepts");
    assert!((numbers(&similar, "score")[0] - sum).abs() < 1e-12 && sum > 0.5);
    assert!(similar.err.contains("1 of 3 texts fell back to plain terms"), "{}", similar.err);
}

#[test]
fn one_case_lists_its_concepts_and_two_draw_a_heat_map() {
    let desk = desk();
    assert_eq!(desk.ok("concepts in --case one").column("sentences"), ["6", "4"]);
    desk.ok("concepts in --case one --case two -o map.svg");
    let svg = desk.read("map.svg");
    assert!(svg.starts_with("<svg") && svg.contains(">house, police, searched (60%)<") && svg.contains(">1.00<"));
}

#[test]
fn a_case_without_text_and_a_third_case_are_refused() {
    let desk = desk();
    let cited = desk.run("concepts in --case \"12 U.S. 34\"");
    assert!(cited.code == 1 && cited.err.contains("has no concepts"), "{}", cited.err);
    assert_eq!(desk.run("concepts in --case one --case two --case short").code, 2);
}
