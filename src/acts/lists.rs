//! The paragraphs and points of one article, nested by how their numbers run.

use super::lines::{ActLine, Brackets, Label};
use super::numbers::{order, roman};
use super::outline::Outline;
use crate::document::PartKind;

/// A consolidated text leaves out what was repealed, but seldom more items in a row than this.
const LONGEST_GAP: u32 = 12;
/// How many lines ahead are searched for a list's next item.
const LOOK_AHEAD: usize = 60;
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    Digits,
    Letters,
    Roman,
}

impl Numbering {
    /// The place of `number` in the series, and whether it was inserted after that place, as 1a is.
    fn place(self, number: &str) -> Option<(u32, bool)> {
        match self {
            Self::Digits => Some(order(number)).filter(|key| key.0 > 0).map(|(value, rest)| (value, !rest.is_empty())),
            Self::Letters => {
                let first = number.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
                (number.len() == 1 || number.len() == 2 && roman(number).is_none())
                    .then(|| (u32::from(first - b'a') + 1, number.len() > 1))
            }
            Self::Roman => {
                roman(number).map(|value| (value, false)).or_else(|| Some((roman(&number[..number.len() - 1])?, true)))
            }
        }
    }

    fn starting_with(number: &str) -> Option<Self> {
        [Self::Digits, Self::Letters, Self::Roman].into_iter().find(|kind| kind.place(number) == Some((1, false)))
    }
}

/// A list that may still get more items.
struct OpenList {
    numbering: Numbering,
    brackets: Brackets,
    last: u32,
    kind: PartKind,
}

impl OpenList {
    /// The place of `label` in this list, if it is at most `step` further on.
    fn next(&self, label: &Label, step: u32) -> Option<u32> {
        let (place, is_inserted) = self.numbering.place(&label.number)?;
        // After (z) comes (aa).
        if self.numbering == Numbering::Letters && self.last >= 26 && is_inserted {
            return Some(self.last);
        }
        let least = self.last + u32::from(!is_inserted);
        let is_alike = label.brackets == self.brackets || is_inserted;
        (is_alike && (least..=self.last + step).contains(&place)).then_some(place)
    }
}

fn own_label<'l>(line: &'l ActLine<'_>) -> Option<&'l Label> {
    line.label.as_ref().filter(|_| !line.is_quoted && !line.is_note())
}

/// Adds the parts in `lines`, which follow an article's heading.
pub(super) fn split(lines: &[ActLine<'_>], outline: &mut Outline) {
    let mut lists: Vec<OpenList> = Vec::new();
    let mut end = 0;
    for (at, line) in lines.iter().enumerate() {
        let ahead = &lines[at + 1..lines.len().min(at + LOOK_AHEAD)];
        let before = at.checked_sub(1).map(|before| &lines[before]);
        let is_next =
            |label: &Label| !line.is_quoted && lists.first().is_some_and(|list| list.next(label, 1).is_some());
        let unstopped = line.label_without_stop().filter(is_next);
        let item =
            own_label(line).or(unstopped.as_ref()).and_then(|label| Some((label, item(&lists, label, before, ahead)?)));
        let depth = match &item {
            Some((_, (depth, _))) => *depth,
            None if line.is_quoted || line.text.starts_with(['—', '–', '-']) => lists.len(),
            None if before.is_some_and(|before| before.text.ends_with(':')) => lists.len(),
            None => depth_of_prose(&lists, ahead),
        };
        lists.drain(depth..).for_each(|_| outline.close(end));
        if let Some((label, (_, list))) = item {
            outline.open(list.kind, &label.number, line.start, line.start + label.length);
            lists.push(list);
        }
        end = line.end();
    }
    lists.iter().for_each(|_| outline.close(end));
}

/// The depth of the item with this label, and the list that it continues or starts.
fn item(
    lists: &[OpenList],
    label: &Label,
    before: Option<&ActLine<'_>>,
    ahead: &[ActLine<'_>],
) -> Option<(usize, OpenList)> {
    let going_on = |step| {
        let next =
            |(depth, list): (usize, &OpenList)| Some((depth, OpenList { last: list.next(label, step)?, ..*list }));
        lists.iter().enumerate().rev().find_map(next)
    };
    let start = |numbering: Numbering| {
        let is_announced =
            before.is_some_and(|before| !before.text.ends_with('.') || label.brackets == Brackets::Closing);
        let is_paragraph = lists.is_empty() && numbering == Numbering::Digits && !is_announced;
        let kind = if is_paragraph { PartKind::Paragraph } else { PartKind::Point };
        let list = OpenList { numbering, brackets: label.brackets, last: numbering.place(&label.number)?.0, kind };
        (lists.len() < MAX_DEPTH && list.last <= LONGEST_GAP).then_some((lists.len(), list))
    };
    // After (h), only what follows tells the letter (i) from the numeral.
    if label.number == "i" && ahead.iter().find_map(own_label).is_some_and(|next| next.number == "ii") {
        return start(Numbering::Roman);
    }
    let is_due = before.is_none_or(|before| before.text.ends_with(':'));
    going_on(1).or_else(|| start(Numbering::starting_with(&label.number)?)).or_else(|| going_on(LONGEST_GAP)).or_else(
        || [Numbering::Digits, Numbering::Letters, Numbering::Roman].into_iter().filter(|_| is_due).find_map(start),
    )
}

/// Words without a number stay in a point only if its list goes on after them. Otherwise they are the paragraph's.
fn depth_of_prose(lists: &[OpenList], ahead: &[ActLine<'_>]) -> usize {
    let mut started = Vec::new();
    for label in ahead.iter().filter_map(own_label) {
        let continues =
            |list: &OpenList| !started.contains(&(list.numbering, list.brackets)) && list.next(label, 2).is_some();
        if let Some(depth) = lists.iter().rposition(continues) {
            return depth + 1;
        }
        started.extend(Numbering::starting_with(&label.number).map(|numbering| (numbering, label.brackets)));
    }
    lists.iter().take_while(|list| list.kind == PartKind::Paragraph).count()
}
