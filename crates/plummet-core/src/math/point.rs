//! Places in the world.

use super::Vec3;
use std::ops::{Add, AddAssign, Sub};

/// A place in the world, in metres. It is `f64` so that a scene behaves the same far from the origin: a point plus a
/// [`Vec3`] is a point, and the difference of two points is a `Vec3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Towards the viewer.
    pub z: f64,
}

impl Point {
    /// The middle of the world.
    pub const ORIGIN: Self = Self::new(0.0, 0.0, 0.0);

    /// A point from its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// Whether no coordinate is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: impl Into<Self>) -> f32 {
        (self - other.into()).length()
    }

    /// This point at `t` = 0, `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * f64::from(t);
        Self::new(mix(self.x, other.x), mix(self.y, other.y), mix(self.z, other.z))
    }

    /// The offset from the origin, rounded to `f32`.
    #[inline]
    pub fn to_vec3(self) -> Vec3 {
        self - Self::ORIGIN
    }

    /// The coordinates in order.
    #[inline]
    pub const fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

impl Add<Vec3> for Point {
    type Output = Self;
    #[inline]
    fn add(self, offset: Vec3) -> Self {
        Self::new(self.x + f64::from(offset.x), self.y + f64::from(offset.y), self.z + f64::from(offset.z))
    }
}

impl AddAssign<Vec3> for Point {
    #[inline]
    fn add_assign(&mut self, offset: Vec3) {
        *self = *self + offset;
    }
}

impl Sub<Vec3> for Point {
    type Output = Self;
    #[inline]
    fn sub(self, offset: Vec3) -> Self {
        self + -offset
    }
}

impl Sub for Point {
    type Output = Vec3;
    #[inline]
    fn sub(self, other: Self) -> Vec3 {
        Vec3::new((self.x - other.x) as f32, (self.y - other.y) as f32, (self.z - other.z) as f32)
    }
}
