//! Characters: capsules that are moved by sweeps, and that the solver never pushes.
//!
//! A character moves twice in a step. First it walks and falls among the bodies as they are. Then, once the solver has
//! moved those, its ground carries it and whatever has come too close shoves it. A kinematic body stands in for it, so
//! that queries, sensors and other bodies need not know about characters. That body's centre is at the feet.

mod archive;
mod build;
mod edit;
mod gait;
mod mover;
mod press;
mod slide;
mod step;
mod stride;
mod touches;

pub use build::{Build, CharacterDef};
pub use gait::Gait;
pub use slide::{SlideOutcome, SlideQuery};
pub(super) use step::Buffers;
pub use touches::{Footing, GroundState, MAX_TOUCHES, Touch, Touches};

use super::Digest;
use super::events::Side;
use crate::math::{Quat, Vec3};
use crate::store::NONE;

/// The state of a character, but for its place, which is its stand-in's.
#[derive(Clone, Copy)]
pub struct Character {
    /// The stand-in.
    pub body: u32,
    pub build: Build,
    /// Of length 1: against the last gravity that it has had.
    pub up: Vec3,
    /// Its turn about `up`, in radians.
    pub heading: f32,
    /// As it is now.
    pub height: f32,
    /// The height that it is asked to crouch to.
    pub crouch: Option<f32>,
    /// The velocity that it is asked to walk at.
    pub walk: Vec3,
    /// Whether a jump waits for the next step.
    pub jumping: bool,
    /// Its speed along `up`. On the ground, that is the ground's.
    pub rise: f32,
    /// In the air: the level velocity of the ground that it has left.
    pub drift: Vec3,
    pub actual_velocity: Vec3,
    pub footing: Footing,
    pub touches: Touches,
    /// The touches whose beginning has been reported and whose end has not: one for each body.
    pub(super) reported: [Option<Side>; MAX_TOUCHES],
    /// The force with which it stands on a dynamic body, in newtons.
    load: f32,
    /// Whether something other than its ground has moved it in the last step.
    shoved: bool,
}

impl Character {
    /// At rest, and with no stand-in yet.
    fn new(build: Build, up: Vec3, heading: f32) -> Self {
        Self {
            body: NONE,
            build,
            up,
            heading,
            height: build.height,
            crouch: None,
            walk: Vec3::ZERO,
            jumping: false,
            rise: 0.0,
            drift: Vec3::ZERO,
            actual_velocity: Vec3::ZERO,
            footing: Footing::default(),
            touches: Touches::default(),
            reported: Default::default(),
            load: 0.0,
            shoved: false,
        }
    }

    pub fn wanted_height(&self) -> f32 {
        self.crouch.unwrap_or(self.build.height)
    }

    /// Of its stand-in.
    fn rotation(&self) -> Quat {
        upright(self.up) * Quat::from_axis_angle(Vec3::Y, self.heading)
    }

    fn ground_body(&self) -> u32 {
        self.footing.support().map_or(NONE, |ground| ground.side.body.index)
    }

    /// Adds to a hash whatever its stand-in does not show.
    pub(super) fn digest(&self, digest: &mut impl Digest) {
        digest.field("heading", [self.heading]);
        digest.field("height", [self.height, self.wanted_height()]);
        digest.field("walk", self.walk.to_array());
        digest.field("vertical_speed", [self.rise]);
        digest.field("drift", self.drift.to_array());
        digest.field("load", [self.load]);
        digest.field("ground_state", [self.footing.state as u8]);
        digest.field("jumping", [u8::from(self.jumping)]);
    }
}

/// The turn that takes y to the unit `up`. It is about z whenever `up` is in the plane of a 2D world.
fn upright(up: Vec3) -> Quat {
    // This is 1 + y, which would cancel when up is nearly down.
    let w = if up.y < 0.0 { (up.x * up.x + up.z * up.z) / (1.0 - up.y) } else { 1.0 + up.y };
    if w < 1e-12 { Quat::from_xyzw(0.0, 0.0, 1.0, 0.0) } else { Quat::from_xyzw(up.z, 0.0, -up.x, w).normalize() }
}

/// The part of `vector` that is square to the unit `up`.
#[inline]
fn level(vector: Vec3, up: Vec3) -> Vec3 {
    vector - up * vector.dot(up)
}
