//! The solver's stages: each runs one kernel over some batches.
//!
//! Invariant: calls that run at the same time are either on different groups, or are of one stage and one colour on
//! disjoint batches. The plan then guarantees that they share no slot that either writes, and no manifold, joint or
//! dynamic body. `schedule` is the only caller, and `Plan::validate` checks the plan.

mod bodies;
mod constraints;
mod direct;
mod guests;
mod links;

pub use bodies::{Absorb, Kick, Load, Move, Report, Unload};
pub use constraints::{AimJoints, Bounce, PrepareContacts, PushContacts, RelaxContacts, SolveJoints};
pub use direct::{Credit, StateEquations};

use super::direct::{Equations, System};
use super::links::LinkWork;
use super::plan::{Batch, Plan};
use super::seats::{Columns, READ_ONLY, Seats};
use super::{Host, Substep};
use crate::lanes::{Bundle, Kernel, LANES, Lanes, Row, Simd, prefetch, prefetch_start};
use crate::rigid::events::Felt;
use crate::rigid::{Body, Drift, Joint, Manifold, Space};
use crate::store::NONE;
use crate::workers::Shared;
use std::ops::Range;

/// Everything that the stages work on.
pub struct Stages<'a, S: Space> {
    pub plan: &'a Plan,
    pub step: Substep,
    /// The same for direct batches.
    pub firm_step: Substep,
    pub simd: Simd,
    pub columns: Columns<'a, S>,
    pub body_work: Shared<'a, Bundle<S::BodyWork>>,
    pub contact_work: Shared<'a, Bundle<S::ContactWork>>,
    pub joint_work: Shared<'a, Bundle<S::JointWork>>,
    pub link_work: Shared<'a, LinkWork>,
    pub extras: &'a S::Extras,
    /// Those of all guests, end to end.
    pub hosts: Shared<'a, Host>,
    /// The bodies' indices, by seat.
    pub awake: &'a [u32],
    pub bodies: Shared<'a, Body>,
    /// What stands in the slots that have no body.
    pub nobody: Body,
    pub joints: Shared<'a, Option<Joint<S>>>,
    pub manifolds: Shared<'a, Manifold<f32>>,
    pub drifts: &'a [Drift<f32>],
    /// By the seat of the pair.
    pub felt: Shared<'a, Felt>,
    /// By the lanes of the direct batches.
    pub equations: Shared<'a, Equations>,
    /// By cluster.
    pub systems: Shared<'a, System>,
    /// By slot.
    pub reports: Shared<'a, Report>,
}

/// One kernel on one batch.
pub trait Stage<S: Space>: Copy + Sync {
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize);

    /// Asks for what a batch will read.
    #[inline(always)]
    fn prefetch(self, _stages: &Stages<S>, _index: usize) {}
}

struct Run<'a, S: Space, T>(&'a Stages<'a, S>, T, Range<usize>);

impl<S: Space, T: Stage<S>> Kernel for Run<'_, S, T> {
    type Output = ();
    #[inline(always)]
    fn run<L: Lanes>(self) {
        for index in self.2.clone() {
            if index + 1 < self.2.end {
                self.1.prefetch(self.0, index + 1);
            }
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

    #[inline(always)]
    fn step_of(&self, batch: &Batch) -> &Substep {
        if batch.is_direct() { &self.firm_step } else { &self.step }
    }

    #[inline(always)]
    fn prefetch_contacts(&self, index: usize) {
        let size = self.plan.contacts[index].size;
        prefetch_start(self.contact_work.address(index), S::contact_numbers(size.into()) * size_of::<Row>());
    }

    #[inline(always)]
    fn prefetch_joints(&self, index: usize) {
        let class = self.plan.joints[index].size;
        prefetch_start(self.joint_work.address(index), S::joint_numbers(class) * size_of::<Row>());
    }

    #[inline(always)]
    fn prefetch_bodies(&self, index: usize) {
        for &seat in self.plan.slots[index * LANES..][..LANES].iter().filter(|&&seat| seat != NONE) {
            prefetch(self.bodies.address(self.awake[(seat & !READ_ONLY) as usize] as usize));
        }
    }

    /// A body of the caller's own group, or one that is not dynamic.
    #[inline(always)]
    fn body(&self, index: u32) -> &Body {
        // SAFETY: only `Unload` writes to bodies: to dynamic ones, as the last stage of their group.
        unsafe { self.bodies.get(index as usize) }
    }
}
