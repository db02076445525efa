//! Hulls whose faces come from a file.

use super::{Hull, MAX_VERTICES, Polygon, check_points, invalid_shape};
use plummet_core::{Result, Vec3};

/// How far from its face a corner or a neighbour's corner may be, as a share of the hull's size and of its distance from the
/// origin. A hull that was made here is hundreds of times truer.
const SLACK: [f32; 2] = [0.02, 1e-4];

impl Hull {
    /// Each face is a normal and its corners.
    pub fn from_saved(points: &[Vec3], faces: &[(Vec3, Vec<u16>)]) -> Result<Self> {
        check_points(points, "convex hull point")?;
        let is_face = |(normal, corners): &(Vec3, Vec<u16>)| {
            let are_known = corners.iter().all(|&corner| usize::from(corner) < points.len());
            (normal.length() - 1.0).abs() < 1e-3 && corners.len() >= 3 && are_known
        };
        if !(2..2 * MAX_VERTICES).contains(&faces.len()) || !faces.iter().all(is_face) {
            return Err(invalid_shape("a face of a convex hull is no polygon of its points"));
        }
        let polygon = |(normal, corners): &(Vec3, Vec<u16>)| Polygon {
            normal: (*normal).into(),
            corners: corners.iter().map(|&corner| corner.into()).collect(),
        };
        let hull = Self::assemble(points, faces.iter().map(polygon).collect())?;
        if hull.is_convex() { Ok(hull) } else { Err(invalid_shape("the faces of a convex hull do not fit its points")) }
    }

    /// Whether each face is flat, and no face bulges over its neighbour or leaves the centre outside.
    fn is_convex(&self) -> bool {
        let size = self.vertices.iter().map(|&vertex| (vertex - self.vertices[0]).length()).fold(0.0, f32::max);
        let slack = SLACK[0] * size + SLACK[1] * self.vertices[0].length();
        let height = |face: usize, point: Vec3| self.faces[face].normal.dot(point) - self.faces[face].offset;
        let corners =
            |face: usize| self.corners_of(&self.faces[face]).iter().map(|&corner| self.vertices[usize::from(corner)]);
        let is_flat = |face: usize| {
            corners(face).all(|corner| height(face, corner) >= -slack) && height(face, self.centre) <= slack
        };
        let is_below = |[face, other]: [usize; 2]| corners(other).take(3).all(|corner| height(face, corner) <= slack);
        let mut neighbours = self.edges.iter().map(|edge| edge.faces.map(usize::from));
        (0..self.faces.len()).all(is_flat) && neighbours.all(|[a, b]| a != b && is_below([a, b]) && is_below([b, a]))
    }
}
