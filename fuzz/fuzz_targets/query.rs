//! A query is refused at a place within it, or else can be matched.
#![no_main]

use lexgraph::Error;
use lexgraph::search::Query;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Query>() {
        Ok(query) => assert!(!query.matches("") && query.matches(text) == query.matches(&format!("{text} "))),
        Err(Error::Query { position, .. }) => assert!(position <= text.chars().count()),
        Err(other) => panic!("{other}"),
    }
});
