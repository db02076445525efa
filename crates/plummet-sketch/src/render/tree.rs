//! A bounding volume hierarchy with four children to a node, laid out so that the compiler tests them together.

use plummet_core::Vec3;
use plummet_core::math::{Aabb, Real};

/// Marks a child that is an item and not a node.
const ITEM: u32 = 1 << 31;
/// Below this depth groups are halved by count, which bounds the depth of any tree.
const LAST_UNEVEN_DEPTH: u32 = 16;
/// Three waiting siblings for each level: 16 uneven ones, and 16 even ones for up to 2³¹ items.
const STACK: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// One over each component of the direction, kept finite.
    #[inline]
    pub fn slopes(&self) -> Vec3 {
        self.direction.to_array().map(|part| 1.0 / if part.abs() < 1e-20 { 1e-20 } else { part }).into()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
#[repr(align(16))]
struct Node {
    /// By side (low, high), axis and child.
    bounds: [[[f32; 4]; 3]; 2],
    children: [u32; 4],
}

type Item = (u32, Aabb);

impl Tree {
    pub fn new(bounds: impl Iterator<Item = Aabb>) -> Self {
        let mut items: Vec<Item> = (0..).zip(bounds).collect();
        let mut tree = Self::default();
        if !items.is_empty() {
            tree.add_node(&mut items, 0);
        }
        tree
    }

    fn add_node(&mut self, items: &mut [Item], depth: u32) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node { bounds: [[[f32::INFINITY; 4]; 3], [[f32::NEG_INFINITY; 4]; 3]], children: [0; 4] });
        let even = depth >= LAST_UNEVEN_DEPTH || items.len() <= 4;
        let groups = split(items, even).into_iter().flat_map(|half| split(half, even));
        for (slot, group) in groups.filter(|group| !group.is_empty()).enumerate() {
            let bounds = union(group.iter());
            let child = if let [(item, _)] = group { *item | ITEM } else { self.add_node(group, depth + 1) };
            let node = &mut self.nodes[index];
            node.children[slot] = child;
            for axis in 0..3 {
                (node.bounds[0][axis][slot], node.bounds[1][axis][slot]) = (bounds.min[axis], bounds.max[axis]);
            }
        }
        index as u32
    }

    /// Offers `visit` each item whose box the ray meets within `reach`, roughly nearest first. `visit` may shorten the
    /// reach, and ends the search by making it negative.
    #[inline]
    pub fn cast(&self, ray: &Ray, mut reach: f32, mut visit: impl FnMut(usize, &mut f32)) {
        if self.nodes.is_empty() {
            return;
        }
        let slopes = ray.slopes().to_array();
        let near_side = slopes.map(|slope| usize::from(slope < 0.0));
        let origin = ray.origin.to_array();
        let (mut waiting, mut count) = ([0; STACK], 0);
        let mut current = 0;
        loop {
            if current & ITEM == 0 {
                let node = &self.nodes[current as usize];
                let (entries, mut met) = node.meet(origin, slopes, near_side, reach);
                if met != 0 {
                    let mut nearest = met.trailing_zeros() as usize & 3;
                    met &= met - 1;
                    while met != 0 {
                        let mut other = met.trailing_zeros() as usize & 3;
                        met &= met - 1;
                        if entries[other] < entries[nearest] {
                            std::mem::swap(&mut other, &mut nearest);
                        }
                        waiting[count] = node.children[other];
                        count += 1;
                    }
                    current = node.children[nearest];
                    continue;
                }
            } else {
                visit((current & !ITEM) as usize, &mut reach);
            }
            if count == 0 || reach < 0.0 {
                return;
            }
            count -= 1;
            current = waiting[count];
        }
    }
}

impl Node {
    /// Where the ray enters each child's box, and a bit for each that it does enter.
    #[inline(always)]
    fn meet(&self, origin: [f32; 3], slopes: [f32; 3], near_side: [usize; 3], reach: f32) -> ([f32; 4], u32) {
        let (mut entries, mut exits) = ([0.0; 4], [reach; 4]);
        for axis in 0..3 {
            let (near, far) = (&self.bounds[near_side[axis] & 1][axis], &self.bounds[!near_side[axis] & 1][axis]);
            for child in 0..4 {
                entries[child] = ((near[child] - origin[axis]) * slopes[axis]).greater(entries[child]);
                exits[child] = ((far[child] - origin[axis]) * slopes[axis]).lesser(exits[child]);
            }
        }
        // The allowance keeps rounding from opening cracks between flat boxes.
        let met = (0..4).map(|child| u32::from(entries[child] <= exits[child] * 1.000_001) << child).sum();
        (entries, met)
    }
}

/// Cuts across the axis along which the items spread most: in the middle if `even`, or else where the two sides'
/// areas times their counts are least.
fn split(items: &mut [Item], even: bool) -> [&mut [Item]; 2] {
    let spread = Aabb::of_points(items.iter().map(|(_, bounds)| bounds.centre())).size();
    let axis = (1..3).fold(0, |widest, axis| if spread[axis] > spread[widest] { axis } else { widest });
    items.sort_by(|a, b| a.1.centre()[axis].total_cmp(&b.1.centre()[axis]));
    let mut cut = items.len() / 2;
    if !even {
        let (left, right) = (running_costs(items.iter()), running_costs(items.iter().rev()));
        let cost = |cut: &usize| left[cut - 1] + right[items.len() - cut - 1];
        cut = (1..items.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(cut);
    }
    items.split_at_mut(cut).into()
}

/// The cost of the first item, of the first two, and so on.
fn running_costs<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<f32> {
    let mut all = Aabb::EMPTY;
    let cost = |(i, &(_, bounds)): (usize, &Item)| {
        all = all.union(bounds);
        let Vec3 { x, y, z } = all.size();
        (x * y + y * z + z * x) * (i + 1) as f32
    };
    items.enumerate().map(cost).collect()
}

fn union<'a>(items: impl Iterator<Item = &'a Item>) -> Aabb {
    items.fold(Aabb::EMPTY, |all, &(_, bounds)| all.union(bounds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use plummet_core::random::Random;

    #[test]
    fn a_cast_visits_the_boxes_that_testing_each_one_finds() {
        let mut random = Random::new(2);
        for count in [0, 1, 2, 5, 300] {
            let boxes: Vec<Aabb> =
                (0..count).map(|_| Aabb::around(random.vector(4.0), random.vector(1.0).abs())).collect();
            let tree = Tree::new(boxes.iter().copied());
            for _ in 0..200 {
                let ray = Ray { origin: random.vector(5.0), direction: random.direction() };
                let meets = |&i: &usize| {
                    let [a, b] = [boxes[i].min, boxes[i].max].map(|side| (side - ray.origin).scale(ray.slopes()));
                    a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(6.0)
                };
                let mut visited = Vec::new();
                tree.cast(&ray, 6.0, |item, _| visited.push(item));
                visited.sort_unstable();
                assert_eq!(visited, (0..count).filter(meets).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn a_heap_of_identical_boxes_stays_shallow() {
        let tree = Tree::new(std::iter::repeat_n(Aabb::around(Vec3::ZERO, Vec3::ONE), 5000));
        let mut visits = 0;
        tree.cast(&Ray { origin: Vec3::ZERO, direction: Vec3::X }, 1.0, |_, _| visits += 1);
        assert_eq!(visits, 5000);
    }
}
