//! One equation during a solve, and the rules by which it moves to and from its bounds.

use super::{Equation, Six, dot};
use crate::math::Vec3;

/// Speeds under this, in m/s, are not worth another trial.
pub const NEGLIGIBLE: f64 = 2e-5;
/// The factor is kept while no direction has changed by more than this.
const SAME_DIRECTION: f32 = 1e-4;
/// Sliding friction within this share of its bound is left as it is.
const FRICTION_SLACK: f64 = 0.02;
/// A correction of position that gives way by more than this, in m/s, is contradicted by another.
const CONTRADICTION: f64 = 0.02;
/// How many of a manifold's equations are friction.
pub const FRICTIONS: usize = 3;

/// What a review may overlook, and what it may do.
#[derive(Clone, Copy)]
pub struct Leeway {
    /// An error that changes a line's speed by less than this, in m/s, does not call for another trial.
    pub speed: f64,
    /// Lines may leave their bounds. Once they may not, trials cannot cycle.
    pub open: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Line {
    /// Scaled, for each body.
    pub rows: [Six; 2],
    /// What the rows were made from, and which of its constraint's equations it is.
    pub source: ([Vec3; 3], usize),
    pub weight: f64,
    pub slack: f64,
    /// The impulse before the solve, in this trial, and if it were free in this trial.
    pub before: f64,
    pub impulse: f64,
    pub wanted: f64,
    pub bounds: [f64; 2],
    pub grip: f64,
    pub rebound: f64,
    /// The largest impulse that is a load. To give way further, it has to be pushing against another line.
    pub credible: f64,
    pub free: bool,
    /// Its weight in the factor: zero if it was not free.
    pub factored: f64,
}

impl Line {
    #[inline]
    pub fn fits(&self, equation: &Equation<f32>, index: usize) -> bool {
        let ([linear, a, b], [c, d]) = (self.source.0, equation.moments);
        let change = (linear - equation.linear).abs().max((a - c).abs()).max((b - d).abs());
        self.source.1 == index && change.max_element() < SAME_DIRECTION
    }

    #[inline]
    pub fn take(&mut self, equation: &Equation<f32>, stiffest: f64) {
        let compliance = f64::from(equation.compliance);
        self.weight = if compliance > 0.0 { stiffest / (1.0 + compliance * stiffest) } else { stiffest };
        (self.bounds, self.grip) = ([equation.low.into(), equation.high.into()], equation.grip.into());
        (self.before, self.rebound) = (equation.impulse.into(), equation.rebound.into());
        self.credible = if equation.gives > 0.0 { CONTRADICTION * stiffest } else { f64::INFINITY };
        self.impulse = self.before.clamp(self.bounds[0], self.bounds[1]);
        self.slack = f64::from(equation.slack) + f64::from(equation.gives) * self.before / stiffest;
        self.free = self.bounds[0] < self.before && self.before < self.bounds[1];
    }

    /// How fast it is being pulled off the bound that it is at.
    #[inline]
    pub fn pull(&self) -> f64 {
        if self.impulse <= self.bounds[0] { -self.slack } else { self.slack }
    }

    /// The speed that a unit impulse gives it.
    #[inline]
    pub fn answer(&self) -> f64 {
        dot(&self.rows[0], &self.rows[0]) + dot(&self.rows[1], &self.rows[1])
    }

    /// Takes the outcome of a trial, within its bounds. Says whether that calls for another.
    #[inline]
    fn review(&mut self, leeway: Leeway) -> bool {
        let [low, high] = self.bounds;
        if self.free {
            self.impulse = self.wanted.clamp(low, high);
            self.free =
                self.impulse == self.wanted || (self.impulse - self.wanted).abs() * self.answer() < leeway.speed;
            return !self.free;
        }
        let pulled = if self.impulse <= low { self.wanted - low } else { high - self.wanted };
        self.free = leeway.open && pulled > leeway.speed * self.weight;
        self.free
    }
}

/// The first guess at one constraint's free lines: those within their bounds, and those that a change in speed of
/// `upset` could pull off them.
#[inline]
pub fn guess(lines: &mut [Line], frictions: usize, upset: f64) {
    let (frictions, others) = lines.split_at_mut(frictions);
    others.iter_mut().for_each(|line| line.free |= line.pull() > NEGLIGIBLE - upset);
    let load: f64 = others.iter().map(|line| line.impulse).sum();
    for lines in frictions.chunks_mut(2) {
        let (size, limit) = (lines.iter().map(|line| line.before * line.before).sum::<f64>(), lines[0].grip * load);
        lines.iter_mut().for_each(|line| line.free = size < (1.0 - 2.0 * FRICTION_SLACK) * limit * limit);
    }
}

/// [`Line::review`] for all of one constraint's lines.
#[inline]
pub fn review(lines: &mut [Line], frictions: usize, leeway: Leeway) -> bool {
    let (frictions, others) = lines.split_at_mut(frictions);
    let again = others.iter_mut().fold(false, |again, line| line.review(leeway) | again);
    let load: f64 = others.iter().map(|line| line.impulse).sum();
    frictions.chunks_mut(2).fold(again, |again, lines| review_friction(lines, lines[0].grip * load, leeway) | again)
}

/// For one or two lines of friction that share a `limit`.
#[inline]
fn review_friction(lines: &mut [Line], limit: f64, leeway: Leeway) -> bool {
    let was_free = lines[0].free;
    if was_free {
        lines.iter_mut().for_each(|line| line.impulse = line.wanted);
    }
    let size = lines.iter().map(|line| line.impulse * line.impulse).sum::<f64>().sqrt();
    let matters = |excess: f64| excess.abs() > FRICTION_SLACK * size && excess.abs() * lines[0].answer() > leeway.speed;
    // It stops sliding when it no longer opposes the slip.
    let sticks = || matters(limit) && lines.iter().map(|line| line.wanted * line.impulse).sum::<f64>() <= size * size;
    let free = if was_free { size <= limit || !matters(size - limit) } else { sticks() };
    let resized = !free && size > 0.0 && matters(size - limit) && (leeway.open || size > limit);
    let scale = if resized || size > limit * (1.0 + FRICTION_SLACK) { limit / size } else { 1.0 };
    lines.iter_mut().for_each(|line| (line.free, line.impulse) = (free, line.impulse * scale));
    resized || free != was_free
}
