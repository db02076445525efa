//! The arithmetic that one `f32` and a set of lanes have in common.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

/// One `f32`, or several side by side. Every operation is correctly rounded, so each lane holds the very bits that
/// a lone `f32` would.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    /// The outcome of a comparison.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    fn splat(value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn any(mask: Self::Mask) -> bool;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    #[inline(always)]
    fn one() -> Self {
        Self::splat(1.0)
    }

    #[inline(always)]
    fn above(self, other: Self) -> Self::Mask {
        other.below(self)
    }

    /// The minimum; `other` on a tie or a NaN. `f32::min` leaves the sign of a zero to the platform.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    /// The maximum; `other` on a tie or a NaN.
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self::select(self.above(other), self, other)
    }

    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        self.greater(low).lesser(high)
    }

    /// The value where `mask` holds, else zero.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    /// One over a positive value; zero for anything else.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        (Self::one() / self).only(self.above(Self::splat(1e-30)))
    }

    /// The angle that looks like this one and is within half a turn of `near`.
    #[inline(always)]
    fn wrapped_to(self, near: Self) -> Self {
        // Adding this drops the fraction of anything under 2²².
        let shift = Self::splat(12_582_912.0);
        self + (((near - self) * Self::splat(1.0 / TAU) + shift) - shift) * Self::splat(TAU)
    }

    /// The angle of the point (`x`, `y`), from -π to π, within 4e-7.
    #[inline(always)]
    fn angle_of(x: Self, y: Self) -> Self {
        let (across, up) = (x.abs(), y.abs());
        let slope = across.lesser(up) * across.greater(up).inverse_or_zero();
        // Measuring steep slopes from the diagonal keeps the series' argument under tan(π/8).
        let steep = slope.above(Self::splat(0.414_213_57));
        let t = Self::select(steep, (slope - Self::one()) / (slope + Self::one()), slope);
        let mut series = Self::zero();
        for odd in [13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
            series = Self::splat(1.0 / odd) - series * (t * t);
        }
        let octant = series * t + Self::splat(FRAC_PI_4).only(steep);
        let quadrant = Self::select(up.above(across), Self::splat(FRAC_PI_2) - octant, octant);
        let half = Self::select(x.below(Self::zero()), Self::splat(PI) - quadrant, quadrant);
        Self::select(y.below(Self::zero()), -half, half)
    }
}

impl Real for f32 {
    type Mask = bool;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn below(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn any(mask: bool) -> bool {
        mask
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angle_matches_atan2_all_round_the_circle() {
        for i in -3140..=3140 {
            let (y, x) = libm::sincosf(i as f32 / 1000.0);
            assert!((f32::angle_of(3.0 * x, 3.0 * y) - libm::atan2f(y, x)).abs() < 6e-7, "at {i} mrad");
        }
        assert_eq!(f32::angle_of(0.0, 0.0), 0.0);
    }
}
