//! A header is read from any clean text, and ends within it.
#![no_main]

use lexgraph::cite::Header;
use lexgraph::document::Metadata;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = lexgraph::text::clean(String::from_utf8_lossy(bytes));
    assert!(text.is_char_boundary(Header::read(&text, &Metadata::default()).end));
});
