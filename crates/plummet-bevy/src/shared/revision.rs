//! Telling whether a component is still the one that an object was made from. Bevy's change ticks cannot, since it moves
//! old ones up after some hours.

use bevy_ecs::prelude::*;
use std::marker::PhantomData;

/// Gets a number that no other has had, whenever its entity's `C` changes.
#[derive(Component)]
pub struct Revision<C: Component>(pub u64, PhantomData<C>);

impl<C: Component> Default for Revision<C> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

/// `None` if the entity has no such component.
pub fn revision<C: Component>(entity: EntityRef) -> Option<u64> {
    entity.contains::<C>().then(|| entity.get::<Revision<C>>().map_or(0, |revision| revision.0))
}
