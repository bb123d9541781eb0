//! What a mistake on a case of each class costs.

use crate::error::{Error, Result};
use crate::learn::Labels;

pub(super) enum ClassWeights {
    /// In inverse proportion to the classes' sizes among the cases that a model learns from.
    Balanced,
    /// By class.
    Given(Vec<f64>),
}

impl ClassWeights {
    /// Reads `balanced`, or `CLASS=X` for some of the `classes`.
    pub fn parse(written: &[String], classes: &[String]) -> Result<Self> {
        if written == ["balanced"] {
            return Ok(Self::Balanced);
        }
        let mut weights = vec![1.0; classes.len()];
        for entry in written {
            let parsed = entry.rsplit_once('=').and_then(|(name, weight)| {
                let weight = weight.trim().parse().ok().filter(|weight| (1e-3..=1e3).contains(weight))?;
                Some((classes.iter().position(|class| class == name.trim())?, weight))
            });
            let problem =
                format!("takes balanced, or a class and a number from 0.001 to 1000 as in {}=5, and not", classes[0]);
            let (class, weight) =
                parsed.ok_or_else(|| Error::option("class_weights", format!("{problem} \"{entry}\"")))?;
            weights[class] = weight;
        }
        Ok(Self::Given(weights))
    }

    pub fn for_labels(&self, labels: &Labels) -> Vec<f64> {
        let (all, sizes) = (labels.rows().len() as f64, labels.sizes());
        let present = sizes.iter().filter(|&&size| size > 0).count() as f64;
        let balanced =
            |size: f64| if labels.is_multiple() { (all - size).max(1.0) / size } else { all / (present * size) };
        match self {
            Self::Balanced => sizes.iter().map(|&size| balanced(size.max(1) as f64)).collect(),
            Self::Given(weights) => weights.clone(),
        }
    }
}
