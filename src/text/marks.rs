//! What printers put into running text: star pages and footnote marks.

/// The number of ASCII digits that `bytes` starts with.
pub fn digits(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The length of the star page that `bytes` starts with: `*65`, `**65` or `[*65]`.
pub fn star_page(bytes: &[u8]) -> Option<usize> {
    let bracket = usize::from(bytes.first() == Some(&b'['));
    let stars = bytes[bracket..].iter().take(3).take_while(|&&byte| byte == b'*').count();
    if stars == 0 {
        return None;
    }
    let page = digits(&bytes[bracket + stars..]);
    let end = bracket + stars + page;
    ((1..=5).contains(&page) && (bracket == 0 || bytes.get(end) == Some(&b']'))).then_some(end + bracket)
}

/// The length of the bracketed footnote mark that `bytes` starts with: `[13]`, `[1a]`, `[*]` or `[†]`.
pub fn footnote_mark(bytes: &[u8]) -> Option<usize> {
    let inner = bytes.strip_prefix(b"[")?;
    let length = inner.iter().take(5).position(|&byte| byte == b']')?;
    let is_mark = match digits(inner) {
        0 => !inner[..length].iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'.'),
        count => count <= 3,
    };
    is_mark.then_some(length + 2)
}

/// Where the footnotes at the end of a text start, or else its end. Unlike a paragraph's number, a note's has been seen before.
pub fn notes_start(text: &str) -> usize {
    let mut starts = memchr::memmem::find_iter(text.as_bytes(), "\n[").map(|at| at + 1);
    let first = starts.find_map(|at| Some((at, &text[at..at + footnote_mark(&text.as_bytes()[at..])?])));
    first.filter(|&(at, mark)| text[..at].contains(mark)).map_or(text.len(), |first| first.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_told_from_years_and_alterations() {
        assert_eq!(
            [b"*65 a", b"[*65]", b"* * *", b"[65] "].map(|text| star_page(text)),
            [Some(3), Some(5), None, None]
        );
        assert_eq!(footnote_mark(b"[13] See"), Some(4));
        assert_eq!(footnote_mark(b"[*]"), Some(3));
        assert_eq!(footnote_mark(b"[1921] 2 K.B."), None);
        assert_eq!(footnote_mark(b"[T]he"), None);
        assert_eq!(["Void.[1]\n[1] See", "Held:\n[1] Void."].map(notes_start), [9, 15]);
    }
}
