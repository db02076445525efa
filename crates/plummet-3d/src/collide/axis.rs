//! The direction that best parts two convex shapes, by the cheapest method that suits their kinds.

use super::epa::Polytope;
use super::solid::{Placed, Solid};
use super::triangle::Facet;
use super::{FACE_PREFERENCE, Hint, boxes, gjk, round, walk};
use crate::geometry::{Convex, Core};
use plummet_core::Vec3;
use plummet_core::rigid::PatchPoint;

/// A direction from A to B, and how far apart the shapes are along it.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub normal: Vec3,
    /// Negative in overlap.
    pub distance: f32,
    /// The point of B's core that is at that distance. Without one, the distance of shapes that are apart may be
    /// only a lower bound.
    pub point: Option<Vec3>,
}

impl Axis {
    #[inline]
    pub fn exact(normal: Vec3, distance: f32, point: Vec3) -> Self {
        Self { normal, distance, point: Some(point) }
    }

    #[inline]
    pub fn bound(normal: Vec3, distance: f32) -> Self {
        Self { normal, distance, point: None }
    }

    /// Its point, moved out to the surface of B.
    #[inline]
    pub fn contact(&self, rounding_b: f32) -> Option<PatchPoint> {
        self.point.map(|point| PatchPoint { position: point - self.normal * rounding_b, separation: self.distance })
    }

    /// Takes a face's exact normal, which may be zero, if that parts the shapes about as well. Says whether it has.
    #[inline(always)]
    pub fn prefer(&mut self, normal: Vec3, a: &impl Solid, b: &Placed) -> bool {
        let change = (normal - self.normal).length_squared();
        if change > 0.02 {
            return false;
        }
        // Anything less is the rounding error of a search that ended on this very face.
        if change > 1e-12 {
            let distance = (b.support(-normal) - a.support(normal)).dot(normal) - a.rounding() - b.rounding();
            if distance < self.distance - FACE_PREFERENCE {
                return false;
            }
            self.distance = distance;
        }
        self.normal = normal;
        true
    }

    /// From an axis between cores to one between whole shapes.
    #[inline]
    pub fn less(self, rounding: f32) -> Self {
        Self { distance: self.distance - rounding, ..self }
    }
}

/// Finds axes. Every method may stop at the first that parts the shapes by more than `limit`.
#[derive(Default)]
pub struct Search {
    polytope: Polytope,
}

impl Search {
    #[inline]
    pub fn between(&mut self, a: &Convex, b: &Placed, limit: f32, hint: &mut Hint) -> Axis {
        let rounding = a.rounding + b.rounding();
        let origin = b.frame.origin;
        let quick = match (&a.core, &b.convex.core) {
            (Core::Point, Core::Point) => round::points(Vec3::ZERO, origin),
            (&Core::Segment { half_length }, Core::Point) => round::upright_and_point(half_length, origin),
            (&Core::Segment { half_length }, &Core::Segment { half_length: other }) => {
                round::segments([Vec3::Y * -half_length, Vec3::Y * half_length], b.ends(other))
            }
            (&Core::Cuboid { half }, Core::Point) => Some(round::box_and_point(half, origin)),
            (&Core::Cuboid { half }, &Core::Segment { half_length }) => {
                round::box_and_segment(half, b.ends(half_length))
            }
            (&Core::Cuboid { half }, &Core::Cuboid { half: other }) => {
                Some(boxes::separate(half, other, &b.frame, limit + rounding))
            }
            (&Core::Cuboid { half }, _) => boxes::over_face(half, b, limit + rounding),
            _ => None,
        };
        match quick {
            Some(axis) => axis.less(rounding),
            None => self.general(a, b, limit, hint),
        }
    }

    #[inline]
    pub fn over_triangle(&mut self, facet: &Facet, b: &Placed, limit: f32, hint: &mut Hint) -> Axis {
        let quick = match b.convex.core {
            Core::Point => round::triangle_and_point(facet, b.frame.origin),
            Core::Segment { half_length } => round::triangle_and_segment(facet, b.ends(half_length)),
            _ => None,
        };
        match quick {
            Some(axis) => axis.less(b.rounding()),
            None => self.general(facet, b, limit, hint),
        }
    }

    /// For any two shapes. Within `limit`, the axis has a point.
    pub fn general(&mut self, a: &impl Solid, b: &Placed, limit: f32, hint: &mut Hint) -> Axis {
        let rounding = a.rounding() + b.rounding();
        if hint.normal == Vec3::ZERO {
            hint.normal = (b.centre() - a.centre()).try_normalize().unwrap_or(Vec3::Y);
        }
        let limit = limit + rounding;
        let quick = (a.is_polyhedral() && b.is_polyhedral()).then(|| walk::separate(a, b, limit, hint));
        let axis = quick.flatten().unwrap_or_else(|| self.thorough(a, b, limit, hint.normal));
        hint.normal = axis.normal;
        axis.less(rounding)
    }

    #[inline(never)]
    fn thorough(&mut self, a: &impl Solid, b: &Placed, limit: f32, seed: Vec3) -> Axis {
        match gjk::separate(a, b, limit, seed) {
            gjk::Outcome::Apart(axis) => axis,
            gjk::Outcome::Together(simplex) => self.polytope.penetrate(a, b, &simplex, seed),
        }
    }
}
