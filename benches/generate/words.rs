//! Prose: phrases that recur, made of function words, legal words and made-up ones.

use std::sync::LazyLock;

use crate::rng::{Purpose, SeededRng};

static FUNCTION_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    "the of to and in that a by is it was for not be as which or on with its this from an are at but under such any \
     were has upon had no their been if all may other so when there those than only would"
        .split(' ')
        .collect()
});

static LEGAL_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    "court state law case company tax property power right judgment statute commission district question suit \
     contract evidence order appeal claim jurisdiction defendant plaintiff petitioner respondent decree interest \
     business value land public commerce action rule trial authority provision purpose income carrier rate bank \
     liability damages jury finding process notice title payment agreement officer government duty patent trust \
     estate injury remedy hearing motion record error party lease license creditor debt bond warrant witness verdict \
     negligence injunction equity statutory reasonable lawful valid required denied granted alleged imposed entered"
        .split(' ')
        .collect()
});

const ONSETS: [&str; 16] = ["b", "c", "d", "f", "g", "l", "m", "n", "p", "r", "s", "t", "v", "br", "st", "tr"];
const VOWELS: [char; 4] = ['a', 'e', 'i', 'o'];
const ENDINGS: [&str; 4] = ["n", "ns", "nted", "nting"];

/// Adds the made-up word with this number. Neighbouring numbers are forms of one stem.
fn push_made_up(text: &mut String, number: u64) {
    let mut rest = number / 2 + 64;
    while rest > 0 {
        text.push_str(ONSETS[(rest % 16) as usize]);
        text.push(VOWELS[(rest / 16 % 4) as usize]);
        rest /= 64;
    }
    text.push_str(ENDINGS[(number % 4) as usize]);
}

/// A made-up proper name.
pub fn name(number: u64) -> String {
    let mut name = String::new();
    push_made_up(&mut name, 4 * number);
    name[..1].make_ascii_uppercase();
    name
}

/// Adds the phrase of this rank, and a space. Topic 0 is the language that all judgments share.
fn push_phrase(text: &mut String, topic: u64, rank: u64) {
    let rng = &mut SeededRng::new(Purpose::Phrase, [topic, rank]);
    for _ in 0..rng.pick(&[1, 1, 2, 2, 3]) {
        text.push_str(FUNCTION_WORDS[rng.skewed(FUNCTION_WORDS.len() as u64, 3) as usize]);
        text.push(' ');
    }
    for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 3]) {
        if topic > 0 && rng.chance(0.6) {
            push_made_up(text, 2000 + 60 * topic + rng.rank(20.0));
        } else if rng.chance(0.2) {
            text.push_str(LEGAL_WORDS[rng.skewed(LEGAL_WORDS.len() as u64, 2) as usize]);
        } else {
            push_made_up(text, rng.rank(1000.0));
        }
        text.push(' ');
    }
}

/// Adds a sentence on `topic`, and a space. Some of its phrases are the `own` ones of one judgment.
pub fn push_sentence(text: &mut String, topic: u64, own_phrases: u64, rng: &mut SeededRng) {
    let start = text.len();
    for _ in 0..3 + rng.skewed(14, 2) {
        // The product of two ranks has a longer tail than either: phrases are new more often than words.
        match rng.below(10) {
            0..2 => push_phrase(text, topic, own_phrases + rng.rank(6.0)),
            2..4 => push_phrase(text, topic, rng.rank(8.0) * (1 + rng.rank(4.0))),
            _ => push_phrase(text, 0, rng.rank(150.0) * (1 + rng.rank(60.0))),
        }
    }
    text[start..=start].make_ascii_uppercase();
    text.pop();
    text.push_str(". ");
}
