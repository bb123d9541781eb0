//! The order in which a text with columns is read.

use super::Span;

/// Stretches of a source, one after the other. Only white space is left out of them, or put between them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct ReadingOrder {
    pieces: Vec<Piece>,
    length: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Piece {
    source: Span,
    /// Where it starts in the ordered text.
    start: usize,
    followed_by: &'static str,
}

impl ReadingOrder {
    pub fn push(&mut self, source: Span, followed_by: &'static str) {
        let start = self.length;
        self.length += source.len() + followed_by.len();
        if self.length > start {
            self.pieces.push(Piece { source, start, followed_by });
        }
    }

    /// The ordered text.
    pub fn apply(&self, source: &str) -> String {
        self.pieces.iter().flat_map(|piece| [&source[piece.source.clone()], piece.followed_by]).collect()
    }

    /// The least span of the source that holds all of a span of the ordered text.
    pub(super) fn to_source(&self, span: &Span) -> Span {
        let first = self.pieces.partition_point(|piece| piece.start <= span.start).saturating_sub(1);
        let count = self.pieces[first..].partition_point(|piece| piece.start < span.end).max(1);
        hull(self.pieces[first..].iter().take(count).map(|Piece { source, start, .. }| {
            let moved = |at: usize| source.start + at.saturating_sub(*start).min(source.len());
            moved(span.start)..moved(span.end)
        }))
        .unwrap_or_default()
    }

    /// The least span of the ordered text that holds all of a span of the source. The time is linear in the pieces.
    pub(super) fn to_ordered(&self, span: &Span) -> Span {
        let moved = |Piece { source, start, .. }: &Piece| {
            let moved = |at: usize| start + at.saturating_sub(source.start).min(source.len());
            moved(span.start)..moved(span.end)
        };
        let before = self.pieces.iter().filter(|piece| piece.source.start <= span.start);
        hull(self.pieces.iter().map(moved).filter(|span| !span.is_empty()))
            .or_else(|| before.max_by_key(|piece| piece.source.start).map(moved))
            .unwrap_or_default()
    }
}

fn hull(spans: impl Iterator<Item = Span>) -> Option<Span> {
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}
