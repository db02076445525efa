//! The distance between two convex cores, after Gilbert, Johnson and Keerthi.

use super::axis::Axis;
use super::simplex::{Simplex, Vertex};
use super::solid::Solid;
use plummet_core::Vec3;

/// Polyhedra need a handful, and two curved shapes about twenty.
const MAX_ITERATIONS: usize = 48;

/// The search ends once the distance is known to this many metres.
pub const TOLERANCE: f64 = 1e-6;

/// The best axis between the cores, or any axis that parts them by more than `limit`. The search starts along the
/// unit `seed`. If the cores touch or overlap, the result is a simplex that holds the origin.
pub fn separate(a: &impl Solid, b: &impl Solid, limit: f32, seed: Vec3) -> Result<Axis, Simplex> {
    let mut normal = seed.into();
    let mut vertex = Vertex::lowest(a, b, normal);
    let (mut best_normal, mut lower) = (normal, vertex.at.dot(normal));
    let mut simplex = Simplex::default();
    simplex.push(vertex);
    let mut nearest = simplex.nearest();
    for _ in 0..MAX_ITERATIONS {
        if lower > f64::from(limit) {
            return Ok(Axis::bound(best_normal.rounded(), lower as f32));
        }
        let upper = nearest.square().sqrt();
        if upper <= TOLERANCE {
            return Err(simplex);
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
        return Err(simplex);
    }
    Ok(Axis::exact(best_normal.rounded(), lower as f32, simplex.on_b(&nearest)))
}
