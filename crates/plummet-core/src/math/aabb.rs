//! Axis-aligned boxes.

use super::{Point, Vec3};

/// An axis-aligned box, its faces included. 2D boxes have no depth.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    /// How far a box without bounds reaches: beyond any position, yet its square is finite.
    pub const FAR: f32 = 1e15;
    /// Holds nothing and overlaps nothing.
    pub const EMPTY: Self = Self { min: Vec3::splat(f32::MAX), max: Vec3::splat(f32::MIN) };
    pub const EVERYTHING: Self = Self { min: Vec3::splat(-Self::FAR), max: Vec3::splat(Self::FAR) };

    #[inline]
    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline]
    pub fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |sum, point| sum.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn padded(self, margin: f32) -> Self {
        Self { min: self.min - Vec3::splat(margin), max: self.max + Vec3::splat(margin) }
    }

    /// Everything that the box covers while it moves by `travel`.
    #[inline]
    pub fn swept(self, travel: Vec3) -> Self {
        Self { min: self.min + travel.min(Vec3::ZERO), max: self.max + travel.max(Vec3::ZERO) }
    }

    /// The box moved to `origin`, grown by what rounding to `f32` may have cost.
    #[inline]
    pub fn placed(self, origin: Point) -> Self {
        let (min, max) = ((origin + self.min).to_vec3(), (origin + self.max).to_vec3());
        Self { min: min - min.abs() * f32::EPSILON, max: max + max.abs() * f32::EPSILON }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        all_at_most(self.min, other.max) & all_at_most(other.min, self.max)
    }

    #[inline]
    pub fn contains(self, inner: Self) -> bool {
        all_at_most(self.min, inner.min) & all_at_most(inner.max, self.max)
    }
}

#[inline]
fn all_at_most(low: Vec3, high: Vec3) -> bool {
    (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z)
}
