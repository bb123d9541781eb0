//! How much room text takes.

use unicode_width::UnicodeWidthChar;

use crate::write::printable;

/// The size of ordinary text.
pub(super) const FONT: f64 = 12.0;

/// A little more than a character's width in Helvetica, since the viewer chooses the font.
fn character_width(character: char) -> f64 {
    FONT * match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | ' ' | ',' | '.' | ':' | ';' | '(' | ')' | '\'' => 0.33,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' | '—' => 1.0,
        _ if character.is_uppercase() => 0.76,
        _ => 0.58 * character.width().unwrap_or(0) as f64,
    }
}

pub(super) fn width_of(text: &str) -> f64 {
    printable(text).chars().map(character_width).sum()
}

/// The text, or as much of its start as fits with an ellipsis.
pub(super) fn fitted(text: &str, width: f64) -> String {
    if width_of(text) <= width {
        return text.to_owned();
    }
    let mut used = character_width('…');
    let fits = |&character: &char| {
        used += character_width(character);
        used <= width
    };
    printable(text).chars().take_while(fits).chain(['…']).collect()
}
