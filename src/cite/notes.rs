//! Finds the footnote that a mark leads to.

use foldhash::HashMap;

use crate::document::Span;
use crate::text::marks::{digits, footnote_mark};

const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A note's number as `[1]`, `¹` or, where the raising was lost, `1`.
struct Mark {
    number: String,
    length: usize,
    is_plain: bool,
}

impl Mark {
    fn at_start_of(text: &str) -> Option<Self> {
        if let Some(length) = footnote_mark(text.as_bytes()) {
            return Some(Self { number: text[1..length - 1].trim_start_matches('^').into(), length, is_plain: false });
        }
        let plain = digits(text.as_bytes());
        let length = plain.max(text.len() - text.trim_start_matches(RAISED).len());
        let lowered = |c| RAISED.iter().position(|&it| it == c).map_or(c, |digit| char::from(b'0' + digit as u8));
        let number = String::from_iter(text[..length].chars().map(lowered));
        (1..=3).contains(&number.len()).then_some(Self { number, length, is_plain: plain > 0 })
    }
}

/// By number, the lines that begin with it, from after it: those with a clear mark, and those with plain digits.
pub(super) struct Notes(HashMap<String, [Vec<Span>; 2]>);

impl Notes {
    pub fn of(text: &str) -> Self {
        let (mut notes, mut start) = (HashMap::<_, [Vec<Span>; 2]>::default(), 0);
        for line in text.split_inclusive('\n') {
            if let Some(Mark { number, length, is_plain }) = Mark::at_start_of(line) {
                notes.entry(number).or_default()[usize::from(is_plain)].push(start + length..start + line.len());
            }
            start += line.len();
        }
        Self(notes)
    }

    /// If a mark follows the quotation that ends here: the first line of its note, if that can be found.
    pub fn after(&self, text: &str, end: usize) -> Option<Option<&Span>> {
        let rest = text[end..].trim_start_matches(['"', '”', '\'', '’', '.', ',', ';']);
        // After a space, digits are a volume.
        let mark =
            Mark::at_start_of(rest).or(Mark::at_start_of(rest.trim_start_matches(' ')).filter(|it| !it.is_plain))?;
        let Some([clear, plain]) = self.0.get(&mark.number) else { return Some(None) };
        // Paragraphs are numbered with plain digits too, and come before the notes.
        let last = plain.last().filter(|note| note.start > end);
        Some(clear.get(clear.partition_point(|note| note.start <= end)).or(last))
    }
}
