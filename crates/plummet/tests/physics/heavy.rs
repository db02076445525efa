use crate::chains::Chain;
use crate::support::*;
use plummet::d3::*;

/// A light cube on the floor, with a heavy one `gap` above it.
fn heavy_on_light(world: &mut World, side: f32, mass: f32, gap: f32, headings: [Quat; 2]) -> [BodyHandle; 2] {
    [(0, 1.0, 0.5 * side), (1, mass, 1.5 * side + gap)]
        .map(|(i, mass, y)| add(world, Body::dynamic(cube(side)).mass(mass).at([0.0, y, 0.0]).rotated(headings[i])))
}

#[track_caller]
fn assert_upright(world: &World, cubes: [BodyHandle; 2], side: f32, what: impl std::fmt::Display) {
    for (cube, height) in cubes.into_iter().zip([0.5 * side, 1.5 * side]) {
        under((at(world, cube) - Vec3::Y * height).length(), 0.01, format_args!("{what}, place"));
        under(velocity(world, cube).length(), 0.01, format_args!("{what}, speed"));
    }
}

#[test]
fn a_heavy_cube_neither_sinks_into_a_light_one_nor_squeezes_it_out() {
    for mut scene in family(8) {
        for (mass, gap) in [(1000.0, 0.0), (1000.0, 0.1), (100.0, 0.5), (20.0, 1.0)] {
            let (mut world, side, headings) = (floored(), scene.around(1.0, 0.6), [scene.heading(), scene.heading()]);
            let cubes = heavy_on_light(&mut world, side, scene.around(mass, 0.5), scene.around(gap, 0.5), headings);
            watch(&mut world, 5.0, |world| {
                let [light, heavy] = cubes.map(|cube| at(world, cube).y);
                under(0.5 * side - light, 0.01, format_args!("{scene}, {mass} kg, overlap with the floor"));
                under(side - (heavy - light), 0.01, format_args!("{scene}, {mass} kg, overlap of the cubes"));
                under(1.5 * side - heavy, 0.01, format_args!("{scene}, {mass} kg, sinking"));
            });
            assert_upright(&world, cubes, side, format_args!("{scene}, {mass} kg from {gap} m"));
        }
    }
}

/// 2,000 bricks of 1 kg in bond, eight high, with one face at x = `from`.
fn pile(world: &mut World, from: f32) {
    let brick = Shape::cuboid(0.5, 0.25, 0.5);
    for (layer, i) in (0..8).flat_map(|layer| (0..250).map(move |i| (layer, i))) {
        let bond = 0.25 * (layer % 2) as f32;
        let place = [
            from + 0.25 + 0.5 * (i % 10) as f32 + bond,
            0.125 + 0.25 * layer as f32,
            0.5 * (i / 10 - 12) as f32 + bond,
        ];
        add(world, Body::dynamic(&brick).mass(1.0).at(place));
    }
}

#[test]
fn the_heavy_cube_holds_while_it_touches_a_large_pile() {
    for gap in [0.0, 0.1] {
        let mut world = floored();
        pile(&mut world, 0.5);
        let cubes = heavy_on_light(&mut world, 1.0, 1000.0, gap, [Quat::IDENTITY; 2]);
        watch(&mut world, 2.0, |world| under(1.5 - at(world, cubes[1]).y, 0.01, "sinking"));
        assert_upright(&world, cubes, 1.0, format_args!("from {gap} m"));
    }
}

#[test]
fn the_chain_holds_while_its_ball_ploughs_through_a_large_pile() {
    for mut scene in family(3) {
        let (mut world, chain, direction) = (floored(), Chain::wrecking(&mut scene, 1000.0), scene.heading() * Vec3::X);
        pile(&mut world, -2.0);
        let (ball, mut furthest) = (chain.hang(&mut world, Vec3::Y * (chain.length() + 1.5), direction), 0f32);
        let (start, mut stretch) = (energy(&world), 0f32);
        watch(&mut world, 3.2, |world| {
            stretch = stretch.max(gaps(world) / chain.length());
            under(energy(world), 1.005 * start, format_args!("{scene}, energy"));
            furthest = furthest.max(-at(world, ball).dot(direction));
        });
        under(stretch, 0.01, format_args!("{scene}, stretch"));
        // The far face is 2 m on, and the ball is 1 m wide. How much further it gets is chaotic: 3.8 to 5.3 m in all.
        assert!(furthest > 3.0, "{scene}: it gets no further than {furthest}");
        assert!(
            dynamic(&world).filter(|body| body.linear_velocity().length() > 1.0).count() > 40,
            "{scene}: bricks fly"
        );
    }
}

#[test]
fn random_piles_never_gain_energy_or_lose_a_body() {
    for seed in 0..12 {
        let (mut world, mut random) = (floored(), Random::new(seed));
        for side in [0.0, 0.5, 1.0, 1.5].map(|half_turns| yaw(half_turns * std::f32::consts::PI)) {
            add(
                &mut world,
                Body::fixed(Shape::cuboid(0.2, 20.0, 3.4)).at(side * Vec3::new(1.6, 10.0, 0.0)).rotated(side),
            );
        }
        for i in 0..27 + random.index(36) {
            let size = random.range(0.3, 0.55);
            let shapes = [
                cube(size),
                Shape::sphere(0.7 * size),
                Shape::capsule(0.4 * size, 0.8 * size),
                Shape::cylinder(0.6 * size, size),
            ];
            let place = [(i % 3) as f32 - 1.0, (i / 9) as f32 + 0.6, (i / 3 % 3) as f32 - 1.0];
            let body = Body::dynamic(&shapes[random.index(4)]).at(place).rotated(random.rotation());
            add(
                &mut world,
                body.mass(1000f32.powf(random.range(0.0, 1.0))).restitution([0.0, 0.0, 0.5][seed as usize % 3]),
            );
        }
        let start = energy(&world);
        watch(&mut world, 5.0, |world| {
            under(energy(world) / start, 1.005, format_args!("seed {seed}, energy"));
            for place in dynamic(world).map(|body| body.position()) {
                assert!(place.y > 0.0 && place.x.abs().max(place.z.abs()) < 1.5, "seed {seed}: a body is at {place:?}");
            }
        });
        let fastest = dynamic(&world).map(|body| body.linear_velocity().length()).fold(0.0, f32::max);
        under(fastest, 2.0, format_args!("seed {seed}, settling"));
    }
}

#[test]
fn a_heavy_crate_rests_on_a_wall_of_light_ones() {
    for side in [7, 8, 10] {
        let mut world = floored();
        for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
            let x = column as f32 - 0.5 * (side - 1) as f32 + 0.25 * (row % 2) as f32;
            add(&mut world, Body::dynamic(cube(0.5)).mass(1.0).at([0.5 * x, 0.25 + 0.5 * row as f32, 0.0]));
        }
        let place = Vec3::Y * (0.5 * side as f32 + 0.25);
        let load = add(&mut world, Body::dynamic(Shape::cuboid(0.9, 0.5, 0.5)).mass(1000.0).at(place));
        watch(&mut world, 3.0, |world| under((at(world, load) - place).length(), 0.03, format_args!("{side} high")));
    }
}
