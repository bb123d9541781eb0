//! The language of a text: its stop words, and whether it can be stemmed.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use foldhash::HashMap;
use rust_stemmers::Algorithm;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::for_each_word;

/// Snowball's languages, and the other official languages of the EU.
const LANGUAGES: &[(&str, &str, Option<Algorithm>)] = &[
    ("ar", "Arabic", Some(Algorithm::Arabic)),
    ("bg", "Bulgarian", None),
    ("cs", "Czech", None),
    ("da", "Danish", Some(Algorithm::Danish)),
    ("de", "German", Some(Algorithm::German)),
    ("el", "Greek", Some(Algorithm::Greek)),
    ("en", "English", Some(Algorithm::English)),
    ("es", "Spanish", Some(Algorithm::Spanish)),
    ("et", "Estonian", None),
    ("fi", "Finnish", Some(Algorithm::Finnish)),
    ("fr", "French", Some(Algorithm::French)),
    ("ga", "Irish", None),
    ("hr", "Croatian", None),
    ("hu", "Hungarian", Some(Algorithm::Hungarian)),
    ("it", "Italian", Some(Algorithm::Italian)),
    ("lt", "Lithuanian", None),
    ("lv", "Latvian", None),
    ("mt", "Maltese", None),
    ("nl", "Dutch", Some(Algorithm::Dutch)),
    ("no", "Norwegian", Some(Algorithm::Norwegian)),
    ("pl", "Polish", None),
    ("pt", "Portuguese", Some(Algorithm::Portuguese)),
    ("ro", "Romanian", Some(Algorithm::Romanian)),
    ("ru", "Russian", Some(Algorithm::Russian)),
    ("sk", "Slovak", None),
    ("sl", "Slovenian", None),
    ("sv", "Swedish", Some(Algorithm::Swedish)),
    ("ta", "Tamil", Some(Algorithm::Tamil)),
    ("tr", "Turkish", Some(Algorithm::Turkish)),
];

/// How many bytes detection reads at each quarter of a text, so that one quotation does not decide.
const SAMPLE: usize = 600;

/// The fewest stop words that identify a language.
const MIN_STOP_WORDS: usize = 8;

/// A language, by its code in ISO 639-1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Language([u8; 2]);

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl Language {
    /// The language of a text that shows no other.
    pub const ENGLISH: Self = Self(*b"en");

    /// Its two lower-case letters.
    pub fn code(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }

    /// Whether its words are reduced to stems. If not, they stay whole.
    pub fn has_stemmer(self) -> bool {
        self.algorithm().is_some()
    }

    /// The language whose stop words a sample of `text` uses, if it uses many, and clearly more than any other's.
    pub fn detect(text: &str) -> Option<Self> {
        static LANGUAGES_OF: LazyLock<HashMap<&str, Vec<usize>>> = LazyLock::new(|| {
            let mut languages_of: HashMap<_, Vec<usize>> = HashMap::default();
            for place in 0..LANGUAGES.len() {
                Language::known(place).stop_words().for_each(|word| languages_of.entry(word).or_default().push(place));
            }
            languages_of.values_mut().for_each(Vec::dedup);
            languages_of
        });
        let samples = samples(text);
        // Most texts are English, and need not pay for the table.
        if samples.iter().filter(|sample| sample.matches(" the ").nth(1).is_some()).count() * 2 > samples.len() {
            return Some(Self::ENGLISH);
        }
        let (mut hits, mut words) = ([0; LANGUAGES.len()], 0);
        for sample in samples {
            for_each_word(sample, 0..sample.len(), &[], |word| {
                words += 1;
                LANGUAGES_OF.get(&*stop_list_form(word)).into_iter().flatten().for_each(|&place| hits[place] += 1);
            });
        }
        let mut ranked: Vec<(usize, usize)> = hits.into_iter().zip(0..).collect();
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let [(best, place), (second, _)] = [ranked[0], ranked[1]];
        (best >= MIN_STOP_WORDS && best * 10 >= words && best * 4 >= second * 5).then(|| Self::known(place))
    }

    fn known(place: usize) -> Self {
        let code = LANGUAGES[place].0.as_bytes();
        Self([code[0], code[1]])
    }

    pub(super) fn algorithm(self) -> Option<Algorithm> {
        LANGUAGES.iter().find(|known| known.0 == self.code())?.2
    }

    pub(super) fn stop_words(self) -> impl Iterator<Item = &'static str> {
        let rows = include_str!("function_words.txt").lines().filter_map(|row| row.split_once(' '));
        let extra = rows.filter(move |row| row.0 == self.code()).flat_map(|row| row.1.split(' '));
        stop_words::lookup(self.code()).unwrap_or_default().iter().copied().chain(extra)
    }

    /// A word without the article or preposition that an apostrophe joins to it: "l'autorité", "dell'Unione".
    pub(super) fn without_elision(self, word: &str) -> &str {
        match &self.0 {
            b"fr" | b"it" => word.rsplit('\'').next().unwrap_or(word),
            _ => word,
        }
    }
}

/// A word as the stop lists write it: Greek has no accents there, and one sigma.
pub(super) fn stop_list_form(word: &str) -> Cow<'_, str> {
    if !word.starts_with(|c| ('ά'..='ώ').contains(&c)) {
        return word.into();
    }
    word.nfd().filter(|&c| !is_combining_mark(c)).map(|c| if c == 'ς' { 'σ' } else { c }).collect()
}

fn samples(text: &str) -> Vec<&str> {
    if text.len() <= 4 * SAMPLE {
        return vec![text];
    }
    let boundary = |from: usize| (from..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    (1..4).map(|quarter| text.len() / 4 * quarter).map(|at| &text[boundary(at)..boundary(at + SAMPLE)]).collect()
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.as_bytes() {
            &[a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
                Ok(Self([a, b].map(|letter| letter.to_ascii_lowercase())))
            }
            _ => (LANGUAGES.iter().position(|known| known.1.eq_ignore_ascii_case(text)).map(Self::known))
                .ok_or_else(|| "give the two letters of ISO 639-1, such as en, fr or de".into()),
        }
    }
}

impl fmt::Display for Language {
    /// Its name in English, or else its code.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(LANGUAGES.iter().find(|known| known.0 == self.code()).map_or(self.code(), |known| known.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_languages_are_told_apart_and_a_few_words_show_none() {
        let texts = [
            ("en", "The keeper of a hive shall report it to the office, and may not move it without a permit. "),
            ("fr", "Le détenteur d'une ruche la déclare au bureau et ne peut pas la déplacer sans un permis. "),
            ("it", "Il detentore di un alveare lo dichiara all'ufficio e non può spostarlo senza che sia ammesso. "),
            ("de", "Der Halter meldet den Stock bei der Behörde und darf ihn nicht ohne eine Erlaubnis bewegen. "),
            (
                "es",
                "El titular de una colmena la declarará a la oficina y no podrá moverla sin los permisos del caso. ",
            ),
            ("nl", "De houder van een korf meldt het bij de dienst en mag deze niet zonder een vergunning verzetten. "),
            ("pl", "Posiadacz ula zgłasza go do urzędu i nie może go przenieść bez zezwolenia, które jest pisemne. "),
            ("el", "Ο κάτοχος της κυψέλης τη δηλώνει στην υπηρεσία και δεν μπορεί να τη μετακινεί από τον τόπο. "),
        ];
        for (code, sentence) in texts {
            for copies in [3, 100] {
                assert_eq!(Language::detect(&sentence.repeat(copies)), code.parse().ok(), "{code}");
            }
        }
        assert_eq!(Language::detect("de minimis non curat lex"), None);
        assert_eq!(
            Language::detect(&[texts[0].1.repeat(40), texts[1].1.repeat(20), texts[0].1.repeat(40)].concat()),
            Some(Language::ENGLISH)
        );
    }

    #[test]
    fn an_example_of_language() {
        let polish: Language = "pl".parse().unwrap();
        assert_eq!((polish.to_string().as_str(), polish.has_stemmer()), ("Polish", false));
    }
}
