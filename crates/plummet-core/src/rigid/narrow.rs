//! The narrow phase: which awake pairs need comparing again, and the sharing out of that work.

use super::pairs::{Link, Pair};
use super::relative::Relative;
use super::step::{Scratch, WorkerScratch};
use super::tolerance::CONTACT_MARGIN;
use super::touch::{Encounter, Scene};
use super::triage::{Look, Verdict};
use super::{Drift, Extras, Manifold, Space, State};
use crate::lanes::{Kernel, LANES, Lanes, Record, Simd, prefetch, prefetch_start};
use crate::workers::{Shared, Team};

/// Pairs are looked over in runs of this many before any is compared, so that what a comparison reads has time to reach
/// the cache.
const RUN: usize = 48;

impl<S: Space> State<S> {
    /// Brings every awake pair's manifolds up to date, and wakes whatever is about to be touched.
    pub(super) fn update_contacts(&mut self, dt: f32, scratch: &mut Scratch<S>, team: &Team, simd: Simd) {
        let mut done = 0;
        loop {
            let (count, seen) = (self.pairs.awake.len(), self.awake.bodies.len());
            self.update_pairs(done..count, dt, scratch, team, simd);
            self.wake_intruders(scratch);
            if self.awake.changed {
                self.wake_neighbours(team);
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
        for (i, &(pair, parted)) in scratch.retiring.iter().enumerate() {
            let ahead = |by: usize| scratch.retiring.get(i + by).into_iter().map(|retiring| retiring.0);
            ahead(8).for_each(|pair| prefetch(&self.pairs.all[pair as usize]));
            ahead(4).for_each(|pair| self.pairs.prefetch_removal(pair));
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
    fn update_pairs(
        &mut self,
        seats: std::ops::Range<usize>,
        dt: f32,
        scratch: &mut Scratch<S>,
        team: &Team,
        simd: Simd,
    ) {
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
                let (ahead, drifts) = (&links[start..], &mut drifts[start..links.len().min(start + RUN)]);
                // SAFETY: a pair has one link, and those of this block are not being compared.
                let pair_of = |link: &Link| unsafe { pairs.get(link.pair as usize) };
                let act = |i: usize, verdict: Verdict| match (verdict, &ahead[i]) {
                    (Verdict::Parted, link) => own.retiring.push((link.pair, true)),
                    (Verdict::Due(relative), link) => {
                        prefetch(manifolds.address(link.manifolds as usize));
                        pair_of(link).parts.iter().for_each(|&part| scene.parts.prefetch(part));
                        link.bodies.iter().for_each(|&body| prefetch_start(&scene.bodies[body as usize], 128));
                        due.push((start + i, relative));
                    }
                };
                simd.run(Triage { scene: &scene, links: ahead, drifts, pair_of, act });
                for (i, relative) in due.drain(..) {
                    // SAFETY: a pair has one link.
                    let (pair, link) = (unsafe { pairs.get_mut(links[i].pair as usize) }, &mut links[i]);
                    let (first, room) = (link.manifolds as usize, pair.room());
                    // SAFETY: a pair's block of manifolds is its own.
                    compare(&scene, (link, pair), unsafe { manifolds.slice_mut(first..first + room) }, &relative, own);
                }
            }
            own.due = due;
        });
        scratch.workers.all().for_each(|worker| self.awake.changed |= std::mem::take(&mut worker.changed));
    }
}

/// The looking over of as many of the links as there are drifts. `act` takes a verdict and its link's place.
struct Triage<'a, S: Space, P, A> {
    scene: &'a Scene<'a, S>,
    links: &'a [Link],
    drifts: &'a mut [Drift<f32>],
    pair_of: P,
    act: A,
}

impl<'a, S: Space, P: Fn(&Link) -> &'a Pair<S::Hint>, A: FnMut(usize, Verdict)> Kernel for Triage<'a, S, P, A> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { scene, links, drifts, pair_of, mut act } = self;
        for (first, drifts) in (0..).step_by(LANES).zip(drifts.chunks_mut(LANES)) {
            for ahead in links.get(first + 2 * LANES..first + 3 * LANES).unwrap_or_default() {
                prefetch(pair_of(ahead));
                ahead
                    .bodies
                    .iter()
                    .for_each(|&body| prefetch_start(scene.bodies.as_ptr().wrapping_add(body as usize), 1));
            }
            let look = Look::<S, L>::new(scene, &links[first..first + drifts.len()], &pair_of);
            look.judge(scene, drifts, |lane, verdict| act(first + lane, verdict));
        }
    }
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
