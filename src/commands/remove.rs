//! `remove`: takes cases out of a corpus file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::corpus::{Corpus, DocumentId, Intake, Update};
use crate::error::{Error, Result};
use crate::input::{Input, Sources};
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::store::Store;

/// The options of [`remove`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct RemoveOptions {
    /// The corpus file
    #[cfg_attr(feature = "cli", arg(value_name = "CORPUS"))]
    pub corpus: PathBuf,
    /// A case, by its citation or name, with all its opinions; or one document, by its id
    #[cfg_attr(feature = "cli", arg(value_name = "CASE", required = true))]
    pub cases: Vec<String>,
}

/// Takes out the documents of some cases, and resolves the citations of the rest.
///
/// # Errors
/// If a name fits no case that is held, or several. Nothing is removed then.
pub fn remove(options: &RemoveOptions, progress: &dyn Progress) -> Result<Update> {
    Store::open(&options.corpus)?.writer()?;
    let mut intake = Intake::new(&options.corpus, progress);
    let removed = {
        let input = Input::open(&Sources::new([&options.corpus]), progress)?;
        let citations = NetworkOptions::of(NetworkKind::Citations);
        let (corpus, view) = (input.corpus_for("remove")?, View::new(&input, &citations, progress)?);
        let named = options.cases.iter().map(|case| documents(corpus, &view, case)).collect::<Result<Vec<_>>>()?;
        let documents: BTreeSet<DocumentId> = named.into_iter().flatten().collect();
        for entry in documents.iter().map(|&document| &corpus.entries()[document]) {
            intake.remove(entry)?;
        }
        documents.len()
    };
    let update = intake.finish(&[])?;
    intake.purge()?;
    Ok(Update { removed, ..update })
}

fn documents(corpus: &Corpus, view: &View<'_>, case: &str) -> Result<Vec<DocumentId>> {
    if let Some(document) = corpus.document(case) {
        return Ok(vec![document]);
    }
    let found = view.find(case)?;
    let documents = corpus.authorities()[found as usize].texts.concat();
    if documents.is_empty() {
        let name = view.network.node(found).label_with_year();
        return Err(Error::NoResult(format!("{name} is only cited, and the corpus has no document of it")));
    }
    Ok(documents)
}
