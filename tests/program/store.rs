//! The corpus file gives what the folder gives, however it came to hold its documents.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rusqlite::Connection;
use rusqlite::types::FromSql;

use super::{Desk, PROJECT};

pub const HOLT: &str =
    "512 U.S. 201\nHolt v. Marsh\nDecided May 2, 1994\nThe tax is void. Kent v. Lyle, 50 U.S. 10 (1850).";
pub const KENT: &str =
    "50 U.S. 10\nKent v. Lyle\nDecided June 3, 1850\nNo toll may be laid. Ames v. Bell, 9 U.S. 1 (1809).";

/// A desk with every other fixture in `odd/` and the rest in `even/`.
pub fn halves() -> Desk {
    let (desk, folder) = (Desk::with(&[]), Path::new(PROJECT).join("fixtures"));
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    for (half, name) in ["even", "odd"].iter().cycle().zip(names) {
        desk.write(&format!("{half}/{}", name.display()), &std::fs::read(folder.join(name)).unwrap());
    }
    desk
}

pub fn make_read_only(desk: &Desk, name: &str) {
    let path = desk.path().join(name);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
}

pub fn query<T: FromSql>(desk: &Desk, sql: &str) -> Vec<T> {
    let connection = Connection::open(desk.path().join("c.lexgraph")).unwrap();
    let mut select = connection.prepare(sql).unwrap();
    select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[track_caller]
pub fn assert_same(desk: &Desk, command: &str, files: &str) {
    let [stored, direct] = ["c.lexgraph", files].map(|source| desk.ok(&command.replace('@', source)).out);
    assert_eq!(stored, direct, "{command}");
}

#[test]
fn every_command_answers_as_from_the_folder_both_before_and_after_its_data_is_kept() {
    let desk = Desk::with(&[("dates.csv", "id,date\nmapp-v-ohio,1900\n")]);
    desk.ok("add c.lexgraph fixtures");
    let commands = [
        "info @",
        "cites @",
        "split @ --into sentences",
        "show @ --case \"Betts v. Brady\"",
        "show @ --case \"347 U.S. 483\"",
        "show @ --case Gideon",
        "rank @ --by pagerank,betweenness,authority",
        "rank @ --every 20",
        "rank @ --as-of 1950",
        "rank @ --majority-only --nodes dates.csv",
        "rank @ --network terms",
        "communities @",
        "export @",
        "export @ --network statutes",
        "export @ --network coupling",
        "embed @ --dimensions 8",
        "embed @ --dimensions 8 --seed 1",
        "trace @ --from Powell --to Miranda",
        "similar @ --to \"Mapp v. Ohio\" --explain",
        "similar @ --to \"Mapp v. Ohio\" --layer followed --held-only",
        "similar @ --to \"Mapp v. Ohio\" --around Mapp --depth 2",
        "similar @ --text \"counsel under the Sixth Amendment, as in Powell v. Alabama\" --explain",
        "similar @ --query fixtures/terry-v-ohio.txt",
        "similar @ --all --method lsa --dimensions 4",
        "similar @ --all --method lsa --dimensions 6",
        "similar @ --all --method walks",
        "similar @ --all --method bm25 --ngrams 1",
        "similar @ --to Mapp --method coupling --explain",
        "similar @ --to Mapp --since 1940 --before-query --court Supreme",
        "rank @ --matching counsel",
        "features @",
        "cluster @ --clusters 3",
        "concepts @ --case Mapp",
        "evaluate @ --pairs examples/scored-pairs.csv --method hybrid,tfidf,diffusion",
        "classify @ --labels examples/subjects.csv --folds 3",
    ];
    let direct = commands.map(|command| desk.ok(&command.replace('@', "fixtures")).out);
    for (command, direct) in commands.iter().zip(&direct).cycle().take(2 * commands.len()) {
        assert_eq!(desk.ok(&command.replace('@', "c.lexgraph")).out, *direct, "{command}");
    }
    let kept: Vec<String> = query(&desk, "SELECT DISTINCT name FROM cached");
    assert!(
        ["places", "diffusion", "embedding", "lsa"].iter().all(|name| kept.contains(&name.to_string())),
        "{kept:?}"
    );
    assert_eq!(desk.path().read_dir().unwrap().count(), 2, "the log is gone");
}

#[test]
fn an_act_keeps_its_parts() {
    let desk = Desk::with(&[]);
    desk.ok("add c.lexgraph examples/act.txt");
    for command in ["split @ --into parts", "export @", "links @", "show @ --case A2"] {
        assert_same(&desk, command, "examples/act.txt");
    }
}

#[test]
fn the_order_of_adding_and_merging_changes_nothing() {
    for steps in [
        &["odd", "even"][..],
        &["even", "odd", "even"],
        &["odd", "even.lexgraph"],
        &["even.lexgraph odd", "c.lexgraph"],
    ] {
        let desk = halves();
        desk.ok("add even.lexgraph even");
        for step in steps {
            desk.ok(&format!("add c.lexgraph {step}"));
            desk.ok("similar c.lexgraph --text counsel");
        }
        assert_same(&desk, "cites @", "even odd");
        assert_same(&desk, "similar @ --text counsel", "even odd");
        assert_eq!(desk.ok("export even.lexgraph odd").out, desk.ok("export even odd").out);
    }
}

#[test]
fn an_earlier_citation_finds_the_case_that_arrives_and_loses_it_when_it_is_removed() {
    let desk = Desk::with(&[("holt.txt", HOLT), ("kent.txt", KENT)]);
    let cited = "SELECT cases.id FROM mentions JOIN cases ON cases.number = case_number WHERE citation = '50 U.S. 10'";
    desk.ok("add c.lexgraph holt.txt");
    assert_eq!(query::<String>(&desk, cited), ["50 U.S. 10"]);
    desk.ok("add c.lexgraph kent.txt");
    assert_eq!(query::<String>(&desk, cited), ["kent"]);
    assert!(desk.run("remove c.lexgraph holt \"Ames v. Bell\"").err.contains("only cited"));
    assert!(desk.ok("remove c.lexgraph \"Kent v. Lyle\"").err.contains("Removed 1 document."));
    assert_same(&desk, "export @", "holt.txt");
    assert_eq!(query::<i64>(&desk, "SELECT count(*) FROM texts UNION ALL SELECT count(*) FROM findings"), [1, 1]);
    desk.ok("remove c.lexgraph holt");
    assert!(desk.run("rank c.lexgraph").err.contains("no documents in c.lexgraph"));
    desk.ok("add c.lexgraph .");
    assert_same(&desk, "export @", "holt.txt kent.txt");
}

#[test]
fn an_unchanged_file_is_skipped_and_nothing_is_made_again() {
    let desk = Desk::with(&[("in/holt.txt", HOLT)]);
    desk.ok("add c.lexgraph in");
    let before: Vec<i64> = query(&desk, "SELECT generation FROM corpus");
    assert!(desk.ok("add c.lexgraph in").err.starts_with("Skipped 1 unchanged file."));
    assert_eq!(query::<i64>(&desk, "SELECT generation FROM corpus"), before);
    assert!(desk.ok("add c.lexgraph in --language fr").err.contains("Replaced 1 document"));
}

#[test]
fn a_file_name_used_again_replaces_only_the_same_decision() {
    let desk = Desk::with(&[("in/1.txt", HOLT), ("kent/1.txt", KENT)]);
    desk.ok("add c.lexgraph in");
    let corrected = HOLT.replace("50 U.S. 10", "51 U.S. 10");
    desk.write("in/1.txt", corrected.as_bytes());
    assert!(desk.ok("add c.lexgraph in").err.starts_with("Replaced 1 document"));
    assert_same(&desk, "cites @", "in");
    desk.write("holt/1.txt", corrected.as_bytes());
    desk.write("in/1.txt", KENT.as_bytes());
    assert!(desk.ok("add c.lexgraph in").err.starts_with("Added 1 document"));
    assert_same(&desk, "cites @", "holt kent");
    desk.ok("remove c.lexgraph \"50 U.S. 10\"");
    assert_same(&desk, "cites @", "holt");
}

#[test]
fn a_file_that_is_read_again_in_its_true_encoding_replaces_only_what_was_misread() {
    let desk = Desk::with(&[("in/1.txt", KENT)]);
    desk.ok("add c.lexgraph in");
    desk.write("in/1.txt", b"\xc8\xf1\xea \xee\xf2\xea\xeb\xee\xed\xe5\xed.");
    desk.ok("add c.lexgraph in");
    assert!(desk.ok("add c.lexgraph in --encoding windows-1251").err.starts_with("Replaced 1 document"));
    desk.write("right/a/1.txt", "Иск отклонен.".as_bytes());
    desk.write("right/b/1.txt", KENT.as_bytes());
    let texts = |source: &str| BTreeSet::from_iter(desk.ok(&format!("split {source}")).column("text"));
    assert_eq!(texts("c.lexgraph"), texts("right"));
}

#[test]
fn of_two_versions_the_later_is_merged_in_either_order() {
    let desk = Desk::with(&[("1.txt", HOLT)]);
    let file = std::fs::File::options().write(true).open(desk.path().join("1.txt")).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    desk.ok("add old.lexgraph 1.txt");
    desk.write("1.txt", HOLT.replace("50 U.S. 10", "51 U.S. 10").as_bytes());
    desk.ok("add new.lexgraph 1.txt");
    for order in ["old.lexgraph new.lexgraph", "new.lexgraph old.lexgraph"] {
        desk.ok(&format!("add c.lexgraph {order}"));
        assert_same(&desk, "cites @", "1.txt");
        std::fs::remove_file(desk.path().join("c.lexgraph")).unwrap();
    }
}

#[test]
fn records_without_ids_may_move_down_their_file() {
    let record = |text: &str| format!("{}\n", serde_json::json!({ "text": text }));
    let desk = Desk::with(&[("all.jsonl", &record(HOLT))]);
    desk.ok("add c.lexgraph all.jsonl");
    desk.write("all.jsonl", (record(KENT) + &record(HOLT)).as_bytes());
    desk.ok("add c.lexgraph all.jsonl");
    assert_same(&desk, "cites @", "all.jsonl");
}

#[test]
fn a_publishers_files_are_joined_in_any_order() {
    let files = [
        ("opinions.csv", "id,cluster_id,plain_text\n1,7,The tax is void.\n2,8,No toll may be laid.\n"),
        (
            "clusters.csv",
            "id,case_name,date_filed,docket_id\n7,Holt v. Marsh,1994-05-02,1\n8,Kent v. Lyle,1850-06-03,2\n",
        ),
        ("citations.csv", "volume,reporter,page,cluster_id\n512,U.S.,201,7\n"),
        ("map.csv", "depth,cited_opinion_id,citing_opinion_id\n1,2,1\n"),
    ];
    for order in [[0, 1, 2, 3], [3, 2, 1, 0]] {
        let desk = Desk::with(&files);
        order.into_iter().for_each(|file| _ = desk.ok(&format!("add part.lexgraph {}", files[file].0)));
        desk.ok("add c.lexgraph part.lexgraph");
        assert_same(&desk, "rank @", &files.map(|file| file.0).join(" "));
        assert_eq!(desk.ok("rank c.lexgraph").column("label"), ["Kent v. Lyle", "Holt v. Marsh"]);
    }
}

#[test]
fn a_corpus_remembers_its_own_reporters() {
    let cites = "So it was held in Holt v. Marsh, 12 Q.R. 5.";
    let desk =
        Desk::with(&[("a.txt", cites), ("own.txt", "12 U.S. 5 = 99 U.S. 1\n"), ("b.txt", "See 99 U.S. 1; 12 U.S. 5.")]);
    desk.ok("add part.lexgraph a.txt --reporters own.txt");
    desk.ok("add c.lexgraph b.txt part.lexgraph");
    assert_same(&desk, "cites @", "a.txt b.txt --reporters own.txt");
    assert_ne!(desk.ok("cites c.lexgraph").out, desk.ok("cites a.txt b.txt").out);
}

#[test]
fn a_stage_of_another_version_is_redone_and_those_before_it_are_not() {
    let desk = halves();
    let spoilt =
        [("finding", "findings"), ("treatment", "readings"), ("resolving", "authorities"), ("indexing", "long_lists")];
    desk.ok("add c.lexgraph odd");
    for (stage, table) in spoilt {
        let last = || {
            query::<i64>(
                &desk,
                "SELECT max(number) FROM entries UNION ALL SELECT max(number) FROM segments WHERE kind = 0",
            )
        };
        let spoil = format!("UPDATE stages SET version = '0' WHERE name = '{stage}'; UPDATE {table} SET data = x'00'");
        let before = last();
        Connection::open(desk.path().join("c.lexgraph")).unwrap().execute_batch(&spoil).unwrap();
        ["info @", "cites @", "similar @ --to Mapp --explain", "search @ --for the"]
            .iter()
            .for_each(|it| assert_same(&desk, it, "odd"));
        let is_redone = [0, 1].map(|at| last()[at] != before[at]);
        assert_eq!(is_redone, [stage == "finding", stage == "finding" || stage == "indexing"], "{stage}");
    }
}

/// If this fails, raise the version in `corpus/stored/stages.rs` of the first stage that differs, and put its sum here.
#[test]
fn no_stage_changes_what_it_stores_without_a_new_version() {
    let desk = Desk::with(&[]);
    desk.ok("add c.lexgraph fixtures --threads 1");
    let sums = [
        "SELECT data FROM findings UNION ALL SELECT CAST(concat(id, name, date, court) AS BLOB) FROM cases WHERE held",
        "SELECT data FROM readings",
        "SELECT data FROM authorities UNION ALL SELECT data FROM leads UNION ALL SELECT data FROM blocks \
         JOIN segments ON segments.number = blocks.number >> 40 AND kind > 2",
        "SELECT data FROM blocks JOIN segments ON segments.number = blocks.number >> 40 AND kind < 2",
    ]
    .map(|sql| xxhash_rust::xxh3::xxh3_64(&query::<Vec<u8>>(&desk, sql).concat()) as u16);
    let versions: Vec<String> =
        query(&desk, "SELECT name || ' ' || substr(version, 1, instr(version || ' ', ' ') - 1) FROM stages");
    let expected = ["finding 2", "indexing 4", "resolving 3", "treatment 4"];
    assert_eq!((sums, versions), ([39887, 25234, 39669, 34160], expected.map(String::from).to_vec()));
}

#[test]
fn merging_copies_the_index_of_a_shard() {
    let desk = halves();
    desk.ok("add odd.lexgraph odd");
    desk.ok("add c.lexgraph even odd.lexgraph");
    assert_same(&desk, "search @ --for court", "even odd");
    // What the shard's index lacks is lacking after the merge, so no text was indexed again.
    Connection::open(desk.path().join("odd.lexgraph"))
        .unwrap()
        .execute("DELETE FROM segments WHERE kind = 0", [])
        .unwrap();
    desk.ok("add copied.lexgraph odd.lexgraph");
    assert!(desk.ok("search copied.lexgraph --for court").column("id").is_empty());
}

#[test]
fn adding_a_document_rewrites_only_what_it_touches() {
    let desk = Desk::with(&[("holt.txt", HOLT), ("kent.txt", KENT)]);
    desk.ok("add c.lexgraph fixtures holt.txt");
    let all = || {
        query::<Vec<u8>>(
            &desk,
            "SELECT data FROM authorities UNION ALL SELECT data FROM leads UNION ALL SELECT data FROM citation_groups",
        )
    };
    let before = all();
    desk.ok("add c.lexgraph kent.txt");
    // Kent's case and group, and Holt's mention of it.
    assert_eq!(before.iter().filter(|record| !all().contains(record)).count(), 3);
}

#[test]
fn the_queries_in_the_manual_run() {
    let desk = Desk::with(&[]);
    desk.ok("add c.lexgraph fixtures");
    let manual = std::fs::read_to_string(format!("{PROJECT}/docs/corpus.md")).unwrap();
    let sql = manual.split("```sql").nth(1).unwrap().split("```").next().unwrap();
    assert!(query::<String>(&desk, sql).contains(&"Plessy v. Ferguson".to_owned()));
}

/// This file was written by format version 1, and must never be made anew.
#[test]
fn a_file_of_version_1_opens_whole() {
    let desk = Desk::with(&[]);
    desk.write("old.lexgraph", include_bytes!("corpora/version-1.lexgraph"));
    desk.ok("add c.lexgraph old.lexgraph");
    desk.write("kept.lexgraph", include_bytes!("corpora/version-1.lexgraph"));
    make_read_only(&desk, "kept.lexgraph");
    for corpus in ["old.lexgraph", "c.lexgraph", "kept.lexgraph"] {
        let run = |command: &str| desk.ok(&command.replace('@', corpus));
        assert!(run("info @").out.contains("documents,8\n"));
        let edges = run("export @").out;
        assert!(
            edges.contains("gideon-v-wainwright,betts-v-brady,overruled") && edges.contains("\n1,2,cited"),
            "{edges}"
        );
        assert!(run("split @ --into parts").column("id").iter().any(|id| id.ends_with("A2")));
        let card = run("show @ --case \"512 U.S. 201\" --format table").out;
        assert!(card.contains("Holt v. Marsh (1994)") && card.contains("1994-05-02"), "{card}");
        assert!(run("cites @").column("aliases").contains(&"99 U.S. 1".to_owned()));
        assert!(run("search @ --for counsel").column("id").contains(&"betts-v-brady".to_owned()));
    }
    let version = |name: &str| std::fs::read(desk.path().join(name)).unwrap()[63];
    assert_eq!((version("old.lexgraph"), version("kept.lexgraph")), (2, 1));
}
