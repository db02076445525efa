//! Where a team's leader posts jobs, and every worker claims blocks of them.
//!
//! In a job the leader waits for the blocks and not for the threads, so a worker that is slow to start holds up no stage.
//! Only the end of the step waits for each to have come and gone.
//!
//! Invariant: a post's `job` is read only by a worker that has claimed a block and not yet counted it as done, and the
//! leader does not leave [`Post::offer`], where the job is borrowed, until every block is done.

use super::{Apart, MAX_THREADS};
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicUsize};

type Job<'a> = &'a (dyn Fn(usize, usize) + Sync);

pub struct Board {
    /// The job that the leader is waiting for.
    pub stage: Post,
    /// A job that is done while the leader goes through stages. Helpers turn to it first.
    pub chores: Post,
    closed: AtomicBool,
}

/// The place for one job at a time.
pub struct Post {
    /// Each worker's share of the blocks: the next in the low half, the end in the high half. A worker gets the same
    /// share of every stage, which keeps its data in its own cache, and steals when it runs out.
    shares: [Apart<AtomicU32>; MAX_THREADS],
    size: usize,
    job: Apart<AtomicPtr<()>>,
    done: Apart<AtomicUsize>,
    failed: AtomicBool,
}

/// Runs its closure when dropped, also in a panic.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Board {
    pub fn new(size: usize) -> Self {
        Self { stage: Post::new(size), chores: Post::new(size), closed: AtomicBool::new(false) }
    }

    /// Keeps helpers at the board for as long as `lead` runs.
    pub fn staffed<'a, R>(&'a self, scope: &rayon::Scope<'a>, lead: impl FnOnce() -> R) -> R {
        for worker in 1..self.stage.size {
            scope.spawn(move |_| {
                wait_until(|| {
                    self.chores.work(worker);
                    self.stage.work(worker);
                    self.closed.load(Relaxed)
                });
            });
        }
        let _close = Finally(|| self.closed.store(true, Relaxed));
        lead()
    }
}

impl Post {
    fn new(size: usize) -> Self {
        let (job, done, failed) = Default::default();
        Self { shares: std::array::from_fn(|_| Apart::default()), size, job, done, failed }
    }

    /// Offers the blocks to the helpers, runs `first`, and then works on them too until all are done.
    pub fn offer(&self, blocks: usize, job: Job, first: &mut dyn FnMut()) {
        assert!(blocks <= usize::from(u16::MAX) && self.job.0.load(Relaxed).is_null());
        self.job.0.store(ptr::from_ref(&job).cast_mut().cast(), Relaxed);
        self.done.0.store(0, Relaxed);
        for worker in 0..self.size {
            let (first, end) = (blocks * worker / self.size, blocks * (worker + 1) / self.size);
            self.shares[worker].0.store((end << 16 | first) as u32, Release);
        }
        let finish = Finally(|| {
            wait_until(|| {
                self.work(0);
                self.done.0.load(Acquire) == blocks
            });
            self.job.0.store(ptr::null_mut(), Relaxed);
        });
        first();
        self.work(0);
        drop(finish);
        assert!(!self.failed.load(Relaxed), "a worker panicked");
    }

    /// Does blocks until none is left: the worker's own from the front, then the others' from the back.
    fn work(&self, worker: usize) {
        // The blocks are counted all at once, since the counter has to travel between the cores each time.
        let finished = std::cell::Cell::new(0);
        let _count = Finally(|| {
            if finished.get() > 0 {
                if std::thread::panicking() {
                    self.failed.store(true, Relaxed);
                }
                self.done.0.fetch_add(finished.get(), Release);
            }
        });
        for owner in (worker..self.size).chain(0..worker) {
            let claimed = |share: u32| if owner == worker { share + 1 } else { share - (1 << 16) };
            let claim = |share: u32| (share & 0xFFFF < share >> 16).then(|| claimed(share));
            while let Ok(share) = self.shares[owner].0.fetch_update(AcqRel, Relaxed, claim) {
                let block = if owner == worker { share & 0xFFFF } else { (share >> 16) - 1 };
                finished.set(finished.get() + 1);
                // SAFETY: a block is claimed and not yet counted, so by the module's invariant the job is alive.
                let job = unsafe { *self.job.0.load(Relaxed).cast::<Job>() };
                job(worker, block as usize);
            }
        }
    }
}

/// Spins, and now and then gives the core away in case the thread that has the work is waiting for it.
fn wait_until(mut ready: impl FnMut() -> bool) {
    let mut tries = 0u32;
    while !ready() {
        tries = tries.wrapping_add(1);
        if tries.is_multiple_of(256) { std::thread::yield_now() } else { std::hint::spin_loop() }
    }
}
