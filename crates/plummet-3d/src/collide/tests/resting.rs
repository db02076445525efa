use super::*;

/// How far a patch reaches from `centre` in its narrowest level direction: what keeps a shape from tipping.
fn footing(patch: &Patch, centre: Vec3) -> f32 {
    let reach = |turn: usize| {
        let (sin, cos) = libm::sincosf(TAU * turn as f32 / 64.0);
        points(patch)
            .iter()
            .map(|point| (point.position - centre).dot(Vec3::new(cos, 0.0, sin)))
            .fold(f32::MIN, f32::max)
    };
    (0..64).map(reach).fold(f32::MAX, f32::min)
}

#[test]
fn stacked_prisms_and_cylinders_have_wide_patches_as_they_tremble() {
    let (mut random, mut scratch) = (Random::new(4), Scratch::default());
    for shape in [prism(16), prism(32), Shape::cylinder(0.5, 0.5), Shape::cuboid(1.0, 0.5, 1.0)] {
        for trial in 0..60 {
            let twist = Quat::from_axis_angle(Vec3::Y, if trial < 20 { 0.0 } else { random.range(0.0, TAU) });
            let shift = random.vector(0.01 * (trial % 2) as f32).scale(Vec3::new(1.0, 0.0, 1.0));
            let (centre, mut hint) = (shift + Vec3::Y * (0.5 + [0.0, -0.002, 0.004][trial % 3]), Hint::default());
            for tremble in [0.0, 1e-6, 1e-5, 1e-4, 1e-3, 1e-5] {
                let tilt = Quat::from_rotation_vector(random.vector(tremble));
                let pose = Transform::new(centre + random.vector(tremble), tilt * twist);
                let patch = contacts(&geometry(&shape), &solid(&shape), pose, 0.02, &mut hint, &mut scratch).1[0];
                assert!(patch.count == 4 && footing(&patch, centre) > 0.27, "{shape:?}, {pose:?}, {patch:?}");
                assert!(patch.normal.cross(Vec3::Y).length() <= 2.0 * tremble + 1e-6, "{shape:?}, {pose:?}, {patch:?}");
            }
        }
    }
}

/// Level grounds, each with the height of its top.
fn grounds() -> Vec<(Geometry, f32)> {
    let slabs = [Shape::cuboid(20.0, 1.0, 20.0), Shape::cuboid(2e3, 1.0, 2e3), prism(8).scaled([20.0, 2.0, 20.0])];
    floors().into_iter().map(|floor| (floor, 0.0)).chain(slabs.iter().map(|slab| (geometry(slab), 0.5))).collect()
}

#[test]
fn a_lying_cylinder_or_capsule_touches_straight_under_both_ends_of_its_axis() {
    let mut random = Random::new(5);
    for shape in [Shape::cylinder(0.4, 1.2), Shape::capsule(0.4, 1.2)] {
        for (index, (ground, top)) in grounds().iter().enumerate() {
            for _ in 0..100 {
                let [heading, roll] = [(); 2].map(|()| Quat::from_axis_angle(Vec3::Y, random.range(0.0, TAU)));
                let rotation = heading * Quat::from_axis_angle(Vec3::X, FRAC_PI_2) * roll;
                let height = random.range(-0.003, 0.01);
                let pose =
                    Transform::new([random.range(-2.0, 2.0), top + 0.4 + height, random.range(-2.0, 2.0)], rotation);
                let (_, patches) = collide(ground, &solid(&shape), pose, 0.02);
                let case = format!("{shape:?} on ground {index}, {pose:?}, {patches:?}");
                assert!(patches.len() == 1 && patches[0].count == 2 && patches[0].normal == Vec3::Y, "{case}");
                for point in points(&patches[0]) {
                    let from_axis = pose.inverse() * (point.position + Vec3::Y * 0.4);
                    assert!(
                        from_axis.cross(Vec3::Y).length() < 1e-4 && (from_axis.y.abs() - 0.6).abs() < 1e-3,
                        "{case}"
                    );
                    assert!((point.separation - height).abs() < 2e-5, "{case}");
                }
            }
        }
    }
}

#[test]
fn a_standing_shape_has_one_wide_patch_on_every_ground() {
    let mut random = Random::new(6);
    for shape in [Shape::cylinder(0.5, 1.0), Shape::cone(0.5, 1.0), prism(32), Shape::cuboid(1.0, 0.5, 1.0)] {
        for (index, (ground, top)) in grounds().iter().enumerate() {
            for _ in 0..40 {
                let rotation = Quat::from_rotation_vector(Vec3::Y * random.range(-3.0, 3.0) + random.vector(1e-4));
                let place = [(); 2].map(|()| random.range(-2.0, 2.0));
                let pose = hovering(&solid(&shape), rotation, place, top + random.range(-0.003, 0.01));
                let (_, patches) = collide(ground, &solid(&shape), pose, 0.02);
                let case = format!("{shape:?} on ground {index}, {pose:?}, {patches:?}");
                assert!(patches.len() == 1 && footing(&patches[0], pose.translation) > 0.3, "{case}");
                assert!((patches[0].normal - Vec3::Y).length() < 1e-6, "{case}");
            }
        }
    }
}
