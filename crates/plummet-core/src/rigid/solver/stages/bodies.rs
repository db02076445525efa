//! The stages that work on batches of bodies.

use super::{Stage, Stages};
use crate::lanes::{LANES, Lanes, prefetch, scatter};
use crate::math::Real;
use crate::rigid::solver::seats::READ_ONLY;
use crate::rigid::solver::{KickInputs, Motion, Report, Substep};
use crate::rigid::tolerance::{REST_SPEED, REST_TIME, TENSION_MEMORY};
use crate::rigid::{Body, Space};
use crate::store::NONE;

#[derive(Clone, Copy)]
pub struct Load;

impl<S: Space> Stage<S> for Load {
    #[inline(always)]
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        stages.prefetch_bodies(index);
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let bodies = std::array::from_fn(|lane| match stages.slots[index * LANES + lane] {
            NONE => &stages.nobody,
            seat => stages.body(stages.awake[(seat & !READ_ONLY) as usize]),
        });
        let slots = &mut [0; LANES];
        let (work, seats) = stages.body_batch(index, slots);
        S::load::<L>(work.wide::<L>(), bodies, seats, &stages.step);
    }
}

#[derive(Clone, Copy)]
pub struct Kick(pub KickInputs);

impl<S: Space> Stage<S> for Kick {
    #[inline(always)]
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        prefetch(stages.body_work.address(index));
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let slots = &mut [0; LANES];
        let (work, seats) = stages.body_batch(index, slots);
        S::kick::<L>(work.wide::<L>(), seats, self.0);
    }
}

#[derive(Clone, Copy)]
pub struct Absorb;

impl<S: Space> Stage<S> for Absorb {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let slots = &mut [0; LANES];
        let (work, seats) = stages.body_batch(index, slots);
        S::absorb::<L>(work.wide::<L>(), seats);
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub joints: bool,
}

impl<S: Space> Stage<S> for Move {
    #[inline(always)]
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        prefetch(stages.body_work.address(index));
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let slots = &mut [0; LANES];
        let (work, seats) = stages.body_batch(index, slots);
        S::drift::<L>(work.wide::<L>(), seats, self.joints, &stages.step);
    }
}

/// Writes back the dynamic bodies. Kinematic ones are still being read by other groups.
#[derive(Clone, Copy)]
pub struct Unload;

impl<S: Space> Stage<S> for Unload {
    #[inline(always)]
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        stages.prefetch_bodies(index);
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let slots = &mut [0; LANES];
        let (work, seats) = stages.body_batch(index, slots);
        let motions = scatter::<Motion<f32>, L>(&S::unload::<L>(work.wide::<L>(), seats));
        for (slot, motion) in (index * LANES..).zip(&motions) {
            let seat = stages.slots[slot];
            if seat & READ_ONLY == 0 {
                let body = stages.awake[seat as usize] as usize;
                // SAFETY: a dynamic body has one slot, and its group's other stages are over.
                unsafe {
                    *stages.reports.get_mut(seat as usize) = finish(stages.bodies.get_mut(body), motion, &stages.step)
                };
            }
        }
    }
}

#[inline(always)]
fn finish(body: &mut Body, motion: &Motion<f32>, step: &Substep) -> Report {
    body.entry = [body.linear_velocity, body.angular_velocity];
    let sum = motion.travel + motion.linear_velocity + motion.angular_velocity;
    if !(sum.length_squared() + motion.tension + motion.turn.dot(motion.turn)).is_finite() {
        (body.linear_velocity, body.angular_velocity) = (crate::Vec3::ZERO, crate::Vec3::ZERO);
        (body.previous, body.tension) = (body.centred(), 0.0);
        return Report::OVERFLOWED.and(Report::RESTLESS);
    }
    let dt = step.h * step.count as f32;
    let beyond = |linear: crate::Vec3, angular: crate::Vec3, reach: f32, limit: f32| {
        linear.length_squared() + (angular * reach).length_squared() > limit * limit
    };
    let surprise = (motion.travel - body.linear_velocity * dt, motion.spun - body.angular_velocity * dt);
    let far = if beyond(surprise.0, surprise.1, body.turning_reach, 0.1 * body.inner_radius) { 0.4 } else { 1.0 };
    let strayed = beyond(motion.travel, motion.spun, body.turning_reach, far * body.inner_radius);
    let size = body.turning_reach.greater(body.inner_radius);
    let limit = REST_SPEED.lesser(size.greater(0.01));
    let restless = beyond(motion.linear_velocity, motion.angular_velocity, size, limit)
        || beyond(motion.travel, motion.spun, size, limit * dt);

    body.previous = body.centred();
    body.centre += motion.travel;
    body.rotation = (motion.turn * body.rotation).normalize();
    (body.linear_velocity, body.angular_velocity) = (motion.linear_velocity, motion.angular_velocity);
    let remembered = (body.tension * (1.0 - dt / TENSION_MEMORY)).only(motion.tension > 0.0);
    body.tension = (motion.tension * step.inverse_h).greater(remembered);
    body.rested = if restless || body.keep_awake { 0.0 } else { body.rested + dt };
    Report::RESTLESS.only(body.rested < REST_TIME).and(Report::STRAYED.only(strayed & body.checks_path))
}
