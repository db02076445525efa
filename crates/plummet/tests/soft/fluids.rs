//! Pressure, wind and water.

use crate::*;

fn ball() -> SoftBody {
    SoftBody::new(&SoftMesh::icosphere(0.42, 3).unwrap())
}

#[test]
fn pressure_holds_a_ball_up_until_it_is_let_out() -> Result<()> {
    let mut world = grounded();
    let ball = put(&mut world, ball().pressure(3.0).at([0.0, 1.5, 0.0]).damping(0.5));
    let full = world.soft_body(ball)?.volume().unwrap();
    settle(&mut world, 20.0);
    near(heights(&world, ball)[1], 0.76, 0.08, "its height");
    near(world.soft_body(ball)?.volume().unwrap() / full, 0.95, 0.06, "its volume");
    assert!(world.soft_body(ball)?.warnings().is_empty());
    world.soft_body_mut(ball)?.set_pressure(0.0)?;
    run(&mut world, 4.0);
    under(heights(&world, ball)[1], 0.25, "its height when it is empty");
    Ok(())
}

#[test]
fn pressure_on_an_open_sheet_does_nothing_and_warns_once() -> Result<()> {
    let mut world = space();
    let cloth = put(&mut world, sheet(4).pressure(3.0).name("flag"));
    world.soft_body_mut(cloth)?.set_pressure(2.0)?;
    run(&mut world, 1.0);
    assert_eq!(world.soft_body(cloth)?.warnings(), ["soft body \"flag\" is not closed, so its pressure does nothing"]);
    under(top_speed(&world, cloth), 1e-3, "its speed");
    Ok(())
}

#[test]
fn in_still_air_a_level_sheet_falls_at_a_plates_terminal_speed() {
    let mut world = open_air();
    let cloth = put(&mut world, sheet(30).wind(Vec3::ZERO).bend(1.0).damping(0.0));
    run(&mut world, 0.8);
    near(world.soft_body(cloth).unwrap().linear_velocity().y, -(G / (0.72 * 4.0)).sqrt(), 0.15, "its speed");
}

#[test]
fn wind_acts_across_a_curtain_and_not_along_it() {
    let [across, along] = [Vec3::Z, Vec3::X].map(|way| {
        let mut world = open_air();
        let cloth = put(&mut world, curtain(10).wind(way * 3.0).damping(1.0));
        run(&mut world, 4.0);
        world.soft_body(cloth).unwrap().center_of_mass().to_vec3().dot(way)
    });
    assert!(across > 0.5 && along.abs() < 0.05, "{across} and {along}");
}

#[test]
fn a_raft_carries_cargo_and_drifts_with_the_current() -> Result<()> {
    let mut world = World::new();
    world.set_water(Water::new(0.0).flow([0.5, 0.0, 0.0]))?;
    let raft = put(&mut world, sheet(10).mass(60.0).density(250.0).bend(0.8).radius(0.04));
    let cargo = add(&mut world, Body::dynamic(cube(0.25)).mass(30.0).at([0.1, 0.25, 0.0]));
    run(&mut world, 15.0);
    near(world.soft_body(raft)?.linear_velocity().x, 0.5, 0.02, "its drift");
    under(0.08, at(&world, cargo).y, "the cargo's height");
    under((world.body(cargo)?.position() - world.soft_body(raft)?.center_of_mass()).length(), 0.5, "the cargo's slide");
    world.soft_body_mut(raft)?.set_density(2000.0)?;
    run(&mut world, 4.0);
    under(at(&world, cargo).y, -1.0, "its depth once the raft is waterlogged");
    Ok(())
}

#[test]
fn a_ball_and_a_light_rope_float_and_sleep() -> Result<()> {
    let mut world = World::new();
    world.set_water(Water::new(0.0))?;
    let ball = put(&mut world, ball().pressure(4.0).at([0.0, 0.6, 0.0]).damping(0.5));
    let rope = put(&mut world, line(12, [2.0, 0.0, 0.0]).density(500.0).at([3.0, -1.0, 0.0]));
    settle(&mut world, 30.0);
    near(heights(&world, ball)[0], 0.0, 0.1, "the ball's draught");
    near(heights(&world, rope)[0], 0.0, 0.01, "the rope's middle");
    Ok(())
}

#[test]
fn a_light_ball_comes_up_through_water_at_a_walk() -> Result<()> {
    for mass in [0.1, 1.0, 10.0] {
        let mut world = World::new();
        world.set_water(Water::new(0.0))?;
        let ball = SoftBody::new(&SoftMesh::icosphere(0.5, 2)?).mass(mass).pressure(10.0).at([0.0, -3.0, 0.0]);
        let ball = put(&mut world, ball);
        watch(&mut world, 6.0, |world| under(world.soft_body(ball).unwrap().center_of_mass().y, 1.5, mass));
        near(world.soft_body(ball)?.center_of_mass().y, 0.4, 0.25, mass);
    }
    Ok(())
}

#[test]
fn a_hard_ball_lies_still() -> Result<()> {
    for pressure in [30.0, 100.0, 300.0, 1000.0] {
        let mut world = grounded();
        let ball =
            put(&mut world, SoftBody::new(&SoftMesh::icosphere(0.5, 2)?).pressure(pressure).at([0.0, 0.52, 0.0]));
        run(&mut world, 5.0);
        watch(&mut world, 2.0, |world| near(world.soft_body(ball).unwrap().center_of_mass().y, 0.52, 0.03, pressure));
    }
    Ok(())
}
