use super::*;
use crate::{Part, ShapeKind};
use plummet_core::Quat;
use std::f32::consts::TAU;

fn holds(shape: &Shape, point: Vec3) -> bool {
    let pieces = shape.pieces().unwrap();
    pieces.iter().any(|piece| piece.geometry.cast_ray(piece.transform.inverse() * point, Vec3::X, 0.0, true).is_some())
}

fn decomposed(shape: &Shape) -> Shape {
    let TriangleMesh { vertices, triangles } = shape.triangles().unwrap();
    Shape::convex_decomposition(vertices, triangles).unwrap()
}

#[test]
fn a_convex_mesh_gives_its_plain_hull() {
    for shape in [Shape::cuboid(1.0, 2.0, 3.0), Shape::cone(1.0, 2.0), Shape::sphere(1.0)] {
        assert!(matches!(decomposed(&shape).kind(), ShapeKind::ConvexHull { .. }));
    }
    let square = Shape::convex_decomposition(SQUARE, [[0, 1, 2], [0, 2, 3]]).unwrap();
    assert!(matches!(square.kind(), ShapeKind::ConvexHull { .. }));
}

#[test]
fn a_ring_keeps_its_hole_and_its_volume() {
    let around = |step: u32, steps: u32| Quat::from_axis_angle(Vec3::Y, TAU * step as f32 / steps as f32);
    let section = |step: u32| libm::sincosf(TAU * step as f32 / 12.0);
    let vertex = |i: u32| around(i / 12, 24) * Vec3::new(1.0 + 0.3 * section(i).1, 0.3 * section(i).0, 0.0);
    let at = |ring: u32, step: u32| ring % 24 * 12 + step % 12;
    let quad =
        |(r, s): (u32, u32)| [[at(r, s), at(r + 1, s), at(r, s + 1)], [at(r + 1, s), at(r + 1, s + 1), at(r, s + 1)]];
    let triangles = (0..288).map(|i| (i / 12, i % 12)).flat_map(quad);
    let ring = Shape::convex_decomposition((0..288).map(vertex), triangles).unwrap();
    assert!(!holds(&ring, Vec3::ZERO) && !holds(&ring, Vec3::X * 0.5));
    assert!((0..7).all(|step| holds(&ring, around(step, 7) * Vec3::new(1.0, 0.05, 0.05))));
    let volume = 0.5 * TAU * TAU * 0.3 * 0.3;
    assert!((ring.volume().unwrap() / volume - 1.0).abs() < 0.15, "{:?} for {volume}", ring.volume());
}

#[test]
fn a_bracket_keeps_its_notch_at_any_scale_and_angle() {
    let mut random = Random::new(1);
    let arms = [Part::new(Shape::cuboid(2.0, 0.4, 0.6)), Part::new(Shape::cuboid(0.4, 1.6, 0.6)).at([-0.8, 1.0, 0.0])];
    for (size, rotation) in [(1.0, Quat::IDENTITY), (1e-3, random.rotation()), (1e3, random.rotation())] {
        let bracket = Shape::compound([Part::new(Shape::compound(arms.clone())).rotated(rotation)]).scaled([size; 3]);
        let pieces = decomposed(&bracket);
        let has = |x: f32, y: f32| holds(&pieces, rotation * Vec3::new(x, y, 0.0) * size);
        assert!(has(0.8, 0.0) && has(-0.8, 1.6) && !has(0.0, 0.8), "{pieces:?}");
    }
}

#[test]
fn loose_and_flat_triangles_give_usable_pieces() {
    let mut random = Random::new(2);
    for thickness in [0.0, 0.01, 1.0] {
        let corners: Vec<Vec3> = (0..9).map(|_| random.vector(1.0).scale(Vec3::new(1.0, thickness, 1.0))).collect();
        let shape = Shape::convex_decomposition(corners, [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 0, 1]]).unwrap();
        assert_eq!(shape.validate(), Ok(()));
    }
}
