//! Random calls on two worlds, of which one keeps being restored or rolled back, and replayed.

use crate::support::*;

fn pick<T>(random: &mut Random, items: impl Iterator<Item = T>) -> Result<T> {
    let items: Vec<T> = items.collect();
    let place = random.index(items.len());
    items.into_iter().nth(place).ok_or_else(|| Error::new(ErrorKind::Unsupported, "there is none"))
}

fn place(random: &mut Random) -> Vec2 {
    vector(random, 200.0) + Vec2::splat(250.0)
}

fn on_bodies(world: &mut World, random: &mut Random) -> Result<()> {
    let [a, b] = [(); 2].map(|()| pick(random, world.bodies().map(|body| body.handle())));
    let (a, b, at) = (a?, b?, place(random));
    match random.index(9) {
        0 => world.remove_body(a),
        1 => world.shatter(a, Fracture::new(3)).map(drop),
        2 => world.body_mut(a)?.apply_force_at(vector(random, 900.0), at),
        3 => world.body_mut(a)?.set_kind([BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][random.index(3)]),
        4 => world.body_mut(a)?.move_to(Pose::new(at, 1.0)),
        5 => world.add_collider(a, Collider::new(any_shape(random, 60.0)).sensor()).map(drop),
        6 => world.connect(a, b, Joint::revolute(at).breaks_at(5e3, f32::INFINITY)).map(drop),
        7 => world.connect(a, b, Joint::pulley(Pulley::new(at, [99.0, 0.0], [400.0, 0.0], place(random)))).map(drop),
        _ => world.connect(None, a, Joint::prismatic(at, [1.0, 0.3]).motor(Motor::position(20.0))).map(drop),
    }
}

fn on_particles(world: &mut World, random: &mut Random) -> Result<()> {
    let [a, b] = [(); 2].map(|()| pick(random, world.particles().map(|particle| particle.handle())));
    let (a, b) = (a?, b?);
    match random.index(6) {
        0 => world.remove_particle(a),
        1 => world.particle_mut(a)?.set_pinned(random.index(2) == 0),
        2 => world.particle_mut(a)?.set_radius(15.0 * random.index(3) as f32),
        3 => world.remove_spring(pick(random, world.springs().map(|spring| spring.handle()))?),
        _ => world.add_spring(Spring::new(a, b).stiffness([0.2, 1.0][random.index(2)])).map(drop),
    }
}

fn on_soft_bodies(world: &mut World, random: &mut Random) -> Result<()> {
    let body = pick(random, world.soft_bodies().map(|body| body.handle()))?;
    match random.index(5) {
        0 => world.remove_soft_body(body),
        1 => world.soft_body_mut(body)?.move_to(0, place(random)),
        2 => world.soft_body_mut(body)?.unpin(0),
        3 => world.soft_body_mut(body)?.set_shape_memory(random.range(0.0, 1.0)),
        _ => world.remove_group("soft"),
    }
}

fn call(world: &mut World, seed: u64) -> Result<()> {
    let random = &mut Random::new(seed);
    match random.index(40) {
        0..18 => world.advance(random.range(0.0, 0.1)).map(drop),
        18..21 if world.counts().bodies < 12 => {
            world.add_body(Body::dynamic(any_shape(random, 40.0)).at(place(random))).map(drop)
        }
        21..24 => world.add_particle(Particle::new(place(random)).radius(random.range(5.0, 20.0))).map(drop),
        24 | 25 if world.soft_bodies().count() < 3 => {
            let outline = Outline::of(&any_shape(random, 50.0))?;
            world.add_soft_body(SoftBody::new(&outline).at(place(random)).spacing(16.0).group("soft")).map(drop)
        }
        26 => {
            world.set_particles_collide(random.index(3) > 0);
            Ok(())
        }
        27..31 => on_particles(world, random),
        31..33 => on_soft_bodies(world, random),
        _ => on_bodies(world, random),
    }
}

fn describe(world: &World) -> String {
    let handles = (
        world.bodies().map(|body| body.handle()).collect::<Vec<_>>(),
        world.particles().map(|particle| (particle.handle(), particle.radius())).collect::<Vec<_>>(),
        world.springs().map(|spring| (spring.handle(), spring.strain())).collect::<Vec<_>>(),
        world.soft_bodies().map(|body| (body.handle(), body.interpolated_outline())).collect::<Vec<_>>(),
    );
    let events = (world.contacts(), world.visits(), world.sleep_changes(), world.broken_joints());
    format!("{} {handles:?} {events:?}", world.hash())
}

#[test]
fn a_world_that_is_restored_at_any_call_has_the_hashes_handles_and_events_of_one_that_is_not() {
    for seed in 0..16 {
        let (mut random, mut world) = (Random::new(seed), World::pixels());
        world.set_bounds([0.0, 0.0], [500.0, 500.0]).unwrap();
        let mut twin = world.clone();
        for number in 0..300 {
            let (way, next) = (random.index(8), random.bits());
            if way < 4 {
                let (snapshot, checkpoint) = (world.snapshot(), world.checkpoint());
                (0..8).for_each(|_| _ = call(&mut world, random.bits()));
                if way < 2 {
                    world = World::new();
                }
                if way % 2 == 0 {
                    world.restore(&snapshot).unwrap()
                } else {
                    world.roll_back(&checkpoint)
                }
                world.validate();
            }
            assert_eq!(call(&mut world, next), call(&mut twin, next));
            assert!(world.joints().all(|joint| joint.force().is_finite()), "seed {seed}, call {number}");
            assert!(
                describe(&world) == describe(&twin),
                "seed {seed}, call {number}: {:?}",
                world.first_difference(&twin)
            );
        }
    }
}

#[test]
fn a_pool_of_disabled_compounds_is_restored() {
    let (mut world, mut copy) = (World::new(), World::new());
    let shape = Shape::compound((0..200).map(|i| Part::new(Shape::circle(0.1)).at([i as f32, 0.0])));
    (0..20).for_each(|_| _ = add(&mut world, Body::dynamic(&shape).disabled()));
    copy.restore(&world.snapshot()).unwrap();
    assert!(copy.snapshot() == world.snapshot());
}

#[test]
fn a_soft_body_that_sleeps_on_a_changed_asset_wakes() {
    let mut world = World::new();
    add(&mut world, Body::fixed(Collider::new(Shape::rectangle(4.0, 2.0)).asset("table")));
    let jelly = world.add_soft_body(SoftBody::new(&Outline::of(&square(0.5)).unwrap()).at([0.0, 1.26])).unwrap();
    run(&mut world, 3.0);
    assert!(world.soft_body(jelly).unwrap().is_asleep());
    world.restore_with(&world.snapshot(), |_| Some(Shape::rectangle(4.0, 1.0))).unwrap();
    run(&mut world, 2.0);
    near(world.soft_body(jelly).unwrap().center_of_mass().y, 0.75, 0.02, "on the new table");
}
