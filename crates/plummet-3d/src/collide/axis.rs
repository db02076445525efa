//! The direction that best parts two convex shapes, by the cheapest method that suits their kinds.

use super::epa::Polytope;
use super::solid::{Placed, Solid};
use super::triangle::Facet;
use super::{FACE_PREFERENCE, boxes, gjk, round};
use crate::geometry::{Convex, Core};
use plummet_core::Vec3;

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

    /// From an axis between cores to one between whole shapes.
    #[inline]
    fn less(self, rounding: f32) -> Self {
        Self { distance: self.distance - rounding, ..self }
    }
}

/// Finds axes. Every method may stop at the first that parts the shapes by more than `limit`, and takes a guess at
/// the normal, or zero, as its `seed`.
#[derive(Default)]
pub struct Search {
    polytope: Polytope,
}

impl Search {
    #[inline]
    pub fn between(&mut self, a: &Convex, b: &Placed, limit: f32, seed: Vec3) -> Axis {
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
            None => self.general(a, b, limit, if seed == Vec3::ZERO { b.centre() } else { seed }),
        }
    }

    #[inline]
    pub fn to_triangle(&mut self, facet: &Facet, b: &Placed, limit: f32, seed: Vec3) -> Axis {
        let quick = match b.convex.core {
            Core::Point => round::triangle_and_point(facet, b.frame.origin),
            Core::Segment { half_length } => round::triangle_and_segment(facet, b.ends(half_length)),
            _ => None,
        };
        match quick {
            Some(axis) => axis.less(b.rounding()),
            None => self.general(facet, b, limit, seed),
        }
    }

    /// For any two shapes. Within `limit`, the axis has a point.
    pub fn general(&mut self, a: &impl Solid, b: &Placed, limit: f32, seed: Vec3) -> Axis {
        let rounding = a.rounding() + b.rounding();
        let seed = seed.try_normalize().unwrap_or(Vec3::Y);
        let axis = gjk::separate(a, b, limit + rounding + FACE_PREFERENCE, seed)
            .unwrap_or_else(|simplex| self.polytope.penetrate(a, b, &simplex, seed));
        if axis.distance - rounding > limit { axis } else { prefer_faces(a, b, axis) }.less(rounding)
    }
}

/// Swaps an iterated normal for a face's exact one, if that parts the shapes about as well.
fn prefer_faces(a: &impl Solid, b: &Placed, axis: Axis) -> Axis {
    let as_good = |normal: Vec3| {
        if normal.dot(axis.normal) < 0.99 {
            return None;
        }
        let distance = (b.support(-normal) - a.support(normal)).dot(normal);
        (distance >= axis.distance - FACE_PREFERENCE).then_some(Axis { normal, distance, ..axis })
    };
    let of_b = || as_good(-b.face_towards(-axis.normal)?);
    a.face_towards(axis.normal).and_then(as_good).or_else(of_b).unwrap_or(axis)
}
