//! Turns in the plane, as a cosine and a sine.

use super::Vector2;
use crate::math::{Quat, Quaternion, Real, Vector3};
use std::ops::Mul;

pub type Rot2 = Rotation2<f32>;

crate::record! {
    /// A turn from x towards y.
    #[derive(Debug, PartialEq)]
    pub struct Rotation2<R> {
        pub cos: R,
        pub sin: R,
    }
}

impl Rot2 {
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    #[inline]
    pub fn from_angle(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        Self { cos, sin }
    }
}

impl<R: Real> Rotation2<R> {
    /// [`Rot2::from_angle`] for lanes, within 1e-6 for each turn.
    #[inline(always)]
    pub fn by(angle: R) -> Self {
        Quaternion::about_z(angle).flat()
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { sin: -self.sin, ..self }
    }

    /// Where it takes x.
    #[inline(always)]
    pub fn heading(self) -> Vector2<R> {
        Vector2::new(self.cos, self.sin)
    }

    /// From -π to π.
    #[inline(always)]
    pub fn angle(self) -> R {
        R::angle_of(self.cos, self.sin)
    }
}

impl<R: Real> Quaternion<R> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn about_z(angle: R) -> Self {
        let turn = Self::from_rotation_vector(Vector3::new(R::zero(), R::zero(), angle.wrapped_to(R::zero())));
        Self::from_xyzw(R::zero(), R::zero(), turn.z, turn.w)
    }

    /// Of a turn about z.
    #[doc(hidden)]
    #[inline(always)]
    pub fn flat(self) -> Rotation2<R> {
        Rotation2 { cos: self.w * self.w - self.z * self.z, sin: (self.w + self.w) * self.z }
    }
}

impl Quat {
    /// The exact turn about z by any angle.
    #[doc(hidden)]
    pub fn in_plane(angle: f32) -> Self {
        let (z, w) = libm::sincosf(0.5 * angle);
        Self::from_xyzw(0.0, 0.0, z, w)
    }

    /// Of a turn about z, from -π to π.
    #[doc(hidden)]
    pub fn angle_in_plane(self) -> f32 {
        2.0 * libm::atan2f(self.z * 1f32.copysign(self.w), self.w.abs())
    }
}

impl<R: Real> Mul<Vector2<R>> for Rotation2<R> {
    type Output = Vector2<R>;
    #[inline(always)]
    fn mul(self, Vector2 { x, y }: Vector2<R>) -> Vector2<R> {
        Vector2::new(self.cos * x - self.sin * y, self.sin * x + self.cos * y)
    }
}

impl<R: Real> Mul for Rotation2<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, inner: Self) -> Self {
        let Vector2 { x: cos, y: sin } = self * inner.heading();
        Self { cos, sin }
    }
}
