//! Joints between the bodies of entities.

use super::bodies::update;
use super::engine::{BodyHandle, Joint, JointHandle, Motor};
use super::{Physics, Survive, misuse, stamp};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;

/// Joins two entities' bodies, for as long as both have one. It may be on any entity. A change makes it anew.
///
/// Anchors in the world are read when it is made. [`Joint::from_frames`] takes them in the bodies' frames instead.
#[derive(Component, Clone, Debug)]
pub struct PhysicsJoint {
    /// `None` is the world.
    #[entities]
    pub first: Option<Entity>,
    /// The other.
    #[entities]
    pub second: Entity,
    /// Its kind, anchors, limits and motors.
    pub joint: Joint,
}

impl PhysicsJoint {
    /// Between two bodies, or between the world, as `None`, and a body.
    pub fn new(first: impl Into<Option<Entity>>, second: Entity, joint: Joint) -> Self {
        Self { first: first.into(), second, joint }
    }
}

/// Drives the main axis of its entity's [`PhysicsJoint`], and can be changed at any time.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct JointMotor(pub Motor);

/// A joint that has broken keeps its link, and so is not made again.
#[derive(Clone)]
pub struct JointLink {
    pub handle: Option<JointHandle>,
    stamp: Option<Tick>,
    ends: [Option<Entity>; 2],
    bodies: [Option<BodyHandle>; 2],
    motor: Option<JointMotor>,
}

impl Physics {
    pub(super) fn reconcile_joint(&mut self, world: &World, id: Entity) {
        let Some((entity, wanted)) = world.get_entity(id).ok().and_then(|it| Some((it, it.get::<PhysicsJoint>()?)))
        else {
            return self.drop_joint(id);
        };
        let (ends, stamp) = ([wanted.first, Some(wanted.second)], stamp::<PhysicsJoint>(entity));
        let (bodies, known) = (self.bodies_at(ends), self.links.joints.get(&id).map(|link| (link.stamp, link.bodies)));
        if known != Some((stamp, bodies)) {
            self.drop_joint(id);
            let lacking = ends.into_iter().zip(bodies).find_map(|(end, body)| end.filter(|_| body.is_none()));
            let made = match (lacking, bodies) {
                (None, [first, Some(second)]) => {
                    self.world.connect(first, second, wanted.joint.clone().user_data(id.to_bits())).map(Some)
                }
                (Some(end), _) if known.is_none_or(|known| known.0 != stamp) => {
                    Err(misuse(format!("its joint waits for entity {end} to get a body")))
                }
                _ => Ok(None),
            };
            self.links
                .joints
                .insert(id, JointLink { handle: made.survive(id).flatten(), stamp, ends, bodies, motor: None });
        }
        let link = self.links.joints.get_mut(&id).expect("it has been made");
        if let Some(mut joint) = link.handle.and_then(|joint| self.world.joint_mut(joint).ok()) {
            update(&mut link.motor, entity.get().copied(), id, |motor| match motor {
                Some(JointMotor(motor)) => joint.drive(motor),
                None => joint.stop(),
            });
        }
    }

    /// Makes the joints whose ends have new bodies.
    pub(super) fn rejoin(&mut self, world: &World) {
        let stale = self.links.joints.iter().filter(|(_, link)| link.bodies != self.bodies_at(link.ends));
        stale.map(|it| *it.0).collect::<Vec<_>>().into_iter().for_each(|entity| self.reconcile_joint(world, entity));
    }

    fn bodies_at(&self, ends: [Option<Entity>; 2]) -> [Option<BodyHandle>; 2] {
        ends.map(|end| self.body_of(end?))
    }

    fn drop_joint(&mut self, entity: Entity) {
        if let Some(joint) = self.links.joints.remove(&entity).and_then(|link| link.handle) {
            // It may have broken, or gone with a body.
            self.world.remove_joint(joint).ok();
        }
    }
}
