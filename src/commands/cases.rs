//! `cases`: what is known of each case.

use crate::error::Result;
use crate::input::Input;
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::table::Table;
use crate::util::options::refuse;

/// The options of [`cases`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CasesOptions {
    /// Which cases.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

/// A row per case, those that are held first: `id`, `label`, `held`, `date`, `court`, `citation`, `aliases`, `outcome`
/// and `cited_by`.
pub fn cases(input: &Input, options: &CasesOptions, progress: &dyn Progress) -> Result<Table> {
    refuse([
        (options.network.kind.is_some_and(|kind| kind != NetworkKind::Citations), "network", "must be citations"),
        (options.network.undirected, "undirected", "would leave no count of citations"),
    ])?;
    let citations = NetworkOptions { kind: Some(NetworkKind::Citations), ..options.network.clone() };
    let view = View::labelled_if(false, input, &citations, progress)?;
    let mut table = Table::default();
    for name in ["id", "label", "held", "date", "court", "citation", "aliases", "outcome", "cited_by"] {
        table = view.attributes().own(name, progress)?.into_iter().fold(table, |table, it| table.with(name, it));
    }
    Ok(table)
}
