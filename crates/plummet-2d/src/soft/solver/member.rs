//! The rules that hold one soft body together.
//!
//! Each gives way by a set share under the body's own weight on Earth, so a setting feels the same at any size, mass and
//! spacing.

use super::Points;
use crate::soft::form::{self, Form, Link};
use crate::soft::rim::{Bounds, Rim};
use crate::soft::state::{Feel, Whole};
use plummet_core::Vec2;
use plummet_core::check::MAX_SPEED;
use plummet_core::math::plane::Point;
use plummet_core::math::{Real, Rot2};
use plummet_core::rigid::solver::{Substep, retention};
use std::ops::Range;
use std::sync::Arc;

/// In m/s².
const EARTH: f32 = 9.81;
/// The share of its tension that an edge starts the next substep with. A few iterations alone would let a long ring
/// stretch, and with all of it the ring would hum.
const WARMTH: f32 = 0.8;
/// How far a point sags from its place in the shape under its weight, as a share of the size, for each unit of give.
const MEMORY_SAG: f32 = 0.004;
/// The area that is lost on the ground at area stiffness 1, over what its weight spread across its size would take.
const AREA_GIVE: f32 = 1.2;
/// The fastest that a ring's edges move to reach its rest area, in m/s.
const SWELLING: f32 = 2.0;
/// The rate at which wobbles die down, in units of the time that the body takes to fall its own size.
const DAMPING: f32 = 1.0;

/// How long edges and shape memory take to answer a load, in seconds. It damps fast tremors more than slow wobbles.
const LAG: f32 = 0.006;

/// One soft body of an island.
pub struct Member {
    pub index: u32,
    pub form: Arc<Form>,
    pub feel: Feel,
    pub origin: Point,
    /// Among the island's.
    pub points: Range<usize>,
    pub spans: Range<usize>,
    pub rings: Range<usize>,
    /// At the start of the substep: its box, its mean travel in the substep, and how far from that any point's is.
    pub bounds: Bounds,
    pub travel: Vec2,
    pub scatter: f32,
    /// The length of a substep, in seconds.
    pub h: f32,
    /// The mean of its points at the start of the substep, and the [turning](Member::turning) that its own rules have added.
    centre: Vec2,
    pub stray_turning: f32,
}

/// The share of the way from the present to the rest state that a substep aims for. A spring with a damper beside it
/// is a stiffer spring with that aim.
fn haste(h: f32) -> f32 {
    h / (h + LAG)
}

/// The centre and the turn that bring a shape, whose mean is the origin, nearest to some points.
fn fit(shape: &[Vec2], points: &[Vec2]) -> (Vec2, Rot2) {
    let (mut sum, mut heading) = (Vec2::ZERO, Vec2::ZERO);
    for (&own, &point) in shape.iter().zip(points) {
        sum += point;
        heading += Vec2::new(own.dot(point), own.cross(point));
    }
    let Vec2 { x: cos, y: sin } = heading.try_normalize().unwrap_or(Vec2::X);
    (sum / points.len() as f32, Rot2 { cos, sin })
}

/// The strain of a link that bears the whole weight, which a setting from 0 to 1 stands for.
fn give(setting: f32) -> f32 {
    0.2 * (1.0 / setting.greater(1e-3) - 1.0)
}

impl Member {
    /// With the numbers of its first point, span and ring.
    pub fn new(index: u32, whole: &Whole, [point, span, ring]: [usize; 3]) -> Self {
        let form = whole.form.clone();
        Self {
            index,
            feel: whole.feel,
            origin: whole.origin,
            points: point..point + form.rest.len(),
            spans: span..span + form.spans.len(),
            rings: ring..ring + form.rings.len(),
            form,
            bounds: Bounds::EMPTY,
            travel: Vec2::ZERO,
            scatter: 0.0,
            h: 1.0,
            centre: Vec2::ZERO,
            stray_turning: 0.0,
        }
    }

    /// As it is at the start of the substep.
    pub fn rim<'a>(&'a self, points: &'a Points, boxes: &'a [Bounds]) -> Rim<'a> {
        Rim { form: &self.form, points: &points.starts[self.points.clone()], boxes: &boxes[self.spans.clone()] }
    }

    /// Moves the points as if nothing held them.
    pub fn predict(&mut self, points: &mut Points, step: &Substep) {
        let (kept, gain, mut sum) = (retention(step.drag * step.h), step.gravity.flat() * step.h, Vec2::ZERO);
        for i in self.points.clone() {
            let velocity = &mut points.velocities[i];
            *velocity = if points.lightness[i] > 0.0 { *velocity * kept + gain } else { *velocity };
            points.starts[i] = points.positions[i];
            points.positions[i] += *velocity * step.h;
            sum += *velocity;
        }
        let mean = sum / self.points.len() as f32;
        let velocities = points.velocities[self.points.clone()].iter();
        let scatter = velocities.fold(0.0, |most, &velocity| (velocity - mean).length_squared().greater(most));
        (self.travel, self.scatter, self.h) = (mean * step.h, scatter.sqrt() * step.h, step.h);
        let starts = &points.starts[self.points.clone()];
        self.centre = starts.iter().fold(Vec2::ZERO, |sum, &start| sum + start) / starts.len() as f32;
    }

    /// Its angular momentum for each kilogram of a point, times the substep.
    pub fn turning(&self, points: &Points) -> f32 {
        let moves = points.starts[self.points.clone()].iter().zip(&points.positions[self.points.clone()]);
        moves.map(|(&start, &position)| (start - self.centre).cross(position - start)).sum()
    }

    /// Rules that pull against each other are solved along slightly different directions, which would spin up a free body.
    pub fn take_back_turning(&mut self, points: &mut Points) {
        let (range, stray) = (self.points.clone(), std::mem::take(&mut self.stray_turning));
        if !points.lightness[range.clone()].contains(&0.0) {
            let arms = points.starts[range.clone()].iter().map(|&start| start - self.centre);
            let angle = stray * arms.clone().map(Vec2::length_squared).sum::<f32>().inverse_or_zero();
            points.positions[range]
                .iter_mut()
                .zip(arms)
                .for_each(|(position, arm)| *position -= arm.perpendicular() * angle);
        }
    }

    /// Starts the edges from their last tensions, and applies the braces, which are too soft to need repeating.
    pub fn begin(&self, points: &mut Points, h: f32) {
        let range = self.points.clone();
        points.pulls[range.clone()].fill(Vec2::ZERO);
        let (positions, lightness) = (&mut points.positions[range.clone()], &points.lightness[range.clone()]);
        let (starts, tensions) = (&points.starts[range.clone()], &mut points.tensions[range.clone()]);
        let (lengths, haste) = (&mut points.lengths[range.clone()], haste(h));
        if self.feel.shape_memory > 0.0 {
            let (centre, turn) = fit(&self.form.rest, starts);
            for ((goal, &start), &rest) in points.goals[range].iter_mut().zip(starts).zip(&self.form.rest) {
                *goal = (turn.inverse() * (start - centre)).lerp(rest, haste);
            }
        }
        for &Link { ends: [a, b], length: rest } in &self.form.edges {
            let (side, mobility) = (starts[b] - starts[a], lightness[a] + lightness[b]);
            // A pull along last substep's direction that moves the ends by more would flick a taut edge ever wider.
            let (length, most) = (side.length(), 0.5 * side.length() * mobility.inverse_or_zero());
            tensions[a] = (tensions[a] * WARMTH).within(-most, most);
            lengths[a] = length + (rest - length) * haste;
            let pull = side * (tensions[a] * length.inverse_or_zero());
            positions[a] += pull * lightness[a];
            positions[b] -= pull * lightness[b];
        }
        if self.feel.bend > 0.0 {
            let compliance = self.compliance(give(self.feel.bend), h);
            for brace in &self.form.braces {
                tighten(*brace, compliance * brace.length, &mut 0.0, positions, lightness);
            }
        }
    }

    pub fn keep_shape(&self, points: &mut Points, pressures: &mut [f32], h: f32) {
        let range = self.points.clone();
        let (positions, lightness) = (&mut points.positions[range.clone()], &points.lightness[range.clone()]);
        if self.feel.shape_memory > 0.0 {
            self.remember(&points.goals[range.clone()], positions, lightness, &mut points.pulls[range.clone()], h);
        }
        let compliance = self.compliance(give(self.feel.stiffness), h) * haste(h);
        let (lengths, tensions) = (&points.lengths[range.clone()], &mut points.tensions[range.clone()]);
        for edge in &self.form.edges {
            let aim = Link { length: lengths[edge.ends[0]], ..*edge };
            tighten(aim, compliance * edge.length, &mut tensions[edge.ends[0]], positions, lightness);
        }
        if self.feel.area_stiffness > 0.0 {
            for (ring, pressure) in self.form.rings.iter().zip(pressures) {
                let own = ring.points.clone();
                let start = form::area(&points.starts[range.clone()][own.clone()]);
                self.keep_area([ring.area, start], pressure, &mut positions[own.clone()], &lightness[own], h);
            }
        }
    }

    /// What gives this `strain` under the body's weight, for each metre of length and over the substep squared.
    fn compliance(&self, strain: f32, h: f32) -> f32 {
        strain / (self.feel.mass * EARTH * h * h)
    }

    /// Pulls the points towards the rest shape, placed and turned as best fits them.
    fn remember(&self, goals: &[Vec2], positions: &mut [Vec2], lightness: &[f32], pulls: &mut [Vec2], h: f32) {
        let (centre, turn) = fit(goals, positions);
        let slack = MEMORY_SAG * give(self.feel.shape_memory) * self.form.size() * haste(h) / (EARTH * h * h);
        let firmness = 1.0 / (1.0 + slack);
        for (((position, pull), &goal), &lightness) in positions.iter_mut().zip(pulls).zip(goals).zip(lightness) {
            let change = (centre + turn * goal - *position - *pull * slack) * firmness.only(lightness > 0.0);
            (*position, *pull) = (*position + change, *pull + change);
        }
    }

    /// For a ring that was made with one area, and has started the substep with another.
    fn keep_area(&self, [made, start]: [f32; 2], pressure: &mut f32, ring: &mut [Vec2], lightness: &[f32], h: f32) {
        let (count, mut mobility) = (ring.len(), 0.0);
        let mut before = ring[count - 1];
        for (i, &lightness) in lightness.iter().enumerate() {
            mobility += 0.25 * lightness * (ring[if i + 1 < count { i + 1 } else { 0 }] - before).length_squared();
            before = ring[i];
        }
        let strain = (AREA_GIVE / self.feel.area_stiffness).lesser(1e6);
        let compliance = self.compliance(strain, h) * made.abs() * self.form.size();
        let most = SWELLING * h * self.form.spacing * count as f32;
        // Only a firm ring would reach a new rest area in one leap.
        let wanted = made * self.feel.inflation;
        let wanted = if compliance < mobility { wanted.within(start - most, start + most) } else { wanted };
        let change = (wanted - form::area(ring) - compliance * *pressure) * (mobility + compliance).inverse_or_zero();
        *pressure += change;

        let (first, mut before) = (ring[0], ring[count - 1]);
        for (i, &lightness) in lightness.iter().enumerate() {
            let gradient = (before - ring.get(i + 1).copied().unwrap_or(first)).perpendicular() * 0.5;
            before = ring[i];
            ring[i] += gradient * (change * lightness);
        }
    }

    /// Takes the velocities from the moves, and damps all but the motion of the whole.
    pub fn finish(&mut self, points: &mut Points, step: &Substep) {
        let (range, limit) = (self.points.clone(), Vec2::splat(MAX_SPEED));
        let (positions, velocities) = (&points.positions[range.clone()], &mut points.velocities[range.clone()]);
        let (mut centre, mut drift, share) = (Vec2::ZERO, Vec2::ZERO, 1.0 / positions.len() as f32);
        for ((velocity, &position), &start) in velocities.iter_mut().zip(positions).zip(&points.starts[range.clone()]) {
            *velocity = ((position - start) * step.inverse_h).max(-limit).min(limit);
            (centre, drift) = (centre + position * share, drift + *velocity * share);
        }
        let (mut turning, mut spread) = (0.0, 0.0);
        for (&velocity, &position) in velocities.iter().zip(positions) {
            turning += (position - centre).cross(velocity - drift);
            spread += (position - centre).length_squared();
        }
        let spin = turning * spread.inverse_or_zero();
        let lost = 1.0 - retention(DAMPING * (EARTH / self.form.size()).sqrt() * step.h);
        for ((velocity, &position), &lightness) in velocities.iter_mut().zip(positions).zip(&points.lightness[range]) {
            *velocity += (drift + (position - centre).perpendicular() * spin - *velocity) * lost.only(lightness > 0.0);
        }
    }
}

/// Draws a link towards its length.
#[inline(always)]
fn tighten(link: Link, compliance: f32, tension: &mut f32, positions: &mut [Vec2], lightness: &[f32]) {
    let [a, b] = link.ends;
    let side = positions[b] - positions[a];
    let length = side.length();
    let scale = (length * (lightness[a] + lightness[b] + compliance)).inverse_or_zero();
    let change = (length - link.length - compliance * *tension) * scale;
    *tension += change * length;
    positions[a] += side * (change * lightness[a]);
    positions[b] -= side * (change * lightness[b]);
}
