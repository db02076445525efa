//! Graph colouring: no two constraints of a colour share a dynamic body, so they can be solved at once.

use super::ties::Tie;
use crate::random::Random;

/// The colour of the constraints that found all 64 others taken. They are solved one at a time.
pub const OVERFLOW: u8 = 64;

#[derive(Default)]
pub struct Colouring {
    /// For each seat, a bit for each colour that its constraints have.
    taken: Vec<u64>,
    /// The ties that cannot keep their colours, each with its new one.
    pub changes: Vec<(u32, u8)>,
}

impl Colouring {
    /// Finds the `changes`, among so many seats.
    pub fn colour(&mut self, seats: usize, ties: &[Tie]) {
        self.taken.clear();
        self.taken.resize(seats, 0);
        self.changes.clear();
        for (index, tie) in (0..).zip(ties) {
            if !self.keep(tie.colour, tie.movers()) {
                self.changes.push((index, OVERFLOW));
            }
        }
        // In their own order, a regular wall's ties would all be solved left before right, and that bias sets it swaying.
        let mut random = Random::new(0);
        (1..self.changes.len()).for_each(|i| self.changes.swap(i, random.index(i + 1)));
        for i in 0..self.changes.len() {
            let tie = &ties[self.changes[i].0 as usize];
            // Contacts with scenery come last, so that nothing is left pushed into it.
            self.changes[i].1 = self.choose(tie.is_anchored() && !tie.is_joint(), tie.movers());
        }
    }

    /// Gives a constraint on any number of seats the colour that it had before, if that is free. A steady order of
    /// solving keeps piles still.
    #[inline]
    fn keep(&mut self, colour: u8, seats: impl Iterator<Item = u32> + Clone) -> bool {
        let free = colour < OVERFLOW && self.taken_by(seats.clone()) >> colour & 1 == 0;
        if free {
            self.take(colour, seats);
        }
        free
    }

    /// Gives it the first free colour, or the last if it is to have the `last_word`.
    #[inline]
    fn choose(&mut self, last_word: bool, seats: impl Iterator<Item = u32> + Clone) -> u8 {
        let free = !self.taken_by(seats.clone());
        if free == 0 {
            return OVERFLOW;
        }
        let colour = if last_word { free.ilog2() } else { free.trailing_zeros() } as u8;
        self.take(colour, seats);
        colour
    }

    #[inline]
    fn taken_by(&self, seats: impl Iterator<Item = u32>) -> u64 {
        seats.fold(0, |taken, seat| taken | self.taken[seat as usize])
    }

    #[inline]
    fn take(&mut self, colour: u8, seats: impl Iterator<Item = u32>) {
        seats.for_each(|seat| self.taken[seat as usize] |= 1 << colour);
    }
}
