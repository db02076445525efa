//! Questions about what is where. They change nothing, and ties break by index, so the trees' layout never shows.

mod ray;
mod shape;

pub use ray::{PointQuery, RayQuery};
pub use shape::{Buffers, OverlapQuery, Probe, ShapeQuery, SweepQuery};

use super::{Part, Rigid, Space, State};
use crate::math::Vec3;
use crate::store::Id;
use std::cmp::Ordering;

/// What a query sees.
#[derive(Clone, Default)]
pub struct Sight {
    /// The last is apart from the rest, so that the usual case needs no allocation.
    ignored: (Option<Id>, Vec<Id>),
    /// The group whose rules apply.
    pub group: Option<u16>,
    /// The only groups that are seen.
    pub only: Option<Vec<u16>>,
    pub sensors: bool,
}

impl Sight {
    pub fn ignore(&mut self, body: Id) {
        self.ignored.1.extend(self.ignored.0.replace(body));
    }

    #[inline]
    pub fn sees<S: Space>(&self, state: &State<S>, part: &Part<S>) -> bool {
        let collider = &state.colliders[part.collider];
        (self.sensors || !collider.def.sensor)
            && self.group.is_none_or(|group| state.filter.groups_collide([group, collider.group]))
            && self.only.as_ref().is_none_or(|groups| groups.contains(&collider.group))
            && !self.ignored.0.iter().chain(&self.ignored.1).any(|&body| body == state.infos.id(part.body))
    }
}

/// Where a query meets a part.
#[derive(Clone, Copy)]
pub struct Hit {
    pub distance: f32,
    /// How deep a shape overlaps the part where it starts.
    pub depth: f32,
    /// From the query's start to the point on the part.
    pub offset: Vec3,
    /// Out of the part.
    pub normal: Vec3,
    pub triangle: Option<u32>,
    pub body: u32,
    pub collider: u32,
    pub part: u32,
}

impl Hit {
    /// Nearest first, and then deepest.
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        let by_place = self.distance.total_cmp(&other.distance).then(other.depth.total_cmp(&self.depth));
        by_place.then((self.collider, self.part).cmp(&(other.collider, other.part)))
    }
}

/// A search of a world, and the ways to sum it up.
pub trait Query<S: Space> {
    /// Gives `report` the hits, in no order. It returns the distance that still matters, or a negative number to stop.
    fn search(&self, world: &Rigid<S>, sight: &Sight, report: impl FnMut(Hit) -> f32);

    #[inline]
    fn first(&self, world: &Rigid<S>, sight: &Sight) -> Option<Hit> {
        let mut nearest: Option<Hit> = None;
        self.search(world, sight, |hit| {
            nearest.insert(nearest.filter(|best| best.order(&hit).is_le()).unwrap_or(hit)).distance
        });
        nearest
    }

    fn any(&self, world: &Rigid<S>, sight: &Sight) -> bool {
        let mut found = false;
        self.search(world, sight, |_| {
            found = true;
            -1.0
        });
        found
    }

    /// The first hit on each collider, nearest first.
    fn by_collider(&self, world: &Rigid<S>, sight: &Sight) -> Vec<Hit> {
        let mut hits = first_of_each(self, world, sight, |hit| hit.collider);
        hits.sort_unstable_by(Hit::order);
        hits
    }

    /// The first hit on each body, in the order of their ids.
    fn by_body(&self, world: &Rigid<S>, sight: &Sight) -> Vec<Hit> {
        first_of_each(self, world, sight, |hit| hit.body)
    }
}

fn first_of_each<S: Space>(
    query: &(impl Query<S> + ?Sized),
    world: &Rigid<S>,
    sight: &Sight,
    owner: fn(&Hit) -> u32,
) -> Vec<Hit> {
    let mut hits = Vec::new();
    query.search(world, sight, |hit| {
        hits.push(hit);
        f32::MAX
    });
    // Stable, since the pieces of a compound probe may tie on one part.
    hits.sort_by(|a, b| owner(a).cmp(&owner(b)).then(a.order(b)));
    hits.dedup_by_key(|hit| owner(hit));
    hits
}
