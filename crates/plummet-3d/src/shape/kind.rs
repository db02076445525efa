//! Shapes read back as plain data.

use super::{Form, Part, Shape};
use crate::geometry::Surface;
use plummet_core::Vec3;
use std::fmt;

/// What a [`Shape`] is, as plain data to match on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ShapeKind<'a> {
    /// From [`Shape::cuboid`].
    #[non_exhaustive]
    Cuboid {
        /// The full extents.
        size: Vec3,
    },
    /// From [`Shape::rounded_cuboid`].
    #[non_exhaustive]
    RoundedCuboid {
        /// The full outer extents.
        size: Vec3,
        /// Of the edges.
        radius: f32,
    },
    /// From [`Shape::sphere`].
    #[non_exhaustive]
    Sphere {
        /// The radius.
        radius: f32,
    },
    /// From [`Shape::capsule`].
    #[non_exhaustive]
    Capsule {
        /// The radius.
        radius: f32,
        /// Between the caps' centres.
        length: f32,
    },
    /// From [`Shape::tapered_capsule`].
    #[non_exhaustive]
    TaperedCapsule {
        /// The radius at the lower end.
        bottom: f32,
        /// The radius at the upper end.
        top: f32,
        /// Between the caps' centres.
        length: f32,
    },
    /// From [`Shape::cylinder`].
    #[non_exhaustive]
    Cylinder {
        /// The radius.
        radius: f32,
        /// From end to end.
        height: f32,
    },
    /// From [`Shape::tapered_cylinder`].
    #[non_exhaustive]
    TaperedCylinder {
        /// The radius at the lower end.
        bottom: f32,
        /// The radius at the upper end.
        top: f32,
        /// From end to end.
        height: f32,
    },
    /// From [`Shape::cone`].
    #[non_exhaustive]
    Cone {
        /// Of the base.
        radius: f32,
        /// From base to tip.
        height: f32,
    },
    /// From [`Shape::plane`].
    Plane,
    /// From [`Shape::convex_hull`].
    #[non_exhaustive]
    ConvexHull {
        /// The corners of the hull, in an order of its own.
        vertices: &'a [Vec3],
    },
    /// From [`Shape::rounded_hull`].
    #[non_exhaustive]
    RoundedHull {
        /// The corners of the hull, in an order of its own.
        vertices: &'a [Vec3],
        /// How far the shape reaches beyond the hull.
        radius: f32,
    },
    /// From [`Shape::mesh`].
    #[non_exhaustive]
    Mesh {
        /// As given.
        vertices: &'a [Vec3],
        /// As given.
        triangles: &'a [[u32; 3]],
    },
    /// From [`Shape::heightfield`].
    #[non_exhaustive]
    Heightfield {
        /// How many samples there are along z.
        rows: usize,
        /// How many samples there are along x.
        columns: usize,
        /// Row after row.
        heights: &'a [f32],
        /// Between samples along x and along z.
        spacing: [f32; 2],
    },
    /// From [`Shape::compound`].
    #[non_exhaustive]
    Compound {
        /// As given.
        parts: &'a [Part],
    },
    /// From [`Shape::scaled`].
    #[non_exhaustive]
    Scaled {
        /// Before scaling.
        shape: &'a Shape,
        /// The factor along each axis.
        scale: Vec3,
    },
}

impl Shape {
    /// What it is, with the numbers that it was made from.
    pub fn kind(&self) -> ShapeKind<'_> {
        match &self.0.form {
            Form::Simple(kind) => *kind,
            Form::Hull { hull, radius: 0.0 } => ShapeKind::ConvexHull { vertices: &hull.vertices },
            Form::Hull { hull, radius } => ShapeKind::RoundedHull { vertices: &hull.vertices, radius: *radius },
            Form::Surface(surface) => match &**surface {
                Surface::Mesh(mesh) => ShapeKind::Mesh { vertices: &mesh.vertices, triangles: &mesh.indices },
                Surface::Heightfield(field) => ShapeKind::Heightfield {
                    rows: field.rows.cells as usize + 1,
                    columns: field.columns.cells as usize + 1,
                    heights: &field.heights,
                    spacing: [field.columns.spacing, field.rows.spacing],
                },
            },
            Form::Compound(parts) => ShapeKind::Compound { parts },
            Form::Scaled { shape, scale } => ShapeKind::Scaled { shape, scale: *scale },
        }
    }
}

// Lists are counted, not printed: a mesh would fill the screen.
impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ShapeKind::ConvexHull { vertices } => write!(f, "ConvexHull({} vertices)", vertices.len()),
            ShapeKind::RoundedHull { vertices, radius } => {
                write!(f, "RoundedHull({} vertices, radius {radius})", vertices.len())
            }
            ShapeKind::Mesh { triangles, .. } => write!(f, "Mesh({} triangles)", triangles.len()),
            ShapeKind::Heightfield { rows, columns, .. } => write!(f, "Heightfield({rows} rows, {columns} columns)"),
            ShapeKind::Compound { parts } => write!(f, "Compound({} parts)", parts.len()),
            kind => kind.fmt(f),
        }
    }
}
