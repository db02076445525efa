//! The same controller in two dimensions.

use crate::support::{DT, Random, near};
use plummet::d2::*;

fn go(world: &mut World, who: CharacterHandle, speed: f32, seconds: f32) -> Vec<(Vec2, GroundState)> {
    world.character_mut(who).unwrap().walk([speed, 0.0]).unwrap();
    let step = |_| {
        world.step(DT).unwrap();
        let character = world.character(who).unwrap();
        (character.position().to_vec2(), character.ground_state())
    };
    (0..(seconds / DT).round() as u32).map(step).collect()
}

fn grounded(frames: &[(Vec2, GroundState)]) -> bool {
    frames.iter().all(|frame| frame.1 == GroundState::OnGround)
}

#[test]
fn it_climbs_a_chain_of_stairs_and_stops_at_a_wall() {
    let mut world = World::new();
    let steps = (0..20).map(|i| [0.28 * (i / 2) as f32, 0.18 * ((i + 1) / 2) as f32]);
    let path = [[-9.0, 0.0]].into_iter().chain(steps).chain([[5.0, 1.8], [5.0, 9.0]]);
    world.add_body(Body::fixed(Shape::chain(path).unwrap())).unwrap();
    let who = world.add_character(Character::new(0.3, 1.8).at([-1.0, 0.0])).unwrap();
    let frames = go(&mut world, who, 4.0, 2.0);
    assert!(grounded(&frames) && frames[74].0.distance([4.0, 1.8]) < 0.02, "{:?}", frames[74]);
    assert!(frames[119].0.distance([4.68, 1.8]) < 0.002);
    assert_eq!(world.character(who).unwrap().actual_velocity(), Vec2::ZERO);
    assert!(grounded(&go(&mut world, who, -4.0, 2.0)));
}

#[test]
fn in_pixels_it_jumps_up_through_a_ledge_and_lands_on_it() {
    let mut world = World::pixels();
    world.set_bounds([0.0, 0.0], [960.0, 540.0]).unwrap();
    let ledge = Collider::new(Shape::rectangle(200.0, 10.0)).one_way([0.0, -1.0]);
    let ledge = world.add_body(Body::fixed(ledge).at([480.0, 445.0])).unwrap();
    let who = world.add_character(Character::new(15.0, 60.0).at([480.0, 540.0]).jump_speed(490.0)).unwrap();
    world.character_mut(who).unwrap().jump();
    let frames = go(&mut world, who, 0.0, 1.5);
    near(frames.iter().fold(540.0, |top, frame| frame.0.y.min(top)), 540.0 - 122.5, 0.2);
    near(frames[89].0.y, 440.0, 0.2);
    let character = world.character(who).unwrap();
    assert_eq!((character.ground().unwrap().object, character.up()), (ledge.into(), -Vec2::Y));
}

#[test]
fn a_random_walk_in_pixels_stays_clear_and_goes_on_from_a_snapshot() {
    let (mut world, mut random) = (World::pixels(), Random::new(3));
    world.set_bounds([0.0, 0.0], [2000.0, 540.0]).unwrap();
    for i in 0..40 {
        let shape = if i % 3 == 0 { Shape::circle(25.0) } else { Shape::rectangle(random.range(20.0, 120.0), 30.0) };
        let body = if i % 5 == 0 { Body::dynamic(shape) } else { Body::fixed(shape) };
        world
            .add_body(body.at([50.0 * i as f32 + 30.0, random.range(440.0, 540.0)]).rotated(random.range(0.0, 3.0)))
            .unwrap();
    }
    let who = world.add_character(Character::new(15.0, 60.0).at([1000.0, 300.0]).jump_speed(500.0)).unwrap();
    let (mut copy, probe) = (World::new(), Shape::capsule(15.0, 8.0));
    for round in 0..1200 {
        let (speed, height) = (random.range(-400.0, 400.0), random.range(40.0, 60.0));
        copy.restore(&world.snapshot()).unwrap();
        let [frames, twin] = [&mut world, &mut copy].map(|world| {
            let mut character = world.character_mut(who).unwrap();
            if round % 3 == 0 {
                character.jump()
            } else {
                character.crouch(height).unwrap()
            }
            go(world, who, speed, 0.5)
        });
        assert!(frames == twin && world.hash() == copy.hash(), "round {round}");
        for (feet, _) in frames {
            let hits = world.overlap(&probe, feet - Vec2::Y * 21.0).unwrap().all();
            let mut bodies = hits.iter().filter_map(|hit| hit.object.body());
            assert!(
                bodies.all(|body| world.body(body).unwrap().kind() == BodyKind::Dynamic),
                "round {round}: {feet:?}"
            );
        }
    }
}
