use super::*;
use crate::collide::solid::Placed;
use crate::collide::walk;

const MARGIN: f32 = 0.05;

/// A pose at which `b` is about `distance` from `a`.
fn near(a: &Geometry, b: &Convex, distance: f32, random: &mut Random) -> Transform {
    let side = [random.direction(), Vec3::Y, Vec3::X + random.vector(0.1)][random.index(3)];
    let pose = Transform::new(side * 3.0, awkward_rotation(random));
    let (gap, _) = collide(a, b, pose, 10.0);
    Transform { translation: pose.translation + gap.normal * (distance - gap.distance), ..pose }
}

/// The best separation along any axis, by a random climb from many starts.
fn best_separation(along: impl Fn(Vec3) -> f32, start: Vec3, random: &mut Random) -> f32 {
    let (mut normal, mut best) = (start, along(start));
    for spread in [9.0, 0.3, 0.03, 0.003] {
        for _ in 0..30 {
            let other = (normal + random.vector(spread)).normalize();
            (normal, best) = if along(other) > best { (other, along(other)) } else { (normal, best) };
        }
    }
    best
}

fn check(a: &Geometry, b: &Convex, pose: Transform, (gap, patches): (Gap, &[Patch]), random: &mut Random) -> Fault {
    let Geometry::Convex(convex) = a else { unreachable!() };
    let along = |normal: Vec3| lowest(b, pose, normal) - convex.outer_support(normal).dot(normal);
    within("the normal's length", gap.normal.length() - 1.0, 1e-4)?;
    within("the gap along its axis", (gap.distance - along(gap.normal)).max(0.0), 1e-4)?;
    let best = best_separation(along, gap.normal, random);
    let [patch] = patches else { return within("a missed contact", (MARGIN - best).max(0.0), 0.01) };
    let tolerance = 5e-4 + 0.01 * best.abs();
    within("the deepest point", deepest(patches) - best, tolerance)?;
    for point in points(patch) {
        within("a separation past the margin", (point.separation - MARGIN).max(0.0), 0.0)?;
        let on_a = point.position - patch.normal * point.separation;
        // Lines that lie side by side touch along their length, though they may be a little askew. Where a rounded
        // shape curves away, a point other than the nearest is on one of the balls that make it up.
        let aside = 0.006 + 0.1 * (convex.rounding + b.rounding) + tolerance;
        let floor = if point.separation <= deepest(patches) { f32::MIN } else { 0.0 };
        let on_b = pose.inverse() * point.position;
        within("a point off A", distance_to(a, on_a).max(floor), aside)?;
        within("a point off B", distance_to(&Geometry::Convex(b.clone()), on_b).max(floor), aside)?;
    }
    Ok(())
}

#[test]
fn every_pair_has_the_best_axis_and_points_on_both_shapes() {
    let (mut random, mut scratch, mut faults) = (Random::new(1), Scratch::default(), Faults::default());
    for (shape_a, shape_b) in shapes().iter().flat_map(|a| shapes().into_iter().map(move |b| (a, b))) {
        let (a, b) = (geometry(shape_a), solid(&shape_b));
        for _ in 0..ROUNDS * 12 {
            let distance = [0.0, -0.002, 0.002, random.range(-0.05, 0.04), random.range(-0.4, 0.2)][random.index(5)];
            let (mut pose, mut hint) = (near(&a, &b, distance, &mut random), Hint::default());
            // The first call is cold, and the others have a hint that is more or less out of date.
            for drift in [1e-4, 0.005, 0.1, 0.0] {
                let found = contacts(&a, &b, pose, MARGIN, &mut hint, &mut scratch);
                faults.note(check(&a, &b, pose, found, &mut random), || format!("{shape_a:?}, {shape_b:?}, {pose:?}"));
                pose = pose * Transform::new(random.vector(drift), Quat::from_rotation_vector(random.vector(drift)));
            }
        }
    }
    faults.assert_none();
}

#[test]
fn distances_and_depths_agree_with_parry() {
    let mut random = Random::new(2);
    for ((shape_a, twin_a), (shape_b, twin_b)) in twins().iter().flat_map(|a| twins().into_iter().map(move |b| (a, b)))
    {
        let (a, b) = (geometry(shape_a), solid(&shape_b));
        let agreed = (0..100).filter(|_| {
            let pose = near(&a, &b, random.range(-0.2, 0.2), &mut random);
            let [here, there] = [Transform::IDENTITY, pose].map(parry_pose);
            let theirs = parry3d::query::contact(&here, &**twin_a, &there, &*twin_b, 1.0).unwrap();
            let (theirs, ours) = (theirs.unwrap(), deepest(&collide(&a, &b, pose, 1.0).1));
            let normal = Vec3::from(theirs.normal1.to_array());
            assert!(ours > lowest(&b, pose, normal) - solid(shape_a).outer_support(normal).dot(normal) - 5e-4);
            (ours - theirs.dist).abs() < 5e-3
        });
        // Parry stops millimetres short on curved shapes, and misjudges a few poses with parallel features.
        assert!(agreed.count() >= 90, "{shape_a:?}, {shape_b:?}");
    }
}

#[test]
fn the_quick_search_settles_nearly_all_touching_hulls() {
    let (mut random, shape) = (Random::new(15), Shape::convex_hull(cloud(14)).unwrap());
    let (a, convex) = (geometry(&shape), solid(&shape));
    let settled = (0..500).filter(|_| {
        let mut pose = Transform::new(random.direction() * 3.0, random.rotation());
        for _ in 0..8 {
            pose.translation -= pose.translation.normalize() * (collide(&a, &convex, pose, 9.0).0.distance + 0.001);
        }
        let b = Placed { convex: &convex, frame: pose.into() };
        let axis = walk::separate(&convex, &b, MARGIN, &mut Hint::along(pose.translation.normalize()));
        axis.is_some_and(|axis| (axis.distance + 0.001).abs() < 3e-4)
    });
    assert!(settled.count() > 450);
}

#[test]
fn a_hint_left_by_other_shapes_does_no_harm() {
    let (mut random, mut scratch, mut hint, shapes) = (Random::new(16), Scratch::default(), Hint::default(), shapes());
    for _ in 0..1000 {
        let (a, b) = (geometry(&shapes[random.index(shapes.len())]), solid(&shapes[random.index(shapes.len())]));
        let pose = near(&a, &b, random.range(-0.02, 0.02), &mut random);
        let found = contacts(&a, &b, pose, MARGIN, &mut hint, &mut scratch);
        assert_eq!(check(&a, &b, pose, found, &mut random), Ok(()));
    }
}

#[test]
fn coincident_shapes_get_a_way_out() {
    let (mut random, mut faults) = (Random::new(3), Faults::default());
    for (shape_a, shape_b) in shapes().iter().flat_map(|a| shapes().into_iter().map(move |b| (a, b))) {
        for offset in [Vec3::ZERO, Vec3::X * 1e-20, Vec3::Y * 1e-7, Vec3::Y * 0.25, random.vector(1e-4)] {
            for rotation in [Quat::IDENTITY, awkward_rotation(&mut random)] {
                let (a, b, pose) = (solid(shape_a), solid(&shape_b), Transform::new(offset, rotation));
                let (gap, patches) = collide(&geometry(shape_a), &b, pose, 1.0);
                let along = lowest(&b, pose, gap.normal) - a.outer_support(gap.normal).dot(gap.normal);
                assert!(points(&patches[0]).iter().all(|point| point.position.length() < 3.0));
                let fault = within("the normal's length", patches[0].normal.length() - 1.0, 1e-4).and(within(
                    "the depth",
                    deepest(&patches) - along,
                    1e-3,
                ));
                faults.note(fault, || format!("{shape_a:?}, {shape_b:?}, {pose:?}"));
            }
        }
    }
    faults.assert_none();
}

#[test]
fn absurd_poses_and_sizes_cause_no_panic() {
    let extremes = [
        Shape::sphere(1e-4),
        Shape::cuboid(1e-4, 1e-4, 1e-4),
        Shape::cuboid(1e4, 1e-3, 1e4),
        Shape::capsule(1e-4, 1e3),
    ];
    let solids: Vec<Convex> = extremes.iter().chain(&shapes()).map(solid).collect();
    let [field, mesh] = terrain(4, 1.0, |x, z| 0.2 * x * z);
    let (mut random, mut scratch) = (Random::new(17), Scratch::default());
    for a in solids.iter().cloned().map(Geometry::Convex).chain([field, mesh, Geometry::Plane]) {
        for b in &solids {
            for size in [0.0, 1e-4, 0.3, 1e4, 1e30, f32::INFINITY, f32::NAN] {
                let pose = Transform::new(random.direction() * size, awkward_rotation(&mut random));
                for patch in contacts(&a, b, pose, MARGIN, &mut Hint::default(), &mut scratch).1 {
                    let finite = |point: &PatchPoint| point.position.is_finite() && point.separation.is_finite();
                    let sound = (patch.normal.length() - 1.0).abs() < 1e-3 && points(patch).iter().all(finite);
                    assert!(!size.is_finite() || (sound && patch.count > 0), "{a:?}, {b:?}, {pose:?}, {patch:?}");
                }
            }
        }
    }
}
