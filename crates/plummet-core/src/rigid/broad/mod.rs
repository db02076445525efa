//! The broad phase: a padded box round each part, and a search for new pairs when a part leaves its box.

mod cache;
mod refit;

pub use cache::{BroadCache, as_set};

use super::pairs::key;
use super::step::Scratch;
use super::{Space, State};
use crate::lanes::{Kernel, Lanes, Simd};
use crate::math::Aabb;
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
            self.awake.forget_leeway(self.parts[index].body);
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

    /// Makes a pair of every two parts that may touch in a step of `dt` seconds.
    pub(super) fn find_pairs(&mut self, dt: f32, scratch: &mut Scratch<S>, team: &Team, simd: Simd) {
        let longer = dt > std::mem::replace(&mut self.broad.foreseen, dt);
        self.broad.disturbed.retain(|&body| self.awake.seats[body] != NONE);
        scratch.bodies.clone_from(if longer { &self.awake.bodies } else { &self.broad.disturbed });
        self.refit_listed(scratch, team);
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
        self.add_pairs(&scratch.keys, team);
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
