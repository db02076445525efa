//! Drawing bodies between two steps. It works on transforms alone, packed together, since it runs twice in a frame.

use crate::frames;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::Transform;

/// An entity's way through the last step, in its parent's frame.
pub struct Glide {
    entity: Entity,
    from: (Vec3, Quat),
    to: (Vec3, Quat),
    /// As it was last written. Anything else in the component is an edit.
    shown: Transform,
}

impl Glide {
    #[inline(always)]
    pub fn new(entity: Entity, from: (Vec3, Quat), to: (Vec3, Quat), scale: Vec3) -> Self {
        Self { entity, from, to, shown: Transform { translation: to.0, rotation: to.1, scale } }
    }

    /// Gives its entity, if the user has edited that.
    #[inline(always)]
    pub fn show(&mut self, blend: f32, transforms: &mut Query<&mut Transform>) -> Option<Entity> {
        let mut transform = transforms.get_mut(self.entity).ok()?;
        let (place, rotation) = match blend < 1.0 && self.from != self.to {
            true => {
                (self.from.0 + (self.to.0 - self.from.0) * blend, frames::turn_between(self.from.1, self.to.1, blend))
            }
            false => self.to,
        };
        frames::overwrite(&mut transform, &mut self.shown, place, Some(rotation)).then_some(self.entity)
    }
}
