use crate::support::*;

fn jelly(world: &mut World) -> Result<SoftBodyHandle> {
    world.add_soft_body(SoftBody::new(&Outline::of(&Shape::circle(50.0))?).at([300.0, 200.0]))
}

#[test]
fn a_soft_body_hangs_from_a_pin_that_moves_with_it() -> Result<()> {
    let mut world = World::pixels();
    let jelly = jelly(&mut world)?;
    let top = world.soft_body(jelly)?.nearest_vertex([300.0, 0.0]);
    let place = |world: &World| world.soft_body(jelly).unwrap().positions().nth(top).unwrap();
    let nail = place(&world);
    world.soft_body_mut(jelly)?.pin(top)?;
    run(&mut world, 1.0);
    under(place(&world).distance(nail), 0.01, "the pin's drift");

    let offset = Vec2::new(400.0, -30.0);
    world.soft_body_mut(jelly)?.translate(offset)?;
    run(&mut world, 1.0);
    under(place(&world).distance(nail + offset), 0.01, "the moved pin's drift");
    under(world.soft_body(jelly)?.center_of_mass().distance([700.0, 170.0]), 15.0, "the sag");

    let before = world.snapshot();
    assert!(world.soft_body_mut(jelly)?.pin(999).unwrap_err().to_string().contains("no vertex 999"));
    assert!(world.soft_body_mut(jelly)?.translate([f32::NAN, 0.0]).unwrap_err().to_string().contains("position"));
    assert_eq!(world.snapshot(), before);
    Ok(())
}

#[test]
fn a_soft_body_is_woken_and_gives_its_velocities_in_pixels() -> Result<()> {
    let mut world = World::pixels();
    world.set_gravity(Vec2::ZERO)?;
    let jelly = jelly(&mut world)?;
    run(&mut world, 2.0);
    assert!(world.soft_body(jelly)?.is_asleep());
    world.soft_body_mut(jelly)?.wake();
    assert!(!world.soft_body(jelly)?.is_asleep());
    world.soft_body_mut(jelly)?.apply_impulse([200.0, 0.0])?;
    let view = world.soft_body(jelly)?;
    assert_eq!(view.velocities().collect::<Vec<_>>(), vec![Vec2::X * 200.0; view.positions().len()]);
    Ok(())
}

#[test]
fn particles_springs_and_soft_bodies_are_found_by_new_names() -> Result<()> {
    let mut world = World::pixels();
    let [a, b] = [0.0, 50.0].map(|x| world.add_particle(Particle::new([x, 0.0])).unwrap());
    let (spring, jelly) = (world.add_spring(Spring::new(a, b))?, jelly(&mut world)?);
    world.particle_mut(b)?.set_name("bob");
    world.spring_mut(spring)?.set_name("rod");
    world.spring_mut(spring)?.set_user_data(7);
    world.soft_body_mut(jelly)?.set_name("jelly");
    let found = (world.find_particle("bob"), world.find_spring("rod"), world.find_soft_body("jelly"));
    assert_eq!(found, (Some(b), Some(spring), Some(jelly)));
    assert_eq!((world.spring(spring)?.user_data(), world.counts().joints), (7, 0));
    Ok(())
}

#[test]
fn a_saved_body_goes_through_bytes_into_another_world() -> Result<()> {
    let (mut first, mut second) = (World::pixels(), World::pixels());
    let thrown = Body::dynamic(square(40.0)).at([300.0, 200.0]).linear_velocity([100.0, -500.0]).angular_velocity(2.0);
    let (thrown, twin) = (add(&mut first, thrown), add(&mut second, Body::dynamic(square(40.0))));
    run(&mut first, 0.5);
    let bytes = postcard::to_allocvec(&first.body(thrown)?.save()).unwrap();
    second.body_mut(twin)?.restore(postcard::from_bytes(&bytes).unwrap())?;
    [&mut first, &mut second].into_iter().for_each(|world| run(world, 0.5));
    under(at(&second, twin).distance(at(&first, thrown)), 0.001, "the distance between the two");
    near(second.body(twin)?.rotation(), first.body(thrown)?.rotation(), 1e-5, "the angle");
    Ok(())
}
