//! What the general algorithms need to know about a convex shape.

use super::feature::{self, Feature};
use crate::geometry::{Convex, Core};
use plummet_core::{Transform, Vec3};

/// A convex core, and a rounding around it.
pub trait Solid {
    fn rounding(&self) -> f32;
    /// The point of the core that is farthest along `direction`.
    fn support(&self, direction: Vec3) -> Vec3;
    /// The normal of the core's flat face that looks most nearly along the unit `direction`, if it has any.
    fn face_towards(&self, direction: Vec3) -> Option<Vec3>;
    /// The face, line or point that the core would rest on if the unit `direction` were down.
    fn feature(&self, direction: Vec3, feature: &mut Feature);
}

impl Solid for Convex {
    #[inline]
    fn rounding(&self) -> f32 {
        self.rounding
    }

    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        match self.core {
            Core::Point => Vec3::ZERO,
            Core::Segment { half_length } => Vec3::new(0.0, half_length.copysign(direction.y), 0.0),
            Core::Cuboid { half } => corner_towards(half, direction),
            _ => Convex::support(self, direction),
        }
    }

    fn face_towards(&self, direction: Vec3) -> Option<Vec3> {
        feature::face_towards(self, direction)
    }

    #[inline]
    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        feature.of(self, direction);
    }
}

/// The corner of a centred box that is farthest along `direction`.
#[inline]
pub fn corner_towards(half: Vec3, direction: Vec3) -> Vec3 {
    Vec3::new(half.x.copysign(direction.x), half.y.copysign(direction.y), half.z.copysign(direction.z))
}

/// A [`Transform`] with its rotation as a matrix, which is cheaper to apply many times.
#[derive(Clone, Copy)]
pub struct Frame {
    pub axes: [Vec3; 3],
    pub origin: Vec3,
}

impl From<Transform> for Frame {
    #[inline]
    fn from(transform: Transform) -> Self {
        Self { axes: transform.rotation.axes(), origin: transform.translation }
    }
}

impl Frame {
    #[inline]
    pub fn vector_out(&self, inner: Vec3) -> Vec3 {
        self.axes[0] * inner.x + self.axes[1] * inner.y + self.axes[2] * inner.z
    }

    #[inline]
    pub fn vector_in(&self, outer: Vec3) -> Vec3 {
        Vec3::new(self.axes[0].dot(outer), self.axes[1].dot(outer), self.axes[2].dot(outer))
    }

    #[inline]
    pub fn point_out(&self, inner: Vec3) -> Vec3 {
        self.origin + self.vector_out(inner)
    }

    #[inline]
    pub fn point_in(&self, outer: Vec3) -> Vec3 {
        self.vector_in(outer - self.origin)
    }
}

/// A convex shape in another shape's frame.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub convex: &'a Convex,
    pub frame: Frame,
}

impl Placed<'_> {
    /// The ends of a capsule's core.
    #[inline]
    pub fn ends(&self, half_length: f32) -> [Vec3; 2] {
        let half = self.frame.axes[1] * half_length;
        [self.frame.origin - half, self.frame.origin + half]
    }

    /// A point well inside.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        match &self.convex.core {
            Core::Hull(hull) => self.frame.point_out(hull.centre),
            _ => self.frame.origin,
        }
    }
}

impl Solid for Placed<'_> {
    #[inline]
    fn rounding(&self) -> f32 {
        self.convex.rounding
    }

    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        match self.convex.core {
            Core::Point => self.frame.origin,
            _ => self.frame.point_out(Solid::support(self.convex, self.frame.vector_in(direction))),
        }
    }

    fn face_towards(&self, direction: Vec3) -> Option<Vec3> {
        self.convex.face_towards(self.frame.vector_in(direction)).map(|normal| self.frame.vector_out(normal))
    }

    #[inline]
    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        feature.of(self.convex, self.frame.vector_in(direction));
        feature.normal = self.frame.vector_out(feature.normal);
        for point in &mut feature.points {
            *point = self.frame.point_out(*point);
        }
    }
}
