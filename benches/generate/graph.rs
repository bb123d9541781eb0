//! Writes a citation graph that grows by preferential attachment, with ageing and topics.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::rng::{Purpose, SeededRng};

const TOPICS: u64 = 200;

/// The share of citations that stay within a topic.
const WITHIN_TOPIC: f64 = 0.8;

/// The share of citations that make a further one likelier.
const REMEMBERED: f64 = 0.4;

/// Each node cites earlier ones. There are `edges` rows, or a few less if the last nodes find too few to cite.
pub fn write(nodes: u32, edges: u64, seed: u64, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 20, File::create(path)?);
    let rng = &mut SeededRng::new(Purpose::Graph, [seed, 0]);
    // A topic's urn holds each of its nodes, and holds it again for some citations of it, in order of time.
    let mut urns = vec![Vec::<u32>::new(); TOPICS as usize];
    let (mut left, mut cited) = (edges, Vec::new());
    for node in 0..nodes {
        let topic = rng.skewed(TOPICS, 2) as usize;
        let mean = left as f64 / f64::from(nodes - node);
        let wanted = if node + 1 == nodes { left } else { ((0.78 * mean * rng.spread(0.7)).round() as u64).max(1) };
        cited.clear();
        for _ in 0..wanted.min(left).min(node.into()) {
            let from = if rng.chance(WITHIN_TOPIC) { topic } else { rng.skewed(TOPICS, 2) as usize };
            let urn = &urns[from];
            if !urn.is_empty() {
                let age = rng.skewed(urn.len() as u64, 2) as usize;
                cited.push((urn[urn.len() - 1 - age], from));
            }
        }
        cited.sort_unstable();
        cited.dedup();
        for &(target, from) in &cited {
            for (number, end) in [(node, b" "), (target, b"\n")] {
                file.write_all(itoa::Buffer::new().format(number).as_bytes())?;
                file.write_all(end)?;
            }
            urns[from].extend(rng.chance(REMEMBERED).then_some(target));
        }
        left -= cited.len() as u64;
        urns[topic].push(node);
    }
    file.flush()
}
