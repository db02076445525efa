//! Forces, impulses, mass and drag, in pixels.

use crate::support::*;

const MASS: f32 = 2.0;
/// In kg px².
const INERTIA: f32 = MASS * (200.0 * 200.0 + 100.0 * 100.0) / 12.0;

/// A plank of 200 by 100 pixels at (300, 200), which nothing acts on.
fn plank() -> (World, BodyHandle) {
    let mut world = weightless_pixels();
    let plank = add(&mut world, Body::dynamic(Shape::rectangle(200.0, 100.0)).at([300.0, 200.0]));
    (world, plank)
}

#[track_caller]
fn assert_moves(world: &World, body: BodyHandle, momentum: [f32; 2], angular_momentum: f32) {
    under(velocity(world, body).distance(Vec2::from(momentum) / MASS), 1e-3, "the velocity's error");
    near(world.body(body).unwrap().angular_velocity(), angular_momentum / INERTIA, 1e-4, "the spin");
}

#[test]
fn impulses_change_the_momenta_at_once() -> Result<()> {
    let (mut world, plank) = plank();
    world.body_mut(plank)?.apply_impulse([80.0, -20.0])?;
    assert_moves(&world, plank, [80.0, -20.0], 0.0);
    world.body_mut(plank)?.apply_impulse_at([10.0, 60.0], [350.0, 230.0])?;
    assert_moves(&world, plank, [90.0, 40.0], 50.0 * 60.0 - 30.0 * 10.0);
    world.body_mut(plank)?.apply_angular_impulse(-9000.0)?;
    assert_moves(&world, plank, [90.0, 40.0], -6300.0);
    run(&mut world, 1.0);
    under(at(&world, plank).distance([345.0, 220.0]), 0.01, "the place's error");
    near(world.body(plank)?.rotation(), -6300.0 / INERTIA, 1e-3, "the angle");
    Ok(())
}

#[test]
fn forces_and_torques_act_for_one_step() -> Result<()> {
    let (mut world, plank) = plank();
    for _ in 0..30 {
        let point = at(&world, plank) + Vec2::new(0.0, 40.0);
        world.body_mut(plank)?.apply_force([0.0, 120.0])?;
        world.body_mut(plank)?.apply_force_at([200.0, 0.0], point)?;
        world.body_mut(plank)?.apply_torque(30_000.0)?;
        world.step(DT)?;
    }
    assert_moves(&world, plank, [100.0, 60.0], 0.5 * (30_000.0 - 40.0 * 200.0));
    run(&mut world, 0.5);
    assert_moves(&world, plank, [100.0, 60.0], 11_000.0);
    Ok(())
}

#[test]
fn a_body_is_turned_about_its_origin_and_keeps_its_motion() -> Result<()> {
    let mut world = weightless_pixels();
    let arm = Body::dynamic(Collider::new(Shape::rectangle(200.0, 100.0)).at([100.0, 0.0])).at([300.0, 200.0]);
    let arm = add(&mut world, arm.linear_velocity([15.0, 0.0]).angular_velocity(2.0));
    world.body_mut(arm)?.set_rotation(0.5 * PI)?;
    near(world.body(arm)?.rotation(), 0.5 * PI, 1e-6, "the angle");
    under(at(&world, arm).distance([300.0, 200.0]), 1e-3, "the origin's move");
    under(world.body(arm)?.center_of_mass().distance([300.0, 300.0]), 1e-3, "the centre's error");
    near(world.ray([0.0, 350.0], [600.0, 350.0])?.first().expect("a hit").distance, 250.0, 1e-2, "its side");
    assert_moves(&world, arm, [15.0 * MASS, 0.0], 2.0 * INERTIA);
    Ok(())
}

#[test]
fn density_multiplies_mass_and_inertia() -> Result<()> {
    for density in [0.25, 1.0, 7.0] {
        let mut world = weightless_pixels();
        let plank = add(&mut world, Body::dynamic(Shape::rectangle(200.0, 100.0)).density(density));
        near(world.body(plank)?.mass() / MASS, density, 1e-5 * density, "the mass");
        near(world.body(plank)?.inertia() / INERTIA, density, 1e-5 * density, "the inertia");
        world.body_mut(plank)?.apply_impulse_at([0.0, 60.0], [50.0, 0.0])?;
        assert_moves(&world, plank, [0.0, 60.0 / density], 3000.0 / density);
    }
    Ok(())
}

#[test]
fn drag_slows_speed_and_spin_exponentially_at_any_step() -> Result<()> {
    for (hz, drag) in [30_u16, 240].into_iter().flat_map(|hz| [(hz, 0.6), (hz, 2.0)]) {
        let (mut world, plank) = plank();
        world.set_drag(drag)?;
        world.body_mut(plank)?.set_linear_velocity([500.0, 0.0])?;
        world.body_mut(plank)?.set_angular_velocity(8.0)?;
        for _ in 0..hz {
            world.step(1.0 / f32::from(hz))?;
            let (kept, what) = ((-drag * world.time() as f32).exp(), format!("drag {drag} at {hz} Hz"));
            near(velocity(&world, plank).x / 500.0, kept, 1e-3 * kept, &what);
            near(world.body(plank)?.angular_velocity() / 8.0, kept, 1e-3 * kept, &what);
        }
    }
    Ok(())
}

#[test]
fn reversed_gravity_wakes_a_soft_body_and_a_particle() -> Result<()> {
    let mut world = World::pixels();
    world.set_ground(0.0)?;
    let jelly = world.add_soft_body(SoftBody::new(&Outline::of(&square(80.0))?).at([0.0, -41.0]))?;
    let bead = world.add_particle(Particle::new([300.0, -10.0]).radius(10.0))?;
    let asleep =
        |world: &World| [world.soft_body(jelly).unwrap().is_asleep(), world.particle(bead).unwrap().is_asleep()];
    let heights = |world: &World| {
        [world.soft_body(jelly).unwrap().center_of_mass().y, world.particle(bead).unwrap().position().y]
    };
    run(&mut world, 4.0);
    assert_eq!(asleep(&world), [true; 2]);
    let before = heights(&world);
    world.set_gravity([0.0, -980.0])?;
    run(&mut world, 1.0);
    assert_eq!(asleep(&world), [false; 2]);
    let rise = 980.0 / 0.6 * (1.0 - (1.0 - (-0.6f32).exp()) / 0.6);
    before.into_iter().zip(heights(&world)).for_each(|(then, now)| near(then - now, rise, 0.02 * rise, "the rise"));
    Ok(())
}
