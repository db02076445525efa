//! [`Lanes`] on `fearless_simd`.
//!
//! Invariant: `Vector<S>` is private, and [`run_at`] is the only place that names it to other code, with a token
//! for `S` in hand. So wherever code runs on a `Vector<S>`, the processor has the instructions of `S`.

use super::{Kernel, LANES, Lanes, Row};
use crate::math::Real;
use fearless_simd::{f32x4, f32x8, mask32x8, prelude::*};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// Keeps [`Lanes`] to the one type here, whose layout `record` relies on.
pub trait Sealed {}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector<S: Simd>(f32x8<S>);

#[inline]
pub(super) fn run_at<S: Simd, K: Kernel>(token: S, kernel: K) -> K::Output {
    const { assert!(size_of::<Vector<S>>() == size_of::<Row>() && align_of::<Vector<S>>() <= align_of::<Row>()) };
    token.vectorize(
        #[inline(always)]
        || kernel.run::<Vector<S>>(),
    )
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    fn token() -> S {
        const { assert!(size_of::<S>() == 0) };
        // SAFETY: a token has no bytes, and by the module's invariant what it attests is true.
        unsafe { std::mem::zeroed() }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for Vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Vector<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> AddAssign for Vector<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> SubAssign for Vector<S> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<S: Simd> Real for Vector<S> {
    type Mask = mask32x8<S>;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(Self::token().splat_f32x8(value))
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
    fn below(self, other: Self) -> Self::Mask {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self::Mask {
        self.0.simd_le(other.0)
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }

    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        mask.any_true()
    }

    // On x86 alone, the instructions are defined as exactly the comparison and selection of the default.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

impl<S: Simd> Sealed for Vector<S> {}

impl<S: Simd> Lanes for Vector<S> {
    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(f32x8::load_array_ref(Self::token(), &row.0))
    }

    #[inline(always)]
    fn store(self) -> Row {
        Row(self.0.to_array())
    }

    #[inline(always)]
    fn bits(mask: Self::Mask) -> u32 {
        mask.to_bitmask() as u32
    }

    #[inline(always)]
    fn from_quads(quads: [&[f32; 4]; LANES]) -> [Self; 4] {
        let token = Self::token();
        let mut rows = [token.splat_f32x8(0.0); 4];
        for (i, row) in rows.iter_mut().enumerate() {
            *row = f32x4::load_array_ref(token, quads[i]).combine(f32x4::load_array_ref(token, quads[i + 4]));
        }
        let [a, b, c, d] = transpose_halves(token, rows);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn to_quads([a, b, c, d]: [Self; 4]) -> [[f32; 4]; LANES] {
        let rows = transpose_halves(Self::token(), [a.0, b.0, c.0, d.0]);
        let mut quads = [[0.0; 4]; LANES];
        for i in 0..4 {
            let (low, high) = rows[i].split();
            (quads[i], quads[i + 4]) = (low.to_array(), high.to_array());
        }
        quads
    }
}

/// Transposes the 4x4 matrix in the rows' low halves, and the one in their high halves.
#[inline(always)]
fn transpose_halves<S: Simd>(token: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_halves(token, a, c), zip_halves(token, b, d));
    let ((x, y), (z, w)) = (zip_halves(token, ac_low, bd_low), zip_halves(token, ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves two rows, each half apart.
#[inline(always)]
fn zip_halves<S: Simd>(token: S, a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if token.level().as_avx2().is_some() {
        use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        use std::mem::transmute;
        // SAFETY: the token attests AVX2, and `__m256` is eight `f32`s.
        return unsafe {
            let (a, b) = (transmute::<[f32; 8], __m256>(*a), transmute::<[f32; 8], __m256>(*b));
            let low = transmute::<__m256, [f32; 8]>(_mm256_unpacklo_ps(a, b));
            let high = transmute::<__m256, [f32; 8]>(_mm256_unpackhi_ps(a, b));
            (low.simd_into(token), high.simd_into(token))
        };
    }
    let ((a0, a1), (b0, b1)) = (token.split_f32x8(a), token.split_f32x8(b));
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}
