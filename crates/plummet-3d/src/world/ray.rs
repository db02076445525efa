//! Ray casts.

use super::{BodyHandle, ColliderHandle, Object, State, World};
use plummet_core::rigid::{Hit, RayQuery};
use plummet_core::{Point, Result, Vec3, check};

/// A segment to cast through a world. It sees every edit at once, and passes through sensors.
///
/// ```
/// # use plummet_3d::*;
/// # let mut world = World::new();
/// let crate_ = world.add_body(Body::fixed(Shape::cuboid(1.0, 1.0, 1.0)))?;
/// let hit = world.ray([0.0, 5.0, 0.0], [0.0, -5.0, 0.0])?.first().expect("the crate is in the way");
/// assert_eq!((hit.object, hit.distance), (crate_.into(), 4.5));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Ray<'a> {
    state: &'a State,
    query: RayQuery,
    /// The first is apart from the rest, so that the usual case needs no allocation.
    ignored: (Option<Object>, Vec<Object>),
    group: Option<u16>,
}

/// Where a ray meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What was hit.
    pub object: Object,
    /// Its collider.
    pub collider: ColliderHandle,
    /// The triangle, on a mesh or heightfield.
    pub triangle: Option<u32>,
    /// Where.
    pub point: Point,
    /// Of length 1, facing the ray.
    pub normal: Vec3,
    /// From the ray's start, in metres.
    pub distance: f32,
}

impl World {
    /// The segment between two points, ready to be cast. It fails if either is not finite.
    pub fn ray(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Ray<'_>> {
        let (from, to) = (check::point("the ray's start", from.into())?, check::point("the ray's end", to.into())?);
        let direction = (to - from).try_normalize().unwrap_or(Vec3::Y);
        let query = RayQuery { from, direction, length: (to - from).length(), solid: true };
        Ok(Ray { state: &self.rigid.state, query, ignored: (None, Vec::new()), group: None })
    }
}

impl Ray<'_> {
    /// Passes through this object. Call it once for each.
    pub fn ignoring(mut self, object: impl Into<Object>) -> Self {
        self.ignored.1.extend(self.ignored.0.replace(object.into()));
        self
    }

    /// Hits only what a member of this group would collide with.
    pub fn as_group(self, group: &str) -> Self {
        Self { group: self.state.filter.number(group), ..self }
    }

    /// A ray that starts inside a shape hits it where it leaves, and not at distance zero.
    pub fn hollow(mut self) -> Self {
        self.query.solid = false;
        self
    }

    /// The nearest hit.
    pub fn first(&self) -> Option<RayHit> {
        let mut nearest: Option<Hit> = None;
        self.cast(|hit| nearest.insert(nearest.filter(|best| best.order(&hit).is_le()).unwrap_or(hit)).distance);
        nearest.map(|hit| self.describe(&hit))
    }

    /// Whether anything is in the way. This is faster than finding the nearest.
    pub fn is_blocked(&self) -> bool {
        let mut blocked = false;
        self.cast(|_| {
            blocked = true;
            -1.0
        });
        blocked
    }

    /// The first hit on each collider, nearest first.
    pub fn all(&self) -> Vec<RayHit> {
        let mut hits = Vec::new();
        self.cast(|hit| {
            hits.push(hit);
            f32::MAX
        });
        hits.sort_unstable_by(|a, b| a.collider.cmp(&b.collider).then(a.order(b)));
        hits.dedup_by_key(|hit| hit.collider);
        hits.sort_unstable_by(Hit::order);
        hits.iter().map(|hit| self.describe(hit)).collect()
    }

    #[inline]
    fn cast(&self, report: impl FnMut(Hit) -> f32) {
        let wanted = |_, collider: &plummet_core::rigid::Collider<crate::space::Space3>| {
            !collider.def.sensor
                && self.group.is_none_or(|group| self.state.filter.groups_collide([group, collider.group]))
                && !self.ignored.0.iter().chain(&self.ignored.1).any(|&object| object == self.object(collider.body))
        };
        self.state.cast_ray(&self.query, wanted, report);
    }

    fn object(&self, body: u32) -> Object {
        Object::Body(BodyHandle(self.state.infos.id(body)))
    }

    fn describe(&self, hit: &Hit) -> RayHit {
        RayHit {
            object: self.object(self.state.colliders[hit.collider].body),
            collider: ColliderHandle(self.state.colliders.id(hit.collider)),
            triangle: hit.triangle,
            point: self.query.from + self.query.direction * hit.distance,
            normal: hit.normal,
            distance: hit.distance,
        }
    }
}
