use super::{Desk, Outcome, ok};

const TWO_LAYERS: &str = "source,target,layer\na,b,work\na,c,work\nb,c,work\nc,d,work\na,b,lunch\na,d,lunch\nd,e,lunch";

fn on_two_layers(line: &str) -> Outcome {
    Desk::with(&[("e.csv", TWO_LAYERS)]).run(line)
}

/// The values of a column, in the order of the ids.
fn by_id(outcome: &Outcome, column: &str) -> Vec<f64> {
    let mut rows: Vec<_> = outcome.column("id").into_iter().zip(outcome.column(column)).collect();
    rows.sort();
    rows.iter().map(|(_, value)| value.parse().unwrap()).collect()
}

#[track_caller]
fn assert_refused(outcome: Outcome, code: i32, cause: &str) {
    assert!(outcome.code == code && outcome.err.contains(cause) && outcome.out.is_empty(), "{}", outcome.err);
}

#[test]
fn core_and_clustering_see_one_edge_per_pair() {
    let ranked = on_two_layers("rank e.csv --undirected --by core,clustering");
    assert_eq!(ranked.column("core"), ["2", "2", "2", "2", "1"]);
    assert_eq!(by_id(&ranked, "clustering"), [2.0 / 3.0, 1.0, 2.0 / 3.0, 1.0 / 3.0, 0.0]);
}

#[test]
fn eigenvector_is_refused_on_citations_with_advice_that_works() {
    assert_refused(on_two_layers("rank e.csv --by eigenvector"), 1, "no cycle");
    assert_refused(Desk::with(&[]).run("rank fixtures --by eigenvector"), 1, "use katz, pagerank or authority, or add");
    for line in ["rank fixtures --by katz", "rank fixtures --by eigenvector --undirected"] {
        let ranked = ok(line);
        let measure = line.split(' ').nth(3).unwrap();
        assert!((by_id(&ranked, measure).iter().map(|score| score * score).sum::<f64>() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn katz_states_a_lowered_factor_which_can_be_passed_back() {
    let desk = Desk::with(&[("e.txt", "a b 100\nb a 100\nb c 1")]);
    let ranked = desk.ok("rank e.txt --by katz");
    assert!(ranked.err.contains("used --alpha 0.0085"), "{}", ranked.err);
    assert_eq!(desk.ok("rank e.txt --by katz --alpha 0.0085").out, ranked.out);
    assert_refused(desk.run("rank e.txt --by katz --alpha 0.1"), 1, "lower --alpha");
}

#[test]
fn a_sample_states_its_error_and_follows_the_seed() {
    let job = "rank fixtures --undirected --by betweenness,harmonic";
    let sampled = ok(&format!("{job} --samples 20"));
    assert_eq!(sampled.err.matches("estimated from 20 sources").count(), 2, "{}", sampled.err);
    assert!(sampled.err.contains("standard error"));
    assert_ne!(ok(&format!("{job} --samples 20 --seed 1")).out, sampled.out);
    assert_eq!(ok(&format!("{job} --samples 66")).out, ok(job).out);
}

#[test]
fn options_that_would_do_nothing_or_are_out_of_range_are_refused() {
    for (line, cause) in [
        ("rank e.csv --samples 50", "--samples needs"),
        ("rank e.csv --by closeness --samples 3", "at least 10"),
        ("rank e.csv --alpha 0.1", "--alpha needs"),
        ("rank e.csv --by katz --alpha nan", "positive"),
        ("rank e.csv --by relevance", "--layer"),
        ("communities e.csv --resolution 0", "positive"),
        ("trace e.csv", "--from"),
        ("trace e.csv --from a --to a", "are both a"),
        ("trace e.csv --main-path --undirected", "direction"),
    ] {
        assert_refused(on_two_layers(line), 2, cause);
    }
}

#[test]
fn multiplex_measures_tell_the_layers_apart() {
    let ranked = on_two_layers("rank e.csv --by layer_degree,neighbourhood,participation");
    assert_eq!(by_id(&ranked, "layer_degree"), [4.0, 3.0, 3.0, 3.0, 1.0]);
    assert_eq!(by_id(&ranked, "degree_lunch"), [2.0, 1.0, 0.0, 2.0, 1.0]);
    assert_eq!(by_id(&ranked, "neighbourhood"), [3.0, 2.0, 3.0, 3.0, 1.0]);
    assert_eq!(by_id(&ranked, "participation"), [1.0, 8.0 / 9.0, 0.0, 8.0 / 9.0, 0.0]);
}

#[test]
fn relevance_weighs_the_selection_against_all_layers_within_the_cut() {
    let job = "rank e.csv --layer work --undirected --by relevance,exclusive_relevance";
    let ranked = on_two_layers(job);
    assert_eq!(by_id(&ranked, "relevance"), [2.0 / 3.0, 1.0, 1.0, 1.0 / 3.0, 0.0]);
    assert_eq!(by_id(&ranked, "exclusive_relevance"), [1.0 / 3.0, 0.5, 1.0, 1.0 / 3.0, 0.0]);
    assert_eq!(by_id(&on_two_layers(&format!("{job} --around a")), "exclusive_relevance"), [0.5, 0.5, 1.0]);
}

#[test]
fn layers_are_counted_and_compared() {
    let counted = on_two_layers("layers e.csv");
    let mut rows: Vec<&str> = counted.out.lines().collect();
    rows.sort_unstable();
    assert_eq!(rows, ["layer,nodes,edges,directed", "lunch,4,3,true", "work,4,4,true"]);
    let compared = on_two_layers("layers e.csv --compare");
    let figure = |name: &str| compared.column(name)[0].parse::<f64>().unwrap();
    assert_eq!((figure("node_jaccard"), figure("edge_jaccard")), (0.6, 1.0 / 6.0));
    assert!((figure("degree_correlation") + 0.5).abs() < 1e-12);
    assert_refused(on_two_layers("layers e.csv --compare --layer work"), 1, "two layers");
}

#[test]
fn the_communities_of_the_fixtures_are_their_lines_of_precedent() {
    let found = ok("communities fixtures");
    let of = |id: &str, column: &str| {
        found.column(column).swap_remove(found.column("id").iter().position(|own| own == id).unwrap())
    };
    for (case, fellow, leader, term) in [
        ("gideon-v-wainwright", "betts-v-brady", "Powell v. Alabama (1932)", "counsel"),
        ("terry-v-ohio", "wolf-v-colorado", "Weeks v. United States (1914)", "search"),
        ("sweatt-v-painter", "plessy-v-ferguson", "Plessy v. Ferguson (1896)", "segregation"),
    ] {
        assert_eq!(of(case, "community"), of(fellow, "community"));
        assert!(of(case, "leaders").contains(leader) && of(case, "terms").contains(term), "{}", found.out);
    }
    assert_ne!(of("gideon-v-wainwright", "community"), of("terry-v-ohio", "community"));
    assert_eq!(ok("communities fixtures --threads 1").out, ok("communities fixtures --threads 3").out);
}

#[test]
fn communities_follow_weights_and_resolution() {
    let desk = Desk::with(&[("e.txt", "a b 1\nb c 9\nc d 1\nd a 9")]);
    let expected = "id,label,community,size,leaders\na,a,1,2,a; d\nd,d,1,2,a; d\nc,c,2,2,c; b\nb,b,2,2,c; b\n";
    assert_eq!(desk.ok("communities e.txt").out, expected);
    assert_eq!(desk.ok("communities e.txt --resolution 0.01").column("community"), ["1"; 4]);
}

#[test]
fn the_multilayer_form_splits_a_layer_that_merging_would_leave_whole() {
    let pairs = "source,target,layer,weight\na,b,light,2\nc,d,light,2\nb,c,light,1\nx,y,heavy,100";
    let desk = Desk::with(&[("e.csv", pairs)]);
    assert_eq!(by_id(&desk.ok("communities e.csv"), "community"), [1.0, 1.0, 1.0, 1.0, 2.0, 2.0]);
    assert_eq!(by_id(&desk.ok("communities e.csv --multilayer"), "community"), [1.0, 1.0, 2.0, 2.0, 3.0, 3.0]);
}

#[test]
fn the_strongest_chain_from_argersinger_to_betts_runs_through_gideon() {
    let (later, middle, earlier) = ("argersinger-v-hamlin", "gideon-v-wainwright", "betts-v-brady");
    let back = ok("trace fixtures --from Argersinger --to \"316 U.S. 455\"");
    assert_eq!(back.column("chain"), ["shortest", "shortest", "strongest", "strongest", "strongest"]);
    assert_eq!(back.column("id"), [later, earlier, later, middle, earlier]);
    assert_eq!(back.column("weight"), ["", "1", "", "2", "4"]);
    assert_eq!(back.column("link")[3], "cited by previous");
    assert!(back.column("sentence")[3].contains("372 U.S. 335"));

    let onward = ok("trace fixtures --from Betts --to Argersinger");
    assert_eq!(onward.column("id"), [earlier, later, earlier, middle, later]);
    assert_eq!(onward.column("year"), ["1942", "1972", "1942", "1963", "1972"]);
    assert_eq!(onward.column("link")[3], "cites previous");
    assert_eq!(onward.column("document"), ["", later, "", middle, later]);
}

#[test]
fn a_step_lists_its_layers_and_a_missing_chain_is_explained() {
    let traced = on_two_layers("trace e.csv --from a --to b");
    assert!(["lunch; work", "work; lunch"].contains(&traced.column("layers")[1].as_str()));
    assert_eq!(traced.column("chain"), ["shortest"; 2]);
    assert_refused(on_two_layers("trace e.csv --from a --to e --layer work"), 1, "separate parts");
    assert_refused(Desk::with(&[]).run("trace fixtures --from Terry --to Loving"), 1, "add --undirected");
    let sideways = ok("trace fixtures --from Terry --to Loving --undirected");
    assert_eq!(sideways.column("link")[1], "linked to previous");
    assert!(!sideways.column("sentence")[1].is_empty());
}

#[test]
fn the_main_path_of_the_fixtures_is_the_right_to_counsel() {
    let traced = ok("trace fixtures --main-path");
    let first_parties: Vec<_> =
        traced.column("label").iter().map(|label| label[..label.find(' ').unwrap()].to_owned()).collect();
    let expected = ["Hurtado", "Powell", "Johnson", "Betts", "Griffin", "Mapp", "Gideon", "Escobedo", "Miranda"];
    assert_eq!(first_parties, expected);
    assert!(traced.err.contains("Left out 2 edges to break cycles."));
}

#[test]
fn a_cycle_is_broken_where_a_case_cites_the_future() {
    let desk = Desk::with(&[("e.txt", "c b\nb a\na c"), ("n.csv", "id,year\na,1900\nb,1910\nc,1920")]);
    let traced = desk.ok("trace e.txt --nodes n.csv --main-path");
    assert_eq!([traced.column("id"), traced.column("path_share")], [["a", "b", "c"], ["", "1.0", "1.0"]]);
}
