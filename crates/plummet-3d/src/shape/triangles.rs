//! Shapes as triangles to draw.

use super::Shape;
use plummet_core::{Result, Vec3};

/// How many straight pieces a full circle gets.
const SIDES_TO_DRAW: usize = 32;

/// The [boundary](Shape::triangles) of a shape.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TriangleMesh {
    /// In the shape's frame.
    pub vertices: Vec<Vec3>,
    /// Triples of the vertices' indices, which run anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// The boundary, for drawing. Circles have 32 sides, and a plane is a square 2 km across.
    ///
    /// # Errors
    /// As for [`Shape::validate`].
    pub fn triangles(&self) -> Result<TriangleMesh> {
        let mut mesh = TriangleMesh::default();
        for piece in self.pieces()?.iter() {
            let ((vertices, triangles), first) = (piece.geometry.triangles(SIDES_TO_DRAW), mesh.vertices.len() as u32);
            mesh.vertices.extend(vertices.into_iter().map(|vertex| piece.transform * vertex));
            mesh.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|corner| first + corner)));
        }
        Ok(mesh)
    }
}
