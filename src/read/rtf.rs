//! Rich Text Format, with its footnotes and text boxes, and without hidden or deleted text and running heads.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use rtf_parser_tt::{Part, RtfDocument, StyleBlock};

use super::delivery::Delivery;
use super::limits;
use super::paragraphs::Paragraphs;
use crate::util::catch_panic::catch_panic;

pub(super) fn is_rtf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"{\\rtf")
}

pub(super) fn write(bytes: &[u8], delivery: &mut Delivery) -> Result<(), String> {
    let bytes = in_known_words(&bytes[..length(bytes)?]);
    let parse = || RtfDocument::from_bytes(&bytes).map_err(|error| format!("bad RTF: {error}"));
    let mut runs = catch_panic(parse)?.body;
    runs.retain(|run| !run.painter.hidden);
    let mut notes = BTreeMap::<u32, Vec<&StyleBlock>>::new();
    for run in &runs {
        if let Part::Note(number) = run.part {
            notes.entry(number).or_default().push(run);
        }
    }
    for run in &runs {
        match run.part {
            Part::Body => {
                for line in run.text.split_inclusive('\n') {
                    write_line(line, run, &mut delivery.text);
                    if line.ends_with('\n') {
                        delivery.end_block();
                    }
                }
            }
            Part::NoteReference(number) => {
                let note = notes.remove(&number).unwrap_or_default();
                delivery.text.note(&run.text, |text| write_note(&note, run.text.trim(), text));
            }
            _ => {}
        }
    }
    // Those whose marks were typed by hand.
    notes.values().for_each(|note| write_note(note, "", &mut delivery.text));
    Ok(())
}

/// Writes a note without the label at its start.
fn write_note(runs: &[&StyleBlock], label: &str, text: &mut Paragraphs) {
    text.end();
    for (place, run) in runs.iter().enumerate() {
        let words = run.text.trim_start().strip_prefix(label).filter(|_| place == 0).unwrap_or(&run.text);
        words.split_inclusive('\n').for_each(|line| write_line(line, run, text));
    }
}

fn write_line(line: &str, run: &StyleBlock, text: &mut Paragraphs) {
    if run.painter.superscript {
        text.superscript(line)
    } else {
        text.write(line)
    }
    if line.ends_with('\n') {
        text.end();
    }
}

/// Where the outermost group ends. The library takes a file that was cut short for a whole one, and keeps all its tokens.
fn length(bytes: &[u8]) -> Result<usize, String> {
    let (mut at, mut depth) = (0, 0usize);
    for _ in 0..limits::RTF_TOKENS {
        let next = bytes.get(at..).and_then(|rest| memchr::memchr3(b'\\', b'{', b'}', rest));
        at += next.ok_or("the file ends inside a group; it may have been cut short")? + 1;
        match bytes[at - 1] {
            b'{' => depth += 1,
            b'}' if depth <= 1 => return Ok(at),
            b'}' => depth -= 1,
            _ => at = at.saturating_add(binary_length(&bytes[at..]).unwrap_or(1)),
        }
        if depth > limits::NESTING_DEPTH {
            return Err(format!("groups are nested more than {} deep", limits::NESTING_DEPTH));
        }
    }
    Err(format!("there are more than {} groups and control words", limits::RTF_TOKENS))
}

/// The length of `bin3 abc`, whose bytes may be anything.
fn binary_length(word: &[u8]) -> Option<usize> {
    let digits = word.strip_prefix(b"bin")?.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let count: usize = str::from_utf8(&word[3..3 + digits]).ok()?.parse().ok()?;
    count.checked_add(3 + digits + usize::from(word.get(3 + digits) == Some(&b' ')))
}

/// The library knows hidden text but not tracked changes, and skips a shape along with its text box.
fn in_known_words(bytes: &[u8]) -> Vec<u8> {
    const WORDS: [(&[u8], &[u8]); 3] = [(b"\\\\", b"\\\\"), (b"\\deleted", b"\\v"), (b"\\*\\shpinst", b"\\shpinst")];
    static FINDER: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(WORDS.map(|word| word.0)).expect("three short words"));
    FINDER.replace_all_bytes(bytes, &WORDS.map(|word| word.1))
}
