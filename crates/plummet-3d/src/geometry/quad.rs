//! Four `f32`s side by side: the corners of a face, or the points of a simplex.
//!
//! Unlike the solver's lanes, these use only the instructions that every processor of the target has. The narrow
//! phase works on one pair at a time, which is too little to pay for a choice at run time.

use plummet_core::Vec3;
use plummet_core::math::{Real, Vector3};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use wide::f32x4;

/// Each lane holds the very bits that a lone `f32` would.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quad(f32x4);

/// Four vectors.
pub type Vec3x4 = Vector3<Quad>;

impl Quad {
    #[inline(always)]
    pub const fn new(lanes: [f32; 4]) -> Self {
        Self(f32x4::from_array(lanes))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> f32 {
        self.0.as_array()[lane % 4]
    }

    /// Bit `i` is set where the mask holds in lane `i`.
    #[inline(always)]
    pub fn bits(mask: f32x4) -> u32 {
        mask.to_bitmask()
    }

    #[inline(always)]
    pub fn nan_where(self, mask: f32x4) -> Self {
        Self(self.0 | mask)
    }

    #[inline(always)]
    pub fn pick(self, lanes: [usize; 4]) -> Self {
        let own = self.0.to_array();
        Self::new([own[lanes[0]], own[lanes[1]], own[lanes[2]], own[lanes[3]]])
    }

    #[inline(always)]
    pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = f32x4::transpose([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    /// The least value, in every lane.
    #[inline(always)]
    pub fn least(self) -> Self {
        let pairs = self.lesser(self.pick([2, 3, 0, 1]));
        pairs.lesser(pairs.pick([1, 0, 3, 2]))
    }

    /// The first lane that holds the least value.
    #[inline(always)]
    pub fn least_lane(self) -> usize {
        (Self::bits(self.at_most(self.least())) | 8).trailing_zeros() as usize
    }

    /// The place of the first least value among all the lanes of `rows`, and that value.
    #[inline(always)]
    pub fn find_least(rows: impl IntoIterator<Item = Self>) -> (usize, f32) {
        let (mut least, mut places, mut here) = (Self::splat(f32::MAX), Self::zero(), Self::new([0.0, 1.0, 2.0, 3.0]));
        for row in rows {
            places = places.greater(here.only(row.below(least)));
            least = row.lesser(least);
            here += Self::splat(4.0);
        }
        let overall = least.least();
        let place = Self::select(least.at_most(overall), places, here).least();
        (place.0.fast_trunc_int().to_array()[0] as usize, overall.lane(0))
    }
}

/// Access to the vectors of a [`Vec3x4`].
pub trait Four: Sized {
    fn of(vectors: [Vec3; 4]) -> Self;
    fn lane(&self, lane: usize) -> Vec3;
    fn pick(self, lanes: [usize; 4]) -> Self;

    /// In each lane, the vector of the lane after it.
    #[inline(always)]
    fn next(self) -> Self {
        self.pick([1, 2, 3, 0])
    }
}

impl Four for Vec3x4 {
    #[inline(always)]
    fn of([a, b, c, d]: [Vec3; 4]) -> Self {
        Self::new(Quad::new([a.x, b.x, c.x, d.x]), Quad::new([a.y, b.y, c.y, d.y]), Quad::new([a.z, b.z, c.z, d.z]))
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.lane(lane), self.y.lane(lane), self.z.lane(lane))
    }

    #[inline(always)]
    fn pick(self, lanes: [usize; 4]) -> Self {
        Self::new(self.x.pick(lanes), self.y.pick(lanes), self.z.pick(lanes))
    }
}

/// Four sides of a polygon.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    pub from: Vec3x4,
    pub to: Vec3x4,
}

impl Sides {
    /// All the sides of a polygon. Spare lanes go round it again.
    pub fn ring(count: usize, corner: impl Fn(usize) -> Vec3) -> impl Iterator<Item = Self> {
        let four = move |first: usize| Vec3x4::of([0, 1, 2, 3].map(|i| corner((first + i) % count)));
        (0..count).step_by(4).map(move |first| Self { from: four(first), to: four(first + 1) })
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Quad {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Quad {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ f32x4::splat(-0.0))
    }
}

impl AddAssign for Quad {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Quad {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Real for Quad {
    type Mask = f32x4;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(f32x4::splat(value))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn below(self, other: Self) -> f32x4 {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> f32x4 {
        self.0.simd_le(other.0)
    }

    #[inline(always)]
    fn select(mask: f32x4, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }

    #[inline(always)]
    fn any(mask: f32x4) -> bool {
        mask.any()
    }

    #[inline(always)]
    fn only(self, mask: f32x4) -> Self {
        Self(self.0 & mask)
    }

    // Only on x86 do these instructions treat ties and NaNs as the comparisons that they stand for do.
    #[cfg(target_feature = "sse2")]
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(self.0.fast_min(other.0))
    }

    #[cfg(target_feature = "sse2")]
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(self.0.fast_max(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_operation<R: Real>(a: R, b: R) -> [R; 8] {
        [a + b, a * b - a, a / b, a.abs().sqrt(), a.lesser(b), a.greater(b), (-a).only(a.at_most(b)), -a]
    }

    #[test]
    fn each_lane_has_the_bits_of_a_lone_number() {
        let numbers = [0.0, -0.0, 1e-40, -3.7, 0.3, 1e30, f32::INFINITY, f32::NAN];
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            for (got, want) in every_operation(Quad::splat(a), Quad::splat(b)).iter().zip(every_operation(a, b)) {
                assert!(got.lane(2).to_bits() == want.to_bits() || (got.lane(2).is_nan() && want.is_nan()), "{a}, {b}");
            }
        }
    }

    #[test]
    fn the_first_of_equal_values_is_the_least() {
        let rows = [[3.0, 2.0, f32::NAN, 1.0], [1.0, 4.0, 1.0, 1.0]].map(Quad::new);
        assert_eq!(Quad::find_least(rows), (3, 1.0));
        assert_eq!(Quad::find_least([Quad::splat(f32::NAN)]), (0, f32::MAX));
    }
}
