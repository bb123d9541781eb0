//! `split`: the sentences of documents, or the parts of acts.

use std::collections::BTreeSet;

use crate::corpus::{Corpus, DocumentId};
use crate::document::{Part, Span};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::TermIndex;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::words::counted;

/// A piece of a document.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Unit {
    /// Sentences, headings and labels
    #[default]
    Sentences,
    /// The recitals, articles, sections, paragraphs, points and annexes of acts
    Parts,
}

/// The options of [`split`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct SplitOptions {
    /// What to split into
    #[cfg_attr(feature = "cli", arg(long, value_name = "UNIT", value_enum, default_value_t))]
    pub into: Unit,
}

/// A row per unit: `document`, `id`, `kind`, `start`, `end`, `text` and `stems`, and for parts `heading` and `parent`.
///
/// # Errors
/// If parts are asked for, and no document has any.
pub fn split(input: &Input, options: &SplitOptions, progress: &dyn Progress) -> Result<Table> {
    let corpus = input.corpus_for("split")?;
    let table = match options.into {
        Unit::Sentences => sentences(corpus, progress)?,
        Unit::Parts => parts(corpus, progress)?,
    };
    progress.check().map(|()| table)
}

fn sentences(corpus: &Corpus, progress: &dyn Progress) -> Result<Table> {
    let index = TermIndex::new(corpus, &Vec::from_iter(0..corpus.entries().len()), progress)?;
    let (places, stems): (Vec<_>, _) = index
        .sentences()
        .map(|(place, stems)| ((place.document, &place.sentence), stems.map(str::to_owned).collect()))
        .unzip();
    let numbers = places.chunk_by(|a, b| a.0 == b.0).flat_map(|in_document| 1..=in_document.len());
    let kinds = Column::Coded { values: ["sentence".to_owned()].into(), rows: vec![0; places.len()] };
    table(corpus, &places, numbers.map(|number| format!("S{number}")).collect(), kinds, stems)
}

fn parts(corpus: &Corpus, progress: &dyn Progress) -> Result<Table> {
    let parts_of = |document: DocumentId| &corpus.entries()[document].metadata.parts;
    let (acts, others): (Vec<_>, Vec<_>) =
        (0..corpus.entries().len()).partition(|&document| !parts_of(document).is_empty());
    if let Some(&other) = others.first() {
        let example = corpus.entries()[other].metadata.origin.display();
        let which = match others.len() {
            1 => example.to_string(),
            count => format!("{}, such as {example}", counted(count, "document")),
        };
        if acts.is_empty() {
            return Err(Error::NoResult(format!(
                "found no recitals, articles or sections in {which}; only acts have parts"
            )));
        }
        progress.note(&format!("Found no parts in {which}."));
    }
    let index = TermIndex::new(corpus, &acts, progress)?;
    let sentences: Vec<(_, Vec<&str>)> = index.sentences().map(|(place, stems)| (place, stems.collect())).collect();
    let rows: Vec<(DocumentId, &Part)> =
        acts.iter().flat_map(|&act| parts_of(act).iter().map(move |part| (act, part))).collect();
    let stems = |&(act, part): &(DocumentId, &Part)| {
        let first = sentences.partition_point(|(place, _)| (place.document, place.sentence.end) <= (act, part.body));
        let in_part = sentences[first..]
            .iter()
            .take_while(|(place, _)| place.document == act && place.sentence.start < part.span.end);
        let stems: BTreeSet<&str> = in_part.flat_map(|(_, stems)| stems).copied().collect();
        stems.into_iter().map(str::to_owned).collect()
    };
    let places: Vec<_> = rows.iter().map(|&(act, part)| (act, &part.span)).collect();
    let ids = rows.iter().map(|(_, part)| part.id.clone()).collect();
    let kinds = Column::text(rows.iter().map(|(_, part)| part.kind.as_str()));
    let parent = |&(act, part): &(DocumentId, &Part)| part.parent.map_or("", |parent| &parts_of(act)[parent].id);
    Ok(table(corpus, &places, ids, kinds, rows.iter().map(stems).collect())?
        .with("heading", Column::text(rows.iter().map(|(_, part)| part.heading.as_deref().unwrap_or_default())))
        .with("parent", Column::text(rows.iter().map(parent))))
}

fn table(
    corpus: &Corpus,
    places: &[(DocumentId, &Span)],
    ids: Vec<String>,
    kinds: Column,
    stems: Vec<Vec<String>>,
) -> Result<Table> {
    let (mut starts, mut ends, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for in_document in places.chunk_by(|a, b| a.0 == b.0) {
        let text = corpus.text(in_document[0].0)?;
        let mut source = text.source();
        for (_, span) in in_document {
            let characters = source.characters(span);
            starts.push(characters.start);
            ends.push(characters.end);
            texts.push(source.get(span).to_owned());
        }
    }
    Ok(Table::default()
        .with("document", Column::text(places.iter().map(|&(document, _)| &corpus.entries()[document].metadata.id)))
        .with("id", Column::Text(ids))
        .with("kind", kinds)
        .with("start", Column::Count(starts))
        .with("end", Column::Count(ends))
        .with("text", Column::Text(texts))
        .with("stems", Column::List(stems)))
}
