use crate::support::*;

fn down(world: &World, x: f64) -> Option<f32> {
    world.ray([x, 5.0, 0.0], [x, -5.0, 0.0]).unwrap().first().map(|hit| hit.distance)
}

#[test]
fn rays_see_every_edit_without_a_step() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = World::new();
        let body = world.add(Body::new(kind).collider(cube(1.0)));
        assert_eq!([0.0, 10.0].map(|x| down(&world, x)), [Some(4.5), None]);
        world.edit(body).set_position([10.0, 0.0, 0.0]).unwrap();
        assert_eq!([0.0, 10.0].map(|x| down(&world, x)), [None, Some(4.5)]);

        let (mut restored, mut rolled_back) = (World::new(), World::new());
        restored.restore(&world.snapshot()).unwrap();
        rolled_back.roll_back(&world.checkpoint());
        for mut copy in [restored, rolled_back] {
            assert_eq!([0.0, 10.0].map(|x| down(&copy, x)), [None, Some(4.5)]);
            copy.collider_mut(copy.first_collider(body)).unwrap().set_shape(cube(3.0)).unwrap();
            assert_eq!(down(&copy, 11.0), Some(3.5));
            copy.remove_body(body).unwrap();
            assert_eq!([0.0, 10.0].map(|x| down(&copy, x)), [None, None]);
        }
    }
}

#[test]
fn rays_along_an_axis_never_slip_through() {
    let field = Shape::heightfield(11, 11, [0.0; 121], [5.0, 5.0]).unwrap();
    let TriangleMesh { vertices, triangles, .. } = field.triangles().unwrap();
    for shape in [field, Shape::mesh(vertices, triangles).unwrap()] {
        let mut world = World::new();
        let terrain = world.add(Body::fixed(shape));
        let marks = || (-9..=9).map(|half| 2.5 * f64::from(half));
        for (x, z) in marks().flat_map(|x| marks().map(move |z| (x, z))) {
            world.edit(terrain).set_position(Point::ORIGIN).unwrap();
            let mut hits = vec![world.ray([x, 10.0, z], [x, -10.0, z]).unwrap().first()];
            // Only from +0 to -0 does a direction get a negative zero, so the mark is brought to the origin.
            world.edit(terrain).set_position([-x, 0.0, -z]).unwrap();
            let zeros = [[0.0, 0.0], [0.0, -0.0], [-0.0, 0.0], [-0.0, -0.0]];
            hits.extend(zeros.map(|[x, z]| world.ray([0.0, 10.0, 0.0], [x, -10.0, z]).unwrap().first()));
            for hit in hits.into_iter().map(|hit| hit.expect("a hit")) {
                near(hit.distance, 10.0, 1e-4);
                close(hit.normal, Vec3::Y, 1e-5);
                assert!(hit.triangle.is_some());
            }
        }
    }
    let (mut world, [_, hull, _]) = (World::new(), cubes(2.0));
    world.add(Body::fixed(hull));
    for axis in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]) {
        let hit = world.ray(axis * 3.0, Point::ORIGIN).unwrap().first().expect("a hit");
        near(hit.distance, 2.0, 1e-4);
        close(hit.normal, axis, 1e-5);
    }
}

#[test]
fn rays_that_start_inside_follow_one_rule() {
    let [cuboid, hull, _] = cubes(2.0);
    for shape in [Shape::sphere(1.0), cuboid, Shape::capsule(1.0, 1.0), Shape::cylinder(1.0, 1.0), hull] {
        let mut world = World::new();
        world.add(Body::fixed(shape));
        let ray = world.ray(Point::ORIGIN, [5.0, 0.0, 0.0]).unwrap();
        assert_eq!(ray.first().map(|hit| hit.distance), Some(0.0));
        let hit = ray.hollow().first().expect("a hit");
        near(hit.distance, 1.0, 0.001);
        close(hit.normal, -Vec3::X, 1e-3);
        assert!(world.ray(Point::ORIGIN, Point::ORIGIN).unwrap().is_blocked());
    }
}

#[test]
fn rays_skip_sensors_ignored_bodies_and_groups() {
    let mut world = grounded();
    world.ignore_collisions("sight", "glass").unwrap();
    world.add(Body::fixed(Collider::new(cube(0.5)).sensor()).at([0.0, 4.0, 0.0]));
    let [a, b, c] = [3.0, 2.0, 1.0].map(|y| world.add(Body::fixed(cube(0.5)).at([0.0, y, 0.0])));
    world.collider_mut(world.first_collider(b)).unwrap().set_group("glass").unwrap();
    let ray = world.ray([0.0, 5.0, 0.0], [0.0, -5.0, 0.0]).unwrap();
    let met = |ray: Ray| ray.all().iter().filter_map(|hit| hit.object.body()).collect::<Vec<_>>();
    let ground = world.ground().unwrap();
    assert_eq!(met(ray.clone()), [a, b, c, ground]);
    assert_eq!(met(ray.clone().as_group("sight")), [a, c, ground]);
    assert_eq!(met(ray.ignoring(a).ignoring(c).ignoring(ground)), [b]);
}

/// The twin of a world is a world for each of its bodies, in which no tree can hide anything.
#[test]
fn rays_agree_with_a_search_of_every_body() {
    for origin in [Point::ORIGIN, Point::new(1e5, -2e4, 3e5)] {
        let (mut world, mut random, shapes) = (World::new(), Random::new(6), solids());
        for terrain in terrains() {
            world.add(Body::fixed(terrain).at(origin + random.vector(2.0) - Vec3::Y * 4.0));
        }
        for i in 0..120 {
            let body = Body::new([BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][random.index(3)]);
            let collider = Collider::new(shapes[i % shapes.len()].clone()).at(random.vector(0.5));
            let body = body.collider(collider).at(origin + random.vector(5.0)).rotated(random.rotation());
            world.add(if i % 5 == 0 { body.asleep() } else { body.linear_velocity(random.vector(2.0)) });
        }
        world.run(0.7);
        let alone = |collider: ColliderRef| {
            let mut twin = World::new();
            twin.add(Body::fixed(collider.shape()).pose(collider.pose()));
            (collider.handle(), twin)
        };
        let (twins, mut hits) = (world.colliders().map(alone).collect::<Vec<_>>(), 0);
        for _ in 0..500 {
            let (from, to) = (origin + random.vector(7.0), origin + random.vector(7.0));
            let cast = |(handle, twin): &(_, World)| Some((*handle, twin.ray(from, to).unwrap().first()?.distance));
            let (expected, ray) = (twins.iter().filter_map(cast).collect::<Vec<_>>(), world.ray(from, to).unwrap());
            let all = ray.all();
            assert_eq!((all.len(), ray.is_blocked()), (expected.len(), !expected.is_empty()));
            assert!(ray.first() == all.first().copied() && all.is_sorted_by_key(|hit| hit.distance));
            for (handle, distance) in expected {
                let hit = all.iter().find(|hit| hit.collider == handle).expect("the same colliders");
                near(hit.distance, distance, 1e-3);
                near(hit.point.distance(from), distance, 1e-3);
                hits += 1;
            }
        }
        assert!(hits > 300);
    }
}
