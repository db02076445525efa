use crate::solids;
use crate::support::*;
use plummet::d3::*;

/// The volume under y = `level`, and the whole, from the lengths of a grid of vertical rays within the solids.
fn sounded(world: &World, body: BodyHandle, level: f64) -> [f64; 2] {
    const SIDE: usize = 120;
    let (cell, centre) = (2.4 / SIDE as f64, world.body(body).unwrap().center_of_mass());
    let mut sums = [0.0; 2];
    for i in 0..SIDE * SIDE {
        // Rays in the very plane of a cone's base, a quarter of its height from the centre, would count it by chance.
        let [x, z] = [(i % SIDE, centre.x), (i / SIDE, centre.z)].map(|(i, at)| at + i as f64 * cell - 1.2);
        let hit = |from: f64| world.ray([x, from, z], [x, -from, z]).unwrap().first().map(|hit| hit.point.y);
        if let (Some(bottom), Some(top)) = (hit(-3.0), hit(3.0)) {
            sums = [sums[0] + (top.min(level) - bottom).max(0.0), sums[1] + top - bottom];
        }
    }
    sums.map(|sum| sum * cell * cell)
}

#[test]
fn the_submerged_volume_of_every_convex_solid_agrees_with_soundings() {
    let mut random = Random::new(1);
    for shape in solids().into_iter().filter(|shape| !matches!(shape.kind(), ShapeKind::Compound { .. })) {
        for rotation in
            [Quat::IDENTITY, Quat::from_axis_angle(Vec3::Z, 1.570_796_4), random.rotation(), random.rotation()]
        {
            let (mut world, level, whole) = (World::new(), f64::from(random.range(-0.3, 0.3)), shape.volume().unwrap());
            let body = add(&mut world, Body::fixed(&shape).rotated(rotation));
            let mut under_at = |level: f64| {
                world.set_water(Water::new(level)).unwrap();
                world.submerged_volume(body).unwrap() / whole
            };
            assert_eq!(under_at(-5.0), 0.0);
            near(under_at(500.0), 1.0, 1e-4, format_args!("all of {shape:?}"));
            let share = under_at(level);
            let [wet, all] = sounded(&world, body, level);
            near(share, wet / all, 0.003, format_args!("{shape:?} at {rotation:?}"));
        }
    }
}

#[test]
fn lift_acts_at_the_centre_of_what_is_under() {
    // Lift is the gradient of the potential energy of the water displaced, so with no drag the total energy is kept.
    for shape in solids() {
        let mut world = open_air();
        let body = add(
            &mut world,
            Body::dynamic(&shape).density(450.0).at([0.0, 0.2, 0.0]).rotated(Random::new(2).rotation()),
        );
        let water = Water::new(0.0).drag(0.0, 0.0);
        let total = |world: &mut World| {
            let layers = (0..400).map(|layer| {
                world.set_water(Water::new(-0.004 * (f64::from(layer) + 0.5))).unwrap();
                f64::from(world.submerged_volume(body).unwrap()) * 0.004
            });
            let displaced = layers.sum::<f64>() * 1000.0 * f64::from(G);
            world.set_water(water).unwrap();
            energy(world) + displaced
        };
        let (start, weight) = (total(&mut world), world.body(body).unwrap().mass() * G);
        for _ in 0..4 {
            run(&mut world, 2.3);
            near(total(&mut world), start, 0.004 * weight, format_args!("the energy of {shape:?}"));
        }
        assert!(world.body(body).unwrap().kinetic_energy() > 0.0);
    }
}
