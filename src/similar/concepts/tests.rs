use super::*;
use crate::progress::Silent;
use crate::text::Prose;

const SEARCH: &str = "The police searched the house. ";
const COUNSEL: &str = "The prisoner wanted a lawyer. ";
const SCHOOL: &str = "The school excluded a pupil. ";

fn texts() -> Stemmed {
    let texts = [
        SEARCH.repeat(12) + &COUNSEL.repeat(4),
        SEARCH.repeat(4) + &SCHOOL.repeat(4),
        String::new(),
        COUNSEL.repeat(3) + SCHOOL,
        "Tariffs rose.".into(),
    ];
    Stemmed::plain(&texts, &Silent)
}

#[test]
fn an_edge_needs_four_sentences_and_a_text_without_one_is_plain() {
    let texts = texts();
    let finder = ConceptFinder::of_texts(&texts, 0);
    let shape = |text| {
        let Judgment { concepts, is_plain } = finder.find(text).unwrap();
        (is_plain, Vec::from_iter(concepts.iter().map(|found| (found.stems.len(), found.sentences, found.share))))
    };
    assert_eq!(shape(0), (false, vec![(3, 12, 0.75), (3, 4, 0.25)]));
    assert_eq!(shape(2), (false, vec![]));
    assert_eq!(shape(3), (true, vec![(6, 4, 1.0)]));
}

#[test]
fn the_average_is_the_one_worked_by_hand() {
    let texts = texts();
    let finder = ConceptFinder::of_texts(&texts, 0);
    let found = Comparison::new(&finder.find(0).unwrap(), &finder.find(1).unwrap());
    // The shared concept is 3/4 of one text and 1/2 of the other, so 5/8 matches fully and the rest not at all.
    assert!((found.score - (1.0 - 0.375 * 0.375)).abs() < 1e-6, "{found:?}");
    assert!((found.weights.iter().sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn a_search_gives_the_symmetric_scores_of_pairs_and_a_draft_changes_none() {
    let mut texts = texts();
    let without = fit(&texts, 0, &Silent).unwrap();
    texts.push_query(&[Prose::plain(&(SCHOOL.repeat(5) + SEARCH))]);
    let concepts = fit(&texts, 0, &Silent).unwrap();
    for (query, found) in (0..).zip(concepts.nearest(&[0, 1, 2, 3, 4, 5], 9, &|_, node| node != 3, &Silent)) {
        let others = (0..5).filter(|&node| node != query && node != 3);
        assert_eq!(found, Ranking::best(9, others.map(|node| Match { node, score: concepts.score(node, query) })));
        assert_eq!(found.is_empty(), query == 2 || query == 4);
    }
    assert_eq!(concepts.score(1, 3), without.score(1, 3));
    assert_eq!(concepts.score(2, 2), 0.0);
    assert!((concepts.score(0, 0) - 1.0).abs() < 1e-6);
}
