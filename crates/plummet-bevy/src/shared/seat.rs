//! An entity's place in the hierarchy, and the transform that the engine knows of.

use super::engine::Pose;
use super::{CharacterController, NoInterpolation, RigidBody, space};
use crate::frames::{self, same_frame};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::Transform;

/// No more ancestors than this are followed, since Bevy lets them form a ring.
const MAX_DEPTH: usize = 1024;

/// An entity, and then its ancestors.
pub fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    lineage_by(entity, |entity| world.get::<ChildOf>(entity))
}

pub fn lineage_by<'a>(entity: Entity, link: impl Fn(Entity) -> Option<&'a ChildOf>) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), move |&entity| link(entity).map(ChildOf::parent)).take(MAX_DEPTH)
}

pub fn local_of(world: &World, entity: Entity) -> Transform {
    world.get::<Transform>(entity).copied().unwrap_or_default()
}

/// The frame that these transforms make, of which the first is the innermost.
pub fn nest(locals: impl Iterator<Item = Transform>) -> Option<Transform> {
    locals.map(space::flatten).reduce(|child, parent| frames::compose(&parent, &child))
}

/// How many ancestors an entity has, if the engine moves one of them.
pub fn depth_under_physics(world: &World, entity: Entity) -> Option<u16> {
    let is_moved = |it| {
        world.get::<RigidBody>(it).is_some_and(|&kind| kind != RigidBody::Static)
            || world.get::<CharacterController>(it).is_some()
    };
    lineage(world, entity).skip(1).any(is_moved).then(|| lineage(world, entity).count() as u16 - 1)
}

#[derive(Clone)]
pub struct Seat {
    /// As it was last read or written. Anything else in the component is an edit.
    pub local: Transform,
    /// In the world, as it was last read. So a write does not hide that the parent has been moved.
    pub parent: Option<Box<Transform>>,
    pub interpolates: bool,
}

impl Seat {
    /// It goes by `Transform`s, since a `GlobalTransform` is a frame late.
    pub fn read(world: &World, entity: Entity) -> Self {
        let parent = nest(lineage(world, entity).skip(1).map(|it| local_of(world, it))).map(Box::new);
        Self { local: local_of(world, entity), parent, interpolates: world.get::<NoInterpolation>(entity).is_none() }
    }

    /// In the world.
    pub fn frame(&self) -> Transform {
        let local = space::flatten(self.local);
        let frame = self.parent.as_deref().map_or(local, |parent| frames::compose(parent, &local));
        frame.with_rotation(frame.rotation.normalize())
    }

    pub fn set_parent(&mut self, parent: Option<Transform>) {
        match (&mut self.parent, parent) {
            (Some(known), Some(parent)) => **known = parent,
            _ => self.parent = parent.map(Box::new),
        }
    }

    pub fn is_at(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|seat| seat.parent.as_deref().copied().unwrap_or_default());
        same_frame(&self.local, &other.local) && same_frame(&own, &others)
    }

    /// Its pose. A position or a rotation that is the `present` one but for rounding is taken from there.
    pub fn pose_near(&self, present: Pose) -> Pose {
        let (wanted, known) = (self.frame(), space::frame(present));
        let size =
            known.translation.length() + self.parent.as_deref().map_or(0.0, |parent| parent.translation.length());
        let stays = space::keep_layer(wanted.translation, known.translation).distance(known.translation) <= 5e-7 * size;
        let holds = (wanted.rotation.inverse() * known.rotation).xyz().length() < 5e-7;
        let wanted = space::pose(&wanted);
        Pose::new(if stays { present } else { wanted }.position, if holds { present } else { wanted }.rotation)
    }

    /// The translation and the rotation that put it at a pose.
    #[inline(always)]
    pub fn local_at(&self, pose: Pose) -> (Vec3, Quat) {
        let Transform { mut translation, mut rotation, .. } = space::frame(pose);
        if let Some(parent) = &self.parent {
            Transform { translation, rotation, .. } = frames::within(parent, space::frame(pose));
        }
        (space::keep_layer(translation, self.local.translation), space::keep_side(rotation, self.local.rotation))
    }

    /// Writes a pose, but for what the user has edited, and says whether there is such an edit.
    #[inline(always)]
    pub fn write(&mut self, pose: Pose, turns: bool, transform: &mut Mut<Transform>) -> bool {
        let (place, rotation) = self.local_at(pose);
        frames::overwrite(transform, &mut self.local, place, turns.then_some(rotation))
    }
}
