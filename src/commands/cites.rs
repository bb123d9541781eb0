//! `cites`: every mention of an authority.

use rayon::prelude::*;

use crate::cite::treatment::Reading;
use crate::cite::{Citation, Kind, Mention};
use crate::corpus::provisions::Statutes;
use crate::corpus::{Authority, Corpus, DocumentId, Target};
use crate::document::{Span, Text};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::{Evidence, NetworkKind, NetworkOptions, View, find_held, find_provision};
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::text::one_line;

struct MentionRow<'c> {
    document: &'c str,
    characters: Span,
    text: String,
    mention: &'c Mention,
    /// The mention that gives the address: itself, unless it is a back reference.
    source: &'c Mention,
    target: Option<&'c Authority>,
    is_resolved_by_name: bool,
    /// The id of the provision that a mention of a statute leads to.
    provision: Option<&'c str>,
    reading: Reading,
    sentence: String,
    place: String,
}

impl MentionRow<'_> {
    /// The name as it is written with the citation, unless that is only short for the case's.
    fn name(&self) -> Option<&String> {
        let (written, known) = (self.source.name.as_ref(), self.target.and_then(|case| case.name.as_ref()));
        if self.source.parties.is_versus() { written.or(known) } else { known.or(written) }
    }

    fn target_id(&self) -> Option<&str> {
        self.provision.or_else(|| Some(&self.target?.id))
    }

    fn citations(&self) -> impl Iterator<Item = String> {
        let known = self.target.filter(|_| self.source.citations.is_empty()).map(|case| &case.citations);
        known.unwrap_or(&self.source.citations).iter().map(Citation::to_string)
    }
}

/// The options of [`cites`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CitesOptions {
    /// Only the mentions of this case or provision
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub case: Option<String>,
    /// Only the mentions in the document with this id, or in the documents of this case
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub document: Option<String>,
}

/// The documents that the options leave, and the id of the one target, if there is one.
fn narrowed(
    input: &Input,
    corpus: &Corpus,
    options: &CitesOptions,
    progress: &dyn Progress,
) -> Result<(Vec<DocumentId>, Option<String>)> {
    let mut documents = Vec::from_iter(0..corpus.entries().len());
    if let Some(name) = &options.document {
        let of_case = || Ok::<_, Error>(find_held(input, name, progress)?.texts.concat());
        documents = corpus.document(name).map_or_else(of_case, |document| Ok(vec![document]))?;
        documents.sort_unstable();
    }
    let Some(name) = &options.case else { return Ok((documents, None)) };
    let view = View::labelled_if(false, input, &NetworkOptions::of(NetworkKind::Citations), progress)?;
    let id = match view.find(name) {
        Ok(node) => view.network.node(node).id.clone(),
        Err(error) => return Ok((documents, Some(find_provision(corpus, name, error)?.id.clone()))),
    };
    let case = corpus.authority(&id).map(Target::Case);
    let has_it =
        |&it: &DocumentId| corpus.mentions(it).map_or(true, |it| case.is_some_and(|case| it.targets.contains(&case)));
    Ok((documents.into_par_iter().filter(has_it).collect(), Some(id)))
}

/// A row per mention, in the order of the documents' ids and then of the text.
pub fn cites(input: &Input, options: &CitesOptions, progress: &dyn Progress) -> Result<Table> {
    let corpus = input.corpus_for("cites")?;
    let (statutes, (documents, target)) = (corpus.statutes()?, narrowed(input, corpus, options, progress)?);
    let in_order = |document| {
        let text = corpus.text(document)?;
        let others = rows(corpus, document, &text)?.filter(|row| row.mention.kind != Kind::Statute);
        let mut rows: Vec<MentionRow<'_>> = others.chain(statute_rows(corpus, statutes, document, &text)?).collect();
        rows.retain(|row| target.is_none() || row.target_id() == target.as_deref());
        rows.sort_by_key(|row| row.characters.start);
        let places = corpus.entries()[document].places(&text);
        rows.iter_mut().for_each(|row| row.place = places.name_at(row.mention.span.start));
        Ok(rows)
    };
    let documents = documents.into_par_iter().filter(|_| !progress.is_cancelled());
    let rows = Vec::from_iter(documents.map(in_order).collect::<Result<Vec<_>>>()?.into_iter().flatten());
    progress.check()?;
    let text = |text: &dyn Fn(&MentionRow<'_>) -> Option<String>| {
        Column::text(rows.iter().map(|row| text(row).unwrap_or_default()))
    };
    let year = |row: &MentionRow<'_>| row.source.year.or_else(|| Some(row.target?.date?.year())).map(i64::from);
    Ok(Table::default()
        .with("document", Column::text(rows.iter().map(|row| row.document)))
        .with("start", Column::Count(rows.iter().map(|row| row.characters.start).collect()))
        .with("end", Column::Count(rows.iter().map(|row| row.characters.end).collect()))
        .with("text", Column::text(rows.iter().map(|row| &*row.text)))
        .with("kind", Column::text(rows.iter().map(|row| row.mention.kind.as_str())))
        .with("form", Column::text(rows.iter().map(|row| row.mention.form.as_str())))
        .with("authority", text(&|row| row.provision.map(str::to_owned).or_else(|| row.citations().next())))
        .with("aliases", Column::List(rows.iter().map(|row| row.citations().skip(1).collect()).collect()))
        .with("target", text(&|row| row.target_id().map(str::to_owned)))
        .with("name", text(&|row| row.name().cloned()))
        .with("year", Column::Integer(rows.iter().map(year).collect()))
        .with("pin", text(&|row| row.mention.pin.clone()))
        .with(
            "treatment",
            text(&|row| (row.mention.kind == Kind::Case).then(|| row.reading.treatment.as_str().to_owned())),
        )
        .with("opinion", Column::text(rows.iter().map(|row| row.reading.voice.as_str())))
        .with(
            "resolved_by",
            text(&|row| row.target.map(|_| if row.is_resolved_by_name { "name" } else { "citation" }.to_owned())),
        )
        .with("sentence", Column::text(rows.iter().map(|row| &row.sentence)))
        .with("court", text(&|row| row.target?.court.clone()))
        .with(
            "confidence",
            Column::Float(
                rows.iter().map(|row| row.reading.confidence.map_or(f64::NAN, |it| f64::from(it) / 100.0)).collect(),
            ),
        )
        .with("place", Column::text(rows.iter().map(|row| &row.place))))
}

fn rows<'c>(corpus: &'c Corpus, document: DocumentId, text: &Text<'_>) -> Result<impl Iterator<Item = MentionRow<'c>>> {
    let (entry, mentions, readings) =
        (&corpus.entries()[document], corpus.mentions(document)?, corpus.readings(document)?);
    let mut written = text.source();
    Ok(mentions.list.iter().zip(&mentions.targets).enumerate().map(move |(place, (mention, target))| MentionRow {
        is_resolved_by_name: corpus.is_resolved_by_name(mentions, place),
        reading: readings[place].clone(),
        provision: None,
        place: String::new(),
        document: &entry.metadata.id,
        characters: written.characters(&mention.span),
        text: written.get(&mention.span).to_owned(),
        mention,
        source: mention.source(&mentions.list),
        target: target.case().map(|case| &corpus.authorities()[case as usize]),
        sentence: one_line(&text[Evidence::within(text, document, &mention.span, &readings[place].passage).sentence]),
    }))
}

fn statute_rows<'c>(
    corpus: &'c Corpus,
    statutes: &'c Statutes,
    document: DocumentId,
    text: &Text<'_>,
) -> Result<impl Iterator<Item = MentionRow<'c>>> {
    let mut written = text.source();
    Ok(statutes.mentions(document).iter().zip(corpus.statute_readings(document)?).map(move |(statute, reading)| {
        let (mention, span) = (&statute.mention, &statute.mention.span);
        MentionRow {
            document: &corpus.entries()[document].metadata.id,
            characters: written.characters(span),
            text: written.get(span).to_owned(),
            mention,
            source: mention,
            target: None,
            place: String::new(),
            is_resolved_by_name: false,
            provision: statute.provision.map(|place| statutes.provisions()[place].id.as_str()),
            sentence: one_line(&text[Evidence::within(text, document, span, &reading.passage).sentence]),
            reading,
        }
    }))
}
