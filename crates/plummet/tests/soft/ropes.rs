use crate::*;

#[test]
fn a_slack_rope_takes_the_catenary() {
    // With ends 4 m apart and a parameter of 1.5 m.
    let (mut world, half) = (World::new(), 1.5 * (2f32 / 1.5).sinh());
    let depth = (half * half - 4.0).sqrt();
    let vee =
        (0..=40_u8).map(|i| f32::from(i) / 20.0 - 1.0).map(|share| [2.0 * share, depth * (share.abs() - 1.0), 0.0]);
    let rope = put(&mut world, SoftBody::rope(vee).damping(2.0).pinned(|at| at.x.abs() > 1.99));
    settle(&mut world, 15.0);
    for (i, place) in (0_u8..).zip(places(&world, rope)) {
        let x = 1.5 * (half * (f32::from(i) / 20.0 - 1.0) / 1.5).asinh();
        let right = Vec3::new(x, 1.5 * ((x / 1.5).cosh() - (2f32 / 1.5).cosh()), 0.0);
        under((place - right).length(), 0.002 * 2.0 * half, format_args!("point {i}"));
    }
}

#[test]
fn at_bend_a_half_it_droops_by_a_quarter_however_it_is_divided() {
    for (points, span, mass) in [(20, 2.0, 1.0), (80, 2.0, 1.0), (40, 0.3, 0.01), (40, 9.0, 300.0)] {
        let mut world = open_air();
        let clamp = 1.5 * span / f32::from(points - 1);
        let rope =
            put(&mut world, line(points, [span, 0.0, 0.0]).mass(mass).bend(0.5).damping(3.0).pinned(|at| at.x < clamp));
        run(&mut world, 8.0);
        near(-heights(&world, rope)[0] / span, 0.24, 0.02, format_args!("{points} points"));
    }
}

#[test]
fn stiffness_sets_how_far_it_stretches_under_its_own_weight() {
    for (stiffness, stretch) in [(1.0, 0.0), (0.5, 0.27), (0.2, 1.08)] {
        let mut world = open_air();
        let rope =
            put(&mut world, line(30, [0.0, -2.0, 0.0]).stiffness(stiffness).damping(3.0).pinned(|at| at.y == 0.0));
        run(&mut world, 8.0);
        near(length(&world, rope) / 2.0 - 1.0, stretch, 0.01, "its stretch");
    }
}

#[test]
fn a_stretchy_rope_at_max_stretch_one_keeps_its_length() {
    let mut world = open_air();
    let rope = put(&mut world, line(30, [0.0, -2.0, 0.0]).stiffness(0.2).max_stretch(1.0).pinned(|at| at.y == 0.0));
    watch(&mut world, 3.0, |world| {
        near(length(world, rope), 2.0, 0.01, "its length");
        near(heights(world, rope)[0], -2.0, 0.01, "its end");
    });
}

/// About y, from its frame at first.
fn twists(world: &World, rope: SoftBodyHandle, first: Quat) -> Vec<f32> {
    world
        .soft_body(rope)
        .unwrap()
        .segments()
        .map(|it| (first.inverse() * it.pose.rotation).to_rotation_vector().y)
        .collect()
}

#[test]
fn twisting_one_end_turns_the_far_frames_or_spreads_to_a_held_end() -> Result<()> {
    for (bend, both) in [(0.0, false), (0.5, false), (0.5, true)] {
        let mut world = open_air();
        let rope =
            put(&mut world, line(22, [0.0, -2.0, 0.0]).bend(bend).pinned(|at| at.y == 0.0 || (both && at.y == -2.0)));
        let first = world.soft_body(rope)?.segments().next().unwrap().pose.rotation;
        world.soft_body_mut(rope)?.twist(0, 2.0)?;
        run(&mut world, 0.5);
        for (i, twist) in (0_u8..).zip(twists(&world, rope, first)) {
            near(
                twist,
                if both { 2.0 - 0.1 * f32::from(i) } else { 2.0 },
                0.01,
                format_args!("segment {i} at bend {bend}"),
            );
        }
    }
    Ok(())
}

#[test]
fn a_body_on_a_stiff_rope_is_a_torsion_pendulum() {
    let mut world = open_air();
    let disc = Body::dynamic(Shape::cylinder(0.5, 0.1))
        .mass(20.0)
        .damping(0.0, 0.0)
        .at([0.0, -2.0, 0.0])
        .angular_velocity([0.0, 1.0, 0.0]);
    let disc = add(&mut world, disc);
    put(&mut world, line(22, [0.0, -2.0, 0.0]).bend(0.5).pinned(|at| at.y == 0.0).tied_to(disc, |at| at.y == -2.0));
    // The rigidity is its weight times its length squared over 2.1, and 20 of its 21 segments' lengths twist.
    let rate = (G * 4.0 / 2.1 / (2.0 * 20.0 / 21.0) / 2.5).sqrt();
    watch(&mut world, 3.0, |world| {
        let time = world.time() as f32;
        near(world.body(disc).unwrap().angular_velocity().y, (rate * time).cos(), 0.025, "its spin");
    });
}

#[test]
fn a_rope_of_one_kilogram_holds_a_hundred_hanging_swinging_or_dropped() {
    for (end, bend, start) in [
        ([0.0, -3.0, 0.0], 0.0, 0.0),
        ([3.0, 0.0, 0.0], 0.0, 0.0),
        ([3.0, 0.0, 0.0], 0.2, 0.0),
        ([0.3, 2.985, 0.0], 0.0, -3.0),
    ] {
        let (mut world, end) = (open_air(), Vec3::from(end));
        let load =
            add(&mut world, Body::dynamic(Shape::sphere(0.25)).mass(100.0).at(end).linear_velocity([0.0, start, 0.0]));
        let rope =
            put(&mut world, line(32, end).bend(bend).pinned(|at| at == Vec3::ZERO).tied_to(load, |at| at == end));
        // The stiffest rope is a spring of 650 kN/m, so a drop that ends at 11 m/s stretches it by v √(m / k).
        // The moment of the snap is found to within a beat.
        let give = if start < 0.0 { 11.2 * ((100f32 / 6.5e5).sqrt() + 1.0 / 480.0) } else { 0.06 };
        let (most, mut lowest) = (energy(&world) + 30.0, 0f32);
        watch(&mut world, 8.0, |world| {
            under(
                length(world, rope).max(at(world, load).length()),
                3.0 + give,
                format_args!("its length from {end:?}"),
            );
            under(energy(world), most, "the load's energy");
            lowest = lowest.min(at(world, load).y);
        });
        near(lowest, -3.0, give, "the lowest point");
    }
}

#[test]
fn a_weight_swings_with_a_pendulums_period_and_keeps_swinging() {
    let (mut world, end) = (open_air(), Vec3::new(0.2f32.sin(), -(0.2f32.cos()), 0.0) * 3.0);
    let load = add(&mut world, Body::dynamic(Shape::sphere(0.1)).mass(100.0).at(end));
    put(&mut world, line(32, end).pinned(|at| at == Vec3::ZERO).tied_to(load, |at| at == end));
    run(&mut world, 3.0 * std::f32::consts::TAU * (3.0 / G).sqrt());
    near(at(&world, load).x, end.x, 0.08 * end.x, "its swing");
}

/// Two weights after a second on a rope over a bar: the second one's speed upward.
fn over_a_bar(masses: [f32; 2], friction: f32) -> f32 {
    let mut world = open_air();
    add(
        &mut world,
        Body::fixed(Shape::capsule(0.25, 1.0)).rotated(Quat::from_axis_angle(Vec3::X, FRAC_PI_2)).friction(friction),
    );
    let weights = [(-0.3, masses[0]), (0.3, masses[1])]
        .map(|(x, mass)| add(&mut world, Body::dynamic(cube(0.1)).mass(mass).at([x, -2.0, 0.0])));
    let arc = (0..=10_u8).map(|i| Quat::from_axis_angle(Vec3::Z, -0.2 * FRAC_PI_2 * f32::from(i)) * Vec3::X * -0.3);
    let side = |x: f32| (1..=20_u8).map(move |i| Vec3::new(x, -0.1 * f32::from(i), 0.0));
    let rope = SoftBody::rope(side(-0.3).rev().chain(arc).chain(side(0.3))).friction(friction).damping(0.0);
    let rope = put(
        &mut world,
        rope.tied_to(weights[0], |at| at.y < -1.99 && at.x < 0.0).tied_to(weights[1], |at| at.y < -1.99 && at.x > 0.0),
    );
    run(&mut world, 1.0);
    near(length(&world, rope), 4.94, 0.05, "its length");
    velocity(&world, weights[1]).y
}

#[test]
fn a_rope_over_a_smooth_bar_is_atwoods_machine() {
    near(over_a_bar([12.0, 8.0], 0.0), G * 4.0 / 21.0, 0.3, "the lighter one's speed");
}

#[test]
fn a_rough_bar_holds_a_rope_as_a_capstan_does() {
    // Half a turn holds a ratio of tensions up to this, which is 2.57.
    let most = (0.3 * std::f32::consts::PI).exp();
    near(over_a_bar([16.0, 8.0], 0.3), 0.0, 0.03, "the speed under that ratio");
    let (heavy, light) = (30.4, 8.4 * most);
    let speed = over_a_bar([30.0, 8.0], 0.3);
    assert!((0.5..G * (heavy - light) / (heavy + light)).contains(&speed), "over it, it slips at {speed} m/s");
}

#[test]
fn ropes_come_to_rest_on_the_ground_on_each_other_and_on_cloth() {
    let mut world = grounded();
    let lower = put(&mut world, line(8, [2.0, 0.0, 0.0]).at([-1.0, 0.2, 0.0]));
    let upper = put(&mut world, line(8, [0.0, 0.0, 2.0]).at([0.0, 0.8, -1.0]).bend(0.3));
    let cloth = put(&mut world, trampoline(4).at([5.0, 1.0, 0.0]));
    let third = put(&mut world, line(5, [1.2, 0.0, 0.3]).at([4.4, 1.6, 0.1]));
    settle(&mut world, 12.0);
    near(heights(&world, lower)[0], 0.05, 0.002, "the lower one");
    near(heights(&world, upper)[1], 0.15, 0.02, "the upper one");
    assert!(world.soft_body(upper).unwrap().touching().contains(&lower.into()));
    assert_eq!(world.soft_body(third).unwrap().touching(), [cloth.into()]);
}

#[test]
fn a_stiff_coil_keeps_its_shape() {
    let mut world = grounded();
    let coil: Vec<Vec3> =
        (0..60_u8).map(|i| yaw(0.3 * f32::from(i)) * Vec3::X * 0.4 + Vec3::Y * (0.3 + 0.015 * f32::from(i))).collect();
    let rope = put(&mut world, SoftBody::rope(coil.clone()).radius(0.02).bend(0.99).damping(1.0));
    settle(&mut world, 15.0);
    let now = places(&world, rope);
    (1..60).for_each(|i| near((now[i] - now[0]).length(), (coil[i] - coil[0]).length(), 0.02, i));
}

#[test]
fn a_crosswind_holds_a_rope_at_the_angle_where_drag_meets_weight() {
    for wind in [4.0, 8.0] {
        let mut world = open_air();
        // Finely divided, since its last point has a whole share of the mass and half a share of the drag.
        let rope = line(161, [0.0, -2.0, 0.0]).wind(Vec3::X * wind).damping(2.0).pinned(|at| at.y == 0.0);
        let rope = put(&mut world, rope);
        run(&mut world, 6.0);
        // Across the rope, drag × cos² = weight × sin. It shows the wind 0.2 m².
        let drag = 0.72 * 0.2 * wind * wind;
        let sine = ((G * G + 4.0 * drag * drag).sqrt() - G) / (2.0 * drag);
        near(places(&world, rope)[160].x / 2.0, sine, 0.03 * sine, format_args!("in {wind} m/s"));
    }
}

#[test]
fn a_force_speeds_a_rope_up_by_its_mass() -> Result<()> {
    let (mut world, force) = (space(), Vec3::new(6.0, 0.0, -3.0));
    let rope = put(&mut world, line(12, [2.0, 0.0, 0.0]).mass(3.0).damping(0.0));
    for _ in 0..30 {
        world.soft_body_mut(rope)?.apply_force(force)?;
        world.step(DT)?;
    }
    run(&mut world, 0.5);
    world
        .soft_body(rope)?
        .velocities()
        .for_each(|it| under((it - force * (0.5 / 3.0)).length(), 5e-3, "a point's error"));
    Ok(())
}

#[test]
fn a_grab_drags_a_rope_along_the_ground_until_it_is_released() -> Result<()> {
    let mut world = grounded();
    let rope = put(&mut world, line(21, [2.0, 0.0, 0.0]).at([0.0, 0.05, 0.0]));
    for step in 1..=180_u8 {
        world.soft_body_mut(rope)?.grab(20, [2.0 + f32::from(step) * DT, 0.05, 0.0])?;
        world.step(DT)?;
    }
    run(&mut world, 1.0);
    // Friction stops it within v² / 2μg, which is 10 cm.
    near(places(&world, rope)[0].x, 3.0, 0.1, "the far end");
    near(places(&world, rope)[20].x, 5.0, 0.02, "the held end");
    world.soft_body_mut(rope)?.grab(20, [5.0, 1.0, 0.0])?;
    run(&mut world, 2.0);
    near(places(&world, rope)[20].y, 1.0, 0.02, "the end that is lifted");
    world.soft_body_mut(rope)?.release();
    run(&mut world, 2.0);
    under(heights(&world, rope)[1], 0.3, "its top when it is let go");
    Ok(())
}

#[test]
fn the_tube_is_closed_and_of_the_ropes_radius() -> Result<()> {
    let mut world = space();
    let rope = put(&mut world, line(6, [1.0, 2.0, 2.0]).radius(0.1));
    let (_, tube) = world.soft_body(rope)?.tube(32, 1.0)?;
    let solid = put(&mut world, SoftBody::new(&tube));
    near(world.soft_body(solid)?.volume().unwrap(), 0.03 * std::f32::consts::PI, 0.001, "its volume");
    assert!(world.soft_body(solid)?.normals()[2 * 33].dot(tube.positions()[2 * 33] - places(&world, rope)[1]) > 0.09);
    Ok(())
}

#[test]
fn a_limp_rope_does_not_push() -> Result<()> {
    let mut world = open_air();
    let load = add(&mut world, Body::dynamic(Shape::sphere(0.2)).mass(5.0).at([0.0, -2.0, 0.0]));
    let rope = line(21, [0.0, -2.0, 0.0]).mass(0.2).pinned(|at| at.y == 0.0).tied_to(load, |at| at.y == -2.0);
    put(&mut world, rope);
    run(&mut world, 1.0);
    world.body_mut(load)?.set_linear_velocity([0.0, 5.0, 0.0])?;
    run(&mut world, 0.5);
    near(at(&world, load).y + 2.0, 25.0 / (2.0 * G), 0.15, "its rise");

    let mut world = grounded();
    let rope = put(&mut world, line(21, [0.0, 2.0, 0.0]).at([0.0, 0.1, 0.0]));
    run(&mut world, 4.0);
    under(heights(&world, rope)[1], 0.4, "the top of one that was dropped on its end");
    near(length(&world, rope), 2.0, 0.02, "its length");
    Ok(())
}
