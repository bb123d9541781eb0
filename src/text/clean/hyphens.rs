//! Words that are broken at the end of a line.

use aho_corasick::AhoCorasick;

use super::characters::{SOFT_HYPHEN, clings, is_hyphen};
use super::line::Line;
use crate::document::Span;
use crate::text::lines::starts_lower_case_word;

/// Half a word has no more bytes.
const LONGEST_HALF: usize = 40;

/// A line break inside a word.
pub(super) struct Join {
    /// From the hyphen to the second half.
    pub gap: Span,
    /// Whether the word is a compound, such as "third-party".
    pub keeps_hyphen: bool,
}

/// A line that ends in a hyphen between two letters.
struct Break<'t> {
    gap: Span,
    halves: [&'t str; 2],
    /// Whether it is the printer's, unless the text shows otherwise. Before a capital it is more often a dash.
    is_likely: bool,
}

/// In order. How the text spells a word elsewhere decides whether its hyphen is the printer's.
pub(super) fn joins(source: &str, lines: &[Line<'_>]) -> Vec<Join> {
    let lines = lines.iter().filter(|line| !line.text.is_empty());
    let breaks: Vec<Break<'_>> =
        lines.clone().zip(lines.skip(1)).filter_map(|(line, next)| broken(line, next)).collect();
    if breaks.is_empty() {
        return Vec::new();
    }
    let spellings = |broken: &Break<'_>| ["", "-"].map(|hyphen| broken.halves.join(hyphen).to_ascii_lowercase());
    let mut words: Vec<String> = breaks.iter().flat_map(spellings).collect();
    words.sort_unstable();
    words.dedup();
    let uses = uses(source, &words);
    let join = |broken: Break<'_>| {
        let [whole, compound] = spellings(&broken).map(|word| words.binary_search(&word).map_or(0, |at| uses[at]));
        let keeps_hyphen = compound > whole || whole == 0 && broken.halves[0].len() == 1;
        (broken.is_likely || whole + compound > 0).then_some(Join { gap: broken.gap, keeps_hyphen })
    };
    breaks.into_iter().filter_map(join).collect()
}

fn broken<'t>(line: &Line<'t>, next: &Line<'t>) -> Option<Break<'t>> {
    let before = line.text.strip_suffix(|c| c == SOFT_HYPHEN || is_hyphen(c))?;
    let is_letter = |c: char| c.is_alphabetic() || clings(c);
    let (lead, rest) = (before.trim_end_matches(is_letter), next.text.trim_start_matches(is_letter));
    let halves = [&before[lead.len()..], &next.text[..next.text.len() - rest.len()]];
    let is_half =
        |half: &&str| half.len() <= LONGEST_HALF && half.starts_with(|c: char| c.is_alphabetic() && !clings(c));
    // "-iv-" is the number of a page.
    (halves.iter().all(is_half) && lead != "-").then(|| Break {
        gap: line.start + before.len()..next.start,
        halves,
        is_likely: line.text.ends_with(SOFT_HYPHEN) || starts_lower_case_word(next.text),
    })
}

/// How often each of `words` stands whole in `text`.
fn uses(text: &str, words: &[String]) -> Vec<usize> {
    let mut uses = vec![0; words.len()];
    let finder = AhoCorasick::builder().ascii_case_insensitive(true).build(words);
    for found in finder.iter().flat_map(|finder| finder.find_overlapping_iter(text)) {
        let is_part = text[..found.start()].ends_with(char::is_alphabetic)
            || text[found.end()..].starts_with(char::is_alphabetic);
        uses[found.pattern()] += usize::from(!is_part);
    }
    uses
}
