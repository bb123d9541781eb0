//! Finds a held case or a provision, for a job that needs no network of its own.

use super::lookup::{find_in_file, provision_words};
use super::{NetworkKind, NetworkOptions, View};
use crate::cite::statutes;
use crate::corpus::provisions::CitedProvision;
use crate::corpus::{Authority, Corpus};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::progress::{Progress, WithoutNotes};

/// The case that `name` means, with the numbers of its documents in [`Input::library`].
///
/// # Errors
/// If it fits several cases or none, or one that is only cited.
pub(crate) fn find_held_in_library(input: &Input, name: &str, progress: &dyn Progress) -> Result<Authority> {
    let library = input.library().ok_or_else(|| Error::NeedsDocuments { job: "reading a case".into() })?;
    let mut case = library.case_of_document(name)?;
    if let (None, Some(stored)) = (case, input.stored()) {
        case = find_in_file(stored, name)?;
    }
    if case.is_none() {
        let view =
            View::labelled_if(false, input, &NetworkOptions::of(NetworkKind::Citations), &WithoutNotes(progress))?;
        case = library.case_with_id(&view.network.node(view.find(name)?).id)?;
    }
    let case = case.map(|case| library.case(case)).transpose()?;
    let lacking = || Error::NoResult(format!("the sources only cite \"{name}\", and lack its text"));
    case.filter(|case| case.is_held()).map(std::borrow::Cow::into_owned).ok_or_else(lacking)
}

/// The same, with the numbers that its documents have in [`Input::corpus`].
pub(crate) fn find_held<'i>(input: &'i Input, name: &str, progress: &dyn Progress) -> Result<&'i Authority> {
    let (id, corpus) = (find_held_in_library(input, name, progress)?.id, input.corpus_for("reading a case")?);
    Ok(&corpus.authorities()[corpus.authority(&id).expect("a corpus has the cases of its file") as usize])
}

/// The provision that `name` means, however it is spelt. `as_case` says why it is no case, and is the error unless
/// the name reads as a provision.
pub(crate) fn find_provision<'c>(corpus: &'c Corpus, name: &str, as_case: Error) -> Result<&'c CitedProvision> {
    if !matches!(as_case, Error::Lookup { .. }) {
        return Err(as_case);
    }
    let (cited, drafts) = (corpus.statutes()?, corpus.drafts(Vec::new(), &[format!("It arises under {name}.")])?);
    if let [provision] = cited.in_drafts(&drafts)[0][..] {
        return Ok(&cited.provisions()[provision]);
    }
    // A subsection is part of its section.
    let wanted = provision_words(name.split('(').next().unwrap_or(name));
    let is_number = |word: &&String| word.starts_with(|c: char| c.is_ascii_digit());
    let numbers = Vec::from_iter(wanted.iter().filter(is_number));
    let with_numbers = cited
        .provisions()
        .iter()
        .filter(|it| !numbers.is_empty() && numbers.iter().all(|number| it.id.to_lowercase().contains(*number)));
    let worded = Vec::from_iter(with_numbers.map(|provision| (provision, provision_words(&provision.id))));
    let having =
        |words: &[&String]| Vec::from_iter(worded.iter().filter(|it| words.iter().all(|word| it.1.contains(word))));
    let fitting = having(&Vec::from_iter(&wanted));
    if let Some(only) = fitting.iter().find(|it| it.1 == wanted).or(fitting.first().filter(|_| fitting.len() == 1)) {
        return Ok(only.0);
    }
    let draft = &drafts[0];
    let is_code =
        wanted.iter().any(|word| word == "cfr") || name.replace(['.', ' '], "").to_lowercase().contains("usc");
    if fitting.is_empty()
        && !is_code
        && statutes::find(&draft.text, &draft.entry.header, &draft.mentions.list).is_empty()
    {
        return Err(as_case);
    }
    let (problem, near) = match fitting.len() {
        0 => (format!("no document cites the provision \"{name}\""), having(&numbers)),
        count => (format!("\"{name}\" fits {count} provisions; name its act"), fitting),
    };
    Err(Error::Lookup { problem, candidates: near.iter().take(8).map(|it| it.0.id.clone()).collect() })
}
