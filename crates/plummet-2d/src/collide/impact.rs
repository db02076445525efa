//! When two moving geometries first run into each other.
//!
//! The search finds the axis that best parts them, holds it fixed to the one whose edge it is, and goes on for as long as no
//! corner of the other can cross it. No time is skipped, so nothing is too thin or too fast to be hit.

use super::axis::{Axis, over_plane};
use super::{Frame, Scratch, between, chain};
use crate::geometry::{Chain, Convex, Geometry};
use plummet_core::Vec2;
use plummet_core::math::{Real, Rot2};
use plummet_core::rigid::{Goal, Sweep};

/// Shapes that need more axes than this have been grinding against each other all along, and count as having met.
const MAX_AXES: usize = 64;

/// A frame that turns about a moving pivot, at one moment. Rates are for the whole sweep.
#[derive(Clone, Copy)]
struct Mover {
    frame: Frame,
    pivot: Vec2,
    travel: Vec2,
    turn: f32,
}

impl Mover {
    fn new(sweep: &Sweep) -> Self {
        Self { frame: sweep.start.into(), pivot: sweep.pivot.flat(), travel: sweep.travel.flat(), turn: sweep.turn.z }
    }

    fn after(self, time: f32) -> Self {
        let turned = if self.turn * time == 0.0 { Rot2::IDENTITY } else { Rot2::from_angle(self.turn * time) };
        let pivot = self.pivot + self.travel * time;
        let frame = Frame { origin: pivot + turned * (self.frame.origin - self.pivot), turn: turned * self.frame.turn };
        Self { frame, pivot, ..self }
    }

    /// For how long no corner of `solid`, which moves as this does, can come `room` closer to `host` than the nearest now is.
    /// `normal` points away from the host, and turns with it.
    fn time_to_close(&self, solid: Convex, host: &Self, normal: Vec2, room: f32) -> f32 {
        let (between, travel, spin) = (self.pivot - host.pivot, self.travel - host.travel, self.turn - host.turn);
        let common_rate = normal.dot(travel - between.perpendicular() * host.turn);
        let swing = host.turn.abs();
        let common_bend = swing * (swing * (between.length() + travel.length()) + 2.0 * travel.length());
        let arms = solid.points().map(|corner| self.frame.place(corner) - self.pivot);
        let nearest = arms.clone().fold(f32::MAX, |least, arm| normal.dot(arm).lesser(least));
        arms.fold(f32::MAX, |least, arm| {
            // Each gap is at least `gap + rate × t - bend × t² / 2`.
            let (gap, rate) = (normal.dot(arm) - nearest + room, common_rate + spin * arm.cross(normal));
            let bend = common_bend + spin * spin * arm.length();
            let closing = (rate * rate + 2.0 * bend * gap).sqrt() - rate;
            if closing > 0.0 { (2.0 * gap / closing).lesser(least) } else { least }
        })
    }
}

/// A convex solid on its way past another, or past the plane.
struct Pass<'a> {
    a: Option<Convex<'a>>,
    b: Convex<'a>,
    movers: [Mover; 2],
}

impl Pass<'_> {
    fn axis(&self, [a, b]: &[Mover; 2]) -> Axis {
        let frame = b.frame.within(a.frame);
        self.a.map_or_else(|| over_plane(self.b, frame), |solid| between(solid, self.b, frame, f32::MAX))
    }

    /// When before `until` they overlap by `depth` more than at first, when they were no more than `start` apart.
    fn impact(&self, start: f32, [depth, thickness]: [f32; 2], until: f32) -> Option<f32> {
        let (mut time, mut movers, mut axis) = (0.0, self.movers, self.axis(&self.movers));
        let goal = Goal::new(axis.distance.lesser(start), depth, thickness);
        for _ in 0..MAX_AXES {
            let ([a, b], room) = (&movers, axis.distance - goal.distance);
            let normal = a.frame.turn * axis.normal;
            time += match self.a.filter(|_| axis.on_b) {
                Some(solid) => a.time_to_close(solid, b, -normal, room),
                None => b.time_to_close(self.b, a, normal, room),
            };
            if time > until {
                return None;
            }
            movers = self.movers.map(|mover| mover.after(time));
            axis = self.axis(&movers);
            if axis.distance <= goal.distance + goal.slack {
                break;
            }
        }
        Some(time)
    }
}

/// The first time from 0 to 1 at which the two overlap by about `depth` more than they do at the start.
pub fn impact(a: (&Geometry, &Sweep), b: (&Geometry, &Sweep), depth: f32, scratch: &mut Scratch) -> Option<f32> {
    let pass = Pass { a: a.0.convex(), b: b.0.convex()?, movers: [a.1, b.1].map(Mover::new) };
    let sizes = [depth, a.0.inner_radius() + b.0.inner_radius()];
    match a.0 {
        Geometry::Chain(chain) => along_chain(chain, &pass, sizes, scratch),
        _ => pass.impact(f32::MAX, sizes, 1.0),
    }
}

/// What counts is the overlap with the whole chain: a shape that has sunk into one segment slides on as deep into the next.
fn along_chain(chain: &Chain, pass: &Pass, sizes: [f32; 2], scratch: &mut Scratch) -> Option<f32> {
    let [a, b] = pass.movers;
    let (start, end) = (b.frame.within(a.frame), b.after(1.0).frame.within(a.after(1.0).frame));
    let overlap = chain::touches(chain, pass.b, start, 0.0, &mut scratch.touches);
    let overlap = if overlap < 0.0 { overlap } else { f32::MAX };

    // No corner strays further from the line between its two places than its greatest acceleration allows.
    let reach = pass.b.points().fold(0.0, |most, corner| b.frame.place(corner).distance(b.pivot).greater(most));
    let (travel, swing) = (a.travel.distance(b.travel), a.turn.abs());
    let (spin, orbit) = (b.turn - a.turn, a.pivot.distance(b.pivot) + travel);
    let sag =
        reach * (spin * spin / 8.0).lesser(2.0) + (swing * (swing * orbit + 2.0 * travel) / 8.0).lesser(2.0 * orbit);
    let [(low, high), (end_low, end_high)] = [start, end].map(|frame| frame.bounds(pass.b, sag));
    let mut first = None;
    chain.near(low.min(end_low), high.max(end_high), |index| {
        let segment = chain.segment(index);
        let pass = Pass { a: Some(Convex::sharp(&segment)), ..*pass };
        first = pass.impact(overlap, sizes, first.unwrap_or(1.0)).or(first);
    });
    first
}
