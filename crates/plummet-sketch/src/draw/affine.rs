//! Transforms that may also stretch and mirror.

use plummet_core::math::Aabb;
use plummet_core::{Quat, Transform, Vec3};
use std::ops::Mul;

/// Where the axes and the origin of an inner frame end up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub axes: [Vec3; 3],
    pub origin: Vec3,
}

impl Affine {
    pub const IDENTITY: Self = Self { axes: [Vec3::X, Vec3::Y, Vec3::Z], origin: Vec3::ZERO };

    pub fn scaling(factors: Vec3) -> Self {
        Self { axes: [Vec3::X * factors.x, Vec3::Y * factors.y, Vec3::Z * factors.z], origin: Vec3::ZERO }
    }

    #[inline]
    pub fn vector(&self, inner: Vec3) -> Vec3 {
        self.axes[0] * inner.x + self.axes[1] * inner.y + self.axes[2] * inner.z
    }

    #[inline]
    pub fn point(&self, inner: Vec3) -> Vec3 {
        self.origin + self.vector(inner)
    }

    /// Applied to a transform's inverse, this carries normals the way that the transform carries points.
    #[inline]
    pub fn transposed(&self, vector: Vec3) -> Vec3 {
        Vec3::new(self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector))
    }

    /// Negative for a mirror.
    pub fn determinant(&self) -> f32 {
        self.axes[0].dot(self.axes[1].cross(self.axes[2]))
    }

    /// Whether what it places has a volume and a finite place.
    pub fn is_regular(&self) -> bool {
        self.origin.is_finite() && self.determinant().is_normal()
    }

    pub fn inverse(&self) -> Self {
        let [x, y, z] = self.axes;
        let rows = [y.cross(z), z.cross(x), x.cross(y)].map(|row| row / self.determinant());
        let axes = [0, 1, 2].map(|column| Vec3::new(rows[0][column], rows[1][column], rows[2][column]));
        Self { axes, origin: -Self { axes, origin: Vec3::ZERO }.vector(self.origin) }
    }

    pub fn lengths(&self) -> Vec3 {
        self.axes.map(Vec3::length).into()
    }

    /// A scale followed by a rigid motion. A shear has no such form and is dropped.
    pub fn decompose(&self) -> (Transform, Vec3) {
        let x = self.axes[0].normalize();
        let z = x.cross(self.axes[1]).normalize();
        let y = z.cross(x);
        let scale = Vec3::new(x.dot(self.axes[0]), y.dot(self.axes[1]), z.dot(self.axes[2]));
        (Transform::new(self.origin, Quat::from_axes([x, y, z])), scale)
    }

    pub fn bounds(&self, inner: Aabb) -> Aabb {
        let spread = Self { axes: self.axes.map(Vec3::abs), origin: Vec3::ZERO };
        Aabb::around(self.point(inner.centre()), spread.vector(inner.size() * 0.5))
    }
}

impl From<Transform> for Affine {
    fn from(transform: Transform) -> Self {
        Self { axes: transform.rotation.axes(), origin: transform.translation }
    }
}

impl Mul for Affine {
    type Output = Self;
    fn mul(self, inner: Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.vector(axis)), origin: self.point(inner.origin) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plummet_core::random::Random;

    #[test]
    fn a_mirrored_stretch_inverts_and_decomposes() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let factors = Vec3::new(random.range(-3.0, -0.2), random.range(0.2, 3.0), random.range(0.2, 3.0));
            let affine = Affine::from(Transform::new(random.vector(5.0), random.rotation())) * Affine::scaling(factors);
            let point = random.vector(2.0);
            assert!((affine.inverse().point(affine.point(point)) - point).length() < 1e-4);
            let (motion, scale) = affine.decompose();
            assert!((motion * point.scale(scale) - affine.point(point)).length() < 1e-4);
        }
    }
}
