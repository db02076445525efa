//! The path of one shape as another sees it, and how long an axis keeps the two apart.

use super::axis::Axis;
use super::solid::{Frame, Placed, Solid};
use super::surface::bounds;
use crate::geometry::Convex;
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::Sweep;
use plummet_core::{Transform, Vec3};

/// The most samples that one axis is followed for. A shape that spins while it touches needs about ten a radian.
const MAX_SAMPLES: usize = 256;

/// A convex shape B that moves through the frame of A, over the times from 0 to 1.
pub struct Path<'a> {
    convex: &'a Convex,
    sweeps: [&'a Sweep; 2],
    ends: [Frame; 2],
    /// How far B's core reaches from its pivot; zero if neither shape turns.
    reach: f32,
    /// The most that B's pivot accelerates in A's frame.
    pivot_bend: f32,
    /// The most that any point of B's core does.
    bend: f32,
}

impl<'a> Path<'a> {
    pub fn new(a: &'a Sweep, convex: &'a Convex, b: &'a Sweep) -> Self {
        let (spin_a, spin_b) = (a.turn.length(), b.turn.length());
        let reach = if spin_a + spin_b > 0.0 { convex.core_reach(b.start.inverse() * b.pivot) } else { 0.0 };
        let (between, travel) = (b.pivot - a.pivot, b.travel - a.travel);
        let farthest = between.length_squared().greater((between + travel).length_squared()).sqrt();
        // The centrifugal and the Coriolis term.
        let pivot_bend = spin_a * (spin_a * farthest + 2.0 * travel.length());
        let bend = pivot_bend + (b.turn - a.turn).length() * (spin_a + spin_b) * reach;
        let ends = [(a.start.inverse() * b.start).into(), relative([a, b], 1.0).into()];
        Self { convex, sweeps: [a, b], ends, reach, pivot_bend, bend }
    }

    #[inline]
    pub fn at(&self, time: f32) -> Placed<'a> {
        let frame = match time {
            0.0 => self.ends[0],
            1.0 => self.ends[1],
            _ => relative(self.sweeps, time).into(),
        };
        Placed { convex: self.convex, frame }
    }

    /// How far any point of B's core strays from the straight way between its ends.
    pub fn sag(&self) -> f32 {
        self.bend / 8.0
    }

    /// A box, and a travel along which it holds B at all times.
    pub fn corridor(&self) -> (Aabb, Vec3) {
        let b = self.sweeps[1];
        let pivot = b.start.inverse() * b.pivot;
        let [from, to] = self.ends.map(|frame| frame.point_out(pivot));
        let [first, last] = [(0.0, from), (1.0, to)].map(|(time, pivot)| {
            let Aabb { min, max } = bounds(&self.at(time));
            Aabb { min: min - pivot, max: max - pivot }
        });
        // A path strays from its chord by no more than an eighth of its acceleration.
        let mut around = first.union(last).padded((self.bend - self.pivot_bend) / 8.0);
        if self.reach > 0.0 {
            let ball = Vec3::splat(self.reach + self.convex.rounding);
            around = Aabb { min: around.min.max(-ball), max: around.max.min(ball) };
        }
        (Aabb { min: around.min + from, max: around.max + from }.padded(self.pivot_bend / 8.0), to - from)
    }

    /// A time up to which `axis`, which was found at `time`, keeps the shapes more than `floor` apart; `None` if it
    /// does to the end. Unless the samples run out, it then parts them by less than `floor + slack`.
    ///
    /// The height of B along the axis is the least of its points' heights, none of which curves by more than `bend`.
    /// So between two samples it stays above a parabola that hangs under their chord.
    pub fn follow(&self, axis: &Axis, mut time: f32, floor: f32, slack: f32) -> Option<f32> {
        let height = |time: f32| self.at(time).support(-axis.normal).dot(axis.normal);
        let (mut room, mut window) = (axis.distance - floor, 1.0);
        let base = height(time) - room;
        for _ in 0..MAX_SAMPLES {
            if room <= slack {
                break;
            }
            if self.bend * window * window > 6.0 * room {
                window = (6.0 * room / self.bend).sqrt();
            }
            let end = (time + window).lesser(1.0);
            let (span, room_at_end) = (end - time, height(end) - base);
            match first_root(room, room_at_end, 0.5 * self.bend * span * span) {
                None if end == 1.0 => return None,
                None => (time, room, window) = (end, room_at_end, 2.0 * span),
                Some(share) => {
                    time += span * share;
                    (room, window) = (height(time) - base, 0.5 * span);
                }
            }
        }
        Some(time)
    }
}

#[inline]
fn relative([a, b]: [&Sweep; 2], time: f32) -> Transform {
    let frame = |sweep: &Sweep| match sweep.turn {
        Vec3::ZERO => Transform { translation: sweep.start.translation + sweep.travel * time, ..sweep.start },
        _ => sweep.at(time),
    };
    frame(a).inverse() * frame(b)
}

/// The first `u` from 0 to 1 at which the line from the positive `start` to `end`, less `sag·u·(1 − u)`, is zero.
#[inline]
fn first_root(start: f32, end: f32, sag: f32) -> Option<f32> {
    let fall = sag + start - end;
    let discriminant = fall * fall - 4.0 * sag * start;
    let root = 2.0 * start / (fall + discriminant.greater(0.0).sqrt());
    (end <= 0.0 || (fall > 0.0 && discriminant >= 0.0 && root < 1.0)).then_some(root.lesser(1.0))
}
