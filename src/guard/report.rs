//! A report's folder, in which only the files of an older report are replaced.
//!
//! The page ends with a comment that has the digest of each file, so a report carries its own record when it is copied.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::replacement::Replacement;
use super::{Fill, Guard, unwritten};
use crate::error::{Error, Result};
use crate::store::Digest;

const PAGE: &str = "index.html";
const RECORD: &str = "<!-- lexgraph report:";

/// Every file that a report may have, with text near its start that identifies it: version 0.1.0 kept no digests.
const FILES: [(&str, &str); 6] = [
    (PAGE, r#"<meta name="generator" content="lexgraph">"#),
    ("nodes.csv", "id,label,pagerank,in_degree,out_degree,degree,strength,betweenness,"),
    ("edges.csv", "source,target,layer,weight"),
    ("similar.csv", "query,rank,id,label,score,already_cited,why,"),
    ("citations.dot", "graph lexgraph {"),
    ("terms.dot", "graph lexgraph {"),
];

impl Guard {
    /// Fails unless a report can put files with these names into `folder`.
    #[cfg(feature = "cli")]
    pub(crate) fn check_report(&self, folder: &Path, names: &[&str]) -> Result<()> {
        self.stale_files(folder, names).map(drop)
    }

    /// Writes the page and the files beside it, in place of all of an older report, or else changes nothing.
    pub(crate) fn write_report(&self, folder: &Path, page: Fill<'_>, files: &[(&str, Fill<'_>)]) -> Result<()> {
        let names = Vec::from_iter(files.iter().map(|&(name, _)| name).chain([PAGE]));
        let (mut replacement, mut record) = (Replacement::default(), String::new());
        self.stale_files(folder, &names)?.iter().for_each(|path| replacement.remove(path));
        for &(name, fill) in files {
            let path = folder.join(name);
            let digest = Digest::of_file(&replacement.draft(&path, fill)?).map_err(|error| unwritten(&path, error))?;
            record += &entry(name, digest);
        }
        replacement.draft(&folder.join(PAGE), &|out| {
            let mut html = Vec::new();
            page(&mut html)?;
            out.write_all(&html)?;
            writeln!(out, "{RECORD}{record}{} -->", entry(PAGE, Digest::of(&html)))
        })?;
        replacement.commit()
    }

    /// Checks the files with these names, and gives the other files of the older report.
    fn stale_files(&self, folder: &Path, names: &[&str]) -> Result<Vec<PathBuf>> {
        self.check(&Vec::from_iter(names.iter().map(|name| folder.join(name))))?;
        let older = older_report(folder);
        if let Some(name) = names.iter().find(|name| !older.contains(name) && folder.join(name).exists()) {
            return Err(Error::Usage(format!(
                "the report would replace {}, which is not as a report left it; move it, or choose another folder",
                folder.join(name).display()
            )));
        }
        let stale = older.into_iter().filter(|name| !names.contains(name)).map(|name| folder.join(name));
        Ok(stale.filter(|path| self.check(&[path]).is_ok()).collect())
    }
}

fn entry(name: &str, digest: Digest) -> String {
    format!(" {name}={digest}")
}

/// The names of the files in `folder` that are as a report wrote them.
fn older_report(folder: &Path) -> Vec<&'static str> {
    let starts_right = |&(name, mark): &(&str, &str)| start_of(&folder.join(name)).contains(mark);
    let page = starts_right(&FILES[0]).then(|| fs::read_to_string(folder.join(PAGE)).ok()).flatten();
    let Some(page) = page else { return Vec::new() };
    let files = FILES.into_iter().filter(|(name, _)| folder.join(name).is_file());
    let Some((html, record)) = page.rsplit_once(RECORD) else {
        return files.filter(starts_right).map(|(name, _)| name).collect();
    };
    let digest = |name: &str| match name {
        PAGE => (record.lines().count() == 1 && record.ends_with("-->\n")).then(|| Digest::of(html)),
        _ => Digest::of_file(&folder.join(name)).ok(),
    };
    let is_recorded = |name: &&str| digest(name).is_some_and(|digest| record.contains(&entry(name, digest)));
    files.map(|(name, _)| name).filter(is_recorded).collect()
}

fn start_of(path: &Path) -> String {
    const LENGTH: u64 = 200;
    let mut bytes = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(LENGTH).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
