//! The threads of one step, as their leader sees them.

#[cfg(feature = "parallel")]
use super::board::{Board, Post};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A job is cut into at most this many blocks for each worker, which is enough to even out their loads.
#[cfg(feature = "parallel")]
const BLOCKS_PER_WORKER: usize = 16;

/// It stands still on `wasm32`, which has no clock.
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(cfg!(not(target_family = "wasm")).then(Instant::now))
    }

    fn time(work: &mut impl FnMut()) -> Duration {
        let mut watch = Self::start();
        work();
        watch.lap()
    }

    pub fn lap(&mut self) -> Duration {
        let start = std::mem::replace(self, Self::start());
        self.0.zip(start.0).map_or(Duration::ZERO, |(now, start)| now - start)
    }
}

pub struct Team<'a> {
    size: usize,
    #[cfg(feature = "parallel")]
    board: Option<&'a Board>,
    shared_time: Cell<Duration>,
    /// Keeps the team on its leader's thread and out of the jobs, so that only the leader posts any.
    one_leader: PhantomData<&'a *const ()>,
}

#[cfg(feature = "parallel")]
impl<'a> Team<'a> {
    pub(super) fn at(board: &'a Board, size: usize) -> Self {
        Self { size, board: Some(board), ..Self::alone() }
    }

    fn offer(
        &self,
        post: &Post,
        (range, grain): (Range<usize>, usize),
        job: impl Fn(usize, Range<usize>) + Sync,
        mut first: impl FnMut(),
    ) {
        let blocks = (range.len() / grain).min(BLOCKS_PER_WORKER * self.size);
        let edge = |block: usize| range.start + (range.len() as u64 * block as u64 / blocks as u64) as usize;
        let mut watch = Stopwatch(None);
        post.offer(blocks, &|worker, block| job(worker, edge(block)..edge(block + 1)), &mut || {
            first();
            watch = Stopwatch::start();
        });
        self.shared_time.update(|time| time + watch.lap());
    }
}

impl Team<'_> {
    pub fn alone() -> Self {
        Self {
            size: 1,
            #[cfg(feature = "parallel")]
            board: None,
            shared_time: Cell::default(),
            one_leader: PhantomData,
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// How long the leader has spent on jobs that it has offered to the others.
    pub fn shared_time(&self) -> Duration {
        self.shared_time.get()
    }

    /// Calls `job(worker, block)` on disjoint blocks that cover `range`, and returns when all are done. A block is
    /// worth handing to another thread if it has `grain` items.
    #[inline]
    pub fn share(&self, range: Range<usize>, grain: usize, job: impl Fn(usize, Range<usize>) + Sync) {
        #[cfg(feature = "parallel")]
        if let Some(board) = self.board.filter(|_| range.len() >= 2 * grain) {
            return self.offer(&board.stage, (range, grain), job, || ());
        }
        let _ = grain;
        if !range.is_empty() {
            job(0, range);
        }
    }

    /// Has the helpers call `chore(worker, index)` for each of `count` chores while this thread runs `main`, and then
    /// joins in. `main` may share out jobs, but not chores.
    pub fn meanwhile(&self, count: usize, chore: impl Fn(usize, usize) + Sync, mut main: impl FnMut()) {
        let chores = |worker: usize, block: Range<usize>| block.for_each(|index| chore(worker, index));
        #[cfg(feature = "parallel")]
        if let Some(board) = self.board.filter(|_| count > 0) {
            return self.offer(&board.chores, (0..count, 1), chores, main);
        }
        main();
        chores(0, 0..count);
    }

    /// The same for one chore, if it is `worthwhile` to hand that over.
    pub fn beside(&self, worthwhile: bool, mut chore: impl FnMut() + Send, mut main: impl FnMut()) {
        if !worthwhile || self.size == 1 {
            main();
            return chore();
        }
        let (mut watch, before) = (Stopwatch::start(), self.shared_time());
        let (chore, mut unshared) = (Mutex::new((chore, Duration::ZERO)), Duration::ZERO);
        let timed = |_, _| {
            let (chore, time) = &mut *chore.lock().unwrap_or_else(PoisonError::into_inner);
            *time = Stopwatch::time(chore);
        };
        self.meanwhile(1, timed, || unshared = Stopwatch::time(&mut main).saturating_sub(self.shared_time() - before));
        // No number of threads would have been done before the slower of the two.
        let serial = unshared.max(chore.into_inner().unwrap_or_else(PoisonError::into_inner).1);
        self.shared_time.set(before + watch.lap().saturating_sub(serial));
    }

    /// Whether any item passes the test.
    pub fn any<T: Sync>(&self, items: &[T], grain: usize, test: impl Fn(&T) -> bool + Sync) -> bool {
        let found = AtomicBool::new(false);
        self.share(0..items.len(), grain, |_, block| {
            if !found.load(Relaxed) && items[block].iter().any(&test) {
                found.store(true, Relaxed);
            }
        });
        found.into_inner()
    }
}
