use super::*;
use crate::collide::impact;
use plummet_core::rigid::Sweep;

const DEPTH: f32 = 0.003;
const STILL: Sweep = Sweep { start: Transform::IDENTITY, pivot: Vec3::ZERO, travel: Vec3::ZERO, turn: Vec3::ZERO };

fn moving(start: Transform, travel: Vec3, turn: Vec3) -> Sweep {
    Sweep { start, pivot: start.translation, travel, turn }
}

fn hit(a: &Geometry, b: &Convex, sweep: Sweep) -> Option<f32> {
    impact(a, &STILL, b, &sweep, DEPTH, &mut Scratch::default())
}

#[test]
fn a_bullet_never_passes_a_thin_wall() {
    let [field, sheet] = terrain(1, 4.0, |_, _| 0.0);
    let walls = [(geometry(&Shape::cuboid(4.0, 0.01, 4.0)), 0.005), (field, 0.0), (sheet, 0.0), (Geometry::Plane, 0.0)];
    let mut random = Random::new(10);
    for (wall, top) in walls {
        for radius in [0.05, 0.025, 0.001].repeat(300) {
            let travel = (random.vector(0.7) - Vec3::Y).normalize() * (500.0 / 60.0);
            // The centre and the diagonal are where two triangles meet.
            let aim =
                Vec3::new(1.0, 0.0, [-1.0, 0.4][random.index(2)]) * [0.0, random.range(-1.9, 1.9)][random.index(2)];
            let start = aim + Vec3::Y * (top + radius) - travel * random.range(0.0, 0.99);
            let time = hit(&wall, &solid(&Shape::sphere(radius)), moving(start.into(), travel, random.vector(20.0)));
            let sunk = top + radius - (start + travel * time.unwrap()).y;
            assert!(sunk > 0.3 * radius.min(DEPTH) && sunk < DEPTH + 1e-4, "{sunk}");
        }
    }
}

#[test]
fn a_spinning_plank_hits_a_post_within_its_reach_and_no_other() {
    let mut random = Random::new(11);
    let plank = Shape::cuboid(2.0, 0.1, 0.02);
    for post in [Shape::cuboid(0.02, 1.0, 0.02), Shape::cylinder(0.01, 1.0), Shape::capsule(0.01, 1.0)] {
        for turn in [40.0 / 60.0, 3.0, 12.0].repeat(50) {
            let angle = random.range(0.2, 0.95 * f32::min(turn, 3.0));
            let spin = moving(Transform::IDENTITY, Vec3::ZERO, Vec3::Y * turn);
            for radius in [random.range(0.5, 0.98), 1.02] {
                let stand =
                    moving((Quat::from_axis_angle(Vec3::Y, angle) * Vec3::X * radius).into(), Vec3::ZERO, Vec3::ZERO);
                for ((a, sweep_a), (b, sweep_b)) in [((&plank, spin), (&post, stand)), ((&post, stand), (&plank, spin))]
                {
                    let time = impact(&geometry(a), &sweep_a, &solid(b), &sweep_b, DEPTH, &mut Scratch::default());
                    let short = time.map(|time| (angle - time * turn) * radius);
                    let right =
                        if radius < 1.0 { short.is_some_and(|s| (0.016..0.023).contains(&s)) } else { time.is_none() };
                    assert!(right, "{a:?}, {b:?}, turn {turn}, angle {angle}, radius {radius}: {short:?}");
                }
            }
        }
    }
}

#[test]
fn sliding_and_rolling_over_flush_ground_is_no_impact() {
    let (mut random, mut faults) = (Random::new(12), Faults::default());
    let tiles = [geometry(&Shape::cuboid(1.0, 1.0, 1.0)), geometry(&prism(4).scaled([2.0; 3]))].map(|tile| (tile, 0.5));
    // The small fields stand for the far side of a join.
    let surfaces = floors().into_iter().chain(terrain(2, 1.0, |_, _| 0.0)).map(|floor| (floor, 0.0));
    for (index, (ground, top)) in surfaces.chain(tiles).enumerate() {
        for shape in shapes() {
            for _ in 0..ROUNDS * 20 {
                let sunk = if index < floors().len() { random.range(0.0, 0.01) } else { random.range(0.0, 0.002) };
                let (b, place) = (solid(&shape), [random.range(-2.0, 0.0), random.range(-1.0, 1.0)]);
                if b.inner_radius() == 0.0 {
                    continue;
                }
                let start = hovering(&b, awkward_rotation(&mut random), place, top - sunk);
                let turn = Vec3::Y * [0.0, random.range(-0.5, 0.5)][random.index(2)];
                let sweep = moving(start, Vec3::X * [10.0 / 60.0, 2.0][random.index(2)], turn);
                let fault = within("an impact", hit(&ground, &b, sweep).map_or(0.0, |time| 1.0 + time), 0.0);
                faults.note(fault, || format!("{shape:?} on ground {index}, {sweep:?}"));
            }
        }
        let lying = Transform::new([-1.0, top + 0.499, 0.0], Quat::from_axis_angle(Vec3::X, FRAC_PI_2));
        let roll = moving(lying, Vec3::X * 2.0, Vec3::Z * -4.0);
        assert_eq!(hit(&ground, &solid(&Shape::cylinder(0.5, 1.0)), roll), None, "on ground {index}");
    }
    faults.assert_none();
}

#[test]
fn tumbling_shapes_meet_when_dense_samples_say() {
    let (mut random, mut scratch, mut faults) = (Random::new(13), Scratch::default(), Faults::default());
    let [_, bumps] = terrain(3, 0.8, |x, z| 0.3 * libm::sinf(3.0 * x + 2.0 * z));
    let obstacles: Vec<Geometry> =
        shapes().iter().map(geometry).chain([bumps.clone(), bumps, Geometry::Plane]).collect();
    let mut hits = 0;
    for (index, a) in obstacles.iter().enumerate() {
        for shape in shapes().iter().cycle().take(ROUNDS * 2 * shapes().len()) {
            let (b, from) = (solid(shape), (random.direction() + Vec3::Y * 1.5).normalize() * 3.0);
            let [spin_a, spin_b] = [(); 2].map(|()| random.vector(1.0) * [0.0, 0.5, 5.0][random.index(3)]);
            let sweep_a = Sweep { pivot: random.vector(0.2), travel: random.vector(0.5), turn: spin_a, ..STILL };
            let mut sweep_b = moving(Transform::new(from, random.rotation()), random.vector(3.0) - from * 1.5, spin_b);
            sweep_b.pivot += random.vector(0.2);
            let time = impact(a, &sweep_a, &b, &sweep_b, DEPTH, &mut scratch);
            let mut distance = |time: f32| {
                let pose = sweep_a.at(time).inverse() * sweep_b.at(time);
                contacts(a, &b, pose, 0.01, &mut Hint::default(), &mut scratch).0.distance
            };
            let least = (0..100).map(|i| distance(time.unwrap_or(1.0) * i as f32 / 100.0)).fold(0.0, f32::min);
            let fault = within("an overlap before the impact", least, DEPTH + 5e-4).and(within(
                "the distance at the impact",
                time.map_or(0.0, |time| distance(time) + 0.5 * DEPTH),
                0.7 * DEPTH,
            ));
            faults.note(fault, || format!("{shape:?} at obstacle {index}, {time:?}, {sweep_a:?}, {sweep_b:?}"));
            hits += usize::from(time.is_some());
        }
    }
    faults.assert_none();
    assert!((100..ROUNDS * 450).contains(&hits), "{hits}");
}

#[test]
fn straight_casts_agree_with_parry() {
    let mut random = Random::new(14);
    for ((shape_a, twin_a), (shape_b, twin_b)) in twins().iter().flat_map(|a| twins().into_iter().map(move |b| (a, b)))
    {
        let agreed = (0..50).filter(|_| {
            let start = Transform::new(random.direction() * 3.0, random.rotation());
            let sweep = moving(start, random.vector(2.0) - start.translation * 1.5, Vec3::ZERO);
            let ours = impact(&geometry(shape_a), &STILL, &solid(&shape_b), &sweep, 1e-4, &mut Scratch::default());
            let [here, there] = [Transform::IDENTITY, start].map(parry_pose);
            let [still, travel] = [Vec3::ZERO, sweep.travel].map(|vector| vector.to_array().into());
            let options = parry3d::query::ShapeCastOptions::with_max_time_of_impact(1.0);
            let theirs =
                parry3d::query::cast_shapes(&here, still, &**twin_a, &there, travel, &*twin_b, options).unwrap();
            (ours.unwrap_or(2.0) - theirs.map_or(2.0, |hit| hit.time_of_impact)).abs() < 2e-3
        });
        // Grazes are hits to Parry.
        assert!(agreed.count() >= 48, "{shape_a:?}, {shape_b:?}");
    }
}

#[test]
fn absurd_motion_ends_the_search() {
    let b = solid(&Shape::cuboid(1.0, 0.2, 0.4));
    for a in floors().into_iter().chain(shapes().iter().map(geometry)) {
        for size in [1e3, 1e9, 1e30, f32::INFINITY, f32::NAN] {
            for (travel, turn) in [(Vec3::splat(-size), Vec3::ZERO), (-Vec3::Y, Vec3::splat(size))] {
                let time = hit(&a, &b, moving(Vec3::Y.into(), travel, turn));
                assert!(time.is_none_or(|time| (0.0..=1.0).contains(&time)), "{size}: {time:?}");
            }
        }
    }
}
