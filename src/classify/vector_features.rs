//! A text as the mean of the vectors of its stems.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::TrainOptions;
use super::cases::Cases;
use crate::error::{ReadError, Result};
use crate::learn::Matrix;
use crate::learn::text_features::{StemmedRows, masked_stems};
use crate::metrics::Node2Vec;
use crate::metrics::linear::{add_scaled, direction};
use crate::progress::Progress;
use crate::read::read_word_vectors;
use crate::similar::{Settings, word2vec};
use crate::text::Stemmed;
use crate::util::lists::counted;

#[derive(Serialize, Deserialize)]
pub(super) struct VectorFeatures {
    masked_stems: usize,
    /// Each stem's vector, times its idf.
    of_stem: BTreeMap<String, Vec<f32>>,
    /// The mean direction of the known texts, which says nothing of any one.
    centre: Vec<f32>,
}

impl VectorFeatures {
    /// Trains on the `known` rows, or gives each of their stems the vector that a file has for its commonest word.
    pub fn new(
        cases: &Cases<'_>,
        texts: &StemmedRows,
        known: &[usize],
        options: &TrainOptions,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let stemmed = Stemmed::new(known.len(), |place| cases.prose(known[place]), progress)?;
        let vectors: Vec<Option<Vec<f32>>> = match &options.vectors {
            Some(file) => {
                read_word_vectors(file, &Vec::from_iter(stemmed.terms().iter().map(|term| &*term.word)))?.vectors
            }
            None => {
                let walks = Node2Vec { seed: options.seed, ..Node2Vec::default() };
                let settings = Settings { walks, cbow: options.cbow, ..Settings::default() };
                word2vec::stem_vectors(&stemmed, &settings, progress).vectors().map(|it| Some(it.to_vec())).collect()
            }
        };
        let weighed = stemmed.terms().iter().zip(stemmed.idfs()).zip(vectors).filter_map(|((term, idf), vector)| {
            Some((term.stem.clone(), Vec::from_iter(vector?.iter().map(|value| value * idf as f32))))
        });
        let of_stem = BTreeMap::from_iter(weighed);
        if let Some(file) = options.vectors.as_ref().filter(|_| of_stem.is_empty()) {
            return Err(ReadError::new(file, "it has none of the texts' words").into());
        }
        let centre = vec![0.0; of_stem.values().next().map_or(0, Vec::len)];
        let mut features = Self { masked_stems: masked_stems(options.no_headings), of_stem, centre };
        let directions = features.directions(texts);
        for direction in known.iter().filter_map(|&row| directions[row].as_ref()) {
            add_scaled(&mut features.centre, 1.0 / known.len() as f32, direction);
        }
        Ok(features)
    }

    fn directions(&self, texts: &StemmedRows) -> Vec<Option<Vec<f32>>> {
        let by_number = Vec::from_iter(texts.stemmed().terms().iter().map(|term| self.of_stem.get(&term.stem)));
        let of_row = |row| {
            let mut sum = vec![0.0; self.centre.len()];
            for (stem, count) in counted(texts.body(row, self.masked_stems).to_vec()) {
                by_number[stem as usize].inspect(|vector| add_scaled(&mut sum, 1.0 + (count as f32).ln(), vector));
            }
            direction(&sum)
        };
        (0..texts.stemmed().count()).into_par_iter().map(of_row).collect()
    }

    /// Each row has length 1, or is empty if it has no known stem.
    pub fn features(&self, texts: &StemmedRows) -> Matrix {
        let centred = |mut vector: Vec<f32>| {
            add_scaled(&mut vector, -1.0, &self.centre);
            direction(&vector)
        };
        let rows = self.directions(texts).into_iter().map(|row| row.and_then(centred));
        Matrix::from_dense(self.centre.len(), rows.map(|row| row.unwrap_or_else(|| vec![0.0; self.centre.len()])))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.centre.len()).map(|dimension| format!("word vector:{dimension}"))
    }
}
