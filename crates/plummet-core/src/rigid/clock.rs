//! Time: calls that take one step or several, and what lasts for the length of a call.

use super::{BodyKind, Rigid, Space, State, Timings};
use crate::Result;
use crate::check::{self, MAX_SPEED};
use crate::math::{Pose, Vec3};

#[derive(Clone, Copy)]
pub struct Clock {
    /// Simulated so far, in seconds.
    pub time: f64,
    pub steps: u64,
    /// The length of the steps that `advance` takes, in seconds.
    pub fixed_step: f32,
    /// The most steps that one `advance` takes.
    pub max_steps: u32,
    /// Where between the last two steps the drawn poses are, from 0 to 1.
    pub blend: f32,
    /// Time that `advance` has been given and not yet stepped, in seconds.
    owed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { time: 0.0, steps: 0, fixed_step: 1.0 / 60.0, max_steps: 8, blend: 1.0, owed: 0.0 }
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
        let whole = libm::floor(owed / step + 1e-5);
        self.owed = (owed - whole * step).clamp(-1e-5 * step, step);
        self.blend = ((self.owed / step) as f32).clamp(0.0, 1.0);
        Ok((whole as u32).min(self.max_steps))
    }
}

/// Where a kinematic body is being sent.
#[derive(Clone, Copy)]
pub struct Target {
    body: u32,
    /// Of its own frame.
    pose: Pose,
    /// Steps until it is there: `None` before a call has taken it up, and zero once it has arrived.
    steps: Option<u32>,
}

impl<S: Space> State<S> {
    pub fn set_target(&mut self, body: u32, pose: Pose) -> Result<()> {
        if self.bodies[body].kind != BodyKind::Kinematic {
            return Err(check::unsupported("only a kinematic body can be moved to a target"));
        }
        // Of several for one body, the last counts.
        self.targets.push(Target { body, pose: check::pose(pose)?, steps: None });
        Ok(())
    }

    pub(super) fn cancel_target(&mut self, body: u32) {
        if self.bodies[body].kind == BodyKind::Kinematic {
            self.targets.retain(|target| target.body != body);
        }
    }

    /// Spreads the new targets over `steps`, and gives their bodies the velocities that reach them.
    fn aim_at_targets(&mut self, steps: u32, dt: f32) {
        for i in 0..self.targets.len() {
            let Target { body: index, pose, .. } = self.targets[i];
            let left = *self.targets[i].steps.get_or_insert(steps);
            let body = &mut self.bodies[index];
            let (mut linear, mut angular) = (Vec3::ZERO, Vec3::ZERO);
            if left > 0 {
                let rate = 1.0 / (left as f32 * dt);
                linear = (pose.to_world(body.local_centre) - body.centre) * rate;
                let turned = pose.rotation != body.rotation;
                angular = (pose.rotation * body.rotation.inverse()).to_rotation_vector() * (rate * f32::from(turned));
            }
            let limited = |velocity: Vec3| velocity.max(Vec3::splat(-MAX_SPEED)).min(Vec3::splat(MAX_SPEED));
            (body.linear_velocity, body.angular_velocity) = (limited(linear), limited(angular));
            if body.is_moving() {
                self.wake(index);
                self.disturb(index);
            }
        }
        self.targets.retain(|target| target.steps != Some(0));
    }

    /// Counts a step off each target, and puts the bodies that have arrived exactly there. They keep their
    /// velocities, for the user to read, until the next step.
    pub(super) fn finish_targets(&mut self) {
        for target in &mut self.targets {
            target.steps = target.steps.map(|steps| steps - 1);
            if target.steps == Some(0) && self.awake.has(target.body) {
                let body = &mut self.bodies[target.body];
                (body.centre, body.rotation) = (target.pose.to_world(body.local_centre), target.pose.rotation);
            }
        }
    }
}

impl<S: Space> Rigid<S> {
    /// Opens a call of `steps` steps. The forces and targets set so far last for all of them.
    pub fn begin_call(&mut self, steps: u32) {
        self.timings = Timings::default();
        if steps > 0 {
            let state = &mut self.state;
            state.targets.iter_mut().for_each(|target| target.steps = target.steps.or(Some(steps)));
            let forces = state.pushed.iter().map(|&body| (body, [state.bodies[body].force, state.bodies[body].torque]));
            self.scratch.standing_forces.clear();
            self.scratch.standing_forces.extend(forces);
        }
    }

    /// Takes one step of a call. What has been set since the call opened lasts for this step alone.
    pub fn take_step(&mut self, dt: f32, last: bool) {
        self.state.aim_at_targets(1, dt);
        self.run_stages(dt);
        let state = &mut self.state;
        state.clock.time += f64::from(dt);
        state.clock.steps += 1;
        // A body that has been removed meanwhile has left `pushed`.
        state.pushed.sort_unstable();
        self.scratch.standing_forces.retain(|(body, _)| !last && state.pushed.binary_search(body).is_ok());
        for body in state.pushed.drain(..) {
            (state.bodies[body].force, state.bodies[body].torque) = (Vec3::ZERO, Vec3::ZERO);
        }
        for &(body, [force, torque]) in &self.scratch.standing_forces {
            (state.bodies[body].force, state.bodies[body].torque) = (force, torque);
            state.pushed.push(body);
        }
    }

    pub fn step(&mut self, dt: f32) -> Result<()> {
        Clock::check_step(dt)?;
        self.begin_call(1);
        self.take_step(dt, true);
        self.state.clock.blend = 1.0;
        Ok(())
    }
}
