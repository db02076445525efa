//! Characters.

use super::bodies::update;
use super::colliders::group_name;
use super::engine::{Character, CharacterHandle, GroundState, Pose, Result};
use super::seat::Seat;
use super::space::{self, Vector};
use super::{CollisionGroup, Physics, Survive, stamp};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::Transform;

/// Makes an entity a character, with its feet at its translation. Its rotation is yours, and its scale does not count.
/// A change makes it anew.
#[derive(Component, Clone, Debug)]
#[require(Transform, CharacterInput, CharacterState)]
pub struct CharacterController(pub Character);

/// What a character is told to do.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct CharacterInput {
    /// A velocity, which lasts until it is changed.
    pub walk: Vector,
    /// It jumps in the next step if it is on the ground then. That step clears this.
    pub jump: bool,
}

/// What a character has done in the last step.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// What is under it.
    pub ground_state: GroundState,
    /// What it stands on, if that has an entity.
    pub ground: Option<Entity>,
    /// Zero against a wall.
    pub velocity: Vector,
}

impl CharacterState {
    /// Whether it stands, and so can jump.
    pub fn is_on_ground(&self) -> bool {
        self.ground_state == GroundState::OnGround
    }
}

impl Default for CharacterState {
    fn default() -> Self {
        Self { ground_state: GroundState::InAir, ground: None, velocity: Vector::ZERO }
    }
}

#[derive(Clone)]
pub struct CharacterLink {
    pub handle: CharacterHandle,
    pub seat: Seat,
    stamp: Option<Tick>,
    group: Option<CollisionGroup>,
}

impl Physics {
    pub(super) fn reconcile_character(&mut self, world: &World, id: Entity) {
        let entity = world.get_entity(id).ok().filter(|entity| entity.contains::<CharacterController>());
        let wanted = entity.and_then(stamp::<CharacterController>);
        if self
            .links
            .characters
            .get(&id)
            .is_some_and(|link| link.stamp != wanted || self.world.character(link.handle).is_err())
        {
            let link = self.links.characters.remove(&id).expect("it has just been found");
            self.world
                .character(link.handle)
                .into_iter()
                .for_each(|it| self.links.parts.retire(it.collider().handle()));
            self.world.remove_character(link.handle).ok();
            self.links.objects.retire(link.handle.into());
        }
        entity.and_then(|entity| self.fit_character(entity, Seat::read(world, id)).survive(id));
    }

    fn fit_character(&mut self, entity: EntityRef, seat: Seat) -> Result<()> {
        let (id, CharacterController(character)) = (entity.id(), entity.get().expect("it has one"));
        if !self.links.characters.contains_key(&id) {
            let handle = self
                .world
                .add_character(character.clone().at(space::pose(&seat.frame()).position).user_data(id.to_bits()))?;
            let stamp = stamp::<CharacterController>(entity);
            self.links.characters.insert(id, CharacterLink { handle, seat, stamp, group: None });
            self.links.objects.insert(handle.into(), id);
            self.links.parts.insert(self.world.character(handle)?.collider().handle(), id);
        }
        let link = self.links.characters.get_mut(&id).expect("it has been made");
        let present = self.world.character(link.handle)?.position();
        let (mut character, wanted) = (self.world.character_mut(link.handle)?, seat.pose_near(present.into()).position);
        update(&mut link.group, entity.get().cloned(), id, |group| character.set_group(group_name(&group)));
        let old = std::mem::replace(&mut link.seat, seat);
        if old.is_at(&seat) || wanted == present { Ok(()) } else { character.teleport(wanted) }
    }

    pub(super) fn write_characters(&mut self, blend: f32, transforms: &mut Query<&mut Transform>) {
        for (&entity, link) in &mut self.links.characters {
            if let (Ok(character), Ok(mut transform)) = (self.world.character(link.handle), transforms.get_mut(entity))
            {
                let feet = character.position_between_steps(if link.seat.interpolates { blend } else { 1.0 });
                link.seat.write(space::frame(Pose::from(feet)), false, &mut transform);
            }
        }
    }
}

pub fn steer(mut physics: ResMut<Physics>, mut inputs: Query<(Entity, &mut CharacterInput)>) {
    for (entity, mut input) in &mut inputs {
        let Some(mut character) = physics.character_of(entity).and_then(|it| physics.character_mut(it).ok()) else {
            continue;
        };
        character.walk(input.walk).survive(entity);
        if input.jump {
            character.jump();
            input.jump = false;
        }
    }
}

pub fn report(physics: Res<Physics>, mut states: Query<(Entity, &mut CharacterState)>) {
    for (entity, mut state) in &mut states {
        let Some(character) = physics.character_of(entity).and_then(|it| physics.character(it).ok()) else { continue };
        let ground = character.ground().and_then(|ground| physics.entity_of(ground.object));
        state.set_if_neq(CharacterState {
            ground_state: character.ground_state(),
            ground,
            velocity: character.actual_velocity().into(),
        });
    }
}
