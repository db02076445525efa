//! A stable counting sort that a team shares.
//!
//! Invariant: each run of items has counted its own digits, and writes only to the places that its counts reserve.

use super::{Shared, Team};
use std::ops::Range;

/// The fewest items that are worth a run of their own.
const GRAIN: usize = 1024;

#[derive(Default)]
pub struct RadixSorter {
    spare: Vec<u64>,
    /// For each run and digit: how many items have it, and then where the next one goes.
    counts: Vec<Vec<u32>>,
}

impl RadixSorter {
    /// Orders the items by the number in some of their `bits`, which is below `digits`.
    pub fn sort(&mut self, items: &mut Vec<u64>, bits: Range<u32>, digits: usize, team: &Team) {
        let digit = |item: u64| (item << (64 - bits.end) >> (64 - bits.len())) as usize;
        let runs = (items.len() / GRAIN.max(digits)).clamp(1, team.size());
        let run = |run: usize| &items[items.len() * run / runs..items.len() * (run + 1) / runs];
        self.counts.resize_with(runs.max(self.counts.len()), Vec::new);
        let counts = &mut self.counts[..runs];
        team.with_blocks(counts, 1, |_, first, block| {
            for (index, counts) in (first..).zip(block) {
                counts.clear();
                counts.resize(digits, 0);
                run(index).iter().for_each(|&item| counts[digit(item)] += 1);
            }
        });
        let mut place = 0;
        for digit in 0..digits {
            counts.iter_mut().for_each(|counts| place += std::mem::replace(&mut counts[digit], place));
        }

        self.spare.resize(items.len(), 0);
        let sorted = Shared::new(&mut self.spare);
        team.with_blocks(counts, 1, |_, first, block| {
            for (index, places) in (first..).zip(block) {
                for &item in run(index) {
                    let place = &mut places[digit(item)];
                    // SAFETY: by the module's invariant.
                    *unsafe { sorted.get_mut(*place as usize) } = item;
                    *place += 1;
                }
            }
        });
        std::mem::swap(items, &mut self.spare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::workers::Workers;

    #[test]
    fn it_sorts_as_a_stable_sort_does_on_any_team() {
        let (mut random, mut sorter) = (Random::new(1), RadixSorter::default());
        for (threads, count) in [(1, 0), (1, 5000), (2, 7), (3, 9001), (4, 2500)] {
            let mut items: Vec<u64> = (0..count).map(|_| random.bits()).collect();
            let (mut expected, workers) = (items.clone(), Workers::new(threads).unwrap());
            expected.sort_by_key(|item| item >> 20 & 63);
            workers.with_team(workers.count(), |team| sorter.sort(&mut items, 20..26, 64, team));
            assert_eq!(items, expected);
        }
    }
}
