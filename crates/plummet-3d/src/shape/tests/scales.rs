use super::*;
use crate::geometry::Core;
use crate::{Part, ShapeKind};
use plummet_core::Quat;
use std::f32::consts::FRAC_PI_2;

/// How far a shape of one solid reaches along a direction.
fn extent(shape: &Shape, direction: Vec3) -> f32 {
    let piece = &shape.pieces().unwrap()[0];
    let local = piece.transform.rotation.inverse() * direction;
    (piece.transform * convex(&piece.geometry).outer_support(local)).dot(direction)
}

fn turned(shape: &Shape, rotation: Quat) -> Shape {
    Shape::compound([Part::new(shape.clone()).at([0.3, -0.2, 0.1]).rotated(rotation)])
}

#[test]
fn a_scaled_solid_is_the_image_of_the_solid() {
    let mut random = Random::new(1);
    let turns = [
        Quat::IDENTITY,
        Quat::from_axis_angle(Vec3::X, FRAC_PI_2),
        Quat::from_axis_angle(Vec3::Y, 0.5),
        random.rotation(),
    ];
    let scales = [[2.0, 2.0, 2.0], [-1.0, 1.0, 1.0], [0.5, -3.0, 0.5], [-2.0, 1.0, 0.5]].map(Vec3::from);
    for shape in solids_and_stretched().iter().flat_map(|shape| turns.map(|turn| turned(shape, turn))) {
        for scale in scales {
            let scaled = shape.scaled(scale);
            let became_hull = matches!(convex(&geometry(&scaled)).core, Core::Hull(_));
            for direction in (0..20).map(|_| random.direction()) {
                let error = extent(&scaled, direction) - extent(&shape, direction.scale(scale));
                assert!(
                    error < 1e-4 && error > if became_hull { -0.07 } else { -1e-4 },
                    "{:?} by {scale:?}",
                    shape.kind()
                );
            }
        }
    }
}

#[test]
fn round_shapes_stay_round_wherever_they_can() {
    let core = |shape: Shape| convex(&geometry(&shape)).core.clone();
    let (any, about_y) = (Random::new(2).rotation(), Quat::from_axis_angle(Vec3::Y, 0.5));
    let egg = Shape::sphere(1.0).scaled([1.0, 2.0, 3.0]);
    assert!(matches!(core(turned(&egg, any).scaled([3.0, 1.0, 0.5])), Core::Stretched(_)));
    assert!(matches!(core(turned(&egg, Quat::IDENTITY).scaled([6.0, 3.0, 2.0])), Core::Point));
    assert!(matches!(core(turned(&Shape::cone(1.0, 1.0), about_y).scaled([2.0, 1.0, 1.0])), Core::Stretched(_)));
    assert!(matches!(core(turned(&Shape::capsule(1.0, 1.0), any).scaled([-2.0, 2.0, 2.0])), Core::Segment { .. }));
    assert!(matches!(core(Shape::cylinder(1.0, 1.0).scaled([2.0, 5.0, -2.0])), Core::Frustum { .. }));
}

#[test]
fn scaled_surfaces_and_planes_keep_their_fronts_and_numbering() {
    let mut random = Random::new(3);
    let field = Shape::heightfield(3, 4, (0..12).map(|_| random.range(0.0, 1.0)), [1.0, 2.0]).unwrap();
    let TriangleMesh { vertices, triangles } = field.triangles().unwrap();
    let corners = |shape: &Shape| {
        let TriangleMesh { vertices, triangles } = shape.triangles().unwrap();
        triangles.into_iter().map(move |triangle| triangle.map(|corner| vertices[corner as usize]))
    };
    for shape in [Shape::mesh(vertices, triangles).unwrap(), field, Shape::plane()] {
        for shape in [turned(&shape, random.rotation()), shape] {
            for scale in [[-2.0, 1.0, 0.5], [1.0, -3.0, 1.0], [-1.0, -1.0, -1.0], [-1.0, 2.0, -1.0]].map(Vec3::from) {
                for ([a, b, c], [d, e, f]) in corners(&shape).zip(corners(&shape.scaled(scale))) {
                    let front = (b - a).cross(c - a).scale(scale.to_array().map(f32::recip).into()).normalize();
                    assert!((front - (e - d).cross(f - d).normalize()).length() < 1e-4, "{shape:?} by {scale:?}");
                    let shift = (a + b + c).scale(scale) - (d + e + f);
                    let is_plane = matches!(geometry(&shape), Geometry::Plane);
                    assert!(if is_plane { shift.dot(front).abs() < 0.01 } else { shift.length() < 1e-4 });
                }
            }
        }
    }
}

#[test]
fn nested_parts_compose_and_the_innermost_density_holds() {
    let ball = Shape::sphere(1.0);
    let pair = Shape::compound([Part::new(ball.clone()).at(Vec3::X).density(1.0), Part::new(ball.clone())]);
    let quarter_turn = Quat::from_axis_angle(Vec3::Z, FRAC_PI_2);
    let whole = Shape::compound([Part::new(pair).at(Vec3::Z).rotated(quarter_turn).density(2.0), Part::new(ball)]);
    let pieces = whole.pieces().unwrap();
    assert_eq!(pieces.iter().map(|piece| piece.density).collect::<Vec<_>>(), [Some(1.0), Some(2.0), None]);
    assert!((pieces[0].transform.translation - Vec3::new(0.0, 1.0, 1.0)).length() < 1e-6);
    assert!(std::sync::Arc::ptr_eq(&pieces, &whole.clone().pieces().unwrap()));
    let twice = whole.scaled([2.0; 3]).scaled([1.0, 3.0, 1.0]);
    assert!(matches!(twice.kind(), ShapeKind::Scaled { scale, .. } if scale == Vec3::new(2.0, 6.0, 2.0)));
}
