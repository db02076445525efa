//! Graph drawing by forces, after Fruchterman and Reingold (1991).

mod graph;
mod settings;

pub use graph::Edge;

use crate::check::{self, MAX_POINTS, MIN_LENGTH};
use crate::digest::{digest, pack};
use crate::field::{Field, Law};
use plummet_core::math::Real;
use plummet_core::random::Random;
use plummet_core::{Result, Vec2};
use std::f32::consts::TAU;
use std::fmt;

/// The share of the ideal distance within which repulsion stops growing.
const CORE: f32 = 1e-4;
/// The share of its last move that a node repeats.
const COASTING: f32 = 0.8;
/// How much less it repeats against the force. Without this, the ends of a heavy edge swing for ever.
const BRAKING: f32 = 0.4;
/// The share of a node's speed by which a force can change its move.
const STEERING: f32 = 0.4;
/// The share of the temperature by which a force can move a node from rest.
const STARTING: f32 = 0.02;

/// Places the nodes of a graph, which are numbered from 0.
///
/// With `k` the ideal distance, nodes `d` apart repel by `k² / d`, and an edge pulls by `weight × d² / k`. A node moves
/// at most as far in a step as the temperature, which falls to zero.
#[derive(Clone)]
pub struct ForceLayout {
    positions: Vec<Vec2>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    bounds: [Vec2; 2],
    ideal_distance: f32,
    gravity: f32,
    start_temperature: f32,
    cooling_steps: u32,
    steps_left: u32,
    /// Parts nodes that are in one place.
    random: Random,
    field: Field,
    forces: Vec<Vec2>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    pinned: bool,
    last_move: Vec2,
}

#[derive(Clone, Copy)]
struct Repulsion {
    core_squared: f32,
}

impl Law for Repulsion {
    const POWER: f32 = 1.0;

    #[inline(always)]
    fn core_squared(self) -> f32 {
        self.core_squared
    }

    #[inline(always)]
    fn raise<R: Real>(value: R) -> R {
        value
    }
}

impl ForceLayout {
    /// `count` nodes, scattered with seed 1 between the least and the greatest corner of `bounds`, and edges of weight 1.
    pub fn new(
        count: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
        bounds: [impl Into<Vec2>; 2],
    ) -> Result<Self> {
        let (count, bounds) = (check::count("nodes", count, MAX_POINTS)?, settings::check_bounds(bounds)?);
        let size = bounds[1] - bounds[0];
        let mut layout = Self {
            positions: vec![Vec2::ZERO; count],
            nodes: vec![Node::default(); count],
            edges: Vec::new(),
            bounds,
            ideal_distance: (size.x * size.y / count.max(1) as f32).sqrt().greater(MIN_LENGTH),
            gravity: 0.0,
            start_temperature: size.max_element() / 10.0,
            cooling_steps: 250,
            steps_left: 0,
            random: Random::new(0),
            field: Field::default(),
            forces: Vec::new(),
        };
        for (i, (a, b)) in edges.into_iter().enumerate() {
            layout.connect(a, b).map_err(|error| error.about(format_args!("edge {i}")))?;
        }
        layout.scatter(1);
        Ok(layout)
    }

    /// Starts again at full heat, with the nodes that are not pinned at random places. Each seed gives its own drawing.
    pub fn scatter(&mut self, seed: u64) {
        let [low, high] = self.bounds;
        (self.random, self.steps_left) = (Random::new(seed), self.cooling_steps);
        for (position, node) in self.positions.iter_mut().zip(&mut self.nodes).filter(|(_, node)| !node.pinned) {
            *position = Vec2::new(self.random.range(low.x, high.x), self.random.range(low.y, high.y)).min(high);
            node.last_move = Vec2::ZERO;
        }
    }

    /// Moves the nodes once, and cools. It does nothing once the layout has settled.
    pub fn step(&mut self) {
        if self.is_settled() {
            return;
        }
        self.repel();
        self.attract();
        self.move_nodes();
        self.steps_left -= 1;
    }

    /// Steps until the layout has settled.
    pub fn settle(&mut self) {
        (0..self.steps_left).for_each(|_| self.step());
    }

    fn repel(&mut self) {
        let (ideal, core) = (self.ideal_distance, CORE * self.ideal_distance);
        let masses = self.positions.iter().map(|&position| (position, 1.0));
        self.field.sum(masses, Repulsion { core_squared: core * core }, -ideal * ideal, &mut self.forces);
        // Nodes in one place are given a direction. The push outdoes the other forces, which would keep them together.
        for node in self.field.stacked() {
            let push = ideal / CORE + 2.0 * self.forces[node].abs().max_element();
            self.forces[node] += Vec2::from_angle(self.random.range(0.0, TAU)) * push;
        }
    }

    fn attract(&mut self) {
        let per_length = 1.0 / self.ideal_distance;
        let pull = |offset: Vec2, weight: f32| offset * (weight * per_length * offset.length());
        for edge in &self.edges {
            let force = pull(self.positions[edge.b] - self.positions[edge.a], edge.weight);
            self.forces[edge.a] += force;
            self.forces[edge.b] -= force;
        }
        if self.gravity > 0.0 {
            let centre = self.bounds[0].lerp(self.bounds[1], 0.5);
            for (force, &position) in self.forces.iter_mut().zip(&self.positions) {
                *force += pull(centre - position, self.gravity);
            }
        }
    }

    fn move_nodes(&mut self) {
        let ([low, high], temperature) = (self.bounds, self.temperature());
        for ((position, node), &force) in self.positions.iter_mut().zip(&mut self.nodes).zip(&self.forces) {
            if !node.pinned {
                let moved = (*position + node.next_move(force, temperature)).max(low).min(high);
                (node.last_move, *position) = (moved - *position, moved);
            }
        }
    }

    /// The farthest that a node can move in the next step.
    pub fn temperature(&self) -> f32 {
        self.start_temperature * (self.steps_left as f32 / self.cooling_steps as f32)
    }

    /// Whether the temperature has reached zero. Edits do not raise it: call [`reheat`](Self::reheat).
    pub fn is_settled(&self) -> bool {
        self.steps_left == 0
    }

    /// Raises the temperature to at least this share of the starting one, from 0 to 1.
    pub fn reheat(&mut self, share: f32) -> Result<()> {
        let steps = libm::ceilf(check::within("the share of heat", share, 0.0, 1.0)? * self.cooling_steps as f32);
        self.steps_left = self.steps_left.max(steps as u32);
        Ok(())
    }

    /// A digest of the nodes, the edges and the temperature. The same calls give the same hash on any machine.
    pub fn hash(&self) -> u64 {
        let nodes = self.positions.iter().zip(&self.nodes);
        let nodes = nodes.flat_map(|(&position, node)| [pack(position), pack(node.last_move), node.pinned.into()]);
        let edges = self.edges.iter().flat_map(|edge| [edge.a as u64, edge.b as u64, edge.weight.to_bits().into()]);
        digest(nodes.chain(edges).chain([self.temperature().to_bits().into()]))
    }
}

impl Node {
    /// A node that moved by the whole force would overshoot, and shake by the temperature until that ran out. So it
    /// coasts, and the force steers it by a share of its speed. It gathers pace on a long way and slows where it turns
    /// back, which also untangles large graphs further.
    fn next_move(&self, force: Vec2, temperature: f32) -> Vec2 {
        let size = length(force);
        let direction = force * size.inverse_or_zero();
        let (speed, along) = (self.last_move.length(), self.last_move.dot(direction));
        let coasting = COASTING + BRAKING * (along * speed.inverse_or_zero()).lesser(0.0);
        let steering = STEERING * (speed + 0.5 * along) + STARTING * temperature;
        let step = self.last_move * coasting + direction * size.lesser(steering);
        step * (temperature * step.length().inverse_or_zero()).lesser(1.0)
    }
}

/// Also of a force whose square is too large for an `f32`.
fn length(vector: Vec2) -> f32 {
    let [x, y] = vector.to_array().map(f64::from);
    (x * x + y * y).sqrt() as f32
}

impl fmt::Debug for ForceLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ForceLayout");
        fields.field("nodes", &self.nodes.len()).field("edges", &self.edges.len()).finish_non_exhaustive()
    }
}
