//! Time: calls that take one step or several, and what lasts for the length of a call.

use super::{BodyKind, Extras, Rigid, Space, State, Timings};
use crate::Result;
use crate::check::{self, MAX_SPEED};
use crate::math::{Pose, Vec3};

/// A target that is due within this share of a step has been reached.
const ARRIVED: f32 = 1e-3;
/// In m/s² or rad/s². It reaches the top speed within the shortest step, so more would only overflow.
const MAX_ACCELERATION: f32 = 1e10;

#[derive(Clone, Copy)]
pub struct Clock {
    /// Simulated so far, in seconds.
    pub time: f64,
    pub steps: u64,
    /// How often a step has stopped a body whose motion overflowed.
    pub overflows: u64,
    /// The length of the steps that `advance` takes, in seconds.
    pub fixed_step: f32,
    /// The most steps that one `advance` takes.
    pub max_steps: u32,
    /// Where between the last two steps the drawn poses are, from 0 to 1.
    pub blend: f32,
    /// Time that `advance` has been given and not yet stepped, in seconds.
    pub(super) owed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { time: 0.0, steps: 0, overflows: 0, fixed_step: 1.0 / 60.0, max_steps: 8, blend: 1.0, owed: 0.0 }
    }
}

impl Clock {
    pub fn check_step(dt: f32) -> Result<f32> {
        check::within("the step length", dt, 1e-6, 1.0)
    }

    /// How many steps `elapsed` seconds pay for. Time beyond the cap is dropped, so a stall cannot snowball.
    pub fn take(&mut self, elapsed: f32) -> Result<u32> {
        let step = f64::from(self.fixed_step);
        // The slack keeps frames of exactly one step from beating against rounding.
        let owed = self.owed + f64::from(check::not_negative("the elapsed time", elapsed)?);
        let whole = libm::floor(owed / step + 1e-5).max(0.0);
        self.owed = (owed - whole * step).clamp(-1e-5 * step, step);
        self.blend = ((self.owed / step) as f32).clamp(0.0, 1.0);
        Ok((whole as u32).min(self.max_steps))
    }
}

/// Where a kinematic body is being sent.
#[derive(Clone, Copy)]
pub struct Target {
    pub body: u32,
    /// Of its own frame.
    pub pose: Pose,
    /// Steps until it is due, with their fraction: `None` before a call has taken it up.
    pub steps: Option<f32>,
    pub arrived: bool,
}

/// A body that has a force or a torque on it.
#[derive(Clone, Copy)]
pub struct Push {
    pub body: u32,
    /// The part of them that lasts for the whole of the open call.
    pub standing: [Vec3; 2],
}

fn limited(value: Vec3, limit: f32) -> Vec3 {
    value.max(Vec3::splat(-limit)).min(Vec3::splat(limit))
}

impl<S: Space> State<S> {
    /// The targets are in the order of their bodies.
    fn find_target(&self, body: u32) -> Result<usize, usize> {
        self.targets.binary_search_by_key(&body, |target| target.body)
    }

    pub(super) fn has_target(&self, body: u32) -> bool {
        self.find_target(body).is_ok()
    }

    pub fn set_target(&mut self, body: u32, pose: Pose) -> Result<()> {
        if self.bodies[body].kind != BodyKind::Kinematic {
            return Err(check::unsupported("only a kinematic body can be moved to a target"));
        }
        if !self.bodies[body].enabled {
            return self.set_pose(body, pose);
        }
        let target = Target { body, pose: check::pose(pose)?, steps: None, arrived: false };
        match self.find_target(body) {
            Ok(place) => self.targets[place] = target,
            Err(place) => self.targets.insert(place, target),
        }
        Ok(())
    }

    /// Stops a body that has a target, since its velocity was only the means to get there.
    pub(super) fn cancel_target(&mut self, index: u32) {
        if let Ok(place) = self.find_target(index) {
            self.targets.remove(place);
            (self.bodies[index].linear_velocity, self.bodies[index].angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
        }
    }

    /// Gives the bodies that have targets the velocities that reach them on time.
    fn aim_at_targets(&mut self, dt: f32) {
        for i in 0..self.targets.len() {
            let Target { body: index, pose, steps, arrived } = self.targets[i];
            let body = &mut self.bodies[index];
            let (mut linear, mut angular) = (Vec3::ZERO, Vec3::ZERO);
            if !arrived {
                let rate = 1.0 / (steps.unwrap_or(1.0).max(1.0) * dt);
                linear = (pose.to_world(body.local_centre) - body.centre) * rate;
                let turned = pose.rotation != body.rotation;
                angular = (pose.rotation * body.rotation.inverse()).to_rotation_vector() * (rate * f32::from(turned));
            }
            (body.linear_velocity, body.angular_velocity) = (limited(linear, MAX_SPEED), limited(angular, MAX_SPEED));
            if body.is_moving() {
                self.wake(index);
                self.disturb(index);
            }
        }
        self.targets.retain(|target| !target.arrived);
    }

    /// Counts a step off each target, and puts the bodies that have arrived exactly there. They keep their
    /// velocities, for the user to read, until the next step.
    pub(super) fn finish_targets(&mut self) {
        for target in &mut self.targets {
            let left = target.steps.unwrap_or(1.0) - 1.0;
            (target.steps, target.arrived) = (Some(left), left < ARRIVED);
            if target.arrived && self.awake.has(target.body) {
                let body = &mut self.bodies[target.body];
                (body.centre, body.rotation) = (target.pose.to_world(body.local_centre), target.pose.rotation);
            }
        }
    }

    fn limit_forces(&mut self) {
        for push in &self.pushed {
            let body = &mut self.bodies[push.body];
            body.force = limited(body.force, MAX_ACCELERATION * body.mass);
            body.torque = limited(body.torque, MAX_ACCELERATION * body.moments.x);
        }
    }

    /// Takes away the forces that were for one step.
    fn renew_forces(&mut self) {
        for push in &self.pushed {
            (self.bodies[push.body].force, self.bodies[push.body].torque) = (Vec3::ZERO, Vec3::ZERO);
        }
        // A body whose forces have cancelled out on the way is listed twice.
        self.pushed.retain(|push| push.standing != [Vec3::ZERO; 2]);
        for push in &self.pushed {
            [self.bodies[push.body].force, self.bodies[push.body].torque] = push.standing;
        }
    }
}

impl<S: Space> Rigid<S> {
    /// Opens a call. The forces set so far last for all its steps, and the targets are due in `covered` steps: at the
    /// time that the user has reached, so that a steady motion stays steady whatever the frames' lengths.
    pub fn begin_call(&mut self, covered: f32) {
        self.timings = Timings::default();
        if self.open_calls == 0 {
            self.state.events.clear();
            self.state.broken.clear();
        }
        self.open_calls += 1;
        self.state.extras.begin_call(covered);
        let State { targets, pushed, bodies, .. } = &mut self.state;
        targets.iter_mut().for_each(|target| target.steps = target.steps.or(Some(covered)));
        pushed.iter_mut().for_each(|push| push.standing = [bodies[push.body].force, bodies[push.body].torque]);
    }

    /// Takes one step of a call. What has been set since the call opened lasts for this step alone.
    pub fn take_step(&mut self, dt: f32) {
        self.state.aim_at_targets(dt);
        self.state.limit_forces();
        self.state.awake.newcomers.clear();
        self.run_stages(dt);
        self.state.clock.time += f64::from(dt);
        self.state.clock.steps += 1;
        self.state.renew_forces();
    }

    /// Ends the call's forces, even if it took no step: else frames shorter than a step would add theirs up.
    pub fn end_call(&mut self) {
        self.open_calls = self.open_calls.saturating_sub(1);
        self.state.extras.end_call();
        self.state.pushed.iter_mut().for_each(|push| push.standing = [Vec3::ZERO; 2]);
        self.state.renew_forces();
    }

    pub fn step(&mut self, dt: f32) -> Result<()> {
        Clock::check_step(dt)?;
        self.begin_call(1.0);
        self.take_step(dt);
        self.end_call();
        self.state.clock.blend = 1.0;
        Ok(())
    }
}
