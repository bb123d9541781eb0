//! Printed numbers, in the one form that ids have in every language: "10 bis" is `10a`, and "στ)" is `f`.

use super::words;
use crate::text::latin_adverb;

#[rustfmt::skip]
const GREEK: [&str; 26] = [
    "α", "β", "γ", "δ", "ε", "στ", "ζ", "η", "θ", "ι", "ια", "ιβ", "ιγ", "ιδ", "ιε", "ιστ", "ιζ", "ιη", "ιθ", "κ", "κα",
    "κβ", "κγ", "κδ", "κε", "κστ",
];
const CYRILLIC: &str = "абвгдежзийклмнопрстуфхцчшщ";
/// What follows "Article" in place of 1, or stands before it.
const FIRST: [&str; 9] = ["premier", "primo", "primero", "unique", "unico", "único", "sole", "einziger", "enig"];

/// The Latin letter that a Greek or Cyrillic numeral stands for.
fn letter(word: &str) -> Option<char> {
    let place = GREEK.iter().position(|&numeral| numeral == word);
    let place = place.or_else(|| CYRILLIC.chars().position(|numeral| word.chars().eq([numeral])))?;
    Some(char::from(b'a' + place as u8))
}

/// A number without its brackets and stops: `1a` for "1 bis.", `aa` for "(αα)". Words are not numbers.
pub fn plain(printed: &str) -> Option<String> {
    let mut number = String::new();
    let tokens = printed.split(|c: char| c.is_whitespace() || "()[].-–—º°'’΄".contains(c));
    let mut tokens = tokens.filter(|token| !token.is_empty()).peekable();
    while let Some(token) = tokens.next() {
        let (digits, letters) = token.split_at(token.bytes().take_while(u8::is_ascii_digit).count());
        if !digits.is_empty() && !number.is_empty() {
            number.push('-');
        }
        number.push_str(digits);
        let is_first = number.is_empty();
        if let Some((letter, has_second_half)) = latin_adverb(letters, tokens.peek().copied()) {
            number.push(letter);
            tokens.next_if(|_| has_second_half);
        } else if let Some(letter) = letter(letters) {
            number.push(letter);
        } else if letters.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            let longest = if is_first || !digits.is_empty() { 3 } else { 1 };
            (letters.len() <= longest || is_first && roman(letters).is_some()).then(|| number.push_str(letters))?;
        } else if letters.chars().count() <= 3 {
            number.push_str(&letters.chars().map(|c| letter(c.encode_utf8(&mut [0; 4]))).collect::<Option<String>>()?);
        } else {
            return None;
        }
    }
    Some(number).filter(|number| !number.is_empty())
}

/// The value of a Roman numeral below 90, in either case.
pub(super) fn roman(numeral: &str) -> Option<u32> {
    const TENS: [&str; 9] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"];
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let numeral = numeral.to_ascii_lowercase();
    let value = |(tens, start): (usize, &&str)| {
        let rest = numeral.strip_prefix(start)?;
        Some((tens * 10 + UNITS.iter().position(|&unit| unit == rest)?) as u32)
    };
    TENS.iter().enumerate().find_map(value).filter(|&value| value > 0)
}

/// A number's digits and the rest, by which numbers sort.
pub(super) fn order(number: &str) -> (u32, &str) {
    let (digits, rest) = number.split_at(number.bytes().take_while(u8::is_ascii_digit).count());
    (digits.parse().unwrap_or(0), rest)
}

/// Where each of the first few words of `line` ends, the last first.
fn word_ends(line: &str, most: usize) -> Vec<usize> {
    let ends = line.split_whitespace().take(most).map(|word| word.as_ptr().addr() - line.as_ptr().addr() + word.len());
    let mut ends: Vec<usize> = ends.collect();
    ends.reverse();
    ends
}

/// The number of the article that `line` starts with, and where it ends: "Article 10a", "10a. cikk", "Artigo 10.º-A".
pub(super) fn article(line: &str) -> Option<(String, usize)> {
    if !line.split_whitespace().take(3).any(words::is_article) {
        return None;
    }
    word_ends(line, 4).into_iter().find_map(|end| {
        let label = line[..end].trim_end_matches([':', '-', '–', '—']);
        let (first, rest) = label.split_once(char::is_whitespace)?;
        let printed = if words::is_article(first) {
            rest
        } else {
            label.trim_end().rsplit_once(char::is_whitespace).filter(|(_, last)| words::is_article(last))?.0
        };
        // A capital on its own starts the heading.
        if end < line.len() && printed.split_whitespace().skip(1).any(|word| word.starts_with(char::is_uppercase)) {
            return None;
        }
        let printed = printed.trim().to_lowercase().replace(".o", "");
        let is_first = FIRST.contains(&printed.trim_end_matches('.')) || printed == "1er";
        let number = if is_first { "1".into() } else { plain(&printed)? };
        (order(&number).0 > 0).then_some((number, end))
    })
}

/// The number in a label that markup says is an article's or a section's: "Art. 2-bis.", "§ 5.", "SEC. 12A".
pub(super) fn marked(label: &str) -> Option<String> {
    let from_digit = &label[label.find(|c: char| c.is_ascii_digit())?..];
    word_ends(from_digit, 3).into_iter().find_map(|end| plain(from_digit[..end].trim_end_matches([',', ':'])))
}

/// The number of the annex that `line` starts with, which is empty for an only annex, and where it ends.
pub(super) fn annex(line: &str) -> Option<(String, usize)> {
    let tokens: Vec<&str> = line.split_whitespace().take(3).collect();
    let numeral = |token: &str| {
        // Greek and Bulgarian texts write Roman numerals with letters of their own that look the same.
        let token = token.trim_end_matches(['.', ':']).replace(['Ι', 'І'], "I").replace(['Χ', 'Х'], "X");
        let stem = token.trim_end_matches(|c: char| c.is_lowercase() || "ABC-".contains(c));
        let is_letter =
            token.split('.').next().is_some_and(|first| first.len() == 1) && token.starts_with(char::is_uppercase);
        (is_letter || roman(stem).is_some() || order(&token).0 > 0).then(|| plain(&token).unwrap_or(token))
    };
    let end = |count| word_ends(line, count)[0];
    match tokens[..] {
        [word] if words::is_annex(word) => Some((String::new(), line.len())),
        [word, number, ..] if words::is_annex(word) => {
            let number = numeral(number)?;
            let is_suffix = |token: &&&str| line[end(3)..].is_empty() && token.chars().count() == 1 || token.len() > 2;
            let suffix = tokens.get(2).filter(is_suffix).and_then(|token| plain(&token.to_lowercase()));
            Some(suffix.filter(|it| it.len() == 1).map_or((number.clone(), end(2)), |it| (number + &it, end(3))))
        }
        [number, word, ..] if words::is_annex(word) => Some((numeral(number)?, end(2))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_article_has_one_number_in_every_language() {
        for line in [
            "Article 10a",
            "Articolo 10 bis",
            "Art. 10-bis.",
            "10a. cikk",
            "10 a artikla",
            "10.a pants",
            "Artigo 10.º-A",
            "Άρθρο 10α",
            "Член 10а",
            "Članak 10.a",
            "Article 10a A heading",
        ] {
            assert_eq!(article(line).map(|(number, _)| number).as_deref(), Some("10a"), "{line}");
        }
        assert_eq!(article("Article premier"), Some(("1".into(), 15)));
        assert_eq!(article("Article 5 of the Treaty"), Some(("5".into(), 9)));
        assert_eq!(article("Articles 5 and 6"), None);
    }

    #[test]
    fn points_and_annexes_are_numbered_in_latin_letters() {
        for (printed, number) in [("στ)", "f"), ("ια)", "k"), ("ж)", "g"), ("a bis)", "aa"), ("(xviii)", "xviii")]
        {
            assert_eq!(plain(printed).as_deref(), Some(number));
        }
        for line in ["ANNEX II", "II. MELLÉKLET", "ΠΑΡΑΡΤΗΜΑ ΙΙ", "II PRIEDAS", "ANNEX II Fees"] {
            assert_eq!(annex(line).map(|(number, _)| number).as_deref(), Some("II"), "{line}");
        }
        let inserted = ["2-decies", "2-sex-decies", "2-septies-decies"].map(|printed| plain(printed).unwrap());
        assert_eq!(inserted, ["2i", "2o", "2p"]);
        assert_eq!(plain("Whereas"), None);
    }
}
