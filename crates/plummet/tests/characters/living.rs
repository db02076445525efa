//! Among groups, queries, events, threads and snapshots.

use crate::clutter::{junkyard, wander};
use crate::*;

#[test]
fn rays_and_sensors_see_it_and_listings_do_not() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO).name("ada"));
    let gate = walk.world.add(Body::fixed(Collider::new(cube(1.0)).sensor()).at([2.0, 0.5, 0.0]));
    let hit = walk.world.ray([0.0, 5.0, 0.0], [0.0, -5.0, 0.0]).unwrap().first().unwrap();
    near(hit.distance, 3.2, 1e-4);
    assert_eq!((hit.object.character(), walk.world.find_character("ada")), (Some(walk.who), Some(walk.who)));
    assert_eq!((walk.world.bodies().count(), walk.world.characters().count()), (1, 1));
    let mut seen = Vec::new();
    for _ in 0..120 {
        walk.go([2.0, 0.0, 0.0], DT);
        seen.extend(walk.world.visits().iter().map(|_| (walk.feet().x, walk.world.get(gate).visitors())));
    }
    assert_eq!(seen.iter().map(|visit| visit.1.clone()).collect::<Vec<_>>(), [vec![walk.who.into()], vec![]]);
    near(seen[0].0, 1.2, 0.04);
    near(seen[1].0, 2.8, 0.04);
}

#[test]
fn a_touch_begins_once_and_ends_once() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO));
    let wall = walk.world.add(slab([1.0, 0.0, -5.0], [2.0, 3.0, 5.0]));
    let mut events = Vec::new();
    for step in 0..200 {
        match step {
            0 | 60 | 120 => walk.edit().walk([if step == 60 { -2.0 } else { 4.0 }, 0.0, 0.0]).unwrap(),
            190 => walk.world.remove_character(walk.who).unwrap(),
            50 => assert_eq!(walk.world.get(wall).touching(), [walk.who.into()]),
            _ => {}
        }
        walk.world.step(DT).unwrap();
        events.extend(walk.world.contacts().iter().filter(|contact| contact.is_between(wall, walk.who)));
    }
    let (began, ended) = (ContactPhase::Began, ContactPhase::Ended);
    assert_eq!(events.iter().map(|contact| contact.phase).collect::<Vec<_>>(), [began, ended, began, ended]);
    near(events[0].speed, 4.0, 0.01);
}

#[test]
fn it_walks_through_what_its_group_ignores() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO).group("ghosts"));
    walk.world.add(Body::fixed(Collider::new(cube(4.0)).group("walls")).at([3.0, 0.0, 0.0]));
    walk.go([4.0, 0.0, 0.0], 1.0);
    near(walk.feet().x, 0.68, 0.002);
    walk.world.ignore_collisions("ghosts", "walls").unwrap();
    walk.go([4.0, 0.0, 0.0], 1.0);
    near(walk.feet().x, 4.68, 0.002);
}

#[test]
fn it_walks_through_another_character_that_its_group_ignores() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO).group("ghosts"));
    let other = walk.world.add_character(person([2.0, 0.0, 0.0]).group("guards")).unwrap();
    walk.go([4.0, 0.0, 0.0], 1.0);
    let blocked = walk.feet().x;
    near(blocked, 2.0 - 0.62, 0.021);
    walk.world.ignore_collisions("ghosts", "guards").unwrap();
    always_grounded(&walk.go([1.0, 0.0, 0.0], 2.0));
    close(walk.feet(), [blocked + 2.0, 0.0, 0.0], 0.002);
    close(walk.world.character(other).unwrap().position().to_vec3(), [2.0, 0.0, 0.0], 0.002);
}

#[test]
fn water_neither_lifts_nor_slows_nor_carries_it() {
    let [dry, sunk] = [None, Some(Water::new(9.0).flow([0.0, 0.0, 3.0]))].map(|water| {
        let mut walk = Walk::new(grounded(), person([0.0, 2.0, 0.0]));
        walk.world.set_water(water).unwrap();
        let fall = walk.wait(1.0);
        walk.edit().jump();
        fall.into_iter().chain(walk.go([2.0, 0.0, 0.0], 1.5)).map(|frame| frame.feet).collect::<Vec<_>>()
    });
    assert_eq!(dry, sunk);
    close(sunk[149], [3.0, 0.0, 0.0], 0.002);
}

fn crowded() -> World {
    let mut world = junkyard(2);
    for i in 0..100 {
        let place = Vec3::new((i % 10) as f32 * 1.3 - 6.0, 3.5, (i / 10) as f32 * 1.3 - 6.0);
        world.add_character(person(place)).unwrap();
        if i % 5 == 0 {
            world.add(Body::dynamic(cube(0.5)).mass(3.0).at(place + Vec3::Y * 3.0));
        }
    }
    world
}

fn history(world: &mut World, steps: usize) -> Vec<(u64, String)> {
    let (crowd, mut random): (Vec<_>, _) = (world.characters().map(|it| it.handle()).collect(), Random::new(7));
    let step = |_| {
        crowd.iter().for_each(|&who| wander(world.character_mut(who).unwrap(), &mut random));
        world.step(DT).unwrap();
        (world.hash(), format!("{:?}", world.contacts()))
    };
    (0..steps).map(step).collect()
}

#[test]
fn a_crowd_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let mut world = crowded();
        world.set_threads(threads).unwrap();
        history(&mut world, 150)
    });
    assert!(one == three);
}

#[test]
fn a_crowd_goes_on_bit_for_bit_from_mid_stride() {
    let (mut world, mut copy) = (crowded(), World::new());
    history(&mut world, 100);
    let gone = world.characters().nth(40).unwrap().handle();
    world.remove_character(gone).unwrap();
    let (snapshot, checkpoint) = (world.snapshot(), world.checkpoint());
    copy.restore(&snapshot).unwrap();
    assert_eq!(snapshot.count("characters"), 99);
    let future = history(&mut world, 80);
    world.roll_back(&checkpoint);
    assert!(future == history(&mut copy, 80) && future == history(&mut world, 80));
}

#[test]
fn the_hash_tells_an_order_that_has_not_been_carried_out() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO).name("ada"));
    let before = walk.world.clone();
    walk.edit().jump();
    assert_ne!(walk.world.hash(), before.hash());
    let difference = walk.world.first_difference(&before).unwrap();
    assert_eq!((difference.object, difference.field), (Some(walk.who.into()), "jumping"));
}
