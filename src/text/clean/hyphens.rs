//! Words that are broken at the end of a line.

use foldhash::HashMap;

use super::characters::{SOFT_HYPHEN, is_combining, is_hyphen};
use super::line::PageLine;
use crate::document::Span;
use crate::text::lines::starts_lower_case_word;

/// The most bytes in either half of a broken word.
const LONGEST_HALF: usize = 40;

/// A line break inside a word.
pub(super) struct Join {
    /// From the hyphen to the second half.
    pub gap: Span,
    /// Whether the word is a compound, such as "third-party".
    pub keeps_hyphen: bool,
}

/// A line that ends in a hyphen between two letters.
struct HyphenBreak<'t> {
    gap: Span,
    halves: [&'t str; 2],
    /// Whether the hyphen is probably only a line break's. Before a capital it is more often a dash.
    is_likely: bool,
}

/// The broken words, in order. How the text spells a word elsewhere decides whether it keeps its hyphen.
pub(super) fn joins(source: &str, lines: &[PageLine<'_>]) -> Vec<Join> {
    let lines = lines.iter().filter(|line| !line.text.is_empty());
    let breaks: Vec<HyphenBreak<'_>> =
        lines.clone().zip(lines.skip(1)).filter_map(|(line, next)| broken(line, next)).collect();
    if breaks.is_empty() {
        return Vec::new();
    }
    let spellings = |broken: &HyphenBreak<'_>| ["", "-"].map(|hyphen| broken.halves.join(hyphen).to_ascii_lowercase());
    let mut uses = breaks.iter().flat_map(spellings).map(|word| (word, 0)).collect();
    count_uses(source, &mut uses);
    let join = |broken: HyphenBreak<'_>| {
        let [whole, compound] = spellings(&broken).map(|word| uses[&word]);
        let keeps_hyphen = compound > whole || whole == 0 && broken.halves[0].len() == 1;
        (broken.is_likely || whole + compound > 0).then_some(Join { gap: broken.gap, keeps_hyphen })
    };
    breaks.into_iter().filter_map(join).collect()
}

fn broken<'t>(line: &PageLine<'t>, next: &PageLine<'t>) -> Option<HyphenBreak<'t>> {
    let before = line.text.strip_suffix(|c| c == SOFT_HYPHEN || is_hyphen(c))?;
    let is_letter = |c: char| c.is_alphabetic() || is_combining(c);
    let (lead, rest) = (before.trim_end_matches(is_letter), next.text.trim_start_matches(is_letter));
    let halves = [&before[lead.len()..], &next.text[..next.text.len() - rest.len()]];
    let is_half =
        |half: &&str| half.len() <= LONGEST_HALF && half.starts_with(|c: char| c.is_alphabetic() && !is_combining(c));
    // "-iv-" is the number of a page.
    (halves.iter().all(is_half) && lead != "-").then(|| HyphenBreak {
        gap: line.start + before.len()..next.start,
        halves,
        is_likely: line.text.ends_with(SOFT_HYPHEN) || starts_lower_case_word(next.text),
    })
}

/// Counts how often each word, or pair of words with a hyphen, stands in `text`.
fn count_uses(text: &str, uses: &mut HashMap<String, usize>) {
    // Most words need no look-up.
    let mut is_initial = [false; 256];
    uses.keys().for_each(|word| is_initial[usize::from(word.as_bytes()[0])] = true);
    let mut key = String::new();
    let mut count = |word: &[&str]| {
        if word[0].bytes().next().is_some_and(|first| is_initial[usize::from(first.to_ascii_lowercase())]) {
            key.clear();
            key.extend(word.iter().copied());
            key.make_ascii_lowercase();
            uses.get_mut(&key).into_iter().for_each(|uses| *uses += 1);
        }
    };
    for chain in text.split(|c: char| !c.is_alphabetic() && !is_hyphen(c)) {
        let mut before = "";
        for word in chain.split(is_hyphen) {
            count(&[word]);
            count(&[std::mem::replace(&mut before, word), "-", word]);
        }
    }
}
