//! The tensors of a safetensors file.

use half::{bf16, f16};
use safetensors::{Dtype, SafeTensors};

pub(super) struct Weights<'b>(SafeTensors<'b>);

impl<'b> Weights<'b> {
    pub fn new(bytes: &'b [u8]) -> Result<Self, String> {
        SafeTensors::deserialize(bytes).map(Self).map_err(|error| error.to_string())
    }

    /// A tensor that must have this shape. A model that was saved with a head has `bert.` before each name.
    pub fn get(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, String> {
        let tensor = self.0.tensor(name).or_else(|_| self.0.tensor(&format!("bert.{name}")));
        let tensor = tensor.map_err(|_| format!("it has no {name}"))?;
        if tensor.shape() != shape {
            return Err(format!("{name} has the shape {:?}, not {shape:?}", tensor.shape()));
        }
        let halves = || tensor.data().as_chunks().0.iter().copied();
        match tensor.dtype() {
            Dtype::F32 => Ok(tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()),
            Dtype::F16 => Ok(halves().map(|bytes| f16::from_le_bytes(bytes).to_f32()).collect()),
            Dtype::BF16 => Ok(halves().map(|bytes| bf16::from_le_bytes(bytes).to_f32()).collect()),
            other => Err(format!("{name} holds {other:?}, and not floats of 16 or 32 bits")),
        }
    }
}
