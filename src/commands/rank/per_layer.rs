//! Each measure in each layer alone.

use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::metrics::{Measure, MeasureOptions};
use crate::network::Network;
use crate::progress::Progress;
use crate::table::Table;

/// Adds `MEASURE_LAYER` to a table of these nodes. A measure that a layer does not define is empty there.
pub(super) fn appended(
    mut table: Table,
    network: &Network,
    rows: &[NodeId],
    measures: &[Measure],
    options: &MeasureOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let alone = |layer: &crate::graph::Layer| Ok((layer.name.clone(), network.clone().with_layers(&[&layer.name])?));
    let layers: Vec<(String, Network)> = network.layers.layers().iter().map(alone).collect::<Result<_>>()?;
    // `layer_degree` brings its own columns for the layers.
    for &measure in measures.iter().filter(|&&measure| measure != Measure::LayerDegree) {
        for (layer, network) in &layers {
            let name = format!("{}_{layer}", measure.name());
            let values = match network.scores(&[measure], &options.of(measure), progress) {
                Ok(scores) => rows.iter().map(|&node| scores.get(measure, node)).collect(),
                Err(Error::NoResult(cause)) => {
                    progress.note(&format!("{name} is empty: {cause}."));
                    vec![f64::NAN; rows.len()]
                }
                Err(error) => return Err(error),
            };
            if table.column(&name).is_none() {
                table = table.with(&name, measure.column(values));
            }
        }
    }
    Ok(table)
}
