//! The broad phase: a padded box round each part, and a search for new pairs when a part leaves its box.

mod cache;

pub use cache::{BroadCache, as_set};

use super::pairs::key;
use super::step::Scratch;
use super::tolerance::{BOX_FORESIGHT, BOX_PADDING, CONTACT_MARGIN};
use super::{Body, Part, Space, State};
use crate::lanes::{Kernel, Lanes, Simd, prefetch};
use crate::math::{Aabb, Real};
use crate::store::{NONE, Stamped, Tracked, mirror_fields};
use crate::tree::Tree;
use crate::workers::Team;

#[derive(Default)]
pub struct Broad {
    /// By part.
    pub boxes: Tracked<Aabb>,
    /// The parts of enabled bodies: those that are static or asleep, then those that are awake.
    pub trees: [Stamped<Tree>; 2],
    /// Parts that may have new pairs. Some may since have been removed.
    seekers: Vec<u32>,
    /// Bodies whose velocity has been set since their boxes were.
    disturbed: Vec<u32>,
    /// The step length that the boxes allow for, in seconds.
    foreseen: f32,
}

mirror_fields! {
    impl for Broad;
    mirror: boxes, trees;
    clone: seekers, disturbed, foreseen
}

impl<S: Space> Part<S> {
    /// All that the part may touch in the next `dt` seconds, if its body keeps its velocity.
    #[inline]
    pub(super) fn path(&self, body: &Body, dt: f32) -> Aabb {
        let pose = body.centred() * self.centred(body);
        let swing = (body.angular_velocity.length() * dt).lesser(2.0) * self.extent.turning_reach;
        let near = S::bounds(&self.geometry, pose.rotation).padded(0.5 * CONTACT_MARGIN + swing);
        near.swept(body.linear_velocity * dt).placed(pose.position)
    }

    /// A box round the part's `path` that will last for a few steps.
    #[inline]
    fn padded(&self, path: Aabb, body: &Body, dt: f32) -> Aabb {
        let padding = BOX_PADDING.lesser(0.25 * self.extent.inner_radius.greater(self.extent.turning_reach));
        // A very fast body would meet too many boxes ahead that it will never reach.
        let ahead = body.linear_velocity * (BOX_FORESIGHT * dt);
        let limit = 2.0 * (self.extent.inner_radius + self.extent.turning_reach);
        path.padded(padding).swept(ahead * (limit * ahead.length().inverse_or_zero()).lesser(1.0))
    }
}

impl<S: Space> State<S> {
    pub fn parts_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let live = |part: u32| (part != NONE).then_some(part);
        std::iter::successors(live(self.bodies[body].first_part), move |&part| live(self.parts[part].next))
    }

    /// The box by which [`State::parts_near`] finds a part.
    pub fn box_of(&self, part: u32) -> Aabb {
        self.broad.boxes[part]
    }

    /// Adds to `found` the parts whose boxes overlap this one, in no order.
    pub fn parts_near(&self, bounds: Aabb, found: &mut Vec<u32>) {
        for tree in &self.broad.trees {
            tree.overlapping(bounds, |part| found.extend(self.broad.boxes[part].overlaps(bounds).then_some(part)));
        }
    }

    pub(super) fn for_parts_of(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut part = self.bodies[body].first_part;
        while part != NONE {
            let next = self.parts[part].next;
            visit(self, part);
            part = next;
        }
    }

    fn tree_of(&mut self, part: u32) -> &mut Tree {
        &mut self.broad.trees[usize::from(self.awake.has(self.parts[part].body))]
    }

    /// Gives a part its box, if its body is enabled.
    pub(super) fn add_box(&mut self, index: u32) {
        let (part, dt) = (&self.parts[index], self.broad.foreseen);
        let body = &self.bodies[part.body];
        if body.enabled {
            let bounds = part.padded(part.path(body, dt), body, dt);
            self.broad.boxes[index] = bounds;
            self.tree_of(index).insert(index, bounds);
            self.note_boxed(index);
            self.seek_pairs_of(index);
        }
    }

    pub(super) fn remove_box(&mut self, part: u32) {
        if self.bodies[self.parts[part].body].enabled {
            self.tree_of(part).remove(part);
            self.note_unboxed(part);
        }
        self.broad.boxes[part] = Aabb::EMPTY;
    }

    pub(super) fn move_boxes_to_tree(&mut self, body: u32, awake: bool) {
        self.for_parts_of(body, |state, part| {
            state.broad.trees[usize::from(!awake)].remove(part);
            state.broad.trees[usize::from(awake)].insert(part, state.broad.boxes[part]);
        });
    }

    fn seek_pairs_of(&mut self, part: u32) {
        push_bounded(&mut self.broad.seekers, part, self.parts.count());
    }

    pub(super) fn seek_pairs_again(&mut self, body: u32) {
        self.for_parts_of(body, Self::seek_pairs_of);
    }

    /// Has the body's boxes checked before the next step.
    pub(super) fn disturb(&mut self, body: u32) {
        push_bounded(&mut self.broad.disturbed, body, self.infos.count());
    }

    /// Calls `replace` for each of the body's parts whose box has become too small, or needlessly large.
    #[inline]
    fn check_boxes(&self, index: u32, mut replace: impl FnMut(u32, Aabb)) {
        let (body, dt) = (&self.bodies[index], self.broad.foreseen);
        for index in self.parts_of(index) {
            let (part, old) = (&self.parts[index], self.broad.boxes[index]);
            let path = part.path(body, dt);
            let new = part.padded(path, body, dt);
            if !old.contains(path) || (old.size() - new.size()).max_element() > 2.0 * BOX_PADDING {
                replace(index, new);
            }
        }
    }

    fn replace_box(&mut self, part: u32, bounds: Aabb) {
        self.broad.boxes[part] = bounds;
        self.tree_of(part).update(part, bounds);
        self.seek_pairs_of(part);
    }

    /// Brings one body's boxes up to date at once.
    pub(super) fn refit_body(&mut self, body: u32) {
        if self.bodies[body].enabled {
            let mut replaced = Vec::new();
            self.check_boxes(body, |part, bounds| replaced.push((part, bounds)));
            replaced.into_iter().for_each(|(part, bounds)| self.replace_box(part, bounds));
        }
    }

    /// Brings the boxes of the awake bodies up to date.
    pub(super) fn refit(&mut self, scratch: &mut Scratch<S>, team: &Team) {
        self.refit_among(&self.awake.bodies, scratch, team);
        self.replace_boxes(scratch);
    }

    /// The same for the bodies that the scratch lists, awake or not.
    pub(super) fn refit_listed(&mut self, scratch: &mut Scratch<S>, team: &Team) {
        self.refit_among(&scratch.bodies, scratch, team);
        self.replace_boxes(scratch);
    }

    fn refit_among(&self, bodies: &[u32], scratch: &Scratch<S>, team: &Team) {
        team.share(0..bodies.len(), 128, |worker, block| {
            let found = &mut scratch.workers.of(worker).boxes;
            for i in block {
                let ahead = |by: usize| bodies.get(i + by).map(|&body| &self.bodies[body]);
                ahead(8).into_iter().for_each(|body| prefetch(body));
                ahead(4).into_iter().for_each(|body| self.parts.prefetch(body.first_part));
                let body = bodies[i];
                self.check_boxes(body, |part, bounds| found.push((part, bounds)));
            }
        });
    }

    /// The order shapes the tree alone, which no result depends on.
    fn replace_boxes(&mut self, scratch: &mut Scratch<S>) {
        for worker in scratch.workers.all() {
            worker.boxes.drain(..).for_each(|(part, bounds)| self.replace_box(part, bounds));
        }
    }

    /// Makes a pair of every two parts that may touch in a step of `dt` seconds.
    pub(super) fn find_pairs(&mut self, dt: f32, scratch: &mut Scratch<S>, team: &Team, simd: Simd) {
        let longer = dt > std::mem::replace(&mut self.broad.foreseen, dt);
        self.broad.disturbed.retain(|&body| self.awake.seats[body] != NONE);
        self.refit_among(if longer { &self.awake.bodies } else { &self.broad.disturbed }, scratch, team);
        self.replace_boxes(scratch);
        self.broad.disturbed.clear();
        if self.broad.seekers.is_empty() {
            return;
        }
        // Borrowing a tree mutably marks it as changed, and a checkpoint would then copy all the scenery.
        if self.broad.trees[0].needs_maintenance() {
            self.broad.trees[0].maintain();
        }
        self.broad.trees[1].maintain();

        team.share(0..self.broad.seekers.len(), 32, |worker, block| {
            let found = &mut scratch.workers.of(worker).keys;
            simd.run(Search { state: self, seekers: &self.broad.seekers[block], found });
        });
        self.broad.seekers.clear();
        scratch.workers.drain_sorted(|worker| &mut worker.keys, &mut scratch.keys);
        scratch.keys.dedup();
        scratch.keys.iter().for_each(|&key| self.add_pair([(key >> 32) as u32, key as u32]));
    }
}

/// Appends to a list in which repeats are harmless, and keeps edits without a step from growing it for ever.
pub(super) fn push_bounded(list: &mut Vec<u32>, item: u32, distinct: usize) {
    if list.len() == list.capacity() && list.len() > 2 * distinct + 64 {
        list.sort_unstable();
        list.dedup();
    }
    list.push(item);
}

/// The search for the new pairs of some parts.
struct Search<'a, S: Space> {
    state: &'a State<S>,
    seekers: &'a [u32],
    found: &'a mut Vec<u64>,
}

impl<S: Space> Kernel for Search<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { state, seekers, found } = self;
        for &part in seekers {
            let bounds = state.broad.boxes[part];
            if bounds == Aabb::EMPTY {
                continue;
            }
            for tree in &state.broad.trees {
                tree.overlapping_in::<L>(bounds, |other| {
                    if other != part && !state.pairs.contains([part, other]) && state.may_collide([part, other]) {
                        found.push(key([part, other]));
                    }
                });
            }
        }
    }
}
