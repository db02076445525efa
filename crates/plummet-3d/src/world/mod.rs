//! The world, and the builders, handles and views of what is in it.

mod bodies;
mod body;
mod body_mut;
mod body_ref;
mod breaking;
mod checkpoint;
mod collider;
mod colliders;
mod contacts;
mod debug;
mod grab;
mod groups;
mod handles;
mod joint;
mod joint_mut;
mod joint_rules;
mod joints;
mod link;
mod motor;
mod path;
mod plane;
mod pulley;
mod query;
mod sensors;
mod settings;
mod sleep;

pub use body::Body;
pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
pub use breaking::{BrokenJoint, BrokenJoints};
pub use checkpoint::Checkpoint;
pub use collider::Collider;
pub use colliders::{ColliderMut, ColliderRef};
pub use contacts::{Contact, Contacts};
pub use debug::{DebugKind, DebugLine};
pub use grab::GrabMut;
pub use handles::{BodyHandle, ColliderHandle, GrabHandle, JointHandle, LinkHandle, Object};
pub use joint::{Axis, Joint, JointKind};
pub use joint_mut::JointMut;
pub use joints::JointRef;
pub use link::{Link, LinkRef};
pub use motor::Motor;
pub use path::{Alignment, Path};
pub use pulley::Pulley;
pub use query::{Overlap, OverlapHit, Ray, RayHit, Sweep, SweepHit};
pub use sensors::{Visit, Visits};
pub use sleep::{SleepChange, SleepChanges};

use crate::space::Space3;
use plummet_core::Result;
use plummet_core::rigid::{Counts, Rigid, Timings};
use std::fmt;

pub(crate) type State = plummet_core::rigid::State<Space3>;

/// Everything that is simulated together. Units are metres, kilograms, seconds and radians, and y is up.
///
/// ```
/// # use plummet_3d::*;
/// let mut world = World::new();
/// world.set_ground(0.0)?;
/// let ball = world.add_body(Body::dynamic(Shape::sphere(0.5)).at([0.0, 3.0, 0.0]))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.position().y - 0.5).abs() < 0.001);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct World {
    pub(crate) rigid: Rigid<Space3>,
}

impl World {
    /// An empty world with Earth's gravity and no ground.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes one step of `dt` seconds, from a microsecond to a second.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        self.rigid.step(dt)
    }

    /// Takes as many [fixed steps](World::set_fixed_step) as fit in the time given so far, and says how many.
    /// What is left over sets the [interpolated poses](BodyRef::interpolated_pose).
    pub fn advance(&mut self, elapsed: f32) -> Result<u32> {
        self.advance_with(elapsed, |_| Ok(()))
    }

    /// [`World::advance`], with a call to `before_step` before each step. A force that it applies lasts for that step.
    /// If it fails, the remaining steps are not taken.
    pub fn advance_with(&mut self, elapsed: f32, mut before_step: impl FnMut(&mut Self) -> Result<()>) -> Result<u32> {
        let (steps, dt) = (self.rigid.state.clock.take(elapsed)?, self.fixed_step());
        self.rigid.begin_call(steps as f32 + self.rigid.state.clock.blend);
        let outcome = (0..steps).try_for_each(|_| before_step(self).map(|()| self.take_step(dt)));
        self.rigid.end_call();
        outcome.map(|()| steps)
    }

    /// Not generic, so that the step is compiled once, here, and not again in each caller's crate.
    #[inline(never)]
    fn take_step(&mut self, dt: f32) {
        self.rigid.take_step(dt);
    }

    /// Removes every object. The settings, the ground, the ocean and the group rules stay.
    pub fn clear(&mut self) {
        self.rigid.state.clear();
        self.rigid.state.extras.clear();
    }

    /// The time simulated so far, in seconds.
    pub fn time(&self) -> f64 {
        self.rigid.state.clock.time
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.rigid.state.clock.steps
    }

    /// How often a step has had to stop a body because its motion overflowed `f32`. The usual causes are joints that
    /// contradict each other, and mixtures of extreme numbers.
    pub fn overflows(&self) -> u64 {
        self.rigid.state.clock.overflows
    }

    /// A digest of all poses, velocities and sleep. The same calls give the same hash on any machine.
    pub fn hash(&self) -> u64 {
        self.rigid.state.hash()
    }

    /// How much there is in the world.
    pub fn counts(&self) -> Counts {
        self.rigid.counts()
    }

    /// How long each stage took in the last `step` or `advance`.
    pub fn timings(&self) -> Timings {
        self.rigid.timings
    }

    /// Panics if the world's structures contradict each other.
    #[doc(hidden)]
    pub fn validate(&self) {
        self.rigid.validate();
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("time", &self.time()).field("counts", &self.counts()).finish_non_exhaustive()
    }
}
