//! Shapes, which are made once for a scene and shared by every world that it is added to.

use plummet_3d::Shape;
use plummet_core::Result;

use crate::usd::model::{Fit, Geometry, Model};

/// A checked shape for each geometry. An error names the first collider that has the geometry.
pub(in crate::usd) fn shapes(model: &Model) -> Result<Vec<Shape>> {
    let checked = |(index, geometry)| {
        shape(geometry).and_then(|shape| shape.validate().map(|()| shape)).map_err(|error| {
            let collider = model.colliders.iter().find(|collider| collider.geometry == index);
            error.about(collider.map_or("/", |collider| &collider.path))
        })
    };
    model.geometries.iter().enumerate().map(checked).collect()
}

fn shape(geometry: &Geometry) -> Result<Shape> {
    Ok(match *geometry {
        Geometry::Cuboid { size } => Shape::cuboid(size.x as f32, size.y as f32, size.z as f32),
        Geometry::Sphere { radius } => Shape::sphere(radius as f32),
        Geometry::Capsule { radii: [bottom, top], length } if bottom == top => {
            Shape::capsule(top as f32, length as f32)
        }
        Geometry::Capsule { radii: [bottom, top], length } => {
            Shape::tapered_capsule(bottom as f32, top as f32, length as f32)
        }
        Geometry::Cylinder { radii: [bottom, top], height } if bottom == top => {
            Shape::cylinder(top as f32, height as f32)
        }
        Geometry::Cylinder { radii: [bottom, top], height } => {
            Shape::tapered_cylinder(bottom as f32, top as f32, height as f32)
        }
        Geometry::Cone { radius, height } => Shape::cone(radius as f32, height as f32),
        Geometry::Plane => Shape::plane(),
        Geometry::Mesh { ref points, ref triangles, fit } => {
            let (points, triangles) = (points.iter().copied(), triangles.iter().copied());
            match fit {
                Fit::Exact => Shape::mesh(points, triangles)?,
                Fit::Hull => Shape::convex_hull(points)?,
                Fit::Decomposition => Shape::convex_decomposition(points, triangles)?,
            }
        }
    })
}
