//! Two-component vectors.

use super::Rot2;
use crate::math::vector::derived_operators;
use crate::math::{Real, Vector3};
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

/// A direction, an offset or a velocity in 2D. Arguments that take one also take `[f32; 2]`.
pub type Vec2 = Vector2<f32>;

crate::record! {
    /// [`Vec2`] over single numbers or lanes.
    #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    pub struct Vector2<R> {
        /// To the right.
        pub x: R,
        /// Up in metres, and down on a screen.
        pub y: R,
    }
}

impl Vec2 {
    /// No length.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// One in each component.
    pub const ONE: Self = Self::new(1.0, 1.0);
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0);
    /// X and Y.
    pub const AXES: [Self; 2] = [Self::X, Self::Y];

    /// The unit vector at `angle` radians from x towards y.
    #[inline]
    pub fn from_angle(angle: f32) -> Self {
        let (y, x) = libm::sincosf(angle);
        Self { x, y }
    }

    /// Its angle from x towards y, from -π to π.
    #[inline]
    pub fn angle(self) -> f32 {
        libm::atan2f(self.y, self.x)
    }

    /// Turned by `angle` radians from x towards y.
    #[inline]
    #[must_use]
    pub fn rotated(self, angle: f32) -> Self {
        Rot2::from_angle(angle) * self
    }

    /// The distance to `other`, if both are taken as places.
    #[inline]
    pub fn distance(self, other: impl Into<Self>) -> f32 {
        (self - other.into()).length()
    }

    /// Whether no component is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The same direction at length 1, if there is one.
    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-15 && length.is_finite()).then(|| self / length)
    }

    /// The components in order.
    #[inline]
    pub const fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn widen<R: Real>(self) -> Vector2<R> {
        Vector2::new(R::splat(self.x), R::splat(self.y))
    }
}

impl<R: Real> Vector2<R> {
    /// A vector from its components.
    #[inline(always)]
    pub const fn new(x: R, y: R) -> Self {
        Self { x, y }
    }

    /// The same value in each component.
    #[inline(always)]
    pub const fn splat(value: R) -> Self {
        Self::new(value, value)
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` lies on the side that x turns to reach y.
    #[inline(always)]
    pub fn cross(self, other: Self) -> R {
        self.x * other.y - self.y * other.x
    }

    /// The square of the length.
    #[inline(always)]
    pub fn length_squared(self) -> R {
        self.dot(self)
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> R {
        self.length_squared().sqrt()
    }

    /// The same direction at length 1; zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * self.length().inverse_or_zero()
    }

    /// The product of each pair of components.
    #[inline(always)]
    pub fn scale(self, factors: Self) -> Self {
        Self::new(self.x * factors.x, self.y * factors.y)
    }

    /// Each component without its sign.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// The lesser of each pair of components.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.lesser(other.x), self.y.lesser(other.y))
    }

    /// The greater of each pair of components.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.greater(other.x), self.y.greater(other.y))
    }

    /// The lesser component.
    #[inline(always)]
    pub fn min_element(self) -> R {
        self.x.lesser(self.y)
    }

    /// The greater component.
    #[inline(always)]
    pub fn max_element(self) -> R {
        self.x.greater(self.y)
    }

    /// This vector at `t` = 0, `other` at 1.
    #[inline(always)]
    pub fn lerp(self, other: Self, t: R) -> Self {
        self + (other - self) * t
    }

    /// Turned by a right angle, the way that takes x to y.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn zero() -> Self {
        Self::splat(R::zero())
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self::new(R::select(mask, yes.x, no.x), R::select(mask, yes.y, no.y))
    }

    /// In the plane z = 0.
    #[doc(hidden)]
    #[inline(always)]
    pub fn lifted(self) -> Vector3<R> {
        Vector3::new(self.x, self.y, R::zero())
    }
}

impl<R: Real> Vector3<R> {
    /// Without its z.
    #[doc(hidden)]
    #[inline(always)]
    pub fn flat(self) -> Vector2<R> {
        Vector2::new(self.x, self.y)
    }
}

impl<R: Real> Add for Vector2<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<R: Real> Sub for Vector2<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<R: Real> Neg for Vector2<R> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl<R: Real> Mul<R> for Vector2<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<R: Real> Div<R> for Vector2<R> {
    type Output = Self;
    #[inline(always)]
    fn div(self, divisor: R) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

derived_operators!(Vector2);
