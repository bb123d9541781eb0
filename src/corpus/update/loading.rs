//! Hands what the readers find to the corpus, so that a file which cannot be read whole leaves no trace.

use std::collections::BTreeMap;
use std::path::Path;

use super::files::{Facts, Files};
use crate::corpus::{Changes, Intake, ReadOptions};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::read::{self, Attributes, GraphInput, Records, Sink, Skipped};
use crate::store::Provenance;

pub(super) struct Loading<'l, 'p> {
    intake: &'l mut Intake<'p>,
    files: &'l Files,
    options: &'l ReadOptions,
    attributes: &'l BTreeMap<String, Attributes>,
    /// The changes before the file at hand, once something of it has been taken.
    unsettled: Option<Changes>,
    /// It keeps the descriptions of decisions in their order.
    clusters_taken: i64,
    has_found_any: bool,
}

impl<'l, 'p> Loading<'l, 'p> {
    pub fn new(
        intake: &'l mut Intake<'p>,
        files: &'l Files,
        options: &'l ReadOptions,
        attributes: &'l BTreeMap<String, Attributes>,
    ) -> Self {
        Self { intake, files, options, attributes, unsettled: None, clusters_taken: 0, has_found_any: false }
    }

    pub fn read(&mut self, skipped: &mut Skipped, progress: &dyn Progress) -> Result<()> {
        let Self { files, options, .. } = *self;
        read::stream(&files.listed, options.request(), self, skipped, progress)
    }

    pub fn has_found_any(&self) -> bool {
        self.has_found_any
    }
}

impl Sink for Loading<'_, '_> {
    fn take(&mut self, file: usize, _path: &Path, records: Records) -> Result<()> {
        let (Facts { full_path, modified, .. }, changes) = (&self.files.facts[file], self.intake.changes);
        let (writer, seen) = self.intake.writing()?;
        if self.unsettled.is_none() {
            self.unsettled = Some(changes);
            writer.savepoint()?;
            writer.put_file(full_path, None)?;
        }
        let provenance = Provenance { file: full_path.clone(), modified: *modified, seen };
        let Records { mut documents, clusters, links, .. } = records;
        for cluster in &clusters {
            self.clusters_taken += 1;
            writer.put_decision(cluster, &provenance, self.clusters_taken)?;
        }
        links.iter().try_for_each(|(citing, cited)| writer.put_link(citing, cited))?;
        documents.iter_mut().for_each(|document| self.options.describe(&mut document.metadata, self.attributes));
        // Other columns of one table may be other documents.
        let read_in = self.files.facts[file].read_in.filter(|_| self.options.columns.is_empty());
        self.intake.take(documents, &provenance, read_in)
    }

    fn foresee(&mut self, texts: &[&str]) {
        self.intake.compress(texts);
    }

    fn take_graph(&mut self, path: &Path, input: GraphInput) -> Result<()> {
        Err(Error::Usage(format!("{} is {}, and a corpus holds documents", path.display(), input.description())))
    }

    fn settle(&mut self, is_kept: bool) -> Result<()> {
        let Some(before) = self.unsettled.take() else { return Ok(()) };
        self.intake.writing()?.0.release(is_kept)?;
        self.has_found_any |= is_kept;
        if !is_kept {
            self.intake.changes = before;
        }
        self.intake.pause()
    }

    fn finish(&mut self, file: usize) -> Result<()> {
        let Facts { full_path, state, .. } = &self.files.facts[file];
        self.intake.writing()?.0.put_file(full_path, state.as_ref())
    }
}
