//! Python writes a missing value as `NaN`, which JSON lacks.

use std::borrow::Cow;

/// The JSON with `value` for each `NaN` that is not in a string.
pub(in crate::read) fn replaced<'j>(json: &'j str, value: &str) -> Cow<'j, str> {
    let (mut result, mut copied, mut at, mut is_in_string) = (String::new(), 0, 0, false);
    let bytes = json.as_bytes();
    for nan in memchr::memmem::find_iter(bytes, "NaN") {
        while let Some(mark) = bytes.get(at..nan).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
            let is_quote = bytes[at + mark] == b'"';
            is_in_string ^= is_quote;
            at += mark + if is_quote { 1 } else { 2 };
        }
        at = at.max(nan);
        if !is_in_string {
            result.extend([&json[copied..nan], value]);
            copied = nan + "NaN".len();
        }
    }
    if copied == 0 { json.into() } else { (result + &json[copied..]).into() }
}
