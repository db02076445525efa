//! Soft bodies.

use super::engine::{SoftBody, SoftBodyHandle};
use super::seat::Seat;
use super::{Physics, Survive, space, stamp};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::Transform;

/// Gives an entity a soft body, which starts at its transform, unscaled, and then goes its own way. A change makes it anew.
///
/// In 3D, with the `mesh` feature, the entity's `Mesh3d` follows a sheet that has as many vertices.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Soft(pub SoftBody);

#[derive(Clone)]
pub struct SoftLink {
    pub handle: SoftBodyHandle,
    stamp: Option<Tick>,
}

impl Physics {
    pub(super) fn reconcile_soft_body(&mut self, world: &World, entity: Entity) {
        let stamp = world.get_entity(entity).ok().and_then(stamp::<Soft>);
        if self.links.softs.get(&entity).and_then(|link| link.stamp) == stamp {
            return;
        }
        if let Some(link) = self.links.softs.remove(&entity) {
            // The user may have removed it from the engine already.
            self.world.remove_soft_body(link.handle).ok();
            space::soft_object(link.handle).into_iter().for_each(|object| self.links.objects.retire(object));
        }
        let Some(Soft(soft)) = world.get(entity) else { return };
        let soft = space::placed(soft.clone(), &Seat::read(world, entity).frame()).user_data(entity.to_bits());
        if let Some(handle) = self.world.add_soft_body(soft).survive(entity) {
            self.links.softs.insert(entity, SoftLink { handle, stamp });
            space::soft_object(handle).into_iter().for_each(|object| self.links.objects.insert(object, entity));
        }
    }
}
