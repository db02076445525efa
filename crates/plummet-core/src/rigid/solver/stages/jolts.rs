//! The check of a step's first guess, which is the last step's forces.
//!
//! A light body that is squeezed bears large forces which cancel. If one of its contacts has since turned or ended, they
//! no longer do, and repeating them would fire it off faster than any solve can take back. Its contacts start afresh.

use super::{Stage, Stages};
use crate::lanes::{LANES, Lanes, Record};
use crate::math::Vec3;
use crate::rigid::solver::seats::READ_ONLY;
use crate::rigid::tolerance::JOLT_SPEED;
use crate::rigid::{Forces, Space};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Marks the bodies that the first guess would jolt, and sets its flag if there are any.
#[derive(Clone, Copy)]
pub struct FindJolts<'a>(pub &'a AtomicBool);

impl<S: Space> Stage<S> for FindJolts<'_> {
    #[inline(always)]
    fn batch<L: Lanes>(self, stages: &Stages<S>, index: usize) {
        let slots = &mut [0; LANES];
        let (work, seats) = stages.body_batch(index, slots);
        let jolted = S::jolt::<L>(work.wide::<L>(), seats).store().0.map(|jolt| jolt > JOLT_SPEED * JOLT_SPEED);
        // SAFETY: by the module's invariant, the batch is this call's alone.
        unsafe { *stages.jolted.get_mut(index) = jolted };
        if jolted != [false; LANES] {
            self.0.store(true, Relaxed);
        }
    }
}

impl<S: Space> Stages<'_, S> {
    /// Clears the forces of the marked bodies' contacts, and says whether there were any. No other stage of the group may
    /// be running.
    pub fn forget_jolting_forces(&self) -> bool {
        // SAFETY: `FindJolts`, which alone writes the marks, is over.
        let marks = |slot: usize| unsafe { self.jolted.get(slot / LANES) };
        let is_jolted = |slot: u32| slot & READ_ONLY == 0 && marks(slot as usize)[slot as usize % LANES];
        let mut forgotten = false;
        for batch in self.contact_batches {
            for lane in (0..batch.lanes.into()).filter(|&lane| batch.slots.iter().any(|slots| is_jolted(slots[lane]))) {
                // SAFETY: a manifold is in one batch, and so in this group alone.
                let manifold = unsafe { self.manifolds.get_mut(batch.indices[lane] as usize) };
                forgotten |= manifold.load() > 0.0 || manifold.forces.friction != Vec3::ZERO;
                manifold.forces = Forces { tag: manifold.forces.tag, ..Forces::zeroed() };
            }
        }
        forgotten
    }
}
