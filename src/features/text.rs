//! A sparse column for each term.

use rayon::prelude::*;

use super::TextOptions;
use crate::error::Result;
use crate::graph::NodeId;
use crate::learn::text_features::{StemmedRows, TextFeatures};
use crate::learn::{Matrix, Vocabulary};
use crate::progress::Progress;
use crate::similar::Collection;
use crate::table::{Column, Table};
use crate::text::{Stemmed, TermRules, is_provision};
use crate::util::options::refuse;

impl TextOptions {
    pub(super) fn check_for(&self, cases: &Collection<'_>) -> Result<()> {
        let given = [("text", self.weighting.is_some()), ("style", self.style), ("polarity", self.polarity.is_some())];
        let problem = "needs documents, and a network of their cases";
        refuse(given.map(|(option, is_given)| (is_given && cases.corpus().is_none(), option, problem)))
    }
}

/// `text_TERM`, if the options ask for it. The first `known` rows decide the terms.
pub(super) fn columns(
    cases: &Collection<'_>,
    rows: &[NodeId],
    known: usize,
    options: &TextOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let Some(weighting) = options.weighting else { return Ok(Table::default()) };
    let texts = cases.texts(progress)?;
    let stems: Vec<&[u32]> = rows.iter().map(|&node| texts.stems(node as usize)).collect();
    let vocabulary = Vocabulary::new(texts, &stems[..known], options.lengths()?, options.min_texts.unwrap_or(2));
    let matrix = vocabulary.features(texts, &stems, weighting);
    if matrix.width() == 0 {
        progress.note("No term is in enough texts to get a column; lower `min_texts`.");
    }
    let table = sparse(vocabulary.terms().map(String::from), &matrix, rows.len());
    if !options.headings {
        return Ok(table);
    }
    let texts = StemmedRows::new(&TermRules::default(), rows.len(), |row| cases.prose(rows[row]), progress)?;
    let features = TextFeatures::new(&texts, &Vec::from_iter(0..known), None, false);
    Ok(table.beside(sparse(features.heading_names(), &features.heading_features(&texts), rows.len())))
}

fn sparse(terms: impl Iterator<Item = String>, matrix: &Matrix, len: usize) -> Table {
    let mut columns = vec![Vec::new(); matrix.width()];
    for (row, cells) in (0..).zip(matrix.rows()) {
        cells.iter().for_each(|&(column, value)| columns[column as usize].push((row, value)));
    }
    terms.zip(columns).fold(Table::default(), |table, (term, cells)| {
        table.with(&format!("text_{term}"), Column::Sparse { len, cells })
    })
}

/// The stems of each text, in order and without repeats.
pub(super) fn distinct_stems(texts: &Stemmed) -> Vec<Vec<u32>> {
    let distinct = |text| {
        let mut stems = texts.stems(text).to_vec();
        stems.retain(|&stem| !is_provision(&texts.terms()[stem as usize].stem));
        stems.sort_unstable();
        stems.dedup();
        stems
    };
    (0..texts.count()).into_par_iter().map(distinct).collect()
}
