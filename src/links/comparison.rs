//! The similarity of one recital to each article, paragraph and other recital. An annex's sentences count as passages
//! of the articles that refer to it.

use std::collections::BTreeMap;

use super::references::AnnexLink;
use super::words::ActTerms;
use super::{RecitalAct, RecitalPair, greatest, normalised, ratio, top_indices};

/// The weights of the five cosines in a pair's similarity: with the article by stems and by phrases, with its best
/// passage by stems and by phrases, and with its heading.
const COSINE_WEIGHTS: [f64; 5] = [1.0, 1.0, 1.0, 1.0, 0.5];

/// A paragraph weighs exp(-sharpness × its shortfall from the article's best). A recital often explains several.
const PARAGRAPH_SHARPNESS: f64 = 4.0;

/// How many of the most similar recitals count as a recital's neighbours.
const NEIGHBOURS: usize = 5;

/// How one recital compares with the rest of the act.
pub(super) struct Comparison {
    /// By article.
    pub cosines: Vec<[f64; 5]>,
    pub similarities: Vec<f64>,
    pub best: f64,
    pub paragraphs: Vec<Vec<(usize, f64)>>,
    /// The most similar recitals, with weights that sum to 1.
    pub neighbours: Vec<(usize, f64)>,
}

impl Comparison {
    pub fn new(act: &RecitalAct<'_>, words: &ActTerms, annexed: &[AnnexLink], recital: usize) -> Self {
        let [stems, phrases] = words.cosines(recital);
        let of_article = |article: usize| {
            let (whole, passages) = (words.text(act.articles[article]), &act.passages[article]);
            let best = |by: &[f64]| match passages.is_empty() {
                true => by[whole],
                false => greatest(passages.iter().map(|&at| by[words.text(at)])),
            };
            [stems[whole], phrases[whole], best(&stems), best(&phrases), stems[words.heading(article)]]
        };
        let mut cosines: Vec<[f64; 5]> = (0..act.articles.len()).map(of_article).collect();
        let mut by_annex: BTreeMap<usize, f64> = BTreeMap::new();
        for citing_articles in annexed.chunk_by(|a, b| a.annex == b.annex) {
            let best =
                [&stems, &phrases].map(|by| greatest(words.sentences(citing_articles[0].annex).map(|text| by[text])));
            let raise = |value: &mut f64, to: f64| *value = value.max(to);
            for citing in citing_articles {
                cosines[citing.article][2..4].iter_mut().zip(best).for_each(|(cosine, best)| raise(cosine, best));
                if let Some(at) = citing.paragraph {
                    raise(by_annex.entry(at).or_default(), best[0] + best[1]);
                }
            }
        }
        let similarity =
            |cosines: &[f64; 5]| cosines.iter().zip(COSINE_WEIGHTS).map(|(cosine, weight)| cosine * weight).sum();
        let similarities: Vec<f64> = cosines.iter().map(similarity).collect();
        let paragraphs = |article| {
            let closeness =
                |at| (stems[words.text(at)] + phrases[words.text(at)]).max(*by_annex.get(&at).unwrap_or(&0.0));
            let scored = || act.paragraphs(article).map(|at| (at, closeness(at)));
            let best = greatest(scored().map(|paragraph| paragraph.1));
            scored().map(|(at, score)| (at, (PARAGRAPH_SHARPNESS * ratio(score - best, best)).exp())).collect()
        };
        let mut others = stems[..act.recitals.len()].to_vec();
        others[recital] = 0.0;
        let nearest = top_indices(&others, NEIGHBOURS);
        let weights = normalised(nearest.iter().map(|&other| others[other].powi(2)).collect());
        Self {
            best: greatest(similarities.iter().copied()),
            paragraphs: (0..act.articles.len()).map(paragraphs).collect(),
            neighbours: nearest.into_iter().zip(weights).collect(),
            cosines,
            similarities,
        }
    }
}

/// The text that shows why a pair is linked: its target, unless a sentence of an annex is closer than any passage.
pub(super) fn best_text(act: &RecitalAct<'_>, words: &ActTerms, annexed: &[AnnexLink], pair: RecitalPair) -> usize {
    let target = pair.paragraph.unwrap_or(act.articles[pair.article]);
    let is_its = |link: &&AnnexLink| {
        link.article == pair.article && pair.paragraph.is_none_or(|_| link.paragraph == pair.paragraph)
    };
    let mut sentences = annexed.iter().filter(is_its).flat_map(|link| words.sentences(link.annex)).peekable();
    if sentences.peek().is_none() {
        return words.text(target);
    }
    let [stems, phrases] = words.cosines(pair.recital);
    let closeness = |text: usize| stems[text] + phrases[text];
    let passages = act.passages[pair.article].iter().filter(|_| pair.paragraph.is_none());
    let best_passage = greatest(passages.chain([&target]).map(|&at| closeness(words.text(at))));
    let best = sentences.max_by(|&a, &b| closeness(a).total_cmp(&closeness(b)));
    best.filter(|&text| closeness(text) > best_passage).unwrap_or(words.text(target))
}
