//! Characters.

use super::bodies::update;
use super::colliders::group_name;
use super::engine::{self, Character, CharacterHandle, ColliderHandle, GroundState, Pose, Result};
use super::seat::{Seat, depth_under_physics};
use super::space::{self, Vector};
use super::{BodyDisabled, Collider, CollisionGroup, Physics, RigidBody};
use super::{OrLog, Revision, live, misuse, revision, warn};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::Transform;

/// Makes an entity a character, with its feet at its translation. Its rotation is yours, and its scale does not count.
/// A change makes it anew. It passes through the colliders of its descendants, unless those are dynamic.
#[derive(Component, Clone, Debug)]
#[require(Transform, CharacterInput, CharacterState, Revision<CharacterController>)]
pub struct CharacterController(pub Character);

/// What a character is told to do.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterInput {
    /// A velocity, which lasts until it is changed.
    pub walk: Vector,
    /// It jumps in the next step if it is on the ground then. That step clears this, so set it with `|=`.
    pub jump: bool,
    /// The height that it ducks to. With `None` it stands up as soon as there is room.
    pub crouch: Option<f32>,
}

impl CharacterInput {
    /// At this velocity.
    pub fn walking(walk: Vector) -> Self {
        Self { walk, ..Self::default() }
    }
}

/// What a character has done in the last step.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// What is under it.
    pub ground_state: GroundState,
    /// What it stands on, if that has an entity.
    pub ground: Option<Entity>,
    /// Of length 1, out of what it stands on or slides down; `None` in the air.
    pub ground_normal: Option<Vector>,
    /// Of the surface under its feet, a conveyor's included; zero in the air.
    pub ground_velocity: Vector,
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
        Self {
            ground_state: GroundState::InAir,
            ground: None,
            ground_normal: None,
            ground_velocity: Vector::ZERO,
            velocity: Vector::ZERO,
        }
    }
}

#[derive(Clone)]
pub struct CharacterLink {
    pub handle: CharacterHandle,
    pub capsule: ColliderHandle,
    pub seat: Seat,
    pub depth: Option<u16>,
    revised: Option<u64>,
    group: Option<CollisionGroup>,
    crouch: Option<f32>,
    /// Whether its entity has components of a body, and has been told so.
    is_warned: bool,
}

impl CharacterLink {
    /// Says whether the user has edited the transform.
    pub fn write(&mut self, world: &engine::World, blend: f32, transform: &mut Mut<Transform>) -> bool {
        world.character(self.handle).is_ok_and(|character| {
            let feet = character.position_between_steps(if self.seat.interpolates { blend } else { 1.0 });
            self.seat.write(Pose::from(feet), false, transform)
        })
    }
}

impl Physics {
    pub(super) fn reconcile_character(&mut self, world: &World, id: Entity) {
        let entity =
            live(world, id).filter(|it| it.contains::<CharacterController>() && !it.contains::<BodyDisabled>());
        let wanted = entity.and_then(revision::<CharacterController>);
        let is_stale = |link: &CharacterLink| link.revised != wanted || self.world.character(link.handle).is_err();
        if self.links.characters.get(&id).is_some_and(is_stale) {
            self.drop_character(id);
        }
        if let Some(entity) = entity {
            self.fit_character(world, entity).or_log(id);
        }
    }

    fn drop_character(&mut self, entity: Entity) {
        let Some(link) = self.links.characters.remove(&entity) else { return };
        // The user may have removed it from the engine already.
        self.world.remove_character(link.handle).ok();
        self.links.parts.retire(link.capsule);
        self.links.objects.retire(link.handle.into());
        self.links.set_nested(entity, [link.depth, None]);
    }

    fn make_character(&mut self, entity: EntityRef, seat: Seat) -> Result<()> {
        let (id, CharacterController(character)) = (entity.id(), entity.get().expect("it has one"));
        let character = character.clone().at(space::pose(&seat.frame()).position).user_data(id.to_bits());
        let (handle, revised) = (self.world.add_character(character)?, revision::<CharacterController>(entity));
        let capsule = self.world.character(handle)?.collider().handle();
        let link =
            CharacterLink { handle, capsule, seat, depth: None, revised, group: None, crouch: None, is_warned: false };
        self.links.characters.insert(id, link);
        self.links.objects.insert(handle.into(), id);
        self.links.parts.insert(capsule, id);
        Ok(())
    }

    fn fit_character(&mut self, world: &World, entity: EntityRef) -> Result<()> {
        let id = entity.id();
        let (seat, depth) = (Seat::read(world, id), depth_under_physics(world, id));
        if !self.links.characters.contains_key(&id) {
            self.make_character(entity, seat.clone())?;
        }
        self.links.set_nested(id, [self.links.characters[&id].depth, depth]);
        let link = self.links.characters.get_mut(&id).expect("it has been made");
        let has_body = entity.contains::<RigidBody>() || entity.contains::<Collider>();
        if has_body && !link.is_warned {
            warn(id, misuse("a character is a capsule of its own, so its `RigidBody` and `Collider` are left out"));
        }
        (link.depth, link.is_warned) = (depth, has_body);
        let present = self.world.character(link.handle)?.position();
        let (mut character, wanted) = (self.world.character_mut(link.handle)?, seat.pose_near(present.into()).position);
        update(&mut link.group, entity.get().cloned(), id, |group| character.set_group(group_name(&group)));
        let old = std::mem::replace(&mut link.seat, seat.clone());
        if old.is_at(&seat) || wanted == present { Ok(()) } else { character.teleport(wanted) }
    }
}

pub fn steer(mut physics: ResMut<Physics>, mut inputs: Query<(Entity, &mut CharacterInput)>) {
    let Physics { world, links, .. } = &mut *physics;
    for (entity, mut input) in &mut inputs {
        let Some(link) = links.characters.get_mut(&entity) else { continue };
        let Ok(mut character) = world.character_mut(link.handle) else { continue };
        character.walk(input.walk).or_log(entity);
        update(&mut link.crouch, input.crouch, entity, |crouch| match crouch {
            Some(height) => character.crouch(height),
            None => {
                character.stand();
                Ok(())
            }
        });
        if input.jump {
            character.jump();
            input.jump = false;
        }
    }
}

pub fn report(physics: Res<Physics>, mut states: Query<(Entity, &mut CharacterState)>) {
    for (entity, mut state) in &mut states {
        let Some(character) = physics.character_of(entity).and_then(|it| physics.character(it).ok()) else { continue };
        let ground = character.ground();
        state.set_if_neq(CharacterState {
            ground_state: character.ground_state(),
            ground: ground.and_then(|ground| physics.entity_of(ground.object)),
            ground_normal: ground.map(|ground| ground.normal.into()),
            ground_velocity: ground.map_or(Vector::ZERO, |ground| ground.velocity.into()),
            velocity: character.actual_velocity().into(),
        });
    }
}
