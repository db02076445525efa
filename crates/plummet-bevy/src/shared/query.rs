//! Rays, sweeps and overlaps that name entities.

use super::Physics;
use super::engine::{ColliderHandle, Object, Point, Result, Shape};
use super::space::{self, Vector};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::prelude::Transform;

/// Asks the world as the last step has left it. [`Physics`] has the engine's own queries, with more options.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, Physics>,
}

/// What a query sees: by default, everything but sensors.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct QueryFilter<'a> {
    ignored: &'a [Entity],
    group: Option<&'a str>,
    only: Option<&'a [&'a str]>,
    sees_sensors: bool,
}

impl<'a> QueryFilter<'a> {
    /// Leaves out these entities' bodies, characters and soft bodies. A collider stands for its whole body.
    pub fn ignoring(self, ignored: &'a [Entity]) -> Self {
        Self { ignored, ..self }
    }

    /// Sees only what a member of this group would collide with.
    pub fn as_group(self, group: &'a str) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Sees only the members of these groups.
    pub fn in_groups(self, groups: &'a [&'a str]) -> Self {
        Self { only: Some(groups), ..self }
    }

    /// Sees sensors too.
    pub fn with_sensors(self) -> Self {
        Self { sees_sensors: true, ..self }
    }
}

/// What a query has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Of the body, character or soft body, unless that was added to the world directly.
    pub entity: Option<Entity>,
    /// Of its collider.
    pub collider_entity: Option<Entity>,
    /// On the collider.
    pub point: Vector,
    /// Out of the collider.
    pub normal: Vector,
    /// How far the ray or the shape went. For an overlap it is the depth, negated.
    pub distance: f32,
}

/// The engine's queries have the same filters, and no trait.
macro_rules! filtered {
    ($spatial:expr, $query:expr, $filter:expr) => {{
        let query = $spatial.objects($filter.ignored).fold($query, |query, object| query.ignoring(object));
        let query = $filter.group.into_iter().fold(query, |query, group| query.as_group(group));
        let query = $filter.only.into_iter().fold(query, |query, groups| query.in_groups(groups));
        if $filter.sees_sensors { query.with_sensors() } else { query }
    }};
}

impl SpatialQuery<'_> {
    /// The first thing on the way between two points.
    pub fn ray(&self, from: Vector, to: Vector, filter: QueryFilter) -> Result<Option<Hit>> {
        let hit = filtered!(self, self.physics.ray(from, to)?, filter).first();
        Ok(hit.map(|it| self.hit((it.object, it.collider), it.point, it.normal.into(), it.distance)))
    }

    /// The first thing that a shape runs into as it slides from a transform to a point.
    pub fn sweep(&self, shape: &Shape, from: Transform, to: Vector, filter: QueryFilter) -> Result<Option<Hit>> {
        let (shape, from) = (space::scaled(shape, from.scale), space::pose(&from));
        let hit =
            filtered!(self, self.physics.sweep(&shape, from.position, to)?.rotated(from.rotation)?, filter).first();
        Ok(hit.map(|it| self.hit((it.object, it.collider), it.point, it.normal.into(), it.distance)))
    }

    /// Each object that a shape overlaps.
    pub fn overlap(&self, shape: &Shape, at: Transform, filter: QueryFilter) -> Result<Vec<Hit>> {
        let (shape, at) = (space::scaled(shape, at.scale), space::pose(&at));
        let hits = filtered!(self, self.physics.overlap(&shape, at.position)?.rotated(at.rotation)?, filter).all();
        Ok(hits.iter().map(|it| self.hit((it.object, it.collider), it.point, it.normal.into(), -it.depth)).collect())
    }

    /// Each object that holds a point.
    pub fn point(&self, at: Vector, filter: QueryFilter) -> Result<Vec<Hit>> {
        let hits = filtered!(self, self.physics.point(at)?, filter).all();
        Ok(hits.iter().map(|it| self.hit((it.object, it.collider), it.point, it.normal.into(), -it.depth)).collect())
    }

    fn objects(&self, entities: &[Entity]) -> impl Iterator<Item = Object> {
        let physics = &*self.physics;
        let objects = entities.iter().flat_map(|&entity| {
            let body = physics.body_of(entity).or_else(|| Some(physics.links.colliders.get(&entity)?.body));
            let soft = physics.soft_body_of(entity).and_then(space::soft_object);
            [body.map(Object::from), physics.character_of(entity).map(Object::from), soft]
        });
        objects.flatten()
    }

    fn hit(&self, (object, collider): (Object, ColliderHandle), point: Point, normal: Vector, distance: f32) -> Hit {
        let (entity, point) = (self.physics.entity_of(object), Vector::from_slice(&space::lift(point).to_array()));
        Hit { entity, collider_entity: self.physics.entity_of_collider(collider).or(entity), point, normal, distance }
    }
}
