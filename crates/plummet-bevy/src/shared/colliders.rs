//! Making, changing and removing the colliders of entities.

use super::bodies::{owner_of, update};
use super::engine::{self, BodyHandle, ColliderHandle, Material, Result, Shape};
use super::seat::{lineage, local_of};
use super::{
    Collider, CollisionGroup, Density, Friction, OrLog, Physics, Restitution, RigidBody, Sensor, live, revision, space,
};
use crate::frames;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::Transform;

#[derive(Clone)]
pub struct ColliderLink {
    pub handle: ColliderHandle,
    pub body: BodyHandle,
    /// The capsule of the character that carries it.
    bearer: Option<ColliderHandle>,
    form: Form,
    offset: engine::Transform,
    surface: Surface,
    /// What the engine gives a collider that has no components for them.
    plain: (Material, f32),
}

/// What is done to a collider's shape on the way into its body's frame.
#[derive(Clone, PartialEq)]
struct Form {
    revised: Option<u64>,
    /// Each a scale and then a turn, of which the next scale makes a shear.
    shears: Vec<(Vec3, Quat)>,
    scale: Vec3,
}

impl Form {
    /// With the collider's offset in the frame of a body of this `scale`.
    fn read(world: &World, entity: EntityRef, owner: Entity, scale: Vec3) -> (Self, engine::Transform) {
        let locals =
            lineage(world, entity.id()).take_while(|&it| it != owner).map(|it| space::flatten(local_of(world, it)));
        let (mut frame, mut shears) = (Transform::IDENTITY, Vec::new());
        for outer in locals.chain([Transform::from_scale(scale)]) {
            if !space::is_even(outer.scale) && frame.rotation.xyz() != Vec3::ZERO {
                shears.push((frame.scale, frame.rotation));
                frame = Transform::from_translation(frame.translation);
            }
            frame = frames::compose(&outer, &frame);
        }
        let offset = space::offset(&frame.with_rotation(frame.rotation.normalize()));
        (Self { revised: revision::<Collider>(entity), shears, scale: frame.scale }, offset)
    }

    fn apply(&self, shape: &Shape) -> Shape {
        let shear = |shape: Shape, &(scale, turn): &(Vec3, Quat)| space::turned(space::scaled(&shape, scale), turn);
        space::scaled(&self.shears.iter().fold(shape.clone(), shear), self.scale)
    }
}

#[derive(Clone, Default)]
struct Surface {
    /// Friction and restitution.
    material: [Option<f32>; 2],
    density: Option<f32>,
    group: Option<CollisionGroup>,
    is_sensor: bool,
}

impl Surface {
    fn read(entity: EntityRef, owner: EntityRef) -> Self {
        fn either<C: Component + Clone>(both: [EntityRef; 2]) -> Option<C> {
            both.iter().find_map(|entity| entity.get::<C>().cloned())
        }
        let both = [entity, owner];
        Self {
            material: [either(both).map(|Friction(it)| it), either(both).map(|Restitution(it)| it)],
            density: either(both).map(|Density(it)| it),
            group: either(both),
            is_sensor: either::<Sensor>(both).is_some(),
        }
    }
}

pub fn group_name(group: &Option<CollisionGroup>) -> &str {
    group.as_ref().map_or("default", |group| &group.0)
}

impl Physics {
    pub(super) fn reconcile_collider(&mut self, world: &World, id: Entity) {
        let entity = live(world, id).filter(|entity| entity.contains::<Collider>());
        let owner = entity.map(|_| owner_of(world, id));
        let body = owner.and_then(|owner| self.links.bodies.get(&owner)).map(|link| (link.handle, link.build.scale));
        let is_stale =
            |link: &ColliderLink| Some(link.body) != body.map(|it| it.0) || self.world.collider(link.handle).is_err();
        if self.links.colliders.get(&id).is_some_and(is_stale) {
            let link = self.links.colliders.remove(&id).expect("it has just been found");
            // It may have gone with its body.
            self.world.remove_collider(link.handle).ok();
            self.links.parts.retire(link.handle);
        }
        if let (Some(entity), Some(owner), Some((body, scale))) = (entity, owner, body) {
            let (placed, surface) =
                (Form::read(world, entity, owner, scale), Surface::read(entity, world.entity(owner)));
            self.fit_collider(entity, body, placed, surface).or_log(id);
            self.part_from_bearer(world, id, owner);
        }
    }

    /// A character would run into what it carries, and be pushed along by it.
    fn part_from_bearer(&mut self, world: &World, id: Entity, owner: Entity) {
        let Some(link) = self.links.colliders.get_mut(&id) else { return };
        let bearer = lineage(world, owner).find_map(|it| self.links.characters.get(&it)).map(|it| it.capsule);
        let bearer = bearer.filter(|_| world.get::<RigidBody>(owner) != Some(&RigidBody::Dynamic));
        let old = std::mem::replace(&mut link.bearer, bearer);
        if let Some(capsule) = old.filter(|_| old != bearer) {
            // That character may be gone.
            self.world.set_colliders_ignored(link.handle, capsule, false).ok();
        }
        if let Some(capsule) = bearer.filter(|_| old != bearer) {
            self.world.set_colliders_ignored(link.handle, capsule, true).or_log(id);
        }
    }

    fn fit_collider(
        &mut self,
        entity: EntityRef,
        body: BodyHandle,
        (form, offset): (Form, engine::Transform),
        surface: Surface,
    ) -> Result<()> {
        let (id, Collider(shape)) = (entity.id(), entity.get().expect("it has one"));
        if !self.links.colliders.contains_key(&id) {
            let collider = engine::Collider::new(form.apply(shape)).at(offset.translation).rotated(offset.rotation);
            let collider = if surface.is_sensor { collider.sensor() } else { collider };
            let handle = self.world.add_collider(body, collider.user_data(id.to_bits()))?;
            let made = self.world.collider(handle)?;
            let (plain, surface) =
                ((made.material(), made.density()), Surface { is_sensor: surface.is_sensor, ..Surface::default() });
            self.links
                .colliders
                .insert(id, ColliderLink { handle, body, bearer: None, form: form.clone(), offset, surface, plain });
            self.links.parts.insert(handle, id);
        }
        let link = self.links.colliders.get_mut(&id).expect("it has been made");
        let (mut collider, known, (material, density)) =
            (self.world.collider_mut(link.handle)?, &mut link.surface, link.plain);
        update(&mut link.form, form, id, |form| collider.set_shape(form.apply(shape)));
        update(&mut link.offset, offset, id, |offset| collider.set_transform(offset));
        update(&mut known.material, surface.material, id, |[friction, restitution]| {
            let material = friction.map_or(material, |friction| material.friction(friction));
            collider.set_material(restitution.map_or(material, |restitution| material.restitution(restitution)))
        });
        update(&mut known.density, surface.density, id, |new| collider.set_density(new.unwrap_or(density)));
        update(&mut known.group, surface.group, id, |group| collider.set_group(group_name(&group)));
        update(&mut known.is_sensor, surface.is_sensor, id, |is_sensor| collider.set_sensor(is_sensor));
        Ok(())
    }
}
