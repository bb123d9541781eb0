//! A review as one page, which has no script and loads nothing.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::{CheckedDraft, Finding, Review, Verdict};
use crate::text::one_line;
use crate::write::svg::escaped;

const STYLE: &str = include_str!("review.css");

impl Review {
    /// Writes each draft with its findings marked, beside their list and the authorities that it lacks.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">"#
        )?;
        let title = escaped(self.drafts.first().map_or("", |draft| &draft.id));
        writeln!(out, "<title>{title}: citations checked</title>\n<style>\n{STYLE}</style>")?;
        for (number, draft) in self.drafts.iter().enumerate() {
            writeln!(
                out,
                "<h1>{}</h1>\n<p>{} {}</p>\n<main>",
                escaped(&draft.id),
                draft.summary(),
                escaped(&self.caveat)
            )?;
            write_list(draft, number, out)?;
            write_text(draft, number, out)?;
            writeln!(out, "</main>")?;
        }
        writeln!(out, "</html>")
    }
}

fn class(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "sound",
        Verdict::NotHeld => "unread",
        Verdict::Unknown => "unknown",
        _ => "fault",
    }
}

fn write_list(draft: &CheckedDraft, number: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<aside>")?;
    for group in draft.worst_first() {
        let verdict = group[0].1.verdict;
        let open = if verdict < Verdict::NotHeld { " open" } else { "" };
        writeln!(
            out,
            r#"<details{open}><summary><span class="{}">{} ({})</span></summary><ul>"#,
            class(verdict),
            verdict.heading(),
            group.len()
        )?;
        for (place, Finding { text, detail, .. }) in group {
            let (text, detail) = (escaped(&one_line(text)), escaped(detail));
            writeln!(
                out,
                r##"<li id="f{number}-{place}"><a href="#t{number}-{place}">{text}</a><p>{detail}</p></li>"##
            )?;
        }
        writeln!(out, "</ul></details>")?;
    }
    if !draft.lacking.is_empty() {
        writeln!(out, "<details open><summary>Like cases that the draft does not cite</summary><ul>")?;
        draft
            .lacking
            .iter()
            .try_for_each(|[name, why]| writeln!(out, "<li>{}<p>{}</p></li>", escaped(name), escaped(why)))?;
        writeln!(out, "</ul></details>")?;
    }
    writeln!(out, "</aside>")
}

/// Findings may overlap, so the text is cut wherever one starts or ends, and each piece shows its worst.
fn write_text(draft: &CheckedDraft, number: usize, out: &mut dyn Write) -> io::Result<()> {
    let characters = Vec::from_iter(draft.text.chars());
    let cuts = BTreeSet::from_iter(
        draft.findings.iter().flat_map(|it| [it.span.start, it.span.end]).chain([characters.len()]),
    );
    let (mut start, mut waiting, mut open) = (0, draft.findings.iter().enumerate().peekable(), Vec::new());
    write!(out, "<article>")?;
    for end in cuts {
        while let Some((place, finding)) = waiting.next_if(|it| it.1.span.start <= start) {
            write!(out, r#"<span id="t{number}-{place}"></span>"#)?;
            open.push((place, finding));
        }
        open.retain(|it| it.1.span.end > start);
        let plain = |&c: &char| if matches!(c, '\t' | '\x0c') { Some(' ') } else { (c != '\r').then_some(c) };
        let words = escaped(&String::from_iter(characters[start..end].iter().filter_map(plain)));
        match open.iter().min_by_key(|it| it.1.verdict) {
            Some((place, Finding { verdict, detail, .. })) => {
                let (class, title) = (class(*verdict), escaped(&format!("{}. {detail}", verdict.heading())));
                write!(out, r##"<a class="{class}" href="#f{number}-{place}" title="{title}">{words}</a>"##)?;
            }
            None => write!(out, "{words}")?,
        }
        start = end;
    }
    writeln!(out, "</article>")
}
