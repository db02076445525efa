//! Reading a body.

use super::{BodyHandle, ColliderRef, JointRef, State};
use plummet_core::rigid::{self, BodyKind, Locks, SavedBody};
use plummet_core::{Point, Pose, Quat, Vec3};

/// A view of a body.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(super) state: &'a State,
    pub(super) index: u32,
}

impl<'a> BodyRef<'a> {
    fn data(&self) -> &'a rigid::Body {
        &self.state.bodies[self.index]
    }

    /// Its handle.
    pub fn handle(&self) -> BodyHandle {
        BodyHandle(self.state.infos.id(self.index))
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.state.infos[self.index].name.as_deref()
    }

    /// The number that you gave it; zero by default.
    pub fn user_data(&self) -> u64 {
        self.state.infos[self.index].user_data
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.data().kind
    }

    /// Where its own frame is.
    pub fn position(&self) -> Point {
        self.pose().position
    }

    /// How it is turned.
    pub fn rotation(&self) -> Quat {
        self.data().rotation
    }

    /// Its position and rotation.
    pub fn pose(&self) -> Pose {
        self.data().pose()
    }

    /// The pose to draw: between the last two steps, by the time that `advance` has left over.
    pub fn interpolated_pose(&self) -> Pose {
        self.data().blended_pose(self.state.clock.blend)
    }

    /// The same for a clock of your own: its pose before the last step at 0, and after it at 1.
    pub fn pose_between_steps(&self, blend: f32) -> Pose {
        self.data().blended_pose(if blend.is_nan() { 1.0 } else { blend.clamp(0.0, 1.0) })
    }

    /// Where a point of its own frame is in the world.
    pub fn to_world(&self, local: impl Into<Vec3>) -> Point {
        self.pose().to_world(local)
    }

    /// Where a point of the world is in its own frame.
    pub fn to_local(&self, point: impl Into<Point>) -> Vec3 {
        self.pose().to_local(point)
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn linear_velocity(&self) -> Vec3 {
        self.data().linear_velocity
    }

    /// Its spin about world axes, in rad/s.
    pub fn angular_velocity(&self) -> Vec3 {
        self.data().angular_velocity
    }

    /// The velocity of its point that is at `point` in the world.
    pub fn velocity_at(&self, point: impl Into<Point>) -> Vec3 {
        self.data().velocity_at(point.into() - self.data().centre)
    }

    /// In kg. A body that is not dynamic has the mass that it would have if it were.
    pub fn mass(&self) -> f32 {
        self.state.weight(self.index).mass
    }

    /// Its centre of mass in the world.
    pub fn center_of_mass(&self) -> Point {
        let body = self.data();
        body.centre + body.rotation * (self.local_center_of_mass() - body.local_centre)
    }

    /// Its centre of mass in its own frame.
    pub fn local_center_of_mass(&self) -> Vec3 {
        self.state.weight(self.index).centre
    }

    /// Its principal moments in kg m², in rising order, and the rotation from its frame to their axes.
    pub fn inertia(&self) -> (Vec3, Quat) {
        self.state.weight(self.index).inertia
    }

    /// About its centre of mass, in kg m²/s.
    pub fn angular_momentum(&self) -> Vec3 {
        self.data().inertia() * self.angular_velocity()
    }

    /// Of its movement and its spin, in joules.
    pub fn kinetic_energy(&self) -> f32 {
        0.5 * (self.mass() * self.linear_velocity().length_squared()
            + self.angular_momentum().dot(self.angular_velocity()))
    }

    /// The rates at which it loses speed and spin, per second.
    pub fn damping(&self) -> (f32, f32) {
        self.data().damping.into()
    }

    /// What gravity is multiplied by for it.
    pub fn gravity_scale(&self) -> f32 {
        self.data().gravity_scale
    }

    /// What the lift of water is multiplied by for it.
    pub fn buoyancy_scale(&self) -> f32 {
        self.data().buoyancy_scale
    }

    /// The world axes that it may not move along or turn about.
    pub fn locks(&self) -> Locks {
        self.data().locks
    }

    /// Whether steps leave it out until something wakes it. Never so for a static or a disabled body.
    pub fn is_asleep(&self) -> bool {
        self.state.is_asleep(self.index)
    }

    /// Whether it is never allowed to sleep.
    pub fn is_kept_awake(&self) -> bool {
        self.data().keep_awake
    }

    /// Whether it takes part in the simulation and in queries.
    pub fn is_enabled(&self) -> bool {
        self.data().enabled
    }

    /// Whether its path is swept.
    pub fn checks_path(&self) -> bool {
        self.data().checks_path
    }

    /// Its colliders, oldest first.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a>> + use<'a> {
        let state = self.state;
        state.infos[self.index].colliders.iter().map(move |&index| ColliderRef { state, index })
    }

    /// Its joints, oldest first.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'a>> + use<'a> {
        let state = self.state;
        state.infos[self.index].joints.iter().filter_map(move |&index| JointRef::listed(state, index))
    }

    /// Its pose, velocities and sleep, to [restore](super::BodyMut::restore) later.
    pub fn save(&self) -> SavedBody {
        self.state.save_body(self.index)
    }
}
