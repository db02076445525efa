//! Reading and editing the nodes and edges.

use super::{ForceLayout, Node};
use crate::check::{self, MAX_POINTS};
use plummet_core::{Result, Vec2};

pub(super) const MAX_WEIGHT: f32 = 1e4;

/// A link between two nodes of a [`ForceLayout`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// One node.
    pub a: usize,
    /// The other.
    pub b: usize,
    /// How hard it pulls. Eight times the weight halves the length of a lone edge.
    pub weight: f32,
}

impl ForceLayout {
    /// Where each node is.
    pub fn positions(&self) -> &[Vec2] {
        &self.positions
    }

    /// In the order that they were made.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Adds a node at the nearest place within the bounds, and gives its number.
    pub fn add_node(&mut self, position: impl Into<Vec2>) -> Result<usize> {
        check::count("nodes", self.nodes.len() + 1, MAX_POINTS)?;
        self.positions.push(self.bounded(position.into())?);
        self.nodes.push(Node::default());
        Ok(self.nodes.len() - 1)
    }

    /// Takes a node out, with its edges. The numbers of later nodes go down by one.
    pub fn remove_node(&mut self, node: usize) -> Result<()> {
        self.positions.remove(self.existing(node)?);
        self.nodes.remove(node);
        self.edges.retain(|edge| edge.a != node && edge.b != node);
        for end in self.edges.iter_mut().flat_map(|edge| [&mut edge.a, &mut edge.b]) {
            *end -= usize::from(*end > node);
        }
        Ok(())
    }

    /// Adds an edge of weight 1, and gives its index. Repeated edges add up, and one from a node to itself does nothing.
    pub fn connect(&mut self, a: usize, b: usize) -> Result<usize> {
        self.connect_weighted(a, b, 1.0)
    }

    /// [`connect`](Self::connect), with a weight from 0 to 10,000.
    pub fn connect_weighted(&mut self, a: usize, b: usize, weight: f32) -> Result<usize> {
        self.edges.push(Edge { a: self.existing(a)?, b: self.existing(b)?, weight: check_weight(weight)? });
        Ok(self.edges.len() - 1)
    }

    /// Takes out the edges between two nodes, and counts them. Later edges move down.
    pub fn disconnect(&mut self, a: usize, b: usize) -> Result<usize> {
        let (ends, before) = ([self.existing(a)?, self.existing(b)?], self.edges.len());
        self.edges.retain(|edge| [edge.a, edge.b] != ends && [edge.b, edge.a] != ends);
        Ok(before - self.edges.len())
    }

    /// Changes how hard the edge at this index pulls.
    pub fn set_weight(&mut self, edge: usize, weight: f32) -> Result<()> {
        let edge = check::index("edge", edge, self.edges.len())?;
        self.edges[edge].weight = check_weight(weight)?;
        Ok(())
    }

    /// Puts a node at the nearest place within the bounds.
    pub fn set_position(&mut self, node: usize, position: impl Into<Vec2>) -> Result<()> {
        let node = self.existing(node)?;
        self.positions[node] = self.bounded(position.into())?;
        self.nodes[node].last_move = Vec2::ZERO;
        Ok(())
    }

    /// Whether steps leave the node where it is.
    pub fn is_pinned(&self, node: usize) -> Result<bool> {
        Ok(self.nodes[self.existing(node)?].pinned)
    }

    /// A pinned node stays where it is put, and still pushes and pulls on the others.
    pub fn set_pinned(&mut self, node: usize, pinned: bool) -> Result<()> {
        let node = self.existing(node)?;
        if self.nodes[node].pinned != pinned {
            self.nodes[node] = Node { pinned, ..Node::default() };
        }
        Ok(())
    }

    /// The node nearest to a place, and the first of them on a tie. An empty graph has none.
    pub fn nearest_node(&self, place: impl Into<Vec2>) -> Result<Option<usize>> {
        let place = check::vector("the place", place.into())?;
        let distances = self.positions.iter().map(|&position| (position - place).length_squared());
        Ok(distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node))
    }

    fn existing(&self, node: usize) -> Result<usize> {
        check::index("node", node, self.nodes.len())
    }

    fn bounded(&self, position: Vec2) -> Result<Vec2> {
        Ok(check::vector("the position", position)?.max(self.bounds[0]).min(self.bounds[1]))
    }
}

fn check_weight(weight: f32) -> Result<f32> {
    check::within("the weight", weight, 0.0, MAX_WEIGHT)
}
