//! `read`: the text of a case, a page, a paragraph, a theme or a summary.

use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::{case_node, find_held_in_library};
use crate::progress::Progress;
use crate::similar::Theme;
use crate::similar::summary::{opinions_of, summary};
use crate::similar::themes::themes_of;
use crate::text::{Pin, Prose};
use crate::util::options::{exclude, name_of};

/// The options of [`read`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ReadCaseOptions {
    /// The case, by its id, citation or name
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub case: String,
    /// Only this page or paragraph, such as 344, 344-45 or "para 12" [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PIN"))]
    pub at: Option<String>,
    /// Only its most central sentences
    #[cfg_attr(feature = "cli", arg(long))]
    pub summary: bool,
    /// Only the passages on one theme
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub theme: Option<Theme>,
}

impl ReadCaseOptions {
    pub(crate) fn pin(&self) -> Result<Option<Pin>> {
        let given = [("at", self.at.is_some()), ("summary", self.summary), ("theme", self.theme.is_some())];
        exclude(given[0], &given[1..]).and(exclude(given[1], &given[2..]))?;
        let fault = |at: &str| {
            Error::option("at", format!("takes a page or a paragraph, such as 344 or \"para 12\", and not \"{at}\""))
        };
        self.at.as_deref().map(|at| Pin::parse(at).ok_or_else(|| fault(at))).transpose()
    }
}

/// The [clean](crate::text::clean) text of a held case: each of its opinions, or the stretches that the options choose.
///
/// # Errors
/// If the name fits no one held case, or that has no such page or paragraph.
pub fn read(input: &Input, options: &ReadCaseOptions, progress: &dyn Progress) -> Result<String> {
    let (pin, case) = (options.pin()?, find_held_in_library(input, &options.case, progress)?);
    let library = input.library().expect("a held case has documents");
    if options.summary || options.theme.is_some() {
        let opinions = opinions_of(library, &case)?;
        let (parts, lack) = match options.theme {
            Some(theme) => (opinions.iter().flat_map(|it| passages(&it.0, theme)).collect(), name_of(&theme)),
            None => (summary(&opinions, usize::MAX), "a summary".into()),
        };
        let name = case_node(&case).label_with_year();
        let none = || Error::NoResult(format!("no sentence of {name} was taken for {lack}"));
        return Some(parts.join("\n\n") + "\n").filter(|_| !parts.is_empty()).ok_or_else(none);
    }
    let (mut parts, mut known) = (Vec::new(), Vec::new());
    for copies in &case.texts {
        // Of several copies, one may have lost its star pages.
        for &document in copies {
            let entry = library.entry(document)?;
            let text = library.text_of(&entry)?;
            let Some(pin) = &pin else {
                parts.push(text.trim().to_owned());
                break;
            };
            let (places, before) = (entry.places(&text), parts.len());
            // A bare number is a page, unless the decision has none that it could be.
            let is_no_page =
                |number| entry.header.citations.first().is_none_or(|it| it.is_neutral() || !it.could_hold(number));
            let of_paragraphs = pin.is_of_paragraphs.unwrap_or_else(|| {
                let first = *pin.ranges[0].start();
                places
                    .page_range()
                    .map_or(is_no_page(first), |pages| first < *pages.start() && places.numbers_its_paragraphs())
            });
            let spans = pin.ranges.iter().flat_map(|numbers| places.spans(numbers, of_paragraphs));
            parts.extend(spans.map(|span| text[span].trim().to_owned()));
            if parts.len() > before {
                break;
            }
            let ranges = [("pages", places.page_range()), ("paragraphs", places.paragraph_range())];
            known.extend(
                ranges
                    .into_iter()
                    .filter_map(|(noun, it)| it.map(|it| format!("{noun} {} to {}", it.start(), it.end()))),
            );
        }
    }
    if let Some(at) = options.at.as_ref().filter(|_| parts.is_empty()) {
        known.dedup();
        let (name, known) = (case_node(&case).label_with_year(), known.join(" and "));
        return Err(Error::NoResult(format!(
            "the text of {name} has nothing at \"{at}\"; it marks {known}. Write a paragraph as \"para 2\""
        )));
    }
    Ok(parts.join("\n\n") + "\n")
}

/// The runs of sentences that have one theme.
fn passages(prose: &Prose<'_>, theme: Theme) -> Vec<String> {
    let sentences = Vec::from_iter(prose.sentences.iter().zip(themes_of(prose)));
    let runs = sentences.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 == theme);
    runs.map(|run| prose.text[run[0].0.start..run[run.len() - 1].0.end].to_owned()).collect()
}
