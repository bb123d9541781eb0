//! The words of a case's name, in the one form that all their usual spellings share.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Spellings that reporters-db lacks or has otherwise. An empty form drops the word.
#[rustfmt::skip]
const OWN_FORMS: [(&str, &str); 16] = [
    ("and", ""), ("the", ""), ("vs", "v"), ("versus", "v"), ("united states", "us"), ("usa", "us"), ("united kingdom", "uk"),
    ("regina", "r"), ("rex", "r"), ("limited", "ltd"), ("railway", "ry"), ("railroad", "rr"), ("proprietary", "pty"),
    ("private", "pvt"), ("others", "ors"), ("another", "anr"),
];

/// By a word or two words, their short form. The report page matches by the same table.
pub(crate) fn short_forms() -> &'static BTreeMap<String, String> {
    static FORMS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        let words = reporters_db::get_case_name_abbreviations()
            .entries()
            .flat_map(|(short, all)| all.iter().map(move |long| (*long, *short)));
        let states = reporters_db::get_state_abbreviations().entries().map(|(short, long)| (*long, *short));
        let mut forms =
            Vec::from_iter(words.chain(states).map(|(long, short)| (folded(long).join(" "), folded(short).concat())));
        forms.sort();
        let own = OWN_FORMS.map(|(long, short)| (long.to_owned(), short.to_owned()));
        forms.into_iter().chain(own).filter(|(long, short)| long != short).collect()
    });
    &FORMS
}

/// Words in lower case, without accents and apostrophes. Initials make one word, so "U. S." is "us".
fn folded(name: &str) -> Vec<String> {
    let mut plain = String::with_capacity(name.len());
    for c in name.nfkd().filter(|&c| !is_combining_mark(c) && !matches!(c, '\'' | '’')).flat_map(char::to_lowercase) {
        // Unicode does not take these letters apart.
        match c {
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ß' => plain += "ss",
            'æ' => plain += "ae",
            _ => plain.push(c),
        }
    }
    let (mut words, mut follows_initial) = (Vec::<String>::new(), false);
    for word in plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let is_initial = word.len() == 1 && word != "v" && word.starts_with(char::is_alphabetic);
        match words.last_mut() {
            Some(last) if is_initial && follows_initial => *last += word,
            _ => words.push(word.to_owned()),
        }
        follows_initial = is_initial;
    }
    words
}

/// The words of a name, as a user's query is compared with them.
pub(crate) fn name_words(name: &str) -> Vec<String> {
    let (mut words, mut short) = (folded(name).into_iter().peekable(), Vec::new());
    while let Some(word) = words.next() {
        let of_two = words.peek().and_then(|next| short_forms().get(&format!("{word} {next}")));
        of_two.inspect(|_| _ = words.next());
        short.push(of_two.or_else(|| short_forms().get(&word)).cloned().unwrap_or(word));
    }
    short.retain(|word| !word.is_empty());
    short
}

#[cfg(test)]
mod tests {
    #[test]
    fn usual_spellings_have_the_same_words() {
        for (one, other) in [
            ("Katz v. United States", "KATZ vs U. S."),
            ("Kudła v. Poland", "kudla v poland"),
            ("Brown v. Board of Education", "Brown v. Bd. of Educ."),
            ("Swift & Company v. Federal Trade Commission", "Swift and Co. v. Fed. Trade Comm'n"),
            ("Gitlow v. New York", "Gitlow v. N.Y."),
        ] {
            assert_eq!(super::name_words(one), super::name_words(other));
        }
    }
}
