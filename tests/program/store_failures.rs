//! Nothing that was stored is lost, and no file is harmed, whatever happens to `add`.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use lexgraph::commands::{self, AddOptions, Input, RankOptions, Sources};
use lexgraph::progress::{Progress, Silent};
use rusqlite::Connection;

use super::Desk;
use super::store::{HOLT, KENT, halves, make_read_only, query};

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.path().join(name)).unwrap()
}

fn connect(desk: &Desk) -> Connection {
    Connection::open(desk.path().join("c.lexgraph")).unwrap()
}

fn start(desk: &Desk, arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lexgraph"));
    command.args(arguments).current_dir(desk.path()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Has `interrupt` stop the adding of `odd` to a corpus of `even`, at each moment until it says that it came too late.
fn interrupt_adding(interrupt: impl Fn(&Desk, usize) -> bool) {
    let desk = halves();
    desk.ok("add c.lexgraph even");
    let (base, whole) = (bytes(&desk, "c.lexgraph"), desk.ok("cites even odd").out);
    let found = desk.ok("search even odd --for court").out;
    let earlier = desk.ok("cites even").column("document");
    for moment in 0.. {
        desk.write("c.lexgraph", &base);
        let was_in_time = interrupt(&desk, moment);
        let kept = desk.ok("cites c.lexgraph").column("document");
        assert!(earlier.iter().all(|document| kept.contains(document)), "at moment {moment}");
        desk.ok("add c.lexgraph odd");
        assert_eq!(desk.ok("cites c.lexgraph").out, whole, "at moment {moment}");
        assert_eq!(desk.ok("search c.lexgraph --for court").out, found, "at moment {moment}");
        assert_eq!(query::<String>(&desk, "PRAGMA integrity_check"), ["ok"]);
        if !was_in_time {
            return assert!(moment > 2, "it was hardly ever interrupted");
        }
    }
}

/// Fails at the nth report that is not about a single file.
struct Fuse(AtomicUsize);

impl Progress for Fuse {
    fn start(&self, _: &str, _: u64) {
        self.advance(2);
    }

    fn advance(&self, steps: u64) {
        if steps > 1 && self.0.fetch_sub(1, Ordering::Relaxed) == 0 {
            resume_unwind(Box::new(()));
        }
    }
}

#[test]
fn a_failure_at_any_stage_loses_nothing() {
    interrupt_adding(|desk, moment| {
        let (corpus, paths) = (desk.path().join("c.lexgraph"), vec![desk.path().join("odd").into()]);
        let options = AddOptions { corpus, paths, ..AddOptions::default() };
        catch_unwind(AssertUnwindSafe(|| commands::add(&options, &Fuse(moment.into())).unwrap())).is_err()
    });
}

#[test]
fn a_kill_loses_nothing() {
    const MOMENTS: usize = 8;
    let (trial, started) = (halves(), Instant::now());
    trial.ok("add c.lexgraph odd");
    let whole = started.elapsed();
    interrupt_adding(|desk, moment| {
        let mut child = start(desk, &["add", "c.lexgraph", "odd"]);
        std::thread::sleep(whole * moment as u32 / MOMENTS as u32);
        child.kill().and_then(|()| child.wait()).unwrap();
        moment < MOMENTS
    });
}

/// A limit on the size of files fails a write as a full disk does: in the log at first, and later in the file itself.
#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    interrupt_adding(|desk, moment| {
        let line = format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" add c.lexgraph odd", 8 + 150 * moment);
        let mut shell = Command::new("sh");
        let done = shell.args(["-c", &line, env!("CARGO_BIN_EXE_lexgraph")]).current_dir(desk.path()).output().unwrap();
        let said = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.success() || said.contains("cannot write c.lexgraph: the disk"), "{said}");
        !done.status.success()
    });
}

#[test]
fn two_writers_at_once_both_get_their_documents_in() {
    let desk = halves();
    for mut child in ["odd", "even"].map(|half| start(&desk, &["add", "c.lexgraph", half])) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(query::<i64>(&desk, "SELECT count(*) FROM case_documents"), [26]);
    assert_eq!(desk.ok("cites c.lexgraph").out, desk.ok("cites even odd").out);
}

#[test]
fn during_a_write_readers_answer_and_a_second_writer_waits() {
    let desk = halves();
    desk.ok("add c.lexgraph even");
    let other = connect(&desk);
    other.execute_batch("BEGIN IMMEDIATE; DELETE FROM documents").unwrap();
    assert_eq!(desk.ok("similar c.lexgraph --all").out, desk.ok("similar even --all").out);
    let mut second = start(&desk, &["add", "c.lexgraph", "odd"]);
    let mut said = std::io::BufRead::lines(std::io::BufReader::new(second.stderr.take().unwrap()));
    assert!(said.next().unwrap().unwrap().starts_with("Waiting for another program"));
    other.execute_batch("ROLLBACK").unwrap();
    assert!(second.wait().unwrap().success());
    assert_eq!(desk.ok("export c.lexgraph").out, desk.ok("export even odd").out);
}

#[test]
fn an_open_corpus_stays_as_it_was_and_keeps_nothing_stale() {
    let desk = Desk::with(&[("holt.txt", HOLT), ("kent.txt", KENT)]);
    desk.ok("add c.lexgraph holt.txt");
    let input = Input::open(&Sources::new([desk.path().join("c.lexgraph")]), &Silent).unwrap();
    desk.ok("add c.lexgraph kent.txt");
    assert_eq!(commands::rank(&input, &RankOptions::default(), &Silent).unwrap().row_count(), 2);
    assert_eq!(desk.ok("rank c.lexgraph").out, desk.ok("rank holt.txt kent.txt").out);
}

#[test]
fn a_read_only_corpus_answers_and_stays_untouched() {
    let desk = halves();
    desk.ok("add c.lexgraph odd");
    connect(&desk).execute_batch("UPDATE stages SET version = '0'").unwrap();
    let before = bytes(&desk, "c.lexgraph");
    make_read_only(&desk, "c.lexgraph");
    assert_eq!(desk.ok("similar c.lexgraph --all").out, desk.ok("similar odd --all").out);
    assert!(desk.run("add c.lexgraph even").err.contains("cannot write c.lexgraph: it is read-only"));
    assert!(bytes(&desk, "c.lexgraph") == before && desk.path().read_dir().unwrap().count() == 3);
}

#[test]
fn a_reader_without_locks_gives_no_answer_from_a_file_that_has_changed() {
    let desk = halves();
    desk.ok("add c.lexgraph odd");
    let (path, writable) =
        (desk.path().join("c.lexgraph"), desk.path().join("c.lexgraph").metadata().unwrap().permissions());
    make_read_only(&desk, "c.lexgraph");
    let input = Input::open(&Sources::new([&path]), &Silent).unwrap();
    assert!(commands::rank(&input, &RankOptions::default(), &Silent).is_ok());
    std::fs::set_permissions(&path, writable).unwrap();
    desk.ok("add c.lexgraph even");
    let error = commands::rank(&input, &RankOptions::default(), &Silent).unwrap_err();
    assert!(error.to_string().contains("changed it while it was being read"), "{error}");
}

#[test]
fn a_migration_that_is_interrupted_leaves_version_1() {
    let (desk, old) = (Desk::with(&[]), include_bytes!("corpora/version-1.lexgraph"));
    for moment in 0.. {
        desk.write("c.lexgraph", old);
        let sources = Sources::new([desk.path().join("c.lexgraph")]);
        if catch_unwind(AssertUnwindSafe(|| Input::open(&sources, &Fuse(moment.into())).unwrap())).is_ok() {
            return assert!(moment > 2 && query::<i64>(&desk, "PRAGMA user_version") == [2]);
        }
        assert_eq!(bytes(&desk, "c.lexgraph"), old, "at moment {moment}");
    }
}

#[test]
fn a_file_that_is_cut_short_adds_nothing_and_the_others_are_added() {
    let cut = format!("{}\n{{\"text\": \"The", serde_json::json!({ "text": KENT }));
    let desk = Desk::with(&[("in/cut.jsonl", &cut), ("in/holt.txt", HOLT)]);
    for _ in 0..2 {
        let outcome = desk.run("add c.lexgraph in");
        assert!(outcome.code == 3 && outcome.err.contains("cut.jsonl"), "{}", outcome.err);
    }
    assert_eq!(query::<String>(&desk, "SELECT id FROM documents"), ["holt"]);
    assert_eq!(desk.run("add new.lexgraph in/cut.jsonl").code, 1);
    assert!(!desk.path().join("new.lexgraph").exists());
}

#[test]
fn what_is_not_a_sound_corpus_is_refused_by_name_and_left_untouched() {
    let desk = halves();
    desk.ok("add c.lexgraph odd");
    let sound = bytes(&desk, "c.lexgraph");
    let changed = |sql: &str| {
        desk.write("c.lexgraph", &sound);
        connect(&desk).execute_batch(sql).unwrap();
        bytes(&desk, "c.lexgraph")
    };
    let mut overwritten = sound.clone();
    overwritten[4096..sound.len() / 2].fill(7);
    let cases = [
        (changed("PRAGMA user_version = 3"), "format version 3"),
        (changed("PRAGMA application_id = 0"), "another program's SQLite file"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (overwritten, "damaged"),
        (HOLT.into(), "not a corpus file"),
        (Vec::new(), "it is empty"),
    ];
    for (content, cause) in cases {
        desk.write("c.lexgraph", &content);
        for line in ["add c.lexgraph even", "remove c.lexgraph Mapp", "rank c.lexgraph", "add new.lexgraph c.lexgraph"]
        {
            let outcome = desk.run(line);
            assert!(
                outcome.code == 1 && outcome.err.contains("c.lexgraph: ") && outcome.err.contains(cause),
                "{}",
                outcome.err
            );
            assert!(bytes(&desk, "c.lexgraph") == content && desk.path().read_dir().unwrap().count() == 3, "{line}");
        }
    }
    for (sql, line) in [
        ("UPDATE texts SET zstd = (SELECT zstd FROM texts LIMIT 1)", "cites c.lexgraph"),
        ("UPDATE authorities SET data = zeroblob(40)", "rank c.lexgraph"),
        ("DELETE FROM findings", "export c.lexgraph --network terms"),
        ("UPDATE blocks SET data = zeroblob(40)", "search c.lexgraph --for court"),
    ] {
        let content = changed(sql);
        let outcome = desk.run(line);
        assert!(
            outcome.code == 1 && outcome.err.starts_with("error: c.lexgraph: this corpus is damaged"),
            "{}",
            outcome.err
        );
        assert!(bytes(&desk, "c.lexgraph") == content);
    }
    // Derived data is never the only copy of anything.
    desk.ok("add new.lexgraph c.lexgraph");
    assert_eq!(desk.ok("cites new.lexgraph").out, desk.ok("cites odd").out);
}

#[test]
fn a_forgotten_corpus_argument_harms_no_source() {
    let desk = Desk::with(&[("in/holt.txt", HOLT), ("kent.txt", KENT), ("edges.txt", "1 2\n2 3\n")]);
    assert!(desk.run("add kent.txt in").err.contains("kent.txt: it is not a corpus file"));
    assert!(desk.run("add in kent.txt").err.contains("in: it is a folder"));
    assert_eq!((desk.run("add cases in").code, desk.run("add c.lexgraph edges.txt").code), (2, 2));
    assert_eq!((desk.read("kent.txt").as_str(), desk.path().read_dir().unwrap().count()), (KENT, 3));
}
