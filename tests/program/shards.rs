//! Work that is shared between machines.

use crate::{Desk, PROJECT};

#[test]
fn merged_shards_are_the_whole_corpus_with_its_formex_act() {
    let desk = Desk::with(&[]);
    let sources = format!("fixtures \"{PROJECT}/tests/acts/formex\"");
    let shards: Vec<String> = (1..=15).map(|number| format!("{number}.lexgraph")).collect();
    (1..).zip(&shards).for_each(|(number, file)| _ = desk.ok(&format!("add {file} {sources} --shard {number}/15")));
    assert!(desk.ok("info 2.lexgraph").out.contains("documents,2\n"));
    desk.ok(&format!("add all.lexgraph {}", shards.join(" ")));
    for question in ["export", "split --into parts"] {
        assert_eq!(desk.ok(&format!("{question} all.lexgraph")).out, desk.ok(&format!("{question} {sources}")).out);
    }
}

#[test]
fn the_sums_of_all_shards_give_every_digit_and_no_others_are_taken() {
    let edges = (0..3000_u32).map(|edge| format!("{} {} {}\n", edge % 701, edge * edge % 997, 1 + edge % 7));
    let desk = Desk::with(&[("net.edges", &edges.collect::<String>())]);
    let rank = "rank net.edges --by betweenness,closeness,harmonic";
    (1..=3).for_each(|number| _ = desk.ok(&format!("{rank} --shard {number}/3 -o {number}.sums")));
    assert_eq!(desk.ok(&format!("{rank} --sums 3.sums 1.sums 2.sums")).out, desk.ok(rank).out);
    desk.ok("rank net.edges --by closeness --shard 1/1 -o near.sums");
    for (options, problem) in [
        ("--sums near.sums", "had --by betweenness"),
        ("--sums 1.sums 2.sums", "each shard"),
        ("--sums 1.sums 2.sums 2.sums 3.sums", "each shard"),
        ("--undirected --sums 1.sums 2.sums 3.sums", "1.sums: its sums are of another network"),
        ("--sums net.edges", "net.edges: not a whole file"),
        ("--shard 4/3 -o 4.sums", "from 1 to N"),
        ("--shard 1/3", "FILE.sums"),
    ] {
        assert!(desk.run(&format!("{rank} {options}")).err.contains(problem), "{options}");
    }
}
