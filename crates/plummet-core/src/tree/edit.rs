//! Adding, moving and removing single leaves.

use super::node::{Child, Node, Slot, area};
use super::{MAX_HEIGHT, Tree};
use crate::lanes::{LANES, lanes_in, prefetch};
use crate::math::Aabb;

/// The part of a branch's own area that counts against it as a home for a new leaf. Judged by growth alone, a branch
/// that holds one huge leaf would attract every other.
const SIZE_PENALTY: f32 = 0.125;

impl Tree {
    /// Adds a leaf, in place of any that has the same id.
    pub fn insert(&mut self, id: u32, bounds: Aabb) {
        self.remove(id);
        if self.slots.len() <= id as usize {
            self.slots.resize(id as usize + 1, Slot::NONE);
        }
        if self.nodes.is_empty() {
            self.nodes.push(Node::EMPTY);
            self.height = 1;
        }
        let node = self.make_way_for(bounds);
        self.add_child(node, Child { bounds, index: id, is_leaf: true });
        self.len += 1;
        self.wear.edits += 1;
        if self.height > MAX_HEIGHT {
            self.rebuild();
        }
    }

    /// Takes a leaf out, if it is there.
    pub fn remove(&mut self, id: u32) {
        let Some(mut slot) = self.slot_of(id) else { return };
        self.slots[id as usize] = Slot::NONE;
        self.len -= 1;
        self.wear.edits += 1;
        loop {
            let node = &mut self.nodes[slot.node()];
            node.clear(slot.lane());
            if node.used() != 0 || node.parent == Slot::NONE {
                return;
            }
            self.free_nodes.push(slot.node() as u32);
            slot = node.parent;
        }
    }

    /// Gives a leaf a new box, or adds it if it is not there.
    #[inline]
    pub fn update(&mut self, id: u32, bounds: Aabb) {
        let Some(mut slot) = self.slot_of(id) else { return self.insert(id, bounds) };
        self.wear.edits += 1;
        self.nodes[slot.node()].set_bounds(slot.lane(), bounds);
        while slot.node() != 0 {
            slot = self.nodes[slot.node()].parent;
            let above = &mut self.nodes[slot.node()];
            let old = above.bounds(slot.lane());
            if old.contains(bounds) {
                return;
            }
            above.set_bounds(slot.lane(), old.union(bounds));
        }
    }

    /// [`Tree::update`] for many.
    pub fn update_all(&mut self, leaves: &[(u32, Aabb)]) {
        for (i, &(id, bounds)) in leaves.iter().enumerate() {
            if let Some(slot) = leaves.get(i + 8).and_then(|ahead| self.slot_of(ahead.0)) {
                prefetch(&self.nodes[slot.node()]);
            }
            self.update(id, bounds);
        }
    }

    /// Finds the node where a box fits best, and enlarges the branches that lead to it.
    fn make_way_for(&mut self, bounds: Aabb) -> usize {
        let mut index = 0;
        loop {
            let node = &mut self.nodes[index];
            let costs: [f32; LANES] = std::array::from_fn(|lane| {
                let old = node.bounds(lane);
                area(old.union(bounds)) - (1.0 - SIZE_PENALTY) * area(old)
            });
            match lanes_in(node.used()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])) {
                Some(lane) if node.branches & (1 << lane) != 0 => {
                    node.set_bounds(lane, node.bounds(lane).union(bounds));
                    index = node.children[lane] as usize;
                }
                _ => return index,
            }
        }
    }

    /// Adds a child to a node whose ancestors already cover it, splitting the node if it is full.
    fn add_child(&mut self, node: usize, child: Child) {
        let old = &self.nodes[node];
        if !old.is_full() {
            return self.attach(node, child);
        }
        let parent = old.parent;
        let mut children: [Child; LANES + 1] = std::array::from_fn(|i| if i < LANES { old.child(i) } else { child });
        let (low, high) = halve(&mut children);
        self.nodes[node] = Node { parent, ..Node::EMPTY };
        let sibling = self.new_branch(high);
        if parent == Slot::NONE {
            let other = self.new_branch(low);
            self.attach(node, other);
            self.attach(node, sibling);
            self.height += 1;
        } else {
            low.iter().for_each(|&child| self.attach(node, child));
            self.nodes[parent.node()].set_bounds(parent.lane(), union(low));
            self.add_child(parent.node(), sibling);
        }
    }

    fn new_branch(&mut self, children: &[Child]) -> Child {
        let node = self.new_node();
        children.iter().for_each(|&child| self.attach(node, child));
        Child { bounds: union(children), index: node as u32, is_leaf: false }
    }
}

/// Parts the children in two, across the axis that leaves the least area.
fn halve(children: &mut [Child; LANES + 1]) -> (&[Child], &[Child]) {
    let sorted = [0, 1, 2].map(|axis| {
        let mut sorted = *children;
        let place = |child: &Child| child.bounds.min[axis] + child.bounds.max[axis];
        sorted.sort_by(|a, b| place(a).total_cmp(&place(b)));
        sorted
    });
    let costs = sorted.each_ref().map(|sorted| area(union(&sorted[..LANES / 2])) + area(union(&sorted[LANES / 2..])));
    *children = sorted[(1..3).fold(0, |best, axis| if costs[axis] < costs[best] { axis } else { best })];
    children.split_at(LANES / 2)
}

fn union(children: &[Child]) -> Aabb {
    children.iter().fold(Aabb::EMPTY, |sum, child| sum.union(child.bounds))
}
