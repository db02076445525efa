//! Kinematic bodies on the way to their transforms.
//!
//! Frames and steps beat against each other. A body that went to each frame's transform at once would jerk, and shake
//! its load off. So it owes the time that the frames have covered, and pays that off step by step.

use super::engine::BodyHandle;
use super::{OrLog, Physics, space};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use bevy_transform::prelude::Transform;
use std::collections::BTreeMap;
use std::time::Duration;

/// The most seconds that a body lags by, beyond the last frame.
const MAX_LAG: f32 = 0.05;
/// It goes this much faster than its transform, until it lags no more than it has to.
const HASTE: f32 = 1.02;

#[derive(Default)]
pub struct Chases(BTreeMap<Entity, Chase>);

struct Chase {
    body: BodyHandle,
    /// In the world.
    goal: Transform,
    /// The seconds that it has left to get there.
    owed: f32,
    /// Whether frames have moved the goal since the last step.
    has_new_frames: bool,
}

impl Chases {
    /// A goal that a fixed step has set is due at the end of that step.
    pub fn send(&mut self, entity: Entity, body: BodyHandle, goal: Transform, is_from_frames: bool) {
        let owed = self.0.get(&entity).filter(|_| is_from_frames).map_or(0.0, |chase| chase.owed);
        self.0.insert(entity, Chase { body, goal, owed, has_new_frames: is_from_frames });
    }

    pub fn cancel(&mut self, entity: Entity) {
        self.0.remove(&entity);
    }
}

pub fn push(
    mut physics: ResMut<Physics>,
    fixed: Res<Time<Fixed>>,
    frames: Res<Time<Virtual>>,
    mut seen: Local<Duration>,
) {
    let Physics { world, bridge, chases, .. } = &mut *physics;
    let last_frame = frames.elapsed().saturating_sub(frames.delta());
    let covered = last_frame.saturating_sub(std::mem::replace(&mut *seen, last_frame)).as_secs_f32();
    let pay = HASTE * fixed.timestep().as_secs_f32();
    chases.0.retain(|&entity, chase| {
        if std::mem::take(&mut chase.has_new_frames) {
            chase.owed = chase.owed.min(MAX_LAG) + covered;
        }
        let (Ok(body), mut next) = (world.body(chase.body), chase.goal) else { return false };
        if chase.owed > pay {
            let (now, share) = (space::frame(body.pose()), pay / chase.owed);
            (next.translation, next.rotation) =
                (now.translation.lerp(next.translation, share), now.rotation.lerp(next.rotation, share));
        }
        chase.owed -= pay;
        bridge.push_kinematics(world, [(chase.body, space::pose(&next))]).or_log(entity).is_some() && chase.owed > 0.0
    });
}
