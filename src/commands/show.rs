//! `show`: what the sources say of one case.

use crate::error::Result;
use crate::input::Input;
use crate::present;
use crate::progress::Progress;
use crate::write::Card;

/// The options of [`show`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ShowOptions {
    /// The case, by its id, citation or name, or a provision, or the part of an act
    #[cfg_attr(feature = "cli", arg(long, alias = "part", value_name = "CASE"))]
    pub case: String,
}

/// The [card](present::card) of a case.
pub fn show(input: &Input, options: &ShowOptions, progress: &dyn Progress) -> Result<Card> {
    present::card(input, &options.case, progress)
}
