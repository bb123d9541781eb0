//! One number for each source of a batch, in vector registers.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::{f64x8, mask64x8, prelude::*};

/// The sources in a batch. It is the same on every CPU, so that all of them round alike.
pub const LANES: usize = 16;

/// One bit for each lane.
pub type LaneSet = u16;

#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(f64x8<S>, f64x8<S>);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: f64) -> Self {
        Self(f64x8::splat(simd, value), f64x8::splat(simd, value))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: f64) {
        let half = if lane < 8 { &mut self.0 } else { &mut self.1 };
        half[lane % 8] = value;
    }

    /// These values in `lanes`, and those of `other` in the rest.
    #[inline(always)]
    pub fn select(self, lanes: LaneSet, other: Self) -> Self {
        let simd = self.0.token();
        let low = mask64x8::from_bitmask(simd, u64::from(lanes & 0xff));
        let high = mask64x8::from_bitmask(simd, u64::from(lanes >> 8));
        Self(low.select(self.0, other.0), high.select(self.1, other.1))
    }

    /// These values in `lanes`, and zero in the rest.
    #[inline(always)]
    pub fn keep(self, lanes: LaneSet) -> Self {
        self.select(lanes, Self::splat(self.0.token(), 0.0))
    }

    /// The lanes in which this is less than `other`.
    #[inline(always)]
    pub fn below(self, other: Self) -> LaneSet {
        (self.0.simd_lt(other.0).to_bitmask() | (self.1.simd_lt(other.1).to_bitmask() << 8)) as LaneSet
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    /// The sum of all lanes, in an order that does not depend on the width of a register.
    #[inline(always)]
    pub fn sum(self) -> f64 {
        let [a, b, c, d, e, f, g, h] = *(self.0 + self.1);
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident :: $method:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

lane_by_lane!(Add::add, Sub::sub, Mul::mul, Div::div);
