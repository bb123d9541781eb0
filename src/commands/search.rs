//! `search`: the cases that have some words.

use rayon::prelude::*;

use crate::error::Result;
use crate::input::Input;
use crate::progress::Progress;
use crate::search::{Matched, Query, matching, snippet};
use crate::table::{Column, Table};
use crate::util::options::at_least_one;
use crate::write::Hits;

/// The options of [`search`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct SearchOptions {
    /// Words, "phrases", AND, OR, NOT, brackets, and nearness: /3 for words apart, /s for a sentence, /p for a paragraph
    #[serde(rename = "for")]
    #[cfg_attr(feature = "cli", arg(long = "for", alias = "query", value_name = "QUERY", allow_hyphen_values = true))]
    pub query: String,
    /// Give only the best N [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub top: Option<usize>,
}

impl SearchOptions {
    pub(crate) fn checked(&self) -> Result<Query> {
        at_least_one("top", self.top)?;
        self.query.parse()
    }
}

/// The held cases that match a [`Query`], the best first.
pub fn search(input: &Input, options: &SearchOptions, progress: &dyn Progress) -> Result<Hits> {
    let (query, source) = (options.checked()?, input.searchable("search")?);
    let (mut matched, library) = (matching(&query, source, progress)?, source.library());
    let (total, top) = (matched.len(), options.top.unwrap_or(usize::MAX));
    matched.par_sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
    // Ties go by id, so all that tie with the last are read.
    let least = matched.get(top - 1).map_or(f64::MIN, |last| last.score);
    let tied = matched.into_par_iter().filter(|it| it.score >= least).map(|it| Ok((library.case(it.case)?, it)));
    let mut rows: Vec<(_, Matched)> = tied.collect::<Result<_>>()?;
    rows.sort_unstable_by(|a, b| b.1.score.total_cmp(&a.1.score).then_with(|| a.0.order(&b.0)));
    rows.truncate(top);
    progress.start("Quoting", rows.len() as u64);
    let quote = |(_, Matched { document, .. }): &(_, Matched)| {
        progress.check()?;
        progress.advance(1);
        Ok((snippet(&query, library, *document)?, library.entry(*document)?.metadata.id.clone()))
    };
    let (snippets, documents): (Vec<_>, Vec<String>) = rows.par_iter().map(quote).collect::<Result<_>>()?;
    let cases = || rows.iter().map(|row| &row.0);
    let table = Table::default()
        .with("id", Column::text(cases().map(|case| &case.id)))
        .with("label", Column::text(cases().map(|case| case.name.as_ref().unwrap_or(&case.id))))
        .with("score", Column::Float(rows.iter().map(|row| row.1.score).collect()))
        .with("hits", Column::Count(rows.iter().map(|row| row.1.hits as usize).collect()))
        .with("paragraph", Column::Integer(snippets.iter().map(|it| it.paragraph.map(i64::from)).collect()))
        .with("snippet", Column::text(snippets.iter().map(|snippet| &snippet.text)))
        .with("document", Column::Text(documents))
        .with("year", Column::Integer(cases().map(|case| Some(case.date?.year().into())).collect()))
        .with("citation", Column::text(cases().map(|case| case.citations.first().map_or("", |it| it.as_str()))))
        .with("page", Column::Integer(snippets.iter().map(|it| it.page.map(i64::from)).collect()));
    Ok(Hits { table, marks: snippets.into_iter().map(|snippet| snippet.marks).collect(), total })
}
