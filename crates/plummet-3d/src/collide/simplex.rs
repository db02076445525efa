//! Points of the Minkowski difference B − A, and the nearest point to the origin among up to four of them.
//!
//! All of it is in `f64`: a small shape on a large one makes long thin simplices, whose normals `f32` loses.

use super::solid::Solid;
use plummet_core::Vec3;
use std::ops::{Add, Mul, Neg, Sub};

/// A vector in double precision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fine(f64, f64, f64);

impl Fine {
    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    pub fn cross(self, other: Self) -> Self {
        Self(
            self.1 * other.2 - self.2 * other.1,
            self.2 * other.0 - self.0 * other.2,
            self.0 * other.1 - self.1 * other.0,
        )
    }

    pub fn try_normalize(self) -> Option<Self> {
        let square = self.dot(self);
        (square > 1e-60).then(|| self * (1.0 / square.sqrt()))
    }

    pub fn rounded(self) -> Vec3 {
        Vec3::new(self.0 as f32, self.1 as f32, self.2 as f32)
    }
}

impl From<Vec3> for Fine {
    fn from(vector: Vec3) -> Self {
        Self(vector.x.into(), vector.y.into(), vector.z.into())
    }
}

impl Add for Fine {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Sub for Fine {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1, self.2 - other.2)
    }
}

impl Neg for Fine {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0, -self.1, -self.2)
    }
}

impl Mul<f64> for Fine {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

/// A point of B − A, and the point of B that it came from.
#[derive(Clone, Copy, Default)]
pub struct Vertex {
    pub at: Fine,
    pub on_b: Vec3,
}

impl Vertex {
    /// The point that is lowest along `normal`. Its height is how far apart the cores are along that axis.
    #[inline]
    pub fn lowest(a: &impl Solid, b: &impl Solid, normal: Fine) -> Self {
        let normal = normal.rounded();
        let on_b = b.support(-normal);
        Self { at: Fine::from(on_b) - Fine::from(a.support(normal)), on_b }
    }
}

/// A point of a simplex, and the weight that each vertex has in it.
#[derive(Clone, Copy)]
pub struct Blend {
    pub at: Fine,
    weights: [f64; 4],
}

impl Blend {
    pub fn square(&self) -> f64 {
        self.at.dot(self.at)
    }

    fn nearer(self, other: Option<Self>) -> Option<Self> {
        Some(other.filter(|other| other.square() <= self.square()).unwrap_or(self))
    }
}

/// A point, a segment, a triangle or a tetrahedron.
#[derive(Clone, Copy, Default)]
pub struct Simplex {
    vertices: [Vertex; 4],
    count: usize,
}

impl Simplex {
    pub fn of_triangle([a, b, c]: [Vertex; 3]) -> Self {
        Self { vertices: [a, b, c, c], count: 3 }
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.count]
    }

    pub fn push(&mut self, vertex: Vertex) {
        self.vertices[self.count] = vertex;
        self.count += 1;
    }

    /// The point nearest to the origin.
    #[inline]
    pub fn nearest(&self) -> Blend {
        match self.count {
            1 => Blend { at: self.vertices[0].at, weights: [1.0, 0.0, 0.0, 0.0] },
            2 => self.on_segment(0, 1),
            3 => self.on_triangle([0, 1, 2]),
            _ => self.in_tetrahedron(),
        }
    }

    /// The point of B that `blend` stands for.
    #[inline]
    pub fn on_b(&self, blend: &Blend) -> Vec3 {
        let parts = self.vertices().iter().zip(blend.weights);
        parts.fold(Fine::default(), |sum, (vertex, weight)| sum + Fine::from(vertex.on_b) * weight).rounded()
    }

    /// Drops the vertices that have no part in `blend`, which stays the same point.
    #[inline]
    pub fn shrink_to(&mut self, blend: &mut Blend) {
        let mut kept = 0;
        for i in 0..self.count {
            (self.vertices[kept], blend.weights[kept]) = (self.vertices[i], blend.weights[i]);
            kept += usize::from(blend.weights[i] > 0.0);
        }
        self.count = kept;
    }

    #[inline]
    fn on_segment(&self, i: usize, j: usize) -> Blend {
        let (start, along) = (self.vertices[i].at, self.vertices[j].at - self.vertices[i].at);
        let share = (-start.dot(along) / (along.dot(along) + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let mut weights = [0.0; 4];
        (weights[i], weights[j]) = (1.0 - share, share);
        Blend { at: start + along * share, weights }
    }

    fn on_triangle(&self, [i, j, k]: [usize; 3]) -> Blend {
        let (a, b, c) = (self.vertices[i].at, self.vertices[j].at, self.vertices[k].at);
        let normal = (b - a).cross(c - a);
        let areas = [normal.dot(b.cross(c - b)), normal.dot(c.cross(a - c)), normal.dot(a.cross(b - a))];
        let mut outside = None;
        for (area, (from, to)) in areas.into_iter().zip([(j, k), (k, i), (i, j)]) {
            if area <= 0.0 {
                outside = self.on_segment(from, to).nearer(outside);
            }
        }
        outside.unwrap_or_else(|| {
            let (mut weights, scale) = ([0.0; 4], 1.0 / (areas[0] + areas[1] + areas[2]));
            [weights[i], weights[j], weights[k]] = areas.map(|area| area * scale);
            Blend { at: normal * (normal.dot(a) / normal.dot(normal)), weights }
        })
    }

    fn in_tetrahedron(&self) -> Blend {
        let [a, b, c, d] = self.vertices.map(|vertex| vertex.at);
        let (ab, cd) = (a.cross(b), c.cross(d));
        let volumes = [b.dot(cd), -a.dot(cd), d.dot(ab), -c.dot(ab)];
        let whole: f64 = volumes.iter().sum();
        // The signs of a flat tetrahedron's volumes are noise.
        let flat = whole * whole <= 1e-26 * (ab.dot(ab) + cd.dot(cd)) * (a.dot(a) + b.dot(b) + c.dot(c) + d.dot(d));
        let mut outside = None;
        for (volume, face) in volumes.into_iter().zip([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]) {
            if flat || volume * whole <= 0.0 {
                outside = self.on_triangle(face).nearer(outside);
            }
        }
        outside.unwrap_or_else(|| Blend { at: Fine::default(), weights: volumes.map(|volume| volume / whole) })
    }
}
