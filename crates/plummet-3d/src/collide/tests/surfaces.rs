use super::*;
use crate::geometry::Hull;

fn hills(x: f32, z: f32) -> f32 {
    1.5 * libm::sinf(0.3 * x) * libm::cosf(0.3 * z)
}

fn crags(x: f32, z: f32) -> f32 {
    0.5 * libm::sinf(2.3 * x + z) * libm::cosf(1.9 * z)
}

/// The distance to the nearest triangle, each taken as a flat hull.
fn brute_distance(triangles: &[Geometry], b: &Convex, pose: Transform, scratch: &mut Scratch) -> f32 {
    let mut to = |triangle| deepest(contacts(triangle, b, pose, 1.0, &mut Hint::default(), scratch).1);
    triangles.iter().map(&mut to).fold(1.0, f32::min)
}

fn flat_hulls(ground: &Geometry, near: Vec3) -> Vec<Geometry> {
    let (Geometry::Surface(surface), mut hulls) = (ground, Vec::new()) else { unreachable!() };
    surface.near(plummet_core::math::Aabb::around(near, Vec3::new(1.2, 9.0, 1.2)), |index| {
        let core = Core::Hull(Arc::new(Hull::from_points(&surface.corners(index)).unwrap()));
        hulls.push(Geometry::Convex(Convex { core, rounding: 0.0 }));
    });
    hulls
}

#[test]
fn a_flat_surface_acts_as_a_plane() {
    let (mut random, mut faults) = (Random::new(7), Faults::default());
    for (index, floor) in floors().iter().enumerate() {
        for shape in shapes() {
            for _ in 0..ROUNDS * 60 {
                let place =
                    [(); 2].map(|()| [0.0, 0.5, random.range(-2.0, 2.0), random.range(0.49, 0.51)][random.index(4)]);
                let height = [0.0, random.range(-0.003, 0.003), random.range(-0.05, 0.15)][random.index(3)];
                let b = solid(&shape);
                let pose = hovering(&b, awkward_rotation(&mut random), place, height);
                if b.inner_radius() == 0.0 && height <= 1e-5 {
                    continue;
                }
                let (_, patches) = collide(floor, &b, pose, 0.2);
                let check = || {
                    within("patches other than one", patches.len() as f32 - 1.0, 0.0)?;
                    within("a leaning normal", (patches[0].normal - Vec3::Y).length(), 1e-6)?;
                    within("the deepest point", deepest(&patches) - height, 5e-4)?;
                    points(&patches[0])
                        .iter()
                        .try_for_each(|p| within("a separation", p.separation - p.position.y, 5e-4))
                };
                faults.note(check(), || format!("{shape:?} on floor {index} at {height}, {pose:?}"));
            }
        }
    }
    faults.assert_none();
}

#[test]
fn uneven_ground_agrees_with_a_search_of_every_triangle() {
    let (mut random, mut scratch, mut faults) = (Random::new(8), Scratch::default(), Faults::default());
    let grounds = [terrain(20, 1.0, hills), terrain(20, 1.0, crags), terrain(40, 0.4, crags)];
    for (index, ground) in grounds.iter().flatten().enumerate() {
        for _ in 0..ROUNDS * 8 {
            let place = Vec3::new(random.range(-6.0, 6.0), 3.0, random.range(-6.0, 6.0));
            let triangles = flat_hulls(ground, place);
            for shape in shapes() {
                let (b, mut pose) = (solid(&shape), Transform::new(place, awkward_rotation(&mut random)));
                let (goal, mut distance) = (random.range(-0.005, 0.03), 0.5);
                while distance > goal + 1e-3 {
                    pose.translation.y -= distance - goal;
                    distance = brute_distance(&triangles, &b, pose, &mut scratch);
                }
                let (gap, patches) = collide(ground, &b, pose, 0.05);
                let mut check = || {
                    // A lone triangle can be left sideways, and so sooner than the ground.
                    let tolerance = 1e-3 - 3.0 * distance.min(0.0);
                    within("a missed point", (deepest(&patches) - distance).max(0.0), 1e-3)?;
                    within("the deepest point", deepest(&patches) - distance, tolerance)?;
                    within("the gap", gap.distance - deepest(&patches), 2.5e-4)?;
                    for (patch, point) in patches.iter().flat_map(|patch| points(patch).iter().map(move |p| (patch, p)))
                    {
                        within("a normal into the ground", patch.normal.y.min(0.0), 0.0)?;
                        let on_a = (point.position - patch.normal * point.separation).into();
                        let dot = Convex { core: Core::Point, rounding: 0.0 };
                        within("a point off the ground", brute_distance(&triangles, &dot, on_a, &mut scratch), 0.012)?;
                    }
                    Ok(())
                };
                faults.note(check(), || format!("{shape:?} on ground {index} at {distance}, {pose:?}"));
            }
        }
    }
    faults.assert_none();
}

#[test]
fn a_mesh_has_two_sides_and_a_heightfield_is_solid_below() {
    let [field, mesh] = terrain(8, 1.0, |_, _| 0.0);
    let mut random = Random::new(9);
    for shape in shapes().iter().filter(|shape| solid(shape).inner_radius() > 0.0) {
        for sunk in [-0.01, 0.01, 0.4, 1.5].repeat(10) {
            let (b, place) = (solid(shape), [(); 2].map(|()| random.range(-2.0, 2.0)));
            let pose = hovering(&b, awkward_rotation(&mut random), place, -sunk);
            let (_, patches) = collide(&field, &b, pose, 0.02);
            assert!(patches.len() == 1 && patches[0].normal == Vec3::Y, "{shape:?}, {pose:?}, {patches:?}");
            assert!((deepest(&patches) + sunk).abs() < 1e-3 + 0.5 * sunk.abs(), "{shape:?}, {pose:?}, {patches:?}");
            if sunk < 0.1 {
                let under = Transform::new(Vec3::ZERO, Quat::from_xyzw(1.0, 0.0, 0.0, 0.0)) * pose;
                let (_, patches) = collide(&mesh, &b, under, 0.02);
                assert!(patches.len() == 1 && patches[0].normal == -Vec3::Y, "{shape:?}, {under:?}, {patches:?}");
                assert!((deepest(&patches) + sunk).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn a_shape_in_a_corner_has_a_patch_for_each_wall_whatever_the_winding() {
    let vertices = [Vec3::ZERO, Vec3::X * 9.0, Vec3::Y * 9.0, Vec3::Z * 9.0];
    for triangles in [[[0, 1, 2], [0, 2, 3], [0, 3, 1]], [[0, 2, 1], [0, 2, 3], [3, 0, 1]]] {
        for (shape, count) in [(Shape::sphere(0.5), 1), (Shape::cuboid(1.0, 1.0, 1.0), 4)] {
            let pose = Vec3::new(0.497, 0.499, 0.505).into();
            let (_, patches) = collide(&mesh(&vertices, &triangles), &solid(&shape), pose, 0.02);
            let found: Vec<_> = patches.iter().map(|patch| (patch.normal, patch.triangle, patch.count)).collect();
            assert_eq!(found, [(Vec3::X, 1, count), (Vec3::Y, 2, count), (Vec3::Z, 0, count)]);
        }
    }
}

#[test]
fn a_ridge_a_peak_and_a_border_push_a_ball_straight_away() {
    let ball = solid(&Shape::sphere(0.5));
    let ridge = (terrain(4, 1.0, |x, _| -x.abs()), Vec3::new(0.0, 0.0, 0.3), Vec3::new(0.3, 1.0, 0.0));
    let peak = (terrain(4, 1.0, |x, z| -x.abs() - z.abs()), Vec3::ZERO, Vec3::new(0.3, 1.0, -0.2));
    let border = (terrain(4, 1.0, |_, _| 0.0), Vec3::new(2.0, 0.0, 0.3), Vec3::new(1.0, 1.0, 0.0));
    for (grounds, point, direction) in [ridge, peak, border] {
        for ground in grounds {
            let (_, patches) = collide(&ground, &ball, (point + direction.normalize() * 0.499).into(), 0.02);
            assert!(patches.len() == 1 && (patches[0].normal - direction.normalize()).length() < 1e-5, "{patches:?}");
            assert!((deepest(&patches) + 0.001).abs() < 1e-5);
        }
    }
}
