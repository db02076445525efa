//! The way out when sweeps stall, as they do on a straight chain that is in line with its target, near full stretch, and
//! against bend limits.
//!
//! The base turns freely, so a pose only needs the right span from base to tip. A straight chain has the longest and a
//! tight arc a short one, so some blend of the present pose with one of the two has the span that is wanted.

use super::IkChain;
use super::pose::{turn_between, wrapped};
use plummet_core::Vec2;
use plummet_core::math::Real;
use std::f32::consts::{PI, TAU};

/// Arcs are tried in steps of this share of a circle, up to two circles.
const ARCS_PER_CIRCLE: u32 = 8;
/// Enough to find a blend to the precision of an `f32`.
const BISECTIONS: u32 = 22;

impl IkChain {
    /// Sets the goal to a pose like the present one that has its tip on the target, or as near as an arc comes.
    pub(super) fn find_goal(&mut self, target: Vec2) {
        let span = target.length();
        let too_short = self.pose.tip().length() < span || span >= self.total_length();
        let bend = if too_short { 0.0 } else { self.arc_within(span) };
        let mut is_enough = |share: f32| (self.blend(bend, share) >= span) == too_short;
        let (mut low, mut high) = (0.0, 1.0);
        if is_enough(high) {
            for _ in 0..BISECTIONS {
                let middle = 0.5 * (low + high);
                if is_enough(middle) { high = middle } else { low = middle }
            }
        }
        self.blend(bend, high);
        self.goal.bends[0] = wrapped(self.goal.bends[0] + turn_between(self.goal.tip(), target));
        self.goal.lay_out(&self.lengths);
    }

    /// The bend of the gentlest arc that spans at most `span`, or else of the shortest. It curls as the chain does.
    fn arc_within(&mut self, span: f32) -> f32 {
        let side = if self.pose.bends[1..].iter().sum::<f32>() < 0.0 { -1.0 } else { 1.0 };
        let stride = TAU / (ARCS_PER_CIRCLE as f32 * self.lengths.len() as f32);
        let (mut best, mut shortest) = (0.0, f32::INFINITY);
        for arc in 1..=2 * ARCS_PER_CIRCLE {
            let bend = side * (arc as f32 * stride).lesser(self.bend_limit());
            let length = self.blend(bend, 1.0);
            if length < shortest {
                (best, shortest) = (bend, length);
            }
            if length <= span {
                break;
            }
        }
        best
    }

    /// Sets the goal to the pose with each joint taken `share` of the way to `bend`, and gives its span.
    fn blend(&mut self, bend: f32, share: f32) -> f32 {
        self.goal.bends[0] = self.pose.bends[0];
        for (new, &old) in self.goal.bends.iter_mut().zip(&self.pose.bends).skip(1) {
            *new = old * (1.0 - share) + bend * share;
        }
        self.goal.lay_out(&self.lengths);
        self.goal.tip().length()
    }

    /// Takes the pose as far to the goal as one iteration may, and says whether there is further to go.
    pub(super) fn turn_towards_goal(&mut self) -> bool {
        let (most, mut capped) = (self.turn_limit().unwrap_or(PI), false);
        for (i, (bend, &goal)) in self.pose.bends.iter_mut().zip(&self.goal.bends).enumerate() {
            // A joint with a limit may not take the short way if that folds it through its neighbour.
            let turn = if i == 0 || self.max_bend.is_none() { wrapped(goal - *bend) } else { goal - *bend };
            let fits = most == PI || turn.abs() <= most;
            *bend = if fits { goal } else { wrapped(*bend + most.copysign(turn)) };
            capped |= !fits;
        }
        self.pose.lay_out(&self.lengths);
        capped
    }
}
