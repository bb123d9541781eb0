//! `features`: numbers that describe each node or each pair, for a classifier.

use crate::error::Result;
use crate::features::{self, FeatureOptions};
use crate::input::Input;
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::Table;

/// The options of [`features()`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct FeaturesOptions {
    /// Which features.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub features: FeatureOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

/// A row per node, or per pair, as [`features::table`] gives them.
pub fn features(input: &Input, options: &FeaturesOptions, progress: &dyn Progress) -> Result<Table> {
    features::table(View::new(input, &options.network, progress)?, &options.features, progress)
}
