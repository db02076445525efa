//! How one body of a pair is placed and moves as the other sees it. Every awake pair asks in every step.

use super::{Body, Space};
use crate::math::{Quat, Real, Transform, Vec3};

/// B's place and its motion over the coming step, as seen from A's centred frame.
pub struct Relative {
    pub pose: Transform,
    pub travel: Vec3,
    pub turn: Vec3,
    /// How much closer B may come than `travel` says, because either turns.
    pub swing: f32,
}

impl Relative {
    #[inline(always)]
    pub fn new<S: Space>(a: &Body, b: &Body, pose: Transform, reach: f32, dt: f32) -> Self {
        let [velocity, spin] = relative_velocity::<S>(a, b);
        let travel = unturn::<S>(a.rotation, velocity * dt);
        let turn = if S::FLAT { spin * dt } else { a.rotation.inverse() * (spin * dt) };
        let bend = (travel.length_squared() * a.angular_velocity.length_squared()).sqrt() * dt;
        Self { pose, travel, turn, swing: turn.length().lesser(2.0) * reach + bend }
    }

    /// The most that a gap along `axis` can close; any gap, if the axis is zero.
    #[inline(always)]
    pub fn closing(&self, axis: Vec3) -> f32 {
        approach(self.travel, axis).greater(0.0) + self.swing
    }
}

#[inline(always)]
pub fn approach(travel: Vec3, axis: Vec3) -> f32 {
    if axis == Vec3::ZERO { travel.length() } else { -travel.dot(axis) }
}

/// B's centred frame within A's.
#[inline(always)]
pub fn relative_pose<S: Space>(a: &Body, b: &Body) -> Transform {
    if !S::FLAT {
        return b.centred().relative_to(a.centred());
    }
    let translation = unturn::<S>(a.rotation, (b.centre.flat() - a.centre.flat()).lifted());
    Transform { translation, rotation: over::<S>(b.rotation, a.rotation) }
}

/// The velocity of B's centre past the point of A that is there, and B's spin less A's, in world axes.
#[inline(always)]
pub fn relative_velocity<S: Space>(a: &Body, b: &Body) -> [Vec3; 2] {
    if !S::FLAT {
        return [b.linear_velocity - a.velocity_at(b.centre - a.centre), b.angular_velocity - a.angular_velocity];
    }
    let carried = a.linear_velocity.flat() + (b.centre.flat() - a.centre.flat()).perpendicular() * a.angular_velocity.z;
    [(b.linear_velocity.flat() - carried).lifted(), Vec3::new(0.0, 0.0, b.angular_velocity.z - a.angular_velocity.z)]
}

/// One rotation times the inverse of another.
#[inline(always)]
pub fn over<S: Space>(a: Quat, b: Quat) -> Quat {
    if S::FLAT { Quat::from_xyzw(0.0, 0.0, a.z * b.w - a.w * b.z, a.w * b.w + a.z * b.z) } else { a * b.inverse() }
}

#[inline(always)]
fn unturn<S: Space>(rotation: Quat, vector: Vec3) -> Vec3 {
    if S::FLAT { (rotation.flat().inverse() * vector.flat()).lifted() } else { rotation.inverse() * vector }
}
