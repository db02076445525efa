//! The order of the solver's stages, and who runs them.

use super::direct::{Equations, MAX_EQUATIONS, System};
use super::links::LinkWork;
use super::plan::{Colour, GROUP_WEIGHT, Group, Plan};
use super::seats::{COLUMNS, Columns};
use super::stages::{
    Absorb, AimJoints, Bounce, Credit, Kick, Load, Move, PrepareContacts, PushContacts, RelaxContacts, Report,
    SolveJoints, Stage, Stages, StateEquations, Unload,
};
use super::{Host, KickInputs, Pass, Substep, Visit};
use crate::lanes::{Bundle, LANES, Record, Simd};
use crate::rigid::events::Felt;
use crate::rigid::{Body, BodyDef, BodyKind, Drift, Space, State};
use crate::workers::{Shared, Team};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// How often an impact can be passed on within a substep. Each round carries it across every colour.
const BOUNCE_ROUNDS: usize = 32;
/// The fewest batches that are worth handing to another thread.
const BODY_GRAIN: usize = 24;
const CONSTRAINT_GRAIN: usize = 12;

/// The solver's buffers. They hold nothing that the next step needs.
pub struct Solver<S: Space> {
    pub plan: Plan,
    /// By slot.
    pub reports: Vec<Report>,
    /// By the seat of the pair.
    pub felt: Vec<Felt>,
    twists: [Vec<S::Twist>; COLUMNS],
    stances: Vec<S::Stance>,
    body_work: Vec<Bundle<S::BodyWork>>,
    contact_work: Vec<Bundle<S::ContactWork>>,
    joint_work: Vec<Bundle<S::JointWork>>,
    link_work: Vec<LinkWork>,
    hosts: Vec<Host>,
    equations: Vec<Equations>,
    systems: Vec<System>,
}

impl<S: Space> Default for Solver<S> {
    fn default() -> Self {
        Self {
            plan: Plan::default(),
            reports: Vec::new(),
            felt: Vec::new(),
            twists: Default::default(),
            stances: Vec::new(),
            body_work: Vec::new(),
            contact_work: Vec::new(),
            joint_work: Vec::new(),
            link_work: Vec::new(),
            hosts: Vec::new(),
            equations: Vec::new(),
            systems: Vec::new(),
        }
    }
}

/// Makes a buffer at least `len` long. Its contents do not matter.
fn provide<T: Clone>(buffer: &mut Vec<T>, len: usize, filler: T) -> Shared<'_, T> {
    if buffer.len() < len {
        buffer.resize(len, filler);
    }
    Shared::new(buffer)
}

impl<S: Space> Solver<S> {
    /// Takes every awake dynamic body through one step.
    pub fn solve(&mut self, state: &mut State<S>, drifts: &[Drift<f32>], step: Substep, simd: Simd, team: &Team) {
        let (plan, slots) = (&self.plan, self.plan.slots.len());
        // The first batch of slots is never written, so it keeps these fillers, which describe a fixed body.
        let columns = Columns {
            twists: self.twists.each_mut().map(|column| provide(column, slots, Record::zeroed())),
            stances: provide(&mut self.stances, slots, S::fixed_stance()),
        };
        self.systems.resize_with(self.systems.len().max(plan.clusters.all().len()), System::default);
        let no_equations = Equations { count: 0, passing: 0.0, fleeting: 0.0, all: [Record::zeroed(); MAX_EQUATIONS] };
        self.felt.clear();
        self.link_work.clear();
        self.link_work.extend(plan.links.iter().map(|tie| LinkWork::new(state.links[tie.index], &step)));
        let stages = Stages {
            firm_step: step.firm(),
            equations: provide(&mut self.equations, plan.direct_batches.len() * LANES, no_equations),
            systems: Shared::new(&mut self.systems),
            plan,
            step,
            simd,
            columns,
            body_work: provide(&mut self.body_work, slots / LANES, Bundle::default()),
            contact_work: provide(&mut self.contact_work, plan.contacts.len(), Bundle::default()),
            joint_work: provide(&mut self.joint_work, plan.joints.len(), Bundle::default()),
            link_work: Shared::new(&mut self.link_work),
            extras: &state.extras,
            hosts: provide(&mut self.hosts, plan.host_slots.len(), Host::default()),
            awake: &state.awake.bodies,
            bodies: Shared::new(state.bodies.pinned_mut()),
            nobody: Body::new(&BodyDef::new(BodyKind::Static)),
            joints: Shared::new(state.joints.pinned_mut()),
            manifolds: Shared::new(&mut state.pairs.manifolds),
            drifts,
            felt: provide(&mut self.felt, drifts.len(), Felt::NOTHING),
            reports: provide(&mut self.reports, slots, Report::default()),
        };

        let total: u32 = plan.groups.iter().map(|group| group.weight).sum();
        let large = (2 * GROUP_WEIGHT).max(total / (3 * team.size() as u32));
        let is_large = |group: &Group| group.weight > large;
        for group in plan.groups.iter().filter(|group| is_large(group)) {
            Schedule { stages: &stages, group, team }.run();
        }
        team.share(0..plan.groups.len(), 1, |_, block| {
            for group in plan.groups[block].iter().filter(|group| !is_large(group)) {
                Schedule { stages: &stages, group, team: &Team::alone() }.run();
            }
        });
        plan.links.iter().zip(&self.link_work).for_each(|(tie, work)| state.links[tie.index] = work.finish(&step));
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
        let Group { jointed, bouncy, .. } = *self.group;
        self.bodies(Load);
        self.constraints(Some(AimJoints { first: true }), Some(PrepareContacts));
        self.group.links.clone().for_each(|link| self.stages.aim_link(link, true));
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

    fn solve_directly(&self, pass: Pass, first: bool) {
        let (stages, Group { direct_batches, clusters, .. }) = (self.stages, self.group);
        self.team.share(direct_batches.clone(), CONSTRAINT_GRAIN, |_, block| stages.run(StateEquations(pass), block));
        self.team.share(clusters.clone(), 1, |_, block| {
            block.for_each(|cluster| stages.solve_cluster(cluster, pass, first))
        });
        self.team.share(direct_batches.clone(), 4 * CONSTRAINT_GRAIN, |_, block| stages.run(Credit(pass), block));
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
        self.team.share(self.group.bodies.clone(), BODY_GRAIN, |_, batches| stages.run(stage, batches));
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
