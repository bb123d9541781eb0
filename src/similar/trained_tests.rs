//! What holds for every method that is trained on the corpus.

use super::dense::Dense;
use super::{Settings, Similarity, doc2vec, lda, lsa, word2vec};
use crate::metrics::sampling::{draw_uniform, generator};
use crate::progress::{Progress, Silent};
use crate::text::{Prose, Stemmed};

type Fit = fn(&Stemmed, &Settings, &dyn Progress) -> Dense;

const METHODS: [(&str, Fit); 4] =
    [("lsa", lsa::fit), ("lda", lda::fit), ("word2vec", word2vec::fit), ("doc2vec", doc2vec::fit)];

const COMMON: &str = "court appeal order judge";
const SUBJECTS: [&str; 3] = [
    "murder knife witness blood prison guilt alibi victim",
    "tax income profit revenue assessment deduction capital audit",
    "tenant lease rent landlord eviction premises repair deposit",
];

/// Text `n` is on subject `n % 3`.
fn planted(count: usize) -> Vec<String> {
    let text = |number: usize| {
        let words: Vec<_> = SUBJECTS[number % 3].split(' ').chain(COMMON.split(' ')).collect();
        let random = &mut generator(1, "test", number);
        (0..40).map(|_| words[draw_uniform(words.len(), random)]).collect::<Vec<_>>().join(" ")
    };
    (0..count).map(text).collect()
}

fn fitted(fit: Fit, known: &[impl AsRef<str> + Sync], drafts: &[&str], dimensions: usize) -> Dense {
    let mut texts = Stemmed::plain(known, &Silent);
    drafts.iter().for_each(|draft| texts.push_query(&[Prose::plain(draft)]));
    fit(&texts, &Settings { dimensions: Some(dimensions), ..Settings::default() }, &Silent)
}

fn scores(method: &Dense, items: impl Iterator<Item = u32> + Clone) -> Vec<f64> {
    items.clone().flat_map(|a| items.clone().map(move |b| method.score(a, b))).collect()
}

#[test]
fn texts_and_short_drafts_find_their_own_subject() {
    for (name, fit) in METHODS {
        let method = fitted(fit, &planted(12), &["knife blood alibi", "income tax audit", "rent lease tenant"], 6);
        let queries: Vec<u32> = (0..15).collect();
        for (query, found) in (0..).zip(method.nearest(&queries, 3, &|_, _| true, &Silent)) {
            let subjects: Vec<_> = found.iter().map(|found| found.node % 3).collect();
            assert_eq!(subjects, [query % 3; 3], "{name}, {query}");
        }
    }
}

#[test]
fn drafts_empty_texts_and_threads_change_nothing_else() {
    let (known, draft) = (planted(6), "tax on rent and profit");
    let padded = [&[String::new()][..], &known].concat();
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    for (name, fit) in METHODS {
        let alone = pool(1).install(|| fitted(fit, &known, &[draft], 4));
        let crowded = pool(3).install(|| fitted(fit, &padded, &["murder by a judge", draft], 4));
        assert_eq!(scores(&alone, 0..7), scores(&crowded, (1..7).chain([8])), "{name}");
    }
}

#[test]
fn tiny_corpora_know_a_copy_and_nothing_of_an_empty_text() {
    let corpora: [&[&str]; 4] =
        [&["tax"], &["tax on rent", "tax on rent"], &["tax on rent", "murder"], &["tax on rent", "", "of the"]];
    for (name, fit) in METHODS {
        for known in corpora {
            let (method, copy) = (fitted(fit, known, &[known[0], "zebra"], 50), known.len() as u32);
            assert!(method.score(0, copy) > 0.999, "{name}, {known:?}");
            assert_eq!([method.score(0, copy + 1), method.score(copy + 1, copy + 1)], [0.0; 2], "{name}, {known:?}");
        }
        assert_eq!(scores(&fitted(fit, &["", "the"], &["tax"], 50), 0..3), [0.0; 9], "{name}");
        assert_eq!(fitted(fit, &[""; 0], &["tax"], 50).score(0, 0), 0.0, "{name}");
    }
}

#[test]
fn lsa_with_every_dimension_is_the_cosine_of_tf_idf() {
    let method = fitted(lsa::fit, &["tax tax rent", "tax murder", "knife"], &[], 50);
    let (shared, own) = (2f64.ln(), 4f64.ln());
    let cosine = 2.0 * shared * shared / ((2.0 * shared).hypot(own) * shared.hypot(own));
    assert!((method.score(0, 1) - cosine).abs() < 1e-5 && method.score(0, 2) < 1e-5);
}
