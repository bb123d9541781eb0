use super::{Desk, column, ok};

#[test]
fn the_report_on_the_fixtures_has_the_citations_that_they_were_written_with() {
    let desk = Desk::with(&[]);
    assert!(desk.ok("report fixtures -o out").err.contains("Read 26 documents of 26 cases."));
    let held = column(&desk.read("out/nodes.csv"), "held");
    assert_eq!((held.iter().filter(|held| *held == "true").count(), held.len()), (26, 66));
    let edges = desk.read("out/edges.csv");
    assert!(
        edges.lines().any(|row| row.starts_with("gideon-v-wainwright,betts-v-brady,") && row.contains("316 U.S. 455"))
    );
    assert!(column(&edges, "sentence").iter().all(|sentence| !sentence.is_empty()));
    assert_eq!(column(&desk.read("out/similar.csv"), "id").len(), 260);
    assert!(desk.read("out/citations.dot").contains("Mapp v. Ohio (1961)"));
    assert!(desk.read("out/terms.dot").contains("label=\"counsel\""));
}

#[test]
fn every_commands_help_has_an_example_that_runs() {
    let help = ok("--help").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 8);
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = ok(&format!("{command} --help")).out;
        let (desk, lines) = (Desk::with(&[]), help.lines().filter_map(|line| line.strip_prefix("  lexgraph ")));
        let outcomes: Vec<_> = lines.map(|line| desk.ok(line)).collect();
        assert!(!outcomes.is_empty(), "{command}");
    }
}

#[test]
fn a_case_is_found_by_id_citation_or_name() {
    let by_id = ok("similar fixtures --to mapp-v-ohio --top 3");
    for case in ["367 U. S. 643", "mapp", "Mapp vs Ohio (1961)", "Mapp v. Ohio, 367 U.S. 643, 655 (1961)"] {
        assert_eq!(ok(&format!("similar fixtures --to \"{case}\" --top 3")).out, by_id.out, "{case}");
    }
}

#[test]
fn similar_cases_come_from_the_same_line_of_precedent_and_say_why() {
    let found = ok("similar fixtures --to \"Sweatt v. Painter\" --top 2");
    assert_eq!(found.column("id"), ["missouri-ex-rel-gaines-v-canada", "mclaurin-v-oklahoma-state-regents"]);
    assert!(found.column("why")[1].starts_with("both cite Shelley v. Kraemer; "), "{}", found.out);
    let cited = ok("similar fixtures --to \"Sweatt v. Painter\" --new-only").column("already_cited");
    assert_eq!(cited, ["false"; 10]);
}

#[test]
fn pairs_are_scored_in_their_order_with_or_without_a_header() {
    let desk =
        Desk::with(&[("e.txt", "a x\na y\nb y\nb z\nc w"), ("p.csv", "first,second\nb,a\na,c"), ("q.csv", "b;a\na;c")]);
    for pairs in ["p.csv", "q.csv"] {
        assert_eq!(
            desk.ok(&format!("similar e.txt --method coupling --pairs {pairs}")).out,
            "a,b,score\nb,a,0.5\na,c,0.0\n"
        );
    }
}

#[test]
fn offsets_count_the_characters_of_the_file_in_any_encoding() {
    let text = "Sévère § 2 — “née”: see Holt v. Marsh, 512 U.S. 201.\r\nIt is café law.";
    let desk = Desk::with(&[("utf8/a.txt", text), ("bom/a.txt", &format!("\u{feff}{text}"))]);
    desk.write("ansi/a.txt", &encoding_rs::WINDOWS_1252.encode(text).0);
    desk.write("wide/a.txt", &format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    let found = desk.ok("cites utf8");
    assert_eq!([found.column("start"), found.column("end")], [["7", "24"], ["10", "51"]]);
    for other in ["bom", "ansi", "wide"] {
        assert_eq!(desk.ok(&format!("cites {other}")).out, found.out, "{other}");
    }
}

#[test]
fn the_term_network_counts_the_stems_that_split_shows() {
    let stems = ok("split fixtures").column("stems");
    let sharing =
        stems.iter().filter(|stems| ["search", "warrant"].iter().all(|stem| stems.split("; ").any(|own| own == *stem)));
    let row = format!("search,warrant,cooccurrence,{}", sharing.count());
    assert!(ok("export fixtures --network terms --around searches").out.lines().any(|line| line == row), "{row}");
}

#[test]
fn a_table_of_nodes_gives_labels_dates_and_isolated_nodes() {
    let desk = Desk::with(&[
        ("e.txt", "1 2\n3 2"),
        ("n.csv", "id,parties,year\n2,\"Holt, Jr. v. Marsh\",1930\n9,Vale v. Ohio,"),
    ]);
    let expected = "id,label,in_degree,year\n2,\"Holt, Jr. v. Marsh\",2,1930\n1,1,0,\n3,3,0,\n9,Vale v. Ohio,0,\n";
    assert_eq!(desk.ok("rank e.txt --nodes n.csv --by in_degree").out, expected);
}

#[test]
fn mentions_weigh_in_measures_only_when_asked() {
    let desk = Desk::with(&[("a.txt", "So 1 U.S. 1. So again 1 U.S. 1, and also 2 U.S. 2.")]);
    let ranks = |options: &str| desk.ok(&format!("rank a.txt {options}")).column("pagerank");
    assert!(ranks("")[0] == ranks("")[1] && ranks("--weighted")[0] != ranks("--weighted")[1]);
    assert_eq!(desk.ok("rank a.txt --by strength").column("strength"), ["3", "2", "1"]);
}

#[test]
fn an_exported_table_reads_back_as_the_same_network() {
    let desk = Desk::with(&[("e.csv", "source,target,weight\n=A1,\"b,\"\"c\"\"\",2.5\n#1,=A1,1")]);
    desk.ok("export e.csv -o copy.csv");
    assert_eq!(
        desk.read("copy.csv"),
        "source,target,layer,weight\n#1,'=A1,cited,1.0\n'=A1,\"b,\"\"c\"\"\",cited,2.5\n"
    );
    assert_eq!(desk.ok("export copy.csv").out, desk.read("copy.csv"));
}

#[test]
fn a_cut_picture_says_so_and_keeps_its_centre() {
    let drawn = ok("export fixtures --format dot --around \"Terry v. Ohio\" --depth 2 --max-nodes 6");
    assert_eq!(drawn.out.matches("fillcolor").count(), 6);
    assert!(drawn.out.contains("Terry v. Ohio (1968)") && drawn.err.contains("--max-nodes"));
}

#[test]
fn threads_change_no_byte_and_a_seed_does() {
    for job in [
        "embed fixtures --dimensions 8 --q 2",
        "similar fixtures --all",
        "rank fixtures --network terms --by betweenness",
    ] {
        assert_eq!(ok(&format!("{job} --threads 1")).out, ok(&format!("{job} --threads 3")).out, "{job}");
    }
    assert_ne!(ok("embed fixtures --dimensions 8").out, ok("embed fixtures --dimensions 8 --seed 1").out);
}
