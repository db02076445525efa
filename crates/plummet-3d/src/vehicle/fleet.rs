//! A world's vehicles, and where they enter a step.

use super::machine::{Controls, Machine};
use super::probe::{self, Buffers};
use super::solve::Run;
use crate::world::State;
use plummet_core::Vec3;
use plummet_core::math::Aabb;
use plummet_core::rigid::solver::{Host, Substep, Visit};
use plummet_core::rigid::{Digest, Role};
use plummet_core::store::{Arena, Mirror, NONE, Tracked};
use plummet_core::workers::{PerWorker, Team};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A wheel costs about as much as this many bodies.
const WHEEL_WEIGHT: u32 = 6;
/// The fewest vehicles whose probes are worth handing to another thread.
const GRAIN: usize = 8;

#[derive(Default)]
pub(crate) struct Fleet {
    pub(super) machines: Arena<Machine>,
    /// For each body up to the last chassis, its vehicle or [`NONE`].
    by_body: Tracked<u32>,
    /// Bodies that have been woken or edited since the last look at the sleeping vehicles, with repeats.
    pub(super) disturbed: Vec<u32>,
}

impl Mirror for Fleet {
    fn mirror(&mut self, source: &Self, related: bool) {
        let Self { machines, by_body, disturbed } = self;
        machines.mirror(&source.machines, related);
        by_body.mirror(&source.by_body, related);
        disturbed.clone_from(&source.disturbed);
    }
}

impl Fleet {
    pub(super) fn insert(&mut self, machine: Machine) -> u32 {
        let index = self.machines.insert(machine);
        self.mount(index);
        index
    }

    /// Notes a vehicle under its chassis.
    pub(super) fn mount(&mut self, index: u32) {
        let chassis = self.machines[index].hull.chassis;
        (self.by_body.count()..chassis).for_each(|body| self.by_body.put(body, NONE));
        self.by_body.put(chassis, index);
    }

    pub(super) fn on(&self, body: u32) -> Option<u32> {
        self.by_body.as_slice().get(body as usize).copied().filter(|&index| index != NONE)
    }

    /// A vehicle goes with its chassis.
    pub fn forget_body(&mut self, body: u32) {
        if let Some(index) = self.on(body) {
            self.machines.remove(index);
            self.by_body[body] = NONE;
        }
    }

    pub fn note_disturbed(&mut self, body: u32) {
        if self.machines.count() == 0 {
            return;
        }
        // Edits without a step must not grow the list for ever.
        if self.disturbed.len() == self.disturbed.capacity() {
            self.disturbed.sort_unstable();
            self.disturbed.dedup();
            self.disturbed.reserve(self.disturbed.len());
        }
        self.disturbed.push(body);
    }

    pub fn digest(&self, digest: &mut impl Digest) {
        for index in self.machines.indices() {
            let machine = &self.machines[index];
            let Controls { throttle, steering, brake, hand_brake } = machine.hull.controls;
            digest.object("vehicle", self.machines.id(index), None);
            digest.field("controls", [throttle, steering, brake, hand_brake]);
            digest.field("wheels", machine.numbers());
        }
    }

    pub fn count(&self) -> usize {
        self.machines.count()
    }
}

/// Buffers that a step reuses. Nothing in them changes a later step's result.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The vehicles in this step. Each has the run at its place, which only one worker at a time locks.
    active: Vec<u32>,
    runs: Vec<Mutex<Run>>,
    buffers: PerWorker<Buffers>,
    woken: Vec<u32>,
    near: Vec<u32>,
}

impl Scratch {
    fn run(&self, place: usize) -> MutexGuard<'_, Run> {
        self.runs[place].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn visit(&self, place: usize, visit: Visit, hosts: &mut [Host], step: &Substep) {
        self.run(place).visit(visit, hosts, step);
    }

    pub fn is_restless(&self, place: usize) -> bool {
        self.run(place).is_restless()
    }

    /// Prepares the vehicles on these seats of the awake list, and gives their places.
    fn prepare(&mut self, state: &State, seats: Range<usize>, dt: f32, team: &Team) -> Range<usize> {
        let (fleet, first) = (&state.extras.fleet, self.active.len());
        let bodies = state.awake.bodies[seats].iter();
        self.active.extend(bodies.filter_map(|&body| fleet.on(body).filter(|_| state.bodies[body].is_dynamic())));
        self.runs.resize_with(self.runs.len().max(self.active.len()), Mutex::default);
        self.buffers.provide(team.size());
        team.share(first..self.active.len(), GRAIN, |worker, places| {
            let buffers = &mut self.buffers.of(worker);
            places.for_each(|place| self.run(place).prepare(state, &fleet.machines[self.active[place]], dt, buffers));
        });
        first..self.active.len()
    }
}

/// Wakes the vehicles whose ground has been disturbed, or no longer collides with them.
fn rouse(state: &mut State, woken: &mut Vec<u32>) {
    while !state.extras.fleet.disturbed.is_empty() {
        state.extras.fleet.disturbed.sort_unstable();
        let Fleet { machines, disturbed, .. } = &state.extras.fleet;
        let sleepers = machines.indices().map(|index| &machines[index]).filter(|own| state.is_asleep(own.hull.chassis));
        woken.extend(sleepers.filter(|own| is_unsettled(state, own, disturbed)).map(|own| own.hull.chassis));
        // Waking lists bodies again, and others may be parked on those.
        state.extras.fleet.disturbed.clear();
        woken.drain(..).for_each(|chassis| state.wake(chassis));
    }
}

/// Stops the wheels of vehicles that an edit has put to sleep, and wakes those that a kinematic body comes up to.
fn watch_sleepers(state: &mut State, Scratch { woken, near, .. }: &mut Scratch) {
    let machines = &state.extras.fleet.machines;
    woken.extend(machines.indices().filter(|&index| state.is_asleep(machines[index].hull.chassis)));
    for index in woken.drain(..) {
        let machine = &state.extras.fleet.machines[index];
        let (chassis, is_rolling) = (machine.hull.chassis, machine.rotors.iter().any(|rotor| rotor.speed != 0.0));
        let pose = state.bodies[chassis].pose();
        let boxes =
            machine.wheels().map(|wheel| Aabb::around(pose.rotation * wheel.place(), Vec3::splat(wheel.radius)));
        near.clear();
        state.parts_near(boxes.fold(Aabb::EMPTY, Aabb::union).placed(pose.position), near);
        let moves = |body: u32| {
            state.awake.has(body) && !state.bodies[body].is_dynamic() && state.bodies[body].role != Role::Character
        };
        let mut movers = near.iter().filter(|&&part| moves(state.parts[part].body));
        if movers.any(|&part| probe::deputy(state, chassis).is_some_and(|own| state.may_collide([own, part]))) {
            state.wake_dynamic(chassis);
        }
        if is_rolling {
            state.extras.fleet.machines[index].reset();
        }
    }
}

fn is_unsettled(state: &State, machine: &Machine, disturbed: &[u32]) -> bool {
    let is_disturbed = |body: u32| disturbed.binary_search(&body).is_ok();
    let chassis = machine.hull.chassis;
    let collides = |body: u32, collider: u32| {
        let part = state.parts_of(body).find(|&part| state.parts[part].collider == collider);
        probe::deputy(state, chassis).zip(part).is_some_and(|(own, part)| state.may_collide([own, part]))
    };
    let mut grounds = machine.corners.iter().filter_map(|corner| corner.ground);
    state.bodies[chassis].is_dynamic()
        && grounds.any(|ground| {
            state.infos.find(ground.body).is_none_or(is_disturbed)
                || (is_disturbed(chassis) && !collides(ground.body.index, ground.collider.index))
        })
}

/// Finds the ground under the awake vehicles, wakes it, and gives `add` each one's place, hosts and weight. Those on the
/// first `seen` seats have been through this already.
pub(crate) fn invite(
    state: &mut State,
    seen: Option<usize>,
    dt: f32,
    team: &Team,
    mut add: impl FnMut(usize, &[u32], u32),
) {
    if seen.is_none() {
        state.extras.vehicle_scratch.active.clear();
    }
    if state.extras.fleet.machines.count() == 0 {
        return;
    }
    let (mut scratch, mut seen) = (std::mem::take(&mut state.extras.vehicle_scratch), seen.unwrap_or(0));
    watch_sleepers(state, &mut scratch);
    rouse(state, &mut scratch.woken);
    while seen < state.awake.bodies.len() {
        let seats = std::mem::replace(&mut seen, state.awake.bodies.len())..seen;
        for place in scratch.prepare(state, seats, dt, team) {
            let run = scratch.run(place);
            for &host in &run.hosts {
                if !state.awake.has(host) {
                    state.wake(host);
                }
            }
            add(place, &run.hosts, WHEEL_WEIGHT * run.machine.corners.len() as u32);
        }
        rouse(state, &mut scratch.woken);
    }
    state.extras.vehicle_scratch = scratch;
}

/// Copies the step's runs back, once it is known who sleeps.
pub(crate) fn keep_results(state: &mut State) {
    let extras = &mut state.extras;
    for (place, &index) in extras.vehicle_scratch.active.iter().enumerate() {
        let (run, machine) = (extras.vehicle_scratch.run(place), &mut extras.fleet.machines[index]);
        if run.machine.numbers().all(f32::is_finite) {
            machine.clone_from(&run.machine);
        } else {
            machine.reset();
        }
        if !state.awake.has(machine.hull.chassis) {
            machine.halt();
        }
    }
}
