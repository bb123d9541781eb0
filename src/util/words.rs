//! Numbers as messages write them.

/// A number with its noun: "1 case", "2,743 cases".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", in_digits(count), if count == 1 { "" } else { "s" })
}

/// A number with commas: "2,743".
pub(crate) fn in_digits(count: usize) -> String {
    Vec::from_iter(count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}
