//! What the general algorithms need to know about a convex shape.

use super::feature::Feature;
use crate::geometry::{Convex, Core, Four, Quad, Vec3x4};
use plummet_core::math::{Real, Vector3};
use plummet_core::{Transform, Vec3};

/// A convex core, and a rounding around it.
pub trait Solid {
    fn rounding(&self) -> f32;
    /// A point well inside the core.
    fn centre(&self) -> Vec3;
    /// The point of the core that is farthest along `direction`.
    fn support(&self, direction: Vec3) -> Vec3;
    /// The face, line or point that the core would rest on if the unit `direction` were down.
    fn feature(&self, direction: Vec3, feature: &mut Feature);
    /// Whether the core is the hull of its corners.
    fn is_polyhedral(&self) -> bool;
    /// The number of the corner of such a core that is farthest along `direction`.
    fn corner_towards(&self, direction: Vec3) -> u16;
    /// A corner of such a core, whatever the number.
    fn corner(&self, number: u16) -> Vec3;
}

impl Solid for Convex {
    #[inline]
    fn rounding(&self) -> f32 {
        self.rounding
    }

    #[inline]
    fn centre(&self) -> Vec3 {
        match &self.core {
            Core::Hull(hull) => hull.centre,
            _ => Vec3::ZERO,
        }
    }

    #[inline(always)]
    fn support(&self, direction: Vec3) -> Vec3 {
        match self.core {
            Core::Point => Vec3::ZERO,
            Core::Segment { half_length } => Vec3::new(0.0, half_length.copysign(direction.y), 0.0),
            Core::Cuboid { half } => corner_towards(half, direction),
            Core::Hull(ref hull) => hull.support(direction),
            _ => Convex::support(self, direction),
        }
    }

    #[inline(always)]
    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        feature.of(self, direction);
    }

    #[inline]
    fn is_polyhedral(&self) -> bool {
        matches!(self.core, Core::Point | Core::Segment { .. } | Core::Cuboid { .. } | Core::Hull(_))
    }

    #[inline(always)]
    fn corner_towards(&self, direction: Vec3) -> u16 {
        match &self.core {
            Core::Hull(hull) => hull.furthest(direction) as u16,
            _ => Quad::bits(Quad::new([direction.x, direction.y, direction.z, 0.0]).below(Quad::zero())) as u16,
        }
    }

    #[inline(always)]
    fn corner(&self, number: u16) -> Vec3 {
        let sign = |axis: usize| [1.0, -1.0][usize::from(number >> axis & 1)];
        match self.core {
            Core::Hull(ref hull) => *hull.vertices.get(usize::from(number)).unwrap_or(&hull.centre),
            Core::Cuboid { half } => half.scale(Vec3::new(sign(0), sign(1), sign(2))),
            Core::Segment { half_length } => Vec3::new(0.0, half_length * sign(1), 0.0),
            _ => Vec3::ZERO,
        }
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
    #[inline(always)]
    pub fn vector_out<R: Real>(&self, inner: Vector3<R>) -> Vector3<R> {
        self.axes[0].widen() * inner.x + self.axes[1].widen() * inner.y + self.axes[2].widen() * inner.z
    }

    #[inline(always)]
    pub fn vector_in<R: Real>(&self, outer: Vector3<R>) -> Vector3<R> {
        let [x, y, z] = self.axes;
        Vector3::new(outer.dot(x.widen()), outer.dot(y.widen()), outer.dot(z.widen()))
    }

    #[inline(always)]
    pub fn point_out<R: Real>(&self, inner: Vector3<R>) -> Vector3<R> {
        self.origin.widen() + self.vector_out(inner)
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

    /// The height of its lowest point along each of four unit `axes`, rounding included.
    #[inline(always)]
    pub fn lowest(&self, axes: Vec3x4) -> Quad {
        let core = match self.convex.core {
            Core::Point => Quad::zero(),
            Core::Segment { half_length } => axes.dot(self.frame.axes[1].widen()).abs() * Quad::splat(-half_length),
            Core::Cuboid { half } => -self.frame.vector_in(axes).abs().dot(half.widen()),
            _ => lowest_of_many(self.convex, self.frame.vector_in(axes)),
        };
        axes.dot(self.frame.origin.widen()) + core - Quad::splat(self.convex.rounding)
    }
}

/// [`Placed::lowest`] of a core that has to be searched, in its own frame.
#[inline(never)]
fn lowest_of_many(convex: &Convex, axes: Vec3x4) -> Quad {
    match &convex.core {
        Core::Hull(hull) => {
            hull.vertices.iter().fold(Quad::splat(f32::MAX), |least, vertex| axes.dot(vertex.widen()).lesser(least))
        }
        _ => axes.dot(Vec3x4::of([0, 1, 2, 3].map(|lane| convex.support(-axes.lane(lane))))),
    }
}

impl Solid for Placed<'_> {
    #[inline]
    fn rounding(&self) -> f32 {
        self.convex.rounding
    }

    #[inline]
    fn centre(&self) -> Vec3 {
        match &self.convex.core {
            Core::Hull(hull) => self.frame.point_out(hull.centre),
            _ => self.frame.origin,
        }
    }

    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        match self.convex.core {
            Core::Point => self.frame.origin,
            _ => self.frame.point_out(Solid::support(self.convex, self.frame.vector_in(direction))),
        }
    }

    #[inline]
    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        feature.of(self.convex, self.frame.vector_in(direction));
        feature.normal = self.frame.vector_out(feature.normal);
        feature.map(|corners| self.frame.point_out(corners));
    }

    #[inline]
    fn is_polyhedral(&self) -> bool {
        self.convex.is_polyhedral()
    }

    #[inline(always)]
    fn corner_towards(&self, direction: Vec3) -> u16 {
        self.convex.corner_towards(self.frame.vector_in(direction))
    }

    #[inline(always)]
    fn corner(&self, number: u16) -> Vec3 {
        self.frame.point_out(self.convex.corner(number))
    }
}
