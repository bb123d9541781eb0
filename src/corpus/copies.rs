//! Tells copies of one text from the separate opinions of a case.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::DocumentId;
use crate::error::Result;
use crate::text::for_each_word;

/// The words in a shingle: enough to be seldom shared by chance, and few enough to survive an edition's changes.
const RUN: usize = 5;

/// Groups the documents of one case. One is a copy of a longer one that holds most of its runs of words.
pub(super) fn group(
    mut documents: Vec<DocumentId>,
    length: impl Fn(DocumentId) -> usize,
    runs: impl Fn(DocumentId) -> Result<Vec<u64>>,
) -> Result<Vec<Vec<DocumentId>>> {
    if documents.len() == 1 {
        return Ok(vec![documents]);
    }
    documents.sort_by_key(|&document| std::cmp::Reverse(length(document)));
    let mut groups: Vec<Vec<DocumentId>> = Vec::new();
    let mut group_of_run: HashMap<u64, usize> = HashMap::default();
    for document in documents {
        let runs = runs(document)?;
        let mut seen_in: Vec<usize> = runs.iter().filter_map(|run| group_of_run.get(run).copied()).collect();
        seen_in.sort_unstable();
        match seen_in.chunk_by(|a, b| a == b).find(|shared| shared.len() * 2 > runs.len()) {
            Some(shared) => groups[shared[0]].push(document),
            None => {
                for run in runs {
                    group_of_run.entry(run).or_insert(groups.len());
                }
                groups.push(vec![document]);
            }
        }
    }
    Ok(groups)
}

/// Whether one of two texts is a copy of the other.
pub(super) fn overlap(a: &str, b: &str) -> bool {
    let texts = [a.min(b), a.max(b)];
    group(vec![0, 1], |text| texts[text].len(), |text| Ok(runs(texts[text]))).is_ok_and(|groups| groups.len() == 1)
}

/// The share of the runs of the longer text that the other has too.
pub(super) fn likeness(a: &[u64], b: &[u64]) -> f64 {
    let [a, b] = [a, b].map(HashSet::from_iter);
    a.intersection(&b).count() as f64 / a.len().max(b.len()).max(1) as f64
}

pub(super) fn runs(text: &str) -> Vec<u64> {
    let mut words = Vec::new();
    for_each_word(text, 0..text.len(), &[], |word| words.push(xxh3_64(word.as_bytes())));
    let hash = |run: &[u64]| run.iter().fold(0, |hash: u64, word| hash.rotate_left(7) ^ word);
    words.windows(RUN.min(words.len()).max(1)).map(hash).collect()
}
