//! Where a frame is: in the world, or within another frame.

use super::{Point, Quat, Vec3};
use std::ops::Mul;

/// A position and a rotation in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    /// Where the frame's origin is.
    pub position: Point,
    /// How the frame is turned.
    pub rotation: Quat,
}

impl Pose {
    /// The world's own frame.
    pub const IDENTITY: Self = Self { position: Point::ORIGIN, rotation: Quat::IDENTITY };

    /// A pose from its parts.
    #[inline]
    pub fn new(position: impl Into<Point>, rotation: impl Into<Quat>) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }

    /// Where a point given in this frame is in the world.
    #[inline]
    pub fn to_world(self, local: impl Into<Vec3>) -> Point {
        self.position + self.rotation * local.into()
    }

    /// Where a point of the world is in this frame.
    #[inline]
    pub fn to_local(self, point: impl Into<Point>) -> Vec3 {
        self.rotation.inverse() * (point.into() - self.position)
    }

    /// This pose as seen from `frame`.
    #[inline]
    pub fn relative_to(self, frame: Self) -> Transform {
        Transform { translation: frame.to_local(self.position), rotation: frame.rotation.inverse() * self.rotation }
    }

    /// This pose at `t` = 0, `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self { position: self.position.lerp(other.position, t), rotation: self.rotation.slerp(other.rotation, t) }
    }
}

/// One frame within another, such as a collider's on its body: a rotation, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Transform {
    /// Where the inner frame's origin is.
    pub translation: Vec3,
    /// How the inner frame is turned.
    pub rotation: Quat,
}

impl Transform {
    /// The two frames coincide.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY };

    /// A transform from its parts.
    #[inline]
    pub fn new(translation: impl Into<Vec3>, rotation: impl Into<Quat>) -> Self {
        Self { translation: translation.into(), rotation: rotation.into() }
    }

    /// The outer frame as seen from the inner one.
    #[inline]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self { translation: rotation * -self.translation, rotation }
    }
}

impl Mul<Vec3> for Transform {
    type Output = Vec3;
    #[inline]
    fn mul(self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * point
    }
}

impl Mul for Transform {
    type Output = Self;
    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { translation: self * inner.translation, rotation: self.rotation * inner.rotation }
    }
}

impl Mul<Transform> for Pose {
    type Output = Self;
    #[inline]
    fn mul(self, inner: Transform) -> Self {
        Self { position: self.to_world(inner.translation), rotation: self.rotation * inner.rotation }
    }
}
