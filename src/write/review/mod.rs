//! A draft with the findings on its citations: as a table, as a list for people, or as a page.

mod html;

use std::io::{self, Write};

use super::card::wrapped;
use super::printable;
use crate::document::Span;
use crate::table::{Column, Table};
use crate::text::one_line;
use crate::util::options::name_of;
use crate::util::words::counted;

/// What the sources say of a citation or a quotation. The worst come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The case was overruled, in whole or in part.
    Overruled,
    /// The case was reversed, in whole or in part.
    Reversed,
    /// The case does not have these words.
    Misquoted,
    /// The citation is that of another case.
    WrongName,
    /// These sources do not know the citation, which may still be real.
    Unknown,
    /// The page or the paragraph is not in the case, or does not have the words quoted.
    WrongPin,
    /// The case is of another year.
    WrongYear,
    /// The sources cite the case, and lack its text.
    NotHeld,
    /// Nothing was found against it.
    Ok,
}

impl Verdict {
    fn heading(self) -> &'static str {
        match self {
            Self::Overruled => "Overruled",
            Self::Reversed => "Reversed",
            Self::Misquoted => "Misquoted",
            Self::WrongName => "Wrong name",
            Self::Unknown => "Not known to these sources",
            Self::WrongPin => "Wrong pin",
            Self::WrongYear => "Wrong year",
            Self::NotHeld => "Cited in the sources, which lack its text",
            Self::Ok => "Nothing found against it",
        }
    }
}

/// One remark on a draft.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// The citation or the quotation, in characters of the draft.
    pub span: Span,
    /// What stands there.
    pub text: String,
    /// Its page or paragraph in the draft.
    pub place: String,
    /// The id of the case that the citation leads to, if any.
    pub id: String,
    /// What was found.
    pub verdict: Verdict,
    /// The same in words, with the evidence.
    pub detail: String,
}

/// One draft that was checked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CheckedDraft {
    /// Its id.
    pub id: String,
    /// Its text, as it was read.
    pub text: String,
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// Like cases that it does not cite, each as its name and why it is like it.
    pub lacking: Vec<[String; 2]>,
}

impl CheckedDraft {
    /// The findings with their positions, in groups of one verdict, the worst first.
    fn worst_first(&self) -> Vec<Vec<(usize, &Finding)>> {
        let mut all = Vec::from_iter(self.findings.iter().enumerate());
        all.sort_by_key(|(_, finding)| finding.verdict);
        all.chunk_by(|a, b| a.1.verdict == b.1.verdict).map(<[_]>::to_vec).collect()
    }

    fn summary(&self) -> String {
        let faults = self.findings.iter().filter(|finding| finding.verdict < Verdict::NotHeld).count();
        match self.findings.len() {
            0 => "It cites no case.".to_owned(),
            all => format!("{} to look at, of {all} on its citations and quotations.", counted(faults, "finding")),
        }
    }
}

/// What [`check`](crate::commands::check) gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Review {
    /// In order of id.
    pub drafts: Vec<CheckedDraft>,
    /// How far it can be trusted.
    pub caveat: String,
}

impl Review {
    /// A row per finding: `start`, `end`, `text`, `id`, `finding`, `detail`, `place` and `draft`.
    pub fn to_table(&self) -> Table {
        let findings = || self.drafts.iter().flat_map(|draft| &draft.findings);
        Table::default()
            .with("start", Column::Count(findings().map(|it| it.span.start).collect()))
            .with("end", Column::Count(findings().map(|it| it.span.end).collect()))
            .with("text", Column::text(findings().map(|it| &it.text)))
            .with("id", Column::text(findings().map(|it| &it.id)))
            .with("finding", Column::text(findings().map(|it| name_of(&it.verdict))))
            .with("detail", Column::text(findings().map(|it| &it.detail)))
            .with("place", Column::text(findings().map(|it| &it.place)))
            .with("draft", Column::text(self.drafts.iter().flat_map(|draft| draft.findings.iter().map(|_| &draft.id))))
    }

    /// Writes a list for a screen `width` cells wide, the worst findings first. Sound citations get a line each.
    pub fn write(&self, width: usize, out: &mut dyn Write) -> io::Result<()> {
        let indented = |text: &str, indent: usize| {
            wrapped(text, width.min(110).saturating_sub(indent + 1))
                .into_iter()
                .map(move |line| " ".repeat(indent) + &line)
        };
        let mut lines = Vec::new();
        for draft in &self.drafts {
            lines.push(format!("{}: {}", draft.id, draft.summary()));
            for group in draft.worst_first() {
                lines.push(format!("\n{} ({})", group[0].1.verdict.heading(), group.len()));
                for (_, Finding { text, place, verdict, detail, .. }) in group {
                    lines.extend(indented(&format!("{place}: {}", one_line(text)), 2));
                    lines.extend(indented(if *verdict < Verdict::NotHeld { detail } else { "" }, 6));
                }
            }
            lines.push(String::new());
        }
        lines.extend(indented(&self.caveat, 0));
        writeln!(out, "{}", printable(&lines.join("\n")))
    }
}
