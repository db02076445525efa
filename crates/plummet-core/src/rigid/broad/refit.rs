//! Keeping each part's box round all that the part may touch in the next step.

use super::push_bounded;
use crate::lanes::prefetch;
use crate::math::{Aabb, Real, Vec3};
use crate::rigid::step::Scratch;
use crate::rigid::tolerance::{BOX_FORESIGHT, BOX_PADDING, CONTACT_MARGIN};
use crate::rigid::{Body, Part, Space, State};
use crate::tree::Tree;
use crate::workers::Team;

/// The fewest bodies, and the fewest new boxes, that are worth handing to another thread.
const GRAIN: usize = 128;
/// Bodies are sifted in runs of this many, so that the parts of those that need a check have time to reach the cache.
const RUN: usize = 32;

impl<S: Space> Part<S> {
    /// All that the part may touch in the next `dt` seconds, if its body keeps its velocity.
    #[inline]
    pub(in crate::rigid) fn path(&self, body: &Body, dt: f32) -> Aabb {
        let pose = body.centred() * self.centred(body);
        let swing = (body.angular_velocity.length() * dt).lesser(2.0) * self.extent.turning_reach;
        let near = S::bounds(&self.geometry, pose.rotation).padded(0.5 * CONTACT_MARGIN + swing);
        near.swept(body.linear_velocity * dt).placed(pose.position)
    }

    /// A box round the part's `path` that will last for a few steps.
    #[inline]
    pub(super) fn padded(&self, path: Aabb, body: &Body, dt: f32) -> Aabb {
        let padding = BOX_PADDING.lesser(0.25 * self.extent.inner_radius.greater(self.extent.turning_reach));
        // A very fast body would meet too many boxes ahead that it will never reach.
        let ahead = body.linear_velocity * (BOX_FORESIGHT * dt);
        let limit = 2.0 * (self.extent.inner_radius + self.extent.turning_reach);
        path.padded(padding).swept(ahead * (limit * ahead.length().inverse_or_zero()).lesser(1.0))
    }
}

impl Body {
    /// At least how far any side of a part's bounds has moved in the last step, and will in the next.
    #[inline(always)]
    fn strides(&self, dt: f32) -> [f32; 2] {
        let sum = |vector: Vec3| vector.x.abs() + vector.y.abs() + vector.z.abs();
        let (now, before) = (self.rotation, self.previous.rotation);
        // A turn moves a point by at most twice the change in the quaternion, and the corner of a loose box twice that.
        let turned = 4.0 * (sum(now.vector() - before.vector()) + (now.w - before.w).abs());
        let last = (self.centre - self.previous.position).abs().max_element() + turned * self.turning_reach;
        [last, (self.linear_velocity.abs().max_element() + sum(self.angular_velocity) * self.turning_reach) * dt]
    }
}

/// How far `inner` may move in any direction and stay within `outer`, however its corners are rounded.
#[inline]
fn room(outer: Aabb, inner: Aabb) -> f32 {
    let rounding = 4.0 * f32::EPSILON * outer.min.abs().max(outer.max.abs()).max_element();
    -(outer.min - inner.min).max(inner.max - outer.max).max_element() - rounding
}

impl<S: Space> State<S> {
    /// Adds to `found` a new box for each of the body's parts whose own has become too small, or needlessly large.
    /// Gives the body's leeway.
    #[inline]
    fn check_boxes(&self, index: u32, found: &mut Vec<(u32, Aabb)>) -> f32 {
        let (body, dt, mut leeway) = (&self.bodies[index], self.broad.foreseen, BOX_PADDING);
        for index in self.parts_of(index) {
            let (part, mut bounds) = (&self.parts[index], self.broad.boxes[index]);
            let path = part.path(body, dt);
            let new = part.padded(path, body, dt);
            if !bounds.contains(path) || (bounds.size() - new.size()).max_element() > 2.0 * BOX_PADDING {
                bounds = new;
                found.push((index, new));
            }
            leeway = leeway.lesser(room(bounds, path));
        }
        // Other bodies are also moved by hand, which leaves no trace in their last pose. A fast one that is stopped has to
        // be checked again, or it would keep its long box.
        leeway.only(body.is_dynamic() && leeway > body.strides(dt)[1])
    }

    /// Brings one body's boxes up to date at once.
    pub(in crate::rigid) fn refit_body(&mut self, body: u32) {
        if self.bodies[body].enabled {
            let mut found = Vec::new();
            self.check_boxes(body, &mut found);
            self.awake.forget_leeway(body);
            found.into_iter().for_each(|(part, bounds)| self.replace_box(part, bounds));
        }
    }

    /// The same for the bodies that the scratch lists, awake or not.
    pub(in crate::rigid) fn refit_listed(&mut self, scratch: &mut Scratch<S>, team: &Team) {
        team.share(0..scratch.bodies.len(), GRAIN, |worker, block| {
            let found = &mut scratch.workers.of(worker).boxes;
            scratch.bodies[block].iter().for_each(|&body| _ = self.check_boxes(body, found));
        });
        scratch.bodies.iter().for_each(|&body| self.awake.forget_leeway(body));
        for worker in scratch.workers.all() {
            worker.boxes.drain(..).for_each(|(part, bounds)| self.replace_box(part, bounds));
        }
    }

    fn replace_box(&mut self, part: u32, bounds: Aabb) {
        self.broad.boxes[part] = bounds;
        self.tree_of(part).update(part, bounds);
        self.seek_pairs_of(part);
    }

    /// Gives the awake bodies the boxes that they need after a step. The scratch keeps them for [`Self::update_tree`].
    pub(in crate::rigid) fn refit_awake(&mut self, scratch: &mut Scratch<S>, team: &Team) {
        let mut leeways = std::mem::take(&mut self.awake.leeways);
        team.with_blocks(&mut leeways, GRAIN, |worker, first, leeways| {
            let found = &mut scratch.workers.of(worker).boxes;
            for (first, leeways) in (first..).step_by(RUN).zip(leeways.chunks_mut(RUN)) {
                self.refit_run(&self.awake.bodies[first..], leeways, found);
            }
        });
        self.awake.leeways = leeways;
        // The order shapes the tree alone, which no result depends on.
        scratch.workers.all().for_each(|worker| scratch.boxes.append(&mut worker.boxes));
        for &(part, bounds) in &scratch.boxes {
            self.broad.boxes[part] = bounds;
            push_bounded(&mut self.broad.seekers, part, self.parts.count());
        }
    }

    /// Checks those of the first `bodies` that have used up their `leeways`.
    #[inline]
    fn refit_run(&self, bodies: &[u32], leeways: &mut [f32], found: &mut Vec<(u32, Aabb)>) {
        let (mut due, mut count) = ([0; RUN], 0);
        for (i, leeway) in leeways.iter_mut().enumerate() {
            bodies.get(i + 12).into_iter().for_each(|&ahead| prefetch(&self.bodies[ahead]));
            let [last, next] = self.bodies[bodies[i]].strides(self.broad.foreseen);
            *leeway -= last;
            due[count] = i;
            count += 1 - usize::from(*leeway > next);
        }
        due[..count].iter().for_each(|&i| self.parts.prefetch(self.bodies[bodies[i]].first_part));
        due[..count].iter().for_each(|&i| leeways[i] = self.check_boxes(bodies[i], found));
    }

    /// Has a helper put the boxes from [`Self::refit_awake`] into the tree while this thread does some `work`, which
    /// must not use the tree.
    pub(in crate::rigid) fn update_tree(
        &mut self,
        scratch: &mut Scratch<S>,
        team: &Team,
        mut work: impl FnMut(&mut Self, &mut Scratch<S>),
    ) {
        if scratch.boxes.is_empty() {
            return work(self, scratch);
        }
        let mut boxes = std::mem::take(&mut scratch.boxes);
        let mut tree: Tree = std::mem::take(&mut self.broad.trees[1]);
        let update = || {
            tree.update_all(&boxes);
            tree.maintain();
        };
        team.beside(boxes.len() >= GRAIN, update, || work(self, scratch));
        boxes.clear();
        (scratch.boxes, *self.broad.trees[1]) = (boxes, tree);
    }
}
