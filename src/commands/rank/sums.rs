//! The files that carry a share of the path measures from one machine to another.

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::RankOptions;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::input::Input;
use crate::metrics::Measure;
use crate::metrics::PathSums;
use crate::network::View;
use crate::progress::Progress;
use crate::read::{self, Source};

/// The bytes of a file with the sums of the shard that `options` name.
pub fn rank_shard(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Vec<u8>> {
    options.check()?;
    let measures = options.measures();
    let Some(shard) = options.shard.filter(|_| measures.iter().any(|measure| measure.is_by_paths())) else {
        return Err(Error::Usage("sums need `shard`, and `by=betweenness, closeness or harmonic`".into()));
    };
    let view = View::new(input, &options.network, progress)?;
    let (graph, mut sums) = (view.network.graph(), PathSums::new(shard));
    if measures.contains(&Measure::Betweenness) {
        sums = sums.with_betweenness(&graph, progress);
    }
    if measures.contains(&Measure::Closeness) || measures.contains(&Measure::Harmonic) {
        sums = sums.with_closeness(&graph, progress);
    }
    progress.check()?;
    let mut bytes = postcard::to_stdvec(&(stamp(&graph), sums)).expect("numbers can always be written");
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    Ok(bytes)
}

/// The sums in these files, which must be all the shards of `graph`.
pub(super) fn read(files: &[Source], graph: &Graph) -> Result<PathSums> {
    let wanted = stamp(graph);
    let share = |file: &Source| {
        let bytes = read::read_bytes(file)?;
        let whole = bytes.split_last_chunk().filter(|(body, check)| xxh3_64(body).to_le_bytes() == **check);
        match whole.map(|(body, _)| postcard::from_bytes::<(u64, PathSums)>(body)) {
            Some(Ok((stamp, sums))) if stamp == wanted => Ok(sums),
            Some(_) => Err(file.error("its sums are of another network, or from another build of lexgraph")),
            None => Err(file.error("not a whole file from rank `shard`")),
        }
    };
    PathSums::joined(files.iter().map(share).collect::<std::result::Result<_, _>>()?)
        .ok_or_else(|| Error::option("sums", "takes the file of each shard from 1/N to N/N, once"))
}

fn stamp(graph: &Graph) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(format!("{} {} {}", env!("CARGO_PKG_VERSION"), graph.node_count(), graph.is_directed()).as_bytes());
    for (from, to, weight) in graph.edges() {
        hasher.update([u64::from(from) << 32 | u64::from(to), weight.to_bits()].map(u64::to_le_bytes).as_flattened());
    }
    hasher.digest()
}
