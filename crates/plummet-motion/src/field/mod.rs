//! The sum of every point's effect on every other, by the method of Barnes and Hut (1986).
//!
//! A group of neighbours walks the tree once, and then its members go through the resulting list of sources side by
//! side in lanes. Each point's sum is taken in the order of its list, whatever the threads and the instructions.

mod kernel;
mod sources;
mod tree;

pub use kernel::Law;

use crate::check;
use crate::digest::unpack;
use kernel::GroupSum;
use plummet_core::lanes::Simd;
use plummet_core::workers::{PerWorker, Workers};
use plummet_core::{Result, Vec2};
use sources::Sources;
use std::sync::atomic::AtomicU64;
use tree::Quadtree;

/// Fewer points than this are not worth waking a thread for.
const POINTS_PER_THREAD: usize = 500;
/// The fewest groups that are handed to a thread at once.
const GRAIN: usize = 2;

/// The settings of the sum, and room to work it out in.
pub struct Field {
    theta: f32,
    pub workers: Workers,
    pub simd: Simd,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    tree: Quadtree,
    lists: PerWorker<Sources>,
    /// Packed vectors in the tree's order, each written by one worker.
    sums: Vec<AtomicU64>,
}

impl Default for Field {
    fn default() -> Self {
        Self { theta: 0.7, workers: Workers::default(), simd: Simd::auto(), scratch: Scratch::default() }
    }
}

impl Clone for Field {
    fn clone(&self) -> Self {
        Self { workers: self.workers.clone(), scratch: Scratch::default(), ..*self }
    }
}

impl Field {
    pub fn theta(&self) -> f32 {
        self.theta
    }

    pub fn set_theta(&mut self, theta: f32) -> Result<()> {
        self.theta = check::within("theta", theta, 0.0, 2.0)?;
        Ok(())
    }

    /// Fills `totals` with, for each point, `factor` times the sum of the law over all the others.
    pub fn sum(
        &mut self,
        masses: impl ExactSizeIterator<Item = (Vec2, f32)>,
        law: impl Law,
        factor: f32,
        totals: &mut Vec<Vec2>,
    ) {
        let Self { theta, workers, simd, scratch: Scratch { tree, lists, sums } } = self;
        let count = masses.len();
        let threads = if count < 2 * POINTS_PER_THREAD { 1 } else { workers.count().min(count / POINTS_PER_THREAD) };
        sums.resize_with(count, AtomicU64::default);
        lists.provide(threads);
        workers.with_team(threads, |team| {
            // The other threads wake while this one builds.
            tree.build(masses);
            team.share(0..tree.groups.len(), GRAIN, |worker, block| {
                let mut sources = lists.of(worker);
                for group in &tree.groups[block] {
                    tree.list_sources(group, *theta, &mut sources);
                    let (targets, sums) = (&tree.points[group.points.clone()], &sums[group.points.clone()]);
                    simd.run(GroupSum { law, targets, sources: &sources, sums });
                }
            });
        });
        totals.resize(count, Vec2::ZERO);
        for (point, sum) in tree.points.iter().zip(sums) {
            totals[point.index as usize] = unpack(*sum.get_mut()) * factor;
        }
    }

    /// The points of the last sum that shared their place with another, and so had no direction to it.
    pub fn stacked(&self) -> impl Iterator<Item = usize> {
        self.scratch.tree.stacked()
    }
}
