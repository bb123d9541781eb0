//! Adds up what batches of sources contribute to each node, with the same rounding at any thread count.

use std::ops::AddAssign;
use std::sync::Mutex;

use rayon::prelude::*;

use crate::graph::NodeId;
use crate::progress::Progress;

/// Batches are grouped into at most this many chunks, each summed by one thread into a vector of its own.
const MAX_CHUNKS: usize = 256;

/// Chunks are summed within sections, and then the sections, so that sharding by section gives identical bits.
pub const SECTIONS: usize = 32;

/// The chunks in flight at once, per thread. More would even out the load, and cost memory.
const CHUNKS_PER_THREAD: usize = 8;

/// The most sums in all the chunks in flight, though two chunks are always allowed. That bounds the workers too.
const MAX_SUMS: usize = 1 << 25;

/// A list of sources, to be searched a batch at a time.
pub struct Batches<'a> {
    pub task: &'a str,
    pub progress: &'a dyn Progress,
    pub node_count: usize,
    pub sources: &'a [NodeId],
    /// The one section of the sources that is wanted, if not all are.
    pub section: Option<usize>,
}

impl Batches<'_> {
    /// Calls `add` with each batch of at most `batch_size` sources, and returns the sums by node.
    ///
    /// A worker is scratch space, made once per thread. What it served before must not affect what it adds.
    pub fn sum<Worker: Send, Sum: Copy + Default + AddAssign + Send>(
        &self,
        batch_size: usize,
        new_worker: impl Fn() -> Worker + Sync,
        add: impl Fn(&mut Worker, &[NodeId], &mut [Sum]) + Sync,
    ) -> Vec<Sum> {
        let chunk_size = self.sources.len().div_ceil(MAX_CHUNKS).max(1).next_multiple_of(batch_size);
        let mut chunks: Vec<_> = self.sources.chunks(chunk_size).enumerate().collect();
        let in_a_section = chunks.len().div_ceil(SECTIONS).max(1);
        chunks.retain(|(number, _)| self.section.is_none_or(|section| number / in_a_section == section));
        self.progress.start(self.task, chunks.iter().map(|chunk| chunk.1.len() as u64).sum());
        let in_hand = (rayon::current_num_threads() * CHUNKS_PER_THREAD).min(MAX_SUMS / self.node_count.max(1));
        // An even number keeps two threads busy.
        let in_hand = in_hand.max(1).next_multiple_of(2);

        let workers = Mutex::new(Vec::new());
        let idle = || workers.lock().expect("nothing panics while it holds the lock");
        let mut totals = vec![Sum::default(); self.node_count];
        let (mut section, mut partials) = (totals.clone(), vec![totals.clone(); in_hand.min(chunks.len())]);
        for round in chunks.chunks(in_hand) {
            round.par_iter().zip(&mut partials).with_max_len(1).for_each(|((_, chunk), partial)| {
                let spare = idle().pop();
                let mut worker = spare.unwrap_or_else(&new_worker);
                for batch in chunk.chunks(batch_size).take_while(|_| !self.progress.is_cancelled()) {
                    add(&mut worker, batch, partial);
                    self.progress.advance(batch.len() as u64);
                }
                idle().push(worker);
            });
            for ((number, _), partial) in round.iter().zip(&mut partials) {
                move_into(&mut section, partial);
                if (number + 1) % in_a_section == 0 {
                    move_into(&mut totals, &mut section);
                }
            }
        }
        move_into(&mut totals, &mut section);
        totals
    }
}

fn move_into<Sum: Default + AddAssign>(totals: &mut [Sum], parts: &mut [Sum]) {
    totals.iter_mut().zip(parts).for_each(|(total, part)| *total += std::mem::take(part));
}

/// What [`Batches::sum`] gives for all sources, from what it gave for each section.
pub fn joined<Sum: Copy + Default + AddAssign>(sections: &[Vec<Sum>]) -> Vec<Sum> {
    let mut totals = vec![Sum::default(); sections.first().map_or(0, Vec::len)];
    sections.iter().for_each(|section| move_into(&mut totals, &mut section.clone()));
    totals
}
