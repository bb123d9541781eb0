//! No output costs the user a file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Desk;
use super::store::{HOLT, KENT};

const DOCUMENTS: &str = "id,text\na,\"The tax is void. Kent v. Lyle, 50 U.S. 10 (1850).\"\nb,No toll may be laid.\n";

fn files(desk: &Desk) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(desk.path()).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().to_owned(), std::fs::read(file.path()).unwrap())).collect()
}

#[track_caller]
fn assert_refused(desk: &Desk, line: &str, reason: &str) {
    let (before, outcome) = (files(desk), desk.run(line));
    assert!(outcome.code != 0 && outcome.err.contains(reason), "{line}: {}", outcome.err);
    assert!(files(desk) == before, "{line} changed a file");
}

fn cases() -> Desk {
    Desk::with(&[
        ("in/holt.txt", HOLT),
        ("in/kent.txt", KENT),
        ("in/docs.csv", DOCUMENTS),
        ("e.csv", "source,target\na,b\n"),
    ])
}

#[test]
fn a_file_that_is_read_is_not_replaced() {
    let desk = cases();
    desk.write("in/broken.jsonl", b"{\"text\": \"cut sho");
    desk.write("drafts/d.csv", DOCUMENTS.as_bytes());
    desk.write("t.csv", b"id,name\nholt,x\n");
    desk.write("f.libsvm.rows", b"id,name\nholt,x\n");
    for line in [
        "rank in -o in/docs.csv",
        "rank . -o in/holt.txt --format csv",
        "rank in -o in/new/../docs.csv",
        "rank in -o in/broken.jsonl",
        "rank in --nodes t.csv -o ./t.csv",
        "rank in --reporters t.csv -o t.csv",
        "rank in --links t.csv -o t.csv",
        "similar in --query drafts -o drafts/d.csv",
        "similar in --all --method vectors --vectors t.csv -o t.csv",
        "classify in --labels t.csv --scores t.csv",
        "classify in --labels t.csv --confusion in/docs.csv",
        "classify in --labels t.csv --save in/kent.txt",
        "classify in --apply t.csv -o t.csv",
        "features in --nodes f.libsvm.rows -o f.libsvm",
        "links in --sheet in/docs.csv",
    ] {
        assert_refused(&desk, line, "would replace the input");
    }
}

#[cfg(unix)]
#[test]
fn links_lead_to_the_same_file() {
    let desk = cases();
    desk.write("away.csv", DOCUMENTS.as_bytes());
    for (link, target) in
        [("soft.csv", "in/docs.csv"), ("door", "in"), ("in/far.csv", "../away.csv"), ("new.csv", "x/y.csv")]
    {
        std::os::unix::fs::symlink(target, desk.path().join(link)).unwrap();
    }
    std::fs::hard_link(desk.path().join("in/docs.csv"), desk.path().join("hard.csv")).unwrap();
    for output in ["soft.csv", "door/docs.csv", "away.csv", "hard.csv"] {
        assert_refused(&desk, &format!("rank in -o {output}"), "would replace the input");
    }
    assert_refused(&desk, "classify in --labels e.csv --save door/m.csv -o in/m.csv", "two outputs");
    desk.ok("rank in -o new.csv");
    assert!(desk.read("x/y.csv").starts_with("id,") && desk.path().join("new.csv").is_symlink());
}

#[test]
fn no_corpus_is_replaced_under_any_name() {
    let desk = cases();
    desk.ok("add c.lexgraph in");
    std::fs::copy(desk.path().join("c.lexgraph"), desk.path().join("backup")).unwrap();
    for output in ["c.lexgraph", "c.lexgraph-wal", "backup"] {
        assert_refused(&desk, &format!("rank in --format csv -o {output}"), "would replace a corpus file");
    }
    assert_refused(&desk, "classify in --labels e.csv --save c.lexgraph", "would replace a corpus file");
}

#[test]
fn an_output_that_is_passed_over_may_lie_among_the_sources() {
    for line in
        ["rank in -o in/ranks.csv", "export in -o in/edges.csv", "cites in -o in/c.jsonl", "report in -o in/out"]
    {
        let desk = cases();
        (0..2).for_each(|_| _ = desk.ok(line));
    }
}

#[test]
fn a_report_replaces_all_of_an_older_one_and_nothing_else() {
    let desk = cases();
    desk.ok("report e.csv -o fresh");
    desk.write("out/notes.txt", b"mine");
    desk.ok("report in -o out");
    desk.ok("report e.csv -o out");
    for name in ["index.html", "nodes.csv", "edges.csv", "similar.csv", "citations.dot"] {
        assert_eq!(desk.read(&format!("out/{name}")), desk.read(&format!("fresh/{name}")));
    }
    assert_eq!((desk.path().join("out").read_dir().unwrap().count(), desk.read("out/notes.txt")), (6, "mine".into()));
    desk.write("out/terms.dot", b"graph mine {}");
    desk.ok("report e.csv -o out");
    assert_refused(&desk, "report in -o out", "terms.dot, which is not as a report left it");
    assert_refused(&desk, "report out/edges.csv -o out", "would replace the input");
}

#[test]
fn a_report_spares_what_the_user_wrote_or_edited() {
    for name in ["index.html", "nodes.csv", "edges.csv"] {
        let (desk, path) = (cases(), format!("out/{name}"));
        desk.write(&path, b"source,target,layer,weight\nours,theirs,cited,1\n");
        assert_refused(&desk, "report in -o out", name);
        std::fs::remove_file(desk.path().join(&path)).unwrap();
        desk.ok("report in -o out");
        desk.write(&path, (desk.read(&path) + "a note\n").as_bytes());
        assert_refused(&desk, "report in -o out", name);
    }
}

#[cfg(unix)]
#[test]
fn a_report_that_fills_the_disk_leaves_the_older_one() {
    let desk = cases();
    desk.ok("report e.csv -o out");
    let before = files(&desk);
    // The tables and pictures fit in so many blocks, and the page does not.
    let script = format!("trap '' XFSZ; ulimit -f 16; exec '{}' report in -o out", env!("CARGO_BIN_EXE_lexgraph"));
    let output = std::process::Command::new("sh").args(["-c", &script]).current_dir(desk.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write out/index.html"));
    assert!(files(&desk) == before);
}

#[test]
fn a_report_of_the_first_release_is_replaced() {
    let desk = cases();
    desk.ok("report in -o out");
    let page = desk.read("out/index.html");
    desk.write("out/index.html", page.rsplit_once("<!--").unwrap().0.as_bytes());
    let nodes = desk.read("out/nodes.csv");
    desk.write("out/nodes.csv", b"id,name\nholt,Holt\n");
    assert_refused(&desk, "report e.csv -o out", "nodes.csv");
    desk.write("out/nodes.csv", nodes.as_bytes());
    desk.ok("report e.csv -o out");
    assert!(desk.read("out/edges.csv").contains("\na,b,") && !desk.path().join("out/terms.dot").exists());
}
