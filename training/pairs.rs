//! Writes the pairs of some sources, for `train.py`: `pairs SOURCE OUT`.
//!
//! `OUT` gets a line of JSON for each pair, with each mention's start, end and number of features. `OUT.bin` gets the
//! features: those that a pair shares, and then each mention's.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};

use lexgraph::cite::treatment::Pair;
use lexgraph::{Input, Silent, Sources};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, source, out] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a source and an output".into());
    };
    let input = Input::open(&Sources::new([source]), &Silent)?;
    let corpus = input.corpus()?.ok_or("the source has no documents")?;
    let (mut lines, mut bytes) =
        (BufWriter::new(File::create(out)?), BufWriter::new(File::create(format!("{out}.bin"))?));
    for (document, entry) in corpus.entries().iter().enumerate() {
        let (text, all) = (corpus.text(document)?, &corpus.mentions(document)?.list);
        let mut source = text.source();
        let places = Vec::from_iter(all.iter().map(|mention| source.characters(&mention.span)));
        for Pair { printed, shared, mentions, .. } in corpus.with_decision(document, |decision| decision.pairs())? {
            let blocks = mentions.iter().flat_map(|mention| &mention.1);
            for feature in shared.iter().chain(blocks.flat_map(|block| &block.features)) {
                bytes.write_all(&feature.to_le_bytes())?;
            }
            let mentions = Vec::from_iter(mentions.iter().map(|(place, blocks)| {
                [places[*place].start, places[*place].end, blocks.iter().map(|block| block.features.len()).sum()]
            }));
            let (id, printed) = (&entry.metadata.id, printed.map(|label| label.as_str()));
            writeln!(
                lines,
                "{}",
                json!({"document": id, "printed": printed, "shared": shared.len(), "mentions": mentions})
            )?;
        }
    }
    Ok(lines.flush().and(bytes.flush())?)
}
