//! Random arguments that have no dimension, and the record of one call.

use plummet_core::random::Random;
use std::cell::RefCell;
use std::fmt::{Debug, Write};

const HOSTILE: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, -1.0, 0.0, -0.0];
const SCALES: [f32; 14] = [0.0, 1e-38, 1e-17, 1e-11, 1e-5, 1e-3, 1e2, 2e3, 2e5, 2e8, 1e11, 1e14, 1e17, 1e30];
/// Where the ranges that a world accepts end.
const LIMITS: [f32; 10] = [1e-18, 1e-6, 1e-3, 0.5, 1.0, 1e4, 1e6, 1e9, 1e12, 1e18];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    /// Sizes of about one, and now and then a hostile number.
    Everyday,
    /// Also sizes up to, at and past the limits.
    Extreme,
}

pub struct Dice {
    random: RefCell<Random>,
    range: Range,
    trail: RefCell<Vec<&'static str>>,
    oddities: RefCell<Vec<f32>>,
    seen: RefCell<String>,
}

impl Dice {
    pub fn new(seed: u64, range: Range) -> Self {
        let (trail, oddities, seen) = Default::default();
        Self { random: Random::new(seed).into(), range, trail, oddities, seen }
    }

    pub fn bits(&self) -> u64 {
        self.random.borrow_mut().bits()
    }

    pub fn index(&self, count: usize) -> usize {
        self.random.borrow_mut().index(count)
    }

    pub fn between(&self, low: f32, high: f32) -> f32 {
        self.random.borrow_mut().range(low, high)
    }

    pub fn one_in(&self, count: usize) -> bool {
        self.index(count) == 0
    }

    pub fn flag(&self) -> bool {
        self.one_in(2)
    }

    pub fn pick<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.into_iter().collect();
        let place = self.index(items.len());
        items.into_iter().nth(place)
    }

    pub fn of<T, const N: usize>(&self, items: [T; N]) -> T {
        self.pick(items).unwrap()
    }

    pub fn list<T>(&self, count: usize, item: impl Fn() -> T) -> Vec<T> {
        (0..count).map(|_| item()).collect()
    }

    /// Usually `usual`, or now and then none, one more or one fewer: the length of a list.
    pub fn about(&self, usual: usize) -> usize {
        if self.one_in(30) { self.of([0, usual.saturating_sub(1), usual + 1]) } else { usual }
    }

    /// Usually `usual`, or now and then a count or an index that is absurd.
    pub fn count(&self, usual: usize) -> usize {
        if self.one_in(40) { self.of([0, 1, 1 << 31, u32::MAX as usize, usize::MAX]) } else { usual }
    }

    /// Usually an index into a list of this length.
    pub fn place(&self, length: usize) -> usize {
        self.count(self.index(self.about(length)))
    }

    /// Usually the number itself.
    pub fn spoil(&self, number: f32) -> f32 {
        let odd = match self.range {
            _ if self.one_in(120) => self.of(HOSTILE),
            Range::Extreme if self.one_in(12) => number * self.of(SCALES),
            Range::Extreme if self.one_in(30) => self.of(LIMITS).copysign(number),
            _ => return number,
        };
        self.oddities.borrow_mut().push(odd);
        odd
    }

    /// Usually a little under `usual`.
    pub fn size(&self, usual: f32) -> f32 {
        self.spoil(self.between(0.2, 1.0) * usual)
    }

    /// Usually within `usual` of zero.
    pub fn signed(&self, usual: f32) -> f32 {
        self.spoil(self.between(-usual, usual))
    }

    /// Usually from 0 to 1, and often at an end.
    pub fn share(&self) -> f32 {
        self.spoil(self.between(-0.15, 1.15).clamp(0.0, 1.0))
    }

    /// Components that are usually within `usual` of zero. One may be spoilt, or all alike, or all but one zero.
    pub fn components<const N: usize>(&self, usual: f32) -> [f32; N] {
        let (mut all, axis) = ([0.0; N].map(|_| self.between(-usual, usual)), self.index(N));
        let scale = match self.index(8) {
            0..3 => self.spoil(1.0),
            3 => return std::array::from_fn(|other| if other == axis { self.signed(usual) } else { 0.0 }),
            _ => {
                all[axis] = self.signed(usual);
                1.0
            }
        };
        all.map(|component| component * scale)
    }

    pub fn group(&self) -> &'static str {
        if self.one_in(30) { self.of(["", "\0", "größe"]) } else { self.of(["default", "a", "b", "c"]) }
    }

    pub fn name(&self) -> &'static str {
        self.of(["", "one", "two", "a/0 \"é\"\n"])
    }

    pub fn choose(&self, cases: &[&'static str]) -> usize {
        let place = self.index(cases.len());
        self.trail.borrow_mut().push(cases[place]);
        place
    }

    pub fn opts_for(&self, option: &'static str) -> bool {
        let opts = self.one_in(5);
        self.trail.borrow_mut().extend(opts.then_some(option));
        opts
    }

    /// Records what has been read, which must have no NaN in it.
    pub fn see(&self, what: &str, value: impl Debug) {
        let start = self.seen.borrow().len();
        self.glance(value);
        let text = &self.seen.borrow()[start..];
        assert!(!text.contains("NaN"), "`{what}` gives {text}");
    }

    /// Records what has been read with an argument that nothing checks, and that may come back as NaN.
    pub fn glance(&self, value: impl Debug) {
        write!(self.seen.borrow_mut(), "{value:?} ").unwrap();
    }

    pub fn seen(&self) -> String {
        self.seen.take()
    }

    /// What the call has done so far.
    pub fn story(&self) -> String {
        format!("{} with the odd numbers {:?}", self.trail.borrow().join(" → "), self.oddities.borrow())
    }
}

impl Drop for Dice {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("during {}", self.story());
        }
    }
}
