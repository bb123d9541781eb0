//! The stems and phrases that the parts of an act share.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use super::references::AnnexLink;
use super::{RecitalAct, ratio};
use crate::document::Span;
use crate::error::Result;
use crate::progress::Silent;
use crate::text::{Gram, Prose, Stemmed};

/// Terms with their TF-IDF weights, sorted by term and scaled to unit length.
type SparseVector = Vec<(Gram, f64)>;

/// The most terms that are given as the reasons for a link.
const MAX_REASONS: usize = 5;

/// The vectors of an act's texts. Texts are numbered: recitals, articles, annexes, headings, passages, and then the
/// annexes' sentences.
#[derive(Debug)]
pub(super) struct ActTerms {
    pub texts: Stemmed,
    /// Of single stems, and of phrases of two.
    vectors: [Vec<SparseVector>; 2],
    /// For each term, the texts that hold it, with its weight there.
    postings: HashMap<Gram, Vec<(usize, f64)>>,
    /// The text of each part that has one.
    text_of: Vec<usize>,
    first_heading: usize,
    /// The texts that are each annex's sentences.
    sentences: BTreeMap<usize, Range<usize>>,
}

impl ActTerms {
    pub fn new(act: &RecitalAct<'_>, annexed: &[AnnexLink]) -> Result<Self> {
        let mut annexes: Vec<usize> = annexed.iter().map(|link| link.annex).collect();
        annexes.dedup();
        let whole = act.recitals.len() + act.articles.len() + annexes.len();
        let parts = [&act.recitals[..], &act.articles, &annexes, &act.articles, &act.passages.concat()].concat();
        let is_heading = |text: usize| (whole..whole + act.articles.len()).contains(&text);
        let language = act.corpus.entries()[act.document].language;
        let (mut pieces, mut sentences) = (Vec::new(), BTreeMap::new());
        for annex in annexes {
            let (prose, first) = (act.corpus.part_prose(act.document, annex)?, parts.len() + pieces.len());
            sentences.insert(annex, first..first + prose.sentences.len());
            pieces.extend(prose.sentences.iter().map(|sentence| single_sentence(&prose, sentence)));
        }
        let prose = |text: usize| {
            Ok(match parts.get(text) {
                Some(&part) if is_heading(text) => {
                    vec![Prose { language, ..Prose::plain(act.parts[part].heading.as_deref().unwrap_or("")) }]
                }
                Some(&part) => vec![act.corpus.part_prose(act.document, part)?],
                None => vec![pieces[text - parts.len()].clone()],
            })
        };
        let texts = Stemmed::new(parts.len() + pieces.len(), prose, &Silent)?;
        let vectors = [1, 2].map(|length| vectors(&texts, length, whole));
        let mut postings: HashMap<Gram, Vec<(usize, f64)>> = HashMap::default();
        for (text, vector) in vectors.iter().flat_map(|all| all.iter().enumerate()) {
            vector.iter().for_each(|&(term, weight)| postings.entry(term).or_default().push((text, weight)));
        }
        let mut text_of = vec![usize::MAX; act.parts.len()];
        (0..parts.len()).filter(|&text| !is_heading(text)).for_each(|text| text_of[parts[text]] = text);
        Ok(Self { texts, vectors, postings, text_of, first_heading: whole, sentences })
    }

    /// The text of a recital, an article, an annex or a passage, by its position among the parts.
    pub fn text(&self, part: usize) -> usize {
        self.text_of[part]
    }

    /// The text that is an article's heading.
    pub fn heading(&self, article: usize) -> usize {
        self.first_heading + article
    }

    /// The texts that are an annex's sentences.
    pub fn sentences(&self, annex: usize) -> Range<usize> {
        self.sentences[&annex].clone()
    }

    /// The cosine of one text with every text: by stems, and by phrases.
    pub fn cosines(&self, text: usize) -> [Vec<f64>; 2] {
        self.vectors.each_ref().map(|vectors| {
            let mut cosines = vec![0.0; vectors.len()];
            for (term, weight) in &vectors[text] {
                self.postings[term].iter().for_each(|&(other, theirs)| cosines[other] += weight * theirs);
            }
            cosines
        })
    }

    /// Each run of `length` stems in text `a` that `b` also holds, once, with what it adds to their cosine.
    pub fn shared(&self, a: usize, b: usize, length: usize) -> Vec<(&[u32], f64)> {
        let weight = |text: usize, run| {
            let vector = &self.vectors[length - 1][text];
            vector.binary_search_by_key(&Gram::of(run), |term| term.0).ok().map(|at| vector[at].1)
        };
        let mut runs: Vec<&[u32]> = self.texts.stems(a).windows(length).collect();
        runs.sort_unstable();
        runs.dedup();
        runs.into_iter().filter_map(|run| Some((run, weight(b, run)? * weight(a, run)?))).collect()
    }

    /// The shared phrases and words that weigh most, with no stem twice.
    pub fn reasons(&self, a: usize, b: usize) -> Vec<String> {
        let mut terms = [self.shared(a, b, 2), self.shared(a, b, 1)].concat();
        terms.sort_by(|x, y| (y.1 * y.0.len() as f64).total_cmp(&(x.1 * x.0.len() as f64)));
        let mut chosen: Vec<&[u32]> = Vec::new();
        for (run, _) in terms {
            if chosen.len() < MAX_REASONS && !chosen.iter().any(|taken| taken.iter().any(|stem| run.contains(stem))) {
                chosen.push(run);
            }
        }
        let word = |&stem: &u32| self.texts.terms()[stem as usize].word.as_str();
        chosen.into_iter().map(|run| run.iter().map(word).collect::<Vec<_>>().join(" ")).collect()
    }
}

/// One sentence of some prose.
fn single_sentence<'t>(prose: &Prose<'t>, sentence: &Span) -> Prose<'t> {
    let later = &prose.masked[prose.masked.partition_point(|span| span.end <= sentence.start)..];
    let masked = later.iter().take_while(|span| span.start < sentence.end).cloned().collect();
    Prose { sentences: vec![sentence.clone()], masked, text: prose.text.clone(), ..*prose }
}

/// Each text's runs of `length` stems, weighed by (1 + ln tf) × ln((1 + n) / (1 + df)) over the first `whole` texts.
fn vectors(texts: &Stemmed, length: usize, whole: usize) -> Vec<SparseVector> {
    let count = |text| {
        let mut terms = Gram::counted([texts.stems(text)], length);
        terms.retain(|term| term.0.stem_count() == length);
        terms
    };
    let counts: Vec<Vec<(Gram, u32)>> = (0..texts.count()).map(count).collect();
    let mut df: HashMap<Gram, f64> = HashMap::default();
    counts[..whole].iter().flatten().for_each(|term| *df.entry(term.0).or_default() += 1.0);
    let weigh = |&(term, count): &(Gram, u32)| {
        let idf = ((1.0 + whole as f64) / (1.0 + df.get(&term)?)).ln();
        (idf > 0.0).then(|| (term, (1.0 + f64::from(count).ln()) * idf))
    };
    let vector = |counts: &Vec<(Gram, u32)>| {
        let mut vector: SparseVector = counts.iter().filter_map(weigh).collect();
        let size = vector.iter().map(|term| term.1 * term.1).sum::<f64>().sqrt();
        vector.iter_mut().for_each(|term| term.1 = ratio(term.1, size));
        vector
    };
    counts.iter().map(vector).collect()
}
