//! Shapes that slide along a segment.

use super::{Rigid, names};
use crate::space::Space3;
use crate::{ColliderHandle, Object, Shape, World};
use plummet_core::rigid::query::{Hit, Probe, Query, RayQuery, Sight, SweepQuery};
use plummet_core::{Point, Quat, Result, Vec3};

/// A shape to slide through a world without turning. It passes what it only brushes, by less than 0.1 mm.
///
/// ```
/// # use plummet_3d::*;
/// # let mut world = World::new();
/// world.set_ground(0.0)?;
/// let hit = world.sweep(&Shape::sphere(0.5), [0.0, 3.0, 0.0], [0.0, -1.0, 0.0])?.first().expect("there is a floor");
/// assert!((hit.distance - 2.5).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sweep<'a> {
    world: &'a Rigid,
    sight: Sight,
    query: SweepQuery<Space3>,
}

/// Where a sweep meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// What was hit.
    pub object: Object,
    /// Its collider.
    pub collider: ColliderHandle,
    /// The triangle, on a mesh or heightfield.
    pub triangle: Option<u32>,
    /// On the collider.
    pub point: Point,
    /// Of length 1, out of the collider.
    pub normal: Vec3,
    /// How far the shape has gone, in metres.
    pub distance: f32,
    /// The distance as a share of the sweep's length.
    pub fraction: f32,
    /// How deep the shape is in the collider at the start, in metres. Zero if it starts outside.
    pub depth: f32,
}

impl World {
    /// A shape whose origin goes from one point to another. It fails if either is not finite, or if the shape is
    /// faulty or has a mesh, heightfield or plane.
    pub fn sweep(&self, shape: &Shape, from: impl Into<Point>, to: impl Into<Point>) -> Result<Sweep<'_>> {
        let path = RayQuery::new(from.into(), to.into(), ["the sweep's start", "the sweep's end"])?;
        let query = SweepQuery { probe: Probe::new(shape.clone())?, path, escaping: false };
        Ok(Sweep { world: &self.rigid, sight: Sight::default(), query })
    }
}

impl Sweep<'_> {
    sight!();

    /// Turns the shape about its origin. It fails if this is no rotation.
    pub fn rotated(mut self, rotation: impl Into<Quat>) -> Result<Self> {
        self.query.probe.rotate(rotation.into()).map(|()| self)
    }

    /// What the shape starts in stops it only if it goes deeper. Otherwise that is hit at distance zero.
    pub fn escaping(mut self) -> Self {
        self.query.escaping = true;
        self
    }

    /// The nearest hit; of those at the start, the deepest.
    pub fn first(&self) -> Option<SweepHit> {
        self.query.first(self.world, &self.sight).map(|hit| self.describe(&hit))
    }

    /// Whether anything is in the way. This is faster than finding the nearest.
    pub fn is_blocked(&self) -> bool {
        self.query.any(self.world, &self.sight)
    }

    /// The first hit on each collider, nearest first.
    pub fn all(&self) -> Vec<SweepHit> {
        self.query.by_collider(self.world, &self.sight).iter().map(|hit| self.describe(hit)).collect()
    }

    fn describe(&self, hit: &Hit) -> SweepHit {
        let ((object, collider), Hit { triangle, normal, distance, depth, .. }) = (names(self.world, hit), *hit);
        let (point, fraction) = (self.query.path.from + hit.offset, self.query.path.fraction(distance));
        SweepHit { object, collider, triangle, point, normal, distance, fraction, depth }
    }
}
