//! `cluster`, on groups that are known.

use std::collections::{BTreeMap, BTreeSet};

use super::{Desk, Outcome, ok};

/// Three subjects of five documents each, and one document with no words.
fn subjects() -> Desk {
    let desk = Desk::with(&[("cases/none.txt", "It is so, and it is not.")]);
    let subjects = [
        ("tax", "income revenue deduction assessment dividend"),
        ("ship", "vessel cargo harbour salvage anchor"),
        ("jury", "verdict witness indictment trial prisoner"),
    ];
    for (subject, words) in subjects {
        for word in words.split(' ') {
            let text = format!("The {subject} is about the {}. The {subject} is here.", words.replace(word, "court"));
            desk.write(&format!("cases/{subject}-{word}.txt"), text.as_bytes());
        }
    }
    desk
}

/// For each cluster, what its ids begin with.
fn kinds(outcome: &Outcome) -> Vec<String> {
    let mut kinds: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (id, cluster) in outcome.column("id").iter().zip(outcome.column("cluster")) {
        kinds.entry(cluster).or_default().insert(id.split('-').next().unwrap().into());
    }
    kinds.into_iter().map(|(cluster, own)| format!("{cluster}:{}", Vec::from_iter(own).join("+"))).collect()
}

#[test]
fn every_method_finds_the_subjects_and_their_number() {
    let desk = subjects();
    let linkages = ["ward", "average", "complete", "single"].map(|own| format!("hierarchical --linkage {own}"));
    for method in linkages.iter().map(String::as_str).chain(["kmeans"]) {
        let found = desk.ok(&format!("cluster cases --method {method}"));
        assert!(found.out.starts_with("id,label,cluster,silhouette,size,terms,typical,"));
        assert_eq!(kinds(&found), [":none", "1:jury", "2:ship", "3:tax"], "{method}");
        assert!(found.column("terms")[0].starts_with("jury; ") && found.err.contains("No cluster for 1 case"));
    }
}

#[test]
fn an_edge_list_is_clustered_by_its_embedding() {
    let pairs = || (0..6).flat_map(|a| (0..a).map(move |b| (a, b)));
    let clique = |name: &str| pairs().map(|(a, b)| format!("{name}-{a} {name}-{b}\n")).collect::<String>();
    let desk = Desk::with(&[("edges.txt", &(clique("a") + &clique("b") + "a-0 b-0\n"))]);
    assert_eq!(kinds(&desk.ok("cluster edges.txt --dimensions 16")), ["1:a", "2:b"]);
    assert!(desk.run("cluster edges.txt --by text").err.contains("--by text"));
}

#[test]
fn clusters_do_not_depend_on_threads() {
    assert_eq!(ok("cluster fixtures --threads 1").out, ok("cluster fixtures --threads 3").out);
}

#[test]
fn what_cannot_be_clustered_is_refused_with_the_reason() {
    let desk = subjects();
    desk.write("long.txt", (0..10_000).map(|at| format!("{at} {}\n", at + 1)).collect::<String>().as_bytes());
    for (line, code, reason) in [
        ("cases --clusters 16", 1, "15 cases with words to compare cannot fill 16 clusters"),
        ("cases --by network", 1, "0 cases with edges"),
        ("cases --linkage ward", 2, "--linkage needs --method hierarchical"),
        ("cases --q 2", 2, "need --by network"),
        ("cases --by text --network terms", 2, "needs a network of cases"),
        ("long.txt --method hierarchical", 1, "at most 10,000 nodes, not 10,001"),
    ] {
        let outcome = desk.run(&format!("cluster {line}"));
        assert!(outcome.code == code && outcome.err.contains(reason), "{line}: {}", outcome.err);
    }
}
