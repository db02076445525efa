use crate::ledger::sensor;
use crate::support::*;

/// Floors with their tops at y = 0: a plane, a box, flush tiles, a heightfield and a mesh.
fn floors() -> Vec<World> {
    let field = Shape::heightfield(17, 17, [0.0; 289], [0.7, 0.7]).unwrap();
    let TriangleMesh { vertices, triangles, .. } = field.triangles().unwrap();
    let tiles = (0..81).map(|i| Part::new(cube(1.0)).at([(i % 9) as f32 - 4.0, -0.5, (i / 9) as f32 - 4.0]));
    let slab = Shape::compound([Part::new(Shape::cuboid(20.0, 1.0, 20.0)).at([0.0, -0.5, 0.0])]);
    let shapes = [Shape::plane(), slab, field, Shape::mesh(vertices, triangles).unwrap(), Shape::compound(tiles)];
    let floor = |shape: Shape| {
        let mut world = World::new();
        world.add(Body::fixed(shape));
        world
    };
    shapes.into_iter().map(floor).collect()
}

#[test]
fn a_sweep_that_starts_touching_or_sunk_follows_one_rule() {
    let [solid, hull, _] = cubes(1.0);
    let probes = [solid, hull, Shape::sphere(0.5), Shape::capsule(0.25, 0.5), Shape::cylinder(0.4, 1.0)];
    for (floor, world) in floors().iter().enumerate() {
        for (probe, shape) in probes.iter().enumerate() {
            let sweep = |y: f32, by: Vec3| world.sweep(shape, Vec3::Y * y, Vec3::Y * y + by * 2.0).unwrap();
            for free in [Vec3::X, Vec3::new(-0.6, 0.0, 0.8), Vec3::Y] {
                assert_eq!(sweep(0.5, free).first(), None, "floor {floor}, probe {probe}");
                let sunk = sweep(0.49, free).first().unwrap();
                assert_eq!((sunk.distance, sunk.fraction), (0.0, 0.0));
                near(sunk.depth, 0.01, 0.001);
                close(sunk.normal, Vec3::Y, 0.0017);
                // A shape that has sunk into one tile really does run into the side of the next.
                if floor < 4 || free == Vec3::Y {
                    assert_eq!(sweep(0.49, free).escaping().first(), None, "floor {floor}, probe {probe}");
                }
            }
            for (y, distance, depth) in [(0.5, 0.0, 0.0), (0.49, 0.0, 0.01), (1.25, 0.75, 0.0)] {
                let down = sweep(y, -Vec3::Y).escaping().first().unwrap();
                close(Vec3::new(down.distance, down.fraction, down.depth), [distance, 0.5 * distance, depth], 1e-4);
                close(down.normal, Vec3::Y, 0.0017);
                near(down.point.y, 0.0, 1e-3);
            }
        }
    }
}

#[test]
fn sweeps_and_overlaps_have_their_closed_forms() {
    let (mut world, tilt) = (World::new(), Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_4));
    let globe = world.add(Body::fixed(Shape::sphere(0.7)));
    let hit = world.sweep(&Shape::sphere(0.3), [-5.0, 0.6, 0.0], [5.0, 0.6, 0.0]).unwrap().first().unwrap();
    near(hit.distance, 4.2, 1e-4);
    close(hit.normal, [-0.8, 0.6, 0.0], 1e-3);
    close(hit.point.to_vec3(), [-0.56, 0.42, 0.0], 1e-3);
    let edge_first = world.sweep(&cube(1.0), [0.0, 3.0, 0.0], [0.0; 3]).unwrap().rotated(tilt).unwrap();
    near(edge_first.first().unwrap().distance, 2.3 - 0.5f32.sqrt(), 1e-4);
    let [inside] = world.overlap(&cube(1.0), [1.0, 0.0, 0.0]).unwrap().all()[..] else { panic!("one body is there") };
    assert_eq!(inside.object, globe.into());
    close(inside.normal * inside.depth, [0.2, 0.0, 0.0], 1e-4);
    close(inside.point.to_vec3(), [0.7, 0.0, 0.0], 1e-3);
    assert_eq!([0.69, 0.71].map(|x| world.point([x, 0.0, 0.0]).unwrap().is_blocked()), [true, false]);
    near(world.ray([0.0, 1.7, 0.0], [0.0, -2.3, 0.0]).unwrap().first().unwrap().fraction, 0.25, 1e-6);
}

#[test]
fn every_query_sees_by_the_same_rules_and_at_once() {
    let mut world = World::new();
    let [glass, wall] =
        ["glass", "walls"].map(|group| world.add(Body::fixed(cube(1.0)).collider(cube(0.9)).group(group)));
    let zone = world.add(Body::fixed(sensor(cube(1.0))));
    world.ignore_collisions("bullets", "glass").unwrap();
    let probe = Shape::sphere(0.1);
    macro_rules! seen {
        ($($call:tt)*) => {{
            let (from, to) = ([0.0, 3.0, 0.0], [0.0; 3]);
            let lists: [Vec<Object>; 4] = [
                world.ray(from, to).unwrap()$($call)*.all().iter().map(|hit| hit.object).collect(),
                world.sweep(&probe, from, to).unwrap()$($call)*.all().iter().map(|hit| hit.object).collect(),
                world.overlap(&probe, to).unwrap()$($call)*.all().iter().map(|hit| hit.object).collect(),
                world.point(to).unwrap()$($call)*.all().iter().map(|hit| hit.object).collect(),
            ];
            assert!(lists[2] == lists[3] && lists[0].iter().chain(&lists[1]).all(|object| lists[2].contains(object)));
            assert!(lists[2].iter().all(|object| lists[0].contains(object) && lists[1].contains(object)));
            lists[2].iter().map(|object| object.body().unwrap()).collect::<Vec<_>>()
        }};
    }
    assert_eq!(seen!(), [glass, wall]);
    assert_eq!(seen!(.with_sensors()), [glass, wall, zone]);
    assert_eq!(seen!(.ignoring(wall).ignoring(zone).with_sensors()), [glass]);
    assert_eq!(seen!(.as_group("bullets")), [wall]);
    assert_eq!(seen!(.in_groups(["glass", "default", "unheard of"]).with_sensors()), [glass, zone]);
    world.edit(glass).set_position([5.0, 0.0, 0.0]).unwrap();
    world.remove_body(wall).unwrap();
    assert_eq!(seen!(), []);
}

#[test]
fn impossible_queries_name_the_cause() {
    let (world, ball, origin) = (grounded(), Shape::sphere(1.0), [0.0; 3]);
    refused(world.sweep(&ball, [f32::NAN; 3], origin), ErrorKind::InvalidValue, &["sweep's start", "NaN"]);
    refused(world.sweep(&ball, origin, [1e20; 3]), ErrorKind::InvalidValue, &["sweep's end"]);
    refused(world.overlap(&ball, [f32::INFINITY; 3]), ErrorKind::InvalidValue, &["position", "inf"]);
    refused(world.point([f32::NAN; 3]), ErrorKind::InvalidValue, &["point"]);
    refused(world.overlap(&Shape::sphere(-1.0), origin), ErrorKind::InvalidShape, &["radius"]);
    for scenery in terrains().into_iter().chain([Shape::plane()]) {
        refused(world.sweep(&scenery, origin, origin), ErrorKind::Unsupported, &["mesh", "convex"]);
    }
    refused(world.overlap(&ball, origin).unwrap().rotated([0.0; 4]), ErrorKind::InvalidValue, &["no rotation"]);
    refused(world.sweep(&ball, origin, origin).unwrap().rotated([0.0; 4]), ErrorKind::InvalidValue, &["no rotation"]);
    assert_eq!(
        world.sweep(&ball, origin, origin).unwrap().first().map(|hit| (hit.fraction, hit.depth)),
        Some((0.0, 1.0))
    );
    near(world.sweep(&ball, [0.0, 1e9, 0.0], [0.0, -1e9, 0.0]).unwrap().first().unwrap().distance, 1e9, 1e3);
}

/// A world of scattered solids over terrain, and for each collider a world of its own, where no tree can hide it.
fn scatter(origin: Point) -> (World, Vec<(ColliderHandle, Object, World)>) {
    let (mut world, mut random, shapes) = (World::new(), Random::new(8), solids());
    for terrain in terrains() {
        world.add(Body::fixed(terrain).at(origin + random.vector(1.0) - Vec3::Y * 3.0));
    }
    for i in 0..60 {
        let body = Body::new([BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][random.index(3)]);
        let body = body.collider(&shapes[i % shapes.len()]).at(origin + random.vector(3.0)).rotated(random.rotation());
        world.add(if i % 5 == 0 { body.asleep() } else { body.linear_velocity(random.vector(2.0)) });
    }
    world.run(0.3);
    let alone = |collider: ColliderRef| {
        let mut twin = World::new();
        twin.add(Body::fixed(collider.shape()).pose(collider.pose()));
        (collider.handle(), collider.body().handle().into(), twin)
    };
    let twins = world.colliders().map(alone).collect();
    (world, twins)
}

#[test]
fn sweeps_agree_with_small_steps_through_every_body() {
    let search = |seed: u64, origin: Point| {
        let ((world, twins), mut random, shapes, mut hits) = (scatter(origin), Random::new(seed), solids(), 0);
        for shape in shapes.iter().cycle().take(60) {
            let (from, to, turn) = (origin + random.vector(4.0), origin + random.vector(4.0), random.rotation());
            let sweep = world.sweep(shape, from, to).unwrap().rotated(turn).unwrap();
            let (all, length) = (sweep.all(), from.distance(to));
            assert!(sweep.first() == all.first().copied() && sweep.is_blocked() != all.is_empty());
            assert!(all.is_sorted_by_key(|hit| hit.distance));
            for (collider, _, twin) in &twins {
                let region = |distance: f32| {
                    twin.overlap(shape, from.lerp(to, distance / length)).unwrap().rotated(turn).unwrap()
                };
                let depth = |distance: f32| region(distance).all().first().map_or(0.0, |hit| hit.depth);
                let hit = all.iter().find(|hit| hit.collider == *collider);
                let free = hit.map_or(length, |hit| hit.distance);
                // Overlaps see into a heightfield from below, where a sweep sees only its triangles.
                let from_below =
                    matches!(world.collider(*collider).unwrap().shape().kind(), ShapeKind::Heightfield { .. })
                        && twin.ray(from, from + Vec3::Y * 9.0).unwrap().is_blocked();
                if let Some(hit) = hit.filter(|_| !from_below) {
                    near(depth(free), hit.depth, 1e-3);
                    let nudged = from.lerp(to, free / length) - hit.normal * 0.002;
                    assert!(twin.overlap(shape, nudged).unwrap().rotated(turn).unwrap().is_blocked(), "{hit:?}");
                    assert!(
                        hit.depth > 0.0 || twin.overlap(&Shape::sphere(0.01), hit.point).unwrap().is_blocked(),
                        "{hit:?}"
                    );
                    hits += 1;
                }
                if free > 0.0 && !from_below {
                    assert!((0..40).all(|i| depth(free * i as f32 / 40.0) < 1e-3), "{shape:?} {hit:?}");
                }
            }
        }
        assert!(hits > 100);
    };
    search(1, Point::ORIGIN);
    search(2, Point::new(1e5, -2e4, 3e5));
}

#[test]
fn overlaps_and_points_agree_with_a_search_of_every_body_from_many_threads() {
    let origin = Point::new(-3e4, 2e3, 1e5);
    let ((world, twins), shapes) = (scatter(origin), solids());
    let search = |seed: u64| {
        let (mut random, mut found) = (Random::new(seed), [0, 0]);
        for shape in shapes.iter().cycle().take(240) {
            let (at, turn) = (origin + random.vector(3.0), random.rotation());
            let ask = |world: &World| {
                [world.overlap(shape, at).unwrap().rotated(turn).unwrap().all(), world.point(at).unwrap().all()]
            };
            let each: Vec<_> = twins.iter().map(|(_, object, twin)| (*object, ask(twin))).collect();
            for (kind, hits) in ask(&world).iter().enumerate() {
                let expected = each.iter().filter_map(|(object, hits)| Some((*object, hits[kind].first()?.depth)));
                assert!(expected.clone().map(|(object, _)| object).eq(hits.iter().map(|hit| hit.object)));
                expected.zip(hits).for_each(|((_, depth), hit)| near(hit.depth, depth, 5e-3));
                found[kind] += hits.len();
            }
        }
        assert!(found[0] > 80 && found[1] > 2, "{found:?}");
    };
    std::thread::scope(|scope| (0..3).for_each(|seed| _ = scope.spawn(move || search(seed))));
}
