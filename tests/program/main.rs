//! Runs the real program, as users do.

mod acts;
mod analysis;
mod association;
mod bad_input;
mod classify;
mod clean_text;
mod cluster;
mod commands;
mod concepts;
mod downloads;
mod drafts;
mod evaluate;
mod exchange;
mod features;
mod formats;
mod identity;
mod links;
mod manual;
mod memory;
mod methods;
mod outputs;
mod parts;
mod pdf;
mod pictures;
mod pretrained;
mod samples;
mod search;
mod shards;
mod similar;
mod statutes;
mod store;
mod store_failures;
mod store_growth;
mod store_moves;
mod study;
mod tables;
mod treatment;
mod world;

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Outcome {
    /// The values of one column of the CSV on standard output.
    fn column(&self, name: &str) -> Vec<String> {
        column(&self.out, name)
    }
}

fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let column = reader.headers().unwrap().iter().position(|own| own == name).expect(name);
    reader.records().map(|row| row.unwrap()[column].to_owned()).collect()
}

/// A scratch folder to run in.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text.as_bytes()));
        desk
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Runs a line that is written as in a shell, where `fixtures` is the sample corpus and `examples/` the project's.
    fn run(&self, line: &str) -> Outcome {
        let quoted = line.split('"').enumerate();
        let words = quoted
            .flat_map(|(place, part)| if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        let is_ours = |word: &str| word.starts_with("fixtures") || word.starts_with("examples/");
        let arguments = words.map(|word| if is_ours(word) { format!("{PROJECT}/{word}") } else { word.into() });
        let output =
            Command::new(env!("CARGO_BIN_EXE_lexgraph")).args(arguments).current_dir(self.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Outcome {
        let outcome = self.run(line);
        assert_eq!(outcome.code, 0, "{line}: {}", outcome.err);
        outcome
    }
}

#[track_caller]
fn ok(line: &str) -> Outcome {
    Desk::with(&[]).ok(line)
}
