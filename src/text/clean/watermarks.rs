//! A watermark, as text that was taken from a PDF has it: the same short line somewhere on every page.

use foldhash::HashMap;

use super::line::{PageLine, runs_on};

/// The positions of lines that come about once a page, and more than once in the middle of a sentence.
pub(super) fn find(lines: &[&PageLine<'_>], page_count: usize) -> Vec<usize> {
    let mut interruptions: HashMap<&str, usize> = HashMap::default();
    for three in lines.windows(3) {
        let [before, line, after] = [0, 1, 2].map(|at| three[at].text);
        let is_label = line.starts_with(char::is_uppercase) && !line.ends_with(['.', ',']);
        if is_label && line.len() * 2 < before.len() && runs_on(before, after) {
            *interruptions.entry(line).or_default() += 1;
        }
    }
    interruptions.retain(|_, count| *count > 1);
    let mut places: HashMap<&str, Vec<usize>> = HashMap::default();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| interruptions.contains_key(line.text)) {
        places.entry(line.text).or_default().push(at);
    }
    places.into_values().filter(|places| places.len().abs_diff(page_count) <= 1 + page_count / 4).flatten().collect()
}
