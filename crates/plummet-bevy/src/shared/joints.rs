//! Joints between the bodies of entities.

use super::bodies::update;
use super::engine::{BodyHandle, Joint, JointHandle, Motor, Pose, Result};
use super::{OrLog, Physics, Revision, live, revision, warn};
use bevy_ecs::prelude::*;

/// Joins two entities' bodies, for as long as both have one. It may be on any entity. A change makes it anew.
///
/// Anchors in the world are read when it is made. [`Joint::from_frames`] takes them in the bodies' frames instead.
#[derive(Component, Clone, Debug)]
#[require(Revision<PhysicsJoint>)]
#[non_exhaustive]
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
    pub is_broken: bool,
    revised: Option<u64>,
    ends: [Option<Entity>; 2],
    bodies: [Option<BodyHandle>; 2],
    /// Where the bodies stood when it was first made, which is what its anchors refer to.
    zero: Option<[Option<Pose>; 2]>,
    motor: Option<JointMotor>,
}

impl JointLink {
    fn is_outdated(&self, bodies: [Option<BodyHandle>; 2]) -> bool {
        self.bodies != bodies && !self.is_broken
    }
}

impl Physics {
    pub(super) fn reconcile_joint(&mut self, world: &World, id: Entity) {
        let Some((entity, wanted)) = world.get_entity(id).ok().and_then(|it| Some((it, it.get::<PhysicsJoint>()?)))
        else {
            return self.drop_joint(id);
        };
        let (ends, revised) = ([wanted.first, Some(wanted.second)], revision::<PhysicsJoint>(entity));
        let is_live = live(world, id).is_some();
        let bodies = if is_live { self.bodies_at(ends) } else { [None; 2] };
        let known = self.links.joints.get(&id).filter(|link| link.revised == revised);
        if known.is_none_or(|link| link.is_outdated(bodies)) {
            let known = known.map(|link| link.zero);
            self.drop_joint(id);
            let mut link =
                JointLink { handle: None, is_broken: false, revised, ends, bodies, zero: known.flatten(), motor: None };
            match ends.into_iter().zip(bodies).find_map(|(end, body)| end.filter(|_| body.is_none())) {
                None => {
                    link.handle = self.make_joint(&mut link, wanted.joint.clone().user_data(id.to_bits())).or_log(id)
                }
                Some(end) if known.is_none() && is_live => {
                    warn(id, format!("its joint waits for entity {end} to get a body"))
                }
                Some(_) => {}
            }
            self.links.joints.insert(id, link);
        }
        let link = self.links.joints.get_mut(&id).expect("it has been made");
        if let Some(mut joint) = link.handle.and_then(|joint| self.world.joint_mut(joint).ok()) {
            update(&mut link.motor, entity.get().copied(), id, |motor| match motor {
                Some(JointMotor(motor)) => joint.drive(motor),
                None => joint.stop(),
            });
        }
    }

    fn make_joint(&mut self, link: &mut JointLink, joint: Joint) -> Result<JointHandle> {
        let now = link.bodies.map(|body| Some(self.world.body(body?).ok()?.pose()));
        let zero = *link.zero.get_or_insert(now);
        let place = |world: &mut super::engine::World, poses: [Option<Pose>; 2]| {
            let mut moves = link.bodies.into_iter().zip(poses).filter_map(|(body, pose)| body.zip(pose));
            if zero == now { Ok(()) } else { moves.try_for_each(|(body, pose)| world.body_mut(body)?.teleport(pose)) }
        };
        place(&mut self.world, zero)?;
        let made = self.world.connect(link.bodies[0], link.bodies[1].expect("the second end is an entity"), joint);
        place(&mut self.world, now).and(made)
    }

    /// Makes the joints whose ends have new bodies.
    pub(super) fn rejoin(&mut self, world: &World) {
        let stale = self.links.joints.iter().filter(|(_, link)| link.is_outdated(self.bodies_at(link.ends)));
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
