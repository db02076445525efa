//! Places in a 2D world.

use super::Vec2;
use std::ops::{Add, AddAssign, Sub};

/// A place in a 2D world. It is `f64` so that a scene behaves the same far from the origin: a point plus a [`Vec2`] is
/// a point, and the difference of two points is a `Vec2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Up in metres, and down on a screen.
    pub y: f64,
}

impl Point {
    /// Where both coordinates are zero.
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    /// A point from its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Whether no coordinate is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.lifted().is_finite()
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: impl Into<Self>) -> f32 {
        (self - other.into()).length()
    }

    /// This point at `t` = 0, `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self.lifted().lerp(other.lifted(), t).flat()
    }

    /// The offset from the origin, rounded to `f32`.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        self - Self::ORIGIN
    }

    /// The coordinates in order.
    #[inline]
    pub const fn to_array(self) -> [f64; 2] {
        [self.x, self.y]
    }

    /// In the plane z = 0.
    #[doc(hidden)]
    #[inline]
    pub const fn lifted(self) -> crate::Point {
        crate::Point::new(self.x, self.y, 0.0)
    }
}

impl crate::Point {
    /// Without its z.
    #[doc(hidden)]
    #[inline]
    pub const fn flat(self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl Add<Vec2> for Point {
    type Output = Self;
    #[inline]
    fn add(self, offset: Vec2) -> Self {
        (self.lifted() + offset.lifted()).flat()
    }
}

impl AddAssign<Vec2> for Point {
    #[inline]
    fn add_assign(&mut self, offset: Vec2) {
        *self = *self + offset;
    }
}

impl Sub<Vec2> for Point {
    type Output = Self;
    #[inline]
    fn sub(self, offset: Vec2) -> Self {
        self + -offset
    }
}

impl Sub for Point {
    type Output = Vec2;
    #[inline]
    fn sub(self, other: Self) -> Vec2 {
        (self.lifted() - other.lifted()).flat()
    }
}
