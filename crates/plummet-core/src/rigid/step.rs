//! One step, as a list of stages.

use super::momentum::Tumbler;
use super::pairs::Tidying;
use super::relative::Relative;
use super::solver::{Guests, Report, Solver, Substep};
use super::sweep::Stop;
use super::tolerance::FREE_REST_SPEED;
use super::{Drift, Extras, Rigid, Space, State, character, events};
use crate::math::{Aabb, Quat};
use crate::store::Id;
use crate::workers::{PerWorker, Stopwatch, Team};
use std::time::Duration;

/// With fewer awake bodies and pairs than this for each, more threads cost more than they save.
const WORK_PER_THREAD: usize = 400;
/// A character costs about as much as this many of those.
const WORK_OF_CHARACTER: usize = 10;

/// How long the stages took, over all the steps of the last call. Zero on `wasm32`, which has no clock.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Timings {
    /// Moving characters.
    pub characters: Duration,
    /// Updating boxes and finding pairs.
    pub broad_phase: Duration,
    /// Finding the points of contact.
    pub narrow_phase: Duration,
    /// Finding islands, colouring and batching.
    pub islands: Duration,
    /// The substeps.
    pub solve: Duration,
    /// Checking the paths of fast bodies.
    pub sweeps: Duration,
    /// Putting islands to sleep.
    pub sleep: Duration,
    /// Finding contact and sensor events. Unless there are characters, the broad phase's tree is updated meanwhile.
    pub events: Duration,
    /// The part of the total in which threads shared the work. More of them would not shorten the rest.
    pub shared: Duration,
}

impl Timings {
    /// All stages together.
    pub fn total(&self) -> Duration {
        let contacts = self.broad_phase + self.narrow_phase;
        self.characters + contacts + self.islands + self.solve + self.sweeps + self.sleep + self.events
    }
}

/// One worker's buffers.
#[derive(Default)]
pub struct WorkerScratch<S: Space> {
    pub geometry: S::Scratch,
    /// Pairs that are to be compared, by their places in a block.
    pub due: Vec<(usize, Relative)>,
    pub keys: Vec<u64>,
    pub boxes: Vec<(u32, Aabb)>,
    /// Pairs that are to leave the awake list, and whether for good.
    pub retiring: Vec<(u32, bool)>,
    pub stops: Vec<Stop>,
    pub events: events::Buffers,
    pub characters: character::Buffers,
    pub changed: bool,
}

/// Buffers that a step reuses. They hold nothing that the next step needs.
#[derive(Default)]
pub struct Scratch<S: Space> {
    pub workers: PerWorker<WorkerScratch<S>>,
    pub keys: Vec<u64>,
    pub retiring: Vec<(u32, bool)>,
    /// By the seat of the pair.
    pub drifts: Vec<Drift<f32>>,
    pub solver: Solver<S>,
    pub bodies: Vec<u32>,
    pub boxes: Vec<(u32, Aabb)>,
    pub stops: Vec<Stop>,
    pub tumblers: Vec<Tumbler>,
    pub events: events::Buffers,
    tidying: Tidying,
    pub characters: character::Buffers,
    pub guests: Guests,
    restless_islands: Vec<bool>,
    /// Those that the last step has put to sleep.
    pub(super) sleepers: Vec<Id>,
}

impl<S: Space> Rigid<S> {
    pub(super) fn run_stages(&mut self, dt: f32) {
        let Self { state, scratch, timings, workers, simd, .. } = self;
        let work = state.awake.bodies.len() + state.pairs.awake.len() + state.awake.joints.len();
        let wanted = (work + scratch.guests.weight() + WORK_OF_CHARACTER * state.characters.len()) / WORK_PER_THREAD;
        let size = if wanted > 1 { wanted.min(workers.count()) } else { 1 };
        scratch.workers.provide(size);
        let mut watch = Stopwatch::start();
        workers.with_team(size, |team: &Team| {
            state.walk_characters(dt, scratch, team);
            timings.characters += watch.lap();

            state.tidy_pairs(&mut scratch.tidying, team);
            state.find_pairs(dt, scratch, team, *simd);
            scratch.guests.clear();
            S::Extras::invite(state, &mut scratch.guests, None, dt, team);
            timings.broad_phase += watch.lap();

            state.update_contacts(dt, scratch, team, *simd);
            state.admit_guests(scratch);
            timings.narrow_phase += watch.lap();

            if std::mem::take(&mut state.awake.changed) || !scratch.solver.plan.exists {
                scratch.solver.plan.rebuild(state, team);
            }
            timings.islands += watch.lap();

            S::Extras::before_solve(state, dt);
            state.note_tumblers(scratch);
            let substep = Substep::new(&state.settings, dt);
            scratch.solver.solve(state, &scratch.drifts, substep, *simd, team);
            state.restore_tumblers(scratch);
            S::Extras::after_solve(state);
            state.move_kinematic_bodies(scratch, dt);
            timings.solve += watch.lap();

            state.sweep_strays(dt, scratch, team);
            timings.sweeps += watch.lap();

            state.place_stand_ins(scratch);
            state.refit_awake(scratch, team);
            timings.broad_phase += watch.lap();

            if !state.characters.is_empty() {
                state.update_tree(scratch, &Team::alone(), |_, _| ());
                state.carry_characters(dt, scratch, team);
            }
            timings.characters += watch.lap();

            state.report_meetings(&substep, scratch, team);
            timings.events += watch.lap();
            timings.shared += team.shared_time();
        });
        state.recover_from_overflows(scratch);
        state.lull_islands(scratch, dt);
        S::Extras::after_sleep(state);
        state.break_joints(&scratch.solver.plan.fragile);
        state.report_sleep();
        timings.sleep += watch.lap();
    }
}

impl<S: Space> State<S> {
    fn admit_guests(&mut self, scratch: &mut Scratch<S>) {
        if scratch.guests != scratch.solver.plan.guests {
            scratch.solver.plan.guests.copy(&scratch.guests);
            self.awake.changed = true;
        }
    }

    fn move_kinematic_bodies(&mut self, scratch: &Scratch<S>, dt: f32) {
        for &seat in &scratch.solver.plan.kinematic {
            let body = &mut self.bodies[self.awake.bodies[seat as usize]];
            body.previous = body.centred();
            body.centre += body.linear_velocity * dt;
            if body.angular_velocity != crate::Vec3::ZERO {
                body.rotation = (Quat::from_rotation_vector(body.angular_velocity * dt) * body.rotation).normalize();
            }
        }
        self.finish_targets();
    }

    fn keep_settling_awake(&self, island_of_seat: &[u32], restless: &mut [bool], dt: f32) {
        for joint in self.awake.joints.iter().map(|awake| &self.joints[awake.joint]) {
            let mover = joint.ends().find(|&body| self.bodies[body].is_dynamic());
            let Some(&island) = mover.and_then(|body| island_of_seat.get(self.awake.seats[body] as usize)) else {
                continue;
            };
            let bodies = joint.bodies.map(|body| self.bodies.as_slice().get(body as usize));
            restless[island as usize] = restless[island as usize] || S::is_settling((&joint.data, bodies), dt);
        }
    }

    /// Puts to sleep the islands that are at rest throughout, and the kinematic bodies that stand still.
    fn lull_islands(&mut self, scratch: &mut Scratch<S>, dt: f32) {
        let Scratch { solver: Solver { plan, reports, .. }, restless_islands: restless, sleepers, .. } = scratch;
        restless.clear();
        restless.extend(plan.islands.all.iter().map(|island| island.driven || !self.settings.sleeping));
        if restless.contains(&false) {
            let seats = plan.islands.of_seat.iter().zip(reports.iter());
            seats.filter(|(_, it)| it.has(Report::RESTLESS)).for_each(|(&island, _)| restless[island as usize] = true);
        }
        for (guest, hosts) in plan.guests.iter().enumerate() {
            if let Some(&host) = hosts.first() {
                restless[plan.islands.of_seat[self.awake.seats[host] as usize] as usize] |=
                    self.extras.is_restless(guest);
            }
        }
        sleepers.clear();
        if restless.contains(&false) {
            self.keep_settling_awake(&plan.islands.of_seat, restless, dt);
        } else if plan.kinematic.is_empty() {
            return;
        }
        for (seat, &index) in self.awake.bodies.iter().enumerate() {
            let (body, island) = (&self.bodies[index], plan.islands.of_seat[seat] as usize);
            let adrift = || {
                let speed = body.linear_velocity.length() + body.angular_velocity.length();
                !plan.islands.all[island].is_held() && speed > FREE_REST_SPEED && !self.extras.holds_up(seat)
            };
            let sleeps = match plan.dynamic[seat] {
                true => !restless[island] && !adrift(),
                false => !body.is_moving(),
            };
            if sleeps {
                sleepers.push(self.infos.id(index));
            }
        }
        sleepers.iter().for_each(|body| self.put_to_sleep(body.index));
    }
}
