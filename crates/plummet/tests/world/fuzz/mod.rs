//! Random calls on two worlds. One is rolled back or restored, and replayed, and has to match the other, which is spared every
//! call that the first refuses.

mod actors;
mod calls;
mod soft;
mod values;

use crate::ledger::Ledger;
use crate::support::*;
use values::{Range, Values};

/// Everything that can be read back, apart from the shapes.
fn describe(world: &World) -> String {
    let bodies = world.bodies().map(|body| (body.handle(), body.kind(), body.mass(), body.interpolated_pose()));
    let colliders = world.colliders().map(|collider| (collider.handle(), collider.group(), collider.material()));
    let joints = world.joints().map(|joint| (joint.handle(), Axis::ALL.map(|axis| joint.position_on(axis))));
    let lists = (bodies.collect::<Vec<_>>(), colliders.collect::<Vec<_>>(), joints.collect::<Vec<_>>());
    let rules = (world.groups().collect::<Vec<_>>(), world.ignored_groups().count(), world.ignored_bodies().count());
    let events = (world.contacts(), world.visits(), world.sleep_changes(), world.broken_joints());
    format!("{world:?} {} {rules:?} {lists:?} {events:?}", world.hash())
}

/// Says where a run was when it panicked.
struct Progress(u64, usize);

impl Drop for Progress {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in call {} of seed {}", self.1, self.0);
        }
    }
}

fn fuzz(seed: u64, range: Range) {
    let (mut random, shapes) = (Random::new(seed), Values::shapes());
    let (mut world, mut twin) = (grounded(), grounded());
    let (mut saves, mut log) = ([(); 3].map(|()| (world.checkpoint(), world.snapshot(), 0)), Vec::new());
    let call = |world: &mut World, seed: u64| calls::any(world, &mut Values::new(seed, range, &shapes));
    let (mut refusals, mut ledger) = (0, Ledger::default());
    for number in 0..600 {
        let _progress = Progress(seed, number);
        let (next, (saved, snapshot, length)) = (random.bits(), &mut saves[random.index(3)]);
        match random.index(40) {
            0..3 => {
                world.checkpoint_into(saved);
                (*snapshot, *length) = (world.snapshot(), log.len());
            }
            3 => {
                // A future that is then thrown away must leave no trace.
                (0..5).for_each(|_| _ = call(&mut world, random.bits()));
                if random.index(2) == 0 {
                    world = World::new();
                }
                if random.index(2) == 0 {
                    world.restore(snapshot).unwrap()
                } else {
                    world.roll_back(saved)
                }
                world.validate();
                log[*length..].iter().for_each(|&seed| call(&mut world, seed).unwrap());
                assert_eq!(world.first_difference(&twin), None);
                assert_eq!(describe(&world), describe(&twin));
            }
            _ if call(&mut world, next).is_ok() => {
                let steps = twin.steps();
                call(&mut twin, next).unwrap();
                if twin.steps() != steps {
                    ledger.enter(&twin);
                }
                log.push(next);
            }
            _ => refusals += 1,
        }
        world.validate();
        assert_eq!(world.hash(), twin.hash(), "{:?}", world.first_difference(&twin));
    }
    assert_eq!(describe(&world), describe(&twin));
    assert!(world.snapshot() == twin.snapshot());
    assert!(refusals > 0 && world.steps() > 20);
}

/// Set `PLUMMET_FUZZ_SEEDS` for a longer search.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PLUMMET_FUZZ_SEEDS").map_or(30, |count| count.parse().expect("a count"))
}

#[test]
fn everyday_calls_keep_the_world_whole_and_repeatable() {
    seeds().for_each(|seed| fuzz(seed, Range::Everyday));
}

#[test]
fn extreme_calls_keep_the_world_whole_and_repeatable() {
    seeds().step_by(2).for_each(|seed| fuzz(seed, Range::Extreme));
}
