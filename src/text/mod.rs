//! Clean text, and the sentences, words and stems in it.
//!
//! Nothing here recognises a citation: callers pass the spans that citations cover.
//!
//! ```
//! use lexgraph::text::{Stemmer, clean, sentences};
//!
//! let text = clean("Mr. Mapp's house was searched. The ofﬁcers had no warrants.");
//! let second = &text[sentences(&text, &[])[1].clone()];
//! assert_eq!(second, "The officers had no warrants.");
//! assert_eq!(Stemmer::english().stems(second), ["officer", "warrant"]);
//! ```

mod abbreviations;
mod batch;
mod clean;
mod context;
mod grams;
mod hashed;
mod language;
mod latin;
mod lines;
pub(crate) mod marks;
mod name_words;
mod numbered;
mod phrases;
mod places;
mod polarity;
mod prose;
mod sentences;
mod stemmed;
mod stems;
mod summary;
mod term_rules;
mod tokens;
mod verbatim;
mod windows;
mod word_class;
mod words;

pub(crate) use abbreviations::is_abbreviation;
pub use clean::clean;
pub(crate) use clean::{PageLine, citation_in, remove_furniture};
pub(crate) use context::{context, joined};
pub(crate) use grams::{Gram, GramIndex};
pub(crate) use hashed::{Terms, WordKeys, is_provision_term, provision_in};
pub use language::Language;
pub(crate) use latin::latin_adverb;
pub(crate) use name_words::{name_words, short_forms};
pub(crate) use numbered::is_provision;
pub use phrases::npmi;
pub(crate) use places::{Pin, Places};
pub(crate) use polarity::Polarity;
pub use prose::Prose;
pub(crate) use sentences::paragraphs;
pub use sentences::sentences;
pub use stemmed::{Stemmed, Term};
pub use stems::Stemmer;
pub(crate) use summary::central_sentences;
pub(crate) use term_rules::{TermRules, WordChoice};
pub(crate) use tokens::for_each_token;
pub(crate) use verbatim::Verbatim;
pub(crate) use word_class::WordClass;
pub use words::for_each_word;
pub(crate) use words::for_each_word_at;

/// The text on one line: each run of white space becomes one space, and none is left at the ends.
pub(crate) fn one_line(text: &str) -> String {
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
pub(crate) fn reach_back(text: &str, end: usize, reach: usize) -> usize {
    (end.saturating_sub(reach)..end).find(|&at| text.is_char_boundary(at)).unwrap_or(end)
}

/// The last character boundary that is at most `reach` bytes after `start`, which is itself one.
pub(crate) fn reach_forward(text: &str, start: usize, reach: usize) -> usize {
    (start..=text.len().min(start + reach)).rfind(|&at| text.is_char_boundary(at)).unwrap_or(start)
}

/// The first `few` of a list, and how many more there are: "a; b and 3 more".
pub(crate) fn first_few(
    items: impl ExactSizeIterator<Item = impl Into<String>>,
    few: usize,
    separator: &str,
) -> String {
    let rest = items.len().saturating_sub(few);
    let named = items.take(few).map(Into::into).collect::<Vec<String>>().join(separator);
    if rest == 0 { named } else { format!("{named} and {rest} more") }
}
