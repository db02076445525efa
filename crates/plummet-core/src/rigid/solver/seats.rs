//! How kernels reach their bodies, which lie in columns that all workers share.
//!
//! Invariant: while a [`Seats`] lives, its slots are in bounds, nothing else writes to them, and nothing else reads
//! those that it writes. It never writes to those that are marked [`READ_ONLY`].

use super::Kernels;
use crate::lanes::{LANES, Lanes, Record, Wide, gather, scatter};
use crate::workers::Shared;

/// Marks the slot of a body that constraints cannot move, and which many of one colour may therefore share.
pub const READ_ONLY: u32 = 1 << 31;

/// The twists that the solver keeps for each body.
#[derive(Clone, Copy)]
pub enum Column {
    Velocity,
    /// The velocity summed over the substeps so far: how far the body has moved and turned.
    Shift,
    /// What the next kick has to add beyond a repeat of the last substep.
    Kick,
    /// The velocity that bounces work on, which has no warm start in it.
    Approach,
    /// The part of the bounces' change in velocity that comes too late to move the body in this substep.
    Late,
    /// What steady forces add in half a substep.
    Steady,
}

pub const COLUMNS: usize = 6;

pub struct Columns<'a, S: Kernels> {
    pub twists: [Shared<'a, S::Twist>; COLUMNS],
    pub stances: Shared<'a, S::Stance>,
}

/// One body for each lane.
pub struct Seats<'a, S: Kernels> {
    columns: &'a Columns<'a, S>,
    slots: &'a [u32; LANES],
}

impl<'a, S: Kernels> Seats<'a, S> {
    /// # Safety
    /// The module's invariant must hold.
    #[inline(always)]
    pub(super) unsafe fn new(columns: &'a Columns<'a, S>, slots: &'a [u32; LANES]) -> Self {
        Self { columns, slots }
    }

    #[inline(always)]
    pub fn get<L: Lanes>(&self, column: Column) -> Wide<S::Twist, L> {
        self.read::<S::Twist, L>(&self.columns.twists[column as usize])
    }

    #[inline(always)]
    pub fn set<L: Lanes>(&mut self, column: Column, twist: &Wide<S::Twist, L>) {
        self.write::<S::Twist, L>(&self.columns.twists[column as usize], twist);
    }

    #[inline(always)]
    pub fn stance<L: Lanes>(&self) -> Wide<S::Stance, L> {
        self.read::<S::Stance, L>(&self.columns.stances)
    }

    #[inline(always)]
    pub fn set_stance<L: Lanes>(&mut self, stance: &Wide<S::Stance, L>) {
        self.write::<S::Stance, L>(&self.columns.stances, stance);
    }

    #[inline(always)]
    fn read<T: Record, L: Lanes>(&self, column: &Shared<T>) -> Wide<T, L> {
        let unset = T::zeroed();
        let mut records = [&unset; LANES];
        for (record, slot) in records.iter_mut().zip(self.slots) {
            // SAFETY: by the module's invariant. The read is volatile because the compiler would otherwise load the
            // slots as one vector, and picking that apart costs more than all the rest.
            *record = unsafe { &*column.address((std::ptr::read_volatile(slot) & !READ_ONLY) as usize) };
        }
        gather::<T, L>(records)
    }

    #[inline(always)]
    fn write<T: Record, L: Lanes>(&self, column: &Shared<T>, wide: &Wide<T, L>) {
        for (record, &slot) in scatter::<T, L>(wide).into_iter().zip(self.slots) {
            if slot & READ_ONLY == 0 {
                // SAFETY: by the module's invariant.
                unsafe { column.address(slot as usize).write(record) };
            }
        }
    }
}
