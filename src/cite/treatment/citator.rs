//! The citator lines of Indian reports, which list the later cases that cite a judgment: `R 1971 SC1132 (83)`.

use super::Treatment;
use crate::document::Span;

const HEADING: &str = "CITATOR INFO";

/// The heading is within so many bytes of the start.
const REACH: usize = 5000;

/// A later case, as a report's citator lists it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CitatorEntry {
    /// Its citation in the All India Reporter.
    pub citation: String,
    /// How it treats the case of the report.
    pub treatment: Treatment,
    pub span: Span,
}

fn meaning(code: &str) -> Treatment {
    match code {
        "R" | "REL" | "APL" => Treatment::Applied,
        "F" | "APR" => Treatment::Followed,
        "D" => Treatment::Distinguished,
        "O" => Treatment::Overruled,
        // Such as RF for referred to, E for explained, C for considered and MV for a minority's view.
        _ => Treatment::Cited,
    }
}

/// The entries, up to the first word that belongs to none.
pub(crate) fn citator(text: &str) -> Vec<CitatorEntry> {
    let Some(heading) = memchr::memmem::find(&text.as_bytes()[..text.len().min(REACH)], HEADING.as_bytes()) else {
        return Vec::new();
    };
    let (mut rest, mut entries) = (&text[heading + HEADING.len()..], Vec::new());
    let mut take = |is_wanted: fn(char) -> bool| {
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "[]:".contains(c));
            // The paragraphs in which it is cited.
            let Some((_, after)) = rest.strip_prefix('(').and_then(|inside| inside.split_once(')')) else { break };
            rest = after;
        }
        let start = text.len() - rest.len();
        rest = rest.trim_start_matches(is_wanted);
        start..text.len() - rest.len()
    };
    loop {
        let (capital, digit) = (|c: char| c.is_ascii_uppercase() || c == '&', |c: char| c.is_ascii_digit());
        let [codes, year, court, page] = [take(capital), take(digit), take(capital), take(digit)];
        if codes.is_empty() || year.len() != 4 || &text[court] != "SC" || page.is_empty() {
            return entries;
        }
        entries.push(CitatorEntry {
            citation: format!("AIR {} SC {}", &text[year], &text[page.clone()]),
            treatment: text[codes.clone()].split('&').map(meaning).max().unwrap_or_default(),
            span: codes.start..page.end,
        });
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_entry_has_its_codes_and_its_citation() {
        let entries =
            super::citator("CITATOR INFO :\nRF [1956 SC 91] (39) E&D 1964 SC1336 (8,9)\nO 1971 SC 24\nACT: 1908");
        let read = Vec::from_iter(entries.iter().map(|it| format!("{} {}", it.citation, it.treatment.as_str())));
        assert_eq!(read, ["AIR 1956 SC 91 cited", "AIR 1964 SC 1336 distinguished", "AIR 1971 SC 24 overruled"]);
    }
}
