//! How alike one recital is to each article, paragraph and other recital. An annex's sentences count as passages of
//! the articles that bring it in.

use std::collections::BTreeMap;

use super::references::Annexed;
use super::words::Words;
use super::{Act, Pair, greatest, leading, ratio, shares};

/// The weights of the five cosines in a pair's similarity: with the article by stems and by phrases, with its best
/// passage by stems and by phrases, and with its heading.
const COSINE_WEIGHTS: [f64; 5] = [1.0, 1.0, 1.0, 1.0, 0.5];

/// A paragraph weighs exp(-sharpness × its shortfall from the article's best). A recital often explains several.
const PARAGRAPH_SHARPNESS: f64 = 4.0;

/// So many of the most similar recitals are a recital's neighbours.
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
    pub fn new(act: &Act<'_>, words: &Words, annexed: &[Annexed], recital: usize) -> Self {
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
        for bringers in annexed.chunk_by(|a, b| a.annex == b.annex) {
            let best = [&stems, &phrases].map(|by| greatest(words.sentences(bringers[0].annex).map(|text| by[text])));
            let raise = |value: &mut f64, to: f64| *value = value.max(to);
            for bringer in bringers {
                cosines[bringer.article][2..4].iter_mut().zip(best).for_each(|(own, best)| raise(own, best));
                if let Some(at) = bringer.paragraph {
                    raise(by_annex.entry(at).or_default(), best[0] + best[1]);
                }
            }
        }
        let similarity = |own: &[f64; 5]| own.iter().zip(COSINE_WEIGHTS).map(|(cosine, weight)| cosine * weight).sum();
        let similarities: Vec<f64> = cosines.iter().map(similarity).collect();
        let paragraphs = |article| {
            let closeness =
                |at| (stems[words.text(at)] + phrases[words.text(at)]).max(*by_annex.get(&at).unwrap_or(&0.0));
            let own = || act.paragraphs(article).map(|at| (at, closeness(at)));
            let best = greatest(own().map(|own| own.1));
            own().map(|(at, own)| (at, (PARAGRAPH_SHARPNESS * ratio(own - best, best)).exp())).collect()
        };
        let mut others = stems[..act.recitals.len()].to_vec();
        others[recital] = 0.0;
        let nearest = leading(&others, NEIGHBOURS);
        let weights = shares(nearest.iter().map(|&other| others[other].powi(2)).collect());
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
pub(super) fn best_text(act: &Act<'_>, words: &Words, annexed: &[Annexed], pair: Pair) -> usize {
    let target = pair.paragraph.unwrap_or(act.articles[pair.article]);
    let is_its =
        |own: &&Annexed| own.article == pair.article && pair.paragraph.is_none_or(|_| own.paragraph == pair.paragraph);
    let mut sentences = annexed.iter().filter(is_its).flat_map(|own| words.sentences(own.annex)).peekable();
    if sentences.peek().is_none() {
        return words.text(target);
    }
    let [stems, phrases] = words.cosines(pair.recital);
    let closeness = |text: usize| stems[text] + phrases[text];
    let passages = act.passages[pair.article].iter().filter(|_| pair.paragraph.is_none());
    let own = greatest(passages.chain([&target]).map(|&at| closeness(words.text(at))));
    let best = sentences.max_by(|&a, &b| closeness(a).total_cmp(&closeness(b)));
    best.filter(|&text| closeness(text) > own).unwrap_or(words.text(target))
}
