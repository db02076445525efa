//! Threads. A step opens one scope, in which a [`Team`] shares out each stage's blocks of work.

#[cfg(feature = "parallel")]
#[allow(unsafe_code)]
mod board;
#[allow(unsafe_code)]
mod parts;
#[allow(unsafe_code)]
mod shared;
#[allow(unsafe_code)]
mod sort;
mod team;

pub use shared::Shared;
pub use sort::RadixSorter;
pub use team::{Stopwatch, Team};

use crate::{Result, check};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The most threads that one step uses.
pub const MAX_THREADS: usize = 64;

/// Where a world's threads come from.
#[derive(Clone, Default)]
pub struct Workers {
    /// Zero for as many as the caller's pool has.
    wanted: usize,
    /// The helpers for a set count; the caller is the last worker.
    #[cfg(feature = "parallel")]
    pool: Option<std::sync::Arc<rayon::ThreadPool>>,
}

impl Workers {
    pub fn new(wanted: usize) -> Result<Self> {
        if wanted > MAX_THREADS {
            return Err(check::invalid(format!("the thread count is {wanted}, but must be at most {MAX_THREADS}")));
        }
        #[cfg(feature = "parallel")]
        if wanted > 1 {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(wanted - 1);
            let pool = builder.thread_name(|i| format!("plummet-{i}")).build();
            let pool = pool.map_err(|cause| check::unsupported(format!("cannot start {wanted} threads: {cause}")))?;
            return Ok(Self { wanted, pool: Some(pool.into()) });
        }
        Ok(Self {
            wanted,
            #[cfg(feature = "parallel")]
            pool: None,
        })
    }

    pub fn count(&self) -> usize {
        match self.wanted {
            #[cfg(feature = "parallel")]
            0 => rayon::current_num_threads().min(MAX_THREADS),
            wanted if cfg!(feature = "parallel") => wanted,
            _ => 1,
        }
    }

    /// Runs `work` on this thread, with up to `size` workers, this one included, at its call.
    pub fn with_team<R>(&self, size: usize, work: impl FnOnce(&Team) -> R) -> R {
        #[cfg(feature = "parallel")]
        if size > 1 {
            let board = board::Board::new(size);
            let team = Team::at(&board, size);
            return match &self.pool {
                Some(pool) => pool.in_place_scope(|scope| board.staffed(scope, || work(&team))),
                None => rayon::in_place_scope(|scope| board.staffed(scope, || work(&team))),
            };
        }
        let _ = size;
        work(&Team::alone())
    }
}

/// A value for each worker. Which worker did what is not repeatable, so sort whatever is drained from these.
#[derive(Default)]
pub struct PerWorker<T>(Vec<Apart<Mutex<T>>>);

/// Keeps a value off its neighbours' cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

impl<T: Default> PerWorker<T> {
    pub fn provide(&mut self, workers: usize) {
        self.0.resize_with(workers.max(self.0.len()), Apart::default);
    }

    pub fn of(&self, worker: usize) -> MutexGuard<'_, T> {
        self.0[worker].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|value| value.0.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Replaces `all` with what the workers have in their `list`, in order.
    pub fn drain_sorted<U: Ord>(&mut self, list: impl Fn(&mut T) -> &mut Vec<U>, all: &mut Vec<U>) {
        all.clear();
        self.all().for_each(|worker| all.append(list(worker)));
        all.sort_unstable();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[test]
    fn every_item_of_every_stage_is_done_once_and_in_turn() {
        let visits: Vec<AtomicUsize> = (0..301).map(|_| AtomicUsize::new(0)).collect();
        let workers = Workers::new(5).unwrap();
        workers.with_team(workers.count(), |team| {
            for stage in 0..500 {
                team.share(0..301, 3, |_, block| {
                    block.for_each(|i| assert_eq!(visits[i].fetch_add(1, Relaxed), stage))
                });
            }
        });
        assert!(visits.iter().all(|count| count.load(Relaxed) == 500));
    }

    #[test]
    fn chores_are_done_once_beside_the_stages() {
        let workers = Workers::new(3).unwrap();
        let [chores, items] = [(); 2].map(|()| AtomicUsize::new(0));
        workers.with_team(workers.count(), |team| {
            for round in 1..200 {
                let stage = |_| team.share(0..40, 2, |_, block| _ = items.fetch_add(block.len(), Relaxed));
                team.meanwhile(7, |_, chore| _ = chores.fetch_add(1 << chore, Relaxed), || (0..3).for_each(stage));
                assert_eq!([chores.load(Relaxed), items.load(Relaxed)], [127 * round, 120 * round]);
            }
        });
    }
}
