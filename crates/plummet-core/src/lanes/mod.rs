//! Eight `f32`s side by side, on the widest instructions that the processor has.
//!
//! The count is eight at every level (two registers on SSE2 and NEON), so no layout depends on the machine. A kernel
//! is written once, generic over [`Lanes`], and [`Simd::run`] compiles it for each level. Everything that a kernel
//! calls on lanes must be `#[inline(always)]`, or it is built without the level's instructions and runs slowly.

mod level;
#[allow(unsafe_code)]
mod prefetch;
#[allow(unsafe_code)]
mod record;
#[allow(unsafe_code)]
mod wide;

pub use level::{Kernel, Simd};
pub use prefetch::{prefetch, prefetch_start};
pub use record::{Bundle, Record, Wide, gather, scatter};

use crate::math::Real;

/// How many lanes there are.
pub const LANES: usize = 8;

/// The lanes at rest in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub struct Row(pub [f32; LANES]);

/// [`LANES`] numbers, laid out as a [`Row`].
pub trait Lanes: Real + wide::Sealed {
    fn load(row: &Row) -> Self;
    fn store(self) -> Row;
    /// Bit `i` is set where the mask holds in lane `i`.
    fn bits(mask: Self::Mask) -> u32;
    /// Four numbers from each lane's own place.
    fn from_quads(quads: [&[f32; 4]; LANES]) -> [Self; 4];
    /// The reverse of [`Lanes::from_quads`].
    fn to_quads(rows: [Self; 4]) -> [[f32; 4]; LANES];
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub fn lanes_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
            bits &= bits.wrapping_sub(1);
            lane
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Quat;
    use crate::random::Random;

    fn every_operation<R: Real>(a: R, b: R) -> [R; 8] {
        [a + b, a * b - a, a / b, a.abs().sqrt(), a.lesser(b), a.greater(b), (-a).only(a.at_most(b)), R::angle_of(a, b)]
    }

    struct Compare([Quat; LANES]);

    impl Kernel for Compare {
        type Output = ();
        fn run<L: Lanes>(self) {
            let wide = gather::<Quat, L>(self.0.each_ref());
            assert_eq!(scatter::<Quat, L>(&wide), self.0);
            for (lane, one) in self.0.iter().enumerate() {
                for (got, want) in every_operation(wide.x, wide.w).into_iter().zip(every_operation(one.x, one.w)) {
                    let got = got.store().0[lane];
                    assert!(got.to_bits() == want.to_bits() || (got.is_nan() && want.is_nan()), "{got} for {want}");
                }
            }
        }
    }

    #[test]
    fn each_lane_has_the_bits_of_a_lone_number() {
        let mut random = Random::new(3);
        for level in Simd::available() {
            for _ in 0..200 {
                let mut number =
                    || [0.0, -0.0, 1e-40, random.range(-9.0, 9.0), random.range(0.0, 1e9)][random.index(5)];
                level.run(Compare(std::array::from_fn(|_| Quat::from_xyzw(number(), number(), number(), number()))));
            }
        }
    }
}
