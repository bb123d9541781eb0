//! The terms, and the pairs of terms, that set two sets of cases apart.

use rayon::prelude::*;

use super::view::CaseChoice;
use super::{DEFAULT_MIN_SHARED, NetworkOptions, TermIndex};
use crate::corpus::{Corpus, DocumentId};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::words::counted;

/// A term or a pair of terms, and the number of cases on each side that have it.
type Counted = ([u32; 2], [u32; 2]);

/// A row per term, or per pair with `of_edges`. The first side is what `first` chooses, and the second what `second`
/// chooses, or else the other cases.
pub(crate) fn contrast(
    input: &Input,
    (first, second): (&NetworkOptions, Option<&NetworkOptions>),
    of_edges: bool,
    top: Option<usize>,
    progress: &dyn Progress,
) -> Result<Table> {
    let corpus = input.corpus_for("compare")?;
    let chosen = |options| CaseChoice { input, options, progress }.documents(corpus);
    let (first_side, second_side) = (chosen(first)?.unwrap_or_default(), second.map(chosen).transpose()?.flatten());
    let mut sides = vec![None; corpus.entries().len()];
    second_side.unwrap_or_else(|| corpus.distinct_documents()).iter().for_each(|&document| sides[document] = Some(1));
    first_side.iter().for_each(|&document| sides[document] = Some(0));
    let documents = Vec::from_iter(corpus.distinct_documents().into_iter().filter(|&it| sides[it].is_some()));
    let sizes = [0, 1].map(|side| {
        let on_side = Vec::from_iter(documents.iter().filter(|&&document| sides[document] == Some(side)));
        on_side.chunk_by(|&&a, &&b| corpus.entries()[a].case == corpus.entries()[b].case).count()
    });
    if let Some(side) = sizes.iter().position(|&size| size == 0) {
        return Err(Error::NoResult(format!("side {} has no case whose text was read", ["a", "b"][side])));
    }
    progress.note(&format!("Side a has {}, and side b {}.", counted(sizes[0], "case"), counted(sizes[1], "other")));
    let index = TermIndex::by_rules(corpus, &documents, &first.vocabulary.rules(input)?, progress)?;
    let fewest = first.min_shared.unwrap_or(DEFAULT_MIN_SHARED);
    let counts = count(&index, corpus, &|document| sides[document].unwrap_or(0), of_edges, fewest);
    progress.check()?;
    if counts.is_empty() {
        return Err(Error::NoResult(format!("nothing is in {fewest} cases or more; lower `min_shared`")));
    }
    Ok(table(&index, counts, of_edges, top))
}

/// Cases are counted and not sentences, so that one long judgment cannot set its side apart.
fn count(
    index: &TermIndex,
    corpus: &Corpus,
    side_of: &(dyn Fn(DocumentId) -> usize + Sync),
    of_edges: bool,
    fewest: u32,
) -> Vec<Counted> {
    let term_count = index.stems().len();
    let row = |tallies: &mut Vec<(Option<u32>, [u32; 2])>, term: u32| {
        let mut touched = Vec::new();
        index.for_each_sentence_with(term as usize, |document, terms| {
            let case = Some(corpus.entries()[document].case);
            let others = if of_edges { &terms[terms.partition_point(|&other| other <= term)..] } else { &[term] };
            for &other in others {
                let (last_case, cases) = &mut tallies[other as usize];
                touched.extend(last_case.is_none().then_some(other));
                cases[side_of(document)] += u32::from(std::mem::replace(last_case, case) != case);
            }
        });
        let counts = touched.into_iter().map(|other| ([term, other], std::mem::take(&mut tallies[other as usize]).1));
        Vec::from_iter(counts.filter(|(_, [a, b])| a + b >= fewest))
    };
    (0..term_count as u32).into_par_iter().map_init(|| vec![(None, [0; 2]); term_count], row).flatten_iter().collect()
}

/// Dunning's log-likelihood G², and the binary logarithm of the ratio of the two rates.
fn keyness(counts: [u32; 2], totals: [f64; 2]) -> (f64, f64) {
    let (counts, share) = (counts.map(f64::from), f64::from(counts[0] + counts[1]) / (totals[0] + totals[1]));
    let term = |side: usize| {
        if counts[side] > 0.0 { counts[side] * (counts[side] / (share * totals[side])).ln() } else { 0.0 }
    };
    // Half a case stands for none, which has no logarithm.
    let rate = |side: usize| counts[side].max(0.5) / totals[side].max(1.0);
    ((2.0 * (term(0) + term(1))).max(0.0), (rate(0) / rate(1)).log2())
}

fn table(index: &TermIndex, counts: Vec<Counted>, of_edges: bool, top: Option<usize>) -> Table {
    // Rates are of all that a side's cases hold, so that the side with longer cases does not lead in everything.
    let totals = [0, 1].map(|side| counts.iter().map(|counted| f64::from(counted.1[side])).sum());
    let mut rows: Vec<_> =
        counts.into_par_iter().map(|(terms, cases)| (terms, cases, keyness(cases, totals))).collect();
    rows.par_sort_unstable_by(|a, b| b.2.0.total_cmp(&a.2.0).then(a.0.cmp(&b.0)));
    let side = |cases: [u32; 2]| usize::from(f64::from(cases[0]) * totals[1] < f64::from(cases[1]) * totals[0]);
    let mut seen = [0; 2];
    rows.retain(|row| {
        seen[side(row.1)] += 1;
        top.is_none_or(|top| seen[side(row.1)] <= top)
    });
    let terms = |end: usize| rows.iter().map(move |row| &index.stems()[row.0[end] as usize]);
    let names: &[[&str; 2]] =
        if of_edges { &[["source", "source_label"], ["target", "target_label"]] } else { &[["id", "label"]] };
    let named = names.iter().enumerate().fold(Table::default(), |table, (end, [id, label])| {
        table
            .with(id, Column::text(terms(end).map(|it| &it.id)))
            .with(label, Column::text(terms(end).map(|it| it.label())))
    });
    let cases = |side: usize| Column::Count(rows.iter().map(|row| row.1[side] as usize).collect());
    named
        .with("side", Column::text(rows.iter().map(|row| ["a", "b"][side(row.1)])))
        .with("cases_a", cases(0))
        .with("cases_b", cases(1))
        .with("log_ratio", Column::Float(rows.iter().map(|row| row.2.1).collect()))
        .with("keyness", Column::Float(rows.iter().map(|row| row.2.0).collect()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn keyness_has_its_known_value() {
        let (keyness, log_ratio) = super::keyness([20, 5], [1000.0, 1000.0]);
        assert!((keyness - 2.0 * (20.0 * 1.6_f64.ln() + 5.0 * 0.4_f64.ln())).abs() < 1e-12 && log_ratio == 2.0);
    }
}
