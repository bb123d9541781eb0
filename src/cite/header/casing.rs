//! Restores ordinary letter case to a name that was printed in capitals.

use memchr::memmem;

/// Words that stay in lower case, unless they open a party's name.
#[rustfmt::skip]
const SMALL_WORDS: &[&str] = &[
    "of", "the", "and", "for", "ex", "rel.", "parte", "re", "in", "on", "to", "at", "by", "de", "du", "des", "ux.", "v", "v.", "vs", "vs.", "plc",
];

/// Words that look like initials and are none.
const SHORT_WORDS: &[&str] = &[
    "LTD", "MR", "MRS", "MS", "DR", "ST", "CO", "NO", "LA", "LE", "EL", "AL", "AN", "OF", "IN", "RE", "EX", "DE",
    "SMT", "PVT",
];

/// A longer word in capitals is no acronym.
const LONGEST_ACRONYM: usize = 5;

/// How many bytes of the judgment are searched to see how it spells a word.
const SAMPLE: usize = 20_000;

pub(super) fn is_in_capitals(word: &str) -> bool {
    let prefixes = ["Mc", "Mac", "De", "Di", "La", "Le", "Du", "Van"];
    let rest =
        prefixes.iter().find_map(|prefix| word.strip_prefix(prefix).filter(|rest| rest.len() > 1)).unwrap_or(word);
    !rest.contains(char::is_lowercase)
}

/// `name` with its words in capitals made ordinary. An acronym stays, and the judgment's `body` shows which is one.
pub(super) fn recased(name: &str, body: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    let is_long = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > LONGEST_ACRONYM;
    // In a name of mixed case, a short word in capitals is an acronym, so the name stays as it is.
    let is_ordinary = |word: &&str| !is_in_capitals(word) && word.starts_with(char::is_uppercase);
    if words.iter().any(is_ordinary) && !words.iter().any(|word| is_long(word) && is_in_capitals(word)) {
        return words.join(" ");
    }
    let cased = words.iter().enumerate().map(|(place, word)| {
        let lower = word.to_lowercase();
        let opens = place == 0 || crate::cite::parties::is_versus(&words[place - 1].to_lowercase());
        match () {
            () if !is_in_capitals(word) => (*word).to_owned(),
            () if !opens && SMALL_WORDS.contains(&lower.as_str()) && (*word != "V." || words.len() < 4) => lower,
            () if is_acronym(word, body) => (*word).to_owned(),
            () => title_case(word),
        }
    });
    cased.collect::<Vec<_>>().join(" ")
}

fn is_acronym(word: &str, body: &str) -> bool {
    let letters = word.trim_matches(|c: char| !c.is_alphanumeric());
    if SHORT_WORDS.contains(&letters)
        || letters.len() > LONGEST_ACRONYM
        || !letters.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'&')
    {
        return false;
    }
    let is_abbreviated = word.contains('.')
        && letters.len() > 1
        && crate::text::is_abbreviation(&title_case(letters))
        && !matches!(letters, "LLC" | "LLP" | "LP");
    if matches!(letters, "III" | "USA" | "UK")
        || letters.len() <= 2 && !is_abbreviated
        || letters.contains(|c: char| c.is_ascii_digit())
    {
        return true;
    }
    let body = &body.as_bytes()[..body.len().min(SAMPLE)];
    let in_prose = |form: &str| {
        memmem::find_iter(body, form).any(|at| {
            let is_whole = !body.get(at + form.len()).is_some_and(u8::is_ascii_alphabetic);
            is_whole && matches!(body[..at], [.., b'a'..=b'z' | b',', b' '] | [.., b'(' | b'"' | 0x9C])
        })
    };
    let has_vowel = letters.contains(['A', 'E', 'I', 'O', 'U', 'Y']);
    !is_abbreviated && (!has_vowel || in_prose(letters) && !in_prose(&title_case(letters)))
}

fn title_case(word: &str) -> String {
    let mut cased = String::with_capacity(word.len());
    let mut follows_lower_case = false;
    for c in word.chars() {
        let is_inner = cased.ends_with(|c: char| c.is_alphabetic() || c == '\'' || c == '’');
        let opens = !is_inner || follows_lower_case || matches!(&*cased, "Mc" | "O'" | "D'" | "O’" | "D’");
        if opens {
            cased.push(c)
        } else {
            cased.extend(c.to_lowercase().take(1))
        }
        follows_lower_case = c.is_lowercase();
    }
    cased
}
