//! The narrow phase: which awake pairs need comparing again, and the sharing out of that work.

use super::pairs::{Link, Pair};
use super::relative::{Relative, approach, over, relative_pose, relative_velocity};
use super::step::{Scratch, WorkerScratch};
use super::tolerance::CONTACT_MARGIN;
use super::touch::{Encounter, Scene};
use super::{Body, Drift, Extras, MAX_PATCHES, Manifold, Space, State};
use crate::lanes::{Record, prefetch, prefetch_start};
use crate::math::Vec3;
use crate::workers::{Shared, Team};

/// Pairs are looked over in runs of this many before any is compared, so that what a comparison reads has time to reach
/// the cache. A pair itself is asked for this far ahead.
const RUN: usize = 48;
const AHEAD: usize = 12;

/// What a pair needs.
enum Triage {
    Same,
    Due(Relative),
    /// Its boxes no longer overlap.
    Parted,
}

impl<S: Space> State<S> {
    /// Brings every awake pair's manifolds up to date, and wakes whatever is about to be touched.
    pub(super) fn update_contacts(&mut self, dt: f32, scratch: &mut Scratch<S>, team: &Team) {
        let mut done = 0;
        loop {
            let (count, seen) = (self.pairs.awake.len(), self.awake.bodies.len());
            self.update_pairs(done..count, dt, scratch, team);
            self.wake_intruders(scratch);
            if self.awake.changed {
                self.wake_neighbours();
            }
            if self.awake.bodies.len() > seen {
                S::Extras::invite(self, &mut scratch.guests, Some(seen), dt, team);
            }
            if self.pairs.awake.len() == count {
                break;
            }
            done = count;
        }
        self.retire_pairs(scratch);
    }

    /// Wakes sleepers that an edit has left inside each other or inside the scenery.
    fn wake_intruders(&mut self, scratch: &mut Scratch<S>) {
        scratch.workers.drain_sorted(|worker| &mut worker.keys, &mut scratch.keys);
        for &pair in &scratch.keys {
            self.pairs.link(pair as u32).bodies.into_iter().for_each(|body| self.wake_dynamic(body));
        }
    }

    /// Removes the pairs that have parted, and parks those that were awake only for a look at two sleepers.
    fn retire_pairs(&mut self, scratch: &mut Scratch<S>) {
        scratch.workers.drain_sorted(|worker| &mut worker.retiring, &mut scratch.retiring);
        for &(pair, parted) in &scratch.retiring {
            let seat = self.pairs.seat_of(pair);
            if parted {
                self.remove_pair(pair);
            } else if self.pairs.link(pair).bodies.iter().all(|&body| !self.awake.has(body)) {
                self.pairs.unseat(pair);
                scratch.events.parked.push(pair);
                self.awake.changed = true;
            } else {
                continue;
            }
            scratch.drifts.swap_remove(seat);
        }
    }

    #[allow(unsafe_code)]
    fn update_pairs(&mut self, seats: std::ops::Range<usize>, dt: f32, scratch: &mut Scratch<S>, team: &Team) {
        scratch.drifts.resize(seats.end, Drift::zeroed());
        let scene = Scene::<S> {
            bodies: self.bodies.as_slice(),
            parts: &self.parts,
            colliders: &self.colliders,
            boxes: self.broad.boxes.as_slice(),
            restitution: self.settings.restitution,
            awake: &self.awake,
            up: -self.settings.gravity.normalize(),
            dt,
        };
        let (links, drifts) = (Shared::new(&mut self.pairs.awake), Shared::new(&mut scratch.drifts));
        let (pairs, manifolds) = (Shared::new(&mut self.pairs.all), Shared::new(&mut self.pairs.manifolds));
        team.share(seats, 96, |worker, block| {
            let own = &mut *scratch.workers.of(worker);
            // SAFETY: the blocks are disjoint.
            let (links, drifts) = unsafe { (links.slice_mut(block.clone()), drifts.slice_mut(block)) };
            let mut due = std::mem::take(&mut own.due);
            for start in (0..links.len()).step_by(RUN) {
                for i in start..links.len().min(start + RUN) {
                    if let Some(ahead) = links.get(i + AHEAD) {
                        prefetch(pairs.address(ahead.pair as usize));
                        ahead.bodies.iter().for_each(|&body| prefetch_start(&scene.bodies[body as usize], 1));
                    }
                    // SAFETY: a pair has one link.
                    let (link, pair) = (&links[i], unsafe { pairs.get(links[i].pair as usize) });
                    match triage(&scene, link, pair, &mut drifts[i]) {
                        Triage::Same => {}
                        Triage::Parted => own.retiring.push((link.pair, true)),
                        Triage::Due(relative) => {
                            prefetch(manifolds.address(link.manifolds as usize));
                            pair.parts.iter().for_each(|&part| scene.parts.prefetch(part));
                            link.bodies.iter().for_each(|&body| prefetch_start(&scene.bodies[body as usize], 128));
                            due.push((i, relative));
                        }
                    }
                }
                for (i, relative) in due.drain(..) {
                    // SAFETY: a pair has one link.
                    let (pair, link) = (unsafe { pairs.get_mut(links[i].pair as usize) }, &mut links[i]);
                    let (first, room) = (link.manifolds as usize, if pair.convex { 1 } else { MAX_PATCHES });
                    // SAFETY: a pair's block of manifolds is its own.
                    compare(&scene, (link, pair), unsafe { manifolds.slice_mut(first..first + room) }, &relative, own);
                }
            }
            own.due = due;
        });
        scratch.workers.all().for_each(|worker| self.awake.changed |= std::mem::take(&mut worker.changed));
    }
}

#[inline(always)]
fn triage<S: Space>(scene: &Scene<S>, link: &Link, pair: &Pair<S::Hint>, drift: &mut Drift<f32>) -> Triage {
    let touching = link.touch.count > 0;
    if !touching && !scene.boxes[pair.parts[0] as usize].overlaps(scene.boxes[pair.parts[1] as usize]) {
        return Triage::Parted;
    }
    let [a, b] = link.bodies.map(|body| &scene.bodies[body as usize]);
    let pose = relative_pose::<S>(a, b);
    let turned = over::<S>(pose.rotation, pair.reference.rotation);
    let (moved, turned) = (pose.translation - pair.reference.translation, turned.vector() * 2f32.copysign(turned.w));
    *drift = Drift { rotation: a.rotation, moved, turned, spare: [0.0; 2] };
    if !pair.stale && is_resting::<S>(a, b, pair, drift, scene.dt) {
        return Triage::Same;
    }

    let relative = Relative::new::<S>(a, b, pose, pair.reach, scene.dt);
    if !pair.stale {
        let (closing, swung) = (relative.closing(pair.gap.normal), turned.length() * pair.reach);
        let clear = pair.gap.distance - approach(moved, pair.gap.normal) - swung > CONTACT_MARGIN + closing;
        let unmoved = moved.length() + swung < pair.tolerance && relative.closing(Vec3::ZERO) < CONTACT_MARGIN;
        if unmoved || (clear && !touching) {
            return Triage::Same;
        }
    }
    (drift.moved, drift.turned) = (Vec3::ZERO, Vec3::ZERO);
    Triage::Due(relative)
}

/// Compares a pair, and notes what the rest of the step has to do about it.
#[inline(always)]
fn compare<S: Space>(
    scene: &Scene<S>,
    (link, pair): (&mut Link, &mut Pair<S::Hint>),
    manifolds: &mut [Manifold<f32>],
    relative: &Relative,
    own: &mut WorkerScratch<S>,
) {
    let (edited, bodies) = (pair.stale, link.bodies.map(|body| &scene.bodies[body as usize]));
    let touch =
        Encounter::new(scene, pair.parts, bodies, relative).compare(pair, manifolds, link.touch, &mut own.geometry);
    own.changed |= std::mem::replace(&mut link.touch, touch) != touch;
    if edited && link.bodies.iter().all(|&body| !scene.awake.has(body)) {
        own.retiring.push((link.pair, false));
        if touch.count > 0 && (touch.driven || pair.gap.distance < -CONTACT_MARGIN) {
            own.keys.push(link.pair.into());
        }
    }
}

/// The common case, decided without a square root: the pair has hardly moved, and is not about to.
#[inline(always)]
fn is_resting<S: Space>(a: &Body, b: &Body, pair: &Pair<S::Hint>, drift: &Drift<f32>, dt: f32) -> bool {
    // The square of a sum of two lengths is at most twice the sum of their squares.
    let squared =
        |linear: Vec3, angular: Vec3| 2.0 * (linear.length_squared() + (angular * pair.reach).length_squared());
    let [velocity, spin] = relative_velocity::<S>(a, b);
    squared(drift.moved, drift.turned) < pair.tolerance * pair.tolerance
        && squared(velocity, spin) * dt * dt < CONTACT_MARGIN * CONTACT_MARGIN
}
