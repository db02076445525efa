//! Moving and pushing bodies.

use crate::Result;
use crate::check::{self, MAX_SPEED, MAX_VALUE};
use crate::math::{Pose, Vec3};
use crate::rigid::{BodyKind, SavedBody, Space, State};

impl<S: Space> State<S> {
    /// Teleports a body.
    pub fn set_pose(&mut self, index: u32, pose: Pose) -> Result<()> {
        let pose = check::pose(pose)?;
        self.cancel_target(index);
        self.bodies[index].place(pose);
        self.refit_body(index);
        self.refresh_pairs(index, |_| true);
        self.wake_joints_of(index);
        self.wake_dynamic(index);
        Ok(())
    }

    pub fn set_velocities(&mut self, index: u32, linear: Vec3, angular: Vec3) -> Result<()> {
        check::vector("linear velocity", linear, MAX_SPEED)?;
        check::vector("angular velocity", angular, MAX_SPEED)?;
        if self.bodies[index].kind == BodyKind::Static && (linear, angular) != (Vec3::ZERO, Vec3::ZERO) {
            return Err(check::unsupported("a static body cannot have a velocity; make it kinematic"));
        }
        self.cancel_target(index);
        let body = &mut self.bodies[index];
        (body.linear_velocity, body.angular_velocity) = (linear, angular);
        body.constrain_velocity();
        if body.is_moving() {
            self.wake(index);
            self.disturb(index);
        }
        Ok(())
    }

    /// Bodies that are not dynamic take no notice, so that a blast can be applied to all that it reaches.
    pub fn apply_impulse(&mut self, index: u32, linear: Vec3, angular: Vec3) -> Result<()> {
        check::vector("impulse", linear, MAX_VALUE)?;
        check::vector("angular impulse", angular, MAX_VALUE)?;
        let body = &self.bodies[index];
        if !body.is_dynamic() {
            return Ok(());
        }
        let spin = body.inertia().inverse_within(body.locks.freedom()[1]) * angular;
        self.set_velocities(index, body.linear_velocity + linear / body.mass, body.angular_velocity + spin)
            .map_err(|error| error.about("after the impulse"))
    }

    /// As with impulses, only dynamic bodies take notice.
    pub fn apply_force(&mut self, index: u32, force: Vec3, torque: Vec3) -> Result<()> {
        let body = &self.bodies[index];
        let force_sum = check::vector("force", body.force + force, MAX_VALUE)?;
        let torque_sum = check::vector("torque", body.torque + torque, MAX_VALUE)?;
        if body.is_dynamic() && body.enabled && (force, torque) != (Vec3::ZERO, Vec3::ZERO) {
            if (body.force, body.torque) == (Vec3::ZERO, Vec3::ZERO) {
                self.pushed.push(index);
            }
            (self.bodies[index].force, self.bodies[index].torque) = (force_sum, torque_sum);
            self.wake(index);
        }
        Ok(())
    }

    pub fn save_body(&self, index: u32) -> SavedBody {
        let body = &self.bodies[index];
        let (linear_velocity, angular_velocity) = (body.linear_velocity, body.angular_velocity);
        SavedBody { pose: body.pose(), linear_velocity, angular_velocity, asleep: self.is_asleep(index) }
    }

    pub fn restore_body(&mut self, index: u32, saved: SavedBody) -> Result<()> {
        let saved = saved.validated()?;
        self.set_velocities(index, saved.linear_velocity, saved.angular_velocity)?;
        // Its pairs go, so that restoring its old neighbours does not wake it again.
        self.drop_pairs_of(index, |_, _| true);
        self.set_pose(index, saved.pose)?;
        self.seek_pairs_again(index);
        if saved.asleep {
            self.put_to_sleep(index);
        }
        Ok(())
    }
}
