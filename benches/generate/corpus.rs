//! Writes judgments into a folder.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use crate::judgment;

const SHARD: u64 = 1000;

pub fn write(documents: Range<u64>, seed: u64, folder: &Path, as_text: bool) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let firsts: Vec<u64> = documents.clone().step_by(SHARD as usize).collect();
    firsts.into_par_iter().try_for_each(|first| {
        let mut shard =
            (first..documents.end.min(first + SHARD)).map(|number| (id(number), judgment::text(number, seed)));
        let path = folder.join(id(first));
        if as_text {
            fs::create_dir_all(&path)?;
            return shard.try_for_each(|(id, text)| fs::write(path.join(id + ".txt"), text));
        }
        let mut file = BufWriter::with_capacity(1 << 20, File::create(path.with_extension("jsonl"))?);
        shard.try_for_each(|(id, text)| writeln!(file, r#"{{"id":"{id}","text":"{}"}}"#, text.replace('\n', "\\n")))?;
        file.flush()
    })
}

fn id(number: u64) -> String {
    format!("d{number:07}")
}
