//! One node, and the measures of boxes that decide what goes in it.

use crate::lanes::{LANES, Row};
use crate::math::{Aabb, Vec3};

/// Up to eight children, in four cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// The children's least corners, then their greatest, by axis. A free lane holds [`Aabb::EMPTY`].
    pub corners: [[Row; 3]; 2],
    /// A leaf's id, or a branch's node.
    pub children: [u32; LANES],
    /// A bit for each lane that holds a leaf.
    pub leaves: u32,
    /// A bit for each lane that holds another node.
    pub branches: u32,
    pub parent: Slot,
}

/// What a lane holds.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub bounds: Aabb,
    pub index: u32,
    pub is_leaf: bool,
}

/// One lane of one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot(u32);

impl Slot {
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn new(node: usize, lane: usize) -> Self {
        Self((node * LANES + lane) as u32)
    }

    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize / LANES
    }

    #[inline]
    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

impl Node {
    pub const EMPTY: Self = Self {
        corners: [[Row([f32::MAX; LANES]); 3], [Row([f32::MIN; LANES]); 3]],
        children: [0; LANES],
        leaves: 0,
        branches: 0,
        parent: Slot::NONE,
    };

    /// A bit for each lane in use.
    #[inline]
    pub fn used(&self) -> u32 {
        self.leaves | self.branches
    }

    pub fn is_full(&self) -> bool {
        self.used() == (1 << LANES) - 1
    }

    #[inline]
    pub fn bounds(&self, lane: usize) -> Aabb {
        let corner = |[x, y, z]: &[Row; 3]| Vec3::new(x.0[lane], y.0[lane], z.0[lane]);
        Aabb { min: corner(&self.corners[0]), max: corner(&self.corners[1]) }
    }

    #[inline]
    pub fn set_bounds(&mut self, lane: usize, bounds: Aabb) {
        for ([x, y, z], corner) in self.corners.iter_mut().zip([bounds.min, bounds.max]) {
            (x.0[lane], y.0[lane], z.0[lane]) = (corner.x, corner.y, corner.z);
        }
    }

    /// The box round all the children.
    #[inline]
    pub fn union(&self) -> Aabb {
        (0..LANES).fold(Aabb::EMPTY, |sum, lane| sum.union(self.bounds(lane)))
    }

    pub fn child(&self, lane: usize) -> Child {
        Child { bounds: self.bounds(lane), index: self.children[lane], is_leaf: self.leaves & (1 << lane) != 0 }
    }

    /// Fills the first free lane, and returns it.
    #[inline]
    pub fn push(&mut self, child: Child) -> usize {
        let lane = self.used().trailing_ones() as usize;
        self.set_bounds(lane, child.bounds);
        self.children[lane] = child.index;
        *(if child.is_leaf { &mut self.leaves } else { &mut self.branches }) |= 1 << lane;
        lane
    }

    pub fn clear(&mut self, lane: usize) {
        self.set_bounds(lane, Aabb::EMPTY);
        self.leaves &= !(1 << lane);
        self.branches &= !(1 << lane);
    }
}

/// Half the surface area, to which the chance of a search entering a box is proportional.
#[inline]
pub(super) fn area(bounds: Aabb) -> f32 {
    let size = bounds.size();
    size.x * size.y + size.y * size.z + size.z * size.x
}

/// Whether the box reaches [`Aabb::FAR`], so that its area would drown every other.
#[inline]
pub(super) fn is_unbounded(bounds: Aabb) -> bool {
    bounds.size().max_element() >= 0.5 * Aabb::FAR
}
