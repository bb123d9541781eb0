//! The Latin adverbs that number a part inserted after another: "2-bis", "2-septies-decies".

#[rustfmt::skip]
const ADVERBS: [&str; 19] = [
    "bis", "ter", "quater", "quinquies", "sexies", "septies", "octies", "nonies", "decies", "undecies", "duodecies",
    "terdecies", "quaterdecies", "quindecies", "sexdecies", "septdecies", "octodecies", "novodecies", "vicies",
];

/// The letter that the adverb `word` stands for, `a` for "bis", and whether the `next` word is its second half.
pub fn latin_adverb(word: &str, next: Option<&str>) -> Option<(char, bool)> {
    let joined =
        next.filter(|&next| next == "decies" && !word.is_empty()).and_then(|next| letter(&[word, next].concat()));
    joined.map(|letter| (letter, true)).or_else(|| Some((letter(word)?, false)))
}

fn letter(word: &str) -> Option<char> {
    let word = match word {
        "novies" => "nonies",
        "quáter" => "quater",
        "quinquiesdecies" => "quindecies",
        "sexiesdecies" | "sedecies" => "sexdecies",
        "septiesdecies" => "septdecies",
        "duodevicies" | "octiesdecies" => "octodecies",
        "undevicies" | "noviesdecies" => "novodecies",
        _ => word,
    };
    ADVERBS.iter().position(|&adverb| adverb == word).map(|place| char::from(b'a' + place as u8))
}
