//! A chain's shape, apart from where its base is.

use plummet_core::Vec2;
use plummet_core::math::Real;

#[derive(Clone, Debug)]
pub struct Pose {
    /// Each segment's angle from the one before it; the first's is from the x axis.
    pub bends: Vec<f32>,
    /// The joints, measured from the base.
    pub offsets: Vec<Vec2>,
}

impl Pose {
    pub fn new(bends: Vec<f32>, lengths: &[f32]) -> Self {
        let mut pose = Self { bends, offsets: vec![Vec2::ZERO; lengths.len() + 1] };
        pose.lay_out(lengths);
        pose
    }

    /// Makes the offsets agree with the bends.
    pub fn lay_out(&mut self, lengths: &[f32]) {
        let mut heading = 0.0;
        self.offsets[0] = Vec2::ZERO;
        for (i, (bend, &length)) in self.bends.iter().zip(lengths).enumerate() {
            heading = wrapped(heading + bend);
            self.offsets[i + 1] = self.offsets[i] + Vec2::from_angle(heading) * length;
        }
    }

    pub fn tip(&self) -> Vec2 {
        self.offsets[self.bends.len()]
    }

    pub fn gap(&self, target: Vec2) -> f32 {
        self.tip().distance(target)
    }
}

/// The same angle, within ±π.
pub fn wrapped(angle: f32) -> f32 {
    angle.wrapped_to(0.0)
}

/// The turn that takes one direction to another; zero if either has no length.
pub fn turn_between(from: Vec2, to: Vec2) -> f32 {
    let (from, to) = (from.normalize(), to.normalize());
    if from == Vec2::ZERO || to == Vec2::ZERO { 0.0 } else { libm::atan2f(from.cross(to), from.dot(to)) }
}
