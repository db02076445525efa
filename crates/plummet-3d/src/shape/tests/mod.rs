mod decomposition;
mod faults;
mod measures;
mod rays;
mod scales;

use super::Shape;
use super::TriangleMesh;
use crate::geometry::{Convex, Geometry};
use plummet_core::Vec3;
use plummet_core::random::Random;

fn geometry(shape: &Shape) -> Geometry {
    shape.pieces().unwrap()[0].geometry.clone()
}

fn convex(geometry: &Geometry) -> &Convex {
    let Geometry::Convex(convex) = geometry else { panic!("{geometry:?} is not convex") };
    convex
}

fn cloud() -> Vec<Vec3> {
    let mut random = Random::new(7);
    (0..14).map(|_| random.vector(0.8) + Vec3::new(0.2, 0.1, 0.0)).collect()
}

const SQUARE: [[f32; 3]; 4] = [[-0.5, 0.0, -0.5], [0.5, 0.0, -0.5], [0.5, 0.0, 0.5], [-0.5, 0.0, 0.5]];

/// One of every kind of solid, each about a metre across.
fn solids() -> Vec<Shape> {
    vec![
        Shape::cuboid(1.0, 0.6, 1.4),
        Shape::rounded_cuboid(1.0, 0.6, 1.4, 0.2),
        Shape::rounded_cuboid(1.0, 0.6, 1.4, 0.3),
        Shape::sphere(0.7),
        Shape::capsule(0.4, 1.0),
        Shape::tapered_capsule(0.6, 0.2, 0.9),
        Shape::tapered_capsule(0.1, 0.8, 0.3),
        Shape::cylinder(0.5, 1.2),
        Shape::tapered_cylinder(0.2, 0.7, 1.0),
        Shape::cone(0.6, 1.3),
        Shape::convex_hull(cloud()).unwrap(),
        Shape::rounded_hull(cloud(), 0.25).unwrap(),
        Shape::rounded_hull(SQUARE, 0.3).unwrap(),
    ]
}

/// Those, and each again under an uneven, mirroring scale.
fn solids_and_stretched() -> Vec<Shape> {
    solids().into_iter().flat_map(|shape| [shape.scaled([1.5, -0.7, 1.1]), shape]).collect()
}
