//! Bodies as data.

use super::{Locks, Role};
use crate::Result;
use crate::check::{self, MAX_OFFSET, MAX_SPEED};
use crate::lanes::{prefetch, prefetch_start};
use crate::math::{Point, Pose, Quat, Sym3, Vec3};
use crate::store::{Id, NONE};
use std::sync::Arc;

/// The cosine of half of 0.2 rad. For less of a turn, a straight blend of rotations is right to 0.00004 rad.
const SLIGHT_TURN: f32 = 0.995;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyKind {
    /// Nothing: it is scenery.
    Static,
    /// You do, by a velocity or a target. It pushes and carries dynamic bodies, and nothing pushes it back.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
}

/// A body's pose, velocities and sleep, to put it back with. It holds no handle, so serde can put it in a save file.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SavedBody {
    /// Of the body's own frame.
    pub pose: Pose,
    /// Of the centre of mass, in m/s.
    pub linear_velocity: Vec3,
    /// In rad/s, about world axes.
    pub angular_velocity: Vec3,
    /// Whether it sleeps.
    pub asleep: bool,
}

impl SavedBody {
    pub(super) fn validated(self) -> Result<Self> {
        check::vector("linear velocity", self.linear_velocity, MAX_SPEED)?;
        check::vector("angular velocity", self.angular_velocity, MAX_SPEED)?;
        Ok(Self { pose: check::pose(self.pose)?, ..self })
    }
}

/// What the user has set in place of what the colliders give.
#[derive(Clone, Copy, Debug, Default)]
pub struct MassDef {
    pub mass: Option<f32>,
    pub centre: Option<Vec3>,
    /// The principal moments about the centre, and their axes.
    pub inertia: Option<(Vec3, Quat)>,
}

impl MassDef {
    pub(super) fn validate(&self) -> Result<()> {
        check::within("mass", self.mass.unwrap_or(1.0), 1e-12, 1e15)?;
        check::vector("centre of mass", self.centre.unwrap_or_default(), MAX_OFFSET)?;
        let (moments, axes) = self.inertia.unwrap_or((Vec3::ONE, Quat::IDENTITY));
        moments.to_array().into_iter().try_for_each(|moment| check::positive("moment of inertia", moment).map(drop))?;
        check::rotation("the principal axes' rotation", axes).map(drop)
    }
}

/// A body to be added.
#[derive(Clone, Debug)]
pub struct BodyDef {
    pub kind: BodyKind,
    pub role: Role,
    pub start: SavedBody,
    pub mass: MassDef,
    /// Linear and angular, per second.
    pub damping: [f32; 2],
    pub gravity_scale: f32,
    pub buoyancy_scale: f32,
    pub locks: Locks,
    pub keep_awake: bool,
    pub checks_path: bool,
    pub enabled: bool,
    pub name: Option<Arc<str>>,
    pub user_data: u64,
}

impl BodyDef {
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            role: Role::Body,
            start: SavedBody::default(),
            mass: MassDef::default(),
            damping: [0.0; 2],
            gravity_scale: 1.0,
            buoyancy_scale: 1.0,
            locks: Locks::NONE,
            keep_awake: false,
            checks_path: true,
            enabled: true,
            name: None,
            user_data: 0,
        }
    }
}

/// The part of a body that the step never looks at.
#[derive(Clone, Default)]
pub struct BodyInfo {
    pub name: Option<Arc<str>>,
    pub user_data: u64,
    pub mass: MassDef,
    pub colliders: Vec<u32>,
    pub joints: Vec<u32>,
    /// The unlisted joint that holds it to a plane.
    pub plane: Option<Id>,
}

/// The part of a body that the step works on. The first cache line is all that a resting pair reads.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Body {
    /// The centre of mass, and the rotation of the body's own frame.
    pub centre: Point,
    pub rotation: Quat,
    pub linear_velocity: Vec3,
    pub angular_velocity: Vec3,

    /// The centre of mass in the body's own frame.
    pub local_centre: Vec3,
    pub kind: BodyKind,
    pub role: Role,
    pub locks: Locks,
    pub enabled: bool,
    pub keep_awake: bool,
    pub checks_path: bool,
    /// What the sleep events last said of it.
    pub reported_asleep: bool,
    /// The limbs of one figure share a number, and pass through each other. Other bodies have [`NONE`].
    pub family: u32,
    pub mass: f32,
    /// The principal moments in rising order, and their axes in the body's frame.
    pub moments: Vec3,
    pub principal_axes: Quat,
    pub damping: [f32; 2],
    pub gravity_scale: f32,
    pub buoyancy_scale: f32,
    pub force: Vec3,
    pub torque: Vec3,
    /// The head of its list of parts.
    pub first_part: u32,
    /// The smallest of its parts' inner radii, and the largest of their turning reaches.
    pub inner_radius: f32,
    pub turning_reach: f32,
    /// For how long it has been at rest, in seconds.
    pub rested: f32,
    /// The recent peak of its joints' forces, each times the length of its arm and a margin, in N m.
    pub tension: f32,
    /// The centre of mass and the rotation before the last step.
    pub previous: Pose,
    /// The linear and angular velocity with which it last came into the solver.
    pub entry: [Vec3; 2],
}

impl Body {
    pub fn new(def: &BodyDef) -> Self {
        let SavedBody { pose, linear_velocity, angular_velocity, .. } = def.start;
        Self {
            centre: pose.position,
            rotation: pose.rotation,
            linear_velocity,
            angular_velocity,
            local_centre: Vec3::ZERO,
            kind: def.kind,
            role: def.role,
            locks: def.locks,
            enabled: def.enabled,
            keep_awake: def.keep_awake,
            checks_path: def.checks_path,
            reported_asleep: def.start.asleep,
            family: NONE,
            mass: 0.0,
            moments: Vec3::ZERO,
            principal_axes: Quat::IDENTITY,
            damping: def.damping,
            gravity_scale: def.gravity_scale,
            buoyancy_scale: def.buoyancy_scale,
            force: Vec3::ZERO,
            torque: Vec3::ZERO,
            first_part: NONE,
            inner_radius: 0.0,
            turning_reach: 0.0,
            rested: 0.0,
            tension: 0.0,
            previous: pose,
            entry: [Vec3::ZERO; 2],
        }
    }

    #[inline(always)]
    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    #[inline(always)]
    pub(super) fn is_limb(&self) -> bool {
        self.family != NONE
    }

    #[inline(always)]
    pub(super) fn is_kin_of(&self, other: &Self) -> bool {
        self.is_limb() && self.family == other.family
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.linear_velocity != Vec3::ZERO || self.angular_velocity != Vec3::ZERO
    }

    /// The body's frame, moved to its centre of mass.
    #[inline(always)]
    pub fn centred(&self) -> Pose {
        Pose { position: self.centre, rotation: self.rotation }
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        self.uncentred(self.centred())
    }

    /// In the last step.
    #[inline]
    pub fn has_moved(&self) -> bool {
        self.previous != self.centred()
    }

    /// Whether it is at a pose, but for rounding.
    pub fn is_at(&self, pose: Pose) -> bool {
        let turn = (pose.rotation.inverse() * self.rotation).vector().length();
        (self.pose().position - pose.position).length() <= 1e-6 * self.local_centre.length() && turn < 2e-7
    }

    /// Whether the user may have a handle of it as a body.
    pub fn has_handle(&self) -> bool {
        matches!(self.role, Role::Body | Role::Unlisted)
    }

    /// As it was placed before the last step.
    pub fn earlier(&self) -> Self {
        Self { centre: self.previous.position, rotation: self.previous.rotation, ..*self }
    }

    /// The pose before the last step at `blend` = 0, and the present one at 1.
    #[inline(always)]
    pub fn blended_pose(&self, blend: f32) -> Pose {
        let at_present = blend >= 1.0 || self.previous == self.centred();
        self.uncentred(match blend {
            _ if at_present => self.centred(),
            0.0 => self.previous,
            _ => self.between(blend),
        })
    }

    #[inline]
    fn between(&self, blend: f32) -> Pose {
        let (from, to) = (self.previous.rotation, self.rotation);
        if from.dot(to) < SLIGHT_TURN {
            return self.previous.lerp(self.centred(), blend);
        }
        let [from, to] = [from, to].map(Quat::to_array);
        let rotation = Quat::from(std::array::from_fn::<_, 4, _>(|i| from[i] + (to[i] - from[i]) * blend)).normalize();
        Pose::new(self.previous.position.lerp(self.centre, blend), rotation)
    }

    /// Asks for what drawing it will read.
    #[inline]
    pub fn prefetch_poses(&self) {
        prefetch_start(self, 128);
        prefetch(&self.previous);
    }

    #[inline(always)]
    fn uncentred(&self, centred: Pose) -> Pose {
        Pose { position: centred.position - centred.rotation * self.local_centre, ..centred }
    }

    /// Puts the body's own frame at `pose`, with nothing to interpolate from.
    pub fn place(&mut self, pose: Pose) {
        (self.centre, self.rotation) = (pose.to_world(self.local_centre), pose.rotation);
        self.previous = self.centred();
    }

    /// The velocity of the body's point at `lever` from its centre of mass.
    #[inline]
    pub fn velocity_at(&self, lever: Vec3) -> Vec3 {
        self.linear_velocity + self.angular_velocity.cross(lever)
    }

    /// About the centre of mass, in world axes.
    pub fn inertia(&self) -> Sym3 {
        Sym3::from_principal(self.moments, self.rotation * self.principal_axes)
    }

    /// Takes away what the body's kind and locks forbid.
    pub fn constrain_velocity(&mut self) {
        let [moving, turning] = match self.kind {
            BodyKind::Static => [Vec3::ZERO; 2],
            BodyKind::Kinematic => [Vec3::ONE; 2],
            BodyKind::Dynamic => self.locks.freedom(),
        };
        self.linear_velocity = self.linear_velocity.scale(moving);
        self.angular_velocity = self.angular_velocity.scale(turning);
    }
}
