//! Which soft bodies are awake in a step, what is near each, the islands that they make, and their sleep.

use super::report::Reports;
use super::solver::{Island, Mover};
use super::state::{Soft, wake_partners};
use super::tethers;
use crate::world::State;
use plummet_core::Vec3;
use plummet_core::math::{Aabb, Real};
use plummet_core::random::scramble;
use plummet_core::rigid::BodyKind;
use plummet_core::rigid::solver::Substep;
use plummet_core::rigid::tolerance::REST_TIME;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What is this many metres beyond a soft body's travel may still be met, since it can be struck during the step.
const MARGIN: f32 = 0.05;

/// Buffers that a step reuses. Nothing in them changes a later step's result.
#[derive(Default)]
pub(super) struct Work {
    pub(super) entries: Vec<Entry>,
    pub(super) parts: Vec<u32>,
    /// Those past `count` are kept for their buffers.
    islands: Vec<Mutex<Island>>,
    count: usize,
    /// In order: each body that moves, with the first entry of an island that it is near.
    movers: Vec<(usize, u32)>,
    /// Each dynamic body with an entry that it is near.
    touches: Vec<(u32, usize)>,
    order: Vec<usize>,
    pairs: Vec<[usize; 2]>,
    /// In order: the seats of the bodies that are held up.
    upheld: Vec<usize>,
    pub(super) reports: Reports,
}

/// One soft body in a step.
pub(super) struct Entry {
    pub index: u32,
    /// In the world, round all that it may reach.
    bounds: Aabb,
    /// What it may collide with, and then the sensors.
    parts: Range<usize>,
    pub sensors: Range<usize>,
    /// An earlier entry of its island, and in the end the first.
    parent: usize,
    awake: bool,
    /// What it asks for, and in the end the first has its island's.
    pace: u8,
    /// Its island and its number there.
    pub place: Option<(usize, usize)>,
}

/// Lends the work to a job that also changes the state.
pub(super) fn with_work(state: &mut State, job: impl FnOnce(&mut Work, &mut State)) {
    if let Some(mut work) = state.extras.soft_work.0.take() {
        job(&mut work, state);
        state.extras.soft_work.0 = Some(work);
    }
}

/// The work, once a world has had a soft body.
#[derive(Default)]
pub(crate) struct Scratch(Option<Box<Work>>);

impl Scratch {
    pub(super) fn provide(&mut self) {
        self.0.get_or_insert_default();
    }

    pub fn island(&self, place: usize) -> MutexGuard<'_, Island> {
        self.0.as_ref().expect("it has made a guest").island(place)
    }

    pub fn holds_up(&self, seat: usize) -> bool {
        self.0.as_ref().is_some_and(|work| work.upheld.binary_search(&seat).is_ok())
    }
}

/// Gives `add` the place, hosts and weight of each island that has anything awake. If it is not the `first` time in this
/// step, it looks only at those that were asleep then.
pub(crate) fn invite(
    state: &mut State,
    first: bool,
    dt: f32,
    mut add: impl FnMut(usize, &mut dyn Iterator<Item = u32>, u32),
) {
    // A restored world may hold the loads of a soft body that has gone, which this step has to clear.
    if state.extras.softs.all.count() > 0 || !state.extras.softs.loads.is_empty() {
        state.extras.soft_work.provide();
    }
    with_work(state, |work, state| {
        if first {
            work.count = 0;
            work.entries.clear();
            work.parts.clear();
            work.movers.clear();
        }
        let (start, first_island) = (work.entries.len(), work.count);
        work.survey(state, first, dt);
        work.join_neighbours(state, start);
        work.wake(state, start);
        work.fill_islands(state, start, dt);
        let roots = work.entries.iter().enumerate().skip(start).filter(|(i, entry)| entry.parent == *i && entry.awake);
        for (island, (root, _)) in (first_island..).zip(roots) {
            add(island, &mut work.hosts(state, root), work.island(island).weight());
        }
    });
}

/// Writes back what the substeps have found.
pub(crate) fn store(state: &mut State) {
    with_work(state, |work, state| {
        let share = state.extras.softs.share();
        state.extras.softs.loads.clear();
        work.upheld.clear();
        for i in 0..work.entries.len() {
            let Entry { index, place: Some((island, member)), parent, .. } = work.entries[i] else { continue };
            let (mut island, soft) = (lock(&work.islands[island]), &mut state.extras.softs.all[index]);
            state.clock.overflows += u64::from(!island.store(member, soft, share));
            island.is_restless |= soft.whole.rested < REST_TIME;
            if parent == i {
                island.finish(|touch, place| work.reports.touches.push((touch, place)));
                let (mut loads, mut upheld) =
                    (std::mem::take(&mut state.extras.softs.loads), std::mem::take(&mut work.upheld));
                loads.extend(work.hosts(state, i).map(|body| state.infos.id(body)).zip(island.loads()));
                let is_held = island.is_held();
                upheld.extend(work.hosts(state, i).filter(|_| is_held).map(|body| state.awake.seats[body] as usize));
                (state.extras.softs.loads, work.upheld) = (loads, upheld);
            }
        }
        state.extras.softs.loads.sort_unstable_by_key(|load| load.0);
        state.extras.softs.steps_left -= 1.0;
        work.upheld.sort_unstable();
    });
}

/// Puts to sleep the islands that have rested, with nothing awake near them.
pub(crate) fn lull(state: &mut State) {
    with_work(state, |work, state| {
        for i in 0..work.entries.len() {
            let Entry { index, place: Some((island, _)), parent, .. } = work.entries[i] else { continue };
            let is_stirred = movers_of(&work.movers, parent).iter().any(|&(_, body)| state.awake.has(body));
            if state.settings.sleeping && !is_stirred && !work.island(island).is_restless {
                let soft = &mut state.extras.softs.all[index];
                soft.spots.iter_mut().for_each(|spot| (spot.previous, spot.velocity) = (spot.at, Vec3::ZERO));
                let (soft, first) = (&state.extras.softs.all[index], work.parts.len());
                find_parts(state, soft, 0.0, &mut work.parts);
                state.extras.softs.all[index].whole.sleep = Some(surroundings(state, soft, &work.parts[first..]));
            }
        }
    });
}

fn usual_substep(state: &State) -> f32 {
    Substep::new(&state.settings, state.clock.fixed_step).h
}

fn lock(island: &Mutex<Island>) -> MutexGuard<'_, Island> {
    island.lock().unwrap_or_else(PoisonError::into_inner)
}

fn movers_of(movers: &[(usize, u32)], root: usize) -> &[(usize, u32)] {
    &movers[movers.partition_point(|it| it.0 < root)..movers.partition_point(|it| it.0 <= root)]
}

/// A box round every way that a point of it may go in `dt` seconds, with its radius.
fn travels(state: &State, soft: &Soft, dt: f32) -> Aabb {
    let (whole, share) = (&soft.whole, state.extras.softs.share());
    let moves = soft.spots.iter().take(if dt > 0.0 { usize::MAX } else { 0 }).map(|spot| spot.velocity * dt);
    let carried = soft.cape.poses.iter().map(|[now, target]| (target.position - now.position) * share);
    let falling = (state.settings.gravity + whole.force / whole.feel.mass).length() * dt * dt;
    Aabb::of_points(moves.chain(carried).chain([Vec3::ZERO])).padded(whole.feel.radius + MARGIN + falling)
}

/// Appends the parts that a soft body may reach in `dt` seconds, and that its group meets: in order, but sensors last.
/// Gives the box round its reach.
fn find_parts(state: &State, soft: &Soft, dt: f32, parts: &mut Vec<u32>) -> Aabb {
    let (travels, first, whole) = (travels(state, soft, dt), parts.len(), &soft.whole);
    let reach =
        |bounds: Aabb| Aabb { min: bounds.min + travels.min, max: bounds.max + travels.max }.placed(whole.origin);
    state.parts_near(reach(whole.bounds), parts);
    let (group, collider) =
        (state.colliders[whole.side.collider.index].group, |part: u32| &state.colliders[state.parts[part].collider]);
    let passes = |&mut part: &mut u32| {
        !state.filter.groups_collide([group, collider(part).group])
            || (!collider(part).def.sensor && soft.tied_to().any(|body| body == state.parts[part].body))
            || !soft.boxes.iter().any(|&patch| reach(patch).overlaps(state.box_of(part)))
    };
    parts.extract_if(first.., passes).for_each(drop);
    // What does not give way comes last, so that nothing is left pushed into it.
    parts[first..].sort_unstable_by_key(|&part| {
        (collider(part).def.sensor, !state.bodies[state.parts[part].body].is_dynamic(), part)
    });
    reach(whole.bounds)
}

/// A digest of all that bears on a sleeper: gravity, the rules between groups, and the parts and the bodies near it.
fn surroundings(state: &State, soft: &Soft, parts: &[u32]) -> u64 {
    let bits = |vector: Vec3| vector.to_array().map(|part| u64::from(part.to_bits()));
    let of_body = |body: u32| {
        let body = &state.bodies[body];
        let place = body.centre.to_array().map(f64::to_bits).into_iter().chain(bits(body.rotation.vector()));
        place.chain([body.kind as u64, body.enabled.into()])
    };
    let of_part = |index: u32| {
        let (part, def) = (&state.parts[index], &state.colliders[state.parts[index].collider].def);
        let rest = [state.parts.id(index).generation, def.material.dynamic_friction.to_bits(), def.sensor.into()];
        of_body(part.body)
            .chain([def.surface_velocity, def.one_way.unwrap_or_default()].into_iter().flat_map(bits))
            .chain(rest.map(u64::from))
    };
    let rules = state.filter.numbered_rules().map(|[a, b]| u64::from(a) << 16 | u64::from(b));
    let near = parts.iter().flat_map(|&part| of_part(part)).chain(soft.tied_to().flat_map(of_body));
    rules.chain(bits(state.settings.gravity)).chain(near).fold(0, |digest, word| scramble(digest).wrapping_add(word))
}

impl Work {
    fn island(&self, place: usize) -> MutexGuard<'_, Island> {
        lock(&self.islands[place])
    }

    /// Of the island whose first entry this is.
    fn hosts<'a>(&'a self, state: &'a State, root: usize) -> impl Iterator<Item = u32> + 'a {
        movers_of(&self.movers, root).iter().map(|it| it.1).filter(|&body| state.bodies[body].is_dynamic())
    }

    /// The enabled bodies that an entry may collide with or is tied to, with repeats.
    fn bodies<'a>(parts: &'a [u32], state: &'a State, entry: &Entry) -> impl Iterator<Item = u32> + use<'a> {
        let near = parts[entry.parts.clone()].iter().map(|&part| state.parts[part].body);
        near.chain(state.extras.softs.all[entry.index].tied_to()).filter(|&body| state.bodies[body].enabled)
    }

    /// Finds what is near each soft body, and whether that wakes it.
    fn survey(&mut self, state: &State, all: bool, dt: f32) {
        self.touches.clear();
        for index in state.extras.softs.all.indices() {
            let (soft, first, parent) = (&state.extras.softs.all[index], self.parts.len(), self.entries.len());
            if !all && soft.whole.sleep.is_none() {
                continue;
            }
            let sleep = soft.whole.sleep.filter(|_| state.settings.sleeping);
            let bounds = find_parts(state, soft, dt.only(sleep.is_none()), &mut self.parts);
            let near = &self.parts[first..];
            let solid = first + near.partition_point(|&part| !state.colliders[state.parts[part].collider].def.sensor);
            let mut entry = Entry {
                index,
                bounds,
                parts: first..solid,
                sensors: solid..self.parts.len(),
                parent,
                awake: true,
                pace: soft.wanted_pace(),
                place: None,
            };
            let bodies = || Self::bodies(&self.parts, state, &entry);
            self.touches.extend(bodies().filter(|&body| state.bodies[body].is_dynamic()).map(|body| (body, parent)));
            entry.awake = sleep.is_none_or(|sleep| {
                bodies().any(|body| state.awake.has(body)) || surroundings(state, soft, near) != sleep
            });
            self.entries.push(entry);
        }
        self.touches.sort_unstable();
    }

    /// Joins the entries from `start` on whose boxes overlap, by a sweep along x, and those that share a dynamic body.
    fn join_neighbours(&mut self, state: &State, start: usize) {
        let Self { entries, order, pairs, touches, .. } = self;
        order.clear();
        order.extend(start..entries.len());
        order.sort_unstable_by(|&a, &b| entries[a].bounds.min.x.total_cmp(&entries[b].bounds.min.x));
        pairs.clear();
        let group = |entry: usize| {
            state.colliders[state.extras.softs.all[entries[entry].index].whole.side.collider.index].group
        };
        for (i, &a) in order.iter().enumerate() {
            let ahead = order[i + 1..].iter().take_while(|&&b| entries[b].bounds.min.x <= entries[a].bounds.max.x);
            let near = ahead.filter(|&&b| entries[a].bounds.overlaps(entries[b].bounds));
            pairs.extend(near.filter(|&&b| state.filter.groups_collide([a, b].map(group))).map(|&b| [a, b]));
        }
        let sharing = touches.windows(2).filter(|both| both[0].0 == both[1].0).map(|both| [both[0].1, both[1].1]);
        for ends in pairs.iter().copied().chain(sharing) {
            let [a, b] = ends.map(|end| root(entries, end));
            entries[a.max(b)].parent = a.min(b);
        }
        for i in start..entries.len() {
            let first = entries[entries[i].parent].parent;
            entries[i].parent = first;
            entries[first].awake |= entries[i].awake;
            entries[first].pace = entries[first].pace.max(entries[i].pace);
        }
    }

    /// Wakes the islands that have anything awake, and lists their movers.
    fn wake(&mut self, state: &mut State, start: usize) {
        let first = self.movers.len();
        for entry in self.entries[start..].iter().filter(|entry| self.entries[entry.parent].awake) {
            let moving =
                Self::bodies(&self.parts, state, entry).filter(|&body| state.bodies[body].kind != BodyKind::Static);
            self.movers.extend(moving.map(|body| (entry.parent, body)));
            let soft = &state.extras.softs.all[entry.index];
            if soft.whole.feel.max_stretch.is_some() && soft.whole.tethers.is_none() {
                state.extras.softs.all[entry.index].whole.tethers = Some(tethers::find(soft));
            }
            if state.extras.softs.all[entry.index].whole.sleep.is_some() {
                state.extras.softs.all[entry.index].wake();
                wake_partners(state, entry.index);
            }
        }
        self.movers[first..].sort_unstable();
        self.movers.dedup();
        for &(_, body) in &self.movers[first..] {
            if !state.awake.has(body) {
                state.wake_dynamic(body);
            }
        }
    }

    fn fill_islands(&mut self, state: &mut State, start: usize, dt: f32) {
        let substep = Substep::new(&state.settings, dt).h.greater(usual_substep(state));
        for i in start..self.entries.len() {
            let Entry { index, parent, .. } = self.entries[i];
            if self.entries[parent].awake {
                let place =
                    self.entries[parent].place.map_or_else(|| self.open_island(state, parent, dt), |place| place.0);
                let (movers, parts) = (movers_of(&self.movers, parent), &self.parts[self.entries[i].parts.clone()]);
                let mover_of = |body: u32| movers.binary_search(&(parent, body)).map_or(0, |place| place + 1);
                state.extras.softs.all[index].take_pace(self.entries[parent].pace, dt, substep);
                let member = self.island(place).add(state, &state.extras.softs.all[index], parts, mover_of);
                self.entries[i].place = Some((place, member));
            }
        }
        for places in self.pairs.iter().map(|pair| pair.map(|entry| self.entries[entry].place)) {
            if let [Some((island, a)), Some((_, b))] = places {
                self.island(island).add_pair([a, b]);
            }
        }
    }

    fn open_island(&mut self, state: &mut State, root: usize, dt: f32) -> usize {
        self.islands.resize_with(self.islands.len().max(self.count + 1), Mutex::default);
        let (mut island, mut hosts) = (lock(&self.islands[self.count]), 0..);
        island.clear(self.entries[root].pace, dt, usual_substep(state));
        for &(_, index) in movers_of(&self.movers, root) {
            let (body, loads) = (&state.bodies[index], &mut state.extras.softs.loads);
            let place = loads.binary_search_by_key(&state.infos.id(index), |load| load.0).ok();
            let load = place.map(|place| std::mem::take(&mut loads[place].1)).unwrap_or_default();
            island.add_mover(Mover::new(body, body.is_dynamic().then(|| hosts.next()).flatten(), load));
        }
        self.count += 1;
        self.count - 1
    }
}

fn root(entries: &mut [Entry], mut entry: usize) -> usize {
    while entries[entry].parent != entry {
        entries[entry].parent = entries[entries[entry].parent].parent;
        entry = entries[entry].parent;
    }
    entry
}
