//! Rotations.

use super::{Real, Vec3, Vector3};
use std::ops::Mul;

/// A rotation, as a unit quaternion. `a * b` turns by `b` first, and `a * vector` turns the vector.
pub type Quat = Quaternion<f32>;

crate::record! {
    /// [`Quat`] over single numbers or lanes.
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    pub struct Quaternion<R> {
        /// The axis's x, times the sine of half the angle.
        pub x: R,
        /// The axis's y, times the sine of half the angle.
        pub y: R,
        /// The axis's z, times the sine of half the angle.
        pub z: R,
        /// The cosine of half the angle.
        pub w: R,
    }
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(0.0, 0.0, 0.0, 1.0);

    /// `angle` radians about `axis`, anticlockwise when the axis points at the viewer.
    pub fn from_axis_angle(axis: impl Into<Vec3>, angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(0.5 * angle);
        Self::from_parts(axis.into().normalize() * sin, cos)
    }

    /// The shortest turn that takes the direction `from` to the direction `to`.
    pub fn from_arc(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        let (from, to) = (from.into().normalize(), to.into().normalize());
        let halfway = from + to;
        if halfway.length_squared() < 1e-10 {
            return Self::from_parts(from.perpendicular(), 0.0);
        }
        Self::from_parts(from.cross(halfway), 0.5 * halfway.length_squared()).normalize()
    }

    /// The rotation that takes X, Y and Z to these right-handed, orthonormal axes.
    pub fn from_axes([x, y, z]: [Vec3; 3]) -> Self {
        // Each candidate is the answer times one of its own components; the largest has lost the least precision.
        let candidates = [
            (1.0 + x.x - y.y - z.z, [x.y + y.x, x.z + z.x, y.z - z.y]),
            (1.0 - x.x + y.y - z.z, [x.y + y.x, y.z + z.y, z.x - x.z]),
            (1.0 - x.x - y.y + z.z, [x.z + z.x, y.z + z.y, x.y - y.x]),
            (1.0 + x.x + y.y + z.z, [y.z - z.y, z.x - x.z, x.y - y.x]),
        ];
        let best = (0..4).fold(3, |best, i| if candidates[i].0 > candidates[best].0 { i } else { best });
        let (own, [a, b, c]) = candidates[best];
        Self::from([[own, a, b, c], [a, own, b, c], [a, b, own, c], [a, b, c, own]][best]).normalize()
    }

    /// The axis times the angle in radians, the short way round.
    pub fn to_rotation_vector(self) -> Vec3 {
        let sine = self.vector().length();
        let angle = 2.0 * libm::atan2f(sine, self.w.abs());
        self.vector() * (if self.w < 0.0 { -angle } else { angle } * sine.inverse_or_zero())
    }

    /// The angle in radians, from 0 to π.
    pub fn angle(self) -> f32 {
        self.to_rotation_vector().length()
    }

    /// This rotation at `t` = 0 and `other` at 1, at an even rate and the short way round.
    pub fn slerp(self, other: Self, t: f32) -> Self {
        (Self::from_rotation_vector((other * self.inverse()).to_rotation_vector() * t) * self).normalize()
    }

    /// Whether no component is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.vector().is_finite() && self.w.is_finite()
    }

    /// The components as x, y, z, w.
    pub const fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.z, self.w]
    }
}

impl<R: Real> Quaternion<R> {
    /// A quaternion from its components, as given.
    #[inline(always)]
    pub const fn from_xyzw(x: R, y: R, z: R, w: R) -> Self {
        Self { x, y, z, w }
    }

    /// A turn about `vector` by its length in radians.
    #[inline(always)]
    pub fn from_rotation_vector(vector: Vector3<R>) -> Self {
        // Sine and cosine of an eighth of the angle from their series, doubled twice: within 1e-6 up to a half
        // turn, and a true rotation for any angle. The cap keeps the series from overflowing.
        let square = (vector.length_squared() * R::splat(1.0 / 64.0)).lesser(R::splat(100.0));
        let mut sine = alternating_series(square, [6.0, 120.0, 5040.0]) * R::splat(0.125);
        let mut cosine = alternating_series(square, [2.0, 24.0, 720.0]);
        for _ in 0..2 {
            let sine_squared = sine * sine * vector.length_squared();
            let scale = R::one() / (cosine * cosine + sine_squared);
            (sine, cosine) = ((sine + sine) * cosine * scale, (cosine * cosine - sine_squared) * scale);
        }
        Self::from_parts(vector * sine, cosine)
    }

    /// The rotation that undoes this one.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self::from_parts(-self.vector(), self.w)
    }

    /// The dot product of the four components.
    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.vector().dot(other.vector()) + self.w * other.w
    }

    /// The same rotation at length 1.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        let scale = R::one() / self.dot(self).sqrt();
        Self::from_parts(self.vector() * scale, self.w * scale)
    }

    /// Where X, Y and Z end up: the columns of the rotation matrix.
    #[inline(always)]
    pub fn axes(self) -> [Vector3<R>; 3] {
        let Self { x, y, z, w } = self;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        [
            Vector3::new(R::one() - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
            Vector3::new(x * y2 - w * z2, R::one() - (x * x2 + z * z2), y * z2 + w * x2),
            Vector3::new(x * z2 + w * y2, y * z2 - w * x2, R::one() - (x * x2 + y * y2)),
        ]
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn from_parts(vector: Vector3<R>, w: R) -> Self {
        Self::from_xyzw(vector.x, vector.y, vector.z, w)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn vector(self) -> Vector3<R> {
        Vector3::new(self.x, self.y, self.z)
    }
}

/// 1 - x/a + x²/b - x³/c.
#[inline(always)]
fn alternating_series<R: Real>(x: R, [a, b, c]: [f32; 3]) -> R {
    R::one() - x * (R::splat(1.0 / a) - x * (R::splat(1.0 / b) - x * R::splat(1.0 / c)))
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<R: Real> Mul for Quaternion<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.vector(), other.vector());
        Self::from_parts(b * self.w + a * other.w + a.cross(b), self.w * other.w - a.dot(b))
    }
}

impl<R: Real> Mul<Vector3<R>> for Quaternion<R> {
    type Output = Vector3<R>;
    #[inline(always)]
    fn mul(self, vector: Vector3<R>) -> Vector3<R> {
        let half = self.vector().cross(vector);
        let twice = half + half;
        vector + twice * self.w + self.vector().cross(twice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_form_of_a_rotation_agrees() {
        let mut random = Random::new(1);
        for _ in 0..1000 {
            let (q, v) = (random.rotation(), random.direction());
            let [x, y, z] = q.axes();
            assert!((x * v.x + y * v.y + z * v.z - q * v).length() < 2e-6);
            assert!((Quat::from_axes(q.axes()) * v - q * v).length() < 2e-6);
            assert!((Quat::from_rotation_vector(q.to_rotation_vector()) * v - q * v).length() < 3e-6);
            assert!((Quat::from_arc(v, q * v) * v - q * v).length() < 1e-4);
            assert!(v.perpendicular().dot(v).abs() < 1e-6 && (v.perpendicular().length() - 1.0).abs() < 1e-6);
        }
        assert!((Quat::from_arc(Vec3::Y, -Vec3::Y) * Vec3::Y + Vec3::Y).length() < 1e-6);
    }
}
