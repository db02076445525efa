//! Shapes in a snapshot.

use super::{Form, Part, Shape, ShapeKind};
use crate::geometry::Hull;
use plummet_core::{Result, Transform, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The order of the variants and of their fields is the file format. The numbers are those of the constructors.
#[derive(Serialize, Deserialize)]
pub enum Record {
    Cuboid(Vec3),
    RoundedCuboid(Vec3, f32),
    Sphere(f32),
    Capsule([f32; 2]),
    TaperedCapsule([f32; 3]),
    Cylinder([f32; 2]),
    TaperedCylinder([f32; 3]),
    Cone([f32; 2]),
    Plane,
    /// Each face is a normal and its corners. The faces are kept, since those of a broken piece do not follow from its points.
    Hull {
        vertices: Vec<Vec3>,
        faces: Vec<(Vec3, Vec<u16>)>,
        radius: f32,
    },
    Mesh {
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
    },
    Heightfield {
        rows: u32,
        columns: u32,
        heights: Vec<f32>,
        spacing: [f32; 2],
    },
    /// Each part's shape, place and density.
    Compound(Vec<(u32, Transform, Option<f32>)>),
    Scaled(u32, Vec3),
}

impl Shape {
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl Record {
    pub fn of(shape: &Shape, member: &mut dyn FnMut(&Shape) -> u32) -> Self {
        if let Form::Hull { hull, radius } = &shape.0.form {
            let faces = hull.faces.iter().map(|face| (face.normal, hull.corners_of(face).to_vec())).collect();
            return Self::Hull { vertices: hull.vertices.clone(), faces, radius: *radius };
        }
        match shape.kind() {
            ShapeKind::Cuboid { size } => Self::Cuboid(size),
            ShapeKind::RoundedCuboid { size, radius } => Self::RoundedCuboid(size, radius),
            ShapeKind::Sphere { radius } => Self::Sphere(radius),
            ShapeKind::Capsule { radius, length } => Self::Capsule([radius, length]),
            ShapeKind::TaperedCapsule { bottom, top, length } => Self::TaperedCapsule([bottom, top, length]),
            ShapeKind::Cylinder { radius, height } => Self::Cylinder([radius, height]),
            ShapeKind::TaperedCylinder { bottom, top, height } => Self::TaperedCylinder([bottom, top, height]),
            ShapeKind::Cone { radius, height } => Self::Cone([radius, height]),
            ShapeKind::Plane => Self::Plane,
            ShapeKind::ConvexHull { .. } | ShapeKind::RoundedHull { .. } => unreachable!("hulls come first"),
            ShapeKind::Mesh { vertices, triangles } => {
                Self::Mesh { vertices: vertices.into(), triangles: triangles.into() }
            }
            ShapeKind::Heightfield { rows, columns, heights, spacing } => {
                Self::Heightfield { rows: rows as u32, columns: columns as u32, heights: heights.into(), spacing }
            }
            ShapeKind::Compound { parts } => {
                Self::Compound(parts.iter().map(|part| (member(&part.shape), part.transform, part.density)).collect())
            }
            ShapeKind::Scaled { shape, scale } => Self::Scaled(member(shape), scale),
        }
    }

    pub fn build(self, member: &mut dyn FnMut(u32) -> Result<Shape>) -> Result<Shape> {
        Ok(match self {
            Self::Cuboid(size) => Shape::simple(ShapeKind::Cuboid { size }),
            Self::RoundedCuboid(size, radius) => Shape::simple(ShapeKind::RoundedCuboid { size, radius }),
            Self::Sphere(radius) => Shape::sphere(radius),
            Self::Capsule([radius, length]) => Shape::capsule(radius, length),
            Self::TaperedCapsule([bottom, top, length]) => Shape::tapered_capsule(bottom, top, length),
            Self::Cylinder([radius, height]) => Shape::cylinder(radius, height),
            Self::TaperedCylinder([bottom, top, height]) => Shape::tapered_cylinder(bottom, top, height),
            Self::Cone([radius, height]) => Shape::cone(radius, height),
            Self::Plane => Shape::plane(),
            Self::Hull { vertices, faces, radius } => {
                super::bake::size_or_zero("a rounded hull's radius", radius)?;
                Shape::new(Form::Hull { hull: Arc::new(Hull::from_saved(&vertices, &faces)?), radius }, 0)
            }
            Self::Mesh { vertices, triangles } => Shape::mesh(vertices, triangles)?,
            Self::Heightfield { rows, columns, heights, spacing } => {
                Shape::heightfield(rows as usize, columns as usize, heights, spacing)?
            }
            Self::Compound(parts) => {
                let part = |(shape, transform, density)| Ok(Part { shape: member(shape)?, transform, density });
                Shape::compound(parts.into_iter().map(part).collect::<Result<Vec<_>>>()?)
            }
            Self::Scaled(shape, scale) => member(shape)?.scaled(scale),
        })
    }
}
