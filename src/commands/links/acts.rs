//! The acts that `links` is given, and the known links that it learns from.

use std::path::{Path, PathBuf};

use super::LinksOptions;
use crate::commands::counted;
use crate::commands::input::{Input, Sources};
use crate::error::{Error, ReadError, Result};
use crate::links::{Act, Evidence, Known};
use crate::progress::Progress;

/// The documents that have recitals and articles. The others are named, or are the error if there is none.
pub(super) fn acts<'i>(input: &'i Input, progress: &dyn Progress) -> Result<Vec<Evidence<'i>>> {
    let corpus = input.corpus_for("links")?;
    let (mut acts, mut others) = (Vec::new(), Vec::new());
    for document in corpus.distinct_documents() {
        match Act::new(corpus, document) {
            Ok(act) => acts.push(Evidence::new(act)),
            Err(error) => others.push(error),
        }
    }
    if let Some(first) = others.first().filter(|_| !acts.is_empty()) {
        progress.note(&format!("Passed over {}; {first}.", counted(others.len(), "document")));
    }
    others.into_iter().next().filter(|_| acts.is_empty()).map_or(Ok(acts), Err)
}

pub(super) fn only<'i>(acts: Vec<Evidence<'i>>, option: &str) -> Result<Evidence<'i>> {
    let several = |acts: Vec<_>| Error::Usage(format!("{option} takes one act, and was given {}", acts.len()));
    <[_; 1]>::try_from(acts).map(|[act]| act).map_err(several)
}

pub(super) fn read_known(path: &Path, act: &Act<'_>, progress: &dyn Progress) -> Result<Known> {
    let known = Known::read(path, act)?;
    if known.passed_over > 0 {
        let (rows, path, act) = (counted(known.passed_over, "row"), path.display(), act.id());
        progress.note(&format!("Passed over {rows} of {path}, not between a recital and an article of {act}."));
    }
    Ok(known)
}

/// Runs `job` on the acts of `--train`, each with its links.
pub(super) fn with_training<T>(
    options: &LinksOptions,
    progress: &dyn Progress,
    job: impl FnOnce(&[(&Evidence<'_>, &Known)]) -> Result<T>,
) -> Result<T> {
    let (files, []) = options.train.as_chunks::<2>() else {
        return Err(Error::Usage("--train takes an act and its links".into()));
    };
    let open = |[act, _]: &[PathBuf; 2]| {
        let input = Input::open(&Sources::new([act]), progress)?;
        input.skipped.unreadable.iter().for_each(|error| progress.skip(error));
        match input.corpus() {
            Some(_) => Ok(input),
            None => Err(ReadError::new(act, "it is a list of links; --train takes the act first").into()),
        }
    };
    let inputs = files.iter().map(open).collect::<Result<Vec<Input>>>()?;
    let mut training = Vec::new();
    for (input, [_, links]) in inputs.iter().zip(files) {
        let evidence = only(acts(input, progress)?, "each --train")?;
        training.push((read_known(links, &evidence.act, progress)?, evidence));
    }
    job(&training.iter().map(|(known, evidence)| (evidence, known)).collect::<Vec<_>>())
}
