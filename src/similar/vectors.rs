//! A text as the weighted mean of its words' pretrained vectors.

use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Collection;
use super::centre::centred;
use super::dense::Dense;
use crate::error::{Error, ReadError, Result};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::read::{WordVectors, read_word_vectors};
use crate::text::Stemmer;

/// How often a text uses each word.
type WordCounts = HashMap<String, usize>;

/// How a word is used.
#[derive(Debug, Clone, Copy, Default)]
struct WordUsage {
    /// The nodes that have it. Drafts do not count.
    nodes: usize,
    /// Its occurrences, in drafts too.
    uses: usize,
}

pub(super) fn fit(collection: &Collection<'_>, file: Option<&Path>, progress: &dyn Progress) -> Result<Dense> {
    let missing = || Error::option("method=vectors", "needs `vectors=FILE`: a GloVe, fastText or word2vec file");
    let file = file.ok_or_else(missing)?;
    let (words, usage): (Vec<String>, Vec<WordUsage>) = vocabulary(collection, progress)?.into_iter().unzip();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    progress.start("Reading word vectors", 1);
    let found = read_word_vectors(file, &words)?;
    progress.note(&coverage(&usage, &found).ok_or_else(|| ReadError::new(file, "it has none of the texts' words"))?);

    let texts = collection.count_with_text();
    let idf = |word: usize| ((1 + texts) as f64 / (1 + usage[word].nodes) as f64).ln() + 1.0;
    let numbers: HashMap<&str, usize> = words.iter().copied().zip(0..).collect();
    progress.start("Averaging word vectors", collection.count() as u64);
    let mean_of = |item| {
        let counts = counts(collection, item)?;
        let mut bag: Vec<_> = counts.iter().filter_map(|(word, &uses)| Some((*numbers.get(&**word)?, uses))).collect();
        bag.sort_unstable();
        progress.advance(1);
        let weighted = |&(word, uses): &(usize, usize)| Some((found.vectors[word].as_ref()?, uses as f64 * idf(word)));
        Ok(weighted_mean(bag.iter().filter_map(weighted)))
    };
    let means: Vec<Vec<f32>> = (0..collection.count()).into_par_iter().map(mean_of).collect::<Result<_>>()?;
    Ok(Dense::new(&centred(means, collection.known()), collection.known()))
}

fn counts(collection: &Collection<'_>, item: usize) -> Result<WordCounts> {
    let mut counts = WordCounts::default();
    for prose in collection.prose(item as NodeId)? {
        prose.for_each_word(|word| match counts.get_mut(word) {
            Some(uses) => *uses += 1,
            None => drop(counts.insert(word.to_owned(), 1)),
        });
    }
    Ok(counts)
}

/// The words of all nodes and drafts in order, without stop words.
fn vocabulary(collection: &Collection<'_>, progress: &dyn Progress) -> Result<Vec<(String, WordUsage)>> {
    fn add(
        mut all: HashMap<String, WordUsage>,
        more: impl IntoIterator<Item = (String, WordUsage)>,
    ) -> HashMap<String, WordUsage> {
        for (word, WordUsage { nodes, uses }) in more {
            let usage = all.entry(word).or_default();
            *usage = WordUsage { nodes: usage.nodes + nodes, uses: usage.uses + uses };
        }
        all
    }
    progress.start("Reading sentences", collection.count() as u64);
    let add_item = |all, item| -> Result<_> {
        progress.advance(1);
        let nodes = usize::from(item < collection.known());
        Ok(add(all, counts(collection, item)?.into_iter().map(|(word, uses)| (word, WordUsage { nodes, uses }))))
    };
    let parts = (0..collection.count()).into_par_iter().try_fold(HashMap::default, add_item);
    let all = parts.try_reduce(HashMap::default, |all, more| Ok(add(all, more)))?;
    let stemmers: Vec<Stemmer> =
        collection.corpus().into_iter().flat_map(|corpus| corpus.languages()).map(Stemmer::new).collect();
    let mut words: Vec<_> =
        all.into_iter().filter(|(word, _)| stemmers.iter().all(|stemmer| stemmer.stem(word).is_some())).collect();
    words.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(words)
}

/// Says how many of the words have a vector, unless none of the nodes' words has.
fn coverage(usage: &[WordUsage], found: &WordVectors) -> Option<String> {
    let covered = || usage.iter().zip(&found.vectors).filter(|(_, vector)| vector.is_some()).map(|(usage, _)| usage);
    covered().find(|usage| usage.nodes > 0)?;
    let all: usize = usage.iter().map(|usage| usage.uses).sum();
    let share = 100.0 * covered().map(|usage| usage.uses).sum::<usize>() as f64 / all as f64;
    let (distinct, all_distinct) = (covered().count(), usage.len());
    Some(format!("{share:.1}% of the words have a vector: {distinct} of {all_distinct} distinct words."))
}

/// Empty if there are no vectors.
pub(super) fn weighted_mean(vectors: impl IntoIterator<Item = (impl AsRef<[f32]>, f64)>) -> Vec<f32> {
    let (mut sums, mut total) = (Vec::new(), 0.0);
    for (vector, weight) in vectors {
        sums.resize(vector.as_ref().len(), 0.0);
        sums.iter_mut().zip(vector.as_ref()).for_each(|(sum, &value)| *sum += weight * f64::from(value));
        total += weight;
    }
    sums.into_iter().map(|sum| (sum / total) as f32).collect()
}
