//! The solver's stages: each runs one kernel over some batches.
//!
//! Invariant: calls that run at the same time are on different groups, on different clusters, or of one stage on
//! disjoint batches. Those are of one colour, unless the stage writes to no slot. The plan then guarantees that they
//! share no slot that either writes, and no manifold, joint, link or equation. `schedule` is the only caller, and
//! `Plan::validate` checks the plan.

mod bodies;
mod constraints;
mod direct;
mod guests;
mod jolts;
mod links;

pub use bodies::{Absorb, Kick, Load, Move, Unload};
pub use constraints::{AimJoints, Bounce, PrepareContacts, PushContacts, RelaxContacts, SolveJoints};
pub use direct::{Credit, StateEquations};
pub use jolts::FindJolts;

use super::direct::{Equations, System};
use super::links::LinkWork;
use super::plan::{Batch, Group, Plan};
use super::seats::{COLUMNS, Columns, READ_ONLY, Seats};
use super::{Host, Report, Substep};
use crate::lanes::{Bundle, Kernel, LANES, Lanes, Record, Row, Simd, prefetch, prefetch_start};
use crate::rigid::events::Felt;
use crate::rigid::{Body, Drift, Joint, Manifold, Space};
use crate::store::NONE;
use crate::workers::Shared;
use std::ops::{Deref, Range};

/// What the stages of all groups work on.
pub struct Commons<'a, S: Space> {
    pub plan: &'a Plan,
    pub step: Substep,
    /// The same for direct batches.
    pub firm_step: Substep,
    pub simd: Simd,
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
    /// By cluster.
    pub systems: Shared<'a, System>,
    /// By seat.
    pub reports: Shared<'a, Report>,
}

/// The memory in which one group at a time is solved. It holds nothing that the next one needs.
pub struct Desk<S: Space> {
    twists: [Vec<S::Twist>; COLUMNS],
    stances: Vec<S::Stance>,
    body_work: Vec<Bundle<S::BodyWork>>,
    contact_work: Vec<Bundle<S::ContactWork>>,
    joint_work: Vec<Bundle<S::JointWork>>,
    equations: Vec<Equations>,
    jolted: Vec<[bool; LANES]>,
}

impl<S: Space> Default for Desk<S> {
    fn default() -> Self {
        let (twists, stances, body_work, contact_work, joint_work, equations, jolted) = Default::default();
        Self { twists, stances, body_work, contact_work, joint_work, equations, jolted }
    }
}

/// Makes a buffer at least `len` long. Its contents do not matter.
pub fn provide<T>(buffer: &mut Vec<T>, len: usize, filler: impl FnMut() -> T) -> Shared<'_, T> {
    if buffer.len() < len {
        buffer.resize_with(len, filler);
    }
    Shared::new(buffer)
}

/// One group at a desk.
pub struct Stages<'a, S: Space> {
    commons: &'a Commons<'a, S>,
    slots: &'a [u32],
    joint_batches: &'a [Batch],
    contact_batches: &'a [Batch],
    direct_batches: &'a [(bool, usize)],
    columns: Columns<'a, S>,
    body_work: Shared<'a, Bundle<S::BodyWork>>,
    contact_work: Shared<'a, Bundle<S::ContactWork>>,
    joint_work: Shared<'a, Bundle<S::JointWork>>,
    /// By the lanes of the direct batches.
    equations: Shared<'a, Equations>,
    /// By slot.
    jolted: Shared<'a, [bool; LANES]>,
}

impl<'a, S: Space> Deref for Stages<'a, S> {
    type Target = Commons<'a, S>;
    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.commons
    }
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
    pub fn new(commons: &'a Commons<'a, S>, group: &Group, desk: &'a mut Desk<S>) -> Self {
        let (plan, slots) = (commons.plan, group.slots.len());
        let no_equations = || Equations { count: 0, passing: 0.0, fleeting: 0.0, all: Record::zeroed() };
        Self {
            commons,
            slots: &plan.slots[group.slots.clone()],
            joint_batches: &plan.joints[group.joints.clone()],
            contact_batches: &plan.contacts[group.contacts.clone()],
            direct_batches: &plan.direct_batches[group.direct_batches.clone()],
            // The first batch of slots is never written, so it keeps these fillers, which describe a fixed body.
            columns: Columns {
                twists: desk.twists.each_mut().map(|column| provide(column, slots, Record::zeroed)),
                stances: provide(&mut desk.stances, slots, S::fixed_stance),
            },
            body_work: provide(&mut desk.body_work, slots / LANES, Bundle::default),
            contact_work: provide(&mut desk.contact_work, group.contacts.len(), Bundle::default),
            joint_work: provide(&mut desk.joint_work, group.joints.len(), Bundle::default),
            equations: provide(&mut desk.equations, group.direct_batches.len() * LANES, no_equations),
            jolted: provide(&mut desk.jolted, slots / LANES, Default::default),
        }
    }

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
        let batch = &self.contact_batches[index];
        // SAFETY: by the module's invariant, the batch is this call's alone.
        (batch, unsafe { self.contact_work.get_mut(index) }, self.ends(batch))
    }

    #[inline(always)]
    fn joint_batch(&self, index: usize) -> (&Batch, &'a mut Bundle<S::JointWork>, [Seats<'_, S>; 2]) {
        let batch = &self.joint_batches[index];
        // SAFETY: by the module's invariant, the batch is this call's alone.
        (batch, unsafe { self.joint_work.get_mut(index) }, self.ends(batch))
    }

    #[inline(always)]
    fn ends<'s>(&'s self, batch: &'s Batch) -> [Seats<'s, S>; 2] {
        // SAFETY: by the module's invariant, no batch in progress writes to a slot of another.
        unsafe { [Seats::new(&self.columns, &batch.slots[0]), Seats::new(&self.columns, &batch.slots[1])] }
    }

    #[inline(always)]
    fn step_of(&self, batch: &Batch) -> &Substep {
        if batch.direct { &self.firm_step } else { &self.step }
    }

    #[inline(always)]
    fn prefetch_contacts(&self, index: usize) {
        let size = self.contact_batches[index].size;
        prefetch_start(self.contact_work.address(index), S::contact_numbers(size.into()) * size_of::<Row>());
    }

    #[inline(always)]
    fn prefetch_joints(&self, index: usize) {
        let class = self.joint_batches[index].size;
        prefetch_start(self.joint_work.address(index), S::joint_numbers(class) * size_of::<Row>());
    }

    #[inline(always)]
    fn prefetch_bodies(&self, index: usize) {
        for &seat in self.slots[index * LANES..][..LANES].iter().filter(|&&seat| seat != NONE) {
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
