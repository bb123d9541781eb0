//! The options of node2vec, where a caller has to know which of them were given.

use super::Node2Vec;
use crate::error::{Error, Result};

/// The options of random walks and their training. Each that is not given has the value in [`Node2Vec::default`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Walks"))]
pub struct WalkOptions {
    /// The length of each vector [default: 128]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub dimensions: Option<usize>,
    /// The walks that start at each node [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub walks: Option<usize>,
    /// The nodes in a walk [default: 80]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub length: Option<usize>,
    /// The most steps between two nodes that train together [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub window: Option<usize>,
    /// Above 1, walks seldom step back [default: 1]
    #[cfg_attr(feature = "cli", arg(long, allow_negative_numbers = true))]
    pub p: Option<f64>,
    /// Above 1, walks stay near; below 1, they roam [default: 1]
    #[cfg_attr(feature = "cli", arg(long, allow_negative_numbers = true))]
    pub q: Option<f64>,
    /// Walk from citing to cited only, and stop at a case that cites nothing
    #[cfg_attr(feature = "cli", arg(long))]
    pub directed: bool,
}

impl WalkOptions {
    /// Whether any is given that only walks use: all but the dimensions.
    pub(crate) fn shape_walks(&self) -> bool {
        let Self { walks, length, window, p, q, directed, .. } = *self;
        walks.or(length).or(window).is_some() || p.or(q).is_some() || directed
    }

    /// The options, checked. DeepWalk takes no bias.
    pub(crate) fn checked(&self, is_deepwalk: bool, seed: u64) -> Result<Node2Vec> {
        let default = Node2Vec::default();
        let options = Node2Vec {
            dimensions: self.dimensions.unwrap_or(default.dimensions),
            walks: self.walks.unwrap_or(default.walks),
            length: self.length.unwrap_or(default.length),
            window: self.window.unwrap_or(default.window),
            p: self.p.unwrap_or(default.p),
            q: self.q.unwrap_or(default.q),
            directed: self.directed,
            seed,
        };
        options.check()?;
        if is_deepwalk && (options.p, options.q) != (1.0, 1.0) {
            return Err(Error::Usage("DeepWalk has no bias: leave out `p` and `q`, or use `method=node2vec`".into()));
        }
        Ok(options)
    }
}
