//! Tokens are partitioned into classes, so that threads can train at once without ever sharing a row.

use std::cmp::Reverse;

/// Where a token's vectors are kept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct TokenPlace {
    pub(super) class: u32,
    pub(super) row: u32,
}

/// The tokens that occur, dealt out in order of frequency, which gives the classes about equal work.
pub(super) struct Classes {
    /// Each class's tokens, by row.
    members: Vec<Vec<u32>>,
    /// Each token's place; meaningless for a token that never occurs.
    places: Vec<TokenPlace>,
}

impl Classes {
    pub(super) fn new(frequencies: &[u64]) -> Self {
        let mut tokens: Vec<_> =
            (0..frequencies.len() as u32).filter(|&token| frequencies[token as usize] > 0).collect();
        tokens.sort_by_key(|&token| Reverse(frequencies[token as usize]));
        let mut members = vec![Vec::new(); class_count(tokens.len())];
        let mut places = vec![TokenPlace { class: 0, row: 0 }; frequencies.len()];
        for (token, class) in tokens.into_iter().zip((0..members.len()).cycle()) {
            places[token as usize] = TokenPlace { class: class as u32, row: members[class].len() as u32 };
            members[class].push(token);
        }
        Self { members, places }
    }

    pub(super) fn count(&self) -> usize {
        self.members.len()
    }

    pub(super) fn members(&self) -> &[Vec<u32>] {
        &self.members
    }

    #[inline]
    pub(super) fn place(&self, token: u32) -> TokenPlace {
        self.places[token as usize]
    }
}

/// More classes keep more threads busy, but leave tiles emptier and negatives less varied.
/// The number shapes the result, so it must not depend on the threads at hand.
fn class_count(tokens: usize) -> usize {
    match tokens {
        0..1_000 => 1,
        1_000..100_000 => 8,
        100_000..1_000_000 => 16,
        _ => 32,
    }
}
