//! Lines of segments, which have two sides and no inside.

use super::{Corner, boxed};
use plummet_core::Vec2;
use plummet_core::tree::Tree;

pub struct Chain {
    /// No two neighbours are the same.
    points: Vec<Vec2>,
    closed: bool,
    /// Of its box.
    pub centre: Vec2,
    pub half_size: Vec2,
    pub tree: Tree,
}

impl Chain {
    pub fn new(points: Vec<Vec2>, closed: bool) -> Self {
        let (low, high) = points.iter().fold((points[0], points[0]), |(low, high), &at| (low.min(at), high.max(at)));
        let mut chain =
            Self { points, closed, centre: (low + high) * 0.5, half_size: (high - low) * 0.5, tree: Tree::default() };
        let leaves = (0..chain.count() as u32).map(|index| (index, chain.ends(index)));
        chain.tree = Tree::from_leaves(leaves.map(|(index, [a, b])| (index, boxed(a.min(b), a.max(b)))));
        chain
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its points, with the first again if it is closed.
    pub fn path(&self) -> Vec<Vec2> {
        self.points.iter().chain(self.points.first().filter(|_| self.closed)).copied().collect()
    }

    /// Of its segments.
    pub fn count(&self) -> usize {
        self.points.len() - usize::from(!self.closed)
    }

    #[inline]
    pub fn ends(&self, index: u32) -> [Vec2; 2] {
        [self.points[index as usize], *self.points.get(index as usize + 1).unwrap_or(&self.points[0])]
    }

    /// As a polygon of two corners.
    #[inline]
    pub fn segment(&self, index: u32) -> [Corner; 2] {
        let [from, to] = self.ends(index);
        let first = Corner::towards(from, to);
        [first, Corner { at: to, normal: -first.normal }]
    }

    /// The point that comes before a segment's first `end`, 0, or after its second, 1.
    pub fn beyond(&self, index: u32, end: usize) -> Option<Vec2> {
        let (count, place) = (self.points.len() as isize, index as isize + if end == 0 { -1 } else { 2 });
        (self.closed || (0..count).contains(&place)).then(|| self.points[place.rem_euclid(count) as usize])
    }

    /// Visits the segments whose boxes overlap this one.
    #[inline]
    pub fn near(&self, low: Vec2, high: Vec2, visit: impl FnMut(u32)) {
        self.tree.overlapping(boxed(low, high), visit);
    }

    pub fn corners_within(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(Vec2)) {
        self.near(low, high, |index| {
            let ends = self.ends(index);
            ends[..1 + usize::from(self.beyond(index, 1).is_none())].iter().for_each(|&corner| visit(corner));
        });
    }
}
