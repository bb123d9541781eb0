//! Collects parts as they open and close, and gives each its id.

use foldhash::HashMap;

use super::numbers;
use crate::document::{Part, PartKind};

/// The parts found so far.
#[derive(Debug, Default)]
pub struct Outline {
    parts: Vec<Part>,
    open: Vec<usize>,
    uses: HashMap<String, usize>,
}

impl Outline {
    /// Opens a part inside the open ones, from its `label` as printed. Says whether that holds a number.
    pub fn open_labelled(&mut self, kind: PartKind, label: &str, start: usize, body: usize) -> bool {
        let number = match kind {
            PartKind::Article => numbers::article(label).map(|(number, _)| number).or_else(|| numbers::marked(label)),
            PartKind::Section => numbers::marked(label),
            PartKind::Annex => Some(numbers::annex(label).map(|(number, _)| number).unwrap_or_default()),
            PartKind::Recital | PartKind::Paragraph | PartKind::Point => numbers::plain(label),
        };
        number.map(|number| self.open(kind, &number, start, body)).is_some()
    }

    /// Opens a part inside the open ones. A number that is used again gets `_2`, `_3` and so on.
    pub(super) fn open(&mut self, kind: PartKind, number: &str, start: usize, body: usize) {
        let parent = self.open.last().copied();
        let id = match (parent, kind) {
            (Some(parent), _) => format!("{}.{number}", self.parts[parent].id),
            (_, PartKind::Recital) => format!("R{number}"),
            (_, PartKind::Section) => format!("S{number}"),
            (_, PartKind::Annex) if number.is_empty() => "ANNEX".into(),
            (_, PartKind::Annex) => format!("ANNEX-{number}"),
            _ => format!("A{number}"),
        };
        let uses = self.uses.entry(id.clone()).or_default();
        *uses += 1;
        let id = if *uses == 1 { id } else { format!("{id}_{uses}") };
        self.open.push(self.parts.len());
        self.parts.push(Part { id, kind, heading: None, span: start..body, body, parent });
    }

    /// Opens the last part again, for more of its text.
    pub fn reopen(&mut self) {
        self.open.extend(self.parts.len().checked_sub(1));
    }

    /// Gives the innermost open part its heading.
    pub fn head(&mut self, heading: &str) {
        if let Some(&part) = self.open.last() {
            self.parts[part].heading = Some(crate::text::one_line(heading)).filter(|heading| !heading.is_empty());
        }
    }

    /// Closes the innermost open part.
    pub fn close(&mut self, end: usize) {
        if let Some(part) = self.open.pop().map(|part| &mut self.parts[part]) {
            part.span = part.span.start.min(end)..end;
            part.body = part.body.min(end);
        }
    }

    /// The kind of the innermost open part.
    pub fn within(&self) -> Option<PartKind> {
        self.open.last().map(|&part| self.parts[part].kind)
    }

    /// The parts, in the order in which they start.
    pub fn finish(self) -> Vec<Part> {
        self.parts
    }
}
