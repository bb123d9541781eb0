//! The numbers of sections and articles, as terms.

use super::marks::digits;

const SECTION: &[&str] = &["section", "sections", "sec", "secs", "s", "ss", "§", "§§"];
const ARTICLE: &[&str] = &["article", "articles", "art", "arts"];

/// The most digits in the number of a provision.
const MAX_DIGITS: usize = 5;

/// Calls `visit` with `§302` for each "section 302" or "u/s. 302" in `text`, and `art.14` for each "Article 14".
pub(super) fn for_each_provision(text: &str, mut visit: impl FnMut(&str)) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(start) = bytes[at..].iter().position(u8::is_ascii_digit).map(|offset| at + offset) {
        at = start + digits(&bytes[start..]);
        let before = text[..start].trim_end().trim_end_matches('.');
        let rest = before.trim_end_matches(|c: char| c.is_alphabetic() || c == '§');
        // The "S." of "U. S. 45" and the "s" of "Holt's 45" are neither.
        let is_tail = rest.trim_end().ends_with("U.") || rest.ends_with(['\'', '’', '.']);
        let is = |words: &[&str]| !is_tail && words.iter().any(|word| word.eq_ignore_ascii_case(&before[rest.len()..]));
        let Some((_, prefix)) = [(SECTION, "§"), (ARTICLE, "art.")].into_iter().find(|kind| is(kind.0)) else {
            continue;
        };
        if at - start <= MAX_DIGITS {
            let suffix = match bytes[at..].strip_prefix(b"-").unwrap_or(&bytes[at..]) {
                [letter, next @ ..]
                    if letter.is_ascii_alphabetic() && !next.first().is_some_and(u8::is_ascii_alphabetic) =>
                {
                    char::from(letter.to_ascii_lowercase()).to_string()
                }
                _ => String::new(),
            };
            visit(&format!("{prefix}{}{suffix}", &text[start..at]));
        }
    }
}

/// Whether a term is a provision, such as `§302` or `art.14`, and not a word.
pub fn is_provision(term: &str) -> bool {
    term.bytes().any(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    #[test]
    fn spellings_of_a_provision_give_one_term_and_other_numbers_none() {
        let mut found = Vec::new();
        let text = "Section 302, u/s. 302, § 302(b), s.498-A and Art. 14 apply; 5 U. S. 45, 5 U.S. 45, Rs. 40 and 1950 do not.";
        super::for_each_provision(text, |term| found.push(term.to_owned()));
        assert_eq!(found, ["§302", "§302", "§302", "§498a", "art.14"]);
    }
}
