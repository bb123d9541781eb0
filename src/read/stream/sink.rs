//! Where the driver puts what it reads.

use std::path::Path;

use crate::error::Result;
use crate::read::bulk::BulkFile;
use crate::read::graph_input::GraphInput;
use crate::read::records::Records;

/// Receives what is read, on the calling thread and in a fixed order.
pub(crate) trait Sink {
    /// Some of what the file at this place in the list holds. `path` is that file, or a member of it.
    fn take(&mut self, file: usize, path: &Path, records: Records) -> Result<()>;

    /// The texts of many small files that are about to be taken, so that work on them can be shared among threads.
    fn foresee(&mut self, _texts: &[&str]) {}

    /// An edge list or a graph file that the user asked for.
    fn take_graph(&mut self, path: &Path, input: GraphInput) -> Result<()>;

    /// Keeps a bulk file to be read after all the others, or gives it back to be read now.
    fn postpone(&mut self, file: BulkFile, _may_be_edges: bool) -> Option<BulkFile> {
        Some(file)
    }

    /// What was taken since the last call is kept, or else dropped because its file (or archive member) could not be
    /// read whole.
    fn settle(&mut self, is_kept: bool) -> Result<()>;

    /// All of this file was read without a fault and gave something, so it need not be read again while it is unchanged.
    fn finish(&mut self, _file: usize) -> Result<()> {
        Ok(())
    }
}
