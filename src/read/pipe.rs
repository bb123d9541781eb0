//! Hands bytes from the thread that unpacks them to the one that reads them.

use std::io::{self, Cursor, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// So many blocks are written ahead of their reader.
const BLOCKS_AHEAD: usize = 64;

/// Writing fails once the reader is dropped.
pub(super) fn pipe() -> (BlockWriter, BlockReader) {
    let (sender, blocks) = sync_channel(BLOCKS_AHEAD);
    (BlockWriter(sender), BlockReader { blocks, block: Some(Cursor::default()) })
}

/// Some bytes, the end, or a fault.
type Block = Result<Option<Vec<u8>>, String>;

pub(super) struct BlockWriter(SyncSender<Block>);

impl BlockWriter {
    /// Gives the reader the end, or the fault that came before it.
    pub fn close(self, outcome: Result<(), String>) {
        self.0.send(outcome.map(|()| None)).ok();
    }
}

impl Write for BlockWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Ok(Some(bytes.to_vec()))).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct BlockReader {
    blocks: Receiver<Block>,
    block: Option<Cursor<Vec<u8>>>,
}

impl Read for BlockReader {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(block) = &mut self.block {
            if block.position() < block.get_ref().len() as u64 {
                return block.read(out);
            }
            self.block = self.blocks.recv().map_err(io::Error::other)?.map_err(io::Error::other)?.map(Cursor::new);
        }
        Ok(0)
    }
}
