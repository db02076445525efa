//! Bodies, apart from their colliders.

use super::{FAR, bounded, check_frame};
use crate::check::MAX_VALUE;
use crate::rigid::clock::{Push, Target};
use crate::rigid::{Body, BodyDef, BodyInfo, BodyKind, Locks, MassDef, Role, Space, State};
use crate::snapshot::{code, damaged, decode, ensure};
use crate::store::{Id, NONE, Table};
use crate::{Point, Pose, Quat, Result, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const KINDS: [BodyKind; 3] = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic];
pub const ROLES: [Role; 8] =
    [Role::Body, Role::Unlisted, Role::Ground, Role::Wall, Role::Disc, Role::Speck, Role::Character, Role::Soft];

#[derive(Serialize, Deserialize)]
pub struct BodyRecord {
    /// Of its centre of mass.
    pose: Pose,
    velocity: [Vec3; 2],
    /// The centre of mass in its own frame.
    local_centre: Vec3,
    kind: u8,
    role: u8,
    locks: u8,
    enabled: bool,
    awake: bool,
    keep_awake: bool,
    checks_path: bool,
    /// What the user has set in place of what the colliders give.
    mass: Option<f32>,
    centre: Option<Vec3>,
    inertia: Option<(Vec3, Quat)>,
    damping: [f32; 2],
    gravity_scale: f32,
    buoyancy_scale: f32,
    /// The force and the torque that wait for the next step.
    load: [Vec3; 2],
    /// Where it is being sent, the steps until it is due, and whether it has arrived.
    target: Option<(Pose, Option<f32>, bool)>,
    /// The joint that holds it to a plane.
    plane: Option<Id>,
    name: Option<Arc<str>>,
    user_data: u64,
}

/// The bodies that are enabled, each with whether it is awake. Until they are brought to life, none is either.
pub type Activity = Vec<(u32, bool)>;

impl<S: Space> State<S> {
    pub(super) fn describe_bodies(&self) -> Table<BodyRecord> {
        self.infos.table(|index, info| {
            let (body, MassDef { mass, centre, inertia }) = (&self.bodies[index], info.mass);
            let target = self.targets.binary_search_by_key(&index, |target| target.body).ok();
            BodyRecord {
                pose: body.centred(),
                velocity: [body.linear_velocity, body.angular_velocity],
                local_centre: body.local_centre,
                kind: code(&KINDS, body.kind),
                role: code(&ROLES, body.role),
                locks: body.locks.bits(),
                enabled: body.enabled,
                awake: self.awake.has(index),
                keep_awake: body.keep_awake,
                checks_path: body.checks_path,
                mass,
                centre,
                inertia,
                damping: body.damping,
                gravity_scale: body.gravity_scale,
                buoyancy_scale: body.buoyancy_scale,
                load: [body.force, body.torque],
                target: target.map(|place| self.targets[place]).map(|it| (it.pose, it.steps, it.arrived)),
                plane: info.plane,
                name: info.name.clone(),
                user_data: info.user_data,
            }
        })
    }

    pub(super) fn restore_bodies(&mut self, table: Table<BodyRecord>) -> Result<Activity> {
        self.infos = table.vacant()?;
        let nobody = Body { enabled: false, ..Body::new(&BodyDef::new(BodyKind::Static)) };
        for slot in 0..table.slots() {
            self.bodies.put(slot, nobody);
            self.awake.seats.put(slot, NONE);
        }
        let mut activity = Activity::new();
        for (id, record) in table.live {
            activity.extend(record.enabled.then_some((id.index, record.awake)));
            self.restore_one_body(record)?;
        }
        self.targets.sort_unstable_by_key(|target| target.body);
        Ok(activity)
    }

    fn restore_one_body(&mut self, record: BodyRecord) -> Result<()> {
        let mut def = record.def()?;
        self.check_body(&mut def, &mut [])?;
        record.check_motion(def.kind)?;
        let BodyRecord {
            pose, velocity: [linear_velocity, angular_velocity], local_centre, load: [force, torque], ..
        } = record;
        let (name, user_data, plane) = (record.name, record.user_data, record.plane);
        let index = self.infos.insert(BodyInfo { name, user_data, mass: def.mass, plane, ..BodyInfo::default() });
        (def.start.pose, def.start.asleep) = (pose, !record.awake);
        self.bodies[index] = Body { linear_velocity, angular_velocity, local_centre, force, torque, ..Body::new(&def) };
        self.pushed.extend((record.load != [Vec3::ZERO; 2]).then_some(Push { body: index, standing: [Vec3::ZERO; 2] }));
        self.targets.extend(record.target.map(|(pose, steps, arrived)| Target { body: index, pose, steps, arrived }));
        ensure(def.role != Role::Ground || self.ground.replace(index).is_none(), "it has two grounds")?;
        ensure(!S::FLAT || def.role != Role::Soft, "a 2D world has a stand-in for a soft body")?;
        ensure(S::FLAT || !def.role.is_particle(), "a 3D world has particles")
    }
}

impl BodyRecord {
    /// All but its motion.
    fn def(&self) -> Result<BodyDef> {
        Ok(BodyDef {
            role: decode("role", &ROLES, self.role)?,
            mass: MassDef { mass: self.mass, centre: self.centre, inertia: self.inertia },
            damping: self.damping,
            gravity_scale: self.gravity_scale,
            buoyancy_scale: self.buoyancy_scale,
            locks: Locks::from_bits(self.locks).ok_or_else(|| damaged("a body has unknown locks"))?,
            keep_awake: self.keep_awake,
            checks_path: self.checks_path,
            enabled: false,
            ..BodyDef::new(decode("kind of body", &KINDS, self.kind)?)
        })
    }

    fn check_motion(&self, kind: BodyKind) -> Result<()> {
        check_frame("a body's position", self.pose.position.to_array(), self.pose.rotation)?;
        bounded("a body's velocity", self.velocity.map(Vec3::to_array).concat(), FAR)?;
        bounded("a body's centre of mass", self.local_centre.to_array(), FAR)?;
        bounded("a force", self.load.map(Vec3::to_array).concat(), MAX_VALUE.into())?;
        let is_still = !self.awake && self.velocity == [Vec3::ZERO; 2];
        ensure((kind != BodyKind::Static || is_still) && (self.enabled || !self.awake), "a body moves that cannot")?;
        let Some((Pose { position, rotation }, steps, _)) = self.target else { return Ok(()) };
        check_frame("a target", Point::to_array(position), rotation)?;
        bounded("the time to a target", steps, FAR)?;
        ensure(kind == BodyKind::Kinematic && self.enabled, "a body has a target that cannot go to one")
    }
}
