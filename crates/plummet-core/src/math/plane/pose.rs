//! Where a 2D frame is: in the world, or within another frame.

use super::{Point, Vec2};
use crate::math::Quat;
use std::f32::consts::TAU;
use std::ops::Mul;

/// A position and a rotation in a 2D world.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    /// Where the frame's origin is.
    pub position: Point,
    /// In radians from x towards y: anticlockwise with y up, and clockwise with y down.
    pub rotation: f32,
}

impl Pose {
    /// The world's own frame.
    pub const IDENTITY: Self = Self { position: Point::ORIGIN, rotation: 0.0 };

    /// A pose from its parts.
    #[inline]
    pub fn new(position: impl Into<Point>, rotation: f32) -> Self {
        Self { position: position.into(), rotation }
    }

    /// Where a point given in this frame is in the world.
    #[inline]
    pub fn to_world(self, local: impl Into<Vec2>) -> Point {
        self.position + local.into().rotated(self.rotation)
    }

    /// Where a point of the world is in this frame.
    #[inline]
    pub fn to_local(self, point: impl Into<Point>) -> Vec2 {
        (point.into() - self.position).rotated(-self.rotation)
    }

    /// This pose as seen from `frame`.
    #[inline]
    pub fn relative_to(self, frame: Self) -> Transform {
        Transform::new(frame.to_local(self.position), self.rotation - frame.rotation)
    }

    /// This pose at `t` = 0 and `other` at 1, turning the shorter way.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let turn = libm::remainderf(other.rotation - self.rotation, TAU);
        Self::new(self.position.lerp(other.position, t), self.rotation + turn * t)
    }

    /// In the plane z = 0.
    #[doc(hidden)]
    pub fn lifted(self) -> crate::Pose {
        crate::Pose::new(self.position.lifted(), Quat::in_plane(self.rotation))
    }
}

/// One 2D frame within another, such as a collider's on its body: a rotation, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Transform {
    /// Where the inner frame's origin is.
    pub translation: Vec2,
    /// In radians from x towards y.
    pub rotation: f32,
}

impl Transform {
    /// The two frames coincide.
    pub const IDENTITY: Self = Self { translation: Vec2::ZERO, rotation: 0.0 };

    /// A transform from its parts.
    #[inline]
    pub fn new(translation: impl Into<Vec2>, rotation: f32) -> Self {
        Self { translation: translation.into(), rotation }
    }

    /// The outer frame as seen from the inner one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self::new(-self.translation.rotated(-self.rotation), -self.rotation)
    }

    /// In the plane z = 0.
    #[doc(hidden)]
    pub fn lifted(self) -> crate::Transform {
        crate::Transform::new(self.translation.lifted(), Quat::in_plane(self.rotation))
    }
}

impl crate::Pose {
    /// Of a pose in the plane z = 0.
    #[doc(hidden)]
    pub fn flat(self) -> Pose {
        Pose::new(self.position.flat(), self.rotation.angle_in_plane())
    }
}

impl crate::Transform {
    /// Of a transform in the plane z = 0.
    #[doc(hidden)]
    pub fn flat(self) -> Transform {
        Transform::new(self.translation.flat(), self.rotation.angle_in_plane())
    }
}

#[expect(clippy::suspicious_arithmetic_impl, reason = "a product of frames adds their offsets")]
impl Mul<Vec2> for Transform {
    type Output = Vec2;
    #[inline]
    fn mul(self, point: Vec2) -> Vec2 {
        self.translation + point.rotated(self.rotation)
    }
}

impl Mul for Transform {
    type Output = Self;
    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self::new(self * inner.translation, self.rotation + inner.rotation)
    }
}

#[expect(clippy::suspicious_arithmetic_impl, reason = "a product of frames adds their angles")]
impl Mul<Transform> for Pose {
    type Output = Self;
    #[inline]
    fn mul(self, inner: Transform) -> Self {
        Self::new(self.to_world(inner.translation), self.rotation + inner.rotation)
    }
}
