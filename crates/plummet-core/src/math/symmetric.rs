//! Symmetric 3x3 matrices: inertia tensors and their inverses.

use super::{Quat, Quaternion, Real, Vec3, Vector3};
use std::ops::{Add, Mul};

pub type Sym3 = Symmetric3<f32>;

crate::record! {
    #[derive(Debug, Default, PartialEq)]
    pub struct Symmetric3<R> {
        pub xx: R,
        pub yy: R,
        pub zz: R,
        pub xy: R,
        pub xz: R,
        pub yz: R,
    }
}

impl<R: Real> Symmetric3<R> {
    #[inline(always)]
    pub fn diagonal(d: Vector3<R>) -> Self {
        Self { xx: d.x, yy: d.y, zz: d.z, xy: R::zero(), xz: R::zero(), yz: R::zero() }
    }

    /// `weight` times the outer product of `v` with itself.
    #[inline(always)]
    pub fn outer(v: Vector3<R>, weight: R) -> Self {
        let w = v * weight;
        Self { xx: w.x * v.x, yy: w.y * v.y, zz: w.z * v.z, xy: w.x * v.y, xz: w.x * v.z, yz: w.y * v.z }
    }

    /// The matrix with these eigenvalues along the axes of `frame`.
    #[inline(always)]
    pub fn from_principal(values: Vector3<R>, frame: Quaternion<R>) -> Self {
        let [x, y, z] = frame.axes();
        Self::outer(x, values.x) + Self::outer(y, values.y) + Self::outer(z, values.z)
    }

    /// The inertia of a point `mass` at `offset`: the parallel-axis term.
    #[inline(always)]
    pub fn point_mass(offset: Vector3<R>, mass: R) -> Self {
        Self::diagonal(Vector3::splat(mass * offset.length_squared())) + Self::outer(offset, -mass)
    }

    /// The same tensor on a body that has been turned by `rotation`.
    #[inline(always)]
    pub fn rotated(self, rotation: Quaternion<R>) -> Self {
        let [x, y, z] = rotation.inverse().axes();
        let (mx, my, mz) = (self * x, self * y, self * z);
        Self { xx: x.dot(mx), yy: y.dot(my), zz: z.dot(mz), xy: x.dot(my), xz: x.dot(mz), yz: y.dot(mz) }
    }

    /// The inverse of a positive definite matrix; zero for a singular one.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        // Scaled first, so that the determinant neither overflows nor underflows.
        let scale = (self.xx + self.yy + self.zz).inverse_or_zero();
        let Self { xx, yy, zz, xy, xz, yz } = self.scaled(scale);
        let adjugate = Self {
            xx: yy * zz - yz * yz,
            yy: xx * zz - xz * xz,
            zz: xx * yy - xy * xy,
            xy: xz * yz - xy * zz,
            xz: xy * yz - xz * yy,
            yz: xy * xz - xx * yz,
        };
        adjugate.scaled(scale * (xx * adjugate.xx + xy * adjugate.xy + xz * adjugate.xz).inverse_or_zero())
    }

    /// The inverse within the axes where `free` is 1, with no response on those where it is 0.
    #[inline(always)]
    pub fn inverse_within(self, free: Vector3<R>) -> Self {
        let filler = (Vector3::splat(R::one()) - free) * (self.xx + self.yy + self.zz);
        (self.masked(free) + Self::diagonal(filler)).inverse().masked(free)
    }

    #[inline(always)]
    fn masked(self, Vector3 { x, y, z }: Vector3<R>) -> Self {
        let Self { xx, yy, zz, xy, xz, yz } = self;
        Self { xx: xx * x, yy: yy * y, zz: zz * z, xy: xy * x * y, xz: xz * x * z, yz: yz * y * z }
    }

    #[inline(always)]
    pub fn scaled(self, k: R) -> Self {
        let Self { xx, yy, zz, xy, xz, yz } = self;
        Self { xx: xx * k, yy: yy * k, zz: zz * k, xy: xy * k, xz: xz * k, yz: yz * k }
    }
}

impl Sym3 {
    /// The eigenvalues in rising order, and the frame whose axes they belong to. By Jacobi's method.
    pub fn principal(self) -> (Vec3, Quat) {
        let mut axes = [Vec3::X, Vec3::Y, Vec3::Z];
        for (i, j) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(18) {
            let (a, b) = (axes[i], axes[j]);
            let (aa, bb, ab) = (a.dot(self * a), b.dot(self * b), a.dot(self * b));
            if ab.abs() > 1e-7 * (aa + bb) {
                let (sin, cos) = libm::sincosf(0.5 * libm::atanf(2.0 * ab / (aa - bb)));
                (axes[i], axes[j]) = (a * cos + b * sin, b * cos - a * sin);
            }
        }
        let value = |axis: Vec3| axis.dot(self * axis);
        axes.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
        (axes.map(value).into(), Quat::from_axes([axes[0], axes[1], axes[0].cross(axes[1])]))
    }
}

impl<R: Real> Add for Symmetric3<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            xx: self.xx + other.xx,
            yy: self.yy + other.yy,
            zz: self.zz + other.zz,
            xy: self.xy + other.xy,
            xz: self.xz + other.xz,
            yz: self.yz + other.yz,
        }
    }
}

impl<R: Real> Mul<Vector3<R>> for Symmetric3<R> {
    type Output = Vector3<R>;
    #[inline(always)]
    fn mul(self, v: Vector3<R>) -> Vector3<R> {
        Vector3::new(
            self.xx * v.x + self.xy * v.y + self.xz * v.z,
            self.xy * v.x + self.yy * v.y + self.yz * v.z,
            self.xz * v.x + self.yz * v.y + self.zz * v.z,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn principal_axes_and_inverse_rebuild_the_matrix() {
        let mut random = Random::new(2);
        for _ in 0..500 {
            let values = random.vector(5.0).abs() + Vec3::splat(0.1);
            let (matrix, v) = (Sym3::diagonal(values).rotated(random.rotation()), random.direction());
            let (found, frame) = matrix.principal();
            assert!(found.x <= found.y && found.y <= found.z && (found.z - values.max_element()).abs() < 1e-4);
            assert!((Sym3::from_principal(found, frame) * v - matrix * v).length() < 1e-4);
            assert!((matrix.inverse() * (matrix * v) - v).length() < 1e-3);
        }
    }
}
