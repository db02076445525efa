//! The depth of two overlapping cores, by van den Bergen's expanding polytope algorithm.

use super::axis::Axis;
use super::gjk::TOLERANCE;
use super::simplex::{Fine, Simplex, Vertex};
use super::solid::Solid;
use plummet_core::Vec3;

/// Only curved shapes that are nearly concentric need more, and for them every axis is about as good.
const MAX_VERTICES: usize = 96;

/// A triangle of the polytope.
#[derive(Clone, Copy)]
struct Side {
    /// Anticlockwise about `inward`.
    corners: [u8; 3],
    inward: Fine,
    /// The plane's height along `inward`: negative while the origin is inside.
    height: f64,
}

/// A polytope inside B − A that grows towards the nearest part of its boundary.
pub struct Polytope {
    vertices: Vec<Vertex>,
    sides: Vec<Side>,
    horizon: Vec<[u8; 2]>,
}

impl Default for Polytope {
    fn default() -> Self {
        let (sides, horizon) = (Vec::with_capacity(4 * MAX_VERTICES), Vec::with_capacity(2 * MAX_VERTICES));
        Self { vertices: Vec::with_capacity(MAX_VERTICES), sides, horizon }
    }
}

impl Polytope {
    /// The axis of least overlap, from a simplex that holds the origin.
    pub fn penetrate(&mut self, a: &impl Solid, b: &impl Solid, simplex: &Simplex, seed: Vec3) -> Axis {
        if let Err(normal) = self.start(a, b, simplex, seed) {
            let height = Vertex::lowest(a, b, normal).at.dot(normal);
            return Axis::exact(normal.rounded(), height as f32, simplex.on_b(&simplex.nearest()));
        }
        let (mut normal, mut lower) = (seed.into(), f64::MIN);
        while let Some(side) = self.shallowest() {
            let vertex = Vertex::lowest(a, b, side.inward);
            let height = vertex.at.dot(side.inward);
            if height > lower {
                (normal, lower) = (side.inward, height);
            }
            if side.height - height <= TOLERANCE || self.vertices.len() == MAX_VERTICES || !self.grow(vertex) {
                break;
            }
        }
        let point = self.point_near(normal * lower).unwrap_or(self.vertices[0].on_b);
        Axis::exact(normal.rounded(), lower as f32, point)
    }

    /// Grows the simplex to a tetrahedron. If B − A has no volume, the error is a direction in which it is flat.
    fn start(&mut self, a: &impl Solid, b: &impl Solid, simplex: &Simplex, seed: Vec3) -> Result<(), Fine> {
        self.vertices.clear();
        self.vertices.extend(simplex.vertices());
        while self.vertices.len() < 4 {
            let across = self.across(seed);
            let rise = |vertex: &Vertex| (vertex.at - self.vertices[0].at).dot(across).abs();
            let (low, high) = (Vertex::lowest(a, b, across), Vertex::lowest(a, b, -across));
            let farther = if rise(&low) > rise(&high) { low } else { high };
            if rise(&farther) <= TOLERANCE {
                return Err(across);
            }
            self.vertices.push(farther);
        }
        let [p, q, r, s] = [0, 1, 2, 3].map(|i| self.vertices[i].at);
        if (q - p).cross(r - p).dot(s - p) < 0.0 {
            self.vertices.swap(0, 1);
        }
        self.sides.clear();
        let whole = [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]].into_iter().all(|corners| self.add_side(corners));
        if whole { Ok(()) } else { Err(seed.into()) }
    }

    /// A unit vector at right angles to all the vertices so far.
    fn across(&self, seed: Vec3) -> Fine {
        let across = match self.vertices[..] {
            [p, q] => (q.at - p.at).try_normalize().map(|along| along.rounded().perpendicular().into()),
            [p, q, r] => (q.at - p.at).cross(r.at - p.at).try_normalize(),
            _ => None,
        };
        across.unwrap_or(seed.into())
    }

    fn shallowest(&self) -> Option<Side> {
        self.sides.iter().reduce(|best, side| if side.height > best.height { side } else { best }).copied()
    }

    /// Replaces the sides that `vertex` can see by a cone to it. False if rounding has spoilt the polytope.
    fn grow(&mut self, vertex: Vertex) -> bool {
        let Self { sides, horizon, vertices } = self;
        horizon.clear();
        sides.retain(|side| {
            let seen = vertex.at.dot(side.inward) < side.height - 1e-10;
            if seen {
                let [i, j, k] = side.corners;
                for [from, to] in [[i, j], [j, k], [k, i]] {
                    match horizon.iter().position(|&edge| edge == [to, from]) {
                        Some(twin) => _ = horizon.swap_remove(twin),
                        None => horizon.push([from, to]),
                    }
                }
            }
            !seen
        });
        let apex = vertices.len() as u8;
        vertices.push(vertex);
        let whole = (0..self.horizon.len()).all(|i| self.add_side([self.horizon[i][0], self.horizon[i][1], apex]));
        whole && self.sides.len() <= 2 * MAX_VERTICES
    }

    fn add_side(&mut self, corners: [u8; 3]) -> bool {
        let [p, q, r] = corners.map(|corner| self.vertices[usize::from(corner)].at);
        let Some(inward) = (q - p).cross(r - p).try_normalize() else { return false };
        self.sides.push(Side { corners, inward, height: inward.dot(p) });
        true
    }

    /// The point of B behind the polytope's nearest point to `target`. Several sides may share the nearest plane, and
    /// only one of them holds that point.
    fn point_near(&self, target: Fine) -> Option<Vec3> {
        let (mut best, mut least) = (None, f64::MAX);
        for side in &self.sides {
            let off_plane = side.inward.dot(target) - side.height;
            if off_plane * off_plane < least {
                let corners = side.corners.map(|corner| self.vertices[usize::from(corner)]);
                let triangle = Simplex::of_triangle(corners.map(|vertex| Vertex { at: vertex.at - target, ..vertex }));
                let nearest = triangle.nearest();
                if nearest.square() < least {
                    (best, least) = (Some(triangle.on_b(&nearest)), nearest.square());
                }
            }
        }
        best
    }
}
