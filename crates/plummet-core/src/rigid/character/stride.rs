//! One character's two moves in a step. Both only read the world, so that many can be made at once.

use super::mover::{Brush, Mover, Scout};
use super::touches::Touch;
use super::{Character, Touches, level, upright};
use crate::check::{MAX_COORDINATE, MAX_SPEED};
use crate::math::{Point, Real, Transform, Vec3};
use crate::rigid::tolerance::{RELEASE_GAP, TOUCH_GAP};
use crate::rigid::{BodyKind, Part, Role, Space, State};
use crate::store::NONE;

/// A body that gives way at less than this share of the walking speed is stepped onto, if it is low enough.
const STUCK_SHARE: f32 = 0.02;

/// What is known of a character's step so far.
#[derive(Clone, Copy)]
pub struct Stride {
    /// Where the step began, and where the feet are now.
    pub start: Point,
    pub feet: Point,
    /// The body that carries it through the step, or [`NONE`], and the point of that which it follows.
    pub carrier: u32,
    pub anchor: Point,
    /// How far it drifts in the step if nothing carries it.
    pub drift: Vec3,
    /// Whether the carrier turns it too.
    pub turns: bool,
    /// Its speed along its up before the step.
    pub earlier_rise: f32,
    /// The body that it stood on before the step, or [`NONE`].
    pub earlier_ground: u32,
}

/// What a move needs beside the world.
pub struct Tools<'a, S: Space> {
    pub geometry: &'a mut S::Scratch,
    pub brushes: &'a mut Vec<Brush>,
    /// See [`Scout::lead`].
    pub lead: f32,
}

impl Stride {
    pub fn new(character: &Character, feet: Point) -> Self {
        let (earlier_rise, earlier_ground) = (character.rise, character.ground_body());
        Self {
            start: feet,
            feet,
            carrier: NONE,
            anchor: feet,
            drift: Vec3::ZERO,
            turns: false,
            earlier_rise,
            earlier_ground,
        }
    }
}

impl<S: Space> State<S> {
    pub fn gravity_of(&self, character: &Character) -> Vec3 {
        character.build.gravity.unwrap_or(self.settings.gravity)
    }

    /// The part of its walk that counts: all of it only where nothing pulls it down.
    pub fn walk_of(&self, character: &Character) -> Vec3 {
        if self.gravity_of(character) == Vec3::ZERO { character.walk } else { level(character.walk, character.up) }
    }

    /// What it is trying to do.
    pub fn wanted_velocity(&self, character: &Character) -> Vec3 {
        let ground = character.footing.support().map_or(character.drift, |ground| level(ground.velocity, character.up));
        self.walk_of(character) + character.up * character.rise + ground
    }

    fn is_obstacle(&self, own: &Part<S>, other: &Part<S>) -> bool {
        other.body != own.body
            && self.bodies[other.body].role != Role::Speck
            && !self.colliders[other.collider].def.sensor
            && !self.is_ruled_out([own, other])
    }

    /// Lends `work` a mover that has the character's shape and footing.
    pub(super) fn with_mover<R>(
        &self,
        (character, feet): (&Character, Point),
        tools: Tools<S>,
        work: impl FnOnce(&mut Mover<S>) -> R,
    ) -> R {
        let (own, up) = (&self.parts[self.bodies[character.body].first_part], character.up);
        let frame = Transform::new(up * own.transform.translation.y, upright(up));
        let pieces = [(S::swollen(&own.geometry, character.build.gait.skin), frame)];
        let sees = |other: &Part<S>| self.is_obstacle(own, other);
        let lifts = character.build.push_strength / self.gravity_of(character).length().greater(1.0);
        let scout = Scout { lead: tools.lead, lifts, ..Scout::new(self, &pieces, (feet, up), &sees, tools.geometry) };
        let mut mover = Mover::new(scout, character.build.gait, &character.touches, tools.brushes);
        let walk = self.walk_of(character);
        (mover.footing, mover.heading) = (character.footing, level(walk, up).normalize());
        (mover.velocity, mover.rise) = (self.wanted_velocity(character), character.rise.only(!mover.is_grounded()));
        mover.shove_speed = (character.build.push_strength > 0.0).then(|| STUCK_SHARE * walk.length());
        work(&mut mover)
    }

    /// Walks, jumps and falls among the bodies as they are before the solver moves them.
    pub(super) fn walk_character(&self, character: &mut Character, stride: &mut Stride, tools: Tools<S>, dt: f32) {
        let (up, walk, jumping) = (character.up, self.walk_of(character), std::mem::take(&mut character.jumping));
        let pull = self.gravity_of(character).length();
        let (at, footing, touches, rise, launch) = self.with_mover((character, stride.feet), tools, |mover| {
            // Scenery is where it was, unless it has been edited, and the end of the move will show that.
            let under = character.footing.support().and_then(|ground| self.colliders.find(ground.side.collider));
            let on_scenery = under.is_some_and(|it| self.bodies[self.colliders[it].body].kind == BodyKind::Static);
            if jumping || !on_scenery {
                mover.settle();
                mover.touches = Touches::default();
            }
            let launch = mover.footing.support().copied();
            let (base, own) = match launch {
                Some(ground) => (ground.velocity.dot(up), character.build.jump_speed.only(jumping)),
                None => (0.0, character.rise),
            };
            let belt = launch.map_or(Vec3::ZERO, |ground| level(self.belt_of(ground.side.collider.index), up));
            let travel = (walk + belt + up * (own - 0.5 * pull * dt)) * dt;
            let leaving = launch.is_some() && travel.dot(up) > 0.0;
            mover.rise = if leaving { f32::MAX } else { (own - pull * dt).only(launch.is_none()) };
            if pull > 0.0 {
                mover.travel(travel)
            } else {
                mover.glide(travel)
            }
            // A ceiling has taken away whatever it had of upward speed.
            let stopped = own > 0.0 && mover.rise == 0.0;
            mover.settle();
            let free = base + if stopped { 0.0 } else { own - pull * dt };
            let rise = mover.footing.support().map_or(free, |ground| ground.velocity.dot(up));
            (mover.at, mover.footing, mover.touches, rise, launch)
        });
        (character.footing, character.touches) = (footing, touches);
        character.rise = rise.within(-MAX_SPEED, MAX_SPEED);
        stride.feet = in_bounds(stride.feet + at);
        self.choose_carrier(character, launch, stride);
        character.drift = character.drift_after(launch);
        stride.drift = character.drift * dt;
    }

    /// It is carried by what it stands on, or else by what it has just left.
    fn choose_carrier(&self, character: &Character, launch: Option<Touch>, stride: &mut Stride) {
        if let Some(ground) =
            character.footing.support().or(launch.as_ref()).filter(|it| it.side.role != Role::Character)
        {
            let carrier = &self.bodies[ground.side.body.index];
            // A pebble may spin under the feet without swinging the character round.
            stride.turns = !carrier.is_dynamic() || carrier.mass >= character.build.mass;
            stride.carrier = ground.side.body.index;
            stride.anchor = if stride.turns { stride.feet } else { ground.point };
        }
    }

    /// The velocity of a collider's surface over its body.
    fn belt_of(&self, collider: u32) -> Vec3 {
        let collider = &self.colliders[collider];
        self.bodies[collider.body].rotation * (collider.def.transform.rotation * collider.def.surface_velocity)
    }

    /// How far the solver has moved the point that a character follows.
    pub(super) fn carry_of(&self, stride: &Stride) -> Vec3 {
        if stride.carrier == NONE {
            return stride.drift;
        }
        let body = &self.bodies[stride.carrier];
        let (lever, turn) = (stride.anchor - body.previous.position, body.rotation * body.previous.rotation.inverse());
        let swing = if body.rotation == body.previous.rotation { Vec3::ZERO } else { turn * lever - lever };
        (body.centre - body.previous.position) + swing
    }

    /// Whether anything that the solver has moved may be touching it.
    pub(super) fn is_among_movers(&self, character: &Character, stride: &Stride) -> bool {
        let own = self.bodies[character.body].first_part;
        let bounds = self.broad.boxes[own].padded(character.build.gait.skin + RELEASE_GAP);
        let mut found =
            if stride.carrier == NONE { stride.drift != Vec3::ZERO } else { self.awake.has(stride.carrier) };
        self.broad.trees[1].overlapping(bounds, |index| {
            let other = &self.parts[index];
            found = found
                || self.bodies[other.body].role != Role::Character
                    && self.broad.boxes[index].overlaps(bounds)
                    && self.is_obstacle(&self.parts[own], other);
        });
        found
    }

    /// Follows its ground, and gets out of the way of what has moved.
    pub(super) fn carry_character(&self, character: &mut Character, stride: &mut Stride, tools: Tools<S>) {
        let (carry, up) = (self.carry_of(stride), character.up);
        let (at, footing, touches) = self.with_mover((character, stride.feet), tools, |mover| {
            let grounded = mover.is_grounded();
            mover.touches = character.touches;
            mover.scout.ignored = stride.carrier;
            mover.glide(carry);
            mover.scout.ignored = NONE;
            mover.settle();
            if grounded && !mover.is_grounded() {
                let footing = std::mem::replace(&mut mover.footing, character.footing);
                if mover.stick(character.build.gait.stick_to_floor, TOUCH_GAP) {
                    mover.settle();
                } else {
                    mover.footing = footing;
                }
            }
            (mover.at, mover.footing, mover.touches)
        });
        if let (None, Some(ground)) = (character.footing.support(), footing.support()) {
            character.rise = ground.velocity.dot(up);
        }
        (character.footing, character.touches, character.shoved) =
            (footing, touches, (at - carry).length() > TOUCH_GAP);
        stride.feet = in_bounds(stride.feet + at);
        if stride.turns && self.awake.has(stride.carrier) {
            let body = &self.bodies[stride.carrier];
            if body.rotation != body.previous.rotation {
                let turn = (body.rotation * body.previous.rotation.inverse()).to_rotation_vector().dot(up);
                character.heading = (character.heading + turn).wrapped_to(0.0);
            }
        }
    }
}

fn in_bounds(point: Point) -> Point {
    point.to_array().map(|coordinate| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE)).into()
}

impl Character {
    /// The level velocity that it keeps in the air: that of the ground that it has left, less what walls have taken.
    fn drift_after(&self, launch: Option<Touch>) -> Vec3 {
        match (self.footing.support(), launch) {
            (Some(_), _) => Vec3::ZERO,
            (None, Some(ground)) => level(ground.velocity, self.up),
            (None, None) => self.touches.iter().fold(self.drift, |drift, touch| {
                let wall = level(touch.normal, self.up).normalize();
                drift - wall * (drift - touch.velocity).dot(wall).lesser(0.0).only(drift.dot(wall) < 0.0)
            }),
        }
    }
}
