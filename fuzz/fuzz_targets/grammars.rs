//! In every jurisdiction, the mentions of any clean text are in order, within it, and refer only to one another.
#![no_main]

use clap::ValueEnum;
use lexgraph::cite::{self, Header};
use lexgraph::document::Jurisdiction;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = lexgraph::text::clean(String::from_utf8_lossy(bytes));
    for &jurisdiction in Jurisdiction::value_variants() {
        let mut header = Header::default();
        header.jurisdiction = jurisdiction;
        let mentions = cite::find(&text, &header);
        assert!(mentions.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
        for mention in &mentions {
            assert!(text.get(mention.span.clone()).is_some_and(|written| !written.is_empty()));
            assert!(mention.antecedent.is_none_or(|antecedent| antecedent < mentions.len()));
        }
    }
});
