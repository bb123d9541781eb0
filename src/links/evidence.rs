//! What an act itself shows about each pair of a recital and an article, before any training.

use rayon::prelude::*;

use super::comparison::{Comparison, best_text};
use super::graphs::ActGraphs;
use super::references::{AnnexLink, References};
use super::words::ActTerms;
use super::{Level, RecitalAct, RecitalPair, greatest, normalised, order, ratio, top_indices};

/// Adjustments to a fit, which is 1 for a recital's most similar article. The first article gains, since general
/// recitals explain its subject matter. Definitions lose: they share words with every recital, but few explain them.
const FIRST_ARTICLE: f64 = 0.2;
const DEFINITIONS: f64 = -0.15;
const NAMED: f64 = 0.5;

/// Softmax sharpness over the fits: for the order model, and for the recital's own shares.
const PLACING_SHARPNESS: f64 = 7.0;
const SHARPNESS: f64 = 9.0;

/// The share of recitals that are taken to stand out of order.
const OUT_OF_ORDER: f64 = 0.05;

/// How many of a recital's likeliest articles are scored. The rest have almost no chance.
const CANDIDATES: usize = 20;

/// What a model may look at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LinkFeatures {
    /// Text, order, and the graphs of parts and of stems.
    #[default]
    All,
    /// Text and order alone.
    WithoutGraphs,
}

/// An article that a recital may explain.
#[derive(Debug)]
pub(super) struct Candidate {
    pub pair: RecitalPair,
    /// The untrained score. A recital's shares sum to at most 1.
    pub share: f64,
    /// An upper bound on the score, from the similarity of the texts.
    pub ceiling: f64,
    /// Those of text and order, and then those of graphs.
    features: Vec<f32>,
    plain_features: usize,
    /// Each paragraph, with its weight against the article's best.
    paragraphs: Vec<(usize, f64)>,
}

impl Candidate {
    pub fn features(&self, which: LinkFeatures) -> &[f32] {
        &self.features[..if which == LinkFeatures::All { self.features.len() } else { self.plain_features }]
    }

    /// The pairs that it stands for at `level`, each with the factor for its score.
    pub fn pairs(&self, level: Level) -> Vec<(RecitalPair, f64)> {
        if level == Level::Article || self.paragraphs.is_empty() {
            return vec![(self.pair, 1.0)];
        }
        self.paragraphs.iter().map(|&(at, weight)| (RecitalPair { paragraph: Some(at), ..self.pair }, weight)).collect()
    }
}

/// The likeliest articles for each recital of an act, with their untrained scores and their features.
#[derive(Debug)]
pub struct LinkCandidates<'c> {
    /// The act.
    pub act: RecitalAct<'c>,
    words: ActTerms,
    annexed: Vec<AnnexLink>,
    /// In order of recital.
    pub(super) candidates: Vec<Candidate>,
}

impl<'c> LinkCandidates<'c> {
    /// Compares every recital with every article.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn new(act: RecitalAct<'c>) -> Result<Self> {
        let references = References::new(&act);
        let words = ActTerms::new(&act, &references.annexed)?;
        let (height, width) = (act.recitals.len(), act.articles.len());
        let graphs = ActGraphs::new(&act, &words, references.named, &references.cites);
        let annexed = references.annexed;
        let rows: Vec<Comparison> =
            (0..height).into_par_iter().map(|at| Comparison::new(&act, &words, &annexed, at)).collect();
        let kinds = |recital, article| [article == 0, graphs.defines(article), graphs.names(recital, article)];
        let fit = |recital: usize, article: usize| {
            let added = kinds(recital, article).into_iter().zip([FIRST_ARTICLE, DEFINITIONS, NAMED]);
            ratio(rows[recital].similarities[article], rows[recital].best)
                + added.map(|(is, weight)| f64::from(is) * weight).sum::<f64>()
        };
        let grid = |cell: &dyn Fn(usize, usize) -> f64| -> Vec<Vec<f64>> {
            (0..height).map(|recital| (0..width).map(|article| cell(recital, article)).collect()).collect()
        };
        let expected = order::expected(&grid(&|recital, article| (PLACING_SHARPNESS * fit(recital, article)).exp()));
        // How many times likelier than by chance the order makes a pair.
        let odds = |recital: usize, article: usize| {
            (1.0 - OUT_OF_ORDER) * expected[recital][article] * width as f64 + OUT_OF_ORDER
        };
        let weights = grid(&|recital, article| odds(recital, article) * (SHARPNESS * fit(recital, article)).exp());
        let all_shares: Vec<Vec<f64>> = weights.into_iter().map(normalised).collect();
        // Even a recital that explains no article has a best one, so scores are capped by absolute similarity.
        let usual = median_best(&rows);
        let ceiling = |recital: usize, article: usize| match graphs.names(recital, article) {
            true => 1.0,
            false => ratio(rows[recital].similarities[article], usual).sqrt(),
        };

        let length = |part: usize| (1.0 + words.texts.stems(words.text(part)).len() as f64).ln();
        let usual_length = act.articles.iter().map(|&part| length(part)).sum::<f64>() / width as f64;
        // The divisors bring each feature to about the scale of 1.
        let candidate = |recital: usize, article: usize| {
            let (row, share) = (&rows[recital], all_shares[recital][article]);
            let (similarity, column) = (row.similarities[article], rows.iter().map(|row| row.similarities[article]));
            let mut features = vec![
                share,
                share.ln() / 5.0,
                odds(recital, article).ln() / 5.0,
                similarity,
                ratio(similarity, greatest(column.clone())),
                1.0 / (1 + column.filter(|&other| other > similarity).count()) as f64,
                1.0 / (1 + row.similarities.iter().filter(|&&other| other > similarity).count()) as f64,
                (length(act.articles[article]) - usual_length) / 4.0,
                recital as f64 / height as f64,
            ];
            features.extend(row.cosines[article].map(|cosine| ratio(cosine, row.best)));
            features.extend(kinds(recital, article).map(f64::from));
            let plain_features = features.len();
            features.push(row.neighbours.iter().map(|&(other, weight)| weight * all_shares[other][article]).sum());
            features.extend(graphs.of_article(article, &all_shares[recital]));
            features.extend(graphs.of_stems(&words.shared(recital, words.text(act.articles[article]), 1)));
            Candidate {
                pair: RecitalPair { recital, article, paragraph: None },
                share,
                ceiling: ceiling(recital, article),
                features: features.into_iter().map(|value| value as f32).collect(),
                plain_features,
                paragraphs: row.paragraphs[article].clone(),
            }
        };
        let of_recital = |recital: usize| {
            // A link needs a reason: a shared term, or a reference.
            let articles =
                top_indices(&all_shares[recital], CANDIDATES).into_iter().filter(|&at| ceiling(recital, at) > 0.0);
            articles.map(|article| candidate(recital, article)).collect::<Vec<_>>()
        };
        let candidates = (0..height).into_par_iter().flat_map_iter(of_recital).collect();
        Ok(Self { act, words, annexed, candidates })
    }

    /// The terms that do most to tie a pair together.
    pub fn reasons(&self, pair: RecitalPair) -> Vec<String> {
        self.words.reasons(pair.recital, best_text(&self.act, &self.words, &self.annexed, pair))
    }
}

/// The median similarity of a recital's best article, among the recitals that have one.
fn median_best(rows: &[Comparison]) -> f64 {
    let bests: Vec<f64> = rows.iter().map(|row| row.best).collect();
    let order = top_indices(&bests, bests.len());
    order.get(order.len() / 2).map_or(0.0, |&at| bests[at])
}
use crate::error::Result;
