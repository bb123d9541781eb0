//! `links --sheet`: candidate pairs for people to label.

use std::path::Path;

use super::acts::{acts, with_training};
use super::{LinksOptions, ends};
use crate::commands::counted;
use crate::commands::input::Input;
use crate::commands::sheet_file::SheetFile;
use crate::error::Result;
use crate::links::{Features, Link, Model};
use crate::progress::Progress;
use crate::table::Column;
use crate::text::one_line;

/// A cell of Excel holds 32,767 characters.
const LONGEST_CELL: usize = 32_000;

/// Writes each recital's likeliest pairs to `path`: `source`, `target`, an empty `label`, `source_text` and
/// `target_text`. They are in the order of the act and have no scores, so as not to lead those who label them.
pub fn link_sheet(input: &Input, path: &Path, options: &LinksOptions, progress: &dyn Progress) -> Result<()> {
    let file = SheetFile::new(path, "--sheet")?;
    let acts = acts(input, progress)?;
    let model = with_training(options, progress, |training| Ok(Model::fit(training, Features::All, options.seed)))?;
    let mut pairs = Vec::new();
    for evidence in &acts {
        let best = Link::best_of_each(&model.score(evidence, options.level), options.candidates.into());
        pairs.extend(best.into_iter().map(|pair| (evidence, pair)));
    }
    let texts = |end: usize| {
        let cell = |text: &str| one_line(text).chars().take(LONGEST_CELL).collect::<String>();
        Column::text(pairs.iter().map(|(evidence, pair)| cell(&evidence.act.ends(*pair)[end].1)))
    };
    let sheet = ends(input, &pairs).with("label", Column::text(vec![""; pairs.len()]));
    let guard = input.guard.clone().reading(options.inputs());
    file.save(&sheet.with("source_text", texts(0)).with("target_text", texts(1)), &guard)?;
    let (pairs, path) = (counted(pairs.len(), "pair"), path.display());
    progress.note(&format!("Wrote {pairs} to {path}. Under label, put yes, no, or your own labels."));
    Ok(())
}
