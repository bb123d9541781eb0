use super::*;
use crate::corpus::{Corpus, Draft};
use crate::document::{Document, Metadata};
use crate::progress::Silent;

/// The results for some words, each with its id and its signals that are not 0.
fn search(texts: &[(&str, &str)], words: &str) -> Vec<(String, f64, Vec<Signal>)> {
    let document = |&(id, text): &(&str, &str)| Document {
        metadata: Metadata { id: id.into(), ..Metadata::default() },
        text: text.into(),
    };
    let corpus = Corpus::new(texts.iter().map(document).collect(), &Silent);
    let (network, drafts): (_, Vec<Draft>) =
        (crate::network::citations(&corpus, &Silent).unwrap(), corpus.drafts(Vec::new(), &[words.into()]).unwrap());
    let collection = Collection::new(&network, Some(&corpus), &drafts);
    let index = collection.text_index(usize::MAX, &Silent).unwrap();
    let hybrid = Hybrid { collection: &collection, without: Vec::new(), index, pairs: None };
    let query = collection.known() as NodeId;
    let found = hybrid.nearest(&[query], 10, &|_, _| true, &Silent).remove(0);
    let row = |(found, shares): (&Match, Shares)| {
        assert!((shares.total() - found.score).abs() < 1e-12);
        let signals = shares.0.iter().filter(|share| share.1 > 0.0).map(|share| share.0).collect();
        (network.node(found.node).id.clone(), found.score, signals)
    };
    found.iter().zip(hybrid.signals(query, &mut Sums::new(hybrid.sums_needed())).shares(&found)).map(row).collect()
}

fn ids(found: &[(String, f64, Vec<Signal>)]) -> Vec<&str> {
    found.iter().map(|found| &*found.0).collect()
}

#[test]
fn a_phrase_counts_for_more_than_its_words_and_ties_go_by_id() {
    let texts = [
        ("a", "The warrant was void for the search."),
        ("b", "The search warrant was void."),
        ("c", "The search warrant was void."),
    ];
    let found = search(&[&texts[..], &[("d", "A toll.")]].concat(), "search warrants");
    assert_eq!((ids(&found), found[0].1, found[1].1), (vec!["b", "c", "a"], 1.0, 1.0));
}

#[test]
fn a_case_without_text_is_found_through_those_that_cite_it() {
    let found = search(
        &[("a", "A toll on a ferry is void. Kent v. Lyle, 50 U.S. 10."), ("b", "A lien. Ames v. Bell, 9 U.S. 1.")],
        "ferry toll",
    );
    assert_eq!((ids(&found), &found[1].2[..]), (vec!["a", "50 U.S. 10"], &[Signal::CitingText, Signal::Spreading][..]));
}

#[test]
fn what_is_cited_with_a_named_case_is_found_without_a_word_in_common() {
    let texts = [("a", "So Kent v. Lyle, 50 U.S. 10; Ames v. Bell, 9 U.S. 1."), ("b", "So Dunn v. Iowa, 8 U.S. 8.")];
    let found = search(&texts, "50 U.S. 10");
    let signals = |id: &str| found.iter().find(|found| found.0 == id).map(|found| found.2.clone());
    assert_eq!(signals("50 U.S. 10"), Some(vec![Signal::Citations, Signal::Named]));
    assert_eq!((signals("9 U.S. 1"), signals("8 U.S. 8")), (Some(vec![Signal::Citations]), None));
}

#[test]
fn a_provision_is_shared_only_within_its_act() {
    let texts = [("a", "Under section 5 of the Theft Act 1968."), ("b", "Under section 5 of the Fraud Act 2006.")];
    let found = search(&texts, "Theft Act 1968, s. 5");
    assert_eq!(
        Vec::from_iter(found.iter().filter(|found| found.2.contains(&Signal::Statutes)).map(|found| &found.0)),
        ["a"]
    );
}

#[test]
fn a_case_scores_as_its_best_opinion_and_a_copy_adds_nothing() {
    let (opinion, dissent) = (
        "1 U.S. 1\nHolt v. Marsh\n\nThe toll on the ferry is void.",
        "1 U.S. 1\nHolt v. Marsh\n\nA toll is no tax at all.",
    );
    let found = search(
        &[("a", opinion), ("b", opinion), ("c", dissent), ("d", "The toll on the ferry is void.")],
        "ferry toll",
    );
    assert_eq!((ids(&found), found[0].1), (vec!["a", "d"], found[1].1));
}
