//! Random calls on two worlds. One is rolled back or restored, and replayed, and has to match the other, which is
//! spared every call that the first refuses.

use super::ledger::Ledger;
use super::*;
use crate::campaign::{self, CALLS_IN_A_RUN};
use crate::dice::{Dice, Range};
use crate::handles::Handles;

/// All that is needed to repeat a call.
#[derive(Clone, Copy)]
struct Call {
    seed: u64,
    known_handles: usize,
}

struct Caller<'a> {
    dice: Dice,
    range: Range,
    own: &'a Handles,
    foreign: &'a Handles,
}

impl<'a> Caller<'a> {
    fn new(seed: u64, range: Range, own: &'a Handles, foreign: &'a Handles) -> Self {
        Self { dice: Dice::new(seed, range), range, own, foreign }
    }

    fn next(&self) -> Call {
        Call { seed: self.dice.bits(), known_handles: self.own.count() }
    }

    /// Gives what the call has read.
    fn make(&self, call: Call, world: &mut World) -> Result<String> {
        let dice = Dice::new(call.seed, self.range);
        let values = Values::new(dice, unit_of(world), (self.own, call.known_handles), self.foreign);
        let outcome = calls::any(world, &values);
        assert_sound(world);
        outcome.map(|()| values.seen())
    }
}

pub fn assert_sound(world: &World) {
    world.validate();
    assert!(loose_points(world).all(Point::is_finite), "soft bodies are finite");
}

struct Save {
    checkpoint: Checkpoint,
    snapshot: Snapshot,
    calls: usize,
}

struct Run<'a> {
    caller: Caller<'a>,
    world: World,
    twin: World,
    accepted: Vec<Call>,
    saves: [Save; 3],
    ledger: Ledger,
    /// It outlives rollbacks and changes of world.
    bridge: Bridge,
}

impl<'a> Run<'a> {
    fn new(caller: Caller<'a>) -> Self {
        let world = first_world(&caller.dice);
        let saves = [(); 3].map(|()| Save { checkpoint: world.checkpoint(), snapshot: world.snapshot(), calls: 0 });
        let (accepted, ledger, bridge) = Default::default();
        Self { caller, twin: world.clone(), world, accepted, saves, ledger, bridge }
    }

    fn call(&mut self) {
        let (call, steps) = (self.caller.next(), self.twin.steps());
        let Ok(seen) = self.caller.make(call, &mut self.world) else { return self.assert_unchanged() };
        assert_eq!(self.caller.make(call, &mut self.twin), Ok(seen));
        assert_eq!(self.world.hash(), self.twin.hash(), "{:?}", self.world.first_difference(&self.twin));
        self.accepted.push(call);
        if self.twin.steps() != steps {
            self.ledger.enter(&self.twin);
            self.draw();
        }
    }

    /// Snapshots are slow, and a change that the hash misses lasts until the next are compared.
    fn assert_unchanged(&self) {
        assert_eq!(self.world.hash(), self.twin.hash(), "a refusal changes nothing");
        if self.caller.dice.one_in(8) {
            self.assert_alike("a refusal");
        }
    }

    fn draw(&mut self) {
        self.bridge.pull_bodies(&self.world);
        assert!(self.bridge.moved(&self.world).all(|body| body.position().is_finite()));
        let blend = self.caller.dice.share();
        self.bridge.write_transforms(&self.world, blend, |_, pose| assert!(pose.position.is_finite()));
    }

    fn save(&mut self) {
        let save = &mut self.saves[self.caller.dice.index(3)];
        self.world.checkpoint_into(&mut save.checkpoint);
        (save.snapshot, save.calls) = (self.world.snapshot(), self.accepted.len());
    }

    /// A future that is thrown away must leave no trace.
    fn rewind(&mut self) {
        let (dice, world) = (&self.caller.dice, &mut self.world);
        (0..5).for_each(|_| _ = self.caller.make(self.caller.next(), world));
        self.bridge.pull_all(world);
        if dice.flag() {
            *world = World::new();
        }
        let save = &self.saves[dice.index(3)];
        if dice.flag() {
            saving::restore(world, &save.snapshot, unit_of(&self.twin))
        } else {
            world.roll_back(&save.checkpoint)
        }
        assert_sound(world);
        self.accepted[save.calls..].iter().for_each(|&call| _ = self.caller.make(call, world).unwrap());
        self.assert_alike("a replay");
    }

    fn assert_alike(&self, after: &str) {
        assert_eq!(self.world.first_difference(&self.twin), None, "after {after}");
        assert!(self.world.snapshot() == self.twin.snapshot(), "the snapshots differ after {after}");
        assert_eq!(events(&self.world), events(&self.twin), "after {after}");
    }
}

fn events(world: &World) -> String {
    format!("{:?}", (world, world.contacts(), world.visits(), world.sleep_changes(), world.broken_joints()))
}

/// Says where a run was when it panicked.
struct Progress {
    seed: u64,
    call: u64,
}

impl Drop for Progress {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("at call {} of seed {} in {DIMENSIONS}D", self.call, self.seed);
        }
    }
}

fn fuzz(seed: u64, range: Range, foreign: &Handles) {
    let own = Handles::default();
    let mut run = Run::new(Caller::new(seed, range, &own, foreign));
    for call in 0..CALLS_IN_A_RUN {
        let _progress = Progress { seed, call };
        run.call();
        match run.caller.dice.index(160) {
            0..6 => run.save(),
            6 => run.rewind(),
            _ => {}
        }
    }
    run.assert_alike("the last call");
    assert!((50..CALLS_IN_A_RUN as usize).contains(&run.accepted.len()), "some calls are taken, and some refused");
}

/// Those of other young worlds, whose numbers often name something here too.
fn foreign_handles() -> Handles {
    let (handles, none) = (Handles::default(), Handles::default());
    for seed in 0..8 {
        let caller = Caller::new(!seed, Range::Everyday, &handles, &none);
        let mut world = first_world(&caller.dice);
        (0..250).for_each(|_| _ = caller.make(Call { known_handles: 0, ..caller.next() }, &mut world));
    }
    handles
}

#[test]
fn any_calls_keep_the_world_whole_and_repeatable() {
    let foreign = foreign_handles();
    campaign::conduct(DIMENSIONS, |seed, range| fuzz(seed, range, &foreign));
}

/// In 2D, joints overflow while their bodies do not. In 3D, a static body is read after a restore.
#[test]
fn rare_runs_are_repeatable_too() {
    let (foreign, seeds): (_, &[u64]) = (foreign_handles(), if DIMENSIONS == 2 { &[215, 599] } else { &[441] });
    seeds.iter().for_each(|&seed| fuzz(seed, Range::Extreme, &foreign));
}
