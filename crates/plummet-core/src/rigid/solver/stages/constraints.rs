//! The stages that work on batches of contacts and joints.

use super::{Stage, Stages};
use crate::lanes::{Lanes, gather, prefetch, prefetch_start, scatter};
use crate::rigid::solver::Pass;
use crate::rigid::{Forces, Manifold, Space};
use crate::store::NONE;
use std::mem::offset_of;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub struct PrepareContacts;

impl<S: Space> Stage<S> for PrepareContacts {
    #[inline(always)]
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        let batch = &stages.contact_batches[index];
        for (&manifold, &seat) in batch.indices.iter().zip(&batch.seats) {
            prefetch(stages.manifolds.address(manifold as usize));
            prefetch(stages.drifts.as_ptr().wrapping_add(seat as usize));
        }
        stages.prefetch_contacts(index);
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.contact_batch(index);
        // SAFETY: a manifold is in one batch.
        let manifolds = batch.indices.map(|manifold| unsafe { stages.manifolds.get(manifold as usize) });
        let drifts = batch.seats.map(|seat| &stages.drifts[seat as usize]);
        let inputs = (gather::<_, L>(manifolds), gather::<_, L>(drifts));
        S::prepare_contacts::<L>(work.wide::<L>(), inputs, batch.size.into(), ends, stages.step_of(batch));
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
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        stages.prefetch_contacts(index);
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.contact_batch(index);
        S::solve_contacts::<L>(work.wide::<L>(), batch.size.into(), ends, Pass::Push, stages.step_of(batch));
    }
}

/// The `last` relaxation of a step also saves the forces.
#[derive(Clone, Copy)]
pub struct RelaxContacts {
    pub last: bool,
}

impl<S: Space> Stage<S> for RelaxContacts {
    #[inline(always)]
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        stages.prefetch_contacts(index);
        for &manifold in stages.contact_batches[index].indices.iter().filter(|_| self.last) {
            let start =
                stages.manifolds.address(manifold as usize).wrapping_byte_add(offset_of!(Manifold<f32>, forces));
            prefetch(start.cast::<Forces<f32>>());
        }
        for &seat in stages.contact_batches[index].seats.iter().filter(|_| self.last) {
            prefetch(stages.felt.address(seat as usize));
        }
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.contact_batch(index);
        S::solve_contacts::<L>(work.wide::<L>(), batch.size.into(), ends, Pass::Relax, stages.step_of(batch));
        if self.last {
            let forces = S::contact_forces::<L>(work.wide::<L>(), batch.size.into(), &stages.step);
            let forces = scatter::<Forces<f32>, L>(&forces);
            let [impulses, gaps] = S::contact_outcome::<L>(work.wide::<L>(), batch.size.into());
            let (impulses, gaps) = (impulses.store().0, gaps.store().0);
            for (lane, forces) in forces.iter().enumerate().take(batch.lanes.into()) {
                // SAFETY: a manifold is in one batch.
                let kept = &mut unsafe { stages.manifolds.get_mut(batch.indices[lane] as usize) }.forces;
                let tag = kept.tag;
                *kept = *forces;
                kept.tag = tag;
                // SAFETY: the manifolds of one pair share a dynamic body, so no two are solved at once.
                unsafe { stages.felt.get_mut(batch.seats[lane] as usize) }.add(impulses[lane], gaps[lane]);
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
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        stages.prefetch_joints(index);
        if self.first {
            stages.joint_batches[index]
                .indices
                .iter()
                .for_each(|&joint| prefetch(stages.joints.address(joint as usize)));
        }
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.joint_batch(index);
        // SAFETY: a joint is in one batch.
        let joint =
            |joint: u32| unsafe { stages.joints.get(joint as usize) }.as_ref().expect("planned joints are live");
        if self.first {
            let joints = batch.indices.map(|index| {
                let joint = joint(index);
                (&joint.data, joint.bodies.map(|body| (body != NONE).then(|| stages.body(body))))
            });
            S::prepare_joints::<L>(work.wide::<L>(), joints, batch.size, &stages.step);
        }
        S::aim_joints::<L>(work.wide::<L>(), |lane| &joint(batch.indices[lane]).data, batch.size, ends, self.first);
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
    fn prefetch(self, stages: &Stages<S>, index: usize) {
        stages.prefetch_joints(index);
        for &joint in stages.joint_batches[index].indices.iter().filter(|_| self.last) {
            prefetch_start(stages.joints.address(joint as usize), 192);
        }
    }

    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (batch, work, ends) = stages.joint_batch(index);
        // The direct solver's push may be a mere correction of positions, which relaxation would make lasting.
        if batch.direct && self.pass == Pass::Push {
            return;
        }
        S::solve_joints::<L>(work.wide::<L>(), batch.size, ends, self.pass, stages.step_of(batch));
        if self.last {
            for (lane, &joint) in batch.indices.iter().enumerate().take(batch.lanes.into()) {
                // SAFETY: a joint is in one batch.
                let joint = unsafe { stages.joints.get_mut(joint as usize) }.as_mut().expect("planned joints are live");
                S::store_joint(&work.0, lane, &mut joint.data, &stages.step);
            }
        }
    }
}
