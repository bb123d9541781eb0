//! The words of a text as exact search counts them: every run of letters and digits.

use unicode_normalization::char::is_combining_mark;

use super::marks::star_page;
use crate::document::Span;

/// Calls `visit` with each token of `text` in lower case, and its span. Star pages are skipped.
pub(crate) fn for_each_token(text: &str, mut visit: impl FnMut(&str, Span)) {
    let (bytes, mut at, mut lower) = (text.as_bytes(), 0, String::new());
    while let Some(&first) = bytes.get(at) {
        if first.is_ascii() && !first.is_ascii_alphanumeric() {
            at += if first == b'*' { star_page(&bytes[at..]).unwrap_or(1) } else { 1 };
            continue;
        }
        let start = at;
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        // Most tokens are in lower case already, and need no copy.
        if bytes.get(at).is_none_or(|next| next.is_ascii() && !next.is_ascii_alphanumeric()) {
            visit(&text[start..at], start..at);
            continue;
        }
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        lower.clear();
        lower.push_str(&text[start..at]);
        lower.make_ascii_lowercase();
        let mut rest = text[at..].chars();
        while let Some(c) = rest.next().filter(|&c| c.is_alphanumeric() || at > start && is_combining_mark(c)) {
            // A capital sigma has two small forms, so one stands for both.
            lower.extend(c.to_lowercase().map(|c| if c == 'ς' { 'σ' } else { c }));
            at += c.len_utf8();
        }
        if at > start { visit(&lower, start..at) } else { at = text.len() - rest.as_str().len() }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn case_punctuation_and_star_pages_do_not_count() {
        let (text, mut found) = ("Due *365 PROCESS—§ 1(a), Émile's [*2] café; 2d", Vec::new());
        super::for_each_token(text, |token, span| {
            assert_eq!(text[span].to_lowercase(), token);
            found.push(token.to_owned());
        });
        assert_eq!(found.join(" "), "due process 1 a émile s café 2d");
    }
}
