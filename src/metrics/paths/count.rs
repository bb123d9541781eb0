//! Numbers of paths, which outgrow every machine type.

/// A number of paths, `digits` × 2^`exponent`. A grid of 520 × 520 already has more than an `f64` can count.
#[derive(Clone, Copy)]
pub struct PathCount {
    digits: f64,
    exponent: i32,
}

impl PathCount {
    pub const ZERO: Self = Self { digits: 0.0, exponent: 0 };
    pub const ONE: Self = Self { digits: 1.0, exponent: 0 };
    /// Small enough that the digits of two counts can be multiplied.
    const EXPONENT_STEP: i32 = 256;

    /// The digits that go with a greater or equal `exponent`.
    fn digits_at(self, exponent: i32) -> f64 {
        if exponent == self.exponent { self.digits } else { self.digits * 0.5_f64.powi(exponent - self.exponent) }
    }

    fn carried(self) -> Self {
        let is_long = self.digits > 2.0_f64.powi(Self::EXPONENT_STEP);
        let exponent = self.exponent + if is_long { Self::EXPONENT_STEP } else { 0 };
        Self { digits: self.digits_at(exponent), exponent }
    }

    pub fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self { digits: self.digits_at(exponent) + other.digits_at(exponent), exponent }.carried()
    }

    pub fn times(self, other: Self) -> Self {
        Self { digits: self.digits * other.digits, exponent: self.exponent + other.exponent }.carried()
    }

    pub fn share_of(self, whole: Self) -> f64 {
        self.digits_at(whole.exponent) / whole.digits
    }
}
