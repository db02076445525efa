//! Links within a step: their place in the plan, and their arithmetic.

use super::seats::READ_ONLY;
use super::{Equation, Gauge, Pass, Substep};
use crate::lanes::Record;
use crate::math::{Real, Sym3, Vec3};
use crate::rigid::Link;
use std::f64::consts::TAU;

/// How many bodies a link has: two for each joint.
pub const LINK_ENDS: usize = 4;
/// The fastest that a link's excess is corrected, in m/s or rad/s.
const RETURN_SPEED: f32 = 5.0;

/// A linear and an angular part for each of a link's bodies.
pub type Rows = [[Vec3; 2]; LINK_ENDS];

/// A link, as an edge of the constraint graph.
#[derive(Clone, Copy)]
pub struct LinkTie {
    pub index: u32,
    /// As in a [`Tie`](super::ties::Tie).
    pub ends: [u32; LINK_ENDS],
    pub slots: [u32; LINK_ENDS],
    /// It is in a cluster.
    pub direct: bool,
}

impl LinkTie {
    /// The seats of its dynamic bodies.
    pub fn movers(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        self.ends.into_iter().filter(|end| end & READ_ONLY == 0)
    }

    pub fn first_mover(&self) -> u32 {
        self.ends.into_iter().fold(u32::MAX, u32::min)
    }

    /// Where a body that is at several ends first appears.
    pub fn first_with(&self, end: usize) -> usize {
        (0..end).find(|&other| self.ends[other] == self.ends[end]).unwrap_or(end)
    }
}

/// One link's working data.
#[derive(Clone, Copy)]
pub struct LinkWork {
    pub link: Link,
    /// What a unit impulse is for each body, and the change in its velocity. A body counts where it first appears.
    pub rows: Rows,
    pub answers: Rows,
    mass: f32,
    bend: f32,
    /// Over a substep, and over the step so far.
    pub impulse: f32,
    pub tally: f32,
}

impl LinkWork {
    pub fn new(link: Link, step: &Substep) -> Self {
        let rows = Rows::default();
        Self { link, rows, answers: rows, mass: 0.0, bend: 0.0, impulse: link.force * step.h, tally: 0.0 }
    }

    /// Counts in how far the joints have come in the last `elapsed` seconds.
    pub fn measure(&mut self, gauges: &[Gauge; 2], velocities: &Rows, elapsed: f32) {
        if std::mem::take(&mut self.link.jumped) {
            (self.link.excess, self.link.positions) = (0.0, gauges.each_ref().map(|gauge| gauge.position));
        }
        for (side, gauge) in gauges.iter().enumerate() {
            let mut moved = f64::from(gauge.position) - f64::from(self.link.positions[side]);
            if gauge.is_angle {
                let expected = f64::from(dot(&gauge.rows, &velocities[2 * side..]) * elapsed);
                moved += TAU * libm::round((expected - moved) / TAU);
            }
            if moved.is_finite() {
                self.link.excess += self.link.factors[side] * moved;
                self.link.positions[side] = gauge.position;
            }
        }
    }

    /// Takes the joints' new directions. `responses` are the bodies' inverse masses and inertias.
    pub fn aim(&mut self, tie: &LinkTie, gauges: &[Gauge; 2], responses: [(Vec3, Sym3); LINK_ENDS]) {
        let factors = self.link.factors.map(|factor| factor as f32);
        self.rows = Rows::default();
        for end in 0..LINK_ENDS {
            let (row, part) = (&mut self.rows[tie.first_with(end)], gauges[end / 2].rows[end % 2]);
            *row = [0, 1].map(|i| row[i] + part[i] * factors[end / 2]);
        }
        self.answers = std::array::from_fn(|end| {
            [self.rows[end][0].scale(responses[end].0), responses[end].1 * self.rows[end][1]]
        });
        self.mass = dot(&self.rows, &self.answers).inverse_or_zero();
        self.bend = gauges[0].bend * factors[0] + gauges[1].bend * factors[1];
        self.link.heading = gauges[0].rows[1][0] * factors[0];
    }

    /// All of the equation but its directions, which are the rows.
    pub fn equation(&self, velocities: &Rows, pass: Pass, step: &Substep) -> Equation<f32> {
        let (excess, pushing) = (self.link.excess as f32, f32::from(pass == Pass::Push));
        let is_slack = self.link.slackens && excess < 0.0;
        let correction = match is_slack {
            true => excess * step.inverse_h,
            false => (excess * step.joint.rate * pushing).within(-RETURN_SPEED, RETURN_SPEED),
        };
        Equation {
            slack: dot(&self.rows, velocities) + 0.5 * step.h * self.bend * pushing + correction,
            impulse: self.impulse,
            low: f32::MIN,
            high: if self.link.slackens { 0.0 } else { f32::MAX },
            gives: if is_slack { 0.0 } else { pushing },
            ..Record::zeroed()
        }
    }

    /// Solves it by itself, and gives the change in its impulse.
    pub fn relax(&mut self, velocities: &Rows, pass: Pass, step: &Substep) -> f32 {
        let Equation { slack, impulse, high, gives, .. } = self.equation(velocities, pass, step);
        self.impulse = ((impulse - self.mass * slack) * (1.0 - step.joint.leak * gives)).lesser(high);
        if pass == Pass::Relax {
            self.tally += self.impulse;
        }
        self.impulse - impulse
    }

    /// The link after the step. Forces that have overflowed are forgotten.
    pub fn finish(&self, step: &Substep) -> Link {
        let forces = [self.impulse, self.tally / step.count as f32].map(|impulse| impulse * step.inverse_h);
        let [force, load] = forces.map(|force| if force.is_finite() { force } else { 0.0 });
        let mut link = self.link;
        (link.force, link.load) = (force, load);
        link
    }
}

fn dot(a: &[[Vec3; 2]], b: &[[Vec3; 2]]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a[0].dot(b[0]) + a[1].dot(b[1])).sum()
}
