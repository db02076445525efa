//! Flight, friction, stacks and bounces.

use crate::support::*;

#[test]
fn a_thrown_ball_follows_its_parabola() {
    let (mut world, launch) = (open_air(), Vec2::new(7.0, 12.0));
    let ball = add(&mut world, Body::dynamic(Shape::circle(0.1)).linear_velocity(launch));
    run(&mut world, 2.0);
    under(at(&world, ball).distance(launch * 2.0 - Vec2::Y * (2.0 * G)), 1e-3, "distance from the parabola");
}

#[test]
fn a_disc_rolls_down_a_box_or_a_chain_at_the_textbook_rate() {
    for mut scene in family(5) {
        for ramp in [Collider::new(Shape::rectangle(60.0, 1.0)).at([0.0, -0.5]), level_chain(60, 1.0).into()] {
            let (mut world, slope) = (open_air(), scene.around(20.0, 0.7).to_radians());
            add(&mut world, Body::fixed(ramp).rotated(-slope));
            let disc = add(&mut world, Body::dynamic(Shape::circle(0.5)).at((Vec2::Y * 0.5).rotated(-slope)));
            run(&mut world, 2.5);
            let right = 2.0 / 3.0 * G * slope.sin() * 2.5;
            near(velocity(&world, disc).length(), right, 0.02 * right, &scene);
        }
    }
}

#[test]
fn a_slab_slides_to_rest_either_way() {
    for mut scene in family(8) {
        let (mut world, speed) = (floored(), scene.around(5.0, 0.6) * [1.0, -1.0][scene.member as usize % 2]);
        let slab =
            add(&mut world, Body::dynamic(Shape::rectangle(1.0, 0.2)).at([0.0, 0.1]).linear_velocity([speed, 0.0]));
        run(&mut world, 3.0);
        near(at(&world, slab).x, speed * speed.abs() / G, 0.03 * speed * speed / G, &scene);
    }
}

/// How far the top plank of a stack over a table's edge has dropped, at this share of the harmonic overhang.
fn overhang(planks: u32, share: f32) -> f32 {
    let (mut world, mut end) = (open_air(), 0.0);
    add(&mut world, Body::fixed(Shape::rectangle(4.0, 1.0)).at([-2.0, -0.5]));
    let plank = |level: u32| {
        end += share * 0.5 / (planks - level) as f32;
        add(&mut world, Body::dynamic(Shape::rectangle(1.0, 0.1)).at([end - 0.5, 0.05 + 0.1 * level as f32]))
    };
    let top = (0..planks).map(plank).max().unwrap();
    let start = at(&world, top);
    run(&mut world, 10.0);
    start.y - at(&world, top).y
}

#[test]
fn planks_over_an_edge_stand_inside_the_limit_of_statics_and_topple_past_it() {
    for planks in 1..=6 {
        under(overhang(planks, 0.95), 0.01, format_args!("{planks} planks, drop"));
        assert!(overhang(planks, 1.05) > 1.0, "{planks} planks topple");
    }
}

fn momenta(world: &World) -> (Vec2, f32) {
    dynamic(world).fold((Vec2::ZERO, 0.0), |(linear, angular), body| {
        let momentum = body.linear_velocity() * body.mass();
        (linear + momentum, angular + body.angular_momentum() + body.center_of_mass().to_vec2().cross(momentum))
    })
}

#[test]
fn bodies_that_collide_in_free_space_keep_both_momenta() {
    for seed in 0..32 {
        let (mut world, random) = (space(), &mut Random::new(seed));
        world.set_restitution([0.0, 0.6][seed as usize % 2]).unwrap();
        let [thrown, _] = [([-2.0, 1.0], 6.0), ([0.0, 1.2], -1.0)].map(|(position, speed)| {
            let body = Body::dynamic(any_shape(random, 0.7)).mass(1.0).at(position).rotated(random.range(0.0, TAU));
            add(&mut world, body.linear_velocity([speed, 0.0]).angular_velocity(random.range(-3.0, 3.0)))
        });
        let before = momenta(&world);
        run(&mut world, 2.0);
        assert!((velocity(&world, thrown).x - 6.0).abs() > 0.5, "seed {seed}: they have met");
        under(momenta(&world).0.distance(before.0), 1e-3 * before.0.length(), format_args!("seed {seed}, linear"));
        near(momenta(&world).1, before.1, 1e-3 * before.1.abs(), format_args!("seed {seed}, angular"));
    }
}

#[test]
fn a_spinning_box_keeps_its_spin_for_a_minute() {
    let mut world = space();
    let book = add(&mut world, Body::dynamic(Shape::rectangle(1.0, 2.0)).angular_velocity(10.0));
    run(&mut world, 60.0);
    let book = world.body(book).unwrap();
    near(book.angular_momentum(), 10.0 * 2.0 * 5.0 / 12.0, 1e-4, "momentum");
    near(book.rotation(), (600.0 + PI) % TAU - PI, 0.01, "angle");
}

#[test]
fn stacked_polygons_of_many_corners_stand_and_sleep() {
    for corners in [16, 32] {
        let (mut world, across) = (floored(), (PI / corners as f32).cos());
        let polygon = Shape::polygon(regular(corners, 0.5)).unwrap();
        let stack = [0.5, 1.5, 2.5, 3.5, 4.5].map(|y| add(&mut world, Body::dynamic(&polygon).at([0.0, y * across])));
        run(&mut world, 20.0);
        under(at(&world, stack[4]).distance([0.0, 4.5 * across]), 0.01, format_args!("{corners} corners"));
        world.set_sleeping(true);
        run(&mut world, 1.0);
        assert_eq!(world.counts().awake_bodies, 0);
    }
}

#[test]
fn far_from_the_origin_bodies_move_and_stack_as_at_home() {
    let [home, far] = [Point::ORIGIN, Point::new(1e5, -1e5)].map(|origin| {
        let mut world = open_air();
        add(&mut world, Body::fixed(Shape::rectangle(10.0, 1.0)).at(origin - Vec2::Y * 0.5));
        let stack = [0.5, 1.52, 2.54, 3.56, 4.58]
            .map(|y| add(&mut world, Body::dynamic(square(1.0)).at(origin + Vec2::new(0.01 * y, y))));
        let drifter =
            Body::dynamic(square(1.0)).at(origin + Vec2::Y * 9.0).gravity_scale(0.0).linear_velocity([0.5, 0.0]);
        let drifter = add(&mut world, drifter);
        run(&mut world, 10.0);
        near(world.body(drifter).unwrap().position().x - origin.x, 5.0, 1e-3, "travel");
        world.body(stack[4]).unwrap().position() - origin
    });
    near(home.y, 4.5, 0.01, "height");
    under(home.distance(far), 1e-4, "difference");
}

#[test]
fn a_heavy_box_neither_sinks_into_a_light_one_nor_squeezes_it_out() {
    for (mut scene, gap) in [0.0, 0.1].into_iter().flat_map(|gap| family(6).map(move |scene| (scene, gap))) {
        let (mut world, side) = (floored(), scene.around(1.0, 0.6));
        let [light, heavy] = [(1.0, 0.5 * side), (scene.around(1000.0, 0.5), 1.5 * side + gap)]
            .map(|(mass, y)| add(&mut world, Body::dynamic(square(side)).mass(mass).at([0.0, y])));
        watch(&mut world, 5.0, |world| under(1.5 * side - at(world, heavy).y, 0.01, format_args!("{scene}, sinking")));
        under(at(&world, light).distance([0.0, 0.5 * side]), 0.01, format_args!("{scene}, the light one"));
        under(at(&world, heavy).distance([0.0, 1.5 * side]), 0.01, format_args!("{scene}, the heavy one"));
    }
}

#[test]
fn a_column_of_thirty_boxes_stands_for_a_minute() {
    for mut scene in family(4) {
        let (count, side, offset) = (scene.around(30.0, 0.15) as u32, scene.around(1.0, 0.3), scene.around(0.01, 0.5));
        let (mut world, place) =
            (floored(), |level: u32| Vec2::new(offset * (level % 2) as f32, side * (level as f32 + 0.5)));
        let top = (0..count).map(|level| add(&mut world, Body::dynamic(square(side)).at(place(level)))).max().unwrap();
        watch(&mut world, 60.0, |world| under(at(world, top).distance(place(count - 1)), 0.05, &scene));
    }
}

#[test]
fn a_ball_rebounds_to_the_square_of_its_restitution() {
    for (mut scene, restitution) in
        [1.0f32, 0.8].into_iter().flat_map(|value| family(6).map(move |scene| (scene, value)))
    {
        let (mut world, height, radius) = (floored(), scene.around(2.0, 0.5), scene.around(0.25, 0.8));
        let ball = Body::dynamic(Shape::circle(radius)).restitution(restitution).at([0.0, height + radius]);
        let (ball, mut rising, mut peaks) = (add(&mut world, ball), false, Vec::new());
        watch(&mut world, 20.0, |world| {
            let rises = velocity(world, ball).y > 0.0;
            peaks.extend((rising && !rises).then(|| at(world, ball).y - radius));
            rising = rises;
        });
        for (bounce, &peak) in (1..).zip(&peaks[..10]) {
            near(peak, height * restitution.powi(2 * bounce), 0.01 * height, format_args!("{scene}, bounce {bounce}"));
        }
    }
}

#[test]
fn newtons_cradle_passes_the_blow_to_the_last_ball() {
    for mut scene in family(12) {
        let (mut world, radius, speed) = (space(), scene.around(0.25, 0.8), scene.around(2.0, 0.7));
        let (along, gap) = (Vec2::from_angle(scene.angle()), scene.around(0.05, 0.9) * speed);
        let balls = [0.0, 1.0, 2.0, 3.0, 4.0].map(|i| {
            let (place, speed) = if i == 0.0 { (-gap, speed) } else { (2.0 * radius * i, 0.0) };
            add(
                &mut world,
                Body::dynamic(Shape::circle(radius)).restitution(1.0).at(along * place).linear_velocity(along * speed),
            )
        });
        run(&mut world, 0.15);
        for (ball, right) in balls.into_iter().zip([0.0, 0.0, 0.0, 0.0, speed]) {
            near(velocity(&world, ball).dot(along), right, 0.02 * speed, &scene);
        }
    }
}

#[test]
fn random_piles_never_gain_energy_or_lose_a_body() {
    for seed in 0..16 {
        let (mut world, random) = (open_air(), &mut Random::new(seed));
        let bowl = [[-2.0, 30.0], [-2.0, 0.6], [-0.5, 0.0], [0.0, 0.3], [0.5, 0.0], [2.0, 0.6], [2.0, 30.0]];
        add(&mut world, Body::fixed(Shape::chain(bowl).unwrap()));
        world.set_restitution([0.0, 0.0, 0.5][seed as usize % 3]).unwrap();
        for i in 0..20 + random.index(30) {
            let body = Body::dynamic(any_shape(random, 0.45)).at([(i % 4) as f32 - 1.5, (i / 4) as f32 + 1.2]);
            add(&mut world, body.rotated(random.range(0.0, TAU)).mass(1000f32.powf(random.range(0.0, 1.0))));
        }
        let start = energy(&world);
        watch(&mut world, 6.0, |world| {
            under(energy(world) / start, 1.005, format_args!("seed {seed}, energy"));
            for place in dynamic(world).map(|body| body.position()) {
                assert!(place.y > 0.0 && place.x.abs() < 2.0, "seed {seed}: a body is at {place:?}");
            }
        });
        under(
            dynamic(&world).map(|body| body.linear_velocity().length()).fold(0.0, f32::max),
            1.0,
            format_args!("seed {seed}"),
        );
    }
}
