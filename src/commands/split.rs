//! `split`: the units that the term network counts.

use super::input::Input;
use crate::document::CharOffsets;
use crate::error::Result;
use crate::network::TermIndex;
use crate::progress::Progress;
use crate::table::{Column, Table};

/// A piece of a document.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Unit {
    /// Sentences, headings and labels
    #[default]
    Sentences,
}

/// The options of [`split`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct SplitOptions {
    /// What to split into
    #[arg(long, value_name = "UNIT", value_enum, default_value_t)]
    pub into: Unit,
}

/// A row per unit: `document`, `id`, `kind`, `start`, `end`, `text` and `stems`.
pub fn split(input: &Input, options: &SplitOptions, progress: &dyn Progress) -> Result<Table> {
    let corpus = input.corpus_for("split")?;
    let kind = match options.into {
        Unit::Sentences => "sentence",
    };
    let index = TermIndex::new(corpus, &Vec::from_iter(0..corpus.entries().len()), progress);
    let (places, stems): (Vec<_>, Vec<Vec<String>>) =
        index.sentences().map(|(place, stems)| (place, stems.map(str::to_owned).collect())).unzip();
    let (mut ids, mut starts, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for in_document in places.chunk_by(|a, b| a.document == b.document) {
        let mut offsets = CharOffsets::new(corpus.text(in_document[0].document));
        for (number, place) in (1..).zip(in_document) {
            ids.push(format!("S{number}"));
            starts.push(offsets.at(place.sentence.start));
            ends.push(offsets.at(place.sentence.end));
        }
    }
    Ok(Table::default()
        .with("document", Column::text(places.iter().map(|place| &corpus.entries()[place.document].metadata.id)))
        .with("id", Column::Text(ids))
        .with("kind", Column::Coded { values: [kind.to_owned()].into(), rows: vec![0; places.len()] })
        .with("start", Column::Count(starts))
        .with("end", Column::Count(ends))
        .with("text", Column::text(places.iter().map(|place| &corpus.text(place.document)[place.sentence.clone()])))
        .with("stems", Column::List(stems)))
}
