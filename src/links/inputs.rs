//! The acts to link, and the known links to learn from.

use crate::error::{Error, Result};
use crate::input::{Input, Sources};
use crate::links::{KnownLinks, LinkCandidates, RecitalAct};
use crate::progress::Progress;
use crate::read::Source;
use crate::util::words::counted;

/// The documents that have recitals and articles. The others are named, or are the error if there is none.
pub(crate) fn acts<'i>(input: &'i Input, progress: &dyn Progress) -> Result<Vec<LinkCandidates<'i>>> {
    let corpus = input.corpus_for("links")?;
    let (mut acts, mut others) = (Vec::new(), Vec::new());
    for document in corpus.distinct_documents() {
        progress.check()?;
        match RecitalAct::new(corpus, document) {
            Ok(act) => acts.push(LinkCandidates::new(act)?),
            Err(error @ Error::NoResult(_)) => others.push(error),
            Err(error) => return Err(error),
        }
    }
    if let Some(first) = others.first().filter(|_| !acts.is_empty()) {
        progress.note(&format!("Passed over {}; {first}.", counted(others.len(), "document")));
    }
    others.into_iter().next().filter(|_| acts.is_empty()).map_or(Ok(acts), Err)
}

pub(crate) fn only<'i>(acts: Vec<LinkCandidates<'i>>, option: &str) -> Result<LinkCandidates<'i>> {
    let several = |acts: Vec<_>| Error::Usage(format!("{option} takes one act, and was given {}", acts.len()));
    <[_; 1]>::try_from(acts).map(|[act]| act).map_err(several)
}

pub(crate) fn read_known(source: &Source, act: &RecitalAct<'_>, progress: &dyn Progress) -> Result<KnownLinks> {
    let known = KnownLinks::read(source, act)?;
    if known.passed_over > 0 {
        let (rows, act) = (counted(known.passed_over, "row"), act.id());
        progress.note(&format!("Passed over {rows} of {source}, not between a recital and an article of {act}."));
    }
    Ok(known)
}

/// Runs `job` on the acts of `train`, each with its links.
pub(crate) fn with_training<T>(
    train: &[Source],
    progress: &dyn Progress,
    job: impl FnOnce(&[(&LinkCandidates<'_>, &KnownLinks)]) -> Result<T>,
) -> Result<T> {
    let (files, []) = train.as_chunks::<2>() else {
        return Err(Error::option("train", "takes an act and its links"));
    };
    let open = |[act, _]: &[Source; 2]| {
        let input = Input::open(&Sources::new([act.clone()]), progress)?;
        input.skipped.unreadable.iter().for_each(|error| progress.skip(error));
        if input.has_documents() {
            Ok(input)
        } else {
            Err(act.error("it is a list of links; `train` takes the act first").into())
        }
    };
    let inputs = files.iter().map(open).collect::<Result<Vec<Input>>>()?;
    let mut training = Vec::new();
    for (input, [_, links]) in inputs.iter().zip(files) {
        let evidence = only(acts(input, progress)?, "each `train`")?;
        training.push((read_known(links, &evidence.act, progress)?, evidence));
    }
    job(&training.iter().map(|(known, evidence)| (evidence, known)).collect::<Vec<_>>())
}
