//! Any text is cleaned into the form that the grammars expect, and its spans lead back to the source.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let written = String::from_utf8_lossy(bytes);
    let text = lexgraph::text::clean(&*written);
    assert!(unicode_normalization::is_nfc(&text));
    assert!(text.chars().all(|c| c == ' ' || c == '\n' || !c.is_whitespace() && !c.is_control()));
    assert!(!text.contains(['\u{ad}', '\u{200b}', '\u{feff}', 'ﬁ']));
    let (source, mut last) = (text.source(), 0);
    let may_have_columns = written.contains("   ");
    assert_eq!(source.as_str(), written);
    for (at, c) in text.char_indices().step_by(7) {
        let span = at..at + c.len_utf8();
        let (there, original) = (text.to_source(&span), source.get(&span));
        let back = text.to_clean(&there);
        assert!((may_have_columns || last <= there.start) && back.start <= span.start && span.end <= back.end);
        assert!(!c.is_ascii_alphanumeric() || !original.is_ascii() || original.contains(c));
        last = there.start;
    }
});
