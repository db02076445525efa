//! The distance between two convex cores, after Gilbert, Johnson and Keerthi.

use super::axis::Axis;
use super::simplex::{Simplex, Vertex};
use super::solid::Solid;
use plummet_core::Vec3;

/// Polyhedra need a handful, and two curved shapes about twenty.
const MAX_ITERATIONS: usize = 48;

/// The search ends once the distance is known to this many metres.
pub const TOLERANCE: f64 = 1e-6;

pub enum Outcome {
    /// The best axis, or any that parts the cores by more than the limit.
    Apart(Axis),
    /// A simplex that holds the origin: the cores touch or overlap.
    Together(Simplex),
}

/// Searches from the unit `seed`.
pub fn separate(a: &impl Solid, b: &impl Solid, limit: f32, seed: Vec3) -> Outcome {
    let mut normal = seed.into();
    let mut vertex = Vertex::lowest(a, b, normal);
    let (mut best_normal, mut lower) = (normal, vertex.at.dot(normal));
    let mut simplex = Simplex::default();
    simplex.push(vertex);
    let mut nearest = simplex.nearest();
    for _ in 0..MAX_ITERATIONS {
        if lower > f64::from(limit) {
            return Outcome::Apart(Axis::bound(best_normal.rounded(), lower as f32));
        }
        let upper = nearest.square().sqrt();
        if upper <= TOLERANCE {
            return Outcome::Together(simplex);
        }
        normal = nearest.at * (1.0 / upper);
        vertex = Vertex::lowest(a, b, normal);
        let height = vertex.at.dot(normal);
        if height >= lower || upper - height <= TOLERANCE {
            (best_normal, lower) = (normal, height);
        }
        if upper - height <= TOLERANCE {
            break;
        }
        simplex.push(vertex);
        let before = std::mem::replace(&mut nearest, simplex.nearest());
        simplex.shrink_to(&mut nearest);
        if nearest.square() >= before.square() {
            break;
        }
    }
    if nearest.square() <= TOLERANCE * TOLERANCE {
        return Outcome::Together(simplex);
    }
    Outcome::Apart(Axis::exact(best_normal.rounded(), lower as f32, simplex.on_b(&nearest)))
}
