//! A digest of every step of the plough's run, with restores and rollbacks on the way.

use crate::mix;
use crate::plough::{self, Outcome};
use plummet::d3::*;
use std::hash::{Hash, Hasher};

/// Unlike the standard hashers, it does not depend on the width of a pointer.
#[derive(Default)]
struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = mix([self.0].into_iter().chain(bytes.iter().map(|&byte| byte.into())));
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Digest {
    fn take(&mut self, outcome: Outcome) {
        (outcome.state, outcome.newest).hash(self);
        for Contact { phase, step, a, b, colliders, speed, impulse, .. } in outcome.contacts {
            (phase == ContactPhase::Began, step, a.body(), b.body(), colliders).hash(self);
            (speed.to_bits(), impulse.to_bits()).hash(self);
        }
        outcome.sleep_changes.iter().for_each(|change| (change.asleep, change.step, change.body).hash(self));
    }
}

pub fn hash(simd: Simd) -> Result<u64> {
    let (mut world, mut digest) = (plough::pyramid()?, Digest::default());
    for _ in 0..plough::STEPS {
        if plough::SAVES.contains(&world.steps()) {
            let snapshot = std::mem::replace(&mut world, World::new()).snapshot();
            world.restore(&snapshot)?;
        }
        world.set_simd(simd);
        if world.steps() % 32 == 0 {
            let saved = world.checkpoint();
            (0..8).try_for_each(|_| plough::play(&mut world).map(drop))?;
            world.roll_back(&saved);
        }
        digest.take(plough::play(&mut world)?);
    }
    Ok(digest.finish())
}
