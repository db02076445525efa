//! Moving and pushing bodies.

use crate::Result;
use crate::check::{self, MAX_SPEED, MAX_VALUE};
use crate::math::{Pose, Vec3};
use crate::rigid::clock::Push;
use crate::rigid::{BodyKind, SavedBody, Space, State};

impl<S: Space> State<S> {
    /// Teleports a body.
    pub fn set_pose(&mut self, index: u32, pose: Pose) -> Result<()> {
        let pose = check::pose(pose)?;
        self.wake_newcomers_near(index, Self::may_collide);
        self.teleport(index, pose);
        Ok(())
    }

    fn teleport(&mut self, index: u32, pose: Pose) {
        self.cancel_target(index);
        self.bodies[index].place(pose);
        self.refit_body(index);
        self.note_edited(index);
        self.refresh_pairs(index, |_| true);
        self.remesh_links(index);
        self.wake_joints_of(index);
        self.wake_dynamic(index);
    }

    /// The linear and angular velocity that a body would keep: none, if they only serve to reach a target.
    pub fn lasting_velocities(&self, index: u32) -> [Vec3; 2] {
        let body = &self.bodies[index];
        if self.has_target(index) { [Vec3::ZERO; 2] } else { [body.linear_velocity, body.angular_velocity] }
    }

    pub fn set_velocities(&mut self, index: u32, linear: Vec3, angular: Vec3) -> Result<()> {
        // One that is only kept may be beyond the limit, after a hard blow.
        let wanted = [("linear velocity", linear), ("angular velocity", angular)].into_iter();
        let mut changed = wanted.zip(self.lasting_velocities(index)).filter(|((_, new), old)| new != old);
        changed.try_for_each(|((what, new), _)| check::vector(what, new, MAX_SPEED).map(drop))?;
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
                self.pushed.push(Push { body: index, standing: [Vec3::ZERO; 2] });
            }
            (self.bodies[index].force, self.bodies[index].torque) = (force_sum, torque_sum);
            self.wake(index);
        }
        Ok(())
    }

    pub fn save_body(&self, index: u32) -> SavedBody {
        let [linear_velocity, angular_velocity] = self.lasting_velocities(index);
        SavedBody { pose: self.bodies[index].pose(), linear_velocity, angular_velocity, asleep: self.is_asleep(index) }
    }

    pub fn restore_body(&mut self, index: u32, saved: SavedBody) -> Result<()> {
        let (saved, awake) = (saved.validated()?, self.awake.bodies.len());
        self.set_velocities(index, saved.linear_velocity, saved.angular_velocity)?;
        self.drop_pairs_of(index, |_, _| true);
        self.teleport(index, saved.pose);
        self.seek_pairs_again(index);
        self.bodies[index].tension = 0.0;
        // Bodies are restored one by one, and waking must not spread to those that have had their turn.
        self.resettle_newcomers(awake, index);
        if saved.asleep {
            self.place_asleep(index);
        }
        Ok(())
    }
}
