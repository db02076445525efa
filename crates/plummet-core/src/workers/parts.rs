//! Sharing out items that each have a part of one slice to themselves.

use super::{Shared, Team};
use std::ops::Range;

impl Team<'_> {
    /// Calls `job(worker, item, its part of data)` for every item. The parts are given by the items' `ends`: each runs
    /// from the end before it, and the first from zero.
    pub fn with_parts<I: Send + Sync, T: Send + Sync>(
        &self,
        items: &mut [I],
        (data, ends): (&mut [T], &[usize]),
        grain: usize,
        job: impl Fn(usize, &mut I, &mut [T]) + Sync,
    ) {
        assert!(ends.len() == items.len() && ends.is_sorted() && ends.last().is_none_or(|&end| end <= data.len()));
        let part = |index: usize| -> Range<usize> { index.checked_sub(1).map_or(0, |last| ends[last])..ends[index] };
        let (items, data) = (Shared::new(items), Shared::new(data));
        self.share(0..ends.len(), grain, |worker, block| {
            for index in block {
                // SAFETY: the blocks are disjoint, and the parts are in order and within the data.
                let (item, part) = unsafe { (items.get_mut(index), data.slice_mut(part(index))) };
                job(worker, item, part);
            }
        });
    }

    /// Calls `job(worker, item)` for every item.
    pub fn with_each<I: Send + Sync>(&self, items: &mut [I], grain: usize, job: impl Fn(usize, &mut I) + Sync) {
        self.with_blocks(items, grain, |worker, _, block| block.iter_mut().for_each(|item| job(worker, item)));
    }

    /// Calls `job(worker, the index of its first item, block)` on blocks that cover the items.
    #[inline]
    pub fn with_blocks<I: Send + Sync>(
        &self,
        items: &mut [I],
        grain: usize,
        job: impl Fn(usize, usize, &mut [I]) + Sync,
    ) {
        let (count, items) = (items.len(), Shared::new(items));
        // SAFETY: the blocks are disjoint.
        self.share(0..count, grain, |worker, block| job(worker, block.start, unsafe { items.slice_mut(block) }));
    }

    /// Sets each of the items to `item(its index)`.
    #[inline]
    pub fn fill<I: Send + Sync>(&self, items: &mut [I], grain: usize, item: impl Fn(usize) -> I + Sync) {
        self.with_blocks(items, grain, |_, first, block| (first..).zip(block).for_each(|(i, place)| *place = item(i)));
    }
}
