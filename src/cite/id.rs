//! Works out what each `Id.` repeats.

use super::cursor::Cursor;
use super::{Form, Kind, Mention};

/// Signs of a citation to the record or another source that is not tracked. An `Id.` after one is left unresolved.
#[rustfmt::skip]
const RECORD: &[&str] = &[
    "¶", "Tr. ", "App. ", "R. at ", "Compl.", "Br. ", "Brief for ", "Ex. ", "Exh. ", "Dkt.", "ECF ", "J.A. ", "Rep. No.",
    "Cong., ", "Sess.", "Pet. for Cert", "Fed. R.", "Fed.R.", "Const. ", "Const., ",
];

/// Links each `Id.` to the last authority cited, unless that cannot be what it points into.
///
/// What is cited inside another citation's parenthetical, or as its history, does not count for an `Id.` outside it.
pub(super) fn link(text: &str, mentions: &mut [Mention]) {
    let (mut outer, mut any, mut named): (Option<usize>, Option<usize>, Option<usize>) = (None, None, None);
    let mut parentheticals_end = 0;
    for index in 0..mentions.len() {
        let span = mentions[index].span.clone();
        let is_nested = span.start < parentheticals_end;
        if mentions[index].form == Form::Id && mentions[index].antecedent.is_none() {
            let last = if is_nested { any } else { outer };
            let since =
                last.map_or(0, |last| mentions[last].span.end).max(if is_nested { 0 } else { parentheticals_end });
            let repeated = last
                .filter(|&last| can_repeat(text, mentions, index, last, &text[since.min(span.start)..span.start]))
                .or(named.filter(|&named| Some(named) > last && holds_pin(mentions, index, named) == Some(true)));
            if let Some(repeated) = repeated {
                mentions[index].kind = mentions[repeated].kind;
                mentions[index].antecedent = source(mentions, repeated);
            }
        }
        match mentions[index].form {
            Form::Name => named = Some(index),
            _ if is_nested => any = Some(index),
            form => {
                if form != Form::History {
                    (outer, any) = (Some(index), Some(index));
                }
                parentheticals_end = after_parentheticals(text, span.end);
            }
        }
    }
}

/// The mention that gives in full the case which this one stands for.
fn source(mentions: &[Mention], index: usize) -> Option<usize> {
    mentions[index]
        .antecedent
        .or((!mentions[index].citations.is_empty() || mentions[index].form == Form::Full).then_some(index))
}

/// Whether the `Id.`'s page lies in the case; nothing if either has no page to go by.
fn holds_pin(mentions: &[Mention], id: usize, cited: usize) -> Option<bool> {
    let citations = &mentions[source(mentions, cited)?].citations;
    let pin = mentions[id].pin_page()?;
    let mut paged = citations.iter().filter(|citation| citation.page().is_some_and(|page| page < 10_000)).peekable();
    paged.peek()?;
    Some(paged.any(|citation| citation.could_hold(pin)))
}

fn can_repeat(text: &str, mentions: &[Mention], id: usize, last: usize, between: &str) -> bool {
    let mut after = Cursor::new(text, mentions[id].span.end);
    after.comma();
    let names_a_section = after.eat_any(&["§", "c. ", "ch. ", "Art. ", "art. ", "Count ", "vol. ", "Vol. "]);
    if RECORD.iter().any(|mark| between.contains(mark)) {
        return false;
    }
    if mentions[last].kind != Kind::Case {
        return true;
    }
    let names_a_paragraph = mentions[id].pin.as_ref().is_some_and(|pin| pin.starts_with('¶'));
    let has_paragraphs = || mentions[last].pin.as_ref().is_some_and(|pin| pin.contains('¶'));
    let is_unpaged_but_plain = || {
        !["§", " p. ", " pp. "].iter().any(|mark| between.contains(mark)) && (!names_a_paragraph || has_paragraphs())
    };
    !names_a_section && holds_pin(mentions, id, last).unwrap_or_else(is_unpaged_but_plain)
}

/// The end of the explanatory brackets that follow a citation.
fn after_parentheticals(text: &str, mut end: usize) -> usize {
    const LONGEST: usize = 1500;
    loop {
        let mut cursor = Cursor::new(text, end);
        if cursor.gap().peek() != Some(b'(') {
            return end;
        }
        let ahead = &cursor.bytes()[..cursor.bytes().len().min(LONGEST)];
        let mut depth = 0;
        let close = memchr::memchr2_iter(b'(', b')', ahead).find(|&at| {
            depth += if ahead[at] == b'(' { 1 } else { -1 };
            depth == 0
        });
        let Some(close) = close else { return end };
        end = cursor.at + close + 1;
    }
}
