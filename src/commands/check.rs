//! `check`: a draft's citations and quotations, against the sources.

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::network;
use crate::progress::{Progress, WithoutNotes};
use crate::read::Source;
use crate::review::{Sources, review};
use crate::similar::search::{Filters, SimilarOptions, in_view, read_queries, with_cited_cases};
use crate::util::options::refuse;
use crate::util::words::counted;
use crate::write::Review;

/// The options of [`check`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CheckOptions {
    /// The draft, in any format of documents; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", required = true))]
    pub draft: Vec<Source>,
    /// Whether to seek the like cases that a draft does not cite, which takes longer than all else.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub seeks_lacking: bool,
}

/// For each citation, whether the sources know it, with that name, year and pin, and whether it was overruled or
/// reversed; for each quotation, whether the cited case has it. Nothing leaves the machine.
pub fn check(input: &Input, options: &CheckOptions, progress: &dyn Progress) -> Result<Review> {
    refuse([(options.draft.is_empty(), "draft", "is needed")])?;
    let (corpus, documents) = (input.corpus_for("check")?, read_queries(input, ("draft", &options.draft), progress)?);
    if documents.is_empty() {
        return Err(Error::NoResult("`draft` has no text".into()));
    }
    let (network, drafts) = (network::citations(corpus, progress)?, corpus.drafts(documents.clone(), &[])?);
    let sources = Sources::new(corpus, &network);
    let mut drafts: Vec<_> =
        drafts.par_iter().map(|it| progress.check().and_then(|()| review(&sources, it))).collect::<Result<_>>()?;
    if options.seeks_lacking {
        let filters = Filters { new_only: true, ..Filters::default() };
        let wanted = SimilarOptions { query: options.draft.clone(), filters, ..SimilarOptions::default() };
        let view = with_cited_cases(input, &wanted.network, &WithoutNotes(progress))?;
        let found = in_view(&view, documents, &wanted, &WithoutNotes(progress))?;
        for row in 0..found.row_count() {
            let cell = |name: &str| found.cell(row, name).to_string();
            let name = Vec::from_iter(["label", "citation", "year"].map(cell).into_iter().filter(|it| !it.is_empty()))
                .join(", ");
            let draft = drafts.iter_mut().find(|draft| draft.id == cell("query"));
            draft.into_iter().for_each(|draft| draft.lacking.push([name.clone(), cell("why")]));
        }
    }
    let sources = counted(corpus.entries().len(), "document");
    Ok(Review {
        drafts,
        caveat: format!("This is only what the {sources} given show. Other decisions may have changed the law."),
    })
}
