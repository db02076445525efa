//! The stages round the direct solver. They take indices into the group's direct batches, or the plan's clusters.

use super::{Stage, Stages};
use crate::lanes::{Bundle, LANES, Lanes, Row, scatter};
use crate::math::Vec3;
use crate::rigid::Space;
use crate::rigid::solver::direct::Equations;
use crate::rigid::solver::{Column, Equation, MAX_EQUATIONS, Pass};

impl<'a, S: Space> Stages<'a, S> {
    #[inline(always)]
    fn equations_of(&self, direct_batch: usize) -> &'a mut [Equations] {
        // SAFETY: by the module's invariant, the batch is this call's alone.
        unsafe { self.equations.slice_mut(direct_batch * LANES..(direct_batch + 1) * LANES) }
    }

    /// Solves a cluster's stated equations, and changes its bodies' velocities. It is the `first` time in this step.
    /// What is not to last of a relax stays in the velocities, but the next kick leaves it out.
    pub fn solve_cluster(&self, index: usize, pass: Pass, first: bool) {
        let cluster = &self.plan.clusters.all()[index];
        // SAFETY: only clusters are being solved, and no two share a system, an equation or a dynamic body.
        unsafe {
            let system = self.systems.get_mut(index);
            if first {
                system.reset();
            }
            let response = |slot: u32| S::response(self.columns.stances.get(slot as usize));
            system.load(cluster, |member| self.equations.get(member.place as usize), response, self.step.h);
            system.load_links(cluster, |link| {
                let (tie, work) = self.link(link);
                (work.rows, work.equation(&self.link_velocities(tie), pass, &self.firm_step))
            });
            system.solve(cluster, self.step.h);
            let fleeting = if pass == Pass::Relax { system.fleeting() } else { 0.0 };
            for (link, impulse) in system.link_impulses(cluster) {
                let (_, work) = self.link(link);
                (work.impulse, work.tally) = (work.impulse + impulse, work.tally + impulse * fleeting);
            }
            for (index, member) in cluster.members.iter().enumerate() {
                system.store(index, self.equations.get_mut(member.place as usize));
                self.equations.get_mut(member.place as usize).fleeting = fleeting;
            }
            self.add_to_cluster(index, Column::Velocity, system.changes());
            if pass == Pass::Relax {
                self.add_to_cluster(index, Column::Kick, system.reversals());
            }
        }
    }

    /// Takes back, after the drift, what is not to last of a push. That part has only corrected positions.
    pub fn settle_cluster(&self, index: usize) {
        // SAFETY: as in `solve_cluster`.
        unsafe { self.add_to_cluster(index, Column::Velocity, self.systems.get(index).reversals()) };
    }

    /// # Safety
    /// Nothing else is using the cluster's bodies.
    unsafe fn add_to_cluster(&self, index: usize, column: Column, changes: impl Iterator<Item = [Vec3; 2]>) {
        for (&slot, change) in self.plan.clusters.all()[index].bodies.iter().zip(changes) {
            // SAFETY: the caller vouches for it.
            S::add_velocity(unsafe { self.columns.twists[column as usize].get_mut(slot as usize) }, change);
        }
    }
}

/// Writes out a batch's equations. It only reads the bodies, so batches of any colours may run at once.
#[derive(Clone, Copy)]
pub struct StateEquations(pub Pass);

impl<S: Space> Stage<S> for StateEquations {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let mut wide = Bundle::<[Equation<f32>; MAX_EQUATIONS]>::default();
        let (wide, step) = (wide.wide::<L>(), &stages.firm_step);
        let (lanes, count) = match stages.direct_batches[index] {
            (true, joints) => {
                let (batch, work, ends) = stages.joint_batch(joints);
                (batch.lanes, S::state_joints::<L>(work.wide::<L>(), batch.size, ends, self.0, step, wide))
            }
            (false, contacts) => {
                let (batch, work, ends) = stages.contact_batch(contacts);
                (batch.lanes, S::state_contacts::<L>(work.wide::<L>(), batch.size.into(), ends, self.0, step, wide))
            }
        };
        let equations = &mut stages.equations_of(index)[..lanes.into()];
        equations.iter_mut().for_each(|equations| equations.count = count);
        for (i, wide) in wide[..count].iter().enumerate() {
            for (equations, one) in equations.iter_mut().zip(&scatter::<Equation<f32>, L>(wide)) {
                equations.all[i] = *one;
            }
        }
    }
}

/// Tells a batch what impulses the direct solver has given.
#[derive(Clone, Copy)]
pub struct Credit(pub Pass);

impl<S: Space> Stage<S> for Credit {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let (is_joint, batch) = stages.direct_batches[index];
        let lanes = if is_joint { stages.joint_batches } else { stages.contact_batches }[batch].lanes;
        let mut impulses = Bundle::<[f32; MAX_EQUATIONS]>([Row::default(); MAX_EQUATIONS]);
        let mut fleeting = Bundle::<f32>(Row::default());
        let mut passing = Row::default();
        for (lane, equations) in stages.equations_of(index).iter().enumerate().take(lanes.into()) {
            // What does not last of a push is taken back after the drift.
            passing.0[lane] = if self.0 == Pass::Relax { equations.passing } else { 0.0 };
            fleeting.0.0[lane] = equations.fleeting;
            for (row, equation) in impulses.0.iter_mut().zip(&equations.all[..equations.count]) {
                row.0[lane] = equation.impulse;
            }
        }
        if is_joint {
            let (batch, work, _) = stages.joint_batch(batch);
            S::credit_joints::<L>(work.wide::<L>(), batch.size, self.0, impulses.wide::<L>(), *fleeting.wide::<L>());
        } else {
            let (batch, work, _) = stages.contact_batch(batch);
            S::credit_contacts::<L>(work.wide::<L>(), batch.size.into(), impulses.wide::<L>(), L::load(&passing));
        }
    }
}
