//! The solver's stages: each runs one kernel over some batches.
//!
//! Invariant: calls that run at the same time are either on different groups, or are of one stage and one colour on
//! disjoint batches. The plan then guarantees that they share no slot that either writes, and no manifold, joint or
//! dynamic body. `schedule` is the only caller, and `Plan::validate` checks the plan.

use super::plan::{Batch, Plan};
use super::seats::{Columns, READ_ONLY, Seats};
use super::{KickInputs, Motion, Pass, Substep};
use crate::lanes::{Bundle, Kernel, LANES, Lanes, Simd, gather, scatter};
use crate::math::Real;
use crate::rigid::tolerance::{REST_SPEED, REST_TIME, TENSION_MEMORY};
use crate::rigid::{Body, Drift, Forces, Joint, Manifold, Space};
use crate::store::NONE;
use crate::workers::Shared;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What the rest of the step needs to know of a body.
#[derive(Clone, Copy, Default)]
pub struct Report {
    /// It is ready to sleep.
    pub drowsy: bool,
    /// It has gone far, and not where the narrow phase expected.
    pub strayed: bool,
    /// Its motion was not finite, so it has been stopped where it was.
    pub overflowed: bool,
}

/// Everything that the stages work on.
pub struct Stages<'a, S: Space> {
    pub plan: &'a Plan,
    pub step: Substep,
    pub simd: Simd,
    pub columns: Columns<'a, S>,
    pub body_work: Shared<'a, Bundle<S::BodyWork>>,
    pub contact_work: Shared<'a, Bundle<S::ContactWork>>,
    pub joint_work: Shared<'a, Bundle<S::JointWork>>,
    /// The bodies' indices, by seat.
    pub awake: &'a [u32],
    pub bodies: Shared<'a, Body>,
    /// What stands in the slots that have no body.
    pub nobody: Body,
    pub joints: Shared<'a, Option<Joint<S>>>,
    pub manifolds: Shared<'a, Manifold<f32>>,
    pub drifts: &'a [Drift<f32>],
    /// By slot.
    pub reports: Shared<'a, Report>,
}

/// One kernel on one batch.
pub trait Stage<S: Space>: Copy + Sync {
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize);
}

struct Run<'a, S: Space, T>(&'a Stages<'a, S>, T, Range<usize>);

impl<S: Space, T: Stage<S>> Kernel for Run<'_, S, T> {
    type Output = ();
    #[inline(always)]
    fn run<L: Lanes>(self) {
        for index in self.2 {
            self.1.batch::<L>(self.0, index);
        }
    }
}

impl<'a, S: Space> Stages<'a, S> {
    #[inline(never)]
    pub fn run(&self, stage: impl Stage<S>, batches: Range<usize>) {
        if !batches.is_empty() {
            self.simd.run(Run(self, stage, batches));
        }
    }

    #[inline(always)]
    fn body_batch<'s>(
        &'s self,
        index: usize,
        slots: &'s mut [u32; LANES],
    ) -> (&'s mut Bundle<S::BodyWork>, Seats<'s, S>) {
        *slots = std::array::from_fn(|lane| (index * LANES + lane) as u32);
        // SAFETY: by the module's invariant, the batch and its slots are this call's alone.
        unsafe { (self.body_work.get_mut(index), Seats::new(&self.columns, slots)) }
    }

    #[inline(always)]
    fn contact_batch(&self, index: usize) -> (&Batch, &'a mut Bundle<S::ContactWork>, [Seats<'_, S>; 2]) {
        let batch = &self.plan.contacts[index];
        // SAFETY: by the module's invariant, the batch is this call's alone.
        (batch, unsafe { self.contact_work.get_mut(index) }, self.ends(batch))
    }

    #[inline(always)]
    fn joint_batch(&self, index: usize) -> (&Batch, &'a mut Bundle<S::JointWork>, [Seats<'_, S>; 2]) {
        let batch = &self.plan.joints[index];
        // SAFETY: by the module's invariant, the batch is this call's alone.
        (batch, unsafe { self.joint_work.get_mut(index) }, self.ends(batch))
    }

    #[inline(always)]
    fn ends<'s>(&'s self, batch: &'s Batch) -> [Seats<'s, S>; 2] {
        // SAFETY: by the module's invariant, no other batch in progress has the same writable slots.
        unsafe { [Seats::new(&self.columns, &batch.slots[0]), Seats::new(&self.columns, &batch.slots[1])] }
    }

    /// A body of the caller's own group, or one that is not dynamic.
    #[inline(always)]
    fn body(&self, index: u32) -> &Body {
        // SAFETY: only `Unload` writes to bodies: to dynamic ones, as the last stage of their group.
        unsafe { self.bodies.get(index as usize) }
    }
}

#[derive(Clone, Copy)]
pub struct Load;

impl<S: Space> Stage<S> for Load {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let bodies = std::array::from_fn(|lane| match stages.plan.slots[index * LANES + lane] {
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
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let slots = &mut [0; LANES];
        let (work, seats) = stages.body_batch(index, slots);
        let motions = scatter::<Motion<f32>, L>(&S::unload::<L>(work.wide::<L>(), seats));
        for (slot, motion) in (index * LANES..).zip(&motions) {
            let seat = stages.plan.slots[slot];
            if seat & READ_ONLY == 0 {
                let body = stages.awake[seat as usize] as usize;
                // SAFETY: a dynamic body has one slot, and its group's other stages are over.
                unsafe { *stages.reports.get_mut(slot) = finish(stages.bodies.get_mut(body), motion, &stages.step) };
            }
        }
    }
}

#[inline(always)]
fn finish(body: &mut Body, motion: &Motion<f32>, step: &Substep) -> Report {
    let sum = motion.travel + motion.linear_velocity + motion.angular_velocity;
    if !(sum.length_squared() + motion.tension + motion.turn.dot(motion.turn)).is_finite() {
        (body.linear_velocity, body.angular_velocity) = (crate::Vec3::ZERO, crate::Vec3::ZERO);
        (body.previous, body.tension) = (body.centred(), 0.0);
        return Report { overflowed: true, ..Report::default() };
    }
    let dt = step.h * step.count as f32;
    let beyond = |linear: crate::Vec3, angular: crate::Vec3, reach: f32, limit: f32| {
        linear.length_squared() + (angular * reach).length_squared() > limit * limit
    };
    let surprise = (motion.travel - body.linear_velocity * dt, motion.spun - body.angular_velocity * dt);
    let strayed = beyond(motion.travel, motion.spun, body.turning_reach, 0.4 * body.inner_radius)
        && beyond(surprise.0, surprise.1, body.turning_reach, 0.1 * body.inner_radius);
    let size = body.turning_reach.greater(body.inner_radius);
    let limit = REST_SPEED.lesser(size.greater(0.01));
    let restless = beyond(motion.linear_velocity, motion.angular_velocity, size, limit)
        || beyond(motion.travel, motion.spun, size, limit * dt);

    body.previous = body.centred();
    body.centre += motion.travel;
    body.rotation = (motion.turn * body.rotation).normalize();
    (body.linear_velocity, body.angular_velocity) = (motion.linear_velocity, motion.angular_velocity);
    body.tension = (motion.tension * step.inverse_h).greater(body.tension * (1.0 - dt / TENSION_MEMORY));
    body.rested = if restless || body.keep_awake { 0.0 } else { body.rested + dt };
    Report { drowsy: body.rested >= REST_TIME, strayed: strayed && body.checks_path, overflowed: false }
}

#[derive(Clone, Copy)]
pub struct PrepareContacts;

impl<S: Space> Stage<S> for PrepareContacts {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.contact_batch(index);
        // SAFETY: a manifold is in one batch.
        let manifolds = batch.indices.map(|manifold| unsafe { stages.manifolds.get(manifold as usize) });
        let drifts = batch.seats.map(|seat| &stages.drifts[seat as usize]);
        let inputs = (gather::<_, L>(manifolds), gather::<_, L>(drifts));
        S::prepare_contacts::<L>(work.wide::<L>(), inputs, batch.size.into(), ends, &stages.step);
    }
}

/// Sets its flag if anything bounces.
#[derive(Clone, Copy)]
pub struct Bounce<'a>(pub &'a AtomicBool);

impl<S: Space> Stage<S> for Bounce<'_> {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.contact_batch(index);
        if batch.bouncy && S::bounce::<L>(work.wide::<L>(), batch.size.into(), ends, &stages.step) {
            self.0.store(true, Relaxed);
        }
    }
}

#[derive(Clone, Copy)]
pub struct PushContacts;

impl<S: Space> Stage<S> for PushContacts {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.contact_batch(index);
        S::solve_contacts::<L>(work.wide::<L>(), batch.size.into(), ends, Pass::Push, &stages.step);
    }
}

/// The `last` relaxation of a step also saves the forces.
#[derive(Clone, Copy)]
pub struct RelaxContacts {
    pub last: bool,
}

impl<S: Space> Stage<S> for RelaxContacts {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.contact_batch(index);
        S::solve_contacts::<L>(work.wide::<L>(), batch.size.into(), ends, Pass::Relax, &stages.step);
        if self.last {
            let forces = S::contact_forces::<L>(work.wide::<L>(), batch.size.into(), &stages.step);
            let forces = scatter::<Forces<f32>, L>(&forces);
            for (&manifold, forces) in batch.indices.iter().zip(forces).take(batch.lanes.into()) {
                // SAFETY: a manifold is in one batch.
                unsafe { stages.manifolds.get_mut(manifold as usize) }.forces = forces;
            }
        }
    }
}

/// The `first` aim of a step also prepares the joints.
#[derive(Clone, Copy)]
pub struct AimJoints {
    pub first: bool,
}

impl<S: Space> Stage<S> for AimJoints {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.joint_batch(index);
        if self.first {
            let joints = batch.indices.map(|joint| {
                // SAFETY: a joint is in one batch.
                let joint = unsafe { stages.joints.get(joint as usize) }.as_ref().expect("planned joints are live");
                (&joint.data, joint.bodies.map(|body| (body != NONE).then(|| stages.body(body))))
            });
            S::prepare_joints::<L>(work.wide::<L>(), joints, batch.size, &stages.step);
        }
        S::aim_joints::<L>(work.wide::<L>(), batch.size, ends, self.first);
    }
}

/// The `last` pass of a step also saves the forces.
#[derive(Clone, Copy)]
pub struct SolveJoints {
    pub pass: Pass,
    pub last: bool,
}

impl<S: Space> Stage<S> for SolveJoints {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.joint_batch(index);
        S::solve_joints::<L>(work.wide::<L>(), batch.size, ends, self.pass, &stages.step);
        if self.last {
            for (lane, &joint) in batch.indices.iter().enumerate().take(batch.lanes.into()) {
                // SAFETY: a joint is in one batch.
                let joint = unsafe { stages.joints.get_mut(joint as usize) }.as_mut().expect("planned joints are live");
                S::store_joint(&work.0, lane, &mut joint.data, &stages.step);
            }
        }
    }
}
