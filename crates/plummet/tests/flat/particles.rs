use crate::support::*;

pub fn place(world: &World, particle: ParticleHandle) -> Vec2 {
    world.particle(particle).unwrap().position().to_vec2()
}

#[test]
fn forces_pushes_and_drag_follow_the_closed_forms() {
    let mut world = World::pixels();
    let mote = world.add_particle(Particle::new([0.0, 0.0]).mass(4.0)).unwrap();
    world.particle_mut(mote).unwrap().push([300.0, 0.0]).unwrap();
    for _ in 0..60 {
        world.particle_mut(mote).unwrap().apply_force([0.0, -4.0 * 880.0]).unwrap();
        world.step(DT).unwrap();
    }
    let kept = (-0.6f32).exp();
    under(
        world.particle(mote).unwrap().linear_velocity().distance([300.0 * kept, 100.0 / 0.6 * (1.0 - kept)]),
        0.3,
        "velocity",
    );
    world.particle_mut(mote).unwrap().place([5.0, 6.0]).unwrap();
    assert_eq!(
        (place(&world, mote), world.particle(mote).unwrap().linear_velocity()),
        (Vec2::new(5.0, 6.0), Vec2::ZERO)
    );
}

#[test]
fn an_impulse_and_a_force_go_by_the_mass_that_is_set() -> Result<()> {
    let mut world = weightless_pixels();
    let mote = world.add_particle(Particle::new([0.0, 0.0]).radius(5.0))?;
    world.particle_mut(mote)?.apply_impulse([120.0, 0.0])?;
    world.particle_mut(mote)?.set_mass(4.0)?;
    world.particle_mut(mote)?.apply_impulse([0.0, 120.0])?;
    under(world.particle(mote)?.linear_velocity().distance([120.0, 30.0]), 1e-3, "the error after two impulses");
    world.particle_mut(mote)?.apply_force([0.0, 40.0 / DT])?;
    run(&mut world, 0.5);
    under(world.particle(mote)?.linear_velocity().distance([120.0, 40.0]), 1e-3, "the error after a force");
    Ok(())
}

#[test]
fn a_pin_goes_where_it_is_sent_with_what_is_tied_to_it_and_stops() -> Result<()> {
    let mut world = weightless_pixels();
    let pin = world.add_particle(Particle::new([0.0, 0.0]).pinned())?;
    let load = world.add_particle(Particle::new([-50.0, 0.0]))?;
    world.add_spring(Spring::new(pin, load))?;
    assert_eq!(
        world.particle_mut(load)?.move_to([9.0, 0.0]).map_err(|error| error.kind()),
        Err(ErrorKind::Unsupported)
    );
    for x in (1..=30).map(|step| 4.0 * step as f32) {
        world.particle_mut(pin)?.move_to([x, 0.0])?;
        world.step(DT)?;
        under(place(&world, pin).distance([x, 0.0]), 1e-3, "the pin's error");
        under(place(&world, load).distance([x - 50.0, 0.0]), 0.5, "the load's lag");
    }
    run(&mut world, 0.5);
    under(place(&world, pin).distance([120.0, 0.0]), 1e-3, "the pin's overrun");
    Ok(())
}

#[test]
fn walls_allow_for_the_radius_and_return_half_the_speed() {
    for radius in [0.0, 30.0] {
        let mut world = World::pixels();
        world.set_drag(0.0).unwrap();
        world.set_bounds([0.0, 0.0], [800.0, 600.0]).unwrap();
        let drop = world.add_particle(Particle::new([400.0, 110.0 - radius]).radius(radius)).unwrap();
        run(&mut world, 1.5);
        near(place(&world, drop).y + radius, 600.0 - 490.0 / 4.0, 1.0, "the first peak");
        run(&mut world, 3.0);
        near(place(&world, drop).y + radius, 600.0, 0.05, "at rest");
        assert!(world.particle(drop).unwrap().is_asleep());
    }
}

#[test]
fn discs_of_mixed_sizes_pile_up_only_when_they_collide() {
    let (mut world, mut random) = (World::pixels(), Random::new(11));
    world.set_bounds([0.0, 0.0], [1080.0, 1080.0]).unwrap();
    for _ in 0..240 {
        let place = [random.range(0.0, 1080.0), random.range(0.0, 590.0)];
        world.add_particle(Particle::new(place).radius(random.range(14.0, 44.0))).unwrap();
    }
    let deepest = |world: &World| {
        let depth = |a: ParticleRef, b: ParticleRef| a.radius() + b.radius() - a.position().distance(b.position());
        let pairs =
            world.particles().enumerate().flat_map(|(i, a)| world.particles().take(i).map(move |b| depth(a, b)));
        pairs.fold(0.0, f32::max)
    };
    let mut ghosts = world.clone();
    world.set_particles_collide(true);
    run(&mut world, 10.0);
    run(&mut ghosts, 6.0);
    under(deepest(&world), 0.1 * 14.0, "overlap");
    ghosts.particles().for_each(|disc| near(disc.position().y as f32 + disc.radius(), 1080.0, 0.1, "on the floor"));
}

#[test]
fn a_disc_and_a_body_trade_momentum_and_a_speck_passes() {
    let mut world = space();
    let block = add(&mut world, Body::dynamic(square(1.0)).mass(3.0));
    let [disc, speck] = [0.2, 0.0].map(|radius| {
        world.add_particle(Particle::new([-2.0, 0.0]).radius(radius).linear_velocity([8.0, 0.0])).unwrap()
    });
    let mut met = Vec::new();
    watch(&mut world, 1.0, |world| {
        met.extend(world.contacts().began().filter_map(|contact| contact.other_than(block)))
    });
    assert_eq!(met, [disc.into()]);
    near(velocity(&world, block).x, 2.0, 1e-3, "the block");
    near(place(&world, speck).x, 6.0, 1e-3, "the speck");
}

#[test]
fn a_spring_rings_at_its_frequency_at_any_step_and_mass() {
    for (hz, masses) in [(30.0, [1.0, 1.0]), (120.0, [1.0, 1.0]), (60.0, [0.1, 30.0])] {
        let mut world = space();
        let [a, b] = [0, 1].map(|i| world.add_particle(Particle::new([1.2 * i as f32, 0.0]).mass(masses[i])).unwrap());
        let spring = world.add_spring(Spring::new(a, b).rest_length(1.0).stiffness(0.04 / 1.04)).unwrap();
        for _ in 0..hz as u32 {
            world.step(1.0 / hz).unwrap();
            let (t, rate) = (world.time() as f32, 2.0 * TAU);
            let ringing = rate * 0.99f32.sqrt();
            let right =
                0.2 * (-0.1 * rate * t).exp() * ((ringing * t).cos() + 0.1 * rate / ringing * (ringing * t).sin());
            near(world.spring(spring).unwrap().strain(), right, 0.006, format_args!("{hz} Hz at {t}"));
        }
    }
}

#[test]
fn a_pinned_strand_keeps_its_length_and_falls_when_it_is_cut() {
    let mut world = World::pixels();
    let beads: Vec<_> = (0..15).map(|i| world.add_particle(Particle::new([40.0 * i as f32, 0.0])).unwrap()).collect();
    world.particle_mut(beads[0]).unwrap().set_pinned(true).unwrap();
    world.particle_mut(beads[0]).unwrap().push([50.0, 0.0]).unwrap();
    let springs: Vec<_> =
        beads.windows(2).map(|pair| world.add_spring(Spring::new(pair[0], pair[1])).unwrap()).collect();
    watch(&mut world, 30.0, |world| world.springs().for_each(|spring| under(spring.strain().abs(), 0.01, "strain")));
    under(place(&world, beads[14]).distance([0.0, 560.0]), 5.0, "hanging");
    world.spring_mut(springs[0]).unwrap().set_rest_length(20.0).unwrap();
    world.remove_spring(springs[12]).unwrap();
    world.remove_particle(beads[7]).unwrap();
    run(&mut world, 2.0);
    assert_eq!((world.springs().count(), world.joints().count(), world.bodies().count()), (11, 0, 0));
    near(place(&world, beads[6]).y, 220.0, 1.0, "what still hangs");
    assert!(place(&world, beads[8]).y > 1000.0 && world.spring(springs[6]).is_err());
}

#[test]
fn particles_in_one_place_come_apart() {
    let mut world = space();
    world.set_particles_collide(true);
    let mut twins =
        |place: [f32; 2], radius| [(); 2].map(|()| world.add_particle(Particle::new(place).radius(radius)).unwrap());
    let [discs, stick, elastic] = [twins([0.0, 0.0], 0.5), twins([0.0, 9.0], 0.0), twins([0.0, 18.0], 0.0)];
    world.add_spring(Spring::new(stick[0], stick[1]).rest_length(1.0)).unwrap();
    world.add_spring(Spring::new(elastic[0], elastic[1]).rest_length(1.0).stiffness(0.5)).unwrap();
    run(&mut world, 3.0);
    for [a, b] in [discs, stick, elastic] {
        near(place(&world, a).distance(place(&world, b)), 1.0, 0.02, "apart");
    }
}

#[test]
fn discs_from_one_spout_spread_into_a_heap() {
    let mut world = World::pixels();
    world.set_bounds([0.0, 0.0], [400.0, 600.0]).unwrap();
    world.set_particles_collide(true);
    (0..30).for_each(|_| _ = world.add_particle(Particle::new([200.0, 300.0]).radius(10.0)).unwrap());
    run(&mut world, 6.0);
    assert!(world.particles().all(|disc| disc.position().y > 540.0));
}
