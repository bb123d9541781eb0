use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Query;
use crate::error::Error;

const TEXT: &str = "The officers searched Mapp's house. They had no *645 WARRANT, and showed none.\n\nRule 12(b)(6) of the U.S. courts.";

#[test]
fn each_operator_finds_what_it_says() {
    for (query, is_found) in [
        ("searches", true),
        ("\"searches\"", false),
        ("“no warrant”", true),
        ("\"warrant no\"", false),
        ("search and warrant", true),
        ("search seizure", false),
        ("seizure OR warrant", true),
        ("search NOT warrant", false),
        ("search AND NOT (seizure OR arrest)", true),
        ("warrant /4 house", true),
        ("warrant /3 house", false),
        ("house /1 house", false),
        ("(arrest OR search) /s house", true),
        ("search /s warrant", false),
        ("search /p warrant", true),
        ("warrant /p rule", false),
        ("officer /1 search /3 house", true),
        ("(12(b)(6) OR 56) U.S.", true),
        ("rule.12(b) NOT 56 AND house", true),
        ("rule.12(6)", false),
        ("officer and rule", true),
    ] {
        assert_eq!(query.parse::<Query>().unwrap().matches(TEXT), is_found, "{query}");
    }
}

#[test]
fn a_fault_is_shown_at_its_place() {
    let (long, deep, chain) = ("a ".repeat(1001), "(".repeat(21), "a /1 ".repeat(52));
    for (query, place, cause) in [
        ("", 0, "expected a word"),
        ("é AND", 5, "expected a word"),
        ("a \"b c", 2, "never closed"),
        ("a (b c", 2, "never closed"),
        ("a) b", 1, "closes nothing"),
        ("NOT a", 0, "needs something before"),
        ("a OR b NOT c", 7, "add brackets"),
        ("due process OR liberty", 4, "add brackets"),
        ("a NOT motor vehicle", 12, "takes one word"),
        ("wom?n", 3, "no wildcards"),
        ("\"a b\"~3", 5, "no fuzzy"),
        ("search/s warrant", 0, "a space"),
        ("a not b", 2, "capitals"),
        ("a w/3 b", 2, "/3, /s or /p"),
        ("a /0 b", 2, "/3, /s or /p"),
        ("neglig!", 6, "no wildcards"),
        ("a -b", 2, "write NOT"),
        ("(a b) /s c", 6, "can be near"),
        (&long, 2000, "2,000 characters"),
        (&deep, 20, "20 brackets"),
        (&chain, 252, "50 operators"),
    ] {
        let Err(Error::Query { position, problem, .. }) = query.parse::<Query>() else { panic!("{query}") };
        assert!(position == place && problem.contains(cause), "{query}: {position}, {problem}");
    }
    assert!("fair (use".parse::<Query>().unwrap_err().to_string().ends_with("\n  fair (use\n       ^"));
}

#[test]
fn among_ordinary_words_only_operators_and_phrases_filter() {
    assert_eq!(Query::within_prose("not guilty (1961) or u/s 302!").unwrap().0, None);
    assert_eq!(Query::within_prose("a 6\" blade (").unwrap().0, None);
    let (filter, wanted) = Query::within_prose("night raid of a house NOT (border OR port) \"no warrant\"").unwrap();
    assert_eq!(Vec::from_iter(wanted.split_whitespace()).join(" "), "night raid of a house \"no warrant\"");
    assert!(filter.as_ref().unwrap().matches(TEXT) && !filter.unwrap().matches(&format!("{TEXT} At the border.")));
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_query_is_answered_or_refused(query in "(a|é|house|12|AND|OR|NOT|/s|/p|/2|[()\"“*!/ -]| ){0,14}") {
        match query.parse::<Query>() {
            // Nothing is true of an empty text, since every query needs some word.
            Ok(parsed) => prop_assert!(!parsed.matches("") && parsed.matches(TEXT) == parsed.matches(&TEXT.to_uppercase())),
            Err(error) => prop_assert!(matches!(error, Error::Query { position, .. } if position <= query.chars().count()), "{error}"),
        }
    }

    #[test]
    fn nearness_agrees_with_a_search_of_all_pairs(text in "([abc] ){0,12}", reach in 1..4_usize) {
        let words: Vec<&str> = text.split(' ').collect();
        let pairs = || (0..words.len()).flat_map(|a| (0..words.len()).map(move |b| (a, b)));
        let is_near = pairs().any(|(a, b)| words[a] == "a" && words[b..].starts_with(&["b", "c"]) && (a > b && a - b - 1 <= reach || a < b && b - a <= reach));
        prop_assert_eq!(format!("a /{reach} \"b c\"").parse::<Query>().unwrap().matches(&text), is_near);
    }
}
