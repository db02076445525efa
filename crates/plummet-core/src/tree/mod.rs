//! A bounding volume hierarchy with eight children to a node: the broad phase, the query tree and the mesh index.
//!
//! A node keeps its children's boxes lane by lane, so one test covers all eight, and may mix leaves with branches.
//! Single leaves go in as in an R-tree (Guttman): a full node splits and the tree grows at the root, so it stays
//! shallow in any order of insertion. Moving a leaf only ever enlarges its ancestors; [`Tree::maintain`] tightens or
//! rebuilds them when enough edits have paid for it.
//!
//! Which leaves a search finds depends on their boxes alone. The order in which it finds them depends on history.

mod build;
mod edit;
mod node;
mod search;
#[cfg(test)]
mod tests;

use crate::lanes::lanes_in;
use crate::math::Aabb;
use build::Leaf;
use node::{Child, Node, Slot};

/// The most levels that a tree has, which sizes the searches' stacks.
const MAX_HEIGHT: u32 = 24;
/// Fewer edits than this never prompt any upkeep.
const FEW_EDITS: usize = 8;
/// A refit costs little, so it is due after one edit for this many leaves.
const LEAVES_PER_EDIT_TO_REFIT: usize = 4;
/// A rebuild pays once the branches' surface area, and so the cost of a search, has grown by this factor.
const GROWTH_TO_REBUILD: f32 = 1.3;
/// A scene that draws together spoils its tree without growing it, so this many edits to a leaf also rebuild it.
const EDITS_PER_LEAF_TO_REBUILD: usize = 12;

/// Boxes, each under an id. Ids index a table, so they should be small and dense.
#[derive(Debug, Default)]
pub struct Tree {
    /// The root comes first.
    nodes: Vec<Node>,
    free_nodes: Vec<u32>,
    /// Where each id's leaf is.
    slots: Vec<Slot>,
    len: usize,
    /// No leaf is under more nodes than this.
    height: u32,
    wear: Wear,
    /// Room for a rebuild to sort the leaves in.
    scratch: Vec<Leaf>,
}

/// What has happened to a tree since it was built.
#[derive(Clone, Copy, Debug, Default)]
struct Wear {
    edits: usize,
    edits_at_refit: usize,
    area_as_built: f32,
}

impl Tree {
    /// A tree of these leaves, whose ids must differ.
    pub fn from_leaves(leaves: impl IntoIterator<Item = (u32, Aabb)>) -> Self {
        let mut leaves: Vec<Leaf> = leaves.into_iter().map(|(id, bounds)| Leaf::new(id, bounds)).collect();
        let ids = leaves.iter().map(|leaf| leaf.id as usize + 1).max().unwrap_or(0);
        let mut tree = Self { slots: vec![Slot::NONE; ids], len: leaves.len(), ..Self::default() };
        tree.build(&mut leaves);
        tree.nodes.shrink_to_fit();
        tree
    }

    /// How many leaves there are.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The box that `id` was last given, if it is in the tree.
    #[inline]
    pub fn get(&self, id: u32) -> Option<Aabb> {
        self.slot_of(id).map(|slot| self.nodes[slot.node()].bounds(slot.lane()))
    }

    /// Whether [`Tree::maintain`] has anything to do.
    pub fn needs_maintenance(&self) -> bool {
        self.wear.edits - self.wear.edits_at_refit >= FEW_EDITS.max(self.len / LEAVES_PER_EDIT_TO_REFIT)
    }

    /// Keeps searches fast. Call it once a step: it returns at once unless many edits have piled up.
    pub fn maintain(&mut self) {
        if !self.needs_maintenance() {
            return;
        }
        self.wear.edits_at_refit = self.wear.edits;
        let overdue = self.wear.edits / EDITS_PER_LEAF_TO_REBUILD >= self.len;
        if overdue || self.refit(0) > GROWTH_TO_REBUILD * self.wear.area_as_built {
            self.rebuild();
        }
    }

    #[inline]
    fn slot_of(&self, id: u32) -> Option<Slot> {
        self.slots.get(id as usize).copied().filter(|&slot| slot != Slot::NONE)
    }

    /// Shrinks every branch under a node to what it holds, and returns the area of those that have bounds.
    fn refit(&mut self, node: usize) -> f32 {
        let mut sum = 0.0;
        for lane in lanes_in(self.nodes[node].branches) {
            let branch = self.nodes[node].children[lane] as usize;
            sum += self.refit(branch);
            let bounds = self.nodes[branch].union();
            self.nodes[node].set_bounds(lane, bounds);
            sum += if node::is_unbounded(bounds) { 0.0 } else { node::area(bounds) };
        }
        sum
    }

    /// Puts a child in a free lane of a node, and tells the child where it is.
    #[inline]
    fn attach(&mut self, node: usize, child: Child) {
        let slot = Slot::new(node, self.nodes[node].push(child));
        if child.is_leaf {
            self.slots[child.index as usize] = slot;
        } else {
            self.nodes[child.index as usize].parent = slot;
        }
    }

    fn new_node(&mut self) -> usize {
        let index = self.free_nodes.pop().map_or(self.nodes.len(), |free| free as usize);
        if index == self.nodes.len() {
            self.nodes.push(Node::EMPTY);
        }
        index
    }
}

impl Clone for Tree {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.free_nodes.clone_from(&source.free_nodes);
        self.slots.clone_from(&source.slots);
        (self.len, self.height, self.wear) = (source.len, source.height, source.wear);
    }
}
