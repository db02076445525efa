//! Sorts soft bodies into islands for a step, with the rigid parts that they may touch, and puts them to sleep.
//!
//! A sleeper keeps a digest of its surroundings, so that no edit of the rigid world has to know of it.

use super::Softs;
use super::solver::{Island, Obstacle};
use super::state::Soft;
use crate::names::*;
use plummet_core::math::Aabb;
use plummet_core::random::scramble;
use plummet_core::rigid::solver::Guests;
use plummet_core::rigid::tolerance::REST_TIME;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A soft body during a step.
struct Entry {
    index: u32,
    bounds: Aabb,
    /// Among [`Work::parts`].
    parts: Range<usize>,
    /// An earlier entry of its island, or itself.
    parent: usize,
    /// Of an island's first entry: whether any of the island is awake.
    awake: bool,
    /// Its guest, and its number within that, unless it sleeps.
    place: Option<(usize, usize)>,
}

/// Buffers that a step reuses. They hold nothing that the next step needs.
#[derive(Default)]
pub struct Work {
    entries: Vec<Entry>,
    parts: Vec<u32>,
    order: Vec<usize>,
    /// Entries that may touch.
    pairs: Vec<[usize; 2]>,
    /// Each dynamic body and an entry that it may touch, in order.
    touches: Vec<(u32, usize)>,
    /// Each guest and one of its hosts, in order.
    hosts: Vec<(usize, u32)>,
    /// The seats of the hosts that rest on a guest which something holds up, in order.
    upheld: Vec<usize>,
    islands: Vec<Mutex<Island>>,
    guests: usize,
    dt: f32,
}

impl Softs {
    pub fn island(&self, guest: usize) -> MutexGuard<'_, Island> {
        lock(&self.work.islands[guest])
    }

    pub fn is_restless(&self, guest: usize) -> bool {
        self.island(guest).members().any(|index| self.all[index].whole.rested < REST_TIME)
    }

    pub fn holds_up(&self, seat: usize) -> bool {
        self.work.upheld.binary_search(&seat).is_ok()
    }
}

fn lock(island: &Mutex<Island>) -> MutexGuard<'_, Island> {
    island.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `job` with the buffers apart from the state.
fn with_work(state: &mut State, job: impl FnOnce(&mut Work, &mut State)) {
    let mut work = std::mem::take(&mut state.extras.softs.work);
    job(&mut work, state);
    state.extras.softs.work = work;
}

/// Makes a guest of each island that has anything awake.
pub fn invite(state: &mut State, guests: &mut Guests, dt: f32) {
    with_work(state, |work, state| {
        work.dt = dt;
        work.survey(state);
        work.join_neighbours(state);
        work.fill_islands(state);
        work.enlist_hosts(state, guests);
        work.place_obstacles(state);
    });
}

/// Writes back what the substeps have found.
pub fn store(state: &mut State) {
    with_work(state, |work, state| {
        let softs = &mut state.extras.softs;
        for (index, (guest, member)) in work.entries.iter().filter_map(|entry| Some((entry.index, entry.place?))) {
            let finite = lock(&work.islands[guest]).store(member, &mut softs.all[index], work.dt);
            state.clock.overflows += u64::from(!finite);
        }
        softs.loads.clear();
        work.upheld.clear();
        for hosts in work.hosts.chunk_by(|a, b| a.0 == b.0) {
            let (island, bodies) = (lock(&work.islands[hosts[0].0]), hosts.iter().map(|&(_, body)| body));
            softs.loads.extend(bodies.clone().zip(island.loads()));
            work.upheld.extend(bodies.filter(|_| island.is_held).map(|body| state.awake.seats[body] as usize));
        }
        softs.loads.sort_unstable_by_key(|&(body, _)| body);
        work.upheld.sort_unstable();
    });
}

/// Puts to sleep the islands that have rested, with nothing awake near them.
pub fn lull(state: &mut State) {
    with_work(state, |work, state| {
        work.entries.iter_mut().for_each(|entry| entry.awake = !state.settings.sleeping);
        for i in 0..work.entries.len() {
            let (&Entry { index, ref parts, parent, .. }, all) = (&work.entries[i], &state.extras.softs.all);
            let restless = all[index].whole.rested < REST_TIME || is_stirring(state, &work.parts[parts.clone()]);
            work.entries[parent].awake |= restless;
        }
        for entry in work.entries.iter().filter(|entry| entry.place.is_some() && !work.entries[entry.parent].awake) {
            let first = work.parts.len();
            find_parts(state, &state.extras.softs.all[entry.index], entry.bounds, &mut work.parts);
            let digest = surroundings(state, &work.parts[first..], conditions(state));
            state.extras.softs.all[entry.index].fall_asleep(entry.bounds, digest);
        }
    });
}

fn bits(vector: Vec2) -> u64 {
    u64::from(vector.x.to_bits()) << 32 | u64::from(vector.y.to_bits())
}

/// Appends the parts within a box that a soft body collides with: in order, but scenery last.
fn find_parts(state: &State, soft: &Soft, bounds: Aabb, parts: &mut Vec<u32>) {
    let first = parts.len();
    state.parts_near(bounds, parts);
    let body = |part: u32| &state.bodies[state.parts[part].body];
    let passes = |&mut part: &mut u32| {
        let collider = &state.colliders[state.parts[part].collider];
        let ruled_out = !state.filter.groups_collide([soft.whole.group, collider.group]);
        ruled_out || collider.def.sensor || body(part).role == Role::Speck
    };
    parts.extract_if(first.., passes).for_each(drop);
    parts[first..].sort_unstable_by_key(|&part| (!body(part).is_dynamic(), part));
}

/// Whatever their groups, since one may have rested on the soft body until a moment ago. The list is left as it was.
pub(super) fn wake_bodies_within(state: &mut State, bounds: Aabb, parts: &mut Vec<u32>) {
    let first = parts.len();
    state.parts_near(bounds, parts);
    parts[first..].sort_unstable();
    parts.drain(first..).for_each(|part| state.wake_dynamic(state.parts[part].body));
}

fn is_stirring(state: &State, parts: &[u32]) -> bool {
    parts.iter().any(|&part| state.awake.has(state.parts[part].body))
}

/// A digest of what bears on every soft body: gravity, and the rules between groups.
fn conditions(state: &State) -> u64 {
    let rules = state.filter.numbered_rules().map(|[a, b]| u64::from(a) << 16 | u64::from(b));
    rules.fold(bits(state.settings.gravity.flat()), |digest, rule| scramble(digest).wrapping_add(rule))
}

/// The same with the parts near one.
fn surroundings(state: &State, parts: &[u32], conditions: u64) -> u64 {
    let of_part = |index: u32| {
        let (part, Id { generation, .. }) = (&state.parts[index], state.parts.id(index));
        let (body, collider) = (&state.bodies[part.body], &state.colliders[part.collider].def);
        let surface = [
            body.rotation.flat().heading(),
            collider.surface_velocity.flat(),
            collider.one_way.unwrap_or_default().flat(),
        ];
        let rest = [generation, body.kind as u32, collider.material.dynamic_friction.to_bits()].map(u64::from);
        body.centre.to_array().map(f64::to_bits).into_iter().chain(surface.map(bits)).chain(rest)
    };
    parts.iter().flat_map(|&part| of_part(part)).fold(conditions, |digest, word| scramble(digest).wrapping_add(word))
}

impl Work {
    /// Finds what is near each soft body, and whether that wakes it.
    fn survey(&mut self, state: &State) {
        self.entries.clear();
        self.parts.clear();
        self.touches.clear();
        let all = &state.extras.softs.all;
        let conditions = if all.count() > 0 { conditions(state) } else { 0 };
        for (i, index) in all.indices().enumerate() {
            let (soft, first) = (&all[index], self.parts.len());
            let sleep = soft.whole.sleep.filter(|_| state.settings.sleeping);
            let bounds = sleep.map_or_else(|| soft.reach(state.settings.gravity.flat(), self.dt), |sleep| sleep.0);
            find_parts(state, soft, bounds, &mut self.parts);
            let near = &self.parts[first..];
            let awake =
                sleep.is_none_or(|sleep| is_stirring(state, near) || surroundings(state, near, conditions) != sleep.1);
            let bodies = near.iter().map(|&part| state.parts[part].body);
            self.touches.extend(bodies.filter(|&body| state.bodies[body].is_dynamic()).map(|body| (body, i)));
            self.entries.push(Entry { index, bounds, parts: first..self.parts.len(), parent: i, awake, place: None });
        }
        self.touches.sort_unstable();
    }

    /// Joins the entries whose boxes overlap, by a sweep along x, and those that share a dynamic body.
    fn join_neighbours(&mut self, state: &State) {
        let Self { entries, order, pairs, touches, .. } = self;
        order.clear();
        order.extend(0..entries.len());
        order.sort_unstable_by(|&a, &b| entries[a].bounds.min.x.total_cmp(&entries[b].bounds.min.x));
        pairs.clear();
        let group = |entry: usize| state.extras.softs.all[entries[entry].index].whole.group;
        for (i, &a) in order.iter().enumerate() {
            let ahead = order[i + 1..].iter().take_while(|&&b| entries[b].bounds.min.x <= entries[a].bounds.max.x);
            let near = ahead.filter(|&&b| entries[a].bounds.overlaps(entries[b].bounds));
            pairs.extend(
                near.filter(|&&b| state.filter.groups_collide([a, b].map(group))).map(|&b| [a.min(b), a.max(b)]),
            );
        }
        pairs.sort_unstable();
        let sharing = touches.windows(2).filter(|both| both[0].0 == both[1].0).map(|both| [both[0].1, both[1].1]);
        for ends in pairs.iter().copied().chain(sharing) {
            let [a, b] = ends.map(|end| root(entries, end));
            entries[a.max(b)].parent = a.min(b);
        }
        for i in 0..entries.len() {
            let first = entries[entries[i].parent].parent;
            entries[i].parent = first;
            entries[first].awake |= entries[i].awake;
        }
    }

    fn fill_islands(&mut self, state: &mut State) {
        self.guests = 0;
        for i in 0..self.entries.len() {
            let Entry { index, parent, .. } = self.entries[i];
            if self.entries[parent].awake {
                let guest = self.entries[parent].place.map_or_else(|| self.open_island(), |(guest, _)| guest);
                if let Some((bounds, _)) = state.extras.softs.all[index].whole.sleep {
                    state.extras.softs.all[index].wake();
                    wake_bodies_within(state, bounds, &mut self.parts);
                }
                let soft = &state.extras.softs.all[index];
                self.entries[i].place = Some((guest, lock(&self.islands[guest]).add(index, soft, self.dt)));
            }
        }
        for places in self.pairs.iter().map(|pair| pair.map(|entry| self.entries[entry].place)) {
            if let [Some((guest, a)), Some((_, b))] = places {
                lock(&self.islands[guest]).pairs.push([a, b]);
            }
        }
    }

    fn open_island(&mut self) -> usize {
        self.islands.resize_with(self.islands.len().max(self.guests + 1), Mutex::default);
        lock(&self.islands[self.guests]).clear();
        self.guests += 1;
        self.guests - 1
    }

    fn enlist_hosts(&mut self, state: &mut State, guests: &mut Guests) {
        self.hosts.clear();
        self.hosts.extend(self.touches.iter().filter_map(|&(body, entry)| Some((self.entries[entry].place?.0, body))));
        self.hosts.sort_unstable();
        self.hosts.dedup();
        for &(guest, body) in &self.hosts {
            if !state.awake.has(body) {
                state.wake(body);
            }
            let loads = &state.extras.softs.loads;
            let last = loads.binary_search_by_key(&body, |load| load.0).map_or(Vec3::ZERO, |found| loads[found].1);
            lock(&self.islands[guest]).add_host(last);
        }
        for guest in 0..self.guests {
            let hosts = self.hosts_of(guest).iter().map(|&(_, body)| body);
            guests.add(hosts, lock(&self.islands[guest]).point_count() as u32);
        }
    }

    fn hosts_of(&self, guest: usize) -> &[(usize, u32)] {
        let [start, end] = [guest, guest + 1].map(|guest| self.hosts.partition_point(|host| host.0 < guest));
        &self.hosts[start..end]
    }

    fn place_obstacles(&self, state: &State) {
        for (entry, (guest, member)) in self.entries.iter().filter_map(|entry| Some((entry, entry.place?))) {
            let (mut island, hosts) = (lock(&self.islands[guest]), self.hosts_of(guest));
            for part in self.parts[entry.parts.clone()].iter().map(|&part| &state.parts[part]) {
                let host = hosts.binary_search(&(guest, part.body)).ok();
                island.is_held |= host.is_none();
                island.obstacles.push(Obstacle::new(state, part, &state.extras.softs.all[entry.index], member, host));
            }
        }
    }
}

/// The first entry of an island so far. It halves the way there.
fn root(entries: &mut [Entry], mut entry: usize) -> usize {
    while entries[entry].parent != entry {
        entries[entry].parent = entries[entries[entry].parent].parent;
        entry = entries[entry].parent;
    }
    entry
}
