//! Tells a line break that ends a paragraph or a heading from one that only wraps the text.

use super::marks::star_page;

/// A line of more bytes is taken not to be hard-wrapped.
pub(super) const WIDEST_WRAP: usize = 160;

/// Words that leave a line unfinished.
const CONNECTIVES: [&str; 14] =
    ["of", "the", "and", "or", "to", "in", "a", "an", "by", "for", "that", "with", "at", "&"];

/// How a document breaks its lines.
pub(super) struct Wrapping {
    /// The length of a full line, if the text is hard-wrapped.
    width: Option<usize>,
    /// Whether even wrapped lines have an empty line between them.
    double_spaced: bool,
}

impl Wrapping {
    /// Text is hard-wrapped if a good share of its lines are short, stop in mid-sentence and go on in lower case.
    pub(super) fn of(text: &str) -> Self {
        let (mut widths, mut spaced, mut lines) = (Vec::new(), 0, 0);
        let (mut previous, mut after_blank) = ("", false);
        for line in split(text).map(str::trim) {
            if line.is_empty() {
                after_blank = true;
                continue;
            }
            let stops_short = previous.ends_with(|c: char| c.is_alphabetic() || c == ',');
            if stops_short && (25..=WIDEST_WRAP).contains(&previous.len()) && starts_lower_case_word(line) {
                widths.push(previous.len());
                spaced += usize::from(after_blank);
            }
            lines += 1;
            (previous, after_blank) = (line, false);
        }
        widths.sort_unstable();
        let width = (!widths.is_empty() && widths.len() * 6 >= lines).then(|| widths[widths.len() / 2]);
        Self { width, double_spaced: spaced * 2 > widths.len() }
    }

    /// Whether the text runs on from `line` to `next`, both trimmed. `blank` says that an empty line parts them.
    pub(super) fn runs_on(&self, line: &str, next: &str, blank: bool) -> bool {
        let next = star_page(next.as_bytes()).map_or(next, |length| next[length..].trim_start());
        let last_word = line.rsplit(' ').next().unwrap_or(line);
        let first_word = next.split(' ').next().unwrap_or(next);
        if is_versus(first_word) || is_versus(last_word) {
            return true;
        }
        let is_open = !line.ends_with(['.', ':', ';', '"', '”', '?', '!', ']']);
        if starts_lower_case_word(next) && (is_open || !blank) {
            return true;
        }
        let is_full = self.width.is_some_and(|width| (line.len() + first_word.len()) * 10 >= width * 8);
        if is_full && (!blank || (self.double_spaced && is_open)) {
            return !is_heading(line) || is_heading(next);
        }
        !blank && (CONNECTIVES.contains(&last_word) || line.ends_with([',', '-']))
    }
}

fn is_versus(word: &str) -> bool {
    matches!(word, "v." | "vs." | "v")
}

fn is_heading(line: &str) -> bool {
    !line.chars().any(char::is_lowercase)
}

/// A list's "a." or "ii)" starts something new, though it is in lower case.
pub(super) fn starts_lower_case_word(line: &str) -> bool {
    let letters = line.bytes().take_while(u8::is_ascii_lowercase).count();
    let is_label = matches!(line.as_bytes().get(letters), Some(b'.' | b')'))
        && (letters == 1 || line[..letters].bytes().all(|letter| b"ivx".contains(&letter)));
    line.starts_with(char::is_lowercase) && !is_label
}

/// Each line with its line feed. The standard library's search for them is several times slower.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end])).filter(|line| !line.is_empty())
}
