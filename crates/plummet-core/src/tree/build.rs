//! Building a whole tree from the top down, by the binned surface area heuristic (Wald).

use super::node::{Child, area, is_unbounded};
use super::{Tree, Wear};
use crate::lanes::{LANES, lanes_in};
use crate::math::{Aabb, Real, Vec3};
use std::array::from_fn;

/// How many places a cut is chosen from.
const BINS: usize = 12;
/// Below this level, groups are cut in half by count, which bounds the height whatever the boxes are.
const LEVELS_CUT_BY_AREA: u32 = 10;

/// A box with corners of four numbers, which the compiler joins in two vector instructions.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
struct Corners {
    min: [f32; 4],
    max: [f32; 4],
}

impl Corners {
    const EMPTY: Self = Self { min: [f32::MAX; 4], max: [f32::MIN; 4] };

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { min: from_fn(|i| self.min[i].lesser(other.min[i])), max: from_fn(|i| self.max[i].greater(other.max[i])) }
    }

    /// The box that holds nothing but twice this one's centre.
    #[inline]
    fn doubled_centre(self) -> Self {
        let point = from_fn(|i| self.min[i] + self.max[i]);
        Self { min: point, max: point }
    }

    #[inline]
    fn aabb(self) -> Aabb {
        let [min, max] = [self.min, self.max].map(|[x, y, z, _]| Vec3::new(x, y, z));
        Aabb { min, max }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    bounds: Corners,
    pub id: u32,
}

impl Leaf {
    #[inline]
    pub fn new(id: u32, Aabb { min, max }: Aabb) -> Self {
        Self { bounds: Corners { min: [min.x, min.y, min.z, 0.0], max: [max.x, max.y, max.z, 0.0] }, id }
    }
}

/// A run of leaves that will share a lane.
#[derive(Clone, Copy)]
struct Group {
    start: usize,
    len: usize,
    bounds: Corners,
}

impl Group {
    const EMPTY: Self = Self { start: 0, len: 0, bounds: Corners::EMPTY };

    fn new(leaves: &[Leaf], start: usize, len: usize) -> Self {
        let bounds = leaves[start..start + len].iter().fold(Corners::EMPTY, |sum, leaf| sum.union(leaf.bounds));
        Self { start, len, bounds }
    }

    fn of(self, leaves: &mut [Leaf]) -> &mut [Leaf] {
        &mut leaves[self.start..self.start + self.len]
    }

    fn join(self, other: Self) -> Self {
        Self { start: self.start, len: self.len + other.len, bounds: self.bounds.union(other.bounds) }
    }

    /// What searches will spend on it. A node costs the same however full it is.
    fn cost(self) -> f32 {
        area(self.bounds.aabb()) * self.len.div_ceil(LANES) as f32
    }
}

impl Tree {
    pub(super) fn rebuild(&mut self) {
        let mut leaves = std::mem::take(&mut self.scratch);
        leaves.clear();
        leaves.reserve(self.len);
        for node in &self.nodes {
            leaves.extend(lanes_in(node.leaves).map(|lane| Leaf::new(node.children[lane], node.bounds(lane))));
        }
        self.build(&mut leaves);
        self.scratch = leaves;
    }

    pub(super) fn build(&mut self, leaves: &mut [Leaf]) {
        self.nodes.clear();
        // Twice what a tree usually takes, so that one rebuild after another finds room.
        self.nodes.reserve(leaves.len() / 2 + 1);
        self.free_nodes.clear();
        self.height = 0;
        self.build_node(leaves, Group::new(leaves, 0, leaves.len()), 1);
        self.wear = Wear { area_as_built: self.refit(0), ..Wear::default() };
    }

    fn build_node(&mut self, leaves: &mut [Leaf], whole: Group, level: u32) -> u32 {
        let node = self.new_node();
        self.height = self.height.max(level);
        let (groups, count) = divide(leaves, whole, level <= LEVELS_CUT_BY_AREA);
        let mut spare_lanes = LANES - count;
        for &group in &groups[..count] {
            if group.len <= spare_lanes + 1 {
                spare_lanes = spare_lanes + 1 - group.len;
                for leaf in group.of(leaves) {
                    self.attach(node, Child { bounds: leaf.bounds.aabb(), index: leaf.id, is_leaf: true });
                }
            } else {
                let index = self.build_node(leaves, group, level + 1);
                self.attach(node, Child { bounds: group.bounds.aabb(), index, is_leaf: false });
            }
        }
        node as u32
    }
}

/// Cuts the largest group in two, until there is one for each lane or each fits in a node.
fn divide(leaves: &mut [Leaf], whole: Group, by_area: bool) -> ([Group; LANES], usize) {
    let mut groups = [whole; LANES];
    let size = |group: &Group| if by_area { group.cost() } else { group.len as f32 };
    for count in 1..LANES {
        let crowded = (0..count).filter(|&i| groups[i].len > LANES);
        let Some(largest) = crowded.max_by(|&a, &b| size(&groups[a]).total_cmp(&size(&groups[b]))) else {
            return (groups, count);
        };
        let group = groups[largest];
        let cut = if by_area { cut_off_unbounded(leaves, group).or_else(|| cut_by_area(leaves, group)) } else { None };
        [groups[largest], groups[count]] = cut.unwrap_or_else(|| cut_in_half(leaves, group));
    }
    (groups, LANES)
}

/// Keeps planes near the root, where they enlarge no branch.
fn cut_off_unbounded(leaves: &mut [Leaf], group: Group) -> Option<[Group; 2]> {
    if !is_unbounded(group.bounds.aabb()) {
        return None;
    }
    let len = partition(group.of(leaves), |leaf| is_unbounded(leaf.bounds.aabb()));
    (0 < len && len < group.len).then(|| cut_at(leaves, group, len))
}

/// The cheapest cut across the axis along which the leaves' centres spread most; none if they coincide.
fn cut_by_area(leaves: &mut [Leaf], group: Group) -> Option<[Group; 2]> {
    let leaves = group.of(leaves);
    let doubled_centres =
        leaves.iter().map(|leaf| leaf.bounds.doubled_centre()).fold(Corners::EMPTY, Corners::union).aabb();
    let axis = longest_axis(doubled_centres);
    let (first, bins_per_metre) = (doubled_centres.min[axis], BINS as f32 / doubled_centres.size()[axis]);
    let bin_of = |leaf: &Leaf| usize::from(((place(leaf, axis) - first) * bins_per_metre) as u8).min(BINS - 1);

    let mut bins = [Group::EMPTY; BINS];
    for leaf in leaves.iter() {
        let bin = &mut bins[bin_of(leaf)];
        (bin.len, bin.bounds) = (bin.len + 1, bin.bounds.union(leaf.bounds));
    }
    let mut from_bin = bins;
    for bin in (1..BINS - 1).rev() {
        from_bin[bin] = bins[bin].join(from_bin[bin + 1]);
    }
    let (mut low, mut least, mut best) = (Group { start: group.start, ..Group::EMPTY }, f32::INFINITY, None);
    for bin in 1..BINS {
        low = low.join(bins[bin - 1]);
        let cost = low.cost() + from_bin[bin].cost();
        if low.len > 0 && low.len < group.len && cost < least {
            (least, best) = (cost, Some((bin, low)));
        }
    }
    let (bin, low) = best?;
    partition(leaves, |leaf| bin_of(leaf) < bin);
    Some([low, Group { start: low.start + low.len, ..from_bin[bin] }])
}

fn cut_in_half(leaves: &mut [Leaf], group: Group) -> [Group; 2] {
    let axis = longest_axis(group.bounds.aabb());
    group.of(leaves).sort_unstable_by(|a, b| place(a, axis).total_cmp(&place(b, axis)).then(a.id.cmp(&b.id)));
    cut_at(leaves, group, group.len / 2)
}

fn cut_at(leaves: &[Leaf], group: Group, len: usize) -> [Group; 2] {
    [Group::new(leaves, group.start, len), Group::new(leaves, group.start + len, group.len - len)]
}

/// Moves the leaves that pass to the front and counts them, without a branch to mispredict.
fn partition(leaves: &mut [Leaf], passes: impl Fn(&Leaf) -> bool) -> usize {
    let mut passed = 0;
    for i in 0..leaves.len() {
        let pass = passes(&leaves[i]);
        leaves.swap(i, passed);
        passed += usize::from(pass);
    }
    passed
}

/// Twice the coordinate of the leaf's centre.
#[inline]
fn place(leaf: &Leaf, axis: usize) -> f32 {
    leaf.bounds.min[axis] + leaf.bounds.max[axis]
}

fn longest_axis(bounds: Aabb) -> usize {
    let size = bounds.size();
    (1..3).fold(0, |best, axis| if size[axis] > size[best] { axis } else { best })
}
