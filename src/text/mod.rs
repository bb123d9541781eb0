//! Clean text, and the sentences, words and stems in it.
//!
//! Nothing here recognises a citation: callers pass the spans that citations cover.

mod abbreviations;
mod clean;
mod grams;
mod language;
mod latin;
mod lines;
pub mod marks;
mod numbered;
mod sentences;
mod stemmed;
mod stems;
mod windows;
mod words;

pub use abbreviations::is_abbreviation;
pub use clean::{Line, citation_in, clean, remove_furniture};
pub use grams::{Gram, GramIndex};
pub use language::Language;
pub use latin::latin_adverb;
pub use numbered::is_provision;
pub use sentences::sentences;
pub use stemmed::{Prose, Stemmed, Term};
pub use stems::Stemmer;
pub use words::for_each_word;

/// The text on one line: each run of white space becomes one space, and none is left at the ends.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// The earliest character boundary that is at most `reach` bytes before `end`, which is itself one.
pub fn reach_back(text: &str, end: usize, reach: usize) -> usize {
    (end.saturating_sub(reach)..end).find(|&at| text.is_char_boundary(at)).unwrap_or(end)
}

/// The last character boundary that is at most `reach` bytes after `start`, which is itself one.
pub fn reach_forward(text: &str, start: usize, reach: usize) -> usize {
    (start..=text.len().min(start + reach)).rfind(|&at| text.is_char_boundary(at)).unwrap_or(start)
}

/// The first `few` of a list, and how many more there are: "a; b and 3 more".
pub fn first_few(items: impl ExactSizeIterator<Item = impl Into<String>>, few: usize, separator: &str) -> String {
    let rest = items.len().saturating_sub(few);
    let named = items.take(few).map(Into::into).collect::<Vec<String>>().join(separator);
    if rest == 0 { named } else { format!("{named} and {rest} more") }
}
