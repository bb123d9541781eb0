//! The methods that match words and phrases, against plain twins; and what holds for every method of documents.

use std::collections::{BTreeMap, BTreeSet};

use clap::ValueEnum;
use lexgraph::corpus::{Corpus, Draft};
use lexgraph::document::{Document, Metadata};
use lexgraph::graph::NodeId;
use lexgraph::network;
use lexgraph::progress::Silent;
use lexgraph::similar::{Collection, Match, Method, Settings};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Each is its own stem.
const WORDS: [&str; 8] = ["tax", "land", "writ", "bond", "lien", "debt", "tort", "jail"];

type Text = Vec<&'static str>;
type Bag = BTreeMap<Text, f64>;

fn documents(texts: &[impl AsRef<str>]) -> Vec<Document> {
    let document = |(id, text): (usize, &str)| Document {
        metadata: Metadata { id: id.to_string(), ..Metadata::default() },
        text: text.into(),
    };
    texts.iter().map(AsRef::as_ref).enumerate().map(document).collect()
}

fn with_collection<T>(corpus: &Corpus, drafts: &[Draft], work: impl FnOnce(&Collection) -> T) -> T {
    work(&Collection::new(&network::citations(corpus, &Silent).unwrap(), Some(corpus), drafts))
}

fn bag(text: &[&'static str]) -> Bag {
    let mut bag = Bag::new();
    text.windows(1).chain(text.windows(2)).for_each(|gram| *bag.entry(gram.to_vec()).or_default() += 1.0);
    bag
}

struct Twin(Vec<Text>);

impl Twin {
    fn rarity(&self, gram: &[&str]) -> f64 {
        let holders = self.0.iter().filter(|text| text.windows(gram.len()).any(|own| own == gram)).count() as f64;
        (1.0 + (self.0.len() as f64 - holders + 0.5) / (holders + 0.5)).ln()
    }

    fn tfidf(&self, a: usize, b: usize) -> f64 {
        let [a, b] = [a, b].map(|text| -> Bag {
            bag(&self.0[text])
                .into_iter()
                .map(|(gram, n)| (gram.clone(), (1.0 + n.ln()) * self.rarity(&gram)))
                .collect()
        });
        let dot = |a: &Bag, b: &Bag| a.iter().map(|(gram, x)| x * b.get(gram).unwrap_or(&0.0)).sum::<f64>();
        (dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()).sqrt()
    }

    /// Lucene's formula, and the most that it can give.
    fn bm25(&self, query: &[&'static str], text: usize) -> (f64, f64) {
        let (own, mean) = (bag(&self.0[text]), self.0.concat().len() as f64 / self.0.len() as f64);
        bag(query).keys().fold((0.0, 0.0), |(score, most), gram| {
            let n = own.get(gram).unwrap_or(&0.0);
            let earned = n / (n + 1.2 * (0.25 + 0.75 * self.0[text].len() as f64 / mean));
            (score + self.rarity(gram) * earned, most + self.rarity(gram))
        })
    }

    fn passages(&self, query: usize, text: usize) -> f64 {
        let query = &self.0[query];
        let starts = (0..query.len()).step_by(20).filter(|&start| start == 0 || start + 20 < query.len());
        let (scores, most) = starts.map(|start| self.bm25(&query[start..query.len().min(start + 40)], text)).unzip();
        let best_three = |mut values: Vec<f64>| {
            values.sort_by(|a, b| b.total_cmp(a));
            values.iter().take(3).sum::<f64>()
        };
        best_three(scores) / best_three(most)
    }

    fn search(&self, method: Method, query: usize, text: usize) -> f64 {
        let (score, most) = self.bm25(&self.0[query], text);
        match method {
            Method::Tfidf => self.tfidf(query, text),
            Method::Bm25 => (score / most).sqrt(),
            _ => self.passages(query, text).sqrt(),
        }
    }

    fn pair(&self, method: Method, a: usize, b: usize) -> f64 {
        let bm25 = |query: usize, text| self.bm25(&self.0[query], text).0;
        match method {
            Method::Tfidf => self.tfidf(a, b),
            Method::Bm25 => ((bm25(a, b) + bm25(b, a)) / (bm25(a, a) + bm25(b, b))).sqrt(),
            _ => ((self.passages(a, b) + self.passages(b, a)) / 2.0).sqrt(),
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn pairs_and_searches_match_the_textbook_formulas(
        texts in prop::collection::vec(prop::collection::vec(prop::sample::select(&WORDS), 1..130), 2..5),
    ) {
        let corpus = Corpus::new(documents(&texts.iter().map(|text| text.join(" ")).collect::<Vec<_>>()), &Silent);
        let twin = Twin(texts);
        with_collection(&corpus, &[], |cases| {
            for method in [Method::Tfidf, Method::Bm25, Method::Passages] {
                let similarity = method.fit(cases, &Settings::default(), &Silent).unwrap();
                let found = similarity.nearest(&[0], 10, &|_, _| true, &Silent).concat();
                for other in 1..twin.0.len() {
                    let searched = found.iter().find(|found| found.node as usize == other).map_or(0.0, |own| own.score);
                    assert!((searched - twin.search(method, 0, other)).abs() < 1e-9, "{method:?}");
                    assert!((similarity.score(0, other as NodeId) - twin.pair(method, 0, other)).abs() < 1e-9, "{method:?}");
                }
            }
        });
    }
}

const CASES: [&str; 5] = [
    "The tax on land was void under 26 U.S.C. § 61. A lien for the tax fails with it. Holt v. Marsh, 5 U.S. 1.",
    "A tax lien on land binds the buyer, 26 U.S.C. § 61. See Holt v. Marsh, 5 U.S. 1; Kent v. Lyle, 6 U.S. 2.",
    "The prisoner sought a writ under 28 U.S.C. § 2254. No jail may hold him without counsel. Roe v. Pike, 7 U.S. 3.",
    "Counsel must be given to a prisoner who seeks the writ, 28 U.S.C. § 2254. Roe v. Pike, 7 U.S. 3.",
    "The ship sank.",
];
const DRAFTS: [&str; 2] = [
    "Is a lien on land for a void tax good, given 26 U.S.C. § 61 and Holt v. Marsh, 5 U.S. 1?",
    "The prisoner wants counsel and a writ, and owes a tax. Kent v. Lyle, 6 U.S. 2.",
];

fn methods() -> impl Iterator<Item = Method> {
    Method::value_variants().iter().copied().filter(|own| !matches!(own, Method::Vectors | Method::Transformer))
}

fn search(method: Method, drafts: &[&str], query: impl Fn(&Collection) -> NodeId) -> Vec<Match> {
    let corpus = Corpus::new(documents(&CASES), &Silent);
    with_collection(&corpus, &corpus.drafts(documents(drafts), &[]).unwrap(), |cases| {
        let similarity = method.fit(cases, &Settings::default(), &Silent).unwrap();
        similarity.nearest(&[query(cases)], 20, &|_, _| true, &Silent).concat()
    })
}

#[test]
fn a_draft_changes_no_score_but_its_own() {
    for method in methods() {
        let first_draft = |cases: &Collection| cases.known() as NodeId;
        assert_eq!(search(method, &DRAFTS, first_draft), search(method, &DRAFTS[..1], first_draft), "{method:?}");
        assert_eq!(search(method, &DRAFTS, |_| 1), search(method, &[], |_| 1), "{method:?}");
    }
}

#[test]
fn a_draft_on_tax_finds_the_tax_cases_first() {
    // Nothing cites a draft, only the authorities have citing text, and five texts are too few for topics.
    for method in methods().filter(|own| !matches!(own, Method::Cocitation | Method::CitingText | Method::Lda)) {
        let found = search(method, &DRAFTS, |cases| cases.known() as NodeId);
        let held: BTreeSet<NodeId> = found.iter().map(|found| found.node).filter(|&node| node < 5).take(2).collect();
        assert_eq!(held, [0, 1].into(), "{method:?}: {found:?}");
    }
}

#[test]
fn pairs_are_symmetric_and_between_0_and_1() {
    with_collection(&Corpus::new(documents(&CASES), &Silent), &[], |cases| {
        for method in methods() {
            let similarity = method.fit(cases, &Settings::default(), &Silent).unwrap();
            for (a, b) in cases.graph().nodes().flat_map(|a| (0..=a).map(move |b| (a, b))) {
                let score = similarity.score(a, b);
                assert!((0.0..=1.0).contains(&score) && score == similarity.score(b, a), "{method:?}, {a} and {b}");
            }
        }
    });
}

#[test]
fn a_case_that_is_only_cited_is_found_by_what_is_said_of_it() {
    let found = search(Method::CitingText, &["counsel for a prisoner"], |cases| cases.known() as NodeId);
    let corpus = Corpus::new(documents(&CASES), &Silent);
    let ids: Vec<&str> = found.iter().map(|found| &*corpus.authorities()[found.node as usize].id).collect();
    assert_eq!(ids, ["7 U.S. 3"]);
}

#[test]
fn walks_over_provisions_join_cases_that_cite_no_case() {
    let texts =
        ["It arises under 42 U.S.C. § 1983.", "So does this, 42 U.S.C. § 1983.", "See 42 U.S.C. § 2000.", "No."];
    with_collection(&Corpus::new(documents(&texts), &Silent), &[], |cases| {
        let scores = |method: Method| {
            method.fit(cases, &Settings::default(), &Silent).unwrap().scores(&[(0, 1), (0, 2), (0, 3)], &Silent)
        };
        assert_eq!(scores(Method::Diffusion), [0.0; 3]);
        for method in [Method::Walks, Method::Statutes] {
            let scores = scores(method);
            assert!(scores[0] > scores[1] && scores[1] > 0.0 && scores[2] == 0.0, "{method:?}: {scores:?}");
        }
    });
}
