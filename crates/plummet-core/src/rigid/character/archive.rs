//! Characters in a snapshot. Their stand-ins are there as bodies.

use super::{Build, Character, Footing, Gait, GroundState, MAX_TOUCHES, Touch, Touches};
use crate::rigid::archive::{FAR, ROLES, bounded};
use crate::rigid::events::Side;
use crate::rigid::{BodyKind, Role, Space, State};
use crate::snapshot::{code, decode, ensure};
use crate::store::Id;
use crate::{Point, Result, Vec3};
use serde::{Deserialize, Serialize};

const STATES: [GroundState; 4] =
    [GroundState::OnGround, GroundState::Steep, GroundState::Unsupported, GroundState::InAir];

#[derive(Serialize, Deserialize)]
pub struct CharacterRecord {
    body: u32,
    radius: f32,
    /// When it stands, and as it is.
    heights: [f32; 2],
    crouch: Option<f32>,
    skin: f32,
    step_height: f32,
    max_slope: f32,
    stick_to_floor: f32,
    mass: f32,
    push_strength: f32,
    jump_speed: f32,
    gravity: Option<Vec3>,
    up: Vec3,
    heading: f32,
    walk: Vec3,
    jumping: bool,
    rise: f32,
    drift: Vec3,
    actual_velocity: Vec3,
    ground_state: u8,
    ground: Option<TouchRecord>,
    floor: Vec3,
    touches: Vec<TouchRecord>,
    load: f32,
    shoved: bool,
}

#[derive(Serialize, Deserialize)]
struct TouchRecord {
    body: Id,
    collider: Id,
    role: u8,
    triangle: Option<u32>,
    point: Point,
    normal: Vec3,
    velocity: Vec3,
    speed: f32,
}

impl CharacterRecord {
    fn of(character: &Character) -> Self {
        let Character { body, build, up, heading, height, crouch, walk, jumping, rise, footing, load, shoved, .. } =
            *character;
        let Build { radius, gait, mass, push_strength, jump_speed, gravity, .. } = build;
        let Gait { skin, step_height, max_slope, stick_to_floor } = gait;
        Self {
            body,
            radius,
            heights: [build.height, height],
            crouch,
            skin,
            step_height,
            max_slope,
            stick_to_floor,
            mass,
            push_strength,
            jump_speed,
            gravity,
            up,
            heading,
            walk,
            jumping,
            rise,
            drift: character.drift,
            actual_velocity: character.actual_velocity,
            ground_state: code(&STATES, footing.state),
            ground: footing.ground.as_ref().map(TouchRecord::of),
            floor: footing.floor,
            touches: character.touches.iter().map(TouchRecord::of).collect(),
            load,
            shoved,
        }
    }

    fn build(&self) -> Build {
        let Self {
            radius, skin, step_height, max_slope, stick_to_floor, mass, push_strength, jump_speed, gravity, ..
        } = *self;
        let gait = Gait { skin, step_height, max_slope, stick_to_floor };
        Build { radius, height: self.heights[0], gait, mass, push_strength, jump_speed, gravity }
    }

    fn check_motion(&self) -> Result<()> {
        bounded("the error in the length of a character's up", [self.up.length() - 1.0], 1e-3)?;
        bounded("a character's floor", self.floor.to_array(), 1.001)?;
        bounded("a character's heading", [self.heading], f32::MAX.into())?;
        bounded(
            "a character's velocity",
            [self.walk, self.drift, self.actual_velocity].map(Vec3::to_array).concat(),
            FAR,
        )?;
        bounded("a character's fall or load", [self.rise, self.load], FAR)?;
        ensure(self.touches.len() <= MAX_TOUCHES, "a character has too many touches")
    }
}

impl TouchRecord {
    fn of(touch: &Touch) -> Self {
        let Touch { side: Side { body, collider, role }, triangle, point, normal, velocity, speed } = *touch;
        Self { body, collider, role: code(&ROLES, role), triangle, point, normal, velocity, speed }
    }
}

impl<S: Space> State<S> {
    pub(in crate::rigid) fn describe_characters(&self) -> Vec<CharacterRecord> {
        self.characters.iter().map(CharacterRecord::of).collect()
    }

    /// The bodies and colliders are in place. `enabled` begins each entry with a body that is.
    pub(in crate::rigid) fn restore_characters(
        &mut self,
        records: Vec<CharacterRecord>,
        enabled: &[(u32, bool)],
    ) -> Result<()> {
        let mut stand_ins: Vec<u32> = enabled.iter().map(|entry| entry.0).collect();
        stand_ins.retain(|&body| self.bodies[body].role == Role::Character);
        stand_ins.sort_unstable();
        let all_enabled = stand_ins.len() == self.bodies_in(Role::Character).count();
        let matched = records.iter().map(|record| record.body).eq(stand_ins);
        ensure(all_enabled && matched, "its characters do not match their bodies")?;
        self.characters = records.iter().map(|record| self.character_from(record)).collect::<Result<_>>()?;
        Ok(())
    }

    fn character_from(&self, record: &CharacterRecord) -> Result<Character> {
        let (build, units) = (record.build(), self.settings.units);
        build.validate(units).and(record.check_motion()).and(self.check_stand_in(record.body))?;
        record
            .crouch
            .iter()
            .chain(&record.heights)
            .try_for_each(|&height| build.check_height("a height", height, units))?;
        let CharacterRecord {
            body,
            crouch,
            up,
            heading,
            walk,
            jumping,
            rise,
            actual_velocity,
            floor,
            load,
            shoved,
            ..
        } = *record;
        let ground = record.ground.as_ref().map(|ground| self.touch_from(ground)).transpose()?;
        let footing = Footing { state: decode("ground state", &STATES, record.ground_state)?, ground, floor };
        ensure(footing.state != GroundState::OnGround || floor.dot(up) > 0.0, "a character stands on a ceiling")?;
        let touches = record.touches.iter().map(|touch| self.touch_from(touch)).collect::<Result<Touches>>()?;
        Ok(Character {
            body,
            height: record.heights[1],
            drift: record.drift,
            crouch,
            walk,
            jumping,
            rise,
            actual_velocity,
            footing,
            touches,
            load,
            shoved,
            ..Character::new(build, up, heading)
        })
    }

    fn check_stand_in(&self, body: u32) -> Result<()> {
        let is_one_solid = |collider: u32| {
            let convex = |piece: crate::rigid::Piece<S::Geometry>| S::extent(&piece.geometry, Vec3::ZERO).convex;
            S::pieces(&self.colliders[collider].def.shape).is_ok_and(|pieces| pieces.map(convex).eq([true]))
        };
        let is_capsule = matches!(self.infos[body].colliders[..], [collider] if is_one_solid(collider));
        ensure(
            is_capsule && self.bodies[body].kind == BodyKind::Kinematic,
            "a character's body is not a kinematic capsule",
        )
    }

    fn touch_from(&self, record: &TouchRecord) -> Result<Touch> {
        let TouchRecord { body, collider, role, triangle, point, normal, velocity, speed } = *record;
        self.check_slots(&[body.index])?;
        let owner = self.colliders.find(collider).map(|collider| self.infos.id(self.colliders[collider].body));
        ensure(owner.is_none_or(|owner| owner == body), "a character touches a collider of another body")?;
        bounded("a character's touch", point.to_array(), FAR)?;
        bounded(
            "a character's touch",
            [normal, velocity].map(Vec3::to_array).concat().into_iter().chain([speed]),
            FAR,
        )?;
        Ok(Touch {
            side: Side { body, collider, role: decode("role", &ROLES, role)? },
            triangle,
            point,
            normal,
            velocity,
            speed,
        })
    }
}
