//! Triangle meshes and heightfields, behind one way of finding their triangles.

mod heightfield;
mod mesh;
#[cfg(test)]
mod tests;

pub use heightfield::Heightfield;
pub use mesh::Mesh;

use super::Triangle;
use plummet_core::math::Aabb;
use plummet_core::{Result, Vec3};

/// A triangle mesh or a heightfield.
///
/// Searches name each triangle at most once, in an order that follows from the surface and the search alone.
#[derive(Debug)]
pub enum Surface {
    Mesh(Mesh),
    Heightfield(Heightfield),
}

impl Surface {
    /// A mesh. Triangles without area keep their place in the numbering, but no search finds them.
    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        Mesh::new(vertices.to_vec(), triangles.to_vec()).map(Self::Mesh)
    }

    /// A grid of heights, row after row. Columns are `spacing[0]` apart along x, and rows `spacing[1]` along z.
    pub fn heightfield(rows: usize, columns: usize, heights: Vec<f32>, spacing: [f32; 2]) -> Result<Self> {
        Heightfield::new(rows, columns, heights, spacing).map(Self::Heightfield)
    }

    /// With those that have no area.
    pub fn triangle_count(&self) -> usize {
        match self {
            Self::Mesh(mesh) => mesh.triangles.len(),
            Self::Heightfield(field) => field.triangle_count(),
        }
    }

    pub fn is_heightfield(&self) -> bool {
        matches!(self, Self::Heightfield(_))
    }

    /// The box round all of it.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Mesh(mesh) => mesh.bounds,
            Self::Heightfield(field) => field.bounds,
        }
    }

    /// The triangle that a search has named.
    #[inline]
    pub fn triangle(&self, index: u32) -> Triangle {
        match self {
            Self::Mesh(mesh) => mesh.triangles[index as usize],
            Self::Heightfield(field) => field.triangle(index),
        }
    }

    /// [`Triangle::corners`] alone.
    #[inline]
    pub fn corners(&self, index: u32) -> [Vec3; 3] {
        match self {
            Self::Mesh(mesh) => mesh.triangles[index as usize].corners,
            Self::Heightfield(field) => field.corners(index),
        }
    }

    /// Visits the triangles whose boxes overlap `bounds`.
    #[inline]
    pub fn near(&self, bounds: Aabb, visit: impl FnMut(u32)) {
        match self {
            Self::Mesh(mesh) => mesh.tree.overlapping(bounds, visit),
            Self::Heightfield(field) => field.near(bounds, visit),
        }
    }

    /// Visits the triangles that a box may touch while its centre moves from `origin` by `travel`.
    pub fn along(&self, origin: Vec3, travel: Vec3, half_extent: Vec3, mut visit: impl FnMut(u32)) {
        self.cast(origin, travel, 1.0, half_extent, |index, max| {
            visit(index);
            max
        });
    }

    /// [`Surface::along`] for a search that shortens as it goes, in the manner of `Tree::cast`.
    #[inline]
    pub fn cast(&self, origin: Vec3, direction: Vec3, max: f32, half_extent: Vec3, visit: impl FnMut(u32, f32) -> f32) {
        match self {
            Self::Mesh(mesh) => mesh.tree.cast(origin, direction, max, half_extent, visit),
            Self::Heightfield(field) => field.cast(origin, direction, max, half_extent, visit),
        }
    }
}
