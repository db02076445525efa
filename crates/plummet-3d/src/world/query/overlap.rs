//! What is in a region, or at a point.

use super::{Rigid, names};
use crate::space::Space3;
use crate::{ColliderHandle, Object, Shape, World};
use plummet_core::rigid::query::{Hit, OverlapQuery, PointQuery, Probe, Query, Sight};
use plummet_core::{Point, Quat, Result, Vec3, check};

/// A shape or a point to try against a world.
///
/// ```
/// # use plummet_3d::*;
/// # let mut world = World::new();
/// world.add_body(Body::dynamic(Shape::sphere(0.5)).at([2.0, 0.0, 0.0]))?;
/// for caught in world.overlap(&Shape::sphere(3.0), [0.0, 0.0, 0.0])?.all() {
///     let Some(body) = caught.object.body() else { continue };
///     world.body_mut(body)?.apply_impulse(caught.normal * -100.0)?;
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Overlap<'a> {
    world: &'a Rigid,
    sight: Sight,
    region: Region,
}

#[derive(Clone)]
enum Region {
    Shape(OverlapQuery<Space3>),
    Point(PointQuery),
}

/// An object that a shape overlaps, or that holds a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OverlapHit {
    /// What was found.
    pub object: Object,
    /// Its deepest collider.
    pub collider: ColliderHandle,
    /// The triangle, on a mesh or heightfield.
    pub triangle: Option<u32>,
    /// On the collider. For a point, the point itself.
    pub point: Point,
    /// The shape's shortest way out of the collider, of length 1. Zero for a point.
    pub normal: Vec3,
    /// How long that way is, in metres.
    pub depth: f32,
}

impl World {
    /// A shape with its origin at a point. It fails if that is not finite, or if the shape is faulty or has a mesh,
    /// heightfield or plane.
    pub fn overlap(&self, shape: &Shape, at: impl Into<Point>) -> Result<Overlap<'_>> {
        let at = check::point("the overlap's position", at.into())?;
        let region = Region::Shape(OverlapQuery { probe: Probe::new(shape.clone())?, at });
        Ok(Overlap { world: &self.rigid, sight: Sight::default(), region })
    }

    /// A point, to find what holds it. Meshes and heightfields have no inside. It fails if the point is not finite.
    pub fn point(&self, at: impl Into<Point>) -> Result<Overlap<'_>> {
        let region = Region::Point(PointQuery(check::point("the point", at.into())?));
        Ok(Overlap { world: &self.rigid, sight: Sight::default(), region })
    }
}

impl Overlap<'_> {
    sight!();

    /// Turns the shape about its origin. It fails if this is no rotation.
    pub fn rotated(mut self, rotation: impl Into<Quat>) -> Result<Self> {
        let rotation = check::rotation("the query's rotation", rotation.into())?;
        if let Region::Shape(query) = &mut self.region {
            query.probe.rotate(rotation)?;
        }
        Ok(self)
    }

    /// Whether anything is there. This is faster than finding all.
    pub fn is_blocked(&self) -> bool {
        match &self.region {
            Region::Shape(query) => query.any(self.world, &self.sight),
            Region::Point(query) => query.any(self.world, &self.sight),
        }
    }

    /// One entry for each object, in the order of their handles.
    pub fn all(&self) -> Vec<OverlapHit> {
        let (origin, hits) = match &self.region {
            Region::Shape(query) => (query.at, query.by_body(self.world, &self.sight)),
            Region::Point(query) => (query.0, query.by_body(self.world, &self.sight)),
        };
        let describe = |hit: &Hit| {
            let ((object, collider), Hit { triangle, normal, depth, .. }) = (names(self.world, hit), *hit);
            OverlapHit { object, collider, triangle, point: origin + hit.offset, normal, depth }
        };
        hits.iter().map(describe).collect()
    }
}
