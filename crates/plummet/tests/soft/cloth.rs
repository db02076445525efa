use crate::*;

#[test]
fn cloth_hangs_at_its_length_whatever_its_mass_and_grid() {
    for (cells, mass) in [10, 50].into_iter().flat_map(|cells| [0.1, 1.0, 10.0].map(|mass| (cells, mass))) {
        let mut world = open_air();
        let cloth = put(&mut world, curtain(cells).mass(mass));
        watch(&mut world, 10.0, |world| {
            let cloth = world.soft_body(cloth).unwrap();
            assert!(cloth.positions().all(Point::is_finite) && cloth.velocities().all(Vec3::is_finite));
        });
        near(heights(&world, cloth)[0], -2.0, 0.06, format_args!("{cells} cells of {mass} kg"));
        under(top_speed(&world, cloth), 0.05, "its speed");
    }
}

#[test]
fn a_ball_smaller_than_a_cell_stays_on_a_pinned_sheet() {
    for (cells, offset) in [(10, 0.1), (50, 0.02), (10, 0.13), (2, 0.4)] {
        let mut world = open_air();
        let cloth = put(&mut world, trampoline(cells));
        let ball = add(
            &mut world,
            Body::dynamic(Shape::sphere(0.05)).mass(1.0).at([offset, 1.0, 2.0 / cells as f32 - offset]),
        );
        watch(&mut world, 5.0, |world| {
            under(heights(world, cloth)[0], at(world, ball).y, format_args!("the sag of {cells} cells"))
        });
        under(-0.25, at(&world, ball).y, "the ball's height");
    }
}

#[test]
fn a_heavy_sheet_at_max_stretch_one_keeps_its_length() {
    let [loose, tethered] = [None, Some(1.0)].map(|most| {
        let mut world = open_air();
        let cloth = put(&mut world, curtain(30).mass(8.0).stiffness(0.4).damping(2.0));
        world.soft_body_mut(cloth).unwrap().set_max_stretch(most).unwrap();
        run(&mut world, 4.0);
        -heights(&world, cloth)[0]
    });
    under(2.06, loose, "its length when it is free to stretch");
    near(tethered, 2.0, 0.01, "its length");
}

#[test]
fn fifty_kilograms_fall_asleep_in_a_hammock_of_one() {
    for (shape, cells) in [
        (Shape::sphere(0.3), 12),
        (Shape::sphere(0.2), 8),
        (Shape::cuboid(0.4, 0.3, 0.9), 20),
        (Shape::cuboid(0.4, 0.3, 0.9), 10),
        (Shape::capsule(0.2, 0.3), 16),
        (Shape::cylinder(0.3, 0.3), 16),
    ] {
        let mut world = World::new();
        let mesh = SoftMesh::plane(1.4, 2.4, [cells; 2]).unwrap();
        let sagging = mesh.positions().iter().map(|&at| at + Vec3::Y * (0.3 * at.z * at.z + 0.5 * at.x * at.x));
        let mesh = SoftMesh::new(sagging, mesh.triangles().iter().copied()).unwrap();
        let hammock = put(&mut world, SoftBody::new(&mesh).pinned(|at| at.z.abs() > 1.19));
        let load = add(&mut world, Body::dynamic(shape).mass(50.0).at([0.03, 0.5, 0.05]));
        let slept = settle(&mut world, 20.0);
        println!("asleep after {slept} s at {:?}", at(&world, load));
        near(at(&world, load).y, 0.1, 0.25, "its height");
        assert_eq!(world.soft_body(hammock).unwrap().touching(), [load.into()]);
    }
}

#[test]
fn momentum_is_kept_when_a_box_hits_a_free_cloth() {
    for (mass, speed) in [(1.0, 5.0), (20.0, 3.0), (0.2, 20.0)] {
        let mut world = space();
        let cloth = put(&mut world, sheet(16).damping(0.0));
        let block = add(
            &mut world,
            Body::dynamic(cube(0.4)).mass(mass).at([0.1, 0.5, 0.2]).linear_velocity([0.0, -speed, 0.0]),
        );
        run(&mut world, 1.5);
        let carried = world.soft_body(cloth).unwrap().linear_velocity();
        under(
            (carried + velocity(&world, block) * mass + Vec3::Y * (mass * speed)).length(),
            0.01 * mass * speed,
            "the error",
        );
        near(-carried.y, mass * speed / (mass + 1.0), 0.3 * mass * speed / (mass + 1.0), "the cloth's speed");
    }
}

#[test]
fn it_drapes_over_every_shape_and_no_face_is_left_in_one() {
    let spike = Shape::heightfield(3, 3, [-0.4, -0.4, -0.4, -0.4, 0.3, -0.4, -0.4, -0.4, -0.4], [0.5; 2]).unwrap();
    let TriangleMesh { vertices, triangles, .. } = cube(0.6).triangles().unwrap();
    let solids =
        [cube(0.6), Shape::sphere(0.3), Shape::cone(0.3, 0.6), Shape::cylinder(0.3, 0.6), Shape::capsule(0.1, 0.4)];
    for shape in solids.into_iter().chain([spike, Shape::mesh(vertices, triangles).unwrap()]) {
        let mut world = grounded();
        let solid = add(&mut world, Body::fixed(&shape).at([0.04, 0.4, 0.07]).friction(1.0));
        let cloth = put(&mut world, sheet(14).at([0.0, 0.9, 0.0]));
        run(&mut world, 3.0);
        under(-1e-3, heights(&world, cloth)[0], "its lowest point");
        for [x, z] in (0..25).map(|i| [0.04 + 0.08 * f64::from(i % 5 - 2), 0.07 + 0.08 * f64::from(i / 5 - 2)]) {
            let hit = world.ray([x, 2.0, z], [x, -1.0, z]).unwrap().first().unwrap();
            assert_ne!(hit.object, solid.into(), "{shape:?} shows at {:?}", hit.point);
        }
    }
}

#[test]
fn friction_holds_it_on_a_slope_or_lets_it_slide_at_coulombs_rate() {
    for (degrees, slides) in [(20f32, false), (35.0, true)] {
        let (mut world, turn) = (open_air(), Quat::from_axis_angle(Vec3::Z, degrees.to_radians()));
        add(&mut world, Body::fixed(Shape::plane()).rotated(turn));
        let cloth = put(&mut world, sheet(8).damping(0.0).rotated(turn).at(turn * Vec3::Y * 0.01));
        run(&mut world, 2.0);
        let right =
            if slides { 2.0 * G * (degrees.to_radians().sin() - 0.5 * degrees.to_radians().cos()) } else { 0.0 };
        near(world.soft_body(cloth).unwrap().linear_velocity().length(), right, 0.03 * right + 0.002, "its speed");
    }
}

/// A strip that lies on the ground with its far half turned back 20 cm above the near one.
fn folded() -> SoftMesh {
    let flat = SoftMesh::plane(1.0, 2.4, [10, 24]).unwrap();
    let fold =
        |&Vec3 { x, z, .. }: &Vec3| Vec3::new(x + 0.03 * z.max(0.0), 0.12 + z.clamp(-0.1, 0.1), 0.1 - z.abs().max(0.1));
    SoftMesh::new(flat.positions().iter().map(fold), flat.triangles().iter().copied()).unwrap()
}

#[test]
fn a_sheet_folded_double_keeps_its_layers_apart() {
    for (collides, height) in [(true, 0.03), (false, 0.01)] {
        let mut world = grounded();
        let cloth = put(&mut world, SoftBody::new(&folded()).self_collision(collides));
        settle(&mut world, 10.0);
        let places = places(&world, cloth);
        (0..8 * 11).for_each(|i| near(places[i].y, 0.01, 0.002, "the lower layer"));
        (17..22)
            .flat_map(|row| (1..9).map(move |i| 11 * row + i))
            .for_each(|i| near(places[i].y, height, 0.003, "the upper layer"));
    }
}

#[test]
fn one_sheet_lands_on_another() {
    let mut world = World::new();
    let under_sheet = put(&mut world, trampoline(10));
    let top = put(&mut world, SoftBody::new(&SoftMesh::plane(1.0, 1.0, [13; 2]).unwrap()).at([0.03, 1.0, 0.02]));
    settle(&mut world, 10.0);
    under(heights(&world, under_sheet)[0], heights(&world, top)[0], "the lower one's sag");
    assert_eq!(world.soft_body(top).unwrap().touching(), [under_sheet.into()]);
}

#[test]
fn bend_holds_a_sheet_out() {
    let droops = [0.0, 0.5, 0.9].map(|bend| {
        let mut world = open_air();
        let cloth = put(&mut world, sheet(10).bend(bend).damping(3.0).pinned(|at| at.z < -0.79));
        run(&mut world, 5.0);
        -heights(&world, cloth)[0] / 1.8
    });
    assert!(droops[0] > 0.95 && (0.15..0.45).contains(&droops[1]) && droops[2] < droops[1], "{droops:?}");
}

#[test]
fn a_tied_sheet_bears_a_weight_and_a_pin_goes_where_it_is_sent() -> Result<()> {
    let mut world = open_air();
    let bar = add(&mut world, Body::dynamic(Shape::cuboid(2.0, 0.1, 0.1)).mass(10.0).at([0.0, -2.0, 0.0]));
    let cloth = put(&mut world, curtain(10).tied_to(bar, |at| at.z > 0.999));
    run(&mut world, 3.0);
    near(at(&world, bar).y, -2.0, 0.04, "the bar's height");
    world.soft_body_mut(cloth)?.move_to(0, [-1.0, 0.0, 0.3])?;
    world.advance_with(3.0 * DT, |world| {
        near(places(world, cloth)[0].z, 0.1 * (world.steps() - 180) as f32, 1e-4, "the pin");
        Ok(())
    })?;
    assert_eq!(world.soft_body(cloth)?.position(0)?.to_vec3(), Vec3::new(-1.0, 0.0, 0.3));
    run(&mut world, 3.0);
    (0..11).try_for_each(|vertex| world.soft_body_mut(cloth)?.unpin(vertex))?;
    run(&mut world, 0.5);
    near(velocity(&world, bar).y, -0.5 * G, 0.3, "its fall");
    Ok(())
}

#[test]
fn a_falling_sheet_hangs_from_where_it_is_pinned() -> Result<()> {
    let mut world = open_air();
    let cloth = put(&mut world, sheet(10).damping(2.0));
    run(&mut world, 0.5);
    let edge = places(&world, cloth)[..11].to_vec();
    under(edge[0].y, -0.8, "its height when it is caught");
    (0..11).try_for_each(|vertex| world.soft_body_mut(cloth)?.pin(vertex))?;
    watch(&mut world, 6.0, |world| {
        places(world, cloth)
            .into_iter()
            .zip(&edge)
            .for_each(|(now, &then)| under((now - then).length(), 1e-4, "a pin's slip"));
    });
    near(heights(&world, cloth)[0], edge[0].y - 2.0, 0.06, "its hem");
    under(top_speed(&world, cloth), 0.05, "its speed");
    Ok(())
}

#[test]
fn a_grab_lifts_it_and_a_force_moves_it_by_its_mass() -> Result<()> {
    let mut world = grounded();
    let cloth = put(&mut world, sheet(10).at([0.0, 0.01, 0.0]).damping(1.0));
    world.soft_body_mut(cloth)?.grab(60, [0.0, 3.0, 0.0])?;
    run(&mut world, 6.0);
    near(places(&world, cloth)[60].y, 3.0, 0.03, "the held point");
    let mut world = space();
    let cloth = put(&mut world, sheet(4).mass(2.0).damping(0.0));
    world.soft_body_mut(cloth)?.apply_force([6.0, 0.0, 0.0])?;
    world.advance(6.0 * DT)?;
    run(&mut world, 0.5);
    near(world.soft_body(cloth)?.linear_velocity().x, 0.3, 1e-3, "its speed");
    Ok(())
}

#[test]
fn a_load_lies_still_through_steps_of_any_length_and_a_teleport() -> Result<()> {
    let mut world = open_air();
    let cloth = put(&mut world, trampoline(16));
    let block = add(&mut world, Body::dynamic(cube(0.4)).mass(5.0).at([0.0, 0.2, 0.0]));
    run(&mut world, 8.0);
    let height = at(&world, block).y;
    for dt in [1e-3, 1e-4, 1e-5, 1e-6, 1.0 / 144.0] {
        world.step(dt)?;
        watch(&mut world, 0.3, |world| near(at(world, block).y, height, 0.005, dt));
    }
    let away = at(&world, block) + Vec3::X * 50.0;
    world.soft_body_mut(cloth)?.translate([50.0, 0.0, 0.0])?;
    world.body_mut(block)?.set_position(away)?;
    watch(&mut world, 0.5, |world| under((at(world, block) - away).length(), 0.005, "its move"));
    Ok(())
}
