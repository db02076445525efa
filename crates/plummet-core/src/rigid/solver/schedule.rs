//! The order of the solver's stages, and who runs them.

use super::direct::System;
use super::links::LinkWork;
use super::plan::{Colour, GROUP_WEIGHT, Group, Plan};
use super::stages::{
    Absorb, AimJoints, Bounce, Commons, Credit, Desk, FindJolts, Kick, Load, Move, PrepareContacts, PushContacts,
    RelaxContacts, SolveJoints, Stage, Stages, StateEquations, Unload, provide,
};
use super::{Host, KickInputs, Pass, Report, Substep, Visit};
use crate::lanes::{LANES, Simd};
use crate::rigid::events::Felt;
use crate::rigid::{Body, BodyDef, BodyKind, Drift, Space, State};
use crate::workers::{PerWorker, Shared, Team};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// How often an impact can be passed on within a substep. Each round carries it across every colour.
const BOUNCE_ROUNDS: usize = 32;
/// Through how many light bodies in a row the forgetting of forces can spread.
const JOLT_ROUNDS: usize = 8;
/// The fewest batches that are worth handing to another thread.
const BODY_GRAIN: usize = 24;
const CONSTRAINT_GRAIN: usize = 12;

/// The solver's buffers. They hold nothing that the next step needs.
#[derive(Default)]
pub struct Solver<S: Space> {
    pub plan: Plan,
    /// By seat.
    pub reports: Vec<Report>,
    /// By the seat of the pair.
    pub felt: Vec<Felt>,
    desks: PerWorker<Desk<S>>,
    link_work: Vec<LinkWork>,
    hosts: Vec<Host>,
    systems: Vec<System>,
}

impl<S: Space> Solver<S> {
    /// Takes every awake dynamic body through one step.
    pub fn solve(&mut self, state: &mut State<S>, drifts: &[Drift<f32>], step: Substep, simd: Simd, team: &Team) {
        let plan = &self.plan;
        self.desks.provide(team.size());
        self.felt.resize(drifts.len(), Felt::NOTHING);
        team.fill(&mut self.felt, 4096, |_| Felt::NOTHING);
        self.reports.clear();
        self.reports.resize(state.awake.bodies.len(), Report::default());
        self.link_work.clear();
        self.link_work.extend(plan.links.iter().map(|tie| LinkWork::new(state.links[tie.index], &step)));
        let commons = Commons {
            firm_step: step.firm(),
            systems: provide(&mut self.systems, plan.clusters.all().len(), System::default),
            plan,
            step,
            simd,
            link_work: Shared::new(&mut self.link_work),
            extras: &state.extras,
            hosts: provide(&mut self.hosts, plan.host_slots.len(), Host::default),
            awake: &state.awake.bodies,
            bodies: Shared::new(state.bodies.pinned_mut()),
            nobody: Body::new(&BodyDef::new(BodyKind::Static)),
            joints: Shared::new(state.joints.pinned_mut()),
            manifolds: Shared::new(&mut state.pairs.manifolds),
            drifts,
            felt: Shared::new(&mut self.felt),
            reports: Shared::new(&mut self.reports),
        };
        solve_groups(&commons, &self.desks, team);
        plan.links.iter().zip(&self.link_work).for_each(|(tie, work)| state.links[tie.index] = work.finish(&step));
    }
}

/// The helpers take the small groups, one each, and then join the leader on the large ones.
fn solve_groups<S: Space>(commons: &Commons<S>, desks: &PerWorker<Desk<S>>, team: &Team) {
    let groups = &commons.plan.groups;
    let total: u32 = groups.iter().map(|group| group.weight).sum();
    let large = (2 * GROUP_WEIGHT).max(total / (3 * team.size() as u32));
    let solve = |worker: usize, group: &Group, team: &Team| {
        Schedule { stages: &Stages::new(commons, group, &mut desks.of(worker)), group, team }.run();
    };
    let if_small = |worker: usize, index: usize| {
        if groups[index].weight <= large {
            solve(worker, &groups[index], &Team::alone());
        }
    };
    let all_large = || groups.iter().filter(|group| group.weight > large).for_each(|group| solve(0, group, team));
    if groups.len() > 1 {
        team.meanwhile(groups.len(), if_small, all_large);
    } else {
        all_large();
        (0..groups.len()).for_each(|only| if_small(0, only));
    }
}

/// One group on its way through a step.
struct Schedule<'a, S: Space> {
    stages: &'a Stages<'a, S>,
    group: &'a Group,
    team: &'a Team<'a>,
}

/// The stage for a kind of constraint that has nothing to do.
const SKIP: Option<Load> = None;

impl<S: Space> Schedule<'_, S> {
    fn run(&self) {
        let (jointed, bouncy) = (!self.group.joints.is_empty(), self.group.bouncy);
        self.prepare();
        for _ in (0..JOLT_ROUNDS).take_while(|_| self.has_jolts() && self.stages.forget_jolting_forces()) {
            self.prepare();
        }
        self.visit_guests(Visit::Start, false);
        for substep in 1..=self.stages.step.count {
            let last = substep == self.stages.step.count;
            self.bodies(Kick(KickInputs {
                pending: substep == 1 || jointed || !self.group.clusters.is_empty(),
                bouncy,
            }));
            if bouncy {
                self.bounce();
            }
            self.visit_guests(Visit::Push, substep > 1);
            self.solve_directly(Pass::Push, substep == 1);
            self.relax_links(Pass::Push);
            self.constraints(Some(SolveJoints { pass: Pass::Push, last: false }), Some(PushContacts));
            self.bodies(Move { joints: jointed });
            self.group.clusters.clone().for_each(|cluster| self.stages.settle_cluster(cluster));
            if jointed {
                self.constraints(Some(AimJoints { first: false }), SKIP);
                self.group.links.clone().for_each(|link| self.stages.aim_link(link, false));
            }
            self.visit_guests(Visit::Relax, true);
            self.solve_directly(Pass::Relax, false);
            self.relax_links(Pass::Relax);
            self.constraints(Some(SolveJoints { pass: Pass::Relax, last }), Some(RelaxContacts { last }));
        }
        self.bodies(Unload);
    }

    /// Takes up the bodies, and the last step's forces as a first guess.
    fn prepare(&self) {
        self.bodies(Load);
        self.constraints(Some(AimJoints { first: true }), Some(PrepareContacts));
        self.group.links.clone().for_each(|link| self.stages.aim_link(link, true));
    }

    fn has_jolts(&self) -> bool {
        let found = AtomicBool::new(false);
        self.bodies(FindJolts(&found));
        found.into_inner()
    }

    fn solve_directly(&self, pass: Pass, first: bool) {
        let (stages, Group { direct_batches, clusters, .. }) = (self.stages, self.group);
        if clusters.is_empty() {
            return;
        }
        self.team.share(0..direct_batches.len(), CONSTRAINT_GRAIN, |_, block| stages.run(StateEquations(pass), block));
        self.team.share(clusters.clone(), 1, |_, block| {
            block.for_each(|cluster| stages.solve_cluster(cluster, pass, first))
        });
        self.team.share(0..direct_batches.len(), 4 * CONSTRAINT_GRAIN, |_, block| stages.run(Credit(pass), block));
    }

    fn visit_guests(&self, visit: Visit, moved: bool) {
        for &(_, guest) in &self.stages.plan.guests_by_group[self.group.guests.clone()] {
            self.stages.visit_guest(guest as usize, visit, moved, self.team);
        }
    }

    fn relax_links(&self, pass: Pass) {
        self.group.links.clone().for_each(|link| self.stages.relax_link(link, pass));
    }

    fn bounce(&self) {
        let bounced = AtomicBool::new(false);
        let rounds = (0..BOUNCE_ROUNDS).take_while(|_| {
            let colours = self.stages.plan.colours[self.group.colours.clone()].iter();
            colours.filter(|colour| colour.bouncy).for_each(|colour| self.colour(colour, SKIP, Some(Bounce(&bounced))));
            bounced.swap(false, Relaxed)
        });
        if rounds.count() > 0 {
            self.bodies(Absorb);
        }
    }

    fn bodies(&self, stage: impl Stage<S>) {
        let stages = self.stages;
        self.team.share(1..self.group.slots.len() / LANES, BODY_GRAIN, |_, batches| stages.run(stage, batches));
    }

    /// Goes through the colours in order.
    fn constraints(&self, on_joints: Option<impl Stage<S>>, on_contacts: Option<impl Stage<S>>) {
        for colour in &self.stages.plan.colours[self.group.colours.clone()] {
            self.colour(colour, on_joints, on_contacts);
        }
    }

    fn colour(&self, colour: &Colour, on_joints: Option<impl Stage<S>>, on_contacts: Option<impl Stage<S>>) {
        let stages = self.stages;
        let joints = on_joints.map_or(0, |_| colour.joints.len());
        let contacts = on_contacts.map_or(0, |_| colour.contacts.len());
        let grain = if colour.serial { joints + contacts + 1 } else { CONSTRAINT_GRAIN };
        // The colour's joints and contacts are shared out as one list.
        self.team.share(0..joints + contacts, grain, |_, block| {
            if let Some(stage) = on_joints {
                let first = colour.joints.start;
                stages.run(stage, first + block.start.min(joints)..first + block.end.min(joints));
            }
            if let Some(stage) = on_contacts {
                let first = colour.contacts.start;
                stages.run(stage, first + block.start.saturating_sub(joints)..first + block.end.saturating_sub(joints));
            }
        });
    }
}
