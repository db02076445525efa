//! Joints and links.

use super::{Archive, FAR, bounded, check_frame};
use crate::api::motor;
use crate::rigid::solver::{AxisRule, Drive, UNBOUNDED};
use crate::rigid::{Joint, Link, State};
use crate::snapshot::{damaged, ensure};
use crate::store::{NONE, Table};
use crate::{Point, Result, Transform, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct JointRecord<Extra> {
    /// Those that it acts on, and those that the user has joined; `None` is the world.
    bodies: [Option<u32>; 2],
    joins: [Option<u32>; 2],
    collide: bool,
    listed: bool,
    name: Option<Arc<str>>,
    user_data: u64,
    mechanism: Mechanism,
    extra: Extra,
}

/// What a joint has in every dimension.
#[derive(Serialize, Deserialize)]
pub struct Mechanism {
    pub kind: u8,
    /// In each body's own frame; for the world, from `origin`. The joint's zero is where they coincide.
    pub frames: [Transform; 2],
    pub origin: Point,
    /// The moves, then the turns.
    pub axes: Vec<AxisRecord>,
    /// The first axis is the distance between the frames.
    pub radial: bool,
    /// The stiffness and the damping of its limits.
    pub cushion: [f32; 2],
    /// Its first turn, with whole turns.
    pub twist: f32,
    /// Each a force and a torque.
    pub breaking_load: [f32; 2],
    pub load: [Vec3; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct AxisRecord {
    limits: [f32; 2],
    /// Stiffness, damping, target, speed and strength.
    drive: [f32; 5],
    per_mass: bool,
    /// The drive is a motor, and does not stand for the friction.
    pub powered: bool,
    pub friction: f32,
    /// The last forces of its limits and of its drive.
    pub forces: [f32; 2],
}

impl AxisRecord {
    pub fn new(AxisRule { low, high, drive }: AxisRule<f32>, powered: bool, friction: f32, forces: [f32; 2]) -> Self {
        let Drive { stiffness, damping, target, speed, strength, per_mass } = drive;
        let drive = [stiffness, damping, target, speed, strength];
        Self { limits: [low, high], drive, per_mass: per_mass > 0.0, powered, friction, forces }
    }

    pub fn rule(self) -> AxisRule<f32> {
        let ([low, high], [stiffness, damping, target, speed, strength]) = (self.limits, self.drive);
        AxisRule {
            low,
            high,
            drive: Drive { stiffness, damping, target, speed, strength, per_mass: self.per_mass.into() },
        }
    }

    fn check(self) -> Result<()> {
        bounded("a joint's limit", self.limits, UNBOUNDED.into())?;
        ensure(self.limits[0] <= self.limits[1] && self.friction >= 0.0, "a joint's limits or friction make no sense")?;
        let drive = self.rule().drive;
        ensure(motor::checked(motor::of(drive))? == drive, "a motor is out of range")
    }
}

impl Mechanism {
    pub fn axes<const N: usize>(&self) -> Result<[AxisRecord; N]> {
        self.axes[..].try_into().map_err(|_| damaged("a joint has the wrong number of axes"))
    }

    fn check(&self) -> Result<()> {
        let frame = |frame: &Transform| check_frame("a joint's anchor", frame.translation.to_array(), frame.rotation);
        self.frames.iter().try_for_each(frame)?;
        bounded("a joint's anchor", self.origin.to_array(), FAR)?;
        self.axes.iter().try_for_each(|axis| axis.check())?;
        bounded("a joint's softness", self.cushion, FAR)?;
        let are_sizes = self.cushion.iter().chain(&self.breaking_load).all(|&size| size >= 0.0);
        ensure(are_sizes, "a joint's softness or breaking load is negative")
    }
}

#[derive(Serialize, Deserialize)]
pub struct LinkRecord {
    joints: [u32; 2],
    factors: [f64; 2],
    slackens: bool,
    inner: bool,
    excess: f64,
    positions: [f32; 2],
    jumped: bool,
    /// In the last substep, and over the last step.
    forces: [f32; 2],
    heading: Vec3,
}

impl<S: Archive> State<S> {
    pub(super) fn describe_joints(&self) -> Table<JointRecord<S::JointExtra>> {
        self.joints.table(|_, joint| {
            let [bodies, joins] = [joint.bodies, joint.joins].map(|ends| ends.map(|end| (end != NONE).then_some(end)));
            let ((mechanism, extra), &Joint { collide, listed, user_data, .. }) =
                (S::describe_joint(&joint.data), joint);
            JointRecord { bodies, joins, collide, listed, name: joint.name.clone(), user_data, mechanism, extra }
        })
    }

    pub(super) fn restore_joints(&mut self, table: Table<JointRecord<S::JointExtra>>) -> Result<()> {
        self.joints = table.vacant()?;
        for (_, record) in table.live {
            let known = |ends: [Option<u32>; 2]| {
                let [a, b] = ends.map(|end| end.map_or(Ok(NONE), |body| self.infos.known("body", body)));
                ensure(a != b || ends == [None; 2], "a joint joins a body to itself").and(Ok([a?, b?]))
            };
            record.mechanism.check()?;
            let mut joint = Joint::new(known(record.bodies)?, S::build_joint(record.mechanism, record.extra)?);
            (joint.joins, joint.collide, joint.listed) = (known(record.joins)?, record.collide, record.listed);
            (joint.name, joint.user_data) = (record.name, record.user_data);
            self.add_joint(joint)?;
        }
        Ok(())
    }

    pub(super) fn describe_links(&self) -> Table<LinkRecord> {
        self.links.table(|_, link| {
            let &Link { joints, factors, slackens, inner, excess, positions, jumped, force, load, heading, .. } = link;
            LinkRecord { joints, factors, slackens, inner, excess, positions, jumped, forces: [force, load], heading }
        })
    }

    pub(super) fn restore_links(&mut self, table: Table<LinkRecord>) -> Result<()> {
        self.links = table.vacant()?;
        for (_, LinkRecord { joints, factors, slackens, inner, excess, positions, jumped, forces, heading }) in
            table.live
        {
            joints.iter().try_for_each(|&joint| self.joints.known("joint", joint).map(drop))?;
            ensure(joints[0] != joints[1] && factors[0].abs().max(factors[1].abs()) == 1.0, "a link makes no sense")?;
            bounded("a link's ratio", factors, 1.0)?;
            let mut link = Link::new(joints, factors, positions);
            (link.slackens, link.inner, link.excess, link.jumped) = (slackens, inner, excess, jumped);
            ([link.force, link.load], link.heading) = (forces, heading);
            self.add_link(link);
        }
        self.check_pulleys()
    }

    /// A joint that does not act on the bodies that it joins is one side of a pulley, and goes when the other does.
    fn check_pulleys(&self) -> Result<()> {
        let is_sound = |index: u32| {
            let (joint, mut inner) = (&self.joints[index], self.links_of(index).filter(|&link| self.links[link].inner));
            let sides = inner.next().map(|link| self.links[link].joints).filter(|sides| sides[0] == index);
            let joins = sides.map_or(joint.bodies, |sides| sides.map(|side| self.joints[side].bodies[1]));
            joint.joins == joins && inner.next().is_none()
        };
        ensure(self.joints.indices().all(is_sound), "a pulley is not whole")
    }
}
