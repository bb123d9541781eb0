//! Whose courts a document comes from.

use serde::{Deserialize, Serialize};

/// A legal system with its own way of citing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Jurisdiction {
    /// The United States
    #[default]
    Us,
    /// The United Kingdom
    Uk,
    /// India
    In,
    /// Australia
    Au,
    /// Canada
    Ca,
    /// New Zealand
    Nz,
    /// The European Union, and its members' courts
    Eu,
    /// The European Court of Human Rights
    Echr,
}
