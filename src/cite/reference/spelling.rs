//! Reads the words between a volume and a page that may spell a series.

use std::sync::LazyLock;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::cite::cursor::Cursor;
use crate::cite::reporters::{self, Letters};

/// The most words in the name of a series.
const LONGEST_NAME: usize = 12;

/// The few listed spellings, such as "P2.d", that do not part into words like the rest, by their first two bytes.
static IRREGULAR: LazyLock<HashMap<&[u8], Vec<&str>>> = LazyLock::new(|| {
    let is_regular = |written: &str| {
        written.starts_with(|c: char| c.is_ascii_uppercase())
            && Spelling::regular(Cursor::new(written, 0)).end() == written.len()
    };
    let mut irregular: HashMap<&[u8], Vec<&str>> = HashMap::default();
    for written in reporters::irregular_spellings(is_regular).into_iter().filter(|written| written.len() > 1) {
        irregular.entry(&written.as_bytes()[..2]).or_default().push(written);
    }
    irregular
});

/// One or more words.
pub(super) struct Spelling {
    letters: Letters,
    /// After each word, the number of letters so far and the position in the text.
    words: SmallVec<[(usize, usize); LONGEST_NAME]>,
}

impl Spelling {
    /// The words at the cursor, if a series' name could start there.
    pub fn read(cursor: Cursor<'_>) -> Option<Self> {
        let opening @ &[first, _] = cursor.bytes().get(..2)? else { return None };
        let is_here =
            |written: &&&str| matches!(cursor.bytes().strip_prefix(written.as_bytes()), Some([b' ', b'0'..=b'9', ..]));
        if (first.is_ascii_alphabetic() || first == b'(')
            && let Some(written) = IRREGULAR.get(opening).and_then(|spellings| spellings.iter().find(is_here))
        {
            let letters = reporters::letters(written);
            let words = [(letters.len(), cursor.at + written.len())].into_iter().collect();
            return Some(Self { letters, words });
        }
        first.is_ascii_uppercase().then(|| Self::regular(cursor)).filter(|spelling| !spelling.words.is_empty())
    }

    fn regular(mut cursor: Cursor<'_>) -> Self {
        let (mut letters, mut words) = (Letters::new(), SmallVec::new());
        while words.len() < LONGEST_NAME {
            let start = cursor.at;
            let is_attached = cursor.eat_any(&["(", "["]) || matches!(cursor.previous(), Some('.' | '-'));
            let is_word = match cursor.peek() {
                // "84 WN (Pt 1) (NSW) 557"
                Some(b'P') if is_attached && cursor.eat_any(&["Pt ", "Pt. "]) => cursor.number(4).is_some(),
                Some(b'0'..=b'9') => cursor.number(1).is_some() && cursor.eat_word(&["d", "nd", "rd", "th", "st"]),
                Some(b'&') => cursor.eat("&"),
                Some(b'a'..=b'z') if !is_attached => cursor.eat_word(&["of", "the", "and", "at Large"]),
                _ => eat_name(&mut cursor),
            };
            if !is_word {
                break;
            }
            reporters::extend_letters(&mut letters, &cursor.text[start..cursor.at]);
            cursor.eat(".");
            cursor.eat_any(&[")", "]"]);
            words.push((letters.len(), cursor.at));
            cursor.eat_any(&[",", "-"]);
            cursor.gap();
        }
        Self { letters, words }
    }

    /// The letters and the end of the first word, the first two, and so on.
    pub fn prefixes(&self) -> impl DoubleEndedIterator<Item = (&[u8], usize)> {
        self.words.iter().map(|&(letters, end)| (&self.letters[..letters], end))
    }

    pub fn end(&self) -> usize {
        self.words.last().map_or(0, |&(_, end)| end)
    }
}

/// Consumes a word such as "Lloyd's" or "FedCFamC1F".
fn eat_name(cursor: &mut Cursor<'_>) -> bool {
    let letters = cursor.eat_while(|byte| byte.is_ascii_alphabetic()).len();
    while letters > 0 && cursor.eat_any(&["'", "’"]) {
        cursor.eat_while(|byte| byte.is_ascii_alphabetic());
    }
    if letters > 3 && matches!(cursor.bytes(), [b'0'..=b'9', b'A'..=b'Z', b' ', ..]) {
        cursor.at += 2;
    }
    letters > 0
}

/// How a series that is in no table is written whatever its dots and spaces: "S. L. T. R." is "SLTR", and
/// "C.P.R.(3d)" is "CPR (3d)".
pub(super) fn plain(written: &str) -> String {
    let mut name = String::with_capacity(written.len());
    let mut follows_initials = false;
    let spaced = written.replace('(', " (").replace('’', "'");
    for word in spaced.split(['.', ',', ' ', '\n']).filter(|word| !word.is_empty()) {
        let is_initials = word.trim_matches(['(', ')']).bytes().all(|byte| byte.is_ascii_uppercase());
        let is_attached = follows_initials && is_initials && !word.starts_with('(') || word == ")";
        if !name.is_empty() && !is_attached {
            name.push(' ');
        }
        name.push_str(word);
        follows_initials = is_initials && !word.ends_with(')');
    }
    name
}

/// Where `letters`, with any dots and spaces among them, stand just before `end`.
pub(super) fn prefix(text: &str, floor: usize, end: usize, letters: &str) -> Option<usize> {
    let bytes = &text.as_bytes()[..end];
    let mut start = end - usize::from(matches!(bytes, [.., b'[' | b'(']));
    for letter in letters.bytes().rev() {
        start -=
            bytes[..start].iter().rev().take(3).take_while(|byte| matches!(byte, b'.' | b' ' | b'\n' | b',')).count();
        start = start.checked_sub(1).filter(|&at| bytes[at] == letter)?;
    }
    (start >= floor && !text[..start].ends_with(char::is_alphabetic)).then_some(start)
}
