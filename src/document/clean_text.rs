//! A cleaned text, with a map from its offsets to those of its source.

use std::borrow::Cow;
use std::ops::Deref;

use super::{CharOffsets, ReadingOrder, Span};

/// What [`clean`](crate::text::clean) makes of a source text. It keeps only what it changed of the source.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CleanText {
    text: String,
    /// In order, and not overlapping.
    edits: Vec<Edit>,
    /// What the edits took out, end to end.
    replaced: String,
    /// If the source has columns, the edits apply to it after they were put in reading order.
    columns: Option<Box<Columns>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Columns {
    source: String,
    order: ReadingOrder,
}

/// A stretch of the source, which is never empty, and what stands for it in the clean text.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Edit {
    source: Span,
    clean: Span,
}

impl CleanText {
    /// `source` as `edit` leaves it. Without any change, nothing is copied.
    pub(crate) fn edited(source: String, edit: impl FnOnce(&mut Editor<'_>)) -> Self {
        let mut editor = Editor { source: &source, copied: 0, result: Self::default() };
        edit(&mut editor);
        let Editor { copied, mut result, .. } = editor;
        if result.edits.is_empty() {
            return Self { text: source, ..result };
        }
        result.text.push_str(&source[copied..]);
        result
    }

    /// Records that the text which was edited is `source` rearranged in this `order`.
    pub(crate) fn ordered_from(self, source: String, order: ReadingOrder) -> Self {
        Self { columns: Some(Box::new(Columns { source, order })), ..self }
    }

    /// Whether columns were put in order. Then a span that is taken to the source and back may grow.
    pub(crate) fn has_columns(&self) -> bool {
        self.columns.is_some()
    }

    fn order(&self) -> Option<&ReadingOrder> {
        self.columns.as_ref().map(|columns| &columns.order)
    }

    /// The clean text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The text that it was made from.
    pub fn source(&self) -> SourceText<'_> {
        let text = match &self.columns {
            Some(columns) => columns.source.as_str().into(),
            None if self.edits.is_empty() => self.as_str().into(),
            None => self.restored().into(),
        };
        SourceText { text, edits: &self.edits, order: self.order(), counted: (0, 0) }
    }

    fn restored(&self) -> String {
        let mut source = String::with_capacity(self.text.len() + self.replaced.len());
        let (mut copied, mut replaced) = (0, self.replaced.as_str());
        for edit in &self.edits {
            let original;
            (original, replaced) = replaced.split_at(edit.source.len());
            source.extend([&self.text[copied..edit.clean.start], original]);
            copied = edit.clean.end;
        }
        source + &self.text[copied..]
    }

    /// Where a span of the clean text is in the source, in bytes. A span over several lines of a column includes the
    /// other columns' text between them.
    pub fn to_source(&self, span: &Span) -> Span {
        in_source(span, &self.edits, self.order())
    }

    /// Where a span of the source is in the clean text, in bytes.
    pub fn to_clean(&self, span: &Span) -> Span {
        let span = self.order().map_or(span.clone(), |order| order.to_ordered(span));
        moved(&span, &self.edits, |edit| (&edit.source, &edit.clean))
    }

    /// The same source, with white space for `spans` of the clean text, which are in order.
    pub(crate) fn blanked(&self, spans: &[Span]) -> Self {
        let blank = |span: &Span| self[span.clone()].replace(|c| c != '\n', " ");
        let blanks = spans.iter().map(|span| (in_source(span, &self.edits, None), Cow::Owned(blank(span))));
        let earlier = self.edits.iter().map(|edit| (edit.source.clone(), Cow::Borrowed(&self[edit.clean.clone()])));
        let mut edits: Vec<_> = blanks.chain(earlier).collect();
        edits.sort_by_key(|(span, _)| span.start);
        let blanked = Self::edited(self.restored(), |editor| {
            for (span, text) in edits {
                if span.start >= editor.copied && !span.is_empty() {
                    editor.replace(span, &text);
                }
            }
        });
        Self { columns: self.columns.clone(), ..blanked }
    }
}

impl Deref for CleanText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

impl From<CleanText> for String {
    fn from(clean: CleanText) -> Self {
        clean.text
    }
}

fn in_source(span: &Span, edits: &[Edit], order: Option<&ReadingOrder>) -> Span {
    let span = moved(span, edits, |edit| (&edit.clean, &edit.source));
    order.map_or(span.clone(), |order| order.to_source(&span))
}

/// Maps a span from the first of the `sides` of the edits to the second. An edit that it partly covers is included
/// whole, and a deletion that only touches it is not.
fn moved(span: &Span, edits: &[Edit], sides: impl Fn(&Edit) -> (&Span, &Span)) -> Span {
    let after = |count: usize, at: usize| {
        edits[..count].last().map(&sides).map_or(at, |(from, to)| to.end + at.saturating_sub(from.end))
    };
    let passed = edits.partition_point(|edit| sides(edit).0.end <= span.start);
    let start = match edits.get(passed).map(&sides) {
        Some((from, to)) if from.start <= span.start => to.start,
        _ => after(passed, span.start),
    };
    start..after(edits.partition_point(|edit| sides(edit).0.start < span.end), span.end).max(start)
}

/// Builds a clean text by replacing spans of the source, from left to right.
pub(crate) struct Editor<'t> {
    pub source: &'t str,
    copied: usize,
    result: CleanText,
}

impl Editor<'_> {
    /// Puts `text` for a `span` of the source that lies after all earlier ones.
    pub fn replace(&mut self, span: Span, text: &str) {
        let (original, result) = (&self.source[span.clone()], &mut self.result);
        if original == text {
            return;
        }
        if result.edits.is_empty() {
            result.text.reserve(self.source.len() + self.source.len() / 64);
        }
        result.text.push_str(&self.source[self.copied..span.start]);
        self.copied = span.end;
        result.edits.push(Edit { source: span, clean: result.text.len()..result.text.len() + text.len() });
        result.text.push_str(text);
        result.replaced.push_str(original);
    }
}

/// The source of a clean text. Its methods take spans of the clean text.
#[derive(Debug)]
pub struct SourceText<'t> {
    text: Cow<'t, str>,
    edits: &'t [Edit],
    order: Option<&'t ReadingOrder>,
    /// The last place that was asked for, in bytes and in characters.
    counted: (usize, usize),
}

impl<'t> From<&'t str> for SourceText<'t> {
    fn from(text: &'t str) -> Self {
        Self { text: text.into(), edits: &[], order: None, counted: (0, 0) }
    }
}

impl SourceText<'_> {
    /// All of it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What the source has for a span of the clean text.
    pub fn get(&self, span: &Span) -> &str {
        &self.text[self.bytes(span)]
    }

    /// Where that is, in characters of the source. The time is linear in the distance from the last call.
    pub fn characters(&mut self, span: &Span) -> Span {
        let (bytes, (byte, chars)) = (self.bytes(span), self.counted);
        let mut offsets = CharOffsets { text: &self.text, byte, chars };
        let characters = offsets.at(bytes.start)..offsets.at(bytes.end);
        self.counted = (bytes.end, characters.end);
        characters
    }

    fn bytes(&self, span: &Span) -> Span {
        in_source(span, self.edits, self.order)
    }
}
