use crate::*;

/// Rough ground within walls, strewn with static solids at any angle.
pub fn junkyard(seed: u64) -> World {
    let (mut world, mut random, solids) = (World::new(), Random::new(seed), solids());
    world.add(Body::fixed(&terrains()[seed as usize % 2]));
    for side in [-7.5, 7.0] {
        world.add(slab([side, -2.0, -8.0], [side + 0.5, 30.0, 8.0]));
        world.add(slab([-8.0, -2.0, side], [8.0, 30.0, side + 0.5]));
    }
    for i in 0..70 {
        let at = Vec3::new(
            random.range(-7.0, 7.0),
            random.range(-0.3, 0.7) + (i % 7 / 6 * 2) as f32,
            random.range(-7.0, 7.0),
        );
        let shape = solids[i % solids.len()].scaled(Vec3::splat(random.range(0.5, 1.8)));
        world.add(Body::fixed(shape).at(at).rotated(random.rotation()));
    }
    world
}

fn bearing(angle: f32) -> Vec3 {
    Vec3::new(angle.cos(), 0.0, angle.sin())
}

pub fn wander(mut character: CharacterMut, random: &mut Random) {
    match random.index(120) {
        0..4 => character.walk(bearing(random.range(0.0, 7.0)) * random.range(0.3, 8.0)).unwrap(),
        4 => character.jump(),
        5 if random.index(3) == 0 => character.crouch(random.range(0.6, 1.5)).unwrap(),
        6 => character.stand(),
        _ => {}
    }
}

/// How deep its capsule is in what is static.
fn depth_in_scenery(world: &World, who: CharacterHandle) -> f32 {
    let character = world.character(who).unwrap();
    let capsule = Shape::capsule(0.3, (character.height() - 0.62).max(0.0));
    let middle = character.position() + Vec3::Y * (0.01 + 0.5 * character.height().max(0.62));
    let hits = world.overlap(&capsule, middle).unwrap().all().into_iter();
    let fixed = hits.filter(|hit| hit.object.body().is_some_and(|body| world.get(body).kind() == BodyKind::Static));
    fixed.fold(0.0, |deepest, hit| hit.depth.max(deepest))
}

/// Whether one of sixteen ways takes it half a metre from where it is, on foot or else with jumps.
fn can_leave(walk: &Walk) -> bool {
    (0..32).any(|way| {
        let mut trial = Walk { world: walk.world.clone(), who: walk.who };
        trial.edit().walk(bearing(way as f32 * std::f32::consts::TAU / 16.0) * 2.0).unwrap();
        (0..90).any(|_| {
            if way >= 16 {
                trial.edit().jump();
            }
            let moved = trial.step().feet - walk.feet();
            moved.x.hypot(moved.z) > 0.5
        })
    })
}

#[test]
fn ten_minutes_in_clutter_never_end_inside_it_or_stuck() {
    for seed in 0..4 {
        let (mut walk, mut random) = (Walk::new(junkyard(seed), person([0.0, 4.0, 0.0])), Random::new(seed));
        let mut distance = 0.0;
        for step in 0..36_000 {
            wander(walk.edit(), &mut random);
            let frame = walk.step();
            distance += frame.moved.length();
            assert!(depth_in_scenery(&walk.world, walk.who) == 0.0 && frame.feet.y > -0.4, "{seed}, {step}: {frame:?}");
            assert!(frame.moved.length() < 0.7, "{seed}, {step}: {frame:?}");
            assert!(step % 120 != 0 || can_leave(&walk), "{seed}, {step}: stuck at {frame:?}");
        }
        assert!(distance > 600.0, "it has gone only {distance} m");
    }
}

#[test]
fn a_crowd_among_loose_crates_stays_out_of_the_scenery() {
    let (mut world, mut random) = (junkyard(5), Random::new(5));
    let place = |i: usize, height: f32| [(i % 4) as f32 * 3.0 - 4.5, height, (i / 4) as f32 * 3.0 - 4.5];
    let crowd: Vec<_> = (0..16).map(|i| world.add_character(person(place(i, 4.0))).unwrap()).collect();
    (0..16).for_each(|i| _ = world.add(Body::dynamic(&solids()[i % 12]).mass(5.0).at(place(i, 7.0))));
    for step in 0..3600 {
        crowd.iter().for_each(|&who| wander(world.character_mut(who).unwrap(), &mut random));
        world.step(DT).unwrap();
        for &who in &crowd {
            let depth = depth_in_scenery(&world, who);
            assert!(depth == 0.0, "{depth} deep at {step}: {:?}", world.character(who));
        }
    }
    assert!(world.bodies().all(|body| body.linear_velocity().length() < 20.0));
}

#[test]
fn it_gets_out_of_a_floor_that_it_is_put_into() {
    let mut walk = Walk::new(junkyard(1), person([0.3, -0.5, 0.2]));
    walk.wait(1.0);
    assert!(depth_in_scenery(&walk.world, walk.who) == 0.0 && walk.feet().y > -0.3);
}
