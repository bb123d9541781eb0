//! A text as the mean of a sentence-transformer's vectors for its chunks. Running one needs the feature.

#[cfg(feature = "transformer")]
mod bert;
#[cfg(any(test, feature = "transformer"))]
mod chunks;
#[cfg(feature = "transformer")]
mod files;
#[cfg(any(test, feature = "transformer"))]
mod kernels;
#[cfg(feature = "transformer")]
mod layout;
#[cfg(feature = "transformer")]
mod model;
#[cfg(feature = "transformer")]
mod weights;

use super::Collection;
use super::dense::Dense;
use crate::error::Result;
use crate::progress::Progress;

#[cfg(feature = "transformer")]
pub(super) fn fit(collection: &Collection<'_>, name: Option<&str>, progress: &dyn Progress) -> Result<Dense> {
    use rayon::prelude::*;

    let model = model::Model::load(name.unwrap_or(model::DEFAULT), progress)?;
    let texts: Vec<_> = (0..collection.count() as crate::graph::NodeId)
        .into_par_iter()
        .map(|item| Ok(model.chunks(&collection.prose(item)?)?))
        .collect::<Result<_>>()?;
    progress.start("Running the model", texts.iter().map(|chunks| chunks.len() as u64).sum());
    let vectors: std::result::Result<Vec<_>, _> =
        texts.par_iter().map(|chunks| model.embed(chunks, progress)).collect();
    progress.check()?;
    Ok(Dense::new(&vectors?, collection.known()))
}

#[cfg(not(feature = "transformer"))]
pub(super) fn fit(_: &Collection<'_>, _: Option<&str>, _: &dyn Progress) -> Result<Dense> {
    Err(crate::error::Error::Usage(
        "`method=transformer` is not in this build; in lexgraph's source folder, run \
         `cargo install --locked --path . --features transformer`"
            .into(),
    ))
}
