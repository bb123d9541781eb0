//! Sums over plain slices, in an order that is fixed and that the compiler can vectorise.
//!
//! The loops are indexed because `zip` is not always inlined, which makes short vectors several times slower.

const LANES: usize = 8;

/// A sparse vector: positions, each with its value.
pub(crate) type Sparse = [(u32, f32)];

/// The dot product of two vectors of one length.
#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for chunk in 0..a.len().min(b.len()) {
        for lane in 0..LANES {
            sums[lane] += a[chunk][lane] * b[chunk][lane];
        }
    }
    let mut sum = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
    for at in 0..a_rest.len().min(b_rest.len()) {
        sum += a_rest[at] * b_rest[at];
    }
    sum
}

/// Adds `factor` times `vector` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f32], factor: f32, vector: &[f32]) {
    for at in 0..sum.len().min(vector.len()) {
        sum[at] += factor * vector[at];
    }
}

/// A vector at length 1, unless it is zero.
pub(crate) fn direction(vector: &[f32]) -> Option<Vec<f32>> {
    let length = dot(vector, vector).sqrt();
    length.is_normal().then(|| vector.iter().map(|value| value / length).collect())
}
