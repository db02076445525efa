//! Convex polyhedra that planes can cut.

use crate::geometry::{Convex, Core, Double3, Hull};
use plummet_core::{Result, Transform, Vec3};
use std::ops::Range;

/// An edge under this share of a polytope's reach is short.
const SHORT_EDGE: f64 = 5e-4;

/// Faces share their vertices by index, so a cut leaves the surface closed whatever rounding does.
#[derive(Clone, Default)]
pub struct Polytope {
    pub vertices: Vec<Double3>,
    /// Each face's outward normal, and its run in `corners`, anticlockwise from outside.
    faces: Vec<(Double3, Range<usize>)>,
    corners: Vec<usize>,
}

/// The buffers of [`Polytope::clip`].
#[derive(Default)]
pub struct Knife {
    spare: Polytope,
    heights: Vec<f64>,
    /// Each kept vertex's new index.
    places: Vec<usize>,
    /// The cut edges as their kept and their lost end, in the order of the new vertices on them.
    cuts: Vec<[usize; 2]>,
    /// For each of those, the next one round the new face.
    next: Vec<Option<usize>>,
}

impl Polytope {
    pub fn of(solid: &Convex, place: Transform, sides: usize) -> Result<Self> {
        Ok(match &solid.core {
            Core::Hull(hull) if solid.rounding == 0.0 => Self::of_hull(hull, place),
            Core::Cuboid { half } if solid.rounding == 0.0 => Self::of_hull(&Hull::cuboid(*half), place),
            _ => Self::of_hull(&Hull::from_points(&solid.faceted(sides).0)?, place),
        })
    }

    fn of_hull(hull: &Hull, place: Transform) -> Self {
        let [x, y, z] = place.rotation.axes().map(Double3::from);
        let turn = |vector: Double3| x * vector.0[0] + y * vector.0[1] + z * vector.0[2];
        let run = |first: u32, count: u32| first as usize..(first + count) as usize;
        Self {
            vertices: hull.vertices.iter().map(|&vertex| turn(vertex.into()) + place.translation.into()).collect(),
            faces: hull.faces.iter().map(|face| (turn(face.normal.into()), run(face.first, face.count))).collect(),
            corners: hull.corners.iter().map(|&corner| corner.into()).collect(),
        }
    }

    /// As a hull about `centre`. Its own faces serve, unless rounding to `f32` would upset one of their edges.
    pub fn to_hull(&self, centre: Vec3) -> Result<Hull> {
        let points: Vec<Vec3> = self.vertices.iter().map(|&vertex| (vertex - centre.into()).rounded()).collect();
        let faces = || self.faces.iter().map(|(normal, run)| (*normal, &self.corners[run.clone()]));
        let least = (SHORT_EDGE * SHORT_EDGE * self.reach_squared(centre.into())) as f32;
        let mut edges = faces().flat_map(|(_, corners)| corners.iter().zip(corners.iter().cycle().skip(1)));
        let is_clean = edges.all(|(&from, &to)| (points[to] - points[from]).length_squared() > least);
        let direct = is_clean.then(|| Hull::from_faces(&points, faces()).ok()).flatten();
        direct.map_or_else(|| Hull::from_points(&points), Ok)
    }

    pub fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    /// Each face's unit normal and offset.
    pub fn planes(&self) -> impl Iterator<Item = (Double3, f64)> {
        self.faces.iter().map(|(normal, run)| (*normal, normal.dot(self.vertices[self.corners[run.start]])))
    }

    /// The square of the distance from a point to the furthest vertex.
    pub fn reach_squared(&self, from: Double3) -> f64 {
        self.vertices.iter().map(|&vertex| (vertex - from).dot(vertex - from)).fold(0.0, f64::max)
    }

    /// Tetrahedra that fill it, each with its volume.
    pub fn tetrahedra(&self) -> impl Iterator<Item = ([Double3; 4], f64)> {
        let fans = self.faces.iter().flat_map(|(_, run)| {
            let corners = &self.corners[run.clone()];
            corners[1..].windows(2).map(|pair| [0, corners[0], pair[0], pair[1]].map(|corner| self.vertices[corner]))
        });
        fans.map(|[a, b, c, d]| ([a, b, c, d], ((b - a).dot((c - a).cross(d - a)) / 6.0).max(0.0)))
    }

    /// The centre is NaN if there is no volume.
    pub fn volume_and_centre(&self) -> (f64, Double3) {
        let (volume, moment) =
            self.tetrahedra().fold((0.0, Double3::default()), |(sum, moment), ([a, b, c, d], volume)| {
                (sum + volume, moment + (a + b + c + d) * (0.25 * volume))
            });
        (volume, moment * (1.0 / volume))
    }

    /// Keeps what has `normal · p <= offset`, and says whether that took anything off.
    pub fn clip(&mut self, normal: Double3, offset: f64, knife: &mut Knife) -> bool {
        knife.heights.clear();
        knife.heights.extend(self.vertices.iter().map(|&vertex| normal.dot(vertex) - offset));
        if knife.heights.iter().all(|&height| height <= 0.0) {
            return false;
        }
        knife.keep_vertices(&self.vertices);
        let first_new = knife.spare.vertices.len();
        for (normal, run) in &self.faces {
            knife.cut_face(*normal, &self.corners[run.clone()], first_new);
        }
        knife.close(normal, &self.vertices);
        std::mem::swap(self, &mut knife.spare);
        true
    }

    fn end_face(&mut self, normal: Double3, start: usize) {
        if self.corners.len() > start {
            self.faces.push((normal, start..self.corners.len()));
        }
    }
}

impl Knife {
    fn keep_vertices(&mut self, vertices: &[Double3]) {
        let Self { spare, heights, places, cuts, next } = self;
        spare.vertices.clear();
        spare.faces.clear();
        [&mut spare.corners, places].into_iter().for_each(Vec::clear);
        cuts.clear();
        next.clear();
        for (&vertex, &height) in vertices.iter().zip(heights.iter()) {
            places.push(spare.vertices.len());
            if height <= 0.0 {
                spare.vertices.push(vertex);
            }
        }
    }

    fn cut_face(&mut self, normal: Double3, corners: &[usize], first_new: usize) {
        let Some(first) = corners.iter().position(|&corner| self.heights[corner] <= 0.0) else { return };
        let (start, mut from, mut left_at) = (self.spare.corners.len(), corners[first], None);
        for &to in corners[first + 1..].iter().chain(&corners[..=first]) {
            let is_kept = [from, to].map(|corner| self.heights[corner] <= 0.0);
            if is_kept[0] != is_kept[1] {
                let cut = self.cut_of(if is_kept[0] { [from, to] } else { [to, from] });
                self.spare.corners.push(first_new + cut);
                // The new face runs against this one, from where it comes back to where it left.
                if is_kept[0] { left_at = Some(cut) } else { self.next[cut] = left_at }
            }
            if is_kept[1] {
                self.spare.corners.push(self.places[to]);
            }
            from = to;
        }
        self.spare.end_face(normal, start);
    }

    fn cut_of(&mut self, edge: [usize; 2]) -> usize {
        self.cuts.iter().position(|&cut| cut == edge).unwrap_or_else(|| {
            self.cuts.push(edge);
            self.next.push(None);
            self.cuts.len() - 1
        })
    }

    /// Adds the vertices on the cut edges, and the face through them.
    fn close(&mut self, normal: Double3, vertices: &[Double3]) {
        let first_new = self.spare.vertices.len();
        for (first, &[kept, lost]) in self.cuts.iter().enumerate() {
            let share = self.heights[kept] / (self.heights[kept] - self.heights[lost]);
            self.spare.vertices.push(vertices[kept] + (vertices[lost] - vertices[kept]) * share);
            let (start, mut cut) = (self.spare.corners.len(), first);
            while let Some(next) = self.next[cut].take() {
                self.spare.corners.push(first_new + cut);
                cut = next;
            }
            self.spare.end_face(normal, start);
        }
    }
}
