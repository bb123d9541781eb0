//! Shortens a caption to the name that lawyers use: first parties only, without their roles, not in capitals.

use crate::cite::names::is_suffix;

/// Words that stay in lower case, unless they open a party's name.
const SMALL_WORDS: [&str; 14] =
    ["of", "the", "and", "for", "ex", "rel.", "parte", "re", "in", "on", "to", "de", "du", "ux."];

/// Words at which a party's name ends, comma or no comma.
const AFTER_THE_NAME: [&str; 12] = [
    "et",
    "plaintiff",
    "plaintiffs",
    "defendant",
    "defendants",
    "appellant",
    "appellants",
    "appellee",
    "appellees",
    "petitioner",
    "petitioners",
    "d/b/a",
];

/// "MELLON, SECRETARY OF THE TREASURY, ET AL. v. ORINOCO IRON COMPANY." gives "Mellon v. Orinoco Iron Company".
pub(super) fn short_name(caption: &str) -> String {
    let words: Vec<&str> = caption.split_whitespace().collect();
    let sides = words.split(|word| crate::cite::names::is_versus(word)).take(2);
    sides.map(party).filter(|side| !side.is_empty()).collect::<Vec<_>>().join(" v. ")
}

fn party(words: &[&str]) -> String {
    let mut kept = &words[..name_length(words)];
    // West prints the words to cite in capitals: "Herman A. UIHLEIN".
    let is_shouted = |word: &&str| word.chars().filter(|c| c.is_uppercase()).count() > 2 && is_in_capitals(word);
    let is_mixed = kept.iter().any(|word| !is_in_capitals(word)) && kept.last().is_some_and(is_shouted);
    if is_mixed && kept.last().is_some_and(|last| last.len() > 4 || kept.iter().any(|word| word.len() == 2)) {
        let first = kept.iter().position(is_shouted).unwrap_or(0);
        kept =
            &kept[if kept[0].eq_ignore_ascii_case("in") || kept[0].eq_ignore_ascii_case("ex") { 0 } else { first }..];
    }
    let is_all_capitals = kept.iter().all(|word| is_in_capitals(word));
    let cased = kept.iter().enumerate().map(|(place, word)| match *word {
        _ if !(is_all_capitals || is_shouted(word) && word.len() > 4) => (*word).to_owned(),
        _ if place > 0 && SMALL_WORDS.contains(&word.to_lowercase().as_str()) => word.to_lowercase(),
        _ => title_case(word),
    });
    let name = cased.collect::<Vec<_>>().join(" ");
    let name = name.split('[').next().unwrap_or_default().trim_end_matches([',', ';', ' ']);
    let last_word = name.rsplit(' ').next().unwrap_or(name).trim_end_matches('.');
    if crate::text::is_abbreviation(last_word) { name } else { name.trim_end_matches('.') }.to_owned()
}

/// How many of the words belong to the first party's name.
fn name_length(words: &[&str]) -> usize {
    let ends_name = |place: usize| {
        let (previous, word) = (words[place - 1], words[place]);
        let bare = word.split(|c: char| !c.is_alphabetic() && c != '/').next().unwrap_or(word).to_lowercase();
        // A railway lists its termini: "Chicago, Burlington & Quincy".
        let is_list =
            words[place..].iter().take(7).take_while(|word| !word.eq_ignore_ascii_case("et")).any(|word| *word == "&");
        AFTER_THE_NAME.contains(&bare.as_str())
            // "R (Pell)" and "G (A Child)" need their brackets.
 || word.starts_with('(') && previous.len() > 2 && !["Queen", "King"].contains(&previous)
            || previous.ends_with(';')
            // The next case of several that were decided together.
            || previous.trim_end_matches(|c: char| "[]*0123456789".contains(c)).strip_suffix('.').is_some_and(is_whole_word)
            || word == "SAME"
            || (previous.ends_with(',') && !(is_suffix(word) && bare != "etc") && !is_list)
    };
    (1..words.len()).find(|&place| ends_name(place)).unwrap_or(words.len())
}

/// Whether a full stop after `word` ends a party's name.
fn is_whole_word(word: &str) -> bool {
    word.len() > 4
        && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && !crate::text::is_abbreviation(&title_case(word))
}

fn is_in_capitals(word: &str) -> bool {
    !word.trim_start_matches("Mc").trim_start_matches("Mac").trim_start_matches("De").contains(char::is_lowercase)
}

fn title_case(word: &str) -> String {
    let is_acronym = word.len() > 2 && !word.contains(['A', 'E', 'I', 'O', 'U', 'Y', '.']);
    if is_acronym || matches!(word.trim_end_matches([',', '.']), "II" | "III" | "USA") {
        return word.to_owned();
    }
    let mut cased = String::with_capacity(word.len());
    for c in word.chars() {
        let opens = !cased.ends_with(|c: char| c.is_alphabetic() || c == '\'' || c == '’')
            || matches!(&*cased, "Mc" | "O'" | "D'");
        if opens { cased.push(c) } else { cased.extend(c.to_lowercase().take(1)) }
    }
    cased
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captions_become_names() {
        for (caption, name) in [
            ("HOLT, SECRETARY OF STATE, ET AL. v. MARSH IRON COMPANY.", "Holt v. Marsh Iron Company"),
            ("UNITED STATES EX REL. McHOLT v. O'MARSH, MARSHAL.[1]", "United States ex rel. McHolt v. O'Marsh"),
            ("CHICAGO, VALE & QUINCY R. CO. v. ACME, INC., ET AL.", "Chicago, Vale & Quincy R. Co. v. Acme, Inc."),
            ("Ann B. HOLT et al., plaintiffs in error, v. The STATE OF OHIO, defendant", "Holt v. State of Ohio"),
            ("HOLT v. UNITED STATES. VALE v. SAME.", "Holt v. United States"),
            ("EX PARTE HOLT.", "Ex parte Holt"),
            ("Holt v. NLRB", "Holt v. NLRB"),
        ] {
            assert_eq!(short_name(caption), name);
        }
    }
}
