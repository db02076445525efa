use super::*;
use parry3d::math::Vector;
use parry3d::query::Ray;
use parry3d::shape::SharedShape;

#[test]
fn rays_agree_with_parry() {
    let points: Vec<Vector> = cloud().iter().map(|point| point.to_array().into()).collect();
    let twins = [
        (Shape::sphere(0.7), SharedShape::ball(0.7)),
        (Shape::cuboid(1.0, 0.6, 1.4), SharedShape::cuboid(0.5, 0.3, 0.7)),
        (Shape::rounded_cuboid(1.0, 0.6, 1.4, 0.2), SharedShape::round_cuboid(0.3, 0.1, 0.5, 0.2)),
        (Shape::capsule(0.4, 1.0), SharedShape::capsule_y(0.5, 0.4)),
        (Shape::cylinder(0.5, 1.2), SharedShape::cylinder(0.6, 0.5)),
        (Shape::cone(0.6, 1.3), SharedShape::cone(0.65, 0.6)),
        (Shape::convex_hull(cloud()).unwrap(), SharedShape::convex_hull(&points).unwrap()),
    ];
    let mut random = Random::new(1);
    for (shape, twin) in twins {
        let agreed = (0..1000).filter(|_| {
            let origin = random.vector(2.0);
            let direction = (random.vector(0.8) - origin).normalize();
            let ray = Ray::new(origin.to_array().into(), direction.to_array().into());
            match (geometry(&shape).cast_ray(origin, direction, 3.0, true), twin.cast_local_ray(&ray, 3.0, true)) {
                (Some(ours), Some(theirs)) => (ours.distance - theirs).abs() < 2e-3,
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            }
        });
        // Parry iterates, and falls short on a few rays that graze.
        assert!(agreed.count() >= 990, "{shape:?}");
    }
}

#[test]
fn a_ray_at_a_point_inside_meets_the_boundary_from_both_sides() {
    let mut random = Random::new(2);
    for geometry in solids_and_stretched().iter().map(geometry) {
        let (solid, centre) = (convex(&geometry), geometry.mass_properties().unwrap().centre);
        for _ in 0..400 {
            let inside = centre.lerp(solid.outer_support(random.direction()), random.range(0.0, 0.98));
            let direction = [random.direction(), Vec3::X, -Vec3::Y, Vec3::Y, -Vec3::Z][random.index(5)];
            let origin = inside - direction * [4.0, 30.0][random.index(2)];
            let hit = geometry.cast_ray(origin, direction, f32::INFINITY, true).unwrap();
            let point = origin + direction * hit.distance;
            // On the boundary, and only there, the plane of the normal has the whole solid behind it.
            assert!((solid.outer_support(hit.normal) - point).dot(hit.normal).abs() < 1e-4, "{geometry:?}");
            assert!(hit.normal.dot(direction) < 0.0 && (hit.normal.length() - 1.0).abs() < 1e-5);

            let exit = geometry.cast_ray(inside, -direction, 9.0, false).unwrap();
            assert!((inside - direction * exit.distance - point).length() < 1e-3 && exit.normal.dot(direction) > 0.0);
            let at_once = geometry.cast_ray(inside, direction, 0.0, true).unwrap();
            assert_eq!((at_once.distance, at_once.normal), (0.0, -direction));
            assert_eq!(geometry.cast_ray(origin, direction, 0.99 * hit.distance, true), None);
            assert_eq!(geometry.cast_ray(origin, -direction, f32::INFINITY, true), None);

            let (outwards, past) = (random.direction(), random.direction());
            let past = past.cross(outwards).normalize();
            let beside = solid.outer_support(outwards) + outwards * 1e-3;
            assert_eq!(geometry.cast_ray(beside - past * 4.0, past, 9.0, true), None);
        }
    }
}

#[test]
fn rays_along_an_axis_hit_tips_and_flat_hulls() {
    let distance = |shape: &Shape, origin: [f32; 3], direction| {
        geometry(shape).cast_ray(origin.into(), direction, f32::INFINITY, false).map(|hit| hit.distance)
    };
    assert_eq!(distance(&Shape::cone(1.0, 2.0), [0.0, 3.0, 0.0], -Vec3::Y), Some(2.0));
    assert_eq!(distance(&Shape::cone(1.0, 2.0), [0.0, 0.0, 0.0], Vec3::Y), Some(1.0));
    assert_eq!(distance(&Shape::cone(1.0, 2.0), [3.0, 2.0, 0.0], -Vec3::X), None);
    assert_eq!(distance(&Shape::cuboid(2.0, 2.0, 2.0), [1.0, 3.0, 1.0], -Vec3::Y), Some(2.0));
    let square = Shape::convex_hull(SQUARE).unwrap();
    assert_eq!(distance(&square, [0.4, -3.0, 0.0], Vec3::Y), Some(3.0));
    assert_eq!(distance(&square, [0.6, -3.0, 0.0], Vec3::Y), None);
    assert_eq!(distance(&Shape::plane(), [5.0, 2.0, 0.0], -Vec3::Y), Some(2.0));
    assert_eq!(distance(&Shape::plane(), [5.0, -2.0, 0.0], Vec3::Y), Some(2.0));
    assert_eq!(distance(&Shape::plane(), [5.0, -2.0, 0.0], Vec3::X), None);
    assert_eq!(distance(&Shape::plane(), [5.0, 0.0, 0.0], Vec3::Y), None);
}

#[test]
fn a_ray_from_far_away_finds_a_small_shape() {
    for geometry in [Shape::sphere(0.01), Shape::capsule(0.01, 1.0), Shape::cylinder(0.01, 1.0)].iter().map(geometry) {
        let hit = geometry.cast_ray(Vec3::new(-1e6, 0.0, 0.006), Vec3::X, 2e6, true).unwrap();
        assert!((hit.normal - Vec3::new(-0.8, 0.0, 0.6)).length() < 1e-5);
        assert_eq!(geometry.cast_ray(Vec3::new(-1e6, 0.0, 0.010_01), Vec3::X, 2e6, true), None);
    }
}
