//! The similarity methods that take what others have trained.

use crate::Desk;

fn desk() -> Desk {
    Desk::with(&[
        ("cases/a.txt", "The tenant and the tenant had a lease."),
        ("cases/b.txt", "The landlord had a lease."),
        ("cases/c.txt", "The murder was with a xyzzy."),
        ("v.txt", "the 9 9\ntenant 4 0\nlandlord 3 1\nlease 2 0\nmurder 0 4\nkilling 0 3\n"),
        ("other.txt", "mieter 1 0\n"),
        ("pairs.csv", "first,second\na,b\na,c\n"),
    ])
}

#[test]
fn word_vectors_are_weighted_by_rarity_and_centred() {
    let outcome = desk().ok("similar cases --pairs pairs.csv --method vectors --vectors v.txt --format csv");
    let (rare, common) = (2f64.ln() + 1.0, (4f64 / 3.0).ln() + 1.0);
    let a = [(8.0 * rare + 2.0 * common) / (2.0 * rare + common), 0.0];
    let b = [(3.0 * rare + 2.0 * common) / (rare + common), rare / (rare + common)];
    let centre = [(a[0] + b[0]) / 4.0, (b[1] + 4.0) / 4.0];
    let [a, b] = [a, b].map(|[x, y]| (y - centre[1]).atan2(x - centre[0]));
    let scores: Vec<f64> = outcome.column("score").iter().map(|score| score.parse().unwrap()).collect();
    assert!((scores[0] - (a - b).cos()).abs() < 1e-5 && scores[1] == 0.0, "{scores:?}");
    assert!(outcome.err.contains("85.7% of the words have a vector: 4 of 5"), "{}", outcome.err);
}

#[test]
fn a_query_may_use_words_that_no_case_has_and_changes_no_other_query() {
    let (desk, line) = (desk(), "similar cases --method vectors --vectors v.txt --format csv --text killing");
    let alone = desk.ok(line);
    assert_eq!(alone.column("id"), ["c"]);
    let with_another = desk.ok(&format!("{line} --text \"tenant lease murder\""));
    assert_eq!(with_another.column("score")[0], alone.column("score")[0]);
}

#[test]
fn what_a_method_lacks_is_named() {
    let mut faults = vec![
        ("vectors", "needs --vectors FILE"),
        ("vectors --vectors other.txt", "other.txt: it has none of the texts' words"),
    ];
    faults.push(if cfg!(feature = "transformer") {
        ("transformer --model cases", "cases: it has no modules.json")
    } else {
        ("transformer", "--features transformer")
    });
    for (method, expected) in faults {
        let outcome = desk().run(&format!("similar cases --all --method {method}"));
        assert!(outcome.code != 0 && outcome.err.contains(expected), "{}", outcome.err);
    }
}

/// The sentences and the cosines are those of the quickstart in the documentation of sentence-transformers.
#[cfg(feature = "transformer")]
#[test]
fn the_default_transformer_gives_its_published_cosines() {
    let desk = Desk::with(&[
        (
            "texts.csv",
            "id,text\na,The weather is lovely today.\nb,It's so sunny outside!\nc,He drove to the stadium.\n",
        ),
        ("pairs.csv", "first,second\na,b\na,c\nb,c\n"),
    ]);
    let scores = desk.ok("similar texts.csv --pairs pairs.csv --method transformer").column("score");
    for (score, published) in scores.iter().zip([0.6660, 0.1046, 0.1411]) {
        assert!((score.parse::<f64>().unwrap() - published).abs() < 1e-4, "{scores:?}");
    }
}
